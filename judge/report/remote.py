"""What is said about online judges: problems received, submissions and their verdicts."""

import re
from pathlib import Path

from rich.text import Text

from judge.commands.solving.describe_imported import Learnt
from judge.commands.solving.run import RunsFinished
from judge.commands.submitting.preflight import JudgingCopy
from judge.commands.submitting.receiving import Listening
from judge.commands.submitting.submit import SubmissionReady
from judge.events import Event, Listener, Notice
from judge.execution.shell import typed_command
from judge.files import read_prose, shown
from judge.model import CaseResult, RunResult, Verdict
from judge.report.console import Report, say
from judge.report.describing import show_learnt
from judge.report.text import badge, mebibytes, plural, seconds, visible
from judge.sites.importing.saving import Imported
from judge.sites.messages import Status
from judge.sites.submitting.preflight import Outgoing

MESSAGE_LINES = 30
LINE_WIDTH = 300


class ReceivingReport(Report):
    def __call__(self, event: Event) -> None:
        match event:
            case Listening(port, options):
                say(f"Listening on 127.0.0.1:{port} for {options.workspace.root}")
                say("Click Competitive Companion on a problem or a contest. Ctrl-C stops.", "dim")
                if not options.extension:
                    say(
                        "Solutions start from your template.EXT, or in Python; see --language.",
                        "dim",
                    )
            case Learnt():
                show_learnt(event)
            case Imported():
                samples = plural(event.new_samples, "new sample" if event.known else "sample")
                state = "kept as it was" if event.known else event.title
                say(f"{event.id}: {state}; {samples}; edit {shown(event.solution)}")
                for note in event.notes:
                    say(f"  {note}", "yellow")
            case _:
                super().__call__(event)


class AsWritten:
    """A run of the copy that is to be sent is shown under the name of the user's own file."""

    def __init__(self, report: Listener) -> None:
        self._report = report
        self._originals: dict[Path, Path] = {}

    def __call__(self, event: Event) -> None:
        match event:
            case JudgingCopy(copy, solution):
                self._originals[copy] = solution
            case RunResult():
                self._report(self._renamed(event))
            case RunsFinished(runs):
                self._report(RunsFinished(list(map(self._renamed, runs))))
            case _:
                self._report(event)

    def _renamed(self, run: RunResult) -> RunResult:
        copy, original = run.solution, self._originals.get(run.solution)
        if not original:
            return run

        if run.verdict is Verdict.JE:  # its message may hold a command to type
            typed_copy, typed = (typed_command([shown(path)]) for path in (copy, original))
            run = run._replace(message=run.message.replace(typed_copy, typed))
        if read_prose(copy).count("\n") == read_prose(original).count("\n"):
            # In a bundle, the numbers of the lines are right only for the copy.
            cases = tuple(_with_path(case, copy, original) for case in run.cases)
            run = run._replace(
                cases=cases, message=run.message.replace(shown(copy), shown(original))
            )
        return run._replace(solution=original)


def _with_path(result: CaseResult, copy: Path, original: Path) -> CaseResult:
    if not (execution := result.execution):
        return result
    stderr = execution.stderr.replace(str(copy), shown(original))
    evidence = result.evidence
    if evidence and evidence.source_line:
        evidence = evidence._replace(source_line=evidence.source_line._replace(file=original))
    return result._replace(execution=execution._replace(stderr=stderr), evidence=evidence)


class SubmissionReport(Report):
    """It listens beside the report of the local run, which shows the notices."""

    def __init__(self) -> None:
        super().__init__()
        self._latest = Status("Waiting")

    def __call__(self, event: Event) -> None:
        match event:
            case SubmissionReady():
                self._show_plan(event)
            case Status(verdict=Verdict() as verdict):
                self.hide_status()
                self._show_verdict(event, verdict)
            case Status():
                if not self.console.is_interactive and event.text != self._latest.text:
                    say(describe(event))
                self._latest = event
                self.show_status(lambda: Text(visible(describe(self._latest)), "dim"))

    def _show_plan(self, ready: SubmissionReady) -> None:
        outgoing, build = ready.outgoing, ready.build
        source, written, copy = outgoing.source, outgoing.solution.path, build.target.solution
        size = plural(len(source.content), "byte")
        remote = build.target.options.remote
        rows = {
            "File": shown(written if read_prose(written) == source.text else copy),
            "Library": _library(outgoing),
            "As": f"{source.name}, {source.language}, {size}, sha256 {source.sha256[:12]}",
            "Language": build.name if build.name != source.language else "",
            "Built": " ".join(filter(_says_something, remote.compile if remote else ())),
            "To": ready.page,
            "Login": ready.login,
        }
        say("")
        for label, value in rows.items():
            if value:
                say(f"{label:<9}{visible(value)}")
        if earlier := ready.earlier:
            text = f"this same source went there at {earlier.time}: {earlier.result}"
            self.show_notice(Notice(text, "warning"))

    def _show_verdict(self, status: Status, verdict: Verdict) -> None:
        line = Text.assemble(badge(verdict), "  ", visible(describe(status)))
        self.console.print(line, soft_wrap=True)
        lines = status.message.strip("\n").splitlines()
        for text in lines[:MESSAGE_LINES]:
            say(f"  {text[:LINE_WIDTH]}")
        if len(lines) > MESSAGE_LINES:
            say(f"  ... and {plural(len(lines) - MESSAGE_LINES, 'more line')}", "dim")


def _library(outgoing: Outgoing) -> str:
    files = outgoing.bundle.library
    dropped = ("", ", without comments", ", without comments and indentation")
    return plural(len(files), "file") + dropped[outgoing.solution.trim] if files else ""


def _says_something(word: str) -> bool:
    """Of a compiler's command: about the language, and not about where files are."""
    return not re.match(r"\{|-(o|d|J.*|pipe|lm|isystem.*|L.*|-extern.*|-crate-name.*)$", word)


def describe(status: Status) -> str:
    text = status.text[:80]
    if not status.verdict:
        return f"{text} {status.progress[:40]}".strip()
    facts = [text + (f" on test {status.failed_test}" if status.failed_test else "")]
    if status.score is not None:
        facts.append(f"score {status.score:g}")
    if status.verdict is not Verdict.CE:
        facts += [seconds(status.seconds)] if status.seconds is not None else []
        facts += [mebibytes(status.memory_bytes)] if status.memory_bytes else []
    return ", ".join(facts)
