"""Comparing an output with the answer. A mismatch says where, so a diff cannot disagree."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.checking import streams
from judge.checking.rules import ComparisonRule
from judge.checking.streams import NOT_NEWLINE, NOT_WHITESPACE, WHITESPACE, Stream
from judge.files import CHUNK, chunks, read_range, unix_newlines
from judge.model import Mismatch, Place

PLACE_BYTES = 200
GAP_BYTES = 4096
NO_BREAK_SPACE = "\xa0"
_INTEGER = re.compile(rb"-?[0-9]{1,400}")
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


class Pair(NamedTuple):
    """Two files that are identical up to `start`, which is not inside a token."""

    answer: Path
    output: Path
    start: int
    rule: ComparisonRule

    def first_wrong_token(self) -> int | None:
        if self.rule.tolerant:
            return self._first_intolerable()
        offset = streams.first_difference(self._tokens(self.answer), self._tokens(self.output))
        if offset is None:
            return None
        return sum(chunk.count(b" ") for chunk in streams.prefix(self._tokens(self.answer), offset))

    def first_wrong_gap(self) -> int | None:
        """How many tokens come before the first difference in the layout."""
        offset = streams.first_difference(self._layout(self.answer), self._layout(self.output))
        if offset is None:
            return None
        agreed = streams.prefix(self._layout(self.answer), offset)
        return sum(chunk.count(b" ") for chunk in streams.tokens(agreed))

    def _first_intolerable(self) -> int | None:
        index = 0
        expected, got = (streams.split(self._text(path)) for path in (self.answer, self.output))
        for wanted, given in streams.aligned(expected, got):
            if not self.rule.surely_match(wanted, given):
                matches = [*map(self.rule.tokens_match, wanted, given), False]
                if not (wanted and given and all(matches[:-1])):
                    return index + matches.index(False)
            index += len(wanted)
        return None

    def _tokens(self, path: Path) -> Stream:
        return streams.tokens(self._text(path))

    def _text(self, path: Path) -> Stream:
        return self._folded(chunks(path, self.start))

    def _layout(self, path: Path) -> Stream:
        if self.rule.layout == "lines":
            text = streams.trimmed_lines(path, self.start)
        else:
            text = unix_newlines(chunks(path, self.start))
        return streams.shape(text) if self.rule.tolerant else self._folded(text)

    def _folded(self, stream: Stream) -> Stream:
        return map(bytes.lower, stream) if self.rule.fold_case else stream


def compare(answer: Path, output: Path, rule: ComparisonRule) -> Mismatch | None:
    difference = streams.first_difference(chunks(answer), chunks(output))
    if difference is None:
        return None
    start = streams.skip_back(answer, difference, WHITESPACE)
    pair = Pair(answer, output, streams.skip_back(answer, start, NOT_WHITESPACE), rule)

    gap = None
    if rule.layout != "free":
        gap = pair.first_wrong_gap()
        if gap is None and not rule.tolerant:  # it compared the tokens along with the layout
            return None
    if (token := pair.first_wrong_token()) is not None:
        offsets = [streams.token_offset(path, pair.start, token) for path in (answer, output)]
        mismatch = _mismatch(pair, offsets, layout_only=False)
        return _at_blank_line(pair, token, mismatch) if gap == token else mismatch
    if gap is not None:
        return _mismatch(pair, _gap_offsets(pair, gap), layout_only=True)
    return None


def with_plain_spaces(answer: Path, copy: Path) -> Path:
    """An answer that was copied from a web page may have no-break spaces, which nobody means."""
    with open(answer, "rb") as lines, open(copy, "wb") as file:
        file.writelines(line.replace(NO_BREAK_SPACE.encode(), b" ") for line in lines)
    return copy


def inexact_integer(answer: Path, output: Path) -> str:
    """A warning if, near the start of outputs that match, a tolerance hid a wrong integer."""
    expected, got = (read_range(path, 0, CHUNK) for path in (answer, output))
    whole = (
        slice(None) if max(len(expected), len(got)) < CHUNK else slice(-1)
    )  # the last may be cut
    for wanted, given in zip(expected.split()[whole], got.split()[whole], strict=False):
        integers = wanted != given and _INTEGER.fullmatch(wanted) and _INTEGER.fullmatch(given)
        if integers and int(wanted) != int(given):
            return f"{given.decode()} passes for {wanted.decode()} only through the tolerance"
    return ""


def _at_blank_line(pair: Pair, token: int, mismatch: Mismatch) -> Mismatch:
    """Where one file has a blank line, the other's line is held against that, not the next."""
    expected, got, _ = mismatch
    if expected.line == got.line or not (expected.text and got.text):
        return mismatch
    earlier = _mismatch(pair, _gap_offsets(pair, token), layout_only=False)
    return earlier if earlier.expected.column == earlier.got.column == 1 else mismatch


def _gap_offsets(pair: Pair, tokens_before: int) -> list[int]:
    """In each file, the first piece of that gap, taken line by line, which is not the same."""
    offsets, gaps = [], []
    for path in (pair.answer, pair.output):
        end = streams.token_offset(path, pair.start, tokens_before)
        offsets.append(streams.skip_back(path, end, WHITESPACE))
        gaps.append(read_range(path, offsets[-1], min(end - offsets[-1], GAP_BYTES)).split(b"\n"))
    for expected, got in zip(gaps[0][:-1], gaps[1][:-1], strict=False):
        if pair.rule.layout == "exact" and expected.removesuffix(b"\r") != got.removesuffix(b"\r"):
            break
        offsets = [offsets[0] + len(expected) + 1, offsets[1] + len(got) + 1]
    return offsets


def _mismatch(pair: Pair, offsets: list[int], *, layout_only: bool) -> Mismatch:
    shared = min(pair.start, *offsets)
    line = 1 + _newlines(pair.answer, 0, shared)
    expected, got = (
        Place(offset, line + _newlines(path, shared, offset), *_column_and_text(path, offset))
        for path, offset in zip((pair.answer, pair.output), offsets, strict=True)
    )
    return Mismatch(expected, got, layout_only)


def _newlines(path: Path, start: int, end: int) -> int:
    return sum(chunk.count(b"\n") for chunk in chunks(path, start, end))


def _column_and_text(path: Path, offset: int) -> tuple[int, str]:
    line = chunks(path, streams.skip_back(path, offset, NOT_NEWLINE), offset)
    column = 1 + sum(
        len(chunk if chunk.isascii() else chunk.translate(None, _CONTINUATION_BYTES))
        for chunk in line
    )
    ahead = read_range(path, offset, PLACE_BYTES)
    if ahead[:1].isspace():
        blanks, newline, _ = ahead[: len(ahead) - len(ahead.lstrip())].partition(b"\n")
        text = blanks + newline
    else:
        text = b"".join(ahead.split(None, 1)[:1])
    return column, text.decode(errors="surrogateescape")
