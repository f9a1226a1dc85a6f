"""Running a problem's programs on inputs that are only text: they have no file and no answer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from judge.checking.compare import compare
from judge.engine.building import BuiltTarget, build_target, start_building
from judge.engine.case import judge_case
from judge.engine.passes import check_output, comparison_rule
from judge.engine.reference import Reference, patient_limits, reference_target
from judge.engine.sanitizing import with_sanitizers
from judge.engine.session import Session
from judge.engine.validation import InputFault, InputValidator
from judge.execution.program import OVERRUN
from judge.inputs.files import decoded, encoded
from judge.model import Case, CaseResult, Check, Execution, Limits, Mismatch, Target, Verdict

if TYPE_CHECKING:
    from judge.search.screening import Screen

WRONG_OUTPUT = (Verdict.WA, Verdict.PE)
OVER_LIMIT = (Verdict.TLE, Verdict.MLE, Verdict.OLE)
_SANITIZED_SECONDS = 0.4  # before the allowance for sanitizers; a slower run costs too much


class JudgedInput(NamedTuple):
    """How a program fared on one input."""

    text: str
    result: CaseResult
    output: bytes = b""
    answer: bytes | None = None

    @property
    def passed(self) -> bool:
        return not self.result.verdict.failed

    @property
    def seconds(self) -> float:
        return self.result.execution.cpu_seconds if self.result.execution else 0

    @property
    def was_stopped(self) -> bool:
        """For its time. A run that is only a little too slow ends by itself."""
        run = self.result.execution
        return self.result.verdict is Verdict.TLE and bool(run and run.stopped)


class InputJudge:
    """Thread-safe. `like` lends its arguments, files and worth to every input.

    A witness is a program that is asked for answers: the reference, or a peer.
    """

    def __init__(
        self,
        session: Session,
        target: Target,
        reference: Path | None,
        like: Case | None = None,
        peers: Sequence[Path] = (),
    ) -> None:
        self.session, self.target, self.problem = session, target, target.problem
        sources = [*([reference] if reference else []), *peers]
        witnesses = [reference_target(self.problem, each, target.workspace) for each in sources]
        for witness in witnesses:
            start_building(session, witness)
        self.built = build_target(session, target)
        self.witnesses = [Reference(session, witness) for witness in witnesses]
        self.reference = self.witnesses[0] if reference else None
        self.peers = self.witnesses[1:] if reference else self.witnesses
        if self.problem.interactor:  # it knows the answers itself
            self.witnesses = []
        self._like = like or Case("input", Path())
        self._screen: Screen | None = None

    @cached_property
    def validator(self) -> InputValidator:
        return InputValidator(self.session, self.problem, self.target.workspace)

    def screening(self) -> Self | None:
        """A quicker twin, if the problem allows one. Only its passes may be believed."""
        from judge.search.screening import Screen

        programs, like = (self.built, *(each.built for each in self.witnesses)), self._like
        uses_files = like.files or any(any(built.files) for built in programs)
        if self.problem.interactor or self.problem.passes > 1 or uses_files:
            return None
        twin = copy(self)
        twin._screen = Screen(self.session, like)
        return twin

    @property
    def is_ordinary(self) -> bool:
        return self._screen is None

    @property
    def knows_answers(self) -> bool:
        return self.reference is not None and not self.problem.interactor

    @property
    def can_check(self) -> bool:
        return bool(self.witnesses or self.problem.checker or self.problem.interactor)

    def fault(self, text: str, *, is_described: bool) -> InputFault | None:
        if not (self.problem.validators or (self.problem.description and not is_described)):
            return None
        with self.case(text) as case:
            return self.validator.first_fault(case, generated=is_described)

    def solve(self, text: str, seconds: float, witness: Reference | None = None) -> JudgedInput:
        """Run the reference, or another witness, and stop it after `seconds`."""
        witness = witness or self.reference
        assert witness
        if self._screen:
            limits = patient_limits(witness.built.limits)
            return JudgedInput(text, *self._screen.run(witness.built, limits, text, seconds))
        with self.case(text) as case:
            output = case.input.with_name("output")
            result = witness.answer(case, output, seconds / OVERRUN)
            if _is_only_slow(result):
                result = result._replace(verdict=Verdict.AC, message="")
            return _judged(text, result, output)

    def run(self, text: str) -> JudgedInput:
        """Run the solution, and accept any output."""
        return self._judge(self.built, text, None, check=False)

    def run_sanitized(self, text: str) -> JudgedInput:
        built = self._sanitized
        seconds = min(built.limits.cpu_seconds, _SANITIZED_SECONDS)
        built = built._replace(limits=built.limits._replace(cpu_seconds=seconds))
        return self._judge(built, text, None, check=False)

    def judge(self, text: str, answer: bytes | None, limits: Limits | None = None) -> JudgedInput:
        """With no answer, a checker or an interactor still tests what it can."""
        built = self.built._replace(limits=limits) if limits else self.built
        judged = self._judge(built, text, answer, check=answer is not None or bool(built.checker))
        result = judged.result
        if result.check and result.check.needs_answer:
            unchecked = CaseResult(result.case, Verdict.UNCHECKED, "", result.execution)
            return judged._replace(result=unchecked)
        return judged

    def however_slow(self, judged: JudgedInput) -> JudgedInput:
        """If it has only exceeded the time limit, its output decides."""
        if not (self.is_ordinary and _is_only_slow(judged.result)):
            return judged
        verdict = Verdict.UNCHECKED
        if judged.answer is not None and not self.problem.interactor:
            verdict = self.check(judged.text, judged.output, judged.answer).verdict
        if verdict.failed:  # the report of a wrong answer comes from a run with time enough
            limits = self.built.limits._replace(cpu_seconds=2 * judged.seconds)
            return self.judge(judged.text, judged.answer, limits)
        return judged._replace(result=judged.result._replace(verdict=verdict, message=""))

    def check(self, text: str, output: bytes, answer: bytes | None) -> Check:
        """What the comparison or the checker makes of an output."""
        screen, built = self._screen, self.built
        if screen and answer is not None and screen.surely_agree(self.problem, answer, output):
            return Check(Verdict.AC)
        served = screen.served_checker(built) if screen else None
        runner, scratch = served or (self.session.runner, self.session.scratch)
        with self.case(text, answer) as case, scratch.temporary_folder() as folder:
            (folder / ".output").write_bytes(output)
            return check_output(runner, built, case, case.answer, folder / ".output")[0]

    def mismatch(self, expected: bytes, got: bytes) -> Mismatch | None:
        """Where two outputs differ under the problem's rule."""
        with self.case(decoded(got), expected) as pair:
            assert pair.answer
            return compare(pair.answer, pair.input, comparison_rule(self.problem, pair))

    def fair_limits(self, needed: Execution) -> Limits | None:
        """Where the reference is near a limit or over it, the limit says little on this machine."""
        assert self.reference
        limits = self.built.limits
        if needed.memory_bytes > self.reference.built.program.allowed(limits).memory_bytes:
            limits = limits._replace(memory_bytes=2 * needed.memory_bytes)
        if needed.cpu_seconds > limits.cpu_seconds / 2:
            limits = limits._replace(cpu_seconds=3 * needed.cpu_seconds)
        return None if limits is self.built.limits else limits

    @contextmanager
    def case(self, text: str, answer: bytes | None = None) -> Iterator[Case]:
        with self.session.scratch.temporary_folder() as folder:
            case = self._like._replace(
                input=folder / "input", answer=None, fault="", answer_optional=False
            )
            case.input.write_bytes(encoded(text))
            if answer is not None:
                (folder / "answer").write_bytes(answer)
                case = case._replace(answer=folder / "answer")
            yield case

    @cached_property
    def _sanitized(self) -> BuiltTarget:
        return build_target(self.session, with_sanitizers(self.target))

    def _judge(
        self, built: BuiltTarget, text: str, answer: bytes | None, *, check: bool
    ) -> JudgedInput:
        if self._screen:
            result, printed = self._screen.run(built, built.limits, text)
            if check and result.verdict is Verdict.AC:
                outcome = self.check(text, printed, answer)
                result = CaseResult(
                    result.case, outcome.verdict, outcome.message, result.execution, outcome
                )
            return JudgedInput(text, result, printed, answer)
        with self.case(text, answer) as case:
            output = case.input.with_name("output")
            result = judge_case(self.session, built, case, check=check, keep_output=output)
            return _judged(text, result, output)._replace(answer=answer)


def _is_only_slow(result: CaseResult) -> bool:
    """Whether it is over the time limit, but has ended well by itself."""
    run = result.execution
    return result.verdict is Verdict.TLE and run is not None and not (run.stopped or run.exit_code)


def _judged(text: str, result: CaseResult, output: Path) -> JudgedInput:
    kept = (result.verdict not in OVER_LIMIT or _is_only_slow(result)) and output.exists()
    return JudgedInput(text, result, output.read_bytes() if kept else b"")


def quoted_input(text: str) -> str:
    """The start of an input, to end a message with."""
    lines = text[:2000].splitlines() or ["(empty)"]
    head = [line if len(line) <= 70 else line[:67] + "..." for line in lines[:6]]
    if len(lines) > len(head):
        head.append("...")
    return "\n  ".join(["on this input:", *head])
