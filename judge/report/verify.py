"""What `judge verify` found, on a terminal."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from judge.commands.selection import Selection
from judge.commands.setting.verification import (
    BRUTE,
    LabelCheck,
    ValidationStarted,
    Verification,
    name_of,
)
from judge.engine.expectations import slowest
from judge.engine.timing import TimingStarted
from judge.events import Event, RunStarted
from judge.model import MIB, CaseResult, Verdict
from judge.problems.packages.archives import is_temporary
from judge.report.command_line import rerun_command
from judge.report.console import Report
from judge.report.failure import COMPILER_LINES, failed_case, failed_run, first_lines
from judge.report.text import GAP, badge, keep_end, plural, row, seconds, visible

MOST_LISTED = 10
MOST_DETAILED = 3
MESSAGE_CHARACTERS = 300
NARROWEST_NOTE = 16
_MARKS = {True: ("✓", "green"), False: ("✗", "bold red")}


class VerifyReport(Report):
    def __init__(self, selection: Selection, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr)
        self._selection = selection
        self._done = 0

    def __call__(self, event: Event) -> None:
        match event:
            case TimingStarted(problem):
                self._working_on(problem.id, "measuring the time limit")
            case ValidationStarted(problem):
                self._working_on(problem.id, "validating the inputs")
            case RunStarted(target, case_count):
                self._working_on(target.problem.id, target.solution.name, case_count)
            case CaseResult():
                self._done += 1
            case Verification():
                self.hide_status()
                self._show(event)
            case _:
                super().__call__(event)

    def _working_on(self, problem: str, step: str, total: int = 0) -> None:
        def status() -> Text:
            count = f" {self._done}/{total}" if total else ""
            return Text.assemble(visible(problem), (f"  {visible(step)}{count}", "dim"))

        self._done = 0
        self.show_status(status)

    def _show(self, verification: Verification) -> None:
        console, width = self.console, self.console.width
        lines = [
            *_heading(verification),
            *_inputs(verification),
            *_table(verification.judged, width),
        ]
        for line in (*lines, *_remarks(verification)):
            console.print(_hanging(line, console), soft_wrap=True)
        for line in _fault_lines(verification.all_faults):  # not wrapped, so paths can be copied
            console.print(line, soft_wrap=True)
        selection = self._selection._replace(problem=verification.name)
        details = (_details(each, width, selection) for each in verification.judged if not each.ok)
        for lines in islice(filter(None, details), MOST_DETAILED):
            console.print(Text("\n").join([Text(), *lines]), soft_wrap=True)
        console.print()


def show_summary(console: Console, verifications: Sequence[Verification]) -> None:
    judged = [each for verification in verifications for each in verification.judged]
    failed = [visible(each.problem.id) for each in verifications if not each.ok]
    agreeing = sum(each.ok for each in judged)
    parts = [
        f"{len(verifications) - len(failed):,} of {plural(len(verifications), 'problem')} verified"
    ]
    if judged:
        parts.append(f"{agreeing:,} of {plural(len(judged), 'solution')} as expected")
    if partly := sum(bool(each.untried) for each in judged):
        parts[-1] += f" ({partly:,} only in part)"
    if skipped := sum(len(each.skipped) for each in verifications):
        parts.append(f"{skipped:,} skipped")
    if warnings := sum(len(each.warnings) for each in verifications):
        parts.append(plural(warnings, "warning"))
    lines = [Text.assemble(_MARKS[not failed], " ", ", ".join(parts))]
    if failed and len(verifications) > 1:
        more = ", …" if len(failed) > MOST_LISTED else ""
        lines.append(Text(f"  to fix: {', '.join(failed[:MOST_LISTED])}{more}"))
    for line in lines:
        console.print(_hanging(line, console), soft_wrap=True)


def _heading(verification: Verification) -> Iterator[Text]:
    problem = verification.problem
    title = f"  {visible(problem.title)}" if problem.title not in ("", problem.id) else ""
    yield Text.assemble((visible(problem.id), "bold"), title)
    if not problem.cases:
        return
    limit = f"{problem.limits.cpu_seconds:g} s" + (" (derived)" if problem.timing else "")
    memory = f"{problem.limits.memory_bytes / MIB:g} MiB"
    yield Text(f"{plural(len(problem.cases), 'case')}, {limit}, {memory}", "dim")


def _inputs(verification: Verification) -> Iterator[Text]:
    inputs = verification.inputs
    names = visible(", ".join(source.name for source in inputs.validators))
    if invalid := {each.case for each in inputs.faults}:
        yield Text.assemble(_MARKS[False], f" {plural(len(invalid), 'invalid input')}")
    elif names:
        yield Text.assemble(_MARKS[True], f" every input passes {names}")
    elif not verification.faults:
        yield Text("· the inputs were not validated", "dim")
    for case, validator, message in inputs.faults[:MOST_LISTED]:
        said = visible(message.partition("\n")[0][:MESSAGE_CHARACTERS])
        yield Text.assemble(f"  {visible(case)}: {said} ", (f"({visible(validator.name)})", "dim"))
    if len(inputs.faults) > MOST_LISTED:
        yield Text(f"  and {len(inputs.faults) - MOST_LISTED:,} more", "dim")


def _table(judged: Sequence[LabelCheck], width: int) -> Iterator[Text]:
    names = [visible(name_of(each.submission)) for each in judged]
    widths = [0, 3, -7]
    room = width - 2 - sum(map(abs, widths)) - len(GAP) * 2
    widths[0] = min(room, max(map(cell_len, names), default=0))
    note_room = room - widths[0] - len(GAP)
    for each, name in zip(judged, names, strict=True):
        time = seconds(slowest(each.run.cases)) if not each.run.message else ""
        style = "yellow" if each.warning and each.submission.label != BRUTE else ""
        cells: list[Text | str] = [
            keep_end(name, widths[0]),
            badge(each.run.verdict),
            Text(time, style),
        ]
        line = row(cells, widths)
        if note_room >= NARROWEST_NOTE:
            line = row([*cells, Text(_note(each), "dim")], [*widths, note_room])
        yield Text.assemble(_MARKS[each.ok], " ", line)
        if each.disagreement:
            yield Text(f"  {visible(each.disagreement.reason)}", "red")
        elif each.untried:
            yield Text(f"  not run on {plural(each.untried, 'case')} after the time-out", "dim")


def _note(judged: LabelCheck) -> str:
    run = judged.run
    failed = [result.case.name for result in run.cases if result.verdict.failed]
    if judged.submission.label == BRUTE:
        confirmed = sum(result.verdict is Verdict.AC for result in run.cases)
        return f"confirms {confirmed:,} of {plural(len(run.cases), 'answer')}"
    if run.score is not None:
        return f"{run.score:g} of {sum(each.group.points for each in run.groups):g} points"
    if not failed:
        return ""
    required = judged.submission.expectations[0].required
    later = next((result for result in run.cases if result.verdict in required), None)
    if later and run.verdict not in required:
        return f"then {later.verdict} on {visible(later.case.name)}"
    return f"on {visible(failed[0])}" + (f" (+{len(failed) - 1:,})" if failed[1:] else "")


def _remarks(verification: Verification) -> Iterator[Text]:
    if skipped := [visible(name_of(each.submission)) for each in verification.skipped]:
        yield Text(f"· skipped, as the language is not installed: {', '.join(skipped)}", "dim")
    for label, messages in (
        ("! ", verification.warnings),
        ("! not supported: ", verification.problem.unsupported),
    ):
        yield from (Text.assemble((label, "yellow"), visible(message)) for message in messages)


def _hanging(line: Text, console: Console) -> Text:
    """Wrapped so that the marks in the first column stay clear."""
    if line.cell_len <= console.width:
        return line
    parts = line[2:].wrap(console, console.width - 2, overflow="fold")
    for part in parts:
        part.rstrip()
    return line[:2] + Text("\n  ").join(parts)


def _fault_lines(faults: Sequence[str]) -> Iterator[Text]:
    for fault in faults[:MOST_LISTED]:
        yield Text.assemble(
            badge(Verdict.JE), " ", Text("\n").join(first_lines(fault, COMPILER_LINES))
        )
    if len(faults) > MOST_LISTED:
        yield Text(f"and {len(faults) - MOST_LISTED:,} more like these", "dim")


def _details(judged: LabelCheck, width: int, selection: Selection) -> list[Text]:
    run, name = judged.run, name_of(judged.submission)
    if run.verdict is Verdict.CE:
        return list(failed_run(run, name, width))
    broken = (result for result in run.cases if result.verdict is Verdict.JE and result.execution)
    culprit = judged.disagreement.culprit if judged.disagreement else next(broken, None)
    if not culprit:
        return []
    lines = list(failed_case(culprit, f"{name} on {culprit.case.name}", width))
    if is_temporary(run.solution):
        return lines
    command = rerun_command(run.solution, selection, culprit.case.name)
    return [*lines, Text.assemble(("rerun: ", "dim"), command)]
