"""A student's file as a program: with the other files that it uses, in a form that tools take."""

import io
import posixpath
import re
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execution.languages.table import Language
from judge.execution.sandbox.needs import HEADERS, named_sources
from judge.execution.scratch import Scratch
from judge.files import read_prose, read_range
from judge.grading.matching import source_name, without_copy_mark
from judge.grading.roster import HandedIn
from judge.model import MIB

SOURCE_LIMIT = MIB
_MAIN = re.compile(rb"(?i)\bmain\s*\(")
_INCLUDE = re.compile(rb'(?m)^([ \t]*#[ \t]*include[ \t]*)"([^"\n]+)"')
_UNIT_TEST = re.compile(r"(?:_test|Tests?)$")
_CODING = re.compile(r"(?m)^([ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


class Arrangement(NamedTuple):
    """One way to build a file."""

    path: Path  # a file, or a folder of files that are compiled together
    parts: frozenset[Path]  # the student's files that go into it


def named_helpers(file: HandedIn) -> list[Path]:
    """The sources in its folder or below that it names."""
    ending = source_name(file).suffix
    try:
        return named_sources(file.path, (ending, ending.lower()))[1:]
    except OSError:  # judging it will say why
        return []


def lacks_main(file: HandedIn, language: Language) -> bool:
    """Whether it can only be a part of a program."""
    return _compiles_several(language) and not _MAIN.search(_bare_code(file))


def by_itself(scratch: Scratch, file: HandedIn, *, afresh: bool) -> Arrangement:
    """The file, or a copy in UTF-8 under its proper name. `afresh` makes it a new program."""
    name, helpers = source_name(file).name, named_helpers(file)
    parts = frozenset([file.path, *helpers])
    code = {PurePosixPath(name): _in_utf_8(file.path, name)}
    is_plain = code[PurePosixPath(name)] == file.path.read_bytes()
    for helper in helpers:
        if (content := _helper_code(helper, helper.name)) is not None:
            code[PurePosixPath(helper.relative_to(file.path.parent).as_posix())] = content
            is_plain &= content == helper.read_bytes()
    if is_plain and name == file.path.name and not afresh:
        return Arrangement(file.path, parts)
    return Arrangement(_written(scratch, code) / name, parts)


def with_neighbours(
    scratch: Scratch, file: HandedIn, language: Language, others: Sequence[HandedIn]
) -> Iterator[Arrangement]:
    """As a project: with those of the `others` that it names, then with all in its own folder,
    then with those further out.
    """
    if not _compiles_several(language):
        return
    helpers = named_helpers(file)
    parts = [each for each in others if each != file and _is_part(each, language, helpers)]
    nearby = ([each for each in parts if up in each.name.parents] for up in file.name.parents)
    tried: list[set[HandedIn]] = [set()]
    for chosen in (_named_by(file, parts), *nearby):
        if set(chosen) not in tried:
            tried.append(set(chosen))
            members = _without_twins([file, *chosen])
            project = _written(scratch, _project(members, language))
            yield Arrangement(project, frozenset(each.path for each in members))


def _named_by(file: HandedIn, parts: list[HandedIn]) -> list[HandedIn]:
    """Directly or through each other, wherever they lie."""
    found = [file]
    for member in found:
        words = set(re.findall(r"[\w+-]+", _bare_code(member).decode(errors="replace").lower()))
        found += [each for each in parts if each.name.stem.lower() in words and each not in found]
    return found[1:]


def _bare_code(file: HandedIn) -> bytes:
    """Good enough to look for words in, even if it is UTF-16."""
    try:
        return read_range(file.path, 0, SOURCE_LIMIT).replace(b"\0", b"")
    except OSError:
        return b""


def _compiles_several(language: Language) -> bool:
    return "{sources}" in language.compile


def _is_part(file: HandedIn, language: Language, helpers: list[Path]) -> bool:
    ending = source_name(file).suffix.lower()
    if ending not in language.extensions:
        return ending in HEADERS and not {".c", ".cpp"}.isdisjoint(language.extensions)
    if ending == ".java" and file.path in helpers:  # such a class may have a `main` of its own
        return True
    return lacks_main(file, language) and not _UNIT_TEST.search(source_name(file).stem)


def _without_twins(files: list[HandedIn]) -> list[HandedIn]:
    """`Util (1).java` beside `Util.java` would define everything twice."""
    kept: dict[tuple[PurePosixPath, str, str], HandedIn] = {}
    for file in (files[0], *sorted(files[1:], key=lambda each: len(each.name.name))):
        name = source_name(file)
        kept.setdefault((name.parent, without_copy_mark(name.stem), name.suffix), file)
    return list(kept.values())


def _project(members: list[HandedIn], language: Language) -> dict[PurePosixPath, bytes]:
    """The first member is the one to start."""
    code = {}
    for file in members:
        name = source_name(file)
        if (content := _helper_code(file.path, name.name)) is None:
            continue
        if ".java" in language.extensions:  # folders mean nothing, and the first file is started
            name = ("1" if file is members[0] else "2") / name
        code[name] = content
    return _with_includes_met(code)


def _with_includes_met(code: dict[PurePosixPath, bytes]) -> dict[PurePosixPath, bytes]:
    """An IDE finds a header in any folder of the project, and Windows in any letter case.

    So each `#include` gets its file's true path. A source that is included gets another ending,
    or it would be compiled a second time.
    """
    included: dict[PurePosixPath, str] = {}

    def redirected(includer: PurePosixPath, directive: re.Match[bytes]) -> bytes:
        spelled = directive[2].decode(errors="replace").replace("\\", "/")
        exact = PurePosixPath(posixpath.normpath(includer.parent / spelled))
        alike = (name for name in code if name.name.lower() == exact.name.lower())
        if not (found := exact if exact in code else next(alike, None)):
            return directive[0]
        new_name = included.setdefault(found, f"{found}{'.inc' * (found.suffix not in HEADERS)}")
        return directive[1] + f'"{"../" * len(includer.parent.parts)}{new_name}"'.encode()

    met = {name: _INCLUDE.sub(partial(redirected, name), code[name]) for name in code}
    return {PurePosixPath(included.get(name, name)): content for name, content in met.items()}


def _written(scratch: Scratch, code: Mapping[PurePosixPath, bytes]) -> Path:
    folder = scratch.folder()
    for name, content in code.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def _helper_code(path: Path, name: str) -> bytes | None:
    """One that is too large may not be needed at all."""
    try:
        return _in_utf_8(path, name)
    except (JudgeError, PermissionError):
        return None


def _in_utf_8(path: Path, name: str) -> bytes:
    """As it was saved, if that will do."""
    text, saved = read_prose(path, SOURCE_LIMIT), path.read_bytes()
    if name.lower().endswith(".py"):
        if _python_can_read(saved):
            return saved
        text = _CODING.sub(r"\1utf-8", text, count=1)
    return saved if saved.replace(b"\r\n", b"\n") == text.encode() else text.encode()


def _python_can_read(code: bytes) -> bool:
    """A `coding` comment often stays when an editor saves the file in another way."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(code).readline)
        return "\0" not in code.decode(encoding)
    except (SyntaxError, ValueError, LookupError):
        return False
