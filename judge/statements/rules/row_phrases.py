"""Phrases about a row or a column as a whole: permutations, distinct values and order."""

import re
from itertools import pairwise

from judge.statements.language.sentences import any_of, pattern
from judge.statements.math.expressions import (
    Expression,
    Number,
    Operation,
    Use,
    is_operation,
    leaves,
    number,
    plus,
)
from judge.statements.rules.elements import (
    make_disjoint,
    make_distinct,
    make_lengths_differ,
    make_neighbours_differ,
    make_unequal,
    put_in_order,
)
from judge.statements.rules.enforcing import enforce
from judge.statements.rules.names import Unread
from judge.statements.rules.vocabulary import DERIVED_VALUES, LETTER, NOT
from judge.statements.rules.wording import Found, Phrase, Wording, is_number, is_text
from judge.statements.shape import Bound, Variable

_PLACE = r"point|coordinate|cell|location|position|square|place"
_TUPLE = rf"{_PLACE}|pair|edge|tuple|triple|segment|road"
_MEASURE = r"number|value|height|weight|size|score|name"
_NEIGHBOURS = r"adjacent|consecutive|neighbo\w+"
_IN_ONE_LINE = r"\beach\b|\b(?:in|within|on|for) (?:one|a single|a|every|the same) [a-z]"
_SUBJECT = (
    r"(?:\b(?:all|the)|(?<=guaranteed that))(?: (?!and )(?:[a-z]+|<V>)){1,6}"
    r" (?:are|is|have) (?:located )?(?:in |at )?$"
)
_ALL_NUMBERS = r"\ball (?:the )?(?:(?:integers|numbers) in the pairs|endpoints|ends)\b"
_WITH_EXCEPTIONS = r"\b(?:except|other than|not equal to|non-zero|if|at least|at most|exactly)\b"


def _is_many(variable: Variable) -> bool:
    return variable.dimensions > 0


def _are_numbers(variable: Variable) -> bool:
    return _is_many(variable) and is_number(variable)


def _permutation(wording: Wording, found: Found) -> bool:
    if not (
        wording.listed
        or re.search(r"contain|guarantee|form|follow|(?:is|are) a perm", wording.words)
    ):
        return False
    if re.search(
        r"(?:(?:size|length|number) of|\b(?:in|to)) (?:the |some |an? )?(?:\w+ )?$|exists",
        wording.before(found),
    ):
        return False
    singles = wording.named_subjects(found, lambda each: not each.dimensions)
    if len(singles) > 1 and (values := pattern("<E>$").search(found[0])):
        _arrange(singles, wording.piece(values[0]))
        return True
    for variable in wording.subjects(found, _are_numbers):
        size = variable.count or (variable.column_of and variable.column_of.count)
        if not size or (variable.sentence < wording.passage.position and wording.explains(found)):
            raise Unread
        variable.traits.add("distinct")
        if not variable.highs:
            first = 0 if "0" in variable.seen else 1
            variable.lows.append(Bound(number(first)))
            variable.highs.append(Bound(plus(size, first - 1)))
    return True


def _arrange(singles: list[Variable], values: tuple[Expression, ...]) -> None:
    """`(P, Q, R) is a permutation of (1, 2, 3)`."""
    options = values[0] if is_operation(values[0], "tuple") else Operation("tuple", values)
    numbers = list(leaves(options))
    if len(set(numbers)) != len(singles) or not all(isinstance(each, Number) for each in numbers):
        raise Unread
    for variable in singles:
        enforce(Operation("∈", (Use(variable), options)))
    make_unequal(singles)


def _disjoint(wording: Wording, found: Found) -> None:
    make_disjoint(wording.named(found[1]))


def _distinct(wording: Wording, found: Found) -> bool:
    before = wording.before(found)
    if (
        re.search(r"(?:(?:number|amount) of(?: \w+)?|how many|necessarily|be|not) $", before)
        and "guarantee" not in before
    ):
        return False
    around = wording.left[: found.start()] + wording.left[found.end() :]
    if re.search(rf"{_NEIGHBOURS}|{_WITH_EXCEPTIONS}", around) or pattern("<L> $").search(before):
        raise Unread
    if re.search(DERIVED_VALUES, before):
        raise Unread
    singles = wording.named_subjects(found, lambda each: not each.is_row)
    counted = re.search(r"\b(?:two|three|four|five|a pair of) (?:\S+ )?$", before)
    if re.search(r"\blengths of\b", before) and any(map(is_text, wording.shape.variables)):
        make_lengths_differ(wording.subjects(found, is_text))
    elif len(singles) > 1 and (counted or not any(each.column_of for each in singles)):
        if wording.explains(found):
            return False
        make_unequal(singles)
    else:
        _make_all_distinct(wording, found, wording.subjects(found, _is_many))
    if nouns := pattern(_SUBJECT).search(before):
        wording.take(*nouns.span())
    if places := re.match(rf" (?:{_PLACE})s\b", wording.after(found)):
        wording.take(found.end(), found.end() + places.end())
    return True


def _make_all_distinct(wording: Wording, found: Found, variables: list[Variable]) -> None:
    variables = [each for each in variables if not _counts_one_of(each, variables)]
    first = variables[0]
    items = [
        item for piece in pattern("<V>").findall(wording.words) for item in wording.piece(piece)
    ]
    is_named = bool(wording.named_subjects(found, _is_many))
    is_series = any(is_operation(item, "series") for item in items)
    if is_text(first) and re.search(
        rf"{LETTER}s (?:\S+ ){{0,3}}are|(?:distinct|different) (?:\w+ ){{0,2}}{LETTER}",
        wording.words,
    ):
        first.traits.add("distinct")
    elif len(variables) == 1 and first.is_row and first.column_of and is_number(first):
        is_one_line = (
            is_series or wording.introduces(first) or re.search(_IN_ONE_LINE, wording.words)
        )
        first.traits.add("distinct" if is_one_line else "distinct_in_block")
    elif len(variables) == 1:
        make_distinct(variables)
    elif not is_named and re.search(_ALL_NUMBERS, wording.words) and first.column_of:
        _make_each_value_distinct(variables)
    elif not is_named and re.search(_TUPLE, wording.words):
        make_distinct(_coordinates(variables, wording))
    elif re.search(_TUPLE, wording.words) or any(map(_has_tuple, items)) or not is_named:
        make_distinct(variables)
        # It may be about only one of the columns.
        if not is_named and len(variables) > 2 and _coordinates(variables, wording) != variables:
            raise Unread
    else:
        for variable in variables:
            make_distinct([variable])
        are_counted_together = pattern(r"\b(?:all|the) <E> ").search(wording.words)
        if (is_series or are_counted_together) and not re.search(
            r"\beach\b|respectively", wording.words
        ):
            make_disjoint(variables)


def _make_each_value_distinct(columns: list[Variable]) -> None:
    for column in columns:
        make_distinct([column])
    make_disjoint(columns)


def _counts_one_of(variable: Variable, rows: list[Variable]) -> bool:
    return any(row.count == Use(variable) for row in rows)


def _has_tuple(item: Expression) -> bool:
    return isinstance(item, Operation) and (
        item.operator == "tuple" or any(map(_has_tuple, item.operands))
    )


def _coordinates(variables: list[Variable], wording: Wording) -> list[Variable]:
    axes = [each for each in variables if each.family.lower() in ("x", "y", "z")]
    are_alike = all(
        each.lows == variables[0].lows and each.highs == variables[0].highs for each in variables
    )
    return axes or (variables if are_alike and "points" in wording.words else variables[:2])


def _neighbours_differ(wording: Wording, found: Found) -> None:
    make_neighbours_differ(wording.subjects(found, _is_many))


def _order(wording: Wording, found: Found) -> bool:
    if re.search(rf"\bsort\b|{NOT} (?:necessarily |be )?$|\bcan\b|\bif\b", wording.before(found)):
        return False
    variables = wording.subjects(found, _are_numbers)
    if len(variables) > 1 and not variables[0].is_row:
        raise Unread
    if not wording.named_subjects(found, _are_numbers):
        variables = variables[-1:]
    falling = bool(re.search("decreas|descend", found[0])) != ("non" in found[0])
    for variable in variables:
        put_in_order([variable], (">" if falling else "<") + "=" * _allows_ties(found[0], variable))
    return True


def _allows_ties(words: str, variable: Variable) -> bool:
    """Authors use "increasing" in both senses. The strict one is safe if the samples agree."""
    if "strict" in words:
        return False
    has_ties = any(a == b for a, b in pairwise(variable.seen))
    return has_ties or "non" in words or "creasing" not in words


_PERMUTATION = r"(?:permutations?|rearrangement(?= of <E>))"
_THINGS = r"(?:\w+ ){1,3}?"
_OCCURS = r"(?:occurs?|appears?|listed|given|mentioned|present)(?: in(?: \S+){1,2})?"
_ARE_EQUAL = r"(?:are (?:the )?(?:same|equal|identical)|coincide)"
_REPEATEDLY = r"(?:twice|more than once)"
_ALL_DIFFERENT = any_of(
    r"(?:pairwise |all |mutually )?\b(?:distinct|different|unique)\b(?! from)",
    rf"no two (?:{_THINGS})?(?:(?:of )?<V> )?{_ARE_EQUAL}(?! \w)",
    r"no two (?:equal|identical) [a-z]+",
    rf"(?:does |do )?{NOT} (?:contain|have) the same [a-z]+ {_REPEATEDLY}",
    rf"the same [a-z]+ (?:<V> )?(?:does|is|will) {NOT} (?:be )?{_OCCURS} {_REPEATEDLY}",
    rf"no two (?:[a-z]+ ){{1,5}}?(?:the same|share an?|on one) (?:{_PLACE}|{_MEASURE})s?",
    r"(?:do not|don't) coincide(?! with)",
    rf"{_OCCURS} (?:at most|no more than|exactly) once",
    rf"no {_THINGS}{_OCCURS} {_REPEATEDLY}",
)
_DIRECTION = r"(?:strictly[ -]|non-?\s?)?(?:increasing|decreasing|ascending|descending)"
_SORTED = any_of(
    rf"(?:sorted )?(?:in )?(?:the )?{_DIRECTION}(?: order)?",
    r"\bsorted\b(?! in| by)",
)

PHRASES = (
    Phrase(rf"no two (?:{_NEIGHBOURS}) (?:\S+ ){{1,4}}are (?:the same|equal)", _neighbours_differ),
    Phrase(rf"(?:{_NEIGHBOURS}) (?:\S+ ){{1,4}}are (?:different|distinct)", _neighbours_differ),
    Phrase(
        rf"{_PERMUTATION}(?: of(?: the)?(?: integers| numbers| size)?(?: <VE>)?)?",
        _permutation,
    ),
    Phrase(r"obtained by permuting <VE>", _permutation),
    Phrase(r"contains? (?:each of )?<VE> exactly once(?: each)?", _permutation),
    Phrase(r"(<V>) are disjoint(?= \.|$)", _disjoint),
    Phrase(_ALL_DIFFERENT, _distinct),
    Phrase(_SORTED, _order),
)
