"""What a clause can mean, and the readings that were gathered so far.

Steps are immutable, so that many layouts can share them.
"""

import re
from typing import NamedTuple

from judge.statements.language.sentences import Sentence, pattern
from judge.statements.math.expressions import Expression, Name, Number
from judge.statements.shape import Kind

LIKELY, POSSIBLE, UNLIKELY = range(3)  # what a reading costs
TO_THE_END = 99  # a span
_MOST_SIZES = 4
_INDEX_LETTERS = ("i", "j", "k", "q", "*")


class Value(NamedTuple):
    """One value, or a row of `size` values."""

    name: str = ""
    size: Expression | None = None
    first: int = 1
    kind: Kind = ""
    plural: bool = False  # there may be several, though no size is stated


class Tuples(NamedTuple):
    """As `x_1, y_1, …, x_n, y_n`."""

    size: Expression
    names: tuple[str, ...]


class Line(NamedTuple):
    values: tuple[Value | Tuples, ...]
    sentence: int


class Repeat(NamedTuple):
    times: Expression | None  # None: to the end of the input
    span: int = 1  # how many of the following lines or loops it repeats
    cases: bool = False


class When(NamedTuple):
    """The next line is what follows any of `heads`, the first word of a query."""

    heads: tuple[str, ...]
    selector: str


Step = Line | Repeat | When


class Reading(NamedTuple):
    cost: int
    steps: tuple[Step, ...] = ()


Slot = list[Reading]
"""The readings of one part of a clause. A layout takes exactly one."""


def plain_name(name: Name) -> str:
    """`x_i` is the column x, but `x_1` and `x_s` are names of their own."""
    return Name(name.family, tuple(filter(_is_label, name.indices))).key


def _is_label(index: Expression) -> bool:
    return isinstance(index, Number) or (
        isinstance(index, Name) and index.family not in _INDEX_LETTERS
    )


class Clause(NamedTuple):
    sentence: Sentence
    place: int  # of the sentence
    words: str

    def find(self, cue: str) -> re.Match[str] | None:
        return pattern(cue).search(self.words)

    def part(self, start: int, stop: int | None = None) -> "Clause":
        return self._replace(words=self.words[start:stop])


class Progress:
    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.steps: list[Step] = []  # the likeliest reading of each slot
        self.spoken: set[str] = set()  # the families of all names in earlier sentences
        self._columns: set[str] = set()  # names inside a loop, which a later loop may use again

    @property
    def last(self) -> Step | None:
        return self.steps[-1] if self.steps else None

    @property
    def lines(self) -> list[Line]:
        return [step for step in self.steps if isinstance(step, Line)]

    @property
    def values(self) -> list[Value]:
        return [each for line in self.lines for each in line.values if isinstance(each, Value)]

    @property
    def is_after_first_number(self) -> bool:
        return len(self.steps) == len(self.values) == 1 and self.values[0].kind != "text"

    @property
    def awaits_line(self) -> bool:
        return isinstance(self.last, Repeat | When)

    def add(self, *readings: Reading) -> None:
        """Of two readings that cost the same, the first is tried first."""
        slot = sorted(readings, key=lambda reading: reading.cost)
        self.slots.append([each._replace(cost=each.cost - slot[0].cost) for each in slot])
        for step in slot[0].steps:
            opens_case = isinstance(self.last, Repeat) and self.last.cases
            if isinstance(step, Line) and self.awaits_line and not opens_case:
                self._columns.update(each.name for each in step.values if isinstance(each, Value))
            self.steps.append(step)

    def is_known(self, name: Name) -> bool:
        """Whether the name refers to something, and so introduces nothing."""
        plain = plain_name(name)
        has_indices = any(isinstance(step, Repeat) for step in self.steps)
        has_indices |= any(value.size for value in self.values)
        if name == Name("i") or (name == Name("j") and has_indices):
            return True
        is_column_of_size = bool(name.indices) and Name(plain) in self.sizes()  # n_i is not n
        if self.awaits_line and (plain in self._columns or is_column_of_size):
            return False
        rows = [value.name for value in self.values if value.size]
        return name.family in rows or any(value.name == plain for value in self.values)

    def is_single(self, name: Name) -> bool:
        return self.is_known(name) and plain_name(name) not in self._columns

    def can_count(self, times: Expression) -> bool:
        known = self.spoken | {value.name.lower() for value in self.values}
        names = (leaf.family.lower() for leaf in times.find(Name))
        return all(name in known or set(name) <= known for name in names)

    def is_a_count(self, number: Expression) -> bool:
        counts = [step.times for step in self.steps if isinstance(step, Repeat)]
        counts += [value.size for value in self.values]
        return any(number in count.parts() for count in counts if count)

    def sizes(self, *, latest_first: bool = False) -> list[Expression]:
        """What may count something that has no stated count: first those that count nothing."""
        numbers: list[Expression] = [
            Name(value.name)
            for value in (self.values[::-1] if latest_first else self.values)
            if value.name and value.kind in ("", "int")
            if not (value.size or value.name in self._columns)
        ]
        return sorted(numbers, key=self.is_a_count)[:_MOST_SIZES]
