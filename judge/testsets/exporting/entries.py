"""The files of an export, and writing them as a folder or a zip, whole or not at all."""

import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execution.scratch import remove
from judge.files import chunks, clean_chunks, shown, write_file
from judge.model import Case, Problem
from judge.problems.replacing import is_ours, replace_tree

ZIP_ENDINGS = (".zip", ".kpp")


class Entry(NamedTuple):
    name: str
    content: Iterable[bytes]
    executable: bool = False


def text_entry(name: str, text: str, *, executable: bool = False) -> Entry:
    return Entry(name, [text.encode(errors="surrogateescape")], executable)


def copied(name: str, source: Path) -> Entry:
    return Entry(name, chunks(source), bool(source.stat().st_mode & stat.S_IXUSR))


def case_entries(problem: Problem, case: Case, stem: str, answer_ending: str) -> Iterator[Entry]:
    """The files as solutions and checkers see them here, however they were saved."""
    cleaned = partial(clean_chunks, final_newline=problem.comparison.mode != "exact")
    yield Entry(f"{stem}.in", cleaned(case.input))
    yield Entry(stem + answer_ending, cleaned(case.answer) if case.answer else [])


def pairs(problem: Problem) -> Iterator[Entry]:
    """Numbered and in no folder, which is what most judges' upload forms take."""
    for number, case in zip(numbers(problem.cases), problem.cases, strict=True):
        yield from case_entries(problem, case, number, ".out")


def numbers(items: Sequence[object]) -> list[str]:
    """Of one width, so that sorting by name keeps the order."""
    return [str(number).zfill(len(str(len(items)))) for number in range(1, len(items) + 1)]


def portable(name: str) -> str:
    """The ICPC format allows only ASCII letters, digits and a few signs in a name."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", plain).strip(".-")[:100]


def require_free(destination: Path, *, force: bool) -> None:
    if not os.path.lexists(destination):
        return
    if not _is_export(destination):
        raise JudgeError(f"{shown(destination)}: exists, and is not a package; pick another name")
    if not force:
        raise JudgeError(f"{shown(destination)}: exists already; --force replaces it")


def _is_export(path: Path) -> bool:
    if (path / "problem.yaml").is_file() or is_ours(path):
        return True
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        return "problem.yaml" in names or all(
            re.fullmatch(r"\d+\.(in|out)", name) for name in names
        )
    return False


def write_entries(destination: Path, entries: Iterable[Entry], *, as_zip: bool) -> None:
    workshop = destination.resolve().with_name(f".export-{os.urandom(6).hex()}")
    workshop.mkdir(parents=True)
    try:
        (_write_zip if as_zip else _write_folder)(workshop / "new", entries)
        replace_tree(workshop / "new", destination)
    finally:
        remove(workshop)


def _write_folder(folder: Path, entries: Iterable[Entry]) -> None:
    for name, content, executable in entries:
        write_file(folder / name, content, mode=0o777 if executable else 0o666)


def _write_zip(path: Path, entries: Iterable[Entry]) -> None:
    """It records no dates, so the same problem gives the same bytes."""
    with zipfile.ZipFile(path, "x") as archive:
        for name, content, executable in entries:
            member = zipfile.ZipInfo(name)
            member.compress_type = zipfile.ZIP_DEFLATED
            member.external_attr = (stat.S_IFREG | (0o755 if executable else 0o644)) << 16
            with archive.open(member, "w") as file:
                file.writelines(content)
