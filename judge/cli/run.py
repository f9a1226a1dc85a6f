import argparse
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from typing import NoReturn

from judge.cli import options
from judge.cli.inputs import input_file
from judge.cli.outputs import STANDARD_OUTPUT, errors_reported, report_destination, write_report
from judge.commands.solving.run import RunOptions, exit_status, run
from judge.engine.session import Session
from judge.errors import Cancelled, JudgeError, describe_error
from judge.events import Listener
from judge.model import RunResult


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help="a problem id or a file (default: all)")
    choose = parser.add_mutually_exclusive_group().add_argument
    choose("--case", action="append", metavar="GLOB", help="only these cases; may be repeated")
    choose("--input", metavar="FILE|-", help="show the output for this input, which has no answer")
    add("-v", "--verbose", action="store_true", help="show each case's input, output and stderr")
    add("-x", "--fail-fast", action="store_true", help="stop at the first failing case")
    add("--watch", action="store_true", help="judge after each save; alone, show a contest board")
    add("--json", type=report_destination, metavar="FILE|-", help="write a JSON report")
    add("--junit", type=report_destination, metavar="FILE", help="write a JUnit report")
    options.add_problem_flags(parser)
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    chosen = RunOptions(
        options.selection_from(args, args.targets),
        tuple(args.case or ()),
        args.fail_fast,
        subcases="all" if args.json or args.junit else "highlights",
        verbose=args.verbose or bool(args.input),
    )
    with errors_reported(args.json), input_file(args.input) as given:
        chosen = chosen._replace(input=given)
        if args.watch:
            _watch(args, chosen)
        return exit_status(_judge(args, chosen, lambda session: run(session, chosen)))


def _judge(
    args: argparse.Namespace, chosen: RunOptions, command: Callable[[Session], list[RunResult]]
) -> list[RunResult]:
    with Session(args.jobs, args.sandbox) as session, ExitStack() as reports:

        @cache
        def report() -> Listener:
            """It is made at the first event, so that rich loads while the compiler is at work."""
            from judge.report.terminal import TerminalReport

            stderr = STANDARD_OUTPUT in (args.json, args.junit)
            terminal = TerminalReport(
                chosen.selection, stderr=stderr, verbose=chosen.verbose, abridged=not args.verbose
            )
            return reports.enter_context(terminal)

        session.listen(lambda event: report()(event))
        runs = command(session)
    if args.json:
        from judge.report import json_report

        write_report(args.json, json_report.report(runs))
    if args.junit:
        from judge.report import junit

        write_report(args.junit, junit.report(runs))
    return runs


def _watch(args: argparse.Namespace, chosen: RunOptions) -> NoReturn:
    from judge.commands.solving.board import wants_board
    from judge.commands.solving.watch import Watch
    from judge.report.console import open_console, say

    if wants_board(chosen) and not (args.json or args.junit):
        _show_board(args, chosen)
    watch = Watch(chosen)
    while True:
        open_console(stderr=True).clear()
        try:
            _judge(args, chosen, watch.judge)
        except Cancelled:
            say("a file changed; starting again", "dim", stderr=True)
        except BrokenPipeError:
            raise
        except (JudgeError, OSError) as error:
            if not watch.files:  # a mistake in the command is not worth waiting on
                raise
            say(f"judge: {describe_error(error)}", stderr=True)
        say("\nwatching for changes; Ctrl-C stops", "dim", stderr=True)
        watch.wait()


def _show_board(args: argparse.Namespace, chosen: RunOptions) -> NoReturn:
    from judge.commands.solving.board import Board
    from judge.report.board import BoardReport
    from judge.report.console import open_console, say

    assert chosen.selection.workspace
    board = Board(chosen.selection.workspace, chosen)
    while True:
        try:
            with Session(args.jobs, args.sandbox) as session, suppress(Cancelled):
                session.listen(BoardReport())
                board.judge(session)
        except BrokenPipeError:
            raise
        except (JudgeError, OSError) as error:  # the old verdicts must not stay on the screen
            open_console().clear()
            say(f"judge: {describe_error(error)}\nwatching for changes; Ctrl-C stops")
        board.wait()
