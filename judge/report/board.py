"""The contest board: one screen that is drawn again after every change."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from judge.checking.highlights import highlights
from judge.commands.solving.board import BoardChanged, Row
from judge.events import Event
from judge.model import RunResult, Verdict
from judge.report.console import Report
from judge.report.failure import failed_case, failed_run
from judge.report.tables import usage
from judge.report.text import GAP, VERDICT_STYLES, badge, plain, row, visible

WIDEST_TITLE = 50
WIDEST_REMOTE = 24


class BoardReport(Report):
    def __call__(self, event: Event) -> None:
        if isinstance(event, BoardChanged) and (event.finished or self.console.is_interactive):
            self._draw(event)

    def _draw(self, board: BoardChanged) -> None:
        """The table must stay in view, so the failure gets only the rows that are left."""
        width, focus = self.console.width, board.saved_last
        lines = list(_table(board, width))
        if focus and focus.run and (details := list(_details(focus.run, width))):
            lines += [Text(), *details]
        lines = [part for line in lines for part in line.wrap(self.console, width, overflow="fold")]
        status = "watching for changes; Ctrl-C stops" if board.finished else "judging…"
        if self.console.is_interactive and len(lines) > self.console.height - 2:
            lines = lines[: self.console.height - 2]
            status = f"`judge t` shows the rest; {status}"
        with self.console:  # one write, so that the screen does not flicker
            self.console.clear()
            self.console.print(Text("\n").join([*lines, Text(status, "dim")]), no_wrap=True)


def _table(board: BoardChanged, width: int) -> Iterator[Text]:
    if not board.rows:
        yield Text("There is no contest yet; `judge listen` takes one from the browser.")
        return
    remote = min(WIDEST_REMOTE, max(6, *(cell_len(each.remote) for each in board.rows)))
    widths = [1, 0, 5, -7, -7, remote]
    room = width - sum(map(abs, widths)) - len(GAP) * (len(widths) - 1)
    address = board.rows[0].entry.address
    contest = Text(visible(f"{address.judge} {address.contest}".strip()), "bold")
    longest = max(contest.cell_len, *(cell_len(_title(each)) for each in board.rows))
    widths[1] = max(8, min(room, WIDEST_TITLE, longest))
    titles = (Text(title, "dim") for title in ("local", "cases", "time", "remote"))
    yield row(["", contest, *titles], widths)
    for each in board.rows:
        pointer = ">" if each is board.saved_last else ""
        title = Text(_title(each), "" if each.solution else "dim")
        yield row([pointer, title, *_local(each), _remote(each.remote)], widths)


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


def _details(run: RunResult, width: int) -> Iterator[Text]:
    for warning in run.warnings:
        yield Text.assemble(("warning: ", "yellow"), plain(warning))
    if run.message:
        yield from failed_run(run, run.solution.name, width)
    elif failures := highlights(run, alone=False) or [r for r in run.cases if r.verdict.failed]:
        yield from failed_case(
            failures[0], f"{run.solution.name} on {failures[0].case.name}", width
        )
