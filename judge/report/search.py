"""What `judge stress` and `judge shrink` say."""

from collections.abc import Iterable
from pathlib import Path

from rich.cells import cell_len
from rich.text import Text

from judge.commands.selection import Selection
from judge.commands.solving.search_setup import Drafted
from judge.engine.run import problem_warnings
from judge.events import Event, Notice
from judge.files import shown
from judge.model import MIB, Limits
from judge.report import growth
from judge.report.command_line import command_line, rerun_command
from judge.report.console import Report
from judge.report.describing import findings
from judge.report.failure import failed_case
from judge.report.tables import pressure, usage
from judge.report.text import (
    badge,
    file_size,
    mebibytes,
    plural,
    row,
    seconds,
    visible,
    visible_lines,
)
from judge.search import events
from judge.search.growth import Growth

_LABEL = 8
_SHAPE = 24

Part = Text | str | tuple[str, str]


class SearchReport(Report):
    """Each stage is a label and a line, so that the story reads down the left edge."""

    def __init__(self, selection: Selection, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr)
        self._selection = selection
        self._solution = Path()
        self._limits = Limits()
        self._lack = ""

    def __call__(self, event: Event) -> None:
        match event:
            case events.StressProgress():
                self.show_status(lambda: _stress_status(event))
            case events.ShrinkProgress():
                self.show_status(lambda: _shrink_status(event))
            case events.SearchStarted():
                self._started(event)
            case Drafted(described):
                for line in findings(described):
                    self._line("inputs", visible(line))
            case events.Checked(checks):
                self._line("checks", ", ".join(checks))
                self._note(f"nothing can tell whether an answer is right: {self._lack}")
            case events.Unverified(unread, found) if unread:
                self._unverified(unread, found)
            case events.StressEnded():
                self._stress_ended(event)
            case events.ShrinkEnded(progress, interrupted):
                self._shrink_ended(progress, interrupted)
            case events.GrowthStarted():
                self.show_status(lambda: Text("timing it on growing inputs…", "dim"))
            case Growth():
                self._growth(event)
            case events.LargestStarted(limits):
                self._largest_started(limits)
            case events.LargestJudged():
                self._largest_row(event)
            case events.LargestEnded():
                self._largest_ended(event)
            case events.FailureChosen(result, title):
                self._print([Text(), *failed_case(result, title, self.console.width), Text()])
            case events.Saved():
                self._saved(event)
            case events.Replayable(flags):
                command = command_line("stress", self._solution, self._selection, **flags)
                self._line("replay", (command, "cyan"))
            case Notice(text):
                self._note(text)

    def _started(self, event: events.SearchStarted) -> None:
        self._solution, problem = event.target.solution, event.target.problem
        several = problem.comparison.several_answers
        self._lack = "there is no checker" if several else "there is no brute force"
        seed = "" if event.seed is None else f"  seed {event.seed}"
        self._line(event.command, (visible(shown(self._solution)), "bold"), (seed, "dim"))
        judges = [problem.interactor or event.reference, problem.checker]
        if names := [visible(shown(path)) for path in judges if path]:
            self._line("against", ", through ".join(names))
        for warning in problem_warnings(problem):
            self._note(warning)

    def _stress_ended(self, event: events.StressEnded) -> None:
        self.hide_status()
        progress, took = event.progress, _took(event.progress.seconds)
        if event.failure:
            origin = f", {visible(event.origin)}" if event.origin else ""
            verdict = badge(event.failure.result.verdict)
            self._line("found", verdict, f" on run {progress.runs:,}{origin}", took)
            return
        runs = f"no failure in {plural(progress.runs, 'run')}"
        sizes = f", on inputs of up to {plural(progress.largest, 'byte')}" if progress.runs else ""
        label, style = ("stopped", "") if event.interrupted else ("passed", "bold green")
        self._line(label, (runs, style), sizes, took)

    def _unverified(self, unread: tuple[str, ...], found: bool) -> None:
        if found:
            self._note("unverified: check this input against what was not enforced")
            self._note("if it is not valid, delete the saved files, or later runs will use them")
        for rule in unread:
            self._line("unread", (visible(rule), "yellow"))

    def _shrink_ended(self, progress: events.ShrinkProgress, interrupted: bool) -> None:
        self.hide_status()
        assert progress.best
        before, after = len(progress.original), len(progress.best.text)
        changed = progress.best.text != progress.original
        if not changed:
            outcome = "nothing smaller failed"
        elif after < before:
            outcome = f"from {plural(before, 'byte')} to {after:,}"
        else:
            outcome = "to simpler values"
        tries = " in 1 try" if progress.tries == 1 else f" in {progress.tries:,} tries"
        self._line("shrunk", outcome, tries, _took(progress.seconds))
        if interrupted or progress.out_of_time:
            self._note(
                f"{'interrupted' if interrupted else 'out of time'}: this is the best so far"
            )
        if progress.inferred:
            self._line("shape", f"{progress.inferred} ", ("(inferred)", "dim"))
        if changed and not progress.validated:
            self._note("not validated: check it against the statement, or write an input.py")

    def _saved(self, saved: events.Saved) -> None:
        case = saved.case
        where = visible(shown(case.input))
        if saved.known:
            self._line("saved", f"already, as {where}")
        else:
            answer = f", with its answer in {visible(case.answer.name)}" if case.answer else ""
            self._line("saved", (where, "bold"), answer)
        if saved.in_workspace:
            self._line("rerun", (rerun_command(self._solution, self._selection, case.name), "cyan"))

    def _growth(self, measured: Growth) -> None:
        self._print([Text()])
        self._line("growth", f"shape: {visible(measured.shape)}")
        self._print(growth.chart(measured, self.console.width))
        for conclusion in growth.conclusions(measured):
            self._line("trend", conclusion)

    def _largest_started(self, limits: Limits) -> None:
        self._limits = limits
        titles = ("", "shape", "input", *_limit_titles(limits))
        self._print([Text(), row([Text(title, "dim") for title in titles], _widths(limits))])
        self.show_status(lambda: Text("generating and running the largest inputs…", "dim"))

    def _largest_row(self, event: events.LargestJudged) -> None:
        result, size = event.judged.result, file_size(len(event.judged.text))
        cells = [badge(result.verdict), Text(event.shape), Text(size)]
        self._print([row([*cells, *usage([result], self._limits)], _widths(self._limits))])
        if result.message:
            message = Text(visible(result.message), "dim")
            self._print([row(["", message], [4, self.console.width - 6])])

    def _largest_ended(self, event: events.LargestEnded) -> None:
        self.hide_status()
        self._print([Text()])
        runs = [
            (run, each.shape) for each in event.measured if (run := each.judged.result.execution)
        ]
        cpu, slowest = max((run.cpu_seconds, shape) for run, shape in runs)
        memory, hungriest = max((run.memory_bytes, shape) for run, shape in runs)
        for label, amount, share, shape in (
            ("time", seconds(cpu), cpu / event.limits.cpu_seconds, slowest),
            ("memory", mebibytes(memory), memory / event.limits.memory_bytes, hungriest),
        ):
            worst = (f"{share:.0%} of the limit", pressure(share) or "green")
            self._line(label, f"{amount} at worst, ", worst, (f"  {shape}", "dim"))

    def _note(self, message: str) -> None:
        self._line("note", (visible_lines(message), "yellow"))

    def _line(self, label: str, *parts: Part) -> None:
        self.console.print(_labelled(label, *parts), soft_wrap=True)

    def _print(self, lines: Iterable[Text]) -> None:
        self.console.print(Text("\n").join(lines))


def _labelled(label: str, *parts: Part) -> Text:
    return Text.assemble((label + " " * (_LABEL - cell_len(label)) + " ", "dim"), *parts)


def _stress_status(progress: events.StressProgress) -> Text:
    rate = f", {progress.runs / progress.seconds:,.0f} a second" if progress.seconds else ""
    passed = f"{plural(progress.runs, 'run')} passed{rate}"
    return _labelled("running", passed, _took(progress.seconds))


def _shrink_status(progress: events.ShrinkProgress) -> Text:
    size = plural(len(progress.best.text if progress.best else progress.original), "byte")
    advice = ("  Ctrl-C keeps it", "dim")
    return _labelled("shrink", (size, "bold"), f" after try {progress.tries:,}", advice)


def _limit_titles(limits: Limits) -> tuple[str, str]:
    return f"of {limits.cpu_seconds:g} s", f"of {limits.memory_bytes / MIB:g} MiB"


def _widths(limits: Limits) -> list[int]:
    return [4, _SHAPE, -9, *(-max(8, len(title)) for title in _limit_titles(limits))]


def _took(time: float) -> tuple[str, str]:
    return f"  {time:.1f} s", "dim"
