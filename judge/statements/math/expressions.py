"""Formulas as trees, with the arithmetic that keeps a sum in one form."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, log10
from typing import TypeAlias, TypeVar

Rational: TypeAlias = int | Fraction
Terms: TypeAlias = dict["Expression", Fraction]
"""A sum: each term with its factor. The constant is the factor of ONE."""

_Part = TypeVar("_Part", bound="Expression")
_MOST_DIGITS = 1_000_000


class Unread(Exception):
    """This reading does not work out: of a formula, of a rule, or of the whole statement."""


class Expression:
    """`a + b` and `a - b` collect their terms, so equal sums are equal expressions."""

    value: Fraction | None = None  # of a Number
    operator: str = ""  # of an Operation
    operands: tuple["Expression", ...] = ()

    def __add__(self, other: "Expression | Rational") -> "Expression":
        return sum_of(Operation("+", self, other).terms())

    def __sub__(self, other: "Expression | Rational") -> "Expression":
        return sum_of(Operation("-", self, other).terms())

    def __neg__(self) -> "Expression":
        return sum_of(self.terms(-1))

    def __mul__(self, other: "Expression | Rational") -> "Expression":
        return Operation("*", self, other).folded()

    def __floordiv__(self, other: "Expression | Rational") -> "Expression":
        return Operation("//", self, other).folded()

    def parts(self) -> Iterator["Expression"]:
        """Itself and all that it is made of, but not what is in an index."""
        yield self
        for operand in self.operands:
            yield from operand.parts()

    def find(self, kind: type[_Part]) -> list[_Part]:
        return [part for part in self.parts() if isinstance(part, kind)]

    def has(self, *operators: str) -> bool:
        return any(part.operator in operators for part in self.parts())

    def replaced(self, replace: Callable[["Expression"], "Expression"]) -> "Expression":
        """`replace` gets each leaf."""
        if not self.operator:
            return replace(self)
        operands = (each.replaced(replace) for each in self.operands)
        return Operation(self.operator, *operands).folded()

    def swapped(self, old: "Expression", new: "Expression") -> "Expression":
        if self == old or not self.operator:
            return new if self == old else self
        return Operation(self.operator, *(each.swapped(old, new) for each in self.operands))

    def folded(self) -> "Expression":
        """Its value, if its operands are numbers."""
        values = [each.value for each in self.operands]
        if self.operator not in _ARITHMETIC or None in values:
            return self
        try:
            return Number(_ARITHMETIC[self.operator](*values))
        except (ArithmeticError, TypeError, ValueError):
            raise Unread from None

    def negated(self) -> "Expression":
        match self.operator:
            case "=" | "!=":
                return Operation("!=" if self.operator == "=" else "=", *self.operands)
            case "<" | "<=":
                return Operation("<=" if self.operator == "<" else "<", *self.operands[::-1])
            case "and" | "or":
                opposites = (each.negated() for each in self.operands)
                return Operation("or" if self.operator == "and" else "and", *opposites)
        return Operation("not", self)

    def conjuncts(self) -> list["Expression"]:
        if self.operator != "and":
            return [self]
        return [each for part in self.operands for each in part.conjuncts()]

    def terms(self, factor: Rational = 1) -> Terms:
        match self:
            case Number(value):
                return {ONE: value * factor} if value else {}
            case Operation("+" | "-" as sign, (left, right)):
                terms = left.terms(factor)
                for term, amount in right.terms(factor if sign == "+" else -factor).items():
                    terms[term] = terms.get(term, Fraction()) + amount
                return {term: amount for term, amount in terms.items() if amount}
            case Operation("*", (Number(value), other)) | Operation("*", (other, Number(value))):
                return other.terms(factor * value) if value else {}
            case Operation("/", (other, Number(value))) if value:
                return other.terms(factor / value)
        return {self: Fraction(factor)}


@dataclass(frozen=True, init=False)
class Number(Expression):
    value: Fraction

    def __init__(self, value: Rational) -> None:
        vars(self).update(value=Fraction(value))


@dataclass(frozen=True)
class Text(Expression):
    text: str


@dataclass(frozen=True)
class Name(Expression):
    """As the statement writes it. `A_{i,j}` has two indices."""

    family: str
    indices: tuple[Expression, ...] = ()

    @property
    def key(self) -> str:
        """Such as "x_1"."""
        parts = [self.family]
        for index in self.indices:
            known = "?" if index.value is None else str(index.value)
            parts.append(index.key if isinstance(index, Name) else known)
        return "_".join(parts)


@dataclass(frozen=True, init=False)
class Operation(Expression):
    operator: str
    operands: tuple[Expression, ...]

    def __init__(self, operator: str, *operands: Expression | Rational) -> None:
        wrapped = (each if isinstance(each, Expression) else Number(each) for each in operands)
        vars(self).update(operator=operator, operands=tuple(wrapped))


ZERO, ONE = Number(0), Number(1)
ANY_INDEX = Name("*")


def joined(operator: str, parts: Sequence[Expression]) -> Expression:
    return parts[0] if len(parts) == 1 else Operation(operator, *parts)


def whole(amount: Expression) -> Expression:
    """A share that counts something."""
    if amount.operator == "/":
        return Operation("//", *amount.operands)
    divisor = lcm(*(factor.denominator for factor in amount.terms().values()))
    return amount if divisor == 1 else sum_of(amount.terms(divisor)) // divisor


def sum_of(terms: Terms) -> Expression:
    """What is added comes before what is taken away, and the constant comes last."""
    total: Expression | None = None
    for term, factor in sorted(terms.items(), key=lambda item: (item[1] < 0, item[0] == ONE)):
        size = factor if total is None else abs(factor)
        part = term if size == 1 else Number(size) * term
        sign = "+" if factor > 0 else "-"
        total = part if total is None else Operation(sign, total, part).folded()
    return total or ZERO


def _digits(value: Fraction) -> float:
    return log10(max(abs(value.numerator), value.denominator))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) * Fraction(_digits(base)) > _MOST_DIGITS:
        raise Unread
    return base**exponent.numerator


def _product(left: Fraction, right: Fraction) -> Fraction:
    if _digits(left) + _digits(right) > _MOST_DIGITS + 20:
        raise Unread
    return left * right


_ARITHMETIC: Mapping[str, Callable[..., Rational]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": _product,
    "/": lambda a, b: a / b,
    "//": lambda a, b: a // b,
    "%": lambda a, b: a % b,
    "^": _power,
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
}
