"""`judge exec`: build a solution and run it, with no checking and no limits."""

import shutil
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from judge.checking.excerpts import whole
from judge.commands.selection import Selection, load_target
from judge.engine.building import build_solution
from judge.engine.checkers import copy_input
from judge.engine.session import Session
from judge.errors import JudgeError, suggestion
from judge.events import Notice
from judge.execution.attached import Ending, run_attached
from judge.execution.compilation import CompileError
from judge.execution.debugger import under_gdb
from judge.execution.program import Program
from judge.files import chunks, copy_folder
from judge.model import Case, Problem, RunResult, Target, Verdict
from judge.problems.file_io import FileNames, files_used_by
from judge.problems.names import select_cases


class ExecOptions(NamedTuple):
    selection: Selection
    input: Path | None = None  # with no input and no case, it reads the user's standard input
    case: str | None = None
    gdb: bool = False


def execute(session: Session, options: ExecOptions) -> int:
    """The program's own exit status; 1 if it does not compile."""
    target = load_target(session, options.selection)
    case = _chosen_case(target.problem, options)
    try:
        program = build_solution(session, target)
    except CompileError as error:
        limits = target.problem.limits
        session.emit(
            RunResult(target.problem, target.solution, Verdict.CE, limits, message=error.output)
        )
        return 1
    for warning in program.warnings:
        session.emit(Notice(warning, "warning"))
    status, crash = _run(session, target, program, case, gdb=options.gdb)
    if crash:
        advice = "" if program.debug or not program.language.debug else "; --debug finds the line"
        session.emit(Notice(f"it was killed by {crash}{advice}", "error"))
    return status


def _chosen_case(problem: Problem, options: ExecOptions) -> Case | None:
    if options.input:
        return Case(options.input.name, options.input)
    if options.case is None:
        return None
    if not (cases := select_cases(problem.cases, [options.case])):
        hint = suggestion(options.case, (case.name for case in problem.cases))
        raise JudgeError(f"no case matches '{options.case}'{hint}")
    if len(cases) > 1:
        names = ", ".join(case.name for case in cases[:5])
        raise JudgeError(f"'{options.case}' matches several cases; name one: {names}")
    return cases[0]


def _run(
    session: Session, target: Target, program: Program, case: Case | None, *, gdb: bool
) -> Ending:
    """It runs in a folder of its own, as it does when judged, so it can damage no case."""
    problem, work = target.problem, session.scratch.folder()
    files = files_used_by(target.solution, problem)
    stdin = case and copy_input(problem, case.input, session.scratch.path())
    if case and case.files:
        copy_folder(case.files, work)
    if problem.interactor and case in problem.cases and stdin:
        session.emit(Notice(f"you are the interactor, and its input is:\n{whole(stdin).rstrip()}"))
        stdin = None
    elif not stdin and sys.stdin.isatty():
        session.emit(Notice(f"{target.solution.name} is running; type its input", "caution"))
    if files.input:
        stdin = _provide_input_file(work, files, stdin)
    command = program.command(problem.limits, work, case.args if case else ())
    if session.sandbox:
        if gdb:
            raise JudgeError("gdb cannot run in the sandbox; --no-sandbox runs it unconfined")
        command = session.sandbox.attached(command)
    if gdb:
        return run_attached(under_gdb(program, command, stdin))
    with open(stdin, "rb") if stdin else nullcontext() as given:
        ending = run_attached(command, given)
    if session.sandbox:
        from judge.execution.sandbox.leftovers import disarm

        disarm(work)
    if files.output and (work / files.output).is_file():
        sys.stdout.buffer.writelines(chunks(work / files.output))
    return ending


def _provide_input_file(work: Path, files: FileNames, given: Path | None) -> Path:
    """The file has to be whole before the program starts, so typed input is read to its end."""
    path = work / files.input
    if given:
        shutil.copyfile(given, path)
    else:
        path.write_bytes(sys.stdin.buffer.read())
    return path
