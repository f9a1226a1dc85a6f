"""The lines for a shape's items: its loops and its kinds of queries."""

import re
from collections.abc import Iterator

from judge.statements.math.expressions import Expression, Operation
from judge.statements.math.printing import quoted, without_strings
from judge.statements.shape import Choice, Earlier, Item, Loop, Shape, Use, Variable, walk
from judge.statements.solving.bounds import tests_of_each
from judge.statements.solving.graphs import is_ordered
from judge.statements.writing.blocks import block_line
from judge.statements.writing.namespace import (
    NEWLINE,
    Namespace,
    bounds_of,
    indented,
    label,
    refuse,
)
from judge.statements.writing.values import finishing_lines, memory_lines, variable_lines

_TRAITS_OF_SINGLE_EDGES = {"edges", "no loops", "no repeats", "directed", "undirected"}


def describe_body(shape: Shape) -> list[str]:
    lines = _item_lines(Namespace(shape), shape.items)
    return ["io.free_layout()"] * shape.free_layout + _without_last_newline(
        _without_unused_names(lines)
    )


def _item_lines(space: Namespace, items: list[Item]) -> list[str]:
    lines: list[str] = []
    for item, following in zip(items, [*items[1:], None], strict=True):
        if isinstance(item, Loop):
            lines += _loop_lines(space, item)
        elif isinstance(item, Choice):
            lines += _choice_lines(space, item)
        elif not (isinstance(following, Loop) and _counter_of_cases(following) is item):
            lines += variable_lines(space, item)
    return lines


def _counter_of_cases(loop: Loop) -> Variable | None:
    """`io.cases` stands for this variable and the loop together."""
    if not (loop.cases and isinstance(loop.count, Use)):
        return None
    counter = loop.count.variable
    return counter if counter.ends_line and not (counter.tests or counter.options) else None


def _loop_lines(space: Namespace, loop: Loop) -> Iterator[str]:
    columns = [each for each in loop.columns if each.column_of]
    if block := block_line(space, loop):
        yield block
    else:
        refuse(loop.method, loop.options, loop.graph - _TRAITS_OF_SINGLE_EDGES)
        for column in columns:
            refuse(column.count and space.needs_elements(column))
            yield from () if column.is_row else memory_lines(space, column)
        yield from _turn_lines(space, loop)
    for column in columns:
        yield from finishing_lines(space, column, after_loop=True)


def _turn_lines(space: Namespace, loop: Loop) -> Iterator[str]:
    required = [head for item in loop.body if isinstance(item, Choice) for head in item.required]
    yield from ["kinds = set()"] * bool(required)
    if "no loops" in loop.graph and not is_ordered(loop):
        loop.columns[1].tests.append(Operation("!=", *map(Use, loop.columns[:2])))
    if loop.count and not _counter_of_cases(loop):
        yield from _counted_turn_lines(space, loop, loop.count)
    else:
        refuse(_key(space, loop))
        if counter := _counter_of_cases(loop):
            turns = space.call("cases", *bounds_of(counter), name=label(counter))
        else:
            turns = space.call(
                "until_end", *loop.turns, marker=quoted(loop.marker) if loop.marker else None
            )
        yield f"for _ in {turns}:"
        body, blank = _without_last_newline(_item_lines(space, loop.body)), ["io.blank_line()"]
        before, after = (blank * (loop.blank_line == each) for each in ("before", "after"))
        yield from indented(before + body + after)
    for head in dict.fromkeys(required):
        message = quoted(f"some query must be of kind {head}")
        yield space.call("require", f"{quoted(head)} in kinds", message)


def _counted_turn_lines(space: Namespace, loop: Loop, count: Expression) -> list[str]:
    """A function for `io.rows` if a turn may have to be generated again, or else a `for`."""
    for_line, index = space.for_line(loop, count), space.indices[loop]
    body, key = _item_lines(space, loop.body), _key(space, loop)
    variables = [item for item in walk(loop.body) if isinstance(item, Variable)]
    in_lines = body[-1] == NEWLINE or variables[-1].ends_line
    tests = (test for each in variables for test in tests_of_each(each))
    may_fail = any(not test.find(Earlier) for test in tests)
    may_fail |= any("total" in each.options for each in variables)
    if key or (may_fail and in_lines):
        function, first = space.fresh("line"), None if loop.first == 1 else loop.first
        body = _without_last_newline(body) + [f"return {key}"] * bool(key)
        rows = space.call("rows", count, function, distinct=bool(key), first=first)
        return [f"def {function}({index}):", *indented(body), rows]
    if not any(re.search(rf"\b{index}\b", without_strings(line)) for line in body):
        for_line = f"for _ in range({space.code(count)}):"
    return [for_line, *indented(body), *[NEWLINE] * (not in_lines)]


def _key(space: Namespace, loop: Loop) -> str:
    """What no two turns may share."""
    if "no repeats" not in loop.graph:
        return ", ".join(space.names[each] for each in loop.distinct)
    refuse(loop.distinct and not set(loop.columns[:2]) <= set(loop.distinct))
    ends = ", ".join(space.names[each] for each in loop.columns[:2])
    return ends if "directed" in loop.graph else f"min({ends}), max({ends})"


def _choice_lines(space: Namespace, choice: Choice) -> Iterator[str]:
    heads = ", ".join(quoted(branch.head) for branch in choice.branches)
    yield "kind = " + space.call("choice", f"[{heads}]", name=quoted("kind"))
    yield from ["kinds.add(kind)"] * bool(choice.required)
    for place, branch in enumerate(each for each in choice.branches if each.body):
        yield f"{'elif' if place else 'if'} kind == {quoted(branch.head)}:"
        yield from indented(_without_last_newline(_item_lines(space, branch.body)))
    yield NEWLINE


def _without_last_newline(lines: list[str]) -> list[str]:
    """The loop, or the end of the input, ends that line anyway."""
    return lines[:-1] if len(lines) > 1 and lines[-1] == NEWLINE else lines


def _without_unused_names(lines: list[str]) -> list[str]:
    for name in {found[1] for line in lines if (found := re.match(r" *(\w+) = ", line))}:
        not_reading = rf"^ *{name} = |^ *{name}\.append\(|\b{name}=|lambda {name}: .*"
        rest = (re.sub(not_reading, "", without_strings(line)) for line in lines)
        if not any(re.search(rf"(?<![\w.]){name}\b", each) for each in rest):
            kept = (line for line in lines if line.strip() != f"{name} = []")
            assigning = rf"^( *)(?:{name} = (.*)|{name}\.append\((.*)\))$"
            lines = [re.sub(assigning, r"\1\2\3", each) for each in kept]
    return lines
