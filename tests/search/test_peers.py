"""Programs that may be wrong themselves vote."""

import os
import pty

import pytest

from judge.search.peers import as_voices
from tests.search.statements import READ, RIGHT, STRANGE_RULE, WRONG, statement
from tests.search.support import stress
from tests.support import posix_only

BY_PREFIXES = (
    READ
    + """
best, least, total = a[0], 0, 0
for x in a:
    total += x
    best, least = max(best, total - least), min(least, total)
print(best)
"""
)
RENAMED = BY_PREFIXES.replace("best", "top").replace("total", "s") + "# my own work\n"
EVERY_RUN = READ + "print(max(sum(a[i:j]) for j in range(n + 1) for i in range(j)))"
slow = pytest.mark.slow


def with_peers(desk, solution, *peers, flags=(), rule=""):
    for number, code in enumerate(peers):
        flags += ("--peer", desk.write(f"peer{number}.py", code).name)
    return stress(desk, solution, "--statement", desk.write("s.md", statement(rule)), *flags)


def test_near_copies_have_one_voice(desk):
    codes = (BY_PREFIXES, EVERY_RUN, RENAMED, READ + "print(max(a))", READ + "print(sorted(a)[-1])")
    paths = [desk.write(f"{number}.py", code) for number, code in enumerate(codes)]
    voices = {tuple(path.stem for path in voice) for voice in as_voices(paths)}
    assert voices == {("0", "2"), ("1",), ("3",), ("4",)}


@slow
def test_two_peers_that_agree_make_a_find_likely_but_no_stored_answer(desk):
    report = with_peers(desk, WRONG, BY_PREFIXES, EVERY_RUN)
    assert (report["status"], report["found"], report["certainty"]) == (1, True, "likely")
    assert (report["input"], report["answer_file"]) == ("1\n-1\n", None)


@slow
@pytest.mark.parametrize("peers", [(EVERY_RUN,), (BY_PREFIXES, RENAMED)])
def test_one_voice_makes_a_dispute(desk, peers):
    report = with_peers(desk, WRONG, *peers, flags=("--output", "dispute.in"))
    assert (report["status"], report["found"], report["certainty"]) == (0, False, "disputed")
    assert (report["input"], report["answer_file"]) == ("1\n-1\n", None)
    assert (
        "expected '-1', got '0'" in report["text"]
        and not (desk.root / ".prejudge/problems").exists()
    )


@slow
@pytest.mark.parametrize("solution", [WRONG, READ + "print(9 // (n - 1) * 3)"])
def test_under_an_unread_rule_peers_only_dispute(desk, solution):
    report = with_peers(desk, solution, BY_PREFIXES, EVERY_RUN, rule=STRANGE_RULE)
    assert (report["status"], report["found"], report["certainty"]) == (0, False, "disputed")
    assert STRANGE_RULE in report["unread"] and "\nfound " not in report["text"]


@slow
@pytest.mark.parametrize("source", ["description", "generator", "samples"])
def test_other_inputs_are_not_held_to_an_unread_rule(desk, source):
    flags = ("--statement", desk.write("s.md", statement(STRANGE_RULE)))
    if source == "description":
        code = "def describe(io): n = io.int(1, 9); io.newline(); io.ints(n, -9, 9)"
        flags += ("--description", desk.write("shape.py", code))
    elif source == "generator":
        flags += ("--generator", desk.write("g.py", "print('2\\n-3 -4')"))
    else:
        flags = ()
        desk.write("test/1.in", "4\n-1 4 -2 7\n"), desk.write("test/1.out", "9\n")
    flags += ("--peer", desk.write("p.py", BY_PREFIXES), "--peer", desk.write("q.py", EVERY_RUN))
    report = stress(desk, WRONG, *flags)
    assert (report["status"], report["certainty"]) == (1, "likely")


@slow
def test_under_an_unread_rule_an_input_that_crashes_the_peers_is_left_out(desk):
    picky = [code + "\nassert n > 1" for code in (RIGHT, BY_PREFIXES, EVERY_RUN)]
    report = with_peers(desk, *picky, rule=STRANGE_RULE)
    assert report["certainty"] is None and "left out, as invalid" in report["text"]


@slow
@pytest.mark.parametrize(
    ("solution", "certainty"),
    [("print(n * n % 10)", "disputed"), ("print(n * n % 10 * (n != 7))", "likely")],
)
def test_peers_that_use_floats_convict_only_on_small_numbers(desk, solution, certainty):
    read = "n = int(input())\n"
    flags = ("--peer", desk.write("p.py", read + "print(int(float(n) ** 2) % 10)"))
    flags += ("--peer", desk.write("q.py", read + "x = n / 1\nx *= x\nprint(str(round(x))[-1])"))
    only = "io.choice(['7', '999999999'])" if certainty == "disputed" else "io.int(1, 20)"
    assert stress(desk, read + solution, *flags, description=only)["certainty"] == certainty


@slow
def test_a_wrong_peer_does_not_convict_a_right_solution(desk):
    report = with_peers(desk, RIGHT, WRONG, BY_PREFIXES)
    assert (report["status"], report["found"]) == (0, False)


@slow
def test_a_peer_that_is_wrong_on_a_sample_is_dropped_and_a_slow_one_stays(desk):
    too_slow = READ + "while n == 4: pass\n" + EVERY_RUN.removeprefix(READ)
    report = with_peers(desk, WRONG, "print(-1)", too_slow, BY_PREFIXES, "this is no program")
    dropped = [note.split()[2] for note in report["notes"] if "dropped" in note]
    assert dropped == ["peer0.py", "peer3.py"] and report["certainty"] == "likely"


@slow
@posix_only
@pytest.mark.parametrize(("reply", "status", "answer"), [("p", 1, "-1\n"), ("s", 0, "0\n")])
def test_the_user_settles_a_dispute_in_a_terminal(desk, reply, status, answer):
    desk.write("a.py", WRONG)
    ours, theirs = pty.openpty()
    os.write(ours, f"{reply}\n".encode())
    flags = (
        "--peer",
        desk.write("p.py", EVERY_RUN),
        "--statement",
        desk.write("s.md", statement()),
    )
    process = desk.start("stress", "a.py", *flags, stdin=theirs, stderr=theirs)
    process.communicate()
    os.close(ours), os.close(theirs)
    assert process.returncode == status
    assert (desk.root / ".prejudge/problems/a/regression/1.out").read_text() == answer
