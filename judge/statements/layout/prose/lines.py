"""The readings of a clause that may give the values of a line."""

import re
from collections.abc import Iterable, Iterator

from judge.statements.language.sentences import pattern
from judge.statements.layout.prose import cues
from judge.statements.layout.prose.mentions import named_values, stated_values
from judge.statements.layout.prose.naming import names_in
from judge.statements.layout.prose.steps import (
    LIKELY,
    POSSIBLE,
    UNLIKELY,
    Clause,
    Line,
    Progress,
    Reading,
    Repeat,
    Tuples,
    Value,
)
from judge.statements.math.expressions import Expression, Name, Number

_MOST_GUESSED = 4  # values in a line


def add_line(progress: Progress, clause: Clause, *, opens: bool) -> None:
    """`opens`: the clause begins as `the next line` does."""
    words = _after_verb(clause.words)
    stated = _line(progress, clause, stated_values(clause.sentence, words, progress.is_known))
    named = _line(progress, clause, named_values(clause.sentence, words, progress.is_known))
    is_due = opens or progress.awaits_line
    is_expected = is_due or not progress.steps
    if is_expected and not named.values and re.match(cues.BARE_COUNT, words):
        stated = Line((Value(),), clause.place)
    if not stated.values:
        readings = [Reading(LIKELY)]
    elif _is_named(stated):
        readings = [Reading(LIKELY, (stated,)), Reading(UNLIKELY if is_due else POSSIBLE)]
    elif is_expected:
        readings = [Reading(LIKELY, (stated,)), Reading(POSSIBLE)]
    else:  # the words probably explain values that were given before
        readings = [Reading(LIKELY), Reading(POSSIBLE, (stated,))]
    readings += _variations(progress, clause, stated, is_expected=is_expected)
    if named.values and named != stated:
        readings.append(Reading(POSSIBLE, (named,)))
    if opens and not _is_named(stated):  # it may use the names of an earlier loop again
        again = _line(progress, clause, stated_values(clause.sentence, words, progress.is_single))
        readings += [Reading(POSSIBLE, (again,))] * _is_named(again)
    if is_expected and not _is_named(stated):
        readings += _guesses(progress, clause, UNLIKELY if stated.values else POSSIBLE)
    progress.add(*readings)


def _after_verb(words: str) -> str:
    """In `the i-th string contains …`, the subject is no value."""
    verb = re.search(cues.VERB, words)
    subject = words[: verb.start()] if verb else ""
    names_a_value = pattern("<V>(?! th)").search(subject.rpartition("line")[2])
    return words if names_a_value else words[len(subject) :]


def _line(progress: Progress, clause: Clause, values: Iterable[Value | Tuples]) -> Line:
    def told_apart(value: Value | Tuples) -> Value | Tuples:
        """After a number n, a column n_i keeps its index."""
        if not isinstance(value, Value) or Name(value.name) not in progress.sizes():
            return value
        is_column = Name(value.name, (Name("i"),)) in names_in(clause.sentence)
        return value._replace(name=f"{value.name}_i") if is_column else value

    return Line(tuple(map(told_apart, values)), clause.place)


def _is_named(line: Line) -> bool:
    return any(isinstance(value, Tuples) or value.name for value in line.values)


def _variations(
    progress: Progress, clause: Clause, line: Line, *, is_expected: bool
) -> Iterator[Reading]:
    if not line.values:
        return
    *others, last = line.values
    if others:  # the last may belong to an explanation
        yield Reading(UNLIKELY, (line._replace(values=tuple(others)),))
    # A value may go by a noun that is not known, as in `a direction and an integer d`.
    for before, after in ((0, 1), (1, 0), (1, 1), (0, 2), (2, 0)):
        padded = (*[Value()] * before, *line.values, *[Value()] * after)
        yield Reading(UNLIKELY + before + after - 1, (line._replace(values=padded),))
    if clause.find(cues.TWO_LINES):
        yield Reading(POSSIBLE, (Repeat(Number(2)), line))
    if isinstance(last, Value) and last.plural and last.size is None:
        for size in progress.sizes():
            unnamed_cost = _row_cost(progress, size) if is_expected else UNLIKELY
            cost = POSSIBLE if last.name else unnamed_cost
            yield Reading(cost, (line._replace(values=(*others, last._replace(size=size))),))


def _row_cost(progress: Progress, size: Expression) -> int:
    """A small sample fits both a row and a few values. Only a table needs one size twice."""
    is_repeated = isinstance(progress.last, Repeat) and not progress.last.cases
    return POSSIBLE + UNLIKELY * (is_repeated and progress.is_a_count(size))


def _guesses(progress: Progress, clause: Clause, cost: int) -> Iterator[Reading]:
    """A line is due, but its values are not listed. `naming` may find their names."""
    for size in progress.sizes(latest_first=True):
        row_cost = cost if clause.find(cues.TABLE) else cost + _row_cost(progress, size)
        yield Reading(row_cost, (Line((Value(size=size),), clause.place),))
    yield Reading(cost, (Line((Value(),), clause.place),))
    for count in range(2, _MOST_GUESSED + 1):
        yield Reading(cost + POSSIBLE, (Line((Value(),) * count, clause.place),))
