"""Checking, making and cutting down trees and graphs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain, combinations, islice, pairwise
from random import Random

from judge.inputs.fields import Edges, InvalidInput
from judge.inputs.tokens import disorder

Pair = tuple[int, int]

_ATTEMPTS = 50  # for each edge, to find two vertices that have room for it


class _Components:
    def __init__(self) -> None:
        self._parent: dict[int, int] = {}

    def root(self, vertex: int) -> int:
        parent = self._parent
        while vertex in parent:
            above = parent[vertex]
            parent[vertex] = vertex = parent.get(above, above)
        return vertex

    def join(self, vertex: int, into: int) -> bool:
        vertex, into = self.root(vertex), self.root(into)
        if vertex != into:
            self._parent[vertex] = into
        return vertex != into


def fault(field: Edges, values: list[int]) -> tuple[int, str] | None:
    """The index of the first edge that breaks a rule, and what is wrong."""
    pairs = list(zip(values[0 :: field.stride], values[1 :: field.stride], strict=True))
    components, joins, seen = _Components(), 0, set()
    is_forest = field.acyclic and not field.directed
    for index, (u, v) in enumerate(pairs):
        if field.ordered and u > v:
            return index, f"edge {u} {v} must begin with its smaller end"
        if u == v and not _allows_loops(field):
            return index, f"edge {u} {v} is a loop, {field.name} must have none"
        if field.simple and not field.tree:
            if (key := _key(field, u, v)) in seen:
                return index, f"edge {u} {v} is repeated, {field.name} must be simple"
            seen.add(key)
        if (field.connected or is_forest) and components.join(u, v):
            joins += 1
        elif field.tree or is_forest:
            return index, f"edge {u} {v} closes a cycle, {field.name} must have none"
    if field.connected and joins < field.vertices - 1:
        return len(pairs) - 1, f"{field.name} has {field.vertices - joins} parts, must be connected"
    if field.acyclic and field.directed and (edge := _edge_on_cycle(pairs)):
        text = f"edge {edge[0]} {edge[1]} is on a cycle, {field.name} must have none"
        return pairs.index(edge), text
    for weight, own in field.by_column(values)[2:]:
        if repeat := disorder(weight, own):
            return repeat
    if problem := _crowded_vertex(field, pairs) or _unreached_vertex(field, pairs):
        return len(pairs) - 1, problem
    return None


def fit(field: Edges, values: list[int]) -> list[int]:
    """The same edges within new bounds. Nothing is invented: that would be another graph."""
    values = values[: field.length * field.stride]
    if len(values) < field.length * field.stride:
        raise InvalidInput(f"{field.name} has too few edges")
    for start, column in enumerate(field.columns):
        part = values[start :: field.stride]
        values[start :: field.stride] = column._replace(length=field.length).fit(part)
    for at in range(0, len(values), field.stride) if field.ordered else ():
        values[at : at + 2] = sorted(values[at : at + 2])
    if found := fault(field, values):
        raise InvalidInput(found[1])
    return values


def without(field: Edges, values: list[int], start: int, stop: int, *, merge: bool) -> list[int]:
    """The edges once vertices start..stop-1 (from 0) are dropped, or merged into neighbours."""
    gone = range(field.first + start, field.first + stop)
    edges = [values[at : at + field.stride] for at in range(0, len(values), field.stride)]
    components, seen, kept = _Components(), set(), []
    for u, v, *_ in edges if merge else ():
        if components.root(u) in gone:
            components.join(u, v)
        elif components.root(v) in gone:
            components.join(v, u)
    for u, v, *weight in edges:
        a, b = components.root(u), components.root(v)
        repeated = field.simple and _key(field, a, b) in seen
        if not (a in gone or b in gone or (a == b and u != v) or repeated):
            seen.add(_key(field, a, b))
            kept += [end - len(gone) if end >= gone.stop else end for end in (a, b)] + weight
    return kept


def random_pairs(field: Edges, random: Random, shape: str, *, shuffle: bool) -> list[Pair]:
    """Edges around a spanning tree that is a path, a star, binary, deep or random."""
    _check_room(field)
    reaches_many = len(field.reaches) > 1
    spanning = field.connected or reaches_many or shape != "random"
    if field.acyclic and not field.directed:
        pairs = random.sample(list(_spanning(field, random, shape)), field.length)
    else:
        pairs = list(_spanning(field, random, shape))[: field.length] if spanning else []
    add_pairs(field, pairs, random)
    labels = list(range(field.first, field.first + field.vertices))
    if shuffle:
        if not (field.ordered and field.directed):
            kept = 1 if reaches_many else 0  # the root of the spanning tree
            labels[kept:] = random.sample(labels[kept:], len(labels[kept:]))
        random.shuffle(pairs)
        if not field.directed:
            pairs = [(v, u) if random.random() < 0.5 else (u, v) for u, v in pairs]
    pairs = [(labels[u], labels[v]) for u, v in pairs]
    pairs = [(min(pair), max(pair)) for pair in pairs] if field.ordered else pairs
    return _with_paths(field, pairs, random) if field.reaches else pairs


def add_pairs(field: Edges, pairs: list[Pair], random: Random) -> None:
    seen, degrees = set(pairs), Counter(chain.from_iterable(pairs) if field.degree else ())
    offers = islice(_any_pairs(field, random), _ATTEMPTS * field.length if field.degree else None)
    while len(pairs) < field.length:
        if (pair := next(offers, None)) is None:
            raise InvalidInput(f"{field.name} has no room for {field.length} edges")
        if field.simple and pair in seen:
            continue
        if field.degree:
            if max(degrees[pair[0]], degrees[pair[1]]) >= field.degree:
                continue
            degrees.update(pair)
        seen.add(pair)
        pairs.append(pair)


def _with_paths(field: Edges, pairs: list[Pair], random: Random) -> list[Pair]:
    """An edge that leaves a reached vertex is turned towards the vertex that must be reached."""
    reached, target = _reached(field, pairs), field.reaches[-1]
    if pairs and target not in reached:
        leaving = [place for place, (u, _) in enumerate(pairs) if u in reached]
        place = random.choice(leaving or range(len(pairs)))
        start = pairs[place][0] if leaving else field.first
        pairs[place] = (start, target)
    values = list(chain.from_iterable(pairs))
    if found := fault(field._replace(weights=()), values):
        raise InvalidInput(found[1])
    return pairs


def _reached(field: Edges, pairs: list[Pair]) -> set[int]:
    following = defaultdict(list)
    for u, v in pairs:
        following[u].append(v)
        if not field.directed:
            following[v].append(u)
    reached, waiting = {field.first}, [field.first]
    while waiting:
        new = set(following[waiting.pop()]) - reached
        reached |= new
        waiting += new
    return reached


def _unreached_vertex(field: Edges, pairs: list[Pair]) -> str:
    if field.reaches and (missed := set(field.reaches) - _reached(field, pairs)):
        return f"{field.name} has no path from {field.first} to {min(missed)}"
    return ""


def _crowded_vertex(field: Edges, pairs: list[Pair]) -> str:
    if field.degree is None or not pairs:
        return ""
    [(vertex, edges)] = Counter(chain.from_iterable(pairs)).most_common(1)
    if edges <= field.degree:
        return ""
    return f"vertex {vertex} has {edges} edges, must have at most {field.degree}"


def _key(field: Edges, u: int, v: int) -> Pair:
    return (u, v) if field.directed or u < v else (v, u)


def _edge_on_cycle(pairs: list[Pair]) -> Pair | None:
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for u, v in pairs:
        sorter.add(v, u)
    try:
        sorter.prepare()
    except CycleError as error:
        return next(pairwise(error.args[1]))
    return None


def _both_ways(field: Edges) -> bool:
    return field.directed and not (field.acyclic or field.ordered)


def _allows_loops(field: Edges) -> bool:
    return field.loops and not (field.simple or field.acyclic or field.ordered)


def _check_room(field: Edges) -> None:
    n = field.vertices
    room = n * (n - 1) // (1 if _both_ways(field) else 2)
    if not field.simple and (room or (n and _allows_loops(field))):
        room = field.length
    if field.acyclic and not field.directed:
        room = max(n - 1, 0)
    if field.degree is not None:
        room = min(room, n * field.degree // 2)
    if not (n - 1 if field.connected else 0) <= field.length <= room:
        raise InvalidInput(f"{field.name} cannot have {field.length} edges on {n} vertices")


def _spanning(field: Edges, random: Random, shape: str) -> Iterator[Pair]:
    degrees = [0] + [1] * (field.vertices - 1)
    for vertex in range(1, field.vertices):
        lowest, highest = {
            "path": (vertex - 1, vertex - 1),
            "star": (0, 0),
            "binary": ((vertex - 1) // 2, (vertex - 1) // 2),
            "deep": (max(0, vertex - 3), vertex - 1),
        }.get(shape, (0, vertex - 1))
        parent = random.randint(lowest, highest)
        if field.degree and degrees[parent] >= field.degree:
            parent = vertex - 1  # it has no children yet
        degrees[parent] += 1
        yield parent, vertex


def _any_pairs(field: Edges, random: Random) -> Iterator[Pair]:
    n = field.vertices
    if field.simple and field.length * 4 > n * n:  # too dense to find the free pairs by luck
        forward = list(combinations(range(n), 2))
        pairs = list(chain(forward, ((v, u) for u, v in forward if _both_ways(field))))
        yield from random.sample(pairs, len(pairs))
    while True:
        u, v = random.randrange(n), random.randrange(n)
        if u != v or _allows_loops(field):
            yield (u, v) if _both_ways(field) else (min(u, v), max(u, v))
