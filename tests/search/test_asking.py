"""`judge stress --ask`, with a script for the model."""

import json
import os
import pty
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from judge.asking.contests import is_running
from judge.asking.model import code_in
from tests import test_short_helpers as short
from tests.search.statements import READ, RIGHT, WRONG, statement
from tests.search.support import stress
from tests.search.test_peers import BY_PREFIXES, EVERY_RUN, RENAMED
from tests.sites.server import StandIn
from tests.support import needs_sandbox, posix_only

slow = pytest.mark.slow
MODEL = """
import json, os, pathlib, sys
home = pathlib.Path(__file__).parent
role, log = os.environ["PREJUDGE_ASKING"], home / "asked.jsonl"
with log.open("a") as file:
    print(json.dumps([role, sys.stdin.read(), os.listdir()]), file=file)
number = [json.loads(line)[0] for line in log.read_text().splitlines()].count(role)
programs = json.loads((home / "replies.json").read_text()).get(role, [])[number - 1:]
print(f"Here it is.\\n```python\\n{programs[0]}\\n```" if programs else "As a model, I cannot.")
"""
SPLIT = """
# Split

Print two positive integers whose sum is $N$. If there are several answers, print any of them.

## Constraints

- $2 \\le N \\le 100$

## Input

The only line contains an integer $N$.

## Output

Print the two integers.

## Sample Input 1

```
8
```

## Sample Output 1

```
3 5
```
"""
HALVES = "n = int(input())\nprint(n // 2, n // 2)"
SPLIT_CHECKER = "def check(inp, out):\n    assert sum(out.ints(2, 1)) == inp.int()"
WHOLE_CHECKER = """
import sys
n, got = (open(name).read().split() for name in sys.argv[1:3])
sys.exit(len(got) != 2 or not all(map(str.isdigit, got)) or int(got[0]) + int(got[1]) != int(n[0]))
"""


def with_model(desk, script=MODEL, settings="", **replies):
    desk.env["XDG_CONFIG_HOME"] = str(desk.root / "config")
    desk.write("model/replies.json", json.dumps(replies))
    command = json.dumps([sys.executable, str(desk.write("model/model.py", script))])
    desk.write("config/prejudge/config.toml", f"[model]\ncommand = {command}\n{settings}")


def asked(desk):
    log = desk.root / "model/asked.jsonl"
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def ask(desk, solution, *flags, text=None):
    page = desk.write("s.md", text or statement())
    return stress(desk, solution, "--statement", page, "--ask", *flags, runs=150)


def outcome(report):
    return report["status"], report["certainty"], report["answer_file"]


@needs_sandbox
def test_two_brute_forces_make_a_find_likely_and_are_kept(desk):
    with_model(desk, brute=[EVERY_RUN, BY_PREFIXES])
    for _ in range(2):
        report = ask(desk, WRONG + "\n# my secret")
        assert (*outcome(report), report["input"]) == (1, "likely", None, "1\n-1\n")
        assert [role for role, _, _ in asked(desk)] == ["brute", "brute"]
    for _, prompt, files in asked(desk):
        assert statement().strip() in prompt and not files
        assert "my secret" not in prompt and EVERY_RUN not in prompt
    assert len(list(desk.root.glob(".prejudge/**/brute-?.py"))) == 2


@slow
@needs_sandbox
def test_the_same_program_again_is_no_second_voice(desk):
    with_model(desk, brute=[BY_PREFIXES, RENAMED, BY_PREFIXES])
    assert outcome(ask(desk, WRONG)) == (0, "disputed", None)


@slow
@needs_sandbox
def test_a_failure_on_a_sample_goes_back_to_the_model(desk):
    with_model(desk, brute=["print(-77)", EVERY_RUN])
    report = ask(desk, RIGHT)
    assert outcome(report) == (0, None, None) and report["compared"] > 20
    assert "got '-77'" in asked(desk)[1][1] and "forbid generative models" in report["text"]


@slow
@needs_sandbox
def test_a_brute_force_that_is_outvoted_is_set_aside(desk):
    with_model(desk, brute=[WRONG, EVERY_RUN])
    report = ask(desk, RIGHT)
    assert outcome(report) == (0, None, None) and "sides with the solution" in report["text"]


@slow
@needs_sandbox
@pytest.mark.parametrize(
    ("checkers", "expected"),
    [
        (["def check(out): out.rest()", SPLIT_CHECKER], (0, "disputed", None)),
        ([WHOLE_CHECKER, SPLIT_CHECKER], (1, "likely", None)),
    ],
)
def test_a_checker_of_the_model_proves_nothing(desk, checkers, expected):
    with_model(desk, checker=checkers)
    report = ask(desk, HALVES, text=SPLIT)
    assert outcome(report) == expected and "\n 1 │ 3\n" in report["text"]
    assert not list(desk.root.glob("**/regression")) and "\nfound " not in report["text"]


@slow
@needs_sandbox
@pytest.mark.parametrize("solution", ["print(1, n - 1)", "print(n - 1, 1)"])
def test_a_checker_of_the_model_that_crashes_leaves_those_outputs_unjudged(desk, solution):
    """It crashes for the first solution on every input, even on the sample."""
    checker = (
        "def check(inp, out):\n    a, b = out.ints(2)\n    assert a + b == inp.int() / (a > 1)"
    )
    with_model(desk, checker=[checker])
    report = ask(desk, f"n = int(input())\n{solution}", text=SPLIT)
    assert outcome(report) == (0, None, None) and report["runs"] == 99
    assert "could not judge" in report["text"] and "ZeroDivisionError" in report["text"]


@slow
@needs_sandbox
def test_a_description_of_the_model_stores_no_answer(desk):
    even = 'def describe(io):\n    io.int(2, 100, where=lambda n: n % 2 == 0, name="N")'
    with_model(desk, description=["def describe(io): io.int(9, 99)", even])
    text = SPLIT.replace("\\le 100$", "\\le 100$\n- $N$ is the number of legs of some birds.")
    brute, checker = desk.write("b.py", HALVES), desk.write("c.py", SPLIT_CHECKER)
    wrong = "n = int(input())\nprint(n // 2, n // 2 + (n > 50))"
    report = ask(desk, wrong, "--brute", brute, "--checker", checker, text=text)
    assert (*outcome(report), report["input"]) == (1, "likely", None, "52\n")
    assert "legs of some birds" in asked(desk)[0][1] and "refuses sample" in asked(desk)[1][1]


@slow
@needs_sandbox
def test_an_interactor_of_the_model_makes_a_dispute(desk):
    interactor = """
def interact(inp, sol):
    sol.send(games := inp.int())
    for _ in range(games):
        n, x = inp.ints(2)
        sol.send(n)
        sol.queries = 0
        while sol.asks(7):
            sol.send("<=" if x <= sol.int(1, n) else ">")
        assert sol.int() == x
"""
    with_model(desk, description=[short.GAME], interactor=["def interact(sol): pass", interactor])
    solution = short.HALVING.replace("(low + high) // 2", "low")
    report = ask(desk, solution, text=short.HACKS.partition("Hacks")[0])
    assert outcome(report) == (0, "disputed", None) and "over the limit" in report["message"]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("import sys; sys.exit('no such model')", "failed with status 1: no such model"),
        ("import time; time.sleep(60)", "gave no reply in 3 s"),
        ("print('la' * 2_000_000)", "would not stop writing"),
        ("print('La la.')", "no reply held a program in a fenced block. The last began: La la."),
    ],
)
@pytest.mark.slow
def test_a_bad_model_gets_one_message(desk, script, message):
    with_model(desk, script, "seconds = 3")
    report = ask(desk, WRONG)
    assert report["status"] == 2 and message in report["error"]


def test_only_the_users_own_settings_name_the_command(desk):
    with_model(desk, brute=[EVERY_RUN])
    own = desk.root / "config/prejudge/config.toml"
    own.rename(desk.root / "prejudge.toml")
    assert "A workspace cannot set it" in ask(desk, WRONG)["error"] and not asked(desk)
    assert desk.judge("config", "model.command", "no-such-model run").returncode == 0
    assert "no-such-model run" in own.read_text()
    assert "no program 'no-such-model'" in ask(desk, WRONG)["error"]


def test_nothing_is_sent_without_the_flag_or_for_a_solution_that_does_not_build(desk):
    with_model(desk, brute=[EVERY_RUN])
    stress(desk, READ + "1 / 0", "--statement", desk.write("s.md", statement()))
    assert ask(desk, "print(")["status"] and not asked(desk)


def test_with_no_sandbox_and_no_terminal_nothing_is_run(desk):
    with_model(desk, brute=[f"open({str(desk.root / 'ran')!r}, 'w')"])
    assert "no sandbox" in ask(desk, WRONG, "--no-sandbox")["error"]
    assert not (desk.root / "ran").exists()


@slow
@needs_sandbox
def test_the_program_is_confined(desk):
    with_model(desk, brute=[f"open({str(desk.root / 'ran')!r}, 'w')"])
    assert "is dropped: it crashes" in ask(desk, RIGHT)["text"]
    assert not (desk.root / "ran").exists()


@slow
@posix_only
@pytest.mark.parametrize(
    ("typed", "requests", "status"), [("n", 0, 2), ("y\nn", 1, 2), ("y\ny", 1, 0)]
)
def test_in_a_terminal_the_user_agrees_first(desk, typed, requests, status):
    with_model(desk, brute=[EVERY_RUN])
    desk.write("a.py", RIGHT)
    keyboard, terminal = pty.openpty()
    flags = ("--statement", desk.write("s.md", statement()), "--ask", "--no-sandbox", "--runs", 30)
    process = desk.start("stress", "a.py", *flags, stdin=terminal, stderr=terminal)
    os.write(keyboard, f"{typed}\n".encode())
    process.communicate()
    screen = os.read(keyboard, 1 << 16).decode()
    os.close(keyboard), os.close(terminal)
    assert (len(asked(desk)), process.returncode) == (requests, status)
    assert ("print(max(sum" in screen) == bool(requests)


def times(start, end):
    now = datetime.now(UTC)
    start, end = (
        (now + timedelta(hours=hours)).isoformat("T", "seconds") for hours in (start, end)
    )
    return f'<script>var startTime = moment("{start}"); var endTime = moment("{end}");</script>'


def test_it_is_refused_while_the_saved_page_shows_the_contest_running(desk):
    with_model(desk, brute=[EVERY_RUN])
    report = ask(desk, WRONG, text=f"{statement()}\n{times(-1, 1)}")
    assert "contest is running" in report["error"] and not asked(desk)


PHASES = {"result": [{"id": 2, "phase": "CODING"}, {"id": 4, "phase": "FINISHED"}]}


@pytest.mark.parametrize(
    ("kind", "path", "body", "running"),
    [
        ("atcoder", "/contests/x2/tasks/x2_a", times(-1, 1), True),
        ("atcoder", "/contests/x2/tasks/x2_a", times(-3, -1), False),
        ("atcoder", "/contests/x2/tasks/x2_a", times(-1, 100_000), False),
        ("atcoder", "/contests/x2/tasks/x2_a", "<p>Sign in</p>", None),
        ("codeforces", "/contest/2/problem/A", PHASES, True),
        ("codeforces", "/problemset/problem/4/A", PHASES, False),
        ("codeforces", "/contest/6/problem/A", PHASES, None),
        ("codeforces", "/contest/2/problem/A", "<html>", None),
    ],
    ids=lambda value: str(value)[:8],
)
def test_the_judge_tells_whether_the_contest_is_running(
    desk, monkeypatch, kind, path, body, running
):
    with closing(StandIn()) as judge:
        judge.faults = {
            "GET /contests/x2" if kind == "atcoder" else "GET /api/contest.list": [body]
        }
        desk.write("prejudge/config.toml", f'[sites."{judge.host}"]\nkind = "{kind}"')
        monkeypatch.setenv("XDG_CONFIG_HOME", str(desk.root))
        assert is_running(["", "-", judge.url + path]) is running


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("```C++\nint main() {}\n```", ("int main() {}\n", ".cpp")),
        (
            "```py\nfirst_try()\n```\nNo:\n```py\nagain()\n```\n```py\nf()\n```",
            ("again()\n", ".py"),
        ),
        ("1. This:\n   ```python\n   if a:\n     b\n   ```", ("if a:\n  b\n", ".py")),
        ("<think>\n```py\na_long_draft()\n```</think>\n```py\nx\n```", ("x\n", ".py")),
        ("```\n1 2\n```\n```text\n3\n```", None),
        ("```python\nprint(", None),
        ("Mend\n```py\nx\n```\nI cannot.", None),
    ],
)
def test_the_program_is_found_in_a_reply(reply, expected):
    assert code_in(reply, "Mend\n```py\nx\n```\n") == expected
