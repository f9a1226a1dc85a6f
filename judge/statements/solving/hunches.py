"""Rules that statements often leave unsaid. They are tried only if a validator asks for more."""

from collections.abc import Callable, Iterator
from functools import partial

from judge.statements.shape import Shape
from judge.statements.solving.elements import make_distinct, make_unequal, put_in_order


def hunches_for(shape: Shape) -> Iterator[tuple[str, Callable[[], None]]]:
    """Each in words, with the function that builds it into the shape."""
    for loop in shape.loops:
        pair = [each for each in loop.columns[:2] if each.column_of and not each.count]
        if not pair:
            continue
        name = pair[0].name or f"value {pair[0].order + 1}"
        if len(pair) == 2 and all(each.kind == "int" for each in pair):
            yield f"{name} differs from {pair[1].called}", partial(make_unequal, pair)
        if loop.graph:
            yield "no edge is repeated", partial(loop.graph.add, "no repeats")
            yield "the graph is connected", partial(loop.graph.add, "connected")
        else:
            yield f"the lines that begin with {name} differ", partial(make_distinct, pair)
    for variable in shape.variables:
        name = variable.name or f"value {variable.order + 1}"
        if variable.dimensions == 1 and variable.kind == "int" and not variable.head:
            yield f"the values of {name} are distinct", partial(make_distinct, [variable])
            yield f"the values of {name} are sorted", partial(put_in_order, [variable], "<=")
