"""Rules that compare two elements of the same variables: their order, and being different."""

from itertools import combinations, pairwise

from judge.statements.math.expressions import (
    ONE,
    ZERO,
    Expression,
    Name,
    Number,
    Operation,
    Recall,
    Text,
    Use,
    minus,
    plus,
)
from judge.statements.shape import Tally, Variable
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.names import Scope, Unread

_Pair = tuple[Expression, Expression]


def compare_elements(scope: Scope, formula: Expression) -> bool:
    """Whether the formula is such a rule. If it is, it is enforced."""
    match formula:
        case Operation("ordered", (name, Text(sign))):
            put_in_order(scope.listed([name]), sign)
            return True
        case Operation("<" | "<=" as sign, (left, right)):
            gap = _gap(scope, left, right)
            if gap is not None:
                put_in_order(scope.listed([left]), sign if gap >= 0 else sign.replace("<", ">"))
            return gap is not None
        case Operation("!=", (Name(family, (i,)) as left, Name(other, (j,)) as right)):
            are_any_two = i != j and scope.is_index(i) and scope.is_index(j)
            if family != other and are_any_two and not scope.is_whole(left):
                make_disjoint(scope.listed([left, right]))
                return True
    pairs = _unequal_pairs(formula)
    if _is_about_both_directions(scope, pairs):
        return True
    gaps = {_gap(scope, *pair) for pair in pairs}
    if len(gaps) != 1 or None in gaps:
        return False
    variables = scope.listed([left for left, _ in pairs])
    if gaps != {0}:
        if any(each.column_of for each in variables):
            return False
        make_neighbours_differ(variables)
    elif len(variables) == 1 and variables[0].dimensions == 2:
        _make_distinct_in_block(variables[0], *pairs[0])
    else:
        make_distinct(variables)
    return True


def put_in_order(variables: list[Variable], sign: str) -> None:
    if not variables or sign not in ("<", "<=", ">", ">="):
        raise Unread
    if any(each.kind != "int" for each in variables):
        raise Unread
    is_strict_already = variables[0].sorted == sign[0]  # words may repeat a formula loosely
    if len(variables) == 1 and variables[0].dimensions and not is_strict_already:
        variables[0].sorted = sign
    for before, after in pairwise(variables if "<" in sign else variables[::-1]):
        enforce(Operation(sign.replace(">", "<"), (Use(before), Use(after))))


def make_distinct(variables: list[Variable]) -> None:
    """Several columns of one loop differ as a tuple."""
    if not variables or any(each.head for each in variables if not each.is_row):
        raise Unread
    first, loop = variables[0], variables[0].column_of
    if (
        len(variables) == 1
        and first.dimensions
        and (first.is_row or first.kind == "int" or not loop)
    ):
        first.traits.add("distinct")
    elif loop and all(each.within == first.within and not each.is_row for each in variables):
        if loop.distinct not in ([], variables):
            raise Unread
        loop.distinct = variables
    elif len(variables) > 1 and not loop:
        make_unequal(variables)
    else:
        raise Unread


def set_tally(variable: Variable, tally: Tally) -> None:
    if variable.tally or variable.head or variable.kind != "int" or not variable.dimensions:
        raise Unread
    if variable.dimensions == 1 and variable.column_of:
        variable.recalled.add("by index")
    variable.tally = tally


def distinct_except(variable: Variable, blank: Number) -> None:
    """A small number, such as -1, stands for a missing value and may repeat."""
    if blank.value not in (-1, 0):
        raise Unread
    set_tally(variable, Tally(plus(blank, 1), None, ZERO, ONE))


def make_unequal(variables: list[Variable]) -> None:
    """Single values, such as the two ends of an edge."""
    if any(each.is_row for each in variables):
        raise Unread
    for earlier, later in combinations(variables, 2):
        enforce(Operation("!=", (Use(earlier), Use(later))))


def make_disjoint(variables: list[Variable]) -> None:
    """No value of one row or column occurs in another. One of them may be a single value."""
    variables = sorted(variables, key=lambda each: each.order)
    if len(variables) < 2 or any(each.kind != "int" or each.dimensions > 1 for each in variables):
        raise Unread
    for earlier, later in combinations(variables, 2):
        if earlier.head:
            raise Unread
        _avoid(later, earlier)
        if earlier.column_of and earlier.column_of is later.column_of:
            _avoid(earlier, later)


def _avoid(variable: Variable, other: Variable) -> None:
    if other.dimensions:
        other.recalled.add("set")
        variable.tests.append(Operation("∉", (Use(variable), Recall("set", other))))
    else:
        variable.tests.append(Operation("!=", (Use(variable), Use(other))))


def _is_about_both_directions(scope: Scope, pairs: list[_Pair]) -> bool:
    """`(u_i, v_i) ≠ (v_j, u_j)` makes the edges of a graph undirected."""
    match pairs:
        case [(Name(u, (i,)), Name(v, (j,))), (Name(second), Name(first))] if i != j:
            ends = scope.listed([left for left, _ in pairs])
            if (first, second) == (u, v) and len(ends) == 2 and (loop := ends[0].column_of):
                loop.graph |= {"no repeats", "undirected"}
                return True
    return False


def make_neighbours_differ(variables: list[Variable]) -> None:
    if len(variables) != 1 or variables[0].dimensions != 1 or variables[0].column_of:
        raise Unread
    variables[0].traits.add("neighbours_differ")


def _make_distinct_in_block(variable: Variable, left: Expression, right: Expression) -> None:
    """The indices that differ tell whether it is about a line, all lines, or the whole block."""
    assert isinstance(left, Name) and isinstance(right, Name)
    differing = [a != b for a, b in zip(left.indices, right.indices, strict=False)]
    if differing == [False, True]:
        variable.traits.add("distinct")
    elif differing == [True, True] and variable.kind == "int":
        variable.traits.add("distinct_in_block")
    elif differing == [True]:
        make_distinct([variable])
    else:
        raise Unread


def _unequal_pairs(formula: Expression) -> list[_Pair]:
    """`(a, b) ≠ (c, d)` and `a ≠ c or b ≠ d` give the same pairs."""
    match formula:
        case Operation("!=", (Operation("tuple", lefts), Operation("tuple", rights))):
            return list(zip(lefts, rights, strict=False))
        case Operation("!=", (left, right)):
            return [(left, right)]
        case Operation("or", parts) if all(map(_unequal_pairs, parts)):
            return [pair for part in parts for pair in _unequal_pairs(part)]
    return []


def _gap(scope: Scope, left: Expression, right: Expression) -> int | None:
    """1 or -1 for neighbours, 0 for any two, None if these are not two of a kind."""
    if not (isinstance(left, Name) and isinstance(right, Name) and left.family == right.family):
        return None
    if scope.is_whole(left):
        return None
    differing = [(a, b) for a, b in zip(left.indices, right.indices, strict=False) if a != b]
    if not differing or not all(map(scope.has_index, differing[0])):
        return None
    gap = minus(differing[0][1], differing[0][0])
    if not isinstance(gap, Number):
        return 0
    if abs(gap.value) != 1:
        raise Unread
    return int(gap.value)
