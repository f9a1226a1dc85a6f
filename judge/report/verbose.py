"""`run -v`: all that a case gave a solution, and all that the solution wrote."""

import re
from collections.abc import Iterator

from rich.ansi import AnsiDecoder
from rich.style import Style
from rich.text import Text

from judge.model import CaseResult
from judge.report.failure import explanation, heading, transcript_lines
from judge.report.text import COLOUR_CODE, plain, visible_lines

_MOST_LINES, _MOST_CHARACTERS = 100, 5000  # of each stream, for a user who has not asked for all


def whole_case(
    result: CaseResult, title: str, width: int, *, abridged: bool = False
) -> Iterator[Text]:
    """There are no line numbers, so that the text can be copied."""
    assert result.streams and result.execution
    part = _start if abridged else str
    yield heading(result.verdict, title, width)
    yield from explanation(result, width)
    yield from _stream("input", plain(part(result.streams.input)))
    if result.evidence and result.evidence.transcript:
        yield Text("transcript", "bold underline")
        yield from transcript_lines(result.evidence.transcript)
    else:
        yield from _stream("output", plain(part(result.streams.output)))
    if result.verdict.failed and result.streams.answer is not None:
        yield from _stream("expected", plain(result.streams.answer))
    if result.execution.stderr:
        yield from _stream("stderr", in_own_colours(part(result.execution.stderr)))


def in_own_colours(text: str) -> Text:
    """Colour codes become styles, which end with the text. Any other escape code is spelled out."""
    decoder, result = AnsiDecoder(), Text()
    for index, piece in enumerate(re.split(f"({COLOUR_CODE})", text)):
        if index % 2:
            decoder.decode_line(piece)
        else:
            result.append(visible_lines(piece), decoder.style + Style(conceal=False, blink=False))
    return result


def _start(text: str) -> str:
    start = "".join(text[:_MOST_CHARACTERS].splitlines(keepends=True)[:_MOST_LINES])
    return text if start == text else start.removesuffix("\n") + "\n[it goes on; -v shows more]"


def _stream(title: str, text: Text) -> Iterator[Text]:
    yield Text(title, "bold underline")
    if not text:
        yield Text("(empty)", "dim")
        return
    text.remove_suffix("\n")
    yield text
