"""What a description asks for, and the record of what it got.

Every value is held as an integer: a real is scaled, and a word is its place among the options.
So one generator and one shrinker serve for all of them.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from random import Random
from typing import NamedTuple, Protocol

CallSite = tuple[int, ...]  # the place in input.py that asked

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,1000000}")
_REAL = re.compile(r"(-?[0-9]{1,400})(?:\.([0-9]+))?")


class InvalidInput(Exception):
    """The input breaks its description, or the values so far cannot be completed."""


class Options:
    """The words of a choice, or the letters of an alphabet."""

    def __init__(self, items: Sequence[object]) -> None:
        self.items = items
        self.words = [str(item) for item in items]

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def widths(self) -> list[int]:
        """How many tokens an option may span, most first."""
        return sorted({word.count(" ") + 1 for word in self.words}, reverse=True)

    def __str__(self) -> str:
        words = [word if word.strip() else repr(word) for word in self.words]
        return ", ".join(words if len(words) <= 8 else [*words[:3], "...", words[-1]]) or "nothing"


class Restriction(Protocol):
    """A rule for a value or a row that bounds cannot state, and that can be met by construction."""

    def fault(self, field: "Values", values: list[int]) -> str | None: ...

    def repair(self, field: "Values", values: list[int], random: Random) -> list[int]:
        """Values like these, within the bounds, that meet the rule if it can be met."""


class Values(NamedTuple):
    """One value, or a row of them."""

    name: str
    low: int
    high: int
    length: int | None = None  # None: a single value, not a row
    distinct: bool = False
    sorted: bool = False
    digits: int = 0  # after the point
    options: Options | None = None
    joined: bool = False  # written with nothing between: a string
    hidden: bool = False  # a length that the input shows only by ending
    cases: bool = False  # it counts sub-cases
    total: int | None = None  # the most that this field adds up to over the input
    cost: Callable[[int], int] | None = None  # what a value adds to the total, if not itself
    restrictions: tuple[Restriction, ...] = ()

    @property
    def amount(self) -> int:
        return 1 if self.length is None else self.length

    @property
    def extent(self) -> tuple[int, ...]:
        return () if self.length is None else (self.length,)

    @property
    def simplest(self) -> int:
        return min(max(0, self.low), self.high)

    def spell(self, values: Iterable[int]) -> Iterable[str]:
        if self.options:
            return map(self.options.words.__getitem__, values)
        if self.digits:
            return (f"{Decimal(f'{value}e-{self.digits}'):f}" for value in values)
        return map(str, values)

    def parse(self, word: str) -> int | None:
        if self.options:
            return self.options.places.get(word)
        if not self.digits:
            return int(word) if _INTEGER.fullmatch(word) else None
        match = _REAL.fullmatch(word)
        decimals = (match[2] or "").rstrip("0") if match else ""
        if not match or len(decimals) > self.digits:
            return None
        return int(match[1] + decimals.ljust(self.digits, "0"))

    def rule(self, word: str) -> str:
        """What `word`, which is not allowed, should have been."""
        if self.options:
            return f"one of {self.options}"
        bounds = span(*self.spell([self.low, self.high]))
        if self.parse(word) is not None:
            return bounds
        if self.digits:
            return f"a number in {bounds} with at most {self.digits} decimals"
        return f"an integer in {bounds}"

    def fit(self, values: list[int]) -> list[int]:
        """The nearest values within the bounds. Distinct ones keep their order of size."""
        if self.length is None and len(values) == 1 and self.low <= values[0] <= self.high:
            return values
        self.check_room()
        values = values[: self.amount] + [self.simplest] * (self.amount - len(values))
        if self.distinct:
            values = self._spread(values)
        elif values and (min(values) < self.low or max(values) > self.high):
            values = [min(max(value, self.low), self.high) for value in values]
        return sorted(values) if self.sorted else values

    def broken_restriction(self, values: list[int]) -> str | None:
        faults = (restriction.fault(self, values) for restriction in self.restrictions)
        return next(filter(None, faults), None)

    def repaired(self, values: list[int], random: Random) -> list[int]:
        for restriction in self.restrictions:
            if restriction.fault(self, values):
                values = self.fit(restriction.repair(self, values.copy(), random))
        if fault := self.broken_restriction(values):
            raise InvalidInput(fault)
        return values

    def check_room(self) -> None:
        if self.high - self.low + 1 < (self.amount if self.distinct else min(self.amount, 1)):
            wanted = f"{self.amount} distinct values" if self.distinct else "a value"
            raise InvalidInput(f"{self.name} cannot have {wanted} in {span(self.low, self.high)}")

    def _spread(self, values: list[int]) -> list[int]:
        spread = values.copy()
        floor, ceiling = self.low, self.high - len(values) + 1
        for index in sorted(range(len(values)), key=values.__getitem__):
            spread[index] = min(max(values[index], floor), ceiling)
            floor, ceiling = spread[index] + 1, ceiling + 1
        return spread


class Edges(NamedTuple):
    """A tree or a graph. Its values are each edge's two ends and weights, edge after edge."""

    name: str
    vertices: int
    length: int
    first: int = 1
    weights: tuple[Values, ...] = ()
    connected: bool = False
    directed: bool = False
    acyclic: bool = False
    simple: bool = True
    tree: bool = False
    ordered: bool = False  # the smaller end is written first
    loops: bool = True  # allowed, in a graph that is not simple
    degree: int | None = None  # the most edges at one vertex
    reaches: tuple[int, ...] = ()  # vertices to which a path leads from the first

    @property
    def stride(self) -> int:
        return 2 + len(self.weights)

    @property
    def extent(self) -> tuple[int, ...]:
        return (self.vertices,) if self.tree else (self.vertices, self.length)

    @property
    def columns(self) -> list[Values]:
        end = Values("vertex", self.first, self.first + self.vertices - 1)
        return [end, end, *self.weights]

    def by_column(self, values: list[int]) -> list[tuple[Values, list[int]]]:
        return [(column, values[at :: self.stride]) for at, column in enumerate(self.columns)]


Field = Values | Edges


class Draw(NamedTuple):
    site: CallSite
    field: Field
    values: list[int]


class RecordedInput(NamedTuple):
    """A valid input, with the record that it can be written again from."""

    text: str
    draws: list[Draw]


def span(low: object, high: object) -> str:
    ends = [str(end) for end in (low, high)]
    low, high = (end if len(end) <= 40 else f"({len(end):,} digits)" for end in ends)
    return f"{low}" if ends[0] == ends[1] else f"{low}..{high}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
