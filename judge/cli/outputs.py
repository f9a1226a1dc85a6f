"""The files that flags name for reports."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from judge.errors import JudgeError, describe_error
from judge.events import Listener

STANDARD_OUTPUT = "-"


def report_destination(name: str) -> str:
    """`judge run --json a.py` has left out the report's name, and must not cost a solution."""
    if not _is_stream(name) and os.path.exists(name):
        from judge.problems.replacing import require_replaceable

        try:
            require_replaceable(Path(name))
        except JudgeError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
    return name


def write_report(destination: str, content: str) -> None:
    if destination == STANDARD_OUTPUT:
        sys.stdout.buffer.write(content.encode(errors="backslashreplace"))
    elif _is_stream(destination):
        Path(destination).write_bytes(content.encode(errors="backslashreplace"))
    else:
        from judge.problems.replacing import replace_file

        replace_file(Path(destination), content)


def is_stdout_taken(args: argparse.Namespace) -> bool:
    """If so, the text for people goes to standard error."""
    return STANDARD_OUTPUT in (args.json, vars(args).get("junit"), args.events)


@contextmanager
def event_lines(args: argparse.Namespace) -> Iterator[Listener]:
    """The listener for `--events`. An error that ends the block is its last line."""
    if not (name := args.events):
        yield lambda event: None
        return
    from judge.report.event_lines import EventLines

    reports = filter(None, (args.json, vars(args).get("junit")))
    if os.path.realpath(name) in map(os.path.realpath, reports):
        raise JudgeError(f"{name}: --events and a report cannot both be written there")
    if not _is_stream(name):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
    with nullcontext(sys.stdout.buffer) if name == STANDARD_OUTPUT else open(name, "wb") as file:

        def write(line: str) -> None:
            file.write(line.encode())
            file.flush()

        lines = EventLines(write)
        try:
            yield lines
        except (JudgeError, OSError) as error:
            lines.failed(error)
            raise


def _is_stream(name: str) -> bool:
    """Standard output, a pipe or a device."""
    is_special = os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))
    return name == STANDARD_OUTPUT or is_special


@contextmanager
def errors_reported(json_destination: str | None) -> Iterator[None]:
    """Put an error in the JSON report too, or a script would read the last run's as this one's."""
    try:
        yield
    except (JudgeError, OSError) as error:
        if json_destination:
            from judge.report.json_report import error_report

            write_report(json_destination, error_report(describe_error(error)))
        raise
