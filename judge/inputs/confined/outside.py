"""The judge's end of a confined input.py. Nothing that the other end says is trusted."""

import re
import socket
import sys
import threading
import time
import weakref
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from judge.errors import JudgeError
from judge.execution.posix.runner import PosixRunner, Process
from judge.execution.runner import Command
from judge.execution.sandbox.bubblewrap import MOST_TASKS
from judge.inputs.confined.link import Ended, Link
from judge.inputs.confined.packing import Unpacker
from judge.inputs.fields import Edges, InvalidInput
from judge.inputs.script import Fault, Notes
from judge.inputs.writing import ValueSource, Writer
from judge.model import MIB

MEMORY = 2048 * MIB
_BOOT = (
    "import sys; sys.path += sys.argv[1:]; from judge.inputs.confined.inside import serve; serve()"
)
_ROOT = str(Path(__file__).parents[3])
_FOREVER = 1e9  # seconds; each call has a limit of its own
_LONGEST_MESSAGE = 64 * MIB
_MOST_WRITTEN = 30_000_000  # values in one run, which the judge has to hold
_MOST_PRINTED = 100_000  # characters in one run
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class ConfinedScript:
    """As a Script. A process that had to be ended is replaced at the next call."""

    def __init__(self, code: str, name: str, python: tuple[str, ...]) -> None:
        self.cpu_seconds = 0.0  # for the next call
        self._code, self._name, self._python = code, name, python
        self._lock = threading.RLock()
        self._guest: _Guest | None = None

    @cached_property
    def notes(self) -> Notes:
        with self._lock:
            return self._living_guest().notes

    def run(self, source: ValueSource) -> None:
        with self._lock:
            guest = self._living_guest()
            guest.ask(_Run(guest, source), "run", self.cpu_seconds, source.recording)

    def validate(self, text: str) -> None:
        """All of it happens inside, which saves a message for each value."""
        with self._lock:
            self._living_guest().ask(_Listener(), "validate", self.cpu_seconds, text)

    def _living_guest(self) -> "_Guest":
        if not (self._guest and self._guest.close.alive):
            guest = _Guest(self._python, self._name, self._lock)
            constants = guest.ask(_Listener(), "load", self.cpu_seconds, self._code, self._name)
            guest.notes, self._guest = Notes.of(constants), guest
        return self._guest


class _Guest:
    """One process. A launcher holds it to its memory, and ends it when the judge ends."""

    def __init__(self, python: tuple[str, ...], name: str, lock: threading.RLock) -> None:
        self.notes = Notes()
        self.unused_functions: list[int] = []
        self._lock = lock
        self._served: _Listener | None = None  # while a call is under way
        self._seconds = 0.0
        self._channel, theirs = socket.socketpair()
        self._link = Link(self._channel, name, _LONGEST_MESSAGE)
        runner = PosixRunner(1)
        self.close = weakref.finalize(self, _close, runner, self._channel)
        argv = (*python, "-I", "-c", _BOOT, _ROOT)
        command = Command(argv, Path("/"), _FOREVER, _FOREVER, MEMORY, MIB, most_tasks=MOST_TASKS)
        with theirs:
            self._process = runner.start(command, theirs.fileno(), theirs.fileno())

    def ask(self, served: "_Listener", request: str, seconds: float, *arguments: object) -> Any:
        self._seconds = seconds
        if self.unused_functions:
            unused, self.unused_functions = self.unused_functions, []
            self._link.tell("forget", unused)
        return self._outermost_call(served, request, seconds, *arguments)

    def call_function(self, number: int, arguments: tuple[int, ...]) -> Any:
        """A record keeps its functions, so this may also come after their run."""
        with self._lock:
            if self._served:
                return self._link.call(self._served, "function", number, *arguments)
            try:
                return self._outermost_call(_Listener(), "function", number, *arguments)
            except (Fault, OSError) as error:
                raise JudgeError(f"{self._link.name}: {error}") from None

    def _outermost_call(self, served: "_Listener", *call: object) -> Any:
        patience = 3 * self._seconds + 10  # its own alarm comes first, unless it sleeps
        self._channel.settimeout(patience)
        self._link.deadline = time.monotonic() + patience
        self._served = served
        try:
            return self._link.call(served, *call)
        except BaseException as error:
            if isinstance(error, InvalidInput) or type(error) is Fault:
                raise  # an answer like any other
            reason = _last_words(self._process) if str(error) == "" and type(error) is Ended else ""
            self.close()
            if isinstance(error, TimeoutError):
                raise TimeoutError(f"still running after {self._seconds:g} s") from None
            raise Fault(reason) if reason else error from None
        finally:
            self._served = None


def _close(runner: PosixRunner, channel: socket.socket) -> None:
    runner.close()
    channel.close()


def _last_words(process: Process) -> str:
    process.stop()
    execution = process.wait()
    if execution.stopped == "memory":
        return f"it needs more than {MEMORY // MIB:,} MiB of memory"
    if execution.stopped == "process":
        return "it starts too many processes"
    return f"it ended in the sandbox: {execution.stderr.strip()[-300:]}".removesuffix(": ")


class _Borrowed:
    """A function of the script."""

    def __init__(self, guest: _Guest, number: int) -> None:
        self._guest, self._number = guest, number

    def __call__(self, *arguments: int) -> Any:
        return self._guest.call_function(self._number, arguments)

    def __del__(self) -> None:
        self._guest.unused_functions.append(self._number)


class _Listener:
    """What a script may ask for at any time."""

    _printed = 0

    def on_print(self, text: str) -> None:
        if self._printed < _MOST_PRINTED:
            sys.stderr.write(_UNPRINTABLE.sub("?", text[:_MOST_PRINTED]))
        self._printed += len(text)


class _Run(_Listener):
    """What a script may ask of the source that it runs on."""

    def __init__(self, guest: _Guest, source: ValueSource) -> None:
        self._source = source
        self._unpack = Unpacker(lambda number: _Borrowed(guest, number)).unpack
        self._loops: list[Iterator[int]] = []
        self._written = 0

    def on_take(self, site: list[int], field: object) -> list[int]:
        return self._source.take(tuple(site), self._affordable(field))

    def on_integer(self, site: list[int], name: str, low: int, high: int) -> int:
        return self._source.integer(tuple(site), name, low, high)

    def on_take_block(self, site: list[int], whole: object, rows: int) -> list[list[int]]:
        return self._source.take_block(tuple(site), self._affordable(whole), rows)

    def on_attempt(self, row: object, rows_left: int) -> None:
        self._source.attempt(self._unpack(row), rows_left)

    def on_length(self, site: list[int], field: object, letters: object) -> int:
        return self._source.length(tuple(site), self._unpack(field), self._unpack(letters))

    def on_repeat(self, site: list[int], count: object, marker: str) -> int:
        self._loops.append(self._source.repeat(tuple(site), self._unpack(count), marker))
        return len(self._loops) - 1

    def on_next_turn(self, loop: int) -> int | None:
        return next(self._loops[loop], None)

    def on_newline(self) -> None:
        self._source.newline()

    def on_blank_line(self) -> None:
        self._source.blank_line()

    def on_reject(self, message: str) -> None:
        self._source.reject(message)

    def on_finish(self) -> None:
        self._source.finish()

    def on_free_layout(self, wanted: bool) -> None:
        self._source.free_layout = wanted

    def on_favoured(self, items: object) -> None:
        self._source.favoured = self._unpack(items)

    def on_turns_left(self) -> int:
        return self._source.turns_left

    def on_total(self, site: list[int]) -> int:
        return self._source.totals[tuple(site)]

    def on_new_total(self, site: list[int], total: int) -> None:
        self._source.totals[tuple(site)] = total

    def _affordable(self, packed: object) -> Any:
        field = self._unpack(packed)
        self._written += abs(field.length * field.stride if type(field) is Edges else field.amount)
        if self._written > _MOST_WRITTEN and isinstance(self._source, Writer):
            raise InvalidInput(f"it needs more than the limit of {_MOST_WRITTEN:,} values")
        return field
