"""Loops that one call can stand for: grids, matrices, figures, trees and graphs."""

from judge.statements.math.expressions import ONE, Expression, Operation
from judge.statements.shape import Earlier, Loop, Over, Position, Use, Variable
from judge.statements.solving.bounds import needed_for, tests_of_each
from judge.statements.solving.graphs import ends_differ, is_ordered, reaches_every_vertex
from judge.statements.writing.namespace import Namespace, bounds_of, label
from judge.statements.writing.values import exact_length, letters_of


def block_line(space: Namespace, loop: Loop) -> str | None:
    if loop.count is None or loop.cases or not loop.columns or loop.body != loop.columns:
        return None
    if loop.method:
        x, y = loop.columns
        are_plain = _is_plain(space, x) and _is_plain(space, y) and bounds_of(x) == bounds_of(y)
        return (
            space.call(loop.method, loop.count, *bounds_of(x), **loop.options)
            if are_plain
            else None
        )
    if loop.graph:
        return _graph(space, loop) if loop.vertices and _are_plain_edges(space, loop) else None
    row = loop.columns[0]
    if len(loop.body) > 1 or loop.distinct or not row.ends_line or row.options or row.method:
        return None
    if tests_of_each(row) or any(test.find(Over) for test in row.tests) or _changes(row):
        return None
    given = {**loop.options, "name": label(row)}
    if row.kind == "int" and row.count:
        block = space.call("matrix", loop.count, row.count, *bounds_of(row), **given)
    elif row.is_text and not row.is_row and (row.joined or not row.words) and exact_length(row):
        block = space.call("grid", loop.count, exact_length(row), letters_of(space, row), **given)
    else:
        return None
    return f"{space.names[row]} = {block}"


def _changes(column: Variable) -> bool:
    """Whether its bounds differ from turn to turn, or within its line."""
    assert column.column_of
    others = [Use(each) for each in column.column_of.columns if each is not column]
    changing = [Position(column.column_of), Position(column), *others]
    return any(part in changing for part in needed_for(column))


def _is_plain(space: Namespace, column: Variable, *allowed_tests: Expression) -> bool:
    """Whether its only rules are bounds, and nothing needs its values."""
    is_needed = space.needs_elements(column) or (space.needs_set(column) and not allowed_tests)
    has_rules = column.options or set(column.tests) - set(allowed_tests)
    return not (is_needed or has_rules or column.count)


def _distinctness(column: Variable) -> Expression:
    return Operation("not in", Use(column), Earlier(column))


def _are_plain_edges(space: Namespace, loop: Loop) -> bool:
    """Two ends that may have to differ, and any weights."""
    start, end, *weights = loop.columns
    if "no repeats" in loop.graph and not loop.graph & {"no loops", "tree"}:
        return False
    for weight in weights:
        is_letter = weight.words and all(len(word) == 1 for word in weight.words)
        allowed = [_distinctness(weight)] * (len(weights) == 1)
        if not (weight.kind == "int" or is_letter) or _changes(weight):
            return False
        if not _is_plain(space, weight, *allowed):
            return False
    are_plain = _is_plain(space, start) and _is_plain(space, end, *ends_differ(loop))
    return are_plain and reaches_every_vertex(loop) and not loop.distinct


def _graph(space: Namespace, loop: Loop) -> str:
    assert loop.vertices
    traits, (start, _, *weights) = loop.graph, loop.columns
    first = bounds_of(start)[0]
    ranges = [space.code(each.words) if each.words else _pair(space, each) for each in weights]
    given: dict[str, object] = {
        "weight": f"[{', '.join(ranges)}]" if len(ranges) > 1 else "".join(ranges) or None,
        "distinct_weights": any(each.tests for each in weights),
        "first": None if first == ONE else first,
        "ordered": is_ordered(loop),
    }
    if "tree" in traits:
        return space.call("tree", loop.vertices, **given)
    given |= {trait: trait in traits for trait in ("connected", "directed", "acyclic")}
    if "no repeats" not in traits:
        given["simple"] = "False"
        given["loops"] = "False" if "no loops" in traits and not is_ordered(loop) else None
    if "reaches all" in traits:
        given["reaches"] = f"range({space.code(first)}, {space.code(loop.vertices + first)})"
    elif "reaches the last" in traits:
        given["reaches"] = f"[{space.code(loop.vertices)}]"
    return space.call("graph", loop.vertices, loop.count, **given)


def _pair(space: Namespace, weight: Variable) -> str:
    return f"({', '.join(map(space.code, bounds_of(weight)))})"
