"""The bounds with which each value can be chosen, knowing only the values before it.

In `1 ≤ l ≤ r ≤ n`, the bound of `l` is `r`, which comes later. So `r` is replaced by its own
bound, `n`. Bounds that can never be the tightest are then dropped, to keep the description short.
"""

from collections.abc import Iterator
from fractions import Fraction

from judge.statements.math.expressions import Expression, Number, Operation, Unread, joined
from judge.statements.shape import Over, Position, Use, Variable, uses_in

_Path = tuple[Variable, ...]  # those whose bounds are being followed

_MOST_STEPS = 200  # of one search; tangled rules could make it take exponential time
_MONOTONIC = ("+", "-", "*", "/", "//", "^", "min", "max")


def low_of(variable: Variable) -> Expression | None:
    return bound_of(variable, upper=False)


def high_of(variable: Variable) -> Expression | None:
    return bound_of(variable, upper=True)


def width_of(variable: Variable) -> Expression | None:
    """How many values it can take."""
    low, high = low_of(variable), high_of(variable)
    return low and high and high - low + 1


def bound_of(variable: Variable, *, upper: bool) -> Expression | None:
    """None if there is no bound on that side."""
    result = always = _tightest(_Search(variable).candidates(variable, upper, ()), upper)
    conditional = [(end, when) for end, when in reversed(variable.ends(upper=upper)) if when]
    # Cases such as `t = 1` and `t = 2` exclude each other. Other conditions come on top of them.
    selectors = {when.operands[0] for _, when in conditional if when.operator == "="}
    for end, when in sorted(conditional, key=lambda each: each[1].operator != "="):
        if not (known := _Search(variable).extreme(end, upper, (variable,))):
            continue
        is_a_case = when.operator == "=" and len(selectors) == 1
        base = always and (always if is_a_case else result)
        if (
            when.operator == "="
            and when.find(Position)
            and (end, when) in variable.ends(upper=not upper)
        ):
            base = None  # an exception, as `A_1 = -1` is beside `1 ≤ A_i`
        narrower = _tightest([base, known] if base else [known], upper)
        if result is None:  # the cases are taken to be complete
            result = known
        elif narrower and narrower != result:
            result = Operation("if", when, narrower, result)
    return result


def extreme(expression: Expression, *, upper: bool) -> Fraction | None:
    """The most, or the least, that it can ever be."""
    constant = _Search(None).extreme(expression, upper, ())
    return constant.value if constant else None


def needed_for(variable: Variable) -> Iterator[Expression]:
    """The values and the positions that must be known to choose it."""
    counts = variable.options.get("counts")
    spans = counts.values() if isinstance(counts, dict) else [(counts, None)]
    ends = [low_of(variable), high_of(variable), *(end for span in spans for end in span)]
    for expression in filter(None, [*ends, variable.count, *tests_of_each(variable)]):
        indices = [index for use in uses_in(expression) for index in use.element]
        yield from (part for each in (expression, *indices) for part in each.parts())


def tests_of_each(variable: Variable) -> list[Expression]:
    """The tests of each value as it is chosen. The others are for the finished row or column."""
    tests = dict.fromkeys(variable.tests)
    return [each for each in tests if not variable.run or Use(variable) in uses_in(each)]


def is_made_one_by_one(row: Variable) -> bool:
    """Whether no call of `io` can make all of this row at once."""
    if not row.ends_line or (row.is_text and not row.words):
        return True
    return ">" in row.options.get("sorted", "") or Position(row) in needed_for(row)


class _Search:
    """It works with what is known when `moment` is chosen. With no moment, nothing is known."""

    def __init__(self, moment: Variable | None) -> None:
        self._moment = moment
        self._steps = 0

    def candidates(self, variable: Variable, upper: bool, path: _Path) -> list[Expression]:
        always = dict.fromkeys(end for end, when in variable.ends(upper=upper) if not when)
        return list(filter(None, (self.extreme(each, upper, (*path, variable)) for each in always)))

    def extreme(self, expression: Expression, upper: bool, path: _Path) -> Expression | None:
        if isinstance(expression, Number) or (self._moment and _is_known(expression, self._moment)):
            return expression
        match expression:
            case Use(variable) | Operation("abs", (Use(Variable(kind="text") as variable),)):
                return self._of_variable(variable, upper, path)
            case Position(over) if not upper:
                return Number(over.first)
            case Position(over) if over.count:
                return self.extreme(over.count + (over.first - 1), upper, path)
            case Operation(operator) if operator in _MONOTONIC:
                return self._of_operation(expression, upper, path)
        return None

    def _of_variable(self, variable: Variable, upper: bool, path: _Path) -> Expression | None:
        self._steps += 1
        if variable in path or self._steps > _MOST_STEPS:
            # Only a constant can be told without going round in a circle.
            lows = [low for low, when in variable.lows if not when and isinstance(low, Number)]
            return None if upper else _tightest(list(lows), upper)
        return _tightest(self.candidates(variable, upper, path), upper, thorough=False)

    def _of_operation(self, expression: Expression, upper: bool, path: _Path) -> Expression | None:
        operator, operands = expression.operator, expression.operands
        falls = operator in ("-", "/", "//")
        is_negated = operator == "*" and any((each.value or 0) < 0 for each in operands)
        known = [
            self.extreme(each, upper != (is_negated or (falls and place == 1)), path)
            for place, each in enumerate(operands)
        ]
        present = list(filter(None, known))
        one_is_enough = operator == ("min" if upper else "max")
        if len(present) < (1 if one_is_enough else len(known)):
            return None
        try:
            return Operation(operator, *present).folded() + 0
        except Unread:
            return None


def _is_known(expression: Expression, moment: Variable) -> bool:
    match expression:
        case Position(of):
            return of is moment or of in moment.within
        case Over(variable=variable):
            return moment.can_see(Use(variable))
        case Use(variable, element):
            is_one_value = bool(element) or not variable.is_row
            are_indices_known = all(_is_known(index, moment) for index in element)
            return is_one_value and are_indices_known and moment.can_see(expression)
    return all(_is_known(each, moment) for each in expression.operands)


def _tightest(ends: list[Expression], upper: bool, *, thorough: bool = True) -> Expression | None:
    def implies(tight: Expression, loose: Expression) -> bool:
        slack = loose - tight if upper else tight - loose
        least = extreme(slack, upper=False) if thorough else slack.value
        return least is not None and least >= 0

    joiner = "min" if upper else "max"
    flat = [part for end in ends for part in (end.operands if end.operator == joiner else [end])]
    kept: list[Expression] = []
    for candidate in dict.fromkeys(flat):
        if not any(implies(other, candidate) for other in kept):
            kept = [*(other for other in kept if not implies(candidate, other)), candidate]
    return joined(joiner, kept) if kept else None
