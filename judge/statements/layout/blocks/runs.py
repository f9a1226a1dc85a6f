"""Names that repeat with a changing index: within a line they are a row, and as lines a loop."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import mul
from typing import NamedTuple

from judge.statements.math.expressions import ONE, Expression, Name, Number, Unread
from judge.statements.math.formulas import Parser
from judge.statements.math.tokens import Token
from judge.statements.shape import Item, Loop, Variable

_LONGEST_PERIOD = 4
_LEAST_WRITTEN_OUT = 4  # fewer lines with no dots often have rules of their own
_TURN = Name("i")


class Entry(NamedTuple):
    """One name, or `A_1 A_2 … A_N`, or with several names to a step, `x_1 y_1 … x_N y_N`."""

    firsts: Sequence[Name]
    last: Name | None = None
    joined: bool = False

    @property
    def length(self) -> Expression:
        return reduce(mul, _sizes(self.firsts[0], self.last)) if self.last else ONE


Line = list[Entry]  # empty: a line of dots


def parse_line(tokens: list[Token]) -> Line:
    parser = Parser(list(tokens))
    names: list[Name] = []
    dots: set[int] = set()  # how many names come before each
    joined = False
    while parser.at < len(parser.tokens):
        token, before = parser.tokens[parser.at], parser.tokens[parser.at - 1]
        if token.kind == "name":
            joined |= bool(names) and not token.spaced and before.text not in ("…", ",", "{")
            names.append(parser.name())
            continue
        if token.kind == "dots":
            dots.add(len(names))
        elif token.text not in ("{", "}", ",", "\\"):
            raise Unread
        parser.at += 1
    outlines = [(name.family, len(name.indices)) for name in names]
    written_out = 2 if joined and len(set(outlines)) == 1 else len(names) + 1
    return [
        Entry(names[first], names[last][0] if last != first else None, joined)
        for first, last in (_runs(names, outlines, dots, written_out) if names else ())
    ]


def line_items(line: Line, turns: int | None = None) -> list[Item]:
    """`turns` is the index that a loop around the line changes. It is no part of a name."""
    items: list[Item] = []
    for entry in line:
        firsts = [_without_index(name, turns) for name in entry.firsts]
        if not entry.last:
            items.append(Variable(firsts[0].key, ends_line=False))
            continue
        last = _without_index(entry.last, turns)
        axis, start = _axis(firsts[0], last)
        size = Entry(firsts, last).length
        names = [Name(name.family, name.indices[:axis]).key for name in firsts]
        row = Variable(names[0], size, start, ends_line=False, joined=entry.joined)
        columns: list[Item] = [Variable(name, ends_line=False) for name in names]
        items.append(row if len(names) == 1 else Loop(size, columns, start))
    if items and isinstance(items[-1], Variable):
        items[-1].ends_line = True
    return items


def block_items(block: list[Line]) -> list[Item]:
    if repeated := _with_same_turns(block):
        return repeated
    lines = list(filter(None, block))
    dots = {sum(map(bool, block[:at])) for at, line in enumerate(block) if not line}
    names = [[entry.firsts[0] for entry in line] for line in lines]
    leads = [next((name for name in each if name.indices), each[0]) for each in names]
    outlines = [{name.family.lower() for name in each} for each in names]
    items: list[Item] = []
    for first, last in _runs(leads, outlines, dots, _LEAST_WRITTEN_OUT):
        if first == last:
            items += line_items(lines[first.start])
            continue
        ends = leads[first.start], leads[last.start]
        (axis, start), sizes = _axis(*ends), _sizes(*ends)
        count = reduce(mul, sizes) if len(ends[0].indices) == 3 else sizes[0]  # layer after layer
        pairs = zip(lines[first], lines[last], strict=True)
        body = [item for pair in pairs for item in _turn_items(*pair, count, axis, start)]
        items.append(Loop(count, body, start))
    return items


def _with_same_turns(block: list[Line]) -> list[Item]:
    """Lines that are shown twice, with dots, repeat as often as the last number says."""
    for start, stop in combinations(range(1, len(block)), 2):
        turn, rest = block[start:stop], block[stop:]
        for shown in ([[], *turn], [*turn, []]) if turn[0] and turn[-1] else ():
            if rest[: len(shown)] == shown:
                before = block_items(block[:start])
                numbers = [each for each in before if isinstance(each, Variable) and not each.count]
                if not numbers:
                    raise Unread
                are_cases = len(before) == 1 and numbers[0].name == "T"
                loop = Loop(Name(numbers[-1].name), block_items(turn), cases=are_cases)
                return [*before, loop, *block_items(rest[len(shown) :])]
    return []


def _runs(
    leads: list[Name], outlines: Sequence[object], dots: set[int], written_out: int
) -> Iterator[tuple[slice, slice]]:
    """The first and the last turn of each run. What is in no run is its own first and last.

    Like turns make a run if dots stand between them, if they skip to an index such as N, or if
    there are `written_out` of them.
    """
    start = 0
    while start < len(leads):
        first = last = slice(start, start + 1)
        for period in range(1, _LONGEST_PERIOD + 1):
            turn, stop = outlines[start : start + period], start + period
            while outlines[stop : stop + period] == turn and leads[stop] != leads[start]:
                stop += period
            if stop == start + period or not leads[start].indices:
                continue
            low, high = (leads[at].indices[:1] for at in (start, stop - period))
            is_long = period == 1 and stop - start >= written_out
            skips = any(each.value is None for each in high)
            if dots & set(range(start + 1, stop)) or (
                isinstance(low[0], Number) and (skips or is_long)
            ):
                first, last = slice(start, start + period), slice(stop - period, stop)
                break
        if first == last and last.stop in dots:
            raise Unread  # the names around the dots differ
        yield first, last
        start = last.stop


def _turn_items(first: Line, last: Line, turns: Expression, axis: int, start: int) -> list[Item]:
    """In a triangle, each line is longer than the one before by the same amount."""
    if len(first) == len(last) == 1 and (row := first[0] if first[0].last else last[0]).last:
        for step in (1, -1, 2):
            if last[0].length - first[0].length == (turns - 1) * step + 0:
                size = first[0].length + (_TURN - start) * step
                return [Variable(row.firsts[0].family, size, joined=row.joined)]
    return line_items(first, axis)


def _axis(first: Name, last: Name) -> tuple[int, int]:
    """Which index runs, and from which number."""
    for axis, (low, high) in enumerate(zip(first.indices, last.indices, strict=False)):
        if low != high:
            return axis, int(
                next((each.value for each in (low, high) if each.value is not None), 1)
            )
    raise Unread


def _sizes(first: Name, last: Name) -> list[Expression]:
    """How many values each of the running indices takes. One may count down."""
    _axis(first, last)
    pairs = (pair for pair in zip(first.indices, last.indices, strict=False) if pair[0] != pair[1])
    return [a - b + 1 if a.value is None and b.value is not None else b - a + 1 for a, b in pairs]


def _without_index(name: Name, axis: int | None) -> Name:
    if axis is None:
        return name
    indices = (*name.indices[:axis], *name.indices[axis + 1 :])
    bare = (Name(each.family) if isinstance(each, Name) else each for each in indices)
    return Name(name.family, tuple(bare))
