"""The few lines of a file that a report shows."""

import os
from pathlib import Path

from judge.checking import streams
from judge.checking.compare import PLACE_BYTES
from judge.checking.streams import NOT_NEWLINE
from judge.files import TEXT_LIMIT, chunks, read_prose, read_range
from judge.model import VERBOSE_BYTES, Excerpt, Line, Location, Mismatch, Place

WIDTH = 400  # bytes kept of a long line, on each side of the mark
CONTEXT = 2
HEAD_LINES = 8


def head(path: Path, count: int = HEAD_LINES) -> Excerpt:
    return _lines_from(path, 0, 1, count)


def whole(path: Path) -> str:
    text = _text(read_range(path, 0, VERBOSE_BYTES))
    if (rest := path.stat().st_size - VERBOSE_BYTES) > 0:
        text += f"\n[and {rest:,} more bytes]\n"
    return text


def location_in(
    source: Path, line: int, column: int | None, message: str, tab_width: int = 1
) -> Location:
    """With no column, it is where the line's code begins. A tab counts as one in the result."""
    is_readable = os.path.isfile(source) and source.stat().st_size <= TEXT_LIMIT
    lines = read_prose(source).split("\n") if is_readable else []
    code = lines[line - 1] if 0 < line <= len(lines) else ""
    if column and "\t" in code:
        on_screen = 0
        for index, char in enumerate(code):
            on_screen += tab_width - on_screen % tab_width if char == "\t" else 1
            if on_screen >= column:
                column = index + 1
                break
    indentation = len(code) - len(code.lstrip())
    return Location(source, line, column or indentation + 1, message, code.strip().expandtabs(4))


def around(answer: Path, output: Path, mismatch: Mismatch) -> tuple[Excerpt, Excerpt]:
    expected = _end_beside(answer, mismatch.expected, mismatch.got)
    got = _end_beside(output, mismatch.got, mismatch.expected)
    shift = 0
    if not mismatch.layout_only:  # in a huge token, move up to where the two differ
        texts = ((answer, expected.offset), (output, got.offset))
        if min(len(_bytes(expected)), len(_bytes(got))) == PLACE_BYTES:
            differ_at = streams.first_difference(*(chunks(*text) for text in texts))
            shift = max(0, (differ_at or 0) - PLACE_BYTES // 2)
    return _around(answer, expected, shift), _around(output, got, shift)


def _end_beside(path: Path, place: Place, other: Place) -> Place:
    """If the other file goes on in the middle of a line, show this one ending on that line."""
    if place.text or other.column == 1 or not other.text.strip():
        return place
    end = streams.skip_back(path, place.offset, streams.WHITESPACE)
    line = place.line - sum(chunk.count(b"\n") for chunk in chunks(path, end, place.offset))
    return place._replace(offset=end, line=line)


def _around(path: Path, place: Place, shift: int) -> Excerpt:
    offset = place.offset + shift
    start = first = streams.skip_back(path, place.offset, NOT_NEWLINE)
    earlier = min(CONTEXT, place.line - 1)
    for _ in range(earlier):
        first = streams.skip_back(path, first - 1, NOT_NEWLINE)
    window = max(start, offset - WIDTH)
    marked = b"".join(read_range(path, offset, PLACE_BYTES).split()[:1]) if shift else _bytes(place)
    end = streams.skip(path, offset, NOT_NEWLINE)
    rest = offset + len(marked)
    line = Line(
        place.line,
        _text(read_range(path, window, offset - window)),
        _text(marked),
        _text(read_range(path, rest, max(0, min(WIDTH, end - rest)))),
        clipped=window > start,
    )
    before = _lines_from(path, first, place.line - earlier, earlier)
    after = _lines_from(path, end + 1, place.line + 1, CONTEXT)
    return Excerpt((*before.lines, line, *after.lines), after.more)


def _lines_from(path: Path, offset: int, number: int, count: int) -> Excerpt:
    size = path.stat().st_size
    lines: list[Line] = []
    while offset < size and len(lines) < count:
        text, newline, _ = read_range(path, offset, WIDTH).partition(b"\n")
        lines.append(Line(number + len(lines), _text(text.removesuffix(b"\r"))))
        offset = (offset + len(text) if newline else streams.skip(path, offset, NOT_NEWLINE)) + 1
    return Excerpt(tuple(lines), more=offset < size)


def _bytes(place: Place) -> bytes:
    return place.text.encode(errors="surrogateescape")


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")
