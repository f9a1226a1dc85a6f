"""One solution gets one verdict, whichever command is asked."""

import json
import re
import signal
import subprocess
import sys
from typing import NamedTuple

import pytest

from tests.support import ADD, verdicts, wait_until

PAIR = "def describe(io):\n    io.int(1, 9)\n    io.int(1, 9)\n"
URL = "https://judge.invalid/1"
USACO = "https://usaco.org/index.php?page=viewproblem2&cpid=1"
SPLIT_CHECKER = """
    import sys
    total = sum(map(int, open(sys.argv[1]).read().split()))
    sys.exit(sum(map(int, open(sys.argv[2]).read().split())) != total)
"""
POINTS_CHECKER = """
    import sys
    right = open(sys.argv[2]).read().split() == open(sys.argv[3]).read().split()
    print("points", 30 if right else 10, file=sys.stderr)
    sys.exit(7)
"""
INTERACTOR = """
    import sys
    print(line := open(sys.argv[1]).read().strip(), flush=True)
    sys.exit(int(input()) != sum(map(int, line.split())))
"""
WITH_FILES = "print(sum(map(int, open('a.in').read().split())), file=open('a.out', 'w'))"
FILES = 'input_file = "a.in"\noutput_file = "a.out"\n'
ORDERED = '[groups.g]\npoints = 30\n[groups.after]\npoints = 70\nrequires = ["g"]\n'


class Kind(NamedTuple):
    toml: str = ""
    programs: tuple = (("brute.py", ADD),)
    right: str = ADD
    wrong: str = "input(); print(0)"
    url: str = URL


KINDS = {
    "plain": Kind(),
    "checker": Kind(programs=(("checker.py", SPLIT_CHECKER),), right="print(input())"),
    "points": Kind("[groups.g]\npoints = 30", (("brute.py", ADD), ("checker.py", POINTS_CHECKER))),
    "dependencies": Kind(ORDERED),
    "files": Kind(FILES, (("brute.py", WITH_FILES),), right=WITH_FILES, wrong="print(3)"),
    "usaco files": Kind(FILES, (("brute.py", WITH_FILES),), url=USACO),
    "interaction": Kind(programs=(("interactor.py", INTERACTOR),)),
}


def pytest_outcomes(desk):
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:hypothesispytest", "solutions"]
    out = subprocess.run(command, cwd=desk.root, capture_output=True, text=True).stdout
    words = {"PASSED": "AC", "SKIPPED": "SKIP", "FAILED": "WA"}
    return {name: words[word] for name, word in re.findall(r"::(\S+) ([A-Z]+) ", out)}


def watched_report(desk):
    report = desk.root / "watched.json"
    process = desk.start("run", "p", "--watch", "--json", report)
    try:
        wait_until(report.exists)
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate()
    return json.loads(report.read_text())


@pytest.mark.parametrize("right", [True, False], ids=["right", "wrong"])
@pytest.mark.parametrize("name", KINDS)
@pytest.mark.slow
def test_every_command_agrees(desk, name, right):
    kind = KINDS[name]
    desk.write("problems/p/problem.toml", f'url = "{kind.url}"\n{kind.toml}')
    for file, code in (("input.py", PAIR), *kind.programs):
        desk.write(f"problems/p/{file}", code)
    desk.write("solutions/p.py", kind.right if right else kind.wrong)
    desk.case("g/1", folder="testdata/p")
    desk.case("after/1", "4 4\n", "8\n", folder="testdata/p")
    verdict, status = ("AC", 0) if right else ("WA", 1)
    expected = {
        "g/1": verdict,
        "after/1": "SKIP" if kind.toml == ORDERED and not right else verdict,
    }

    run = desk.report("p")
    assert (verdicts(run), run["status"]) == (expected, status)
    assert verdicts(desk.report("p", "--case", "g/1")) == {"g/1": verdict}
    watched = watched_report(desk)
    assert (verdicts(watched), watched["runs"][0].get("score")) == (
        expected,
        run["runs"][0].get("score"),
    )
    verified = desk.judge("verify", "p", "--json", "-")
    assert (verdicts(json.loads(verified.stdout)), verified.returncode) == (expected, status)
    assert pytest_outcomes(desk) == expected
    assert desk.judge("submit", "p", "--dry-run").returncode == status
    assert desk.judge("add", "p", stdin="2 7\n").returncode == status
    assert desk.judge("shrink", "p", "--case", "g/1").returncode == (2 if right else 1)
    assert desk.judge("stress", "p", "--runs", 6, "--seed", 1).returncode == status
    assert {*verdicts(desk.report("p")).values()} - {"SKIP"} == {verdict}


def test_watch_scores_the_same_whatever_runs_first(desk):
    toml = '[groups.g]\npoints = 90\nscoring = "until-failure"'
    desk.problem(toml=toml, solution="print(3)")
    for name, answer in (("g/1", "3"), ("g/2", "3"), ("g/3", "4")):
        desk.case(name, answer=answer, folder="testdata/add")
    log = desk.root / "log"
    with open(log, "w") as file:
        process = desk.start("run", "--watch", stdout=file, stderr=file)
    try:
        wait_until(lambda: "watching" in log.read_text())
        desk.write("solutions/add.py", "print(3)  # saved again")
        wait_until(
            lambda: (
                log.read_text().count("watching") > 1 and log.read_text().count("cases passed") > 1
            )
        )
    finally:
        process.send_signal(signal.SIGINT)
        process.wait()
    assert set(re.findall(r"(\d+) of 90 points", log.read_text())) == {"60"}


def test_a_required_group_runs_first(desk):
    desk.problem(toml='[groups.small]\n[groups.large]\nrequires = ["small"]', solution="print(3)")
    for name in ("large/1", "small/1"):
        desk.case(name, answer="4\n", folder="testdata/add")
    report = verdicts(desk.report())
    assert list(report.items()) == [("sample/1", "AC"), ("small/1", "WA"), ("large/1", "SKIP")]


def test_add_asks_the_validator(desk):
    desk.problem()
    desk.write("problems/add/validator.py", "assert '-' not in input(), 'negative'")
    done = desk.judge("add", "add", "--from-solution", stdin="-1 2\n")
    assert done.returncode == 2
    assert "validator.py" in done.stderr and "negative" in done.stderr
    assert not (desk.root / "testdata/add/1.in").exists()


def test_what_a_checker_alone_rejects_becomes_a_case(desk):
    desk.problem(solution="print(min(5, sum(map(int, input().split()))))")
    desk.write("problems/add/checker.py", SPLIT_CHECKER)
    desk.write("problems/add/input.py", PAIR)
    assert desk.judge("stress", "add", "--seed", 1).returncode == 1
    assert verdicts(desk.report()) == {"sample/1": "AC", "regression/1": "WA"}


def test_a_checker_that_needs_an_answer_never_passes_a_case_without_one(desk):
    desk.problem()
    desk.case("2", answer=None, folder="testdata/add")
    desk.write(
        "problems/add/checker.py",
        "import sys; sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
    )
    report = desk.report()
    assert verdicts(report) == {"sample/1": "AC", "2": "JE"}
    assert "add 2.out" in report["text"]
    desk.write("solutions/add.py", "pass")
    assert verdicts(desk.report()) == {"sample/1": "WA", "2": "JE"}


@pytest.mark.parametrize("order", [("one", "two"), ("two", "one")])
def test_each_target_has_the_settings_of_its_own_workspace(desk, order):
    for name, answer in (("one", 1), ("two", 2)):
        desk.write(
            f"{name}/prejudge.toml", f'[languages.x]\nextensions = ["x"]\nrun = "echo {answer}"'
        )
        desk.write(f"{name}/solutions/p.x", "")
        desk.case("1", answer=f"{answer}\n", folder=f"{name}/testdata/p")
    assert desk.report(*(f"{name}/solutions/p.x" for name in order))["ok"]


def test_the_json_report_has_every_subcase(desk):
    desk.write(
        "problems/p/input.py", "def describe(io):\n    for _ in io.cases(1, 9): io.int(1, 9)"
    )
    desk.write("solutions/p.py", "for _ in range(int(input())): print(min(int(input()), 4))")
    for value in range(5, 10):
        desk.case(value, f"2\n1\n{value}\n", f"1\n{value}\n", folder="testdata/p")
    assert [case["subcase"]["number"] for case in desk.report()["runs"][0]["cases"]] == [2] * 5


@pytest.mark.parametrize("calls", ["n, m = size(), size()", "n = size()\n    m = size()"])
def test_a_total_does_not_depend_on_line_breaks(desk, calls):
    desk.problem()
    size = "def size(): return io.int(1, 9, total=10)"
    desk.write("problems/add/input.py", f"def describe(io):\n    {size}\n    {calls}")
    assert desk.judge("add", "add", "--from-solution", stdin="8 8\n").returncode == 0


def test_a_time_limit_is_derived_or_assumed_but_not_both(desk):
    desk.case("1", answer=None, folder="package/data/secret")
    desk.write("package/data/secret/1.ans", "3\n")
    desk.judge("init")
    assumed = desk.judge("import", "package", "--id", "first").stdout
    desk.write("package/submissions/accepted/a.py3", ADD)
    derived = desk.judge("import", "package", "--id", "second").stdout
    assert ("assumed" in assumed, "(derived)" in assumed) == (True, False)
    assert ("assumed" in derived, "(derived)" in derived) == (False, True)
