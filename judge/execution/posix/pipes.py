"""One direction of a dialogue: a pipe that joins two programs, or one that passes through us.

We keep a copy of every end that a program gets. So no program dies of SIGPIPE, and a listener
sees the end of its input only after `release`. That is how we know who ended first.
"""

import fcntl
import os
import select
import sys
import termios
from collections.abc import Callable, Container
from contextlib import suppress

from judge.files import CHUNK

BACKLOG = 1 << 20
BACKED_UP_BYTES = 8192  # half of the smallest pipe


class Pipe:
    """The kernel carries the bytes. We read only what is said after the listener has ended."""

    def __init__(self) -> None:
        self.bytes_seen = 0
        self._listener_ended = False
        self._open: list[int] = []
        self._tap, self.speaker_end = self._new_pipe()
        self.listener_end = self._tap
        self._dry = False  # every writer has closed it

    def register(self, poll: "select.poll") -> None:
        if self._listener_ended and not self._dry:
            poll.register(self._tap, select.POLLIN)

    def pump(self, ready: Container[int]) -> None:
        if self._tap in ready:
            self._read()

    def is_backed_up(self) -> bool:
        count = fcntl.ioctl(self.listener_end, termios.FIONREAD, bytes(4))
        return int.from_bytes(count, sys.byteorder) >= BACKED_UP_BYTES

    def release(self) -> None:
        self._close(self.speaker_end)

    def drain(self) -> None:
        self._listener_ended = True

    def close(self) -> None:
        while self._open:
            os.close(self._open.pop())

    def _read(self) -> bytes:
        data = os.read(self._tap, CHUNK)
        self.bytes_seen += len(data)
        self._dry = not data
        return data

    def _new_pipe(self) -> tuple[int, int]:
        ends = os.pipe()
        self._open += ends
        return ends

    def _close(self, end: int) -> None:
        if end in self._open:
            self._open.remove(end)
            os.close(end)


class RecordedPipe(Pipe):
    """We read everything, show it to `record`, and write it to a second pipe."""

    def __init__(self, record: Callable[[bytes], None]) -> None:
        super().__init__()
        self._record = record
        self._backlog = b""
        self.listener_end, self._feed = self._new_pipe()
        os.set_blocking(self._feed, False)

    def register(self, poll: "select.poll") -> None:
        if not self._dry and (self._listener_ended or len(self._backlog) < BACKLOG):
            poll.register(self._tap, select.POLLIN)
        if self._backlog and not self._listener_ended:
            poll.register(self._feed, select.POLLOUT)

    def pump(self, ready: Container[int]) -> None:
        if self._tap in ready and (data := self._read()):
            self._record(data)
            self._backlog += data
        if self._listener_ended:
            self._backlog = b""
        elif self._backlog:
            with suppress(BlockingIOError):
                self._backlog = self._backlog[os.write(self._feed, self._backlog) :]
        if self._dry and not self._backlog:
            self._close(self._feed)
