"""The lines of a format block as items. A line of dots makes a loop of the lines around it."""

from judge.statements.layout.blocks.lines import (
    Entry,
    Extent,
    Line,
    Run,
    extent,
    families_of,
    first_name,
    line_items,
    volume,
)
from judge.statements.layout.blocks.mending import with_usual_dots
from judge.statements.math.expressions import Expression, Name, Number, minus, operation, plus
from judge.statements.shape import Item, Loop, Unsuitable, Variable

_LONGEST_PERIOD = 4
UNSTATED = Name("")  # the count of a loop whose lines have no indices
_TURN = Name("i")


def block_items(lines: list[Line]) -> list[Item]:
    lines = with_usual_dots(lines)
    if [] not in lines:
        return [item for line in lines for item in line_items(line)]
    dots = lines.index([])
    start, stop, period = _repeated(lines, dots)
    first, last = lines[start : start + period], lines[stop - period : stop]
    second = lines[start + period : start + 2 * period] if start + period < dots else first
    return [*block_items(lines[:start]), _loop(first, second, last), *block_items(lines[stop:])]


def _repeated(lines: list[Line], dots: int) -> tuple[int, int, int]:
    """Where the lines around the dots start and stop, and how many make one turn."""
    families = list(map(families_of, lines))
    for period in range(1, min(_LONGEST_PERIOD, dots) + 1):
        turn = families[dots - period : dots]
        if families[dots + 1 : dots + 1 + period] == turn:
            break
    else:
        raise Unsuitable("the lines around the dots differ")

    def is_turn(at: int) -> bool:
        return at >= 0 and families[at : at + period] == turn

    start, stop = dots - period, dots + 1 + period
    while is_turn(start - period) and first_name(lines[start - period]).indices:
        start -= period
    while is_turn(stop) and lines[stop + period : stop + period + 1] != [[]]:
        stop += period
    return start, stop, period


def _loop(first: list[Line], second: list[Line], last: list[Line]) -> Loop:
    if first == last:
        return Loop(UNSTATED, [item for line in first for item in line_items(line)])
    turns = extent(first_name(first[0]), first_name(last[0]))
    if len(first_name(first[0]).indices) == 3:  # the lines of one layer after another
        turns = turns._replace(size=volume(first_name(first[0]), first_name(last[0])))
    body: list[Item] = []
    for line, following, final in zip(first, second, last, strict=True):
        match line, final:
            case [Name()], [Run() as longest]:  # a triangle whose first line has no dots
                body.append(_growing_row(longest, turns))
            case [Run() as longest], [Name()] if following == line:
                body.append(_shrinking_row(longest, turns))
            case [Run() as one], [Run() as other] if _length(one) == _length(other):
                body += _turn_items(line, line, turns)  # the lines between may skip a diagonal
            case _:
                body += _turn_items(line, following, turns)
    return Loop(turns.size, body, turns.start)


def _turn_items(line: Line, following: Line, turns: Extent) -> list[Item]:
    items, later_items = (
        line_items([_without_axis(entry, turns.axis) for entry in each])
        for each in (line, following)
    )
    for item, later in zip(items, later_items, strict=False):
        if isinstance(item, Variable) and isinstance(later, Variable):
            item.count = _changing(item.count, later.count, turns.start)
    return items


def _growing_row(longest: Run, turns: Extent) -> Variable:
    row = extent(longest.firsts[0], longest.last)
    turns_left = minus(plus(turns.size, turns.start - 1), _TURN)
    size = minus(row.size, turns_left)
    return Variable(longest.last.family, size, row.start, joined=longest.joined)


def _shrinking_row(longest: Run, turns: Extent) -> Variable:
    size = minus(_length(longest), minus(_TURN, turns.start))
    return Variable(longest.last.family, size, joined=longest.joined)


def _length(run: Run) -> Expression:
    return extent(run.firsts[0], run.last).size


def _changing(first: Expression | None, second: Expression | None, start: int) -> Expression | None:
    """The length of line i, where each line is longer than the last by the same amount."""
    if first is None or second is None or not isinstance(step := minus(second, first), Number):
        return first
    return plus(first, operation("*", step, minus(_TURN, start)))


def _without_axis(entry: Entry, axis: int) -> Entry:
    def stripped(name: Name) -> Name:
        indices = (*name.indices[:axis], *name.indices[axis + 1 :])
        bare = (Name(each.family) if isinstance(each, Name) else each for each in indices)
        return Name(name.family, tuple(bare))

    if isinstance(entry, Name):
        return stripped(entry)
    return Run(tuple(map(stripped, entry.firsts)), stripped(entry.last), entry.joined)
