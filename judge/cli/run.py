import argparse
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache

from judge.cli import options
from judge.cli.inputs import input_file
from judge.cli.outputs import (
    errors_reported,
    event_lines,
    is_stdout_taken,
    report_destination,
    write_report,
)
from judge.commands.solving.run import RunOptions, exit_status, run
from judge.engine.session import Session
from judge.errors import Cancelled, JudgeError, describe_error
from judge.events import Listener, Notice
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
    options.add_events_flag(parser)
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
    with errors_reported(args.json), event_lines(args) as events, input_file(args.input) as given:
        chosen = chosen._replace(input=given)
        if args.watch:
            return _watch(args, chosen, events)
        return exit_status(_judge(args, chosen, events, lambda session: run(session, chosen)))


def _judge(
    args: argparse.Namespace,
    chosen: RunOptions,
    events: Listener,
    command: Callable[[Session], list[RunResult]],
) -> list[RunResult]:
    with Session(args.jobs, args.sandbox) as session, ExitStack() as reports:

        @cache
        def report() -> Listener:
            """It is made at the first event, so that rich loads while the compiler is at work."""
            from judge.report.terminal import TerminalReport

            stderr = is_stdout_taken(args)
            terminal = TerminalReport(
                chosen.selection, stderr=stderr, verbose=chosen.verbose, abridged=not args.verbose
            )
            return reports.enter_context(terminal)

        session.listen(lambda event: report()(event))
        session.listen(events)
        runs = command(session)
    if args.json:
        from judge.report import json_report

        write_report(args.json, json_report.report(runs))
    if args.junit:
        from judge.report import junit

        write_report(args.junit, junit.report(runs))
    return runs


def _watch(args: argparse.Namespace, chosen: RunOptions, events: Listener) -> int:
    from judge.commands.solving.board import wants_board
    from judge.commands.solving.watch import Watch
    from judge.report.console import open_console, say

    if wants_board(chosen) and not (args.json or args.junit or args.events):
        from judge.cli.board import show_board

        return show_board(args, chosen)
    watch = Watch(chosen)
    while True:
        open_console(stderr=True).clear()
        try:
            _judge(args, chosen, events, watch.judge)
        except Cancelled:
            say("a file changed; starting again", "dim", stderr=True)
        except BrokenPipeError:
            raise
        except (JudgeError, OSError) as error:
            if not watch.files:  # a mistake in the command is not worth waiting on
                raise
            events(Notice(describe_error(error), "error"))
            say(f"judge: {describe_error(error)}", stderr=True)
        say("\nwatching for changes; Ctrl-C stops", "dim", stderr=True)
        watch.wait()
