"""A solution made ready to be judged: built, along with the programs that judge it."""

from pathlib import Path
from typing import NamedTuple

from judge.engine.session import Session
from judge.errors import JudgeError
from judge.execution.build import BuildRequest
from judge.execution.compilation import CompileError
from judge.execution.program import Program
from judge.model import Limits, Problem, Target
from judge.problems.file_io import FileNames, files_used_by
from judge.problems.workspace import find_workspace


class BuiltTarget(NamedTuple):
    problem: Problem
    program: Program
    checker: Program | None
    interactor: Program | None
    files: FileNames
    limits: Limits  # the problem's, unless the caller replaces them
    verbose: bool = False  # every result keeps the case's streams

    @property
    def allowed(self) -> Limits:
        return self.program.allowed(self.limits)


def build_target(session: Session, target: Target) -> BuiltTarget:
    """Raises CompileError for the solution's own faults, and JudgeError for the problem's."""
    problem = target.problem
    if problem.checker or problem.interactor:
        start_building(session, target)
    checker, interactor = (
        build_helper(session, source, target.workspace) if source else None
        for source in (problem.checker, problem.interactor)
    )
    program = build_solution(session, target)
    files = files_used_by(target.solution, problem)
    return BuiltTarget(problem, program, checker, interactor, files, problem.limits)


def start_building(session: Session, target: Target) -> None:
    """Set all its compilers to work side by side. `build_target` waits for them."""
    if session.jobs == 1:
        return
    session.builder.start(_solution_request(session, target))
    for source in filter(None, (target.problem.checker, target.problem.interactor)):
        session.builder.start(_helper_request(source, target.workspace))


def build_solution(session: Session, target: Target) -> Program:
    program = session.builder.build(_solution_request(session, target))
    if program.language.is_python and "atcoder.jp/" in target.problem.url:
        # AtCoder lifts Python's limit on the digits of a number. Most other judges keep it.
        environment = ("PYTHONINTMAXSTRDIGITS=0", *program.language.environment)
        return program._replace(language=program.language._replace(environment=environment))
    return program


def build_helper(session: Session, source: Path, workspace: Path | None) -> Program:
    try:
        return session.builder.build(_helper_request(source, workspace))
    except CompileError as error:
        raise JudgeError(str(error)) from None


def settings_for(source: Path, otherwise: Path | None) -> Path | None:
    """Every program is built under the settings of the workspace that holds it, if one does."""
    home = find_workspace(source.parent)
    return home.root if home else otherwise


def _solution_request(session: Session, target: Target) -> BuildRequest:
    session.admit(target)
    problem, source = target.problem, target.solution
    optional = problem.grader_optional or source == problem.brute
    return BuildRequest(
        source, target.workspace, target.options, problem.include, problem.graders, optional
    )


def _helper_request(source: Path, workspace: Path | None) -> BuildRequest:
    return BuildRequest(source, settings_for(source, workspace))
