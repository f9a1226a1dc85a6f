"""The names of cases: their order, how a user picks them, and what is never one."""

import re
import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from judge.files import read_range
from judge.model import Case

REGRESSION = "regression"  # the folder for what a search found
REMOTE = "remote"  # and for what a judge showed
TEST_FOLDERS = ("test", "tests")
OWN_FILES = ".prejudge"
SOURCE_ENDINGS = (
    *(".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp", ".py", ".py2", ".py3", ".java"),
    *(".kt", ".scala", ".rs", ".go", ".js", ".mjs", ".cjs", ".ts", ".rb", ".cs", ".fs", ".pas"),
    *(".pp", ".dpr", ".sh", ".bat", ".ps1", ".hs", ".ml", ".nim", ".zig", ".swift", ".d", ".jl"),
    *(".lua", ".pl", ".php"),
)
_EXECUTABLE_MARKS = (
    b"#!/",
    b"#! /",
    b"\x7fELF",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"MZ\x90\0",
)
_FIND = re.compile(rf"(?:^|/)(?:{REGRESSION}|{REMOTE})/|-failing-\d+$")
_SAMPLE = re.compile(r"(?:^|/)(?:sample|example)", re.IGNORECASE)


def is_sample(name: str) -> bool:
    return bool(_SAMPLE.search(name)) and not is_find(name)


def is_find(name: str) -> bool:
    """Release 0.1.0 saved a find beside a loose source as SOURCE-failing-N."""
    return bool(_FIND.search(name))


def own_folder(parent: Path, name: str) -> Path:
    """For the problem, source or package of this name in `parent`."""
    return parent / OWN_FILES / "problems" / name.lower()


def case_order(name: str) -> tuple[bool, list[list[str | int]], str]:
    return not is_sample(name), natural_order(name), name


def natural_order(name: str) -> list[list[str | int]]:
    """2 comes before 10."""

    def natural(part: str) -> list[str | int]:
        pieces = re.split(r"([0-9]+)", part.casefold())
        return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]

    return [natural(part) for part in name.split("/")]


def select_cases(cases: tuple[Case, ...], patterns: Iterable[str]) -> tuple[Case, ...]:
    """A pattern is a case's name or, failing that, a folder of cases or a glob."""
    names = {case.name for case in cases}
    chosen = set()
    for pattern in (unicodedata.normalize("NFC", pattern) for pattern in patterns):
        if pattern in names:
            chosen.add(pattern)
        else:
            folder = pattern.rstrip("/") + "/"
            chosen |= {n for n in names if n.startswith(folder) or fnmatchcase(n, pattern)}
    return tuple(case for case in cases if case.name in chosen)


def is_executable(path: Path) -> bool:
    """By its first bytes, as the `a.out` of a compiler is."""
    return path.is_file() and read_range(path, 0, 4).startswith(_EXECUTABLE_MARKS)


def is_dropping(name: str) -> bool:
    """What editors, archivers and file managers leave behind."""
    return (
        name.startswith((".", "~$"))
        or (name.startswith("#") and name.endswith("#"))
        or name.endswith(("~", ".swp", ".bak", ".orig", ".tmp"))
        or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
    )
