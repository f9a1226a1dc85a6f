"""Rules for a square matrix or grid: that it is symmetric, and what its diagonal holds."""

from judge.statements.math.expressions import Expression, Name, Number, Operation, Text, number
from judge.statements.rules.names import Scope, Unread
from judge.statements.shape import Bound, Variable


def shape_square(scope: Scope, formula: Expression) -> bool:
    """Whether the formula is such a rule. If it is, it is enforced."""
    match formula:
        case Operation("=", (Name(family, (i, j)) as name, Name(other, mirrored))):
            if (other, mirrored) == (family, (j, i)) and scope.is_index(i) and scope.is_index(j):
                _square(scope.listed([name])).traits.add("symmetric")
                return True
        case Operation("=", (Name(_, (i, j)) as name, Number() | Text() as value)):
            if i == j and scope.is_index(i):
                _set_diagonal(_square(scope.listed([name])), value)
                return True
    return False


def make_adjacency_matrix(variables: list[Variable], *, symmetric: bool, loops: bool) -> None:
    square = _square(variables)
    if square.kind == "text":
        square.letters = list("01")
    else:
        square.lows.append(Bound(number(0)))
        square.highs.append(Bound(number(1)))
    if symmetric:
        square.traits.add("symmetric")
    if not loops:
        _set_diagonal(square, number(0))


def _square(variables: list[Variable]) -> Variable:
    if len(variables) != 1 or variables[0].dimensions != 2 or not variables[0].is_kept_whole:
        raise Unread
    return variables[0]


def _set_diagonal(square: Variable, value: Number | Text) -> None:
    if square.kind == "text" and isinstance(value, Number):
        value = Text(str(value.value))
    if (square.kind == "text") != isinstance(value, Text):
        raise Unread
    square.diagonal = value
