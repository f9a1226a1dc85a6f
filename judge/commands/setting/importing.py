"""`judge import PATH`: packages, copied into the workspace."""

from pathlib import Path
from typing import NamedTuple

from judge.commands.solving.describe_imported import Learner
from judge.engine.session import Session
from judge.engine.timing import with_time_limit
from judge.errors import JudgeError
from judge.events import Notice
from judge.model import Problem
from judge.problems.authoring import check_id, create_solution, safe_id, unused_id
from judge.problems.links import reading_within, require_contained
from judge.problems.packages import find_packages
from judge.problems.packages.writer import check_importable, write_problem
from judge.problems.workspace import Workspace


class ImportOptions(NamedTuple):
    workspace: Workspace
    problem_id: str | None = None
    extension: str = ""  # of new solutions


class PackageCopied(NamedTuple):
    problem: Problem


class ImportFinished(NamedTuple):
    copied: tuple[str, ...]


def import_packages(session: Session, path: Path, options: ImportOptions) -> bool:
    """Whether all were copied. One that cannot be does not stop the others."""
    workspace, folder = options.workspace, path if path.is_dir() else path.parent
    with reading_within(folder):
        packages = find_packages(path)
    if options.problem_id and len(packages) > 1:
        raise JudgeError(f"{path} has {len(packages)} problems, so they cannot share an id")
    taken: set[str] = set()
    copied = []
    for package in packages:
        try:
            with reading_within(folder):
                problem = package.load()
            require_contained(problem._replace(package=path) if path.is_dir() else problem)
            problem = problem._replace(id=options.problem_id or _distinct_id(problem.id, taken))
            check_importable(workspace, problem)
            problem = with_time_limit(session, problem, workspace.root)
            write_problem(workspace, problem)
            copied.append(problem.id)
            session.emit(PackageCopied(problem))
            Learner(workspace, session.emit).of_package(problem.id)
            if options.extension:
                create_solution(workspace, problem.id, options.extension)
        except JudgeError as error:
            session.emit(Notice(f"judge: {error}", "error"))
    session.emit(ImportFinished(tuple(copied)))
    return len(copied) == len(packages)


def _distinct_id(name: str, taken: set[str]) -> str:
    """The package's own name where that will do; two problems of a contest may share one."""
    try:
        check_id(name)
    except JudgeError:
        name = safe_id(name)
    name = unused_id(name, taken)
    taken.add(name.casefold())
    return name
