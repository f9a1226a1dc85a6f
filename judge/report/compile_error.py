"""A compile error in a few rows, beginning with the line that the user has to change."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from judge.checking.compile_errors import error_locations, gcc_locations
from judge.files import read_range
from judge.model import Hint, Location
from judge.report.failure import hint_lines, location_line, location_lines
from judge.report.text import fitted, plain, plural, visible

ROWS = 14  # with the title, the summary and two prompts, this fills a screen of 24
MESSAGE_ROWS = 4
MOST_LOCATIONS = 4  # before a compiler's own words
_LINK_ERROR = r"(?:undefined reference to|multiple definition of) [`'][^']+'"
_MISSING_HEADER = r"^'?(\S+?)'?(?:: No such file or directory| file not found)$"


def compile_error(
    output: str, source: Path, width: int, *, has_grader: bool = False, in_full: str = "-v"
) -> Iterator[Text]:
    """`in_full` is what the user can type to see all of it."""
    rows = list(_gcc_rows(output, source, width)) or list(_link_rows(output, has_grader, width))
    is_quoted = not rows
    rows = rows or _first_rows(output, width)
    if source.is_file() and b"\0" in read_range(source, 0, 20):
        yield from hint_lines(Hint("the source seems to be in UTF-16", "save it as UTF-8"), width)
    if is_quoted:
        yield from map(location_line, error_locations(output, source)[:MOST_LOCATIONS])
    yield from rows[:ROWS]
    lines = len(output.split("\n"))
    if lines > min(len(rows), ROWS):
        yield Text(f"{in_full} shows the compiler's {plural(lines, 'line')} in full", "dim")


def _first_rows(output: str, width: int) -> list[Text]:
    """A line such as Go's `a.go:3:5: ...` stays whole, for an editor to read."""
    first, *others = output.split("\n", ROWS)
    start = [plain(first)] if re.match(r"\S+:\d+:\d+: ", first) else _wrapped(first, width)
    return [*start, *(fitted(plain(line), width) for line in others)]


def _link_rows(output: str, has_grader: bool, width: int) -> Iterator[Text]:
    """The linker names the function last, after its own temporary files."""
    faults = dict.fromkeys(re.findall(_LINK_ERROR, output))
    for fault in faults:
        yield from _wrapped(
            re.sub(r", std::allocator<[^<>]*> |std::(?:__cxx11::)?", "", fault), width
        )
    if faults and has_grader:
        hint = Hint("the grader calls your functions", "define them as the task declares them")
        if any("main'" in fault for fault in faults if fault.startswith("multiple")):
            hint = Hint("the grader has the main", "remove yours, or put it under #ifdef LOCAL")
        yield from hint_lines(hint, width)


def _gcc_rows(output: str, source: Path, width: int) -> Iterator[Text]:
    rows = 0
    for location in gcc_locations(output, source):
        block = [*location_lines(location, width), *_header_hint(location, width)]
        if rows >= ROWS - len(block):
            return
        rows += sum(1 + (line.cell_len - 1) // width for line in block)
        yield from block


def _header_hint(error: Location, width: int) -> Iterator[Text]:
    if missing := re.match(_MISSING_HEADER, error.message):
        language = "c" if error.file.suffix == ".c" else "cpp"
        fix = f"judge config languages.{language}.include FOLDER"
        yield from hint_lines(Hint(f"if {missing[1]} is in a library, name its folder", fix), width)


def _wrapped(text: str, width: int) -> list[Text]:
    rows = textwrap.wrap(
        visible(text), width, subsequent_indent="  ", max_lines=MESSAGE_ROWS, placeholder=" …"
    )
    return [fitted(Text(row), width) for row in rows]
