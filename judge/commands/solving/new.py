"""`judge new`: a problem, or a helper program for one."""

from collections.abc import Sequence
from pathlib import Path

from judge.errors import JudgeError
from judge.files import shown, write_file
from judge.problems.authoring import create_problem, create_solution
from judge.problems.config import programs_in
from judge.problems.contests import mark_latest
from judge.problems.templates import SCAFFOLDS, find_template
from judge.problems.workspace import Workspace
from judge.settings import Table

ROLES = {"brute": "brute force", "checker": "checker", "interactor": "interactor"}


def new_problem(
    workspace: Workspace, problem_id: str, given: Table, extension: str
) -> Sequence[Path]:
    """Returns its problem.toml and its solution.

    No default limit is written, since it would outrank the one that a statement gives later.
    """
    folder = create_problem(workspace, problem_id, {"title": problem_id} | given)
    mark_latest(workspace, problem_id)
    return folder / "problem.toml", create_solution(workspace, problem_id, extension)


def new_helper(workspace: Workspace, problem_id: str, role: str, extension: str) -> Path:
    """A brute force starts as a solution does. The others start as working examples in Python."""
    folder = workspace.problem_folder(problem_id)
    for path in programs_in(folder):
        if path.stem.lower() == role:
            raise JudgeError(f"{shown(path)}: the problem has a {ROLES[role]} already")
    if role == "brute":
        template = find_template(workspace, extension)
        path, content = (
            folder / f"brute{template.extension}",
            template.filled(workspace, problem_id),
        )
    else:
        path, content = folder / f"{role}.py", (SCAFFOLDS / f"{role}.py.template").read_bytes()
    write_file(path, content)
    return path
