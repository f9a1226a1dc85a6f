"""Work that goes on after the judge has ended, and must not slow a solution that is being timed."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_QUIET: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)


def start_apart(argv: Sequence[str], folder: Path | None = None) -> "subprocess.Popen[bytes]":
    """It neither prints here nor dies with our Ctrl-C."""
    return subprocess.Popen(argv, cwd=folder, **apart(), **_QUIET)


def apart() -> dict[str, Any]:
    """The options of `Popen` for a process that our Ctrl-C does not reach."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


def start_in_background(argv: Sequence[str], folder: Path) -> None:
    """The command is a Python program that begins with `leave_the_judge`."""
    process = start_apart(argv, folder)
    if sys.platform != "win32":
        process.wait()


def leave_the_judge() -> None:
    if sys.platform == "win32":
        from judge.execution.windows.api import become_idle

        become_idle()
    elif os.fork():  # so that the judge has no child to wait for
        os._exit(0)
    else:
        os.nice(19)
