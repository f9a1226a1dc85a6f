"""Each layout accepts a second input of another size, and refuses one that is slightly off."""

import pytest

from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.generation import Generator
from judge.statements.document import read_statement
from judge.statements.drafting import draft
from judge.statements.language.passages import passages_of
from judge.statements.layout.candidates import layouts
from judge.statements.math.expressions import Operation
from judge.statements.shape import Loop, Use, Variable
from tests.statements.composing import accepts, described, markdown, spellings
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


# The likeliest layout must be the right one, although no sample may be there to refute the others.
# In an outline, `a[n]` is a row, `n*(a b)` a loop, `?` a value with no name, and `/` ends a line.
FIRST = "The first line holds an integer $n$."
BOTH = "The first line holds two integers $n$ and $m$."
AB = "two integers $a$ and $b$"
ONLY = "The only line holds"
LOOP = "n / n*(a b /)"
LATER_LOOP = "n m / m*(a b /)"
CASES = "n / n cases(a b /)"
TYPED = f"{FIRST} Each of the next $n$ lines starts with an integer $t$."
TWO_KINDS = "n / n*({1: x / | 2: a b /})"
NOUNS = [
    (
        f"{ONLY} <<a number ~ a value ~ an element ~ a parameter ~ a count ~ a coordinate ~ a prime"
        " ~ a token ~ an integer ~ one integer>> and an integer $k$.",
        "? k /",
    ),
    (
        f"{ONLY} a <<string ~ word ~ name ~ bitstring ~ text ~ sentence ~ code ~ character ~ letter"
        " ~ symbol ~ digit>> $s$.",
        "s:text /",
    ),
    (f"{ONLY} a <<real ~ float ~ decimal ~ fraction>> $x$.", "x:real /"),
    (f"{ONLY} two <<real ~ floating-point>> numbers $x$ and $y$.", "x:real y:real /"),
    (
        f"{FIRST} The next line holds $n$ <<heights ~ distinct heights ~ different heights>>.",
        "n / ?[n] /",
    ),
    (f"{ONLY} seven integers.", "?[7] /"),
    (
        f"{FIRST} The next line holds <<an array ~ a permutation ~ a sequence ~ a list>> $p$ "
        "<<of ~ with ~ containing ~ made of>> $n$ integers.",
        "n / p[n] /",
    ),
    (
        f"{FIRST} The next line holds $n$ distinct positive even space-separated integers $p_i$.",
        "n / p[n] /",
    ),
    (f"{FIRST} The next line holds $n$ distinct, positive integers $p_i$.", "n / p[n] /"),
    (f"{FIRST} The next line holds $n$ pairs of integers $a_i$ and $b_i$.", "n / n*(a b)"),
    (f"{ONLY} two integers <<— ~ – ~ ->> $a$ and $b$.", "a b /"),
    (f"{ONLY} <<the number of lamps $n$ ~ an integer $n$>>.", "n /"),
]
EXPLANATIONS = [
    (
        f"{ONLY} an integer $n$<< denoting ~  describing ~  representing ~  indicating ~  meaning"
        " ~  specifying ~  corresponding to ~  showing ~  giving ~  signifying ~  which is"
        " ~  that is ~  — ~  – ~  - ~ , ~ :>> the length of the word $s$.",
        "n /",
    ),
    (
        f"{ONLY} an integer $n$<<, where the word $s$ has that length ~  whose digits spell the "
        "word $s$ ~ , even if the word $s$ is short ~  for the word $s$ ~ : length of the word $s$"
        " ~  without the digit $d$>>.",
        "n /",
    ),
    (
        f"{ONLY} a string $s$ <<consisting ~ composed ~ comprised>> of two words.",
        "s:text /",
    ),
    (f"{ONLY} {AB}, each <<a prime ~ either a prime or zero ~ being a prime>>.", "a b /"),
    (
        f"{ONLY} an integer $n$, the size of the hall, <<followed by an integer ~ then an integer"
        " ~ and an integer ~ and also an integer ~ and one positive integer ~ and>> $k$.",
        "n k /",
    ),
    (f"{ONLY} $n$ — the size of the hall<<, ~ ; ~  and>> $k$ — its height.", "n k /"),
    (
        f"{ONLY} an integer $n$ <<less than ~ at most ~ at least ~ up to ~ modulo ~ from ~ in"
        " ~ from the set ~ of type ~ of size ~ of length>> $K$.",
        "n /",
    ),
    (
        f"{FIRST} <<Note that ~ Please note that ~ For example, ~ It is guaranteed that ~ In hacks,"
        ">> the input has an answer $x$.",
        "n /",
    ),
    (f"{FIRST} The sum of the values $x$ <<over ~ across>> the input is small.", "n /"),
    (
        f"{FIRST} Note that the next line <<contains ~ has ~ holds>> {AB}.",
        "n / a b /",
    ),
]
LINES = [
    (
        f"{FIRST} The lamp <<is described by ~ is represented by ~ is characterized by"
        " ~ is characterised by ~ is specified by ~ is defined by ~ is denoted by"
        " ~ is determined by ~ is given by ~ consists of ~ has ~ takes the form of"
        f" ~ is in the format of ~ starts with ~ begins with ~ comes as>> {AB}.",
        "n / a b /",
    ),
    (
        f"{FIRST} <<After it there are ~ Then, ~ Next, ~ After it go ~ After it follow"
        f" ~ The rest contains ~ The rest holds ~ The rest lists ~ The rest of the input is"
        f" ~ The second row is ~ The second line is>> {AB}.",
        "n / a b /",
    ),
    (
        f"{BOTH} <<Then follows ~ Next comes ~ Finally there follows ~ After that comes>> a word.",
        "n m / ?:text /",
    ),
    (f"{FIRST} The lamp is a pair of integers $a$ and $b$.", "n / a b /"),
    (
        f"{BOTH} <<The second line ~ The third line ~ The next line ~ The following line"
        " ~ The last line ~ The final line ~ One line ~ A line ~ The next input line"
        " ~ The next row ~ The next one>> <<contains ~ lists ~ holds ~ consists of>> "
        "the number of moths.",
        "n m / ? /",
    ),
    (
        "The first line holds an integer $n$<<, and ~ , ~ ; ~ , while ~  and>> "
        "<<the second line contains ~ the next line contains ~ the second contains"
        " ~ the second one contains ~ then the last line contains ~ on the second line are"
        f" ~ in the second line are>> {AB}.",
        "n / a b /",
    ),
]
REPEATS = [
    (
        f"{FIRST} There are $n$ <<more ~ subsequent ~ further ~ additional ~ input ~ non-empty>> "
        f"<<lines ~ rows>>, each with {AB}.",
        LOOP,
    ),
    (f"{FIRST} Each of the $n$ <<next ~ following ~ remaining>> lines holds {AB}.", LOOP),
    (f"{FIRST} The <<next ~ following>> $n$ strings <<contain ~ describe>> {AB} each.", LOOP),
    (f"{FIRST} The input has <<at most ~ no more than>> $9$ lines.", "n /"),
    (
        f"{BOTH} Then $m$ <<ropes ~ thin red ropes ~ pieces of rope>> "
        f"<<follow ~ are given ~ are described ~ are listed>>. Each consists of {AB}.",
        LATER_LOOP,
    ),
    (
        f"{BOTH} <<Then follow ~ This is followed by ~ Then come ~ Then go ~ Then follow the"
        " ~ Then follows the description of ~ Then comes the description of the"
        f" ~ Then follow descriptions of>> $m$ ropes. Each consists of {AB}.",
        LATER_LOOP,
    ),
    (f"{BOTH} The <<next ~ following>> $m$ entries each consist of {AB}.", LATER_LOOP),
    (f"{BOTH}\n\n- $m$ ropes, each given by {AB}.", LATER_LOOP),
    (
        "The first line holds two integers $n$ and $m$, the sizes, "
        f"<<followed by ~ and is followed by>> $m$ lines with {AB}.",
        LATER_LOOP,
    ),
    (
        "The first line holds an integer $n$, the <<number ~ amount>> of <<test cases ~ testcases"
        " ~ test-cases ~ tests ~ cases ~ sets of input data ~ sets of test data ~ data sets"
        f" ~ datasets ~ input sets ~ independent cases>>. Each consists of {AB}.",
        CASES,
    ),
    (
        f"{FIRST} Then $n$ <<test cases ~ testcases ~ tests ~ data sets ~ datasets ~ scenarios>> "
        f"follow. Each consists of {AB}.",
        CASES,
    ),
    (
        f"{FIRST} <<The first line of each game holds ~ The first line of every game holds"
        " ~ The first line of a test holds ~ The first line of the test holds"
        " ~ The first line of a description holds ~ Each game starts with ~ Every game begins with"
        " ~ The $i$-th game starts with ~ For each game, there are ~ Then, for every game, there are"
        f">> {AB}.",
        CASES,
    ),
    (
        f"{FIRST} A game is described <<by ~ using ~ on ~ in>> two lines. One line holds an integer "
        "$a$. The next line holds an integer $b$.",
        "n / n cases(a / b /)",
    ),
    (
        "The input <<consists of ~ has ~ is given in ~ contains ~ takes>> two lines. One line holds "
        "an integer $a$. The next line holds an integer $b$.",
        "a / b /",
    ),
    (
        f"The input consists of <<two lines, each with {AB} ~ two lines, and each line holds {AB}"
        ">>.",
        "2*(a b /)",
    ),
    (
        f"{FIRST} Lines with {AB} follow <<until ~ up to>> "
        "<<the end of the input ~ end of file ~ EOF>>.",
        "n / *(a b /)",
    ),
    (
        f"A test case is a line with {AB}. The test cases <<stop at ~ are ended by>> "
        "<<the end of the file ~ end-of-file ~ end of input ~ EOF>>.",
        " cases(a b /)",
    ),
]
CONDITIONS = [
    (
        f"{TYPED} <<If $t = 1$ ~ When $t = 1$ ~ For $t = 1$ ~ In case $t = 1$ ~ In case of $t = 1$"
        " ~ If $t$ is $1$ ~ If $t$ equals $1$ ~ If $t$ is equal to $1$ ~ If the number $t$ is $1$"
        " ~ For a query of type $1$ ~ For a query of kind $1$ ~ If the type is $1$"
        " ~ If the type equals $1$ ~ In a query of the first kind ~ Then, if $t = 1$>>, an integer "
        f"$x$ follows. <<If $t = 2$, ~ Otherwise,>> {AB} follow.",
        TWO_KINDS,
    ),
    (
        f"{FIRST} Each of the next $n$ lines is a command. A move <<contains ~ starts with"
        " ~ begins with ~ consists of>> the letter `M`<< followed by ~ , followed by ~  and>> an "
        f"integer $x$. A swap contains the letter `S` followed by {AB}.",
        "n / n*({M: x / | S: a b /})",
    ),
    (
        f"{FIRST} Each of the next $n$ lines is a command. A move starts with the "
        "<<number ~ integer>> $1$ followed by an integer $x$. A swap starts with the number $2$ "
        f"followed by {AB}.",
        TWO_KINDS,
    ),
    (
        f"{FIRST} Each of the next $n$ lines is a command.\n\n"
        "<<- $1$ $x$: ~ * $1$ $x$: ~ • $1$ $x$: ~ - $1$ $x$ — ~ - $1$ $x$ – ~ - $1$ $x$ -"
        ' ~ - $1$ $x$, ~ - $1$ $x$. ~ - $1$ $x$ (a move) ~ - "$1$ $x$" ~ - «$1$ $x$» ~ - $1$ $x$'
        " ~ - A move: $1$ $x$,>> light a lamp.\n- $2$ $a$ $b$: swap two lamps.",
        TWO_KINDS,
    ),
]


def shown(*blocks):
    """Format blocks, in which `/` stands for a line break."""
    fenced = (f"```\n{block.replace('/', chr(10))}\n```" for block in blocks)
    return "\n\nEach is in this format:\n\n".join(fenced)


FORMATS = [
    *(
        (
            shown(rf"$N$ $M$/$\mathrm{{{name}}}_1$/$\vdots$/$\mathrm{{{name}}}_M$", "$a$ $b$"),
            outline,
        )
        for outline in ["N M / M*(a b /)"]
        for name in (
            *("query", "Query", "case", "test", "event", "operation", "action", "instruction"),
            *("request", "Q"),
        )
    ),
    (
        shown(r"$N$/$A_1$/<<$\vdots$ ~ ⋮ ~ : ~ $:$ ~ . ~ ... ~ …>>/$A_N$"),
        "N / N*(A /)",
    ),
    (
        shown(r"$N$/<<$A_1$ $\dots$ $A_N$ ~ $A_1, A_2, \dots, A_N$ ~ $A_1\ \dots\ A_N$>>"),
        "N / A[N] /",
    ),
    (
        shown(r"$N$/$T_{00}$ ... $T_{0N}$/:/$T_{N0}$ ... $T_{NN}$"),
        "N / N+1*(T[N+1] /)",
    ),
    (shown("$A_1$/$A_2$/$A_3$"), "A_1 / A_2 / A_3 /"),
    (shown("$A_1$/$A_2$/$A_3$/$A_4$"), "4*(A /)"),
    (shown(r"$N$/$A_1$ $B_1$ $C_1$ $D_1$ $\dots$ $A_N$ $B_N$ $C_N$ $D_N$"), "N / N*(A B C D)"),
    *(
        (
            shown(r"$N$ $M$/$Q_1$/$\vdots$/$Q_M$", f"{head} $x$", "$+$ $a$ $b$"),
            f"N M / M*({{{head.strip('$')}: x / | +: a b /}})",
        )
        for head in ("$?$", "$!$", "$*$", "ADD")
    ),
]
WORDINGS = [*NOUNS, *EXPLANATIONS, *LINES, *REPEATS, *CONDITIONS, *FORMATS]


def amount(count):
    match count:
        case None:
            return ""
        case Use(variable):
            return variable.name
        case Operation(operator, operands):
            return operator.join(map(amount, operands))
    return str(count.value)


def outline_of(items):
    parts = []
    for item in items:
        if isinstance(item, Variable):
            size = f"[{amount(item.count)}]" if item.count else ""
            kind = "" if item.kind == "int" else f":{item.kind}"
            parts.append(f"{item.name or '?'}{size}{kind}{' /' * item.ends_line}")
        elif isinstance(item, Loop):
            sign = " cases" if item.cases else "*"
            parts.append(f"{amount(item.count)}{sign}({outline_of(item.body)})")
        else:
            forms = (f"{branch.head}: {outline_of(branch.body)}" for branch in item.branches)
            parts.append(f"{{{' | '.join(forms)}}}")
    return " ".join(parts)


def likeliest(given):
    statement = read_statement(f"## Input\n\n{given}\n\n## Output\n\nPrint the total.", "statement")
    layout = next(layouts(statement, passages_of(statement), []), None)
    return layout and outline_of(layout.items)


@pytest.mark.parametrize(("given", "outline"), WORDINGS, ids=range(len(WORDINGS)))
def test_the_wording_alone_gives_the_layout(given, outline):
    found = {spelling: likeliest(spelling) for spelling in spellings(given)}
    assert found == dict.fromkeys(found, outline)


@pytest.mark.parametrize(
    "letters",
    [
        *spellings("lowercase <<letters ~ characters>><< and ~  or>> spaces"),
        *spellings(
            "<<lowercase letters, spaces and digits ~ lowercase letters, digits, and spaces>>"
        ),
    ],
)
def test_a_string_may_have_spaces_that_no_sample_shows(letters):
    prose = rf"The only line has a string $s$ ($1 \le |s| \le 9$) that consists of {letters}."
    description = Description(in_prose(prose, "lamp").code, "input.py")
    assert accepts(description, "a lamp")
    assert not accepts(description, "a big lit lamp")


@pytest.mark.parametrize(
    "remark",
    list(
        spellings("<<The input may be empty ~ The input can be empty ~ An empty input is valid>>")
    ),
)
def test_the_input_may_be_empty(remark):
    description = Description(in_prose(f"{COUNT} {remark}.", "4").code, "input.py")
    assert description.fault("") is None
    assert not accepts(description, "4\n5")


def test_unnamed_values_are_counted_without_a_sample():
    text = "## Input\n\nThe only line holds two integers between $1$ and $9$.\n\n## Output\n\nPrint it."
    description = described(text)
    assert accepts(description, "1 9")
    assert not accepts(description, "1")
