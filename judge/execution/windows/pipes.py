"""One direction of a dialogue. Windows cannot poll a pipe, so threads do the waiting."""

import _winapi
import msvcrt
import os
import threading
from collections.abc import Callable

from judge.files import CHUNK

BACKLOG = 1 << 20
FEED_BYTES = 8192  # after the relay; small, so that the relay notices a listener that falls behind


class Pipe:
    """The kernel carries the bytes, unless there is a `record` to show them to on the way."""

    def __init__(self, record: Callable[[bytes], None] | None) -> None:
        self.bytes_seen = 0
        self._record = record
        self._released = self._draining = self._passing_on = False
        self._threads: list[threading.Thread] = []
        self.listener_end, self.speaker_end = _new_pipe(FEED_BYTES if record else BACKLOG)
        if record:
            feed = self.speaker_end
            tap, self.speaker_end = _new_pipe(BACKLOG)
            self._in_background(lambda: self._relay(tap, feed, record))

    def is_backed_up(self) -> bool:
        """Only a relay can tell. To peek at the pipe would block while the listener reads."""
        return self._passing_on

    def release(self) -> None:
        if not self._released:
            self._released = True
            os.close(self.speaker_end)

    def drain(self) -> None:
        if not self._draining:
            self._draining = True
            self._in_background(self._discard)

    def close(self) -> None:
        """Once both programs have ended. It waits for their last words."""
        self.release()
        self.drain()
        for thread in self._threads:
            thread.join()

    def _relay(self, tap: int, feed: int, record: Callable[[bytes], None]) -> None:
        while data := os.read(tap, CHUNK):
            self.bytes_seen += len(data)
            record(data)
            self._passing_on = True
            os.write(feed, data)
            self._passing_on = False
        os.close(tap)
        os.close(feed)

    def _discard(self) -> None:
        while data := os.read(self.listener_end, CHUNK):
            if not self._record:
                self.bytes_seen += len(data)
        os.close(self.listener_end)

    def _in_background(self, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, daemon=True))
        self._threads[-1].start()


def _new_pipe(size: int) -> tuple[int, int]:
    """`os.pipe` holds only 4 KiB, and programs that work on Linux would block on it."""
    reader, writer = _winapi.CreatePipe(None, size)
    flags = os.O_BINARY | os.O_NOINHERIT
    return msvcrt.open_osfhandle(reader, flags), msvcrt.open_osfhandle(writer, flags)
