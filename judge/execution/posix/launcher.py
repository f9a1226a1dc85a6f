"""A small process that starts one program at a time, holds it to its limits and cleans up.

It is separate from the judge for three reasons. A child's peak memory starts at its parent's,
so the parent must be small. Every descendant of a launcher belongs to the one program that it
is running, however that detaches. And when the judge dies, even by SIGKILL, the launcher sees
its socket close and kills what is left.

It starts once for each job, under `python -I -S`, so it sticks to built-in modules.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import os
import resource
import select
import stat
import time

from judge.execution.posix import process_tree, wire
from judge.execution.stderr import KeptStderr

# However busy the machine is, a program gets no more than this many times its wall limit.
STARVATION_FACTOR = 10
# A compiler may run this long. Measuring it every 10 ms would slow it down by a third.
PATIENT_LIMIT = 120
PATIENT_SAMPLE_SECONDS = 0.25
ENVIRONMENT = dict(os.environb)
ENDINGS = (_signal.SIGTERM, _signal.SIGINT, _signal.SIGHUP)
IGNORED_BY_PYTHON = (_signal.SIGPIPE, _signal.SIGXFSZ)


class Stderr:
    """A pipe that never fills."""

    def __init__(self, kept_bytes: int) -> None:
        self.reader, self.writer = os.pipe()
        os.set_blocking(self.reader, False)
        self.kept = KeptStderr(kept_bytes)

    def drain(self) -> None:
        try:
            data = os.read(self.reader, 1 << 16)
        except BlockingIOError:
            return
        self.kept.add(data)

    def close(self) -> bytes:
        self.drain()
        os.close(self.reader)
        os.close(self.writer)
        return self.kept.whole()


class Supervisor:
    def __init__(self, request: "wire.Request", stdin: int, stdout: int, stderr: Stderr) -> None:
        argv, environment, folder, self.output_file, limits, self.most_tasks, _ = request
        self.cpu_limit, self.wall_limit, self.memory_limit, self.output_limit = limits
        self.stdout = stdout
        self.stderr = stderr
        os.chdir(folder)
        try:  # noqa: SIM105 (contextlib is not built in)
            set_limit(resource.RLIMIT_STACK, self.memory_limit)
        except (ValueError, OSError):  # macOS: the program inherits what `runner.py` arranged
            pass
        self.largest_file = set_limit(resource.RLIMIT_FSIZE, self.output_limit + 1)
        self.started = time.monotonic()
        pid = spawn_program(argv, environment, [stdin, stdout, stderr.writer])
        self.tree = process_tree.ProcessTree(pid)
        if stat.S_ISFIFO(os.fstat(stdout).st_mode):
            os.dup2(stdin, stdout, inheritable=False)  # or its reader would never see the end

    def supervise(self, child_ended: int) -> "wire.Reply":
        try:
            stopped = self._wait(child_ended)
            wall = time.monotonic() - self.started
        finally:
            self.tree.kill()
        if (size := self._output_size()) > self.output_limit:
            stopped = "output"
        elif size >= self.largest_file:
            raise ValueError("its output reached the size that `ulimit -f` allows")
        tree = self.tree
        return tree.exit_code or 0, tree.reaped_cpu, wall, tree.peak_memory(), stopped

    def _wait(self, child_ended: int) -> "wire.Stopped":
        is_patient = self.cpu_limit >= PATIENT_LIMIT
        interval = PATIENT_SAMPLE_SECONDS if is_patient else process_tree.SAMPLE_SECONDS
        due = self.started + interval
        while True:
            sources = [child_ended, self.stderr.reader, wire.LAUNCHER_FD]
            ready = select.select(sources, [], [], max(0, due - time.monotonic()))[0]
            if self.stderr.reader in ready:
                self.stderr.drain()
            if child_ended in ready:
                os.read(child_ended, 4096)
                self.tree.reap()
                if self.tree.exit_code is not None:
                    return ""
            if wire.LAUNCHER_FD in ready:  # the judge says stop, or it is gone
                return "wall"
            if time.monotonic() >= due:
                if limit := self._broken_limit():
                    return limit
                due = time.monotonic() + interval

    def _broken_limit(self) -> "wire.Stopped":
        if self.most_tasks and self.tree.count_tasks() > self.most_tasks:
            return "process"
        cpu, memory = self.tree.sample()
        overtime = time.monotonic() - self.started - self.wall_limit
        if memory > self.memory_limit:
            return "memory"
        if self._output_size() > self.output_limit:
            return "output"
        if cpu > self.cpu_limit:
            return "cpu"
        if overtime > 0 and overtime > min(
            self.tree.seconds_queued(), STARVATION_FACTOR * self.wall_limit
        ):
            return "wall"
        return ""

    def _output_size(self) -> int:
        size = os.fstat(self.stdout).st_size
        if self.output_file and os.path.isfile(self.output_file):
            return max(size, os.path.getsize(self.output_file))
        return size


def set_limit(kind: int, wanted: int) -> int:
    """Set our own soft limit, which the next child inherits, as near as we may."""
    current, hard = resource.getrlimit(kind)
    soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != current:
        resource.setrlimit(kind, (soft, hard))
    return soft


def spawn_program(argv: list[str], environment: dict[str, str], streams: list[int]) -> int:
    return process_tree.spawn_apart(
        argv,
        ENVIRONMENT | {os.fsencode(name): os.fsencode(text) for name, text in environment.items()},
        file_actions=[(os.POSIX_SPAWN_DUP2, fd, target) for target, fd in enumerate(streams)],
        setsigdef=IGNORED_BY_PYTHON,
    )


def serve(endings: tuple[int, ...] = ENDINGS) -> None:
    judge = _socket.socket(fileno=wire.LAUNCHER_FD)
    process_tree.adopt_orphans()
    set_limit(resource.RLIMIT_CORE, 0)
    child_ended, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    _signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    _signal.signal(_signal.SIGCHLD, lambda *_: None)
    for signal in endings:
        _signal.signal(signal, _signal.default_int_handler)
    try:
        while True:
            request, streams = wire.receive(judge)
            if request is not wire.STOP:  # a stop has done its work by arriving
                wire.send(judge, execute(request, streams, child_ended))
    except (EOFError, ConnectionError, KeyboardInterrupt):
        os._exit(0)


def execute(request: "wire.Request", streams: list[int], child_ended: int) -> object:
    stdin, stdout = streams
    *_, stderr_bytes = request
    stderr = Stderr(stderr_bytes)
    try:
        supervisor = Supervisor(request, stdin, stdout, stderr)
        reply: wire.Reply | str = supervisor.supervise(child_ended)
    except (OSError, ValueError) as error:
        reply = getattr(error, "strerror", None) or str(error)
    finally:
        os.close(stdin)
        os.close(stdout)
    return reply, stderr.close()
