"""Polygon, FPS and plain pairs."""

import pytest

from judge.errors import JudgeError
from judge.model import MIB, Group
from judge.problems.packages import load_package
from tests.packages.samples import POLYGON_XML, fps, fps_item, lay_out, polygon


def test_polygon(desk):
    problem = load_package(polygon(desk))
    assert (problem.id, problem.title, problem.limits[:2]) == ("sum", "Sum", (1.5, 128 * MIB))
    assert [(case.name, case.group, case.points) for case in problem.cases] == [
        ("01", "small", 0),
        ("02", "small", 40),
        ("03", "large", 60),
    ]
    assert problem.groups == (Group("small", 40, "sum"), Group("large", 60, "all", ("small",)))


def test_polygon_file_names(desk):
    xml = POLYGON_XML.replace(
        'input-file="" output-file=""', 'input-file="a.in" output-file="stdout"'
    )
    problem = load_package(polygon(desk, xml))
    assert (problem.input_file, problem.output_file) == ("a.in", "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<test-count>3", "<test-count>4000000000", "tests/04 is missing.*full"),
        ("files/check.py", "../check.py", "outside the package"),
        ("files/check.py", "files/gone.py", "gone.py', which is missing"),
        (">tests/%02d<", ">%999999999d<", "must be a pattern"),
        ("1500", "soon", "time-limit must be a number"),
        ("<judging ", '<judging run-count="2" ', "twice is not supported"),
        ('dependency group="small"', 'dependency group="large"', "in a circle"),
    ],
)
def test_polygon_faults(desk, old, new, cause):
    with pytest.raises(JudgeError, match=cause):
        load_package(polygon(desk, POLYGON_XML.replace(old, new)))


def test_polygon_names_a_tag_that_it_cannot_verify(desk):
    problem = load_package(polygon(desk, POLYGON_XML.replace("wrong-answer", "failed")))
    assert problem.unsupported == ("small.py is not verified: its tag is 'failed'",)


def test_fps(desk):
    more = '<spj language="C">int main() {}</spj><prepend language="Java">import a;</prepend>'
    problem = load_package(desk.write("export.xml", fps(fps_item(more=more))))
    assert (problem.id, problem.limits[:2]) == ("两数之和", (1.5, 128 * MIB))
    assert [(c.name, c.input.read_text(), c.answer.read_text()) for c in problem.cases] == [
        ("sample/1", "1 2", "3"),
        ("big", "200 300", "500"),
        ("test1", "2 0", "2"),
    ]
    assert (problem.checker.name, problem.checker_protocol) == ("spj.c", "hustoj")
    assert (problem.include / "java/prepend.txt").read_text() == "import a;"


def test_fps_names_cannot_leave_the_folder_or_replace_each_other(desk):
    more = "".join(
        f'<test_input name="{name}">{n} 0</test_input><test_output name="{name}">{n}</test_output>'
        for n, name in enumerate(["../../out", str(desk.root / "out"), "big", "BIG", "."])
    )
    problem = load_package(desk.write("export.xml", fps(fps_item(more=more))))
    assert len(problem.cases) == 8
    for case in problem.cases:
        assert case.input.resolve().is_relative_to(problem.cases_folder.resolve())
        assert sum(map(int, case.input.read_text().split())) == int(case.answer.read_text())


def test_pairs_with_hustoj_points_and_file_names(desk):
    files = {"a[30].in": "", "a[30].out": "", "b.in": "", "b.out": "", "input.name": "sum.in\r\n"}
    problem = load_package(lay_out(desk, "sum", files))
    assert [case.points for case in problem.cases] == [30, 10]
    assert (problem.groups, problem.input_file) == ((Group("tests", 40, "sum"),), "sum.in")


def test_pairs_name_the_rules_that_they_do_not_apply(desk):
    files = {"1.in": "", "1.out": "", "checker.cpp": "", "init.yml": ""}
    notes = load_package(lay_out(desk, "sum", files)).unsupported
    assert [note.split()[0] for note in notes] == ["checker.cpp", "init.yml"]


@pytest.mark.parametrize("name", ["notes.txt", "other.xml", "folder/notes.txt"])
def test_not_a_package(desk, name):
    desk.write(name, "<a/>")
    with pytest.raises(JudgeError, match="not a package"):
        load_package(desk.root / name.partition("/")[0])


def test_fps_code_is_joined_to_a_solution_before_and_after_an_import(desk):
    before, after = "a, b = map(int, input().split())", "print(add(a, b))"
    more = (
        f'<prepend language="Python">{before}</prepend><append language="Python">{after}</append>'
    )
    desk.write("export.xml", fps(fps_item(more=more)))
    desk.write("part.py", "def add(a, b): return a + b")
    desk.write("whole.py", f"{before}\ndef add(a, b): return a + b\n{after}\n")
    desk.write("prejudge.toml", "")
    assert desk.judge("import", "export.xml", "--id", "sum").returncode == 0
    for problem in ("export.xml", "sum"):
        runs = desk.report("part.py", "whole.py", "--problem", problem)["runs"]
        assert [run["verdict"] for run in runs] == ["AC", "AC"]


def test_an_import_keeps_the_limits_of_each_case(desk):
    for name in "12":
        desk.case(name, folder="pack")
    desk.write(
        "pack/config.yaml",
        "cases:\n- {input: 1.in, output: 1.out, time: 1s, memory: 32m}\n- {input: 2.in, output: 2.out, time: 4s, memory: 256m}",
    )
    desk.write("prejudge.toml", "")
    assert desk.judge("import", "pack").returncode == 0
    desk.write("big.py", "held = b'x' * (80 << 20); print(3)")
    cases = desk.report("big.py", "--problem", "pack")["runs"][0]["cases"]
    assert [case["verdict"] for case in cases] == ["MLE", "AC"]
