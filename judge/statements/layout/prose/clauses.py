"""Each clause in turn: a condition, then the start of a loop, then the values of a line.

Prose is ambiguous, so the unlikely readings are kept too, at a cost.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.statements.language.alphabets import spelled
from judge.statements.language.sentences import Sentence, pattern
from judge.statements.language.vocabulary import ORDINALS
from judge.statements.layout.prose import cues
from judge.statements.layout.prose.lines import add_line
from judge.statements.layout.prose.naming import names_in
from judge.statements.layout.prose.repeats import add_cases, add_counted, add_uncounted
from judge.statements.layout.prose.steps import (
    LIKELY,
    POSSIBLE,
    UNLIKELY,
    Clause,
    Line,
    Progress,
    Reading,
    Repeat,
    Slot,
    Value,
    When,
)
from judge.statements.layout.prose.vocabulary import amount_of
from judge.statements.math.expressions import Name, Number, Text

_MOST_SLOTS = 80
_DEEPEST_BRACKETS = 3


def read_slots(sentences: Sequence[Sentence]) -> list[Slot]:
    progress = Progress()
    for place, sentence in enumerate(sentences):
        for words in pattern(cues.NEW_CLAUSE).split(_without_brackets(sentence.words)):
            if len(progress.slots) < _MOST_SLOTS:
                _read(progress, Clause(sentence, place, words))
        progress.spoken.update(name.family.lower() for name in names_in(sentence))
    return progress.slots


def _without_brackets(words: str) -> str:
    for _ in range(_DEEPEST_BRACKETS):
        words = re.sub(r" ?\( [^()]*\)", "", words)
    return words


def _read(progress: Progress, clause: Clause) -> None:
    if clause.find(cues.REMARK) and not clause.find(cues.LINE_CONTAINS):
        return
    rest = _after_repeat(progress, _after_head(progress, _after_condition(progress, clause)))
    if rest != clause or clause.find(cues.STATES) or not progress.values:
        add_line(progress, rest, opens=rest == clause and bool(clause.find(cues.OPENS_LINE)))
    if progress.is_after_first_number:
        add_cases(progress, is_stated=bool(clause.find(cues.CASES)))


def _after_repeat(progress: Progress, clause: Clause) -> Clause:
    lines = clause.find(cues.LINES)
    if found := lines or clause.find(cues.THINGS_FOLLOW):
        before = clause.part(0, found.start())
        if before.find("contain|first line") and not before.find("lines|each"):
            add_line(progress, before, opens=False)
        times = amount_of(clause.sentence, found[found.lastgroup or 0])
        if isinstance(times, Number) and clause.find(cues.EACH_BLOCK):
            add_uncounted(progress, clause)
        if progress.can_count(times):
            add_counted(progress, clause, times, of_lines=bool(lines))
            return clause.part(found.end())
    add_uncounted(progress, clause)
    return clause


def _after_condition(progress: Progress, clause: Clause) -> Clause:
    """`If t = 1, then …` begins one kind of query."""
    earlier = [step for step in progress.steps if isinstance(step, When)]
    if (otherwise := clause.find(cues.OTHERWISE)) and earlier and not clause.find(r"\bif\b"):
        progress.add(*_other_kinds(earlier), Reading(UNLIKELY))
        return clause.part(otherwise.end())
    found = clause.find(cues.CONDITION)
    when = found and _condition(clause.sentence, found)
    if not (found and when and _can_select(progress, when)):
        return clause
    progress.add(Reading(LIKELY, (when,)))
    return clause.part(found.end())


def _after_head(progress: Progress, clause: Clause) -> Clause:
    """`The line has the letter C, followed by …` begins one kind of query."""
    found = clause.find(cues.HEAD)
    heads = spelled(clause.sentence.piece(found["head"])) if found else []
    if not (found and len(heads) == 1 and any(isinstance(s, Repeat) for s in progress.steps)):
        return clause
    if not isinstance(progress.last, When):
        progress.add(Reading(LIKELY, (When(tuple(heads), ""),)))
    return clause.part(found.end())


def _other_kinds(earlier: list[When]) -> Iterator[Reading]:
    """What "otherwise" may stand for: the next number or two, or the one before."""
    heads = [int(head) for when in earlier for head in when.heads if head.isdecimal()]
    if heads:
        last = max(heads)
        options = {(last + 1,): LIKELY, (last + 1, last + 2): POSSIBLE, (min(heads) - 1,): POSSIBLE}
        for others, cost in options.items():
            yield Reading(cost, (When(tuple(map(str, others)), earlier[-1].selector),))


def _condition(sentence: Sentence, found: re.Match[str]) -> When | None:
    if found["ordinal"]:
        return When((str(ORDINALS.index(found["ordinal"]) + 1),), "")
    items = [item for piece in found.groups() if piece for item in sentence.piece(piece)]
    if any(item.operator not in ("", "=") for item in items):
        return None
    names = {name.family for item in items for name in item.find(Name)}
    heads = spelled(
        [part for item in items for part in item.parts() if isinstance(part, Number | Text)]
    )
    return When(tuple(heads), "".join(names)) if heads and len(names) < 2 else None


def _can_select(progress: Progress, when: When) -> bool:
    """Only the first value of a repeated line can decide what follows it."""
    for step, following in reversed(list(pairwise(progress.steps))):
        match step, following:
            case Repeat(), Line((Value(name, None),)):
                return when.selector in ("", name)
            case Repeat(), _:
                break
    return False
