import argparse
import shlex
import sys
from contextlib import suppress

from judge import settings
from judge.asking.consent import confined_session
from judge.cli import options
from judge.cli.examples import ask_for_correction
from judge.cli.outputs import (
    errors_reported,
    event_lines,
    is_stdout_taken,
    report_destination,
    write_report,
)
from judge.cli.prompts import ask, confirm
from judge.cli.shrink import add_common_flags, add_seconds_flag, search_options
from judge.commands.solving.stress import SECONDS, stress
from judge.commands.solving.stress_setup import Ruling, StressOptions
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.report.search import SearchReport
from judge.report.search_json import SearchRecord


def configure(parser: argparse.ArgumentParser) -> None:
    add_common_flags(parser)
    options.add_statement_flag(parser)
    add = parser.add_argument
    add(
        "--generator",
        type=options.existing_path,
        metavar="FILE",
        help="a program that takes a seed and prints an input",
    )
    add(
        "--generator-args",
        type=_words,
        default=(),
        metavar="WORDS",
        help="its arguments; the seed comes last, or in place of {seed}",
    )
    add(
        "--peer",
        type=options.existing_path,
        action="append",
        default=[],
        metavar="FILE",
        help="a program that may be wrong too; peers vote",
    )
    add("--ask", action="store_true", help="have your model.command write the missing programs")
    seed, runs = settings.number(0, 10**15), settings.number(1, 10**12)
    add("--seed", type=options.numeric(seed, int), metavar="N", help="replay an earlier search")
    add("--runs", type=options.numeric(runs, int), metavar="N", help="stop after so many inputs")
    add_seconds_flag(parser, f"stop after this long (default {SECONDS:g}, unless --runs is given)")
    add("--max", action="store_true", help="measure time and memory on the largest inputs")
    add("--json", type=report_destination, metavar="FILE", help="write a report; - is stdout")
    options.add_events_flag(parser)


def main(args: argparse.Namespace) -> int:
    def agrees(question: str) -> bool:
        report.hide_status()
        return confirm(question)

    can_ask = sys.stdin.isatty() and sys.stderr.isatty()
    chosen = StressOptions(
        search_options(args),
        args.generator,
        args.seed,
        args.runs,
        args.max,
        args.statement,
        args.generator_args,
        tuple(args.peer),
        _whose_is_right if can_ask else None,
        ask_for_correction if can_ask else None,
        args.ask,
        agrees if can_ask else None,
    )
    record = SearchRecord()
    report = SearchReport(chosen.search.selection, stderr=is_stdout_taken(args))
    open_session = confined_session if args.ask else Session
    with (
        errors_reported(args.json),
        event_lines(args) as events,
        open_session(args.jobs, args.sandbox) as session,
        report,
    ):
        session.listen(report)
        session.listen(record)
        session.listen(events)
        found = stress(session, chosen)
    if args.json:
        write_report(args.json, record.report())
    return 1 if found else 0


def _words(line: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(line))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error).lower()) from None


def _whose_is_right() -> Ruling | None:
    question = "Which is right: your [s]olution or the [p]eer? (Enter: unsure, or a bad input) "
    with suppress(JudgeError):  # no answer is an answer too
        answer = ask(question, "").strip().lower()
        if answer in ("s", "solution"):
            return "solution"
        if answer in ("p", "peer"):
            return "peers"
    return None
