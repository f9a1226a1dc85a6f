"""Small statements for the tests, and the tables that hold many of them."""

import re
from pathlib import Path

import pytest

from judge.inputs.description import Description
from judge.statements.document import read_statement
from judge.statements.drafting import draft


def markdown(given, sample, *, output="Print the total.", answer="1", story=""):
    return (
        f"{story}\n\n## Input\n\n{given}\n\n## Output\n\n{output}\n\n"
        f"```input\n{sample}\n```\n\n```output\n{answer}\n```\n"
    )


def described(text):
    """The description of a statement that is read without guesses."""
    drafted = draft(read_statement(text, "statement"))
    assert drafted.code and not drafted.failure, drafted.failure
    return Description(drafted.code, "the draft")


def accepts(description, text):
    return not description.fault(text + "\n")


def rows_in(folder):
    """The rows of each table there, split at ` @ `. A row that begins with `#` is a comment."""
    return [
        pytest.param(line.split(" @ "), id=f"{table.stem}:{number}")
        for table in sorted((Path(__file__).parent / folder).glob("*.txt"))
        for number, line in enumerate(table.read_text(encoding="utf-8").splitlines(), 1)
        if line and not line.startswith("#")
    ]


def spellings(text):
    """`<<a ~ b ~ c>>` lists words that mean the same. Each comes once, with the first of the others."""
    stretches = re.split(r"<<(.*?)>>", text)
    parts = [each.split(" ~ ") if at % 2 else [each] for at, each in enumerate(stretches)]
    usual = [options[0] for options in parts]
    yield "".join(usual)
    for at, options in enumerate(parts):
        for other in options[1:]:
            yield "".join([*usual[:at], other, *usual[at + 1 :]])
