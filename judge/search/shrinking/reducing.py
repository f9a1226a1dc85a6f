"""Shrinking a real failure: which candidates count, and which description to work from.

It is hasty at first: a candidate that fails in screening is adopted, and only the last one is
confirmed with ordinary runs. If that does not fail, it starts again, and confirms every step.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from judge.errors import JudgeError
from judge.files import shown
from judge.inputs.fields import InvalidInput, RecordedInput
from judge.inputs.generation import Generator
from judge.inputs.inference import guess
from judge.model import Verdict
from judge.search.events import ShrinkProgress
from judge.search.finding import Find
from judge.search.judging import OVER_LIMIT, WRONG_OUTPUT, JudgedInput
from judge.search.oracles import reference
from judge.search.shrinking.passes import run_passes
from judge.search.shrinking.shrinker import Shrinker
from judge.search.trial import Failed, Invalid, Outcome, Question
from judge.search.trying import LONG, Trier

SECONDS = 120.0
_PATIENCE = 20  # misses in a row; near a limit, more tries only find the edge of the limit
_SMALL = 40  # tokens
_SHORT = 300  # characters
_SECONDS_FOR_SHORT, _SECONDS_FOR_LONG = 5.0, 1.25  # that a witness gets for an input, at the most
_LEAST_SECONDS, _SLOWDOWN = 0.05, 4  # at the least; and beside its time on the best so far
_HANG_SECONDS = 0.15  # a short input that takes so long is taken for a hang, until it is confirmed


class _Enough(Exception):
    pass


class Reducer:
    """`find` is always a confirmed failure, so an interruption loses nothing."""

    def __init__(
        self, trier: Trier, text: str, seconds: float = SECONDS, stall_seconds: float = SECONDS
    ) -> None:
        """It also ends when a long input has not become clearly shorter for `stall_seconds`."""
        self.find: Find | None = None
        self.progress = ShrinkProgress(text, None, validated=bool(trier.judge.validator.sources))
        self._trier, self._judge = trier, trier.judge
        self._unconfirmed: Failed | None = None
        self._is_hasty = True
        self._witness_seconds: float | None = None  # on the best so far
        self._too_slow = float("inf")  # the least input that the reference could not finish
        self._started = time.monotonic()
        self._deadline = self._started + seconds
        self._stall_seconds, self._last_gain = stall_seconds, (self._started, len(text))
        self._misses = 0

    @property
    def batch(self) -> int:
        return self._judge.session.jobs if len(self._text) > LONG or not self._is_hasty else 1

    def confirm(self, answer: bytes | None = None) -> bool:
        """Judge the original. True if it fails, or is too large for the reference to say."""
        text, judge = self.progress.original, self._judge
        outcome = self._trier.try_ordinarily(self._question(text)._replace(answer=answer))
        self._note_witnesses(outcome)
        if isinstance(outcome, Invalid):
            culprit = judge.reference if outcome.said_by == "reference" else None
            where = (
                culprit and f"{shown(culprit.source)}: the {culprit.role} failed on this input: "
            )
            raise JudgeError(f"{where or ''}{outcome.reason}")
        is_wrong = isinstance(outcome, Failed) and outcome.oracle == reference.NAME
        if not judge.can_check and (is_wrong or (not isinstance(outcome, Failed) and not answer)):
            raise JudgeError(
                f"{shown(judge.target.solution)}: shrinking a wrong answer needs a brute force "
                "to tell which inputs it is wrong on; give --brute FILE"
            )
        if isinstance(outcome, Failed):
            self.begin_with(Find.of(outcome)._replace(doubts=()))
        return bool(self.find) or (outcome.trial.answer is None and judge.knows_answers)

    def begin_with(self, find: Find) -> None:
        self.find = find._replace(oddities=self._trier.oddities(find.judged.text, find.expected))
        self._witness_seconds = self._witness_seconds or find.witness_seconds
        self.progress = self.progress._replace(best=find.judged)
        is_hang = find.judged.was_stopped and len(find.judged.text) <= 3 * _SHORT
        self._is_hasty = find.verdict not in OVER_LIMIT or is_hang

    def shrink(self, effort: int = 0) -> None:
        """`effort` is how many random inputs the failure took to find."""
        try:
            self._shrink(effort)
            if not self.settle():
                self._is_hasty, self._last_gain = False, (time.monotonic(), len(self._text))
                self._shrink(effort)
        finally:
            self.progress = self.progress._replace(seconds=time.monotonic() - self._started)

    def settle(self) -> bool:
        """Confirm the latest candidate, or fall back to the last one that was confirmed."""
        suspect, self._unconfirmed = self._unconfirmed, None
        if not suspect:
            return True
        self.progress = self.progress._replace(best=self.find and self.find.judged)
        outcome = self._trier.confirm(suspect)
        if not (isinstance(outcome, Failed) and self._is_same_failure(outcome)):
            return False
        self._adopt(outcome)
        return True

    def first_failing(self, texts: Sequence[str]) -> int | None:
        self._check_time()
        found, session = None, self._judge.session
        tried = session.map(self._try, texts) if len(texts) > 1 else (self._try(t) for t in texts)
        with closing(tried) as failures:
            for index, failure in enumerate(failures):
                if failure:
                    found = index
                    self._adopt(failure)
                    break
        tries, seconds = self.progress.tries + len(texts), time.monotonic() - self._started
        self.progress = self.progress._replace(tries=tries, seconds=seconds)
        session.emit(self.progress)
        self._misses = self._misses + len(texts) if found is None else 0
        if self._is_over_limit and self._misses > _PATIENCE and len(self._text) > 1000:
            raise _Enough
        return found

    def can_try(self, size: int) -> bool:
        return not self._needs_answer or self._reference_may_manage(size)

    @property
    def _text(self) -> str:
        return self.progress.best.text if self.progress.best else self.progress.original

    @property
    def _needs_answer(self) -> bool:
        find = self.find
        return not find or (find.verdict in WRONG_OUTPUT and find.expected is not None)

    @property
    def _is_over_limit(self) -> bool:
        return self.find is not None and self.find.verdict in OVER_LIMIT

    def _check_time(self) -> None:
        """Time is left for one more run like that of the find, which may be needed to confirm."""
        wait = self.find.judged.seconds if self.find else 0
        now, length = time.monotonic(), len(self._text)
        if length <= max(_SHORT, 0.9 * self._last_gain[1]):
            self._last_gain = now, length
        if now + wait > self._deadline or now > self._last_gain[0] + self._stall_seconds:
            self.progress = self.progress._replace(out_of_time=True)
            raise _Enough

    def _shrink(self, effort: int) -> None:
        with suppress(_Enough):
            for generator in self._generators():
                self._shrink_with(generator, effort)

    def _generators(self) -> Iterator[Generator]:
        if generator := self._trier.generator:
            yield generator
            return
        for cautious in (True, False):
            # A pattern that keeps the input large was probably a coincidence.
            if cautious or len(self._text.split(maxsplit=_SMALL)) > _SMALL:
                self._check_time()
                description, summary = guess(self._text, cautious=cautious)
                self.progress = self.progress._replace(inferred=self.progress.inferred or summary)
                yield Generator(description)

    def _shrink_with(self, generator: Generator, effort: int) -> None:
        self._check_time()
        try:
            start = RecordedInput(self._text, generator.description.read(self._text).draws)
        except InvalidInput:
            return  # a guess that does not fit; the given description was checked earlier
        self._check_time()
        # A failure that was rare to begin with takes more tries to meet again, smaller.
        may_invent = self._trier.description and not self._is_over_limit
        leaps = min(max(30, effort), 400) if may_invent else 0
        run_passes(Shrinker(generator, self, start, leaps))

    def _reference_may_manage(self, size: int) -> bool:
        """Among short inputs, length says little about the work."""
        return size < max(_SHORT, 0.4 * self._too_slow)

    def _question(self, text: str) -> Question:
        """For a crash, the reference only tells that the input is valid, and gives it an answer."""
        seconds = _SECONDS_FOR_SHORT if len(text) < _SHORT else _SECONDS_FOR_LONG
        seconds *= max(1, self._judge.problem.limits.cpu_seconds / 2)
        if self._witness_seconds is not None:
            seconds = min(seconds, _LEAST_SECONDS + _SLOWDOWN * self._witness_seconds)
        elif not self._needs_answer:
            seconds = _LEAST_SECONDS
        asked = self._judge.witnesses if self._reference_may_manage(len(text)) else []
        return Question(text, {witness.source: seconds for witness in asked})

    def _note_witnesses(self, outcome: Outcome) -> None:
        solved = outcome.trial.solved.values()
        if solved and not any(each.passed for each in solved):
            if any(each.result.verdict in OVER_LIMIT for each in solved):
                self._too_slow = min(self._too_slow, len(outcome.trial.text))
        elif solved and isinstance(outcome, Failed):
            self._witness_seconds = max(each.seconds for each in solved if each.passed)

    def _try(self, text: str) -> Failed | None:
        """The failure, if this input is valid and fails in the wanted way."""
        trier, question = self._trier, self._question(text)
        if self._needs_answer and self._judge.witnesses and not question.patience:
            return None
        chosen = trier.cheap_oracles_and(self.find.oracle if self.find else "")
        if not self._is_hasty:
            outcome = trier.try_input(question, chosen, self._is_alike)
        elif self._is_over_limit:
            outcome = trier.screen(question._replace(seconds=_HANG_SECONDS), chosen)
        else:
            outcome = trier.screen(question, chosen)
        self._note_witnesses(outcome)
        if not (isinstance(outcome, Failed) and self._is_same_failure(outcome)):
            return None
        is_valid = not self._is_hasty or isinstance(trier.validated(outcome), Failed)
        return outcome if is_valid else None

    def _adopt(self, failed: Failed) -> None:
        self.progress = self.progress._replace(best=failed.judged)
        if not failed.trial.judge.is_ordinary or failed.trial.question.seconds:
            self._unconfirmed = failed
            return
        found, self._unconfirmed = Find.of(failed), None
        self.find = (self.find or found)._replace(
            judged=found.judged, certainty=found.certainty, opinion=found.opinion
        )

    def _is_alike(self, failed: Failed) -> bool:
        if not self.find:
            return failed.judged.result.verdict in WRONG_OUTPUT
        return failed.judged.result.verdict is self.find.verdict

    def _is_same_failure(self, failed: Failed) -> bool:
        """It must be no less sure than the first find, and no less like the samples."""
        find, result = self.find, failed.judged.result
        if not (self._is_alike(failed) and find):
            return self._is_alike(failed)
        other = self._trier.find_of(failed)
        if len(other.doubts) > len(find.doubts) and result.verdict not in OVER_LIMIT:
            return False
        is_less_sure = other.certainty == "disputed" and find.certainty != "disputed"
        if is_less_sure or other.oddities - find.oddities:
            return False
        execution = result.execution
        is_mute = execution and not (execution.stderr or execution.crash)  # as in a shared JVM
        if is_mute and result.verdict is Verdict.RE and not failed.trial.judge.is_ordinary:
            return True
        return _manner(failed.judged) == _manner(find.judged)


def _manner(judged: JudgedInput) -> object:
    """What must stay the same beside the verdict: a crash's kind and line, or that it is a hang."""
    if judged.result.verdict is Verdict.RE:
        return judged.result.message.partition(": ")[0]
    return judged.was_stopped
