"""Prose as the ICPC and Kattis write it, and rules that a reader could drop in silence."""

import re
from pathlib import Path

import pytest

from judge.statements.document import read_statement
from judge.statements.drafting import draft
from tests.statements.test_rules import check

LINES = Path(__file__).with_name("icpc_prose.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" @ ") for line in LINES if not line.startswith("#")]


def drafted(text, sample):
    story, _, given = text.rpartition(" || ")
    given = re.sub(r"&(\w)", r"$\1$ ($1 \\le \1 \\le \\most$)", given).replace(" * ", "\n\\item ")
    tex = (
        f"\\problemname{{Lamps}}\n\\newcommand{{\\most}}{{50}}\n{story}\n"
        f"\\begin{{Input}}\n{given}\n\\end{{Input}}\n\\begin{{Output}}\nOutput the cost.\n\\end{{Output}}"
    )
    return draft(read_statement(tex, "problem.tex"), [sample.replace("/", "\n") + "\n"])


@pytest.mark.parametrize(
    "case", CASES, ids=[f"line {LINES.index(' @ '.join(c)) + 1}" for c in CASES]
)
def test_a_rule_is_enforced_or_quoted(case):
    text, valid, *invalid = case
    result = drafted(text, valid)
    if invalid == ["?"]:
        assert result.unread and not result.guessed
    else:
        check(result, *invalid)
