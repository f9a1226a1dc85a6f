"""Asking the reference, a program that is trusted to be right, for an answer."""

from pathlib import Path

from judge.checking.crash import describe_thread_crash
from judge.engine.building import build_target, settings_for
from judge.engine.case import judge_case
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.files import shown
from judge.model import MIB, Case, CaseResult, Limits, Problem, Target, Verdict
from judge.problems.templates import is_untouched
from judge.problems.workspace import Workspace

PATIENT_SECONDS = 30
PATIENT_MEMORY = 2048 * MIB
_SMALL_CASE = 2000  # bytes; even a brute force can be expected to manage these
_KNOWN_CASES = 3


def patient_limits(limits: Limits, seconds: float | None = None) -> Limits:
    """A reference only has to be right. A search gives it fewer `seconds`, to get on."""
    seconds = seconds or max(PATIENT_SECONDS, limits.cpu_seconds)
    memory = max(PATIENT_MEMORY, limits.memory_bytes)
    return limits._replace(cpu_seconds=seconds, memory_bytes=memory)


def reference_target(problem: Problem, source: Path, workspace: Path | None) -> Target:
    """The user's --debug and --interpreter are not meant for it."""
    return Target(problem._replace(grader_optional=True), source, settings_for(source, workspace))


class Reference:
    def __init__(self, session: Session, target: Target) -> None:
        self.source = target.solution
        self.built = build_target(session, target)
        self.role = "brute force" if self.source == target.problem.brute else "reference"
        self._session, self._workspace = session, target.workspace

    def answer(self, case: Case, output: Path, seconds: float | None = None) -> CaseResult:
        """If the result is AC, `output` holds the answer."""
        built = self.built._replace(limits=patient_limits(self.built.limits, seconds))
        result = judge_case(
            self._session, built, case, check=False, retry=False, keep_output=output
        )
        execution = result.execution
        if execution and (crashed := describe_thread_crash(execution, self.source.name)):
            return result._replace(verdict=Verdict.RE, message=crashed)
        if not result.verdict.failed and not output.stat().st_size and self._is_unwritten():
            raise JudgeError(f"{shown(self.source)}: it is still the template, and prints nothing")
        return result

    def require_right(self, seconds: float | None = None) -> None:
        """A wrong reference would convict a right solution, so try it on known cases first."""
        known = (case for case in self.built.problem.cases if case.answer and not case.fault)
        small = [case for case in known if case.input.stat().st_size <= _SMALL_CASE]
        cases = [case for case in small if case.name.startswith("sample")] or small

        built = self.built._replace(
            limits=patient_limits(self.built.limits, seconds or self.built.limits.cpu_seconds)
        )

        def judge(case: Case) -> CaseResult:
            return judge_case(self._session, built, case, explain=False, retry=False)

        for result in self._session.map(judge, cases[:_KNOWN_CASES]):
            if result.verdict in (Verdict.WA, Verdict.PE):
                raise JudgeError(
                    f"{shown(self.source)}: the {self.role} is itself wrong on the case "
                    f"{result.case.name}: {result.message}\n"
                    "If several answers are right, the problem needs a checker"
                )

    def _is_unwritten(self) -> bool:
        if not (self._workspace and self.source.is_file()):
            return False
        return is_untouched(Workspace(self._workspace), self.built.problem.id, self.source)
