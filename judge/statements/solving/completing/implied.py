"""Bounds that follow from other rules. They let an input be built without trying again."""

from fractions import Fraction

from judge.statements.math.expressions import (
    ONE,
    Expression,
    Number,
    Operation,
    Position,
    Recall,
    Use,
    is_operation,
    leaves,
    minus,
    operation,
    parts_of,
    plus,
)
from judge.statements.shape import End, Shape, Variable
from judge.statements.solving.bounds import extreme, usable_bound
from judge.statements.solving.limits import size_of


def add_implied_bounds(shape: Shape) -> None:
    for variable in shape.variables:
        _inherit_bounds(variable, shape)
        for least, _ in variable.counts.values():
            if isinstance(least, Use) and variable.dimensions == 1:
                least.variable.highs.append(End(variable.count or size_of(variable)))
        if variable.total:
            counts = [loop.count for loop in variable.loops]
            _from_most(variable, variable.total[1], counts)
            _from_product(*variable.total)
        least, most = variable.sum
        if most is not None and variable.run:
            _from_most(variable, most, [variable.run.count])
        _leave_room(variable, least, upper=True)
        _leave_room(variable, most, upper=False)


def _only_rises(amount: Expression) -> bool:
    def rises(part: Expression) -> bool:
        if isinstance(part, Operation):
            return part.operator in ("+", "*", "^")
        least = extreme(part, upper=False)
        return least is not None and least >= 0

    return all(map(rises, parts_of(amount)))


def add_room_for_later_turns(shape: Shape) -> None:
    """A turn of a loop may not use up what the later turns need."""
    for variable in shape.variables:
        if variable.run and variable.run.count:
            to_come = minus(
                plus(variable.run.count, variable.run.first - 1), Position(variable.run)
            )
            _leave_room_in_chain(variable, to_come)


def _leave_room_in_chain(start: Variable, to_come: Expression) -> None:
    """For `L_i < R_i < L_{i+1}`, and for `A_i + 2 ≤ A_{i+1}`."""
    for low, _ in start.lows:
        for leaf in leaves(low):
            if isinstance(leaf, Recall) and isinstance(step := minus(low, leaf), Number):
                end = leaf.variable
                widths = [minus(bound.expression, Use(start)) for bound in end.lows]
                step = plus(step, next((each for each in widths if isinstance(each, Number)), 0))
                high = usable_bound(end, upper=True)
                if high and isinstance(step, Number) and step.value > 0:
                    end.highs.append(End(minus(high, operation("*", step, to_come))))


def _inherit_bounds(variable: Variable, shape: Shape) -> None:
    """From the row that it rearranges, or for `m_1` from the `m_i` of the lines that follow."""
    family = [each for each in shape.variables if each.name == variable.family != variable.name]
    model = variable.rearranges or next(iter(family), None)
    if model and variable.name and model.kind == variable.kind == "int" and not variable.highs:
        for upper, bounds in ((False, variable.lows), (True, variable.highs)):
            if (limit := extreme(Use(model), upper=upper)) is not None:
                bounds.append(End(Number(limit)))


def drop_room_for_absent_values(shape: Shape) -> None:
    """`u < v ≤ N` needs N ≥ 2, but only if there is an edge."""
    for variable in shape.variables:
        if variable.kind != "int" or variable.dimensions or not variable.seen:
            continue
        least = min(map(int, variable.seen))
        for bound in variable.lows.copy():
            uses = [leaf.variable for leaf in leaves(bound.expression) if isinstance(leaf, Use)]
            runs = [each.run for each in uses if each.order > variable.order and each.run]
            is_refuted = (extreme(bound.expression, upper=False) or 0) > least
            if runs and (is_refuted or any(_may_be_empty(run.count, variable) for run in runs)):
                variable.lows.remove(bound)


def _may_be_empty(count: Expression | None, size: Variable) -> bool:
    """The size must have a least value of its own."""
    has_least = any(isinstance(low.expression, Number) for low in size.lows)
    return has_least and isinstance(count, Use) and extreme(count, upper=False) == 0


def add_room_for_distinct(shape: Shape) -> None:
    """Different values are no more in number than their range is wide."""
    for loop in shape.loops:
        if loop.distinct and isinstance(loop.count, Use) and (room := _tuples_of(loop.distinct)):
            _bound_if_needed(loop.count.variable, room)
    for variable in shape.variables:
        over = variable.run
        is_distinct = "distinct" in variable.traits or variable.sorted in ("<", ">")
        if not (is_distinct and variable.kind == "int" and over and isinstance(over.count, Use)):
            continue
        low, high = (usable_bound(variable, upper=upper) for upper in (False, True))
        room = low and high and plus(minus(high, low), 1)
        if room and all(
            leaf != over.count and not isinstance(leaf, Position) for leaf in leaves(room)
        ):
            over.count.variable.highs.append(End(room))


def _tuples_of(columns: list[Variable]) -> Expression | None:
    """How many there are, if each column has bounds of its own."""
    room: Expression = ONE
    for column in columns:
        low, high = (usable_bound(column, upper=upper) for upper in (False, True))
        if low is None or high is None or column.kind != "int":
            return None
        width = plus(minus(high, low), 1)
        if any(isinstance(leaf, Use) and leaf.variable in columns for leaf in leaves(width)):
            return None
        room = width if room == ONE else operation("*", room, width)
    return room


def _from_most(term: Variable, most: Expression, counts: list[Expression | None]) -> None:
    """No term is above the sum, and positive terms are no more in number than the sum."""
    least_term = extreme(size_of(term), upper=False)
    if least_term is None and term.kind == "text":
        least_term = Fraction(1)
    if least_term is None or least_term < 0:
        return
    _bound_if_needed(term, most)
    for count in counts:
        if isinstance(count, Use) and least_term >= 1:
            _bound_if_needed(count.variable, most)


def _from_product(term: Expression, most: Expression) -> None:
    """No positive factor is above a total of products."""
    if is_operation(term, "*") and _only_rises(term):
        for leaf in leaves(term):
            if isinstance(leaf, Use):
                _bound_if_needed(leaf.variable, most)


def _bound_if_needed(variable: Variable, high: Expression) -> None:
    if usable_bound(variable, upper=True) is None:
        variable.highs.append(End(high))


def _leave_room(row: Variable, limit: Expression | None, *, upper: bool) -> None:
    """An earlier value that limits the sum of a row must be one that the row can keep to."""
    if isinstance(limit, Use) and row.run and row.run.count is not None:
        bounds = limit.variable.highs if upper else limit.variable.lows
        bounds.append(End(operation("*", row.run.count, Use(row))))
