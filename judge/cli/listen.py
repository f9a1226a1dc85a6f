import argparse

from judge.cli import options
from judge.commands.setting.importing import ImportOptions
from judge.commands.submitting.receiving import listen
from judge.errors import JudgeError
from judge.problems.workspace import require_workspace
from judge.report.remote import ReceivingReport
from judge.sites.importing.listener import PORTS


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, metavar="N", help="default: a free one that the extension knows")
    add("--once", action="store_true", help="stop after one problem or one contest")
    options.add_template_flag(parser)


def main(args: argparse.Namespace) -> int:
    if args.port is not None and not 0 <= args.port <= 65535:
        raise JudgeError(f"--port must be from 0 to 65535, not {args.port}")
    workspace = require_workspace()
    chosen = ImportOptions(workspace, extension=options.template_extension(workspace, args))
    ports = PORTS if args.port is None else [args.port]
    return 0 if listen(ports, chosen, ReceivingReport(), once=args.once) else 2
