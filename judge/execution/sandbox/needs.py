"""What a program, or its compiler, has to see: its toolchain and its own files."""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.languages.table import Language
from judge.execution.sources import SourceFiles
from judge.files import read_range, shown
from judge.model import MIB

# The variables that say where a toolchain's files are. They pass, and what they name is seen.
PATH_VARIABLES = (
    *("LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"),
    *("PYTHONPATH", "PYTHONHOME", "JAVA_HOME", "GOROOT", "DOTNET_ROOT", "RUSTUP_HOME"),
)
_SHARED_PREFIXES = (".local", ".cargo")  # these also hold users' data and credentials
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tcc")
_IMPLICIT_NAMES = {"__init__", "mod", "index"}  # loaded by the name of their folder
_MOST_LINKS, _MOST_FILES = 20, 200


def installation(program: str, private: Collection[Path]) -> Iterator[Path]:
    """The folders that a program is installed in, through every link that leads to it.

    None of them holds a `private` folder.
    """
    path = Path(program)
    for _ in range(_MOST_LINKS):
        yield from _prefix(path, private)
        if not path.is_symlink():
            break
        path = Path(os.path.normpath(path.parent.resolve() / os.readlink(path)))
    settings = Path(program).parent.parent / "pyvenv.cfg"
    if settings.is_file() and (home := re.search(rb"(?m)^home *= *(/.*)", settings.read_bytes())):
        yield from _prefix(Path(os.fsdecode(home[1].strip()), "python"), private)


def toolchain(language: Language, program: str, private: Collection[Path]) -> Iterator[Path]:
    """For the compiler or the interpreter `program`."""
    yield from map(Path, language.include)
    if not os.path.isabs(program):  # it is the build's own product
        return
    yield from installation(program, private)
    home, name = Path.home(), os.path.basename(program)
    if language.is_python:
        yield from (home / ".local/lib").glob("py*")
    if name in ("rustc", "cargo"):
        yield home / ".rustup"
    if name == "cargo":
        crates = Path(os.environ.get("CARGO_HOME") or home / ".cargo")
        yield from (crates / part for part in ("registry", "git", "config.toml"))
    if name == "kotlinc" and (java := shutil.which("java")):
        yield from installation(java, private)


def own_files(sources: SourceFiles) -> list[Path]:
    """A program's folder, or its one file and the sources that this names."""
    if len(sources.everything) > 1 or sources.entry.is_dir():
        folder = Path(os.path.commonpath([sources.entry, *sources.everything]))
        if sources.entry.is_dir():
            _require_no_way_out(folder)
        return [folder]
    return named_sources(sources.entry, sources.language.extensions)


def _require_no_way_out(folder: Path) -> None:
    """A folder with its own scripts is built in a copy, and copying follows links.

    Packages share headers such as testlib.h by links, and a header is no answer.
    """
    for link in filter(Path.is_symlink, folder.rglob("*")):
        real = Path(os.path.realpath(link))
        is_header = real.suffix in HEADERS and real.is_file()
        if not (is_header or real.is_relative_to(folder.resolve())):
            raise JudgeError(
                f"{shown(link)} is a link to {real}, outside the program's folder; "
                "if you trust it, put a copy in its place"
            )


def named_sources(entry: Path, extensions: tuple[str, ...]) -> list[Path]:
    """The file, then the sources and headers in or below its folder that it names, and so on.

    Any word counts as a name, which serves the includes and imports of every language. Only
    source files qualify, so no way of spelling a name leads to an answer.
    """
    found, endings = [entry], (*extensions, *HEADERS)
    names = set(_IMPLICIT_NAMES)
    for file in found:
        code = read_range(file, 0, MIB).replace(b"\0", b"")  # so that UTF-16 has words too
        names.update(re.findall(r"[\w+-]+", code.decode(errors="replace")))
        named = _named_files(entry.parent, names, endings)
        found += [path for path in named if path not in found][: _MOST_FILES - len(found)]
    return found


def _named_files(folder: Path, names: set[str], endings: tuple[str, ...]) -> Iterator[Path]:
    for entry in list(os.scandir(folder)):
        if entry.name.partition(".")[0] not in names:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _named_files(Path(entry), names, endings)
        elif entry.is_file(follow_symlinks=False) and entry.name.endswith(endings):
            yield Path(entry)


def _prefix(program: Path, private: Collection[Path]) -> list[Path]:
    def is_shared(folder: Path) -> bool:
        return folder.name in _SHARED_PREFIXES or any(p.is_relative_to(folder) for p in private)

    if program.parent.name != "bin":
        return [program if is_shared(program.parent) else program.parent]
    prefix = program.parent.parent
    if not is_shared(prefix):
        return [prefix]
    others = (prefix / name for name in ("lib64", "libexec", "include", "pyvenv.cfg"))
    return [prefix / "bin", prefix / "lib", *filter(os.path.exists, others)]
