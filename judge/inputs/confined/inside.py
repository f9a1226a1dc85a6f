"""The process in the sandbox. Its standard input is the socket to the judge."""

import itertools
import os
import socket
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from judge.execution.posix.signals import cpu_alarm
from judge.inputs.confined.link import Link
from judge.inputs.confined.packing import Function, Packer
from judge.inputs.fields import CallSite, Field, Options, Values
from judge.inputs.script import Script, no_collection
from judge.inputs.writing import ValueSource


def serve() -> None:
    sys.set_int_max_str_digits(0)
    channel = socket.socket(fileno=os.dup(0))
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    link = Link(channel, "", float("inf"))
    try:
        link.serve(Host(link))
    except BaseException as error:
        link.end(error)
    os._exit(0)


class Host:
    """What the judge can ask for."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._lent: dict[int, Function] = {}
        self._numbers = itertools.count()
        sys.stdout = sys.stderr = cast(Any, _Printer(link))

    def lend(self, function: Function) -> int:
        self._lent[number := next(self._numbers)] = function
        return number

    def on_load(self, seconds: float, code: str, name: str) -> object:
        self.link.name = name
        with _limited(seconds):
            self._script = Script(code, name, {})
        return {field.upper(): value for field, value in self._script.notes._asdict().items()}

    def on_run(self, seconds: float, recording: bool) -> None:
        with _limited(seconds):
            self._script.run(JudgesSource(self, recording))

    def on_validate(self, seconds: float, text: str) -> None:
        with _limited(seconds):
            self._script.validate(text)

    def on_function(self, number: int, *arguments: int) -> object:
        """A `where` or an `of` is given a value. A row of `io.rows` is given nothing."""
        result = self._lent[number](*arguments)
        if isinstance(result, float):
            return result
        return int(result) if hasattr(result, "__index__") else bool(result)

    def on_forget(self, numbers: list[int]) -> None:
        for number in numbers:
            del self._lent[number]


class JudgesSource(ValueSource):
    """Stands in for the source that the judge runs the description on."""

    def __init__(self, host: Host, recording: bool) -> None:
        self._host, self._link = host, host.link
        self._pack = Packer(host.lend).pack
        self.recording = recording
        self.totals = _Totals(host)

    def _call(self, *call: object) -> Any:
        return self._link.call(self._host, *call)

    def __getattr__(self, name: str) -> Any:
        if name != "turns_left":
            raise AttributeError(name)
        return self._call(name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("free_layout", "favoured"):
            self._link.tell(name, self._pack(value))
        super().__setattr__(name, value)

    def take(self, site: CallSite, field: Field) -> list[int]:
        return cast(list[int], self._call("take", site, self._pack(field)))

    def integer(self, site: CallSite, name: str, low: int, high: int) -> int:
        return cast(int, self._call("integer", site, str(name), low, high))

    def take_block(self, site: CallSite, whole: Values, rows: int) -> list[list[int]]:
        return cast(list[list[int]], self._call("take_block", site, self._pack(whole), rows))

    def attempt(self, row: Callable[[], None], rows_left: int) -> None:
        self._call("attempt", self._pack(row), rows_left)

    def length(self, site: CallSite, field: Values, letters: Options | None) -> int:
        return cast(int, self._call("length", site, self._pack(field), self._pack(letters)))

    def repeat(self, site: CallSite, count: Values, marker: str) -> Iterator[int]:
        loop = self._call("repeat", site, self._pack(count), marker)
        while (turn := self._call("next_turn", loop)) is not None:
            yield turn

    def newline(self) -> None:
        self._link.tell("newline")

    def blank_line(self) -> None:
        self._link.tell("blank_line")

    def reject(self, message: str) -> None:
        self._call("reject", str(message))

    def finish(self) -> None:
        self._link.tell("finish")


class _Totals(Counter[CallSite]):
    def __init__(self, host: Host) -> None:
        self._host = host

    def __getitem__(self, site: CallSite) -> int:
        return cast(int, self._host.link.call(self._host, "total", site))

    def __setitem__(self, site: CallSite, total: int) -> None:
        self._host.link.tell("new_total", site, total)


class _Printer:
    def __init__(self, link: Link) -> None:
        self._link = link

    def write(self, text: str) -> None:
        self._link.tell("print", text)

    def flush(self) -> None:
        pass


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    """So that an endless loop is reported with its line. The judge does not rely on it."""
    with cpu_alarm(seconds), no_collection():
        yield
