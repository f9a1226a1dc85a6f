"""Parts of patterns that several kinds of phrases share. See `sentences` for <V>, <E>, <F>, <L>."""

from judge.statements.language.sentences import any_of
from judge.statements.layout.prose.vocabulary import NUMERALS

AMOUNTS = {"once": 1, "twice": 2} | {
    word: amount for word, amount in NUMERALS.items() if word not in ("a", "an", "pair")
}
AMOUNT = any_of("<VE>", rf"\b{any_of(*AMOUNTS)}\b")
NOT = r"(?:\bnot?|n't|\bnever|\bcannot)"
_PASSES = r"exceed(?:ing|s)?|(?:greater|more|larger|longer|bigger) tha[nt]"
AT_MOST = any_of(
    r"at most|up to|(?:bounded|limited) (?:above )?by",
    rf"(?:\w+n't|{NOT}) (?:be |will )?(?:{_PASSES})",
    r"(?:less|smaller) (?:tha[nt] )?or equal (?:to|than)",
)
AT_LEAST = any_of(
    r"at least",
    rf"{NOT} (?:be )?(?:less|smaller|fewer|shorter) than",
    r"(?:greater|larger|more) (?:than )?or equal (?:to|than)",
)
_NOT_NEGATED = r"(?<!no )(?<!not )"
BELOW = rf"{_NOT_NEGATED}(?:strictly )?(?:less|smaller|fewer) than"
ABOVE = rf"{_NOT_NEGATED}(?:strictly )?(?:greater|larger|more) than"
INCLUSIVE = r"(?:\( inclusive \) |, inclusive (?:, )?|inclusive )?"
LETTER = r"(?:character|letter|symbol|digit)"
_LETTER_ADJECTIVE = any_of(
    r"(?:lower|upper)[- ]?case|small|capital|large|big|latin|english",
    r"decimal|binary|distinct|different|and / or|and|or",
)
LETTER_ADJECTIVES = rf"(?:{_LETTER_ADJECTIVE} )*"
DERIVED_VALUES = r"\b(?:sum|difference|ratio|product|remainder|absolute value)s? of"
EXISTS = r"there (?:is|are|exists?|will be)|\bexists?\b|at least one|for some|exactly one"
OVER_INPUT = (
    r"(?:over|across|in|for|among|of|on) (?:all|every|the|a single|one|each input|an?) "
    r"(?:\S+ ){0,2}?(?:test|case|quer|input|set|scenario|file)"
)
