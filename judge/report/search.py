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
from judge.inputs.files import decoded
from judge.model import MIB, Limits, Verdict
from judge.problems.finds import is_unverified
from judge.report import growth
from judge.report.command_line import command_line, rerun_command
from judge.report.console import Report
from judge.report.describing import findings
from judge.report.examples import example_lines
from judge.report.failure import failed_case
from judge.report.tables import pressure, usage
from judge.report.text import (
    badge,
    file_size,
    fitted,
    mebibytes,
    plural,
    row,
    seconds,
    visible,
    visible_lines,
)
from judge.search import events
from judge.search.examples import ExamplesChosen
from judge.search.finding import Find
from judge.search.growth import Growth
from judge.search.oracles import reference, sanitizer

_LABEL = 8
_SHAPE = 24
_HEADLINE = 100
_SHOWN_LINES = 6
_MEANINGS = {
    "likely": "this is probably a real failure, but no trusted program has shown it",
    "disputed": "the solution may be right, so this is no failure, and only --output saves it",
}

Part = Text | str | tuple[str, str]


class SearchReport(Report):
    """Each stage is a label and a line, so that the story reads down the left edge."""

    def __init__(self, selection: Selection, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr)
        self._selection = selection
        self._solution = Path()
        self._limits = Limits()
        self._lack = ""
        self._needs_sanitizers = False  # to show the failure

    def __call__(self, event: Event) -> None:
        match event:
            case events.StressProgress():
                self.show_status(lambda: _stress_status(event))
            case events.ShrinkProgress():
                self.show_status(lambda: _shrink_status(event, self.console.width))
            case events.SearchStarted():
                self._started(event)
            case Drafted(described):
                for line in findings(described):
                    self._line("inputs", visible(line))
            case events.Checked(checks):
                self._line("checks", ", ".join(checks))
                self._note(f"nothing can tell whether an answer is right: {self._lack}")
            case events.Unverified(unread):
                self._each("unread", unread)
            case events.FailureSeen(find):
                self._line("seen", *_headline(find), ("; looking on for a surer one", "dim"))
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
            case events.FailureChosen():
                self._failure(event)
            case ExamplesChosen():
                self._examples(event)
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
        if event.peers:
            self._line("peers", ", ".join(visible(shown(peer)) for peer in event.peers))
        for warning in problem_warnings(problem):
            self._note(warning)

    def _stress_ended(self, event: events.StressEnded) -> None:
        self.hide_status()
        progress, summary, took = event.progress, event.summary, _took(event.progress.seconds)
        if find := event.find:
            origin = f", {visible(find.origin)}" if find.origin else ""
            label = "found" if event.is_sure else "seen"
            verdict, message = _headline(find)
            self._line(label, verdict, f" on run {progress.runs:,}{origin}", message, took)
            return
        runs = f"no failure in {plural(progress.runs, 'run')}"
        sizes = f", on inputs of up to {plural(summary.longest, 'byte')}" if progress.runs else ""
        label, style = ("passed", "bold green") if summary.is_telling else ("unsure", "bold yellow")
        self._line("stopped" if event.interrupted else label, (runs, style), sizes, took)
        limits = [f"{visible(name)} = {value:,}" for name, value in summary.compared_up_to]
        limits.append(plural(summary.longest_compared, "byte"))
        up_to = f", up to {', '.join(limits)}" if progress.compared else ""
        self._line("compared", plural(progress.compared, "answer"), up_to)
        if summary.checks:
            self._line("checked", "; ".join(f"{name}: {n:,}" for name, n in summary.checks))
        self._each("not", summary.unchecked)
        if summary.difference:
            text, output, answer = summary.difference
            self._line("differ", "the shortest such input, and both outputs:")
            for name, content in (
                ("input", text),
                ("yours", decoded(output)),
                ("theirs", decoded(answer)),
            ):
                self.print_lines([Text(name, "dim"), *_first_lines(content, self.console.width)])

    def _failure(self, event: events.FailureChosen) -> None:
        result, title, find = event
        self._needs_sanitizers = find.oracle == sanitizer.NAME
        self.print_lines([Text(), *failed_case(result, title, self.console.width), Text()])
        if find.opinion:
            names = " and ".join(visible(shown(peer)) for peer in find.opinion.peers)
            self._line("peers", f"the expected output is that of {names}")
        if find.certainty != "proved":
            self._line(find.certainty, (_MEANINGS[find.certainty], "bold"))
        if find.unread:
            self._note("unverified: check this input against what was not enforced")
        self._each("unread", find.unread)
        self._each("doubt", find.doubts)
        if find.is_harmless:
            self._note("the output is right here, but the behaviour is undefined, and may change")
        elif find.verdict is Verdict.WA and _is_rearranged(find):
            self._note("both outputs hold the same values; if any order is right, give a --checker")

    def _examples(self, event: ExamplesChosen) -> None:
        if not event.examples:
            self._line("examples", "none: no new input was small enough to check by hand")
            return
        self._line("examples", "check these outputs by hand; each shows other behaviour")
        for line in example_lines(event.examples, self.console.width):
            self.console.print(line, soft_wrap=True)
        if not event.is_asking:
            named = Selection(self._selection.workspace, problem=self._selection.problem)
            command = command_line("add", self._solution, named, input="INPUT", output="ANSWER")
            self._line("wrong?", "put the input and its right answer in two files, and run")
            self._line("", (command, "cyan"))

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
        selection = self._selection
        if saved.is_case:
            if self._needs_sanitizers:
                selection = selection._replace(build=selection.build._replace(debug=True))
            self._line("rerun", (rerun_command(self._solution, selection, case.name), "cyan"))
        elif is_unverified(case):
            self._note("it is kept apart, and is not a case; `judge run` says how to make it one")

    def _growth(self, measured: Growth) -> None:
        self.print_lines([Text()])
        self._line("growth", f"shape: {visible(measured.shape)}")
        self.print_lines(growth.chart(measured, self.console.width))
        for conclusion in growth.conclusions(measured):
            self._line("trend", conclusion)

    def _largest_started(self, limits: Limits) -> None:
        self._limits = limits
        titles = ("", "shape", "input", *_limit_titles(limits))
        self.print_lines([Text(), row([Text(title, "dim") for title in titles], _widths(limits))])
        self.show_status(lambda: Text("generating and running the largest inputs…", "dim"))

    def _largest_row(self, event: events.LargestJudged) -> None:
        result, size = event.judged.result, file_size(len(event.judged.text))
        cells = [badge(result.verdict), Text(event.shape), Text(size)]
        self.print_lines([row([*cells, *usage([result], self._limits)], _widths(self._limits))])
        if result.message:
            message = Text(visible(result.message), "dim")
            self.print_lines([row(["", message], [4, self.console.width - 6])])

    def _largest_ended(self, event: events.LargestEnded) -> None:
        self.hide_status()
        self.print_lines([Text()])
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
        self._each("note", [message])

    def _each(self, label: str, cautions: Iterable[str]) -> None:
        for caution in cautions:
            self._line(label, (visible_lines(caution), "yellow"))

    def _line(self, label: str, *parts: Part) -> None:
        self.console.print(_labelled(label, *parts), soft_wrap=True)


def _labelled(label: str, *parts: Part) -> Text:
    return Text.assemble((label + " " * (_LABEL - cell_len(label)) + " ", "dim"), *parts)


def _stress_status(progress: events.StressProgress) -> Text:
    rate = f", {progress.runs / progress.seconds:,.0f} a second" if progress.seconds else ""
    passed = f"{plural(progress.runs, 'run')}{rate}, {progress.compared:,} compared"
    return _labelled("running", passed, _took(progress.seconds))


def _shrink_status(progress: events.ShrinkProgress, width: int) -> Text:
    """The input itself is shown as it gets smaller."""
    text = progress.best.text if progress.best else progress.original
    size, advice = (plural(len(text), "byte"), "bold"), ("  Ctrl-C keeps it", "dim")
    status = _labelled("shrink", size, f" after try {progress.tries:,}", advice)
    return Text("\n").join([status, *_first_lines(text, width)])


def _first_lines(text: str, width: int) -> list[Text]:
    lines = text[: _SHOWN_LINES * 2 * width].splitlines()
    if len(lines) > _SHOWN_LINES:
        lines[_SHOWN_LINES - 1 :] = ["…"]
    return [fitted(Text.assemble((" │ ", "dim"), visible(line)), width) for line in lines]


def _headline(find: Find) -> tuple[Text, str]:
    message = find.judged.result.message.partition("\n")[0]
    start = message if len(message) <= _HEADLINE else message[:_HEADLINE] + "…"
    return badge(find.verdict), f": {visible(start)}" if message else ""


def _is_rearranged(find: Find) -> bool:
    output, answer = find.judged.output.split(), (find.judged.answer or b"").split()
    return find.oracle == reference.NAME and len(answer) > 1 and sorted(output) == sorted(answer)


def _limit_titles(limits: Limits) -> tuple[str, str]:
    return f"of {limits.cpu_seconds:g} s", f"of {limits.memory_bytes / MIB:g} MiB"


def _widths(limits: Limits) -> list[int]:
    return [4, _SHAPE, -9, *(-max(8, len(title)) for title in _limit_titles(limits))]


def _took(time: float) -> tuple[str, str]:
    return f"  {time:.1f} s", "dim"
