"""Whether an input is valid, by the problem's description and its validators."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.checking import crash
from judge.checking.protocols import MESSAGE_BYTES
from judge.engine.building import build_helper
from judge.engine.checkers import copy_input, helper_limits
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.execution.program import Program
from judge.execution.sources import UnknownLanguage
from judge.files import copy_folder, read_range, shown
from judge.inputs.files import read_input
from judge.model import Case, Problem, Validator


class InputFault(NamedTuple):
    case: str
    validator: Path
    message: str

    def __str__(self) -> str:
        return f"{self.message} (says {shown(self.validator)})"


class InputValidator:
    """Raises JudgeError whenever the description or a validator is itself at fault."""

    def __init__(self, session: Session, problem: Problem, workspace: Path | None) -> None:
        path = problem.description
        self.description = session.description_source(path).open() if path else None
        self.sources = [path] if path else []
        self.skipped: list[str] = []  # why a validator cannot run on this machine
        self._session, self._problem = session, problem
        self._programs: list[tuple[Validator, Program]] = []
        for validator in problem.validators:
            try:
                program = build_helper(session, validator.source, workspace)
            except UnknownLanguage as error:
                self.skipped.append(str(error))
            else:
                self._programs.append((validator, program))
                self.sources.append(validator.source)

    def first_fault(self, case: Case, *, generated: bool = False) -> InputFault | None:
        """An input that the description `generated` need not be read by it."""
        fault = None if generated else self._fault_by_description(case)
        return fault or next(self._faults_by_programs(case), None)

    def all_faults(self, cases: tuple[Case, ...]) -> list[InputFault]:
        # Only the main thread can stop a description that never ends.
        faults = list(filter(None, map(self._fault_by_description, cases)))
        for found in self._session.map(lambda case: list(self._faults_by_programs(case)), cases):
            faults += found
        return faults

    def _fault_by_description(self, case: Case) -> InputFault | None:
        if self.description and (message := self.description.fault(read_input(case.input))):
            return InputFault(case.name, self.sources[0], message)
        return None

    def _faults_by_programs(self, case: Case) -> Iterator[InputFault]:
        for validator, program in self._programs:
            if message := self._objection(validator, program, case):
                yield InputFault(case.name, validator.source, message)

    def _objection(self, validator: Validator, program: Program, case: Case) -> str:
        """Why it rejects the input, which it gets just as a solution would."""
        session, problem = self._session, self._problem
        with session.turn(), session.scratch.temporary_folder() as folder:
            work, output = folder / "work", folder / "output"
            work.mkdir()
            for files in (validator.source, case.files):
                if files and files.is_dir():
                    copy_folder(files, work)
            command = program.command(helper_limits(problem.limits), work, case.validator_args)
            given = copy_input(problem, case.input, folder / "input")
            execution = session.runner.run(command, given, output)
            printed = read_range(output, 0, MESSAGE_BYTES).decode(errors="surrogateescape")
        name, valid = validator.source.name, validator.valid_exit_code
        if execution.stopped:
            raise JudgeError(f"{name} was stopped at its {execution.stopped} limit on {case.name}")
        if execution.exit_code == valid:
            return ""
        if execution.crash or crash.uncaught_exception(execution):  # a failed assertion
            return crash.describe_crash(execution, program.source.name)
        said = execution.stderr.strip()[:MESSAGE_BYTES] or printed.strip()
        return said or f"exit status {execution.exit_code}, where {valid} is valid"
