"""Rules that statements often leave unsaid. They are tried only if a validator asks for more."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from judge.statements.shape import Shape, Unsuitable, Variable
from judge.statements.solving.elements import make_distinct, make_unequal, put_in_order
from judge.statements.solving.names import Unread


class Hunch(NamedTuple):
    rule: Literal["distinct", "sorted", "unequal", "distinct lines", "no repeats", "connected"]
    variable: int  # its place in `Shape.variables`; a rule on lines is for the loop that it begins
    text: str


def hunches_for(shape: Shape) -> Iterator[Hunch]:
    for variable in shape.variables:
        loop, place, name = variable.column_of, variable.order, variable.called
        if variable.dimensions == 1 and variable.kind == "int" and not variable.head:
            yield Hunch("distinct", place, f"the values of {name} are distinct")
            yield Hunch("sorted", place, f"the values of {name} are sorted")
        if not (loop and loop.body[0] is variable and variable.count is None):
            continue
        yield Hunch("distinct lines", place, f"the lines that begin with {name} differ")
        if len(loop.columns) > 1 and all(each.kind == "int" for each in loop.columns[:2]):
            yield Hunch("unequal", place, f"{name} differs from {loop.columns[1].called}")
        if loop.graph:
            yield Hunch("no repeats", place, "no edge is repeated")
            yield Hunch("connected", place, "the graph is connected")


def follow(shape: Shape, hunch: Hunch) -> None:
    variable = shape.variables[hunch.variable]
    try:
        _follow(variable, hunch)
    except Unread:
        raise Unsuitable("the rule does not fit these values") from None


def _follow(variable: Variable, hunch: Hunch) -> None:
    loop = variable.column_of
    match hunch.rule:
        case "distinct":
            make_distinct([variable])
        case "sorted":
            put_in_order([variable], "<=")
        case "distinct lines" if loop:
            make_distinct(loop.columns[:2])
        case "unequal" if loop:
            make_unequal(loop.columns[:2])
        case trait if loop:
            loop.graph.add(trait)
