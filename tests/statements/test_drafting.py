"""What a draft promises: it accepts the samples, says what it left out, and runs no quoted text."""

import ast

import pytest

from judge.inputs.description import Description
from judge.statements.describing import describe
from judge.statements.document import read_statement
from judge.statements.drafting import draft
from judge.statements.language.chinese import translated
from tests.statements.composing import accepts, markdown
from tests.statements.test_rules import ROW, VALUES, A, N, S, check, in_prose, listed


def test_only_the_refuted_rule_is_left_out():
    drafted = in_prose(f"{VALUES} ($1 \\le a_i \\le 99$, all $a_i$ are distinct).", "2/4 4")
    assert len(drafted.unread) == 1
    assert not drafted.guessed
    assert Description(drafted.code, "input.py").fault("1\n100\n")


def test_a_missing_bound_is_guessed_and_said_to_be():
    drafted = listed(N, ROW, "2/4 70")
    assert drafted.guessed
    assert drafted.unread == ("The range of A is a guess from the samples.",)
    assert "UNREAD" in drafted.code


def test_a_number_of_cases_that_is_left_open_is_no_failure():
    prose = (
        "The first line contains the number of test cases $T$. "
        "The only line of each test case contains an integer $k$ ($1 \\le k \\le 30$)."
    )
    drafted = in_prose(prose, "2/4/7")
    assert not drafted.failure
    assert drafted.unread == ("The range of T is a guess from the samples.",)


COUNT = "The first line contains an integer $n$ ($1 \\le n \\le 9$)."
PRICES = f"{COUNT} The second line contains $n$ integers"


@pytest.mark.parametrize(
    ("prose", "sample", "is_saved"),
    [
        (f"{PRICES} $p_i$. It is guaranteed that each $p_i$ is a fair price.", "2/4 7", True),
        (f"{PRICES}, none of which is an unfair price.", "2/4 7", True),
        (f"{PRICES} $p_i$. It is guaranteed that $n$ is lucky.", "2/4 7", False),
        (f"{PRICES}. It is guaranteed that $n + 1$ is lucky.", "2/4 7", False),
        (
            "The first line contains $m$. Each of the next $m$ lines contains $x$ ($1 \\le x \\le 9$).",
            "2/4/7",
            False,
        ),
        (
            "The first line contains the number of test cases $t$ ($1 \\le t \\le 9$). "
            "The only line of each test case contains an integer $k$.",
            "2/4/7",
            False,
        ),
    ],
)
def test_a_guess_is_saved_only_if_an_unread_rule_may_hold_the_bound(prose, sample, is_saved):
    result = describe(read_statement(markdown(prose, sample.replace("/", "\n")), "statement"), ())
    assert result.guessed and result.code
    assert result.description == (result.code if is_saved else None)


def test_a_statement_that_cannot_be_read_leaves_a_guess_from_its_samples():
    given = "Die erste Zeile nennt die Anzahl der Drachen, die zweite Zeile ihre Preise. " * 2
    result = describe(read_statement(markdown(given, "2\n4 7"), "statement"), ())
    assert result.examples == (("2\n4 7\n", "1\n"),)
    assert result.source == "samples" and result.unread and result.description is None
    assert accepts(Description(result.code, "input.py"), "2\n4 7")


@pytest.mark.parametrize(
    ("remark", "is_quoted"),
    [
        ("You may assume that a route always exists.", True),
        ("You may assume that the ferry sails at noon.", False),
        ("It is known that the ferry sails at noon.", False),
        ("Ann has a plan to guarantee a win.", False),
        ("No two prices look alike.", True),
        ("Choose a set as follows:\n\n- No two prices look alike.", False),
    ],
)
def test_only_a_story_s_promises_about_the_input_are_quoted(remark, is_quoted):
    drafted = in_prose(f"{PRICES}, the prices, each between $1$ and $9$.", "2/4 7", story=remark)
    assert drafted.unread == (remark,) * is_quoted


def test_a_long_chinese_statement_has_its_bounds_among_the_hints():
    story = "小明有风筝，他想放飞，可是风大，线也很短。" * 6
    text = markdown("一个整数 $n$。", "3", story=story) + "## 提示\n$2 \\le n \\le 50$"
    check(draft(read_statement(text, "statement")), "ok 50", "51", "1")


def test_chinese_hints_that_explain_a_sample_are_no_rules():
    hints = "## 提示\n样例中 $n = 3$。\n\n$2 \\le n \\le 50$"
    check(draft(read_statement(markdown("一个整数 $n$。", "3") + hints, "statement")), "ok 50")


def test_a_formula_that_opens_a_sentence_of_the_story_is_no_rule():
    check(in_prose(COUNT, "3", story="$n = 3$ is the case in the picture."), "ok 9")


def test_chinese_lines_that_are_no_plain_sum_are_not_miscounted():
    assert "next $n$ lines" not in translated("第 $2$ 至 $2n+1$ 行")


def test_a_strict_bound_of_a_real_number_keeps_the_values_close_to_it():
    drafted = listed("$0.01 < X < 1$; $X$ has at most $2$ decimals.", "$X$", "0.02")
    assert drafted.unread == ()
    assert Description(drafted.code, "input.py").fault("0.01\n")


def test_a_chinese_story_tells_that_the_edges_form_a_tree():
    prose = "第一行一个整数 $n$（$2 \\le n \\le 50$）。\n\n接下来 $n-1$ 行，每行两个整数 $u,v$。"
    drafted = in_prose(prose, "3/1 2/2 3", story="花园里有一棵树。")
    assert drafted.unread == ()
    assert Description(drafted.code, "input.py").fault("3\n1 2\n2 1\n")


def test_a_size_keeps_its_least_value_if_the_row_that_needs_room_may_be_empty():
    rules = "$1 \\le N \\le 50$; $0 \\le M \\le N - 1$; $1 \\le A_i \\le N - 1$"
    drafted = listed(rules, "$N$ $M$/$A_1$ $\\ldots$ $A_M$", "4 2/1 3")
    assert Description(drafted.code, "input.py").fault("1 0\n") is None


def test_a_story_s_promise_about_a_moment_is_quoted():
    promise = "It is guaranteed that the shelf is not empty at this point."
    assert listed(A, ROW, "2/4 7", story=promise).unread == (promise,)


def test_a_partial_score_limits_nothing():
    drafted = listed(f"{A}; 20 points will be awarded if $N \\le 2$.", ROW, "2/4 7")
    assert drafted.unread == ()
    assert Description(drafted.code, "input.py").fault("3\n1 2 3\n") is None


def test_words_of_the_story_are_favoured_but_not_answers():
    rules = f"{S}; $S$ consists of lowercase letters."
    drafted = listed(rules, "$S$", "lamp", "Say `yes` if the sign holds `glow`, `x` or `GLOW`.")
    assert 'io.favour("glow")' in drafted.code
    drafted = listed(
        f"{N}; $S$ consists of $N$ letters `a` and `b`.", "$N$/$S$", "2/ab", "Find `abba`."
    )
    assert 'io.favour("abba")' in drafted.code


@pytest.mark.parametrize(
    "attack",
    ['"); import os #', "'''; exit() #", "\\", "__import__('os').system('x')", "{exit()}"],
)
def test_text_of_a_statement_stays_text(attack):
    rules = f"$S$ is `{attack.replace('; ', ';')}` or `lamp`.; Beware of {attack}"
    tree = ast.parse(listed(rules, "$S$", "lamp").code)
    calls = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    assert all(isinstance(call, ast.Attribute) and call.value.id == "io" for call in calls)
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import)]
    assert all(alias.name == "string" for node in imports for alias in node.names)


def test_a_name_of_the_statement_hides_nothing_of_python():
    drafted = listed("$1 \\le io, range \\le 9$", "$io$ $range$", "1 2")
    assert Description(drafted.code, "input.py").fault("9 9\n") is None


def test_tangled_rules_are_read_quickly():
    names = "ABCDEFGH"
    rules = [f"$1 \\le {a} \\le {b} + {c}$" for a in names for b, c in ("AB", "CD", "EF", "GH")]
    drafted = listed(
        "; ".join([*rules, "$A, B \\le 9$"]), " ".join(f"${a}$" for a in names), "1 " * 8
    )
    assert drafted.code or drafted.failure
