"""The bounds that a relation gives to each of its variables."""

from fractions import Fraction

from judge.statements.math.expressions import (
    Expression,
    Limit,
    Name,
    Number,
    Operation,
    Position,
    Use,
    isolated,
    leaves,
    minus,
    operation,
    substituted,
)
from judge.statements.shape import End, Variable

_LENGTH = Name("length")
_USUAL_DECIMALS = 6


def size_of(variable: Variable) -> Expression:
    """What the variable's bounds are for."""
    return Operation("abs", (Use(variable),)) if variable.kind == "text" else Use(variable)


def letter_place(string: Variable, index: Expression) -> int | None:
    """Python's index of that letter, if it is a fixed distance from either end."""
    place = minus(index, string.first)
    lengths = [string.count, *(bound.expression for bound in string.lows if bound in string.highs)]
    from_either_end = [place, *(minus(place, length) for length in lengths if length)]
    fixed = (int(each.value) for each in from_either_end if isinstance(each, Number))
    return None if string.is_row else next(fixed, None)


def add_bounds(formula: Operation, owner: Variable, when: Expression | None) -> bool:
    """Whether the owner's bounds say it all. Earlier variables get theirs too, to leave it room."""
    if when is None:
        loose = substituted(formula, without_position)
        used = [leaf for leaf in leaves(loose) if isinstance(leaf, Use) and not leaf.element]
        for variable in {use.variable for use in used} - {owner}:
            limits = _limits(loose, variable)
            _add(variable, [each for each in limits if not _is_share_of_a_product(each)], None)
    limits = _limits(formula, owner)
    _add(owner, limits, when)
    return bool(limits)


def add_loose_bound(formula: Expression) -> None:
    """`K ≤ A_N` and `K ≤ max A_i` keep K within the bounds of A, even if they stay unread."""
    match formula:
        case Operation("<" | "<=", (Use(variable, ()), limit)) if variable.kind == "int":
            match limit:
                case Use(other, (_, *_)) | Operation("max" | "min", (Use(other),)):
                    if other.kind == "int" and other.run not in (None, variable.run):
                        variable.highs.append(End(Use(other)))


def add_hull(formula: Operation, owner: Variable, when: Expression | None) -> None:
    """`x = -1 or 1 ≤ x ≤ N` lies between -1 and N."""
    if formula.operator != "or":
        return
    for upper, joiner in ((False, "min"), (True, "max")):
        ends = [_end_of(option, owner, upper) for option in formula.operands]
        if all(ends):
            hull = operation(joiner, *dict.fromkeys(filter(None, ends)))
            _add(owner, [Limit(hull, upper)], when)


def _add(variable: Variable, limits: list[Limit], when: Expression | None) -> None:
    for expression, upper in limits:
        (variable.highs if upper else variable.lows).append(End(expression, when))


def _is_share_of_a_product(limit: Limit) -> bool:
    """`M ≤ H × W` would give W the least value M / H, which says nothing while M is unknown."""
    match limit:
        case Limit(Operation("//", (_, divisor)), False):
            return not isinstance(divisor, Number)
    return False


def without_position(leaf: Expression) -> Expression:
    match leaf:
        case Use(variable, (Position(),)):
            return Use(variable)
    return leaf


def _end_of(option: Expression, owner: Variable, upper: bool) -> Expression | None:
    if isinstance(option, Operation) and option.operator == "and":
        return next(filter(None, (_end_of(part, owner, upper) for part in option.operands)), None)
    return next((end for end, side in _limits(option, owner) if side == upper), None)


def _limits(formula: Expression, variable: Variable) -> list[Limit]:
    if not (isinstance(formula, Operation) and formula.operator in ("<", "<=", "=")):
        return []
    sides = [_with_length_marked(side, variable) for side in formula.operands]
    unknown = _LENGTH if variable.kind == "text" else Use(variable)
    whole = variable.kind != "real"
    step = Fraction(1) if whole else Fraction(1, 10 ** (variable.digits or _USUAL_DECIMALS))
    gap = step if formula.operator == "<" else Fraction(0)
    orders = [sides, sides[::-1]] if formula.operator == "=" else [sides]
    limits = [isolated(unknown, smaller, larger, gap, whole=whole) for smaller, larger in orders]
    return list(filter(None, limits)) if all(limits) else []


def _with_length_marked(expression: Expression, variable: Variable) -> Expression:
    if variable.kind == "text" and expression == size_of(variable):
        return _LENGTH
    if isinstance(expression, Operation):
        operands = (_with_length_marked(each, variable) for each in expression.operands)
        return Operation(expression.operator, tuple(operands))
    return expression
