import csv
import io
import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path, PurePosixPath

import pytest
from selectolax.lexbor import LexborHTMLParser

from judge.grading.matching import match_files
from judge.grading.roster import HandedIn
from judge.model import Problem
from tests.packages.samples import zipped
from tests.support import ADD, JUDGE, needs, needs_sandbox

PROBLEMS = [
    Problem("a"),
    Problem("b", title="两数之和"),
    Problem("sum"),
    Problem("best_sum"),
    Problem("p1"),
]
MARKUP = "<img src=x onerror=alert(1)>"


def matched(*names):
    files = [HandedIn(PurePosixPath(name), Path(name)) for name in names]
    named = match_files(files, PROBLEMS, {".cpp", ".py", ".java"}).named
    return {name: [str(file.name) for file in named[name]] for name in named if named[name]}


@pytest.mark.parametrize(
    ("problem", "names"),
    [
        (
            "a",
            [
                "A.cpp",
                "a/a.cpp",
                "A (1).PY",
                "a.cpp.txt",
                "\uff21\uff08\uff12\uff09.cpp",
                "A - 副本.cpp",
            ],
        ),
        ("a", ["hw/A/src/Main.java", "ProblemA.java", "张三A.cpp", "2024001_a.py", "a.zip/x.py"]),
        ("b", ["b/a.cpp", "两数之和.py", "problem b/main.cpp"]),
        ("best_sum", ["BestSum.java", "best-sum.py", "li_best_sum.cpp", "bestsum (3).cpp"]),
        ("p1", ["P1.cpp", "li-p1.cpp"]),
        (
            None,
            [
                "main.cpp",
                "ab.cpp",
                "a_b.cpp",
                "p10.cpp",
                "p (1).cpp",
                "a.exe",
                "a.txt",
                "summary.py",
            ],
        ),
    ],
)
def test_files_find_their_problems(problem, names):
    for name in names:
        assert matched(name) == ({problem: [name]} if problem else {})


def test_the_likeliest_file_comes_first():
    a = ["A (10).cpp", "A (2).cpp", "A.cpp", "A - Copy.cpp", "a_old.cpp"]
    assert matched(*sorted(a), "b/a1.py", "b/main.py") == {"a": a, "b": ["b/main.py", "b/a1.py"]}


def graded(desk, files, *flags, **options):
    """The students of the JSON report, by name."""
    for name, source in files.items():
        desk.write(f"class/{name}", source)
    done = desk.judge("grade", desk.root / "class", "--json", "-", *flags, **options)
    assert "students" in done.stdout, done.stderr
    return {each["student"]: each for each in json.loads(done.stdout)["students"]}


def totals(students):
    return {name: each["total"] for name, each in students.items()}


WRONG, PRODUCT = "print(0)", "a, b = map(int, input().split())\nprint(a * b)"
CHINESE = f"# 求两个数的和, 然后输出\n{ADD}"
RIGHT_IN_THE_END = {
    "venv/a.py": ADD,
    "#12 Ann/a.py": ADD,
    "#1.2#/a.py": ADD,
    "Bo.tmp/#1 a.py": ADD,
    "env/a/solution.py": ADD,
    "env/a/venv/lib/pip/main.py": WRONG,
    "env/a/other/pyvenv.cfg": "",
    "env/a/other/bin/main.py": WRONG,
    "tests/a/solution.py": ADD,
    "tests/a/test.py": "import solution\nprint('ok')",
    "odd/a/main.py": "",
    "odd/a/zz.py": ADD,
    "copy/a.py": ADD,
    "copy/a - Copy.py": WRONG,
    "unnamed/homework.py": ADD,
    "template/a.py": "",
    "template/final.py": ADD,
    "bom/a.py": f"# coding: gbk\n{CHINESE}".encode("utf-8-sig"),
    "gbk/a.py": f"# -*- coding: utf-8 -*-\n{CHINESE}".encode("gbk"),
    "honest gbk/a.py": f"# coding: gbk\n{CHINESE}".encode("gbk"),
    "wide/a.py": "# coding=utf-8\nimport util".encode("utf-16"),
    "wide/util.py": f"# coding: utf-8\n{CHINESE}".encode("gbk"),
}


def test_a_right_solution_is_found_however_it_was_handed_in(desk):
    desk.problem("a")
    desk.problem("b")
    desk.case("sample/1", "2 5", "10", "testdata/b")
    students = graded(desk, RIGHT_IN_THE_END, "--no-sandbox")
    assert totals(students) == {name.split("/")[0]: 100 for name in RIGHT_IN_THE_END}
    noted = {name for name, each in students.items() if "a" in each["notes"]}
    assert noted == {"odd", "unnamed", "template"}
    assert not students["env"]["unused"]


def test_an_open_choice_is_said_in_the_cell(desk):
    desk.problem("a")
    desk.problem("b")
    desk.case("sample/1", "2 5", "10", "testdata/b")
    files = {
        "one folder/a/a.py": ADD,
        "one folder/a/b.py": PRODUCT,
        "both/x.py": "print(3 if input() == '1 2' else 10)",
        "word/a.docx": "",
        "rar/work.rar": "",
        "many/a/1.py": WRONG,
        "many/a/2.py": WRONG,
        "plain/a.py": WRONG,
        "lacking/a/main.py": "import common",
        "lacking/common.py": "",
    }
    (desk.root / "class").mkdir()
    (desk.root / "class/link").symlink_to(desk.root / "solutions")
    students = graded(desk, files, "--no-sandbox")
    assert {name: (each["total"], *each["notes"]) for name, each in students.items()} == {
        "one folder": (200, "b"),
        "both": (100, "a"),
        "word": (0, "a"),
        "rar": (0, "a", "b"),
        "link": (0, "a", "b"),
        "many": (0, "a"),
        "plain": (0,),
        "lacking": (0, "a", "b"),
    }
    table = desk.judge("grade", "class", "--no-sandbox").stdout
    assert re.search(r"\nmany +\*0 WA +missing", table) and re.search(r"\nword +\*missing", table)
    only_b = graded(desk, {}, "--no-sandbox", "--problem", "b")
    assert only_b["plain"]["missing"] == ["b"] and not only_b["plain"]["notes"]


@needs("gcc")
def test_with_a_grader_the_solution_needs_no_main(desk):
    desk.problem("a")
    desk.write(
        "problems/a/grader.c", '#include <stdio.h>\nint f(); int main() { printf("%d", f()); }'
    )
    files = {"ann/a/a.c": "int f() { return 3; }", "ann/a/trial.c": "int main() {}"}
    assert totals(graded(desk, files, "--no-sandbox")) == {"ann": 100}


def test_an_objective_gives_no_marks(desk):
    desk.problem("a", "objective = 'max'")
    desk.write("problems/a/checker.py", "print(1)")
    desk.write("class/ann/a.py", ADD)
    assert "gives no marks" in desk.judge("grade", "class", "--no-sandbox").stderr


def test_a_zip_with_an_environment_in_it(desk):
    desk.problem("a")
    (desk.root / "class").mkdir()
    with zipfile.ZipFile(desk.root / "class/ann.zip", "w") as archive:
        link = zipfile.ZipInfo("env/bin/python3")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "/usr/bin/python3")
        archive.writestr("a.py", ADD)
    assert totals(graded(desk, {}, "--no-sandbox")) == {"ann": 100}


PEEKS = """\
import os
found = [path for path in {paths!r} if os.path.exists(path) and os.path.getsize(path)]
print(found or 3)
"""


@needs_sandbox
@pytest.mark.parametrize("covered", ["..", ".", "class", "class/bob", "solutions", "testdata/a"])
def test_no_search_path_shows_other_work(desk, covered):
    desk.problem("a")
    others = ("class/bob/a.py", "solutions/a.py", "testdata/a/sample/1.out")
    peek = PEEKS.format(paths=[str(desk.root / name) for name in others])
    variables = dict.fromkeys(("PYTHONPATH", "CPATH"), str((desk.root / covered).resolve()))
    students = graded(desk, {"ann/a.py": peek, "bob/a.py": ADD}, env=variables)
    assert totals(students) == {"ann": 100, "bob": 100}


@needs_sandbox
def test_a_class_outside_the_workspace_is_hidden_too(desk, tmp_path_factory):
    desk.problem("a")
    course = tmp_path_factory.mktemp("course")
    peek = PEEKS.format(paths=[str(course / "class/bob/a.py"), str(course / "class.zip")])
    for name, source in {"ann": peek, "bob": ADD}.items():
        desk.write(course / f"class/{name}/a.py", source)
    variables = {"PYTHONPATH": str(course)}
    assert "2 accepted" in desk.judge("grade", course / "class", env=variables).stdout
    shutil.make_archive(course / "class", "zip", course, "class")
    shutil.rmtree(course / "class")
    assert "2 accepted" in desk.judge("grade", course / "class.zip", env=variables).stdout


@needs_sandbox
def test_only_the_teachers_settings_count_wherever_the_command_is_run(desk):
    desk.problem("a")
    desk.write("prejudge.toml", "[languages.python]\nenvironment = ['ANSWER=3']")
    files = {
        "ann/a.py": "import os; print(os.environ['ANSWER'])",
        "bob/a.py": WRONG,
        "bob/prejudge.toml": "[languages.python]\nrun = 'echo 3'",
    }
    for here in (desk.root, desk.root / "class/bob"):
        assert totals(graded(desk, files, cwd=here)) == {"ann": 100, "bob": 0}
    desk.write("class/prejudge.toml", files["bob/prejudge.toml"])
    flags = ("--problem", desk.root / "problems/a")
    assert graded(desk, {}, *flags, cwd=desk.root / "class")["bob"]["total"] == 0


FILLS = """\
import time
try:
    for number in range(40):
        open(str(number), "wb").write(bytes(1 << 19))
except OSError:
    time.sleep(1.5)
"""


@pytest.mark.slow
@needs_sandbox
def test_a_student_who_fills_the_disk_costs_the_others_nothing(desk):
    desk.problem("a", "time_limit = 5")
    desk.write("class/0 filler/a.py", FILLS)
    for number in range(1, 6):
        desk.write(f"class/{number}/a.py", f"import time; time.sleep(0.3)\n{ADD}")
    (small := desk.root / "small").mkdir()
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", str(8 << 20), "--tmpfs", small]
    command = [*small_disk, *JUDGE, "grade", "class", "-j", "2"]
    variables = os.environ | desk.env | {"TMPDIR": str(small)}
    done = subprocess.run(command, cwd=desk.root, env=variables, capture_output=True, text=True)
    assert "5 accepted" in done.stdout, done.stdout + done.stderr


def graded_class(desk):
    desk.problem("a")
    desk.case("2", "200 300\n", "500\n", "testdata/a")
    desk.problem("b", "[groups.sample]\npoints = 30")
    for name, source in {
        "张三/A (1).PY": "# 求和\n".encode("gbk") + ADD.encode(),
        "张三/b.py.txt": ADD.encode("utf-16"),
        "张三/prejudge.toml": "[languages.python]\nrun = 'echo 0'",
        "=1+1/a.py": f"print(3 if input() == '1 2' else '{MARKUP}\\x1b[2J')",
        "=1+1/b.py": f"{MARKUP}",
        "007.zip": b"PK damaged",
        "notes.txt": "",
    }.items():
        desk.write(f"class/{name}", source)
    zipped(
        desk.root / "class/li.zip", {"hw/b/main.py": ADD, f"{MARKUP}.py": "", "__MACOSX/._a.py": ""}
    )
    (desk.root / "class/li").mkdir()
    (desk.root / "class/li/a.py").symlink_to(desk.root / "solutions/a.py")
    reports = ("--csv", "grades.csv", "--html", "grades.html", "--json", "-")
    return desk.judge("grade", "class", "--no-sandbox", *reports)


def test_a_messy_class(desk):
    done = graded_class(desk)
    assert done.returncode == 0, done.stderr
    students = {each["student"]: each for each in json.loads(done.stdout)["students"]}
    assert {name: each["total"] for name, each in students.items()} == {"007": 0, "=1+1": 50, "li": 30, "张三": 130}  # fmt: skip
    assert students["li"]["missing"] == ["a"]
    assert students["li"]["unused"][0] == {"file": "a.py", "reason": "a link"}
    assert "007.zip: a damaged zip" in done.stderr and "notes.txt: in no student's" in done.stderr
    assert "\x1b" not in done.stderr

    saved = (desk.root / "grades.csv").read_bytes()
    rows = list(csv.reader(io.StringIO(saved.decode("utf-8-sig"), newline="")))
    assert saved.startswith(b"\xef\xbb\xbf") and [row[:6] for row in rows] == [
        ["student", "a", "b", "total", "a verdict", "b verdict"],
        ["'007", "", "", "0", "missing", "missing"],
        ["'=1+1", "50", "0", "50", "WA", "CE"],
        ["li", "", "30", "30", "missing", "AC"],
        ["张三", "100", "30", "130", "AC", "AC"],
    ]

    page = LexborHTMLParser((desk.root / "grades.html").read_text(encoding="utf-8"))
    assert not page.css("img, script, link")
    panel = page.css_first(page.css_first("#grades .WA a").attributes["href"])
    assert panel.css_first(".expected mark").text() == "500"
    assert MARKUP in panel.css_first(".got").text()


@pytest.mark.slow
@needs_sandbox
@needs("gcc")
@needs("javac")
def test_submissions_of_several_files(desk):
    desk.problem("a")
    for name, source in {
        "c/a/main.c": '#include <stdio.h>\n#include "s.h"\nint main() { printf("%d", s()); }',
        "c/a/s.h": "int s();",
        "c/a/s.c": "int s() { return 3; }",
        "java/a/Main.java": "class Main { public static void main(String[] a) { Solver.say(); } }",
        "java/a/Solver.java": "// 求和\nclass Solver { static void say() { System.out.print(3); } }".encode(
            "gbk"
        ),
        "linked/a/src/main.c": '#include "s.h"\nint main() { say(); }',
        "linked/a/src/other.c": '#include <stdio.h>\nvoid say(void) { puts("3"); }',
        "linked/a/include/s.h": "void say(void);",
        "windows/a.c": '#include "Lib\\Say.H"\n#include "inlined.c"\nint main() { say(three()); }',
        "windows/lib/say.h": "void say(int);",
        "windows/say.c": '#include <stdio.h>\nvoid say(int n) { printf("%d", n); }',
        "windows/inlined.c": "int three() { return 3; }",
        "packages/a/test/AppTest.java": "import org.junit.*; class AppTest {}",
        "packages/a/src/x/App.java": "package x; import y.*; public class App { public static void main(String[] a) { Aid.say(); } }",
        "packages/a/src/y/Aid.java": "package y; public class Aid { public static void say() { System.out.print(3); } }",
        "package/a/Run.java": "package hw; class Run { public static void main(String[] a) { Aid.say(); } }",
        "package/a/Aid.java": "package hw; class Aid { static void say() { System.out.print(3); } public static void main(String[] a) {} }",
        "utils/a/Sum.java": "class Sum { public static void main(String[] a) { Utils.say(); } }",
        "utils/a/Utils.java": "class Utils { static void say() { System.out.print(3); } }",
        "py/a.py": "import util",
        "py/util.py": "print(3)",
        "twice/a.py": ADD,
    }.items():
        desk.write(f"class/{name}", source)
    zipped(desk.root / "class/twice.zip", {"a.py": ADD})
    students = json.loads(desk.judge("grade", "class", "--json", "-").stdout)["students"]
    assert [each["total"] for each in students] == [100] * 9, students
    unused = [remark["file"] for each in students for remark in each["unused"]]
    assert unused == ["a/test/AppTest.java", "twice.zip/a.py"]


def test_a_fault_that_is_not_the_students_is_no_silent_zero(desk):
    desk.problem("a")
    desk.write("prejudge.toml", "[languages.rare]\nextensions = '.rare'\nrun = 'absent {source}'")
    desk.write("class/ann/a.rare", "")
    desk.write("class/bob/a.py", ADD)
    done = desk.judge("grade", "class", "--no-sandbox")
    assert done.returncode == 2 and "1 accepted, 0 missing, 1 could not be judged" in done.stdout
    desk.write("own.csv", "\ufeffstudent,mark\n")
    assert "own.csv" in desk.judge("grade", "class", "--csv", "own.csv").stderr
    assert (desk.root / "own.csv").read_text(encoding="utf-8-sig") == "student,mark\n"


@pytest.mark.skipif("PREJUDGE_CHROMIUM" not in os.environ, reason="needs Chromium and playwright")
def test_the_page_in_a_browser(desk):
    from playwright.sync_api import sync_playwright

    graded_class(desk)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ["PREJUDGE_CHROMIUM"])
        page, happenings = browser.new_page(), []
        for event in ("request", "dialog", "console"):
            page.on(event, lambda _, event=event: happenings.append(event))
        page.goto((desk.root / "grades.html").as_uri())
        assert page.locator("#grades tbody th").all_inner_texts() == ["007", "=1+1", "li", "张三"]
        assert not page.locator("section:visible").count()
        page.click("#grades .WA a")
        assert MARKUP in page.inner_text("section:visible .got")
        page.click("section:visible .close")
        assert not page.locator("section:visible").count()
        assert happenings == ["request"]
