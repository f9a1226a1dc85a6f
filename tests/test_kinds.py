"""Checkers, interaction, several passes, file input and output, and groups."""

import pytest

from tests.support import ADD, posix_only, verdicts

CHECKER = """
    import sys
    got = ({output}).read().split()
    assert open(sys.argv[1]).read() == "1 2\\n" and open(sys.argv[{answer}]).read() == "3\\n"
    print("saw", *got, file={message})
    sys.exit({accept} if got == ["fine"] else {reject})
"""
PROTOCOLS = {
    "testlib": ("open(sys.argv[2])", 3, "sys.stderr", 0, 1),
    "hustoj": ("open(sys.argv[3])", 2, "sys.stdout", 0, 1),
    "icpc": ("sys.stdin", 2, "open(sys.argv[3] + 'judgemessage.txt', 'w')", 42, 43),
}


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_checker_protocols(desk, protocol):
    fields = dict(
        zip(("output", "answer", "message", "accept", "reject"), PROTOCOLS[protocol], strict=True)
    )
    desk.write("check.py", CHECKER.format(**fields))
    desk.case("1", b"1 2\r\n", "3\n".encode("utf-16"))
    flags = ["--checker", "check.py", "--checker-protocol", protocol]
    assert desk.first_case("print('fine')", *flags)["verdict"] == "AC"
    case = desk.first_case("print('poor')", *flags)
    assert (case["verdict"], case["message"], case["status"]) == ("WA", "saw poor", 1)


@pytest.mark.parametrize(
    ("protocol", "checker", "verdict"),
    [
        ("testlib", "raise SystemExit(2)", "PE"),
        ("testlib", "raise SystemExit(3)", "JE"),
        ("testlib", "1 / 0", "JE"),
        ("testlib", "def broken(", "JE"),
        ("testlib", "import time; time.sleep(60)", "JE"),
        pytest.param("hustoj", "import os; os.abort()", "JE", marks=posix_only),
        ("hustoj", "raise SystemExit(9)", "WA"),
        ("icpc", "pass", "JE"),
    ],
)
def test_a_broken_checker_is_never_a_wrong_answer(desk, protocol, checker, verdict):
    desk.problem(toml=f'checker_protocol = "{protocol}"\nchecker_time_limit = 1')
    desk.write("problems/add/checker.py", checker)
    report = desk.report()
    assert (report["runs"][0]["verdict"], report["status"]) == (
        verdict,
        2 if verdict == "JE" else 1,
    )
    assert "checker.py" in report["text"]


GUESSING_GAME = """
    import sys
    secret = int(open(sys.argv[1]).read())
    for _, line in zip(range(7), sys.stdin):
        print("=" if int(line) == secret else "<" if secret < int(line) else ">", flush=True)
        if int(line) == secret:
            sys.exit({accept})
    print("not guessed", file=sys.stderr)
    sys.exit({reject})
"""
SEARCH = """
import os, sys, time
low, high = 1, 100
while True:
    print(guess := (low + high) // 2, flush=True)
    if (reply := input()) == "=":
        break
    low, high = (low, guess - 1) if reply == "<" else (guess + 1, high)
"""


def play(desk, solution, protocol="icpc", interactor=GUESSING_GAME):
    accept, reject = (42, 43) if protocol == "icpc" else (0, 1)
    desk.write("talk.py", interactor.format(accept=accept, reject=reject))
    desk.case("1", "37\n", None)
    flags = ["--interactor", "talk.py", "--checker-protocol", protocol, "-t", 0.4]
    return desk.first_case(solution, *flags, "--output-limit", 1)


@pytest.mark.parametrize(
    ("protocol", "solution", "verdict"),
    [
        ("icpc", SEARCH, "AC"),
        ("testlib", SEARCH, "AC"),
        ("testlib", "for _ in range(99): print(1); input()", "WA"),
        ("icpc", "import time; print('1\\n' * 9, flush=True); time.sleep(30)", "WA"),
        ("icpc", "print(1)", "WA"),
        ("icpc", "print(1); input(); 1 / 0", "RE"),
        ("icpc", SEARCH + "sys.exit(5)", "RE"),
        ("icpc", SEARCH + "while time.process_time() < 20: pass", "TLE"),
        ("icpc", SEARCH + "print('x' * 3_000_000)", "OLE"),
    ],
)
def test_the_verdict_whichever_side_ends_first(desk, protocol, solution, verdict):
    assert play(desk, solution, protocol)["verdict"] == verdict


def test_an_interactor_that_hangs_up_and_ends_later_has_still_rejected_first(desk):
    interactor = "import os, sys, time; input(); os.close(1); time.sleep(0.5); sys.exit({reject})"
    assert play(desk, "print(1); input()", interactor=interactor)["verdict"] == "WA"


def test_a_failed_interaction_shows_its_transcript(desk):
    text = play(desk, "for guess in range(99): print(guess); input()")["text"]
    assert "not guessed" in text
    assert "  solution > 6\ninteractor < >\n" in text


@pytest.mark.slow
def test_a_missing_flush_is_pointed_out(desk):
    desk.env["PYTHONUNBUFFERED"] = "1"  # it must not hide the bug
    interactor = "input(); raise SystemExit({accept})"  # and this crashes once we stop the solution
    case = play(desk, "import sys; print(50); sys.stdin.readline()", interactor=interactor)
    assert case["verdict"] == "TLE"
    assert "flush" in case["diagnosis"]


@pytest.mark.parametrize("interactor", ["1 / 0", "import time; time.sleep(60)"])
@pytest.mark.slow
def test_a_broken_interactor_is_the_problems_fault(desk, interactor):
    assert play(desk, SEARCH, interactor=interactor)["verdict"] == "JE"


def test_an_interactor_that_trips_over_a_crash_is_not_to_blame(desk):
    assert play(desk, "1 / 0", interactor="input()")["verdict"] == "RE"


def test_writing_to_a_file_by_mistake_is_pointed_out(desk):
    assert "output.txt" in desk.first_case("print(3, file=open('output.txt', 'w'))")["diagnosis"]


def test_a_testlib_checker_reads_the_interactors_log(desk):
    desk.problem(solution="print('hello')")
    desk.write("problems/add/interactor.py", "import sys; open(sys.argv[2], 'w').write(input())")
    desk.write(
        "problems/add/checker.py", "import sys; sys.exit('log: ' + open(sys.argv[2]).read())"
    )
    [case] = desk.report()["runs"][0]["cases"]
    assert (case["verdict"], case["message"]) == ("WA", "log: hello")


@pytest.mark.parametrize(
    ("passes", "solution", "verdict"),
    [
        (2, "import os; assert not os.listdir(); open('memo', 'w'); print(input()[::-1])", "AC"),
        (2, "print('lost')", "WA"),
        (1, "print(input()[::-1])", "JE"),
    ],
)
def test_several_passes(desk, passes, solution, verdict):
    desk.problem(toml=f'checker_protocol = "icpc"\npasses = {passes}', solution=solution)
    checker = """
        import os, sys
        state = sys.argv[3] + "state"
        if os.path.exists(state):
            sys.exit(42 if input() == "1 2" else 43)
        open(state, "w")
        open(sys.argv[3] + "nextpass.in", "w").write(sys.stdin.read())
        sys.exit(42)
    """
    desk.write("problems/add/checker.py", checker)
    assert verdicts(desk.report()) == {"sample/1": verdict}


@pytest.mark.parametrize(
    ("solution", "verdict", "words"),
    [
        ("print(sum(map(int, open('a.in').read().split())), file=open('a.out', 'w'))", "AC", ""),
        ("print(3)", "WA", "did not create a.out; it wrote to standard output"),
        (ADD, "RE", "EOFError"),
        ("open('a.out', 'w').write('x' * 3_000_000)", "OLE", ""),
    ],
)
def test_file_input_and_output(desk, solution, verdict, words):
    desk.problem(
        toml='input_file = "a.in"\noutput_file = "a.out"\noutput_limit = 1', solution=solution
    )
    [case] = desk.report()["runs"][0]["cases"]
    assert case["verdict"] == verdict
    assert words in case["message"]


def test_groups_score_and_depend_on_each_other(desk):
    toml = """
        [groups]
        easy = { points = 10 }
        each = { points = 30, scoring = "sum", requires = ["easy"] }
        least = { points = 20, scoring = "min" }
        whole = { points = 40, requires = ["each"] }
    """
    desk.problem(toml=toml, solution="print(input())")
    checker = "import sys; print('points', open(sys.argv[2]).read(), file=sys.stderr); sys.exit(7)"
    desk.write("problems/add/checker.py", checker)
    shares = {"sample/1": 1, "easy/1": 1, "each/1": 1, "each/2": 0.5, "each/3": 0}
    for name, share in (shares | {"least/1": 1, "least/2": 0.25, "whole/1": 1}).items():
        desk.case(name, f"{share}\n", folder="testdata/add")
    report = desk.report()
    [run] = report["runs"]
    assert [(group["name"], group["score"]) for group in run["groups"]] == [
        ("easy", 10),
        ("each", 15),
        ("least", 5),
        ("whole", 0),
    ]
    assert verdicts(report)["whole/1"] == "SKIP"
    assert "30 of 100 points" in report["text"]


SAYS = "import sys\nright = open(sys.argv[2]).read() == '3\\n'\n"


@pytest.mark.parametrize(
    ("if_right", "if_wrong"),
    [
        ("print('AC')", "print('WA')"),
        ("print('YES')", "print('NO')"),
        ("print('OK')", "print('WRONG\\nexpected 3')"),
        (
            "print('wrong answers: 0\\nWA: 0')",
            "print('read 4\\nWrong Answer: not 3', file=sys.stderr)",
        ),
        ("print('OK\\nfine\\n100')", "print('OK\\nhalf right\\n50')"),
    ],
)
def test_a_checker_that_gives_its_verdict_in_words(desk, if_right, if_wrong):
    desk.write("check.py", f"{SAYS}{if_right} if right else {if_wrong}")
    assert desk.first_case(ADD, "--checker", "check.py")["verdict"] == "AC"
    assert desk.first_case("print(4)", "--checker", "check.py")["verdict"] == "WA"


@pytest.mark.parametrize(
    ("line", "judge"),
    [
        ("print(float(right))", "CMS"),
        ("print(10 * right, file=open('score.log', 'w'))", "Cena"),
        (
            "if sys.argv[5:]: print(right * int(sys.argv[4]), file=open(sys.argv[5], 'w'))",
            "LemonLime",
        ),
        ("if sys.argv[4:]: print(float(right), file=open(sys.argv[4], 'w'))", "CCR-Plus"),
    ],
)
def test_a_checker_that_gives_a_score_in_another_way_accepts_nothing_wrong(desk, line, judge):
    desk.write("check.py", SAYS + line)
    case = desk.first_case("print(4)", "--checker", "check.py")
    assert case["verdict"] == "JE" and judge in case["message"]
