"""From what a user typed after --statement, or from a problem's own file, to a statement."""

import os
import re
import sys
import tempfile
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.shell import END_OF_INPUT
from judge.files import read_prose, shown
from judge.statements.document import LARGEST, Statement, read_statement

STANDARD_INPUT = "-"
ADVICE = (
    "Open the page in your browser. Then save it and give --statement FILE, "
    "or copy its text and paste that into --statement -"
)


def is_url(source: str) -> bool:
    return re.match(r"https?://", source, re.IGNORECASE) is not None


def load_statement(source: str) -> Statement:
    """`source` is a file, a URL or `-`."""
    if is_url(source):
        return _from_page(source)
    if source == STANDARD_INPUT:
        if sys.stdin.isatty():
            request = f"Paste the statement, then press {END_OF_INPUT} on an empty line."
            print(request, file=sys.stderr)
        return _from_bytes(sys.stdin.buffer.read(LARGEST + 1), "standard input")
    if not os.path.exists(source) or os.path.isdir(source):
        raise JudgeError(f"{source}: no such statement file")
    with open(source, "rb") as file:  # it may be a pipe
        return _from_bytes(file.read(LARGEST + 1), shown(source))


def _from_page(url: str) -> Statement:
    from judge.sites.http.errors import Refused
    from judge.sites.importing.pages import fetch_page

    try:
        statement = _from_bytes(fetch_page(url), url)
    except JudgeError as error:
        kind = Refused if isinstance(error, Refused) else JudgeError
        raise kind(f"{error}\n{ADVICE}") from None
    if not statement.has_sections:
        raise JudgeError(f"{url}: the page shows no statement; it may want a login\n{ADVICE}")
    return statement


def _from_bytes(content: bytes, name: str) -> Statement:
    if len(content) > LARGEST:
        raise JudgeError(f"{name}: too large for a statement; the limit is {LARGEST >> 20} MiB")
    with tempfile.TemporaryDirectory() as folder:  # so that it is decoded as any saved file is
        copy = Path(folder, "statement")
        copy.write_bytes(content)
        text = read_prose(copy, LARGEST)
    if not text.strip():
        raise JudgeError(f"{name}: the statement is empty")
    return read_statement(text, name)
