"""Phrases that limit a sum."""

import re

from judge.statements.language.sentences import any_of, pattern
from judge.statements.math.expressions import Expression, Name, Operation, Use, is_operation, minus
from judge.statements.rules.names import Unread
from judge.statements.rules.sums import enforce_sum, limit_sum
from judge.statements.rules.vocabulary import AT_LEAST, AT_MOST, BELOW, OVER_INPUT
from judge.statements.rules.wording import Found, Phrase, Wording, is_text

_SUM = r"(?:sums?|total|summary|summed|overall|combined)\b(?: of)?"
_SUM_RELATION = any_of(
    rf"(?P<most>(?:(?:will|does|do|is|are|be|must|should) )*(?:{AT_MOST}|<=))",
    rf"(?P<below>(?:is |be )?{BELOW})",
    rf"(?P<least>(?:is |be )?{AT_LEAST})",
    r"is equal to|equals(?: to)?|is(?: exactly)?",
)


def _total(wording: Wording, found: Found) -> None:
    """`The sum of n over all test cases does not exceed 10^5`."""
    limit = wording.amount(found["limit"], 0)
    at_most = bool(found["most"] or found["below"])
    over_input = bool(re.search(OVER_INPUT, wording.words))
    for term in _summed(wording, found):
        limit_sum(
            term,
            minus(limit, 1) if found["below"] else limit,
            upper=not found["least"],
            lower=not at_most,
            over_input=over_input,
        )


def _written_sum(wording: Wording, found: Found) -> bool:
    """The same, with `∑ n` for "the sum of n"."""
    if is_sum := is_operation(wording.piece(found["what"][0])[0], "sum"):
        _total(wording, found)
    return is_sum


def _equal_sums(wording: Wording, found: Found) -> None:
    rows = wording.named(found[1])
    if len(rows) != 2:
        raise Unread
    enforce_sum(Operation("=", tuple(Operation("sum", (Use(row),)) for row in rows)))


def _summed(wording: Wording, found: Found) -> list[Expression]:
    what = re.sub(rf"{OVER_INPUT}.*|\( [^()]*\)", "", found["what"])
    listed = [each for piece in pattern("<VE>").findall(what) for each in wording.piece(piece)]
    if re.search("length|characters|letters", what) and any(map(is_text, wording.shape.variables)):
        named = list(filter(is_text, wording.scope.listed(listed)))
        return _one_term(list(map(Use, named or wording.subjects(found, is_text))))
    if "representation" in what:
        raise Unread
    terms: list[Expression] = []
    for item in listed:
        match item:
            case Operation("series", _):
                terms += map(Use, wording.scope.listed([item]))
            case Operation("sum", (term,)):
                terms += _one_term(list(wording.scope.meanings(term)))
            case Name() | Operation():
                terms += _one_term(list(wording.scope.meanings(item)))
    return list(dict.fromkeys(terms)) or _summed_by_noun(wording, found, what)


def _one_term(terms: list[Expression]) -> list[Expression]:
    if len(terms) != 1:  # one limit for several values together cannot be stated
        raise Unread
    return terms


def _summed_by_noun(wording: Wording, found: Found, what: str) -> list[Expression]:
    """`The total number of cards` is the count in a sub-case, if it has only one."""
    counts = [each for each in wording.shape.counters() if each.loops]
    if re.search("number of (?:elements|integers|numbers)", what):
        row_sizes = [each.count for each in wording.shape.variables if each.is_row]
        counts = [each for each in counts if Use(each) in row_sizes] or counts
    if counts and re.search("number of|size|length|amount of", what):
        return _one_term(list(map(Use, counts)))
    if re.search("elements|numbers|integers|values", what):
        return _one_term(list(map(Use, wording.subjects(found, lambda each: each.dimensions > 0))))
    # `The sum of all prices` can only be about the one row that the input has.
    rows = [each for each in wording.shape.variables if each.dimensions]
    is_derived = re.search(r"answer|result|number of|\b(?:that|any|each)\b", what)
    if is_derived or any(is_text(row) or row.dimensions > 1 for row in rows):
        raise Unread
    return _one_term(list(map(Use, rows)))


PHRASES = (
    Phrase(r"sums of (?:the elements (?:of|in) )?(<V>) are (?:equal|the same)(?! to)", _equal_sums),
    Phrase(rf"{_SUM}(?P<what> .{{0,110}}?) {_SUM_RELATION} (?P<limit><VE>)", _total),
    Phrase(rf"(?P<what><E> {OVER_INPUT}.{{0,30}}?) {_SUM_RELATION} (?P<limit><VE>)", _written_sum),
)
