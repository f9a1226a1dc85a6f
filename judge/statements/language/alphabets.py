"""The letters that some words stand for, such as "lowercase English letters and `?`"."""

import re
from collections.abc import Sequence
from html import unescape
from string import ascii_lowercase, ascii_uppercase, digits

from judge.statements.language.sentences import Sentence, pattern
from judge.statements.math.expressions import Expression, Name, Number, Operation, Text

_CASE = r"(?:lower|upper)(?:[- ]?cased?|(?: -)?(?= and| or))|small|capital|big|large"
_ADJECTIVE = rf"(?:{_CASE}|latin|english|alphabetic)"
_NOUN = r"(?:letter|character|alphabet|symbol)s?"
_OF_ALPHABET = r"(?: of (?:the )?(?:latin |english )?alphabet)?"
CLASS_WORDS = (
    rf"letters? of the (?:latin|english) alphabet"
    rf"|{_ADJECTIVE}(?: (?:and|or|,|/|both|{_ADJECTIVE}))* {_NOUN}{_OF_ALPHABET}"
    r"|(?:lower|upper)[- ]?case (?:word|string)s?"
    r"|alphanumeric|(?<!-)(?:decimal )?digits?|zeroe?s and ones|binary|bitstring"
)
LETTER_NAMES = {
    "_": r"underscore",
    ".": r"\b(?:period|dot|full stop)s?\b",
    "?": r"question mark",
    "*": r"asterisk",
    "-": r"hyphen|minus",
    "+": r"\bplus",
}
_CLASSES = {
    ascii_lowercase: r"lower|\bsmall\b",
    ascii_uppercase: r"upper|capital|\b(?:big|large) (?:\w+ ){0,3}letter",
    digits: r"\bdigits?\b|alphanumeric",
    "01": r"binary|bitstring|zeroe?s and ones",
    **LETTER_NAMES,
    " ": r"(?<!without )(?<!no )(?<!by )(?<!any )(?<!by single )(?<!with single )\bspaces\b",
}
_EITHER_CASE = r"(?:latin|english) (?:letter|alphabet|character)|alphabetic|alphanumeric"


def letters_in(sentence: Sentence, words: str) -> list[str]:
    """`words` is a part of the sentence's words."""
    quoted = _quoted_letters(sentence, words)
    classes = [known for known, source in _CLASSES.items() if re.search(source, words)]
    if "01" in classes and digits in classes:
        classes.remove(digits)
    if re.search(_EITHER_CASE, words) and not {ascii_lowercase, ascii_uppercase} & set(classes):
        classes[:0] = [ascii_lowercase, ascii_uppercase]
        if any(map(str.isalpha, quoted)):
            classes = classes[2:]
    whole = (known for known in classes if not _is_narrowed(known, quoted))
    return list(dict.fromkeys([*"".join(whole), *quoted]))


def _is_narrowed(known: str, quoted: list[str]) -> bool:
    """As in "the lowercase letters `a`, `b` and `c`". The two ends alone stand for all."""
    members = set(known) & set(quoted)
    return len(members) > 1 and members != {known[0], known[-1]}


def _quoted_letters(sentence: Sentence, words: str) -> list[str]:
    letters: list[str] = []
    for found in pattern(r"(<LEV>) (?:to|through|-|–|…|(?<=between . )and) (<LEV>)").finditer(
        words
    ):
        low, high = (spelled(sentence.piece(end)) for end in found.groups())
        letters += _between(low[-1], high[0]) if low and high else []
    pieces = map(sentence.piece, pattern("<LE>").findall(words))
    texts = [text for piece in pieces for text in spelled(piece)]
    letters += [text for text in texts if len(text) == 1]
    if len(texts) == 1 and pattern("(?:character|letter|symbol)s (?:from )?<L>").search(words):
        letters += texts[0]  # written together, as in "the letters `ACGT`"
    if ")" in letters and re.search(r"\( (?:,|and|or) ", words):  # a lone `(` is not a literal
        letters.insert(0, "(")
    return letters


def literals(sentences: Sequence[Sentence]) -> list[str]:
    """The letters and words that the sentences quote."""
    texts = (
        text
        for sentence in sentences
        for piece in pattern("<L>").findall(sentence.words)
        for text in spelled(sentence.piece(piece))
    )
    return list(dict.fromkeys(text for text in texts if text.strip()))


def compared_letters(sentences: Sequence[Sentence]) -> list[str]:
    """As in `the cell is red if s_i = R`."""
    items = (item for sentence in sentences for piece in sentence.pieces for item in piece)
    compared = (leaf for item in items if item.operator == "=" for leaf in item.parts())
    return [leaf.text for leaf in compared if isinstance(leaf, Text) and len(leaf.text) == 1]


def spelled(piece: Sequence[Expression]) -> list[str]:
    texts: list[str] = []
    for item in piece:
        match item:
            case Text(text):
                texts += (
                    _between(text[0], text[2]) if re.fullmatch(r"\w-\w", text) else [unescape(text)]
                )
            case Number(value) if abs(value) < 10**18:
                texts.append(str(value))
            case Name(family, ()) if len(piece) == 1:
                texts.append(family)
            case Operation("tuple", inner):
                texts += spelled(inner)
            case Operation("series" | "-", (low, high)):
                ends = spelled((low,)) + spelled((high,))
                texts += _between(*ends) if len(ends) == 2 else []
    return texts


def _between(low: str, high: str) -> list[str]:
    if len(low) != 1 or len(high) != 1 or not (low + high).isascii():
        return []
    return list(map(chr, range(ord(low), ord(high) + 1)))
