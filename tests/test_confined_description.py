"""An input.py in the sandbox: it does what it does outside, and reaches nothing."""

import pickle
import re
from itertools import islice

import pytest

from judge.engine.session import Session
from judge.errors import JudgeError
from judge.inputs.chance import Scale
from judge.inputs.description import DescriptionSource
from judge.inputs.generation import Generator
from tests.search.support import source
from tests.support import ADD, REPOSITORY, needs_sandbox

pytestmark = needs_sandbox

EVERYTHING = """\
MODULUS = 7
UNREAD = ["a rule"]
def describe(io):
    io.favour(5, "x")
    for _ in io.cases(1, 3):
        n = io.int(3, 6, total=15)
        io.int(1, 9, total=90, of=lambda m: n * m)
        io.int(1, 50, where=io.is_prime)
        io.require(io.choice([(1, 2), 3.5, None]) != 3.5)
        io.real(0, 1, digits=2)
        io.newline()
        io.ints(n, 0, 9, total=100, sum=(1, None), counts={0: (0, 2)}, neighbours_differ=True)
        io.string((1, 5), "ab", first="c")
        io.brackets(4)
        io.blank_line()
        io.parents(n)
        io.grid(n, n, ".#", border="#")
        io.matrix(2, 2, 1, 5, symmetric=True, diagonal=0)
        io.points(3, 0, 20)
        io.polygon(3, 0, 20)
        io.graph(n, n, weight=[(1, 5), "RB"], reaches=[n])
        io.rows(n, lambda i: io.int(1, 8), distinct=True)
    for _ in io.until_end(0, 2, marker="0 0"):
        io.choices(2, ["yes", "no"])
"""
DOCUMENTED = re.findall(r"```python\n(.*?)```", (REPOSITORY / "docs/input.md").read_text(), re.S)


@pytest.fixture
def opened(tmp_path):
    def both(body, seconds=60):
        path = tmp_path / "input.py"
        path.write_text(body if "def describe" in body else source(body))
        with Session(1, sandbox=True) as session:
            confined = pickle.loads(pickle.dumps(session.description_source(path)))
        return (each.open(seconds) for each in (confined, DescriptionSource(path, None)))

    return both


@pytest.mark.parametrize("code", [EVERYTHING, *DOCUMENTED], ids=lambda code: str(len(code)))
@pytest.mark.slow
def test_it_invents_reads_and_refuses_as_it_does_outside(opened, code):
    def behaviour(description):
        generator = Generator(description)
        made = [generator.random(seed, Scale(1 + seed)) for seed in range(8)]
        again = [description.replay(description.read(each.text).draws[:-1]) for each in made]
        damaged = [each.text.replace("\n", " 1\n", 2) for each in made]
        texts = [each and each.text for each in (*made, *again)]
        return description.notes, texts, list(map(description.fault, damaged + texts[:8]))

    confined, free = map(behaviour, opened(code))
    assert confined == free
    assert all(confined[2][:8]) and not any(confined[2][8:])


@pytest.mark.parametrize(
    "body",
    [
        "io.int(1, 5)\nio.itn(1, 5)",
        "io.rows(2, lambda i:\n  1 // 0)",
        "io.int(1, 5, where=lambda x:\n  x.y)",
        "io.int(1, 5)\nio.require(False, 'never')",
        "io.int(1, 5)\nexit(3)",
        "io.int(1, 5)\nwhile True: pass",
        "io.int(1, 5",
    ],
)
def test_a_fault_has_the_same_message_and_line(opened, body):
    messages = []
    for skipped in (0, 1):
        with pytest.raises(JudgeError, match=r"input.py, line \d") as raised:
            try:
                description = next(islice(opened(body, 0.3), skipped, None))
            except JudgeError:
                assert body.endswith("5")
                raise
            Generator(description).random(0, Scale(1))
        messages.append(str(raised.value))
    assert messages[0] == messages[1]


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("import os; os._exit(0)", "it ended in the sandbox"),
        ("import os; os.write(3, b'nonsense\\n')", "it wrote to a file that is not its own"),
        ("while True: io.newline()", "still running after 0.5 s"),
        ("import time; held = b'x' * (200 << 20); time.sleep(5)", "needs more than 100 MiB"),
    ],
)
def test_it_is_started_again_after_trouble(opened, monkeypatch, trouble, message):
    monkeypatch.setattr("judge.inputs.confined.outside.MEMORY", 100 << 20)
    description = next(opened(f"if io.int(1, 2) == 2:\n    {trouble}", 0.5))
    with pytest.raises(JudgeError, match=message):
        description.read("2\n")
    assert description.fault("1\n") is None


def test_it_cannot_make_the_judge_hold_a_huge_row(opened):
    assert next(opened("io.ints(10**10, 1, 2)")).replay([]) is None


TOUCHES = """\
try:
    open({canary!r}, "w")
except OSError:
    pass
print("loaded \\x1b[2J")
def describe(io):
    for _ in io.cases(1, 3):
        io.ints(2, 1, 9)
"""
ADD_EACH = f"for _ in range(int(input())):\n    {ADD}"


@pytest.mark.parametrize(
    "command",
    [
        "add add --input testdata/add/sample/1.in --name again",
        "stress wrong/add.py --brute solutions/add.py",
        "run wrong/add.py",
        "shrink wrong/add.py --brute solutions/add.py --input testdata/add/sample/1.in",
        "gen add --count 2",
        "verify add",
        "export add --icpc add.zip",
        "grade class",
    ],
    ids=lambda command: command.split()[0],
)
def test_no_command_runs_it_outside(desk, command):
    desk.problem(solution=ADD_EACH)
    desk.case("sample/1", "2\n1 2\n3 4\n", "3\n7\n", folder="testdata/add")
    for folder in ("wrong", "class/ann"):
        desk.write(f"{folder}/add.py", ADD_EACH.replace("sum", "max"))
    desk.write("problems/add/input.py", TOUCHES.format(canary=str(desk.root / "canary")))
    done = desk.judge(*command.split(), "--sandbox")
    assert not (desk.root / "canary").exists()
    assert command == "grade class" or "loaded ?[2J" in done.stderr, done.stderr
