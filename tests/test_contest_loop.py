"""Running a solution by hand, seeing what it did, and the board."""

import json
import os
import threading
import time

import pytest

from judge.commands.solving.watch import wait_for_change
from judge.engine.changes import snapshots_of
from judge.execution import cache
from tests.support import ADD, ON_WINDOWS, needs, verdicts, wait_until

NOISY = (
    "import sys\nsys.stderr.write('\\x1b[31mred\\x1b[0m\\x1b]0;title\\x07' + 'x' * 40000 + 'end')\n"
    + ADD
)


def test_exec_leaves_stdout_and_the_status_to_the_program(desk):
    desk.problem(solution=ADD + "exit(7)")
    desk.write("more.txt", "\ufeff5 6\r\n".encode())
    for flags, output in (
        ([], "9\n"),
        (["--case", "sample"], "3\n"),
        (["--input", "more.txt"], "11\n"),
    ):
        done = desk.judge("exec", "add", *flags, stdin="4 5")
        assert (done.stdout, done.stderr, done.returncode) == (output, "", 7)
    broken = desk.judge("exec", desk.write("a.py", "print(").name)
    assert (broken.stdout, broken.returncode) == ("", 1)
    assert "SyntaxError" in broken.stderr


def test_the_scaffolds_work_and_the_user_can_play_the_interactor(desk):
    desk.problem(
        "guess",
        solution="input(); print('? 2', flush=True); print('!', 2 if input() == '=' else 1)",
    )
    desk.case("sample/1", "5 2", None, folder="testdata/guess")
    desk.problem("add")
    assert desk.judge("new", "guess", "--interactor").returncode == 0
    assert desk.judge("new", "add", "--checker", "--brute").returncode == 0
    assert "already" in desk.judge("new", "add", "--checker").stderr
    assert desk.report()["ok"]
    played = desk.judge("exec", "guess", "--case", "sample/1", stdin="5\n<\n")
    assert played.stdout == "? 2\n! 1\n"
    assert "5 2" in played.stderr


def test_verbose_shows_everything_but_only_colours_take_effect(desk):
    desk.case("1")
    desk.write("a.py", NOISY)
    text = desk.judge("run", "a.py", "-v", env={"FORCE_COLOR": "1"}).stdout
    assert "\x1b[31mred" in text
    assert "\\x1b]0;title\\x07" + "x" * 40000 + "end" in text
    assert desk.first_case(NOISY)["stderr"].endswith("xend")


def test_an_input_with_no_answer_is_shown_and_not_judged(desk):
    desk.problem()
    report = desk.report("add", "--input", "-", stdin="20 22")
    [case] = report["runs"][0]["cases"]
    assert (case["verdict"], case["output"], report["status"]) == ("UNCHECKED", "42\n", 0)


def test_a_sub_case_is_shown_with_no_description(desk):
    desk.case("1", "3\n2\n1 2\n3\n4 5 6\n1\n7\n", "3\n15\n7\n")
    source = "total = 0\nfor _ in range(int(input())):\n input(); total += sum(map(int, input().split())); print(total)"
    assert desk.first_case(source)["subcase"] == {"number": 2, "total": 3, "passes_alone": True}


def test_queries_are_not_taken_for_sub_cases(desk):
    desk.case("1", "3\n1\n5\n2\n", "1\n5\n5\n")
    source = "total = 0\nfor _ in range(int(input())):\n total += int(input()); print(total)"
    assert "subcase" not in desk.first_case(source)


CRASH = """\
#include <stdio.h>
int main() {
    static int n, a[3];
    scanf("%d %d", &n, a);
    printf("%d", a[n * 100000000]);
}
"""


@needs("gcc")
def test_a_crash_is_run_again_to_find_its_line(desk):
    case = desk.first_case(CRASH, name="a.c")
    assert (case["verdict"], case["crash_line"]) == ("RE", 5)
    assert "SIGSEGV" in case["message"]
    assert '5 │ printf("%d", a[n' in case["text"]


@pytest.mark.slow
@needs("gdb")
def test_gdb_stops_at_the_crash(desk):
    desk.case("1")
    done = desk.judge(
        "exec",
        desk.write("a b.c", CRASH).name,
        "--case",
        "1",
        "--gdb",
        stdin="frame function main\nprint n\n",
    )
    assert "a b.c:5" in done.stdout
    assert "$1 = 1" in done.stdout


@pytest.mark.parametrize(
    "compiler", [pytest.param(name, marks=needs(name)) for name in ("g++", "clang++")]
)
def test_a_compile_error_begins_with_the_users_line_and_fits_the_screen(desk, compiler):
    desk.write(
        "prejudge.toml", f'[languages.cpp]\ncompile = "{compiler} -o {{binary}} {{sources}}"'
    )
    desk.write(
        "lib.h", "template <class T> void deep(T x) { x.missing(); }\n#define USE(x) deep(x)\n"
    )
    desk.write("a.cpp", '#include "lib.h"\nint main() {\n  USE(1);\n}\n' + "".join(f"void f{n}() {{ USE(1.{'f' * (n % 2)}); }}\n" for n in range(30)))  # fmt: skip
    desk.case("1")
    lines = desk.judge("run", "a.cpp", env={"COLUMNS": "80"}).stdout.splitlines()
    assert lines[3].startswith("a.cpp:3:")
    assert " 3 │ USE(1);" in lines
    assert sum(1 + max(0, len(line) - 1) // 80 for line in lines) <= 22


def test_default_rules_and_changing_settings(desk):
    desk.problem(solution="print(3.0001)")
    settings = desk.write("prejudge.toml", "# mine\nformat = 1\n")
    assert desk.judge("config", "defaults.float_tolerance", "1e-3").returncode == 0
    assert desk.report()["ok"]
    assert desk.judge("config", "--problem", "add", "float_tolerance", "1e-9").returncode == 0
    assert verdicts(desk.report()) == {"sample/1": "WA"}
    before = settings.read_text()
    assert "did you mean 'flags'" in desk.judge("config", "languages.cpp.flag", "-O3").stderr
    assert settings.read_text() == before and before.startswith("# mine")


def test_the_cache_keeps_what_was_used_last(desk, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(desk.root))
    for age, name in enumerate(["builds/new", "headers/middle", "builds/old"]):
        entry = desk.write(f"prejudge/{name}/file", "x" * 1000).parent
        os.utime(entry, (time.time() - age,) * 2)
    cache.prune(2500)
    assert sorted(path.name for path in desk.root.glob("prejudge/*/*")) == ["middle", "new"]
    assert "builds: 0" in desk.judge("cache", "--clear").stdout


def test_the_board_follows_saves_and_submissions(desk):
    for letter in "ab":
        desk.problem(
            f"7{letter}",
            f'title = "{letter.upper()}. Sum"\nurl = "https://codeforces.com/contest/7/problem/{letter}"',
        )
    log = desk.root / "log"

    def shows(*words):
        wait_until(
            lambda: all(word in "".join(log.read_text().split("watching")[-2:-1]) for word in words)
        )

    with open(log, "w") as file:
        process = desk.start("run", "--watch", stdout=file, stderr=file)
    try:
        shows("codeforces 7", "A. Sum", "AC")
        desk.write("solutions/7b.py", "print(4)")
        shows(">  B. Sum", "expected '3', got '4'")
        record = dict.fromkeys(["url", "language", "sha256", "time", "submission_url"], "")
        desk.write(
            ".prejudge/submissions/7a/1/record.json",
            json.dumps(record | {"result": "TLE on test 9"}),
        )
        shows("TLE on test 9")
        desk.write("prejudge.toml", "sandbx = false")
        shows("unknown key 'sandbx'")
        desk.write("prejudge.toml", "")
        shows("A. Sum", "AC")
        if not ON_WINDOWS:
            os.symlink("gone.py", desk.root / "link")
            os.replace(desk.root / "link", desk.root / "solutions/7a.py")
            shows("JE", "7a.py: no such file")
    finally:
        process.terminate()
        process.wait()


def test_a_watch_notices_a_new_case_beside_the_source(desk):
    desk.write("a.py", "print(3)")
    desk.case("1", folder=".")
    log = desk.root / "log"
    with open(log, "w") as file:
        process = desk.start("run", "a.py", "--watch", stdout=file, stderr=file)
    try:
        wait_until(lambda: "watching" in log.read_text())
        desk.case("2", "2 2", "4", folder=".")
        wait_until(lambda: "WA  1 of 2" in log.read_text())
    finally:
        process.terminate()
        process.wait()


def test_a_long_input_and_output_are_shown_whole_only_on_request(desk):
    desk.write("a.py", "print(open(0).read())")
    desk.write("big", "12345 " * 20_000)
    command = ("run", "a.py", "--input", "big")
    assert 100 < len(desk.judge(*command).stdout) < 12_000
    assert desk.judge(*command, "-v").stdout.count("12345") == 40_000


def test_an_unwritten_brute_force_gives_no_answers(desk):
    desk.problem()
    desk.judge("new", "add", "--brute")
    done = desk.judge("add", "add", stdin="5 6")
    assert done.returncode == 2 and "still the template" in done.stderr
    assert not (desk.root / "testdata/add/1.out").exists()


def test_a_problem_with_no_cases_says_what_to_do(desk):
    text = desk.judge("run", desk.write("a.py", ADD).name).stdout
    assert "judge add a.py" in text and "it ran" not in text


def test_a_save_between_a_failed_start_and_the_wait_is_not_missed(tmp_path):
    settings = tmp_path / "prejudge.toml"
    settings.write_text("sandbx = false")
    before = snapshots_of([settings])
    settings.write_text("")
    waiting = threading.Thread(target=wait_for_change, args=(None, before), daemon=True)
    waiting.start()
    waiting.join(30)
    assert not waiting.is_alive()
