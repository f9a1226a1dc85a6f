"""Phrases about particular letters of a string: how often they occur, and where."""

import re
from itertools import product

from judge.statements.language.alphabets import CLASS_WORDS, letters_in, spelled
from judge.statements.language.sentences import any_of, pattern
from judge.statements.math.expressions import (
    ONE,
    Expression,
    Name,
    Number,
    Operation,
    Text,
    Use,
    negation,
    number,
    remainder_is,
)
from judge.statements.rules.enforcing import enforce
from judge.statements.rules.limits import letter_place
from judge.statements.rules.names import Unread
from judge.statements.rules.squares import shape_square
from judge.statements.rules.strings import strings_of
from judge.statements.rules.vocabulary import AMOUNT, AT_LEAST, AT_MOST, LETTER, NOT
from judge.statements.rules.wholes import every, require_overall, require_somewhere
from judge.statements.rules.wording import Found, Phrase, Wording, is_text
from judge.statements.shape import Variable


def _is_string(variable: Variable) -> bool:
    return is_text(variable) and not variable.is_row


def _strings(wording: Wording, found: Found) -> list[Variable]:
    subjects = strings_of(wording, found)
    if not all(map(_is_string, subjects)):
        raise Unread
    return subjects


def _occurrences(wording: Wording, found: Found) -> bool:
    """`S contains exactly one `A``, and its other word orders."""
    earlier = re.findall(_HOW, wording.before(found))  # `exactly one `A` and one `B``
    how = found["how"] or "".join(earlier[-1:])
    if not how and not wording.listed:
        return False
    is_length = re.search(rf"{LETTER}s", found[0]) and len(wording.piece(found["letters"])) > 1
    if is_length and "consist" in wording.before(found):  # `of at most 9 characters `a` and `b``
        return False
    amount = wording.amount(found["amount"])
    if isinstance(amount, Operation) and amount.operator == "/":
        amount = amount._replace(operator="//")
    least = None if re.fullmatch(AT_MOST, how) else amount
    most = None if re.fullmatch(AT_LEAST, how) else amount
    _count(wording, found, least, most)
    return True


def _absent(wording: Wording, found: Found) -> bool:
    if not wording.states_a_rule(found):
        return False
    _count(wording, found, number(0), number(0))
    return True


def _count(
    wording: Wording, found: Found, least: Expression | None, most: Expression | None
) -> None:
    letters = spelled(wording.piece(found["letters"]))
    if not letters or any(len(letter) > 1 for letter in letters) or " or " in wording.words:
        raise Unread
    for variable in _strings(wording, found):
        if variable.column_of and _is_about_each_line(wording):
            variable.traits.add("counts_by_line")
        elif not variable.is_kept_whole:
            raise Unread
        for letter in letters:
            old_least, old_most = variable.counts.get(letter, (None, None))
            variable.counts[letter] = (least or old_least, most or old_most)
        if (
            len(letters) > 1
            and not variable.letters
            and set("".join(variable.seen)) <= set(letters)
        ):
            variable.letters = letters


def _is_about_each_line(wording: Wording) -> bool:
    subject = pattern("<V>").match(wording.words)
    first = wording.piece(subject[0])[0] if subject else None
    is_one_line = isinstance(first, Name) and len(first.indices) == 1
    return is_one_line or bool(re.search("(?:each|every) (?:line|row|string)", wording.words))


def _end_letter(wording: Wording, found: Found) -> bool:
    """`The first character of S is not `0``."""
    is_about_a_line = not wording.listed and not re.search(LETTER, found[0])
    if is_about_a_line or re.search(r"\bif\b", wording.words):
        return False
    letters = letters_in(wording.sentence, found["letters"])
    ends = [end for end, source in _ENDS.items() if re.search(source, found["place"])]
    listed = pattern("<L>").findall(found["letters"])
    quoted = [text for piece in listed for text in spelled(wording.piece(piece))]
    if len(quoted) == len(ends) == 1 and len(quoted[0]) > 1 and not re.search(NOT, found[0]):
        _fix_letters(_strings(wording, found), quoted[0], ends[0] * len(quoted[0]))
        return True
    if not letters or any(len(text) > 1 for text in quoted):
        raise Unread
    respectively = "respectively" in wording.after(found) and len(letters) == len(ends)
    negated = bool(re.search(NOT, found[0]))
    for variable in _strings(wording, found):
        for place, end in enumerate(ends):
            own = [letters[place]] if respectively else letters
            (variable.never_at if negated else variable.only_at)[end] = own
    return True


def _fix_letters(strings: list[Variable], word: str, start: int) -> None:
    for variable in strings:
        variable.only_at |= {place: [letter] for place, letter in enumerate(word, start)}


def _several_at_an_end(wording: Wording, found: Found) -> bool:
    """`The first three characters are `ABC``, or `the last two characters are digits`."""
    count = wording.amount(found["amount"])
    if not (wording.listed and isinstance(count, Number) and count.value <= _MOST_PLACES):
        return False
    size = int(count.value)
    start = -size if found["place"] == "last" else 0
    pieces = map(wording.piece, pattern("<L>").findall(found["letters"]))
    word = "".join(text for piece in pieces for text in spelled(piece))
    if len(word) == size and " or " not in wording.sentence.text:
        _fix_letters(_strings(wording, found), word, start)
        return True
    letters = letters_in(wording.sentence, found["letters"])
    for variable in _strings(wording, found):
        variable.only_at |= dict.fromkeys(range(start, start + size), letters)
    return bool(letters)


def _later_letters(wording: Wording, found: Found) -> None:
    for variable in wording.subjects(found, _is_string):
        variable.letters = letters_in(wording.sentence, found["letters"])


def _numbered_letter(wording: Wording, found: Found) -> bool:
    """`The N-th character of S is `B``."""
    if not wording.listed or re.search(r"\bif\b", wording.words):
        return False
    options = letters_in(wording.sentence, found["letters"])
    if pattern(r"<V> th").match(found[0]) and wording.scope.is_index(wording.piece(found[0][0])[0]):
        return _on_the_diagonal(wording, found, options)
    indices = [wording.amount(piece) for piece in pattern("<VE>").findall(found["places"])]
    for variable, index in product(wording.subjects(found, _is_string), indices):
        if (place := letter_place(variable, index)) is not None:
            variable.only_at[place] = options
        else:
            choices = [Operation("=", (Use(variable, (index,)), Text(each))) for each in options]
            enforce(Operation("or", tuple(choices)))
    return bool(options)


def _on_the_diagonal(wording: Wording, found: Found, options: list[str]) -> bool:
    """`The i-th character of S_i is `-``."""
    index, *others = (wording.piece(each)[0] for each in pattern("<V>").findall(found[0]))
    match others, options:
        case [Name(family, indices)], [letter] if indices == (index,):
            diagonal = Operation("=", (Name(family, (index, index)), Text(letter)))
            return shape_square(wording.scope, diagonal)
    return False


def _has_each(wording: Wording, found: Found) -> bool:
    """`S contains both `a` and `b``."""
    if wording.states_a_rule(found):
        _count(wording, found, ONE, None)
    return wording.states_a_rule(found)


def _has_some(wording: Wording, found: Found) -> bool:
    """`S contains at least one uppercase letter`."""
    letters = "".join(letters_in(wording.sentence, found["letters"]))
    if not (letters and wording.states_a_rule(found)):
        return False
    for variable in _strings(wording, found):
        require_somewhere(Operation("in", (Use(variable), Text(letters))))
    return True


def _count_has_parity(wording: Wording, found: Found) -> None:
    """`S contains an even number of `a``."""
    for variable in _strings(wording, found):
        for letter in spelled(wording.piece(found["letters"])):
            count = Operation("count", (every(variable), Text(letter)))
            require_overall(remainder_is(count, number(2), number(found["parity"] == "odd")))


def _substring(wording: Wording, found: Found) -> bool:
    """`S does not contain `ab` as a substring`."""
    if not wording.states_a_rule(found):
        return False
    for variable, word in product(
        _strings(wording, found), spelled(wording.piece(found["letters"]))
    ):
        occurs = Operation("in", (Text(word), Use(variable)))
        enforce(negation(occurs) if found["not"] else occurs)
    return True


def _equally_many(wording: Wording, found: Found) -> bool:
    """Of two letters in one string, or of one letter in two strings."""
    pairs = product(_strings(wording, found), spelled(wording.piece(found["letters"])))
    counts = [Operation("count", (Use(variable), Text(letter))) for variable, letter in pairs]
    if len(counts) == 2 and wording.states_a_rule(found):
        enforce(Operation("=", tuple(counts)))
        return True
    return False


def _each_letter(wording: Wording, found: Found) -> None:
    """`Each letter appears at most twice`. The alphabet must be known by now."""
    for variable in _strings(wording, found):
        if not variable.letters or (variable.column_of and "each" not in wording.after(found)):
            raise Unread
        variable.traits |= {"counts_by_line"} if variable.column_of else set()
        variable.counts = dict.fromkeys(variable.letters, (None, wording.amount(found["amount"])))


def _no_leading_zero(wording: Wording, found: Found) -> bool:
    for variable in filter(_is_string, wording.shape.variables):
        if variable.seen and not any(token.startswith("0") for token in variable.seen):
            variable.never_at[0] = ["0"]
    return True


_MOST_PLACES = 20
_ENDS = {0: r"first|begin|start|top|leading", -1: r"last|\bend"}
_HOW = rf"(?P<how>exactly|{AT_LEAST}|{AT_MOST})"
_TIMES = rf"(?P<amount>{AMOUNT})"
_QUOTED = r"(?P<letters><L>)"
_PLURAL = r"(?: ' ?s\b| s\b)?"
_OF_STRING = r"(?:(?:of|in) (?:the |each )?(?:string |name |word |line )?(?:<V> )?)?"
_CLASS = rf"(?:{CLASS_WORDS}|(?:upper|lower)-?case)(?= [.,]|$)"
_SOME_LETTERS = rf"(?:an? )?(?P<letters><LE>(?! to)|{_CLASS})"
_THING = rf"(?:{LETTER}|occurrence|square|cell)s?"
_THING_OF = rf"(?:{_THING} (?:of |represented as |with |marked )?(?:the {LETTER} )?)?"
_OCCURS = r"(?:each )?(?:occur|appear|exist)s? (?:in <V> )?"
_NO_LETTER = any_of(
    rf"none of (?:which|them|(?:the|its) {LETTER}s(?: of <V>)?) (?:is|are)",
    rf"(?:does|do) ?{NOT} contain(?: the| any)?(?: {LETTER})?",
)
_WITHOUT = rf"(?:(?:does |do )?\w*{NOT}|without)(?: \w+){{0,3}}"
_IS = r"(?:is|are|equals?(?: to)?)(?: always)?"
_END = r"(?P<place>first and last|first|last|topmost|leading)"
_NUMBERED = r"(?P<places><VE> (?:th|st|nd|rd)(?: (?:, )?(?:and )?<VE> (?:th|st|nd|rd))*)"
_ANY_LETTERS = rf"(?:an? )?(?P<letters><L>|{LETTER}s? between <LE> and <LE>|{_CLASS})"
_LATER = rf"(?:(?:second and subsequent|other|remaining) {LETTER}s|the rest)"

PHRASES = (
    Phrase(rf"{_WITHOUT} leading (?:zero\w*|<LE>{_PLURAL})", _no_leading_zero),
    Phrase(rf"(?:{_HOW} )?{_TIMES} {_THING_OF}{_QUOTED}{_PLURAL}", _occurrences),
    Phrase(rf"{_QUOTED} {_OCCURS}{_HOW} {_TIMES}(?: times?)?", _occurrences),
    Phrase(rf"contain(?:s|ing)? each of (?P<letters><LE>) {_HOW} {_TIMES}", _occurrences),
    Phrase(rf"number of {_QUOTED}{_PLURAL} (?:<V> )?{_OF_STRING}is {_HOW} {_TIMES}", _occurrences),
    Phrase(rf"{_NO_LETTER} (?P<letters><LE>)(?! as a)", _absent),
    Phrase(rf"{LETTER}s? {_QUOTED} (?:does|do) not (?:appear|occur)", _absent),
    Phrase(rf"{_END} {LETTER}s? {_OF_STRING}{_IS} (?:not )?{_SOME_LETTERS}", _end_letter),
    Phrase(
        rf"(?:does not |doesn't )?\b(?P<place>begin|start|end)s? with {_SOME_LETTERS}", _end_letter
    ),
    Phrase(rf"{_LATER} {_OF_STRING}are {_SOME_LETTERS}", _later_letters),
    Phrase(rf"{_NUMBERED} {LETTER}s? {_OF_STRING}(?:is|are) {_ANY_LETTERS}", _numbered_letter),
    Phrase(
        rf"(?P<place>first|last) {_TIMES} {LETTER}s {_OF_STRING}are {_ANY_LETTERS}",
        _several_at_an_end,
    ),
    Phrase(rf"contains? both {_QUOTED}", _has_each),
    Phrase(rf"at least one (?P<letters>{CLASS_WORDS})(?= [.,]|$)", _has_some),
    Phrase(rf"an (?P<parity>even|odd) number of {_THING_OF}{_QUOTED}{_PLURAL}", _count_has_parity),
    Phrase(rf"(?P<not>does not )?contains? {_QUOTED} as a (?:contiguous )?substring", _substring),
    Phrase(
        rf"(?:contain|has|have)s? (?:the same|an equal) number of {_QUOTED}{_PLURAL}", _equally_many
    ),
)
AFTER_ALPHABETS = (
    Phrase(
        rf"(?:each|every) {LETTER} {_OCCURS}(?:in the \w+ )?{AT_MOST} {_TIMES}(?: times)?",
        _each_letter,
    ),
)
