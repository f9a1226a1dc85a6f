"""Which solutions a command works on, and under which rules."""

import os
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from judge.engine.session import Session
from judge.errors import JudgeError
from judge.files import shown
from judge.model import BuildOptions, Problem, Target
from judge.problems.config import with_settings
from judge.problems.finds import with_finds
from judge.problems.graders import graders_in
from judge.problems.targets import find_targets
from judge.problems.workspace import Workspace, find_workspace, require_workspace

LAST_EDITED = "-"


class Selection(NamedTuple):
    workspace: Workspace | None  # the one that the user is in
    names: tuple[str, ...] = ()  # problem ids or files
    problem: str | None = None
    tests: Path | None = None
    settings: Mapping[str, Any] = {}  # checked keys of problem.toml, which outrank the file's
    checker: Path | None = None
    interactor: Path | None = None
    build: BuildOptions = BuildOptions()
    sandbox: bool | None = None  # as the flag says; None leaves it to the settings
    grader: Path | None = None

    @property
    def root(self) -> Path | None:
        return self.workspace.root if self.workspace else None


def full_name(workspace: Workspace | None, name: str) -> str:
    """The problem id or the path that a short name stands for. Any other name stays as it is."""
    if os.path.exists(name) or (workspace and workspace.has(name)):
        return name
    from judge.commands import short_names

    if name == LAST_EDITED:
        return shown(short_names.last_edited(workspace))
    if workspace and (problem_id := short_names.problem_called(workspace, name)):
        return problem_id
    return str(short_names.file_called(workspace, name) or name)


def problem_name(workspace: Workspace | None, name: str) -> str:
    """As `full_name`, where a problem is wanted and not a solution."""
    full = full_name(workspace, name)
    if full == name or not os.path.isfile(full):
        return full
    return (workspace and workspace.owner(Path(full))) or name


def load_targets(session: Session, selection: Selection) -> list[Target]:
    with guarded_reading(session, selection):
        found = find_targets(
            selection.workspace, selection.names, selection.problem, selection.tests
        )
    targets = []
    timed: dict[Problem, Problem] = {}
    for target in found:
        session.builder.preferred_language(target.workspace, selection.build.language)  # or raise
        _admit(session, target.problem, selection)
        problem = with_overrides(target.problem, selection)
        if problem.timing:  # a package that states no time limit
            from judge.engine.timing import with_time_limit

            if problem not in timed:
                timed[problem] = with_time_limit(session, problem, target.workspace)
            problem = timed[problem]
        if problem.unverified:
            mention = _unverified_finds(target, selection)
            problem = problem._replace(warnings=(*problem.warnings, mention))
        targets.append(target._replace(problem=problem, options=selection.build))
    return targets


def guarded_reading(session: Session, selection: Selection) -> AbstractContextManager[None]:
    """For loading problems. Under the sandbox, links stay inside what the user has named."""
    if not session.sandbox:
        return nullcontext()
    from judge.problems.links import reading_within

    folders = [selection.root]
    for name in filter(None, (*selection.names, selection.problem, selection.tests)):
        path = Path(name)
        home = find_workspace(path)
        folders.append(home.root if home else path.parent)
        folders.append(path if path.is_dir() else None)
    return reading_within(*folders)


def _admit(session: Session, problem: Problem, selection: Selection) -> None:
    if session.sandbox:
        from judge.problems.links import require_contained

        tests = selection.tests
        named = [tests.parent if tests.is_file() else tests] if tests else []
        require_contained(problem, *named)


def _unverified_finds(target: Target, selection: Selection) -> str:
    from judge.execution.shell import typed_command

    *earlier, newest = (shown(case.input) for case in target.problem.unverified)
    problem = ["--problem", selection.problem] if selection.problem else []
    command = typed_command(["judge", "add", shown(target.solution), *problem, "--input", newest])
    more = f" (and {len(earlier)} more beside it)" if earlier else ""
    return (
        f"an unverified find{more} is not judged, since it may be invalid; "
        f"delete it, or make it a case: {command}"
    )


def load_target(session: Session, selection: Selection) -> Target:
    """For commands that work on exactly one solution."""
    first, *others = load_targets(session, selection)
    if others:
        files = ", ".join(shown(target.solution) for target in (first, *others))
        raise JudgeError(f"{selection.names[0]} has several solutions; name one: {files}")
    return first


def load_problem(session: Session, selection: Selection) -> tuple[Problem, list[Target]]:
    """The problem that the one name stands for, and its solutions. It need not have any yet."""
    [name] = selection.names
    if not (Path(name).suffix and os.path.isfile(name)):
        workspace = selection.workspace or require_workspace()
        if name not in workspace.solutions() or not workspace.has(name):
            with guarded_reading(session, selection):
                problem = with_finds(workspace.load(name))
            _admit(session, problem, selection)
            return with_overrides(problem, selection), []
    targets = load_targets(session, selection)
    return targets[0].problem, targets


def with_overrides(problem: Problem, selection: Selection) -> Problem:
    """Asking for a way to compare sets the problem's own checker aside."""
    own_checker = None if "compare" in selection.settings else problem.checker
    checker = selection.checker or own_checker
    interactor = selection.interactor or problem.interactor
    if grader := selection.grader:
        problem = problem._replace(graders=_graders(grader, problem), grader_optional=False)
    settled = [
        f"--{role}" for role, given in (("checker", checker), ("interactor", interactor)) if given
    ]
    return with_settings(problem, dict(selection.settings))._replace(
        checker=checker,
        interactor=interactor,
        warnings=tuple(text for text in problem.warnings if not text.endswith(tuple(settled))),
    )


def _graders(given: Path, problem: Problem) -> tuple[Path, ...]:
    """The problem's own stay for other languages, such as that of a brute force."""
    graders = graders_in(given, "stub") if given.is_dir() else (given,)
    if not graders:
        raise JudgeError(f"{shown(given)}: it holds no file such as grader.cpp")
    return (*graders, *problem.graders)
