"""Each layout accepts a second input of another size, and refuses one that is slightly off."""

import pytest

from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.generation import Generator
from tests.statements.composing import accepts, described, markdown
from tests.statements.test_rules import in_prose

N = r"$n$ ($1 \le n \le 9$)"
M = r"$m$ ($1 \le m \le 9$)"
COUNT = f"The first line holds an integer {N}."
SIZES = f"The first line holds two integers {N} and {M}."

PROSE = {
    "names between bounds": (SIZES, "2 3", "9 1", "9 10"),
    "names after a dash": (
        r"One line holds two integers — $p$ and $q$ ($1 \le p < q \le 9$).",
        *("2 3", "1 9", "3 3"),
    ),
    "a row with no stated size": (
        rf"{COUNT} The second line holds integers $w_i$ ($0 \le w_i \le 5$).",
        *("2\n1 2", "3\n0 0 5", "3\n1 2"),
    ),
    "a row named by its bound": (
        rf"{COUNT} The next line holds $n$ numbers. The $i$-th is $w_i$ ($0 \le w_i \le 5$).",
        *("2\n1 2", "3\n0 0 5", "1\n6"),
    ),
    "columns named later": (
        rf"{SIZES} The next $m$ lines hold two integers each. A rope is described by two "
        r"integers $x$ and $y$ ($1 \le x, y \le n$).",
        *("3 1\n1 2", "2 2\n1 2\n2 2", "2 1\n1 3"),
    ),
    "indices without a comma": (
        rf"{SIZES} Each of the next $n$ lines holds $m$ integers $g_{{i1}}, \dots, g_{{im}}$ "
        r"($0 \le g_{ij} \le 1$).",
        *("2 3\n0 1 0\n1 1 1", "3 1\n0\n1\n0", "1 2\n0 2"),
    ),
    "rows with their own count": (
        rf"{COUNT} Each of the next $n$ lines begins with an integer $k$ ($1 \le k \le 3$), "
        r"followed by $k$ integers $v_j$ ($1 \le v_j \le 7$).",
        *("2\n1 7\n2 1 1", "1\n3 1 2 3", "1\n2 1"),
    ),
    "lines with no stated count": (
        rf"{COUNT} Each of the following lines holds an integer $h_i$ ($1 \le h_i \le 4$).",
        *("3\n1\n2\n3", "1\n4", "2\n4"),
    ),
    "interleaved pairs": (
        rf"{COUNT} The next line holds $2n$ integers $x_1, y_1, x_2, y_2, \dots, x_n, y_n$ "
        r"($1 \le x_i \le 3$, $4 \le y_i \le 6$).",
        *("2\n1 4 2 5", "1\n3 6", "1\n4 3"),
    ),
    "sub-cases": (
        r"The first line holds $t$ ($1 \le t \le 5$), the number of test cases. Each takes two "
        rf"lines. The first line holds an integer {N}. The second line holds $n$ integers "
        r"$c_1, \dots, c_n$ ($1 \le c_i \le n$).",
        *("2\n1\n1\n2\n2 1", "1\n3\n3 3 3", "1\n2\n3 1"),
    ),
    "queries in prose": (
        rf"{COUNT} Each of the next $n$ lines starts with an integer $t$ ($1 \le t \le 3$). "
        r"If $t$ is 1 or 2, an integer $x$ ($1 \le x \le 5$) follows. "
        r"If $t = 3$, two integers $l$ and $r$ ($1 \le l \le r \le 5$) follow.",
        *("2\n1 5\n3 1 2", "1\n2 4", "1\n3 4"),
    ),
    "a length that the input does not hold": (
        "The only line has a string of length $n$ that consists of characters a-z.\n\n"
        "## Constraints\n\n- $2 \\le n \\le 4$",
        *("abc", "zzzz", "abcde"),
    ),
}
BLOCKS = {
    "a triangle": (
        "$N$\n$T_{1,1}$\n$T_{2,1}$ $T_{2,2}$\n$\\vdots$\n$T_{N,1}$ $\\dots$ $T_{N,N}$",
        *("2\n1\n2 3", "3\n1\n1 1\n1 1 1", "2\n1 1\n1 1"),
    ),
    "indices without a comma": (
        "$N$\n$T_{11}$ ... $T_{1N}$\n:\n$T_{N1}$ ... $T_{NN}$",
        *("2\n1 2\n3 4", "1\n5", "2\n1 2\n3"),
    ),
    "lines without indices": ("$N$\n$T$\n$\\vdots$\n$T$", "2\n1\n2", "1\n5", "1\n5\n5"),
    "queries": (
        "$N$\n${\\rm query}_1$\n$\\vdots$\n${\\rm query}_N$\n```\n\nA query is one of these:\n\n"
        "```\n$1$ $T$\n```\n\n```\n$2$",
        *("2\n1 4\n2", "1\n2", "1\n2 4"),
    ),
}


@pytest.mark.parametrize(("given", "sample", "valid", "invalid"), PROSE.values(), ids=PROSE)
def test_prose(given, sample, valid, invalid):
    description = described(markdown(given, sample))
    assert accepts(description, valid)
    assert not accepts(description, invalid)


@pytest.mark.parametrize(("block", "sample", "valid", "invalid"), BLOCKS.values(), ids=BLOCKS)
def test_format_blocks(block, sample, valid, invalid):
    bounds = "## Constraints\n\n- $1 \\le N \\le 9$\n- $1 \\le T \\le 5$"
    description = described(markdown(f"```\n{block}\n```", sample, story=bounds))
    assert accepts(description, valid)
    assert not accepts(description, invalid)


@pytest.mark.parametrize(
    ("sample", "blank_lines"),
    [("2\n\n5\n\n7", [1, 3]), ("2\n5\n\n7", [2, 4]), ("2\n5\n7", []), ("3\n5\n\n7\n9", [])],
    ids=["before", "between", "none", "now and then"],
)
def test_blank_lines_around_sub_cases_are_generated_as_the_samples_show(sample, blank_lines):
    prose = r"The first line has the number of test cases $t$ ($2 \le t \le 3$). "
    code = in_prose(
        prose + r"Each test case consists of an integer $n$ ($1 \le n \le 9$).", sample
    ).code
    lines = Generator(Description(code, "input.py")).random(0, Scale(1)).text.splitlines()
    assert [at for at, line in enumerate(lines[:5]) if not line] == blank_lines


def test_a_count_of_lines_that_counts_nothing_makes_the_layout_a_guess():
    prose = (
        r"The first line has an integer $n$ ($1 \le n \le 9$). The next line has an integer $x$ "
        r"($1 \le x \le 9$). The story takes $n$ lines."
    )
    assert "No lines are counted by n, so the layout is a guess." in in_prose(prose, "3/4").unread


def test_a_token_whose_form_is_not_read_takes_only_the_values_of_the_samples():
    prose = (
        r"The first line has an integer $n$ ($1 \le n \le 9$). Each of the next $n$ lines has a "
    )
    drafted = in_prose(prose + "date.", "2/1904-02-29/1923-05-17")
    assert 'io.choice(["1904-02-29", "1923-05-17"])' in drafted.code
    assert not drafted.failure
    assert "The form of" in drafted.unread[0]


def test_a_string_with_no_rules_borrows_those_of_another_and_says_so():
    prose = (
        r"The first line has a name of at most $9$ lowercase letters. The second line has a "
        r"string $b$, the winner."
    )
    drafted = in_prose(prose, "otters/moles")
    assert drafted.unread == ("The rules of b are borrowed from another string.",)
    assert Description(drafted.code, "input.py").fault("a\nabcdefghi\n") is None
