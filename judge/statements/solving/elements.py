"""Rules that compare the elements of a row, a column or a square with each other."""

from itertools import combinations, pairwise

from judge.statements.math.expressions import Expression, Name, Number, Operation, Text, Unread
from judge.statements.shape import Earlier, Use, Variable
from judge.statements.solving.enforcing import enforce, of_kind
from judge.statements.solving.names import Scope

_Pair = tuple[Expression, Expression]


def compare_elements(scope: Scope, formula: Expression, when: Expression | None) -> bool:
    """Whether the formula is such a rule. If it is, it is enforced."""
    match formula, when:
        case _, Operation():
            return False
        case Operation("ordered", (name, Text(sign))), _:
            put_in_order(scope.listed([name]), sign)
        case Operation("<" | "<=" as sign, pair), _ if (gap := _gap(scope, *pair)) is not None:
            if len({name.indices[:-1] for name in formula.find(Name)}) > 1:
                raise Unread  # it is about the columns of a block
            put_in_order(scope.listed(pair[:1]), sign if gap >= 0 else sign.replace("<", ">"))
        case Operation("=", (Name(family, (i, j)) as name, other)), _ if scope.is_index(i):
            if other == Name(family, (j, i)):
                _square(scope.listed([name])).overall["symmetric"] = True
            elif i == j and isinstance(other, Number | Text):
                square = _square(scope.listed([name]))
                square.overall["diagonal"] = of_kind(other, square)
            else:
                return False
        case _:
            return _keep_apart(scope, _unequal_pairs(formula))
    return True


def put_in_order(variables: list[Variable], sign: str) -> None:
    are_several = len(variables) > 1 or any(each.dimensions for each in variables)
    if not are_several or sign not in ("<", "<=", ">", ">="):
        raise Unread
    if any(each.kind != "int" or each.head for each in variables):
        raise Unread
    is_strict_already = variables[0].options.get("sorted") == sign[0]  # words may be looser
    if len(variables) == 1 and not is_strict_already:
        variables[0].options["sorted"] = sign
    for before, after in pairwise(variables if "<" in sign else variables[::-1]):
        enforce(Operation(sign.replace(">", "<"), Use(before), Use(after)))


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
        first.options["distinct"] = True
    elif not loop:
        make_unequal(variables)
    elif all(each.within == first.within and not each.is_row for each in variables):
        if loop.distinct not in ([], variables):
            raise Unread
        loop.distinct = variables
    else:
        raise Unread


def make_unequal(variables: list[Variable]) -> None:
    """Single values, such as the two ends of an edge."""
    if len(variables) < 2 or any(each.is_row for each in variables):
        raise Unread
    for earlier, later in combinations(variables, 2):
        enforce(Operation("!=", Use(earlier), Use(later)))


def make_disjoint(variables: list[Variable]) -> None:
    """No value of one row or column occurs in another."""
    if len(variables) < 2 or any(each.kind != "int" or each.head for each in variables):
        raise Unread
    if any(each.dimensions != 1 for each in variables):
        raise Unread
    for earlier, later in combinations(sorted(variables, key=lambda each: each.order), 2):
        later.tests.append(Operation("not in", Use(later), Earlier(earlier)))
        if earlier.run is later.run:
            earlier.tests.append(Operation("not in", Use(earlier), Earlier(later)))


def make_neighbours_differ(variables: list[Variable]) -> None:
    if len(variables) != 1 or variables[0].dimensions != 1:
        raise Unread
    variables[0].options["neighbours_differ"] = True


def _keep_apart(scope: Scope, pairs: list[_Pair]) -> bool:
    variables = scope.listed([left for left, _ in pairs])
    gaps = {_gap(scope, *pair) for pair in pairs}
    match pairs:
        case [(Name(u, (i,)), Name(v, (j,))), (Name(second), Name(first))] if u != v and i != j:
            # `(u_i, v_i) ≠ (v_j, u_j)` makes the edges of a graph undirected.
            if (first, second) != (u, v) or not (variables and variables[0].column_of):
                return False
            variables[0].column_of.graph |= {"no repeats", "undirected"}
        case [(Name(_, (i, _)), Name(_, (j, _)))] if gaps == {0} and len(variables) == 1:
            # The indices that differ tell whether it is about each line or the whole block.
            (variables[0].options if i == j else variables[0].overall)["distinct"] = True
        case [(Name(u, (i,)) as left, Name(v, (j,)) as right)] if u != v and i != j:
            if scope.is_whole(left) or not (scope.is_index(i) and scope.is_index(j)):
                return False
            make_disjoint(scope.listed([left, right]))
        case _ if gaps == {0}:
            make_distinct(variables)
        case _ if gaps in ({1}, {-1}) and not any(each.column_of for each in variables):
            make_neighbours_differ(variables)
        case _:
            return False
    return True


def _square(variables: list[Variable]) -> Variable:
    if len(variables) != 1 or variables[0].dimensions != 2:
        raise Unread
    return variables[0]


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
    """1 or -1 for neighbours, 0 for any two, None if these are not two such elements."""
    if not (isinstance(left, Name) and isinstance(right, Name) and left.family == right.family):
        return None
    differing = [(a, b) for a, b in zip(left.indices, right.indices, strict=False) if a != b]
    if scope.is_whole(left) or not differing or not all(map(scope.indices_in, differing[0])):
        return None
    one, other = differing[0]
    if isinstance(one, Name) and isinstance(other, Name):
        return 0
    gap = (other - one).value
    return int(gap) if gap and abs(gap) == len(differing) == 1 else None
