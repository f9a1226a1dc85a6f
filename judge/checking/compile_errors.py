"""Reading a compiler's words: which lines the user has to change.

An error inside a template or a macro is reported at the library's line. The user's own line is
then in the "required from" lines before it, or in the notes after it.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.checking.excerpts import location_in
from judge.model import Location

_GCC = r"(?m)^(\S.*?):(\d+):(\d+): +(.*)"  # clang writes the same
_ERROR = r"(?:fatal )?error: "
# These quote the line, and may put a `^` under the place.
_JAVA = r"(?m)^(?P<file>\S.*?):(?P<line>\d+): error: (?P<text>.*)(?:\n.*\n(?P<indent>[ \t]*)\^)?"
_PYTHON = (
    r'(?m)^ *File "(?P<file>.+)", line (?P<line>\d+)\n'
    r"(?:    .*\n(?:    (?P<indent>[ \t]*)\^+\n)?)?(?P<text>\w+Error: .*)"
)
_RUST = r"(?m)^error(?:\[\w+\])?: (.*)\n(?: .*\n)*? *--> (.+):(\d+):(\d+)$"


class _Diagnostic(NamedTuple):
    file: str
    line: int
    column: int
    text: str

    @property
    def is_error(self) -> bool:
        return bool(re.match(_ERROR, self.text))


def error_locations(output: str, source: Path) -> list[Location]:
    """One for each line that has an error. Empty if the compiler's form is not known."""
    return gcc_locations(output, source) or _one_for_each_line(_other_errors(output, source))


def gcc_locations(output: str, source: Path) -> list[Location]:
    return _one_for_each_line(_gcc_errors(output, source))


def _one_for_each_line(locations: Iterator[Location]) -> list[Location]:
    firsts: dict[tuple[Path, int], Location] = {}
    for location in locations:
        firsts.setdefault((location.file, location.line), location)
    return list(firsts.values())


def _gcc_errors(output: str, source: Path) -> Iterator[Location]:
    found = re.findall(_GCC, output)
    diagnostics = [_Diagnostic(file, int(n), int(column), text) for file, n, column, text in found]
    errors = [index for index, each in enumerate(diagnostics) if each.is_error]
    is_gcc = bool(re.search(r"(?m)^ *\d+ \| ", output)) and " generated." not in output
    tab_width = 8 if is_gcc else 1  # only gcc counts columns as a screen does
    for index in errors:
        error, own = diagnostics[index], _own_place(diagnostics, index, source.name)
        if not own and index != errors[0]:
            continue
        place = own or error
        text = re.sub(f"^{_ERROR}", "", error.text)
        text = re.sub(r" \{aka [^}]*\}|\bstd::(?:__cxx11::)?|__gnu_cxx::", "", text)
        if place.file != error.file:
            text += f" (in {os.path.basename(error.file)}:{error.line})"
        file = _file_called(place.file, source)
        yield location_in(file, place.line, place.column, text, tab_width)


def _own_place(diagnostics: list[_Diagnostic], index: int, name: str) -> _Diagnostic | None:
    error = diagnostics[index]
    nearby: list[_Diagnostic] = []
    for note in diagnostics[index + 1 :]:
        if note.is_error:
            break
        if re.match("note: in (expansion of macro|instantiation of)", note.text):
            nearby.insert(0, note)  # the outermost is the one that the user wrote
    nearby.append(error)
    for earlier in reversed(diagnostics[:index]):
        if earlier.is_error:
            break
        if earlier.text.startswith("required from"):
            nearby.append(earlier)
    return next((each for each in nearby if os.path.basename(each.file) == name), None)


def _other_errors(output: str, source: Path) -> Iterator[Location]:
    for text, file, line, column in re.findall(_RUST, output):
        yield location_in(_file_called(file, source), int(line), int(column), text)
    for pattern in (_JAVA, _PYTHON):
        for error in re.finditer(pattern, output):
            file = _file_called(error["file"], source)
            place = location_in(file, int(error["line"]), None, error["text"])
            start = place.column if pattern is _PYTHON else 1  # Python drops the indentation
            yield place._replace(column=start + len(error["indent"] or ""))


def _file_called(name: str, source: Path) -> Path:
    """The compiler ran in the source's folder, or in a workspace above it."""
    if os.path.basename(name) == source.name:
        return source
    paths = (folder / name for folder in source.absolute().parents)
    return next(filter(os.path.isfile, paths), Path(name))
