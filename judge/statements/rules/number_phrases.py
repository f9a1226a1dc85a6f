"""Phrases that give bounds in words, and that say which numbers are allowed."""

import re
from itertools import product

from judge.statements.bounds import extreme, usable_bound
from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import any_of, pattern
from judge.statements.layout.prose.vocabulary import ORDINALS
from judge.statements.math.expressions import (
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Use,
    leaves,
    minus,
    negation,
    number,
    plus,
    remainder_is,
)
from judge.statements.rules.enforcing import enforce
from judge.statements.rules.formula_phrases import apply_formula
from judge.statements.rules.limits import size_of
from judge.statements.rules.names import Unread
from judge.statements.rules.strings import strings_of
from judge.statements.rules.vocabulary import (
    ABOVE,
    AMOUNT,
    AT_LEAST,
    AT_MOST,
    BELOW,
    INCLUSIVE,
    LETTER,
    LETTER_ADJECTIVES,
    NOT,
)
from judge.statements.rules.wording import Found, Phrase, Wording, is_number, is_text
from judge.statements.shape import Variable

_MOST_DECIMALS = 30
_LARGEST_SPELLED = 10**30  # chance seldom gives a longer number that lacks a digit
# These words before a bound, or a noun after it, show that it is not for a value of the input.
_DERIVED = any_of(
    r"\b(?:answer|result|sum|total|product|degree|difference|distance)\b",
    r"(?<!each )\bnumber of|\bthere (?:is|are)\b(?! <V>)",
)
_ONE_PLACE = r"\b(?:first|last|second|th|st|nd|rd)\b"
_NO_NOUN = (
    r"and|or|with|in|by|inclusive\w*|for|is|are|if|that|which|where|each|follows?|\w+ing|\w+ed"
)
_COUNTS_THINGS = rf" (?!(?:{_NO_NOUN})\b)[a-z]"
_OF_A_VALUE = r"(?:integer|number|value|element|each|all|coordinate|is|are|be)s? |<VE> "
_LETTERS_FOLLOW = rf" (?:and {AT_MOST} {AMOUNT} )?{INCLUSIVE}{LETTER_ADJECTIVES}{LETTER}s"
_RANGE = r"(?:(?:with)?in |from )(?:the )?(?:range|interval|segment|limits) (?:of )?"


def _limit(wording: Wording, found: Found, low: Expression | None, high: Expression | None) -> bool:
    if "absolute" in wording.words and low is None and high is not None:
        low = minus(number(0), high)
    sides = _limited(wording, found, upper=high is not None)
    for side in sides:
        ends = [(low, side), (side, high)]
        within: Expression = Operation(
            "and", tuple(Operation("<=", (a, b)) for a, b in ends if a and b)
        )
        if other := found.groupdict().get("other"):
            within = Operation("or", (within, Operation("=", (side, wording.amount(other)))))
        enforce(within)
    return bool(sides)


def _limited(wording: Wording, found: Found, *, upper: bool) -> list[Expression]:
    """What a bound in words is for. Prose gives one only to values that have none in a formula."""
    before, after = wording.before(found), wording.after(found)
    counts_letters = pattern(_LETTERS_FOLLOW).match(after)
    nearby = before if wording.listed else before[-50:]
    if pattern(_DERIVED).search(nearby.rpartition("consist")[2] if counts_letters else nearby):
        raise Unread
    if counts_letters or re.search(
        r"\blengths?\b(?:(?!consist|contain)[^.(]){0,60}(?:\( )?$", before
    ):
        subjects = strings_of(wording, found)
    elif re.match(_COUNTS_THINGS, after) or not pattern(_OF_A_VALUE).search(before):
        raise Unread
    elif explicit := pattern(r"(<E>) (?:(?:is|are) (?:[a-z-]+ ){0,3}|do |does |will )?$").search(
        before
    ):
        return list(map(wording.scope.meaning, wording.piece(explicit[1])))
    else:
        limits = [
            each for piece in pattern("<V>").findall(found[0]) for each in wording.named(piece)
        ]
        subjects = wording.subjects(found, lambda each: is_number(each) and each not in limits)
    unbounded = [each for each in subjects if _lacks_bound(each, upper=upper)]
    is_named = any(map(wording.named, pattern("<V>").findall(before[-30:])))
    is_about_all = re.match(r"all (?:the )?(?:numbers|integers|values) are\b", before)
    if wording.listed or (is_named and "guarantee" in before) or (is_about_all and not unbounded):
        return list(map(size_of, subjects))
    return list(map(size_of, unbounded))


def _lacks_bound(variable: Variable, *, upper: bool) -> bool:
    return not variable.joined and usable_bound(variable, upper=upper) is None


def _between(wording: Wording, found: Found) -> bool:
    has_texts = any(map(is_text, wording.shape.variables))
    if has_texts and re.search(rf"{LETTER}s? (?:\( )?$", wording.before(found)):
        return False  # an alphabet
    if re.search(r"\b(?:numbered|indexed)(?: [a-z]+){0,4} $", wording.before(found)):
        return False
    low = wording.amount(found["low"])
    if not isinstance(low, Number) and wording.explains(found):
        return False
    return _limit(wording, found, low, wording.amount(found["high"], 0))


def _interval(wording: Wording, found: Found) -> bool:
    match wording.amount(found[1], 0):
        case Operation("interval", (low, high)):
            return _limit(wording, found, low, high)
    raise Unread


def _at_most(wording: Wording, found: Found) -> bool:
    limit = wording.amount(found["limit"], 0)
    return _limit(wording, found, None, minus(limit, 1) if found["strict"] else limit)


def _at_least(wording: Wording, found: Found) -> bool:
    limit = wording.amount(found["limit"], 0)
    return _limit(wording, found, plus(limit, 1) if found["strict"] else limit, None)


def _sign(wording: Wording, found: Found) -> bool:
    if pattern(_DERIVED).search(wording.before(found)[-40:]) or wording.explains(found):
        return False
    subjects = wording.subjects(found, is_number)
    sign = "<" if found["positive"] else "!=" if found["not_zero"] else "<="
    for variable in subjects:
        if (
            sign == "!="
            or wording.listed
            or not any(isinstance(low.expression, Number) for low in variable.lows)
            or (len(subjects) == 1 and wording.named_subjects(found, is_number))
        ):
            enforce(Operation(sign, (number(0), Use(variable))))
    return True


def _none_is(wording: Wording, found: Found) -> bool:
    """As in `a and b are distinct, and neither of them is 0`."""
    lists = pattern("<V>").findall(wording.before(found))
    names = [name for each in lists for name in wording.piece(each)]
    if not names:
        raise Unread
    value = wording.piece(found["value"])[0]
    differences = tuple(Operation("!=", (name, value)) for name in names)
    apply_formula(wording, found, Operation("and", differences))
    return True


def _without_digit(wording: Wording, found: Found) -> bool:
    """`None of the digits of N is 0`, where N is a number and not a text."""
    numbers = [each for each in wording.named(found[1]) if each.kind == "int" and each.highs]
    if any((extreme(Use(each), upper=True) or 0) > _LARGEST_SPELLED for each in numbers):
        raise Unread
    for variable, digit in product(numbers, spelled(wording.piece(found[2]))):
        enforce(negation(Operation("in", (Text(digit), Operation("str", (Use(variable),))))))
    return bool(numbers)


def _triangle(wording: Wording, found: Found) -> bool:
    """`There is a triangle with sides a, b and c`."""
    sides = list(map(Use, wording.named(found[1])))
    if len(sides) != 3 or not wording.states_a_rule(found) or re.search(NOT, wording.words):
        return False
    a, b, c = sides
    for longest, others in ((a, plus(b, c)), (b, plus(a, c)), (c, plus(a, b))):
        enforce(Operation("<", (longest, others)))
    return True


def _one_of(wording: Wording, found: Found) -> bool:
    options, before = wording.piece(found["options"]), wording.before(found)
    if not wording.listed and (len(options) < 2 or re.search(r"\bif\b", before[-30:])):
        return False
    subject = pattern(r"(<V>) (?:each |will |can |must )?$").search(before)
    names = wording.piece(subject[1]) if subject and not re.search(LETTER, before) else ()
    textual = any(isinstance(each, Text) and not each.text.isdigit() for each in options)
    if names and all(isinstance(name, Name) for name in names) and not textual:
        equalities = (_one_of_formula(name, options) for name in names)
        apply_formula(wording, found, Operation("and", tuple(equalities)))
        return True
    if wording.listed and pattern(any_of(_DERIVED, _ONE_PLACE)).search(before):
        raise Unread
    textual |= any(isinstance(leaf, Text) for each in options for leaf in leaves(each))
    if len(options) < 2 and not textual:
        raise Unread
    of_letters = bool(re.search(LETTER, before))
    for variable in wording.subjects(found, is_text if textual or of_letters else lambda _: True):
        if is_text(variable):
            texts = spelled(options)
            if of_letters and len(texts) == 1:  # the letters are written together
                texts = list(texts[0])
            variable.allow(texts, as_letters=of_letters and variable.is_string)
        else:
            enforce(_one_of_formula(Use(variable), tuple(map(wording.scope.meaning, options))))
    return True


def _one_of_formula(value: Expression, options: tuple[Expression, ...]) -> Expression:
    return Operation("∈", (value, Operation("tuple", options)))


def _divisible(wording: Wording, found: Found) -> bool:
    if wording.explains(found) or re.search(r"\b(?:if|when|whether)\b", wording.before(found)):
        return False
    divisors = wording.piece(found["divisor"]) if found["divisor"] else (number(2),)
    negated = ("odd" in found[0]) != bool(re.search("not|neither|nor", found[0]))
    for side in _divided(wording, found):
        if "prime" in found[0]:
            enforce(Operation("prime", (side,)))
            continue
        for divisor in divisors:
            remainder = Operation("%", (side, wording.scope.meaning(divisor)))
            enforce(Operation("!=" if negated else "=", (remainder, number(0))))
    return True


def _divided(wording: Wording, found: Found) -> list[Expression]:
    before = wording.before(found)
    if pattern(_DERIVED).search(before.rpartition("(")[2]):
        raise Unread
    if re.search(r"\blength\b", before) or found[0].endswith("-length"):
        return list(map(size_of, strings_of(wording, found)))
    if subject := pattern(r"(<VE>) (?:is .{0,60})?$").search(before):
        items = wording.piece(subject[1])
        if any(isinstance(item, Operation) and item.operator != "series" for item in items):
            return [meaning for item in items for meaning in wording.scope.meanings(item)]
        if named := list(filter(is_number, wording.named(subject[1]))):
            return list(map(Use, named))
    if not pattern(r" (?:positive )?(?:integer|number)s? <V>").match(wording.after(found)):
        raise Unread
    return list(map(Use, wording.subjects(found, is_number)))


def _whole_quotient(wording: Wording, found: Found) -> bool:
    """`P / Q is an integer`."""
    match wording.piece(found[1]):
        case (Operation("/", (above, below)),):
            apply_formula(wording, found, remainder_is(above, below, number(0)))
            return True
    return False


def _decimals(wording: Wording, found: Found) -> bool:
    word = found["digits"]
    digits = number(ORDINALS.index(word) + 1) if word in ORDINALS else wording.amount(word)
    reals = [variable for variable in wording.shape.variables if variable.kind == "real"]
    if not (reals and isinstance(digits, Number) and digits.value < _MOST_DECIMALS):
        return False
    for variable in reals:
        variable.digits = int(digits.value)
    return True


_DECIMAL_PLACES = r"(?:decimal (?:places?|digits?)|digits? after(?: the)? (?:decimal )?point)"
_UP_TO = rf"(?:representable using )?(?:{AT_MOST}|exactly|with|to|has)"
_FROM_TO = rf"(?:between|from) (?P<low>{AMOUNT}) (?:and|to|through|up to) (?P<high>{AMOUNT})"
_BARE_FROM_TO = (
    r"(?:(?<=length )|(?<=\( )|(?<=range ))(?P<low><E>) (?:to|through|and) (?P<high><VE>)"
)
_LIMIT = rf"(?!once|twice)(?P<limit>{AMOUNT})"
_OR_OTHER = rf"(?: {INCLUSIVE}(?:, )?or (?P<other><E>))?"
_BEFORE_OPTIONS = any_of(
    r"either|one of|from|set|to|:|the|following|an?|each|all",
    r"(?:character|letter|string|number|integer|value|symbol)s?",
)
_IS_ONE_OF = rf"\b(?:is|are|be|either|equals?|equal)(?: {_BEFORE_OPTIONS})* (?P<options><LE>)"
_NOT_A_COUNT = r"(?! (?:[a-z]+ )?(?:th|lines|integers|digit|character))"
_IS = r"\b(?:is|are|an|always|nor|be) (?:(?:all|an?|always|both|not|neither|guaranteed to be) )*"
_AS_ADJECTIVE = r"\b(?=(?:even|odd|prime)(?:-length| (?:positive )?(?:integer|number)s? <V>))"
_DIVISIBILITY = any_of(r"even|odd|prime", r"(?:multiples? of|divisible by) (?P<divisor><VE>)")
_SIGN = r"(?P<positive>(?<!non-)\bpositive|natural)|non-?negative|(?P<not_zero>non-?zero)"

_TRIANGLE = (
    r"(?:non-degenerate )?triangle (?:with|whose) (?:sides|side lengths)(?: are| of lengths?)?"
    r" (<V>)(?: , and its area is positive| exists)*"
)

BEFORE_LETTERS = (
    Phrase(r"none of the digits (?:of|in) (<V>) is (<LE>)", _without_digit),
    Phrase(_TRIANGLE, _triangle),
)
BOUNDS = (
    Phrase(rf"{_UP_TO} (?P<digits>{AMOUNT}) {_DECIMAL_PLACES}", _decimals),
    Phrase(rf"(?:up )?to the (?P<digits>{any_of(*ORDINALS)}) decimal(?: place)?", _decimals),
    Phrase(rf"(?:{_RANGE})?{_FROM_TO}{_OR_OTHER}", _between),
    Phrase(_BARE_FROM_TO, _between),
    Phrase(rf"{_RANGE}(<E>)", _interval),
    Phrase(rf"(?:{AT_MOST}|(?P<strict>{BELOW})) {_LIMIT}", _at_most),
    Phrase(rf"(?:{AT_LEAST}|(?P<strict>{ABOVE})) {_LIMIT}", _at_least),
)
VALUES = (
    Phrase(r"(<E>) is an integer(?= \.|$)", _whole_quotient),
    Phrase(r"(?:none|neither) of (?:them|which) (?:is|are|equals?) (?P<value><E>)", _none_is),
    Phrase(_IS_ONE_OF + _NOT_A_COUNT, _one_of),
    Phrase(rf"(?:{_IS}|{_AS_ADJECTIVE}){_DIVISIBILITY}(?:-length)?(?![a-z])", _divisible),
    Phrase(_SIGN, _sign),
)
