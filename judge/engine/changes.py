"""Noticing that a file which a verdict depends on has been saved.

It polls. That copes with editors that save by renaming, and works on network shares and on
Windows drives under WSL, where the kernel sends no events.
"""

import fnmatch
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from judge.problems.names import is_dropping

POLL_SECONDS = 0.1
MOST_CPU_SHARE = 0.1

Snapshot = dict[str, tuple[int, int, int]]


class Watcher:
    """Calls back, once, when the files and folders given to `add` have changed and settled.

    To set `wake` counts as a change.
    """

    def __init__(self, on_change: Callable[[], None], wake: threading.Event | None = None) -> None:
        self._on_change = on_change
        self._wake = wake or threading.Event()
        self._seen: dict[Path, Snapshot] = {}
        self._changed = threading.Event()
        threading.Thread(target=self._poll, daemon=True).start()

    def add(self, paths: Iterable[Path]) -> None:
        self.add_as_seen(snapshots_of(paths))

    def add_as_seen(self, seen: dict[Path, Snapshot]) -> None:
        self._seen = seen | self._seen

    def wait(self) -> None:
        while not self._changed.wait(POLL_SECONDS):  # on Windows, Ctrl-C ends no wait
            pass
        while not self._wake.is_set():  # a save can take several steps
            before = list(map(snapshot_of, self._seen))
            time.sleep(POLL_SECONDS / 2)
            if before == list(map(snapshot_of, self._seen)):
                return

    def _poll(self) -> None:
        while True:
            started = time.thread_time()
            changes = (snapshot_of(path) != seen for path, seen in self._seen.items())
            if self._wake.is_set() or any(changes):
                self._changed.set()
                self._on_change()
                return
            self._wake.wait(max(POLL_SECONDS, (time.thread_time() - started) / MOST_CPU_SHARE))


def snapshots_of(paths: Iterable[Path]) -> dict[Path, Snapshot]:
    return {path: snapshot_of(path) for path in paths}


def snapshot_of(path: Path) -> Snapshot:
    snapshot = {}
    for file in _files(path):
        with suppress(OSError):
            status = os.stat(file)
            snapshot[file] = (status.st_ino, status.st_size, status.st_mtime_ns)
    return snapshot


def _files(path: Path) -> Iterator[str]:
    """A name such as `*.in` stands for the files that match it, now or later."""
    if path.name.startswith("*"):
        with suppress(OSError):
            yield from (
                str(path.parent / name)
                for name in fnmatch.filter(os.listdir(path.parent), path.name)
            )
    elif not os.path.isdir(path):
        yield str(path)
    for folder, folders, files in os.walk(path):
        folders[:] = [name for name in folders if not is_dropping(name)]
        yield from (os.path.join(folder, name) for name in files if not is_dropping(name))
