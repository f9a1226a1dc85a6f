"""The same files get the same verdicts on every system. `make test-windows` runs these too."""

import json

import pytest

from tests.support import ADD, Desk, needs, verdicts

pytestmark = pytest.mark.slow

MISBEHAVING = """
    #include <cstdio>
    #include <cstring>
    #include <ctime>
    #include <vector>
    #include "three.h"
    int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : THREE; }
    int main() {
        char kind[9];
        if (scanf("%8s", kind) != 1) return 1;
        auto is = [&](const char *name) { return !strcmp(kind, name); };
        if (is("slow")) while (clock() < 30 * CLOCKS_PER_SEC);
        if (is("flood")) for (int i = 0; i < 400000; i++) puts("123456789");
        if (is("throw")) return std::vector<int>().at(1);
        printf("%d\\n", is("wrong") ? 4 : dive(is("deep") ? 60000 : is("abyss") ? 400000 : 1));
    }
"""


@needs("g++")
def test_every_verdict_of_a_compiled_program_under_awkward_names(desk):
    folder = desk.root / "竞赛 第一场"
    expected = {"fine": "AC", "deep": "AC", "wrong": "WA", "throw": "RE"}
    expected |= {"slow": "TLE", "abyss": "MLE", "flood": "OLE"}
    for kind in expected:
        desk.case(kind, f"{kind}\r\n", "3\r\n", folder=folder / "tests")
    desk.write(folder / "甲 题.cpp", MISBEHAVING.replace("\n", "\r\n"))
    header = desk.write(folder / "three.h", "#define THREE 3\n")
    command = ("竞赛 第一场/甲 题.cpp", "-m", 100, "-t", 1, "--output-limit", 1)
    assert verdicts(desk.report(*command)) == expected
    header.write_text("#define THREE 4\n")
    assert verdicts(desk.report(*command, "--case", "fine")) == {"fine": "WA"}
    header.write_text("#define THREE oops\n")
    assert desk.report(*command)["runs"][0]["verdict"] == "CE"


def test_a_checker_and_a_saved_answer_get_plain_newlines(desk):
    desk.problem(toml='compare = "exact"')
    assert desk.judge("add", "add", "--from-solution", stdin="20 22\n").returncode == 0
    [saved] = (
        path for path in desk.root.glob("testdata/add/**/*.out") if "sample" not in path.parts
    )
    assert saved.read_bytes() == b"42\n"
    checker = "import sys; out, ans = (open(name, 'rb').read() for name in sys.argv[2:4]); sys.exit(out != ans)"
    desk.write("problems/add/checker.py", checker)
    assert set(verdicts(desk.report("add")).values()) == {"AC"}


def test_a_long_search_goes_on_in_workers_and_ends_with_examples(desk):
    desk.write("input.py", "def describe(io):\n    io.int(1, 10**6)\n    io.int(1, 50)\n")
    done = desk.judge("stress", desk.write("a.py", ADD).name, "--runs", 54, "--json", "-")
    report = json.loads(done.stdout)
    assert (done.returncode, report["runs"]) == (0, 54) and report["examples"]


def test_stress_finds_the_smallest_failing_input(desk):
    desk.problem(solution="a, b = map(int, input().split()); print(a + b - (a > 6))")
    desk.write("problems/add/brute.py", ADD)
    desk.write("problems/add/input.py", "def describe(io):\n    io.int(1, 50)\n    io.int(1, 50)\n")
    done = desk.judge("stress", "add", "--json", "-")
    report = json.loads(done.stdout)
    assert (done.returncode, report["found"], report["verdict"]) == (1, True, "WA")
    assert (desk.root / report["input_file"]).read_bytes() == b"7 1\n"


def test_a_description_that_never_ends_is_stopped():
    from judge.execution.runner import own_cpu_limit

    with pytest.raises(TimeoutError), own_cpu_limit(60), own_cpu_limit(0.1):
        for _ in range(10**9):
            pass


@needs("g++")
def test_a_dry_run_passes_a_right_solution_and_holds_back_a_wrong_one(desk):
    desk.problem(toml='url = "https://codeforces.com/contest/4/problem/A"')
    desk.write("solutions/sum.h", "int sum(int a, int b) { return a + b; }\r\n")
    source = '#include <cstdio>\n#include "sum.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", sum(a, b)); }'
    (desk.root / "solutions/add.py").unlink()
    desk.write("solutions/add.cpp", source)
    done = desk.judge("submit", "add", "--dry-run")
    assert done.returncode == 0, done
    desk.case("sample/2", answer="4\n", folder="testdata/add")
    done = desk.judge("submit", "add", "--dry-run")
    assert done.returncode == 1 and "WA" in done.stdout


def test_the_other_commands_work_in_a_folder_with_a_chinese_name(tmp_path):
    desk = Desk(tmp_path / "我的 比赛")
    desk.problem()
    desk.write("problems/add/brute.py", ADD)
    desk.write("class/张三/add.py", ADD)
    statement = "Add.\nInput\nThe only line contains two integers a and b (1≤a,b≤100).\n"
    desk.write("statement.txt", statement.encode("utf-16"))
    for command, words in (
        ("describe add --statement statement.txt", "io.int(1, 100"),
        ("gen add --count 1 --save", "added 1 case"),
        ("export add", "an ICPC package"),
        ("import export/add-pairs.zip --id again", "again"),
        ("exec add --case sample/1", "3\n"),
        ("bundle add", ADD),
        ("grade class --no-sandbox", "张三"),
    ):
        done = desk.judge(*command.split())
        assert done.returncode == 0 and words in done.stdout, done


def test_an_interaction_is_judged_whichever_side_ends_first(desk):
    interactor = """
        import sys
        print(open(sys.argv[1]).read().strip(), flush=True)
        sys.exit(input() != "3")
    """
    desk.write("talk.py", interactor)
    expected = {"print(3)": "AC", "print(4, flush=True); input()": "WA", "print(3); 1 / 0": "RE"}
    for number, code in enumerate(expected):
        desk.case(str(number), code, None)
    desk.write("a.py", "exec(input())")
    report = desk.report("a.py", "--interactor", "talk.py")
    assert list(verdicts(report).values()) == list(expected.values())
    assert "  solution > 4\n" in report["text"]
