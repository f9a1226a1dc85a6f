"""What `judge gen` says."""

import shutil
import sys

from rich.text import Text

from judge.commands.setting.gen import CaseWritten, StepStarted
from judge.commands.solving.describe import Kept
from judge.commands.solving.search_setup import Drafted
from judge.events import Event, Notice
from judge.files import read_range, shown
from judge.inputs.files import decoded
from judge.report.console import Report, open_console
from judge.report.describing import findings, writings
from judge.report.text import badge, file_size, fitted, plural, visible
from judge.statements.describing import Described
from judge.testsets.inventing import NewInput

_PREVIEW_LINES = 30
_PREVIEW_BYTES = 1 << 16


class GenReport(Report):
    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr)
        self._cases = self._answers = 0

    def __call__(self, event: Event) -> None:
        match event:
            case StepStarted(step):
                self.show_status(lambda: Text(f"{visible(step)}…", "dim"))
            case Drafted(described):
                self(described)
            case Described():
                for line in findings(event):
                    self.show_notice(Notice(line))
            case Kept():
                for line in writings(event):
                    self.show_notice(Notice(line))
            case CaseWritten():
                self._written(event)
            case _:
                super().__call__(event)

    def show_summary(self) -> None:
        self.hide_status()
        parts = [plural(self._cases, "case")] if self._cases else []
        parts += [plural(self._answers, "missing answer")] if self._answers else []
        self.console.print(Text(f"added {' and '.join(parts) or 'nothing'}", "bold"))

    def show_input(self, new: NewInput, number: int, *, titled: bool) -> None:
        """A pipe or a file gets the input whole, and nothing else. A terminal gets its start."""
        size = new.file.stat().st_size
        if titled:
            self.console.print(Text(f"── {number}: {new.kind}, {file_size(size)}", "dim"))
        if not sys.stdout.isatty():
            with open(new.file, "rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)
            sys.stdout.flush()
            return
        console = open_console()
        lines = decoded(read_range(new.file, 0, _PREVIEW_BYTES)).splitlines()
        for line in lines[:_PREVIEW_LINES]:
            console.print(fitted(Text(visible(line)), 3 * console.width), soft_wrap=True)
        if len(lines) > _PREVIEW_LINES or size > _PREVIEW_BYTES:
            console.print(Text(f"… {file_size(size)} in all; redirect it to get the whole", "dim"))

    def _written(self, event: CaseWritten) -> None:
        self._answers += event.only_answer
        self._cases += not event.only_answer
        path = event.case.answer if event.only_answer else event.case.input
        assert path
        size = file_size(path.stat().st_size)
        line = Text.assemble((f"{size:>9}  ", "dim"), visible(shown(path)))
        if event.against and event.verdict:
            line += Text.assemble("  ", badge(event.verdict), f" for {visible(event.against.name)}")
        self.console.print(line, soft_wrap=True)
