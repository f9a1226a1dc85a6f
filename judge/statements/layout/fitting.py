"""Testing a layout on the samples, which also shows its line breaks and the kinds of its values."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain

from judge.inputs.tokens import plain_integers
from judge.statements.math.expressions import Expression, Number, Unread
from judge.statements.shape import (
    Branch,
    Choice,
    Item,
    Kind,
    Loop,
    Position,
    Shape,
    Use,
    Variable,
    variables_in,
)

_MOST_IDLE_TURNS = 100
_MOST_VARIABLES = 60


def fitted(items: list[Item], samples: Sequence[str], *, with_spaces: bool = False) -> Shape:
    """Raises Unread unless the layout takes every token of every sample.

    `with_spaces`, a string that is the last of its line takes all the rest of that line.
    """
    shape = Shape(items)
    if not shape.variables or any(not loop.body for loop in shape.loops):
        raise Unread("some lines are not described")
    if len(shape.variables) > _MOST_VARIABLES:
        raise Unread("too many values are named")
    walker = _Walker(shape, with_spaces)
    for sample in samples:
        walker.walk(items, sample)
    for choice in shape.choices:
        choice.branches = [each for each in choice.branches if _is_real(each, walker.heads)]
    for variable in shape.variables:
        endings = walker.endings[variable]
        variable.kind = _kind(variable)
        variable.ends_line = any(endings) if endings else variable.ends_line
    for loop in (each for each in shape.loops if each.cases):
        first, later = walker.blank_lines[loop, True], walker.blank_lines[loop, False]
        if False not in later and True in first | later:
            loop.blank_line = "before" if True in first else "after"
    upright = [each for each in shape.variables if walker.breaks_inside[each] == {True}]
    if upright:
        shape = Shape(_with_loops_for(upright, items))
    habits = (*walker.endings.values(), *walker.breaks_inside.values())
    shape.free_layout = any(len(habit) > 1 for habit in habits)
    return shape


def _is_real(branch: Branch, seen_heads: set[str]) -> bool:
    """A quoted word with nothing after it may be no query at all."""
    return bool(branch.body) or branch.head.isdigit() or branch.head in seen_heads


class _Walker:
    """Reads the samples as a layout says, and notes where their lines break."""

    def __init__(self, shape: Shape, with_spaces: bool) -> None:
        self._row_sizes = variables_in(*(each.count for each in shape.variables if each.count))
        self._with_spaces = with_spaces
        self.endings: defaultdict[Variable, set[bool]] = defaultdict(set)
        self.breaks_inside: defaultdict[Variable, set[bool]] = defaultdict(set)
        self.heads: set[str] = set()
        self.blank_lines: defaultdict[tuple[Loop, bool], set[bool]] = defaultdict(set)
        self._joins: dict[Variable, bool] = {}

    def walk(self, items: list[Item], sample: str) -> None:
        self._tokens, self._line_ends, self._blanks = _split(sample)
        self._at = self._idle_turns = 0
        self._latest: dict[Variable, list[str]] = {}
        self._turns: dict[Loop | Variable, int] = {}
        self._items(items)
        if self._at < len(self._tokens):
            raise Unread("a sample goes on")

    def _items(self, items: list[Item]) -> None:
        for item in items:
            if isinstance(item, Variable):
                self._variable(item)
            elif isinstance(item, Choice):
                [head] = self._take(1)
                branch = next((branch for branch in item.branches if branch.head == head), None)
                if branch is None:
                    raise Unread(f"no query begins with {head}")
                self.heads.add(head)
                self._items(branch.body)
            else:
                self._loop(item)

    def _loop(self, loop: Loop) -> None:
        count = len(self._tokens) + 1 if loop.count is None else self._count(loop.count)
        closing = loop.marker.split()
        for turn in range(count):
            before = self._at
            if loop.count is None and self._tokens[before : before + len(closing) + 1] == closing:
                self._at += len(closing)
                return
            self._turns[loop] = loop.first + turn
            self.blank_lines[loop, turn == 0].add(before in self._blanks)
            self._items(loop.body)
            self._idle_turns += self._at == before
            if self._idle_turns > len(self._tokens) + _MOST_IDLE_TURNS:
                raise Unread("a loop reads nothing")

    def _variable(self, variable: Variable) -> None:
        count = 1 if variable.count is None else self._count(variable.count)
        if not count:
            return
        if count > 1:
            whole = self._at < len(self._tokens) and len(self._tokens[self._at]) == count
            ends = self._at + 1 in self._line_ends
            may_be_words = self._at + count in self._line_ends and not variable.joined
            is_text = variable.kind == "text" or variable.joined
            joined = whole and (ends or (is_text and not may_be_words))
            variable.joined = self._joins.setdefault(variable, joined)
            if variable.joined and not whole:
                raise Unread("a string has another length")
        start = self._at
        tokens = self._latest[variable] = self._take(1 if variable.joined else count)
        if (
            self._with_spaces
            and variable.count is None
            and variable.ends_line
            and variable.kind == "text"
        ):
            rest = min(end for end in self._line_ends if end >= self._at) - self._at
            tokens = [" ".join(tokens + self._take(rest))]
        variable.seen += tokens
        if not (tokens == ["0"] and variable in self._row_sizes):  # the row may be on its line
            self.endings[variable].add(self._at in self._line_ends)
        if len(tokens) > 1:
            breaks = len(self._line_ends.intersection(range(start + 1, self._at)))
            self.breaks_inside[variable].update((breaks > 0, breaks == len(tokens) - 1))

    def _take(self, count: int) -> list[str]:
        if self._at + count > len(self._tokens):
            raise Unread("a sample ends too soon")
        self._at += count
        return self._tokens[self._at - count : self._at]

    def _count(self, expression: Expression) -> int:
        try:
            count = expression.replaced(self._value).value
        except (Unread, LookupError, ValueError):
            count = None
        if count is None or count < 0:
            raise Unread("a count is not a natural number")
        return int(count)

    def _value(self, leaf: Expression) -> Expression:
        match leaf:
            case Position(loop):
                return Number(self._turns[loop])
            case Use(variable, element):
                place = self._count(element[0]) - variable.first if element else 0
                return Number(int(self._latest[variable][place][:20]))
        return leaf


@lru_cache(maxsize=16)
def _split(sample: str) -> tuple[list[str], set[int], set[int]]:
    """Its tokens, and how many of them come before each line break and each blank line."""
    lines = [line.split() for line in sample.split("\n")]
    ends = list(accumulate(map(len, lines)))
    blanks = {end for end, line in zip(ends, lines, strict=True) if not line}
    return list(chain.from_iterable(lines)), set(ends), blanks


def _kind(variable: Variable) -> Kind:
    tokens = variable.seen
    if variable.joined:
        return "text"
    if not tokens:
        return variable.kind or "int"
    if plain_integers(tokens):
        spaced_digits = variable.kind == "text" and variable.count is not None
        return "int" if spaced_digits else variable.kind or "int"
    if variable.kind == "int" and not all(re.fullmatch(r"[-+]?[\d.]+", each) for each in tokens):
        raise Unread("an integer is a word in a sample")
    are_decimals = all(re.fullmatch(r"-?(?:0|[1-9]\d*)(?:\.\d+)?", token) for token in tokens)
    return "real" if are_decimals and variable.kind != "text" else "text"


def _with_loops_for(upright: list[Variable], items: list[Item]) -> list[Item]:
    """A row that the samples write with one value to a line is a loop."""
    for index, item in enumerate(items):
        if isinstance(item, Loop):
            _with_loops_for(upright, item.body)
        elif isinstance(item, Variable) and item in upright:
            items[index] = Loop(item.count, [item], item.first)
            item.count, item.ends_line = None, True
    return items
