"""What `judge stress` finds with nothing written by hand, and where it must not give up."""

import re

import pytest

from tests.search.statements import READ, RIGHT, STRANGE_RULE, WRONG, statement
from tests.search.support import source, stress, with_statement
from tests.support import needs

pytestmark = pytest.mark.slow
CASES = "for _ in io.cases(1, 100):\n    io.int(1, 100); io.newline()"


def test_statement_in_tiny_failing_input_out(desk):
    report = with_statement(desk, WRONG, reference=RIGHT)
    assert (report["status"], report["verdict"], report["input"]) == (1, "WA", "1\n-1\n")
    assert report["unread"] == [] and "unverified" not in report["text"]
    assert not (desk.root / "input.py").exists()


def test_a_find_is_unverified_while_a_rule_is_unread(desk):
    report = with_statement(desk, WRONG, statement(STRANGE_RULE), reference=RIGHT)
    assert report["unread"] == [STRANGE_RULE]
    assert "unverified" in report["text"] and STRANGE_RULE in report["text"]


def test_the_samples_come_first(desk):
    report = with_statement(desk, "print(8)")
    assert (report["runs"], report["input"]) == (1, "4\n-1 4 -2 7\n")


def test_a_workspace_needs_only_its_statement_and_an_accepted_solution(desk):
    desk.write("problems/run/statement.md", statement())
    desk.write("solutions/run.py", RIGHT)
    report = stress(desk, WRONG, name="problems/run/wrong/zero.py")
    assert report["reference"] == "solutions/run.py" and report["input"] == "1\n-1\n"


def test_of_two_solutions_side_by_side_neither_is_the_reference(desk):
    desk.write("problems/run/statement.md", statement())
    desk.write("solutions/run-other.py", WRONG)
    report = stress(desk, RIGHT, name="solutions/run.py", runs=7)
    assert report["reference"] is None and not report["found"]
    assert "nothing can tell whether an answer is right" in " ".join(report["text"].split())


def test_several_right_answers_convict_no_one(desk):
    text = statement(output="If there are several answers, print any of them.")
    report = with_statement(desk, WRONG, text, reference=RIGHT, runs=60)
    assert report["status"] == 0 and "unchecked" in " ".join(report["notes"])
    assert re.search(r"input\n │ 1\n │ -\d+\nyours\n │ 0\ntheirs\n │ -\d+", report["text"])


def test_right_answers_agree_on_whether_there_is_one(desk):
    text = statement(output="Print any positive sum. If there is none, print `-1`.")
    right = READ + "print(max(a) if max(a) > 0 else -1)"
    other = READ + "print(sum(x for x in a if x > 0) or -1)"
    assert with_statement(desk, other, text, reference=right, runs=40)["status"] == 0
    report = with_statement(desk, other.replace("> 0", "> 1"), text, reference=right)
    assert report["input"] == "1\n1\n" and "there is an answer" in report["message"]
    report = with_statement(desk, READ + "print(max(a))", text, reference=right)
    assert report["input"] == "1\n0\n" and "there is no answer" in report["message"]


def test_a_constant_in_the_source_is_tried(desk):
    wrong, right = (f"print(int(input()) {sign} 675_431)" for sign in (">", ">="))
    report = stress(desk, wrong, reference=right, description="io.int(1, 10**9)")
    assert report["input"] == "675431\n"


def test_a_reference_that_is_slow_in_the_values(desk):
    wrong = "n = int(input()); print(n + (n == 6 * 6 + 1))"
    linear = "print(sum(1 for _ in range(int(input()))))"
    report = stress(desk, wrong, reference=linear, description="io.int(1, 10**18)", runs=2000)
    assert report["input"] == "37\n"


def test_rules_that_are_seldom_met_do_not_end_the_search(desk):
    grid = """
    rows = io.grid(io.int(1, 30), io.int(2, 30), ".#AB")
    io.require("".join(rows).count("A") == "".join(rows).count("B") == 1)
    """
    report = stress(desk, "print(1)", reference="print(1)", description=grid, runs=60)
    assert (report["status"], report["runs"]) == (0, 60)


def test_a_row_that_rearranges_another_is_tried(desk):
    read = "a, b = (input().split() for _ in 'ab')\n"
    rows = "for _ in 'ab': io.ints(30, 1, 10**9, distinct=True)"
    right = read + "print(a != b and sorted(a) == sorted(b) and int(min(a, key=int)) > 999)"
    report = stress(desk, "print(False)", reference=right, description=rows, runs=150)
    assert report["verdict"] == "WA"


def test_a_reference_that_prints_nonsense_convicts_no_one_while_a_rule_is_unread(desk):
    right = READ + "print(9 if n == 4 and a[3] == 7 else 'inf')"
    report = with_statement(desk, "print(9)", statement(STRANGE_RULE), reference=right, runs=8)
    assert report["status"] == 0 and "left out" in " ".join(report["notes"])


def test_a_huge_bound(desk):
    wrong = "print(min(len(input()), 25))"
    report = stress(
        desk, wrong, reference="print(len(input()))", description="io.int(1, 10**100000)"
    )
    assert len(report["input"].strip()) == 26


def test_a_limit_that_the_reference_breaks_too_hides_no_bug(desk):
    table = "table = b'x' * (60 << 20)\n"
    flags = ("--statement", desk.write("s.md", statement()), "--memory-limit", 40)
    desk.write("s.md", statement().partition("```input1")[0])
    report = stress(desk, table + WRONG, *flags, reference=table + RIGHT)
    assert report["verdict"] == "WA"


def test_the_largest_inputs_are_compared_too(desk):
    flags = ("--max", "--statement", desk.write("s.md", statement()))
    assert stress(desk, "print(0)", *flags, reference=RIGHT)["verdict"] == "WA"


def test_a_bug_that_needs_a_large_input(desk):
    wrong, right = "print(min(len(input()), 2 * 17 * 19))", "print(len(input()))"
    report = stress(desk, wrong, reference=right, description="io.string((1, 5000), 'a')")
    assert report["input"] == "a" * 647 + "\n"


CRASHES_IN_A_THREAD = """
import threading
threading.Thread(target=lambda: print(7 // (7 - int(input())) * 0)).start()
"""


def test_a_reference_that_crashes_in_a_thread_convicts_no_one(desk):
    report = stress(desk, "print(0)", reference=CRASHES_IN_A_THREAD, description="io.int(5, 7)")
    assert report["status"] == 2
    assert "right.py" in report["error"] and "ZeroDivisionError" in report["error"]


def test_a_solution_that_crashes_in_a_thread_is_told_so(desk):
    report = stress(desk, CRASHES_IN_A_THREAD, reference="print(0)", description="io.int(5, 7)")
    assert report["verdict"] == "WA"
    assert "a thread crashed: ZeroDivisionError" in report["text"]


def test_an_earlier_find_is_not_taken_for_a_sample(desk):
    with_statement(desk, WRONG, reference=RIGHT)
    assert with_statement(desk, WRONG, reference=RIGHT)["notes"] == []


@pytest.mark.parametrize(
    ("solution", "description", "message"),
    [
        ("import os; print(os.urandom(8).hex())", "io.int(1, 9)", "run again"),
        ("print(*set('abcdefghijkl'))", "io.int(1, 10**18)", "run again"),
        ("s = 0\nfor _ in range(int(input())): s += int(input()); print(s)", CASES, "state leaks"),
    ],
)
def test_a_solution_disagrees_with_itself(desk, solution, description, message):
    report = stress(desk, solution, description=description)
    assert report["verdict"] == "WA" and message in report["message"]


def test_numbered_sub_cases_are_no_leak(desk):
    solution = "for case in range(int(input())): print(f'Case #{case + 1}:', input())"
    assert stress(desk, solution, description=CASES, runs=20)["status"] == 0


@pytest.mark.parametrize(
    ("printed", "message"),
    [("abs(sum(a)) + 1", "not reduced modulo 998244353"), ("9 if n > 1 else a", "printed list")],
)
def test_an_output_outside_the_stated_form(desk, printed, message):
    text = statement(output="Print it modulo $998244353$.")
    assert message in with_statement(desk, f"{READ}print({printed})", text)["message"]


def test_a_wrong_number_of_values_needs_no_reference(desk):
    desk.write("shape.py", "OUTPUT_TOKENS = 2\n" + source("io.int(1, 99)"))
    report = stress(desk, "n = int(input()); print(*{7, n})", "--description", "shape.py")
    assert report["input"] == "7\n" and "has 1 token" in report["message"]


@needs("gcc")
def test_an_overflow_needs_no_reference(desk):
    code = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n * n); }'
    report = stress(desk, code, name="a.c", description="io.int(1, 10**5)")
    assert "overflow" in report["message"] and "sanitizers" in report["checked"]
    assert 46341 <= int(report["input"]) < 51000


@pytest.mark.parametrize("runs", [98, 99, 200])
def test_the_inputs_are_exhausted_only_if_every_worker_ran_out(desk, runs):
    code = "print(input())"
    report = stress(desk, code, "-j", 2, reference=code, description="io.int(1, 100)", runs=runs)
    assert ("no more new inputs" in report["text"]) == (report["runs"] == 100)
