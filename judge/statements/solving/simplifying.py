"""Formulas in fewer forms, so that the later steps have fewer cases."""

from fractions import Fraction

from judge.statements.math.expressions import (
    ONE,
    Expression,
    Number,
    Operation,
    Text,
    Use,
    minus,
    negation,
    number,
)
from judge.statements.shape import Variable
from judge.statements.solving.names import Unread


def simplified(formula: Expression) -> Expression:
    """It has no sets and no absolute value that is bounded above, and it has texts where due."""
    match formula:
        case Operation("and", parts):
            return Operation("and", tuple(map(simplified, parts)))
        case Operation("or", parts):
            options = tuple(map(simplified, parts))
            return _as_range(options) or Operation("or", options)
        case Operation("<=", (low, Operation("*", (Use(), Use()) as sizes))) if low == ONE:
            return Operation("and", tuple(Operation("<=", (ONE, size)) for size in sizes))
        case Operation("=", (Operation("tuple", lefts), Operation("tuple", rights))):
            pairs = zip(lefts, rights, strict=False)
            return simplified(Operation("and", tuple(Operation("=", pair) for pair in pairs)))
        case Operation("<" | "<=" as sign, (value, Operation("min", (_, _, *_) as limits))):
            return simplified(
                Operation("and", tuple(Operation(sign, (value, each)) for each in limits))
            )
        case Operation("<=", (value, Operation("sqrt", square))):
            return Operation("<=", (value, Operation("isqrt", square)))
        case Operation("<=", (Use(Variable(kind="int")) as value, Operation("/", quotient))):
            if not isinstance(quotient[1], Number):
                return Operation("<=", (value, Operation("//", quotient)))
        case Operation("∉", sides):
            return simplified(negation(_membership(*sides)))
        case Operation("∈", (member, group)):
            return simplified(_membership(member, group))
        case Operation("<" | "<=" as sign, (Operation("abs", (inner,)), limit)):
            if not is_text(inner):
                below = Operation(sign, (minus(number(0), limit), inner))
                return Operation("and", (below, Operation(sign, (inner, limit))))
        case Operation("=" | "!=" as sign, (Use() as use, Number() | Text() as value)):
            return Operation(sign, (use, _of_kind(value, use.variable)))
        case Operation("=" | "!=" as sign, (Number() | Text() as value, Use() as use)):
            return Operation(sign, (use, _of_kind(value, use.variable)))
    return with_known_lengths(formula)


def with_known_lengths(expression: Expression) -> Expression:
    """The layout may say already how long a string is."""
    match expression:
        case Operation("abs", (Use(variable, ()),)) if (
            variable.count is not None and variable.joined
        ):
            return variable.count
        case Operation(operator, operands):
            return Operation(operator, tuple(map(with_known_lengths, operands)))
    return expression


def is_text(expression: Expression) -> bool:
    return isinstance(expression, Use) and expression.variable.kind == "text"


def _within(value: Expression, low: Expression, high: Expression) -> Expression:
    return Operation("and", (Operation("<=", (low, value)), Operation("<=", (value, high))))


def _as_range(options: tuple[Expression, ...]) -> Expression | None:
    """`t = 1 or t = 2 or t = 3`."""
    values: dict[Use, set[Fraction]] = {}
    for option in options:
        match option:
            case Operation("=", (Use(Variable(kind="int")) as use, Number(value))):
                values.setdefault(use, set()).add(value)
            case _:
                return None
    use, own = values.popitem()
    if values or max(own) - min(own) != len(own) - 1:
        return None
    return _within(use, Number(min(own)), Number(max(own)))


def _membership(value: Expression, group: Expression) -> Expression:
    match group:
        case Operation("interval", (low, high)):
            return _within(value, low, high)
        case Operation("tuple", (Operation("series", (low, high)), *rest)):
            if not isinstance(low, Number):
                raise Unread
            return _within(value, low, [high, *rest][-1])
        case Operation("tuple", items):
            return Operation("or", tuple(Operation("=", (value, each)) for each in items))
    raise Unread


def _of_kind(value: Number | Text, variable: Variable) -> Expression:
    if variable.kind == "text":
        return value if isinstance(value, Text) else Text(str(value.value))
    if isinstance(value, Number):
        return value
    if not value.text.removeprefix("-").isdecimal():
        raise Unread
    return number(int(value.text))
