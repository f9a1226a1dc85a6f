"""Formulas as trees, and the little algebra that turns a relation into a bound."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import factorial, floor, isqrt, lcm, log10
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from judge.statements.shape import Loop, Variable

MOST_DIGITS = 1_000_000
_LARGEST_FACTORIAL = 1000


class Number(NamedTuple):
    value: Fraction


class Text(NamedTuple):
    text: str


class Name(NamedTuple):
    """As the statement writes it. `A_{i,j}` has two indices."""

    family: str
    indices: tuple["Expression", ...] = ()


class Use(NamedTuple):
    """A name that is known to mean this variable: its present value, or one of its elements."""

    variable: "Variable"
    element: tuple["Expression", ...] = ()


class Position(NamedTuple):
    """The index of the present turn of a loop, or of the present element of a row."""

    of: "Loop | Variable"


class Recall(NamedTuple):
    """What a description remembers of the values that a variable has had."""

    what: Literal["previous", "set", "every"]
    variable: "Variable"


class Operation(NamedTuple):
    operator: str
    operands: tuple["Expression", ...]


Expression: TypeAlias = Number | Text | Name | Use | Position | Recall | Operation
ANY_INDEX = Name("*")


class CannotCompute(Exception):
    pass


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def operation(operator: str, *operands: Expression) -> Expression:
    """Constants are folded."""
    result = Operation(operator, operands)
    if operator in _ARITHMETIC and all(isinstance(each, Number) for each in operands):
        return Number(evaluate(result, _no_leaves))
    return result


def is_operation(expression: Expression, *operators: str) -> bool:
    return isinstance(expression, Operation) and expression.operator in operators


def joined(operator: str, parts: Sequence[Expression]) -> Expression:
    return parts[0] if len(parts) == 1 else Operation(operator, tuple(parts))


def remainder_is(value: Expression, divisor: Expression, remainder: Expression) -> Expression:
    return Operation("=", (Operation("%", (value, divisor)), remainder))


def negation(formula: Expression) -> Expression:
    match formula:
        case Operation("=" | "!=" as sign, sides):
            return Operation("!=" if sign == "=" else "=", sides)
        case Operation("<" | "<=" as sign, sides):
            return Operation("<=" if sign == "<" else "<", sides[::-1])
        case Operation("and" | "or" as joint, parts):
            return Operation("or" if joint == "and" else "and", tuple(map(negation, parts)))
    return Operation("not", (formula,))


def parts_of(expression: Expression) -> Iterator[Expression]:
    """Itself, and all that it is made of."""
    yield expression
    for operand in expression.operands if isinstance(expression, Operation) else ():
        yield from parts_of(operand)


def leaves(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from leaves(operand)
    else:
        yield expression


def names_in(expression: Expression) -> list[Name]:
    return [leaf for leaf in leaves(expression) if isinstance(leaf, Name)]


def conjuncts(formula: Expression) -> list[Expression]:
    if isinstance(formula, Operation) and formula.operator == "and":
        return [each for part in formula.operands for each in conjuncts(part)]
    return [formula]


def substituted(expression: Expression, replace: Callable[[Expression], Expression]) -> Expression:
    if isinstance(expression, Operation):
        return operation(
            expression.operator, *(substituted(each, replace) for each in expression.operands)
        )
    return replace(expression)


def evaluate(expression: Expression, value_of: Callable[[Expression], Fraction]) -> Fraction:
    if isinstance(expression, Number):
        return expression.value
    if not isinstance(expression, Operation) or expression.operator not in _ARITHMETIC:
        return value_of(expression)
    try:
        return _ARITHMETIC[expression.operator](
            *(evaluate(each, value_of) for each in expression.operands)
        )
    except (ArithmeticError, TypeError, ValueError):
        raise CannotCompute from None


def _no_leaves(expression: Expression) -> Fraction:
    raise CannotCompute


def _digits(value: Fraction) -> float:
    return log10(max(abs(value.numerator), value.denominator))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) * Fraction(_digits(base)) > MOST_DIGITS:
        raise CannotCompute
    return base**exponent.numerator


def _product(left: Fraction, right: Fraction) -> Fraction:
    if _digits(left) + _digits(right) > MOST_DIGITS + 20:
        raise CannotCompute
    return left * right


def _factorial(value: Fraction) -> Fraction:
    if value > _LARGEST_FACTORIAL:
        raise CannotCompute
    return Fraction(factorial(floor(value)))


_ARITHMETIC: Mapping[str, Callable[..., Fraction]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": _product,
    "/": lambda a, b: a / b,
    "//": lambda a, b: Fraction(floor(a / b)),
    "^": _power,
    "abs": abs,
    "isqrt": lambda a: Fraction(isqrt(floor(a))),
    "factorial": _factorial,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
}

ZERO, ONE = number(0), number(1)
Terms = dict[Expression, Fraction]
"""A sum: each term with its factor. The constant is the factor of ONE."""


def terms_of(expression: Expression, factor: Fraction = Fraction(1)) -> Terms:
    match expression:
        case Number(value):
            return {ONE: value * factor} if value else {}
        case Operation("+" | "-" as sign, (left, right)):
            terms = terms_of(left, factor)
            for term, amount in terms_of(right, factor if sign == "+" else -factor).items():
                terms[term] = terms.get(term, Fraction()) + amount
            return {term: amount for term, amount in terms.items() if amount}
        case Operation("*", (Number(value), other)) | Operation("*", (other, Number(value))):
            return terms_of(other, factor * value) if value else {}
        case Operation("/", (other, Number(value))) if value:
            return terms_of(other, factor / value)
    return {expression: factor}


def sum_of(terms: Terms) -> Expression:
    """What is added comes before what is taken away, and the constant comes last."""
    total: Expression | None = None
    for term, factor in sorted(terms.items(), key=lambda item: (item[1] < 0, item[0] == ONE)):
        size = factor if total is None else abs(factor)
        part = term if size == 1 else operation("*", Number(size), term)
        total = part if total is None else operation("+" if factor > 0 else "-", total, part)
    return number(0) if total is None else total


def plus(expression: Expression, other: Expression | int, sign: str = "+") -> Expression:
    other = number(other) if isinstance(other, int) else other
    return sum_of(terms_of(Operation(sign, (expression, other))))


def minus(expression: Expression, other: Expression | int) -> Expression:
    return plus(expression, other, "-")


class Limit(NamedTuple):
    expression: Expression
    upper: bool


def isolated(
    unknown: Expression, smaller: Expression, larger: Expression, gap: Fraction, *, whole: bool
) -> Limit | None:
    """What `smaller + gap <= larger` says of the unknown. Its other factors must be positive."""
    terms = terms_of(Operation("-", (larger, smaller)))
    holders = [term for term in terms if unknown == term or unknown in leaves(term)]
    if len(holders) != 1:
        return None
    scale = lcm(*(factor.denominator for factor in terms.values())) if whole else 1
    terms = {term: factor * scale for term, factor in terms.items()}
    factor = terms.pop(holders[0])
    divisor = _other_factors(holders[0], unknown)
    if divisor is None:
        return None
    if abs(factor) != 1:
        divisor = operation("*", Number(abs(factor)), divisor)
    rest, upper = minus(sum_of(terms), Number(gap)), factor < 0
    if not upper:
        rest = minus(number(0), rest)
    if divisor == ONE:
        return Limit(rest, upper)
    if whole and not upper:  # round up
        rest = minus(plus(rest, divisor), 1)
    return Limit(operation("//" if whole else "/", rest, divisor), upper)


def _other_factors(term: Expression, unknown: Expression) -> Expression | None:
    if term == unknown:
        return ONE
    if not (isinstance(term, Operation) and term.operator == "*"):
        return None
    for holder, other in (term.operands, term.operands[::-1]):
        if unknown not in leaves(other) and (inner := _other_factors(holder, unknown)):
            return other if inner == ONE else operation("*", inner, other)
    return None
