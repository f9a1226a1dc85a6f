"""A solution made ready to be judged: built, along with the programs that judge it."""

from pathlib import Path
from typing import NamedTuple

from judge.engine.session import Session
from judge.errors import JudgeError
from judge.execution.build import BuildRequest
from judge.execution.compilation import CompileError
from judge.execution.program import Program
from judge.model import BuildOptions, Limits, Problem, Target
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


class Judges(NamedTuple):
    checker: Program | None
    interactor: Program | None
    protocol: str


def build_target(session: Session, target: Target) -> BuiltTarget:
    """Raises CompileError for the solution's own faults, and JudgeError for the problem's."""
    problem = target.problem
    if problem.checker or problem.interactor:
        start_building(session, target)
    judges = build_judges(session, problem, target.workspace)
    program = build_solution(session, target)
    files = files_used_by(target.solution, problem)
    problem = problem._replace(checker_protocol=judges.protocol)
    return BuiltTarget(problem, program, judges.checker, judges.interactor, files, problem.limits)


def build_judges(session: Session, problem: Problem, workspace: Path | None) -> Judges:
    programs, protocol = {}, problem.checker_protocol
    for role, source in (("checker", problem.checker), ("interactor", problem.interactor)):
        if source:
            from judge.engine.short_helpers import OWN_PYTHON, short_helper

            if short := short_helper(source, role):
                built = build_helper(session, source, workspace, OWN_PYTHON)
                programs[role] = short.program(built, problem.description, session.scratch)
                protocol = "testlib"
            else:
                programs[role] = build_helper(session, source, workspace)
    return Judges(programs.get("checker"), programs.get("interactor"), protocol)


def start_building(session: Session, target: Target) -> None:
    """Set all its compilers to work side by side. `build_target` waits for them."""
    if session.jobs == 1:
        return
    session.builder.start(_solution_request(session, target))
    for source in filter(None, (target.problem.checker, target.problem.interactor)):
        if source.suffix != ".py":  # it takes no time, and may need our own Python
            session.builder.start(_helper_request(source, target.workspace))


def build_solution(session: Session, target: Target) -> Program:
    program = session.builder.build(_solution_request(session, target))
    if program.language.is_python and "atcoder.jp/" in target.problem.url:
        # AtCoder lifts Python's limit on the digits of a number. Most other judges keep it.
        environment = ("PYTHONINTMAXSTRDIGITS=0", *program.language.environment)
        return program._replace(language=program.language._replace(environment=environment))
    return program


def build_helper(
    session: Session, source: Path, workspace: Path | None, options: BuildOptions | None = None
) -> Program:
    request = _helper_request(source, workspace)._replace(options=options or BuildOptions())
    try:
        return session.builder.build(request)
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
