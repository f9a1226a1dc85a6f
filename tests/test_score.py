"""`judge score`, with tools of our own that behave as those of AtCoder's heuristic contests."""

import itertools
import json
import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.heuristic.comparing import chance_of
from judge.heuristic.objective import stated_in
from tests.support import BRIEF, needs, needs_sandbox, posix_only

# The input is a number. The output is a number too, and is the score, if it is not negative.
VIS = """
    import sys
    answer = int(open(sys.argv[2]).read())
    open("vis.html", "w").write("<svg>")
    print("Score =", max(answer, 0))
    if answer < 0:
        print("negative answer")
"""
GEN = """
    import os, sys
    os.makedirs("in", exist_ok=True)
    for index, seed in enumerate(open(sys.argv[1])):
        open(f"in/{index:04}.txt", "w").write(f"{100 + int(seed)}\\n")
"""
TESTER = """
    import subprocess, sys
    solution = subprocess.Popen(sys.argv[1:], stdin=-1, stdout=-1, text=True)
    print(input(), file=solution.stdin, flush=True)
    answer = solution.stdout.readline().strip()
    print(answer)
    solution.wait()
    print(f"Score = {answer}" if answer.isdigit() else "not a number", file=sys.stderr)
"""


def contest(desk, inputs=8, **tools):
    for name, source in (tools or {"vis": VIS, "gen": GEN}).items():
        desk.write(f"tools/{name}.py", source)
    for seed in range(inputs):
        desk.write(f"tools/in/{seed:04}.txt", f"{100 + seed}\n")


def score(desk, source, *args, name="main.py"):
    desk.write(name, source)
    done = desk.judge("score", name, *args, "--json", "-")
    return json.loads(done.stdout) | {"status": done.returncode, "text": done.stderr}


def printing(expression):
    return f"n = int(input())\nprint({expression})\n"


def scores(report):
    return [seed["score"] for seed in report["seeds"]]


def test_attempts_are_kept_and_compared(desk):
    contest(desk)
    first = score(desk, printing("n"), "--objective", "max", "--note", "plain")
    assert (first["status"], first["mean"], first["comparison"]) == (0, 103.5, None)
    better = score(desk, printing("2 * n"), name="other.py")
    assert [seed["relative"] for seed in better["seeds"]] == [2] * 8
    assert better["comparison"] == {
        "against": 1,
        "wins": 8,
        "losses": 0,
        "ties": 0,
        "change": 0.5,
        "p_value": 2 / 2**8,
        "outcome": "better",
    }
    score(desk, printing("1"), "--case", "3")  # a look at one seed is not "the last attempt"
    noisy = score(desk, printing("2 * n + (1 if n % 2 else -1)"))
    assert "within noise of attempt 2" in noisy["text"]
    assert "worst    0000 (99.50%), 0002" in noisy["text"]
    assert score(desk, printing("n"), "--against", "1")["comparison"]["outcome"] == "same"
    assert (desk.root / first["folder"] / "source/main.py").read_text() == printing("n")
    listed = score(desk, "", "--list")["attempts"]
    assert [(each["attempt"], each["note"]) for each in listed[:2]] == [(1, "plain"), (2, "")]
    assert sorted(os.listdir(desk.root / "tools")) == ["gen.py", "in", "vis.py"]


def test_a_failed_seed_is_named_and_is_never_a_best(desk):
    contest(desk, 6)
    score(desk, printing("50"), "--objective", "min")
    report = score(desk, printing("{100: -1, 101: 0, 102: 'x'}.get(n, 10 + 0 // (n - 103))"))
    assert [seed["verdict"] for seed in report["seeds"]] == ["WA", "WA", "WA", "RE", "AC", "AC"]
    assert (report["status"], report["mean"]) == (1, 10)
    assert report["failed"] == ["0000", "0001", "0002", "0003"]
    assert (report["comparison"]["wins"], report["comparison"]["losses"]) == (2, 4)
    for words in ("negative answer", "WA on 0000 0001 0002", "without the 4 that failed"):
        assert words in report["text"]
    again = score(desk, printing("20"))
    assert [seed["best"] for seed in again["seeds"]] == [50, 50, 50, 50, 10, 10]
    assert again["seeds"][-1]["relative"] == 0.5


def test_missing_seeds_are_generated_apart_and_paired_by_their_input(desk):
    contest(desk, 2)
    assert scores(score(desk, printing("n"), "--objective=max", "--seeds=4")) == [
        100,
        101,
        102,
        103,
    ]
    assert len(os.listdir(desk.root / "tools/in")) == 2
    desk.write("tools/in/0000.txt", "7\n")
    assert [seed["best"] for seed in score(desk, printing("n"))["seeds"]] == [None, 101]


def test_the_direction_is_never_guessed(desk):
    contest(desk, 1)
    refused = score(desk, printing("n"))
    assert refused["status"] == 2
    assert "--objective" in refused["error"]
    desk.write("pahcer_config.toml", '[problem]\nobjective = "Min"\n')
    assert "less is better (pahcer_config.toml)" in score(desk, printing("n"))["text"]


@pytest.mark.parametrize(
    ("statement", "objective"),
    [
        ("<b>The lower the\nabsolute score, the better.</b> A higher rank score is better.", "min"),
        ("**絶対スコアは大きいほど良い。**", "max"),
        ("The highest score obtained during the contest decides your place.", "max"),
        ("You get a relative score. The highest score obtained during the contest counts.", ""),
        ("Minimise the cost.", ""),
    ],
)
def test_what_a_statement_says_of_the_direction(statement, objective):
    assert stated_in(statement) == objective


@pytest.mark.parametrize("flags", [(), pytest.param(("--sandbox",), marks=needs_sandbox)])
def test_a_tester_is_told_apart_from_the_solution(desk, flags):
    contest(desk, 4, tester=TESTER, vis=VIS)
    source = """
        import sys
        n = int(input())
        print("Score = 999\\n" * (9000 if n == 103 else 1), file=sys.stderr)
        print("x" if n % 2 else n + 0 // (n - 102))
    """
    report = score(desk, source, "--objective=max", *flags)
    assert [seed["verdict"] for seed in report["seeds"]] == ["AC", "WA", "RE", "WA"]
    assert scores(report) == [100, None, None, None]
    assert report["seeds"][1]["message"] == "tester gave no score: not a number"
    assert report["seeds"][2]["message"].startswith("ZeroDivisionError at line 5")
    assert (desk.root / ".prejudge/problems/tools/out/0000.txt").read_text() == "100\n"


@posix_only
@pytest.mark.slow
def test_under_a_tester_a_signal_and_a_deadlock_are_the_solutions(desk):
    contest(desk, 2, tester=TESTER)
    source = "import os\nos.abort() if input() == '100' else input()\n"
    report = score(desk, source, "--objective=max", "-t", 5 * BRIEF)
    assert [seed["verdict"] for seed in report["seeds"]] == ["RE", "TLE"]
    assert "SIGABRT" in report["seeds"][0]["message"]


def test_a_contestants_own_tester_is_not_run(desk):
    contest(desk, 1, tester="raise SystemExit(1)", vis=VIS)
    desk.write("tools/README.md", "cargo run -r --bin vis in.txt out.txt\n")
    assert scores(score(desk, printing("n"), "--objective=max", name="src/bin/a.py")) == [100]


@pytest.mark.parametrize(
    ("protocol", "ending"),
    [
        ("testlib", "print('Score = 12.5')"),
        ("testlib", "print('points 12.5', file=sys.stderr); sys.exit(7)"),
        ("icpc", "open(sys.argv[3] + 'score.txt', 'w').write('12.5'); sys.exit(42)"),
    ],
)
def test_a_checker_gives_the_score(desk, protocol, ending):
    desk.problem(toml=f'checker_protocol = "{protocol}"\nobjective = "min"\n')
    desk.case("2", answer=None, folder="testdata/add")
    desk.write("problems/add/checker.py", f"import sys\n{ending}\n")
    report = json.loads(desk.judge("score", "add", "--json", "-").stdout)
    assert scores(report) == [12.5, 12.5]
    assert desk.report("add")["ok"]


def test_what_cannot_be_judged_is_not_kept(desk):
    desk.case("1")
    desk.write("check.py", "print('fine')")
    report = score(desk, "print(3)", "--checker", "check.py", "--objective=max")
    assert (report["status"], report["folder"]) == (2, None)
    assert "gave no score" in report["text"]
    contest(desk, 1)
    assert score(desk, "print(", "--objective=max")["runs"][0]["verdict"] == "CE"
    assert not list(desk.root.rglob("attempt.json"))


@pytest.mark.parametrize(
    ("record", "cause"), [('{"format": 2}', "newer prejudge"), ("{", "damaged"), ("[]", "damaged")]
)
def test_an_unreadable_attempt_is_named(desk, record, cause):
    contest(desk, 1)
    desk.write(".prejudge/problems/tools/attempts/1/attempt.json", record)
    error = score(desk, printing("n"), "--objective=max")["error"]
    assert "attempt.json" in error
    assert cause in error


@pytest.mark.slow
@needs("cargo")
def test_cargo_builds_the_tools_once(desk):
    desk.write("tools/in/0000.txt", "1\n")
    desk.write("tools/Cargo.toml", '[package]\nname = "tools"\nversion = "0.1.0"\n')
    desk.write("tools/src/bin/vis.rs", 'fn main() { println!("Score = 5"); }')
    first, second = (score(desk, printing("n"), "--objective=max") for _ in range(2))
    assert scores(first) == scores(second) == [5]
    assert ("Building" in first["text"], "Building" in second["text"]) == (True, False)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(-9, 9), min_size=1, max_size=9))
def test_the_chance_is_the_share_of_signs_that_do_as_well(gains):
    signed = itertools.product(*((gain, -gain) for gain in gains))
    share = sum(abs(sum(each)) >= abs(sum(gains)) for each in signed) / 2 ** len(gains)
    assert chance_of([gain / 10 for gain in gains]) == pytest.approx(share)


def test_noise_is_seldom_called_a_change():
    chance = random.Random(1)
    noises = ([chance.gauss(0, 1) ** 3 for _ in range(40)] for _ in range(300))
    assert 5 <= sum(chance_of(gains) <= 0.05 for gains in noises) <= 25
    assert chance_of([chance.gauss(1, 1) for _ in range(40)]) < 0.001
