"""Noticing that the disk was nearly full, even if only for a moment."""

import os
import shutil
import sys
import threading
from pathlib import Path

from judge.model import MIB

_FEW_BYTES, _FEW_FILES = 64 * MIB, 2000  # about what a program can use up between two looks
_PAUSE_SECONDS = 0.01


class DiskWatch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen = 0
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    @property
    def shortages(self) -> int:
        """A count that has grown if the disk has been nearly full since it was last read."""
        self._look()
        return self._seen

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._closed.wait(_PAUSE_SECONDS):
            self._look()

    def _look(self) -> None:
        is_short = shutil.disk_usage(self._folder).free < _FEW_BYTES
        if sys.platform != "win32":
            disk = os.statvfs(self._folder)
            is_short |= disk.f_files > 0 and disk.f_favail < _FEW_FILES  # 0: it does not count them
        self._seen += is_short
