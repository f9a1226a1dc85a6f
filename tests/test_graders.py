"""Solutions that are functions, built with the task's grader."""

import json

import pytest

from tests.support import ADD, needs, needs_sandbox, verdicts

HEADER = "#pragma once\nint add(int a, int b);\n"
GRADERS = {
    "cpp": """
        #include "sum.h"
        #include <cstdio>
        int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }
    """,
    "java": """
        public class grader {
            public static void main(String[] args) {
                var in = new java.util.Scanner(System.in);
                System.out.println(new sum().add(in.nextInt(), in.nextInt()));
            }
        }
    """,
    "py": "import numbers_in, sum\nprint(sum.add(*numbers_in.line()))\n",
}
FUNCTIONS = {  # the expression is on line 2
    "cpp": '#include "sum.h"\nint add(int a, int b) { return %s; }\n',
    "java": "public class sum {\n    int add(int a, int b) { return %s; }\n}\n",
    "py": "def add(a, b):\n    return %s\n",
}
LANGUAGES = [
    pytest.param("cpp", marks=needs("g++")),
    pytest.param("java", marks=[needs("javac"), pytest.mark.slow]),
    "py",
]


def task(desk, ending, folder="task"):
    """As the IOI hands it out, with a template that must never be built."""
    desk.write(f"{folder}/sum.h", HEADER)
    desk.write(f"{folder}/numbers_in.py", "def line():\n    return map(int, input().split())\n")
    desk.write(f"{folder}/sum.{ending}", FUNCTIONS[ending] % "0")
    desk.write(f"{folder}/grader.{ending}", GRADERS[ending])
    return f"{folder}/grader.{ending}"


def function(desk, name, expression="a + b"):
    desk.write(name, FUNCTIONS[name.rpartition(".")[2]] % expression)
    return name


@pytest.mark.parametrize("ending", LANGUAGES)
def test_a_grader_calls_the_solution(desk, ending):
    flags = ("--grader", task(desk, ending))
    desk.case("1")
    mine = function(desk, f"my-try.{ending}")
    assert verdicts(desk.report(mine, *flags)) == {"1": "AC"}
    assert desk.judge("exec", mine, *flags, stdin="20 22\n").stdout == "42\n"
    wrong = desk.report(function(desk, mine, "a - b"), *flags)
    assert verdicts(wrong) == {"1": "WA"}
    assert f"--grader {flags[1]}" in wrong["text"].replace("\\", "/")
    broken = desk.report(function(desk, mine, "a +"), *flags)
    assert broken["runs"][0]["verdict"] == "CE"
    assert f"{mine}:2" in broken["text"] or f'{mine}", line 2' in broken["text"]


@pytest.mark.parametrize("ending", LANGUAGES[1:])
def test_a_crash_has_the_users_own_line(desk, ending):
    crash = FUNCTIONS[ending] % "a / (b - 2)"
    case = desk.first_case(crash, "--grader", task(desk, ending), name=f"mine.{ending}")
    assert (case["verdict"], case["crash_line"]) == ("RE", 2)


@needs("g++")
def test_a_changed_grader_or_header_is_built_again(desk):
    flags = ("--grader", task(desk, "cpp"))
    desk.case("1")
    mine = function(desk, "mine.cpp", "a + b + MORE")
    for more, verdict in ((0, "AC"), (1, "WA")):
        desk.write("task/sum.h", f"{HEADER}#define MORE {more}\n")
        assert verdicts(desk.report(mine, *flags)) == {"1": verdict}
    desk.write("task/grader.cpp", GRADERS["cpp"].replace("add(a, b)", "add(a, b) - 1"))
    assert verdicts(desk.report(mine, *flags)) == {"1": "AC"}


@needs("g++")
def test_a_solution_with_its_own_main_does_not_compile(desk):
    desk.case("1")
    desk.write("mine.cpp", FUNCTIONS["cpp"] % "a + b" + "int main() {}\n")
    report = desk.report("mine.cpp", "--grader", task(desk, "cpp"))
    assert report["runs"][0]["verdict"] == "CE"
    assert "the grader has the main" in report["text"]


def test_a_grader_that_cannot_serve_is_named(desk):
    desk.case("1")
    mine = function(desk, "mine.py")
    desk.write("alone.py", ADD)
    for grader, cause in ((task(desk, "cpp"), "in its language"), ("alone.py", "imports the")):
        report = desk.report(mine, "--grader", grader)
        assert report["status"] == 2
        assert cause in report["runs"][0]["message"]


@pytest.mark.parametrize(
    ("ending", "brute"),
    [
        ("py", ("slow.py", FUNCTIONS["py"] % "sum([a, b])")),
        ("py", ("slow.py", ADD)),
        pytest.param("cpp", ("slow.py", ADD), marks=[needs("g++"), pytest.mark.slow]),
        pytest.param(
            "cpp",
            ("slow.cpp", FUNCTIONS["cpp"] % "b + a" + "#ifdef LOCAL\nint main() {}\n#endif\n"),
            marks=[needs("g++"), pytest.mark.slow],
        ),
        pytest.param("java", ("slow.java", FUNCTIONS["java"] % "b + a"), marks=LANGUAGES[1].marks),
    ],
)
def test_the_brute_force_is_functions_or_a_whole_program(desk, ending, brute):
    desk.write(*brute)
    desk.write("input.py", "def describe(io):\n    io.ints(2, 0, 20)\n")
    mine = function(desk, f"mine.{ending}", "a + b + a / 8 * 8" if ending != "py" else "a % 8 + b")
    flags = ("--grader", task(desk, ending), "--brute", brute[0], "--description", "input.py")
    done = desk.judge("stress", mine, *flags, "--json", "-")
    found = desk.root / json.loads(done.stdout)["input_file"]
    assert found.read_text().split() == ["8", "0"], done.stderr


def test_an_attachment_works_as_it_is(desk):
    task(desk, "py", "sum/py")
    desk.case("01", folder="sum/examples")
    assert verdicts(desk.report("sum/py/sum.py")) == {"01": "WA"}
    assert verdicts(desk.report(function(desk, "sum/py/second.py"))) == {"01": "AC"}
    desk.write("sum/py/whole.py", ADD)
    whole = desk.report("sum/py/whole.py")
    assert verdicts(whole) == {"01": "AC"}
    assert "is run as a whole program" in whole["text"]


@needs("g++")
def test_dmoj_names_its_grader(desk):
    desk.write("data/entry.c", GRADERS["cpp"].replace("cstdio", "stdio.h"))
    desk.write("data/sum.h", HEADER)
    desk.case("1", folder="data")
    cases = "test_cases: [{in: 1.in, out: 1.out, points: 5}]"
    desk.write("data/init.yml", f"signature_grader: {{entry: entry.c, header: sum.h}}\n{cases}\n")
    assert desk.report(function(desk, "mine.cpp"), "--tests", "data")["runs"][0]["score"] == 5


def workspace(desk, ending, folder="problems/sum"):
    desk.write("problems/sum/problem.toml", "")
    desk.write("problems/sum/brute.py", ADD)
    task(desk, ending, folder)
    desk.case("sample/1", folder="testdata/sum")
    return function(desk, f"solutions/sum.{ending}")


def test_a_problem_with_a_grader_is_verified(desk):
    workspace(desk, "py", "problems/sum/grader/py")
    function(desk, "problems/sum/wrong/minus.py", "a - b")
    done = desk.judge("verify", "sum")
    assert done.returncode == 0, done.stdout


@needs_sandbox
@pytest.mark.parametrize("ending", LANGUAGES)
def test_a_class_is_graded_in_the_sandbox(desk, ending):
    workspace(desk, ending)
    function(desk, f"class/ada/sum.{ending}")
    function(desk, f"class/bob/sum.{ending}", "a - b")
    done = desk.judge("grade", "class", "--sandbox", "--json", "-")
    assert [student["total"] for student in json.loads(done.stdout)["students"]] == [100, 0]


@needs_sandbox
@needs("g++")
def test_the_sandbox_shows_no_more_of_the_graders_folder(desk):
    workspace(desk, "cpp")
    function(desk, "problems/sum/model.cpp")
    desk.write("solutions/sum.cpp", '#include "model.cpp"\n')
    assert desk.report("sum", "--sandbox")["runs"][0]["verdict"] == "CE"
