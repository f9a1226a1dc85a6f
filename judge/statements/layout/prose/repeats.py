"""The readings of a clause that begins a loop. Prose seldom says where a loop ends."""

from judge.statements.layout.prose import cues
from judge.statements.layout.prose.steps import (
    LIKELY,
    POSSIBLE,
    TO_THE_END,
    UNLIKELY,
    Clause,
    Progress,
    Reading,
    Repeat,
)
from judge.statements.math.expressions import Expression, Name, Number, Operation

_FEW_LINES = 4
# The cost of each span, after `n lines follow` and after `n queries follow`.
_SPANS_OF_LINES = {1: LIKELY, 2: POSSIBLE, 3: UNLIKELY, TO_THE_END: UNLIKELY}
_SPANS_OF_BLOCKS = {TO_THE_END: LIKELY, 1: POSSIBLE, 2: POSSIBLE, 3: POSSIBLE}


def add_counted(progress: Progress, clause: Clause, times: Expression, *, of_lines: bool) -> None:
    if isinstance(progress.last, Repeat) and progress.last.times == times:  # it is said again
        progress.add(Reading(LIKELY), Reading(UNLIKELY, (Repeat(times),)))
    elif isinstance(times, Number) and times.value <= _FEW_LINES:
        _add_few_lines(progress, clause, times)
    elif progress.is_after_first_number and clause.find(cues.CASES_FOLLOW):
        add_cases(progress)
    else:
        spans = _SPANS_OF_LINES if of_lines else _SPANS_OF_BLOCKS
        repeats = (Reading(cost, (Repeat(times, span),)) for span, cost in spans.items())
        progress.add(*repeats, *_in_blocks(times), Reading(UNLIKELY if of_lines else POSSIBLE))


def _in_blocks(times: Expression) -> list[Reading]:
    """`2n lines` may be n blocks of two lines."""
    match times:
        case Operation("*", (Number(lines), Name() as blocks)) if lines <= _FEW_LINES:
            return [Reading(POSSIBLE, (Repeat(blocks, int(lines)),))]
    return []


def add_uncounted(progress: Progress, clause: Clause) -> None:
    if clause.find(cues.EACH_BLOCK):
        _add_block(progress)
    elif clause.find(cues.UNTIL_THE_END):
        progress.add(Reading(LIKELY, (Repeat(None),)), Reading(POSSIBLE))
    elif clause.find(cues.EACH_LINE) and not progress.awaits_line:
        sizes = progress.sizes(latest_first=True)
        progress.add(Reading(LIKELY), *(Reading(UNLIKELY, (Repeat(size),)) for size in sizes))


def add_cases(progress: Progress, *, is_stated: bool = True) -> None:
    """The first number of the input counts sub-cases."""
    cases = (Repeat(Name(progress.values[0].name or "t"), TO_THE_END, cases=True),)
    likely, unlikely = (cases, ()) if is_stated else ((), cases)
    progress.add(Reading(LIKELY, likely), Reading(UNLIKELY, unlikely))


def _add_few_lines(progress: Progress, clause: Clause, times: Number) -> None:
    """`Two lines` are either alike, or about to be described one by one."""
    announces = clause.find(cues.MADE_OF)
    alike = (Repeat(times),)
    are_alike = clause.find(cues.EACH_OF_THE_LINES) or not announces
    likely, possible = (alike, ()) if are_alike else ((), alike)
    progress.add(Reading(LIKELY, likely), Reading(POSSIBLE, possible))


def _add_block(progress: Progress) -> None:
    """`The first line of each …` repeats several lines, as often as an earlier number says."""
    if progress.is_after_first_number:
        add_cases(progress)
    elif not progress.awaits_line:
        # Among sub-cases, the words are nearly always about those.
        in_cases = any(isinstance(step, Repeat) and step.cases for step in progress.steps)
        blocks = [
            Reading(cost + rank + (UNLIKELY if in_cases else LIKELY), (Repeat(size, span),))
            for rank, size in enumerate(progress.sizes()[:2])
            for span, cost in _SPANS_OF_BLOCKS.items()
        ]
        progress.add(*blocks, Reading(LIKELY if in_cases else POSSIBLE))
