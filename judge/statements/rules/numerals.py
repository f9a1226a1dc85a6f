"""Numbers that the input gives in base 2 or 16. They are read as strings of digits."""

from string import digits

from judge.statements.math.expressions import (
    ONE,
    Expression,
    Number,
    Operation,
    Use,
    minus,
    number,
    plus,
)
from judge.statements.rules.names import Unread
from judge.statements.shape import Variable

BASES = {"binary": 2, "hexadecimal": 16}


def make_numeral(variable: Variable, base: int) -> None:
    letters = "abcdef" if any(token.islower() for token in variable.seen) else "ABCDEF"
    variable.kind, variable.base = "text", base
    variable.letters = list((digits + letters)[:base])
    variable.traits.add("numeral")


def as_bound_on_length(formula: Expression) -> Expression:
    """`X < 2^N` allows N binary digits, and `2^N ≤ X` needs N + 1."""
    match formula:
        case Operation("<" | "<=" as sign, (Use(Variable(base=base), ()) as value, limit)) if base:
            most = _exponent(limit if sign == "<" else plus(limit, 1), base)
            return Operation("<=", (Operation("abs", (value,)), most))
        case Operation("<=", (limit, Use(Variable(base=base), ()) as value)) if base:
            least = ONE if limit == number(0) else plus(_exponent(limit, base), 1)
            return Operation("<=", (least, Operation("abs", (value,))))
    return formula


def _exponent(power: Expression, base: int) -> Expression:
    match minus(power, 0):
        case Operation("^", (Number(value), exponent)) if value == base:
            return exponent
        case Number(value) if value >= 1:
            exponent_of_two = value.numerator.bit_length() - 1
            places, spare = divmod(exponent_of_two, base.bit_length() - 1)
            if value == 1 << exponent_of_two and not spare:
                return number(places)
    raise Unread
