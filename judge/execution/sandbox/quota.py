"""Stopping a confined program that fills the disk. The kernel limits only each single file."""

import errno
import os
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge.execution.posix.process_tree import Monitor
from judge.execution.posix.runner import Launcher, Process
from judge.model import MIB, Execution

MOST_FILES = 20_000
_SPARE_BYTES = 64 * MIB  # beside twice the output limit
_PAUSE_SECONDS = 0.02
_BLOCK = 512


class Rationed(Process):
    """A process whose folder may grow only so far."""

    def __init__(self, process: Process, folder: Path) -> None:
        super().__init__(process.runner, process.launcher, process.command)
        self.overdrawn = False
        self._folder = folder
        self._allowed: int | None = None

    def wait(self) -> Execution:
        execution = super().wait()
        return execution._replace(stopped="output", crash="") if self.overdrawn else execution

    def holds_too_much(self) -> bool:
        """What it holds at the first look is free, since a checker is given large files."""
        size = 0
        for count, file in enumerate(self._files()):
            size += file.st_blocks * _BLOCK
            if count > MOST_FILES:
                return True
        if self._allowed is None:
            self._allowed = size + 2 * self.command.output_bytes + _SPARE_BYTES
        return size > self._allowed

    def _files(self) -> Iterator[os.stat_result]:
        """They come and go while we look."""
        folders = [str(self._folder)]
        while folders:
            with (
                suppress(FileNotFoundError, NotADirectoryError),
                os.scandir(folders.pop()) as found,
            ):
                for entry in found:
                    with suppress(FileNotFoundError):
                        yield entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        for pid in Monitor(self.launcher.parent_of_programs).living():
            yield from _deleted_but_open(pid)


def _deleted_but_open(pid: int) -> Iterator[os.stat_result]:
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as found:
        for entry in found:
            if stat.S_ISREG((file := entry.stat()).st_mode) and not file.st_nlink:
                yield file


class Quota:
    """One thread looks at all running programs in turn."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[Launcher, Rationed] = {}
        self._closed = threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    def watch(self, process: Process, folder: Path) -> Process:
        rationed = Rationed(process, folder)
        with self._lock:
            self._running[process.launcher] = rationed
        return rationed

    def forget(self, launcher: Launcher) -> None:
        with self._lock:
            self._running.pop(launcher, None)

    def close(self) -> None:
        self._closed.set()

    def _patrol(self) -> None:
        pause = _PAUSE_SECONDS
        while not self._closed.wait(pause):
            started = time.thread_time()
            with self._lock:
                running = list(self._running.values())
            for process in running:
                self._inspect(process)
            pause = max(_PAUSE_SECONDS, 10 * (time.thread_time() - started))

    def _inspect(self, process: Rationed) -> None:
        try:
            overdrawn = process.holds_too_much()
        except OSError as error:  # a folder that it has locked, or nested too deeply to follow
            overdrawn = error.errno in (errno.EACCES, errno.ENAMETOOLONG)
        with self._lock:  # by now its launcher may be running another program
            if overdrawn and self._running.get(process.launcher) is process:
                process.overdrawn = True
                process.stop()
