"""Inputs from the user's generator program, one for each seed."""

import re
from collections.abc import Sequence
from itertools import count

from judge.checking.verdict import decide
from judge.engine.checkers import helper_limits
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.execution.executors import Executor
from judge.execution.executors.fresh import FreshExecutor
from judge.execution.program import OVERRUN, Program
from judge.files import shown, unix_newlines
from judge.inputs.fields import CallSite
from judge.inputs.files import decoded
from judge.model import Check, Limits, Verdict
from judge.search.providers import Candidate, Seen, Share
from judge.search.screening import executor_for

# With no description to tell its places apart, an input has just these two peaks.
TOKENS: CallSite = (-1,)
LARGEST_NUMBER: CallSite = (-2,)
_NUMBER = re.compile(r"(?<![\d.])\d{1,30}")
_SEED = "{seed}"


class GeneratorProgram:
    """The seed is its last argument, unless one of the `args` has a place for it."""

    def __init__(
        self, session: Session, program: Program, limits: Limits, args: Sequence[str] = ()
    ) -> None:
        self.program, self._session, self._limits = program, session, helper_limits(limits)
        self._args = args if any(_SEED in word for word in args) else (*args, _SEED)
        self._fresh = FreshExecutor(session.runner, session.scratch, program, self._limits)
        self._quick: Executor | None = None

    def input_for(self, seed: int) -> str:
        text, check = self._run(self._fresh, seed)
        if check.verdict.failed:
            raise JudgeError(
                f"{shown(self.program.source)}: the generator failed with seed {seed}: "
                f"{check.verdict}, {check.message}"
            )
        return text

    def quickly(self, seed: int) -> str:
        self._quick = self._quick or executor_for(self._session, self.program, self._limits)
        text, check = self._run(self._quick, seed)
        return self.input_for(seed) if check.verdict.failed else text

    def _run(self, executor: Executor, seed: int) -> tuple[str, Check]:
        args = [word.replace(_SEED, str(seed)) for word in self._args]
        limits = self.program.allowed(self._limits)
        execution, output = executor.run(b"", OVERRUN * limits.cpu_seconds, args)
        check = decide(execution, limits, self.program.source.name, lambda: Check(Verdict.AC))
        return decoded(b"".join(unix_newlines(iter([output])))), check


class GeneratorInputs:
    def __init__(self, generator: GeneratorProgram, seed: int, share: Share, seen: Seen) -> None:
        self._generator, self._seen = generator, seen
        self._seeds = count(seed + share.number, share.workers)
        self.last_seed = seed - 1

    def next(self) -> Candidate | None:
        """None if this seed gave nothing new."""
        self.last_seed = next(self._seeds)
        text = self._generator.quickly(self.last_seed)
        if self._seen.add(text) is None:
            return None
        largest = max(map(int, _NUMBER.findall(text)), default=0)
        peaks = {TOKENS: len(text.split()), LARGEST_NUMBER: largest}
        return Candidate(text, self.last_seed, peaks, is_generated=True)
