"""What the judge asks of an operating system: to run programs, measure them and end them."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple, Protocol

from judge.model import MIB, Execution, Message

NOTHING = Path(os.devnull)
WAKE_SECONDS = 0.1  # the main thread waits in such steps: on Windows, Ctrl-C ends no wait
# Where the stack cannot follow the memory limit. Apple's linker accepts no more.
FIXED_STACK_BYTES = 512 * MIB
# Of Python's variables only these pass: the others change buffering, asserts or tracebacks.
_PYTHON_LOCATIONS = ("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE")


class Access(NamedTuple):
    """What a confined program sees, beside the system's own files and its working folder."""

    reads: tuple[Path, ...] = ()
    writes: tuple[Path, ...] = ()  # only for a build; the first is its own folder


class Command(NamedTuple):
    """A program to run, and the points at which it is cut off."""

    argv: tuple[str, ...]
    folder: Path
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    output_bytes: int
    environment: tuple[tuple[str, str], ...] = ()
    output_file: str = ""  # held to the output limit too
    stderr_bytes: int = 16 * 1024  # kept at each end
    access: Access | None = None  # set in the sandbox
    most_tasks: int = 0  # processes and threads; 0 for no limit


class Meeting(NamedTuple):
    """A solution and an interactor, to be joined by their standard streams."""

    solution: Command
    interactor: Command
    accepts: Callable[[Execution], bool]  # if the interactor did not, the solution is stopped


class Dialogue(NamedTuple):
    solution: Execution
    interactor: Execution
    interactor_ended_first: bool
    stalled: bool  # the solution was stopped because neither side would speak
    transcript: tuple[Message, ...]
    flooded: bool  # the solution would not stop writing; the interactor's end then means nothing


class TooManyTurns(Exception):
    """A recorded dialogue was given up, as the caller asked."""


class Runner(Protocol):
    """Thread-safe. When a call returns, every process that it started is gone."""

    jobs: int  # how many programs should run at once

    def run(self, command: Command, stdin: Path = NOTHING, stdout: Path = NOTHING) -> Execution: ...

    def converse(self, meeting: Meeting, recorded_turns: float) -> Dialogue:
        """With no `recorded_turns` there is no transcript, and the judge adds no delay.

        Otherwise a dialogue that grows longer than that raises TooManyTurns.
        """

    def cancel(self) -> None:
        """Kill whatever is running and refuse anything more. Safe from any thread."""

    def close(self) -> None:
        """Cancel, and return once every program is gone."""


def open_runner(jobs: int | None) -> Runner:
    """The back end for this system. By default there is one job for each core."""
    if sys.platform == "win32":
        from judge.execution.windows.runner import WindowsRunner as SystemRunner
    else:
        from judge.execution.posix.runner import PosixRunner as SystemRunner

    return SystemRunner(jobs)


def inherited_environment() -> dict[str, str]:
    """What a program gets of the judge's own environment."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PYTHON") or name in _PYTHON_LOCATIONS
    }


def own_cpu_limit(seconds: float) -> AbstractContextManager[None]:
    """Raise TimeoutError in a block of the judge's own code that computes for too long.

    Only the main thread can be interrupted; in any other this does nothing.
    """
    if threading.current_thread() is not threading.main_thread():
        return nullcontext()
    if sys.platform == "win32":
        from judge.execution.windows.alarm import cpu_alarm
    else:
        from judge.execution.posix.signals import cpu_alarm

    return cpu_alarm(seconds)
