import argparse
from pathlib import Path

from judge.cli import options
from judge.commands.setting.export import ExportOptions, export
from judge.engine.session import Session
from judge.report.verify import VerifyReport
from judge.testsets.exporting.dialects import DIALECTS


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", metavar="ID", help="the problem (by default, every form is written to export/)")
    add("--icpc", type=Path, metavar="PATH", help="write an ICPC package: a folder, or a .zip")
    add("--format", choices=DIALECTS, metavar="NAME", help=f"of the package: {', '.join(DIALECTS)}")
    add("--pairs", type=Path, metavar="FILE", help="write a zip of 1.in, 1.out and so on")
    add("--force", action="store_true", help="replace an earlier export")
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    selection = options.selection_from(args, [args.id])
    chosen = ExportOptions(selection, args.icpc, args.pairs, args.force, args.format)
    with Session(args.jobs, args.sandbox) as session, VerifyReport(selection) as report:
        session.listen(report)
        return 0 if export(session, chosen) else 1
