"""Trying one candidate: a quick screening where that is possible, and ordinary runs to convict."""

import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.engine.building import build_helper, warmed
from judge.errors import JudgeError
from judge.model import Verdict
from judge.search.budget import Budget
from judge.search.judging import OVER_LIMIT, InputJudge, JudgedInput
from judge.search.providers import Candidate, Timing
from judge.search.providers.generated import run_generator

_DIAGNOSIS = r"runtime error: |ERROR: AddressSanitizer: (?!stack-overflow)|Assertion|panicked"
_SLOWEST_SCREENED = 0.1  # seconds; a longer run gains little from a warm start
_MOST_FALSE_ALARMS = 3  # then these programs are taken not to suit a warm start


class Trial(NamedTuple):
    candidate: Candidate
    text: str
    judge: InputJudge  # the one that gave `judged`
    judged: JudgedInput | None = None  # None: it was held back, or the reference gave no answer
    unsolved: JudgedInput | None = None  # the reference's run, if that gave no answer
    timing: Timing = Timing()

    @property
    def failed(self) -> bool:
        return self.judged is not None and not self.judged.passed

    @property
    def reference_crashed(self) -> bool:
        return self.unsolved is not None and not self.timing.too_slow


class Trials:
    """Thread-safe. The `others` judge the same solution, built in other ways, for crashes only."""

    def __init__(self, judge: InputJudge, budget: Budget, others: Sequence[InputJudge]) -> None:
        self._judge, self._budget, self._others = judge, budget, others
        self._screen, self._false_alarms = judge.screen(), 0
        source = judge.problem.generator
        self._generator = source and build_helper(judge.session, source, judge.target.workspace)
        self._warm_generator = self._generator and warmed(judge.session, self._generator)

    def run(self, candidate: Candidate) -> Trial:
        scale, started = None if candidate.is_large else candidate.scale, time.monotonic()
        text = self._generated(candidate.seed) if candidate.text is None else candidate.text
        if scale and not self._budget.allows(scale):
            return Trial(candidate, text, self._judge)
        trial = self._screened(candidate, text)
        if scale:
            self._budget.charge(scale, trial.timing._replace(whole=time.monotonic() - started))
        for other in () if trial.failed else self._others:
            if _is_diagnosed(judged := other.run(text)):
                return Trial(candidate, text, other, judged)
        return trial._replace(timing=trial.timing._replace(whole=time.monotonic() - started))

    def _screened(self, candidate: Candidate, text: str) -> Trial:
        is_slow = (candidate.expected_seconds or 0) > _SLOWEST_SCREENED
        if not self._screen or is_slow or self._false_alarms >= _MOST_FALSE_ALARMS:
            return self._attempt(self._judge, candidate, text)
        quick = self._attempt(self._screen, candidate, text)
        if not (quick.failed or quick.reference_crashed):
            return quick
        trial = self._attempt(self._judge, candidate, text)
        self._false_alarms += not (trial.failed or trial.reference_crashed)
        return trial

    def _attempt(self, judge: InputJudge, candidate: Candidate, text: str) -> Trial:
        if not judge.knows_answers:
            return Trial(candidate, text, judge, judge.judge(text, None))
        started = time.monotonic()
        solved = judge.solve(text, self._budget.patience(candidate))
        too_slow = solved.result.verdict in OVER_LIMIT
        timing = Timing(reference=time.monotonic() - started, too_slow=too_slow)
        if solved.passed:
            return Trial(candidate, text, judge, judge.compare(solved), timing=timing)
        return Trial(candidate, text, judge, unsolved=solved, timing=timing)

    def _generated(self, seed: int) -> str:
        assert self._generator and self._warm_generator
        session, limits = self._judge.session, self._judge.problem.limits
        try:
            return run_generator(session, self._warm_generator, limits, seed)
        except JudgeError:
            if not self._warm_generator.warm:
                raise
        return run_generator(session, self._generator, limits, seed)  # which says what went wrong


def _is_diagnosed(judged: JudgedInput) -> bool:
    """A sanitizer may also fail to start, or use up the stack with its own larger frames."""
    execution = judged.result.execution
    crashed = judged.result.verdict is Verdict.RE
    return bool(crashed and execution and re.search(_DIAGNOSIS, execution.stderr))
