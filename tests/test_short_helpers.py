"""A checker or an interactor that is only a function."""

import pytest

from judge.engine.short_helpers import short_helper
from judge.errors import JudgeError
from judge.inputs.short.naming import named_values
from judge.inputs.short.words import Malformed, Words
from tests.search.support import stress
from tests.support import needs_sandbox

SUMS = """\
def describe(io):
    for _ in io.cases(1, 10):
        io.int(2, 100, name="N")
"""
CHECK = """
def check(n, out):
    a, b = out.ints(2, 1, n)
    assert a + b == n
"""
EACH = "for _ in range(int(input())):\n    n = int(input())\n    "
GAME = """
def describe(io):
    for _ in io.cases(1, 3):
        n = io.int(1, 100)
        io.int(1, n, name="x")
"""
INTERACT = """
def interact(n, x, sol):
    sol.send(n)
    while sol.asks(7):
        sol.send("<=" if x <= sol.int(1, n) else ">")
    assert sol.int() == x, "that is not the number"
"""
HALVING = """
for _ in range(int(input())):
    low, high = 1, int(input())
    while low < high:
        middle = (low + high) // 2
        print("?", middle, flush=True)
        low, high = (low, middle) if input() == "<=" else (middle + 1, high)
    print("!", low, flush=True)
"""
HACKS = """
# Guess

This is an interactive problem.

## Interaction

Read $t$, and then $n$ for each game. Ask at most 7 questions.

Hacks

To hack, use the following format.

The first line should contain one integer $t$ ($1 \\le t \\le 3$) — the number of test cases.

The only line of each test case should contain two integers $n$ and $x$ ($1 \\le x \\le n \\le 100$).
"""


def judged(desk, solution, *flags, given="2\n8\n7\n", answer=None, **files):
    desk.problem("p", solution=solution)
    (desk.root / "testdata/p/sample/1.out").unlink()
    desk.case("sample/1", given, answer, folder="testdata/p")
    for name, code in files.items():
        desk.write(f"problems/p/{name}.py", code)
    case = desk.report("p", *flags)["runs"][0]["cases"][0]
    return case["verdict"], case["message"]


@pytest.mark.parametrize(
    ("printing", "verdict", "message"),
    [
        ("1, n - 1", "AC", ""),
        ("n // 2, n // 2", "WA", "sub-case 2: not true: a + b == n, with a = 3, b = 3, n = 7"),
        ("0, n", "WA", "sub-case 1: line 1 of the output: expected an integer from 1 to 8, got 0"),
        ("1, 'x'", "WA", "sub-case 1: line 1 of the output: expected an integer, got 'x'"),
        ("", "WA", "sub-case 1: the output ends where an integer must come"),
        ("1, n - 1, 'x' * (n == 7)", "WA", "sub-case 2: line 2 of the output: expected no more"),
    ],
)
def test_a_checker_names_the_reason_and_the_subcase(desk, printing, verdict, message):
    got = judged(desk, f"{EACH}print({printing})", input=SUMS, checker=CHECK)
    assert (got[0], got[1][: len(message)]) == (verdict, message)


@pytest.mark.parametrize(
    ("checker", "answer", "verdict", "message"),
    [
        ("def check(out, ans): assert out.int() == ans.int()", "5\n", "AC", ""),
        ("def check(out, ans): assert out.int() == ans.int()", None, "JE", "needs an answer"),
        ("def check(out, ans): assert out.int() == ans.int()", "x\n", "JE", "of the answer"),
        ("def check(out, ans): assert ans.word('No') == out.word()", None, "WA", "expected 'No'"),
        ("def check(inp, out): return out.int() == inp.int()", None, "WA", "returned False"),
        ("def check(out): return 'WA'", None, "JE", "use assert"),
        ("def check(out): print(out.int() * 0)", None, "AC", ""),
        ("def check(m, out): pass", None, "JE", "no value 'm'; its names are: N"),
        ("def check(out):\n  [][out.int()]", None, "JE", "IndexError at line 2"),
    ],
)
def test_the_fault_of_a_checker_is_not_that_of_the_solution(
    desk, checker, answer, verdict, message
):
    got = judged(desk, "print(5)", answer=answer, input=SUMS, checker=checker)
    assert got[0] == verdict and message in got[1]


def test_names_need_a_description(desk):
    desk.case("1")
    desk.write("a.py", "print(3)")
    done = desk.judge("run", "a.py", "--checker", desk.write("c.py", CHECK))
    assert done.returncode == 2 and "it asks for n, but" in done.stdout + done.stderr


@pytest.mark.parametrize(
    "rest",
    [
        "def main(): check(1)\nmain()",
        "import sys\nopen(sys.argv[1])",
        "if __name__ == '__main__': check(1)",
    ],
)
def test_a_whole_program_may_have_such_a_function(desk, rest):
    assert not short_helper(desk.write("c.py", f"def check(x): pass\n{rest}"), "checker")


def test_a_function_that_nothing_calls_does_not_accept_everything(desk):
    with pytest.raises(JudgeError, match="no function `check`"):
        short_helper(desk.write("c.py", CHECK.replace("check", "checker")), "checker")
    assert short_helper(desk.write("d.py", f"{CHECK}def unused(): check(1, 2)"), "checker")


def test_a_value_in_a_loop_is_a_list_however_many_turns_it_has():
    description = """
def describe(io):
    n = io.int(0, 5)
    io.newline()
    for _ in range(n):
        io.int(1, 9, name="L")
        io.newline()
    pairs = io.rows(n, lambda i: (io.int(1, 9, name="x"), io.int(1, 9)))
    io.tree(2)
"""
    [one] = named_values(description, "1\n7\n3 4\n1 2\n").subcases
    assert one == {"n": 1, "L": [7], "x": [3], "pairs": [(3, 4)], "tree": [(1, 2)]}
    [none] = named_values(description, "0\n2 1\n").subcases
    assert none == {"n": 0, "L": [], "x": [], "pairs": [], "tree": [(2, 1)]}


@pytest.mark.parametrize("word", ["+1", "01", "1_0", "-0", "1.0", "\u0661", "1\xa0"])
def test_only_a_plain_integer_is_one(word):
    with pytest.raises(Malformed):
        Words([word], "it").int()


@pytest.mark.parametrize("word", ["nan", "inf", "1e999", "1_0.0", "0x1"])
def test_only_a_finite_number_is_a_real(word):
    with pytest.raises(Malformed):
        Words([word], "it").real()


def test_words_and_lines():
    words = Words(["yES 1.5 a b", "", "c d", "e"], "it")
    assert (words.says(-1), words.word("Yes", "No"), words.real(1, 2)) == (False, "Yes", 1.5)
    assert (words.line(), words.says("C"), words.rest()) == (["a", "b"], True, ["d", "e"])


@pytest.mark.parametrize(
    ("old", "new", "verdict", "message"),
    [
        ("", "", "AC", ""),
        ("(low + high) // 2", "low", "WA", "sub-case 2: query 8 is over the limit of 7"),
        ('"!", low', '"!", 1', "WA", "sub-case 2: that is not the number"),
        ('"?"', '"ask"', "WA", "sub-case 1: line 1 of the output: expected '?' or '!', got 'ask'"),
    ],
)
def test_an_interactor_counts_the_queries(desk, old, new, verdict, message):
    solution = HALVING.replace(old, new)
    got = judged(desk, solution, given="2\n4 1\n64 50\n", input=GAME, interactor=INTERACT)
    assert got == (verdict, message)


@needs_sandbox
def test_both_work_in_the_sandbox(desk):
    files = {"input": GAME, "interactor": INTERACT}
    assert judged(desk, HALVING, "--sandbox", given="1\n9 4\n", **files)[0] == "AC"
    (desk.root / "problems/p/interactor.py").unlink()
    files = {"input": SUMS, "rule": "LEAST = 1", "checker": f"from rule import LEAST\n{CHECK}"}
    assert judged(desk, f"{EACH}print(1, n - 1)", "--sandbox", **files)[0] == "AC"


@pytest.mark.slow
def test_a_search_uses_a_short_checker(desk):
    solution = f"{EACH}print(1, n - 1 - (n == 37))"
    report = stress(desk, solution, "--checker", desk.write("c.py", CHECK), description=SUMS)
    assert (report["certainty"], report["input"]) == ("proved", "1\n37\n")


@pytest.mark.slow
def test_an_interactive_problem_is_searched_from_its_hacks(desk):
    flags = ("--statement", desk.write("s.md", HACKS), "--interactor", desk.write("i.py", INTERACT))
    report = stress(desk, HALVING.replace("(low + high) // 2", "low"), *flags)
    assert report["input"] == "1\n9 8\n" and "over the limit of 7" in report["message"]


@pytest.mark.parametrize(
    ("statement", "has_interactor", "advice"),
    [
        (HACKS, False, "needs an --interactor"),
        (HACKS.partition("Hacks")[0], True, "what its interactor reads"),
    ],
)
def test_an_interactive_search_says_what_it_lacks(desk, statement, has_interactor, advice):
    flags = ("--interactor", desk.write("i.py", INTERACT)) if has_interactor else ()
    desk.write("a.py", HALVING)
    done = desk.judge("stress", "a.py", "--statement", desk.write("s.md", statement), *flags)
    assert done.returncode == 2 and advice in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("form", ["2025-09", "domjudge"])
@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_an_exported_package_gives_the_same_verdicts(desk, role, form):
    if role == "checker":
        right, wrong = f"{EACH}print(1, n - 1)", f"{EACH}print(n // 2, n // 2)"
        files, given = {"input": SUMS, role: CHECK}, "2\n8\n7\n"
    else:
        right, wrong = HALVING, HALVING.replace("(low + high) // 2", "low")
        files, given = {"input": GAME, role: INTERACT}, "1\n64 50\n"
    judged(desk, right, given=given, answer="1 7\n1 6\n", **files)
    desk.case("secret/1", given, "1 7\n1 6\n", folder="testdata/p")
    desk.write("problems/p/wrong/w.py", wrong)
    done = desk.judge("export", "p", "--format", form, "--icpc", "package")
    assert done.returncode == 0, done.stdout + done.stderr
    done = desk.judge("verify", "package", "--json", "-")
    assert done.returncode == 0, done.stderr
    assert "wrong_answer/w.py" in done.stdout and '"WA"' in done.stdout
