"""A compile error in a few rows, beginning with the line that the user has to change.

An error inside a template or a macro is reported at the library's line. The user's own line is
then in the "required from" lines before it, or in the notes after it.
"""

import os
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from judge.checking.excerpts import line_of
from judge.files import read_range
from judge.model import Hint, RunResult
from judge.report.failure import hint_lines, source_line
from judge.report.text import fitted, plain, plural, visible

ROWS = 14  # with the title, the summary and two prompts, this fills a screen of 24
MESSAGE_ROWS = 4
_DIAGNOSTIC = r"(?m)^(\S.*?):(\d+):(\d+): +(.*)"
_ERROR = r"(?:fatal )?error: "
_LINK_ERROR = r"(?:undefined reference to|multiple definition of) [`'][^']+'"
_MISSING_HEADER = r"^'?(\S+?)'?(?:: No such file or directory| file not found)$"


class _Diagnostic(NamedTuple):
    file: str
    line: int
    column: int
    text: str

    @property
    def is_error(self) -> bool:
        return bool(re.match(_ERROR, self.text))


def compile_error(run: RunResult, width: int) -> Iterator[Text]:
    rows = list(_gcc_errors(run.message, run.solution, width))
    rows = rows or list(_link_errors(run, width)) or _first_rows(run.message, width)
    if run.solution.is_file() and b"\0" in read_range(run.solution, 0, 20):
        rows[:0] = hint_lines(Hint("the source seems to be in UTF-16", "save it as UTF-8"), width)
    yield from rows[:ROWS]
    lines = len(run.message.split("\n"))
    if lines > min(len(rows), ROWS):
        yield Text(f"-v shows the compiler's {plural(lines, 'line')} in full", "dim")


def _first_rows(message: str, width: int) -> list[Text]:
    """Other compilers begin with the user's line by themselves."""
    first, *others = message.split("\n", ROWS)
    return [*_wrapped(first, width), *(fitted(plain(line), width) for line in others)]


def _link_errors(run: RunResult, width: int) -> Iterator[Text]:
    """The linker names the function last, after its own temporary files."""
    faults = dict.fromkeys(re.findall(_LINK_ERROR, run.message))
    for fault in faults:
        yield from _wrapped(
            re.sub(r", std::allocator<[^<>]*> |std::(?:__cxx11::)?", "", fault), width
        )
    if faults and run.problem.graders:
        hint = Hint("the grader calls your functions", "define them as the task declares them")
        if any("main'" in fault for fault in faults if fault.startswith("multiple")):
            hint = Hint("the grader has the main", "remove yours, or put it under #ifdef LOCAL")
        yield from hint_lines(hint, width)


def _gcc_errors(message: str, source: Path, width: int) -> Iterator[Text]:
    """As gcc and clang write them. There is one for each of the user's lines."""
    found = re.findall(_DIAGNOSTIC, message)
    diagnostics = [_Diagnostic(file, int(n), int(column), text) for file, n, column, text in found]
    seen: set[tuple[str, int]] = set()
    rows = 0
    for index, error in enumerate(diagnostics):
        if not error.is_error:
            continue
        own = _own_place(diagnostics, index, source.name)
        place = own or error
        if (place.file, place.line) in seen or (seen and not own):
            continue
        seen.add((place.file, place.line))
        block = list(_error_rows(error, place, source if own else Path(error.file), width))
        rows += len(block)
        if rows > ROWS:
            return
        yield from block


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


def _error_rows(error: _Diagnostic, place: _Diagnostic, file: Path, width: int) -> Iterator[Text]:
    text = re.sub(f"^{_ERROR}", "", error.text)
    text = re.sub(r" \{aka [^}]*\}|\bstd::(?:__cxx11::)?|__gnu_cxx::", "", text)
    if place.file != error.file:
        text += f" (in {os.path.basename(error.file)}:{error.line})"
    name = os.path.basename(place.file)
    yield from _wrapped(f"{name}:{place.line}:{place.column}: {text}", width)
    if os.path.isfile(file) and (line := line_of(file, place.line)):
        yield source_line(line, width)
    if missing := re.match(_MISSING_HEADER, text):
        language = "c" if file.suffix == ".c" else "cpp"
        fix = f"judge config languages.{language}.include FOLDER"
        yield from hint_lines(Hint(f"if {missing[1]} is in a library, name its folder", fix), width)


def _wrapped(text: str, width: int) -> Iterator[Text]:
    rows = textwrap.wrap(
        visible(text), width, subsequent_indent="  ", max_lines=MESSAGE_ROWS, placeholder=" …"
    )
    yield from (fitted(Text(row), width) for row in rows)
