"""One web page with no scripts and no other files. A cell links to a panel, which CSS opens."""

import zlib
from collections.abc import Iterator
from html import escape
from pathlib import Path

from judge.events import Event
from judge.grading.examining import Examined
from judge.grading.marks import Gradebook, StudentMarks, full_marks
from judge.model import CaseResult, Evidence, Excerpt, Line, RunResult
from judge.report.text import mebibytes, seconds, visible, visible_lines

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta name="generator" content="prejudge">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
"""
_DIFFS = 3  # of one submission
_LONGEST_TEXT = 3000  # characters of a message or of stderr


class GradePage:
    """A listener. It makes each panel at once and keeps it compressed, so any class fits."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], int] = {}
        self._panels: list[bytes] = []

    def __call__(self, event: Event) -> None:
        if isinstance(event, Examined):
            for run in event.runs:
                number = self._numbers[event.student.name, run.problem.id] = len(self._panels)
                panel = "".join(_panel(number, event.student, run))
                self._panels.append(zlib.compress(panel.encode()))

    def content(self, book: Gradebook, title: str) -> str:
        style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
        head = f"{_HEAD}<title>{_text(title)}</title>\n<style>{style}</style>\n"
        heading = f"<h1>{_text(title)}</h1>\n<p>Choose a score to see how it came about.</p>\n"
        panels = (zlib.decompress(panel).decode() for panel in self._panels)
        return "".join([head, heading, *self._table(book), *panels])

    def _table(self, book: Gradebook) -> Iterator[str]:
        yield '<table id="grades">\n<thead><tr><th>Student'
        for problem in book.problems:
            yield f"<th>{_text(problem.id)} <small>/ {full_marks(problem):g}</small>"
        most = sum(map(full_marks, book.problems))
        yield f"<th>Total <small>/ {most:g}</small><th>Notes, and files not used</thead>\n"
        for student in book.students:
            cells = "".join(self._cell(student, problem.id) for problem in book.problems)
            notes = [f"* {problem_id}: {note}" for problem_id, note in student.notes.items()]
            notes += (f"{file}: {reason}" for file, reason in student.unused)
            yield f"<tr><th>{_text(student.name)}{cells}<td><b>{student.total:g}</b>"
            yield f'<td class="note">{"<br>".join(map(_text, notes))}\n'
        yield "</table>\n"
        for stray in book.strays:
            yield f'<p class="note">{_text(stray)} is in no student&rsquo;s folder.</p>\n'

    def _cell(self, student: StudentMarks, problem_id: str) -> str:
        star = "*" if problem_id in student.notes else ""
        if not (mark := student.marks.get(problem_id)):
            return f'<td class="missing">{star}missing'
        link = f'<a href="#s{self._numbers[student.name, problem_id]}">{star}'
        return f'<td class="{mark.verdict}">{link}{mark.score:g} <small>{mark.verdict}</small></a>'


def _panel(number: int, student: StudentMarks, run: RunResult) -> Iterator[str]:
    # No element has the id `closed`, so the table stays scrolled as it is.
    yield f'<section id="s{number}"><a class="close" href="#closed">Close</a>'
    yield f"<h2>{_text(student.name)}: {_text(student.marks[run.problem.id].file)}</h2>"
    if run.message:
        yield f"<h3>{run.verdict}</h3>{_block(run.message)}"
    else:
        for result in [result for result in run.cases if result.verdict.failed][:_DIFFS]:
            yield from _failure(result)
        yield from _all_cases(run)
    yield "</section>\n"


def _failure(result: CaseResult) -> Iterator[str]:
    yield f"<h3>{result.verdict} on {_text(result.case.name)}</h3>{_block(result.message)}"
    evidence = result.evidence or Evidence()
    if evidence.hint.diagnosis:
        yield f"<p>Hint: {_text(evidence.hint.diagnosis)}</p>"
    if result.evidence:
        yield f'{_excerpt("Input", evidence.input)}<div class="diff">'
        yield f"{_excerpt('Expected', evidence.expected)}{_excerpt('Got', evidence.got)}</div>"
    if evidence.transcript:
        turns = (f"{speaker}: {text.rstrip()[:200]}" for speaker, text in evidence.transcript)
        yield "<h4>Transcript</h4>" + _block("\n".join(turns))
    if result.execution and result.execution.stderr.strip():
        yield f"<h4>Standard error</h4>{_block(result.execution.stderr[-_LONGEST_TEXT:])}"


def _all_cases(run: RunResult) -> Iterator[str]:
    yield "<h3>Cases</h3><table><tr><th>Case<th>Verdict<th>Time<th>Memory<th>Message"
    for result in run.cases:
        used = result.execution
        usage = f"{seconds(used.cpu_seconds)}<td>{mebibytes(used.memory_bytes)}" if used else "<td>"
        message = _text(result.message.partition("\n")[0][:200])
        yield f'<tr><th>{_text(result.case.name)}<td class="{result.verdict}">{result.verdict}'
        yield f'<td>{usage}<td class="note">{message}'
    yield "</table>"


def _excerpt(title: str, excerpt: Excerpt | None) -> str:
    if excerpt is None:
        return ""
    lines = [*map(_line, excerpt.lines), *["…"] * excerpt.more] or ["(empty)"]
    body = "\n".join(lines)
    return f'<div class="{title.lower()}"><h4>{title}</h4><pre>{body}</pre></div>'


def _line(line: Line) -> str:
    start = f"<i>{line.number}</i>{'…' * line.clipped}{_text(line.before)}"
    if line.marked is None:
        return start
    mark = _text(line.marked.replace("\n", "↵").replace(" ", "·")) or "(end)"
    return f"{start}<mark>{mark}</mark>{_text(line.after.rstrip(chr(13)))}"


def _block(text: str) -> str:
    return f"<pre>{escape(visible_lines(text[:_LONGEST_TEXT]))}</pre>"


def _text(text: str) -> str:
    return escape(visible(text))
