import argparse
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from judge.cli import options
from judge.cli.inputs import STANDARD_INPUT
from judge.commands.solving.add import AddOptions, add
from judge.commands.solving.run import exit_status
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.execution.shell import END_OF_INPUT
from judge.files import clean_file, shown
from judge.model import Problem
from judge.report.console import say
from judge.report.terminal import TerminalReport


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID|FILE", help="the problem, or a solution to it")
    parser.add_argument("--name", help="such as edge/empty (default: the next free number)")
    parser.add_argument("--input", metavar="FILE|-", help="default: a pipe, or paste at a prompt")
    parser.add_argument("--problem", metavar="ID|PATH", help="the problem or package of the file")
    answer = parser.add_mutually_exclusive_group()
    answer.add_argument("--output", metavar="FILE", help="the answer")
    for source, program in (("brute", "brute force"), ("solution", "solution")):
        answer.add_argument(
            f"--from-{source}",
            dest="answer_from",
            action="store_const",
            const=source,
            default="",
            help=f"take the answer from the {program}",
        )
    options.add_session_flags(parser)


def main(args: argparse.Namespace) -> int:
    selection = options.selection_from(args, [args.id])
    pasting = not (args.output or args.answer_from) and args.input is None and sys.stdin.isatty()
    with Session(args.jobs, args.sandbox) as session, TerminalReport(selection) as report:

        def read_answer(problem: Problem) -> Path | None:
            if args.output:
                return _receive(session, args.output, "answer")
            otherwise = "to ask the brute force" if problem.brute else "to leave it to the checker"
            prompt = (
                f"answer (nothing, {otherwise})" if problem.brute or problem.checker else "answer"
            )
            answer = _receive(session, None, prompt)
            return answer if answer.stat().st_size else None

        session.listen(report)
        chosen = AddOptions(
            selection,
            lambda: _receive(session, args.input, "input"),
            args.name,
            args.answer_from,
            read_answer if args.output or pasting else None,
            answer_is_asked_for=pasting,
        )
        return exit_status(add(session, chosen))


def _receive(session: Session, source: str | None, what: str) -> Path:
    """A clean copy of a file, of a pipe, or of what is pasted."""
    raw = session.scratch.path()
    if source not in (None, STANDARD_INPUT):
        with open(source, "rb") as file, open(raw, "wb") as copy:
            shutil.copyfileobj(file, copy)
    elif sys.stdin.isatty():
        raw.write_bytes(_pasted(what))
    else:
        with open(raw, "wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
    if source is None and what == "input" and not raw.stat().st_size:
        raise JudgeError("no input was given; if the case is meant to be empty, use --input -")
    try:
        return clean_file(raw, session.scratch.folder(), "clean")
    except JudgeError as error:
        raise JudgeError(str(error).replace(shown(raw), source or f"the {what}")) from None


def _pasted(what: str) -> bytes:
    with suppress(ImportError):
        import readline  # noqa: F401  (without it, a terminal cuts lines at 4,095 bytes)

    say(f"Paste the {what}, then press {END_OF_INPUT} on an empty line:", "bold")
    lines = []
    with suppress(EOFError):
        while True:
            lines.append(input() + "\n")
    return "".join(lines).encode(errors="surrogateescape")
