"""Shrinking a real failure: which candidates count, and which description to work from."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from judge.errors import JudgeError
from judge.files import shown
from judge.inputs.description import Description
from judge.inputs.fields import InvalidInput, RecordedInput
from judge.inputs.generation import Generator
from judge.model import CaseResult, Verdict
from judge.search.events import ShrinkProgress
from judge.search.judging import OVER_LIMIT, WRONG_OUTPUT, InputJudge, JudgedInput
from judge.search.shrinking.passes import run_passes
from judge.search.shrinking.shrinker import Shrinker
from judge.statements.inference import guess

SECONDS = 120.0
_PATIENCE = 20  # misses in a row; near a limit, more tries only find the edge of the limit
_SMALL = 40  # tokens
_SCREENED = 50_000  # characters; on more, the start of a program is no great part of its time
_SHORT = 300  # characters
_SECONDS_FOR_SHORT, _SECONDS_FOR_LONG = 5.0, 1.25  # that the reference gets for an input


class _Enough(Exception):
    pass


class FailureOracle:
    """`progress` holds the best so far at every moment, so an interruption loses nothing."""

    def __init__(self, judge: InputJudge, text: str, seconds: float = SECONDS) -> None:
        self.progress = ShrinkProgress(text, None, validated=bool(judge.validator.sources))
        self.batch = judge.session.jobs
        self._judge, self._screen = judge, judge.screen()
        self._too_slow = float("inf")  # the least input that the reference could not finish
        self._started = time.monotonic()
        self._deadline = self._started + seconds
        self._misses = 0
        self._wanted: CaseResult | None = None

    def confirm(self, answer: bytes | None = None) -> bool:
        """Judge the original. True if it fails, or is too large for the reference to say."""
        text, judge = self.progress.original, self._judge
        if answer is None and judge.reference and judge.knows_answers:
            solved = self._solve(judge, text)
            if solved.result.verdict is Verdict.RE:
                why = f"the {judge.reference.role} failed on this input: {solved.result.message}"
                raise JudgeError(f"{shown(judge.reference.source)}: {why}")
            answer = solved.output if solved.passed else None
        judged = judge.judge(text, answer)
        verdict = judged.result.verdict
        if verdict is Verdict.JE:
            raise JudgeError(judged.result.message)
        if not judge.can_check and (verdict in WRONG_OUTPUT or (judged.passed and answer is None)):
            raise JudgeError(
                f"{shown(judge.target.solution)}: shrinking a wrong answer needs a brute force "
                "to tell which inputs it is wrong on; give --brute FILE"
            )
        if verdict.failed:
            self.begin_with(judged)
        return verdict.failed or (answer is None and judge.knows_answers)

    def begin_with(self, failure: JudgedInput) -> None:
        self._wanted = failure.result
        self.progress = self.progress._replace(best=failure)

    def shrink(self, effort: int = 0) -> ShrinkProgress:
        """`effort` is how many random inputs the failure took to find."""
        with suppress(_Enough):
            for description in self._descriptions():
                self._shrink_with(description, effort)
        self.progress = self.progress._replace(seconds=time.monotonic() - self._started)
        return self.progress

    def first_failing(self, texts: Sequence[str]) -> int | None:
        self._check_time()
        found, best = None, self.progress.best
        with closing(self._judge.session.map(self._try, texts)) as failures:
            for index, failure in enumerate(failures):
                if failure:
                    found, best = index, failure
                    self._wanted = self._wanted or failure.result
                    break
        tries, seconds = self.progress.tries + len(texts), time.monotonic() - self._started
        self.progress = self.progress._replace(best=best, tries=tries, seconds=seconds)
        self._judge.session.emit(self.progress)
        self._misses = self._misses + len(texts) if found is None else 0
        if self._over_limit and self._misses > _PATIENCE and len(self._text) > 1000:
            raise _Enough
        self._check_time()
        return found

    def can_try(self, size: int) -> bool:
        return not self._needs_answer or self._reference_may_manage(size)

    @property
    def _text(self) -> str:
        return self.progress.best.text if self.progress.best else self.progress.original

    @property
    def _needs_answer(self) -> bool:
        return not self._wanted or self._wanted.verdict in WRONG_OUTPUT

    @property
    def _over_limit(self) -> bool:
        return self._wanted is not None and self._wanted.verdict in OVER_LIMIT

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            self.progress = self.progress._replace(out_of_time=True)
            raise _Enough

    def _descriptions(self) -> Iterator[Description]:
        if description := self._judge.validator.description:
            yield description
            return
        for cautious in (True, False):
            # A pattern that keeps the input large was probably a coincidence.
            if cautious or len(self._text.split(maxsplit=_SMALL)) > _SMALL:
                self._check_time()
                description, summary = guess(self._text, cautious=cautious)
                self.progress = self.progress._replace(inferred=self.progress.inferred or summary)
                yield description

    def _shrink_with(self, description: Description, effort: int) -> None:
        self._check_time()
        try:
            start = RecordedInput(self._text, description.read(self._text).draws)
        except InvalidInput:
            return  # a guess that does not fit; the given description was checked earlier
        self._check_time()
        # A failure that was rare to begin with takes more tries to meet again, smaller.
        may_invent = self._judge.validator.description and not self._over_limit
        leaps = min(max(30, effort), 400) if may_invent else 0
        run_passes(Shrinker(Generator(description), self, start, leaps), self._judge.session.emit)

    def _reference_may_manage(self, size: int) -> bool:
        """Among short inputs, length says little about the work."""
        return size < max(_SHORT, 0.4 * self._too_slow)

    def _solve(self, judge: InputJudge, text: str) -> JudgedInput:
        seconds = _SECONDS_FOR_SHORT if len(text) < _SHORT else _SECONDS_FOR_LONG
        seconds *= max(1, self._judge.problem.limits.cpu_seconds / 2)
        solved = judge.solve(text, seconds)
        if solved.result.verdict in OVER_LIMIT:
            self._too_slow = min(self._too_slow, len(text))
        return solved

    def _judged(self, judge: InputJudge, text: str) -> JudgedInput | None:
        """None if it needs an answer, and the reference gives none."""
        if not (self._needs_answer and judge.knows_answers):
            return judge.judge(text, None)
        if self.can_try(len(text)) and (solved := self._solve(judge, text)).passed:
            return judge.compare(solved)
        return None

    def _try(self, text: str) -> JudgedInput | None:
        """The failure, if this input is valid and fails in the wanted way."""
        judge = self._judge
        if self._screen and len(text) < _SCREENED and not self._over_limit:
            screened = self._judged(self._screen, text)
            if not screened or screened.passed or screened.result.verdict is Verdict.TLE:
                return None
        judged = self._judged(judge, text)
        if not (judged and self._same_failure(judged.result)) or judge.fault(text, generated=True):
            return None
        if judged.answer is not None or not (
            judge.reference and self._reference_may_manage(len(text))
        ):
            return judged
        solved = self._solve(
            judge, text
        )  # for the saved case's answer; a crash means invalid input
        if solved.passed:
            return judged._replace(answer=solved.output) if judge.knows_answers else judged
        return judged if solved.result.verdict in OVER_LIMIT else None

    def _same_failure(self, result: CaseResult) -> bool:
        if not self._wanted:
            return result.verdict in WRONG_OUTPUT
        return _manner(result) == _manner(self._wanted)


def _manner(result: CaseResult) -> tuple[object, ...]:
    """What must stay the same: the verdict; for a crash, its kind and line; for a hang, that."""
    if result.verdict is Verdict.RE:
        return result.verdict, result.message.partition(": ")[0]
    if result.verdict is Verdict.TLE and result.execution:
        return result.verdict, bool(result.execution.stopped)
    return (result.verdict,)
