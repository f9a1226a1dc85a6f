"""Nothing of the user's is damaged, and nothing of theirs is ignored in silence."""

import os
import shutil
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.problems.fixtures import read_case_folder
from tests.support import ADD, needs, verdicts

SPOILER = """
    import sys
    for path in [*sys.argv, "/dev/stdin"]:
        try:
            open(path, "w").write("spoiled")
        except OSError:
            pass
"""
GENERATOR = "import sys; print(sys.argv[1], 1)"
STRESS = ("stress", "a.py", "--brute", "brute.py", "--generator", "gen.py", "--seed", 5)


def contents(desk):
    return {path: path.read_bytes() for path in desk.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("protocol", ["testlib", "icpc"])
@pytest.mark.parametrize("role", ["solution", "checker", "interactor", "validator", "brute"])
def test_no_program_can_spoil_a_case_or_its_own_source(desk, role, protocol):
    desk.problem(toml=f'checker_protocol = "{protocol}"\ntime_limit = 0.3')
    desk.write("solutions/add.py" if role == "solution" else f"problems/add/{role}.py", SPOILER)
    before = contents(desk)
    assert desk.judge("verify").returncode in (0, 1, 2)
    assert contents(desk) == before


@pytest.fixture
def failing(desk):
    desk.problem("other")
    for name, code in {"a.py": "print(2)", "brute.py": ADD, "gen.py": GENERATOR}.items():
        desk.write(name, code)
    return desk


def test_the_answer_never_replaces_an_executable(failing):
    program = failing.write("a.out", b"\x7fELF a program")
    assert failing.judge(*STRESS, "--output", "a.in").returncode == 1
    assert program.read_bytes() == b"\x7fELF a program"
    given = (failing.root / "a.in").read_text()
    assert int((failing.root / "a.ans").read_text()) == sum(map(int, given.split()))


@pytest.mark.parametrize(
    "name",
    [
        "testdata/other/sample/1.in",
        "elsewhere/test/1.out",
        "problems/other/problem.toml",
        "problem.xml",
        "lib.h",
        "b_1.in",
    ],
)
def test_no_flag_replaces_a_case_a_source_or_a_setting(failing, name):
    failing.case("1", answer="", folder="elsewhere/test")
    failing.case("b_1", folder=".")
    failing.write("b.py", "")
    failing.write("problem.xml", "<problem/>")
    failing.write("lib.h", "")
    before = contents(failing)
    for command in ((*STRESS, "--output"), ("run", "--json"), ("run", "--junit")):
        assert failing.judge(*command, name).returncode == 2
    assert contents(failing) == before


def test_a_compiler_may_not_write_into_the_workspace(desk):
    desk.problem()
    desk.write("prejudge.toml", '[languages.c]\ncompile = "gcc {sources}"')
    assert "must write to {binary}" in desk.judge("run").stderr


def test_a_find_that_cannot_be_saved_is_still_shown(failing):
    done = failing.judge(*STRESS, "--output", "a.py/found.in", env={"TMPDIR": str(failing.root)})
    assert done.returncode == 1
    assert "could not save it" in done.stdout and "input\n 1 │ " in done.stdout
    assert list(failing.root.glob("prejudge-found-*/found.in"))


LAYOUTS = [
    ("input{}.txt", "output{}.txt"),
    ("0{}", "0{}.a"),
    ("in{}.txt", "ans{}.txt"),
    ("in_{}.txt", "out_{}.txt"),
    ("a_input{}.txt", "a_output{}.txt"),
    ("input/input0{}.txt", "output/output0{}.txt"),
    ("in/{}.txt", "out/{}.txt"),
    ("in/{}.in", "out/{}.out"),
    ("t{}.in", "t{}.sol"),
    ("t{}.in", "t{}.ok"),
    ("task.in.{}", "task.out.{}"),
    ("x.in{}", "x.ou{}"),
    ("x.i{}", "x.o{}"),
    ("I.{}", "O.{}"),
    ("SampleInput{}.txt", "SampleOutput{}.txt"),
    ("INPUT{}.TXT", "Output{}.txt"),
]


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_cases_pair_up_under_other_names(desk, layout):
    desk.case("sample")
    for number, answer in ((1, "3"), (2, "4")):
        desk.write("tests/" + layout[0].format(number), "1 2\n")
        desk.write("tests/" + layout[1].format(number), answer)
    report = desk.report(desk.write("a.py", ADD).name)
    assert list(verdicts(report).values()) == ["AC", "AC", "WA"]
    assert "warnings" not in report["runs"][0]


@given(
    st.sampled_from(LAYOUTS),
    st.sets(st.integers(0, 30), max_size=4),
    st.sets(st.integers(0, 30), max_size=4),
)
def test_every_file_is_in_its_own_pair_or_is_named(tmp_path, layout, inputs, answers):
    folder = tmp_path / "cases"
    shutil.rmtree(folder, ignore_errors=True)
    written = set()
    for pattern, numbers in zip(layout, (inputs, answers), strict=True):
        for number in numbers:
            written.add(path := folder / pattern.format(number))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(str(number))
    found = read_case_folder(folder)
    cases, unused = found.cases, found.unused
    pairs = [(case.input.read_text(), case.answer.read_text()) for case in cases if case.answer]
    assert sorted(pairs) == sorted((str(number), str(number)) for number in inputs & answers)
    assert len(cases) + len(pairs) + len(unused) == len(written)


@pytest.mark.parametrize(
    "name",
    [
        *("problems/add/problem.toml.txt", "problems/add/check.py", "problems/add/chk.py"),
        *("problems/add/spj.py", "problems/add/checker.py.txt", "problems/add/1.in"),
        *("testdata/add/input.txt", "testdata/add/config.yaml", "prejudge.toml.txt"),
    ],
)
def test_a_file_that_is_not_used_is_named(desk, name):
    desk.problem()
    desk.write(name, "")
    report = desk.report()
    [warning] = report["runs"][0]["warnings"]
    assert report["ok"] and name in warning and warning in report["text"]


@pytest.mark.parametrize("name", ["problems/add/problem.toml.txt", "testdata/add/config.yaml"])
def test_limits_that_were_not_read_leave_no_plain_ac(desk, name):
    desk.problem()
    desk.write(name, "")
    assert desk.report()["runs"][0]["verdict"] == "UNCHECKED"
    desk.problem(toml="time_limit = 1")
    assert desk.report()["runs"][0]["verdict"] == "AC"


def test_a_checker_beside_a_loose_file_is_named_until_it_is_used(desk):
    desk.write("checker.py", "")
    assert "--checker" in desk.first_case(ADD)["text"]
    assert "warning" not in desk.first_case(ADD, "--checker", "checker.py")["text"]


@pytest.mark.parametrize("command", ["stress", "submit"])
def test_input_is_not_short_for_input_file(desk, command):
    desk.problem()
    done = desk.judge(command, "add", "--input", "in.txt")
    assert done.returncode == 2 and "has no --input" in done.stderr


def test_a_tolerance_that_hides_mistakes_gets_a_warning(desk):
    desk.case("1", answer="1000000007\n")
    assert (
        "1e+06 lets very wrong" in desk.first_case("print(5.0)", "--float-tolerance", "1e6")["text"]
    )
    case = desk.first_case("print(1000000008)", "--float-tolerance", "1e-6")
    assert case["verdict"] == "AC"
    assert case["message"] == "1000000008 passes for 1000000007 only through the tolerance"


@needs("javac")
@pytest.mark.slow
def test_two_classes_with_main_get_a_note(desk):
    main = "public static void main(String[] a) { System.out.println(3); }"
    case = desk.first_case(f"class A {{ {main} }} class B {{ {main} }}", name="x.java")
    assert "A and B each have a main; A is run" in case["text"]


@needs("go")
@pytest.mark.parametrize("name", ["blood_test.go", "_a.go"])
def test_go_takes_any_file_name(desk, name):
    source = 'package main\nimport "fmt"\nfunc main() { fmt.Println(3) }'
    assert desk.first_case(source, name=name)["verdict"] == "AC"


def test_a_library_survives_a_problem_named_like_a_standard_module(desk):
    desk.problem(solution="import _lib, multiprocessing.pool; print(_lib.THREE)")
    desk.write("solutions/_lib.py", "from _more import THREE")
    desk.write("solutions/_more.py", "THREE = 3")
    assert desk.judge("new", "queue").returncode == 0
    assert desk.report("add")["ok"]


def test_a_read_only_folder_of_files_gives_a_writable_one(desk):
    data = desk.write("tests/1.files/data", "3")
    desk.case("1")
    data.chmod(0o444)
    data.parent.chmod(0o555)
    source = "import os; assert all(os.stat(p).st_mode & 0o200 for p in ('.', 'data')); print(open('data').read())"
    assert desk.first_case(source)["verdict"] == "AC"
    data.parent.chmod(0o755)


def test_a_template_beside_the_output_validator_is_no_second_one(desk):
    desk.write("p/problem.yaml", "validation: custom\nlimits: {time_limit: 1}")
    desk.write("p/data/secret/1.in", "1 2\n")
    desk.write("p/data/secret/1.ans", "4\n")
    desk.write("p/output_validators/any.py", "raise SystemExit(42)")
    desk.write("p/output_validators/validate.ctd.template", "")
    assert desk.report(desk.write("a.py", ADD).name, "--problem", "p")["ok"]


def test_text_in_gbk(desk):
    desk.problem(toml='title = "八皇后"'.encode("gbk"), solution="print('是')")
    desk.case("sample/1", answer="是\n".encode("gbk"), folder="testdata/add")
    report = desk.report()
    assert "八皇后" in report["text"] and "the answer file is in GBK" in report["text"]
    desk.write("solutions/add.py", "print(3)\n# 注释\n".encode("gbk"))
    [run] = desk.report()["runs"]
    assert (run["verdict"], run["message"]) == ("CE", "line 2 is not UTF-8; save the file as UTF-8")


def test_a_link_to_itself_does_not_stop_the_run(desk):
    desk.case("1")
    for name in ("loop", "2.in"):
        os.symlink(name, desk.root / "tests" / name)
    assert verdicts(desk.report(desk.write("a.py", ADD).name)) == {"1": "AC", "2": "JE"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces `ulimit -v`")
@pytest.mark.slow
def test_large_inputs_under_a_memory_limit(desk):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))

    desk.write("a.py", "print(0)")
    desk.write("big", b"4000000\n" + b"1234567 " * 4_000_000 + b" " * (130 << 20))
    done = desk.judge("shrink", "a.py", "--input", "big", "-j", 1, preexec_fn=limit)
    assert done.returncode == 2 and "out of memory" in done.stderr
    done = desk.judge("add", "a.py", "--input", "big", "--from-solution", "-j", 1, preexec_fn=limit)
    assert done.returncode == 0, done.stderr
    for path in (desk.root / "big", desk.root / "test/1.in"):
        assert path.stat().st_size > 150 << 20
        path.unlink()
