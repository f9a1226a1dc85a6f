"""Calling the checker and the interactor for one case.

They get copies of the case's files, so one that mixes up its arguments damages nothing.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from judge.checking.other_protocols import FURTHER_ARGUMENTS, asks_for_score_file
from judge.checking.protocols import PROTOCOLS, read_judgement
from judge.checking.scoring import has_unsettled_points, settle_points
from judge.engine.building import BuiltTarget
from judge.execution.program import OVERRUN, Program, fill
from judge.execution.runner import NOTHING, Command
from judge.execution.scratch import remove
from judge.files import clean_copy, copy_folder, read_range, shown
from judge.model import MIB, Case, Check, Execution, Limits, Problem, Verdict

# For each checker's command, once it has been tried: the fault, if it wants a file for its score.
_protocol_faults: dict[tuple[str, ...], Check | None] = {}


class CheckerRunner(Protocol):
    """All that a checker needs of a runner."""

    def run(self, command: Command, stdin: Path = NOTHING, stdout: Path = NOTHING) -> Execution: ...


class Checkers:
    """Their files go in `folder`."""

    def __init__(self, runner: CheckerRunner, built: BuiltTarget, case: Case, folder: Path) -> None:
        self.case = case
        self.feedback = folder / ".feedback"  # their working folder, kept from pass to pass
        self._runner, self._built, self._folder = runner, built, folder
        self._protocol = built.problem.checker_protocol

    def check(self, output: Path) -> Check:
        answer = self.case.answer
        if self._built.problem.objective:
            return _scored(self._ask_checker(output, answer))
        check = self._settled(self._ask_checker(output, answer))
        if answer or self._built.problem.passes > 1:
            return check
        if check.verdict is Verdict.AC:
            return check if self._is_more_than_silence(output) else self._needs_answer()
        # It may only have missed the answer. Given the output as the answer too, it can still
        # tell whether that is feasible.
        feasible = self._settled(self._ask_checker(output, output))
        if feasible.verdict is Verdict.AC:
            return self._needs_answer()
        return check if feasible.verdict is Verdict.JE else feasible

    def interactor_command(self, interactor: Program, log: Path) -> Command:
        arguments = PROTOCOLS[self._protocol].interactor
        return self._command(interactor, arguments, log, self.case.answer)

    def interactor_judgement(self, interactor: Program, execution: Execution) -> Check:
        check = read_judgement(self._protocol, interactor.source, execution, self.feedback)
        if self._built.problem.objective:
            return _scored(check)
        return settle_points(check, self.case, self._built.problem, None)

    def bookmark(self) -> Callable[[], None]:
        """A way back to the present feedback files, for a dialogue that is started again."""
        kept = self._folder / ".bookmark"
        if self.feedback.exists():
            remove(kept)
            copy_folder(self.feedback, kept)

        def rewind() -> None:
            remove(self.feedback)
            if kept.exists():
                copy_folder(kept, self.feedback)

        return rewind

    def _is_more_than_silence(self, output: Path) -> bool:
        """An empty output may have passed only by being equal to the missing answer."""
        if read_range(output, 0, 100).strip():
            return True
        other = self._folder / ".other"
        other.write_text("1\n")
        return self._ask_checker(output, other).verdict is Verdict.AC

    def _needs_answer(self) -> Check:
        wanted = self.case.input.with_suffix(".out").name
        reason = f"the checker needs an answer for {shown(self.case.input)}: add {wanted}"
        return Check(Verdict.JE, reason, needs_answer=True)

    def _settled(self, check: Check) -> Check:
        """For a case whose worth is not stated, full marks are what its own answer earns."""
        answer, full_marks = self.case.answer, None
        if has_unsettled_points(check) and answer and not self.case.worth:
            full_marks = self._ask_checker(clean_copy(answer, self._folder / ".jury"), answer)
        return settle_points(check, self.case, self._built.problem, full_marks)

    def _ask_checker(self, output: Path, answer: Path | None) -> Check:
        checker, arguments = self._built.checker, PROTOCOLS[self._protocol].checker
        assert checker
        command = self._command(checker, arguments, output, answer)
        stdin = NOTHING if "{output}" in arguments else output
        execution = self._runner.run(command, stdin, self.feedback / "stdout")
        check = read_judgement(self._protocol, checker.source, execution, self.feedback)
        surely_meant = self._protocol == "icpc" or check.message.startswith("ok")  # as testlib says
        if surely_meant or check.verdict is not Verdict.AC:
            return check
        return self._protocol_fault(checker, command) or check

    def _protocol_fault(self, checker: Program, command: Command) -> Check | None:
        """It may have lacked a file to write its score to. So once, it is offered one."""
        if checker.argv not in _protocol_faults:
            self._runner.run(command._replace(argv=(*command.argv, *FURTHER_ARGUMENTS)))
            _protocol_faults[checker.argv] = asks_for_score_file(checker.source, self.feedback)
        return _protocol_faults[checker.argv]

    def _command(
        self, helper: Program, arguments: tuple[str, ...], output: Path, answer: Path | None
    ) -> Command:
        problem, name = self._built.problem, self.case.input.name.lstrip(".")
        self.feedback.mkdir(exist_ok=True)
        paths = {
            "input": copy_input(problem, self.case.input, self._folder / name),
            "answer": self._folder / _answer_name(self.case),
            "output": output,
            "feedback": self.feedback,
        }
        clean_copy(answer or NOTHING, paths["answer"])
        filled = fill(arguments, {key: str(path) for key, path in paths.items()})
        limits = helper_limits(problem.limits)
        return helper.command(limits, self.feedback, (*filled, *checker_args(problem, self.case)))


def checker_args(problem: Problem, case: Case) -> tuple[str, ...]:
    return (*problem.checker_args, *case.checker_args)


def copy_input(problem: Problem, original: Path, copy: Path) -> Path:
    """The input as its author meant it. Even standard input can be opened again for writing."""
    return clean_copy(original, copy, final_newline=problem.comparison.mode != "exact")


def helper_limits(limits: Limits) -> Limits:
    """For checkers, interactors and validators: roomy, yet a hung one ends within seconds."""
    seconds = limits.checker_seconds or max(10, 5 * limits.cpu_seconds)
    return Limits(seconds / OVERRUN, max(2048 * MIB, limits.memory_bytes))


def _scored(check: Check) -> Check:
    from judge.checking.scores import from_checker

    return from_checker(check)


def _answer_name(case: Case) -> str:
    if case.answer and case.answer.name != case.input.name:
        return case.answer.name
    return f"{case.input.name}.ans"
