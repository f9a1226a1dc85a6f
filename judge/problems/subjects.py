"""From what a user typed to the problems to verify: of a workspace, or in packages."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.files import shown
from judge.model import Problem
from judge.problems.finds import with_finds
from judge.problems.packages import find_packages
from judge.problems.workspace import Workspace, find_workspace, require_workspace


class Subject(NamedTuple):
    name: str  # as --problem takes it
    read: Callable[[], Problem]
    solutions: tuple[Path, ...] = ()  # the user's own, which must pass

    def load(self) -> Problem:
        return with_finds(self.read())


def find_subjects(workspace: Workspace | None, names: Sequence[str]) -> list[Subject]:
    names = names or (["."] if _is_package(Path()) else [])
    subjects = [subject for name in names for subject in _named(workspace, name)]
    return subjects or _in_workspace(workspace or require_workspace())


def _named(here: Workspace | None, name: str) -> Iterator[Subject]:
    path = Path(os.path.abspath(name))
    home = find_workspace(path)
    if here and (here.has(name) or not (os.path.exists(name) or "/" in name or path.suffix)):
        yield from _in_workspace(here, name)
    elif home and path in (home.root, *_parents(home)):
        yield from _in_workspace(home)
    elif home and path.is_dir() and path.parent in _parents(home) and not _is_package(path):
        yield from _in_workspace(home, path.name)
    else:
        yield from (Subject(shown(package.path), package.load) for package in find_packages(path))


def _parents(workspace: Workspace) -> tuple[Path, Path]:
    return workspace.root / "problems", workspace.root / "testdata"


def _is_package(folder: Path) -> bool:
    return (folder / "problem.yaml").is_file() or (folder / "problem.xml").is_file()


def _in_workspace(workspace: Workspace, only: str = "") -> list[Subject]:
    if only and not workspace.has(only):
        workspace.load(only)  # raises, with a suggestion, before any judging starts
    names = [only] if only else workspace.problem_ids()
    if not names:
        raise JudgeError(f"{shown(workspace.root / 'problems')}: no problems to verify")
    solutions = workspace.solutions()
    return [
        Subject(name, partial(workspace.load, name), tuple(solutions.get(name, ())))
        for name in names
    ]
