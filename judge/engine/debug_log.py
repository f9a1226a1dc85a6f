"""The debug log: a line for each event, and for each program that was run."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.runner import NOTHING, Command, Dialogue, Meeting, Runner
from judge.files import read_range
from judge.model import Case, Execution, Problem

HEADER = "# prejudge log"
LONGEST_VALUE = 2000

Log = Callable[[object], None]


@contextmanager
def debug_log(destination: str) -> Iterator[Log]:
    """It adds to the file, or writes to standard error if that is `-`."""
    path, started = Path(destination), time.monotonic()
    if path.is_file() and read_range(path, 0, len(HEADER)) not in (b"", HEADER.encode()):
        raise JudgeError(f"{destination}: PREJUDGE_LOG names a file that is not a log")
    with nullcontext(sys.stderr) if destination == "-" else open(path, "a", buffering=1) as log:

        def write(event: object) -> None:
            log.write(f"{time.monotonic() - started:8.3f} {_described(event)}\n")

        log.write(f"{HEADER}, {time.strftime('%Y-%m-%d %H:%M:%S')}\n")
        yield write


class LoggedRunner:
    def __init__(self, runner: Runner, log: Log) -> None:
        self.jobs = runner.jobs
        self._runner, self._log = runner, log

    def run(self, command: Command, stdin: Path = NOTHING, stdout: Path = NOTHING) -> Execution:
        execution = self._runner.run(command, stdin, stdout)
        self._log((command, execution))
        return execution

    def converse(self, meeting: Meeting, recorded_turns: float) -> Dialogue:
        dialogue = self._runner.converse(meeting, recorded_turns)
        self._log((meeting.solution, dialogue.solution))
        self._log((meeting.interactor, dialogue.interactor))
        return dialogue

    def cancel(self) -> None:
        self._runner.cancel()

    def close(self) -> None:
        self._runner.close()


def _described(value: object) -> str:
    """One line of ASCII. Problems and cases are only named, and empty fields are left out."""
    if isinstance(value, Problem):
        return ascii(value.id)
    if isinstance(value, Case):
        return ascii(value.name)
    if isinstance(value, tuple) and (names := getattr(value, "_fields", None)):
        fields = zip(names, value, strict=True)
        shown = (f"{name}={_described(item)}" for name, item in fields if item or item == 0)
        return f"{type(value).__name__}({', '.join(shown)})"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_described, value))[: 2 * LONGEST_VALUE]}]"
    if isinstance(value, str | Path):
        return ascii(str(value)[:LONGEST_VALUE])
    return ascii(value[:LONGEST_VALUE] if isinstance(value, bytes) else value)
