"""Whose time is whose in an interaction, and dialogues too long to record as they are judged."""

import sys

import pytest

from tests.support import ADD, BRIEF, posix_only

ASK = "print(1, 2, flush=True); sys.exit(input() != '3')"
ECHO = "import sys\nwhile line := sys.stdin.readline(): print({}, flush=True)"
LONG = """
    import sys
    for turn in range(2000):
        print(turn, flush=True)
        if int(input()) != turn:
            sys.exit(f"wrong on turn {turn}")
"""


def play(desk, interactor, solution, *flags):
    desk.write("talk.py", interactor)
    return desk.first_case(solution, "--interactor", "talk.py", *flags)


@pytest.mark.parametrize("delay", ["time.sleep(2)", "while time.process_time() < 2: pass"])
@pytest.mark.slow
def test_a_slow_interactor_costs_the_solution_nothing(desk, delay):
    case = play(desk, f"import sys, time\n{delay}\n{ASK}", ADD, "-t", 2 * BRIEF)
    assert (case["verdict"], case.get("retried")) == ("AC", None)


def test_a_closed_output_reaches_the_other_side(desk):
    interactor = (
        "import os, sys; os.write(1, b'1 2'); os.close(1); sys.exit(sys.stdin.read() != '3')"
    )
    solution = "import os, sys, time; os.write(1, b'%d' % sum(map(int, sys.stdin.read().split()))); os.close(1); time.sleep(0.2)"
    assert play(desk, interactor, solution)["verdict"] == "AC"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it takes the interactor's limit")
@pytest.mark.slow
def test_a_solution_that_sleeps_between_messages_is_idle(desk):
    solution = "import time\nwhile True: print(input(), flush=True); time.sleep(0.3)"
    case = play(desk, LONG, solution, "-t", 0.1)
    assert case["verdict"] == "TLE" and "idle" in case["message"]


@posix_only
@pytest.mark.slow
def test_an_interactor_that_waits_in_select_is_not_blamed_for_a_missing_flush(desk):
    desk.problem(toml="time_limit = 0.1\nchecker_time_limit = 0.5", solution="input()")
    desk.write("problems/add/interactor.py", "import select; select.select([0], [], []); exit(1)")
    [case] = desk.report()["runs"][0]["cases"]
    assert case["verdict"] == "TLE" and "flush" in case["diagnosis"]


@pytest.mark.slow
def test_a_long_dialogue_passes_and_a_late_failure_shows_its_transcript(desk):
    assert play(desk, LONG, ECHO.format("int(line)"))["verdict"] == "AC"
    case = play(desk, LONG, ECHO.format("int(line) % 1999"))
    assert (case["verdict"], case["message"]) == ("WA", "wrong on turn 1999")
    assert "interactor < 1999\n  solution > 0\n" in case["text"]
    assert play(desk, LONG, ECHO.format("int(line) + 0 // (1999 - int(line))"))["verdict"] == "RE"


SLOW_INTERACTORS = {
    "sleeps": "for line in sys.stdin: time.sleep(0.05)",
    "computes": "for line in sys.stdin: sum(range(10**6))",
    "is not heard": "for line in sys.stdin: print('no' * 100, flush=True)",
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", SLOW_INTERACTORS)
@pytest.mark.parametrize("flush", [True, False])
def test_a_flood_is_the_solutions_fault(desk, kind, flush):
    rules = f"time_limit = {5 * BRIEF}\nchecker_time_limit = 1\noutput_limit = 8"
    desk.problem(toml=rules, solution=f"while True: print('? 1' * 40, flush={flush})")
    desk.write("problems/add/interactor.py", f"import sys, time\n{SLOW_INTERACTORS[kind]}")
    assert desk.report()["runs"][0]["verdict"] == "OLE"


@pytest.mark.slow
@pytest.mark.parametrize("hang", ["time.sleep(30)", "while True: pass"])
def test_a_long_message_to_an_interactor_that_hangs_is_no_flood(desk, hang):
    desk.problem(toml="checker_time_limit = 1", solution="print('1 ' * 10**6, flush=True); input()")
    desk.write("problems/add/interactor.py", f"import time\n{hang}")
    assert desk.report()["runs"][0]["verdict"] == "JE"


@pytest.mark.slow
def test_a_flood_that_ends_at_its_own_time_limit_is_still_the_solutions_fault(desk):
    solution = (
        "print('? 1\\n' * 8000, flush=True)\nwhile True: print(sum(range(10**5)), flush=True)"
    )
    desk.problem(toml=f"time_limit = {BRIEF}\nchecker_time_limit = 2", solution=solution)
    desk.write("problems/add/interactor.py", f"import sys, time\n{SLOW_INTERACTORS['sleeps']}")
    assert desk.report()["runs"][0]["verdict"] == "OLE"
