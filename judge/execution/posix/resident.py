"""A JVM that stays, and runs a Java program on input after input. It serves screening.

The JVM runs under a launcher like any program, so it ends when the judge does. One run inside it
has no memory or CPU time of its own to measure, so it is held only to the clock and to the heap.
"""

import os
import select
import socket
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from judge.errors import JudgeError
from judge.execution.runner import Command, ResidentStart
from judge.model import Execution

if TYPE_CHECKING:
    from judge.execution.posix.runner import PosixRunner

_LIFETIME = 10**6  # seconds
_STARTING_SECONDS = 30
_MEMORY_FACTOR = 3  # the heap keeps the garbage of earlier runs for a while


class Residents:
    """Thread-safe. Each JVM serves one run at a time."""

    def __init__(self, runner: "PosixRunner") -> None:
        self._runner = runner
        self._idle: defaultdict[tuple[str, ...], list[_Jvm]] = defaultdict(list)

    def run(self, command: Command, start: ResidentStart, stdin: Path, stdout: Path) -> Execution:
        """Raises JudgeError if the JVM does not start, or ends."""
        idle = self._idle[_jvm_of(command)]
        try:
            jvm = idle.pop()
        except IndexError:
            jvm = _Jvm(self._runner, command, start)
        execution = jvm.run(command, stdin, stdout)
        if not execution.stopped:
            idle.append(jvm)
        return execution


def _jvm_of(command: Command) -> tuple[str, ...]:
    """The command up to its class path. Commands that agree in this can share a JVM."""
    return command.argv[: command.argv.index("-cp")]


class _Jvm:
    def __init__(self, runner: "PosixRunner", command: Command, start: ResidentStart) -> None:
        folder = tempfile.TemporaryDirectory(prefix="prejudge-", ignore_cleanup_errors=True)
        host = command._replace(
            argv=(*_jvm_of(command), "-cp", start.classes, start.main),
            folder=Path(runner.cleanup.enter_context(folder)),
            cpu_seconds=_LIFETIME,
            wall_seconds=_LIFETIME,
            memory_bytes=_MEMORY_FACTOR * command.memory_bytes,
            warm=None,
        )
        self._channel, theirs = socket.socketpair()
        runner.cleanup.enter_context(self._channel)
        with theirs:
            self._process = runner.start(host, theirs.fileno(), theirs.fileno())
            if self._reply(_STARTING_SECONDS) is None:
                raise JudgeError(f"{command.argv[0]}: it did not start in time")

    def run(self, command: Command, stdin: Path, stdout: Path) -> Execution:
        program = command.argv[len(_jvm_of(command)) + 1 :]
        fields = (os.path.abspath(stdin), os.path.abspath(stdout), *program)
        started = time.monotonic()
        with suppress(ConnectionError):  # the reply shows that it has ended
            self._channel.sendall(b"\0".join(map(os.fsencode, fields)) + b"\n")
        status = self._reply(command.cpu_seconds)
        seconds = time.monotonic() - started
        return Execution(status or 0, seconds, seconds, 0, "cpu" if status is None else "")

    def _reply(self, seconds: float) -> int | None:
        """With none in time, the JVM is stopped, since nothing else can end the program."""
        poll = select.poll()
        for file in (self._channel, self._process):
            poll.register(file, select.POLLIN)
        ready = [file for file, _ in poll.poll(seconds * 1000)]
        with suppress(ConnectionError):
            if ready == [self._channel.fileno()] and (reply := self._channel.recv(1)):
                return reply[0]
        self._channel.close()
        self._process.stop()
        self._process.wait()
        if ready:
            raise JudgeError("the resident JVM has ended")
        return None
