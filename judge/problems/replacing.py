"""The one place that decides whether a command's result may replace a file.

A file may go if it is empty, or is still as prejudge wrote it. Where the user names a file for
data, such as an input, they give up what it holds, unless that is a program, a case or a problem's
rules. To name a file for a report gives up nothing.

To know its own files, prejudge notes their hashes in the cache. If the notes are lost, it errs
towards keeping a file.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError
from judge.files import content_hash, move, read_range, shown, write_file
from judge.problems.fixtures import cases_among, find_cases
from judge.problems.names import SOURCE_ENDINGS, is_dropping, is_executable
from judge.problems.workspace import find_workspace
from judge.settings import cache_folder

_CASE_FOLDERS = {"test", "tests", "testdata", "testcases", "data", "sample", "samples", "secret"}
_RULE_ENDINGS = (".toml", ".yaml", ".yml", ".md", ".tex")
_JSON_REPORT = (b'{"version": 1, "ok": ', b"}\n")
_EVENT_LINES = b'{"type": "start", "version": '
_JUNIT_REPORT = b'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites'
_REMEMBERED = 50  # versions of one file, since version control can bring an older one back


def require_replaceable(path: Path, *, for_data: bool = False) -> None:
    """Call it before the work too, so that the user does not wait for a refusal."""
    if loss := what_would_be_lost(path, for_data=for_data):
        raise JudgeError(f"{shown(path)}: {loss} would be replaced; pick a new name")


def replace_file(path: Path, content: str | bytes, *, for_data: bool = False) -> None:
    """It keeps the file's mode, and writes through a link."""
    require_replaceable(path, for_data=for_data)
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    write_file(path, data, replace=True)
    _remember(path, hashlib.sha256(data).hexdigest())


def what_would_be_lost(path: Path, *, for_data: bool = False) -> str:
    """Such as "a case"; empty if nothing would be."""
    if not os.path.exists(path):
        return ""
    if not os.path.isfile(path):
        return "a folder or a device"
    if kind := _protected_kind(path.resolve()):
        return "" if kind != "a case" and is_ours(path) else kind
    if for_data or not path.stat().st_size or is_ours(path):
        return ""
    if _remembered(path):
        return "changes that were made after prejudge wrote it"
    return "" if _is_earlier_report(path) else "a file that is not known to be prejudge's"


def is_ours(path: Path) -> bool:
    hashes = _remembered(path)
    return bool(hashes) and path.is_file() and content_hash(path).hex() in hashes


def replace_tree(draft: Path, destination: Path) -> None:
    """Move a finished file or folder to a place that the user has given up with --force.

    In a folder, what prejudge did not write stays, such as `.git`. But a stranger among the
    draft's own parts, such as a test, can be neither dropped nor mixed in, so it stops the move.
    """
    destination = destination.resolve()
    if destination.is_dir() and draft.is_dir():
        _replace_folder(draft, destination)
        return
    if destination.is_dir():
        raise JudgeError(f"{shown(destination)}: this would replace a folder; pick a new name")
    if destination.is_file() and draft.is_dir():
        raise JudgeError(f"{shown(destination)}: is a file, not a folder; pick a new name")
    if destination.is_file():
        draft.chmod(destination.stat().st_mode & 0o777)
    written = {name: content_hash(draft / name).hex() for name in _files_in(draft)}
    move(draft, destination)
    for name, digest in written.items():
        _remember(destination / name, digest)


def _replace_folder(draft: Path, destination: Path) -> None:
    new = set(_files_in(draft))
    parts = {name.parts[0] for name in new}
    old = [name for name in _files_in(destination, hidden=False) if name not in new]
    outdated = [name for name in old if is_ours(destination / name)]
    for name in set(old).difference(outdated):
        if name.parts[0] in parts:
            raise JudgeError(
                f"{shown(destination / name)}: prejudge does not know it as its own, so nothing "
                "was written; move it out of the package, or delete it"
            )
    for name in sorted(new):
        path = destination / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file():
            runs = (draft / name).stat().st_mode & 0o100
            (draft / name).chmod(path.stat().st_mode & 0o777 | runs)
        move(draft / name, path)
        _remember(path, content_hash(path).hex())
    for name in outdated:
        (destination / name).unlink()
        with suppress(OSError):  # the folder holds something else
            os.removedirs((destination / name).parent)


def _files_in(folder: Path, *, hidden: bool = True) -> Iterator[Path]:
    """By their paths within it."""
    for parent, folders, files in os.walk(folder):
        for names in () if hidden else (folders, files):
            names[:] = [name for name in names if not is_dropping(name)]
        yield from (Path(parent, name).relative_to(folder) for name in files)


def _protected_kind(path: Path) -> str:
    ending = path.suffix.lower()
    if ending in SOURCE_ENDINGS or is_executable(path):
        return "a program"
    if ending in _RULE_ENDINGS or path.name == "problem.xml":
        return "a problem's rules or statement"
    return "a case" if _is_case(path) else ""


def _is_case(path: Path) -> bool:
    workspace = find_workspace(path.parent)
    if workspace and path.is_relative_to((workspace.root / "testdata").resolve()):
        return True
    folder = next((each for each in path.parents[:3] if each.name in _CASE_FOLDERS), None)
    cases = find_cases(folder) if folder else ()
    if re.search(r"\d", path.stem) and not is_ours(path):  # it may be a loose source's
        cases += cases_among(
            (each.name, each) for each in path.parent.iterdir() if each.is_file()
        ).cases
    whole = (case for case in cases if folder or (case.answer and not case.fault))
    return any(path in (case.input, case.answer) for case in whole)


def _is_earlier_report(path: Path) -> bool:
    """A script must be able to replace its report even on a machine that has no notes."""
    if read_range(path, 0, len(_JUNIT_REPORT)).startswith((_JUNIT_REPORT, _EVENT_LINES)):
        return True
    start, end = _JSON_REPORT
    if read_range(path, 0, len(start)) != start:
        return False
    content = path.read_bytes()
    return content.endswith(end) and content.count(b"\n") == 1


def _remembered(path: Path) -> list[str]:
    try:
        return _notes(path).read_bytes().decode(errors="replace").split()
    except OSError:
        return []


def _remember(path: Path, digest: str) -> None:
    others = [known for known in _remembered(path) if known != digest]
    with suppress(OSError):
        write_file(_notes(path), "\n".join([digest, *others][:_REMEMBERED]), replace=True)


def _notes(path: Path) -> Path:
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()
