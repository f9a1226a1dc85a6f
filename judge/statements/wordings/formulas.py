"""Wordings that are mostly mathematics: formulas, with their conditions and quantifiers."""

import re

from judge.statements.claims import Fact, Holds, Query
from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import any_of, pattern
from judge.statements.language.vocabulary import ORDINALS
from judge.statements.math.expressions import Expression, Name, Operation, Unread, joined
from judge.statements.wordings.wording import Found, wording

_FORMULAS = r"<F>(?: (?:, )?(?:and |or |either )?<F>)*(?: (?:, )?or <LE>(?= [.,;)]|$))?"
_RULE = rf"(?:either )?(?P<rule>{_FORMULAS})"
_CONDITION = rf"(?P<when>{_FORMULAS}|<V> is <EL>)"
_FOR_ALL = r"for(?: all| any| each| every)?(?: (?:[a-z]+ ){0,4}<V> (?:such that|with|where))?"
_THEN = r"(?:, |: )?(?:th[ea]n )?(?:it is guaranteed that |we have )?"
_INDICES = r"(?:(?:index|indices|integers?|pairs?|of|cell|square) )*(?:<V>(?: <F>| \( <F> \))?|<F>)"
_HOW_MANY = r"(?P<how>an?|at least one|exactly one|a unique|some|no)"
_QUERY = r"(?:quer(?:y|ies)|events?|operations?|commands?|requests?)"
_TYPE = r"(?:type|kind|format|form)s?"
_KINDS = rf"(?P<kinds><LE>(?: (?:st|nd|rd|th))?|{any_of(*ORDINALS)}(?: (?:and|or) \w+)?)"
_KIND_OF_QUERY = (
    rf"{_QUERY} (?:(?:of|in|with) )?(?:the )?(?:{_TYPE} )?{_KINDS}(?: {_TYPE})?",
    rf"(?:{_TYPE} (?:- )?)?{_KINDS} (?:{_TYPE} (?:of )?)?{_QUERY}",
)
_SOME = r"(?:there(?: is|'s| exists| will be) (?:an?|at least one)|at least one(?: of the)?)"


def _formula(found: Found, group: str) -> Expression:
    if equality := pattern("(<V>) is (<EL>)").fullmatch(found.group(group)):
        names, values = map(found.sentence.piece, equality.groups())
        return joined("or", [Operation("=", names[0], value) for value in values])
    options: list[Expression] = []
    for option in re.split(r"\bor\b", found.group(group)):
        items = found.sentence.items(option)
        if pattern("<F>").search(option):
            options.append(joined("and", items))
        elif (last := options[-1]).operator == "=":  # `c = 0 or 1`
            options += [Operation("=", last.operands[0], value) for value in items]
        else:
            raise Unread
    return _alternatives(options) if len(options) > 1 else options[0]


def _alternatives(options: list[Expression]) -> Expression:
    """In `1 ≤ k ≤ n, t = 1 or t = 2`, the bound of k is no part of the first option."""
    *leading, last = options[0].conjuncts()
    chosen = {family for option in (last, *options[1:]) for family in _families(option)}
    always = [each for each in leading if chosen.isdisjoint(_families(each))]
    first = joined("and", [*(each for each in leading if each not in always), last])
    return joined("and", [*always, joined("or", [first, *options[1:]])])


def _families(formula: Expression) -> set[str]:
    return {leaf.family for leaf in formula.find(Name)}


@wording(
    _RULE,
    r"(?<=where )(?P<rule><F>)(?= , or <L>)",
    examples={
        r"$1 \le n \le 9$": "1 <= n; n <= 9",
        r"$k \le 5, t = 1$ or $t = 2$": "k <= 5; t == 1 or t == 2",
        "$c = 0$ or $7$.": "c == 0 or c == 7",
    },
    but_not=["The door is open if $x = 1$.", "There is a town such that people say $x < 3$."],
)
def _formula_as_written(found: Found) -> list[Fact]:
    return [Holds(part) for part in _formula(found, "rule").conjuncts()]


@wording(
    rf"(?:if|when|{_FOR_ALL}) {_CONDITION} {_THEN}{_RULE}",
    rf"{_CONDITION} implies {_RULE}",
    rf"{_RULE} (?:holds )?(?:, )?(?:\( )?(?:if|when|whenever|{_FOR_ALL}) (?:\( )?{_CONDITION}"
    r"(?! if | when )",
    examples={
        r"If $t = 2$, then $x \le 3$.": "x <= 3 if t == 2",
        r"If $t$ is $2$, $x \le 3$.": "x <= 3 if t == 2",
        r"$a_i \ne a_j$ for all $i < j$.": "a_i != a_j if i < j",
    },
    but_not=["If $t = 2$, then the lamp is lit."],
)
def _conditional(found: Found) -> list[Fact]:
    when = _formula(found, "when")
    return [Holds(part, when) for part in _formula(found, "rule").conjuncts()]


@wording(
    rf"(?:if|when|{_FOR_ALL}) (?P<rule>{_FORMULAS})(?= \.|$| \(| holds)",
    examples={r"If $t = 2$, $x \le 3$.": "x <= 3 if t == 2"},
    but_not=["The lamp is lit if $t = 2$, $x = 3$.", "If $t = 2$."],
)
def _conditional_with_a_comma(found: Found) -> list[Fact]:
    """The comma has made one formula of the condition and the rule."""
    first = found.sentence.piece(found.group("rule")[0])
    if not re.search(r"(?:^|that (?:, )?)$", found.before) or len(set(first)) < 2:
        return []
    return [
        Holds(part, first[0]) for part in _formula(found, "rule").conjuncts() if part != first[0]
    ]


@wording(
    rf"there (?:is|are|exists?) (?:{_HOW_MANY} )?{_INDICES} (?:such that|with|for which) {_RULE}",
    rf"{_RULE} (?:holds )?for (?P<how>some|at least one|exactly one) {_INDICES}",
    examples={
        "There is an $i$ such that $a_i = 0$.": "some(a_i == 0)",
        "$a_i = 0$ for exactly one $i$.": "one(a_i == 0)",
        "There is no pair $i, j$ such that $a_i = a_j$.": "a_i != a_j",
    },
    but_not=["For each town there is an $i$ such that $a_i = 0$."],
)
def _for_some_index(found: Found) -> Fact | None:
    if re.search(r"\bfor\b", found.before):
        return None
    formula, how = _formula(found, "rule"), found.group("how")
    if how == "no":
        return Holds(formula.negated())
    return Holds(Operation("one" if how in ("exactly one", "a unique") else "some", formula))


def _kinds(found: Found) -> tuple[str | int, ...]:
    heads = [text.split()[0] for text in spelled(found.items("kinds")) if text.strip()]
    return (*heads, *(at for at, word in enumerate(ORDINALS) if word in found.group("kinds")))


@wording(
    *(rf"(?:in|for) (?:(?:an?|the|each|every|all|any) )*{each}" for each in _KIND_OF_QUERY),
    examples={
        r"In a query of type $2$, $x \le 9$.": "about a query of kind 2",
        r"$x \le 9$ for queries of the second kind.": "about a query of kind #2",
    },
    but_not=[r"In each query, $x \le 9$.", r"For the first query, $x = 0$."],
)
def _about_a_kind_of_query(found: Found) -> Fact | None:
    is_a_kind = re.search(_TYPE, found.words) or pattern("<L>").search(found.words)
    return Query(_kinds(found)) if is_a_kind else None


@wording(
    *(rf"{_SOME} {each}" for each in _KIND_OF_QUERY),
    rf"{_SOME} {_QUERY} (?:is|will be|has) (?:of |in )?(?:the )?(?:{_TYPE} )?{_KINDS}(?: {_TYPE})?",
    examples={
        "There is at least one query of type $2$.": "some query of kind 2",
        "At least one event is of the third kind.": "some query of kind #3",
    },
    but_not=["Before each removal there is a query of type $1$."],
)
def _a_kind_of_query_occurs(found: Found) -> Fact | None:
    if re.search(r"\b(?:before|after|last|previous|between)\b", found.sentence.words):
        return None
    return Query(_kinds(found), must_occur=True)
