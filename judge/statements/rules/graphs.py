"""Finding the loop that lists a graph's edges, and giving it the traits of the graph."""

import re

from judge.statements.bounds import usable_bound
from judge.statements.math.expressions import (
    ONE,
    Expression,
    Number,
    Operation,
    Position,
    Use,
    is_operation,
    leaves,
    minus,
    number,
    operation,
    plus,
)
from judge.statements.shape import Bound, Loop, Shape, Variable

_DIRECTED = r"(?<!un)(?<!non-)(?<!bi)(?<!bi-)\bdirected|one-way|unidirectional|\boriented"
_BOTH_WAYS = r"undirected|bi-?directional|two-way|(?:both|either) direction"
_MOST_FIXED_VERTICES = 100


def edge_loop(shape: Shape, sentence: int) -> Loop | None:
    """A loop that begins with two numbers which are bounded alike by a number of vertices."""
    loops = [loop for loop in shape.loops if not loop.cases and vertices_of(loop) is not None]
    loops = [loop for loop in loops if isinstance(vertices_of(loop), Use)] or loops
    earlier = [loop for loop in loops if 0 <= loop.columns[0].sentence <= sentence]
    return next(iter(loops if len(earlier) != 1 else earlier), None)


def add_traits(shape: Shape, traits: set[str], sentence: int) -> bool:
    """Whether they could all be given to a graph."""
    trees = [loop for loop in shape.loops if _has_tree_size(loop)]
    has_parents = any(map(_lists_parents, shape.variables))
    row = None if trees or has_parents else parent_row(shape)
    if row and traits <= {"tree", "connected"}:
        row.traits.add("parents")
        return True
    if not trees and ("tree" in traits or (traits == {"connected"} and has_parents)):
        return has_parents
    loops = trees if "tree" in traits else list(filter(None, [edge_loop(shape, sentence)]))
    for loop in loops:
        loop.graph |= traits
    return bool(loops)


def settle_graphs(shape: Shape, text: str, *, called_connected: bool) -> None:
    """Once all rules are in. `text` is the whole statement, in small letters."""
    row = None if any(map(_has_tree_size, shape.loops)) else parent_row(shape)
    if row and row.first == 2 and "tree" in text and "parent" in text:
        row.traits.add("parents")
    for loop in shape.loops:
        if _has_tree_size(loop) and ("connected" in loop.graph or called_connected):
            loop.graph.add("tree")
        if (vertices := vertices_of(loop)) is None:
            continue
        _add_stated_by_formulas(loop, vertices)
        if not loop.graph:
            continue
        loop.vertices = vertices
        _settle_direction(loop.graph, text)
        if "simple" in loop.graph:
            loop.graph |= {"no loops", "no repeats"}
        for end in loop.columns[:2]:
            if not end.highs:
                end.lows.append(Bound(ONE))
                end.highs.append(Bound(vertices))
        if isinstance(loop.count, Use) and "tree" not in loop.graph:
            _bound_edges(loop.count.variable, vertices, loop)


def parent_row(shape: Shape) -> Variable | None:
    """A row of n - 1 values from 1 to n."""
    for row in shape.variables:
        if row.is_row and row.count and not row.column_of and row.kind == "int":
            ends = [usable_bound(row, upper=upper) for upper in (False, True)]
            if ends == [ONE, plus(row.count, 1)] and not (row.traits - {"parents"} or row.sorted):
                return row
    return None


def is_called_directed(text: str) -> bool:
    return bool(re.search(_DIRECTED, text)) and not re.search(_BOTH_WAYS, text)


def _settle_direction(traits: set[str], text: str) -> None:
    has_paths = bool(traits & {"reaches the last", "reaches all"})
    if "undirected" in traits or re.search(_BOTH_WAYS, text):
        if "reaches all" in traits:
            traits.remove("reaches all")
            traits.add("connected")
    elif re.search(_DIRECTED, text) or (has_paths and re.search(r"from \D{0,12}\w_\S+ to ", text)):
        traits.add("directed")
    if "forest" in traits:
        traits.discard("directed")
        traits |= {"acyclic", "simple"}


def _add_stated_by_formulas(loop: Loop, vertices: Expression) -> None:
    """Different pairs of different vertices are a simple graph, whatever the story calls them."""
    start, end = loop.columns[:2]
    is_ordered = any(Use(start) in leaves(bound.expression) for bound in end.lows)
    differ = is_ordered or Operation("!=", (Use(start), Use(end))) in end.tests
    has_all_vertices = usable_bound(start, upper=True) == minus(vertices, int(is_ordered))
    if differ and has_all_vertices and isinstance(vertices, Use) and loop.distinct == [start, end]:
        if not (is_ordered or loop.graph & {"no repeats", "simple"}):
            loop.graph.add("directed")  # a pair may come again the other way round
        loop.graph.add("no repeats")
    if differ and loop.graph:
        loop.graph.add("no loops")


def _bound_edges(edges: Variable, vertices: Expression, loop: Loop) -> None:
    uses = [leaf for leaf in leaves(vertices) if isinstance(leaf, Use)]
    if not all(use.variable.order < edges.order for use in uses):
        return
    traits = loop.graph
    if loop.degree:
        edges.highs.append(Bound(operation("//", operation("*", vertices, loop.degree), number(2))))
    if "acyclic" in traits and "directed" not in traits:
        edges.highs.append(Bound(minus(vertices, 1)))
    if {"no loops", "no repeats"} <= traits:
        pairs = operation("*", vertices, minus(vertices, 1))
        both_ways = "directed" in traits and "acyclic" not in traits
        edges.highs.append(Bound(pairs if both_ways else operation("//", pairs, number(2))))
    if traits & {"connected", "reaches all"}:
        edges.lows.append(Bound(minus(vertices, 1)))


def vertices_of(loop: Loop) -> Expression | None:
    """The size that bounds the loop's second number, which may count from 0."""
    ends = [each for each in loop.columns[:2] if each.kind == "int" and each.count is None]
    if len(ends) < 2 or loop.body[:2] != ends:
        return None
    sizes = [plus(high, extra) for high, _ in ends[1].highs for extra in (0, 1)]
    unnamed = [] if "0" in ends[0].seen else list(filter(_may_count_vertices, sizes[::2]))
    if not sizes and loop.count is not None:  # the bounds of the ends may go without saying
        sizes = [plus(loop.count, 1), *_size_beside(loop.count)]
    named = [size for size in sizes if isinstance(size, Use)]
    return next((size for size in named + unnamed if _is_known_before(size, ends[0])), None)


def _size_beside(edges: Expression) -> list[Expression]:
    """N, if M is bounded by N(N - 1) / 2 or by the like."""
    highs = edges.variable.highs if isinstance(edges, Use) else []
    return [leaf for high, _ in highs for leaf in leaves(high) if isinstance(leaf, Use)]


def _is_known_before(size: Expression, start: Variable) -> bool:
    earlier = (
        leaf.variable.within != start.within if isinstance(leaf, Use) else isinstance(leaf, Number)
        for leaf in leaves(size)
    )
    return all(earlier)


def _may_count_vertices(size: Expression) -> bool:
    """Such as 2N, or 9."""
    return (
        size.value <= _MOST_FIXED_VERTICES
        if isinstance(size, Number)
        else is_operation(size, "*", "+", "-", "^")
    )


def _has_tree_size(loop: Loop) -> bool:
    return loop.count is not None and vertices_of(loop) == plus(loop.count, 1)


def _lists_parents(variable: Variable) -> bool:
    """Parents that all come before their children always make a tree."""
    return any(
        isinstance(leaf, Position) for bound in variable.highs for leaf in leaves(bound.expression)
    )
