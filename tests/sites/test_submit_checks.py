"""What `judge submit` checks and changes before anything leaves the machine."""

import pytest

from judge.sites.submitting.history import last_remote_verdicts
from tests.sites.stand_ins import Hydro, Kattis, OpenJudge
from tests.support import ADD, REPOSITORY, needs

JAVA = """public class Sum {
    static java.util.Scanner in = new java.util.Scanner(System.in);
    public static void main(String[] a) { System.out.println(in.nextInt() + Sum.in.nextInt()); }
}
"""
C = '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d\\n", a + b); }\n'


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print(4)\n", "WA"),
        ("match 1:\n    case _: print(3)\n", "the judge runs Python 3.8"),
        ("print(3)  # " + "x" * 100, "it is 112 bytes, and the judge takes 100"),
    ],
)
def test_a_failed_check_stops_it_unless_forced(judge, site, desk, source, message):
    server = site(OpenJudge, "size_limit = 100")
    desk.write("solutions/add.py", source)
    done = judge("submit", "add", "--yes")
    assert done.status == 1 and message in done.text and server.requests == []
    assert judge("submit", "add", "--yes", "--force").status == 0
    assert len(server.submissions) == 1


def test_no_cases_is_not_a_pass(judge, site, desk):
    server = site(Kattis)
    (desk.root / "testdata/add/sample/1.in").unlink()
    assert judge("submit", "add", "--yes").status == 2 and server.requests == []


def test_a_language_that_the_judge_lacks(judge, desk):
    desk.problem(toml='url = "http://poj.org/problem?id=1178"')
    done = judge("submit", "add", "--dry-run")
    assert done.status == 1 and "poj.org does not offer python; it has c, cpp, java" in done.text


def test_a_file_that_changes_while_it_is_judged_is_not_sent(judge, site, desk):
    server = site(Kattis)
    desk.write("solutions/add.py", "open(__file__, 'a').write('#')\nprint(3)\n")
    done = judge("submit", "add", "--yes")
    assert done.status == 2 and "changed while" in done.text and server.requests == []


def test_it_asks_first_and_a_dry_run_contacts_no_one(judge, site, desk):
    server = site(Kattis)
    assert judge("submit", "add", stdin="\n").status == 1
    silent = judge("submit", "add")
    assert silent.status == 2 and "--yes" in silent.text
    dry = judge("submit", "add", "--dry-run", "--yes")
    assert dry.status == 0 and f"{server.url}/problems/add" in dry.text
    assert "solutions/add.py" in dry.text and f"{len(ADD)} bytes" in dry.text
    assert server.requests == [] and last_remote_verdicts(desk.root) == {}


def test_a_shipped_puzzle_goes_to_its_judge(judge, monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    done = judge("submit", "eight_queens", "--dry-run")
    assert done.status == 0 and "http://bailian.openjudge.cn/practice/2754/" in done.text


def test_a_source_saved_on_windows_is_sent_clean(judge, site, desk):
    server = site(Kattis)
    desk.write("solutions/add.py", ADD.replace("\n", "\r\n").encode("utf-16"))
    assert judge("submit", "add", "--yes").status == 0
    assert server.submissions == [("Python 3", ADD)]


def test_a_loose_file_with_an_odd_name(judge, site, desk, monkeypatch, tmp_path_factory):
    server = site(Kattis)
    desk.root = tmp_path_factory.mktemp("loose")
    monkeypatch.chdir(desk.root)
    desk.case("1")
    path = desk.write('加 "1".py', ADD)
    assert "pass --url" in judge("submit", path).text
    assert judge("submit", path, "-y", "--url", server.url + server.problem).status == 0
    assert server.requests[1].form["sub_file[]"] == ("main.py", ADD)


@needs("pypy3")
def test_what_was_judged_as_pypy_is_sent_as_pypy(judge, site):
    server = site(Hydro)
    assert judge("submit", "add", "-y", "--language", "pypy").status == 0
    assert server.submissions == [("py.pypy3", ADD)]


@needs("g++")
def test_the_inlined_file_is_what_is_judged_and_sent(judge, site, desk):
    server = site(Hydro)
    desk.write(
        "solutions/lib/io.h", "#pragma once\n#include <cstdio>\nint depth = __INCLUDE_LEVEL__;"
    )
    path = desk.write(
        "solutions/add.cpp", '#include "lib/io.h"\nint main() { printf("%d\\n", 3 + depth); }'
    )
    assert judge("submit", path, "-y").status == 0  # with the header apart, it would print 4
    ((language, text),) = server.submissions
    assert language == "cc.cc17o2" and "int depth" in text and "io.h" not in text


@needs("javac")
def test_java_gets_the_class_name_that_the_judge_wants(judge, site, desk):
    server = site(OpenJudge)
    assert judge("submit", desk.write("solutions/add.java", JAVA), "-y").status == 0
    assert server.submissions == [("Java", JAVA.replace("Sum", "Main"))]


@pytest.mark.parametrize(
    ("name", "source", "language"),
    [
        ("add.py", '"""Adds."""\nfrom __future__ import annotations\n' + ADD, "PYTHON3"),
        ("add.py", "# open('ride.in')\nprint(sum(map(int, open(0).read().split())))", "PYTHON3"),
        ("add.py", "open(\"ride.in\")\nprint(3, file=open('ride.out', 'w'))", "PYTHON3"),
        pytest.param("add.c", C, "C", marks=needs("gcc")),
        pytest.param("add.java", JAVA, "JAVA", marks=needs("javac")),
    ],
)
def test_usaco_training_gets_its_header_and_files(judge, desk, desktop, name, source, language):
    desk.problem(toml='url = "https://usaco.training/usacoprob2?a=x&S=ride"')
    path = desk.write(f"solutions/{name}", source)
    assert "judge login usaco.training" in judge("submit", path, "-y").text
    assert judge("login", "usaco.training", "--user", "bessie1").status == 0
    done = judge("submit", path, "-y")
    assert done.status == 0, done.text  # so it passed with the files alone
    sent = (desk.root / desktop.clipboard).read_text()
    assert f"ID: bessie1\nLANG: {language}\nTASK: ride\n" in sent
    assert sent.count('"ride.in"') == 1
    assert path.read_text() == source


@pytest.mark.parametrize("files", ["", 'input_file = "a.in"\noutput_file = "a.out"'])
def test_usaco_contests_get_files_only_if_the_problem_names_them(judge, desk, desktop, files):
    desk.problem(toml=f'url = "https://usaco.org/index.php?page=viewproblem2&cpid=5"\n{files}')
    assert judge("submit", "add", "-y").status == 0
    assert ((desk.root / desktop.clipboard).read_text() == ADD) == (not files)


@pytest.mark.parametrize(
    ("name", "source", "sent"),
    [
        ("a.py", "# coding: gbk\nprint(3)  # 答案\n", "# coding: utf-8\nprint(3)  # 答案\n"),
        pytest.param("a.c", "// 两数之和\nint main() {}\n", None, marks=needs("gcc")),
    ],
)
def test_a_source_in_gbk_is_sent_in_utf_8(judge, desk, name, source, sent):
    desk.write(name, source.encode("gbk"))
    assert judge("bundle", name) == (0, sent or source)


@pytest.mark.parametrize("source", ["print(1 // 0)", "print(("])
@pytest.mark.parametrize("cases", [0, 1])
def test_no_message_names_the_copy_in_the_cache(judge, desk, source, cases, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    desk.write("my sum.py", source)
    if cases:
        desk.case("1")
    done = judge("submit", "my sum.py", "--url", "http://127.0.0.1:1/p", "--dry-run")
    assert done.status and "outgoing" not in done.text
    assert cases or "judge add 'my sum.py'" in done.text


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("https://atcoder.jp/contests/abc2/tasks/abc2_a", 0),
        ("https://codeforces.com/contest/2/problem/A", 1),
    ],
)
def test_only_atcoder_lets_python_print_huge_numbers(judge, desk, url, status):
    source = "str(10**5000); print(3)"
    desk.case("1")
    assert judge("submit", desk.write("a.py", source), "--url", url, "--dry-run").status == status
    desk.problem(toml=f'url = "{url}"', solution=source)
    assert judge("run", "add").status == status
