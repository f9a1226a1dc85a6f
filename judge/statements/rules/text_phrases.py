"""Phrases about strings: their lengths and their letters."""

import re
from itertools import product

from judge.statements.language.alphabets import CLASS_WORDS, letters_in, spelled
from judge.statements.language.sentences import any_of, pattern
from judge.statements.math.expressions import (
    ONE,
    Expression,
    Number,
    Operation,
    Use,
    leaves,
    number,
)
from judge.statements.rules.enforcing import enforce
from judge.statements.rules.limits import size_of
from judge.statements.rules.names import Unread
from judge.statements.rules.squares import make_adjacency_matrix
from judge.statements.rules.strings import strings_of
from judge.statements.rules.vocabulary import AMOUNT, LETTER, LETTER_ADJECTIVES
from judge.statements.rules.wording import Found, Phrase, Wording, is_text
from judge.statements.shape import Variable

_EXCEPT = r"(?:letter|digit|character)s? (?:other than|except(?: for)?|that is not) (<L>)"
_ONE_PLACE = rf"\b(?:first|last|th|st|nd|rd|second|not|no)\b (?:\w+ ){{0,3}}{LETTER}"


def _length(wording: Wording, found: Found) -> bool:
    if not wording.listed and re.search(
        r"\b(?:first|last|following|of the|next) $", wording.before(found)
    ):
        return False
    if (
        not found["length"].isascii()
        and len(wording.piece(found["length"])) > 1
        and "length" not in found[0]
    ):
        return False
    try:
        length = wording.amount(found["length"], 0)
        if isinstance(length, Number):  # `length-3` is read with a minus
            length = Number(abs(length.value))
        if isinstance(length, Use) and is_text(length.variable):
            return False
        subjects = strings_of(wording, found)
    except Unread:
        return False
    if not wording.listed and not all(_could_have(each, length) for each in subjects):
        return False
    for variable in subjects:
        if wording.listed or not variable.joined:
            enforce(Operation("=", (size_of(variable), length)))
    return True


def _could_have(variable: Variable, length: Expression) -> bool:
    if isinstance(length, Number):
        return all(len(token) == length.value for token in variable.seen)
    uses = [leaf for leaf in leaves(length) if isinstance(leaf, Use)]
    return all(use.variable.order <= variable.order for use in uses)


def _same_length(wording: Wording, found: Found) -> bool:
    texts = list(filter(is_text, wording.shape.variables))
    subjects = wording.subjects(found, is_text)
    first, *others = subjects if len(subjects) > 1 else texts
    for other in others:
        enforce(Operation("=", (size_of(first), size_of(other))))
    return bool(others) or first.joined


def _non_empty(wording: Wording, found: Found) -> None:
    for variable in wording.subjects(found, is_text):
        enforce(Operation("<=", (ONE, size_of(variable))))


def _alphabet(wording: Wording, found: Found) -> bool:
    if not any(map(is_text, wording.shape.variables)):
        return False
    letters = letters_in(wording.sentence, found["letters"])
    if not letters or (wording.listed and re.search(_ONE_PLACE, wording.before(found))):
        return False
    if but := pattern(_EXCEPT).search(wording.words, found.start()):
        excluded = spelled(wording.piece(but[1]))
        letters = [letter for letter in letters if letter not in excluded]
        wording.take(*but.span())
    for variable in wording.subjects(found, is_text):
        is_spelled = variable.letters and set("".join(variable.seen)) <= set(variable.letters)
        is_aside = wording.explains(found) or (
            is_spelled and not wording.states_a_rule(found) and not wording.introduces(variable)
        )
        if not (variable.base or (variable.letters and is_aside)):
            variable.allow(letters, as_letters=not variable.seen)
    return True


def _first_letters(wording: Wording, found: Found) -> bool:
    """`The first k letters of the alphabet`."""
    if not re.search("latin|english|alphabet|lower|upper", found[0]):
        return False
    count = wording.amount(found["count"])
    letters = letters_in(wording.sentence, found["letters"])
    for variable in wording.subjects(found, is_text):
        seen = set("".join(variable.seen))
        if isinstance(count, Number):
            variable.allow(letters[: int(count.value)])
        else:
            variable.allow(
                [each for each in letters if any(each.islower() == c.islower() for c in seen)]
            )
            variable.letters_used = count
    return True


def _zeros_and_ones(wording: Wording, found: Found) -> bool:
    """They may be numbers in a row, and not letters."""
    rows = wording.subjects(found, lambda each: each.dimensions > 0)
    if any(is_text(each) or each.highs for each in rows):
        return False
    for row in rows:
        enforce(Operation("<=", (number(0), Use(row))))
        enforce(Operation("<=", (Use(row), ONE)))
    return True


def _adjacency(wording: Wording, found: Found) -> bool:
    if not wording.listed:
        return False
    variables = wording.subjects(found, lambda each: each.dimensions == 2)
    symmetric, loops = "undirected" in found[0], "simple" not in found[0]
    make_adjacency_matrix(variables, symmetric=symmetric, loops=loops)
    return True


def _squares(wording: Wording, found: Found) -> None:
    """`a letter from a to h followed by a digit from 1 to 8`."""
    parts = [letters_in(wording.sentence, part) for part in found.groups()]
    squares = ["".join(pair) for pair in product(*parts)]
    for variable in filter(is_text, wording.shape.variables):
        is_longer = any(len(token) > 2 for token in variable.seen)
        (variable.letters if is_longer else variable.words)[:] = squares


def _brackets(wording: Wording, found: Found) -> None:
    for variable in wording.subjects(found, is_text):
        if not set("".join(variable.seen)) <= set("()"):
            raise Unread
        variable.traits.add("balanced")
        variable.letters = list("()")


def _rearranged(wording: Wording, found: Found) -> None:
    """`S is a permutation of `abc``, or of several words."""
    texts = spelled(wording.piece(found[1]))
    subjects = wording.subjects(found, is_text)
    if len(subjects) == len(texts) > 1:
        for place, variable in enumerate(subjects):
            variable.allow(texts)
            for earlier in subjects[:place]:
                enforce(Operation("!=", (Use(earlier), Use(variable))))
        return
    letters = "".join(texts)
    for variable in subjects:
        variable.allow(list(letters))
        if variable.is_row:
            variable.traits.add("distinct")
        else:
            variable.counts |= {each: (number(letters.count(each)),) * 2 for each in letters}


_CLAUSE_END = any_of(
    r"with|whose|where|of length|such|that|denot\w+|represent\w+|describ\w+|mean\w*",
    r"is an? (?!lower|upper|digit|small|capital)|exactly|at least",
)
_TO_CLAUSE_END = rf"(?:(?!\b{_CLAUSE_END}\b|[—–]).)*"
_CONSISTS = any_of(
    r"(?:consist(?:s|ing)?|composed|made up|formed) (?:only |solely |entirely )?of",
    r"contain(?:s|ing)? only|only contains?|no characters (?:except|other than)",
    r"(?:not|n't) contain (?:any )?other characters (?:than|except|besides)",
)
_BEFORE_LETTERS = rf"(?: |only|the|{LETTER}s?|following|:|both|exactly|non-empty|and|\( ,|\()*"
_NUMBERS_AS_LETTERS = rf"<E>(?! (?:{LETTER}|lower|upper|line|integer|number|space))"
_FIRST_LETTERS = any_of(CLASS_WORDS, "<L>", _NUMBERS_AS_LETTERS)
_BALANCED = r"(?:correct|regular|valid|balanced) (?:bracket|parenthes[ie]s) (?:sequence|string)"
_OF_ALPHABET = rf"(?P<letters>{LETTER_ADJECTIVES}letters(?: of (?:the )?\w+ alphabet)?)"
_LENGTH = rf"(?P<length>{AMOUNT})"
_LENGTH_IS = r"lengths? (?:of (?:[a-z]+ ){0,3}(?:<V> )?)?(?:is|are|equals|is equal to)"
_OF_LETTERS = rf"(?=[ -]+{LETTER_ADJECTIVES}{LETTER}(?:s| long| string| positive| integer))"
_ALSO_LITERAL = r"(?:<L> (?:and|or) (?:an? )?)?"

SPECIAL = (
    Phrase(r"(<LE> to <LE>).{0,12} followed by .{0,20}?(<LE> to <LE>)", _squares),
    Phrase(_BALANCED, _brackets),
    Phrase(r"adjacency matrix of an? (?:simple |(?:un)?directed )*graph", _adjacency),
    Phrase(r"(?:permutation|rearrangement|anagram) of (<L>)", _rearranged),
    Phrase(rf"first (?P<count>{AMOUNT}) {_OF_ALPHABET}", _first_letters),
)
LENGTHS = (
    Phrase(
        rf"(?:of|with|has|have) (?:the |an? )?(?:length|size) (?:exactly |of )?{_LENGTH}", _length
    ),
    Phrase(rf"{_LENGTH_IS} (?:exactly |both |all )?{_LENGTH}", _length),
    Phrase(rf"length -? ?{_LENGTH}(?= (?:[a-z]+ )?string)", _length),
    Phrase(rf"(?:exactly )?{_LENGTH}{_OF_LETTERS}", _length),
    Phrase(
        r"(?:same|equal) lengths?|lengths? of .{0,20} (?:are|is) (?:equal|the same)", _same_length
    ),
    Phrase(r"(?:non-?|not )empty(?! lines)", _non_empty),
)
ALPHABETS = (
    Phrase(r"zeroe?s (?:and|or) ones", _zeros_and_ones),
    Phrase(
        rf"{_CONSISTS}(?P<letters> {_BEFORE_LETTERS}{_FIRST_LETTERS}{_TO_CLAUSE_END})", _alphabet
    ),
    Phrase(rf"(?P<letters>{_ALSO_LITERAL}\b(?:{CLASS_WORDS}){_TO_CLAUSE_END})", _alphabet),
)
