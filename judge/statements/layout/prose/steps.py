"""What a clause can mean. Steps are immutable, so that many layouts can share them."""

from typing import NamedTuple

from judge.statements.math.expressions import Expression, Name, Number
from judge.statements.shape import Kind

LIKELY, POSSIBLE, UNLIKELY = range(3)  # what a reading costs
TO_THE_END = 99  # a span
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
