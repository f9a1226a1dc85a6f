"""Bounds that follow from other rules. They let an input be built without trying again."""

from functools import reduce
from operator import mul

from judge.statements.math.expressions import Expression, Number, Operation
from judge.statements.shape import Earlier, End, Over, Position, Shape, Use, Variable, variables_in
from judge.statements.solving.bounds import (
    bound_of,
    extreme,
    high_of,
    is_made_one_by_one,
    low_of,
    width_of,
)
from judge.statements.solving.enforcing import enforce


def add_implied_bounds(shape: Shape) -> None:
    for variable in shape.variables:
        _drop_room_for_absent_values(variable)
        counts = variable.options.get("counts")
        for least, _ in counts.values() if isinstance(counts, dict) else ():
            if isinstance(least, Use):
                least.variable.highs.append(End(variable.count or variable.size))
        least, most = variable.options.get("sum", (None, None))
        total = variable.options.get("total", most)
        if total and (variable.is_text or (extreme(variable.size, upper=False) or 0) >= 1):
            # Positive terms are no more in number than their sum.
            for count in (variable.count, *(each.count for each in variable.loops if not most)):
                if isinstance(count, Use):
                    count.variable.ceilings.append(total)
        if variable.count:
            # An earlier value that limits the sum must be one that the row can keep to.
            for limit, upper in ((least, True), (most, False)):
                if isinstance(limit, Use):
                    limit.variable.ends(upper=upper).append(End(variable.count * Use(variable)))


def use_ceilings(shape: Shape) -> None:
    for variable in shape.variables:
        if not (variable.joined or high_of(variable)):
            variable.highs += map(End, variable.ceilings)


def _drop_room_for_absent_values(size: Variable) -> None:
    """`u < v ≤ N` needs N ≥ 2, but only if there is an edge."""
    if size.kind != "int" or size.dimensions or not size.seen:
        return
    stated = next((low for low, _ in size.lows if isinstance(low, Number)), None)
    for low in size.lows.copy():
        later = [each for each in variables_in(low.expression) if each.order > size.order]
        counts = [each.run.count for each in later if each.run]
        counts += [low_of(each.variable) for each in counts if isinstance(each, Use)]
        fewest = (each.swapped(Use(size), stated) for each in counts if each and stated)
        may_be_empty = any(extreme(each, upper=False) == 0 for each in fewest)
        is_refuted = (extreme(low.expression, upper=False) or 0) > min(map(int, size.seen))
        if counts and (is_refuted or may_be_empty):
            size.lows.remove(low)


def add_room_for_distinct(shape: Shape) -> None:
    """Different values are no more in number than their range is wide."""
    for loop in shape.loops:
        widths = [
            width for each in loop.distinct if each.kind == "int" and (width := width_of(each))
        ]
        if isinstance(loop.count, Use) and len(widths) == len(loop.distinct) > 0:
            loop.count.variable.ceilings.append(reduce(mul, widths))
    for variable in shape.variables:
        is_distinct = "distinct" in variable.options or variable.options.get("sorted") in ("<", ">")
        count = variable.run and variable.run.count
        if is_distinct and variable.kind == "int" and isinstance(count, Use):
            room = width_of(variable)
            if room and count not in room.parts() and not _slides(variable):
                count.variable.highs.append(End(room))


def _slides(variable: Variable) -> bool:
    """Whether both ends of its range move from place to place, as in `i ≤ A_i ≤ i + 1`."""
    return all(
        end and (end.find(Position) or any(each.run for each in variables_in(end)))
        for end in (low_of(variable), high_of(variable))
    )


def spell_out_options(variable: Variable) -> None:
    """Values that are made one at a time get formulas in place of the options of a row."""
    run, options, value = variable.run, variable.options, Use(variable)
    is_letters = variable.is_text and not variable.is_row  # its options are those of one string
    if not run or is_letters or (variable.is_row and not is_made_one_by_one(variable)):
        return
    previous = Use(variable, (Position(run) - 1,))
    is_distinct, sign = options.pop("distinct", False), options.pop("sorted", "")
    if sign:
        sides = (previous, value) if "<" in sign else (value, previous)
        enforce(Operation("<" if is_distinct or "=" not in sign else "<=", *sides))
    elif is_distinct:
        variable.tests.append(Operation("not in", value, Earlier(variable)))
    if options.pop("neighbours_differ", None):
        enforce(Operation("!=", previous, value))
    low, high = options.pop("sum", (None, None))
    total = Over("sum", value, variable)
    variable.tests += [Operation("<=", a, b) for a, b in ((low, total), (total, high)) if a and b]


def add_room_for_later_turns(start: Variable, *, rising: bool) -> None:
    """A turn may not use up what the later ones need, as in `L_i < R_i < L_{i+1}`."""
    for bound, _ in start.ends(upper=not rising):
        for previous in (use for use in bound.find(Use) if use.is_of_an_earlier_turn):
            end, run = previous.variable, previous.variable.run
            widths = [(near - Use(start)).value for near, _ in end.ends(upper=not rising)]
            step = (bound - previous + next(filter(None, widths), 0)).value
            far = bound_of(end, upper=rising)
            if run and run.count and far and step and (step > 0) == rising:
                to_come = run.count + (run.first - 1) - Position(run)
                end.ends(upper=rising).append(End(_moved(far, to_come * -step)))


def _moved(bound: Expression, amount: Expression) -> Expression:
    """A bound that holds only under a condition is applied again later, and stays as it is."""
    return _moved(bound.operands[-1], amount) if bound.operator == "if" else bound + amount
