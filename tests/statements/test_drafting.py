"""What a draft promises: it accepts the samples, says what it left out, and runs no quoted text."""

import ast

import pytest

from judge.inputs.description import Description
from tests.statements.test_rules import ROW, VALUES, A, N, S, in_prose, listed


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
    drafted = listed(rules, "$S$", "lamp", "Say `yes` if the sign holds `glow`.")
    assert 'io.favour("glow")' in drafted.code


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
