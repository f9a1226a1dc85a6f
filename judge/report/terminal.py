"""The report on a terminal: progress, then tables, then the failures that matter most."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from rich.text import Text

from judge.checking.highlights import MOST_DETAILED_RUNS, highlights
from judge.commands.selection import Selection
from judge.commands.solving.run import RunsFinished, RunsPlanned
from judge.events import Event, RunStarted
from judge.files import shown
from judge.model import Case, CaseResult, RunResult, Verdict
from judge.report import tables
from judge.report.console import Report
from judge.report.text import badge, distinct_names, plain, plural, visible

MOST_LISTED = 10
RECENT_MARKS = 30


class TerminalReport(Report):
    def __init__(
        self,
        selection: Selection,
        *,
        stderr: bool = False,
        verbose: bool = False,
        abridged: bool = False,
    ) -> None:
        super().__init__(stderr=stderr)
        self._verbose, self._abridged = verbose, abridged
        self._selection = selection
        self._table: tables.SolutionTable | None = None
        self._started: RunStarted | None = None
        self._names: dict[Path, str] = {}
        self._done = 0
        self._recent: deque[Verdict] = deque(maxlen=RECENT_MARKS)

    def __call__(self, event: Event) -> None:
        match event:
            case CaseResult():
                self._done += 1
                self._recent.append(event.verdict)
            case RunsPlanned(runs) if len(runs) > 1:
                self._table = tables.SolutionTable(runs, self.console.width)
                self._print([self._table.header()])
            case RunStarted():
                self._started, self._done = event, 0
                self._recent.clear()
                self.show_status(self._progress)
            case RunResult():
                self._print([self._table.row(event)] if self._table else self._one(event))
            case RunsFinished(runs):
                self.hide_status()
                self._conclude(runs)
            case _:
                super().__call__(event)

    def _progress(self) -> Text:
        assert self._started
        marks = [("✗", "red") if seen.failed else ("✓", "green") for seen in tuple(self._recent)]
        count = (f" {self._done}/{self._started.case_count} ", "dim")
        return Text.assemble(visible(self._started.target.solution.name), count, *marks)

    def _one(self, run: RunResult) -> Iterator[Text]:
        title = run.problem.title or run.problem.id
        yield Text.assemble((visible(title), "bold"), "  ", (visible(shown(run.solution)), "dim"))
        if not run.message:
            yield from tables.case_table(run, self.console.width)
        if run.groups and not run.message:
            yield Text()
            yield from tables.group_table(run, self.console.width)

    def _conclude(self, runs: Sequence[RunResult]) -> None:
        self._names = distinct_names([run.solution for run in runs])
        if self._table:
            self._comparisons(runs)
        failed = [run for run in runs if run.verdict.failed]
        failed.sort(key=lambda run: not run.unsound)
        for run in runs if self._verbose else failed[:MOST_DETAILED_RUNS]:
            self._details(run)
        self._section(self._remarks(runs), soft_wrap=True)
        self._section([_summary(runs)])

    def _comparisons(self, runs: Sequence[RunResult]) -> None:
        """Grids and group scores, unless so many would bury the failures."""
        width = self.console.width
        same = [list(group) for _, group in groupby(runs, key=_judged_cases)]
        rivals = [group for group in same if len(group) > 1 and group[0].cases]
        for group in rivals if len(rivals) <= MOST_DETAILED_RUNS else ():
            self._section(tables.grid(group, width))
        scored = [run for run in runs if run.groups and not run.ok and not run.message]
        for run in scored[:MOST_DETAILED_RUNS]:
            self._section([plain(shown(run.solution), "bold"), *tables.group_table(run, width)])

    def _details(self, run: RunResult) -> None:
        from judge.report.command_line import rerun_command
        from judge.report.failure import failed_case, failed_run

        width, name = self.console.width, self._names[run.solution]
        if run.message:
            self._section(failed_run(run, name, width, whole=self._verbose), soft_wrap=True)
        with_streams = [result for result in run.cases if result.streams]
        for result in with_streams or highlights(run, alone=not self._table):
            title = f"{name} on {result.case.name}" if self._table else result.case.name
            if result.streams:
                from judge.report.verbose import whole_case

                self._section(
                    whole_case(result, title, width, abridged=self._abridged), soft_wrap=True
                )
                continue
            self.print_lines([Text(), *failed_case(result, title, width)])
            command = rerun_command(run.solution, self._selection, result.case.name)
            self.console.print(Text.assemble(("rerun: ", "dim"), command), soft_wrap=True)

    def _remarks(self, runs: Sequence[RunResult]) -> Iterator[Text]:
        results = [(run, result) for run in runs for result in run.cases]
        faults = [r.message for _, r in results if r.verdict is Verdict.JE and not r.execution]
        unsupported = [note for run in runs for note in run.problem.unsupported]
        warnings = [warning for run in runs for warning in run.warnings]
        close = {
            f"{self._names[run.solution]} on {result.case.name}: {result.message}": None
            for run, result in results
            if self._table and run.ok and result.message
        }
        for label, style, messages in (
            ("JE ", "bold magenta", faults),
            ("not supported: ", "yellow", unsupported),
            ("warning: ", "yellow", [*warnings, *close]),
        ):
            distinct = list(dict.fromkeys(messages))
            yield from (Text.assemble((label, style), plain(m)) for m in distinct[:MOST_LISTED])
            if len(distinct) > MOST_LISTED:
                yield Text(f"and {len(distinct) - MOST_LISTED:,} more like these", "dim")

    def _section(self, lines: Iterable[Text], *, soft_wrap: bool = False) -> None:
        if lines := list(lines):
            self.console.print(Text("\n").join([Text(), *lines]), soft_wrap=soft_wrap)

    def _print(self, lines: Iterable[Text]) -> None:
        self.console.print(Text("\n").join(lines), overflow="fold")


def _judged_cases(run: RunResult) -> list[Case]:
    return [result.case for result in run.cases]


def _summary(runs: Sequence[RunResult]) -> Text:
    cases = [result for run in runs for result in run.cases]
    passed = sum(result.verdict is Verdict.AC for result in cases)
    summary = f"{passed:,} of {plural(len(cases), 'case')} passed"
    if len(runs) > 1:
        solutions = f"{sum(run.ok for run in runs):,} of {plural(len(runs), 'solution')}"
        summary = f"{solutions} and {summary}"
    elif runs[0].verdict is Verdict.CE:
        summary = "it does not compile"
    elif runs[0].score is not None:
        most = sum(result.group.points for result in runs[0].groups)
        summary += f", {runs[0].score:g} of {most:g} points"
    unchecked = sum(result.verdict is Verdict.UNCHECKED for result in cases)
    if 0 < unchecked == len(cases) and not any(result.case.answer for result in cases):
        summary = "it ran, but there is no answer to check it against"
    elif unchecked:
        several = any(run.problem.comparison.several_answers for run in runs)
        summary += (
            f"; {unchecked:,} unchecked, for want of {'a checker' if several else 'an answer'}"
        )
    doubted = any(run.verdict is Verdict.UNCHECKED for run in runs)
    if doubted and any(run.problem.left_out for run in runs):
        summary += "; some files were left out"
    passed_as = Verdict.UNCHECKED if doubted else Verdict.AC
    verdict = next((run.verdict for run in runs if not run.ok), passed_as)
    return Text.assemble(badge(verdict), "  ", summary)
