"""A workspace: the folder that holds problems/, solutions/ and testdata/."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError, suggestion
from judge.files import shown
from judge.model import Problem
from judge.problems.config import default_rules, load_problem, programs_in
from judge.problems.names import is_dropping, natural_order, own_folder
from judge.problems.overlooked import misnamed_settings
from judge.settings import WORKSPACE_SETTINGS

FOLDERS = ("problems", "solutions", "testdata")


class Workspace(NamedTuple):
    root: Path

    def problem_folder(self, problem_id: str) -> Path:
        return self.root / "problems" / problem_id

    def cases_folder(self, problem_id: str) -> Path:
        return self.root / "testdata" / problem_id

    def has(self, problem_id: str) -> bool:
        folders = (self.problem_folder(problem_id), self.cases_folder(problem_id))
        plain = bool(problem_id) and "/" not in problem_id and not is_dropping(problem_id)
        return plain and any(map(os.path.isdir, folders))

    def problem_ids(self) -> list[str]:
        parents = (self.root / "problems", self.root / "testdata")
        names = {name for parent in parents if parent.is_dir() for name in os.listdir(parent)}
        return sorted(filter(self.has, names), key=natural_order)

    def require(self, problem_id: str) -> None:
        if not self.has(problem_id):
            hint = suggestion(problem_id, self.problem_ids())
            raise JudgeError(f"no problem '{problem_id}' in {shown(self.root / 'problems')}{hint}")

    def load(self, problem_id: str) -> Problem:
        self.require(problem_id)
        return self.load_even_if_missing(problem_id)

    def load_even_if_missing(self, problem_id: str) -> Problem:
        folders = self.problem_folder(problem_id), self.cases_folder(problem_id)
        problem = load_problem(problem_id, *folders, default_rules(self.root))
        return problem._replace(
            own_folder=own_folder(self.root, problem_id),
            left_out=(*misnamed_settings(self.root), *problem.left_out),
        )

    def solutions(self) -> dict[str, list[Path]]:
        """By problem id. A solution that fits no problem is listed under its own name."""
        found: dict[str, list[Path]] = {}
        for path in programs_in(self.root / "solutions"):
            if path.suffix and not path.is_dir():
                found.setdefault(self.owner(path) or path.stem, []).append(path)
        return found

    def owner(self, solution: Path) -> str | None:
        """The problem of ID.EXT, of solutions/ID-anything.EXT, or of a file in problems/ID/."""
        path = Path(os.path.abspath(solution))
        if path.parent.is_relative_to(self.root / "problems"):
            inside = path.relative_to(self.root / "problems").parts[0]
            return inside if self.has(inside) else None
        names = [path.stem]
        if path.parent == self.root / "solutions":
            names += reversed([path.stem[: cut.start()] for cut in re.finditer("[._-]", path.stem)])
        return next(filter(self.has, names), None)


def find_workspace(start: Path | None = None) -> Workspace | None:
    """The nearest folder, going up, with two of the three folders or with prejudge.toml."""
    start = Path(os.path.abspath(start or "."))
    for folder in (start, *start.parents):
        marks = sum(os.path.isdir(folder / name) for name in FOLDERS)
        if marks >= 2 or os.path.isfile(folder / WORKSPACE_SETTINGS):
            return Workspace(folder)
    return None


def require_workspace() -> Workspace:
    if workspace := find_workspace():
        return workspace
    raise JudgeError(f"{Path.cwd()} is not in a workspace; `judge init` makes one")
