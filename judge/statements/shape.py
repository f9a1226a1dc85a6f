"""The shape of an input, as data. The layout comes first; the samples and rules then fill it in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from judge.statements.math.expressions import Expression, Name, Number, Operation, Unread, whole

Kind: TypeAlias = Literal["", "int", "real", "text"]
Span: TypeAlias = tuple[Expression | None, Expression | None]  # the least and the most


class End(NamedTuple):
    """A least or a greatest value, which may hold only `when` a formula does."""

    expression: Expression
    when: Expression | None = None


class Options(TypedDict, total=False):
    """Rules that a call of `io` builds in, under the names of its keywords."""

    distinct: bool
    sorted: str  # the relation between neighbours, such as "<="
    neighbours_differ: bool
    sum: Span
    total: Expression
    of: Expression
    counts: dict[Expression, Span] | Expression  # a key may be a series of values
    at: dict[int, Expression]  # some letters, or the negation of some
    digits: int
    symmetric: bool
    diagonal: Expression
    border: Expression
    clockwise: bool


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
    # From the solver:
    lows: list[End] = field(default_factory=list)
    highs: list[End] = field(default_factory=list)
    ceilings: list[Expression] = field(default_factory=list)  # serve if it has no other high
    tests: list[Expression] = field(default_factory=list)  # formulas in which it comes last
    letters: list[str] = field(default_factory=list)
    letters_used: Expression | None = None  # only so many, from the first
    words: list[str] = field(default_factory=list)  # it is one of these
    options: Options = field(default_factory=Options)
    method: Literal["", "brackets", "parents"] = ""  # of `io`, if the usual one will not do

    @property
    def family(self) -> str:
        return self.name.partition("_")[0]

    @property
    def called(self) -> str:
        """Beside its sentence."""
        return self.name or "a value"

    @property
    def identified(self) -> str:
        """For a message that stands alone."""
        return self.name or f"a value in sentence {self.sentence + 1} of the input's section"

    @property
    def is_text(self) -> bool:
        return self.kind == "text"

    @property
    def is_row(self) -> bool:
        return self.count is not None and not self.joined

    @property
    def is_string(self) -> bool:
        """Whether the samples show more than one letter in it."""
        return self.joined or any(len(token) > 1 for token in self.seen)

    @property
    def letters_seen(self) -> set[str]:
        return set("".join(self.seen))

    @property
    def size(self) -> Expression:
        """What its bounds are for."""
        if self.joined and self.count:
            return self.count
        return Operation("abs", Use(self)) if self.is_text else Use(self)

    @property
    def loops(self) -> list["Loop"]:
        return [each for each in self.within if isinstance(each, Loop)]

    @property
    def column_of(self) -> "Loop | None":
        """The loop that repeats it within one sub-case."""
        return self.loops[-1] if self.loops and not self.loops[-1].cases else None

    @property
    def run(self) -> "Variable | Loop | None":
        """What its last index runs over."""
        return self if self.is_row else self.column_of

    @property
    def dimensions(self) -> int:
        """How many indices pick one of its numbers or letters."""
        return bool(self.column_of) + (self.count is not None or self.is_text)

    @property
    def head(self) -> str:
        """The first word of the kind of query that it belongs to."""
        return next((each.head for each in self.within if isinstance(each, Branch)), "")

    @property
    def overall(self) -> Options:
        """The options that are about all its elements, which for a grid are the loop's."""
        if self.dimensions == 2 and self.column_of:
            if self.column_of.body != [self]:
                raise Unread
            return self.column_of.options
        return self.options

    def ends(self, *, upper: bool) -> list[End]:
        return self.highs if upper else self.lows

    def limit(self, low: Expression, high: Expression) -> None:
        self.lows.append(End(low))
        self.highs.append(End(high))

    def can_see(self, use: "Use") -> bool:
        """Whether that value is known when this one is chosen."""
        other = use.variable
        if use.is_of_an_earlier_turn:
            return other.run is self.run
        is_finished = len(use.element) == other.dimensions and other.column_of not in self.within
        within = other.within[:-1] if other.column_of and is_finished else other.within
        return other.order < self.order and within == self.within[: len(within)]


@dataclass(eq=False)
class Loop:
    count: Expression | None  # None: to the end of the input
    body: list["Item"]
    first: int = 1
    cases: bool = False
    turns: tuple[Expression, Expression] = (Number(1), Number(100_000))  # if it has no count
    blank_line: Literal["", "before", "after"] = ""  # each sub-case, as the samples show
    marker: str = ""  # the line that follows its last turn
    # From the solver:
    distinct: list[Variable] = field(default_factory=list)  # no two turns agree in all of these
    graph: set[str] = field(default_factory=set)  # such as "tree" or "no loops"
    vertices: Expression | None = None
    options: Options = field(default_factory=Options)
    method: Literal["", "points", "polygon"] = ""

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
    required: list[str] = field(default_factory=list)  # heads that must occur


Item: TypeAlias = Variable | Loop | Choice


@dataclass(frozen=True)
class Position(Expression):
    """The index of the present turn of a loop, or of the present element of a row."""

    of: Loop | Variable


@dataclass(frozen=True)
class Use(Expression):
    """A name that is known to mean this variable: its present value, or one of its elements."""

    variable: Variable
    element: tuple[Expression, ...] = ()

    @property
    def is_of_an_earlier_turn(self) -> bool:
        run = self.variable.run
        return bool(run and self.element and ((self.element[0] - Position(run)).value or 0) < 0)


@dataclass(frozen=True)
class Earlier(Expression):
    """The set of the values that a row or a column has had so far."""

    variable: Variable


@dataclass(frozen=True)
class Over(Expression):
    """A function, such as `sum` or `any`, of a term for each value of a finished variable."""

    function: str
    term: Expression
    variable: Variable


class Shape:
    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.variables: list[Variable] = []
        self.loops: list[Loop] = []
        self.choices: list[Choice] = []
        self.free_layout = False
        self.doubt = ""  # why it may fit the samples only by chance
        self.lengths: dict[str, Expression] = {}  # names that are known only by a string's length
        self._link(items, ())

    @property
    def texts(self) -> list[Variable]:
        return [each for each in self.variables if each.is_text]

    @property
    def counters(self) -> list[Variable]:
        """The variables that say how long a row or a loop is."""
        repeated: list[Variable | Loop] = [*self.variables, *self.loops]
        return variables_in(*(item.count for item in repeated if item.count))

    def named(self, name: Name) -> list[Variable]:
        """The variables that a name can mean: `x_1` itself, or else all that are called `x`."""
        numbered = tuple(index for index in name.indices if isinstance(index, Number))
        for key in (name.key, Name(name.family, numbered).key):
            exact = [each for each in self.variables if each.name == key]
            if exact and (key != name.family or not name.indices or _is_indexed(exact[0])):
                return exact
        family = [each for each in self.variables if each.family == name.family]
        if name.indices and any(each.name != name.family for each in family):
            return [each for each in family if each.name != name.family]
        return family or [
            each
            for each in self.variables
            if each.name.lower() == name.key.lower()
            or (name.indices and _is_indexed(each) and each.family.lower() == name.family.lower())
        ]

    def _link(self, items: list[Item], within: tuple[Loop | Branch, ...]) -> None:
        for item in items:
            if isinstance(item, Choice):
                self.choices.append(item)
                for branch in item.branches:
                    self._link(branch.body, (*within, branch))
                continue
            match item:
                case Variable(kind="text", count=Name() as length) if not self.named(length):
                    # It is a string whose length is not in the input.
                    self.lengths[length.key], item.count = Operation("abs", Use(item)), None
            if item.count:
                item.count = whole(item.count.replaced(lambda leaf: self._known(leaf, within)))
            if isinstance(item, Loop):
                self.loops.append(item)
                self._link(item.body, (*within, item))
            else:
                item.order, item.within = len(self.variables), within
                self.variables.append(item)

    def _known(self, leaf: Expression, within: tuple[Loop | Branch, ...]) -> Expression:
        """A name in a count means something that came before."""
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
        if len(leaf.family) == 2 and not leaf.indices:  # as in `nk integers`
            first, second = (self._known(Name(letter), within) for letter in leaf.family)
            return first * second
        raise Unread(f"the count {leaf.family} is not given before it is needed")


def is_many(variable: Variable) -> bool:
    return variable.dimensions > 0


def _is_indexed(variable: Variable) -> bool:
    return variable.count is not None or bool(variable.within) or variable.is_text


def uses_in(*expressions: Expression) -> Iterator[Use]:
    """Those in indices too."""
    for expression in expressions:
        for use in expression.find(Use):
            yield use
            yield from uses_in(*use.element)


def variables_in(*expressions: Expression) -> list[Variable]:
    """In the order of the input."""
    return sorted({use.variable for use in uses_in(*expressions)}, key=lambda each: each.order)


def walk(items: list[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        if isinstance(item, Loop):
            yield from walk(item.body)
        elif isinstance(item, Choice):
            for branch in item.branches:
                yield from walk(branch.body)
