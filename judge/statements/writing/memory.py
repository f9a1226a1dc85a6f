"""The lines that keep a variable's earlier values, and those that test all of them at the end.

Values are kept by their index where they can be. A line that is generated again then replaces
what its failed attempt has left.
"""

from collections.abc import Iterator

from judge.statements.math.expressions import Recall, minus, number, plus
from judge.statements.shape import Variable
from judge.statements.solving.bounds import extreme
from judge.statements.writing.namespace import Namespace, bounds_of, refuse, require
from judge.statements.writing.strings import span

_MOST_TALLIED = 1_000_000  # different values


def is_unique(variable: Variable) -> bool:
    """A value that differs from those of the earlier turns."""
    return "distinct" in variable.traits and (variable.kind != "text" or variable.is_row)


def memory_lines(space: Namespace, variable: Variable) -> Iterator[str]:
    """Before its loop."""
    for what in _memories(variable):
        empty = {"by index": "{}", "set": "set()", "list": "[]"}[what]
        yield f"{space.memory(variable, what)} = {empty}"


def remembering_lines(space: Namespace, variable: Variable) -> Iterator[str]:
    """After each of its values."""
    name = space.names[variable]
    if is_unique(variable) and variable.kind != "int":
        yield require(f"{name} not in {space.memory(variable, 'set')}")
    for what in _memories(variable):
        memory, index = space.memory(variable, what), space.index(variable)
        yield {
            "by index": f"{memory}[{index}] = {name}",
            "set": f"{memory}.add({name})",
            "list": f"{memory}.append({name})",
        }[what]


def overall_lines(space: Namespace, variable: Variable) -> list[str]:
    return [require(space.code(formula)) for formula in dict.fromkeys(variable.overall)]


def tally_option(space: Namespace, variable: Variable) -> str | None:
    """The `counts` of a call that makes all the variable's values at once."""
    if variable.rearranges:
        refuse(variable.tally)
        return f"Counter({space.names[variable.rearranges]})"
    if not variable.tally:
        return None
    first, last, least, most = variable.tally
    amount = span(space, (least, most))
    if first is not None and first == last:
        return f"{{{space.code(first)}: {amount}}}"
    return f"dict.fromkeys({_tallied(space, variable)}, {amount})"


def tally_lines(space: Namespace, variable: Variable) -> Iterator[str]:
    """For values that are made one at a time, and so can only be tested afterwards."""
    refuse(variable.rearranges)
    if variable.tally:
        _, _, least, most = variable.tally
        ends = [None if least == number(0) else space.code(least), most and space.code(most)]
        test = " <= ".join(filter(None, [ends[0], "times[each]", ends[1]]))
        yield f"times = Counter({space.code(Recall('every', variable))})"
        yield require(f"all({test} for each in {_tallied(space, variable)})")


def _tallied(space: Namespace, variable: Variable) -> str:
    assert variable.tally
    low, high = bounds_of(variable)
    first, last = variable.tally.first or low, variable.tally.last or high
    width = extreme(minus(last, first), upper=True)
    refuse(width is None or width > _MOST_TALLIED)
    return f"range({space.code(first)}, {space.code(plus(last, 1))})"


def _memories(variable: Variable) -> list[str]:
    kinds = variable.recalled | ({"set"} if is_unique(variable) else set())
    return sorted(kinds - {"set"} | {"list"} if variable.sorted else kinds) if variable.run else []
