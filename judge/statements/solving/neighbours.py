"""Formulas that tie an element to the one before it, or to its mirror image in a square."""

from judge.statements.math.expressions import (
    Expression,
    Name,
    Number,
    Operation,
    Position,
    Recall,
    Text,
    Use,
    leaves,
    minus,
    number,
    substituted,
)
from judge.statements.shape import Variable
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.names import Scope, Unread


def relate_neighbours(scope: Scope, formula: Expression) -> bool:
    """Whether the formula is such a rule, as `R_i < L_{i+1}` is. If it is, it is enforced."""
    names = [leaf for leaf in leaves(formula) if isinstance(leaf, Name)]
    shifts = {name: _shift(scope, name) for name in names}
    known = sorted({shift for shift in shifts.values() if shift is not None})
    if len(known) != 2 or known[1] - known[0] != 1:
        return False
    variables = {name: scope.listed([name]) for name in names if shifts[name] is not None}
    runs = {each.run for found in variables.values() for each in found}
    if len(runs) != 1 or any(len(found) != 1 for found in variables.values()):
        raise Unread
    [run] = runs
    if run is None or any(map(scope.is_index, names)):
        raise Unread

    first_order = min(found[0].order for found in variables.values())

    def resolved(leaf: Expression) -> Expression:
        if not isinstance(leaf, Name):
            return leaf
        if leaf not in variables:
            return _earlier_value(scope, leaf, before=first_order)
        [variable] = variables[leaf]
        is_letter = variable.kind == "text" and not (variable.count or variable.is_string)
        if variable.head or not (
            is_letter or (variable.dimensions == 1 and variable.kind != "text")
        ):
            raise Unread
        if shifts[leaf] == known[1]:
            return Use(variable)
        variable.recalled.add("by index")
        return Recall("previous", variable)

    enforce(substituted(formula, resolved), Operation("<", (number(run.first), Position(run))))
    return True


def _shift(scope: Scope, name: Name) -> int | None:
    """1 for `A_{i+1}`, and 0 for `A_i`."""
    letters = [leaf for index in name.indices for leaf in leaves(index) if scope.is_index(leaf)]
    if len(name.indices) != 1 or len(letters) != 1:
        return None
    shift = minus(name.indices[0], letters[0])
    return int(shift.value) if isinstance(shift, Number) else None


def _earlier_value(scope: Scope, name: Name, before: int) -> Expression:
    meaning = scope.meaning(name)
    if not isinstance(meaning, Use) or meaning.variable.order > before:
        raise Unread
    return meaning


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
