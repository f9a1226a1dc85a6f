"""The `judge` command: picks a subcommand, and turns every failure into one message."""

import argparse
import gc
import os
import signal
import sys
import time
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword

from judge.errors import JudgeError, suggestion

GROUPS = {
    "to solve a problem": {
        "run": "judge solutions on their cases",
        "t": "judge the solution that you edited last; short for `run -`",
        "exec": "just run a solution, on typed, piped or saved input",
        "add": "add a case to a problem, and judge it",
        "score": "run a scored problem on many seeds, beside earlier attempts",
    },
    "to find a failing input": {
        "stress": "search for an input that breaks a solution",
        "shrink": "cut a failing input down to a tiny one",
        "describe": "draft an input.py from a statement, or from samples",
    },
    "to take part in a contest": {
        "listen": "receive problems from the Competitive Companion extension",
        "import": "copy a problem into the workspace from a package or a URL",
        "new": "start a problem",
        "list": "list the problems",
        "show": "show a problem's statement",
        "login": "store the credentials for an online judge",
        "submit": "send a solution to an online judge",
        "bundle": "print the one file that submit would send",
    },
    "to set problems, or to teach": {
        "gen": "preview inputs, or add a whole set of cases",
        "verify": "check that a problem's cases and limits can be trusted",
        "export": "write a problem as an ICPC package, and as a zip of pairs",
        "grade": "judge a whole class, and write a table of scores",
    },
    "to set things up": {
        "init": "make a workspace, and set up your editor",
        "config": "show or change a setting",
        "cache": "show or clear the build cache",
        "completion": "print the completion script for a shell",
    },
}
COMMANDS = {name: purpose for group in GROUPS.values() for name, purpose in group.items()}
OJ_HABITS = {"test": "run", "download": "import", "d": "import", "s": "submit"}
OJ_HABITS |= dict.fromkeys(("generate-input", "g/i", "generate-output", "g/o"), "gen")
UNSOUND = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
CLEAN_UP_SECONDS = 1.0
GARBAGE_THRESHOLD = 100_000  # objects; searching what imports create is a tenth of a short run


def main(argv: Sequence[str] | None = None) -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller; no file of ours must take its place
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    _interrupt_on_signals()
    gc.set_threshold(GARBAGE_THRESHOLD)
    try:
        status = _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("\ninterrupted" if sys.stderr.isatty() else "interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        _silence_stdout()
        return PIPE_CLOSED
    except (JudgeError, OSError, MemoryError) as error:
        from judge.report.errors import show_error

        _silence_stdout()
        show_error(error)
        return UNSOUND
    finally:
        gc.freeze()  # or Python searches everything once more on its way out


def build_parser(loaded: Sequence[str]) -> argparse.ArgumentParser:
    """Only the `loaded` commands are imported and given their flags."""
    parser = argparse.ArgumentParser(
        prog="judge", description=_overview(), formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(metavar="COMMAND", help="`judge COMMAND --help` says more")
    for name in loaded:
        command = commands.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
        module = import_module(f"judge.cli.{name}{'_' * iskeyword(name)}")
        module.configure(command)
        command.set_defaults(main=module.main, parser=command)
    return parser


def _overview() -> str:
    lines = ["Judge, stress-test and submit contest solutions."]
    for title, group in GROUPS.items():
        lines += ["", f"{title}:", *(f"  {name:<11} {purpose}" for name, purpose in group.items())]
    return "\n".join(lines)


def _dispatch(argv: Sequence[str]) -> int:
    if argv and not argv[0].startswith("-"):
        if argv[0] not in COMMANDS:
            hint = suggestion(OJ_HABITS.get(argv[0], argv[0]), COMMANDS)
            raise JudgeError(f"unknown command '{argv[0]}'{hint}")
        args, rest = build_parser(argv[:1]).parse_known_args(argv)
        if rest:  # targets on both sides of a flag, or else a mistake for argparse to report
            args = args.parser.parse_intermixed_args(argv[1:])
        return int(args.main(args))
    parser = build_parser([])
    if parser.parse_args(argv).version:
        from importlib.metadata import version

        print(f"prejudge {version('prejudge')}")
        return 0
    parser.print_help()
    return UNSOUND


def _interrupt_on_signals() -> None:
    latest = -CLEAN_UP_SECONDS

    def interrupt(*_: object) -> None:
        nonlocal latest
        if time.monotonic() - latest > CLEAN_UP_SECONDS:  # else it would cut the clean-up short
            latest = time.monotonic()
            raise KeyboardInterrupt

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):  # no system has all four
        ending = getattr(signal, name, None)
        if ending and (name != "SIGHUP" or signal.getsignal(ending) is not signal.SIG_IGN):  # nohup
            signal.signal(ending, interrupt)


def _silence_stdout() -> None:
    """Else Python would report a full or closed standard output once more, as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
