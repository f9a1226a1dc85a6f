"""Reading every passage's rules into a shape, and noting those that could not be read."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.statements.language.sentences import Sentence
from judge.statements.rules import (
    cell_phrases,
    formula_phrases,
    graph_phrases,
    letter_phrases,
    number_phrases,
    point_phrases,
    query_phrases,
    row_phrases,
    sum_phrases,
    tally_phrases,
    text_phrases,
)
from judge.statements.rules.graphs import settle_graphs
from judge.statements.rules.leftovers import DISCLAIMER, with_unread_rules
from judge.statements.rules.passages import Passage
from judge.statements.rules.strings import (
    mark_numerals,
    mark_strings,
    mark_zero_based,
    name_lengths,
)
from judge.statements.rules.wording import Spot, Wording
from judge.statements.shape import Shape

# Each round goes through all sentences. Formulas are the surest, so words only fill their gaps.
# A graph comes last, because it is known by the bounds of its vertices.
_ROUNDS = (
    (
        DISCLAIMER,
        *tally_phrases.PHRASES,
        *query_phrases.PHRASES,
        *sum_phrases.PHRASES,
        *graph_phrases.WITH_NUMBERS,
        *formula_phrases.PHRASES,
    ),
    (
        *number_phrases.BEFORE_LETTERS,
        *point_phrases.PHRASES,
        *cell_phrases.PHRASES,
        *text_phrases.SPECIAL,
        *letter_phrases.PHRASES,
        *number_phrases.BOUNDS,
        *text_phrases.LENGTHS,
        *text_phrases.ALPHABETS,
        *letter_phrases.AFTER_ALPHABETS,
        *number_phrases.VALUES,
        *row_phrases.PHRASES,
    ),
    graph_phrases.PHRASES,
)


class RulesRead(NamedTuple):
    unread: list[str]  # the sentences that hold a rule which is not enforced
    spots: list[Spot]  # of the rules that were tried


def read_rules(
    shape: Shape,
    passages: Sequence[Passage],
    text: str,
    context: Sequence[Sentence],
    refuted: Collection[Spot],
) -> RulesRead:
    """`text` and `context` hold what precedes the output. The refuted rules are left out."""
    wordings = [
        Wording(shape, passage, context, place, refuted) for place, passage in enumerate(passages)
    ]
    for wording in wordings:
        mark_strings(wording)
        mark_numerals(wording)
    for wording in wordings:
        name_lengths(wording)
        mark_zero_based(wording)
    for phrases in _ROUNDS:
        for wording in wordings:
            for phrase in phrases:
                wording.read(phrase)
    text = text.lower()
    settle_graphs(shape, text, called_connected=graph_phrases.is_called_connected(text))
    unread = [each.passage for each in with_unread_rules(wordings)]
    return RulesRead(
        [passage.sentence.text for passage in unread if not passage.optional],
        list(dict.fromkeys(spot for wording in wordings for spot in wording.spots)),
    )


def suspect_groups(spots: Sequence[Spot]) -> Iterator[list[Spot]]:
    """What to leave out when a sample is refused: each rule, and then each sentence."""
    formulas = {spot._replace(part=None) for spot in spots if spot.part is not None}
    worded = [spot for spot in spots if spot.part is None and spot not in formulas]
    parts = [spot for spot in spots if spot.part is not None]
    yield from ([spot] for spot in reversed(parts + worded))
    sentences = [list(group) for _, group in groupby(spots, lambda spot: spot.passage)]
    yield from (group for group in reversed(sentences) if len(group) > 1)
    yield worded
