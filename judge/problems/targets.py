"""From what a user typed to the solutions to judge, each with its problem."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.errors import JudgeError, suggestion
from judge.files import shown
from judge.model import Problem, Target
from judge.problems.config import default_rules
from judge.problems.finds import with_finds
from judge.problems.names import TEST_FOLDERS
from judge.problems.workspace import Workspace, find_workspace


def find_problem(workspace: Workspace | None, name: str) -> Problem:
    """A problem of the workspace by its id, or any problem or package by its path."""
    path = Path(os.path.abspath(name))
    if workspace and (workspace.has(name) or not os.path.exists(name)):
        return workspace.load(name)
    if not os.path.exists(name):
        raise JudgeError(f"{name}: no such package, and no workspace here to hold such a problem")
    if path.parent.name == "problems" and (path / "problem.toml").is_file():
        return Workspace(path.parents[1]).load(path.name)
    from judge.problems.packages import load_package

    return load_package(path)


def find_targets(
    workspace: Workspace | None,
    names: Sequence[str],
    problem_name: str | None = None,
    tests: Path | None = None,
) -> list[Target]:
    """No names means every solution: of the named problem, or else of the workspace."""
    if tests and not tests.exists():
        raise JudgeError(f"{shown(tests)}: no such folder of cases")
    problem = find_problem(workspace, problem_name) if problem_name else None
    if names:
        targets = [target for name in names for target in _named(workspace, name, problem)]
    elif problem:
        targets = _own_solutions(workspace, problem)
    elif tests:
        raise JudgeError(f"name the file to judge: judge run FILE --tests {shown(tests)}")
    elif workspace:
        targets = _every_target(workspace)
    else:
        raise JudgeError("name the file to judge; this is no workspace (`judge init` makes one)")
    if tests:
        targets = [_on_cases_of(tests, target) for target in targets]
    return [target._replace(problem=with_finds(target.problem)) for target in targets]


def problem_of(workspace: Workspace | None, solution: Path) -> Problem:
    """That of its own workspace; else what lies beside it, added to its namesake here."""
    home = find_workspace(solution.parent)
    if home and (owner := home.owner(solution)):
        return home.load(owner)
    if home and Path(os.path.abspath(solution.parent)) == home.root / "solutions":
        return home.load_even_if_missing(solution.stem)
    from judge.problems.layouts.loose import loose_problem, with_namesake

    settings = home or workspace
    problem = loose_problem(solution, default_rules(settings.root if settings else None))
    if not (workspace and workspace.has(solution.stem)):
        return problem
    namesake = workspace.load(solution.stem)
    if not problem.cases:
        return namesake
    if problem.url and namesake.url and problem.url != namesake.url:
        return problem
    return with_namesake(namesake, solution)


def _target(workspace: Workspace | None, problem: Problem, solution: Path) -> Target:
    home = find_workspace(solution.parent) or workspace
    return Target(problem, solution, home.root if home else None)


def _on_cases_of(tests: Path, target: Target) -> Target:
    """The same rules for other cases, unless those bring rules of their own."""
    from judge.problems.layouts.data_folders import read_tests
    from judge.problems.layouts.layout import with_layout

    bare = target.problem._replace(
        cases=(), cases_folder=tests, groups=(), warnings=(), left_out=()
    )
    return target._replace(problem=with_layout(bare, read_tests(tests, target.solution.stem)))


def _every_target(workspace: Workspace) -> list[Target]:
    solutions = workspace.solutions()
    if not solutions:
        folder = shown(workspace.root / "solutions")
        raise JudgeError(f"{folder}: no solutions to judge; `judge new ID` starts one")
    targets = []
    for name, files in solutions.items():
        problem = workspace.load_even_if_missing(name)
        targets += [Target(problem, file, workspace.root) for file in files]
    return targets


def _named(workspace: Workspace | None, name: str, problem: Problem | None) -> list[Target]:
    path = Path(name)
    if workspace and workspace.has(name):
        own = _own_solutions(workspace, workspace.load(name))
        return [target._replace(problem=problem or target.problem) for target in own]
    if os.path.isfile(path) or (os.path.isdir(path) and problem):
        return [_target(workspace, problem or problem_of(workspace, path), path)]
    if os.path.isdir(path):
        return _in_folder(workspace, Path(os.path.abspath(path)))
    if not workspace or "/" in name or path.suffix:
        raise JudgeError(f"{name}: no such file")
    raise JudgeError(f"no problem or file '{name}'{suggestion(name, workspace.problem_ids())}")


def _in_folder(workspace: Workspace | None, folder: Path) -> list[Target]:
    """What tab completion tends to give: solutions/, problems/ID/ or testdata/ID/."""
    if home := find_workspace(folder):
        if folder in (home.root, home.root / "solutions"):
            return _every_target(home)
        if folder in (home.problem_folder(folder.name), home.cases_folder(folder.name)):
            return _own_solutions(home, home.load(folder.name))
    if any((folder / name).is_dir() for name in TEST_FOLDERS):
        raise JudgeError(f"{shown(folder)} is a folder: name the file in it to judge")
    return [_target(workspace, problem_of(workspace, folder), folder)]


def _own_solutions(workspace: Workspace | None, problem: Problem) -> list[Target]:
    files = workspace.solutions().get(problem.id, []) if workspace else []
    if not files:
        raise JudgeError(
            f"{problem.id} has no solution: name a file, or add solutions/{problem.id}.py"
        )
    return [_target(workspace, problem, file) for file in files]
