"""Which variables are strings. The samples do not always show it."""

import re

from judge.statements.language.sentences import any_of, pattern
from judge.statements.math.expressions import Name, Number, Operation, leaves, minus, number
from judge.statements.rules.numerals import BASES, make_numeral
from judge.statements.rules.vocabulary import LETTER, LETTER_ADJECTIVES
from judge.statements.rules.wording import Found, Wording, is_text
from judge.statements.shape import Variable

_CALLED_A_STRING = any_of(
    r"(<V>) (?:each )?(?:is|are) (?:an? )?(?:[a-z-]+ ){0,3}strings?",
    r"strings? (<V>)",
    r"(<V>) consists? (?:only )?of (?:digits|<L>)",
    r"(?:lengths? of|characters? (?:of|in)) (<V>)",
)
_IN_ANOTHER_BASE = (
    r"^(?P<names><V>) (?:\( <F> \) )?(?:is|are) (?:an integer with <VE> digits )?"
    rf"(?P<how>(?:given |written |represented )?in (?P<base>{any_of(*BASES)})(?: notation)?)"
)
_NAMES_A_LENGTH = any_of(
    r"(?:length|length of <V> is(?: equal to)?) (<VE>)",
    rf"(<V>) {LETTER_ADJECTIVES}{LETTER}s",
    r"(<V>) (?:is|be|denotes) the length",
)


def mark_strings(wording: Wording) -> None:
    """A string of digits looks like a number in the samples."""
    counters = wording.shape.counters()
    for found in pattern(_CALLED_A_STRING).finditer(wording.words):
        for variable in wording.named(next(filter(None, found.groups()))):
            is_negative = any(re.fullmatch(r"-\d+", token) for token in variable.seen)
            if variable.count is None and not is_negative and variable not in counters:
                variable.kind = "text"


def mark_numerals(wording: Wording) -> None:
    """Its bounds must be read as those of its length, so this comes before any formula."""
    if found := pattern(_IN_ANOTHER_BASE).search(wording.words):
        counters = wording.shape.counters()
        for variable in wording.named(found["names"]):
            if not variable.is_row and variable not in counters:
                make_numeral(variable, BASES[found["base"]])
                wording.take(*found.span("how"))


def name_lengths(wording: Wording) -> None:
    """`S is a string of length N`, or N - 1, where N is not in the input."""
    shape = wording.shape
    texts = [each for each in shape.variables if is_text(each) and each.count is None]
    if len(texts) != 1:
        return
    pieces = [next(filter(None, each)) for each in pattern(_NAMES_A_LENGTH).findall(wording.words)]
    names = [item for piece in pieces for item in wording.piece(piece)]
    for item in (item for piece in wording.sentence.pieces for item in piece):
        match item:
            case Operation("=", (Operation("abs"), name) | (name, Operation("abs"))):
                names.append(name)
    for length in names:
        name = next(leaves(length))
        if not isinstance(name, Name) or name.indices or shape.named(name):
            continue
        if isinstance(extra := minus(length, name), Number):
            texts[0].name = texts[0].name or "s"
            shape.lengths[name.family] = minus(Operation("abs", (Name(texts[0].name),)), extra)


def mark_zero_based(wording: Wording) -> None:
    """A rule about `S[0]` shows where the indices of S begin."""
    for item in (item for piece in wording.sentence.pieces for item in piece):
        for leaf in leaves(item):
            if isinstance(leaf, Name) and leaf.indices == (number(0),):
                for variable in filter(is_text, wording.shape.named(leaf)):
                    if variable.count is None and not variable.column_of:
                        variable.first = 0


def strings_of(wording: Wording, found: Found) -> list[Variable]:
    """The phrase's subjects. A number whose only limit is its length becomes a string of digits."""
    counters = wording.shape.counters()
    of_digits = re.search(r"digit|representation|(?:integer|number) whose", wording.words)

    def fits(variable: Variable) -> bool:
        is_long_number = variable.kind == "int" and not (variable.highs or variable.count)
        return is_text(variable) or bool(of_digits and is_long_number and variable not in counters)

    subjects = wording.subjects(found, fits)
    for variable in subjects:
        if not is_text(variable):
            variable.kind, variable.lows = "text", []
            variable.traits.add("numeral")
    return [each for each in subjects if each.is_string] or subjects
