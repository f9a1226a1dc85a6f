"""One folder of loose files: which cases, settings and description belong to which source."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.problems.targets import find_targets
from tests.support import ADD, posix_only, verdicts

WRONG_ON_TWO = "print(3)"
STATEMENT = """
    # Sum
    Time limit: 3 seconds

    ## Input
    The only line holds two integers $a$ and $b$ ($1 \\le a, b \\le 100$).

    ## Output
    Print their sum. An absolute error of $10^{-2}$ is accepted.

    ## Sample Input 1
    ```
    1 2
    ```
    ## Sample Output 1
    ```
    3
    ```
"""


def problem_of(desk, name):
    return find_targets(None, [str(desk.root / name)])[0].problem


def inputs_of(desk, name):
    cases = problem_of(desk, name).cases
    return {case.input.relative_to(desk.root).as_posix() for case in cases if case.input.exists()}


def run(desk, files, source=WRONG_ON_TWO, name="sum.py"):
    for path, content in ({name: source} | files).items():
        desk.write(path, content)
    return desk.report(name)


SOURCES = ["A.py", "B.cpp", "B_slow.py", "sum.py", "main.py", "2999b.py"]
SCRATCH = ["test.py", "t.py", "input.py", "big.py", "gen.py", "brute.py", "1.py", "C.py", "a.out"]
PAIRS = [
    *((f"{n}.in", f"{n}.{e}") for n in ("1", "2", "t1", "big1", "test1") for e in ("out", "ans")),
    *((f"{n}.in", f"{n}.out") for n in ("A_1", "b1", "C/1", "sum", "sum2", "A-failing-1")),
    *[("in3.txt", "ans3.txt"), ("input4.txt", "output4.txt"), ("x.in5", "x.ou5"), ("I.6", "O.6")],
]
CASE_FILES = [f"{at}{name}" for at in ("", "test/", "tests/") for pair in PAIRS for name in pair]
OTHERS = ["out3.txt", "input.txt", "output.txt", "notes1.txt", "problem.toml", "test/README.md"]
OURS = [f".prejudge/problems/{name}/sample/1.{e}" for name in ("a", "b") for e in ("in", "out")]


@settings(max_examples=150)
@given(
    st.sampled_from(SOURCES),
    st.lists(
        st.tuples(st.sampled_from(["", "test/", "tests/"]), st.sampled_from(PAIRS)), max_size=5
    ),
    st.lists(
        st.sampled_from(SOURCES + SCRATCH + OTHERS + OURS) | st.sampled_from(CASE_FILES), max_size=8
    ),
)
def test_adding_a_file_never_removes_a_case(desk, source, pairs, added):
    """But a case may go to the source that it is named after, once that exists."""
    shutil.rmtree(desk.root)
    for name in (source, *(at + name for at, pair in pairs for name in pair)):
        desk.write(name, f"# {name}")
    for name in added:
        before = inputs_of(desk, source)
        desk.write(name, f"# {name}")
        gone = before - inputs_of(desk, source)
        if name in (*SOURCES, "C.py"):
            named_after_it = rf"(?i)(tests?/)?{name.partition('.')[0]}[^a-z].*"
            gone -= {path for path in inputs_of(desk, name) if re.fullmatch(named_after_it, path)}
        assert not gone


@pytest.mark.parametrize("at", ["", "test/"])
@pytest.mark.parametrize(("source", "second"), [(ADD, "AC"), (WRONG_ON_TWO, "WA")])
def test_an_output_left_beside_an_answer_is_not_that_answer(desk, at, source, second):
    files = {"1.in": "1 2", "1.ans": "3", "2.in": "2 2", "2.ans": "4", "2.out": "3"}
    report = run(desk, {at + name: text for name, text in files.items()}, source)
    assert verdicts(report) == {"1": "AC", "2": second}


@posix_only
@pytest.mark.parametrize("name", ["tests", "test/secret"])
def test_a_broken_link_to_more_cases_leaves_no_plain_ac(desk, name):
    desk.case("1", folder="test")
    (desk.root / name).symlink_to("unmounted")
    assert run(desk, {})["runs"][0]["verdict"] == "UNCHECKED"


@pytest.mark.parametrize(
    "source, given, written, on_match, on_difference",
    [
        (60, 0, 0, "AC", "WA"),  # the samples were unpacked first
        (0, 10, 20, "UNCHECKED", "WA"),  # this very source may have written it
        (0, 0, 0, "UNCHECKED", "WA"),
        (60, 0, 5, "UNCHECKED", "UNCHECKED"),  # an earlier version may have
        (0, 60, 5, "UNCHECKED", "UNCHECKED"),  # it may be for an earlier input
    ],
)
def test_an_output_counts_as_far_as_it_cannot_be_the_solutions_own(
    desk, source, given, written, on_match, on_difference
):
    for output, verdict in (("3", on_match), ("4", on_difference)):
        for name, content, seconds in (
            ("task.py", 'open("task.in"); open("task.out", "w").write("3")', source),
            ("task.in", "1 2", given),
            ("task.out", output, written),
        ):
            os.utime(desk.write(name, content), (1e9 + seconds,) * 2)
        [case] = desk.report("task.py")["runs"][0]["cases"]
        assert case["verdict"] == verdict
        assert verdict != "UNCHECKED" or "task.ans" in case["message"]


def test_a_source_keeps_its_namesakes_cases_beside_its_own(desk):
    desk.write("home/problems/sum/problem.toml", "time_limit = 7")
    desk.case("hard", "2 2", "4", folder="home/testdata/sum")
    desk.write("away/sum.py", WRONG_ON_TWO)
    desk.case("1", folder="away/test")
    report = desk.report("../away/sum.py", cwd=desk.root / "home")
    assert verdicts(report) == {"hard": "WA", "1": "AC"} and report["runs"][0]["time_limit"] == 7


def test_no_report_shows_a_plain_pass_while_a_file_is_left_out(desk):
    desk.problem()
    desk.case("2", folder="problems/add/tests")
    report = desk.report("add", "--junit", "out.xml")
    assert report["unchecked"] and "tests" in report["runs"][0]["left_out"][0]
    assert 'skipped="1"' in (desk.root / "out.xml").read_text()
    command = [sys.executable, "-m", "pytest", "-q", "solutions"]
    done = subprocess.run(command, cwd=desk.root, capture_output=True, text=True)
    assert "1 passed, 1 skipped" in done.stdout


def test_what_the_first_release_saved_still_counts(desk):
    files = {
        "in1.txt": "1 2",
        "ans1.txt": "3",
        "brute.py": ADD,
        "a-failing-1.in": "2 2",
        "a-failing-1.out": "4",
        "a-failing-2.in": "x",
        "test/sample/1.in": "2 1",
        "test/sample/1.out": "3.001",
        "problem.toml": "format = 1\nfloat_tolerance = 0.01",
        "input.py": "def describe(io):\n    io.ints(2, 1, 9)",
    }
    assert verdicts(run(desk, files, ADD, "a.py")) == {
        "sample/1": "AC",
        "in1": "AC",
        "a-failing-1": "AC",
        "a-failing-2": "RE",
    }
    assert problem_of(desk, "a.py").description == desk.root / "input.py"


def test_each_source_has_its_own_description_and_rules(desk):
    for name, text in {"A.py": ADD, "s.md": STATEMENT}.items():
        desk.write(name, text)
    assert desk.judge("describe", "A.py", "--statement", "s.md").returncode == 0
    assert {path.name for path in desk.root.iterdir()} == {"A.py", "s.md", ".prejudge"}
    desk.write("B.py", ADD)
    desk.write("A_slow.py", ADD)
    for name in ("A.py", "A_slow.py"):
        own = problem_of(desk, name)
        assert own.description and own.comparison.absolute_tolerance == 0.01 and own.cases
    other = problem_of(desk, "B.py")
    assert not (other.description or other.statement or other.cases or other.limits.stated)
    assert other.comparison.absolute_tolerance is None
    desk.write("problem.toml", "format = 1\ntime_limit = 7")
    assert [problem_of(desk, name).limits.cpu_seconds for name in ("A.py", "B.py")] == [3, 7]


def test_a_case_added_for_one_problem_is_not_the_next_ones(desk):
    desk.write("A.py", ADD)
    assert desk.judge("add", "A.py", "--from-solution", stdin="1 2").returncode == 0
    desk.write("B.py", ADD)
    assert [inputs_of(desk, name) for name in ("A.py", "B.py")] == [{"test/A/1.in"}, set()]


def test_samples_of_a_problem_with_no_source_yet_are_not_ours(desk):
    report = run(
        desk, {"A_1.in": "1 2", "A_1.ans": "3", "B_1.in": "x", "B_1.ans": "y"}, name="A.py"
    )
    assert verdicts(report) == {"A_1": "AC"} and report["runs"][0]["verdict"] == "AC"


@pytest.mark.parametrize(
    ("extra", "verdict"),
    [
        ({"test/input2.txt": "2 2"}, "JE"),
        ({"test/O.2": "4"}, "JE"),
        ({"test/2.q": "2 2", "test/2.r": "4"}, "UNCHECKED"),
        ({"test/2.in.gz": "", "test/2.out.gz": ""}, "UNCHECKED"),
        ({"tests/2.in": "2 2", "tests/2.out": "4"}, "WA"),
        ({"2.in": "2 2"}, "UNCHECKED"),
        ({"2.stdin": "2 2", "2.stdout": "4"}, "WA"),
        ({"sample_input.txt": "2 2", "sample_output.txt": "4"}, "WA"),
        ({"input.txt": "2 2", "expected.txt": "4", "output.txt": "3"}, "WA"),
        ({"testcases/2.in": "2 2", "testcases/2.out": "4"}, "WA"),
        ({"samples/2.in": "2 2", "samples/2.out": "4"}, "WA"),
        ({"test/#2.in": "2 2", "test/#2.out": "4"}, "WA"),
        ({"2.in": "2 2", "2.out": "3", "2.expected": "4"}, "WA"),
        ({"test/1.expected": "4"}, "JE"),
        ({"test/1.res": "4", "test/P1001.zip": "", "test/std1": "\x7fELF"}, "AC"),
        ({"I.2": "2 2", "O.2": "4"}, "WA"),
        ({"edge.in": "2 2", "edge.ans": "4"}, "WA"),
        ({"edge.in": "2 2", "edge.out": "4"}, "UNCHECKED"),
        ({"in2.txt": "2 2", "input2.txt": "3 3", "ans2.txt": "4"}, "JE"),
        ({"star1.in": "2 2", "star1.out": "4", "star.py": ""}, "UNCHECKED"),
        ({"sum.py__tests": '[{"test": "2 2"}]'}, "UNCHECKED"),
        ({"test/1.png": "", "test/gen2.py": "", "notes2.txt": "", "input.txt": ""}, "AC"),
    ],
    ids=str,
)
def test_a_file_that_looks_like_a_case_never_leaves_a_plain_ac(desk, extra, verdict):
    report = run(desk, {"test/1.in": "1 2", "test/1.out": "3"} | extra)
    assert report["runs"][0]["verdict"] == verdict


@pytest.mark.parametrize("name", ["data", "testdata", "tc", "Samples", "sample_tests"])
def test_an_unread_folder_of_cases_leaves_no_plain_pass(desk, name):
    desk.case("1", folder="test")
    desk.case("2", "2 2", "4", folder=name)
    [found] = run(desk, {})["runs"]
    assert found["verdict"] != "AC" and (found["verdict"] == "WA" or name in found["left_out"][0])
