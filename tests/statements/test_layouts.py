"""Each layout accepts a second input of another size, and refuses one that is slightly off."""

import pytest

from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.generation import Generator
from judge.statements.document import read_statement
from judge.statements.drafting import draft
from tests.statements.composing import accepts, described, markdown
from tests.statements.test_rules import check, in_prose, listed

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
    "pairs with no names": (
        rf"{COUNT} The next line holds $n$ pairs of integers between $1$ and $9$.",
        *("3\n1 2 3 9 4 4", "1\n9 8", "1\n2"),
    ),
    "pairs, one to a line": (
        rf"{COUNT} The next $n$ lines hold $n$ pairs of integers $l_i$ and $r_i$ "
        r"($1 \le l_i < r_i \le 9$).",
        *("2\n1 2\n3 9", "1\n8 9", "1\n2 2"),
    ),
    "interleaved triples": (
        rf"{COUNT} The next line holds $x_1, y_1, z_1, \dots, x_n, y_n, z_n$ "
        r"($1 \le x_i, y_i \le 3$, $4 \le z_i \le 6$).",
        *("2\n1 1 4 2 3 5", "1\n3 3 6", "1\n3 4 6"),
    ),
    "a block with no marks": (
        "The input has this form.\n\n$n$\n$h_1$ $\\cdots$ $h_n$\n\n"
        "Here $n$ is an integer between $1$ and $9$. Each $h_i$ is between $1$ and $7$.",
        *("3\n1 4 2", "1\n7", "1\n8"),
    ),
    "a line of text": (
        "The only line has a string of at most $9$ characters, which are lowercase letters and "
        "spaces.",
        *("a b c", "abc def", "abcde fghij"),
    ),
    "a word before a text": (
        r"The only line holds a word $w$ ($1 \le |w| \le 3$) and a string $s$ ($1 \le |s| \le 9$). "
        r"$w$ consists of uppercase letters. $s$ consists of lowercase letters and spaces.",
        *("AB a b", "XYZ x y z", "ABCD a"),
    ),
    "an integer with leading zeros": (
        r"The only line holds an integer $n$ of at most $9$ digits, perhaps with leading zeros.",
        *("0042", "0420", "4x"),
    ),
    "a number that the sample shows whole": (
        r"The only line holds a floating point number $r$ ($1 \le r \le 5$).",
        *("2", "4.5", "5.5"),
    ),
    "a row of words in a text": (
        rf"{COUNT} The next line holds $n$ words separated by spaces. Each word has at most $5$ "
        "lowercase letters.",
        *("2\nlit lamp", "3\na b abcde", "1\na b"),
    ),
    "a token that is now and then a number": (
        rf"{COUNT} Each of the next $n$ lines holds $s$ ($1 \le |s| \le 3$), which consists of "
        "digits and `-`.",
        *("2\n12\n1-2", "1\n--", "1\n1234"),
    ),
    "pairs that must differ": (
        rf"{COUNT} The next line holds $n$ pairs of integers $x_1, y_1, \dots, x_n, y_n$ "
        r"($1 \le x_i, y_i \le 9$). The last line holds an integer $k$ ($1 \le k \le 3$). "
        "All pairs $(x_i, y_i)$ are distinct.",
        *("2\n1 2 1 3\n1", "1\n9 9\n3", "2\n1 2 1 2\n1"),
    ),
    "a condition that starts no query": (
        rf"{COUNT} Each of the next $n$ lines holds a string of $n$ characters `0` or `1`. "
        r"For $i \ne j$, a `1` is a wire.",
        *("2\n01\n10", "1\n0", "1\n2"),
    ),
}
QUERIES = "${\\rm query}_1$\n$\\vdots$\n${\\rm query}_N$"
THEN = "\n```\n\nEach is in the following format:\n\n```\n"
OR = "\n```\n\n```\n"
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
    "a query that no sample has": (
        f"$N$\n{QUERIES}{THEN}$1$ $T_i${OR}$2$",
        *("1\n1 4", "2\n2\n1 5", "1\n3"),
    ),
    "queries that begin with signs": (
        f"$T$ $N$\n{QUERIES}{THEN}$+$ $T_i${OR}$-$ $T_i$ $T_j$",
        *("1 2\n+ 4\n- 1 2", "5 1\n+ 5", "1 1\n+ 1 2"),
    ),
    "queries that begin with words": (
        f"$T$ $N$\n{QUERIES}{THEN}PUT $T_i${OR}SWAP $T_i$ $T_j$",
        *("1 2\nPUT 4\nSWAP 1 2", "5 1\nPUT 5", "1 1\nPUT 1 2"),
    ),
    "a query with a row": (
        f"$N$\n{QUERIES}{THEN}$1$ $T_1$ $\\dots$ $T_N${OR}$2$",
        *("2\n1 4 5\n2", "1\n1 5", "1\n1 4 5"),
    ),
    "interleaved pairs": (
        "$N$\n$T_1$ $t_1$ $\\dots$ $T_N$ $t_N$",
        *("2\n1 7 2 8", "1\n5 9", "1\n7 1"),
    ),
    "lines without indices after a row": (
        "$N$\n$T_1$ $\\dots$ $T_N$\n$t$\n$\\vdots$\n$t$",
        *("2\n1 2\n7\n8", "1\n5\n9", "1\n5\n9\n9"),
    ),
    "quoted words beside numbered queries": (
        f"$N$\n{QUERIES}{THEN}$1$ $T_i${OR}$2$ $T_i$\n```\n\n"
        "The answer may be `no lamp` or `all lit`.\n\n```",
        *("2\n1 4\n2 1", "1\n2 5", "1\nno 1"),
    ),
    "bounds below the names": ("$N$ $T$\n$1 \\le T \\le 5$", "2 3", "9 5", "9 6"),
}


@pytest.mark.parametrize(("given", "sample", "valid", "invalid"), PROSE.values(), ids=PROSE)
def test_prose(given, sample, valid, invalid):
    description = described(markdown(given, sample))
    assert accepts(description, valid)
    assert not accepts(description, invalid)


@pytest.mark.parametrize(("block", "sample", "valid", "invalid"), BLOCKS.values(), ids=BLOCKS)
def test_format_blocks(block, sample, valid, invalid):
    bounds = "## Constraints\n\n- $1 \\le N \\le 9$\n- $1 \\le T \\le 5$"
    bounds += "\n- $6 \\le t \\le 9$" * ("$t" in block)
    description = described(markdown(f"```\n{block}\n```", sample, story=bounds))
    assert accepts(description, valid)
    assert not accepts(description, invalid)


@pytest.mark.parametrize(
    "block",
    [
        f"$T$\n${{\\rm case}}_1$\n$\\vdots$\n${{\\rm case}}_T${THEN}$N$ $K$",
        f"$T${THEN}$N$ $K$",
        "$T$\n$N$ $K$\n$\\vdots$\n$N$ $K$",
    ],
    ids=["placeholders", "only their number", "shown twice"],
)
def test_a_block_of_sub_cases(block):
    bounds = "## Constraints\n\n- $1 \\le T, N, K \\le 9$"
    given = f"There are several test cases.\n\n```\n{block}\n```"
    drafted = draft(read_statement(markdown(given, "2\n1 2\n3 4", story=bounds), "statement"))
    assert "io.cases(" in drafted.code
    check(drafted, "ok 1/9 9", "2/9 9")


@pytest.mark.parametrize(
    "prose",
    [
        f"{COUNT} Then $n$ test cases follow. Each is a line with an integer {M}.",
        f"{COUNT} The first line of each data set holds an integer {M}.",
    ],
    ids=["they follow", "the first line of each"],
)
def test_the_first_number_counts_sub_cases_without_being_called_so(prose):
    assert "io.cases(" in in_prose(prose, "2/4/5").code


def test_the_queries_of_a_block_may_be_listed_in_the_story():
    story = "There are two kinds of query.\n\n- `1 x`: light lamp $x$.\n- `2 x y`: count some."
    block = "$N$/" + QUERIES.replace("\n", "/")
    drafted = listed(r"$1 \le N \le 9$; $1 \le x, y \le 5$", block, "2/1 4/2 1 3", story)
    check(drafted, "ok 1/2 5 5", "1/1 2 3")


@pytest.mark.parametrize(
    ("block", "sample"),
    [(r"$N$/$A_1$/$\vdots$/$B_N$", "2/4/5"), (r"$A$/$\vdots$/$A$ $N$", "4/5 2")],
    ids=["other names", "no count"],
)
def test_dots_that_are_not_understood_give_no_confident_draft(block, sample):
    drafted = listed(r"$1 \le N, A, B \le 9$", block, sample)
    assert drafted.unread or not drafted.code


def test_a_sentence_takes_the_rest_of_its_line():
    prose = (
        f"{COUNT} Each of the next $n$ lines contains a sentence. A sentence is a string of "
        "lowercase letters, which may have gaps (` `). Its length is at most $9$."
    )
    description = Description(in_prose(prose, "3/a b c a/abc/b a").code, "input.py")
    assert accepts(description, "2\ncab bac\nb")
    assert not accepts(description, "1\nabcab cabca")


def test_a_huge_count_of_empty_rows_is_refused_at_once():
    block = r"$H$ $W$/$A_{1,1}$ $\dots$ $A_{1,W}$/$\vdots$/$A_{H,1}$ $\dots$ $A_{H,W}$"
    drafted = listed(r"$0 \le H, W \le 10^9$; $1 \le A_{i,j} \le 9$", block, "1000000000 0")
    assert "tangled" not in drafted.failure


def test_a_statement_that_names_no_value_has_no_draft():
    assert draft(read_statement("## Input\n\n## Output\n\nPrint a lamp.", "statement")).code is None


def test_a_single_sub_case_shows_no_blank_lines():
    prose = f"The first line has the number of test cases {N}. Each is a line with an integer {M}."
    assert "blank_line" not in in_prose(prose, "1/5").code


def test_a_last_line_of_zero_closes_nothing_unless_the_statement_says_so():
    prose = r"Each line holds an integer $h$ ($0 \le h \le 9$), until the end of the file."
    check(in_prose(prose, "4/0"), "ok 4/5", "ok 0/4")


def test_with_no_sample_the_lines_are_those_of_the_prose():
    prose = rf"{SIZES} The next line holds $n$ numbers $h_i$ ($1 \le h_i \le 4$)."
    description = described(f"## Input\n\n{prose}\n\n## Output\n\nPrint the total.")
    lines = Generator(description).random(0, Scale(4)).text.splitlines()
    assert [len(line.split()) for line in lines] == [2, int(lines[0][0])]


def test_otherwise_after_queries_that_begin_with_letters_breaks_nothing():
    prose = (
        rf"{COUNT} Each of the next $n$ lines starts with a letter $c$. If $c$ is `A`, an integer "
        rf"{M} follows. Otherwise an integer $k$ ($1 \le k \le 9$) follows."
    )
    assert in_prose(prose, "2/A 1/B 2").code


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
