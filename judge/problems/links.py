"""A link in a stranger's problem must not make a file of the user's a part of that problem."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.errors import JudgeError
from judge.files import READING_GUARD, shown
from judge.model import Problem
from judge.settings import user_settings_path


@contextmanager
def reading_within(*folders: Path | None) -> Iterator[None]:
    """Inside it, no document is read through a link that leaves the innermost of these folders.

    `require_contained` needs a loaded problem, and an error in loading would quote the document.
    """
    roots = [Path(os.path.abspath(folder)) for folder in filter(None, folders)]

    def guard(document: Path) -> None:
        path = Path(os.path.abspath(document))
        if path != user_settings_path() and (holder := _innermost(roots, path)):
            _require_inside(path, holder)

    token = READING_GUARD.set(guard)
    try:
        yield
    finally:
        READING_GUARD.reset(token)


def require_own_files(solution: Path, workspace: Path | None) -> None:
    """A solution is copied and quoted outside the sandbox, where its links would be followed."""
    path = Path(os.path.abspath(solution))
    if path.is_dir():
        for link in filter(Path.is_symlink, _inside(path)):
            _require_inside(link, path)
    if workspace and path.is_relative_to(workspace):
        _require_inside(path, workspace)
    else:
        _require_inside(path, path.parent)


def require_contained(problem: Problem, *named: Path) -> None:
    """A link must stay in the innermost of these that holds it: the package, the workspace or
    the source's folder, and the `named` folders of cases.
    """
    home = problem.package or (problem.own_folder and problem.own_folder.parents[2])
    roots = [Path(os.path.abspath(root)) for root in filter(None, (home, *named))]
    seen = {folder for root in roots for folder in (root, *root.parents)}
    waiting = [Path(os.path.abspath(path)) for path in _parts(problem)]
    waiting += _inside(problem.package)
    while waiting:
        path = waiting.pop()
        for link in filter(Path.is_symlink, {path, *path.parents} - seen):
            _require_inside(link, _innermost(roots, link) or link.parent)
            waiting += _inside(Path(os.path.realpath(link)))
        seen.update((path, *path.parents))


def _innermost(roots: list[Path], path: Path) -> Path | None:
    holders = (root for root in roots if path.is_relative_to(root))
    return max(holders, key=lambda root: len(root.parts), default=None)


def _require_inside(link: Path, folder: Path) -> None:
    real = Path(os.path.realpath(link))
    if not real.is_relative_to(os.path.realpath(folder)):
        raise JudgeError(
            f"{shown(link)} is a link to {real}, outside the folder that it came in; "
            "if you trust it, put a copy in its place"
        )


def _parts(problem: Problem) -> Iterator[Path]:
    from judge.problems.packages.archives import is_temporary

    parts = [
        *(file for case in problem.cases for file in (case.input, case.answer, case.files)),
        *(problem.cases_folder, problem.own_folder),  # finds are written there
        *(problem.statement, problem.description, problem.include),
        *(problem.checker, problem.interactor, problem.brute, problem.generator),
        *problem.graders,
        *(each.source for each in problem.validators),
        *(each.source for each in problem.submissions),
    ]
    for part in filter(None, parts):
        if not is_temporary(part):  # an archive's links were checked when it was unpacked
            yield part
            yield from _inside(part)


def _inside(folder: Path | None) -> Iterator[Path]:
    """All that it holds, without following the links in it."""
    for parent, folders, files in os.walk(folder) if folder else ():
        yield from (Path(os.path.abspath(parent), name) for name in folders + files)
