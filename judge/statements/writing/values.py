"""The lines for one variable: a single value, a string or a row."""

from collections.abc import Iterator

from judge.statements.math.expressions import ONE, Expression, Operation, Text, joined
from judge.statements.math.printing import Code, options
from judge.statements.shape import Over, Position, Use, Variable, uses_in
from judge.statements.solving.bounds import extreme, is_made_one_by_one, tests_of_each, width_of
from judge.statements.writing.namespace import (
    NEWLINE,
    Namespace,
    Unbounded,
    bounds_of,
    indented,
    label,
    refuse,
)


def variable_lines(space: Namespace, variable: Variable) -> Iterator[str]:
    name = space.names[variable]
    if variable.count and variable.is_row and is_made_one_by_one(variable):
        yield from memory_lines(space, variable)
        yield f"{name} = []"
        yield space.for_line(variable, variable.count)
        yield from indented([f"{name}.append({_call(space, variable, None)})"])
        yield from indented(_after_each_value(space, variable, f"{name}[-1]"))
        before = list(space.names)[variable.order - 1]
        if variable.ends_line and before.ends_line and extreme(variable.count, upper=False) == 0:
            yield from [f"if not {name}:", *indented(["io.blank_line()"])]
    elif variable.is_row:
        refuse(variable.kind != "int" and tests_of_each(variable))
        yield f"{name} = {_call(space, variable, variable.count)}"
        yield from [f"all_{name} = set({name})"] * space.needs_set(variable)
        yield from finishing_lines(space, variable)
        return
    else:
        yield f"{name} = {_call(space, variable, None)}"
        yield from _after_each_value(space, variable, name)
    yield from finishing_lines(space, variable)
    yield from [NEWLINE] * variable.ends_line


def memory_lines(space: Namespace, variable: Variable) -> Iterator[str]:
    """Before its first value. Values are kept by their index where they can be, so that a line
    which is generated again replaces what its failed attempt has left."""
    if space.needs_set(variable):
        yield f"all_{space.names[variable]} = set()"
    if not variable.is_row and space.needs_elements(variable):
        yield f"{space.names[variable]}_at = {{}}"


def finishing_lines(
    space: Namespace, variable: Variable, *, after_loop: bool = False
) -> Iterator[str]:
    """The tests of a row, or else of a column or a grid, as a whole."""
    for test in dict.fromkeys(variable.tests):
        is_of_the_loop = bool(variable.column_of) and not (variable.is_row and test.find(Over))
        if test not in tests_of_each(variable) and is_of_the_loop == after_loop:
            yield space.require(test)


def _after_each_value(space: Namespace, variable: Variable, value: str) -> Iterator[str]:
    name, loop = space.names[variable], variable.column_of
    for test in tests_of_each(variable) if variable.kind != "int" else ():
        yield space.require(test.swapped(Use(variable), Code(value)) if variable.is_row else test)
    if variable.run and space.needs_set(variable):
        yield f"all_{name}.add({value})"
    if loop and not variable.is_row and space.needs_elements(variable):
        yield f"{name}_at[{space.code(Position(loop))}] = {value}"


def _call(space: Namespace, variable: Variable, count: Expression | None) -> str:
    """For one value, or for a row of `count` values."""
    given: dict[str, object] = {**variable.options, "name": label(variable)}
    counted, plural = ([count], "s") if count else ([], "")
    if variable.words and not variable.joined:
        return space.call(f"choice{plural}", *counted, letters_of(space, variable), **given)
    if variable.is_text:
        return _string(space, variable, given)
    low, high = bounds_of(variable)
    if variable.kind == "real":
        return space.call(f"real{plural}", *counted, low, high, **given)
    if sign := variable.options.get("sorted"):
        given |= {"sorted": True, "distinct": sign == "<" or "distinct" in given}
    if term := variable.options.get("of"):
        given["of"] = _function(space, variable, [term])
    if tests := tests_of_each(variable):
        given["where"] = _function(space, variable, tests)
    if variable.method:
        return space.call(variable.method, high, **given)
    if given.keys() == {"distinct", "name"} and width_of(variable) == count:
        return space.call(
            "permutation", count, first=None if low == ONE else low, name=given["name"]
        )
    return space.call(f"int{plural}", *counted, low, high, **given)


def _function(space: Namespace, variable: Variable, parts: list[Expression]) -> str:
    if parts == [Operation("prime", Use(variable))]:
        return "io.is_prime"
    name = "each" if variable.is_row else space.names[variable]
    return (
        f"lambda {name}: {space.code(joined('and', parts).swapped(Use(variable), Code(name)), 1)}"
    )


def _string(space: Namespace, text: Variable, given: dict[str, object]) -> str:
    length = exact_length(text)
    refuse(length and "total" in given)
    if text.method:
        return space.call(text.method, length or bounds_of(text), **given)
    places = {}
    for place, rule in text.options.get("at", {}).items():
        [letters] = rule.find(Text)
        allowed = [each for each in text.letters if each not in letters.text]
        places[place] = allowed if rule.operator else list(letters.text)
    given["at"] = places or None
    return space.call("string", length or bounds_of(text), letters_of(space, text), **given)


def letters_of(space: Namespace, text: Variable) -> str:
    if not (
        letters := text.words if text.words and not text.joined else text.letters or text.words
    ):
        raise Unbounded(text)
    return options(letters) + (f"[:{space.code(text.letters_used)}]" if text.letters_used else "")


def exact_length(text: Variable) -> Expression | None:
    """None if the length is free within a range."""
    if text.joined:
        return text.count
    low, high = bounds_of(text)
    for end in text.lows:
        if end in text.highs and not end.when and all(map(text.can_see, uses_in(end.expression))):
            return end.expression
    return low if low == high else None
