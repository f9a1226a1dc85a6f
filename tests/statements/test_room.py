"""Large inputs can be made under rules that values chosen blindly would almost always break."""

import pytest

from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.generation import Generator
from judge.statements.document import read_statement
from judge.statements.drafting import draft
from tests.statements.test_rules import ROW, check, in_prose, listed

SIZE = 200
LONG = rf"$1 \le N \le {SIZE}$"
SPANS = r"$N$/$L_1$ $R_1$/$\vdots$/$L_N$ $R_N$"
WITH_K = r"$N$ $K$/$A_1$ $\ldots$ $A_N$"
DIGITS = r"$N$/$D_1D_2\ldots D_N$"

# The rules, the format, a sample, and the greatest N that the rules allow.
TIGHT = {
    "a rising column": (
        rf"{LONG}; $1 \le L_1 < L_2 < \dots < L_N \le 210$; $1 \le R_i \le 9$",
        SPANS,
        "2/1 5/3 5",
        SIZE,
    ),
    "a falling row": (rf"{LONG}; $210 \ge A_1 > A_2 > \dots > A_N \ge 1$", ROW, "2/5 3", SIZE),
    "a rising row with a fixed start": (
        rf"{LONG}; $0 = A_1 < A_2 < \dots < A_N \le 210$",
        ROW,
        "2/0 3",
        SIZE,
    ),
    "spans that are apart": (
        rf"{LONG}; $1 \le L_i < R_i \le 410$; $R_i < L_{{i+1}}$",
        SPANS,
        "2/1 2/4 6",
        SIZE,
    ),
    "fewer values than places": (
        r"$1 \le N \le 100000$; $1 \le A_1 < A_2 < \dots < A_N \le 100$",
        ROW,
        "2/1 3",
        100,
    ),
    "a value that occurs once": (
        rf"{LONG}; $0 \le A_i \le 1$; There is exactly one $i$ such that $A_i = 1$.",
        ROW,
        "2/0 1",
        SIZE,
    ),
    "a digit that occurs once": (
        rf"{LONG}; $0 \le D_i \le 1$; There is exactly one $i$ such that $D_i = 1$.",
        DIGITS,
        "3/010",
        SIZE,
    ),
    "a letter that occurs once": (
        rf"{LONG}; $S$ is a string of length $N$ consisting of `a` and `b`.; "
        "There is exactly one $i$ such that $S_i =$ `a`.",
        "$N$/$S$",
        "3/bab",
        SIZE,
    ),
    "options with a fixed sum": (
        rf"{LONG}; $A_i \in \{{1, 2, 3\}}$; $\sum A_i = 2N + 1$",
        ROW,
        "2/2 3",
        SIZE,
    ),
    "a sum that is given first": (
        rf"{LONG}; $1 \le K \le 10^9$; $1 \le A_i \le 9$; $K \le \sum A_i$",
        WITH_K,
        "2 3/1 2",
        SIZE,
    ),
    "letters in fixed places": (
        rf"{LONG}; $|S| = N + 4$; $S$ consists of lowercase letters.; "
        "$S_1 =$ `q`; $S_2 =$ `u`; $S_{N+3} =$ `e`; $S_{N+4} =$ `z`",
        "$N$/$S$",
        "1/quiez",
        SIZE,
    ),
}


def largest_inputs(drafted):
    """The tokens of each."""
    assert drafted.unread == ()
    generator = Generator(Description(drafted.code, "input.py"))
    return [generator.random(seed, Scale(SIZE, full=True)).text.split() for seed in range(3)]


@pytest.mark.parametrize("name", TIGHT)
def test_an_input_of_full_size_is_made(name):
    *statement, most = TIGHT[name]
    assert [int(tokens[0]) for tokens in largest_inputs(listed(*statement))] == [most] * 3


def test_each_sub_case_has_room_for_its_later_spans():
    drafted = in_prose(
        r"The first line contains the number of test cases $t$ ($1 \le t \le 2$). "
        rf"Each test case starts with a line with an integer $n$ ($1 \le n \le {SIZE}$). "
        r"Each of the next $n$ lines contains $l_i$ and $r_i$ ($1 \le l_i \le r_i \le 210$). "
        "It is guaranteed that $r_i < l_{i+1}$.",
        "1/2/1 2/4 4",
    )
    assert all(len(tokens) > 2 * SIZE for tokens in largest_inputs(drafted))


def test_room_is_made_without_a_sample():
    text = (
        "## Input\n\n"
        r"The only line contains two integers $a$ and $b$ ($1 \le a < b \le 9$)."
        "\n\n## Output\n\nPrint the cost.\n"
    )
    check(draft(read_statement(text, "statement.md")), "ok 8 9", "9 9")
