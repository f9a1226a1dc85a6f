"""The students in a folder, and the files that each one handed in."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from judge.errors import JudgeError, describe_error
from judge.files import decode_text, shown
from judge.problems.names import natural_order
from judge.problems.packages.archives import temporary_folder, unpack_into

MOST_FILES = 2000  # of one student
_DEEPEST_FOLDER, _DEEPEST_ZIP = 12, 2
_OTHER_ARCHIVES = (".rar", ".7z", ".gz", ".tgz", ".tar", ".xz", ".bz2")
# What tools leave behind. It is narrow, because a student's name may hold any character.
_LITTER = re.compile(
    r"\.[a-z_][\w.-]*|\._.*|\.DS_Store|\.Trash.*|\.Spotlight-V100"
    r"|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini"
    r"|site-packages|node_modules|CMakeFiles|cmake-build-.*"
)
_EDITORS_COPY = re.compile(r"~\$.*|#.*#|.*~")  # only of a file
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ENVIRONMENT_LINK = re.compile(r"(?:^|/)(?:lib64|bin/(?:\w+thon|pypy)[\d.]*)$")
_ENVIRONMENT_PARTS = ("bin", "lib", "lib64", "include", "scripts", "share", *_ENVIRONMENT_MARKS)


class HandedIn(NamedTuple):
    name: PurePosixPath  # within the student's folder; a zip counts as a folder
    path: Path
    fault: str = ""  # why it cannot be used


class Student(NamedTuple):
    name: str
    places: tuple[Path, ...]  # a folder, a zip, or both

    def files(self, scratch: Path) -> list[HandedIn]:
        """Zips are unpacked in `scratch`. What cannot be read is a file with a fault."""
        found: list[HandedIn] = []
        for place in self.places:
            # Beside a folder, a zip's files carry its name, so that a report can tell them apart.
            prefix = _readable(place.name) if self.places[1:] and place.is_file() else ""
            for file in _files(place, PurePosixPath(prefix), _DEEPEST_ZIP, scratch):
                if len(found) == MOST_FILES:
                    fault = f"only the first {MOST_FILES:,} files were looked at"
                    return [HandedIn(PurePosixPath(place.name), place, fault), *found]
                found.append(file)
        return found


class Roster(NamedTuple):
    folder: Path  # unpacked, if the class came as a zip
    students: tuple[Student, ...]
    strays: tuple[str, ...]  # files that belong to no student


def read_roster(given: Path, teachers_own: tuple[Path, ...] = ()) -> Roster:
    """Each folder or archive in it is a student. The whole class may come as one zip."""
    if not given.exists():
        raise JudgeError(f"{shown(given)}: no such folder")
    folder = given if given.is_dir() else _unpacked_class(given)
    places: dict[str, list[Path]] = {}
    strays = []
    for entry in _entries(folder):
        if folder.resolve() / entry.name in teachers_own:
            continue
        if entry.is_dir() or (entry.is_symlink() and not entry.exists()):
            places.setdefault(_readable(entry.name), []).append(entry)
        elif _is_archive(entry):
            places.setdefault(_readable(entry.stem.removesuffix(".tar")), []).append(entry)
        else:
            strays.append(_readable(entry.name))
    if not places:
        raise JudgeError(f"{shown(given)}: no students; each needs a folder or a zip in it")
    names = sorted(places, key=natural_order)
    students = tuple(Student(name, tuple(places[name])) for name in names)
    return Roster(folder, students, tuple(strays))


def _unpacked_class(archive: Path) -> Path:
    """Zipping a folder puts that folder around the students."""
    folder = temporary_folder(archive.name)
    unpack_into(archive, folder, _is_students_own)
    tops = _possible_students(folder)
    is_wrapper = len(tops) == 1 and tops[0].is_dir() and _possible_students(tops[0])
    return tops[0] if is_wrapper else folder


def _possible_students(folder: Path) -> list[Path]:
    return [entry for entry in _entries(folder) if entry.is_dir() or _is_archive(entry)]


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() in (".zip", *_OTHER_ARCHIVES)


def _files(path: Path, name: PurePosixPath, zips_left: int, scratch: Path) -> Iterator[HandedIn]:
    label = name if name.parts else PurePosixPath(_readable(path.name))
    ending = path.suffix.lower()
    try:
        if path.is_symlink():  # it could lead to another student's solution, or the teacher's
            yield HandedIn(label, path, "a link")
        elif path.is_dir() and len(name.parts) < _DEEPEST_FOLDER:
            for entry in sorted(_entries(path), key=Path.is_dir):  # the limit cuts deep ones off
                yield from _files(entry, name / _readable(entry.name), zips_left, scratch)
        elif not path.is_file():
            yield HandedIn(label, path, "nested too deeply" if path.is_dir() else "not a file")
        elif ending == ".zip" and zips_left:
            unpacked = Path(tempfile.mkdtemp(dir=scratch))
            unpack_into(path, unpacked, _is_students_own)
            yield from _files(unpacked, name, zips_left - 1, scratch)
        elif _is_archive(path):
            fault = "nested too deeply" if ending == ".zip" else "only zip archives are opened"
            yield HandedIn(label, path, fault)
        else:
            yield HandedIn(label, path)
    except (JudgeError, OSError) as error:
        yield HandedIn(label, path, describe_error(error).removeprefix(f"{shown(path)}: "))


def _entries(folder: Path) -> list[Path]:
    """Without litter, and without the libraries of a Python environment."""
    names = [name for name in os.listdir(folder) if not _LITTER.fullmatch(name)]
    if folder.name == "venv" or any(mark in names for mark in _ENVIRONMENT_MARKS):
        names = [name for name in names if name.lower() not in _ENVIRONMENT_PARTS]
    return [folder / name for name in sorted(names) if not _holds_no_work(folder / name)]


def _holds_no_work(path: Path) -> bool:
    if not os.path.isdir(path):
        return bool(_EDITORS_COPY.fullmatch(path.name))
    return os.path.isfile(path / "pyvenv.cfg") and not path.is_symlink() and not _entries(path)


def _is_students_own(member: PurePosixPath) -> bool:
    """An environment's links lead out of the zip, which would have all of it refused."""
    is_link = _ENVIRONMENT_LINK.search(str(member))
    return not (is_link or any(map(_LITTER.fullmatch, member.parts)))


def _readable(name: str) -> str:
    """`unzip` leaves the names from Chinese Windows in GBK, and macOS takes accents apart."""
    return unicodedata.normalize("NFC", decode_text(os.fsencode(name)))
