import argparse
from pathlib import Path

from judge import settings
from judge.cli import options
from judge.commands.solving.shrink import SearchOptions, shrink
from judge.engine.session import Session
from judge.report.search import SearchReport
from judge.search.shrinking.reducing import SECONDS


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--case", metavar="NAME", help="a failing case of the problem")
    add("--input", type=options.existing_path, metavar="FILE", help="a failing input")
    add_common_flags(parser)
    add_seconds_flag(parser, f"stop shrinking after this long (default {SECONDS:g})")


def add_common_flags(parser: argparse.ArgumentParser) -> None:
    add, path = parser.add_argument, options.existing_path
    add("target", metavar="TARGET", help="a problem id or a solution file")
    add("--brute", type=path, metavar="FILE", help="a slow program that is surely right")
    add("--description", type=path, metavar="FILE", help="an input.py")
    add("--output", type=Path, metavar="FILE", help="write the failing input here")
    options.add_problem_flags(parser)
    options.add_session_flags(parser)


def add_seconds_flag(parser: argparse.ArgumentParser, explanation: str) -> None:
    kind = options.numeric(settings.number(0.01, 10**7))
    parser.add_argument("--seconds", type=kind, metavar="S", help=explanation)


def search_options(args: argparse.Namespace) -> SearchOptions:
    selection = options.selection_from(args, [args.target])
    return SearchOptions(selection, args.brute, args.description, args.output, args.seconds)


def main(args: argparse.Namespace) -> int:
    chosen = search_options(args)
    with Session(args.jobs, args.sandbox) as session, SearchReport(chosen.selection) as report:
        session.listen(report)
        shrink(session, chosen, args.case or args.input)
    return 1
