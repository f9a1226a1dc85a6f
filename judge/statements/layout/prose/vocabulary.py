"""The words with which prose counts and names values. <V> and <E> are as in `sentences`."""

from judge.statements.language.sentences import Sentence, any_of
from judge.statements.language.vocabulary import COUNTING
from judge.statements.math.expressions import Expression, Number
from judge.statements.shape import Kind

NUMERALS = {
    **{word: value for value, word in enumerate(COUNTING, 1)},
    "a": 1,
    "an": 1,
    "single": 1,
    "pair": 2,
}

LETTERS = ("character", "letter", "symbol", "digit")
STRINGS = ("string", "word", "name", "bitstring", "square", "text", "sentence", "code")
COLLECTIONS = ("array", "permutation", "sequence", "list")
NUMBERS = ("number", "value", "element", "numeral", "parameter", "count", "coordinate", "prime")
NOUNS: dict[str, Kind] = {
    "integer": "int",
    **dict.fromkeys((*NUMBERS, *COLLECTIONS, "token"), ""),
    **dict.fromkeys(LETTERS + STRINGS, "text"),
    **dict.fromkeys(("real", "float", "decimal", "fraction"), "real"),
}

NOUN = any_of(*NOUNS)
AMOUNT = any_of("<VE>", *NUMERALS)
SEVERAL = any_of("<VE>", *COUNTING[1:])
_NO_ADJECTIVE = any_of(
    *("of", "lines?", "rows?", "th", "and", "the", "is", "are", "in", "with", "each", "by", "to"),
    *(r"contain\w*", r"consist\w*", r"follow\w*", r"denot\w*", "where", "which", "an?"),
    *COUNTING,
)
ADJECTIVE = rf"(?:(?!{_NO_ADJECTIVE} )[a-z][a-z-]* (?:, (?=[a-z-]+ (?!th)))?)"


def amount_of(sentence: Sentence, word: str) -> Expression:
    """`word` matched AMOUNT."""
    return Number(NUMERALS[word]) if word in NUMERALS else sentence.piece(word)[-1]
