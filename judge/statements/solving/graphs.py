"""Claims on graphs and figures: finding the loop that lists the edges, or the points."""

import re

from judge.statements.claims import Figure, Graph
from judge.statements.math.expressions import (
    ONE,
    ZERO,
    Expression,
    Number,
    Operation,
    Position,
    Use,
    is_operation,
    leaves,
    minus,
    names_in,
    number,
    operation,
    plus,
)
from judge.statements.shape import End, Loop, Shape, Variable
from judge.statements.solving.bounds import usable_bound
from judge.statements.solving.names import Unread
from judge.statements.solving.site import NotMeant, Site

_DIRECTIONS = {"directed", "undirected"}
_MOST_FIXED_VERTICES = 100


def shape_graph(site: Site, fact: Graph) -> None:
    traits = set(fact.traits)
    loops = [each for each in site.shape.loops if not each.cases and _vertices_of(each)]
    if "tree" in traits:
        _make_trees(site, list(filter(_has_tree_size, loops)), is_rooted="rooted" in traits)
    elif traits == {"edges"} and not fact.degree:
        for each in filter(reaches_every_vertex, loops):
            each.graph |= {"edges"} if isinstance(_vertices_of(each), Use) else set()
    elif traits <= _DIRECTIONS:
        _direct(site, loops, *traits)
    elif traits <= {"connected", "travel"} and _parent_row(site.shape):
        _make_trees(site, list(filter(_has_tree_size, loops)), is_rooted=False)
    elif loops:
        _add_traits(site, _meant_loop(site, loops), fact)
    elif not (traits <= {"connected", "travel", "acyclic"} and _has_parents(site.shape)):
        raise Unread if site.is_firm else NotMeant


def _meant_loop(site: Site, loops: list[Loop]) -> Loop:
    loops = [loop for loop in loops if isinstance(_vertices_of(loop), Use)] or loops
    earlier = [loop for loop in loops if 0 <= loop.columns[0].sentence <= site.passage.position]
    return (
        earlier[-1]
        if earlier and site.passage.section == "input" and len(earlier) == 1
        else loops[0]
    )


def _add_traits(site: Site, loop: Loop, fact: Graph) -> None:
    if fact.goal and site.scope.meaning(fact.goal) != _vertices_of(loop):
        raise Unread
    if "travel" in fact.traits and "directed" in loop.graph:
        raise Unread  # it must be strongly connected
    loop.graph |= {"connected" if trait == "travel" else trait for trait in fact.traits}
    if fact.degree:
        loop.degree = site.scope.meaning(fact.degree)


def _direct(site: Site, loops: list[Loop], direction: str) -> None:
    """What the input's own section says comes first, and stands."""
    for loop in loops:
        if loop.graph & _DIRECTIONS - {direction}:
            is_a_task = site.passage.is_background and direction == "directed"  # to orient them
            raise NotMeant if is_a_task else Unread
        loop.graph.add(direction)


def _make_trees(site: Site, trees: list[Loop], *, is_rooted: bool) -> None:
    shape = site.shape
    for loop in trees:
        loop.graph.add("tree")
    if trees and is_rooted and _speaks_of_ends(site, trees[0]):
        trees[0].graph.add("rooted")
    if trees or _has_parents(shape):
        return
    row = _parent_row(shape)
    if row and (not site.passage.is_background or (is_rooted and row.first == 2)):
        row.traits.add("parents")
    elif is_rooted and site.passage.section == "input" and site.words != "rooted":
        raise Unread
    else:
        raise NotMeant


def _speaks_of_ends(site: Site, loop: Loop) -> bool:
    """Whether each edge is a parent and its child, as it may be if the smaller end comes first."""
    start, end = loop.columns[:2]
    named = site.scope.listed(site.sentence.items(site.sentence.words, "<V>"))
    is_said = site.words != "rooted" and (site.introduces(start) or {start, end} <= set(named))
    if is_said or start.sentence < 0 or End(plus(Use(start), 1)) not in end.lows:
        return is_said
    if site.passage.is_background and "edge" in site.gloss(start) + site.gloss(end):
        raise Unread  # the order may be only a habit
    return True


def _has_parents(shape: Shape) -> bool:
    """Parents that all come before their children always make a tree."""
    highs = (high.expression for variable in shape.variables for high in variable.highs)
    by_position = any(isinstance(leaf, Position) for high in highs for leaf in leaves(high))
    return by_position or any("parents" in variable.traits for variable in shape.variables)


def _parent_row(shape: Shape) -> Variable | None:
    """A row of n - 1 values from 1 to n."""
    for row in shape.variables:
        if row.is_row and row.count and not row.column_of and row.kind == "int":
            ends = [usable_bound(row, upper=upper) for upper in (False, True)]
            if ends == [ONE, plus(row.count, 1)] and not (row.traits or row.sorted):
                return row
    return None


def shape_figure(site: Site, fact: Figure) -> None:
    loops = [loop for loop in site.shape.loops if not loop.cases and _lists_points(loop)]
    if not loops:
        raise Unread if site.is_firm else NotMeant
    loop = loops[0]
    said = " ".join(each.sentence.words for each in site.passages if each.section != "output")
    if loop.columns[0].kind == "real":
        raise Unread
    if fact.trait == "no three in line":
        loop.figure = loop.figure or "points"
    elif " convex" not in said or "clockwise" not in said or "necessarily convex" in said:
        # It may be concave, or its corners may come in any order.
        raise Unread if " polygon" in said or site.is_firm else NotMeant
    elif fact.trait.endswith("clockwise") and not loop.figure.endswith("polygon"):
        loop.figure = "clockwise polygon" if fact.trait == "clockwise" else "polygon"


def _lists_points(loop: Loop) -> bool:
    are_numbers = all(each.kind != "text" and not each.is_row for each in loop.columns)
    return are_numbers and len(loop.columns) == len(loop.body) == 2


def note_unordered_pairs(site: Site) -> None:
    """`{u_i, v_i}` is parsed as a pair, but it is a set, so distinct ones make a simple graph."""
    if re.search(r"\\\{|\\lbrace|unordered", site.sentence.text):
        named = set(
            site.scope.listed(
                names_in(Operation("and", tuple(site.sentence.items(site.sentence.words))))
            )
        )
        for loop in site.shape.loops:
            if len(loop.distinct) == 2 and set(loop.distinct) <= named:
                loop.graph |= {"no repeats", "undirected"}


def settle_graphs(shape: Shape) -> None:
    """Once all claims are in."""
    for loop in shape.loops:
        if (vertices := _vertices_of(loop)) is None:
            continue
        traits = loop.graph
        if traits <= _DIRECTIONS and not reaches_every_vertex(loop):
            traits.clear()
        _add_stated_by_formulas(loop, vertices)
        if not traits:
            continue
        loop.vertices = vertices
        if _has_tree_size(loop) and traits & {"connected", "edges"} and "reaches all" not in traits:
            traits.add("tree")
        if "rooted" in traits:  # each pair is a parent and its child, below the first vertex
            traits -= {"tree", "rooted", "undirected"}
            traits |= {"directed", "reaches all", "no loops", "no repeats"}
        elif "reaches all" in traits and "undirected" in traits:
            traits.symmetric_difference_update({"reaches all"} | ({"connected"} - traits))
        elif traits & {"reaches all", "reaches the last"} and "undirected" not in traits:
            traits.add("directed")
        for end in loop.columns[:2]:
            if not end.highs:
                end.lows.append(End(ONE))
                end.highs.append(End(vertices))
        if isinstance(loop.count, Use) and "tree" not in traits:
            _bound_edges(loop.count.variable, vertices, loop)


def _add_stated_by_formulas(loop: Loop, vertices: Expression) -> None:
    """Different pairs of different vertices are a simple graph, whatever the story calls them."""
    start, end = loop.columns[:2]
    is_ordered = End(plus(Use(start), 1)) in end.lows
    differ = is_ordered or Operation("!=", (Use(start), Use(end))) in end.tests
    has_all_vertices = usable_bound(start, upper=True) == minus(vertices, int(is_ordered))
    if differ and has_all_vertices and isinstance(vertices, Use) and loop.distinct == [start, end]:
        if not (is_ordered or loop.graph & {"no repeats", "undirected"}):
            loop.graph.add("directed")  # a pair may come again the other way round
        loop.graph.add("no repeats")
    if differ and loop.graph:
        loop.graph.add("no loops")


def _bound_edges(edges: Variable, vertices: Expression, loop: Loop) -> None:
    uses = [leaf for leaf in leaves(vertices) if isinstance(leaf, Use)]
    if not all(use.variable.order < edges.order for use in uses):
        return
    traits, two = loop.graph, number(2)
    if loop.degree:
        edges.highs.append(End(operation("//", operation("*", vertices, loop.degree), two)))
    if "acyclic" in traits and "directed" not in traits:
        edges.highs.append(End(minus(vertices, 1)))
    if {"no loops", "no repeats"} <= traits:
        pairs = operation("*", vertices, minus(vertices, 1))
        both_ways = "directed" in traits and "acyclic" not in traits
        edges.highs.append(End(pairs if both_ways else operation("//", pairs, two)))
    if traits & {"connected", "reaches all"}:
        edges.lows.append(End(minus(vertices, 1)))


def reaches_every_vertex(loop: Loop) -> bool:
    """Whether an edge may join any two vertices, as it does in the graphs that `io` makes."""
    start, end = loop.columns[:2]
    vertices, first = _vertices_of(loop), usable_bound(start, upper=False)
    if vertices is None or first is None or first not in (ZERO, ONE):
        return False
    last = plus(vertices, minus(first, 1))
    ranges = [[usable_bound(each, upper=upper) for upper in (False, True)] for each in (start, end)]
    return ranges in ([[first, last]] * 2, [[first, minus(last, 1)], [plus(Use(start), 1), last]])


def _vertices_of(loop: Loop) -> Expression | None:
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
    return all(
        leaf.variable.within != start.within if isinstance(leaf, Use) else isinstance(leaf, Number)
        for leaf in leaves(size)
    )


def _may_count_vertices(size: Expression) -> bool:
    """Such as 2N, or 9."""
    if isinstance(size, Number):
        return size.value <= _MOST_FIXED_VERTICES
    return is_operation(size, "*", "+", "-", "^")


def _has_tree_size(loop: Loop) -> bool:
    return loop.count is not None and _vertices_of(loop) == plus(loop.count, 1)
