"""Claims on strings: which variables are strings, and which letters they have."""

import re
from string import digits

from judge.statements.claims import Balanced, Bound, Holds, Kind, Letters, Occurs, Squares
from judge.statements.language.alphabets import spelled
from judge.statements.math.expressions import (
    Expression,
    Name,
    Number,
    Operation,
    Use,
    is_operation,
    joined,
    leaves,
    minus,
    number,
)
from judge.statements.shape import Variable
from judge.statements.solving.enforcing import enforce
from judge.statements.solving.limits import size_of
from judge.statements.solving.names import Unread
from judge.statements.solving.site import NotMeant, Site, is_text


def mark_strings(site: Site) -> None:
    """A string of digits looks like a number in the samples, so this comes before any bound."""
    fact, subject = site.claim.fact, site.subject
    is_spelled = (
        isinstance(fact, Letters)
        and site.is_a_statement
        and not re.search("integer|number", site.before)
    )
    if fact == Kind("string") or is_spelled or {"length", "letters"} & set(subject.measures):
        for variable in site.scope.listed(subject.named):
            is_negative = any(re.fullmatch(r"-\d+", token) for token in variable.seen)
            if variable.count is None and not is_negative and variable not in site.shape.counters():
                variable.kind = "text"


def name_length(site: Site) -> None:
    """`S is a string of length N`, or N - 1, where N is not in the input."""
    match site.claim.fact:
        case Bound(low, high, measure) if low and low == high:
            if "length" not in (measure, *site.subject.measures):
                return
            length, strings = low, site.scope.listed(site.subject.named)
        case Holds(Operation("=", (Operation("abs", named), length)), None):
            strings = site.scope.listed(named)
        case Holds(Operation("=", (length, Operation("abs", named))), None):
            strings = site.scope.listed(named)
        case _:
            return
    texts = [each for each in site.shape.variables if is_text(each) and each.count is None]
    strings = strings or list(filter(site.introduces, texts)) or texts
    name = next(leaves(length))
    if not isinstance(name, Name) or name.indices or site.shape.named(name):
        return
    if strings and strings[0] in texts and isinstance(extra := minus(length, name), Number):
        site.shape.lengths.setdefault(name.family, minus(size_of(strings[0]), extra))


def strings_of(site: Site) -> list[Variable]:
    """The claim's subjects. A number whose only limit is its length becomes a string of digits."""
    counters = site.shape.counters()
    of_digits = re.search(r"digit|representation|(?:integer|number) whose", site.sentence.words)
    is_spelled = of_digits or re.search("string|character", site.sentence.words)

    def fits(variable: Variable) -> bool:
        is_long_number = variable.kind == "int" and not (variable.highs or variable.count)
        return is_text(variable) or bool(is_spelled and is_long_number and variable not in counters)

    subjects = site.variables(
        is_text if any(map(is_text, site.shape.variables)) and not of_digits else fits
    )
    for variable in subjects:
        if not is_text(variable):
            variable.kind, variable.lows = "text", []
            variable.traits |= {"numeral"} if of_digits else set()
    return [each for each in subjects if each.is_string] or subjects


def set_kind(site: Site, fact: Kind) -> None:
    if any(is_operation(each, "/") for each in site.subject.named):
        raise Unread  # that one number divides another
    if fact.kind == "real":
        for variable in site.scope.listed(site.subject.named):
            variable.kind = "real" if variable.kind == "int" else variable.kind


def set_letters(site: Site, fact: Letters) -> None:
    letters = list(fact.letters)
    if fact.place is not None:
        _fix_letter(site, fact.place, fact)
        return
    if not any(map(is_text, site.shape.variables)):
        _allow_digits(site, letters)
        return
    # As in `digits: 1 if the lamp is lit, and 0 otherwise`.
    codes = spelled(tuple(site.sentence.items(site.after, "<EL>"))) if " if " in site.after else []
    for variable in site.variables(is_text):
        seen = set("".join(variable.seen))
        is_spelled = variable.letters and seen <= set(variable.letters)
        is_aside = site.only_explains or not (site.is_firm or site.introduces(variable))
        is_aside |= set(letters) > set(variable.letters) and not site.is_a_statement
        if fact.used:
            own = [each for each in letters if any(each.islower() == c.islower() for c in seen)]
            used = site.scope.meaning(fact.used)
            variable.letters = []
            variable.allow(own[: int(used.value)] if isinstance(used, Number) else own)
            variable.letters_used = None if isinstance(used, Number) else used
        elif fact.letters == digits and len(seen) > 1 and seen <= set(codes):
            variable.allow([each for each in codes if each in letters])
        elif set(digits) <= set(variable.letters) and seen & set(digits) <= set(letters) < set(
            digits
        ):
            variable.letters = [
                each for each in variable.letters if each in letters or each not in digits
            ]
        elif site.is_firm and set(letters) < set(variable.letters) and not seen <= set(letters):
            raise Unread  # it must be about some of its letters only
        elif not (is_spelled and is_aside):
            variable.allow(letters, as_letters=not variable.seen)


def _allow_digits(site: Site, letters: list[str]) -> None:
    """`Zeros and ones` may be numbers in a row."""
    if not "".join(letters).isdecimal() or site.only_explains:
        raise NotMeant
    if len(letters) == len(digits) and not any(each.dimensions for each in site.shape.variables):
        return  # as in `X has N digits`, where the length makes it a string
    for row in site.variables(lambda each: each.dimensions > 0):
        if not row.highs and all(len(token) == 1 for token in row.seen):
            enforce(joined("or", [Operation("=", (Use(row), number(int(d)))) for d in letters]))


def _fix_letter(site: Site, place: int, fact: Letters) -> None:
    if site.claim.subject is None:  # no leading zeros, which a number never has
        for variable in filter(is_text, site.shape.variables):
            if variable.seen and not any(token.startswith("0") for token in variable.seen):
                variable.never_at[0] = ["0"]
        return
    if not (site.is_firm or re.search("character|letter|symbol|digit", site.words)):
        raise NotMeant
    for variable in _single_strings(site):
        (variable.never_at if fact.negated else variable.only_at)[place] = list(fact.letters)


def set_squares(site: Site, fact: Squares) -> None:
    squares = [column + row for column in fact.columns for row in fact.rows]
    for variable in filter(is_text, site.shape.variables):
        is_longer = any(len(token) > 2 for token in variable.seen)
        (variable.letters if is_longer else variable.words)[:] = squares


def balance(site: Site, fact: Balanced) -> None:
    for variable in site.variables(is_text):
        if not set("".join(variable.seen)) <= set("()"):
            raise Unread
        variable.traits.add("balanced")
        variable.letters = list("()")


def count_letters(site: Site, fact: Occurs) -> None:
    least, most = (end and _whole(site.scope.meaning(end)) for end in (fact.least, fact.most))
    for variable in _single_strings(site):
        letters = spelled(fact.values) if fact.values else variable.letters
        if not letters or any(len(each) > 1 for each in letters) or " or `" in site.sentence.text:
            raise Unread
        if variable.column_of and _is_about_each_line(site):
            variable.traits.add("counts_by_line")
        elif not variable.is_kept_whole:
            raise Unread
        for letter in letters:
            old_least, old_most = variable.counts.get(letter, (None, None))
            variable.counts[letter] = (least or old_least, most or old_most)
        if not variable.letters and set("".join(variable.seen)) == set(variable.counts):
            variable.letters = list(variable.counts) if len(variable.counts) > 1 else []


def _whole(amount: Expression) -> Expression:
    is_share = isinstance(amount, Operation) and amount.operator == "/"
    return (
        Operation("//", amount.operands) if isinstance(amount, Operation) and is_share else amount
    )


def _single_strings(site: Site) -> list[Variable]:
    subjects = strings_of(site)
    if any(each.is_row for each in subjects):
        raise Unread
    return subjects


def _is_about_each_line(site: Site) -> bool:
    is_one_line = any(
        isinstance(each, Name) and len(each.indices) == 1 for each in site.subject.named
    )
    return is_one_line or bool(re.search("(?:each|every) (?:line|row|string)", site.sentence.words))
