"""The files that flags name for reports."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.errors import JudgeError, describe_error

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
