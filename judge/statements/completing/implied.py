"""Bounds that follow from other rules. They let an input be built without trying again."""

from bisect import bisect_left
from fractions import Fraction

from judge.statements.bounds import extreme, usable_bound
from judge.statements.math.expressions import (
    ONE,
    CannotCompute,
    Expression,
    Number,
    Operation,
    Position,
    Recall,
    Use,
    evaluate,
    is_operation,
    leaves,
    minus,
    number,
    operation,
    parts_of,
    plus,
)
from judge.statements.rules.limits import size_of
from judge.statements.shape import Bound, Loop, Shape, Variable

_LARGEST_SOUGHT = 2 * 10**18


def add_implied_bounds(shape: Shape) -> None:
    for variable in shape.variables:
        _inherit_bounds(variable, shape)
        _pass_total_on(variable)
        _from_tally(variable)
        for least, _ in variable.counts.values():
            if isinstance(least, Use) and variable.dimensions == 1:
                least.variable.highs.append(Bound(variable.count or size_of(variable)))
        if variable.total:
            counts = [loop.count for loop in variable.loops]
            _from_most(variable, variable.total[1], counts)
            _from_product(*variable.total)
        least, most = variable.sum
        if most is not None and variable.run:
            _from_most(variable, most, [variable.run.count])
        _leave_room(variable, least, upper=True)
        _leave_room(variable, most, upper=False)


def add_bounds_from_tests(shape: Shape) -> None:
    """In `L × (B + 1) ≤ 500`, each can be as large as it can when the others are least."""
    for test in [test for variable in shape.variables for test in variable.tests]:
        match test:
            case Operation("<" | "<=", (amount, Number(limit))) if _only_rises(amount):
                for use in [leaf for leaf in leaves(amount) if isinstance(leaf, Use)]:
                    if (most := _largest_within(use, amount, limit)) is not None:
                        _bound_if_needed(use.variable, number(most))


def _only_rises(amount: Expression) -> bool:
    def rises(part: Expression) -> bool:
        if isinstance(part, Operation):
            return part.operator in ("+", "*", "^")
        least = extreme(part, upper=False)
        return least is not None and least >= 0

    return all(map(rises, parts_of(amount)))


def _largest_within(use: Use, amount: Expression, limit: Fraction) -> int | None:
    def exceeds(value: int) -> bool:
        def value_of(leaf: Expression) -> Fraction:
            return Fraction(value) if leaf == use else extreme(leaf, upper=False) or Fraction(0)

        try:
            return evaluate(amount, value_of) > limit
        except CannotCompute:
            return True

    candidates = range(min(int(limit), _LARGEST_SOUGHT) + 2)
    first_too_large = bisect_left(candidates, True, key=exceeds)
    return first_too_large - 1 if first_too_large < len(candidates) else None


def add_room_for_later_turns(shape: Shape) -> None:
    """A turn of a loop may not use up what the later turns need."""
    for variable in shape.variables:
        if variable.run and variable.run.count:
            to_come = minus(
                plus(variable.run.count, variable.run.first - 1), Position(variable.run)
            )
            if any(variable.sum) and isinstance(variable.run, Loop):
                _share_out(variable, to_come)
            _leave_room_in_chain(variable, to_come)


def _share_out(column: Variable, to_come: Expression) -> None:
    """Each value leaves a rest of the sum that the later ones can make up."""
    low, high = (usable_bound(column, upper=upper) for upper in (False, True))
    if low is None or high is None:
        return
    column.recalled.add("sum so far")
    for limit, bounds, each in zip(
        column.sum, (column.lows, column.highs), (high, low), strict=True
    ):
        if limit is not None:
            rest = minus(limit, Recall("sum so far", column))
            bounds.append(Bound(minus(rest, operation("*", each, to_come))))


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
                    end.highs.append(Bound(minus(high, operation("*", step, to_come))))


def _inherit_bounds(variable: Variable, shape: Shape) -> None:
    """From the row that it rearranges, or for `m_1` from the `m_i` of the lines that follow."""
    family = [each for each in shape.variables if each.name == variable.family != variable.name]
    model = variable.rearranges or next(iter(family), None)
    if model and variable.name and model.kind == variable.kind == "int" and not variable.highs:
        for upper, bounds in ((False, variable.lows), (True, variable.highs)):
            if (limit := extreme(Use(model), upper=upper)) is not None:
                bounds.append(Bound(Number(limit)))


def _pass_total_on(text: Variable) -> None:
    """If earlier numbers give a string's length, they must keep to the total of its lengths."""
    exact = [low for low, when in text.lows if Bound(low, when) in text.highs and when is None]
    if text.kind != "text" or not (text.total and exact):
        return
    numbers = [leaf.variable for leaf in leaves(exact[0]) if isinstance(leaf, Use)]
    last = max(numbers, key=lambda each: each.order, default=text)
    if last.kind == "int" and last.within == text.within and not last.total:
        last.total, text.total = (exact[0], text.total[1]), None


def _from_tally(variable: Variable) -> None:
    """If the values of a range fill a row, it has no others."""
    if not (variable.tally and variable.run and variable.run.count):
        return
    first, last, least, _ = variable.tally
    if first is None or last is None:
        return
    needed = operation("*", least, plus(minus(last, first), 1))
    if variable.dimensions == 1 and minus(needed, variable.run.count) == number(0):
        variable.lows.append(Bound(first))
        variable.highs.append(Bound(last))
        if least == ONE:
            variable.traits.add("distinct")
            variable.tally = None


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
            over.count.variable.highs.append(Bound(room))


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
        variable.highs.append(Bound(high))


def _leave_room(row: Variable, limit: Expression | None, *, upper: bool) -> None:
    """An earlier value that limits the sum of a row must be one that the row can keep to."""
    if isinstance(limit, Use) and row.run and row.run.count is not None:
        bounds = limit.variable.highs if upper else limit.variable.lows
        bounds.append(Bound(operation("*", row.run.count, Use(row))))
