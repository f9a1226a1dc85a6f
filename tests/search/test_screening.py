"""The quick executors save starts, hide no failure, and convict no one."""

import json
from pathlib import Path

import pytest

from judge.engine.session import Session
from judge.execution.build import BuildRequest
from judge.model import MIB, BuildOptions, Limits, Problem, Target
from judge.search.judging import InputJudge
from judge.search.screening import executor_for
from tests.search.support import stress
from tests.support import needs, needs_sandbox

pytestmark = pytest.mark.slow

# Each prints its parent's process id, its arguments, and the sum of its input plus a counter
# that an earlier run must not have raised. On 0 it crashes, and on -1 it never ends.
PROBES = {
    "a.py": """
        import os, sys
        seen = []
        n = sum(map(int, open(0).read().split())) + len(seen); seen.append(n)
        while n == -1: pass
        print(os.getppid(), *sys.argv[1:], n * n // n)
    """,
    "a.c": """
        #include <stdio.h>
        #include <unistd.h>
        int calls;
        int main(int argc, char **argv) {
            volatile int n = calls++; int x;
            while (scanf("%d", &x) == 1) n += x;
            while (n == -1) {}
            printf("%d ", getppid());
            for (int i = 1; i < argc; i++) printf("%s ", argv[i]);
            printf("%d\\n", n * n / n);
        }
    """,
    "a.cpp": """
        #include <iostream>
        #include <unistd.h>
        int read_all() { std::ios::sync_with_stdio(false); int n = 0, x; while (std::cin >> x) n += x; return n; }
        volatile int n = read_all();
        int main(int argc, char **argv) {
            while (n == -1) {}
            std::cout << getppid() << ' ';
            for (int i = 1; i < argc; i++) std::cout << argv[i] << ' ';
            std::cout << n * n / n << '\\n';
        }
    """,
    "a.rs": """
        fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let n: i32 = text.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum();
            while std::hint::black_box(n) == -1 {}
            print!("{} ", std::os::unix::process::parent_id());
            for word in std::env::args().skip(1) { print!("{} ", word); }
            println!("{}", n * n / n);
        }
    """,
}


@pytest.mark.parametrize(
    ("name", "debug", "sandbox"),
    [
        ("a.py", False, False),
        pytest.param("a.py", False, True, marks=needs_sandbox),
        pytest.param("a.c", False, False, marks=needs("gcc")),
        pytest.param("a.cpp", False, False, marks=needs("g++")),
        pytest.param("a.cpp", True, True, marks=[needs("g++"), needs_sandbox]),
        pytest.param("a.rs", False, False, marks=needs("rustc")),
    ],
)
def test_a_fork_server_runs_a_program_as_if_afresh(desk, monkeypatch, name, debug, sandbox):
    monkeypatch.setenv("PATH", desk.env["PATH"])
    source = desk.write(name, PROBES[name])
    with Session(1, sandbox) as session:
        program = session.builder.build(BuildRequest(source, None, BuildOptions(debug=debug)))
        executor = executor_for(session, program, Limits())
        parent, total = executor.run(b"1 2\n" * 1000, 5).output.split()
        assert total == b"3000"
        crashed = executor.run(b"0\n", 5).execution
        assert crashed.exit_code and not crashed.stopped
        assert executor.run(b"-1\n", 0.05).execution.stopped == "cpu"
        assert executor.run(b"7\n", 5, ["x", "y z"]).output == parent + b" x y z 7\n"
        if not sandbox:  # the parent is the program itself, stopped before its own code
            words = Path(f"/proc/{int(parent)}/cmdline").read_bytes().split(b"\0")
            assert words[0].decode() == program.argv[0] and b"launcher" not in b"".join(words)


def test_a_server_outlives_a_run_that_sleeps_or_outgrows_the_memory(desk, monkeypatch):
    monkeypatch.setenv("PATH", desk.env["PATH"])
    code = "import time\nsize, seconds = map(int, input().split())\nx = b'x' * (size << 20)\n"
    source = desk.write("a.py", code + "time.sleep(seconds); print(size)")
    with Session(1) as session:
        program = session.builder.build(BuildRequest(source, None))
        executor = executor_for(session, program, Limits(memory_bytes=32 * MIB))
        assert executor.run(b"1 20\n", 0.05).execution.stopped == "wall"
        assert executor.run(b"300 20\n", 5).execution.stopped == "memory"
        assert executor.run(b"2 0\n", 5).output == b"2\n"


@pytest.mark.parametrize(
    "ending",
    [
        "out = open(1, 'w'); out.write(f'{n}\\n')",
        "import threading, time\nthreading.Thread(target=lambda: time.sleep(0.01) or print(n)).start()",
        "import atexit; atexit.register(print, n); raise SystemExit",
    ],
)
def test_screening_loses_no_output(desk, ending):
    wrong = f"n = min(int(input()), 6)\n{ending}"
    report = stress(
        desk, wrong, reference=f"n = int(input())\n{ending}", description="io.int(1, 9)"
    )
    assert report["input"] == "7\n"


def test_an_exit_with_an_empty_text_is_a_crash(desk):
    solution = "n = int(input()); print(n)\nif n == 77: exit('')"
    report = stress(desk, solution, reference="print(input())", description="io.int(1, 99)")
    assert (report["verdict"], report["input"]) == ("RE", "77\n")


def test_an_answer_that_depends_on_the_hash_seed_is_caught(desk):
    solution = "n = int(input()); print(n + (n > 150 and next(iter(set('ab'))) == 'a'))"
    shape = "io.int(1, 10**6)"
    report = stress(desk, solution, reference="print(input())", description=shape, runs=3000)
    assert report["verdict"] == "WA" and int(report["input"]) > 150


def test_only_an_ordinary_run_convicts(desk):
    notices_screening = "import sys; print('-c' in sys.orig_argv)"
    for pair in ((notices_screening, "print(False)"), ("print(False)", notices_screening)):
        report = stress(desk, pair[0], reference=pair[1], description="io.int(1, 9)")
        assert (report["status"], report["runs"]) == (0, 9)


@needs_sandbox
def test_the_workers_and_their_servers_stay_in_the_sandbox(desk):
    secret = desk.write("secret.txt", "1")
    peeks = f"import os; n = int(input()); print(n + os.path.exists({str(secret)!r}))"
    options = {"reference": "print(input())", "description": "io.int(1, 10**9)", "runs": 300}
    report = stress(desk, peeks, "--sandbox", **options)
    assert (report["status"], report["runs"]) == (0, 300) and report["compared"] > 200


@needs_sandbox
def test_a_whole_checker_is_served_in_the_sandbox(desk):
    checker = "import sys; sys.exit(open(sys.argv[1]).read() != open(sys.argv[2]).read())"
    problem = Problem("echo", checker=desk.write("check.py", checker))
    with Session(1, sandbox=True) as session:
        quick = InputJudge(session, Target(problem, desk.write("a.py", "")), None).screening()
        checks = [quick.check("1\n", output, b"0\n") for output in (b"1\n", b"1\n", b"2\n")]
        assert [check.verdict for check in checks] == ["AC", "AC", "WA"]
        [executor] = quick._screen._executors.values()
        assert [server.runs for server in executor._idle] == [2]


def java(name, body):
    return f"""class {name} {{
        static int calls;
        public static void main(String[] arguments) throws Exception {{
            int n = new java.util.Scanner(System.in).nextInt() + calls++;
            {body}
        }}
    }}"""


@needs("javac")
@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("new Thread(() -> System.out.println(Math.min(n, 6))).start();", "WA"),
        ("System.out.println(Math.min(n, 6)); System.exit(0);", "WA"),
        ("System.out.println(n); if (n == 7) throw new IllegalStateException();", "RE"),
        ("System.out.println(n); while (n == 7) {}", "TLE"),
    ],
)
def test_screening_in_one_jvm_hides_no_failure(desk, body, verdict):
    flags = ("--brute", desk.write("Right.java", java("Right", "System.out.println(n);")))
    options = {"name": "Main.java", "description": "io.int(5, 7)"}
    report = stress(desk, java("Main", body), *flags, "--time-limit", 1, **options)
    assert (report["verdict"], report["input"]) == (verdict, "7\n")


@needs("javac")
def test_java_programs_share_a_jvm_while_they_are_screened(desk):
    log = desk.root / "pids"
    body = f"""try (java.io.Writer log = new java.io.FileWriter({json.dumps(str(log))}, true)) {{
        log.write(ProcessHandle.current().pid() + "\\n"); }} System.out.println(n);"""
    options = {"name": "Main.java", "description": "io.int(1, 99)", "reference": "print(input())"}
    report = stress(desk, java("Main", body), "--jobs", 1, runs=40, **options)
    pids = log.read_text().split()
    assert report["status"] == 0 and max(map(pids.count, pids)) >= 40
