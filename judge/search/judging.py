"""Judging a solution on inputs that are only text: they have no file and no stored answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from judge.checking.compare import compare
from judge.engine.building import BuiltTarget, build_target, start_building, warmed
from judge.engine.case import judge_case
from judge.engine.passes import comparison_rule
from judge.engine.reference import Reference, reference_target
from judge.engine.session import Session
from judge.engine.validation import InputFault, InputValidator
from judge.inputs.files import decoded, encoded
from judge.model import Case, CaseResult, Execution, Limits, Mismatch, Target, Verdict

WRONG_OUTPUT = (Verdict.WA, Verdict.PE)
OVER_LIMIT = (Verdict.TLE, Verdict.MLE, Verdict.OLE)


class JudgedInput(NamedTuple):
    """How a program fared on one input."""

    text: str
    result: CaseResult
    output: bytes = b""
    answer: bytes | None = None

    @property
    def passed(self) -> bool:
        return not self.result.verdict.failed


class InputJudge:
    """Thread-safe. `like` lends its arguments, files and worth to every input."""

    def __init__(
        self, session: Session, target: Target, reference: Path | None, like: Case | None = None
    ) -> None:
        self.session, self.target, self.problem = session, target, target.problem
        if reference:
            start_building(session, reference_target(self.problem, reference, target.workspace))
        self.built = build_target(session, target)
        self.reference: Reference | None = None
        if reference:
            self.reference = Reference(
                session, reference_target(self.problem, reference, target.workspace)
            )
        self._like = like or Case("input", Path())

    @cached_property
    def validator(self) -> InputValidator:
        return InputValidator(self.session, self.problem, self.target.workspace)

    def running(self, built: BuiltTarget) -> Self:
        """The same judge, with the solution started or limited in another way."""
        twin = copy(self)
        twin.built = built
        return twin

    def screen(self) -> Self | None:
        """A quicker twin, if these programs can start warm. Only its passes may be believed."""
        if self.problem.interactor:
            return None
        built = self.built._replace(program=warmed(self.session, self.built.program))
        if built.program.warm:  # what comes near the limit is left to an ordinary run
            built = built._replace(
                limits=built.limits._replace(cpu_seconds=built.limits.cpu_seconds / 2)
            )
        twin = self.running(built)
        twin.reference = self.reference and self.reference.warmed()
        references = [twin.reference.built] if twin.reference else []
        any_warm = any(built.program.warm for built in (twin.built, *references))
        return twin if any_warm else None

    @property
    def knows_answers(self) -> bool:
        return self.reference is not None and not self.problem.interactor

    @property
    def can_check(self) -> bool:
        return bool(self.reference or self.problem.checker or self.problem.interactor)

    def fault(self, text: str, *, generated: bool = False) -> InputFault | None:
        if not (self.problem.validators or (self.problem.description and not generated)):
            return None
        with self.case(text) as case:
            return self.validator.first_fault(case, generated=generated)

    def solve(self, text: str, seconds: float) -> JudgedInput:
        """Run the reference."""
        assert self.reference
        with self.case(text) as case:
            output = case.input.with_name("output")
            return _judged(text, self.reference.answer(case, output, seconds), output)

    def run(self, text: str) -> JudgedInput:
        """Run the solution, and accept any output."""
        return self._judge(text, None, check=False)

    def judge(self, text: str, answer: bytes | None) -> JudgedInput:
        """With no answer, a checker or an interactor still tests what it can."""
        judged = self._judge(text, answer, check=answer is not None or bool(self.problem.checker))
        result = judged.result
        if result.check and result.check.needs_answer:
            return judged._replace(result=CaseResult(result.case, Verdict.AC, "", result.execution))
        return judged

    def compare(self, solved: JudgedInput) -> JudgedInput:
        """Judge by the reference's output, and excuse a limit that it could not keep either."""
        assert self.reference and solved.result.execution
        limits = _fair_limits(self.built.limits, self.reference, solved.result.execution)
        return self.running(self.built._replace(limits=limits)).judge(solved.text, solved.output)

    def mismatch(self, expected: bytes, got: bytes) -> Mismatch | None:
        """Where two outputs differ under the problem's rule."""
        with self.case(decoded(got), expected) as pair:
            assert pair.answer
            return compare(pair.answer, pair.input, comparison_rule(self.problem, pair))

    @contextmanager
    def case(self, text: str, answer: bytes | None = None) -> Iterator[Case]:
        with self.session.scratch.temporary_folder() as folder:
            case = self._like._replace(input=folder / "input", answer=None, fault="")
            case.input.write_bytes(encoded(text))
            if answer is not None:
                (folder / "answer").write_bytes(answer)
                case = case._replace(answer=folder / "answer")
            yield case

    def _judge(self, text: str, answer: bytes | None, *, check: bool) -> JudgedInput:
        with self.case(text, answer) as case:
            output = case.input.with_name("output")
            result = judge_case(self.session, self.built, case, check=check, keep_output=output)
            return _judged(text, result, output)._replace(answer=answer)


def _fair_limits(limits: Limits, reference: Reference, needed: Execution) -> Limits:
    """Where a right program is near a limit or over it, the limit says little on this machine."""
    if needed.memory_bytes > reference.built.program.allowed(limits).memory_bytes:
        limits = limits._replace(memory_bytes=2 * needed.memory_bytes)
    if needed.cpu_seconds > limits.cpu_seconds / 2:
        limits = limits._replace(cpu_seconds=3 * needed.cpu_seconds)
    return limits


def _judged(text: str, result: CaseResult, output: Path) -> JudgedInput:
    kept = result.verdict not in OVER_LIMIT and output.exists()
    return JudgedInput(text, result, output.read_bytes() if kept else b"")


def quoted_input(text: str) -> str:
    """The start of an input, to end a message with."""
    lines = text[:2000].splitlines() or ["(empty)"]
    head = [line if len(line) <= 70 else line[:67] + "..." for line in lines[:6]]
    if len(lines) > len(head):
        head.append("...")
    return "\n  ".join(["on this input:", *head])
