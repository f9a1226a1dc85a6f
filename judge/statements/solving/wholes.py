"""Rules about all values of a row, a column or a grid together: `some A_i is 0`, or their gcd.

Most cannot be built in, so they are required afterwards. Only rules that chance often meets
belong here: with any other, nearly every input that survives would be trivial.
"""

from judge.statements.math.expressions import (
    ANY_INDEX,
    ONE,
    Expression,
    Operation,
    Recall,
    Text,
    Use,
    is_operation,
    leaves,
    parts_of,
    substituted,
)
from judge.statements.shape import Variable
from judge.statements.solving.names import Unread

_FUNCTIONS = ("sum", "max", "min", "gcd")


def every(variable: Variable) -> Recall:
    """All its values, once they are known. A column is from now on remembered."""
    is_whole_block = variable.dimensions == 2 and variable.is_kept_whole
    if variable.head or not (variable.dimensions == 1 or is_whole_block):
        raise Unread
    if variable.dimensions == 1 and variable.column_of:
        variable.recalled.add("by index")
    return Recall("every", variable)


def require_overall(formula: Expression) -> None:
    """It is tested after the last variable that it mentions."""
    mentioned = [leaf for leaf in leaves(formula) if isinstance(leaf, Use | Recall)]
    wholes = [leaf.variable for leaf in mentioned if isinstance(leaf, Recall)]
    others = [leaf.variable for leaf in mentioned if leaf.variable not in wholes]
    owner = max(wholes + others, key=lambda each: each.order)
    if owner not in wholes or any(each.dimensions for each in others):
        raise Unread
    owner.overall.append(formula)


def require_somewhere(formula: Expression, *, only_once: bool = False) -> None:
    """The formula holds for some element. Where that is an equality, it is built in."""
    most = ONE if only_once else None
    match formula:
        case Operation("=", (Use() as use, Text(letter))) if _is_any_letter(use):
            use.variable.counts[letter] = (ONE, most)
            return
    uses = [leaf for leaf in leaves(formula) if isinstance(leaf, Use)]
    many = {use.variable for use in uses if use.variable.dimensions}
    if len(many) != 1 or any(set(use.element) - {ANY_INDEX} for use in uses):
        raise Unread
    [variable] = many
    any_letter = Use(variable, (ANY_INDEX,))
    each = substituted(formula, lambda leaf: Use(variable) if leaf == any_letter else leaf)
    test = Operation("over", (Text("sum" if only_once else "any"), each, every(variable)))
    require_overall(Operation("=", (test, ONE)) if only_once else test)


def has_function_of_all(formula: Expression) -> bool:
    return any(map(_is_function_of_all, parts_of(formula)))


def with_all_values(expression: Expression) -> Expression:
    """`max(A_i)` as a function of the finished row."""
    if not isinstance(expression, Operation):
        return expression
    if _is_function_of_all(expression):
        [use] = expression.operands
        assert isinstance(use, Use)
        return Operation("over", (Text(expression.operator), use, every(use.variable)))
    return Operation(expression.operator, tuple(map(with_all_values, expression.operands)))


def _is_function_of_all(expression: Expression) -> bool:
    match expression:
        case Operation(_, (Use(variable, ()),)) if is_operation(expression, *_FUNCTIONS):
            return variable.kind == "int" and variable.dimensions > 0
    return False


def _is_any_letter(use: Use) -> bool:
    variable, element = use
    return variable.is_kept_whole and (element == (ANY_INDEX,) or (variable.joined and not element))
