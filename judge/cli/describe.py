import argparse

from judge.cli import options
from judge.cli.outputs import STANDARD_OUTPUT, errors_reported, report_destination, write_report
from judge.commands.selection import full_name
from judge.commands.solving.describe import DescribeOptions, describe_problem
from judge.engine.session import Session
from judge.problems.workspace import find_workspace
from judge.report.describing import DescribeReport, json_report


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="?", metavar="TARGET", help="a problem id or a solution file")
    options.add_statement_flag(parser)
    add("--force", action="store_true", help="replace an existing input.py")
    add("--explain", action="store_true", help="show what was made of each sentence")
    options.add_sandbox_flag(parser)
    add("--json", type=report_destination, metavar="FILE", help="write a report; - is stdout")


def main(args: argparse.Namespace) -> int:
    workspace = find_workspace()
    target = args.target and full_name(workspace, args.target)
    chosen = DescribeOptions(workspace, target, args.statement, args.force)
    report = DescribeReport(show_code=args.json != STANDARD_OUTPUT, explain=args.explain)
    with errors_reported(args.json), Session(1, args.sandbox) as session:
        session.listen(report)
        described = describe_problem(chosen, session.emit, session)
    if args.json:
        write_report(args.json, json_report(described))
    return 0 if described.description else 1
