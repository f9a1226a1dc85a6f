"""Claims on graphs and figures: finding the loop that lists the edges, or the points."""

import re
from collections.abc import Sequence

from judge.statements.claims import ANY_GRAPH, Avoided, Figure, Graph, GraphTrait
from judge.statements.language.passages import Passage
from judge.statements.language.sentences import Sentence
from judge.statements.layout.prose.naming import names_in
from judge.statements.math.expressions import ONE, ZERO, Expression, Name, Operation, Unread
from judge.statements.shape import End, Loop, Position, Shape, Use, Variable, uses_in, variables_in
from judge.statements.solving.bounds import high_of, low_of
from judge.statements.solving.enforcing import enforce, of_kind
from judge.statements.solving.site import NotMeant, Site

_DIRECTIONS = {"directed", "undirected"}
_DIRECTED = r"(?<![\w-])(?:directed|one-way|one-directional)\b"
_FROM_TO = r"from (?:\S+ ){1,4}to "
_MOST_FIXED_VERTICES = 100
_CORNER_VALUES = 4


def shape_graph(site: Site, fact: Graph) -> None:
    traits = set(fact.traits)
    loops = [each for each in site.shape.loops if not each.cases and _vertices_of(each)]
    joins_parents = traits <= {"connected", "travel"} and any(
        map(_may_list_parents, site.shape.variables)
    )
    if "symmetric" in traits or (not loops and _is_of_a_matrix(site, traits)):
        _shape_matrix(site, traits)
    elif "tree" in traits or joins_parents:
        _make_trees(site, list(filter(_has_tree_size, loops)), is_rooted="rooted" in traits)
    elif fact == ANY_GRAPH:
        for each in filter(reaches_every_vertex, loops):
            each.graph |= {"edges"} if isinstance(_vertices_of(each), Use) else set()
    elif traits <= _DIRECTIONS:
        for loop in loops:  # what the input's own section says comes first, and stands
            if loop.graph & _DIRECTIONS - traits:
                is_a_task = site.passage.is_background and "directed" in traits  # to orient them
                raise NotMeant if is_a_task else Unread
            loop.graph |= traits
    elif loops:
        for loop in _meant_loops(site, loops):
            _add_traits(site, loop, fact)
    elif not (traits <= {"connected", "travel", "acyclic"} and _has_parents(site.shape)):
        raise Unread if site.is_firm else NotMeant


def _is_of_a_matrix(site: Site, traits: set[GraphTrait]) -> bool:
    has_matrix = any("adjacency matrix" in each.sentence.words for each in site.passages)
    return has_matrix and traits <= {"undirected", "no loops", "no repeats"}


def _shape_matrix(site: Site, traits: set[GraphTrait]) -> None:
    grids = [each for each in site.shape.variables if each.dimensions == 2]
    squares = [each for each in grids if each.column_of and each.count == each.column_of.count]
    if len(squares) != 1:
        raise Unread if site.is_a_statement else NotMeant
    [square] = squares
    if traits & {"symmetric", "undirected"}:
        square.overall["symmetric"] = True
    if "no loops" in traits:
        square.overall["diagonal"] = of_kind(ZERO, square)


def _meant_loops(site: Site, loops: list[Loop]) -> list[Loop]:
    """The first, and any that lists as many edges again, such as the graph that is wanted."""
    loops = [loop for loop in loops if isinstance(_vertices_of(loop), Use)] or loops
    earlier = [loop for loop in loops if 0 <= loop.columns[0].sentence <= site.passage.position]
    if len(earlier) == 1 and site.passage.section == "input":
        return earlier
    return [loop for loop in loops if loop.count == loops[0].count]


def _add_traits(site: Site, loop: Loop, fact: Graph) -> None:
    if fact.goal and site.scope.meaning(fact.goal) != _vertices_of(loop):
        raise Unread
    if "travel" in fact.traits and "directed" in loop.graph:
        raise Unread  # it must be strongly connected
    loop.graph |= {"connected" if trait == "travel" else trait for trait in fact.traits}


def _make_trees(site: Site, trees: list[Loop], *, is_rooted: bool) -> None:
    for loop in trees:
        loop.graph.add("tree")
    if trees and is_rooted and _speaks_of_ends(site, trees[0]):
        trees[0].graph.add("rooted")
    if trees or _has_parents(site.shape):
        return
    row = next(filter(_may_list_parents, site.shape.variables), None)
    if row and (not site.passage.is_background or (is_rooted and row.first == 2)):
        row.method = "parents"
    elif is_rooted and site.passage.section == "input" and site.words != "rooted":
        raise Unread
    else:
        raise NotMeant


def _speaks_of_ends(site: Site, loop: Loop) -> bool:
    """Whether each edge is a parent and its child, as it may be if the smaller end comes first."""
    start, end = loop.columns[:2]
    are_named = start in site.introduced or {start, end} <= set(site.mentioned(site.sentence.words))
    is_said = site.words != "rooted" and are_named
    is_said |= _points_away(site, start)
    if is_said or start.sentence < 0 or not is_ordered(loop):
        return is_said
    if site.passage.is_background and "edge" in site.gloss(start) + site.gloss(end):
        raise Unread  # the order may be only a habit
    return True


def _points_away(site: Site, start: Variable) -> bool:
    """The edges of a rooted tree have a direction, and each goes "from u to v"."""
    has_direction = any(re.search(_DIRECTED, each.sentence.words) for each in site.passages)
    edge = site.passages[start.sentence].sentence.words if start.sentence >= 0 else ""
    return has_direction and bool(re.search(_FROM_TO, edge))


def _has_parents(shape: Shape) -> bool:
    """Parents that all come before their children always make a tree."""
    return any(
        each.method == "parents" or any(high.find(Position) for high, _ in each.highs)
        for each in shape.variables
    )


def _may_list_parents(row: Variable) -> bool:
    """It has n - 1 values from 1 to n."""
    if not (row.count and row.kind == "int") or row.column_of or row.options:
        return False
    return (low_of(row), high_of(row)) == (ONE, row.count + 1)


def shape_figure(site: Site, fact: Figure) -> None:
    if fact.trait == "corners":
        _require_ordered_corners(site)
        return
    loops = [loop for loop in site.shape.loops if not loop.cases and _lists_points(loop)]
    if not loops:
        raise Unread if site.is_firm else NotMeant
    loop = min(loops, key=reaches_every_vertex)  # rather not the edges of a graph
    said = " ".join(each.sentence.words for each in site.passages if each.section != "output")
    if loop.columns[0].kind == "real":
        raise Unread
    if fact.trait == "no three in line":
        loop.method = loop.method or "points"
    elif " convex" not in said or "clockwise" not in said or "necessarily convex" in said:
        # It may be concave, or its corners may come in any order.
        raise Unread if " polygon" in said or site.is_firm else NotMeant
    elif fact.trait.endswith("clockwise") and loop.method != "polygon":
        loop.method, loop.options["clockwise"] = "polygon", fact.trait == "clockwise"


def _require_ordered_corners(site: Site) -> None:
    """Which way the axes point is not known, so only a formula can put the corners in order."""
    values = site.introduced or site.mentioned(site.sentence.words)
    limits = (end for each in values for end, _ in (*each.lows, *each.highs))
    if len(values) < _CORNER_VALUES:
        raise NotMeant
    if set(variables_in(*limits)).isdisjoint(values):
        raise Unread


def avoid_places(site: Site, fact: Avoided) -> None:
    loops = [each for each in site.shape.loops if not each.cases and len(each.columns) > 1]
    if len(loops) != 1 or any(each.dimensions != 1 for each in loops[0].columns):
        raise Unread
    point = Operation("tuple", *map(Use, loops[0].columns[:2]))
    for place in fact.places:
        enforce(Operation("!=", point, site.scope.meaning(place)))


def _lists_points(loop: Loop) -> bool:
    are_numbers = all(each.dimensions == 1 for each in loop.columns)
    return are_numbers and len(loop.columns) == len(loop.body) == 2


def note_unordered_pairs(site: Site) -> None:
    """`{u_i, v_i}` is parsed as a pair, but it is a set, so distinct ones make a simple graph."""
    if re.search(r"\\\{|\\lbrace|unordered", site.sentence.text):
        names = Operation("and", *site.sentence.items(site.sentence.words)).find(Name)
        for loop in site.shape.loops:
            if len(loop.distinct) == 2 and set(loop.distinct) <= set(site.scope.listed(names)):
                loop.graph |= {"no repeats", "undirected"}


def settle_graphs(shape: Shape, passages: Sequence[Passage]) -> None:
    """Once all claims are in."""
    for loop in shape.loops:
        traits, vertices = loop.graph, _vertices_of(loop)
        if traits <= _DIRECTIONS and not (vertices and reaches_every_vertex(loop)):
            traits.clear()
        if vertices:
            _add_stated_by_formulas(loop, vertices)
        if not (traits and vertices):
            continue
        loop.vertices = vertices
        if not traits & _DIRECTIONS and not _has_tree_size(loop):
            traits.add(_likely_direction(loop, passages))
        start, end = loop.columns[:2]
        if start.highs and end.highs and high_of(start) != high_of(end) and not is_ordered(loop):
            traits.add("directed")  # the ends are of two sorts, so their order matters
        if "rooted" in traits:  # each pair is a parent and its child, below the first vertex
            traits -= {"tree", "rooted", "undirected"}
            traits |= {"reaches all", "no loops", "no repeats"}
        if traits & {"reaches all", "reaches the last"} and "undirected" not in traits:
            traits.add("directed")
        if _has_tree_size(loop) and traits & {"connected", "edges"} and "reaches all" not in traits:
            traits.add("tree")
        first = ZERO if "0" in [*start.seen, *end.seen] else ONE
        for each in (start, end):
            if not each.highs:
                each.limit(first, vertices + first - 1)
        if isinstance(loop.count, Use):
            _bound_edges(loop.count.variable, vertices, loop)


def _likely_direction(loop: Loop, passages: Sequence[Passage]) -> str:
    """None is stated. An edge that "connects" has none, and one "from u to v" has one."""
    start, end = loop.columns[:2]
    about_edges = [
        each.sentence.words
        for each in passages
        if each.position == start.sentence
        or (each.section == "input" and _names_both(each.sentence, start, end))
    ]
    if re.search(r"connect|between|join", " ".join(about_edges)):
        return "undirected"
    is_one_way = re.search(f"{_FROM_TO}|before", " ".join(about_edges))
    needs_direction = loop.graph & {"acyclic", "reaches all", "reaches the last"}
    return "directed" if needs_direction or (is_one_way and "no repeats" in loop.graph) else "edges"


def _names_both(sentence: Sentence, start: Variable, end: Variable) -> bool:
    return {start.family, end.family} <= {name.family for name in names_in(sentence)}


def _add_stated_by_formulas(loop: Loop, vertices: Expression) -> None:
    """Different pairs of different vertices are a simple graph, whatever the story calls them."""
    start, end = loop.columns[:2]
    differ = is_ordered(loop) or set(end.tests) & ends_differ(loop)
    has_all_vertices = isinstance(vertices, Use) and high_of(start) == vertices - is_ordered(loop)
    if loop.distinct == [start, end] and (loop.graph or (differ and has_all_vertices)):
        if not (is_ordered(loop) or loop.graph & {"no repeats", "undirected"}):
            loop.graph.add("directed")  # a pair may come again the other way round
        loop.graph.add("no repeats")
        loop.distinct = []
    if (differ and loop.graph) or "acyclic" in loop.graph:
        loop.graph.add("no loops")


def _bound_edges(edges: Variable, vertices: Expression, loop: Loop) -> None:
    if not all(each.order < edges.order for each in variables_in(vertices)):
        return
    traits = loop.graph
    if "acyclic" in traits and "directed" not in traits:
        edges.highs.append(End(vertices - 1))
    if {"no loops", "no repeats"} <= traits:
        pairs = vertices * (vertices - 1)
        both_ways = "directed" in traits and "acyclic" not in traits and not is_ordered(loop)
        edges.highs.append(End(pairs if both_ways else pairs // 2))
    if traits & {"connected", "reaches all"}:
        edges.lows.append(End(vertices - 1))


def is_ordered(loop: Loop) -> bool:
    """Whether each edge has its smaller end first."""
    start, end = loop.columns[:2]
    return End(Use(start) + 1) in end.lows


def ends_differ(loop: Loop) -> set[Expression]:
    """Both ways to say it."""
    ends = list(map(Use, loop.columns[:2]))
    return {Operation("!=", *ends), Operation("!=", *ends[::-1])}


def reaches_every_vertex(loop: Loop) -> bool:
    """Whether an edge may join any two vertices, as it does in the graphs that `io` makes."""
    start, end = loop.columns[:2]
    vertices, first = _vertices_of(loop), low_of(start)
    if vertices is None or first is None:
        return False
    last = vertices + first - 1
    ranges = [(low_of(each), high_of(each)) for each in (start, end)]
    return ranges in ([(first, last)] * 2, [(first, last - 1), (Use(start) + 1, last)])


def _vertices_of(loop: Loop) -> Expression | None:
    """The size that bounds the loop's second number, which may count from 0."""
    ends = [each for each in loop.columns[:2] if each.kind == "int" and each.count is None]
    if len(ends) < 2 or loop.body[:2] != ends:
        return None
    highs = [high for high, _ in ends[1].highs]
    sizes = [high + extra for high in highs for extra in (0, 1)]
    if not sizes and loop.count:
        # The bounds of the ends may go without saying: there are N - 1 edges, or N bounds M.
        bounds = (high for edges in variables_in(loop.count) for high, _ in edges.highs)
        sizes = [loop.count + 1, *uses_in(*bounds)]
    sizes = [size for size in sizes if isinstance(size, Use)]
    if "0" not in ends[0].seen:  # such as 2N, or 9
        sizes += [each for each in highs if each.operator in ("*", "+", "-", "^")]
        sizes += [each for each in highs if 0 < (each.value or 0) <= _MOST_FIXED_VERTICES]
    for size in sizes:
        is_outside = all(each.within != ends[0].within for each in variables_in(size))
        if is_outside and not size.find(Position):
            return size
    return None


def _has_tree_size(loop: Loop) -> bool:
    return loop.count is not None and _vertices_of(loop) == loop.count + 1
