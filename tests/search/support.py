import json
from textwrap import dedent, indent

from judge.inputs.description import Description
from judge.inputs.generation import Generator
from judge.search.shrinking.passes import run_passes
from judge.search.shrinking.shrinker import Shrinker
from tests.search.statements import statement

SKETCH = """\
def describe(io):
    for _ in io.cases(1, 100):                 # a count line, then that many sub-cases
        n = io.int(1, 200_000, name="n")
        k = io.int(1, n, name="k")
        io.newline()
        io.ints(n, -10**9, 10**9, name="a")
"""


def source(body):
    return body if body.startswith("def ") else "def describe(io):\n" + indent(dedent(body), "    ")


def described(body):
    return Description(source(body), "input.py")


class Predicate:
    """An oracle that needs no process, and insists that every candidate is valid."""

    batch = 2

    def __init__(self, description, fails):
        self.description, self.fails = description, fails

    def first_failing(self, texts):
        assert [self.description.fault(text) for text in texts] == [None] * len(texts), texts
        return next((index for index, text in enumerate(texts) if self.fails(text)), None)

    def can_try(self, size):
        return True


def shrunk(description, text, fails, leaps=0):
    start = description.replay(description.read(text).draws)
    shrinker = Shrinker(Generator(description), Predicate(description, fails), start, leaps)
    return run_passes(shrinker).text


def stress(desk, solution, *flags, name="a.py", reference=None, description=None, runs=400):
    """The JSON report, with the exit status, the text report and the failing input added."""
    if reference:
        flags += ("--brute", desk.write("right.py", reference))
    if description:
        flags += ("--description", desk.write("shape.py", source(description)))
    if solution:
        desk.write(name, solution)
    flags += ("--runs", runs) if runs else ()
    done = desk.judge("stress", name, *flags, "--seed", 1, "--json", "-")
    report = json.loads(done.stdout) | {"status": done.returncode, "text": done.stderr}
    if report.get("input_file"):
        report["input"] = (desk.root / report["input_file"]).read_text()
    return report


def with_statement(desk, solution, text=None, **options):
    return stress(desk, solution, "--statement", desk.write("s.md", text or statement()), **options)
