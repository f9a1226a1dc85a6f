"""Rules that statements often leave unsaid. They are tried only if a validator asks for more."""

from collections.abc import Callable, Iterator
from functools import partial

from judge.statements.shape import Shape
from judge.statements.solving.elements import make_distinct, make_unequal, put_in_order


def hunches_for(shape: Shape) -> Iterator[tuple[str, Callable[[], None]]]:
    """Each in words, with the function that builds it into the shape."""
    for variable in shape.variables:
        loop, name = variable.column_of, variable.name or f"value {variable.order + 1}"
        if variable.dimensions == 1 and variable.kind == "int" and not variable.head:
            yield f"the values of {name} are distinct", partial(make_distinct, [variable])
            yield f"the values of {name} are sorted", partial(put_in_order, [variable], "<=")
        if not (loop and loop.body[0] is variable and variable.count is None):
            continue
        pair = loop.columns[:2]
        yield f"the lines that begin with {name} differ", partial(make_distinct, pair)
        if len(pair) == 2 and all(each.kind == "int" for each in pair):
            yield f"{name} differs from {pair[1].called}", partial(make_unequal, pair)
        if loop.graph:
            yield "no edge is repeated", partial(loop.graph.add, "no repeats")
            yield "the graph is connected", partial(loop.graph.add, "connected")
