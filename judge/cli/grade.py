import argparse
from contextlib import ExitStack
from pathlib import Path

from judge.cli import options
from judge.cli.outputs import STANDARD_OUTPUT, errors_reported, report_destination, write_report
from judge.commands.setting.grade import GradeOptions, grade, teachers_workspace
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.report.grading.data import csv_report, json_report
from judge.report.grading.page import GradePage
from judge.report.grading.terminal import GradeReport


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="it holds a folder or a zip for each student")
    add("--problem", action="append", metavar="ID|PATH", dest="problems", help="default: all")
    add("--csv", type=_file_destination, metavar="FILE", help="write a spreadsheet")
    add("--html", type=_file_destination, metavar="FILE", help="write a page with the diffs")
    add("--json", type=report_destination, metavar="FILE|-", help="write a JSON report")
    options.add_limit_flags(parser)
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    files = [Path(name).resolve() for name in (args.csv, args.html, args.json) if name]
    if len(set(files)) < len(files):
        raise JudgeError("each report needs a file of its own")
    selection = options.selection_from(args, ())._replace(
        workspace=teachers_workspace(args.folder), names=tuple(args.problems or ())
    )
    # Settings that lie among the students' folders may have been handed in.
    trusted = None if selection.root == args.folder.resolve() else selection.root
    report, page = GradeReport(stderr=args.json == STANDARD_OUTPUT), GradePage()
    sandbox = args.sandbox is not False
    with errors_reported(args.json), Session(args.jobs, sandbox, trusted) as session, report:
        session.listen(report)
        if args.html:
            session.listen(page)
        book = grade(session, GradeOptions(selection, args.folder))
        with ExitStack() as each:  # neither a full disk nor a closed pipe may cost the others
            each.callback(report.show, book)
            if args.csv:
                each.callback(write_report, args.csv, csv_report(book))
            if args.html:
                title = f"Grades: {args.folder.resolve().name}"
                each.callback(write_report, args.html, page.content(book, title))
            if args.json:
                each.callback(write_report, args.json, json_report(book))
    return 2 if book.unjudged else 0


def _file_destination(name: str) -> str:
    if name == STANDARD_OUTPUT:
        raise argparse.ArgumentTypeError("name a file")
    return report_destination(name)
