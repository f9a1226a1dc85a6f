"""Rules on the sum of a row, or of a value over the turns of a loop."""

from judge.statements.math.algebra import limits_on
from judge.statements.math.expressions import Expression, Operation, Unread
from judge.statements.shape import Over, Position, Span, Use, Variable, uses_in, variables_in
from judge.statements.solving.bounds import extreme

_OF_A_ROW = ("sum", "max", "min", "gcd")


def limits_a_sum(formula: Expression) -> bool:
    """Whether its last variable is added up, and compared with something. If so, it is enforced."""
    formula = formula.replaced(without_position)
    last = variables_in(formula)[-1:]
    for total in (part for part in formula.parts() if part.operator == "sum"):
        if variables_in(total)[-1:] == last and (limits := limits_on(total, formula)):
            ends = {upper: with_finished_rows(end) for end, upper in limits}
            limit_sum(total.operands[0], (ends.get(False), ends.get(True)))
            return True
    return False


def without_position(leaf: Expression) -> Expression:
    match leaf:
        case Use(variable, (Position(),)):
            return Use(variable)
    return leaf


def with_finished_rows(formula: Expression) -> Expression:
    """`max(A_i)` is a function of all the values of A."""
    for part in formula.parts():
        match part:
            case Operation(function, (Use(row, () | (Position(),)),)) if function in _OF_A_ROW:
                if row.kind == "int" and row.is_row and not row.column_of:
                    formula = formula.swapped(part, Over(function, Use(row), row))
    return formula


def limit_sum(term: Expression, span: Span, *, over_input: bool = False) -> None:
    """The span is of the sum of the term, within one row or else over the whole input."""
    for string in (each for each in variables_in(term) if each.is_text):
        exact = (end.expression for end in string.lows if end in string.highs and not end.when)
        length = next(exact, string.size)
        term = (
            length if term == Use(string) else term.swapped(Operation("abs", Use(string)), length)
        )
    low, high = span
    ends = [end for end in span if end]
    if not variables_in(term) or any(end.has("sum") for end in ends):
        raise Unread
    owner = variables_in(term)[-1]
    keep_terms_below(term, high)
    if not all(map(owner.can_see, uses_in(*ends))):
        raise Unread
    is_row = owner.is_row and term == Use(owner) and owner.kind == "int"
    if is_row and not (over_input and owner.loops):
        old_low, old_high = owner.options.get("sum", (None, None))
        owner.options["sum"] = (low or old_low, high or old_high)
        if owner.column_of and not (low or old_low):
            raise Unread  # it may be meant for all the rows together
        return
    if (
        high is None
        or not (owner.loops or owner.is_row)
        or (owner.is_row and not (is_row or owner.is_text))
    ):
        raise Unread
    _set_total(owner, term, high)
    if low:  # the upper limit is still of use
        raise Unread


def keep_terms_below(term: Expression, most: Expression | None) -> None:
    """If nothing is negative, no term is above a sum, and no factor above a product."""
    if most and _has_no_negatives(term) and not term.has("-", "/", "//"):
        for variable in variables_in(term):
            variable.ceilings.append(most)


def _has_no_negatives(term: Expression) -> bool:
    for variable in variables_in(term):
        least = extreme(variable.size, upper=False) or 0
        if least < 0 or (not variable.is_text and "-" in variable.letters_seen):
            return False
    return True


def _set_total(owner: Variable, term: Expression, most: Expression) -> None:
    is_of_each_case = variables_in(most) and any(loop.cases for loop in owner.loops)
    has_another = owner.options.get("total", most) != most or owner.options.get("of", term) != term
    if is_of_each_case or has_another or not _has_no_negatives(term):
        raise Unread
    owner.options["total"] = most
    if term != owner.size:
        owner.options["of"] = term
