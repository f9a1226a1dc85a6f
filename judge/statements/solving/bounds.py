"""The bounds with which each value can be chosen, knowing only the values before it.

In `1 ≤ l ≤ r ≤ n`, the bound of `l` is `r`, which comes later. So `r` is replaced by its own
bound, `n`. Bounds that can never be the tightest are then dropped, to keep the description short.
"""

from fractions import Fraction

from judge.statements.math.expressions import (
    CannotCompute,
    Expression,
    Number,
    Operation,
    Position,
    Recall,
    Use,
    leaves,
    minus,
    operation,
    plus,
    sum_of,
    terms_of,
)
from judge.statements.shape import End, Variable

_Path = tuple[Variable, ...]  # those whose bounds are being followed

_DEEPEST = 8
_MOST_STEPS = 200  # of one search; tangled rules could make it take exponential time
_MONOTONIC = ("+", "-", "*", "/", "//", "^", "min", "max", "isqrt", "factorial")


def usable_bound(variable: Variable, *, upper: bool) -> Expression | None:
    """None if there is no bound on that side."""
    result = always = _tightest(_Search(variable).candidates(variable, upper, ()), upper)
    for expression, when in reversed(variable.highs if upper else variable.lows):
        known = when and _Search(variable).extreme(expression, upper, (variable,))
        if when is None or known is None:
            continue
        is_exception = End(expression, when) in (variable.lows if upper else variable.highs)
        narrower = _tightest([always, known], upper) if always else known
        if is_exception and _is_for_one_place(when):  # as `A_1 = -1` beside `1 ≤ A_i`
            narrower = known
        if result is None:  # the cases are taken to be complete
            result = known
        elif narrower and narrower != result:
            result = Operation("if", (when, narrower, result))
    return result


def _is_for_one_place(when: Expression) -> bool:
    return (
        isinstance(when, Operation)
        and when.operator == "="
        and isinstance(when.operands[0], Position)
    )


def extreme(expression: Expression, *, upper: bool) -> Fraction | None:
    """The most, or the least, that it can ever be."""
    constant = _Search(None).extreme(expression, upper, ())
    return constant.value if isinstance(constant, Number) else None


class _Search:
    """It works with what is known when `moment` is chosen. With no moment, nothing is known."""

    def __init__(self, moment: Variable | None) -> None:
        self._moment = moment
        self._steps = 0

    def candidates(self, variable: Variable, upper: bool, path: _Path) -> list[Expression]:
        bounds = variable.highs if upper else variable.lows
        always = dict.fromkeys(bound.expression for bound in bounds if bound.when is None)
        return list(filter(None, (self.extreme(each, upper, (*path, variable)) for each in always)))

    def extreme(self, expression: Expression, upper: bool, path: _Path) -> Expression | None:
        moment = self._moment
        if isinstance(expression, Number):
            return expression
        if moment and all(_is_known(leaf, moment) for leaf in leaves(expression)):
            return expression
        match expression:
            case Use(variable) | Operation("abs", (Use(Variable(kind="text") as variable),)):
                return self._of_variable(variable, upper, path)
            case Operation("count", (Use(variable), _)):
                return self._of_variable(variable, upper, path) if upper else Number(Fraction(0))
            case Position(over) if not upper:
                return Number(Fraction(over.first))
            case Position(over) if over.count is not None:
                return self.extreme(plus(over.count, over.first - 1), upper, path)
            case Operation("sum", (Use(row) as each,)) if row.count is not None:
                if moment and moment.can_see(each):
                    return expression
                return self.extreme(Operation("*", (row.count, each)), upper, path)
            case Operation(operator) if operator in _MONOTONIC:
                return self._of_operation(expression, upper, path)
        return None

    def _of_variable(self, variable: Variable, upper: bool, path: _Path) -> Expression | None:
        self._steps += 1
        if variable in path or len(path) > _DEEPEST or self._steps > _MOST_STEPS:
            return None if upper else _constant_low(variable)
        if variable.kind == "text" and variable.count is not None:
            return self.extreme(variable.count, upper, (*path, variable))
        return _tightest(self.candidates(variable, upper, path), upper, prune=False)

    def _of_operation(self, expression: Operation, upper: bool, path: _Path) -> Expression | None:
        operator, operands = expression
        falls = operator in ("-", "/", "//")
        negated = operator == "*" and any(
            isinstance(each, Number) and each.value < 0 for each in operands
        )
        known = [
            self.extreme(each, upper != (negated or (falls and place == 1)), path)
            for place, each in enumerate(operands)
        ]
        present = list(filter(None, known))
        one_is_enough = operator == ("min" if upper else "max")
        if len(present) < (1 if one_is_enough else len(known)):
            return None
        try:
            return sum_of(terms_of(operation(operator, *present)))
        except CannotCompute:
            return None


def _constant_low(variable: Variable) -> Expression | None:
    """All that can be said of it without going round in a circle."""
    lows = [low for low, when in variable.lows if when is None and isinstance(low, Number)]
    return max(lows, default=None)


def _is_known(leaf: Expression, moment: Variable) -> bool:
    if isinstance(leaf, Recall):
        return leaf.variable.run is moment.run
    if not isinstance(leaf, Use):
        return not isinstance(leaf, Position) or leaf.of is moment or leaf.of in moment.within
    if leaf.variable.is_row and not leaf.element:
        return False
    in_indices = (each for index in leaf.element for each in leaves(index))
    return moment.can_see(leaf) and all(_is_known(each, moment) for each in in_indices)


def _tightest(
    candidates: list[Expression], upper: bool, *, prune: bool = True
) -> Expression | None:
    joiner = "min" if upper else "max"
    flat: list[Expression] = []
    for each in candidates:
        flat += each.operands if isinstance(each, Operation) and each.operator == joiner else [each]
    kept: list[Expression] = []
    for candidate in dict.fromkeys(flat):
        if not any(_implies(other, candidate, upper, prune) for other in kept):
            kept = [other for other in kept if not _implies(candidate, other, upper, prune)]
            kept.append(candidate)
    if len(kept) > 1:
        return Operation(joiner, tuple(kept))
    return kept[0] if kept else None


def _implies(tight: Expression, loose: Expression, upper: bool, thorough: bool) -> bool:
    slack = minus(loose, tight) if upper else minus(tight, loose)
    if isinstance(slack, Number) or not thorough:
        return isinstance(slack, Number) and slack.value >= 0
    least = extreme(slack, upper=False)
    return least is not None and least >= 0
