"""A search that can check no answer ends with tiny examples, and the user can correct one."""

import json
import os
from itertools import islice

import pytest

from judge.engine.session import Session
from judge.inputs.fields import RecordedInput
from judge.model import Problem, Target
from judge.search.brief import Brief
from judge.search.examples import Example
from judge.search.examples.choosing import Run, most_different_first
from judge.search.examples.effort import is_easy_input, is_easy_output
from judge.search.examples.traits import Trait, traits_of
from judge.search.examples.watching import Behaviour, Watcher
from judge.search.trying import Trier
from tests.search.statements import RIGHT
from tests.search.support import source, stress, with_statement
from tests.support import needs, needs_sandbox, posix_only

slow = pytest.mark.slow

DOUBLES = "print(2 * int(input()))"
ONE_TO_THREE = "io.int(1, 3)"
# Each prints 0 whatever the input, but loops that many times, and takes a branch on 7.
LOOPS = {
    "a.py": "import sys\nn = int(input())\nfor i in range(n):\n    if n == 7:\n"
    "        print(i, file=sys.stderr)\nprint(0)\n",
    "a.cpp": '#include <cstdio>\nint main() { int n; scanf("%d", &n); for (int i = 0; i < n; i++)'
    ' if (n == 7) fprintf(stderr, "%d", i); puts("0"); }',
}


@pytest.mark.parametrize(
    ("text", "is_easy"),
    [
        ("5\n1 -100 3 4 100\n", True),
        ("1 " * 12, True),
        ("1 " * 13, False),
        ("3 3\n#.#\n...\n##.\n", True),
        ("a" * 25, False),
        ("9\n101101011\n", True),
        ("2\n1000000000 3\n", True),
        ("1000000000 200000\n", False),
        ("999999937\n", False),
        ("2024 365\n", True),
        ("9999 3\n1 3 4\n", False),
        ("512 733 218 904\n", False),
        ("9" * 5000, False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_small_enough(text, is_easy):
    assert is_easy_input(text) == is_easy


def test_a_large_value_must_leave_the_output_easy():
    assert is_easy_output("1000000000 3", "1000000003\n")
    assert not is_easy_output("1000000000 3", "716070898\n")
    assert not is_easy_output("50", "1\n" * 50)


def test_a_common_answer_of_zero_is_shown_beside_outputs_that_are_all_rare():
    def run(number):
        text, output = f"{number}\n", f"{max(number, 0)}\n"
        traits = traits_of(RecordedInput(text, []), Behaviour(output, {}))
        return Run(Example(text, output), traits)

    chosen = most_different_first([run(number) for number in range(50, -50, -1)], [])
    assert any(int(example.input) < 0 for example in islice(chosen, 3))


def test_a_run_unlike_the_samples_and_the_earlier_ones_comes_first():
    def run(name, *places, oddities=0):
        return Run(Example(name, ""), frozenset(Trait("place", each) for each in places), oddities)

    runs = [run("known", 1, 2), run("twin", 3, 4), run("twin", 3, 4), run("odd", 5, oddities=3)]
    chosen = most_different_first([*runs, run("rare", 6)], [run("sample", 1, 2)])
    assert [example.input for example in chosen] == ["twin", "rare", "known", "twin", "odd"]


@slow
@posix_only
@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=needs_sandbox)])
@pytest.mark.parametrize("name", ["a.py", pytest.param("a.cpp", marks=needs("g++"))])
def test_the_places_reached_tell_equal_outputs_apart(desk, monkeypatch, name, sandbox):
    monkeypatch.setenv("PATH", desk.env["PATH"])
    target = Target(Problem("a"), desk.write(name, LOOPS[name]))
    with Session(2, sandbox) as session:
        watcher = Watcher(Trier(session, Brief(target)))
        session.builder.close()  # waits for the build that counts
        five, again, six, seven = (watcher.watch(f"{n}\n") for n in (5, 5, 6, 7))
    assert five.output == seven.output == "0\n" and five == again
    assert 5 in five.places.values() and five.places != six.places
    assert seven.places.keys() - six.places.keys()


@slow
def test_the_examples_are_tiny_new_and_truly_the_solutions(desk):
    report = with_statement(desk, RIGHT, runs=5)
    assert (report["status"], report["found"]) == (0, False)
    inputs = [example["input"] for example in report["examples"]]
    assert 0 < len(set(inputs)) == len(inputs) <= 12 and "4\n-1 4 -2 7\n" not in inputs
    for example in report["examples"]:
        n, *values = map(int, example["input"].split())
        best = max(sum(values[start:end]) for end in range(n + 1) for start in range(end))
        assert n == len(values) < 12 and example["output"] == f"{best}\n"
    assert "add a.py --input INPUT --output ANSWER" in report["text"]


@slow
def test_there_are_none_where_answers_were_compared(desk):
    assert stress(desk, DOUBLES, reference=DOUBLES, description=ONE_TO_THREE)["examples"] == []


@slow
def test_samples_and_what_a_validator_rejects_are_left_out(desk):
    desk.problem("double", solution=DOUBLES)
    desk.case("sample/1", "1\n", "2\n", folder="testdata/double")
    desk.write("problems/double/input.py", source(ONE_TO_THREE))
    desk.write("problems/double/validator.py", "assert int(input()) != 2")
    report = stress(desk, None, name="solutions/double.py")
    assert report["examples"] == [{"input": "3\n", "output": "6\n"}]


@slow
def test_each_example_has_one_sub_case(desk):
    solution = "for _ in range(int(input())): print(2 * int(input()))"
    description = "for _ in io.cases(1, 100):\n    io.int(1, 50)\n    io.newline()"
    examples = stress(desk, solution, description=description, runs=5)["examples"]
    assert {example["input"].split()[0] for example in examples} == {"1"}


@slow
def test_a_generator_serves_if_its_inputs_are_small(desk):
    flags = ("--generator", desk.write("gen.py", "import sys; print(int(sys.argv[1]) % 2 + 4)"))
    examples = stress(desk, DOUBLES, *flags, runs=2)["examples"]
    assert examples[-1] == {"input": "5\n", "output": "10\n"}
    desk.write("gen.py", "print(123456789)")
    report = stress(desk, DOUBLES, *flags, runs=1)
    assert report["examples"] == [] and "small enough" in report["text"]


@slow
def test_a_crash_that_only_the_examples_meet_is_a_find(desk):
    flags = ("--generator", desk.write("gen.py", "import sys; print(int(sys.argv[1]) - 2)"))
    report = stress(desk, "print(6 // int(input()))", *flags, runs=1)
    assert (report["status"], report["verdict"], report["input"]) == (1, "RE", "0\n")


@slow
@posix_only
@pytest.mark.parametrize(
    ("typed", "answer"),
    [("\n", None), ("\x04", None), ("1\n2\n\n\n", None), ("13\nx\n1\n5\n6\n\n", "5\n6\n")],
)
def test_an_example_that_is_marked_as_wrong_becomes_a_case(desk, typed, answer):
    import pty

    desk.write("a.py", DOUBLES)
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    flags = ("--description", desk.write("shape.py", source("io.int(1, 1)")), "--runs", 1)
    process = desk.start("stress", "a.py", *flags, "--json", "r.json", stdin=theirs, stderr=theirs)
    process.communicate()
    os.close(ours), os.close(theirs)
    report = json.loads((desk.root / "r.json").read_text())
    assert process.returncode == report["found"] == (answer is not None)
    if answer:
        assert (desk.root / report["answer_file"]).read_text() == answer
        assert desk.report("a.py")["runs"][0]["verdict"] == "WA"
    else:
        assert not list(desk.root.rglob("*.in"))
