"""`judge run --watch` as a board. Each key that does something runs an ordinary command."""

import argparse
import os
import shlex
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from judge.cli.prompts import ask
from judge.commands.selection import Selection
from judge.commands.solving.board import Board
from judge.commands.solving.run import RunOptions
from judge.engine.session import Session
from judge.errors import Cancelled, JudgeError, describe_error
from judge.events import Listener, Notice
from judge.execution.attached import run_tool
from judge.execution.shell import typed_command
from judge.files import shown
from judge.report.board import BoardReport
from judge.report.command_line import command_words, exact_case
from judge.report.console import open_console, say

if TYPE_CHECKING:
    from judge.report.board_screen import BoardScreen, Request


def show_board(args: argparse.Namespace, chosen: RunOptions) -> int:
    assert chosen.selection.workspace
    board = Board(chosen.selection.workspace, chosen)
    if not _takes_keys():
        _follow(board, args, BoardReport())
        return 0
    from judge.report.board_screen import BoardScreen

    screen = BoardScreen(board.wake)
    while True:
        _catch_suspension(screen)
        with screen.shown():
            _follow(board, args, screen)
        _catch_suspension(None)
        if not screen.request or screen.request.action == "quit":
            return 0
        try:
            _carry_out(screen.request, chosen.selection)
        except (JudgeError, OSError) as error:
            say(f"judge: {describe_error(error)}", stderr=True)
            _pause()


def _takes_keys() -> bool:
    """A job in the background would be stopped as soon as it read one."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or open_console().is_dumb_terminal:
        return False
    if sys.platform != "win32":
        with suppress(OSError):  # it is not the controlling terminal
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


def _follow(board: Board, args: argparse.Namespace, listener: Listener) -> None:
    while not board.wake.is_set():
        try:
            with Session(args.jobs, args.sandbox) as session, suppress(Cancelled):
                session.listen(listener)
                board.judge(session)
        except BrokenPipeError:
            raise
        except (JudgeError, OSError) as error:
            listener(Notice(describe_error(error), "error"))
        board.wait()


def _catch_suspension(screen: "BoardScreen | None") -> None:
    """The terminal must be restored before the process stops."""
    if sys.platform != "win32":
        handler = (lambda *_: screen.ask_for("suspend")) if screen else signal.SIG_DFL
        signal.signal(signal.SIGTSTP, handler)


def _carry_out(request: "Request", selection: Selection) -> None:
    action, (row, case) = request
    if action == "suspend":
        if sys.platform != "win32":
            os.killpg(os.getpgrp(), signal.SIGTSTP)  # as the terminal would, so `make` stops too
        return
    assert row
    file = row.solution or row.untouched
    if action == "add":  # it takes no flags about the problem
        own = Selection(selection.workspace, build=selection.build, sandbox=selection.sandbox)
        _run_judge(command_words("add", row.solution or Path(row.entry.id), own))
    elif action == "edit" and file:
        _edit(file)
    elif not row.solution:
        advice = "press e to write one" if file else f"`judge new {row.entry.id}` starts one"
        raise JudgeError(f"{row.entry.id} has no solution yet; {advice}")
    elif action == "open":
        name = exact_case(case.case.name) if case else None
        _run_judge(command_words("run", row.solution, selection, case=name, verbose=True))
    else:  # `submit` asks before it sends
        command = "stress" if action == "search" else "submit"
        _run_judge(command_words(command, row.solution, selection))


def _run_judge(words: list[str]) -> None:
    say(f"\n$ {typed_command(['judge', *words])}", "bold")
    run_tool([sys.executable, "-P", "-m", "judge", *words])
    _pause()


def _edit(file: Path) -> None:
    on_windows = sys.platform == "win32"
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    try:
        words = shlex.split(editor or ("notepad" if on_windows else "vi"), posix=not on_windows)
    except ValueError as error:
        raise JudgeError(f"EDITOR is not a command: {str(error).lower()}") from None
    if not (program := shutil.which(editor) or shutil.which(words[0].strip('"'))):
        raise JudgeError(f"{words[0]}: no such editor; set the variable EDITOR")
    arguments = [] if shutil.which(editor) else words[1:]  # its path may hold spaces
    if status := run_tool([program, *arguments, str(file.absolute())]):
        raise JudgeError(f"{shown(file)}: the editor ended with status {status}")


def _pause() -> None:
    """A Ctrl-C that came too late for a search must not end the board."""

    def go_on(*_: object) -> None:
        raise EOFError

    previous = signal.signal(signal.SIGINT, go_on)
    try:
        with suppress(JudgeError):  # the end of the input is as good as Enter
            ask("\nPress Enter to return to the board. ", "")
    finally:
        signal.signal(signal.SIGINT, previous)
