import re
import shutil
import signal

import pytest

from benchmarks import planted
from judge.engine.session import Session
from tests.search.support import source
from tests.support import REPOSITORY, is_alive, wait_until

pytestmark = pytest.mark.slow
ARRAY = source("n = io.int(1, 5000, name='n'); io.newline(); io.ints(n, 1, 99, name='a')")
READ = "n = int(input()); a = list(map(int, input().split())); assert len(a) == n\n"
SUM = READ + "print(sum(a))\n"
SUM_OF_SET = READ + "print(sum(set(a)))\n"
GENERATOR = "import sys\nprint(4)\nprint(9, int(sys.argv[1]), 8, 7)\n"


@pytest.fixture
def total(desk):
    desk.write("problems/total/input.py", ARRAY)
    desk.write("problems/total/brute.py", SUM)
    desk.write("solutions/total.py", SUM_OF_SET)
    desk.case("sample/1", "2\n1 2\n", "3\n", "testdata/total")
    return desk


@pytest.fixture
def loose(desk):
    for name, code in {"a.py": SUM_OF_SET, "brute.py": SUM, "gen.py": GENERATOR}.items():
        desk.write(name, code)
    return desk


def read(desk, name):
    return (desk.root / name).read_text()


def test_stress_saves_a_tiny_regression_case_once_and_replays(total):
    first, again = (total.judge("stress", "total", "--seed", 5, "-j", jobs) for jobs in (2, 1))
    assert (first.returncode, again.returncode) == (1, 1)
    assert read(total, "testdata/total/regression/1.in") == "2\n1 1\n"
    assert read(total, "testdata/total/regression/1.out") == "2\n"
    assert re.search(r"on run \d+", first.stdout)[0] in again.stdout
    assert "already, as testdata/total/regression/1.in" in again.stdout


def test_a_right_solution_passes(total):
    total.write("solutions/total.py", SUM)
    done = total.judge("stress", "total", "--runs", 4)
    assert done.returncode == 0 and "no failure in 4 runs" in done.stdout


def test_a_crash_needs_no_brute_force_and_becomes_a_case(total):
    (total.root / "problems/total/brute.py").unlink()
    total.write("solutions/total.py", SUM + "assert n < 3\n")
    assert total.judge("stress", "total", "--seed", 1).returncode == 1
    assert read(total, "testdata/total/regression/1.in") == "3\n1 1 1\n"
    assert total.report("total")["runs"][0]["verdict"] == "RE"


def test_loose_files_with_a_generator(loose):
    done = loose.judge("stress", "a.py", "--brute", "brute.py", "--generator", "gen.py", "--seed=5")
    assert "generator seed 7" in done.stdout and "not validated" in done.stdout
    assert read(loose, ".prejudge/problems/a/regression/1.in") == "2\n1 1\n"


@pytest.mark.parametrize(
    ("name", "code", "blame"),
    [
        ("brute.py", "1 / 0", "brute.py: the brute force failed with seed 1: RE, ZeroDivision"),
        ("brute.py", "print(0)", "brute.py: the brute force is itself wrong on the case sample/1"),
        ("generator.py", "exit(3)", "generator.py: the generator failed with seed 1: RE"),
        ("generator.py", "print('2\\n100 100')", "seed 1 is invalid: line 2: a[1] = 100"),
        ("input.py", "def describe(io):\n  oops", "input.py, line 2: NameError"),
    ],
)
def test_a_broken_helper_is_blamed(total, name, code, blame):
    total.write(f"problems/total/{name}", code)
    done = total.judge("stress", "total", "--seed", 1)
    assert done.returncode == 2 and blame in done.stderr


def test_a_validator_bounds_an_inferred_shape(total):
    (total.root / "problems/total/input.py").unlink()
    total.write("problems/total/validator.py", "assert int(input()) >= 3")
    done = total.judge("shrink", "total", "--input", total.write("x.in", "6\n4 4 4 4 4 4\n"))
    assert read(total, "testdata/total/regression/1.in") == "3\n1 1 1\n"
    assert "inferred" in done.stdout and "not validated" not in done.stdout


def test_a_checker_decides(total):
    total.write("problems/total/checker.py", "pass")
    assert total.judge("stress", "total", "--runs", 12, "--seed", 5).returncode == 0


def test_an_interactive_problem(desk):
    desk.write("problems/echo/input.py", source("io.int(1, 1000)"))
    interactor = """
    import sys
    print(n := open(sys.argv[1]).read().strip(), flush=True)
    sys.exit(input() != n)
    """
    desk.write("problems/echo/interactor.py", interactor)
    desk.write("solutions/echo.py", "print(min(int(input()), 6))")
    done = desk.judge("stress", "echo", "--seed", 1)
    assert done.returncode == 1 and "transcript" in done.stdout
    assert read(desk, "testdata/echo/regression/1.in") == "7\n"


def test_max_names_the_shape_that_breaks_a_limit(total):
    total.write("solutions/total.py", SUM + "x = b'x' * 10**8 if min(a) == 99 < n else 0\n")
    done = total.judge("stress", "total", "--max", "-m", 40)
    assert done.returncode == 1
    assert re.search(r"AC +sorted.*\nAC +reversed.*\nMLE +all equal, largest", done.stdout)


def test_shrinking_keeps_the_same_crash(total):
    total.write("solutions/total.py", READ + "a[2]\nassert 50 not in a\n")
    total.case("big", "6\n9 8 50 7 6 5\n", "85\n", "testdata/total")
    assert total.judge("shrink", "total", "--case", "big").returncode == 1
    assert sorted(read(total, "testdata/total/regression/1.in").split()) == ["1", "1", "3", "50"]


def test_an_input_too_large_for_the_brute_force(loose):
    loose.write("brute.py", READ + "if n > 500: b'x' * 2**40\nprint(sum(a))")
    values = [*range(1, 1500), 700, *range(1500, 2000)]
    values[1490] = 700
    loose.write("big.in", f"2000\n{' '.join(map(str, values))}\n")
    loose.judge("shrink", "a.py", "--brute", "brute.py", "--input", "big.in", "--output", "small")
    assert read(loose, "small") == "2\n1 1\n"


@pytest.mark.parametrize(
    ("text", "message"), [("2\n1 2\n", "the solution passes"), ("2\n0 0\n", "line 2: a[1] = 0")]
)
def test_shrink_refuses_what_it_cannot_work_on(total, text, message):
    done = total.judge("shrink", "total", "--input", total.write("x.in", text))
    assert done.returncode == 2 and message in done.stderr


def test_ctrl_c_keeps_the_best_so_far_and_leaves_nothing_running(total):
    mark = total.root / "pid"
    hang = f"import os, time\nif n == 2: open({str(mark)!r}, 'w').write(str(os.getpid())); "
    total.write("solutions/total.py", SUM_OF_SET + hang + "time.sleep(50)\n")
    total.write("x.in", "64\n" + "5 " * 64)
    process = total.start("shrink", "total", "--input", "x.in", "-t", 30)
    pid = int(wait_until(lambda: mark.exists() and mark.read_text()))
    process.send_signal(signal.SIGINT)
    assert "best so far" in process.communicate()[0] and process.returncode == 130
    assert int(read(total, "testdata/total/regression/1.in").split()[0]) < 64
    assert not is_alive(pid)


@pytest.mark.parametrize(
    ("wrong", "smallest"),
    [
        ("king_knights/wrong/manhattan_king.py", r"\w\d\n1\n\w\d\n"),
        ("camelot_ioi/wrong/within_two_squares.py", r"(\w\d){4}\n"),
    ],
)
def test_the_popular_shortcuts_are_found_unaided(desk, wrong, smallest):
    problem = wrong.partition("/")[0]
    shutil.copytree(REPOSITORY / "problems" / problem, desk.root / "problems" / problem)
    (desk.root / "testdata").mkdir()
    assert desk.judge("stress", f"problems/{wrong}", "--seed", 14).returncode == 1
    assert re.fullmatch(smallest, read(desk, f"testdata/{problem}/regression/1.in"))


def test_the_benchmark_measures_a_planted_bug(desk, monkeypatch):
    monkeypatch.setenv("PATH", desk.env["PATH"])
    bug = planted.BUGS / "sorted_crash"
    with Session() as session:
        assert planted.hunt(session, bug, 1).size == planted.smallest_size(session, bug) == 3


def test_output_gets_its_answer_and_never_replaces_a_program_or_a_case(loose):
    stress = ("stress", "a.py", "--brute", "brute.py", "--generator", "gen.py", "--seed", 7)
    assert loose.judge(*stress, "--output", "test/1.in").returncode == 1
    assert loose.report("brute.py")["ok"]
    for name in ("a.py", "brute.py", "test/1.in"):
        before = read(loose, name)
        assert "would replace" in loose.judge(*stress, "--output", name).stderr
        assert read(loose, name) == before


def test_a_generator_that_ignores_its_seed_is_pointed_out(loose):
    loose.write("gen.py", "print(1); print(1)")
    done = loose.judge(
        "stress", "a.py", "--brute", "brute.py", "--generator", "gen.py", "--runs", 3
    )
    assert "every input was the same" in done.stdout
