"""Warnings for files that look as if they should be used, and are not."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.files import shown
from judge.problems.names import is_dropping

MOST_NAMED = 4
_OTHER_SETTINGS = r"config\.ya?ml|data\.yml|init\.yml|info\.toml|problem\.(?:conf|ya?ml|xml|json)"
# For each helper, the names that it has in other tools.
_ALIASES = {
    "checker": "checker check chk spj tpj upj output_validator output_validators",
    "interactor": "interactor interact interacter",
    "generator": "generator gen",
    "brute": "brute bruteforce brute_force bf naive",
    "validator": "validator validate val input_validator input_validators",
}
_NOT_PROGRAMS = (".h", ".hpp", ".md", ".class", ".o", ".exe", ".in", ".out", ".ans", ".log")


def unpaired_files(paths: Sequence[Path]) -> Iterator[str]:
    if paths:
        names = ", ".join(map(shown, paths[:MOST_NAMED]))
        more = f" and {len(paths) - MOST_NAMED} more" if len(paths) > MOST_NAMED else ""
        yield f"{names}{more}: not used; a case is a pair of files such as NAME.in and NAME.out"


def in_problem_folder(folder: Path, helpers: dict[str, Path | None]) -> Iterator[str]:
    """`helpers` are the programs that the problem does use, by their role."""
    for path in _entries(folder):
        name = path.name.lower()
        role = _role(path)
        if role and not helpers[role]:
            ending = Path(name.removesuffix(".txt")).suffix
            yield f"{shown(path)} is not used; if it is the {role}, call it {role}{ending}"
        elif name == "input.py.txt":
            yield f"{shown(path)} is not read; the description must be called input.py"


def unread_settings(folder: Path, used: Path | None = None) -> Iterator[str]:
    """`used` is the problem's own file. Some file systems find it in any letter case."""
    advice = f"; a problem's settings are in {used.name}" if used else ""
    for path in _entries(folder, cases=False):
        name = path.name.lower()
        is_used = used and name == used.name and used.exists()
        if (
            re.fullmatch(rf"problem\.toml.*|problems?\.to?ml?|{_OTHER_SETTINGS}", name)
            and not is_used
        ):
            yield f"{shown(path)} is not read, so its limits and rules do not apply{advice}"


def misplaced_cases(folder: Path, cases_folder: Path) -> Iterator[str]:
    for path in _entries(folder):
        name = path.name.lower()
        if name in ("test", "tests", "data", "testdata", "samples") or name.endswith(".in"):
            yield f"{shown(path)} is not used; this problem's cases are in {shown(cases_folder)}"


def loose_checkers(folder: Path, solution_name: str = "") -> Iterator[str]:
    """Outside a problem's folder, only a flag makes a program the checker."""
    for path in _entries(folder):
        if (
            (role := _role(path)) in ("checker", "interactor")
            and path.suffix
            and path.name != solution_name
        ):
            yield f"{shown(path)} is not used; if it is the {role}, pass it with --{role}"


def misnamed_settings(root: Path) -> Iterator[str]:
    if os.path.isfile(path := root / "prejudge.toml.txt"):
        yield f"{shown(path)} is not read; it must be called prejudge.toml"


def is_helper(path: Path) -> bool:
    """Whether its name is that of a checker, a brute force or the like."""
    return bool(_role(path))


def _entries(folder: Path, *, cases: bool = True) -> list[Path]:
    """A folder of cases can be long, so what is plainly a case can be left out."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    wanted = (name for name in names if cases or not name.endswith((".in", ".out", ".ans")))
    return [folder / name for name in sorted(wanted) if not is_dropping(name)]


def _role(path: Path) -> str:
    name = path.name.lower()
    stem = name.partition(".")[0]
    if name.endswith(_NOT_PROGRAMS) or name == f"{stem}.txt":
        return ""
    return next((role for role, names in _ALIASES.items() if stem in names.split()), "")
