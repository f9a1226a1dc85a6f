import argparse
from pathlib import Path

from judge.cli import options
from judge.commands.setting.importing import ImportOptions, import_packages
from judge.commands.solving.statement_source import is_url
from judge.engine.session import Session
from judge.problems.workspace import require_workspace
from judge.report.packages import ImportReport


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="PATH|URL", help="a package, or a problem's page")
    parser.add_argument("--id", help="the id to give the problem")
    options.add_template_flag(parser)
    options.add_sandbox_flag(parser)


def main(args: argparse.Namespace) -> int:
    workspace = require_workspace()
    chosen = ImportOptions(workspace, args.id, options.template_extension(workspace, args))
    if is_url(args.source):
        from judge.commands.submitting.receiving import import_url
        from judge.report.remote import ReceivingReport

        import_url(args.source, chosen, ReceivingReport())
        return 0
    with Session(sandbox=args.sandbox) as session:
        session.listen(ImportReport())
        return 0 if import_packages(session, Path(args.source), chosen) else 2
