"""Claims in words, rewritten as formulas: `P divides Q`, or `at least one of A_i is odd`.

As a formula, a claim can stand wherever one can, such as after "if" or "such that". So each
predicate is listed once, and not once for each way of using it.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations

from judge.statements.language.sentences import Sentence, any_of, pattern
from judge.statements.math.chains import NotAFormula, each_of, generalised
from judge.statements.math.expressions import (
    ONE,
    CannotCompute,
    Expression,
    Name,
    Number,
    Operation,
    is_operation,
    joined,
    negation,
    number,
    remainder_is,
)
from judge.statements.rules.names import Scope
from judge.statements.rules.vocabulary import DERIVED_VALUES

_Items = Sequence[Expression]
_Predicate = Callable[[Expression, _Items], Expression]  # of the subject, and of what follows

_ZERO, _TWO = number(0), number(2)


def _is_one_of(subject: Expression, options: _Items) -> Expression:
    return joined("or", [Operation("=", (subject, option)) for option in options])


def _length(string: Expression) -> Expression:
    return Operation("abs", (string,))


def _coprime(*values: Expression) -> Expression:
    return Operation("=", (Operation("gcd", values), ONE))


_OTHERS = "(?P<others><VEL>)"
# These are rewritten wherever they stand.
_RELATIONS: dict[str, _Predicate] = {
    rf"(?:different|distinct) from {_OTHERS}": lambda x, ys: negation(_is_one_of(x, ys)),
    rf"the same as {_OTHERS}": _is_one_of,
    rf"longer than {_OTHERS}": lambda x, ys: Operation("<", (_length(ys[0]), _length(x))),
    rf"shorter than {_OTHERS}": lambda x, ys: Operation("<", (_length(x), _length(ys[0]))),
    rf"a (?:divisor|factor) of {_OTHERS}": lambda x, ys: remainder_is(ys[0], x, _ZERO),
    rf"lexicographically (?:smaller|less) than {_OTHERS}": lambda x, ys: Operation(
        "precedes", (x, ys[0])
    ),
    r"(?:a|the) power of two": lambda x, _: Operation("=", (Operation("bits", (x,)), ONE)),
    r"a (?:perfect square|square number)": lambda x, _: Operation(
        "=", (Operation("^", (Operation("isqrt", (x,)), _TWO)), x)
    ),
    r"a palindrome": lambda x, _: Operation("=", (x, Operation("reversed", (x,)))),
    rf"(?:coprime|relatively prime) (?:to|with) {_OTHERS}": lambda x, ys: _coprime(x, ys[0]),
}
# These are left to the other phrases, unless they are negated, quantified or about one element.
_PROPERTIES: dict[str, _Predicate] = {
    rf"(?:(?:either )?(?=<EL>)|equal to ){_OTHERS}": _is_one_of,
    rf"(?:a multiple of|divisible by) {_OTHERS}": lambda x, ys: remainder_is(x, ys[0], _ZERO),
    rf"(?:greater|larger) than {_OTHERS}": lambda x, ys: Operation("<", (ys[0], x)),
    rf"(?:less|smaller) than {_OTHERS}": lambda x, ys: Operation("<", (x, ys[0])),
    r"positive": lambda x, _: Operation("<", (_ZERO, x)),
    r"negative": lambda x, _: Operation("<", (x, _ZERO)),
    r"zero": lambda x, _: Operation("=", (x, _ZERO)),
    r"non-?zero": lambda x, _: Operation("!=", (x, _ZERO)),
    r"even": lambda x, _: remainder_is(x, _TWO, _ZERO),
    r"odd": lambda x, _: remainder_is(x, _TWO, ONE),
}
_OF_TWO: dict[str, Callable[[Expression, Expression], Expression]] = {
    r"are (?:pairwise |mutually )?(?:co-?prime|relatively prime)": _coprime,
    r"have the same parity": lambda x, y: remainder_is(Operation("+", (x, y)), _TWO, _ZERO),
    r"have different parit\w+": lambda x, y: remainder_is(Operation("+", (x, y)), _TWO, ONE),
}
# Other words for what some phrase reads.
_SYNONYMS = (
    (r"(distinct|different) from (?:each other|one another)", r"\1"),
    (r"(?<=<VE> )divides(?= <VE>)", "is a divisor of"),
    (r"(?<=<VE> )(?:differs from|does not equal)(?= <VEL>)", "is different from"),
    (r"(?:has|have|contains?) no (?:duplicate|repeated)s?(?: (?:element|value)s)?", "are distinct"),
    (
        r"(?:it is )?not (?:the case that )?all (?:of )?(?:the \w+ (?:of|in) )?(<V>) are",
        r"\1 are not all",
    ),
    (r"^(?:each )?<V>( (?:is|are) [^,]*), and so (?:is|are) (<V>)", r"\g<0> ; \2\1"),
    (r", and so (?:is|are) <V>(?= ;)", ""),
    (r"(<V>) (?:the |these )?(?:given )?(?:[a-z]+ ){1,2}, (<V>) ,(?= are)", r"\2"),
    (r"^either (?=<V> is)", "at least one of "),
    (r"one or more(?= <L>| [a-z]+s)", "at least one"),
    (r"^at least one (?:character|letter) (?:of|in) (<V>) is (<L>)", r"\1 has at least one \2"),
    (r"^(<V>) contains (<L>)(?= \.|$)", r"\1 has at least one \2"),
    (r"(?:a sequence )?obtained by rearranging(?= <E>)", "a permutation of"),
    (r"monotonically ", ""),
    (
        r"^you (?:may|can) (?:safely )?assume that (?=<V>|each|every|no |all)",
        "it is guaranteed that ",
    ),
    (r"^(?:each|every) (?:character|letter) is (?:between|in the range)(?= <L>)", "consists of"),
    (r"(<V>) is an odd prime(?: number)?", r"\1 is odd ; \1 is a prime"),
    (r"^(<V>) has (?:an )?(even|odd) length", r"the length of \1 is \2"),
    (r"^the number of (?:letter|character|symbol)s in(?! (?:all|the input))", "the length of"),
    (r"number of occurrences of(?= <L>)", "number of"),
    (r"^not all ((?:the )?[a-z]+s (?:of|in) <V>) are", r"\1 are not all"),
    (
        r"(<L>) (?:appears|occurs|is present) in (?:the string )?(<V>)(?= \.|$)",
        r"\2 has at least one \1",
    ),
    (r"(<V>) have no (?:element|value|integer)s? in common", r"\1 are disjoint"),
    (r"\bisn't\b", "is not"),
    (r"\( unordered \) ", ""),
    (r"exactly one time\b", "exactly once"),
    (r"there (?:uniquely exists|exists a unique)(?= <V>| pair| index)", "there is exactly one"),
    (rf"^the (?!{DERIVED_VALUES})(?:[a-z]+ ){{1,2}}of the (?=<V> are)", ""),
)
_IS_DIVISIBLE = r"is (?:not )?(?:even|odd|a multiple|divisible)"
_GCD = r"(?:greatest common divisor|gcd)"
# Words for a function of a row or a string.
_MEASURES = {
    r"(?:(?<=<E> and )|(?<=at most )|(?<=than )|(?<=different from ))the length of (<V>)": "abs",
    r"the length of (<V>)(?= is different from <E>)": "abs",
    rf"the sum of (?:all )?(?:the )?(?:elements (?:of|in) )?(<V>)(?= {_IS_DIVISIBLE})": "sum",
    rf"the {_GCD} of (?:[a-z]+ ){{0,3}}(<V>)(?: (?:through|to) (?P<last><V>))?": "gcd",
}
_QUANTIFIER = r"(?:(?P<how>at least|exactly) one of (?:the )?(?:[a-z]+s )?)?"
_SUBJECT_IS = rf"{_QUANTIFIER}(?P<subjects><VE>) (?:is|are) (?P<not>not )?(?P<both>both )?"
_ENDS_CLAUSE = (
    r"(?= [.,;()]| <F>| (?:and|or|if|for|then|when)\b|$)(?! (?:, )?respectively| (?:, )?or [a-z])"
)
_IN_CONDITION = r"\b(?:if|when|such that|for which|with|where) $"
_VERB = any_of("is", "are", "consists?", "contains?", "has", "have")


def with_usual_words(sentence: Sentence) -> Sentence:
    words = sentence.words
    for source, replacement in _SYNONYMS:
        words = pattern(source).sub(replacement, words)
    return sentence._replace(words=words)


def paraphrased(sentence: Sentence, scope: Scope) -> Sentence:
    """Its `text` stays, so the user is quoted the statement's own words."""
    rewriter = _Rewriter(sentence, scope)
    rewriter.replace(rf"(?<=<V> )(?:\( (<F>) \)|(<F>)) (?={_VERB}\b)", rewriter.without_index_range)
    with suppress(NotAFormula, CannotCompute):
        rewriter.replace(r"(?<=power of )(?:number )?(<E>)", rewriter.two_in_words)
        rewriter.split_condition()
        rewriter.name_definition()
        rewriter.rewrite_measures()
        rewriter.rewrite_claims()
    return rewriter.sentence


class _Rewriter:
    def __init__(self, sentence: Sentence, scope: Scope) -> None:
        self.sentence, self._scope = sentence, scope

    def replace(self, source: str, replacement: str | Callable[[re.Match[str]], str]) -> None:
        words = pattern(source).sub(replacement, self.sentence.words)
        self.sentence = self.sentence._replace(words=words)

    def without_index_range(self, found: re.Match[str]) -> str:
        """As in `A_i (1 ≤ i ≤ N) is even`."""
        formulas = self.sentence.piece(found[1] or found[2])
        return "" if all(map(self._scope.is_about_indices, formulas)) else found[0]

    def two_in_words(self, found: re.Match[str]) -> str:
        return "two" if self.sentence.piece(found[1]) == (_TWO,) else found[0]

    def split_condition(self) -> None:
        """In `if t = 1, 1 ≤ x ≤ N`, the comma has joined the condition and the rule."""
        for found in self._finds(r"(?<=^if )<F>(?= \.|$| \()"):
            condition, *rule = self.sentence.piece(found[0])
            if rule and is_operation(condition, "="):
                self.replace(found[0], f"{found[0]} then {found[0]}")
                self._put(self._finds(found[0])[0], "F", joined("and", rule))
                self._put(found, "F", condition)

    def name_definition(self) -> None:
        """`P = (P_1, …, P_N) is …` only says what P stands for."""
        for found in self._finds(rf"<F>(?= {_VERB}\b)"):
            match self.sentence.piece(found[0]):
                case (Operation("=", (Name(_, ()) as name, Operation("tuple"))),):
                    self._put(found, "V", name)

    def rewrite_measures(self) -> None:
        for source, function in _MEASURES.items():
            for found in self._finds(source):
                items = [each_of(item) for item in self.sentence.piece(found[1])]
                if found.lastgroup == "last":
                    items = [generalised(items[0], *self.sentence.piece(found["last"])[:1])]
                self._put(found, "E", Operation(function, tuple(items)))

    def rewrite_claims(self) -> None:
        for source, of_two in _OF_TWO.items():
            for found in self._finds(rf"(<V>) {source}"):
                pairs = list(combinations(self.sentence.piece(found[1]), 2))
                if pairs:
                    self._put(found, "F", joined("and", [of_two(*pair) for pair in pairs]))
        for source, predicate in {**_RELATIONS, **_PROPERTIES}.items():
            for found in self._finds(f"{_SUBJECT_IS}{source}{_ENDS_CLAUSE}"):
                # `The length of S is not 3` is no claim about S.
                is_a_part = re.search(r"\b(?:of|in|than|to) $", found.string[: found.start()])
                if not is_a_part and (source in _RELATIONS or self._needs_formula(found)):
                    self._put(found, "F", self._formula(found, predicate))

    def _finds(self, source: str) -> list[re.Match[str]]:
        """The last comes first, so that replacing it leaves the places of the others."""
        return list(pattern(source).finditer(self.sentence.words))[::-1]

    def _put(self, found: re.Match[str], kind: str, item: Expression) -> None:
        self.sentence = self.sentence.replaced(slice(*found.span()), kind, item)

    def _needs_formula(self, found: re.Match[str]) -> bool:
        subjects = self.sentence.piece(found["subjects"])
        is_condition = re.search(_IN_CONDITION, found.string[: found.start()])
        is_measure = any(is_operation(subject, "sum", "gcd") for subject in subjects)
        is_element = all(map(self._is_one_element, subjects))
        return bool(found["how"] or found["not"] or is_condition or is_measure or is_element)

    def _is_one_element(self, subject: Expression) -> bool:
        """Such as `S_{1,1}`, or `A_{i,i}` on the diagonal."""
        if not (isinstance(subject, Name) and subject.indices) or self._scope.is_whole(subject):
            return False
        is_diagonal = len(subject.indices) == 2 and len(set(subject.indices)) == 1
        are_fixed = (
            isinstance(each, Number) or self._scope.is_fixed(each) for each in subject.indices
        )
        return is_diagonal or all(are_fixed)

    def _formula(self, found: re.Match[str], predicate: _Predicate) -> Expression:
        others = self.sentence.piece(found["others"]) if "others" in found.groupdict() else ()
        claims = [
            predicate(each_of(each), others) for each in self.sentence.piece(found["subjects"])
        ]
        if found["not"]:
            claims = list(map(negation, claims))
        if found["how"] == "exactly" and len(claims) > 1:
            return Operation("=", (Operation("+", tuple(claims)), ONE))
        if found["how"] and len(claims) == 1:
            return Operation("one" if found["how"] == "exactly" else "some", tuple(claims))
        return joined("or" if found["how"] or (found["not"] and found["both"]) else "and", claims)
