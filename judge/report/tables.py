"""The tables of a report: cases, solutions, groups, and solutions against cases."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from judge.checking.verdict import CLOSE_SHARE
from judge.commands.solving.run import PlannedRun
from judge.files import shown
from judge.model import MIB, CaseResult, Limits, RunResult, Verdict
from judge.report.text import (
    GAP,
    badge,
    distinct_names,
    keep_end,
    mebibytes,
    plural,
    row,
    seconds,
    visible,
)

MOST_ROWS = 24
MOST_NOTABLE_ROWS = 12
NARROWEST_NOTE = 24
NARROWEST_COLUMN = 14
CELL = len("TLE  10.00")


def case_table(run: RunResult, width: int) -> Iterator[Text]:
    listed = _worth_listing(run.cases)
    time = f"time / {run.limits.cpu_seconds:g} s"
    memory = f"memory / {run.limits.memory_bytes / MIB:g} MiB"
    widths = [4, 0, -len(time), -len(memory)]
    room = width - sum(map(abs, widths)) - len(GAP) * len(widths)
    widths[1] = min(room, max(4, *(cell_len(visible(result.case.name)) for result in listed)))
    note_room = room - widths[1]
    yield row([Text(title, "dim") for title in ("", "case", time, memory)], widths)
    for result in listed:
        name = keep_end(visible(result.case.name), widths[1])
        cells = [badge(result.verdict), Text(name), *usage([result], run.limits)]
        note = _note(result)
        if note.cell_len <= note_room or note_room >= NARROWEST_NOTE:
            yield row([*cells, note], [*widths, note_room])
        else:
            yield row(cells, widths)
            if result.verdict is Verdict.AC:  # a failure is explained below; a warning only here
                yield row(["", note], [4, width - 6])
    if rest := Counter(r.verdict for r in run.cases) - Counter(r.verdict for r in listed):
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in rest.items())
        yield Text(f"      and {plural(rest.total(), 'more case')}: {counts}", "dim")


class SolutionTable:
    """A row for each solution, printed as it finishes."""

    def __init__(self, runs: Sequence[PlannedRun], width: int) -> None:
        targets = [run.target for run in runs]
        counts = 2 * max(len(str(len(run.plan.cases))) for run in runs) + 1
        self._names = distinct_names([target.solution for target in targets])
        limits = [target.problem.limits for target in targets]
        time = max(len(f"00.00 / {each.cpu_seconds:g} s") for each in limits)
        memory = max(len(f"0000 / {max(each.memory_bytes / MIB, 100):g} MiB") for each in limits)
        self._widths = [4, 0, -max(5, counts), -time, -memory]
        self._room = width - sum(map(abs, self._widths)) - len(GAP) * (len(self._widths) - 1)
        longest = max(cell_len(visible(shown(target.solution))) for target in targets)
        self._widths[1] = max(8, min(self._room, longest))
        self._room -= self._widths[1] + len(GAP)

    def header(self) -> Text:
        titles = ("", "solution", "cases", "time", "memory")
        return row([Text(title, "dim") for title in titles], self._widths)

    def row(self, run: RunResult) -> Text:
        name = visible(shown(run.solution))
        name = name if cell_len(name) <= self._widths[1] else visible(self._names[run.solution])
        passed = sum(result.verdict is Verdict.AC for result in run.cases)
        time, memory = usage(run.cases, run.limits)
        if time:
            time = time[:-2] + Text(f" / {run.limits.cpu_seconds:g} s", "dim")
            memory = memory[:-4] + Text(f" / {run.limits.memory_bytes / MIB:g} MiB", "dim")
        cells: list[Text | str] = [badge(run.verdict), keep_end(name, self._widths[1])]
        cells += [f"{passed}/{len(run.cases)}", time, memory]
        if run.score is None or self._room < 6:
            return row(cells, self._widths)
        return row([*cells, f"{run.score:g} points"], [*self._widths, self._room])


def group_table(run: RunResult, width: int) -> Iterator[Text]:
    longest = max(5, *(cell_len(visible(result.group.name)) for result in run.groups))
    widths = [4, min(longest, width // 3), -7, -11]
    widths.append(width - sum(map(abs, widths)) - len(GAP) * len(widths))
    yield row([Text(title, "dim") for title in ("", "group", "cases", "points", "")], widths)
    for result in run.groups:
        name, passed = visible(result.group.name), f"{result.passed}/{result.total}"
        points = f"{result.score:g} / {result.group.points:g}"
        note = Text(f"needs {visible(result.blocked_by)}" if result.blocked_by else "", "dim")
        yield row([badge(result.verdict), name, passed, points, note], widths)


def grid(runs: Sequence[RunResult], width: int) -> Iterator[Text]:
    """Several solutions to one problem, in as many blocks of columns as the width needs."""
    names = [visible(result.case.name) for result in runs[0].cases]
    solutions = distinct_names([run.solution for run in runs])
    listed = list(range(len(names)))
    if len(listed) > MOST_ROWS:
        listed.sort(key=lambda n: not any(run.cases[n].verdict.failed for run in runs))
        listed = sorted(listed[:MOST_ROWS])
    title = Text(visible(runs[0].problem.id), "bold")
    first = min(width // 3, max(title.cell_len, *(cell_len(names[n]) for n in listed)))
    fitting = max(1, (width - first) // (NARROWEST_COLUMN + len(GAP)))
    for start in range(0, len(runs), fitting):
        block = runs[start : start + fitting]
        room = (width - first) // len(block) - len(GAP)
        headers = [keep_end(visible(solutions[run.solution]), room) for run in block]
        widths = [first, *(max(CELL, cell_len(header)) for header in headers)]
        yield from [Text()] if start else []
        yield row([title, *(Text(header, "dim") for header in headers)], widths)
        for n in listed:
            yield row([keep_end(names[n], first), *(_cell(run, n) for run in block)], widths)
    if len(names) > len(listed):
        yield Text(f"and {plural(len(names) - len(listed), 'more case')}", "dim")


def _cell(run: RunResult, index: int) -> Text:
    result = run.cases[index]
    if not result.execution:
        return badge(run.verdict if run.message else result.verdict)
    return row([badge(result.verdict), Text(f"{result.execution.cpu_seconds:.2f}", "dim")], [3, 5])


def _worth_listing(results: Sequence[CaseResult]) -> Sequence[CaseResult]:
    """All of a few cases that ran; of many, the first failures and warnings, and the slowest."""
    results = [result for result in results if result.verdict is not Verdict.SKIP] or results
    if len(results) <= MOST_ROWS:
        return results
    failures = [result for result in results if result.verdict.failed]
    warnings = [result for result in results if result.verdict is Verdict.AC and result.message]
    slowest = max(
        results, key=lambda result: result.execution.cpu_seconds if result.execution else 0
    )
    names = {result.case.name for result in [*(failures + warnings)[:MOST_NOTABLE_ROWS], slowest]}
    return [result for result in results if result.case.name in names]


def usage(results: Sequence[CaseResult], limits: Limits) -> tuple[Text, Text]:
    executions = [result.execution for result in results if result.execution]
    if not executions:
        return Text(), Text()
    cpu = max(execution.cpu_seconds for execution in executions)
    memory = max(execution.memory_bytes for execution in executions)
    return (
        Text(seconds(cpu), pressure(cpu / limits.cpu_seconds)),
        Text(mebibytes(memory), pressure(memory / limits.memory_bytes)),
    )


def pressure(share: float) -> str:
    return "red" if share > 1 else "yellow" if share >= CLOSE_SHARE else ""


def _note(result: CaseResult) -> Text:
    note = visible(result.message.partition("\n")[0])
    if result.retried:
        note = f"{note} (run again alone)".strip()
    return Text(note, "yellow" if result.verdict is Verdict.AC else "dim")
