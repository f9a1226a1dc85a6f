"""One failed case in full: why, on what input, and how the output differs."""

import re
from collections.abc import Iterator, Sequence

from rich.text import Text

from judge.checking import hints
from judge.checking.crash import without_line
from judge.files import shown
from judge.model import CaseResult, Evidence, Hint, Location, Message, RunResult, SubCase, Verdict
from judge.report.diff import numbered, side_by_side
from judge.report.text import (
    COLOUR_CODE,
    badge,
    fitted,
    keep_end,
    plain,
    plural,
    visible,
    visible_lines,
)

MESSAGE_LINES = 8
COMPILER_LINES = 30
STDERR_LINES = 8
LOCATION_WIDTH = 400
TURN_LINES = 3
WIDEST_RULE = 100
_FIRST_OF_A_REPORT = r"Sanitizer: |runtime error: |Assertion .+ failed|^terminate called"
_SPEAKERS = {"solution": ("  solution > ", "cyan"), "interactor": ("interactor < ", "yellow")}


def heading(verdict: Verdict, title: str, width: int) -> Text:
    width = min(width, WIDEST_RULE)
    name = (keep_end(visible(title), width - 12), "bold")
    line = Text.assemble(("── ", "dim"), badge(verdict), " ", name, " ")
    return line + Text("─" * (width - line.cell_len), "dim")


def failed_run(run: RunResult, title: str, width: int, *, whole: bool = False) -> Iterator[Text]:
    """A run that judged no case: it did not compile, or its problem is unsound."""
    yield heading(run.verdict, title, width)
    if whole:
        yield plain(run.message)
    elif run.verdict is Verdict.CE:
        from judge.report.compile_error import compile_error

        has_grader = bool(run.problem.graders)
        yield from compile_error(run.message, run.solution, width, has_grader=has_grader)
    else:
        yield from first_lines(run.message, COMPILER_LINES)


def failed_case(result: CaseResult, title: str, width: int) -> Iterator[Text]:
    yield heading(result.verdict, title, width)
    yield from explanation(result, width)
    if evidence := result.subcase.evidence if result.subcase else result.evidence:
        yield Text()
        yield from _files(evidence, width)
    if result.execution and result.execution.stderr.strip():
        yield from _stderr(result.execution.stderr, width)


def explanation(result: CaseResult, width: int) -> Iterator[Text]:
    crash = result.evidence and result.evidence.source_line
    is_repeated = crash and crash.message == without_line(result.message, crash.line)
    if result.message and not is_repeated:
        yield from first_lines(result.message, MESSAGE_LINES)
    if result.evidence:
        yield from _findings(result.evidence, width)
    if result.subcase:
        yield from _subcase(result.subcase, width, whole=bool(result.streams))


def hint_lines(hint: Hint, width: int) -> Iterator[Text]:
    import textwrap

    for label, text in (("hint: ", hint.diagnosis), (" fix: ", hint.fix)):
        rows = textwrap.wrap(visible(text), max(20, width - len(label)), break_on_hyphens=False)
        for number, row in enumerate(rows):
            yield Text.assemble((" " * len(label) if number else label, "bold cyan"), row)


def location_line(location: Location) -> Text:
    """As compilers write it. It is never wrapped, since editors read it."""
    place = f"{shown(location.file)}:{location.line}:{location.column}: "
    message = fitted(Text(visible(location.message)), LOCATION_WIDTH)
    return Text.assemble((visible(place), "bold"), message, no_wrap=True, overflow="ignore")


def location_lines(location: Location, width: int) -> Iterator[Text]:
    yield location_line(location)
    if location.code:
        gutter = Text(f" {location.line} │ ", "dim")
        yield fitted(gutter + Text(visible(location.code), "bold not dim"), width)


def first_lines(text: str, most: int) -> Iterator[Text]:
    lines = text.split("\n")
    yield from (fitted(plain(line), 500) for line in lines[:most])
    if len(lines) > most:
        yield Text(f"… {plural(len(lines) - most, 'more line')}", "dim")


def _findings(evidence: Evidence, width: int) -> Iterator[Text]:
    if count := evidence.differing_lines:
        yield Text("1 line differs" if count == 1 else f"{count:,} lines differ in all", "dim")
    hint = evidence.hint
    if crash := evidence.source_line:
        yield from location_lines(crash, width)
        if without_line(hint.diagnosis, crash.line) == f"with sanitizers: {crash.message}":
            hint = hint._replace(diagnosis="a second run, with sanitizers, found this line")
    yield from hint_lines(hint, width)


def _subcase(subcase: SubCase, width: int, *, whole: bool) -> Iterator[Text]:
    only = "" if whole else "; only it is shown"
    yield Text(f"sub-case {subcase.number:,} of {subcase.total:,} fails{only}", "cyan")
    if subcase.passes_alone:
        yield from hint_lines(hints.STATE_LEAKS, width)


def _files(evidence: Evidence, width: int) -> Iterator[Text]:
    yield from numbered("input", evidence.input, width)
    if evidence.expected is not None and evidence.got is not None:
        yield from side_by_side(evidence.expected, evidence.got, width)
    elif evidence.got is not None:
        yield from numbered("got", evidence.got, width)
    if evidence.transcript:
        yield Text("transcript", "bold")
        yield from (fitted(line, width) for line in transcript_lines(evidence.transcript))


def transcript_lines(messages: Sequence[Message]) -> Iterator[Text]:
    for speaker, text in messages:
        if speaker == "omitted":
            yield Text(f"{'…':>12} {text}", "dim")
            continue
        label, style = _SPEAKERS[speaker]
        lines = text.removesuffix("\n").split("\n")
        yield from (Text(label + visible(line), style) for line in lines[:TURN_LINES])
        if len(lines) > TURN_LINES:
            yield Text(f"{label}…", style)


def _stderr(stderr: str, width: int) -> Iterator[Text]:
    lines = stderr.rstrip().split("\n")
    # A sanitizer says what matters first, and then dumps memory.
    report = (n for n, line in enumerate(lines) if re.search(_FIRST_OF_A_REPORT, line))
    start = next(report, max(0, len(lines) - STDERR_LINES))
    yield Text("stderr", "bold") + Text(" (the end)" if start else "", "dim")
    for line in lines[start : start + STDERR_LINES]:
        uncoloured = re.sub(COLOUR_CODE, "", line)
        yield Text(" │ ", "dim") + _both_ends(visible_lines(uncoloured), width - 3)


def _both_ends(line: str, width: int) -> Text:
    text = Text(line)
    if text.cell_len <= width:
        return text
    start = Text(line)
    start.truncate(width // 3, overflow="crop")
    return start + Text(keep_end(line, width - start.cell_len))
