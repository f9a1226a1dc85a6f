import argparse

from judge import settings
from judge.cli import options
from judge.cli.outputs import STANDARD_OUTPUT, errors_reported, report_destination, write_report
from judge.cli.shrink import add_common_flags, add_seconds_flag, search_options
from judge.commands.solving.stress import SECONDS, StressOptions, stress
from judge.engine.session import Session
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
    seed, runs = settings.number(0, 10**15), settings.number(1, 10**12)
    add("--seed", type=options.numeric(seed, int), metavar="N", help="replay an earlier search")
    add("--runs", type=options.numeric(runs, int), metavar="N", help="stop after so many inputs")
    add_seconds_flag(parser, f"stop after this long (default {SECONDS:g}, unless --runs is given)")
    add("--max", action="store_true", help="measure time and memory on the largest inputs")
    add("--json", type=report_destination, metavar="FILE", help="write a report; - is stdout")


def main(args: argparse.Namespace) -> int:
    chosen = StressOptions(
        search_options(args), args.generator, args.seed, args.runs, args.max, args.statement
    )
    record = SearchRecord()
    report = SearchReport(chosen.search.selection, stderr=args.json == STANDARD_OUTPUT)
    with errors_reported(args.json), Session(args.jobs, args.sandbox) as session, report:
        session.listen(report)
        session.listen(record)
        found = stress(session, chosen)
    if args.json:
        write_report(args.json, record.report())
    return 1 if found else 0
