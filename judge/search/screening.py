"""Screening: runs and checks in memory, through executors. They may acquit, and never convict."""

from pathlib import Path

from judge.checking.crash import describe_thread_crash
from judge.checking.verdict import decide
from judge.engine.building import BuiltTarget
from judge.engine.checkers import CheckerRunner, helper_limits
from judge.engine.passes import comparison_rule
from judge.engine.session import Session
from judge.execution.executors import Executor
from judge.execution.executors.choosing import open_executor, server_for
from judge.execution.program import Program
from judge.execution.runner import NOTHING, Access, Command
from judge.execution.scratch import Scratch
from judge.inputs.files import encoded
from judge.model import Case, CaseResult, Check, Execution, Limits, Problem, Verdict

_SHARE_OF_LIMITS = 0.8  # what comes nearer to a limit is left to an ordinary run
_PASSED = Check(Verdict.AC)


def executor_for(session: Session, program: Program, limits: Limits) -> Executor:
    server = server_for(program, session.builder)
    return open_executor(session.runner, session.scratch, program, server, limits)


class Screen:
    """It keeps an executor for each program that it is asked to run."""

    def __init__(self, session: Session, like: Case) -> None:
        self._session, self._like = session, like
        self._executors: dict[tuple[str, ...], Executor] = {}
        self._for_checker = Scratch(session.scratch.root)
        self._has_checked = False

    def run(
        self, built: BuiltTarget, limits: Limits, text: str, seconds: float | None = None
    ) -> tuple[CaseResult, bytes]:
        """Any output is AC here. With `seconds`, so is any run that ends before it is stopped."""
        program, allowed = built.program, built.program.allowed(limits)
        most = Limits(
            _SHARE_OF_LIMITS * allowed.cpu_seconds, int(_SHARE_OF_LIMITS * allowed.memory_bytes)
        )
        given = encoded(text if text.endswith("\n") or not text else text + "\n")
        seconds = seconds or most.cpu_seconds
        execution, output = self._executor(program, limits).run(given, seconds, self._like.args)
        is_near = (
            execution.cpu_seconds > most.cpu_seconds or execution.memory_bytes > most.memory_bytes
        )
        if not (execution.exit_code or execution.stopped or execution.stderr or is_near):
            return CaseResult(self._like, Verdict.AC, "", execution), output
        if execution.stopped == "cpu":  # the timer is coarse
            execution = execution._replace(cpu_seconds=max(execution.cpu_seconds, seconds))
        execution, name = program.with_own_paths(execution), program.source.name
        check = decide(execution, most, name, lambda: _PASSED)
        if crashed := describe_thread_crash(execution, name):
            check = Check(Verdict.RE, crashed)
        return CaseResult(self._like, check.verdict, check.message, execution), output

    def surely_agree(self, problem: Problem, answer: bytes, output: bytes) -> bool:
        """The quick answer. False only means that the real check must look."""
        if answer == output:
            return True
        rule = comparison_rule(problem, self._like)
        if problem.checker or rule.layout == "exact":
            return False
        if rule.layout == "free":
            return rule.surely_match(answer.split(), output.split())
        expected, got = (text.rstrip(b" \n").split(b"\n") for text in (answer, output))
        return [line.rstrip(b" ") for line in expected] == [line.rstrip(b" ") for line in got]

    def served_checker(self, built: BuiltTarget) -> tuple[CheckerRunner, Scratch] | None:
        """A runner for the checker, and the place for the files that it is to see.

        A confined server can only read them, and a JVM cannot change its folder. The first check
        is an ordinary one, which shows whether the checker wants to write a file after all.
        """
        checker, is_first, self._has_checked = built.checker, not self._has_checked, True
        if not checker or is_first or ".java" in checker.language.extensions:
            return None
        if checker.access and built.problem.checker_protocol == "icpc":  # it writes its feedback
            return None
        access = checker.access and Access((*checker.access.reads, self._for_checker.root))
        executor = self._executor(checker._replace(access=access), helper_limits(built.limits))
        return _ThroughExecutor(executor, len(checker.argv)), self._for_checker

    def _executor(self, program: Program, limits: Limits) -> Executor:
        if program.argv not in self._executors:
            self._executors[program.argv] = executor_for(self._session, program, limits)
        return self._executors[program.argv]


class _ThroughExecutor:
    def __init__(self, executor: Executor, own_words: int) -> None:
        self._executor, self._own_words = executor, own_words

    def run(self, command: Command, stdin: Path = NOTHING, stdout: Path = NOTHING) -> Execution:
        args = command.argv[self._own_words :]
        folder = None if command.access else command.folder
        run = self._executor.run(stdin.read_bytes(), command.cpu_seconds, args, folder)
        stdout.write_bytes(run.output)
        return run.execution
