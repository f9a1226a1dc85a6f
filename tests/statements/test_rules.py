"""Each kind of rule: the draft accepts a valid input, refuses a broken one, and can generate."""

import pytest

from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.generation import Generator
from judge.statements.document import read_statement
from judge.statements.drafting import draft

ROW = "$N$/$A_1$ $A_2$ $\\ldots$ $A_N$"
PAIRS = "$N$ $M$/$U_1$ $V_1$/$\\vdots$/$U_M$ $V_M$"
TREE = "$N$/$U_1$ $V_1$/$\\vdots$/$U_{N-1}$ $V_{N-1}$"
LINES = "$N$/$S_1$/$\\vdots$/$S_N$"
N = "$1 \\le N \\le 50$"
A = f"{N}; $1 \\le A_i \\le 99$"
ENDS = "$2 \\le N \\le 50$; $1 \\le M \\le 99$; $1 \\le U_i, V_i \\le N$"
S = "$1 \\le |S| \\le 20$"


def fenced(sample):
    return f"```input1\n{sample.replace('/', chr(10))}\n```\n\n```output1\n1\n```\n"


def listed(rules, layout, sample, story="Count the lanterns."):
    """A statement with a list of constraints and a format block. `/` stands for a line break."""
    items = "".join(f"- {rule}\n" for rule in rules.split("; "))
    block = "".join(f"> {line}\n>\n" for line in layout.split("/"))
    text = (
        f"## Problem Statement\n\n{story}\n\n## Constraints\n\n{items}\n## Input\n\n"
        f"The format is this:\n\n{block}\n## Output\n\nPrint the count.\n\n{fenced(sample)}"
    )
    return draft(read_statement(text, "statement.md"))


def in_prose(prose, sample, story="Count the lanterns."):
    text = f"## Description\n\n{story}\n\n## Input\n\n{prose}\n\n## Output\n\nPrint the count.\n\n"
    return draft(read_statement(text + fenced(sample), "statement.md"))


def check(drafted, *inputs):
    """Each input must be refused, unless it begins with `ok `."""
    assert drafted.code, drafted.failure
    assert drafted.unread == ()
    description = Description(drafted.code, "input.py")
    for text in inputs:
        fault = description.fault(text.removeprefix("ok ").replace("/", "\n") + "\n")
        assert (fault is None) == text.startswith("ok "), f"{text}: {fault}\n{drafted.code}"
    generator = Generator(description)
    for seed, size in enumerate((1, 5, 400)):
        assert description.fault(generator.random(seed, Scale(size)).text) is None


LISTED = {
    "strict chain": ("$1 \\le L < R \\le 9$", "$L$ $R$", "2 3", "3 3"),
    "product": ("$1 \\le H \\times W \\le 30$", "$H$ $W$", "5 6", "6 6"),
    "options": ("$C = 0$ or $7$", "$C$", "7", "3"),
    "range or sentinel": (f"{N}; $A_i$ is between $1$ and $N$ or $-1$.", ROW, "2/-1 2", "2/0 2"),
    "listed options": (f"{N}; $A_i = 1, 2, 4$", ROW, "2/4 2", "2/3 2"),
    "none is": (
        "$-9 \\le P, Q \\le 9$; $P$ and $Q$ are distinct, and neither of them is $0$.",
        "$P$ $Q$",
        "1 2",
        "1 0",
    ),
    "each once": (
        f"{N}; $(A_1, \\ldots, A_N)$ contains $1, 2, \\ldots, N$ exactly once each.",
        ROW,
        "2/2 1",
        "2/1 1",
    ),
    "parity": ("$1 \\le K \\le 99$; $K$ is odd.", "$K$", "7", "8"),
    "prime": ("$2 \\le K \\le 99$; $K$ is a prime.", "$K$", "7", "9"),
    "by index": (f"{N}; $0 \\le A_v < v$", ROW, "3/0 1 1", "3/0 2 1"),
    "increasing": (
        f"{N}; $0 = A_1 < A_2 < \\dots < A_N \\le 99$",
        ROW,
        "3/0 4 5",
        "3/0 4 4",
        "3/1 4 5",
    ),
    "distinct": (f"{A}; $A_i \\ne A_j$ if $i \\ne j$.", ROW, "3/5 1 2", "3/5 1 5"),
    "neighbours": (f"{A}; $A_i \\ne A_{{i+1}}$", ROW, "3/5 1 5", "3/5 5 1"),
    "permutation": (f"{N}; $A$ is a permutation of $(1, \\dots, N)$.", ROW, "3/3 1 2", "3/3 1 1"),
    "sum as the only bound": (f"{N}; $1 \\le A_i$; $\\sum A_i \\le 70$", ROW, "2/30 40", "2/31 40"),
    "some element": (f"{A}; There is an $i$ such that $A_i \\ge 50$.", ROW, "2/1 60", "2/1 6"),
    "condition": (
        "$1 \\le T \\le 2$; $0 \\le X \\le 9$; If $T = 2$, then $X \\le 3$.",
        "$T$ $X$",
        "1 8",
        "2 8",
    ),
    "distinct pairs": (
        f"{ENDS}; The pairs $(U_i, V_i)$ are distinct.",
        PAIRS,
        "3 2/1 2/1 3",
        "3 2/1 2/1 2",
    ),
    "simple graph": (
        f"{ENDS}; The graph is simple and connected.",
        PAIRS,
        "3 2/1 2/3 2",
        "3 3/1 2/2 1/2 3",
        "4 3/1 2/2 3/1 3",
    ),
    "tree": (
        f"{N}; $1 \\le U_i, V_i \\le N$; The edges form a tree.",
        TREE,
        "3/2 1/2 3",
        "3/1 2/2 1",
    ),
    "digits as text": (f"{S}; Each character in $S$ is `0` or `1`.", "$S$", "110", "120"),
    "length by name": (f"{N}; $|S| = N$; $S$ consists of `a` and `b`.", "$S$", "ab", "a" * 51),
    "length from samples": (f"{N}; $S$ consists of `p` and `q`.", "$N$/$S$", "3/pqp", "3/pq"),
    "count": (f"{S}; $S$ consists of `x` and `y`.; $S$ has exactly one `x`.", "$S$", "yxy", "xxy"),
    "first letter": (
        f"{S}; $S$ consists of digits.; The first character of $S$ is not `0`.",
        "$S$",
        "105",
        "015",
    ),
    "long number": (f"{N}; $X$ has $N$ digits.", "$N$/$X$", "3/407", "3/047", "3/47"),
    "total length": (
        "$1 \\le N$; $S_i$ is a non-empty string of lowercase letters.; "
        "The total length of the strings is at most $9$.",
        LINES,
        "2/abcd/efghi",
        "2/abcde/efghi",
    ),
}


@pytest.mark.parametrize("kind", LISTED)
def test_a_listed_rule_is_enforced(kind):
    rules, layout, sample, *broken = LISTED[kind]
    check(listed(rules, layout, sample), *broken)


COUNT = "The first line contains an integer $n$ ($1 \\le n \\le 40$)."
VALUES = f"{COUNT} The second line contains $n$ integers $a_1, \\ldots, a_n$"
PROSE = {
    "bounds in words": (f"{VALUES}, each between $3$ and $8$.", "2/3 8", "2/3 9"),
    "distinct": (f"{VALUES} ($1 \\le a_i \\le 99$). All heights are distinct.", "2/3 8", "2/3 3"),
    "codes": (
        f"{VALUES}: $a_i = 1$ for a lit lamp and $a_i = 2$ for a dark one.",
        "2/2 1",
        "2/3 1",
    ),
    "parity in a list": (
        "The only line contains an integer $n$ ($2 \\le n \\le 40$, $n$ is even).",
        "4",
        "5",
    ),
    "sum over cases": (
        "The first line contains an integer $t$ ($1 \\le t \\le 9$), the number of test cases. "
        "Each test case contains an integer $n$ ($1 \\le n \\le 40$). "
        "The sum of $n$ over all test cases is less than $50$.",
        "2/40/9",
        "2/40/10",
    ),
    "sum of rows over cases": (
        "The first line contains an integer $t$ ($1 \\le t \\le 9$), the number of test cases. "
        "Each test case contains $3$ integers $c_1, \\ldots, c_3$ ($0 \\le c_i \\le 40$). "
        "The sum of all $c_i$ over all test cases does not exceed $50$.",
        "2/40 0 1/3 3 3",
        "2/40 0 1/3 3 4",
    ),
    "a clause after a formula": (
        "The only line contains two integers $a$ and $c$ ($1 \\le a \\le 9$, $c$ is either $20$ or $30$).",
        "4 20",
        "4 9",
    ),
    "a bound that names a value": (
        f"{COUNT} The second line contains $n$ integers. Each element is between $1$ and $n$.",
        "2/2 1",
        "2/3 1",
    ),
    "signs of terms": (
        "The only line contains three non-negative integers $a$, $b$ and $c$ ($0 < a+b+c \\le 9$).",
        "2 0 3",
        "-1 2 3",
        "5 5 0",
    ),
    "numbered things": (
        f"{COUNT} The towns are numbered from $1$ to $n$. "
        "The second line contains two integers $s$ and $t$, the numbers of the towns to visit.",
        "3/1 3",
        "3/1 4",
    ),
    "a length before its letters": (
        "The only line contains a string $s$ consisting of at most $5$ characters `<` and `>`.",
        "<>>",
        "<<<>>>",
    ),
    "letters that are compared": (
        f"{COUNT} The second line contains a string $s$ of length $n$. "
        "The lamp is on if $s_i =$ `U`, and off if $s_i =$ `D`.",
        "2/UD",
        "2/UX",
    ),
    "other kinds of query": (
        f"{COUNT} Each of the next $n$ lines starts with an integer $t$ ($1 \\le t \\le 3$). "
        "If $t = 1$, it is followed by an integer $x$ ($1 \\le x \\le 5$). "
        "Otherwise it is followed by two integers $l$ and $r$ ($1 \\le l \\le r \\le 9$).",
        "3/1 5/2 1 9/3 2 2",
        "1/3 5",
    ),
    "a closing line": (
        "Each line contains two integers $a$ and $b$ ($1 \\le a, b \\le 9$). "
        "The input ends with a line of two zeros.",
        "1 2/3 4/0 0",
        "1 2/3 4",
        "1 2/0 4/0 0",
    ),
    "options after a bound": (
        "The only line contains two integers $k$ and $t$ ($1 \\le k \\le 9$, $t = 1$ or $t = 2$).",
        "5 2",
        "10 2",
        "5 3",
    ),
    "a string that is spelled out": (
        "The only line contains a string $s_1s_2 \\ldots s_n$ ($1 \\le n \\le 5$) of lowercase letters.",
        "lamp",
        "lantern",
    ),
    "all ends differ": (
        f"{COUNT} Each of the next $n$ lines contains two integers $l$ and $r$ "
        "($1 \\le l, r \\le 999$). It is guaranteed that all endpoints are distinct.",
        "2/1 2/3 4",
        "2/1 2/3 1",
    ),
    "a name in a query and before it": (
        f"{COUNT} The second line contains two integers $u$ and $v$ ($1 \\le u < v \\le 9$). "
        "Each of the next $n$ lines is a query.\n\n"
        "- `1 u v` ($1 \\le u, v \\le 9$, $u \\ne v$) joins two lamps.\n- `2 u` ($1 \\le u \\le 9$) asks.",
        "2/1 2/1 5 3/2 4",
        "1/1 2/1 5 5",
    ),
    "length in words": (
        "The only line contains a word of at most $5$ lowercase letters.",
        "lamp",
        "lantern",
        "Lamp",
    ),
    "part of the alphabet": (
        f"{COUNT} The second line contains a string $s$ of length $n$, which consists of the first $3$ lowercase letters of the Latin alphabet.",
        "3/cab",
        "3/cad",
    ),
}


@pytest.mark.parametrize("kind", PROSE)
def test_a_rule_in_prose_is_enforced(kind):
    prose, sample, *broken = PROSE[kind]
    check(in_prose(prose, sample), *broken)


@pytest.mark.parametrize(
    "explanation",
    [
        " — the prices of the lamps from $1$ to $n$.",
        ". It is not guaranteed that they are distinct.",
        " — the number of distinct colours of each lamp.",
    ],
)
def test_an_explanation_is_no_rule(explanation):
    drafted = in_prose(f"{VALUES} ($1 \\le a_i \\le 99$){explanation}", "2/1 2")
    assert Description(drafted.code, "input.py").fault("2\n77 77\n") is None


def test_a_permutation_that_only_the_story_names():
    drafted = in_prose(f"{VALUES} ($1 \\le a_i \\le n$).", "5/3 1 5 2 4", "You get a permutation.")
    check(drafted, "3/1 1 2")


@pytest.mark.parametrize(
    "rule",
    [
        "The lamps can be put in a circle.",
        "$N$ is in $A$ at that point.",
        "There is no $i$ such that $A_i$ is lucky.",
        "$A_i \\ne A_{2i}$",
        "$A_1 \\oplus A_N = 7$",
        "The differences of the $A_i$ are distinct.",
        "If $i = 1$ or $i = N$, then $A_i \\le 5$.",
    ],
)
def test_a_rule_that_cannot_be_read_is_quoted(rule):
    drafted = listed(f"{A}; {rule}", ROW, "3/5 1 2")
    assert drafted.unread == (rule,)
    assert Description(drafted.code, "input.py").fault("1\n100\n")


def test_a_bound_in_words_is_guessed_and_quoted():
    rule = "$K$ is at most the number of lucky lanterns."
    drafted = listed(f"{N}; $1 \\le K$; {rule}", "$N$ $K$", "9 4")
    assert not drafted.failure and drafted.guessed and rule in drafted.unread
    assert listed(f"{N}; $1 \\le K$", "$N$ $K$", "9 4").failure == "K has no bounds"


def test_two_rules_that_a_sample_breaks_cost_no_third():
    broken = ("$A$ is sorted in ascending order.", "$N$ is even.")
    drafted = listed("; ".join([A, *broken, "All $A_i$ are distinct."]), ROW, "3/5 1 2")
    assert drafted.unread == broken
    assert Description(drafted.code, "input.py").fault("2\n1 1\n")


def test_one_limit_for_several_values_together_is_quoted():
    rule = "The sum of all $c_i$ over all test cases does not exceed $50$."
    prose = PROSE["sum of rows over cases"][0].replace("\\ldots", "c_2")
    assert in_prose(prose, "1/1 2 3").unread == (rule,)


def test_a_promise_that_the_story_repeats_is_read_once():
    promise = "It is guaranteed that all of them are distinct."
    rows = f"{VALUES} ($1 \\le a_i \\le 9$). {promise} The last line contains $n$ integers $b_1, \\ldots, b_n$ ($1 \\le b_i \\le 9$)."
    drafted = in_prose(rows, "2/1 2/3 4", promise)
    check(drafted, "2/1 1/3 4")
    assert Description(drafted.code, "input.py").fault("2\n1 2\n3 3\n") is None


def test_an_input_may_be_empty_if_the_statement_says_so():
    drafted = in_prose(f"{COUNT} An empty input means 7.", "5")
    check(drafted, "41", "5/5")
    assert Description(drafted.code, "input.py").fault("") is None


def test_formulas_that_touch_are_one_line():
    rows = [f"$C_{{{row},1}}$$C_{{{row},2}}$$\\ldots$$C_{{{row},N}}$" for row in "12N"]
    layout = "/".join(["$N$", *rows[:2], "$\\vdots$", rows[2]])
    check(listed(f"{N}; $C_{{i,j}}$ is `o` or `x`.", layout, "2/ox/xx"), "2/ox/x")


def test_a_decimal_too_large_for_a_float_is_no_crash():
    drafted = listed("$0.5 \\le K \\le 10^{400} + 0.5$", "$K$", "7.5")
    assert drafted.failure


@pytest.mark.parametrize(
    ("rules", "layout", "sample", "call"),
    [
        (f"{ENDS}; The graph is connected.", PAIRS, "2 1/1 2", "io.int(n - 1, 99"),
        (f"{ENDS}; The graph is simple.", PAIRS, "2 1/1 2", "min(99, n * (n - 1) // 2)"),
        (f"{ENDS}; The graph is a forest.", PAIRS, "2 1/1 2", "min(n - 1"),
        (f"{N}; $1 \\le A_i \\le 9$; The $A_i$ are distinct.", ROW, "2/1 2", "io.int(1, 9"),
        ("$1 \\le L < R \\le 9$", "$L$ $R$", "1 2", "io.int(1, 8"),
        (f"{N}; $1 \\le A_i$; $\\sum A_i \\le 20$", ROW, "2/1 2", "io.ints(n, 1, 20, sum="),
    ],
)
def test_a_size_leaves_room_for_the_rules_that_follow(rules, layout, sample, call):
    assert call in listed(rules, layout, sample).code


def test_increasing_is_strict_unless_a_sample_has_a_tie():
    rules = f"{A}; $A$ is increasing."
    check(listed(rules, ROW, "2/1 2"), "2/2 2")
    check(listed(rules, ROW, "3/1 1 2"), "2/2 1")


def test_the_sum_of_a_whole_matrix_is_not_taken_for_that_of_each_row():
    layout = r"$N$/$A_{1,1}$ $\ldots$ $A_{1,N}$/$\vdots$/$A_{N,1}$ $\ldots$ $A_{N,N}$"
    rule = "The sum of all $A_{i,j}$ is at most $90$."
    assert listed(f"{N}; $0 \\le A_{{i,j}} \\le 9$; {rule}", layout, "2/1 2/3 4").unread == (rule,)


def test_an_acyclic_graph_is_asked_for_no_more_edges_than_it_can_have():
    rules = f"{ENDS}; The graph is directed and acyclic.; There are no multiple edges."
    assert "min(99, n * (n - 1) // 2)" in listed(rules, PAIRS, "3 1/1 2").code


@pytest.mark.parametrize("heading", ["Limits", "Constraints", "数据范围"])
def test_bounds_may_follow_the_output(heading):
    text = (
        "## Input\n\nThe first line contains an integer $n$.\n\n## Output\n\nPrint the count.\n\n"
        f"## {heading}\n\n$1 \\le n \\le 50$\n\n{fenced('3')}"
    )
    check(draft(read_statement(text, "statement.md")), "51", "ok 50")
