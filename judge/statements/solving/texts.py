"""Claims on strings: which variables are strings, and which letters they have."""

import re
from string import digits

from judge.statements.claims import Bound, Holds, IsA, Letters
from judge.statements.language.alphabets import spelled
from judge.statements.language.vocabulary import LETTER
from judge.statements.math.expressions import ONE, Expression, Name, Operation, Text, Unread
from judge.statements.shape import Span, Use, Variable, is_many
from judge.statements.solving.counts import add_count, allow
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.site import NotMeant, Site

_A_PART = r"border|boundar|edge|corner|diagonal|side|part|top|bottom|middle|outer|inner"
_MAY_LEAD = r"\b(?:may|can|possibly) (?:\w+ ){0,2}leading zero|(?:serial|phone) number"


def mark_strings(site: Site) -> None:
    """A string of digits looks like a number in the samples, so this comes before any bound."""
    fact = site.claim.fact
    is_spelled = isinstance(fact, Letters) and site.is_a_statement
    is_spelled &= not re.search("integer|number", site.before)
    if fact == IsA("string") or is_spelled or {"length", "letters"} & set(site.subject.measures):
        for variable in site.named:
            is_number = "-" in variable.letters_seen or variable in site.shape.counters
            if variable.count is None and not is_number:
                variable.kind = "text"


def name_length(site: Site) -> None:
    """`S is a string of length N`, or N - 1, where N is not in the input."""
    match site.claim.fact:
        case Bound(Expression() as length, high, measure) if length == high:
            if "length" not in (measure, *site.subject.measures):
                return
            strings = site.named
        case Holds(Operation("=", (Operation("abs", named), length)), None):
            strings = site.scope.listed(named)
        case _:
            return
    texts = [each for each in site.shape.texts if each.count is None]
    strings = strings or [each for each in site.introduced if each in texts] or texts
    for name in length.find(Name)[:1]:
        extra = (length - name).value
        is_given = site.shape.named(name) or any(
            not (each.name or each.dimensions) for each in site.shape.variables
        )
        if strings and strings[0] in texts and extra is not None and not is_given:
            site.shape.lengths.setdefault(name.key, strings[0].size - extra)


def strings_of(site: Site) -> list[Variable]:
    """The claim's subjects. A number whose only limit is its length becomes a string of digits."""
    words = site.sentence.words
    of_digits = re.search(r"digit|representation|notation|(?:integer|number) whose", words)
    may_be_number = of_digits or (re.search("string|character", words) and not site.shape.texts)

    def fits(variable: Variable) -> object:
        is_free = not (variable.highs or variable.count or variable in site.shape.counters)
        return variable.is_text or (may_be_number and variable.kind == "int" and is_free)

    subjects = site.variables(fits)
    for variable in (each for each in subjects if not each.is_text):
        variable.kind, variable.lows = "text", []
        if of_digits:
            variable.letters = list("01") if "binary" in site.gloss(variable) else []
            make_numeral(site, variable)
    return [each for each in subjects if each.is_string or site.subject.named] or subjects


def make_numeral(site: Site, text: Variable) -> None:
    """A number that is too long to be read as one."""
    text.letters = text.letters or list(digits)
    if not any(re.search(_MAY_LEAD, each.sentence.words) for each in site.passages):
        _forbid_leading_zero(text)


def _forbid_leading_zero(text: Variable) -> None:
    if not any(token.startswith("0") for token in text.seen):
        text.options.setdefault("at", {})[0] = Text("0").negated()
    elif not any(re.match("0.", token) for token in text.seen) and not text.is_row:
        starts_well = Operation("!=", Use(text, (ONE,)), Text("0"))
        text.tests.append(Operation("or", starts_well, Operation("=", Use(text), Text("0"))))


def set_kind(site: Site, fact: IsA) -> None:
    if any(each.operator == "/" for each in site.subject.named):
        raise Unread  # that one number divides another
    if fact.kind == "brackets":
        for text in site.texts():
            if not text.letters_seen <= set("()"):
                raise Unread
            text.method, text.letters = "brackets", list("()")
    elif fact.decimals is not None:
        numbers = [each for each in site.shape.variables if not each.is_text]
        reals = [each for each in numbers if each.kind == "real"]
        reals = reals or site.variables(
            lambda each: each in numbers and each not in site.shape.counters
        )
        for real in [each for each in reals if each in site.mentioned(site.before)] or reals:
            real.kind, real.options["digits"] = "real", fact.decimals


def set_letters(site: Site, fact: Letters) -> None:
    letters = list(fact.letters)
    if fact.place is not None:
        _fix_letter(site, fact.place, Text("".join(letters)), negated=fact.negated)
    elif len(letters[0]) > 1:  # such as the squares of a board
        for text in site.shape.texts:
            if all(token[: len(letters[0])] in letters for token in text.seen):
                is_longer = any(token not in letters for token in text.seen)
                (text.letters if is_longer else text.words)[:] = letters
    elif site.shape.texts:
        for text in site.texts():
            _set_alphabet(site, text, fact)
    else:
        _allow_digits(site, letters)


def _set_alphabet(site: Site, text: Variable, fact: Letters) -> None:
    letters, seen, known = list(fact.letters), text.letters_seen, set(text.letters)
    # As in `digits: 1 if the lamp is lit, and 0 otherwise`.
    codes = spelled(site.sentence.items(site.after, "<EL>")) if " if " in site.after else []
    if letters == list(digits) and len(seen) > 1 and seen <= set(codes):
        letters = [each for each in codes if each in letters]
    is_of_a_part = re.search(_A_PART, site.subject.noun) or len(letters) == 1
    if fact.used:
        letters = [each for each in letters if any(each.islower() == c.islower() for c in seen)]
        used, text.letters = site.scope.meaning(fact.used), []
        text.letters_used = None if used.value else used
        letters = letters[: int(used.value or len(letters))]
    elif (
        (site.is_a_statement or "only" in site.words)
        and not seen <= set(letters)
        and (is_of_a_part or set(letters) < known)
    ):
        if not (len(letters) == 1 and "border" in site.subject.noun):
            raise Unread  # it must be about some of its letters only
        text.overall["border"] = Text(letters[0])
    is_aside = site.only_explains or not (site.is_firm or text in site.introduced)
    is_aside |= set(letters) > known and (not site.is_a_statement or letters == list(digits))
    if not (is_aside and text.letters and seen <= known):
        allow(text, letters, as_letters=not text.seen)


def _allow_digits(site: Site, letters: list[str]) -> None:
    """`Zeros and ones` may be numbers in a row."""
    if not "".join(letters).isdecimal() or site.only_explains:
        raise NotMeant
    if len(letters) == len(digits) and not any(each.dimensions for each in site.shape.variables):
        return  # as in `X has N digits`, where the length makes it a string
    for row in site.variables(is_many):
        if not row.highs and not row.is_string:
            enforce(Operation("∈", Use(row), Operation("tuple", *map(int, letters))))


def _fix_letter(site: Site, place: int, letters: Text, *, negated: bool) -> None:
    if site.claim.subject is None:  # no leading zeros, which a number never has
        for text in site.shape.texts:
            if any(letter.isdigit() for letter in text.letters_seen):
                _forbid_leading_zero(text)
        return
    if not (site.is_firm or re.search(LETTER, site.words)):
        raise NotMeant
    for text in strings_of(site):
        text.options.setdefault("at", {})[place] = letters.negated() if negated else letters


def count_letters(site: Site, values: tuple[Expression, ...], span: Span) -> None:
    is_one_line = any(
        isinstance(each, Name) and len(each.indices) == 1 for each in site.subject.named
    )
    of_each_line = is_one_line or re.search(
        "(?:each|every) (?:line|row|string)", site.sentence.words
    )
    for text in strings_of(site):
        letters = spelled(values) if values else text.letters
        if not letters or any(len(each) > 1 for each in letters) or " or `" in site.sentence.text:
            raise Unread
        if text.is_row:
            raise Unread
        for letter in letters:
            add_count(text.options if of_each_line else text.overall, Text(letter), span)
