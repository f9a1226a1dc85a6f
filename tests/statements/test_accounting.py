"""No rule is dropped in silence, wherever it stands, and nothing else is taken for one."""

import pytest

from judge.inputs.description import Description
from judge.statements.document import read_statement
from judge.statements.drafting import UNKNOWN_LANGUAGE, draft
from tests.statements.composing import accepts, markdown
from tests.statements.test_rules import ROW, VALUES, A, check, in_prose, listed

BOUNDED = f"{VALUES} ($1 \\le a_i \\le 99$)."
PROMISE = "It is guaranteed that some lamp is lucky."
EDGES = (
    r"The first line has two integers $n$ and $m$ ($2 \le n \le 50$, $1 \le m \le 99$). Each of the "
    r"next $m$ lines has three integers $u$, $v$ and $w$ ($1 \le u, v \le n$, $1 \le w \le 9$)."
)


def drafted(given=BOUNDED, sample="3\n5 1 2", **sections):
    return draft(read_statement(markdown(given, sample, **sections), "statement"))


@pytest.mark.parametrize(
    "sections",
    [
        {"given": f"{BOUNDED} {PROMISE}"},
        {"output": f"Print the total. {PROMISE}"},
        {"story": PROMISE},
        {"story": "A lamp is lit. " * 400 + PROMISE},
        {"output": f"Print the total.\n\n## Note\n\n{PROMISE}"},
    ],
    ids=["input", "output", "story", "long story", "note"],
)
def test_a_promise_is_quoted_from_any_section(sections):
    assert drafted(**sections).unread == (PROMISE,)


def test_a_promise_in_the_story_is_quoted_beside_a_list_of_constraints():
    assert listed(A, ROW, "2/4 7", story=PROMISE).unread == (PROMISE,)


def test_a_promise_in_the_output_section_is_enforced():
    check(drafted(output="It is guaranteed that all $a_i$ are distinct."), "2/1 1")


@pytest.mark.parametrize(
    "rule",
    [
        "The first two of them are distinct.",
        "All $a_i$ are distinct, except for the ones.",
        "All $a_i$ (at odd places) are distinct.",
        "If $n$ is odd, all $a_i$ are distinct.",
        "Some $a_i$ are distinct.",
        "The values on the left are distinct.",
        "The lamps form a staircase.",
    ],
)
def test_a_word_that_no_claim_used_withholds_the_rule(rule):
    result = drafted(f"{BOUNDED} {rule}")
    assert result.unread == (rule,)
    assert accepts(Description(result.code, "input.py"), "3\n7 7 7")


@pytest.mark.parametrize(
    "remark",
    [
        "Two lamps may have the same height.",
        "The values are not necessarily distinct.",
        "If $a_i = 1$, there is no lamp.",
        "The numbers are separated by exactly one space.",
        "It can be shown that an answer always exists.",
    ],
)
def test_a_remark_is_no_rule(remark):
    result = in_prose(f"{VALUES} ($1 \\le a_i \\le n$). {remark}", "5/3 1 5 2 4")
    assert result.unread == ()
    assert accepts(Description(result.code, "input.py"), "2\n2 2")


def test_a_permission_outweighs_the_samples_and_the_story():
    prose = f"{VALUES} ($1 \\le a_i \\le n$). Two stalls may serve the same dish."
    result = in_prose(prose, "5/3 1 5 2 4", "Each guest has a permutation of the dishes.")
    assert accepts(Description(result.code, "input.py"), "2\n2 2")


def test_a_sentence_that_says_an_unread_rule_again_is_quoted_too():
    rules = ("The lamps are well spread.", "In other words, they never look alike.")
    assert listed(f"{A}; {' '.join(rules)}", ROW, "2/4 7").unread == rules


def test_the_unused_words_are_known():
    *_, account = drafted(f"{BOUNDED} All $a_i$ are distinct and lucky.").accounts
    assert [account.words[place] for place in account.unused] == ["lucky"]
    assert [(each.words, each.means) for each in account.claims] == [
        ("All a_i are distinct", "a: distinct values")
    ]


def test_the_end_of_a_very_long_sentence_is_not_dropped():
    assert drafted(f"{BOUNDED} The lines follow{', and follow' * 200}, all distinct.").unread


def test_a_graph_with_no_rules_is_still_a_graph():
    result = in_prose(EDGES, "3 1/1 2 5", "You are given a weighted undirected graph.")
    assert "io.graph(n, m, weight=(1, 9), simple=False)" in result.code
    assert "io.graph" not in in_prose(EDGES, "3 1/1 2 5").code


def test_a_graph_keeps_the_bounds_of_its_ends():
    prose = EDGES.replace(r"$1 \le u, v \le n$", r"$1 \le u \le 2$, $3 \le v \le n$")
    check(in_prose(f"{prose} The graph has no multiple edges.", "3 1/1 3 5"), "3 1/3 1 5")


def test_a_rule_beside_a_graphs_words_is_not_swallowed():
    rule = "The graph is connected, and has exactly one cycle."
    assert in_prose(f"{EDGES} {rule}", "2 2/1 2 5/2 1 5").unread == (rule,)


def test_a_number_of_decimals_that_is_not_stated_is_a_guess():
    result = drafted(r"The only line has a real number $x$ ($0 \le x \le 9$).", "1.5")
    assert result.unread == ("The number of decimals of x is a guess from the samples.",)


def test_a_dot_in_a_bound_may_be_a_decimal_point():
    prose = r"The only line has an integer $n$ ($1 \le n \le 100.000$) and a real number $x$"
    assert drafted(
        rf"{prose} (between $0$ and $9$, with at most one decimal place).", "3 1.5"
    ).unread


@pytest.mark.parametrize(
    "text",
    [
        "Den första raden innehåller ett heltal $n$ ($1 \\le n \\le 9$), antalet lampor. " * 3,
        "В первой строке записано целое число $n$ ($1 \\le n \\le 9$), число ламп в зале. " * 3,
        "入力は以下の形式で標準入力から与えられる。整数 $n$ ($1 \\le n \\le 9$) がひとつある。" * 2,
    ],
    ids=["Swedish", "Russian", "Japanese"],
)
def test_an_unknown_language_is_named_as_the_cause(text):
    result = drafted(text, "3", output="")
    assert (result.code, result.failure) == (None, UNKNOWN_LANGUAGE)


def test_what_is_not_promised_is_not_built():
    remark = "It is not guaranteed that the graph is connected, so you can't always get home."
    assert "connected" not in in_prose(f"{EDGES} {remark}", "2 1/1 2 5").code
