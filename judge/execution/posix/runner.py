"""The runner for Linux and macOS: a thread-safe pool of launchers."""

import _socket  # all that we need of `socket`, which takes 5 ms to import
import os
import resource
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from judge.errors import Cancelled, JudgeError
from judge.execution.posix import wire
from judge.execution.posix.process_tree import Monitor, spawn_apart
from judge.execution.posix.signals import with_signal_named
from judge.execution.posix.stack import can_set_stack, with_deep_stack
from judge.execution.runner import (
    FIXED_STACK_BYTES,
    NOTHING,
    Command,
    Dialogue,
    Meeting,
    inherited_environment,
)
from judge.model import Execution

FILES_PER_JOB = 12
_ROOT = str(Path(__file__).parents[3])


def _usable_jobs(wanted: int | None) -> int:
    """By default one for each core, and never more than the limit on open files allows."""
    if not wanted:
        linux = hasattr(os, "sched_getaffinity")
        wanted = len(os.sched_getaffinity(0)) if linux else os.cpu_count() or 1
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if files == resource.RLIM_INFINITY:
        return wanted
    if files < FILES_PER_JOB:
        raise JudgeError(f"only {files} files may be open at once; raise `ulimit -n`")
    return max(1, min(wanted, files // FILES_PER_JOB - 1))


def launcher_command(interpreter: str, module: str) -> list[str]:
    boot = f"import sys; sys.path += sys.argv[1:]; from judge.execution.{module} import serve"
    return [interpreter, "-I", "-S", "-c", f"{boot}; serve()", _ROOT]


class Launcher:
    def __init__(self, argv: list[str], environment: dict[str, str], log: Path | None) -> None:
        """With no `log`, it complains to our own standard error."""
        self.channel, theirs = _socket.socketpair()
        actions: list[tuple[Any, ...]] = [(os.POSIX_SPAWN_DUP2, theirs.fileno(), wire.LAUNCHER_FD)]
        if log:
            writing = os.O_WRONLY | os.O_CREAT
            actions += [(os.POSIX_SPAWN_OPEN, fd, log, writing, 0o600) for fd in (1, 2)]
        if not can_set_stack():  # then all that the launcher starts inherits one size
            argv = with_deep_stack(argv, FIXED_STACK_BYTES)
        with closing(theirs):
            # Ctrl-C is for the judge, which then winds down in order.
            self.pid = spawn_apart(argv, environment, file_actions=actions)
        self.parent_of_programs = self.pid

    def hang_up(self) -> None:
        with suppress(OSError):
            self.channel.shutdown(_socket.SHUT_RDWR)


class Process:
    """A running program. Its `fileno` turns readable when it has ended."""

    def __init__(self, runner: "PosixRunner", launcher: Launcher, command: Command) -> None:
        self.runner, self.launcher, self.command = runner, launcher, command
        self._monitor = Monitor(launcher.parent_of_programs)

    def is_busy(self) -> bool:
        return self._monitor.is_busy()

    def is_reading(self) -> bool:
        return self._monitor.is_reading()

    def fileno(self) -> int:
        return self.launcher.channel.fileno()

    def stop(self) -> None:
        with suppress(OSError):
            wire.send(self.launcher.channel, wire.STOP)

    def wait(self) -> Execution:
        try:
            (reply, stderr), _ = wire.receive(self.launcher.channel)
        except (EOFError, OSError):
            raise self.runner.lost(self.command) from None
        self.runner.release(self.launcher)
        if isinstance(reply, str):
            raise JudgeError(f"{self.command.argv[0]}: cannot be run: {reply}")
        execution = Execution(*reply)._replace(stderr=stderr.decode(errors="surrogateescape"))
        return with_signal_named(execution)


class PosixRunner:
    def __init__(self, jobs: int | None) -> None:
        self.jobs = _usable_jobs(jobs)
        self.cancelled = False
        self.cleanup = ExitStack()  # for what must wait until every program has ended
        self._lock = threading.Lock()
        self._launchers: list[Launcher] = []
        self._idle: list[Launcher] = []
        self.release(self._acquire())  # it starts up while the judge is still loading

    def run(self, command: Command, stdin: Path = NOTHING, stdout: Path = NOTHING) -> Execution:
        source = os.open(stdin, os.O_RDONLY)
        try:
            sink = os.open(stdout, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
            try:  # both stay open: macOS may lose a file that is closed while it is being sent
                return self.start(command, source, sink).wait()
            finally:
                os.close(sink)
        finally:
            os.close(source)

    def converse(self, meeting: Meeting, recorded_turns: float) -> Dialogue:
        from judge.execution.posix.dialogue import converse

        return converse(self, meeting, recorded_turns)

    def start(self, command: Command, stdin: int, stdout: int) -> Process:
        request: wire.Request = (
            list(command.argv),
            dict(command.environment),
            str(command.folder),
            command.output_file,
            (command.cpu_seconds, command.wall_seconds, command.memory_bytes, command.output_bytes),
            command.most_tasks,
            command.stderr_bytes,
        )
        launcher = self._acquire(command)
        try:
            wire.send(launcher.channel, request, (stdin, stdout))
        except ConnectionError:
            raise self.lost(command) from None
        return Process(self, launcher, command)

    def release(self, launcher: Launcher) -> None:
        self._idle.append(launcher)

    def lost(self, command: Command) -> Exception:
        if self.cancelled:
            return Cancelled()
        return JudgeError(f"{command.argv[0]}: the process that was watching it was killed")

    def cancel(self) -> None:
        with self._lock:
            self.cancelled = True
            for launcher in self._launchers:
                launcher.hang_up()

    def close(self) -> None:
        self.cancel()
        while self._launchers:
            launcher = self._launchers.pop()
            with suppress(ChildProcessError):
                os.waitpid(launcher.pid, 0)
            launcher.channel.close()
        self.cleanup.close()

    def _acquire(self, command: Command | None = None) -> Launcher:
        with self._lock:
            if self.cancelled:
                raise Cancelled
            if self._idle:
                return self._idle.pop()
            argv = launcher_command(sys.executable, "posix.launcher")
            self._launchers.append(Launcher(argv, inherited_environment(), None))
            return self._launchers[-1]
