"""The contest board as lines of text: a table, and one case of one problem under it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from judge.checking.highlights import highlights
from judge.commands.solving.board import BoardChanged, Row
from judge.events import Event, Notice
from judge.model import CaseResult, RunResult, Verdict
from judge.report.console import Report
from judge.report.failure import failed_case, failed_run
from judge.report.tables import usage
from judge.report.text import GAP, VERDICT_STYLES, badge, fitted, plain, row, visible

WIDEST_TITLE = 50
WIDEST_REMOTE = 24
NARROW = 60  # columns; with fewer, the verdicts matter more than the counts and times
WATCHING = "watching for changes; Ctrl-C stops"


class Focus(NamedTuple):
    row: Row | None = None
    case: CaseResult | None = None


class BoardReport(Report):
    """The board where nobody can press a key. It shows the file that was saved last."""

    def __call__(self, event: Event) -> None:
        width = self.console.width
        if isinstance(event, Notice) and event.kind == "error":
            lines = [plain(f"judge: {event.text}")]
        elif isinstance(event, BoardChanged) and event.finished:
            focus = Focus(event.saved_last, first_failure(event.saved_last))
            lines = table(event.rows, focus, width)
            if below := details(focus, width):
                lines += [Text(), *below]
        else:
            return
        lines, status = wrapped(lines, self.console), WATCHING
        if self.console.is_interactive and len(lines) > self.console.height - 2:
            lines = lines[: self.console.height - 2]
            status = f"`judge t` shows the rest; {status}"
        with self.console:  # one write, so that the screen does not flicker
            self.console.clear()
            self.console.print(Text("\n").join([*lines, Text(status, "dim")]), no_wrap=True)


def first_failure(line: Row | None) -> CaseResult | None:
    if not (line and line.run):
        return None
    failures = (result for result in line.run.cases if result.verdict.failed)
    return next(iter(highlights(line.run, alone=False)), None) or next(failures, None)


def wrapped(lines: Sequence[Text], console: Console) -> list[Text]:
    width = console.width
    return [
        part for line in lines for part in line.wrap(console, width, overflow="fold", no_wrap=False)
    ]


def table(rows: Sequence[Row], focus: Focus, width: int) -> list[Text]:
    """The titles, and then one line for each row."""
    if not rows:
        return [Text("There is no contest yet; `judge listen` takes one from the browser.")]
    remote = min(WIDEST_REMOTE, max(6, *(cell_len(each.remote) for each in rows)))
    local = 1 if width < NARROW else 3
    widths = [1, 0, *(5, -7, -7)[:local], remote]
    room = width - sum(map(abs, widths)) - len(GAP) * (len(widths) - 1)
    address = rows[0].entry.address
    contest = Text(visible(f"{address.judge} {address.contest}".strip()), "bold")
    longest = max(contest.cell_len, *(cell_len(_title(each)) for each in rows))
    widths[1] = max(8, min(room, WIDEST_TITLE, longest))
    titles = (Text(title, "dim") for title in (*("local", "cases", "time")[:local], "remote"))
    lines = [row(["", contest, *titles], widths)]
    for each in rows:
        pointer = ">" if each is focus.row else ""
        title = Text(_title(each), "" if each.solution else "dim")
        lines.append(row([pointer, title, *_local(each)[:local], _remote(each.remote)], widths))
    return [fitted(line, width) for line in lines]


def details(focus: Focus, width: int) -> list[Text]:
    run = focus.row and focus.row.run
    return list(_details(run, focus.case, width)) if run else []


def _title(line: Row) -> str:
    return visible(line.entry.title or line.entry.id)


def _local(line: Row) -> list[Text]:
    if not line.run:
        return [Text("…" if line.solution else "·", "dim"), Text(), Text()]
    passed = sum(result.verdict is Verdict.AC for result in line.run.cases)
    cases = Text("" if line.run.message else f"{passed}/{len(line.run.cases)}")
    return [badge(line.run.verdict), cases, usage(line.run.cases, line.run.limits)[0]]


def _remote(result: str) -> Text:
    verdict = Verdict.__members__.get(result.partition(" ")[0].rstrip(","))
    return Text(visible(result), VERDICT_STYLES.get(verdict, "bold red") if verdict else "dim")


def _details(run: RunResult, case: CaseResult | None, width: int) -> Iterator[Text]:
    for warning in run.warnings:
        yield Text.assemble(("warning: ", "yellow"), plain(warning))
    if run.message:
        yield from failed_run(run, run.solution.name, width)
    elif case:
        yield from failed_case(case, f"{run.solution.name} on {case.case.name}", width)
        if case.execution and not case.verdict.failed:
            yield Text(GAP).join(usage([case], run.limits))
