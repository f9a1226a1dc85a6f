import argparse
from functools import partial

from judge.cli import options
from judge.cli.inputs import input_file
from judge.commands.selection import LAST_EDITED
from judge.commands.solving.execute import ExecOptions, execute
from judge.engine.session import Session
from judge.events import Event, Notice
from judge.model import RunResult


def configure(parser: argparse.ArgumentParser) -> None:
    explanation = "a problem id or a file (default: the solution that you edited last)"
    parser.add_argument(
        "target", nargs="?", default=LAST_EDITED, metavar="TARGET", help=explanation
    )
    choose = parser.add_mutually_exclusive_group().add_argument
    choose("--input", metavar="FILE", help="read this file (default: what you type or pipe)")
    choose("--case", metavar="NAME", help="read the input of this case")
    parser.add_argument("--gdb", action="store_true", help="run a --debug build under gdb")
    parser.add_argument("-v", "--verbose", action="store_true", help="show a compile error whole")
    options.add_problem_flags(parser)
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    args.debug |= args.gdb
    selection = options.selection_from(args, [args.target])
    with Session(1, args.sandbox) as session, input_file(args.input) as given:
        session.listen(partial(_report, verbose=args.verbose))
        return execute(session, ExecOptions(selection, given, args.case, args.gdb))


def _report(event: Event, *, verbose: bool) -> None:
    """Standard output is the program's alone. A quiet run does not even load the reports."""
    if isinstance(event, Notice | RunResult):
        from judge.report.executing import show_aside

        show_aside(event, verbose=verbose)
