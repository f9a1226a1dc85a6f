"""The shape of an input, as data. The layout comes first; the samples and rules then fill it in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from judge.statements.math.expressions import (
    Expression,
    Name,
    Number,
    Position,
    Text,
    Use,
    leaves,
    operation,
    substituted,
)

Kind = Literal["", "int", "real", "text"]


class End(NamedTuple):
    """A least or a greatest value, which may hold only `when` a formula does."""

    expression: Expression
    when: Expression | None = None


class Tally(NamedTuple):
    """How often each value from `first` to `last` occurs. An end that is None is the bound."""

    first: Expression | None
    last: Expression | None
    least: Expression
    most: Expression | None


@dataclass(eq=False)
class Variable:
    """One value, or a row of `count` values. The bounds of a text are for its length."""

    name: str  # such as "x_1"; empty if the statement gives none
    count: Expression | None = None
    first: int = 1  # the index of a row's first value
    kind: Kind = ""
    sentence: int = -1  # the one that introduces it, in prose
    # From the samples:
    ends_line: bool = True
    joined: bool = False  # a row with nothing between its letters
    seen: list[str] = field(default_factory=list)
    # From `Shape`:
    order: int = 0
    within: tuple["Loop | Branch", ...] = ()
    # From the rules:
    lows: list[End] = field(default_factory=list)
    highs: list[End] = field(default_factory=list)
    tests: list[Expression] = field(default_factory=list)  # of each value, as it is chosen
    requirements: list[Expression] = field(default_factory=list)  # of the whole, afterwards
    overall: list[Expression] = field(default_factory=list)  # of all its values together
    recalled: set[str] = field(default_factory=set)  # what rules need of its earlier values
    letters: list[str] = field(default_factory=list)
    letters_used: Expression | None = None  # only so many, from the first
    only_at: dict[int, list[str]] = field(default_factory=dict)  # letters, by Python's index
    never_at: dict[int, list[str]] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)  # it is one of these
    counts: dict[str, tuple[Expression | None, Expression | None]] = field(default_factory=dict)
    sum: tuple[Expression | None, Expression | None] = (None, None)  # of a row or a column
    tally: Tally | None = None
    rearranges: "Variable | None" = None  # it has the values of this one, in any order
    diagonal: Number | Text | None = None
    total: tuple[Expression, Expression] | None = None  # what is added up over the input; its limit
    sorted: str = ""  # the relation between neighbours, such as "<="
    traits: set[str] = field(default_factory=set)  # such as "distinct" or "balanced"
    digits: int = 0

    @property
    def family(self) -> str:
        return self.name.partition("_")[0]

    @property
    def loops(self) -> list["Loop"]:
        return [each for each in self.within if isinstance(each, Loop)]

    @property
    def dimensions(self) -> int:
        """How many indices pick one of its numbers or letters."""
        return bool(self.column_of) + (self.count is not None or self.kind == "text")

    @property
    def called(self) -> str:
        """For messages."""
        return self.name or "a value"

    @property
    def head(self) -> str:
        """The first word of the kind of query that it belongs to."""
        return next((each.head for each in self.within if isinstance(each, Branch)), "")

    @property
    def is_row(self) -> bool:
        return self.count is not None and not self.joined

    @property
    def is_string(self) -> bool:
        """Whether the samples show more than one letter in it."""
        return self.joined or any(len(token) > 1 for token in self.seen)

    @property
    def is_kept_whole(self) -> bool:
        """Whether one call can return all its elements, as for a row or a grid."""
        return self.column_of is None or self.column_of.body == [self]

    def can_see(self, use: Use) -> bool:
        """Whether that value is known when this one is chosen."""
        other = use.variable
        is_finished = len(use.element) == other.dimensions and other.column_of not in self.within
        in_block = (
            other.column_of and is_finished and (other.is_kept_whole or other.dimensions == 1)
        )
        within = other.within[:-1] if in_block else other.within
        return other.order < self.order and within == self.within[: len(within)]

    def allow(self, options: list[str], *, as_letters: bool = False) -> None:
        """Its letters, if each option is one and it is longer than that; else its words."""
        if (as_letters or self.is_string) and all(len(option) == 1 for option in options):
            self.letters = list(dict.fromkeys([*self.letters, *options]))
        else:
            self.words = list(dict.fromkeys([*self.words, *options]))

    @property
    def column_of(self) -> "Loop | None":
        """The loop that repeats it within one sub-case."""
        return self.loops[-1] if self.loops and not self.loops[-1].cases else None

    @property
    def run(self) -> "Variable | Loop | None":
        """What its last index runs over."""
        return self if self.is_row else self.column_of


@dataclass(eq=False)
class Loop:
    count: Expression | None  # None: to the end of the input
    body: list["Item"]
    first: int = 1
    cases: bool = False
    is_optional: bool = False  # its one turn may be missing
    marker: str = ""  # the line that follows its last turn
    distinct: list[Variable] = field(default_factory=list)  # no two turns agree in all of these
    graph: set[str] = field(default_factory=set)  # such as "tree" or "no loops"
    vertices: Expression | None = None
    degree: Expression | None = None  # the most edges at one vertex
    figure: Literal["", "points", "polygon", "clockwise polygon"] = ""  # that its lines make

    @property
    def columns(self) -> list[Variable]:
        return [item for item in self.body if isinstance(item, Variable)]


@dataclass(eq=False)
class Branch:
    head: str
    body: list["Item"]


@dataclass(eq=False)
class Choice:
    """A line whose first word, as the type of a query, decides what follows."""

    branches: list[Branch]
    name: str = ""  # of that word, if the statement has one
    required: list[str] = field(default_factory=list)  # heads that must occur


Item: TypeAlias = Variable | Loop | Choice


class Unsuitable(Exception):
    """This reading of the statement does not fit it, or its samples."""


class Shape:
    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.variables: list[Variable] = []
        self.loops: list[Loop] = []
        self.choices: list[Choice] = []
        self.free_layout = False
        self.lengths: dict[str, Expression] = {}  # names that are known only by a string's length
        self._link(items, ())

    def named(self, name: Name, before: int | None = None) -> list[Variable]:
        """The variables that a name can mean: `x_1` itself, or else all that are called `x`."""
        known = self.variables[:before]
        numbered = tuple(index for index in name.indices if isinstance(index, Number))
        for key in (key_of(name), key_of(name._replace(indices=numbered))):
            exact = [each for each in known if each.name == key]
            if exact and (key != name.family or not name.indices or _is_indexed(exact[0])):
                return exact
        family = [each for each in known if each.family == name.family]
        if name.indices and any(each.name != name.family for each in family):
            return [each for each in family if each.name != name.family]
        return family or [
            each
            for each in known
            if each.name.lower() == key_of(name).lower()
            or (name.indices and _is_indexed(each) and each.family.lower() == name.family.lower())
        ]

    def counters(self) -> list[Variable]:
        """The variables that say how long a row or a loop is."""
        repeated: list[Variable | Loop] = [*self.variables, *self.loops]
        found = (leaf for item in repeated if item.count for leaf in leaves(item.count))
        return list(dict.fromkeys(leaf.variable for leaf in found if isinstance(leaf, Use)))

    def _link(self, items: list[Item], within: tuple[Loop | Branch, ...]) -> None:
        for item in items:
            if isinstance(item, Choice):
                self.choices.append(item)
                for branch in item.branches:
                    self._link(branch.body, (*within, branch))
                continue
            if item.count is not None:
                item.count = substituted(item.count, lambda leaf: self._in_count(leaf, within))
            if isinstance(item, Loop):
                self.loops.append(item)
                self._link(item.body, (*within, item))
            else:
                item.order, item.within = len(self.variables), within
                self.variables.append(item)

    def _in_count(self, leaf: Expression, within: tuple[Loop | Branch, ...]) -> Expression:
        if not isinstance(leaf, Name):
            return leaf
        visible = [each for each in self.named(leaf) if each.within == within[: len(each.within)]]
        loops = [each for each in within if isinstance(each, Loop)]
        if visible and visible[-1].count is None:
            return Use(visible[-1])
        if visible and loops:  # as the sizes k_1 … k_n of the rows that follow
            return Use(visible[-1], (Position(loops[-1]),))
        if leaf.family == "i" and loops:
            return Position(loops[-1])
        if len(leaf.family) == 2 and not leaf.indices:
            return operation("*", *(self._in_count(Name(letter), within) for letter in leaf.family))
        raise Unsuitable(f"the count {leaf.family} is not given before it is needed")


def _is_indexed(variable: Variable) -> bool:
    return variable.count is not None or bool(variable.within) or variable.kind == "text"


def key_of(name: Name) -> str:
    parts = [name.family]
    for index in name.indices:
        parts.append(
            str(index.value)
            if isinstance(index, Number)
            else key_of(index)
            if isinstance(index, Name)
            else "?"
        )
    return "_".join(parts)


def walk(items: list[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        if isinstance(item, Loop):
            yield from walk(item.body)
        elif isinstance(item, Choice):
            for branch in item.branches:
                yield from walk(branch.body)
