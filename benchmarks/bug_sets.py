"""Public collections of real wrong submissions. docs/search.md names them, and credits them."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.model import Problem
from judge.problems.packages import find_packages

_QUICKEST_FIRST = (".cpp", ".cc", ".c", ".java", ".py")


class Bug(NamedTuple):
    name: str
    task: str
    wrong: Path
    right: Path  # its author's fix, or the jury's program
    statement: Path
    others: tuple[Path, ...] = ()  # accepted programs by other authors
    package: Problem | None = None  # with the real validators


def condefects(code: Path, statements: Path, language: str) -> Iterator[Bug]:
    for folder in sorted(code.glob(f"*/{language}/*")):
        task = folder.parents[1]
        wrong, right = (next(folder.glob(f"{kind}Version.*")) for kind in ("faulty", "correct"))
        others = sorted(set(task.glob("*/*/correctVersion.*")) - {right}, reverse=True)
        statement = statements / task.name / "en.md"
        yield Bug(f"{task.name}/{folder.name}", task.name, wrong, right, statement, tuple(others))


def codeflaws(code: Path, statements: Path, language: str) -> Iterator[Bug]:
    for folder in sorted(code.glob("*-bug-*")):
        contest, letter, _, *versions = folder.name.split("-")
        wrong, right = (folder / f"{contest}-{letter}-{version}.c" for version in versions)
        fixes = (
            other / f"{contest}-{letter}-{other.name.rpartition('-')[2]}.c"
            for other in sorted(code.glob(f"{contest}-{letter}-bug-*"))
        )
        others = tuple(fix for fix in fixes if fix != right and fix.exists())
        statement = statements / f"P{contest}{letter}" / "statement.md"
        if wrong.exists() and right.exists():
            yield Bug(folder.name, contest + letter, wrong, right, statement, others)


def icpc(archives: Path, statements: Path, language: str) -> Iterator[Bug]:
    """Each package holds its own statement."""
    for settings in sorted(archives.rglob("problem.yaml")):
        folder = settings.parent
        try:
            [problem] = (package.load() for package in find_packages(folder))
        except JudgeError:
            continue
        accepted = [
            path for ending in _QUICKEST_FIRST for path in _programs(folder, "accepted", ending)
        ]
        if problem.interactor or not (problem.statement and accepted) or "_tools" in folder.parts:
            continue
        for label in ("wrong_answer", "run_time_error"):
            for wrong in (
                p for ending in _QUICKEST_FIRST for p in _programs(folder, label, ending)
            ):
                name = f"{folder.name}/{wrong.name}"
                yield Bug(name, folder.name, wrong, accepted[0], problem.statement, (), problem)


def _programs(package: Path, label: str, ending: str) -> list[Path]:
    return sorted(package.glob(f"submissions/{label}/*{ending}"))


def contest_number(task: str) -> int | None:
    found = re.match(r"(?:a[brg]c)?(\d+)(?:_|[A-Z])", task)
    return int(found[1]) if found else None


SETS: dict[str, Callable[[Path, Path, str], Iterator[Bug]]] = {
    "condefects": condefects,
    "codeflaws": codeflaws,
    "icpc": icpc,
}
