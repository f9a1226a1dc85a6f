"""From a formula whose names are variables to bounds, tests and requirements.

A rule belongs to its owner: the variable in it that comes last in the input.
"""

from string import digits

from judge.statements.math.expressions import (
    ANY_INDEX,
    Expression,
    Name,
    Number,
    Operation,
    Position,
    Text,
    Use,
    is_operation,
    leaves,
    minus,
    negation,
    number,
    parts_of,
    substituted,
)
from judge.statements.shape import Variable
from judge.statements.solving.limits import add_bounds, add_hull, add_loose_bound, letter_place
from judge.statements.solving.names import Unread
from judge.statements.solving.simplifying import is_text, simplified
from judge.statements.solving.sums import enforce_sum, limits_a_sum
from judge.statements.solving.wholes import (
    has_function_of_all,
    require_overall,
    require_somewhere,
    with_all_values,
)

_UNWRITABLE = ("sum", "series", "…", "ordered", "interval", "some", "one", "∉")


def enforce(formula: Expression, when: Expression | None = None) -> None:
    formula, when = simplified(formula), when and simplified(when)
    if when is None:
        add_loose_bound(formula)
    match formula:
        case Operation("and", parts):
            for part in parts:
                enforce(part, when)
        case Operation() if when is not None:
            _give_to_owner(formula, when)
        case Operation("some" | "one" as how, (claim,)):
            require_somewhere(simplified(claim), only_once=how == "one")
        case Operation() if limits_a_sum(formula):
            enforce_sum(formula)
        case Operation() if has_function_of_all(formula):
            require_overall(with_all_values(formula))
        case Operation():
            if not (_is_trivial(formula) or _set_options(formula) or _limit_digits(formula)):
                _give_to_owner(formula, None)
        case _:
            raise Unread


def _give_to_owner(formula: Operation, when: Expression | None) -> None:
    whole = formula if when is None else Operation("or", (negation(when), formula))
    uses = _uses(whole)
    if not uses or any(is_operation(part, *_UNWRITABLE) for part in parts_of(whole)):
        raise Unread
    if any(ANY_INDEX in use.element for use in uses):
        raise Unread
    owner = max((use.variable for use in uses), key=lambda each: each.order)
    if not all(owner.can_see(use) for use in uses if use.variable is not owner):
        raise Unread
    own = {use for use in uses if use.variable is owner}
    if any(use.variable.is_row and not use.element for use in uses if use not in own):
        raise Unread  # a whole row where one value is due
    for other, element in set(uses) - own:
        if element and other.column_of and other.dimensions == 1:
            other.recalled.add("by index")
    if any(use.element for use in own):
        _about_element(whole, own, when)
    elif when is not None and Use(owner) in leaves(when):
        _add_test(owner, whole)
    elif not add_bounds(formula, owner, when):
        add_hull(formula, owner, when)
        for other in {use.variable for use in uses} - {owner} if when is None else ():
            if not other.highs:
                add_hull(formula, other, None)
        _add_test(owner, whole)


def _add_test(owner: Variable, formula: Expression) -> None:
    if owner.kind == "int":
        owner.tests.append(formula)
    elif not owner.is_row:
        owner.requirements.append(formula)
    else:
        raise Unread


def _about_element(whole: Expression, own: set[Use], when: Expression | None) -> None:
    """Such as `A_1 = 0`: a bound that holds at one index, or a test of the finished row."""
    use = next(iter(own))
    owner = use.variable
    runs_over = owner if owner.count is not None else owner.column_of
    if when is None and _fixes_a_letter(whole):
        return
    if len(own) == len(use.element) == 1 and when is None and runs_over and owner.kind == "int":
        general = substituted(whole, lambda leaf: Use(owner) if leaf == use else leaf)
        enforce(general, Operation("=", (Position(runs_over), use.element[0])))
    elif all(len(each.element) == owner.dimensions for each in own) and owner.is_kept_whole:
        owner.requirements.append(whole)
    else:
        raise Unread


def _fixes_a_letter(formula: Expression) -> bool:
    """`S_1 = "a"`, or the same of the last letter, can be built in."""
    match formula:
        case Operation("=" | "!=" as sign, (Use(variable, (index,)), Text(letter))):
            place = letter_place(variable, index)
            if place is not None and len(letter) == 1 and variable.dimensions == 1:
                (variable.only_at if sign == "=" else variable.never_at)[place] = [letter]
                return True
    return False


def _uses(expression: Expression) -> list[Use]:
    """Those in indices too."""
    uses = [leaf for leaf in leaves(expression) if isinstance(leaf, Use)]
    return uses + [inner for use in uses for index in use.element for inner in _uses(index)]


def _is_trivial(formula: Operation) -> bool:
    if formula.operator not in ("=", "<="):
        return False
    if (
        formula.operator == "<="
        and formula.operands[0] == number(0)
        and is_operation(formula.operands[1], "abs")
        and not is_text(next(leaves(formula.operands[1])))
    ):
        return True
    slack = minus(formula.operands[1], formula.operands[0])
    return isinstance(slack, Number) and (
        slack.value == 0 or (slack.value > 0 and formula.operator == "<=")
    )


def _set_options(formula: Operation) -> bool:
    """`S = "a" or S = "b"` lists the words, or the letters, that a text can have."""
    options: dict[Use, list[str]] = {}
    for part in formula.operands if formula.operator == "or" else (formula,):
        match part:
            case Operation("=", (Use(_, () | (Name(),)) as use, Text(text))):
                options.setdefault(use, []).append(text)
            case _:
                return False
    if len(options) > 1:
        return False
    [(use, words)] = options.items()
    use.variable.allow(words, as_letters=bool(use.element))
    return True


def _limit_digits(formula: Operation) -> bool:
    """`1 ≤ A_{i,j} ≤ 9`, where the digits are written with nothing between them."""
    if formula.operator not in ("<", "<=") or not any(map(is_text, formula.operands)):
        return False
    strict = formula.operator == "<"
    match formula.operands:
        case (Number(low), Use(variable, element)):
            allowed = [digit for digit in digits if int(digit) >= low + strict]
        case (Use(variable, element), Number(high)) if high <= len(digits):
            allowed = [digit for digit in digits if int(digit) <= high - strict]
        case _:
            raise Unread
    if not (variable.joined or element == (ANY_INDEX,)):
        raise Unread
    variable.letters = [digit for digit in variable.letters or digits if digit in allowed]
    return True
