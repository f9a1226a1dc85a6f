import argparse
import os
from collections.abc import Callable
from pathlib import Path

from judge.cli import options
from judge.cli.outputs import STANDARD_OUTPUT, errors_reported, report_destination, write_report
from judge.commands.setting.grade import GradeOptions, grade
from judge.engine.session import Session
from judge.files import read_range, write_file
from judge.report.grading.data import CSV_START, csv_report, json_report
from judge.report.grading.page import HTML_START, GradePage
from judge.report.grading.terminal import GradeReport


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="it holds a folder or a zip for each student")
    add("--problem", action="append", metavar="ID|PATH", dest="problems", help="default: all")
    add("--csv", type=_destination(CSV_START), metavar="FILE", help="write a spreadsheet")
    add("--html", type=_destination(HTML_START), metavar="FILE", help="write a page with the diffs")
    add("--json", type=report_destination, metavar="FILE|-", help="write a JSON report")
    options.add_limit_flags(parser)
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    selection = options.selection_from(args, ())._replace(names=tuple(args.problems or ()))
    chosen = GradeOptions(selection, args.folder)
    report = GradeReport(stderr=args.json == STANDARD_OUTPUT)
    sandbox = args.sandbox is not False
    with errors_reported(args.json), Session(args.jobs, sandbox) as session, report:
        page = GradePage(session.scratch.path())
        session.listen(report)
        if args.html:
            session.listen(page)
        book = grade(session, chosen)
        try:
            if args.csv:
                write_file(args.csv, csv_report(book), replace=True)
            if args.html:
                title = f"Grades: {args.folder.resolve().name}"
                write_file(args.html, page.content(book, title), replace=True)
            if args.json:
                write_report(args.json, json_report(book))
        finally:  # neither a full disk nor a closed pipe may cost the other reports
            report.show(book)
    return 2 if book.unjudged else 0


def _destination(start: str) -> Callable[[str], Path]:
    """A file that begins otherwise is not our earlier report, and may be the teacher's own."""

    def checked(name: str) -> Path:
        if name == STANDARD_OUTPUT:
            raise argparse.ArgumentTypeError("name a file")
        path, ours = Path(name).resolve(), (b"", start.encode())
        if os.path.lexists(path) and not (
            path.is_file() and read_range(path, 0, len(ours[1])) in ours
        ):
            raise argparse.ArgumentTypeError(f"{name} is not such a report, and would be replaced")
        return path

    return checked
