"""What a sentence can say of the input. A claim knows its words, and nothing of the layout."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from judge.statements.math.expressions import Expression, Name
from judge.statements.math.printing import as_text, options

IT = Name("it")
"""Stands for the subject in the formula of a `Property`."""

Measure = Literal["sum", "length", "absolute value", "letters", "number"]
Quantifier = Literal["", "all", "some", "one"]
GraphTrait = Literal[
    "tree",
    "rooted",
    "connected",
    "travel",  # from any vertex to any other, which is more than connected if edges are one-way
    "reaches all",
    "reaches the last",
    "no loops",
    "no repeats",
    "acyclic",
    "directed",
    "undirected",
    "symmetric",  # its matrix
    "edges",  # only that there is a graph
]


@dataclass(frozen=True)
class Subject:
    """What a claim is about. With no names and no noun, it is what was just spoken of."""

    named: tuple[Expression, ...] = ()
    noun: str = ""
    measures: tuple[Measure, ...] = ()  # as "the sum of the lengths of", from the outermost
    quantifier: Quantifier = ""

    @property
    def is_stated(self) -> bool:
        return bool(self.named or self.noun or self.measures)

    def called(self, names: str = "") -> str:
        """`names` are those of the values that it turned out to mean."""
        core = names or _listed(self.named) or self.noun or "it"
        some = f"{self.quantifier} of " if self.quantifier in ("some", "one") else ""
        return some + "".join(f"{measure} of " for measure in self.measures) + core


@dataclass(frozen=True)
class Holds:
    formula: Expression
    when: Expression | None = None

    def __str__(self) -> str:
        return as_text(self.formula) + (f" if {as_text(self.when)}" if self.when else "")


@dataclass(frozen=True)
class Property:
    """A formula about `IT`."""

    formula: Expression

    def __str__(self) -> str:
        return as_text(self.formula)


@dataclass(frozen=True)
class Bound:
    low: Expression | None
    high: Expression | None
    measure: Measure | None = None  # if the predicate names one, as "of length 5" does
    other: Expression | None = None  # one more value that is allowed
    is_strict: bool = False  # its one end is not allowed
    is_sign: bool = False  # as "positive", which gives way to any formula

    def __str__(self) -> str:
        other = f" or {as_text(self.other)}" if self.other else ""
        ends = _range(self.low, self.high)
        if self.is_strict:
            ends = f"above {ends[:-2]}" if self.low else f"below {ends[2:]}"
        return f"{self.measure or ''} {ends}{other}".strip()


@dataclass(frozen=True)
class OneOf:
    options: tuple[Expression, ...]
    negated: bool = False

    def __str__(self) -> str:
        return f"{'none' if self.negated else 'one'} of {_listed(self.options)}"


@dataclass(frozen=True)
class IsA:
    kind: Literal["string", "integer", "real", "brackets"]
    decimals: int | None = None

    def __str__(self) -> str:
        if self.decimals is not None:
            return f"up to {self.decimals} decimals"
        return "balanced brackets" if self.kind == "brackets" else self.kind


@dataclass(frozen=True)
class Letters:
    letters: tuple[str, ...]  # they may be wider than one character
    used: Expression | None = None  # only so many of them, from the first
    place: int | None = None  # Python's index, if it is about one letter
    negated: bool = False

    def __str__(self) -> str:
        where = "letters" if self.place is None else f"letter [{self.place}]"
        used = f"the first {as_text(self.used)} of " if self.used else ""
        letters = options(list(self.letters)).replace("string.", "")
        return f"{where} {'not ' * self.negated}in {used}{letters}"


@dataclass(frozen=True)
class Occurs:
    """How often each of some values, or of a range, occurs among the subject's."""

    least: Expression | None
    most: Expression | None
    values: tuple[Expression, ...] = ()  # with none: every value that it may have
    among: Expression | None = None  # if a formula names the row
    is_implied: bool = False  # by what the value is said to stand for
    thing: str = ""  # what the value stands for, if only that is said

    def __str__(self) -> str:
        what = _listed(self.values) or self.thing or "each value"
        return f"has {what} {_range(self.least, self.most)} times"


@dataclass(frozen=True)
class Distinct:
    among: Literal["values", "neighbours", "letters", "places"] = "values"
    things: str = ""  # the nouns of "no two teams have the same score"
    key: str = ""

    def __str__(self) -> str:
        return f"distinct {self.key or self.among}" + f" of {self.things}" * bool(self.things)


@dataclass(frozen=True)
class Avoided:
    """Places at which none of the listed points is."""

    places: tuple[Expression, ...]

    def __str__(self) -> str:
        return f"no point is at {_listed(self.places)}"


@dataclass(frozen=True)
class Sorted:
    falling: bool
    is_strict: bool | None  # None: "increasing", which authors use in both senses
    key: Subject = Subject()  # as in "in increasing order of x"

    def __str__(self) -> str:
        manner = {True: "strictly ", False: "weakly ", None: ""}[self.is_strict]
        return (
            manner
            + ("falling" if self.falling else "rising")
            + f" by {self.key.called()}" * self.key.is_stated
        )


@dataclass(frozen=True)
class Permutation:
    of: tuple[Expression, ...] = ()

    def __str__(self) -> str:
        return f"a permutation of {_listed(self.of)}" if self.of else "a permutation"


@dataclass(frozen=True)
class Graph:
    traits: tuple[GraphTrait, ...]
    goal: Expression | None = None  # of "reaches the last"

    def __str__(self) -> str:
        return "graph: " + ", ".join(self.traits)


@dataclass(frozen=True)
class Figure:
    trait: Literal[
        "polygon", "convex", "clockwise", "counterclockwise", "no three in line", "corners"
    ]

    def __str__(self) -> str:
        return f"points: {self.trait}"


@dataclass(frozen=True)
class Query:
    """A kind of query, by its first word or by its place in the list of kinds."""

    kinds: tuple[str | int, ...]
    must_occur: bool = False  # or else the rest of the sentence is about it

    def __str__(self) -> str:
        kinds = ", ".join(each if isinstance(each, str) else f"#{each + 1}" for each in self.kinds)
        return f"{'some' if self.must_occur else 'about a'} query of kind {kinds}"


@dataclass(frozen=True)
class Numbered:
    things: str
    low: Expression
    high: Expression | None  # None: as many as the input says that there are

    def __str__(self) -> str:
        return f"{self.things} are numbered {_range(self.low, self.high)}"


@dataclass(frozen=True)
class Remark:
    """Words that look like a rule and restrict nothing."""

    about: str

    def __str__(self) -> str:
        return f"no rule: {self.about}"


Fact: TypeAlias = (
    (Holds | Property | Bound | OneOf | IsA | Letters)  # about single values
    | (Occurs | Distinct | Sorted | Permutation)  # about several together
    | (Graph | Figure | Avoided)
    | (Query | Numbered | Remark)
)
ANY_GRAPH = Graph(("edges",))
TIME = "time moment day date year"  # the nouns for the key of a chronological order
PLACE = "position coordinate location points"  # and of one from left to right
REPEATS_ALLOWED = Remark("values may repeat")


class Claim(NamedTuple):
    wording: str
    fact: Fact
    subject: Subject | None  # None if the fact says it all
    span: range  # of the sentence's words, with the subject
    core: range  # those that the wording itself matched

    def means(self, names: str = "") -> str:
        return f"{self.subject.called(names)}: {self.fact}" if self.subject else str(self.fact)


def opposite(fact: Fact) -> Fact | None:
    """What "is not" makes of it. Most facts have no opposite that could be built."""
    match fact:
        case Property(formula):
            return Property(formula.negated())
        case OneOf() | Letters(place=int()):
            return replace(fact, negated=True)
        case Bound(low, high, other=None, is_sign=False) if not (low and high):
            return replace(fact, low=high, high=low, is_strict=not fact.is_strict)
    return None


def _listed(items: tuple[Expression, ...]) -> str:
    return ", ".join(map(as_text, items))


def _range(low: Expression | None, high: Expression | None) -> str:
    ends = [as_text(end) if end else "" for end in (low, high)]
    return ends[0] if low == high else "..".join(ends)
