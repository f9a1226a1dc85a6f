"""Phrases that say how often values occur: `each of 1, …, N appears exactly twice in A`."""

import re

from judge.statements.language.sentences import any_of, pattern
from judge.statements.math.expressions import (
    ONE,
    Expression,
    Name,
    Number,
    Operation,
    Use,
    joined,
    number,
    plus,
    remainder_is,
)
from judge.statements.rules.enforcing import enforce
from judge.statements.rules.leftovers import says_something
from judge.statements.rules.names import Unread
from judge.statements.rules.vocabulary import AMOUNT, AT_LEAST, AT_MOST
from judge.statements.rules.wholes import every, require_overall, require_somewhere
from judge.statements.rules.wording import Found, Phrase, Wording
from judge.statements.shape import Tally, Variable

_Span = tuple[Expression, Expression]

_OCCURS = r"\b(?:occur|appear|contain|includ|present|used|mentioned)\w*"
_IN_THE_ROW = r"\bin (?:this|the) (?:sequence|array)"
_HOW_OFTEN = rf"(?P<how>exactly|{AT_LEAST}|{AT_MOST}) (?P<amount>{AMOUNT})"
_TALLY_WORDS = any_of(
    _OCCURS,
    _HOW_OFTEN,
    r"\b(?:times?|index|indices|between|some|once|twice|positive|table|matrix)\b",
    "<VEF>",
)


def _are_numbers(variable: Variable) -> bool:
    return variable.kind == "int" and variable.dimensions > 0


def _each_value(wording: Wording, found: Found) -> bool:
    """The phrase is the whole sentence, since its parts come in any order."""
    words = wording.words
    claim = words.partition("guaranteed")[2] or words
    if says_something(pattern(_TALLY_WORDS).sub("", claim)) or re.search(r"\bif\b", words):
        return False
    often = pattern(_HOW_OFTEN).search(words)
    equalities = [each for each in _formulas(wording) if not wording.scope.is_about_indices(each)]
    match equalities:
        case []:
            if not re.search(_OCCURS, words) or not (often or wording.listed):
                return False
            variables = wording.named_subjects(found, _are_numbers)
            if not variables and re.search(_IN_THE_ROW, words):
                variables = wording.subjects(found, _are_numbers)
            values = _spelled_out(wording) or _range_of(wording, None)
        case [Operation("=", (Name(_, (_, *_)) as element, Name(_, ()) as value))]:
            if not re.search(r"\bthere\b", words) or wording.shape.named(value):
                return False
            variables, values = wording.scope.listed([element]), _range_of(wording, value)
        case _:
            return False
    if len(variables) != 1 or not _are_numbers(variables[0]):
        return False
    amount = wording.amount(often["amount"], 0) if often else ONE
    how = often["how"] if often else "at least"
    least = number(0) if re.fullmatch(AT_MOST, how) else amount
    most = None if re.fullmatch(AT_LEAST, how) else amount
    if values is None and most == ONE:
        return False  # they are simply distinct
    first, last = values or (None, None)
    _set_tally(variables[0], Tally(first, last, least, most))
    wording.take(0, len(words))
    return True


def _formulas(wording: Wording) -> list[Expression]:
    pieces = pattern("<F>").findall(wording.words)
    return [formula for piece in pieces for formula in wording.piece(piece)]


def _spelled_out(wording: Wording) -> _Span | None:
    """As in `from 1 to N`, `1, 2, …, N` or `1, 2 and 3`."""
    if found := pattern(r"(?:from|between) (<VE>) (?:to|and|through) (<VE>)").search(wording.words):
        return wording.amount(found[1]), wording.amount(found[2], 0)
    if found := pattern(r"(?:each|every|all)(?: [a-z]+){0,3} (<E>)").search(wording.words):
        return _ends(wording, wording.piece(found[1]))
    return None


def _ends(wording: Wording, items: tuple[Expression, ...]) -> _Span:
    match items:
        case (Operation("tuple", inner),):
            return _ends(wording, inner)
        case (Operation("series", (first, last)), *rest):
            return wording.scope.meaning(first), wording.scope.meaning([last, *rest][-1])
        case (Number(first), *_) if items == tuple(number(first + at) for at in range(len(items))):
            return items[0], items[-1]
    raise Unread


def _range_of(wording: Wording, value: Name | None) -> _Span | None:
    """From the formulas on the letter that stands for each value. None: on the first letter."""
    low = high = None
    for formula in _formulas(wording):
        match formula:
            case Operation("∈", (Name() as letter, values)) if value in (None, letter):
                return _ends(wording, (values,))
            case Operation("<=", (Number() as least, Name() as letter)) if value in (None, letter):
                low, value = least, letter
            case Operation("<=" | "<" as sign, (letter, limit)) if letter == value and not high:
                high = plus(wording.scope.meaning(limit), -(sign == "<"))
    return (low, high) if low and high else None


def _set_tally(variable: Variable, tally: Tally) -> None:
    if variable.tally or variable.head:
        raise Unread
    if variable.dimensions == 1 and variable.column_of:
        variable.recalled.add("by index")
    variable.tally = tally


def distinct_except(variable: Variable, blank: Expression) -> None:
    """A small number, such as -1, stands for a missing value and may repeat."""
    if not (_are_numbers(variable) and isinstance(blank, Number) and blank.value in (-1, 0)):
        raise Unread
    _set_tally(variable, Tally(plus(blank, 1), None, number(0), ONE))


def _distinct_others(wording: Wording, found: Found) -> None:
    for variable in wording.subjects(found, _are_numbers):
        distinct_except(variable, wording.amount(found["blank"]) if found["blank"] else number(0))


def _contains(wording: Wording, found: Found) -> bool:
    """`A contains at least one 0`."""
    variables = wording.named(found["row"])
    if not (variables and all(map(_are_numbers, variables)) and wording.states_a_rule(found)):
        return False
    for variable in variables:
        for value in wording.piece(found["value"]):
            wanted = wording.scope.meaning(Operation("=", (Name(variable.name), value)))
            require_somewhere(wanted, only_once=found["how"] == "exactly")
    return True


def _contains_with_parity(wording: Wording, found: Found) -> bool:
    """`A contains at least one even number`."""
    if not wording.states_a_rule(found):
        return False
    variables = list(filter(_are_numbers, wording.named(found["row"])))
    for variable in variables:
        require_somewhere(remainder_is(Use(variable), number(2), number(found["parity"] == "odd")))
    return bool(variables)


def _not_all_equal(wording: Wording, found: Found) -> bool:
    if not wording.states_a_rule(found):
        return False
    singles = wording.named_subjects(found, lambda each: not each.dimensions)
    if len(singles) > 1:
        first, *others = singles
        enforce(joined("or", [Operation("!=", (Use(first), Use(other))) for other in others]))
        return True
    for variable in wording.subjects(found, lambda each: each.dimensions == 1):
        require_overall(Operation("<", (ONE, _kinds(variable))))
    return True


def _few_kinds(wording: Wording, found: Found) -> bool:
    """`S has at most 10 different characters`."""
    if not (wording.states_a_rule(found) or wording.words.startswith("there ")):
        return False
    for variable in wording.subjects(found, lambda each: each.dimensions == 1):
        require_overall(Operation("<=", (_kinds(variable), wording.amount(found["amount"]))))
    return True


def _kinds(variable: Variable) -> Expression:
    return Operation("len", (Operation("set", (every(variable),)),))


def _rearranges(wording: Wording, found: Found) -> bool:
    """`B is a permutation of A`."""
    named = (each for piece in filter(None, found.groups()) for each in wording.named(piece))
    both = sorted(named, key=lambda each: each.order)
    if len(both) != 2 or any(each.dimensions != 1 or each.column_of for each in both):
        return False
    earlier, later = both
    if earlier.kind != later.kind or earlier.within != later.within:
        raise Unread
    later.rearranges = earlier
    return True


_OTHER_THAN = r"(?:other than|not equal to|except(?: for)?|that are not) (?P<blank><E>)"
_DIFFER = r"are (?:all |pairwise )?(?:distinct|different)"
_KINDS = r"(?:different|distinct|kinds of) (?:character|letter|value|element|number)s"
_VARIED = rf"at least two {_KINDS}"
_REARRANGED = r"(?:a permutation|a rearrangement|an anagram) of|obtained by (?:rearrang|permut)ing"

PHRASES = (
    Phrase(r"\b(?:each|every|any|all)\b", _each_value),
    Phrase(
        rf"(?:{_OTHER_THAN}|non-?zero \w+)(?: (?:of|in) <V>)? {_DIFFER}",
        _distinct_others,
    ),
    Phrase(
        r"(?P<row><V>) (?:contains|has) (?P<how>at least|exactly) one (?P<value><E>)", _contains
    ),
    Phrase(rf"are not all (?:equal|the same)(?! to)|{_VARIED}", _not_all_equal),
    Phrase(
        r"(?P<row><V>) (?:contains|has) at least one (?P<parity>even|odd)", _contains_with_parity
    ),
    Phrase(rf"{AT_MOST} (?P<amount>{AMOUNT}) {_KINDS}", _few_kinds),
    Phrase(rf"(<V>) is (?:{_REARRANGED}) (?:the \w+ )?(<V>)(?! [a-z])", _rearranges),
    Phrase(r"the multisets (<V>) are equal|(<V>) are equal as multisets", _rearranges),
)
