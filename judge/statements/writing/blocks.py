"""Loops that one call can stand for: grids, matrices, trees and graphs."""

from judge.statements.math.expressions import (
    Expression,
    Operation,
    Position,
    Use,
    leaves,
    number,
    plus,
)
from judge.statements.math.printing import alphabet
from judge.statements.shape import Loop, Variable
from judge.statements.solving.graphs import reaches_every_vertex
from judge.statements.writing.memory import tally_option
from judge.statements.writing.namespace import Namespace, bounds_of, call, depends_on, label
from judge.statements.writing.strings import counts_of, exact_length, letters_of
from judge.statements.writing.values import varies_by_index


def block_line(space: Namespace, loop: Loop) -> str | None:
    if loop.count is None or not loop.columns or len(loop.body) != len(loop.columns):
        return None
    if loop.figure:
        return _figure(space, loop, loop.count)
    if loop.graph:
        return _graph(space, loop, loop.count)
    row = loop.columns[0]
    if len(loop.body) > 1 or loop.distinct or not row.ends_line or not _is_plain(row, loop):
        return None
    block = (_grid if row.kind == "text" else _matrix)(space, row, space.code(loop.count))
    return block and f"{space.names[row]} = {block}"


def _is_plain(variable: Variable, loop: Loop) -> bool:
    """Whether its only rules are bounds that stay the same from turn to turn."""
    rules = (variable.total, variable.tests, variable.recalled, variable.sorted, *variable.sum)
    changing = [Position(loop), *(Use(each) for each in loop.columns if each is not variable)]
    varies = varies_by_index(variable) or any(leaf in changing for leaf in depends_on(variable))
    return not (any(rules) or varies)


def _matrix(space: Namespace, row: Variable, rows: str) -> str | None:
    if row.kind != "int" or row.count is None or row.traits - {"distinct_in_block", "symmetric"}:
        return None
    columns = space.code(row.count)
    return call(
        "matrix",
        rows,
        columns,
        *space.ends(row),
        distinct="distinct_in_block" in row.traits,
        counts=tally_option(space, row),
        **_square_options(space, row),
        name=label(row),
    )


def _square_options(space: Namespace, row: Variable) -> dict[str, object]:
    return {
        "symmetric": "symmetric" in row.traits,
        "diagonal": row.diagonal and space.code(row.diagonal),
    }


def _figure(space: Namespace, loop: Loop, count: Expression) -> str | None:
    """Both coordinates must have the same bounds, and no other rule."""
    x, y = loop.columns
    has_rules = any(
        each.traits or each.requirements or not _is_plain(each, loop) for each in (x, y)
    )
    if has_rules or bounds_of(x) != bounds_of(y):
        return None
    method = loop.figure.removeprefix("clockwise ")
    return call(method, space.code(count), *space.ends(x), clockwise=method != loop.figure)


def _grid(space: Namespace, row: Variable, rows: str) -> str | None:
    has_rules = row.traits - {"symmetric"} or row.only_at or row.never_at
    if row.is_row or (row.words and not row.joined) or has_rules:
        return None
    about_a_line = any(Use(row) in leaves(each) for each in row.requirements)
    if about_a_line or (length := exact_length(space, row)) is None:
        return None
    letters = letters_of(space, row)
    return call(
        "grid",
        rows,
        length,
        letters,
        counts=counts_of(space, row),
        **_square_options(space, row),
        name=label(row),
    )


def _graph(space: Namespace, loop: Loop, edges: Expression) -> str | None:
    if loop.vertices is None or not _are_plain_edges(loop):
        return None
    start, end, *weights = loop.columns
    ordered = any(Use(start) in leaves(bound.expression) for bound in end.lows)
    first = 0 if bounds_of(start)[0] == number(0) else 1
    ranges = ", ".join(_weight(space, weight) for weight in weights)
    common = {
        "weight": f"[{ranges}]" if len(weights) > 1 else ranges or None,
        "distinct_weights": any("distinct" in weight.traits for weight in weights),
        "first": None if first else 0,
        "ordered": ordered,
        "degree": loop.degree and space.code(loop.degree),
    }
    if "tree" in loop.graph:
        return call("tree", space.code(loop.vertices), **common)
    no_loops = "no loops" in loop.graph or ordered or bool(end.tests) or "acyclic" in loop.graph
    no_repeats = "no repeats" in loop.graph or bool(loop.distinct)
    # Distinct pairs allow both directions, unless the statement also forbids repeated edges.
    by_pairs = no_repeats and not ordered and "no repeats" not in loop.graph
    directed = "directed" in loop.graph or by_pairs
    if no_repeats and not no_loops:
        return None
    reaches = None
    if "reaches all" in loop.graph:
        reaches = f"range({first}, {space.code(plus(loop.vertices, first))})"
    elif "reaches the last" in loop.graph:
        reaches = f"[{space.code(loop.vertices)}]"
    return call(
        "graph",
        space.code(loop.vertices),
        space.code(edges),
        connected="connected" in loop.graph,
        directed=directed,
        acyclic="acyclic" in loop.graph,
        simple=None if no_repeats else "False",
        loops="False" if no_loops and not no_repeats and not ordered else None,
        reaches=reaches,
        **common,
    )


def _are_plain_edges(loop: Loop) -> bool:
    """Two ends that may have to differ, and any weights."""
    start, end, *weights = loop.columns
    if not reaches_every_vertex(loop):
        return False
    differ = [Operation("!=", (Use(a), Use(b))) for a, b in ((start, end), (end, start))]
    if start.tests or any(test not in differ for test in end.tests):
        return False
    if any(each.sorted or each.recalled or any(each.sum) for each in loop.columns):
        return False
    allowed_traits = {"distinct"} if len(weights) == 1 else set()
    if start.traits or end.traits or any(each.traits - allowed_traits for each in weights):
        return False
    are_single = all(
        (each.kind == "int" or _is_letter(each)) and not each.count for each in weights
    )
    return are_single and all(_is_plain(each, loop) and not each.requirements for each in weights)


def _is_letter(variable: Variable) -> bool:
    return bool(variable.words) and all(len(word) == 1 for word in variable.words)


def _weight(space: Namespace, weight: Variable) -> str:
    return alphabet(weight.words) if weight.words else f"({', '.join(space.ends(weight))})"
