"""Counts the steps from line to line in each forked copy of a script. tracing.py has the format.

It runs before fork_server.py, in the same interpreter, which may be PyPy or as old as Python 3.8.
"""

from __future__ import annotations

import atexit
import os
import sys

SCRIPT = globals()["SCRIPT"]  # given by tracing.py; with a grader, it is not the one that is run
MOST_STEPS = 20_000  # a program that fills a large table first would be too slow to follow

counts: dict[tuple[int, int], int] = {}
steps = previous = 0


def on_call(frame, event, argument):  # type: ignore[no-untyped-def]
    return on_step if frame.f_code.co_filename == SCRIPT else None


def on_step(frame, event, argument):  # type: ignore[no-untyped-def]
    global steps, previous
    step = previous, frame.f_lineno or 0
    counts[step] = counts.get(step, 0) + 1
    steps, previous = steps + 1, step[1]
    if steps > MOST_STEPS:
        sys.settrace(None)
    return on_step


def write_counts() -> None:
    words = (f" {source}>{target}:{count}" for (source, target), count in counts.items())
    os.ftruncate(2, 0)
    os.lseek(2, 0, os.SEEK_SET)
    os.write(2, ("reached" + "".join(words)).encode())


def begin() -> None:
    atexit.register(write_counts)
    if "threading" in sys.modules:
        sys.modules["threading"].settrace(on_call)
    sys.settrace(on_call)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=begin)
