"""Misbehaving solutions get the right verdict and leave nothing behind. Each ends by itself."""

import os
import signal
import subprocess
import sys

import pytest

from judge.execution.posix import ps
from tests.support import ADD, BRIEF, JUDGE, is_alive, needs, posix_only, verdicts, wait_until

BURN = "import time\nwhile time.process_time() < {}: pass\n"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def test_a_busy_solution_is_stopped(desk):
    case = desk.first_case(BURN.format(20), "-t", 0.2)
    assert (case["verdict"], case["status"]) == ("TLE", 1)
    assert "stopped after" in case["message"]
    assert case["cpu_seconds"] < 10


def test_a_near_miss_is_tried_again_alone_and_shows_what_it_needed(desk):
    case = desk.first_case(BURN.format(0.6) + ADD, "-t", 0.5, "-j", 2)
    assert (case["verdict"], case["retried"]) == ("TLE", True)
    assert case["message"].startswith("needed 0.")


def test_a_case_that_is_slow_only_in_company_passes(desk):
    marker = desk.root / "ran"
    source = (
        f"import os, time\nslow = not os.path.exists({str(marker)!r})\nopen({str(marker)!r}, 'w')\n"
    )
    case = desk.first_case(
        source + "while slow and time.process_time() < 0.6: pass\n" + ADD, "-t", 0.5, "-j", 2
    )
    assert (case["verdict"], case["retried"]) == ("AC", True)


def test_a_close_pass_is_flagged(desk):
    case = desk.first_case(BURN.format(0.8) + ADD, "-t", 1)
    assert case["verdict"] == "AC"
    assert "close to the time limit" in case["text"]


def test_a_sleeper_is_idle(desk):
    case = desk.first_case("import time; time.sleep(30)", "-t", 2 * BRIEF)
    assert case["verdict"] == "TLE"
    assert case["message"].startswith("idle")


@pytest.mark.parametrize(
    "source",
    [
        "import time\nkept = [b'x' * 2**20 for _ in range(400)]\ntime.sleep(20)",
        "kept = b'x' * (70 * 2**20)\nprint(3)",
        "kept = bytearray(2**50)",
    ],
)
def test_memory_limit(desk, source):
    assert desk.first_case(source, "-m", 64, "-t", 10)["verdict"] == "MLE"


def test_reserving_memory_is_not_using_it(desk):
    assert (
        desk.first_case("import mmap; kept = mmap.mmap(-1, 2**30)\n" + ADD, "-m", 64)["verdict"]
        == "AC"
    )


@linux_only
@pytest.mark.parametrize(("own", "shared", "verdict"), [(30, 0, "MLE"), (0, 30, "AC")])
def test_children_add_memory_but_shared_pages_count_once(desk, own, shared, verdict):
    source = f"""
        import os, time
        shared = b'x' * ({shared} * 2**20)
        for _ in range(3):
            if not os.fork():
                own = b'x' * ({own} * 2**20)
                time.sleep(1)
                os._exit(0)
        for _ in range(3):
            os.wait()
        print(3)
    """
    assert desk.first_case(source, "-m", 64)["verdict"] == verdict


@linux_only
def test_cpu_of_an_unwaited_child_counts(desk):
    source = "import os, time\nif os.fork(): time.sleep(20)\n" + BURN.format(20)
    case = desk.first_case(source, "-t", 0.2)
    assert "stopped after" in case["message"]
    assert case["cpu_seconds"] > 0.2


@linux_only
@needs("gcc")
def test_memory_is_the_solutions_own(desk):
    case = desk.first_case('#include <stdio.h>\nint main() { puts("3"); }', "-m", 4, name="a.c")
    assert case["verdict"] == "AC"


@linux_only
@needs("gcc")
def test_the_stack_is_as_large_as_the_memory_limit(desk):
    source = """
        #include <stdio.h>
        int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 3; }
        int main() { printf("%d\\n", dive(40000)); }
    """
    assert desk.first_case(source, "-m", 64, name="a.c")["verdict"] == "AC"
    assert desk.first_case(source, "-m", 16, name="a.c")["verdict"] == "MLE"


@pytest.mark.parametrize("handler", ["raise", "time.sleep(0.1)"])
def test_output_limit(desk, handler):
    source = f"""
        import os, time
        for _ in range(100):
            try:
                os.write(1, b'x' * 2**18)
            except OSError:
                {handler}
    """
    assert desk.first_case(source, "--output-limit", 1)["verdict"] == "OLE"


def test_a_flood_on_stderr_does_not_fail(desk):
    source = "import os\nfor _ in range(20): os.write(2, b'x' * 2**20)\n" + ADD
    assert desk.first_case(source, "--output-limit", 1)["verdict"] == "AC"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print(3)\nraise SystemExit(7)", "exit status 7"),
        pytest.param(
            "import os; os.kill(os.getpid(), 11)",
            "SIGSEGV (invalid memory access)",
            marks=posix_only,
        ),
        ("import json\n\njson.loads('x')", "json.decoder.JSONDecodeError at line 3: Expecting"),
        ("try: 1 / 0\nexcept Exception:\n    [][0]", "IndexError at line 3"),
        (
            "import sys\nprint('x' * 99999, file=sys.stderr)\nassert False",
            "AssertionError at line 3",
        ),
    ],
)
def test_a_crash_is_named(desk, source, message):
    case = desk.first_case(source, env={"PYTHONOPTIMIZE": "1"})
    assert case["verdict"] == "RE"
    assert case["message"].startswith(message)


def test_reading_past_the_input_is_diagnosed(desk):
    assert "input ran out" in desk.first_case("input(); input()")["diagnosis"]


def test_each_case_has_a_fresh_folder_that_is_removed(desk):
    for name in "123":
        desk.case(name, answer="[]\n")
    desk.write("a.py", "import os; print(os.listdir()); os.makedirs('a/b'); os.chmod('a', 0)")
    (desk.root / "tmp").mkdir()
    assert desk.report("a.py", "-j", 1, env={"TMPDIR": str(desk.root / "tmp")})["ok"]
    assert os.listdir(desk.root / "tmp") == []


def detaching(desk, then):
    """A solution that leaves a grandchild in a session of its own, deaf to SIGTERM."""
    desk.case("1")
    pids = desk.root / "pids"
    source = f"""
        import os, signal, time
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        me = os.getpid()
        if not os.fork():
            os.setsid()
            if not os.fork():
                open('draft', 'w').write(f'{{me}} {{os.getpid()}}')
                os.rename('draft', {str(pids)!r})
                time.sleep(40)
            os._exit(0)
        while not os.path.exists({str(pids)!r}):
            time.sleep(0.01)
        {then}
    """
    desk.write("a.py", source)
    (desk.root / "tmp").mkdir()
    desk.env["TMPDIR"] = str(desk.root / "tmp")
    return lambda: pids.exists() and [int(pid) for pid in pids.read_text().split()]


@linux_only
def test_no_process_outlives_its_case(desk):
    pids = detaching(desk, "print(3)")
    assert desk.report("a.py")["ok"]
    assert not any(map(is_alive, pids()))


@linux_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_process_outlives_the_judge(desk, ending):
    pids = detaching(desk, "time.sleep(40)")
    judge = desk.start("run", "a.py", "-t", 30)
    wait_until(pids)
    judge.send_signal(signal.Signals[ending])
    stderr = judge.communicate()[1]
    if ending == "SIGKILL":
        wait_until(lambda: not any(map(is_alive, pids())), seconds=10)
    else:
        assert (judge.returncode, stderr) == (130, "interrupted\n")
        assert not any(map(is_alive, pids()))
        assert os.listdir(desk.root / "tmp") == []


def test_results_keep_case_order_and_fail_fast_skips_the_rest(desk):
    for name, given in (("1", "0"), ("2", "0.4"), ("3", "crash"), ("10", "0")):
        desk.case(name, given, "0\n")
    desk.write("a.py", "import time; x = input(); time.sleep(float(x)); print(x)")
    report = desk.report("a.py", "-j", 4)
    assert list(verdicts(report).items()) == [("1", "AC"), ("2", "WA"), ("3", "RE"), ("10", "AC")]
    assert report["runs"][0]["verdict"] == "WA"
    assert list(verdicts(desk.report("a.py", "-j", 4, "-x")).values()) == [
        "AC",
        "WA",
        "SKIP",
        "SKIP",
    ]


@linux_only
@pytest.mark.parametrize(
    ("program", "flags"),
    [
        ("'1 ' * n + '2'", []),
        ("'x' * 2 * n + 'y'", ["--float-tolerance", "0.1"]),
        ("'1' + ' ' * 2 * n + '2'", []),
    ],
)
@pytest.mark.slow
def test_one_huge_line_costs_the_judge_little_memory(desk, program, flags):
    n = 25_000_000
    desk.case("1", f"{n}\n", eval(program)[:-1] + "3\n")
    desk.write("a.py", f"n = int(input()); print({program})")
    peak = "import judge.cli.main as m; print(m.main(), open('/proc/self/status').read())"
    command = [JUDGE[0], "-c", peak, "run", "a.py", "-t", "20", *flags]
    out = subprocess.run(command, cwd=desk.root, capture_output=True, text=True).stdout
    assert "\n1 Name:" in out
    assert int(out.split("VmHWM:")[1].split()[0]) < 64_000


@posix_only
@needs("ps")
def test_the_monitor_for_macos_sees_descendants():
    source = "import sys; kept = b'x' * 50_000_000; print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", source], start_new_session=True, **pipes) as child:
        child.stdout.readline()
        monitor = ps.Monitor(os.getpid())
        assert monitor.sample()[1] > 50_000_000
        assert child.pid in monitor.living()
    assert child.pid not in monitor.living()


@posix_only
@pytest.mark.parametrize(
    ("setup", "status", "words"),
    [
        ("ulimit -n 24", 0, ""),
        ("exec <&- >&-", 0, ""),
        ("ulimit -n 10", 2, "ulimit -n"),
        ("ulimit -f 100", 2, "ulimit -f"),
    ],
)
def test_a_cramped_shell_is_never_the_solutions_fault(desk, setup, status, words):
    for name in range(20):
        desk.case(str(name))
    desk.write("a.sh", "printf '3%200000s' ''")
    command = ["bash", "-c", f'{setup}; exec "$@"', "-", *JUDGE, "run", "a.sh", "-j", "20"]
    done = subprocess.run(command, cwd=desk.root, capture_output=True, text=True)
    assert done.returncode == status
    assert words in done.stderr


@pytest.mark.slow
def test_an_idle_solution_is_tried_again_but_only_until_it_is_believed(desk):
    mark = desk.root / "mark"
    once = f"import os, time\nif not os.path.exists({str(mark)!r}): open({str(mark)!r}, 'w'); time.sleep(30)\nprint(3)"
    case = desk.first_case(once, "-t", BRIEF, "-j", 1)
    assert (case["verdict"], case["retried"]) == ("AC", True)
    desk.case("2")
    desk.write("a.py", "import time; time.sleep(30)")
    cases = desk.report("a.py", "-t", BRIEF, "-j", 1)["runs"][0]["cases"]
    assert [(case["verdict"], case.get("retried")) for case in cases] == [
        ("TLE", True),
        ("TLE", None),
    ]
