"""Real cases and validators correct a draft, or are quoted against it."""

from judge.inputs.description import Description
from judge.statements.describing import describe
from judge.statements.document import read_statement
from judge.statements.refuting import Evidence
from tests.statements.composing import accepts, markdown
from tests.statements.test_accounting import EDGES
from tests.statements.test_rules import VALUES

BOUNDED = f"{VALUES} ($1 \\le a_i \\le 9$)."


def described(given, **evidence):
    statement = read_statement(markdown(given, "3\n5 1 2"), "statement")
    result = describe(statement, (), Evidence(**evidence))
    return result.unread, Description(result.code, "input.py")


def wants_distinct(text):
    values = text.split()[1:]
    return "" if len(set(values)) == len(values) else "a value is repeated"


def test_a_real_case_takes_out_the_claim_that_refuses_it():
    rule = "All $a_i$ are distinct."
    unread, description = described(f"{BOUNDED} {rule}", cases={"secret/1": "2\n4 4\n"})
    assert unread == (rule,)
    assert accepts(description, "2\n4 4") and not accepts(description, "1\n10")


def test_a_real_case_that_no_draft_accepts_is_quoted():
    unread, _ = described(BOUNDED, cases={"secret/odd": "2\n4\n"})
    assert len(unread) == 1 and "secret/odd" in unread[0]


def test_a_huge_real_case_is_quoted_and_corrects_nothing():
    given = (
        "The only line contains a string $s$ ($1 \\le |s| \\le 10^6$) of lowercase letters. "
        "It is guaranteed that $s$ is a palindrome."
    )
    statement = read_statement(markdown(given, "abba"), "statement")
    result = describe(statement, (), Evidence({"secret/big": "ab" * 60_000 + "\n"}))
    assert len(result.unread) == 1 and "secret/big" in result.unread[0]


def test_a_validator_gets_only_the_rule_that_it_needs():
    unread, description = described(BOUNDED, validate=wants_distinct)
    assert unread == ()
    assert accepts(description, "2\n9 1") and not accepts(description, "2\n4 4")


def test_a_rule_that_was_tried_in_vain_is_not_kept():
    def wants_sorted(text):
        values = text.split()[1:]
        return "" if values == sorted(values) else "not sorted"

    statement = read_statement(markdown(BOUNDED, "3\n1 2 5"), "statement")
    result = describe(statement, (), Evidence(validate=wants_sorted))
    description = Description(result.code, "input.py")
    assert result.unread == ()
    assert accepts(description, "2\n4 4") and not accepts(description, "2\n5 4")


def test_a_rule_that_a_real_case_breaks_is_not_added_for_a_validator():
    unread, description = described(BOUNDED, cases={"1": "2\n4 4\n"}, validate=wants_distinct)
    assert unread == ("The validator refuses a generated input: a value is repeated",)
    assert accepts(description, "2\n4 4")


def test_a_validator_that_agrees_changes_nothing():
    unread, description = described(BOUNDED, validate=lambda text: "")
    assert unread == () and accepts(description, "2\n4 4")


def test_a_validator_may_want_a_simple_graph():
    def wants_simple(text):
        edges = [frozenset(line.split()[:2]) for line in text.splitlines()[1:]]
        is_simple = len(set(edges)) == len(edges) and all(len(edge) == 2 for edge in edges)
        return "" if is_simple else "not simple"

    text = markdown(EDGES, "3 2\n1 2 5\n3 2 5", story="The towns are joined by two-way roads.")
    result = describe(read_statement(text, "statement"), (), Evidence(validate=wants_simple))
    assert result.unread == ()
    assert "io.graph(n, m, weight=(1, 9))" in result.code


def test_two_real_cases_each_take_out_a_claim():
    rules = ("All $a_i$ are distinct.", "The sum of all $a_i$ is at most $12$.")
    cases = {"repeated": "2\n4 4\n", "heavy": "3\n7 8 9\n"}
    unread, description = described(" ".join([BOUNDED, *rules]), cases=cases)
    assert unread == rules
    assert accepts(description, "2\n9 9") and not accepts(description, "1\n10")
