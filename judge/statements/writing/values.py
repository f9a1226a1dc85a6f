"""The lines for one variable: a single value or a row."""

from collections.abc import Iterator

from judge.statements.math.expressions import (
    ONE,
    Expression,
    Number,
    Operation,
    Position,
    Use,
    minus,
    plus,
)
from judge.statements.math.printing import options
from judge.statements.shape import Variable
from judge.statements.writing.memory import (
    is_unique,
    memory_lines,
    overall_lines,
    remembering_lines,
    tally_lines,
    tally_option,
)
from judge.statements.writing.namespace import (
    NEWLINE,
    Namespace,
    bounds_of,
    call,
    depends_on,
    indented,
    label,
    refuse,
    require,
)
from judge.statements.writing.strings import span, text_call


def variable_lines(space: Namespace, variable: Variable) -> Iterator[str]:
    name = space.names[variable]
    refuse(variable.traits & {"distinct_in_block", "symmetric"}, variable.diagonal)
    refuse(variable.dimensions == 2 and (variable.overall or variable.tally))
    if not variable.is_row:
        yield f"{name} = {_single(space, variable)}"
        yield from remembering_lines(space, variable)
    elif varies_by_index(variable) or not variable.ends_line:
        yield from _row_by_index(space, variable)
    else:
        yield f"{name} = {_row(space, variable)}"
        if "set" in variable.recalled:
            yield f"{space.memory(variable, 'set')} = set({name})"
    yield from requirement_lines(space, variable)
    if not variable.column_of:
        yield from overall_lines(space, variable)
    if variable.ends_line and not variable.is_row:
        yield NEWLINE


def requirement_lines(space: Namespace, variable: Variable) -> list[str]:
    return [require(space.code(each)) for each in dict.fromkeys(variable.requirements)]


def varies_by_index(variable: Variable) -> bool:
    if variable.kind == "text":
        return variable.is_row and not variable.words
    looks_back = ">" in variable.sorted or "by index" in variable.recalled
    return variable.is_row and (looks_back or Position(variable) in depends_on(variable))


def _where(space: Namespace, variable: Variable, *, unseen: bool = False) -> str | None:
    name, formulas = space.names[variable], dict.fromkeys(variable.tests)
    tests = [space.code(test, 2 if len(formulas) + unseen > 1 else 1) for test in formulas]
    if unseen:
        tests.append(f"{name} not in all_{name}")
    if tests == [f"io.is_prime({name})"]:
        return "io.is_prime"
    return f"lambda {name}: {' and '.join(tests)}" if tests else None


def _single(space: Namespace, variable: Variable) -> str:
    if variable.kind == "text":
        return text_call(space, variable)
    ends = _sorted_ends(space, variable) if variable.sorted else space.ends(variable)
    if variable.kind == "real":
        return call("real", *ends, digits=variable.digits, name=label(variable))
    total = of = None
    if variable.total:
        term, total = variable.total[0], space.code(variable.total[1])
        if term != Use(variable):
            of = f"lambda {space.names[variable]}: {space.code(term)}"
    where = _where(space, variable, unseen=is_unique(variable) and not variable.sorted)
    return call("int", *ends, total=total, of=of, where=where, name=label(variable))


def _sorted_ends(space: Namespace, variable: Variable) -> list[str]:
    """From the last value on, leaving room for those to come."""
    earlier, rising = f"all_{space.names[variable]}", "<" in variable.sorted
    near, far = bounds_of(variable)[:: 1 if rising else -1]
    over = variable.run
    last = f"{earlier}[-1]"
    if over and over.count and ("=" not in variable.sorted or "distinct" in variable.traits):
        to_come = minus(plus(over.count, over.first - 1), Position(over))
        far = _moved(far, to_come, "-" if rising else "+")
        last += " + 1" if rising else " - 1"
    if not isinstance(near, Number):
        last = f"{'max' if rising else 'min'}({last}, {space.code(near)})"
    start = f"{last} if {earlier} else {space.code(near, 1)}"
    return [start, space.code(far)] if rising else [space.code(far), start]


def _moved(bound: Expression, amount: Expression, sign: str) -> Expression:
    """A bound for one particular index stays as it is."""
    match bound:
        case Operation("if", (when, then, otherwise)):
            return Operation("if", (when, then, _moved(otherwise, amount, sign)))
    return plus(bound, amount, sign)


def _row(space: Namespace, variable: Variable) -> str:
    assert variable.count is not None
    count, name = space.code(variable.count), label(variable)
    distinct = "distinct" in variable.traits or variable.sorted == "<"
    neighbours_differ = "neighbours_differ" in variable.traits
    if variable.kind == "text":
        refuse(neighbours_differ, variable.counts, variable.letters_used, variable.rearranges)
        return call("choices", count, options(variable.words), distinct=distinct, name=name)
    ends = space.ends(variable)
    if variable.kind == "real":
        refuse(neighbours_differ, distinct, variable.rearranges)
        return call("reals", count, *ends, digits=variable.digits, name=name)
    if "parents" in variable.traits:
        return call("parents", ends[1], name=name)
    if distinct and _fills_its_range(variable):
        first = None if bounds_of(variable)[0] == ONE else ends[0]
        return call("permutation", count, first=first, name=name)
    return call(
        "ints",
        count,
        *ends,
        distinct=distinct,
        sorted=bool(variable.sorted),
        where=_where(space, variable),
        sum=span(space, variable.sum) if any(variable.sum) else None,
        total=variable.total and space.code(variable.total[1]),
        counts=tally_option(space, variable),
        neighbours_differ=neighbours_differ,
        name=name,
    )


def _fills_its_range(row: Variable) -> bool:
    low, high = bounds_of(row)
    if row.count is None or row.sorted or row.tests or any(row.sum) or row.rearranges or row.total:
        return False
    return isinstance(low, Number) and minus(high, low) == minus(row.count, 1)


def _row_by_index(space: Namespace, variable: Variable) -> Iterator[str]:
    """For values whose bounds depend on their place, or that do not end their line."""
    assert variable.count is not None
    refuse(
        variable.traits & {"neighbours_differ", "parents"},
        variable.total and variable.kind == "int",
    )
    name, values = space.names[variable], space.fresh(f"{variable.name}s")
    yield from memory_lines(space, variable)
    yield f"{values} = []"
    yield space.for_line(variable, plus(variable.count, variable.first), len(variable.loops))
    yield from indented(
        [f"{name} = {_single(space, variable)}", *remembering_lines(space, variable)]
    )
    yield from indented([f"{values}.append({name})"])
    space.names[variable] = values
    yield from tally_lines(space, variable)
    if any(variable.sum):
        low, high = (end and space.code(end) for end in variable.sum)
        yield require(" <= ".join(filter(None, (low, f"sum({values})", high))))
    if variable.ends_line:
        yield NEWLINE
