"""Other tools' folders work as they are."""

import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.errors import JudgeError
from judge.problems.targets import find_targets
from tests.support import ADD, verdicts

URL = "https://atcoder.jp/contests/abc999/tasks/abc999_a"
IN, OUT = "1 2\n", "3\n"
CPH = {
    "name": "A",
    "url": URL,
    "timeLimit": 3000,
    "memoryLimit": 512,
    "tests": [{"input": IN, "output": OUT}, {"input": "", "output": ""}],
}
TOOLS = {
    "sample_in_pattern": "in_*.txt",
    "timeout_ms": 3000,
    "problem": {"contest": {"contest_id": "abc999"}, "problem_id": "abc999_a"},
}
LEMON_TASK = {
    "problemTitle": "sum",
    "sourceFileName": "a",
    "comparisonMode": 1,
    "standardInputCheck": True,
    "standardOutputCheck": True,
    "testCases": [
        {
            "fullScore": 100,
            "timeLimit": 3000,
            "memoryLimit": 64,
            "inputFiles": ["a\\1.in"],
            "outputFiles": ["a/1.ans"],
        }
    ],
}
CARGO = f'[package]\nname = "r"\n[package.metadata.cargo-compete.bin]\nr-a = {{ problem = "{URL}" }}\n[[bin]]\nname = "r-a"\npath = "src/bin/a.rs"\n'
# For each tool: the solution, the other files, and the time limit and URL that they state.
LAYOUTS = {
    "atcoder-cli": ("a/main.py", {"a/tests/sample-1.in": IN, "a/tests/sample-1.out": OUT, "contest.acc.json": {"tasks": [{"label": "A", "title": "Sum", "url": URL, "directory": {"path": "a"}}]}}, 2, URL),
    "CPH": ("a.py", {".cph/.a.py_0af3.prob": CPH, ".cph/.aa.py_0af3.prob": "another file's"}, 3, URL),
    "cf-tool": ("a.py", {"in1.txt": IN, "ans1.txt": OUT, "input.txt": "9 9", "output.txt": "stale"}, 2, ""),
    "competitest": ("sum.py", {"sum_input0.txt": IN, "sum_output0.txt": OUT, "cut.py": "", "cut_input0.txt": "x", "cut_output0.txt": "y"}, 2, ""),
    "CP Editor": ("b.py", {"b.py": f"# URL: {URL}\n# Time Limit: 3000 ms\n", "b_1.in": IN, "b_1.ans": OUT, "b1.py": "", "b1_1.in": "x", "b1_1.ans": "y"}, 3, URL),
    "atcoder-tools": ("main.py", {"in_1.txt": IN, "out_1.txt": OUT, "metadata.json": TOOLS}, 3, URL),
    "FastOlympicCoding": ("a.py", {"a.py__tests": [{"test": IN, "correct_answers": [OUT]}]}, 2, ""),
    "cargo-compete": ("src/bin/a.rs", {"Cargo.toml": CARGO, "testcases/a.yml": "type: Batch\ntimelimit: 2s 500ms\ncases:\n- name: sample1\n  in: |\n    1 2\n  out: |\n    3\n"}, 2.5, URL),
    "HackerRank": ("a.py", {"input/input00.txt": IN, "output/output00.txt": OUT, "a.in": "x", "a.out": "\x7fELF"}, 2, ""),
    "Hydro": ("std.py", {"config.yaml": "time: 1500ms\n", "input1.txt": IN, "output1.txt": OUT}, 1.5, ""),
    "DMOJ": ("a.py", {"init.yml": "test_cases:\n- {in: x.1.i, out: x.1.o, points: 5}\n", "x.1.i": IN, "x.1.o": OUT}, 2, ""),
    "LemonLime": ("source/one/a/a.py", {"day1.cdf": {"tasks": [LEMON_TASK]}, "data/a/1.in": IN, "data/a/1.ans": OUT}, 3, ""),
}  # fmt: skip


def problem_of(desk, solution, files):
    for name, content in ({solution: ADD} | files).items():
        desk.write(name, content if isinstance(content, str) else json.dumps(content))
    [target] = find_targets(None, [str(desk.root / solution)])
    return target.problem


@pytest.mark.parametrize("tool", LAYOUTS)
def test_cases_limits_and_url_are_read_where_they_lie(desk, tool):
    solution, files, seconds, url = LAYOUTS[tool]
    problem = problem_of(desk, solution, files)
    assert [(case.input.read_text(), case.answer.read_text()) for case in problem.cases] == [
        (IN, OUT)
    ]
    assert (problem.limits.cpu_seconds, problem.url, problem.warnings) == (seconds, url, ())


KEYS = st.sampled_from(["tests", "tasks", "input", "output", "subtasks", "cases", "test_cases", "in", "time", "test", "url", "score", "batched", "checker", "timeLimit"])  # fmt: skip
DOCUMENTS = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "1.in", "../x", "http://a", "\0"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("name", [".cph/.a.py_0.prob", "a.py__tests", "config.yaml", "init.yml"])
@given(document=DOCUMENTS)
def test_a_damaged_file_is_named(desk, name, document):
    try:
        assert problem_of(desk, "a.py", {name: json.dumps(document)}).limits.cpu_seconds > 0
    except JudgeError as error:
        assert name.rpartition("/")[2] in str(error)


def test_a_zip_brings_its_subtasks_and_its_checker(desk):
    config = """
        checker_type: testlib
        checker: chk.py
        subtasks:
        - {id: 1, score: 30, cases: [{input: 1.in, output: 1.out}]}
        - {id: 2, if: [1], cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}
    """
    checker = (
        "import sys; sys.exit(abs(int(open(sys.argv[2]).read())) != int(open(sys.argv[3]).read()))"
    )
    files = {
        "config.yaml": config,
        "chk.py": checker,
        "1.in": "-1 -2",
        "1.out": OUT,
        "2.in": IN,
        "2.out": "4",
    }
    with zipfile.ZipFile(desk.root / "data.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(f"P1/{name}", content)
    report = desk.report(desk.write("a.py", ADD).name, "--tests", "data.zip")
    assert verdicts(report) == {"1/1": "AC", "2/1": "AC", "2/2": "WA"}
    assert [group["points"] for group in report["runs"][0]["groups"]] == [30, 70]


def test_each_case_keeps_its_own_limits(desk):
    config = """
        memory: 40m
        subtasks:
        - {cases: [{input: 1.in, output: 1.out}]}
        - {memory: 512m, cases: [{input: 1.in, output: 1.out}]}
    """
    desk.write("data/config.yaml", config)
    desk.case("1", folder="data")
    desk.write("a.py", "big = b'x' * 10**8; print(3)")
    assert verdicts(desk.report("a.py", "--tests", "data")) == {"1/1": "MLE", "2/1": "AC"}


def test_neighbours_keep_their_own_cases(desk):
    desk.case("old", folder="test")
    desk.write("A.py", ADD)
    desk.write("B.py", "print(input()[::-1])")
    desk.write("answer", "ba")
    added = desk.judge("add", "B.py", "--output", "answer", stdin="ab")
    assert "1 of 1 case passed" in added.stdout
    desk.write("B_slow.py", "print('ba')")
    report = desk.report("a", "b", "B_slow.py")
    both = {"B/1": "AC", "old": "WA"}
    assert [verdicts(report, n) for n in range(3)] == [{"old": "AC"}, both, both]
    assert "old.in is a case of every source" in report["runs"][1]["warnings"][0]


def test_half_a_case_beside_the_source_is_named(desk):
    problem = problem_of(
        desk, "a.py", {"in1.txt": IN, "ans1.txt": OUT, "in2.txt": IN, "input.txt": IN}
    )
    [warning] = problem.left_out
    assert "in2.txt: not used" in warning


def test_a_source_that_opens_its_file_gets_it_or_a_hint(desk):
    desk.write(
        "a.py", "print(sum(map(int, open('ride.in').read().split())), file=open('ride.out', 'w'))"
    )
    desk.case("1", folder="elsewhere")
    [case] = desk.report("a.py", "--tests", "elsewhere")["runs"][0]["cases"]
    assert "--input-file ride.in" in case["fix"]
    desk.case("ride", folder=".")
    assert verdicts(desk.report("a.py")) == {"ride": "UNCHECKED"}
    desk.write("ride.ans", OUT)
    desk.case("ride2", answer="4", folder=".")
    assert verdicts(desk.report("a.py")) == {"ride": "AC", "ride2": "WA"}


def test_settings_beside_a_solution_may_be_pasted_from_a_page(desk):
    problem = problem_of(desk, "a.py", {"problem.toml": "format\u00a0= 1\ntime_limit\u00a0= 3"})
    assert problem.limits.cpu_seconds == 3


def test_settings_beside_a_solution_that_lack_the_format_are_named(desk):
    desk.write("a.py", "print(3)")
    desk.write("test/1.in", "1 2\n")
    desk.write("test/1.out", "3\n")
    desk.write("problem.toml", "time_limit = 0.3\n")
    [warning] = desk.report("a.py")["runs"][0]["warnings"]
    assert "problem.toml is not read" in warning


@pytest.mark.parametrize(("name", "answer"), [("chk.cpp", "4"), ("data.yml", "3")])
def test_a_package_that_is_not_judged_by_its_own_rules_is_unchecked(desk, name, answer):
    desk.case("1", answer=answer, folder="p")
    desk.write(f"p/{name}", "")
    report = desk.report(desk.write("a.py", ADD).name, "--problem", "p")
    assert report["runs"][0]["verdict"] == "UNCHECKED"


def test_samples_of_a_problem_on_a_remote_judge_give_no_plain_ac(desk):
    item = (
        "<sample_input>1 2</sample_input><sample_output>3</sample_output><remote_oj>x</remote_oj>"
    )
    desk.write("p.xml", f"<fps><item><title>Sum</title>{item}</item></fps>")
    report = desk.report(desk.write("a.py", ADD).name, "--problem", "p.xml")
    assert report["runs"][0]["verdict"] == "UNCHECKED"


def test_a_zip_among_the_cases_is_no_plain_pass_until_it_is_unpacked(desk):
    desk.case("1")
    with zipfile.ZipFile(desk.root / "tests/more.zip", "w") as archive:
        archive.writestr("2.in", "2 2\n")
        archive.writestr("2.out", "4\n")
    report = desk.report(desk.write("a.py", ADD).name)
    assert report["runs"][0]["verdict"] == "UNCHECKED" and "more.zip" in report["text"]
    desk.case("2", "2 2\n", "4\n")
    assert desk.report("a.py")["runs"][0]["verdict"] == "AC"
