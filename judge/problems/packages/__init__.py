"""Foreign packages: one reader for each format, each giving a Problem."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.files import read_range, shown
from judge.model import Problem
from judge.problems.fixtures import find_cases
from judge.problems.groups import with_groups_settled
from judge.problems.names import is_dropping, natural_order, own_folder
from judge.problems.packages.archives import is_temporary, unpack
from judge.problems.packages.fps import read_fps
from judge.problems.packages.icpc import read_icpc
from judge.problems.packages.pairs import read_pairs
from judge.problems.packages.polygon import read_polygon

CONTEST_DEPTH = 2  # Polygon keeps a contest's packages in problems/NAME/


class Package(NamedTuple):
    path: Path
    read: Callable[[], Problem]
    own_folder: Path | None = None

    def load(self) -> Problem:
        problem = with_groups_settled(self.read())
        folder = self.path if self.path.is_dir() and not is_temporary(self.path) else None
        return problem._replace(own_folder=self.own_folder, package=folder)


def load_package(path: Path) -> Problem:
    package, *others = find_packages(path)
    if others:
        raise JudgeError(
            f"{shown(path)}: holds {len(others) + 1} problems; "
            "`judge import` copies them all into a workspace, where each has an id"
        )
    return package.load()


def find_packages(path: Path) -> list[Package]:
    """At least one. A contest has several, and one that cannot be read spares the rest."""
    path = Path(os.path.abspath(path))
    if path.is_dir():
        found = _in_folder(path, path.name)
    elif not path.is_file():
        raise JudgeError(f"{shown(path)}: no such file or folder")
    elif path.name in ("problem.yaml", "problem.xml"):
        found = _described(path.parent, path.parent.name, 0)
    elif path.suffix.lower() == ".xml":
        found = _exported(path)
    elif path.suffix.lower() == ".zip" or read_range(path, 0, 2) == b"PK":
        found = _in_folder(unpack(path), path.stem)
    else:
        found = []
    if not found:
        raise JudgeError(
            f"{shown(path)}: not a package: expected a folder or zip with problem.yaml, "
            "problem.xml or pairs of NAME.in and NAME.out, or an FPS .xml file"
        )
    if len(found) > 1 and path.is_file():  # such a problem can be solved only after an import
        return found
    places = [path if is_temporary(package.path) else package.path for package in found]
    return [
        package._replace(own_folder=own_folder(place.parent, place.name))
        for package, place in zip(found, places, strict=True)
    ]


def _in_folder(folder: Path, name: str) -> list[Package]:
    inner_name = name
    while len(inside := _visible(folder)) == 1 and inside[0].is_dir():
        if inside[0].name == "data" or inside[0].is_symlink():
            break
        folder = inside[0]  # what zipping a folder wraps it in
        inner_name = folder.name
    if found := _described(folder, inner_name, CONTEST_DEPTH):
        return found
    if find_cases(folder):
        return [Package(folder, partial(read_pairs, folder, name))]
    exports = (path for path in inside if path.suffix.lower() == ".xml")
    return [package for export in exports for package in _exported(export)]


def _described(folder: Path, name: str, depth: int) -> list[Package]:
    if _is_icpc(folder):
        return [Package(folder, partial(read_icpc, folder, name))]
    if (folder / "problem.xml").is_file():
        return _xml_package(folder / "problem.xml", name)
    children = filter(Path.is_dir, _visible(folder) if depth else ())
    return [each for child in children for each in _described(child, child.name, depth - 1)]


def _is_icpc(folder: Path) -> bool:
    """Other judges have a problem.yaml too, and the legacy format can do without one."""
    if (folder / "data" / "secret").is_dir():
        return True
    if not (folder / "problem.yaml").is_file() or (folder / "problem.xml").is_file():
        return False
    return (folder / "data" / "sample").is_dir() or not find_cases(folder)


def _xml_package(path: Path, name: str) -> list[Package]:
    is_export = b"<fps" in read_range(path, 0, 1000).replace(b"\0", b"")
    return (
        _exported(path) if is_export else [Package(path.parent, partial(read_polygon, path, name))]
    )


def _exported(path: Path) -> list[Package]:
    return [Package(path, load) for load in read_fps(path)]


def _visible(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if not is_dropping(path.name))
    return sorted(paths, key=lambda path: natural_order(path.name))
