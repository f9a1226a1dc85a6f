"""A link in a stranger's problem must not make a file of the user's a part of that problem."""

import os
from collections.abc import Iterator
from pathlib import Path

from judge.errors import JudgeError
from judge.files import shown
from judge.model import Problem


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
            real = Path(os.path.realpath(link))
            holders = (root for root in roots if link.is_relative_to(root))
            holder = max(holders, key=lambda root: len(root.parts), default=link.parent)
            if not real.is_relative_to(os.path.realpath(holder)):
                raise JudgeError(
                    f"{shown(link)} is a link to {real}, outside the problem's folder; "
                    "if you trust it, put a copy in its place"
                )
            waiting += _inside(real)
        seen.update((path, *path.parents))


def _parts(problem: Problem) -> Iterator[Path]:
    from judge.problems.packages.archives import is_temporary

    parts = [
        *(file for case in problem.cases for file in (case.input, case.answer, case.files)),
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
