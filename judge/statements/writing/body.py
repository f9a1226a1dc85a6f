"""The lines for a shape's items: its loops and its kinds of queries."""

import re
from collections.abc import Iterator

from judge.statements.math.expressions import Operation, Use, plus
from judge.statements.math.printing import NotPython, quoted
from judge.statements.shape import Choice, Item, Loop, Shape, Unsuitable, Variable, walk
from judge.statements.writing.blocks import block_line
from judge.statements.writing.memory import memory_lines, overall_lines, tally_lines
from judge.statements.writing.namespace import (
    NEWLINE,
    Namespace,
    call,
    indented,
    label,
    refuse,
)
from judge.statements.writing.tidying import without_last_newline, without_unused_names
from judge.statements.writing.values import (
    requirement_lines,
    variable_lines,
)

_TRAITS_OF_SINGLE_EDGES = {"edges", "no loops", "no repeats", "directed", "undirected"}
_MOST_TURNS = 100_000  # of a loop that runs to the end of the input


def describe_body(shape: Shape) -> list[str]:
    try:
        lines = _item_lines(Namespace(shape), shape.items, 0)
    except NotPython:
        raise Unsuitable("a formula cannot be written as Python") from None
    lines = without_last_newline(without_unused_names(lines))
    return ["io.free_layout()"] * shape.free_layout + lines


def _item_lines(space: Namespace, items: list[Item], depth: int) -> list[str]:
    """`depth` counts the loops around them that have an index."""
    lines: list[str] = []
    for item, following in zip(items, [*items[1:], None], strict=True):
        if isinstance(item, Loop):
            lines += _loop_lines(space, item, depth)
        elif isinstance(item, Choice):
            lines += _choice_lines(space, item, depth)
        elif not (isinstance(following, Loop) and _counter_of_cases(following) is item):
            lines += variable_lines(space, item)
    return lines


def _counter_of_cases(loop: Loop) -> Variable | None:
    """`io.cases` stands for this variable and the loop together."""
    if not (loop.cases and isinstance(loop.count, Use)):
        return None
    counter = loop.count.variable
    return counter if counter.ends_line and not counter.tests else None


def _loop_lines(space: Namespace, loop: Loop, depth: int) -> list[str]:
    if loop.count is None:
        refuse(
            loop.graph - {"edges"},
            loop.distinct,
            loop.figure,
            *(each.recalled for each in loop.columns),
        )
        ends = "0, 1" if loop.is_optional else f"1, {_MOST_TURNS}"
        turns = call("until_end", ends, marker=quoted(loop.marker) if loop.marker else None)
    elif counter := _counter_of_cases(loop):
        turns = call("cases", *space.ends(counter), name=label(counter))
    elif block := block_line(space, loop):
        first = loop.columns[0]
        return [block, *requirement_lines(space, first), *overall_lines(space, first)]
    else:
        return list(_counted_loop_lines(space, loop, depth))
    body = without_last_newline(_item_lines(space, loop.body, depth))
    return [f"for _ in {turns}:", *indented(body)]


def _counted_loop_lines(space: Namespace, loop: Loop, depth: int) -> Iterator[str]:
    assert loop.count is not None
    refuse(loop.figure, loop.degree, loop.graph - _TRAITS_OF_SINGLE_EDGES)
    for each in loop.columns:
        refuse(each.counts and each.column_of and "counts_by_line" not in each.traits)
    if "no loops" in loop.graph and not loop.columns[1].tests:
        loop.columns[1].tests.append(Operation("!=", tuple(map(Use, loop.columns[:2]))))
    singles = [each for each in loop.columns if not each.is_row and each.column_of]
    required = [head for item in loop.body if isinstance(item, Choice) for head in item.required]
    for each in singles:
        yield from memory_lines(space, each)
    yield from ["kinds = set()"] * bool(required)
    yield from _turn_lines(
        space, loop, space.for_line(loop, plus(loop.count, loop.first), depth), depth
    )
    for each in singles:
        yield from tally_lines(space, each)
        yield from overall_lines(space, each)
    for head in dict.fromkeys(required):
        yield call(
            "require", f"{quoted(head)} in kinds", quoted(f"some query must be of kind {head}")
        )


def _turn_lines(space: Namespace, loop: Loop, for_line: str, depth: int) -> list[str]:
    """A function for `io.rows` if a turn may have to be generated again, or else a `for`."""
    assert loop.count is not None
    count, index = space.code(loop.count), space.indices[loop]
    body = _item_lines(space, loop.body, depth + 1)
    variables = [item for item in walk(loop.body) if isinstance(item, Variable)]
    in_lines = body[-1] == NEWLINE or variables[-1].ends_line
    may_fail = any(each.requirements or each.total or each.tests for each in variables)
    key = _key(space, loop)
    if key or (may_fail and in_lines):
        function = space.fresh("line")
        first = None if loop.first == 1 else loop.first
        body = without_last_newline(body)
        rows = call("rows", count, function, distinct=bool(key), first=first)
        return [f"def {function}({index}):", *indented(body + [f"return {key}"] * bool(key)), rows]
    if not any(re.search(rf"(?<![\w\"]){index}(?![\w\"])", line) for line in body):
        for_line = f"for _ in range({count}):"
    return [for_line, *indented(body), *[NEWLINE] * (not in_lines)]


def _key(space: Namespace, loop: Loop) -> str:
    """What no two turns may share."""
    if "no repeats" not in loop.graph:
        return ", ".join(space.names[each] for each in loop.distinct)
    ends = ", ".join(space.names[each] for each in loop.columns[:2])
    return ends if "directed" in loop.graph else f"min({ends}), max({ends})"


def _choice_lines(space: Namespace, choice: Choice, depth: int) -> Iterator[str]:
    heads = ", ".join(quoted(branch.head) for branch in choice.branches)
    yield "kind = " + call("choice", f"[{heads}]", name=quoted("kind"))
    yield from ["kinds.add(kind)"] * bool(choice.required)
    keyword = "if"
    for branch in choice.branches:
        if branch.body:
            yield f"{keyword} kind == {quoted(branch.head)}:"
            yield from indented(without_last_newline(_item_lines(space, branch.body, depth)))
            keyword = "elif"
    yield NEWLINE
