"""Rules on the sum of a row, or of a value over the turns of a loop."""

from fractions import Fraction

from judge.statements.math.expressions import (
    Expression,
    Operation,
    Use,
    is_operation,
    isolated,
    leaves,
    parts_of,
    substituted,
    terms_of,
)
from judge.statements.shape import End, Variable
from judge.statements.solving.bounds import extreme
from judge.statements.solving.limits import size_of, without_position
from judge.statements.solving.names import Unread
from judge.statements.solving.simplifying import with_known_lengths


def limits_a_sum(formula: Operation) -> bool:
    """Whether it compares a sum with something, perhaps after adding to it."""
    terms = (term for side in formula.operands for term in terms_of(side))
    return formula.operator in ("<", "<=", "=") and any(is_operation(each, "sum") for each in terms)


def enforce_sum(formula: Operation) -> None:
    """Of two sums, the later is limited by the earlier."""
    sign, sides = formula
    left, right = (substituted(side, without_position) for side in sides)
    sums = [term for term in terms_of(Operation("-", (left, right))) if is_operation(term, "sum")]
    if not (sums and all(map(_variables, sums))):
        raise Unread
    total = max(sums, key=lambda each: _variables(each)[-1].order)
    limit = isolated(total, left, right, Fraction(sign == "<"), whole=True)
    if limit is None:
        raise Unread
    assert isinstance(total, Operation)
    upper, lower = limit.upper or sign == "=", not limit.upper or sign == "="
    limit_sum(total.operands[0], limit.expression, upper=upper, lower=lower)


def limit_sum(
    term: Expression, limit: Expression, *, upper: bool, lower: bool, over_input: bool = False
) -> None:
    if isinstance(term, Use) and term.variable.kind == "text":
        term = size_of(term.variable)
    term = with_known_lengths(term)
    if not _variables(term) or _sums_a_column(limit):
        raise Unread
    owner = _variables(term)[-1]
    is_row = owner.is_row and term == Use(owner) and owner.kind == "int"
    if not all(each.order < owner.order and owner.can_see(Use(each)) for each in _variables(limit)):
        raise Unread
    if is_row and over_input and owner.loops and not (lower or _variables(limit)):
        owner.total = (term, limit)
    elif is_row:
        owner.sum = (limit if lower else owner.sum[0], limit if upper else owner.sum[1])
        _require_own_sum(owner, over_input)
    elif not upper:
        raise Unread
    else:
        _set_total(owner, term, limit)
        if lower:  # the upper limit is still of use
            raise Unread


def _variables(expression: Expression) -> list[Variable]:
    found = (leaf.variable for leaf in leaves(expression) if isinstance(leaf, Use))
    return sorted(found, key=lambda each: each.order)


def _sums_a_column(limit: Expression) -> bool:
    sums = (part for part in parts_of(limit) if is_operation(part, "sum"))
    return not all(variable.is_row for part in sums for variable in _variables(part))


def _require_own_sum(row: Variable, over_input: bool) -> None:
    """A row can limit its own sum, but not the sum of several rows."""
    if (over_input and row.loops) or (row.column_of and row.sum[0] is None):
        raise Unread


def _set_total(owner: Variable, term: Expression, limit: Expression) -> None:
    if owner.count is not None or owner.kind == "real" or not owner.loops:
        raise Unread
    lows = [extreme(size_of(each), upper=False) for each in _variables(term)]
    if any(low is not None and low < 0 for low in lows):  # the cost must rise with the value
        raise Unread
    if owner.kind == "text" and term != size_of(owner):
        raise Unread
    if _variables(limit) and any(loop.cases for loop in owner.loops):
        owner.highs.append(End(limit))
        raise Unread
    if owner.total not in (None, (term, limit)):
        raise Unread
    owner.total = (term, limit)
