"""The executor that talks to a server: a Python or native one that forks, or a JVM that stays.

A server runs under a launcher like any program, and so it is confined, held to the memory limit,
and ended with the judge. Its standard input and output are one socket, which carries:

- a greeting, the byte `!`;
- requests: the CPU limit in microseconds and two lengths, then the words, then the input. The
  words are the working folder, which may be empty, and the arguments. Each ends with a NUL;
- replies: the exit status or minus the signal, the CPU microseconds, the peak memory in bytes and
  two lengths, then the output, then the start of the standard error.

Numbers are little-endian, and 8 bytes long.
"""

import os
import select
import signal
import socket
import struct
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.executors import PRELOADED, Executor, Run, Server
from judge.execution.posix.runner import PosixRunner
from judge.execution.posix.signals import with_signal_named
from judge.execution.program import DEFAULT_OUTPUT_BYTES
from judge.execution.scratch import Scratch
from judge.model import MIB, Execution, Limits

_GREETING = b"!"
_REQUEST, _REPLY = struct.Struct("<3q"), struct.Struct("<5q")
_CHUNK = 1 << 16
_LIFETIME = 10**6  # seconds
_STARTING_SECONDS = 10
_OWN_MEMORY = 64 * MIB
_JVM_MEMORY_FACTOR = 3  # the heap keeps the garbage of earlier runs for a while
_LEAST_JVM_SECONDS = 0.5  # a new JVM costs more than the wait
_WALL_FACTOR, _WALL_EXTRA = 3, 0.5  # for a program that sleeps, and so escapes the CPU limit
_MOST_BREAKDOWNS = 3


class _Broken(Exception):
    """The server has ended, or it has said something outside the protocol."""


class ServedExecutor:
    """If servers keep breaking down, `fallback` takes over."""

    def __init__(
        self,
        runner: PosixRunner,
        scratch: Scratch,
        server: Server,
        limits: Limits,
        fallback: Executor,
    ) -> None:
        self._runner, self._scratch, self._server = runner, scratch, server
        self._limits, self._fallback = limits, fallback
        self._idle: list[_Connection] = []
        self._started = self._breakdowns = 0

    def run(
        self, given: bytes, seconds: float, args: Sequence[str] = (), folder: Path | None = None
    ) -> Run:
        if self._breakdowns >= _MOST_BREAKDOWNS:
            return self._fallback.run(given, seconds, args, folder)
        connection = self._connection()
        words = b"".join(os.fsencode(word) + b"\0" for word in (folder or "", *args))
        try:
            run = connection.run(words, given, seconds)
        except (_Broken, TimeoutError) as error:
            ended = connection.close()
            if connection.has_greeted and (ended.stopped == "memory" or type(error) is not _Broken):
                return Run(ended._replace(cpu_seconds=seconds))
            self._breakdowns += 1 if connection.has_greeted else _MOST_BREAKDOWNS
            return self._fallback.run(given, seconds, args, folder)
        # Each new server brings a new hash seed. They come ever more seldom, since they cost time.
        if self._server.has_hash_seed and connection.runs >= self._started**2:
            connection.close()
        else:
            self._idle.append(connection)
        return run

    def _connection(self) -> "_Connection":
        try:
            return self._idle.pop()
        except IndexError:
            self._started += 1
            return _Connection(self._runner, self._scratch.folder(), self._server, self._limits)


class _Connection:
    """One server, which does one run at a time."""

    def __init__(self, runner: PosixRunner, folder: Path, server: Server, limits: Limits) -> None:
        self.runs, self.has_greeted = 0, False
        self._is_jvm, self._received = server.is_jvm, bytearray()
        command = server.program.command(limits, folder)
        self._output_limit = command.output_bytes
        memory = command.memory_bytes * (_JVM_MEMORY_FACTOR if server.is_jvm else 1)
        command = command._replace(
            cpu_seconds=_LIFETIME,
            wall_seconds=_LIFETIME,
            memory_bytes=memory + _OWN_MEMORY,
            output_bytes=DEFAULT_OUTPUT_BYTES,
        )
        if server.preloaded:
            (folder / PRELOADED).symlink_to(server.preloaded)
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = runner.start(command, theirs.fileno(), theirs.fileno())
        self._events = select.poll()
        self._events.register(self._socket, select.POLLIN)
        self._events.register(self._process, select.POLLIN)

    def run(self, words: bytes, given: bytes, seconds: float) -> Run:
        """Raises TimeoutError if no reply comes in time."""
        if not self.has_greeted and self._receive(1, _STARTING_SECONDS) != _GREETING:
            raise _Broken
        self.has_greeted = True
        self.runs += 1
        patience = seconds * _WALL_FACTOR + _WALL_EXTRA
        if self._is_jvm:
            patience = max(seconds, _LEAST_JVM_SECONDS)
        started = time.monotonic()
        header = _REQUEST.pack(max(1, int(seconds * 1e6)), len(words), len(given))
        try:
            self._socket.sendall(header + words + given)
        except ConnectionError:
            raise _Broken from None
        status, cpu, memory, printed, said = _REPLY.unpack(self._receive(_REPLY.size, patience))
        if min(printed, said) < 0 or printed + said > 2 * DEFAULT_OUTPUT_BYTES:
            raise _Broken
        streams = self._receive(printed + said, _STARTING_SECONDS)
        stderr = streams[printed:].decode(errors="surrogateescape")
        execution = Execution(status, cpu / 1e6, time.monotonic() - started, memory, stderr=stderr)
        if status == -signal.SIGPROF:
            return Run(execution._replace(stopped="cpu"))
        if status == -signal.SIGXFSZ or printed > self._output_limit:
            return Run(execution._replace(stopped="output"))
        return Run(with_signal_named(execution), streams[:printed])

    def close(self) -> Execution:
        """How the server ended."""
        self._process.stop()
        self._socket.close()
        with suppress(JudgeError):  # it could not be started
            return self._process.wait()
        return Execution(1, 0, 0, 0)

    def _receive(self, size: int, seconds: float) -> bytes:
        while len(self._received) < size:
            ready = [file for file, _ in self._events.poll(seconds * 1000)]
            if not ready:
                raise TimeoutError
            try:
                part = self._socket.recv(_CHUNK) if self._socket.fileno() in ready else b""
            except ConnectionError:
                part = b""
            if not part:
                raise _Broken
            self._received += part
        taken = bytes(self._received[:size])
        del self._received[:size]
        return taken
