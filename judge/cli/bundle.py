import argparse
import sys
from pathlib import Path

from judge.cli import options
from judge.commands.submitting.bundle import bundle, save
from judge.engine.session import Session
from judge.report.console import Report


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", metavar="TARGET", help="a problem id or a solution file")
    add("--url", help="the problem's page (default: `url` in problem.toml)")
    add("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    add("--language", metavar="NAME", help="an entry of the language table, such as pypy")
    add("--interpreter", metavar="PROGRAM", help="the Python whose modules are bundled")
    options.add_sandbox_flag(parser)
    parser.set_defaults(debug=False, local=False)


def main(args: argparse.Namespace) -> int:
    with Session(1, args.sandbox) as session, Report(stderr=True) as report:
        session.listen(report)
        outgoing = bundle(session, options.selection_from(args, [args.target]), args.url)
    if not outgoing:
        return 1
    if args.output and str(args.output) != "-":
        save(outgoing, args.output)
    else:
        sys.stdout.buffer.write(outgoing.source.content)
    return 0
