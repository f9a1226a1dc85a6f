"""Running a program on the user's own terminal, with no limits, as `./a.out` would."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, NamedTuple

from judge.errors import JudgeError
from judge.execution.runner import Command

TIDYING_SECONDS = 3


class Ending(NamedTuple):
    status: int  # as a shell would report it
    crash: str = ""  # what killed it


def run_attached(command: Command, stdin: IO[bytes] | None = None) -> Ending:
    environment = os.environ | dict(command.environment)
    try:
        with _leaving_ctrl_c_to_it():
            status = subprocess.call(
                _prepared(command), stdin=stdin, cwd=command.folder, env=environment
            )
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise JudgeError(f"{command.argv[0]}: cannot be run: {reason}") from None
    return _ending(status)


def run_tool(argv: Sequence[str]) -> int:
    """Such as an editor. If we are told to end, it first gets time to tidy up."""
    with _terminal_kept(), _leaving_ctrl_c_to_it(), subprocess.Popen(argv) as process:
        try:
            return process.wait()
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(TIDYING_SECONDS)
            process.kill()


@contextmanager
def _leaving_ctrl_c_to_it() -> Iterator[None]:
    """Ctrl-C reaches the program by itself, and a debugger goes on after it."""
    previous = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


if sys.platform == "win32":
    from contextlib import AbstractContextManager, nullcontext

    from judge.execution.windows import crashes, starting

    def _terminal_kept() -> AbstractContextManager[None]:
        return nullcontext()

    def _prepared(command: Command) -> str:
        starting.silence_error_dialogs()
        return starting.command_line(command.argv)

    def _ending(status: int) -> Ending:
        if status == crashes.INTERRUPTED:
            raise KeyboardInterrupt
        return Ending(crashes.exit_code(status), crashes.crash_name(status))

else:
    import termios

    from judge.execution.posix.stack import with_deep_stack

    @contextmanager
    def _terminal_kept() -> Iterator[None]:
        """An editor that is ended by a signal may leave the terminal in its own mode."""
        modes = termios.tcgetattr(sys.stdin)
        try:
            yield
        finally:
            with suppress(termios.error):  # the terminal has gone
                termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

    def _prepared(command: Command) -> list[str]:
        return with_deep_stack(command.argv, command.memory_bytes)

    def _ending(status: int) -> Ending:
        if status == -signal.SIGINT:
            raise KeyboardInterrupt
        return Ending(128 - status, signal.Signals(-status).name) if status < 0 else Ending(status)
