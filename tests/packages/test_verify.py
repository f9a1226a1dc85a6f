import json
import signal
from pathlib import Path

import pytest

from judge.engine.expectations import disagreement, thin_margin
from judge.errors import JudgeError
from judge.model import CaseResult, Execution, LabelledSolution, Limits, Problem, RunResult, Verdict
from judge.problems.packages import load_package
from judge.problems.submissions import failing, matches
from judge.problems.workspace import Workspace
from tests.packages.samples import (
    CRASH,
    CURRENT,
    ICPC_VALIDATOR,
    SMALL_ONLY,
    SPIN,
    SUBTRACT,
    disagreements,
    icpc,
    verified,
)
from tests.support import ADD, needs, posix_only, verdicts, wait_until


def test_a_sound_workspace(desk):
    desk.problem()
    desk.write("problems/add/input.py", "def describe(io):\n    io.ints(2, 0, 9)\n")
    desk.write("problems/add/brute.py", ADD)
    desk.write("problems/add/wrong/minus.py", f"# expect: WA\n{SUBTRACT}")
    desk.write("problems/add/wrong/crash.py", CRASH)
    desk.write("problems/add/right/other.cobol", "")
    report = verified(desk)
    assert (report["status"], report["version"], report["ok"]) == (0, 1, True)
    assert [(run["verdict"], run["ok"]) for run in report["runs"]] == [
        (verdict, True) for verdict in ("AC", "AC", "RE", "WA")
    ]
    assert report["problems"][0]["validators"] == ["input.py"]
    assert "right/other.cobol" in report["text"]
    assert "1 skipped" in report["text"]


def test_each_disagreement_is_explained(desk):
    desk.problem(solution=SUBTRACT)
    desk.write("problems/add/brute.py", SUBTRACT)
    desk.write("problems/add/wrong/uncaught.py", SMALL_ONLY)
    desk.write("problems/add/wrong/otherwise.py", f"# expect: WA\n{CRASH}")
    desk.write("problems/add/wrong/typo.py", "print(")
    report = verified(desk, "add")
    assert report["status"] == 1
    assert disagreements(report) == {
        "solutions/add.py": "WA on sample/1; expected AC",
        "add/brute.py": "WA on sample/1; expected AC, TLE, MLE or RE",
        "wrong/otherwise.py": "RE on sample/1; expected AC or WA",
        "wrong/typo.py": "it does not compile",
        "wrong/uncaught.py": "it passes every case; expected a failure",
    }
    assert "run solutions/add.py --problem add --case sample/1" in report["text"]


def test_a_brute_force_may_time_out_and_is_then_spared(desk):
    desk.write("problems/add/problem.toml", "time_limit = 0.1")
    desk.write("problems/add/brute.sh", "read a b\nwhile ((a > 9)); do :; done\necho $((a + b))")
    for a in (10000, 1000, 100, 10, 1):
        desk.case(str(-a), f"{a} 0\n", f"{a}\n", "testdata/add")
    report = verified(desk, "-j", "1")
    assert report["status"] == 0
    assert [case["verdict"] for case in report["runs"][0]["cases"]] == ["AC", *["TLE"] * 3, "SKIP"]
    assert "confirms 1 of 5 answers" in report["text"]


def test_an_invalid_input_makes_a_problem_unsound(desk):
    desk.problem()
    desk.write("problems/add/input.py", "def describe(io):\n    io.ints(2, 0, 1, name='a')\n")
    desk.write("problems/add/validator.py", "assert input() == '', 'not blank'")
    report = verified(desk)
    described, validated = report["problems"][0]["invalid_inputs"]
    assert (report["status"], report["ok"], described["case"]) == (2, False, "sample/1")
    assert "line 1" in described["message"]
    assert "not blank" in validated["message"]


def test_faults_are_not_failures_and_spare_the_other_problems(desk):
    desk.problem("broken", "time_limt = 1")
    desk.problem("checked")
    desk.write("problems/checked/checker.py", "1 / 0")
    desk.write("problems/checked/wrong/a.py", SUBTRACT)
    desk.case("1", folder="testdata/empty")
    desk.problem("fine")
    report = verified(desk)
    assert report["status"] == 2
    assert [each["ok"] for each in report["problems"]] == [False, False, False, True]
    assert not report["by_name"]["wrong/a.py"]["ok"]
    for said in ("time_limt", "ZeroDivisionError", "nothing was verified"):
        assert said in report["text"]


def test_an_unknown_problem_still_gives_a_json_report(desk):
    desk.problem()
    report = verified(desk, "ad")
    assert (report["status"], report["ok"]) == (2, False)
    assert "did you mean 'add'" in report["error"]


def test_a_package_with_its_labels_and_validators(desk):
    files = {
        "input_validators/valid.py": ICPC_VALIDATOR,
        "data/secret/testdata.yaml": "input_validator_flags: 99",
        "submissions/accepted/a.sh": "read a b; echo $((a + b))",
        "submissions/time_limit_exceeded/a.py": SPIN,
    }
    icpc(desk, files=files)
    report = verified(desk, "sum", "-t", "0.1")
    assert disagreements(report) == {}
    slow = report["by_name"]["time_limit_exceeded/a.py"]
    assert [case["verdict"] for case in slow["cases"]] == ["TLE", "SKIP", "SKIP"]
    assert report["problems"][0]["invalid_inputs"] == [
        {"case": "secret/2", "validator": "valid.py", "message": "too large"}
    ]


@needs("pypy3")
@pytest.mark.slow
def test_a_label_may_hold_under_pypy_only(desk):
    source = f"import sys\nwhile sys.implementation.name != 'pypy':\n    pass\n{ADD}"
    icpc(desk, files={"submissions/accepted/a.py": source}, cases={"secret/1": (1, 2)})
    report = verified(desk, "sum", "-t", "0.5")
    assert report["status"] == 0
    assert "under PyPy only" in report["problems"][0]["warnings"][0]
    assert verified(desk, "sum", "-t", "0.1", "--language", "python")["status"] == 1


def test_scores_are_held_to_their_labels(desk):
    files = {
        "submissions/partially_accepted/half.py": SMALL_ONLY,
        "submissions/partially_accepted/all.py": ADD,
        "submissions/wrong_answer/half.py": SMALL_ONLY,
        "submissions/submissions.yaml": "'*/half.py': {score: 50}\nwrong_answer: {score: [0, 10]}",
    }
    icpc(desk, CURRENT + "type: scoring", files)
    assert disagreements(verified(desk, "sum")) == {
        "partially_accepted/all.py": "it scores 100 of 100; expected some points, not all",
        "wrong_answer/half.py": "it scores 50; expected 0 to 10",
    }


def run_with(problem, verdicts, seconds=0.0, stopped=""):
    execution = Execution(0, seconds, seconds, 0, stopped)
    pairs = zip(problem.cases, verdicts.split(), strict=True)
    results = tuple(CaseResult(case, Verdict(name), execution=execution) for case, name in pairs)
    return RunResult(problem, Path("a.py"), results[-1].verdict, Limits(1), results)


NARROWED = "'*/{a,b}.py': {sample: {permitted: [AC]}, secret/2: {required: [WA]}}"


@pytest.mark.parametrize(
    ("version", "label", "rules", "verdicts", "agrees"),
    [
        ("", "wrong_answer", "", "AC WA RE", True),
        ("", "wrong_answer", "", "AC RE WA", False),
        ("", "time_limit_exceeded", "", "WA TLE AC", True),
        ("", "run_time_error", "", "WA AC MLE", True),
        ("", "run_time_error", "", "WA AC TLE", False),
        (CURRENT, "wrong_answer", "", "AC WA RE", False),
        (CURRENT, "time_limit_exceeded", "", "WA TLE AC", False),
        (CURRENT, "brute_force", "", "AC RE TLE", True),
        (CURRENT, "brute_force", "", "AC AC AC", False),
        (CURRENT, "rejected", "", "AC AC TLE", True),
        (CURRENT, "wrong_answer", "wrong_answer: {permitted: [AC, WA, RTE]}", "AC WA RE", True),
        (CURRENT, "wrong_answer", "wrong_answer/*: {permitted: [AC, WA, RTE]}", "AC WA RE", False),
        (CURRENT, "mine", NARROWED, "AC AC WA", True),
        (CURRENT, "mine", NARROWED, "WA AC WA", False),
        (CURRENT, "mine", NARROWED, "AC WA AC", False),
        (CURRENT, "rejected", "rejected/a.py: {message: too few}", "WA WA WA", False),
    ],
)
def test_what_each_label_allows(desk, version, label, rules, verdicts, agrees):
    files = {f"submissions/{label}/a.py": "", "submissions/submissions.yaml": rules}
    problem = load_package(icpc(desk, version, files))
    assert (disagreement(problem.submissions[0], run_with(problem, verdicts)) is None) == agrees


@pytest.mark.parametrize(
    ("verdict", "seconds", "stopped", "warning"),
    [
        ("AC", 0.4, "", ""),
        ("AC", 0.6, "", "takes 0.60 s; the 1 s limit should be 2 times that"),
        ("TLE", 1.2, "", "takes only 1.20 s; it should need 1.5 times the 1 s limit"),
        ("TLE", 1.6, "", ""),
        ("TLE", 0.0, "wall", ""),
    ],
)
def test_margins(desk, verdict, seconds, stopped, warning):
    desk.problem()
    problem = Problem("add", Workspace(desk.root).load("add").cases)
    submission = LabelledSolution(Path("a.py"))
    if verdict == "TLE":
        submission = submission._replace(expectations=(failing(Verdict.TLE),))
    assert thin_margin(submission, run_with(problem, verdict, seconds, stopped)) == warning


@pytest.mark.parametrize(
    ("comment", "label"),
    [("# Expected: tle, RTE", "RE or TLE"), ("/* expect: MLE */", "MLE"), ("", "rejected")],
)
def test_expect_comments(desk, comment, label):
    desk.problem()
    desk.write("problems/add/wrong/a.py", comment.encode("utf-16"))
    assert Workspace(desk.root).load("add").submissions[0].label == label


def test_a_misspelt_expect_comment_is_not_taken_for_any_failure(desk):
    desk.problem()
    desk.write("problems/add/wrong/a.py", "# expect: TEL")
    with pytest.raises(JudgeError, match="after 'expect:'"):
        Workspace(desk.root).load("add")


def test_globs():
    assert matches("secret/*-easy", "secret/1-easy/3")
    assert matches("a[1]", "a[1]")
    assert not matches("*.py", "accepted/a.py")


def test_a_slow_solution_is_spared_the_cases_like_its_first_time_out(desk):
    desk.problem(toml="time_limit = 0.1")
    for number in range(4):
        desk.case(f"large/{number}", f"100000000 {number}\n", f"10000000{number}\n", "testdata/add")
    desk.case("tiny/1", "0 0\n", "0\n", "testdata/add")
    slow = (
        "# expect: TLE\na, b = map(int, input().split())\nwhile a > 9: pass\nprint(a + b or 'oops')"
    )
    desk.write("problems/add/wrong/slow.py", slow)
    report = json.loads(desk.judge("verify", "-j", 1, "--json", "-").stdout)
    found = verdicts(report, 1)
    assert [found[f"large/{number}"] for number in (0, 3)] == ["TLE", "SKIP"]
    assert report["runs"][1]["disagreement"].startswith("WA on tiny/1")
    desk.write("problems/add/wrong/slow.py", slow.replace(" or 'oops'", ""))
    text = desk.judge("verify", "-j", 1).stdout
    assert "cases after the time-out" in text and "(1 only in part)" in text


@posix_only
def test_an_interrupted_verification_shows_what_it_has_found(desk):
    desk.problem(toml="time_limit = 20", solution="print(4)")
    started = desk.root / "started"
    desk.write(
        "problems/add/wrong/slow.py", f"import time; open(r'{started}', 'w'); time.sleep(40)"
    )
    process = desk.start("verify")
    wait_until(started.exists)
    process.send_signal(signal.SIGINT)
    text, _ = process.communicate()
    assert process.returncode in (130, -signal.SIGINT)
    assert "WA on sample/1" in text and "not judged: wrong/slow.py" in text
