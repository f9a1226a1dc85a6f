"""Worker processes that run the judge's own code, for work that threads cannot share.

They are trusted, so messages are pickled. They are not forked, since the judge has threads, and
Windows cannot fork.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from judge.errors import Cancelled, JudgeError
from judge.execution.background import apart

_BOOT = "import sys; sys.path[:] = sys.argv[2:]; from judge.execution.crew import work; work()"
_LEAVING_SECONDS = 5


class Crew:
    """Each worker calls `serve(link)` of the module. They start at once, to load it meanwhile."""

    def __init__(self, module: str, size: int) -> None:
        self.size = size
        self._messages: SimpleQueue[tuple[int, object]] = SimpleQueue()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._assigned = 0
        self._cores: list[int] = []
        argv = [sys.executable, "-P", "-c", _BOOT, module, *sys.path]
        for number in range(size):
            pipe = subprocess.PIPE
            self._workers.append(subprocess.Popen(argv, stdin=pipe, stdout=pipe, **apart()))
            threading.Thread(target=self._listen, args=(number,), daemon=True).start()

    def assign(self, message: object) -> None:
        """To the next worker. Each gets one message."""
        pipe = self._workers[self._assigned].stdin
        assert pipe
        with suppress(OSError):
            self._keep_on_one_core(self._assigned)
        self._assigned += 1
        with suppress(OSError):  # `receive` tells that it has ended
            pickle.dump(message, pipe)
            pipe.flush()

    def _keep_on_one_core(self, number: int) -> None:
        """A worker and its programs take turns, and to wake another core for each turn is slow.

        The first gets the core that we are on, since the system has found that one free.
        """
        if sys.platform == "linux":
            if not self._cores:
                ours = int(Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[36])
                self._cores = sorted(os.sched_getaffinity(0), key=lambda core: core != ours)
            core = self._cores[number % len(self._cores)]
            os.sched_setaffinity(self._workers[number].pid, [core])

    def receive(self, seconds: float) -> tuple[int, Any] | None:
        """The number of a worker, and its message."""
        try:
            number, message = self._messages.get(timeout=seconds)
        except Empty:
            return None
        if message is None:
            raise JudgeError("a worker process of the search ended unexpectedly")
        return number, message

    def close(self) -> None:
        """It returns when the workers and their programs are gone."""
        for number, worker in enumerate(self._workers):
            assert worker.stdin
            with suppress(OSError):
                worker.stdin.close()
            if number >= self._assigned:
                worker.kill()
        while self._workers:
            worker = self._workers.pop()
            try:
                worker.wait(_LEAVING_SECONDS)
            except subprocess.TimeoutExpired:
                worker.kill()
                worker.wait()

    def _listen(self, number: int) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError, IndexError):
            pipe = self._workers[number].stdout
            assert pipe
            with pipe:
                while True:
                    self._messages.put((number, pickle.load(pipe)))
        self._messages.put((number, None))


class Link:
    """A worker's side of its pipes."""

    def __init__(self) -> None:
        self._inward, self._outward = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        os.dup2(2, 1)  # nothing that is printed may get among the messages
        self.is_ending = False

    def receive(self) -> Any:
        return pickle.load(self._inward)

    def send(self, message: object) -> None:
        self._outward.write(pickle.dumps(message))
        self._outward.flush()

    def end_with_the_judge(self, clean_up: Callable[[], None]) -> None:
        """When the judge hangs up or dies, this process ends, whatever it is doing."""

        def watch() -> None:
            try:
                self._inward.read()
                self.is_ending = True
                clean_up()
            finally:
                os._exit(0)

        threading.Thread(target=watch).start()


def work() -> None:
    link = Link()
    try:
        import_module(sys.argv[1]).serve(link)
    except (EOFError, BrokenPipeError, Cancelled):
        pass  # the judge has no more use for it
    except BaseException:
        if not link.is_ending:  # otherwise it only tripped over the clean-up
            sys.excepthook(*sys.exc_info())
            os._exit(1)
    if threading.active_count() == 1:
        os._exit(0)
