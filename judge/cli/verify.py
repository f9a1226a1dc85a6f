import argparse

from judge.cli import options
from judge.cli.outputs import STANDARD_OUTPUT, errors_reported, report_destination, write_report
from judge.commands.setting.verify import verify
from judge.engine.session import Session
from judge.report import verify_json
from judge.report.verify import VerifyReport, show_summary


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="ID|PATH", help="a problem or a package (default: all)")
    add("--json", type=report_destination, metavar="FILE|-", help="write a JSON report")
    add("--strict", action="store_true", help="also hold the cases to exact whitespace")
    options.add_limit_flags(parser)
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    selection = options.selection_from(args, args.targets)
    report = VerifyReport(selection, stderr=args.json == STANDARD_OUTPUT)
    with errors_reported(args.json), Session(args.jobs, args.sandbox) as session, report:
        session.listen(report)
        verifications = verify(session, selection, strict=args.strict)
    show_summary(report.console, verifications)
    if args.json:
        write_report(args.json, verify_json.report(verifications))
    if any(each.unsound for each in verifications):
        return 2
    return 0 if all(each.ok for each in verifications) else 1
