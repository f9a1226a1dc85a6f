"""Phrases about the kinds of queries. A query's first word, its head, tells its kind."""

import re

from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import pattern
from judge.statements.math.expressions import Expression, Name, Operation, Use, leaves, number
from judge.statements.rules.wholes import require_somewhere
from judge.statements.rules.wording import Found, Phrase, Wording

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_QUERY = r"(?:quer|event|operation|command|request)"
_DIGITS = list("123456789")


def named_heads(wording: Wording, words: str) -> list[str]:
    """As in `a query of type 2`, or `of the second kind`."""
    return _named_among(wording, words, _heads(wording))


def selected_heads(wording: Wording, formula: Expression) -> list[str]:
    """As in `t = 1`, where `t` stands for the head and so is no variable."""
    names = [leaf for leaf in leaves(formula) if isinstance(leaf, Name)]
    if any(map(wording.shape.named, names)):
        return []
    constants = tuple(leaf for leaf in leaves(formula) if not isinstance(leaf, Name))
    return [text for text in spelled(constants) if text in _heads(wording)]


def _heads(wording: Wording) -> list[str]:
    return [branch.head for choice in wording.shape.choices[:1] for branch in choice.branches]


def _named_among(wording: Wording, words: str, heads: list[str]) -> list[str]:
    if not re.search(f"type|kind|format|{_QUERY}", words):
        return []
    pieces = map(wording.piece, pattern("<LE>").findall(words))
    named = [text.split()[0] for piece in pieces for text in spelled(piece) if text.strip()]
    counted = [head for head, ordinal in zip(heads, _ORDINALS, strict=False) if ordinal in words]
    return [head for head in named if head in heads] + counted


def _required(wording: Wording, found: Found) -> bool:
    """`There is at least one query of type 2`."""
    shape = wording.shape
    heads = _named_among(wording, wording.words, _heads(wording) or _DIGITS)
    if len(heads) != 1 or re.search(r"\b(?:before|after|when|if|last|previous)\b", wording.words):
        return False
    types = [each for each in shape.variables if each.family.lower() in ("t", "type")]
    if shape.choices:
        shape.choices[0].required += heads
    elif types and types[-1].column_of:  # all kinds have the same form, so the head is a number
        require_somewhere(Operation("=", (Use(types[-1]), number(int(heads[0])))))
    else:
        return False
    wording.take(0, len(wording.words))
    return True


PHRASES = (
    Phrase(rf"(?:exists?|there is an?|at least one|one or more) .{{0,30}}{_QUERY}", _required),
)
