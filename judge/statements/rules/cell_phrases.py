"""Phrases that call a grid's letters by their meaning: `there is at least one empty cell`."""

import re
from collections.abc import Iterator, Sequence

from judge.statements.language.alphabets import LETTER_NAMES, spelled
from judge.statements.language.sentences import Sentence, pattern
from judge.statements.math.expressions import ONE, Name, Operation, Text, Use, is_operation
from judge.statements.rules.enforcing import enforce
from judge.statements.rules.formula_phrases import apply_formula
from judge.statements.rules.leftovers import unknown_words
from judge.statements.rules.names import Unread
from judge.statements.rules.vocabulary import AMOUNT
from judge.statements.rules.wording import Found, Phrase, Wording, is_text
from judge.statements.shape import Variable

_CELL_WORDS = {
    *("cell", "cells", "square", "squares", "field", "board", "map", "maze"),
    *("already", "painted"),
}
_MEANING_FIRST = r"[^,:;] (?:if|when) |(?:represented|denoted|marked|shown|given) (?:by|as|with)"
_STEM = 5  # letters, so that "wall" is found in "walls"


def _grid(wording: Wording) -> Variable | None:
    grids = [each for each in wording.shape.variables if is_text(each) and each.dimensions == 2]
    return grids[0] if len(grids) == 1 and grids[0].is_kept_whole else None


def _letter_called(wording: Wording, grid: Variable, words: str) -> str | None:
    """The one letter whose explanation has these words."""
    stems = [word.removesuffix("s")[:_STEM] for word in unknown_words(words) - _CELL_WORDS]
    alphabet = {*grid.letters, *"".join(grid.seen)}
    for letter, name in LETTER_NAMES.items():
        if letter in alphabet and re.search(name, words):
            return letter
    letters = {
        letter
        for letter, meaning in _explanations(wording.context, alphabet)
        if stems
        and all(re.search(rf"(?<!no )(?<!not )(?<!not a )\b{stem}", meaning) for stem in stems)
    }
    return letters.pop() if len(letters) == 1 else None


def _explanations(sentences: Sequence[Sentence], alphabet: set[str]) -> Iterator[tuple[str, str]]:
    """Each quoted letter, with the words between it and the next one, or the one before."""
    for sentence in sentences:
        stretches = pattern("<L>").split(sentence.words)
        meanings = stretches if re.search(_MEANING_FIRST, stretches[0]) else stretches[1:]
        for piece, meaning in zip(pattern("<L>").findall(sentence.words), meanings, strict=False):
            letters = spelled(sentence.piece(piece))
            if len(letters) == 1 and letters[0] in alphabet:
                yield letters[0], meaning


def _so_many(wording: Wording, found: Found) -> bool:
    grid = _grid(wording)
    letter = grid and _letter_called(wording, grid, found["what"])
    if not (grid and letter) or re.search(r"\b(?:each|every) (?!test)", wording.words):
        return False
    amount = wording.amount(found["amount"])
    grid.counts[letter] = (amount, amount if found["how"] == "exactly" else None)
    return True


def _cells_are(wording: Wording, found: Found) -> bool:
    grid = _grid(wording)
    letter = grid and _letter_called(wording, grid, found["what"])
    if not (grid and letter and wording.states_a_rule(found)):
        return False
    pieces = map(wording.piece, pattern("<VE>").findall(found["cells"]))
    cells = [cell for piece in pieces for cell in piece]
    if not all(is_operation(cell, "tuple") for cell in cells):
        raise Unread
    grid.name = grid.name or "grid"
    sign = "!=" if found["not"] else "="
    claims = (
        Operation(sign, (Name(grid.name, cell.operands), Text(letter)))
        for cell in cells
        if isinstance(cell, Operation)
    )
    apply_formula(wording, found, Operation("and", tuple(claims)))
    return True


def _corners_are(wording: Wording, found: Found) -> bool:
    grid = _grid(wording)
    letter = grid and _letter_called(wording, grid, found["what"])
    if not (grid and letter and grid.column_of and grid.column_of.count):
        return False
    lengths = [grid.count, *(bound.expression for bound in grid.lows if bound in grid.highs)]
    height, width = grid.column_of.count, next(filter(None, lengths), None)
    for row, column in re.findall(_CORNER, found[0]):
        place = (ONE if row in ("top", "upper") else height, ONE if column == "left" else width)
        if place[1] is None:
            raise Unread
        enforce(Operation("=", (Use(grid, (place[0], place[1])), Text(letter))))
    return True


def _border_is(wording: Wording, found: Found) -> bool:
    if not (grid := _grid(wording)):
        return False
    quoted = spelled(wording.piece(found["letter"])) if found["letter"] else []
    letter = quoted[0] if len(quoted) == 1 else _letter_called(wording, grid, found["what"] or "")
    if not letter or len(letter) > 1:
        raise Unread
    grid.border = letter
    wording.take(0, len(wording.words))
    return True


_EDGE = r"(?:(?:outer(?:most)? )?(?:border|boundary|perimeter|periphery)|outer edges?)"
_ON_THE_BORDER = (
    rf"^(?:it is guaranteed that )?(?:all |every |the )*(?:{_EDGE} (?:cell|square)s?"
    rf"|(?:cell|square)s? (?:on|along|at) the (?:\S+ )?{_EDGE}(?: of the [a-z]+)?)"
)
_CORNER = r"(top|upper|bottom|lower)[- ](left|right)"
_WHAT = r"(?P<what>(?: [a-z-]+)+)(?= \.|$)"
_CELL = r"(?:(?:the )?(?:cell|square)s? )?<VE>"

PHRASES = (
    Phrase(
        rf"{_ON_THE_BORDER} (?:is|are)(?: all)?(?: (?P<letter><L>)(?= \.|$)|{_WHAT})", _border_is
    ),
    Phrase(
        rf"{_CORNER}(?: [a-z -]*{_CORNER})? (?:cell|square|corner)s? (?:is|are){_WHAT}",
        _corners_are,
    ),
    Phrase(rf"(?P<how>at least|exactly) (?P<amount>{AMOUNT}){_WHAT}", _so_many),
    Phrase(
        rf"(?P<cells>{_CELL}(?: and {_CELL})?) (?:is|are)(?: both)?(?P<not> not)?{_WHAT}",
        _cells_are,
    ),
)
