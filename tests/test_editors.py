"""What an editor or a script reads: places in the source, and the event stream."""

import ast
import enum
import importlib
import json
import re
import types
import typing
from collections.abc import Mapping, Sequence
from pathlib import Path

import pytest

from judge import events
from judge.report.event_lines import EventLines
from judge.search.events import StressProgress
from judge.search.summary import Summary
from tests.support import ADD, needs

PLACE = r"(?m)^(\S[^:\n]*):(\d+):(\d+): (.+)$"
FAULTS = [
    ("gcc", "a.c", "int main() {\n\t\tint x = y;\n}\n", (2, 11), "undeclared"),
    ("gcc", "a.c", "int main() {\n  int *volatile p = 0;\n  return 1 + *p;\n}\n", (3, 14), "null pointer"),
    ("g++", "a.cpp", "#include <vector>\nint main() {\n  return std::vector<int>().at(3);\n}\n", (3, 3), "(which is 0)"),
    ("python3", "a b.py", "def f():\n    x = (1 +* 2)\n", (2, 13), "SyntaxError"),
    ("python3", "a.py", "def f():\n\treturn [][0]\nf()\n", (2, 2), "IndexError: list index"),
    ("javac", "a.java", 'class A {\n\tint x = "s";\n}\n', (2, 10), "cannot be converted to int"),
    ("javac", "a.java", "public class Main {\n  public static void main(String[] a) {\n    a[2] = null; }\n}\n", (3, 5), "for length 0"),
    ("rustc", "a b.rs", 'fn main() {\n    let x: i32 = "a";\n}\n', (2, 18), "mismatched types"),
    ("rustc", "a b.rs", 'fn main() {\n    let v = vec![1];\n    println!("{}", v[1]);\n}\n', (3, 21), "the index is 1"),
]  # fmt: skip


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def of_type(kind, stream):
    return [record for record in stream if record["type"] == kind]


@pytest.mark.parametrize("command", ["run", "stress"])
@pytest.mark.parametrize(
    ("name", "source", "place", "words"),
    [
        pytest.param(
            *fault,
            marks=[needs(tool), *[pytest.mark.slow] * (tool != "python3")],
            id=f"{tool} {fault[-1]}",
        )
        for tool, *fault in FAULTS
    ],
)
def test_a_fault_is_placed_in_the_users_file(desk, command, name, source, place, words):
    desk.problem()
    path = desk.write(f"src/{name}", source).relative_to(desk.root)
    done = desk.judge(command, path, "--problem", "add", "--events", "-")
    [(file, line, column, message)] = re.findall(PLACE, done.stderr)
    assert (file, int(line), int(column)) == (str(path), *place)
    assert words in message
    assert of_type("location", records(done.stdout)) == [
        {"type": "location", "file": file, "line": place[0], "column": place[1], "message": message}
    ]


def test_a_run_as_events(desk):
    desk.problem(solution="import sys\nsys.stderr.write('x' * 10**6)\nprint('4' * 10**6)")
    done = desk.judge("run", "add", "--events", "-", "-v")
    stream = [each for each in records(done.stdout) if not each["type"].startswith("build")]
    kinds = [each["type"] for each in stream if each["type"] != "other"]
    assert kinds == ["start", "run_started", "case", "run_finished", "runs_finished"]
    [case] = of_type("case", stream)
    assert (case["name"], case["verdict"], done.returncode) == ("sample/1", "WA", 1)
    assert len(done.stdout) < 10_000


def test_a_search_as_events(desk):
    desk.problem(solution="a, b = map(int, input().split())\nprint(a + b - (a > 6))")
    desk.write("problems/add/brute.py", ADD)
    desk.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 10, 2)")
    assert desk.judge("stress", "add", "--generator", "gen.py", "--events", "e").returncode == 1
    stream = records((desk.root / "e").read_text())
    [failure], [saved] = of_type("failure", stream), of_type("saved", stream)
    assert (failure["verdict"], failure["certainty"]) == ("WA", "proved")
    assert int(failure["input"].split()[0]) > 6
    assert (desk.root / saved["input_file"]).read_text() == failure["input"]


def test_events_come_while_the_command_still_runs(desk):
    desk.problem()
    with desk.start("run", "--watch", "--events", "-") as process:
        try:
            stream = map(json.loads, process.stdout)
            assert next(each for each in stream if each["type"] == "runs_finished")["ok"]
            desk.write("solutions/add.py", "print(4)")
            assert not next(each for each in stream if each["type"] == "runs_finished")["ok"]
        finally:
            process.terminate()


def test_events_replace_only_earlier_events(desk):
    desk.problem()
    notes = desk.write("notes.txt", "mine")
    assert "would be replaced" in desk.judge("run", "--events", "notes.txt").stderr
    assert notes.read_text() == "mine"
    assert "cannot both" in desk.judge("run", "--events", "-", "--json", "-").stderr
    assert desk.judge("run", "--events", "e").returncode == 0
    assert desk.judge("run", "gone.py", "--events", "e").returncode == 2
    start, error = records((desk.root / "e").read_text())
    assert (start, error["type"]) == ({"type": "start", "version": 1}, "error")
    assert "gone.py" in error["message"]


def members_of_the_union():
    """As the type checker sees it."""
    module = ast.parse(Path(events.__file__).read_text())
    [checked] = [node for node in module.body if isinstance(node, ast.If)]
    names = dict(vars(events))
    exec(compile(ast.Module(checked.body, []), "events", "exec"), names)
    return typing.get_args(names["Event"])


def example(hint):
    """A value of this type, with something in each of its parts."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return arguments[0]
    if origin in (typing.Union, types.UnionType):
        return example(arguments[0])
    if origin in (tuple, list, Sequence):
        return tuple(example(each) for each in arguments if each is not ...)
    if origin in (dict, Mapping):
        return {}
    if hasattr(hint, "_fields"):
        names = vars(importlib.import_module(hint.__module__)) | {"Summary": Summary}
        return hint(*map(example, typing.get_type_hints(hint, names).values()))
    if isinstance(hint, enum.EnumType):
        return next(iter(hint))
    return {str: "\udcff\n" * 10**4, Path: Path("a"), int: 1, float: 0.5, bool: True}.get(hint)


@pytest.mark.parametrize("kind", members_of_the_union(), ids=lambda kind: kind.__name__)
def test_every_event_is_a_short_line_of_a_documented_type(kind):
    try:
        event = example(kind)
    except NameError:  # a field's type is known only to the type checker
        event = kind(*[None] * len(kind._fields))
    lines = []
    EventLines(lines.append)(event)
    manual = "".join(
        page.read_text("utf-8") for page in Path(__file__).parents[1].glob("docs/*.md")
    )
    assert len(lines) > 1
    for line in lines:
        assert line.isascii() and line.count("\n") == 1 and len(line) < 100_000
        assert f"`{json.loads(line)['type']}`" in manual


def test_progress_is_throttled():
    lines = []
    listener = EventLines(lines.append)
    for runs in range(1000):
        listener(StressProgress(runs))
    assert 1 < len(lines) < 100


def test_help_groups_the_commands(desk):
    groups = desk.judge("--help").stdout.split("\n\n")
    [teaching] = [group for group in groups if group.startswith("to set problems")]
    assert re.findall(r"(?m)^  (\w+)", teaching) == ["gen", "verify", "export", "grade"]
