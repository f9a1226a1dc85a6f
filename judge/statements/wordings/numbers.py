"""Wordings for bounds, and for which numbers are allowed. A bound may also be of a length."""

import re
from itertools import combinations

from judge.statements.claims import IT, Bound, Fact, IsA, Measure, Numbered, OneOf, Property
from judge.statements.language.sentences import any_of, pattern
from judge.statements.language.vocabulary import (
    AMOUNT,
    AT_LEAST,
    AT_MOST,
    CASES,
    LETTER,
    LETTER_ADJECTIVES,
    ORDINALS,
)
from judge.statements.math.expressions import ONE, ZERO, Expression, Number, Operation
from judge.statements.wordings.wording import Found, predicate, wording

_MOST_DECIMALS = 30
_LIMIT = rf"(?!once|twice)(?:{AMOUNT}|the length of (?:the )?(?:string )?<V>)"
_LOW, _HIGH = rf"(?P<low>{_LIMIT})", rf"(?P<high>{_LIMIT})"
_INCLUSIVE = r"(?: \( (?:both )?inclusive(?:ly)? \)|(?: ,)? (?:both )?inclusive(?:ly)?)?"
_IN = r"(?:(?:with)?in|(?:fits? )?into|from|belongs? to)"
_RANGE = rf"{_IN} (?:the )?(?:range|interval|segment|limits) (?:of )?"
# `of length` may come before a bound, and `in absolute value` after it.
_OF_LENGTH = any_of(
    r"(?:(?:of|with|has|have|having) (?:the |an? |its )?)?lengths?(?: of)?(?! (?:is|are|do\w*"
    r"|will) )",
    r"whose lengths?(?: is| are|(?: can)? ranges?)?",
)
_BEFORE = (
    rf"(?:(?P<length>{_OF_LENGTH}) |(?:with|whose|has|have) (?:an? )?absolute values? (?:is |are "
    r"|of |that )?)?"
)
_UNIT = r"(?:\w*met(?:er|re)s|seconds|minutes|hours|days|years|degrees|euros|dollars|burles|[kcm]m)"
_AFTER = (
    rf"(?: {_UNIT})?{_INCLUSIVE}(?: (?:in|by) (?:the |their |its )?(?:absolute values?"
    r"|(?:absolute )?magnitude|length))?"
)
_LETTERS_FOLLOW = (
    rf"(?: ,)?(?: -)? (?!and |or )(?:{LETTER_ADJECTIVES}{LETTER}s?\b|zeroe?s and ones)"
)
_NOT_A_NOUN = r"and|or|with|in|by|for|is|are|if|that|which|where|each|follows?|\w+ing|\w+ed|over"


def _bound(found: Found, low: Expression | None, high: Expression | None) -> Fact | None:
    if len(found.items("high")) > 1:
        return None  # as in `at most 5 and 9, respectively`
    measure: Measure | None = None
    is_a_length = re.search(r"\blengths?\b(?! of the| of \S+$)|longer|shorter", found.words)
    is_a_length = is_a_length or re.search(r"\blength , (?:which is )?$", found.before)
    if is_a_length or found.group("length") or re.match(_LETTERS_FOLLOW, found.after):
        measure = "length"
    elif re.search("absolute|magnitude", found.words):
        measure = "absolute value"
    elif re.match(rf" (?!(?:{_NOT_A_NOUN})\b)[a-z]", found.after) and not found.subject.measures:
        return None  # it counts something else, as in `at most 5 roads`
    other = found.amount("other") if found.group("other") else None
    is_strict = found.group("strict") or found.before.endswith("strictly ")
    return Bound(low, high, measure, other, is_strict=bool(is_strict))


@predicate(
    rf"{_BEFORE}(?:{_RANGE})?(?:between|from) {_LOW} (?:and|to|through|up to) {_HIGH}{_AFTER}"
    r"(?: (?:, )?or (?P<other><E>))?",
    rf"{_BEFORE}{AT_LEAST} {_LOW} (?:, )?(?:and|but) {AT_MOST} {_HIGH}{_AFTER}",
    rf"(?:{_RANGE}|(?P<length>{_OF_LENGTH}) |(?<=\( ))(?P<low><E>) (?:to|through) {_HIGH}{_AFTER}",
    rf"(?<=of )(?P<low><E>) to {_HIGH}(?={_LETTERS_FOLLOW})",
    rf"{_RANGE}(?P<interval><E>)(?! to)",
    examples={
        "All values lie in the range $[-5, 5]$.": "values: -5..5",
        "$a_i$ is between $1$ and $n$, inclusive, or $-1$.": "a_i: 1..n or -1",
        "The word has at least $2$ and at most $9$ letters.": "word: length 2..9",
        "$S$ is a string of length from $1$ to $9$.": "S: length 1..9",
    },
    but_not=[
        "A road runs between $u$ and $v$.",
        "The distances are between $1$ and $9$.",
        "$x$ is in the range $n + 1$.",
    ],
)
def _between(found: Found) -> Fact | None:
    if found.group("interval"):
        interval = found.amount("interval")
        if interval.operator != "interval":
            return None
        return Bound(interval.operands[0], interval.operands[-1])
    low = found.amount("low", -1)
    is_an_alphabet = re.search(rf"{LETTER}s? (?:\( )?$", found.before) and not found.group("length")
    is_a_length = re.match(rf"{_LETTERS_FOLLOW} (?:long|in length)", found.after)
    if (is_an_alphabet and not is_a_length) or not (
        isinstance(low, Number) or found.subject.is_stated
    ):
        return None
    return _bound(found, low, found.amount("high"))


@predicate(
    rf"{_BEFORE}(?:(?:does|do|will) )?{AT_MOST} {_HIGH}{_AFTER}",
    rf"{_BEFORE}(?P<strict>(?:less|smaller|fewer|shorter) than|below) {_HIGH}{_AFTER}",
    rf"(?:with|of|has) (?:an? )?maxim\w+ (?P<length>length) (?:of )?{_HIGH}",
    examples={
        "The sum of $n$ over all test cases does not exceed $500$.": "sum of n: ..500",
        "The total length of the words is less than $9$.": "sum of length of words: below 9",
        "Each height is at most $7$ in absolute value.": "height: absolute value ..7",
    },
    but_not=[
        "There are at most $5$ lamps in a room.",
        "The answer is at most $9$.",
        "$x$ and $y$ are at most $5$ and $9$.",
        "$x$ may be less than $3$.",
        "The weight of $x$ is at most $9$.",
    ],
)
def _at_most(found: Found) -> Fact | None:
    return _bound(found, None, found.amount("high"))


@predicate(
    rf"{_BEFORE}{AT_LEAST} {_LOW}{_AFTER}",
    rf"{_BEFORE}(?P<strict>(?:greater|larger|more|longer) than|exceeds) {_LOW}{_AFTER}",
    examples={
        "$k$ is greater than $2$.": "k: above 2",
        "$k$ is not less than $n$.": "k: n..",
        "No price exceeds $9$.": "price: ..9",
    },
    but_not=[
        "There is at least one lamp.",
        "$S$ has at least one capital letter.",
        "If $k$ is greater than $2$, the lamp is lit.",
    ],
)
def _at_least(found: Found) -> Fact | None:
    is_of_some_letters = re.match(rf" (?!{LETTER}){LETTER_ADJECTIVES}{LETTER}", found.after)
    return None if is_of_some_letters else _bound(found, found.amount("low"), None)


@predicate(
    rf"(?:adds?|sums?)(?: up)? to (?:exactly )?{_HIGH}",
    examples={"The shares add up to $100$.": "shares: sum 100"},
    but_not=["Some of the shares add up to $100$."],
)
def _add_up_to(found: Found) -> Fact:
    return Bound(found.amount("high"), found.amount("high"), "sum")


@wording(
    rf"(?:{AT_MOST}|between (?P<low><E>) and) (?P<high><E>) (?:{CASES}|lines)(?= [.,)]|$| in )",
    rf"{CASES} [,(] (?:but )?{AT_MOST} (?P<high><E>)(?= [.,)]|$)",
    examples={
        "There are at most $50$ data sets.": "number ..50",
        "It has between $2$ and $9$ lines.": "number 2..9",
    },
    but_not=["There are at most $50$ lamps."],
)
def _so_many_cases(found: Found) -> Fact:
    low = found.amount("low") if found.group("low") else None
    return Bound(low, found.amount("high"), "number")


@predicate(
    rf"(?P<length>(?:of|with|ha[sv]e?|having) (?:the |an? )?(?:length|size)(?: of)?"
    rf"|whose length is|length) (?:exactly |equal to |- )?{_HIGH}",
    rf"(?:exactly )?{_HIGH}(?=(?: distinct| different)?{_LETTERS_FOLLOW})",
    examples={
        "$S$ is a string of length $N$.": "S: length N",
        "$S$ consists of exactly three lowercase letters.": "S: length 3",
    },
    but_not=["The first $3$ letters are given.", "The $i$-th letter is a lamp."],
)
def _exact_length(found: Found) -> Fact | None:
    is_a_part = re.search(r"\b(?:first|last|following|of the|next|than|most|least) $", found.before)
    is_one = found.group("high") == "one" and not found.group("length")
    if is_a_part or is_one or len(found.items("high")) > 1:
        return None
    length = found.amount("high")
    if isinstance(length, Number):  # `length-3` is read with a minus
        length = Number(abs(length.value))
    return Bound(length, length, "length")


@predicate(
    r"positive(?! length| area)|natural|non-? ?negative|non-?empty|not empty",
    examples={
        "The line has two positive integers $n$ and $m$.": "n, m: above 0",
        "The string is not empty.": "string: length above 0",
    },
    but_not=[
        "Each wire has positive length.",
        "Some heights are positive.",
        "$x$ is not positive.",
    ],
)
def _sign(found: Found) -> Fact:
    measure: Measure | None = "length" if "empty" in found.words else None
    return Bound(ZERO, None, measure, is_strict="negative" not in found.words, is_sign=True)


_GLOSS = r" \( [a-z' -]* \)|(?: ,)? (?:[—–-]|that|which|for|\w+ing)(?: (?!or |and )[a-z'-]+){1,8}"
_MORE_OPTIONS = rf"(?:(?:(?:{_GLOSS})?(?: ,| or| and)+(?: an?)? <LE>)+(?:{_GLOSS})?)?"


@predicate(
    r"(?:(?<=is )|(?<=are )|(?<=be )|(?<=not )|(?<=each )|(?<=being )|equals? (?:to )?)"
    r"(?:(?:either|exactly|one of|from|the|set|following|an?|:|(?:string|number|integer|value"
    rf"|{LETTER})s?) )*(?P<options><LE>{_MORE_OPTIONS})(?! (?:[a-z]+ )?(?:th|lines|integers|to"
    rf"|{LETTER}s?)\b)",
    r"(?:either|(?:can|may) (?:only )?be(?: either| one of)?) (?:an? )?"
    rf"(?P<options><LE>{_MORE_OPTIONS})",
    r"(?:(?<=is )|(?<=are )|equals? (?:to )?)(?P<options><V>)(?= [.,)]|$)",
    examples={
        "$t$ is either $1$ or $3$.": "t: one of 1, 3",
        "Each character of $S$ is `a` or `b`.": 'letters of S: one of "a", "b"',
        "$c$ can be `E` (empty) or `R` (a robot).": 'c: one of "E", "R"',
        "Neither of them is $0$.": "it: none of 0",
        "The sum of $a_i$ is equal to $k$.": "sum of a_i: k",
    },
    but_not=[
        "The lamp is lit if $t$ is $1$ or $3$.",
        "The last of them is $5$.",
        "$k$ can be $0$.",
    ],
)
def _one_of(found: Found) -> Fact | None:
    first, *others = options = tuple(
        found.sentence.items(re.sub(_GLOSS, "", found.group("options")))
    )
    if not others and re.match("can|may", found.words):
        return None
    is_an_amount = {"sum", "length"} & set(found.subject.measures) and not others
    return Bound(first, first) if is_an_amount else OneOf(options)


def _leaves(remainder: int, value: Expression, divisor: Expression | int) -> Expression:
    return Operation("=", Operation("%", value, divisor), remainder)


_PROPERTIES = {
    r"even": _leaves(0, IT, 2),
    r"odd": _leaves(1, IT, 2),
    r"primes?": Operation("prime", IT),
    r"non-?zero": Operation("!=", IT, ZERO),
    r"powers? of (?:two|<E>)": Operation("=", Operation("bits", IT), ONE),
    r"palindromes?": Operation("=", IT, Operation("reversed", IT)),
    r"(?:of|has|have) (?:an )?even length|even-length": _leaves(0, Operation("abs", IT), 2),
    r"(?:of|has|have) (?:an )?odd length|odd-length": _leaves(1, Operation("abs", IT), 2),
}
_ALL_NAMES = r" <V>(?! (?:\( [^()]*\) )?(?:, |and )+<V>)"  # and not just the first of them


@predicate(
    *_PROPERTIES,
    examples={
        "$n$ is even.": "n: it % 2 == 0",
        "The length of $S$ is not odd.": "length of S: it % 2 != 1",
        "$S$ is a string of even length.": "S: abs(it) % 2 == 0",
        "The line has one prime number $p$.": "p: prime(it)",
        "At least one of $a_i$ is a power of $2$.": "some of a_i: bits(it) == 1",
    },
    but_not=[
        "Lamps at even places are lit.",
        "$n$ is a power of $3$.",
        "The rods have non-zero length.",
    ],
)
def _property(found: Found) -> Fact | None:
    # As in `an odd length of at most 9`.
    if found.words in ("even", "odd") and found.after.startswith(" length "):
        return Property(_PROPERTIES[found.words].swapped(IT, Operation("abs", IT)))
    other_base = set(found.sentence.items(found.words)) - {Number(2)}
    is_of_values = (
        found.subject.is_stated
        or "length" in found.words
        or re.match(r" (?:integer|[.,)])|$", found.after)
        or (found.words.startswith("prime") and pattern(_ALL_NAMES).match(found.after))
    )
    if other_base or not is_of_values or re.match(" number of| length|-", found.after):
        return None
    source = next(each for each in _PROPERTIES if pattern(each).fullmatch(found.words))
    return Property(_PROPERTIES[source])


@predicate(
    rf"(?:multiples? of|divisible by|divides|divisor of|factor of) (?P<other>{AMOUNT})",
    r"(?:different|distinct|differs?) from (?P<other><VEL>)",
    r"(?:pairwise |mutually )?(?:co-?prime|relatively prime)(?! with| to)",
    examples={
        "$n$ is a multiple of $k$.": "n: it % k == 0",
        "$p$ divides $q$.": "p: q % it == 0",
        "$s$ differs from $t$.": "s: it != t",
        "$p$ and $q$ are coprime.": "p, q: gcd(p, q) == 1",
    },
    but_not=[
        "The product is divisible by $3$.",
        "All $a_i$ are coprime.",
        "$a$ divides $b$ or is small.",
    ],
)
def _relation(found: Found) -> list[Fact]:
    if "prime" in found.words:
        pairs = combinations(found.subject.named, 2)
        return [Property(Operation("=", Operation("gcd", *pair), 1)) for pair in pairs]
    others = found.items("other") or [found.amount("other")]
    if "from" in found.words:
        return [Property(Operation("!=", IT, other)) for other in others]
    divides = not re.match("multiple|divisible", found.words)
    return [Property(_leaves(0, *((each, IT) if divides else (IT, each)))) for each in others]


_PLACES = any_of(
    r"decimal (?:places?|digits?)|decimals",
    r"(?:decimal )?(?:digits?|places?) after(?: the)? (?:(?:decimal )?(?:point|dot)|decimal|comma)",
)


@wording(
    rf"(?:representable using )?(?:{AT_MOST}|(?<!of )exactly|with|to|ha[sv]e?) (?P<digits>{AMOUNT})"
    rf" {_PLACES}",
    rf"(?:up )?to the (?P<ordinal>{any_of(*ORDINALS)}) decimal(?: place)?",
    examples={
        "They are given with at most $6$ decimals.": "up to 6 decimals",
        "$x$ is given to the second decimal place.": "up to 2 decimals",
    },
    but_not=["It has at most $6$ digits.", "It has at most $30$ decimal places."],
)
def _decimals(found: Found) -> Fact | None:
    if ordinal := found.group("ordinal"):
        return IsA("real", ORDINALS.index(ordinal) + 1)
    digits = found.amount("digits").value
    return IsA("real", int(digits)) if digits is not None and digits < _MOST_DECIMALS else None


@predicate(
    r"strings?|integers?|real",
    r"(?:correct|regular|valid|balanced) (?:bracket|parenthes[ie]s) (?:sequence|string)s?",
    r"(?:correct|regular|valid|balanced) (?:sequence|string)s? of (?:brackets|parentheses)",
    examples={
        "$S$ is a string.": "S: string",
        "$N$ and $M$ are integers.": "N, M: integer",
        "$X$ is a real number.": "X: real",
        "$S$ is a regular bracket sequence.": "S: balanced brackets",
    },
    but_not=["The line has an integer.", "$S$ is not necessarily a regular bracket sequence."],
)
def _kind(found: Found) -> Fact | None:
    if " " in found.words:
        return IsA("brackets")
    if not (found.subject.is_stated and re.search(r"\b(?:is|are|be) (?:\S+ ){0,4}$", found.before)):
        return None
    return IsA("real" if found.words == "real" else "string" if "st" in found.words else "integer")


@wording(
    r"(?P<things>[a-z]{3,}) (?:(?:in|of) (?:the )?[a-z]+ )?(?:, )?(?:(?:are|is|which|that|all|be)"
    r" )*"
    r"(?:\w+ly )?(?:numbered|indexed|labell?ed|enumerated|identified) (?:[a-z]+ ){0,5}"
    r"(?:(?P<low><E>) (?:to|through|and) (?P<high><VE>)|(?P<series><E>))",
    r"(?:numbers?|ind(?:ex|ices)) of(?= (?:the |an? )?(?P<things>[a-z]{3,}))",
    examples={
        "$n$ is the number of towns.": "towns are numbered 1..",
        "The towns are numbered with distinct integers from $1$ to $n$.": "towns are numbered 1..n",
        r"There are $n$ halls, numbered $0, \dots, n-1$.": "halls are numbered 0..n - 1",
    },
    but_not=["The towns are numbered from $1$."],
)
def _numbered(found: Found) -> Fact | None:
    if not (found.group("series") or found.group("low")):
        return Numbered(found.group("things"), ONE, None)
    match found.items("series") or (*found.items("low")[-1:], *found.items("high")[:1]):
        case (Operation("series", (low, high)),) | (Number() as low, high):
            return Numbered(found.group("things"), low, high)
    return None
