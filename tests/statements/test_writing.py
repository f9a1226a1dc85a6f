"""A draft is for people to read and edit, so here its text is the point."""

import pytest

from judge.statements.judging import Judging
from judge.statements.math.expressions import Name, Number, Operation
from judge.statements.math.printing import as_text, imports_for, options, quoted
from judge.statements.writing.file import file_text
from tests.statements.test_rules import PAIRS, VALUES, N, check, in_prose, listed

SQUARES = [column + row for column in "abc" for row in "123"]
PLAIN = """\
def describe(io):
    n = io.int(1, 50, name="N")
    m = io.int(1, 50, name="M")
    io.newline()
    for _ in range(m):
        u = io.int(1, n + 2, name="U")
        io.int(u + 1, 99, name="V")
        io.newline()
"""


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (5000, "5000"),
        (10**5, "10**5"),
        (3 * 10**5, "3 * 10**5"),
        (1 - 10**9, "-10**9 + 1"),
        (2**30 - 1, "2**30 - 1"),
        (1234567, "1_234_567"),
    ],
)
def test_a_number_is_written_as_a_statement_would(value, text):
    assert as_text(Number(value)) == text


def test_brackets_stand_only_where_they_are_needed():
    a, b, c = map(Name, "abc")
    assert as_text(Operation("*", a + b - c, a)) == "(a + b - c) * a"


def test_a_text_has_double_quotes_unless_it_holds_one():
    assert [quoted("lamp"), quoted('a "lamp"')] == ['"lamp"', "'a \"lamp\"'"]


def test_words_are_abridged_only_if_every_combination_is_there():
    assert options(SQUARES) == '[a + b for a in "abc" for b in "123"]'
    assert eval(options([*SQUARES, "d1"])) == [*SQUARES, "d1"]


def test_only_what_is_used_is_imported():
    assert imports_for('io.string(3, "ab", name="Counter(")') == ""
    assert imports_for("gcd(a, b)") == "from math import gcd\n"


def test_a_plain_draft_has_nothing_to_spare():
    rules = rf"{N}; $1 \le M \le 50$; $1 \le U_i \le N + 2$; $U_i < V_i \le 99$"
    assert file_text(listed(rules, PAIRS, "3 1/1 2").body, (), Judging()) == PLAIN


def test_what_is_known_of_the_output_is_in_the_file():
    scope = {}
    exec(file_text(["pass"], (), Judging(modulus=1009, words=(), tokens=1, no_answer="NO")), scope)
    names = ("MODULUS", "OUTPUT_WORDS", "OUTPUT_TOKENS", "NO_ANSWER")
    assert [scope[name] for name in names] == [1009, [], 1, "NO"]


@pytest.mark.parametrize(
    ("prose", "sample", "ending"),
    [
        (f"{VALUES}, a permutation of $1, \\dots, n$.", "2/2 1", ['io.permutation(n, name="a")']),
        (
            r"The only line has a prime $p$ ($2 \le p \le 99$).",
            "7",
            ['io.int(2, 99, where=io.is_prime, name="p")'],
        ),
        (
            f"{VALUES} ($1 \\le a_i \\le i$).",
            "2/1 2",
            ["io.newline()", "for i in range(1, n + 1):", '    io.int(1, i, name="a")'],
        ),
        (
            r"The first line has an integer $n$ ($1 \le n \le 9$). The second line has $2n$ "
            r"integers $a_i$ ($1 \le a_i \le n$). Each value from $1$ to $n$ occurs exactly twice.",
            "2/1 2 2 1",
            ['io.ints(2 * n, 1, n, counts=dict.fromkeys(range(1, n + 1), 2), name="a")'],
        ),
        (
            r"The first line has two integers $h$ and $w$ ($1 \le h, w \le 9$). "
            "Each of the next $h$ lines has $w$ lowercase letters.",
            "2 3/abc/def",
            ["io.grid(h, w, string.ascii_lowercase)"],
        ),
        (
            r"Each line up to the end of the input has an integer $n$ ($1 \le n \le 9$).",
            "2/3",
            ["for _ in io.until_end(1, 10**5):", '    io.int(1, 9, name="n")'],
        ),
    ],
    ids=["permutation", "prime", "by index", "counts", "grid", "to the end"],
)
def test_a_usual_input_has_its_short_form(prose, sample, ending):
    assert list(in_prose(prose, sample).body[-len(ending) :]) == ending


def test_one_rule_for_every_letter_is_written_once():
    prose = (
        r"The only line has a string $s$ ($1 \le |s| \le 20$) of lowercase letters. "
        "Each letter occurs at most twice."
    )
    assert "dict.fromkeys(string.ascii_lowercase, " in in_prose(prose, "noon").code


def test_kinds_of_queries_share_their_names():
    prose = (
        r"The first line has two integers $n$ and $q$ ($1 \le n, q \le 9$). "
        "Each of the next $q$ lines has one of these forms:\n\n"
        r'- "1 $l$ $r$ $x$" ($1 \le l \le r \le n$, $1 \le x \le 9$): light the lamps.'
        "\n"
        r'- "2 $l$ $r$" ($1 \le l \le r \le n$): count the lamps.'
    )
    code = in_prose(prose, "3 2/1 1 2 5/2 2 3").code
    assert code.count(" l = io.int(1, n, ") == 2
    assert 'elif kind == "2":' in code


def test_a_line_that_may_break_a_rule_can_be_made_again():
    block = r"$N$/$S_1$/$\vdots$/$S_N$"
    rules = rf"{N}; $S_i$ consists of lowercase letters.; $1 \le |S_i|$; $\sum |S_i| \le 60$"
    assert listed(rules, block, "2/ab/c").body[-1] == "io.rows(n, line)"


def test_an_empty_row_still_has_its_line():
    block = r"$N$/$P_2$ $P_3$ $\ldots$ $P_N$/$K$"
    assert "io.blank_line()" in listed(rf"{N}; $1 \le P_i < i$; $K = 7$", block, "3/1 2/7").code


def test_a_graph_has_only_the_options_that_it_needs():
    rules = rf"{N}; $1 \le M \le 9$; $1 \le U_i < V_i \le N$; The graph is connected."
    call = listed(rules, PAIRS, "2 1/1 2").body[-1]
    assert call == "io.graph(n, m, connected=True, simple=False, ordered=True)"


def test_a_value_with_no_name_is_found_by_its_sentence():
    prose = (
        r"The first line has an integer $n$ ($1 \le n \le 9$). The second line has $n$ integers."
    )
    assert "a value in sentence 2 " in in_prose(prose, "2/4 5").failure


@pytest.mark.parametrize("name", ["range", "len", "in", "lambda", "io", "string", "i"])
def test_a_value_may_have_a_name_that_python_or_the_draft_uses(name):
    prose = (
        rf"The first line has an integer ${name}$ ($1 \le {name} \le 9$). "
        rf"Each of the next ${name}$ lines has a string $s$ ($1 \le |s| \le 5$) of lowercase "
        r"letters and an integer $k$ ($1 \le k \le |s|$)."
    )
    check(in_prose(prose, "2/ab 2/c 1"), "ok 1/abc 3", "1/ab 3", "2/ab 1")


def test_every_function_of_a_rule_is_imported():
    assert imports_for("lcm(a, comb(b, 2))") == "from math import comb, lcm\n"
    assert imports_for("Counter(a)") == "from collections import Counter\n"


def test_whole_alphabets_are_written_by_name():
    letters = list("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
    assert options(letters) == 'string.ascii_uppercase + string.digits + "_"'
