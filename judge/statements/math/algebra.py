"""The little algebra that turns a relation into a bound on one unknown."""

from math import lcm
from typing import NamedTuple

from judge.statements.math.expressions import ONE, Expression, Operation, Rational, sum_of


class Limit(NamedTuple):
    expression: Expression
    upper: bool


def limits_on(unknown: Expression, relation: Expression, step: Rational = 1) -> list[Limit]:
    """Nothing unless they say all that the relation does. The unknown is a multiple of `step`."""
    if relation.operator not in ("<", "<=", "="):
        return []
    smaller, larger = relation.operands
    slacks = (
        [larger - smaller, smaller - larger] if relation.operator == "=" else [larger - smaller]
    )
    limits = [_isolated(unknown, slack, step, relation.operator == "<") for slack in slacks]
    return list(filter(None, limits)) if all(limits) else []


def _isolated(unknown: Expression, slack: Expression, step: Rational, strict: bool) -> Limit | None:
    """What `slack >= 0` says of the unknown. Its other factors must be positive."""
    terms, is_whole = slack.terms(), step == 1
    holders = [term for term in terms if unknown in term.parts()]
    divisor = _other_factors(holders[0], unknown) if len(holders) == 1 else None
    if divisor is None:
        return None
    if is_whole:
        terms = slack.terms(lcm(*(factor.denominator for factor in terms.values())))
    factor = terms.pop(holders[0])
    divisor = divisor * abs(factor) + 0
    rest, upper = sum_of(terms) - step * strict, factor < 0
    rest = rest if upper else -rest
    if divisor == ONE:
        return Limit(rest, upper)
    if not is_whole:
        return Limit(Operation("/", rest, divisor).folded(), upper)
    return Limit((rest if upper else rest + divisor - 1) // divisor, upper)  # rounded inwards


def _other_factors(term: Expression, unknown: Expression) -> Expression | None:
    if term == unknown:
        return ONE
    for holder, other in (term.operands, term.operands[::-1]) if term.operator == "*" else ():
        if unknown not in other.parts() and (inner := _other_factors(holder, unknown)):
            return other if inner == ONE else inner * other
    return None
