"""From a formula whose names are variables to bounds, options and tests.

A rule belongs to its owner: the variable in it that comes last in the input.
"""

from fractions import Fraction
from string import digits

from judge.statements.language.alphabets import spelled
from judge.statements.math.algebra import Limit, limits_on
from judge.statements.math.expressions import (
    ANY_INDEX,
    ONE,
    ZERO,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Unread,
    joined,
)
from judge.statements.shape import End, Over, Position, Use, Variable, uses_in, variables_in
from judge.statements.solving.counts import add_count, allow
from judge.statements.solving.sums import limits_a_sum, with_finished_rows, without_position

_UNWRITABLE = ("sum", "series", "…", "ordered", "interval", "some", "one")
_USUAL_DECIMALS = 6


def enforce(formula: Expression, when: Expression | None = None) -> None:
    stated = [_simplified(when)] if when else []
    for part in _simplified(formula).conjuncts():
        if not part.operator:
            raise Unread
        if conditions := stated + _where_it_has_elements(part):
            _give_to_owner(part, joined("and", conditions))
        elif part.operator in ("some", "one"):
            _require_somewhere(_simplified(*part.operands), only_once=part.operator == "one")
        elif not (_is_trivial(part) or _spells(part) or limits_a_sum(part)):
            _give_to_owner(with_finished_rows(part), None)


def _simplified(formula: Expression) -> Expression:
    """It has no sets and no absolute value that is bounded above, and it has texts where due."""
    match formula:
        case Operation("and" | "or" as joint, parts):
            formula = joined(joint, list(map(_simplified, parts)))
            return _as_range(formula) or formula
        case Operation("<=", (Number(1), Operation("*", sizes))):
            return _simplified(Operation("and", *(Operation("<=", 1, each) for each in sizes)))
        case Operation("<" | "<=" as sign, (value, Operation("min", (_, _, *_) as limits))):
            return _simplified(Operation("and", *(Operation(sign, value, end) for end in limits)))
        case Operation("∈", (value, Operation("interval", (low, high)))):
            return _within(value, low, high)
        case Operation("∈", (value, Operation("tuple", (Operation("series", (low, high)), *rest)))):
            return _within(value, low, [high, *rest][-1])
        case Operation("∈", (value, Operation("tuple", items))):
            return _simplified(Operation("or", *(Operation("=", value, each) for each in items)))
        case Operation("<" | "<=" as sign, (Operation("abs", (inner,)), end)) if not _is_text(
            inner
        ):
            return Operation("and", Operation(sign, -end, inner), Operation(sign, inner, end))
        case Operation("=" | "!=" as sign, (Use() as use, Number() | Text() as value)) | Operation(
            "=" | "!=" as sign, (Number() | Text() as value, Use() as use)
        ):
            return Operation(sign, use, of_kind(value, use.variable))
    return formula


def _is_text(expression: Expression) -> bool:
    return isinstance(expression, Use) and expression.variable.is_text


def _within(value: Expression, low: Expression, high: Expression) -> Expression:
    return Operation("and", Operation("<=", low, value), Operation("<=", value, high))


def _choices(formula: Expression) -> tuple[Use, list[Expression]] | None:
    """If it says that one value is one of some constants."""
    options = formula.operands if formula.operator == "or" else (formula,)
    if any(each.operator != "=" for each in options):
        return None
    uses, values = zip(*(each.operands for each in options), strict=True)
    are_constants = all(isinstance(each, Number | Text) for each in values)
    is_of_one = len(set(uses)) == 1 and isinstance(uses[0], Use)
    return (uses[0], list(values)) if are_constants and is_of_one else None


def _as_range(formula: Expression) -> Expression | None:
    """`t = 1 or t = 2 or t = 3`."""
    match _choices(formula):
        case Use(Variable(kind="int")) as use, [_, _, *_] as options:
            values = {each.value or 0 for each in options}
            if max(values) - min(values) == len(values) - 1:
                return _within(use, Number(min(values)), Number(max(values)))
    return None


def of_kind(constant: Expression, variable: Variable) -> Expression:
    """Digits may be written as a number or in quotes, whatever the variable is."""
    text = constant.text if isinstance(constant, Text) else str(constant.value)
    if variable.is_text:
        return Text(text)
    if isinstance(constant, Text) and not text.removeprefix("-").isdecimal():
        raise Unread
    return Number(Fraction(text)) if isinstance(constant, Text) else constant


def _where_it_has_elements(formula: Expression) -> list[Expression]:
    """`A_{i-1}` is there only from the second place on."""
    indices = {index for use in uses_in(formula) for index in use.element}
    places = [(place, (index - place).value) for index in indices for place in index.find(Position)]
    return [Operation("<=", place.of.first - step, place) for place, step in places if step]


def _is_trivial(formula: Expression) -> bool:
    match formula:
        case Operation("<=", (Number(0), Operation("abs", (inner,)))):
            return not _is_text(inner)
        case Operation("=" | "<=", (left, right)):
            return left - right == ZERO
    return False


def _spells(formula: Expression) -> bool:
    """Whether it gives the words or the letters of a text. If it does, they are set."""
    match _choices(formula), formula:
        case (Use(Variable(kind="text") as text, () | (Name(),) as element), options), _:
            allow(text, spelled(options), as_letters=bool(element))
        case _, Operation("<" | "<=", (Number(), use) | (use, Number())) if _is_text(use):
            # As `1 ≤ A_{i,j} ≤ 9`, where the digits are written with nothing between them.
            assert isinstance(use, Use)
            text, end = use.variable, formula.find(Number)[0].value
            if not text.joined or end > len(digits):
                raise Unread
            slack = formula.operands[1] - formula.operands[0] - (formula.operator == "<")
            fit = {d for d in digits if ((slack.swapped(use, Number(int(d))) + 0).value or 0) >= 0}
            text.letters = [digit for digit in text.letters or digits if digit in fit]
        case _:
            return False
    return True


def _require_somewhere(formula: Expression, *, only_once: bool) -> None:
    """The formula holds for some element. Where that is an equality, it is built in."""
    many = [use for use in dict.fromkeys(uses_in(formula)) if use.variable.dimensions]
    if len(many) != 1 or set(many[0].element) - {ANY_INDEX}:
        raise Unread
    [use], variable = many, many[0].variable
    if (
        formula.operator == "="
        and (choices := _choices(formula))
        and (use.element or variable.is_row)
    ):
        add_count(variable.overall, choices[1][0], (ONE, ONE if only_once else None))
        return
    if variables_in(formula)[-1] is not variable or variable.dimensions != 1:
        raise Unread
    test = Over("sum" if only_once else "any", formula.swapped(use, Use(variable)), variable)
    _give_to_owner(Operation("=", test, 1) if only_once else test, None)


def _give_to_owner(formula: Expression, when: Expression | None) -> None:
    whole = Operation("or", when.negated(), formula) if when else formula
    uses = {*uses_in(whole)}
    wholes = [each.variable for each in whole.find(Over)]
    present = [use.variable for use in uses if not use.is_of_an_earlier_turn] + wholes
    if "<" in formula.operator and any(map(_is_text, formula.operands)):
        raise Unread
    if not present or whole.has(*_UNWRITABLE) or any(ANY_INDEX in use.element for use in uses):
        raise Unread
    owner = max(present, key=lambda each: each.order)
    own = {use for use in uses if use.variable is owner and not use.is_of_an_earlier_turn}
    match formula, when:
        case Operation("<" | "<=", (Use(value, ()), Use(_, (_, *_)) | Over() as end)), None:
            value.ceilings.append(end)  # `K ≤ A_N` bounds K, even if it stays unread
    for use in uses - own:
        if not owner.can_see(use) or (use.variable.is_row and not use.element):
            raise Unread
    if any(use.element for use in own):
        _about_element(whole, own)
    elif owner in wholes or (when and Use(owner) in when.parts()):
        owner.tests.append(whole)
    elif not _add_bounds(formula, owner, when):
        for variable in variables_in(formula):
            if variable is owner or not (when or variable.highs):
                _add_hull(formula, variable, when)
        owner.tests.append(whole)


def _about_element(whole: Expression, own: set[Use]) -> None:
    """Such as `A_1 = 0`: a rule that holds at one index, or a test of the finished row."""
    use = next(iter(own))
    owner = use.variable
    is_of_one_place = len(own) == len(use.element) == 1
    if is_of_one_place and owner.run and owner.kind == "int":
        enforce(whole.swapped(use, Use(owner)), Operation("=", Position(owner.run), *use.element))
    elif any(len(each.element) != owner.dimensions for each in own):
        raise Unread
    elif is_of_one_place and whole.operator in ("=", "!=") and whole.find(Text):
        [letter] = whole.find(Text)
        place = _letter_place(owner, *use.element)
        owner.options.setdefault("at", {})[place] = (
            letter.negated() if "!" in whole.operator else letter
        )
    else:
        owner.tests.append(whole)


def _letter_place(string: Variable, index: Expression) -> int:
    """Python's index of that letter, which must be a fixed distance from either end."""
    lengths = [string.size, *(end.expression for end in string.lows if end in string.highs)]
    for length in (ZERO, *lengths):
        if (place := (index - string.first - length).value) is not None and not string.is_row:
            return int(place)
    raise Unread


def _limits(formula: Expression, variable: Variable) -> list[Limit]:
    decimals = variable.options.get("digits", _USUAL_DECIMALS) if variable.kind == "real" else 0
    return [] if variable.joined else limits_on(variable.size, formula, Fraction(1, 10**decimals))


def _add_bounds(formula: Expression, owner: Variable, when: Expression | None) -> bool:
    """Whether the owner's bounds say it all. Earlier variables get theirs too, to leave it room."""
    loose = formula.replaced(without_position)
    others = {use.variable for use in loose.find(Use) if not use.element} - {owner}
    for variable in () if when else others:
        for end, upper in _limits(loose, variable):
            # `M ≤ H × W` would give W the least value M / H, which says nothing while M is unknown.
            if upper or end.operator != "//" or isinstance(end.operands[1], Number):
                variable.ends(upper=upper).append(End(end))
    limits = _limits(formula, owner)
    for end, upper in limits:
        owner.ends(upper=upper).append(End(end, when))
    return bool(limits)


def _add_hull(formula: Expression, variable: Variable, when: Expression | None) -> None:
    """`x = -1 or 1 ≤ x ≤ N` lies between -1 and N."""
    options = formula.operands if formula.operator == "or" else ()
    limits = [
        [end for each in one.conjuncts() for end in _limits(each, variable)] for one in options
    ]
    for upper, joiner in ((False, "min"), (True, "max")):
        ends = [next((end for end, side in each if side == upper), None) for each in limits]
        if ends and all(ends):
            hull = joined(joiner, list(dict.fromkeys(filter(None, ends)))).folded()
            variable.ends(upper=upper).append(End(hull, when))
