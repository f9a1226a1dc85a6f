"""Loading input.py and running it, with any fault in it turned into one message."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.errors import JudgeError
from judge.execution.runner import own_cpu_limit
from judge.files import read_prose, shown
from judge.inputs.fields import Draw, InvalidInput, RecordedInput
from judge.inputs.reading import Reader
from judge.inputs.script import Notes as Notes
from judge.inputs.script import Script, explained, line_of, no_collection
from judge.inputs.writing import Replay, ValueSource

if TYPE_CHECKING:
    from judge.inputs.confined.outside import ConfinedScript

CPU_SECONDS = 60.0  # for one run of a description


class DescriptionSource(NamedTuple):
    """An input.py, as `Session.description_source` gives it. Any process can open it."""

    path: Path
    confined_python: tuple[str, ...] | None  # the command that starts Python in the sandbox

    def open(self, cpu_seconds: float = CPU_SECONDS) -> "Description":
        code, name = read_prose(self.path), shown(self.path)
        return Description(code, name, None, cpu_seconds, self.confined_python)


class Description:
    """Make one directly only from code that prejudge wrote. A file needs a DescriptionSource."""

    def __init__(
        self,
        code: str,
        name: str,
        constants: Mapping[str, object] | None = None,
        cpu_seconds: float = CPU_SECONDS,
        confined_python: tuple[str, ...] | None = None,
    ) -> None:
        sys.set_int_max_str_digits(0)  # statements have numbers of 100,000 digits
        self.name = name
        self._cpu_seconds = cpu_seconds
        self._deadline = float("inf")
        # Our own CPU time would leave out that of a confined script.
        self._clock = time.monotonic if confined_python else time.process_time
        self._confined: ConfinedScript | None = None
        if confined_python:
            from judge.inputs.confined import outside

            self._confined = outside.ConfinedScript(code, name, confined_python)
        with self._guarded():
            self._script = self._confined or Script(code, name, constants or {})
            self.notes = self._script.notes

    @contextmanager
    def within(self, cpu_seconds: float) -> Iterator[None]:
        """A limit for all runs in this block together."""
        self._deadline = self._clock() + cpu_seconds
        try:
            yield
        finally:
            self._deadline = float("inf")

    def run(self, source: ValueSource) -> None:
        """Raises InvalidInput for a fault in the input, JudgeError for one in the description."""
        with self._guarded():
            self._script.run(source)

    def fault(self, text: str) -> str | None:
        try:
            with self._guarded():
                self._script.validate(text)
        except InvalidInput as error:
            return str(error)
        return None

    def read(self, text: str) -> Reader:
        reader = Reader(text, record=True)
        self.run(reader)
        return reader

    def replay(self, draws: Iterable[Draw]) -> RecordedInput | None:
        """The valid input nearest to an edited record, if there is one."""
        writer = Replay(draws)
        try:
            self.run(writer)
        except InvalidInput:
            return None
        return writer.sample()

    def where(self, error: BaseException) -> str:
        """This file, and its line that the error came through."""
        line = line_of(error, self.name)
        return f"{self.name}, line {line}" if line else self.name

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        left = max(round(self._deadline - self._clock(), 1), 0.01)
        seconds = min(self._cpu_seconds, left)
        if self._confined:
            self._confined.cpu_seconds = seconds
        try:
            with own_cpu_limit(seconds), no_collection():
                yield
        except (InvalidInput, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            raise JudgeError(f"{self.where(error)}: {explained(error)}") from None
