"""Running a command of the user's own for what it prints, such as that of a language model.

It is no contestant: it keeps the user's environment, and may use any memory and write any file.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, Literal, NamedTuple

from judge.execution.background import apart
from judge.execution.runner import WAKE_SECONDS


class Consulted(NamedTuple):
    status: int
    stopped: Literal["", "time", "size"]
    printed: str
    complaint: str  # its standard error


def consult(
    argv: Sequence[str], given: str, variables: Mapping[str, str], seconds: float, most_bytes: int
) -> Consulted:
    """It starts in an empty folder. Raises OSError if it cannot start."""
    with (
        tempfile.TemporaryDirectory(prefix="prejudge-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(given.encode(errors="replace"))
        stdin.seek(0)
        environment = {**os.environ, "PWD": folder, **variables}
        process = subprocess.Popen(
            argv, stdin=stdin, stdout=stdout, stderr=stderr, cwd=folder, env=environment, **apart()
        )
        deadline = time.monotonic() + seconds
        stopped: Literal["", "time", "size"] = ""
        try:
            while not stopped and process.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(WAKE_SECONDS)
                if _size(stdout) > most_bytes or _size(stderr) > 100 * most_bytes:
                    stopped = "size"
                elif process.returncode is None and time.monotonic() > deadline:
                    stopped = "time"
        finally:
            _end(process)
        texts = (_end_of(file, most_bytes) for file in (stdout, stderr))
        return Consulted(process.returncode, stopped, *texts)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """One that has ended by itself may leave a server behind, for its next call."""
    if process.poll() is None:
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _end_of(file: IO[bytes], most_bytes: int) -> str:
    file.seek(max(_size(file) - most_bytes, 0))
    return file.read(most_bytes).decode(errors="replace").replace("\r\n", "\n")
