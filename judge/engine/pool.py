"""Threads that work ahead of their reader.

concurrent.futures would do, but importing it takes a tenth of a whole one-case run.
"""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Generic, TypeVar

from judge.execution.runner import WAKE_SECONDS

Item = TypeVar("Item")
Result = TypeVar("Result")

LOOKAHEAD = 4  # items queued for each thread, so that one slow item does not idle the others


class Task(Generic[Result]):
    def __init__(self, work: Callable[[], Result]) -> None:
        self.wanted = True
        self._work = work
        self._error: BaseException | None = None
        self._unfinished = threading.Lock()
        self._unfinished.acquire()

    def run(self) -> None:
        try:
            if self.wanted:
                self._result = self._work()
        except BaseException as error:
            self._error = error
        self._unfinished.release()

    def result(self) -> Result:
        while not self._unfinished.acquire(timeout=WAKE_SECONDS):
            pass
        if self._error:
            raise self._error
        return self._result


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._threads: list[threading.Thread] = []
        self._queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._closed = False

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], ahead: int = 0
    ) -> Generator[Result, None, None]:
        if self._size == 1:  # handing over between threads would only cost time
            yield from map(function, items)
            return
        waiting, ahead = iter(items), ahead or LOOKAHEAD * self._size
        tasks: deque[Task[Result]] = deque()
        try:
            while True:
                for item in islice(waiting, ahead - len(tasks)):
                    tasks.append(Task(partial(function, item)))
                    self._submit(tasks[-1].run)
                if not tasks:
                    return
                yield tasks.popleft().result()
        finally:
            for task in tasks:
                task.wanted = False

    def close(self) -> None:
        """Drop the work that has not begun, and wait for the rest."""
        self._closed = True
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            thread.join()

    def _submit(self, work: Callable[[], None]) -> None:
        self._queue.put(work)
        if len(self._threads) < self._size:
            thread = threading.Thread(target=self._serve, daemon=True)
            thread.start()
            self._threads.append(thread)

    def _serve(self) -> None:
        while (work := self._queue.get()) and not self._closed:
            work()
