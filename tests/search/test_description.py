import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.errors import JudgeError
from judge.inputs.chance import Scale
from judge.inputs.description import Description, DescriptionSource
from judge.inputs.files import read_input
from judge.inputs.generation import Generator
from tests.search.support import SKETCH, described, shrunk
from tests.support import REPOSITORY

SIZE = "n = io.int(1, 9, name='n'); io.newline(); "
GRAPH = "n = io.int(1, 9); m = io.int(0, 12); io.graph(n, m"
TOTAL = "for _ in io.cases(1, 9): io.ints(io.int(1, 9, total=10, name='n'), 0, 5)"
MARKER = "for _ in io.until_end(1, 2, marker='0 0'): io.int(1, 5); io.int(1, 5)"
FAULTS = [
    (SKETCH, "1\n4 9\n1 2 3 4\n", "line 2: k = 9, must be 1..4"),
    (SKETCH, "1\n3 1\n1 2\n", "line 3: a has 2 values, must have 3"),
    (SKETCH, "1\n1 1\n1 2\n", "line 3: '2' follows a, where the line must end"),
    (SKETCH, "1\n1\n1\n1\n", "line 2: the line ends before k"),
    (SKETCH, "2\n1 1\n1\n", "line 4: the input ends before n"),
    (SKETCH, "1\n1 1\n1\n\n7\n", "line 5: '7' is extra, the input must end"),
    (SKETCH, "1\n2 1\n1 2000000000\n", "line 3: a[2] = 2000000000, must be -1000000000..10"),
    (SKETCH, "1\n1\u00a01\n1\n", "line 2: U+00A0 looks like a blank"),
    ("io.int(1, 20)", "1_0", "line 1: value = '1_0', must be an integer in 1..20"),
    ("io.real(0, 1, digits=2)", "0.125", "line 1: value = '0.125', must be a number in 0.00..1.00"),
    ("io.reals(2, -1, 1, digits=1)", "-1.1 0", "line 1: array[1] = -1.1, must be -1.0..1.0"),
    ("io.choice(['add', 'ask'], name='op')", "ADD", "line 1: op = 'ADD', must be one of add, ask"),
    ("io.string((1, 3), 'ab', name='s')", "abab", "line 1: s has length 4, must be 1..3"),
    ("io.string((1, 30), 'ab ', name='s')", "ab  bc", "line 1: s[6] = 'c', must be one of a, b"),
    (SIZE + "io.grid(n, 2, '.#')", "2\n.#\n#\n", "line 3: row has length 1, must be 2"),
    ("io.ints((0, 5), 1, 9, sorted=True)", "1 3 2", "line 1: array[3] = 2 follows array[2] = 3"),
    (SIZE + "io.permutation(n, name='p')", "3\n2 1 2", "line 2: p[3] = 2 repeats p[1], must be"),
    (SIZE + "io.tree(n)", "4\n1 2\n2 1\n3 4\n", "line 3: edge 2 1 closes a cycle"),
    (SIZE + "io.tree(n, weight='01')", "2\n1 2 2\n", "line 2: label = '2', must be one of 0, 1"),
    (
        SIZE + "io.tree(n, weight=(1, 99), distinct_weights=True)",
        "3\n1 2 6\n2 3 6\n",
        "line 3: weight[2] = 6 repeats weight[1], must be distinct",
    ),
    (
        SIZE + "io.parents(n)",
        "4\n1 4 3\n",
        "line 2: vertex 3 is its own ancestor, parents must form a tree",
    ),
    (
        SIZE + "io.grid(n, n, '.#', border='#')",
        "3\n###\n#..\n###\n",
        "line 4: row must have only '#' on its border",
    ),
    (
        "for _ in io.cases(1, 9): io.ints(2, 0, 9, total=20)",
        "2\n9 9\n1 2\n",
        "line 3: array adds up to 3, must add up to at most 2",
    ),
    (SIZE + "io.tree(n, weight=(1, 5))", "2\n1 2 6\n", "line 2: weight = 6, must be 1..5"),
    (GRAPH + ")", "3 2\n1 2\n2 1\n", "line 3: edge 2 1 is repeated"),
    (GRAPH + ", simple=False)", "3 2\n1 1\n", "line 3: graph has 1 edge, must have 2"),
    (GRAPH + ", connected=True)", "3 1\n1 2\n", "line 2: graph has 2 parts, must be connected"),
    (GRAPH + ", directed=True, acyclic=True)", "2 2\n1 2\n2 1\n", "line 3: edge 2 1 is on a cycle"),
    (TOTAL, "2\n2 0 0\n9 0", "line 3: n adds up to 11, must be at most 10"),
    (MARKER, "1 1\n", "line 2: the input ends before the closing '0 0'"),
    (MARKER, "1 1\n1 1\n1 1\n0 0", "line 3: items: more than 2, must be 1..2"),
    (
        "io.string((1, 9), 'ab', first='X', name='s')",
        "XaX",
        "line 1: s[3] = 'X' is not allowed there",
    ),
    (
        "io.string((1, 9), '01', first='1', last='01', name='s')",
        "0",
        "line 1: s[1] = '0' is not allowed",
    ),
    ("io.int(2, 99, where=io.is_prime, name='p')", "91", "line 1: p = 91 is not allowed"),
    (
        SIZE + "io.ints(n, 0, 99, where=lambda a: a % 2, distinct=True)",
        "2\n1 4",
        "line 2: array = 4 is not",
    ),
    (SIZE + "io.ints(n, 0, 9, sum=n)", "2\n1 2", "line 2: array adds up to 3, must add up to 2"),
    (
        SIZE + "io.ints(n, 1, 2, neighbours_differ=True)",
        "2\n1 1",
        "line 2: array[2] repeats array[1]",
    ),
    (
        "io.string((1, 9), 'ab', counts={'b': (1, None)})",
        "aa",
        "line 1: string has 0 of 'b', must have at least 1",
    ),
    (
        SIZE + "io.grid(n, 2, '.#S', counts={'S': 1})",
        "2\nS.\n.S",
        "line 3: row has 2 of 'S', must have 1",
    ),
    (
        SIZE + "io.matrix(n, 2, 1, 2 * n, distinct=True)",
        "2\n1 2\n3 1",
        "line 3: row[4] = 1 repeats row[1]",
    ),
    ("io.brackets((2, 30))", "())(", "line 1: brackets is not balanced"),
    (
        SIZE + "io.rows(n, lambda i: (io.int(1, 3), io.int(1, 3)), distinct=True)",
        "2\n1 2\n1 2",
        "line 3: this row repeats",
    ),
    (SIZE + "io.tree(n, ordered=True)", "2\n2 1", "line 2: edge 2 1 must begin with its smaller"),
    (GRAPH + ", simple=False, loops=False)", "3 1\n1 1\n", "line 2: edge 1 1 is a loop"),
    (
        "for _ in io.cases(1, 3): io.int(1, 9, total=20, of=lambda n: n * n, name='n')",
        "2\n4\n3",
        "line 3: n adds up to 25",
    ),
    (
        SIZE + "io.tree(n, weight=[(1, 5), (7, 8)])",
        "2\n1 2 5 5",
        "line 2: weight = 5, must be 7..8",
    ),
    (SIZE + "io.tree(n, degree=2)", "4\n1 2\n1 3\n1 4", "line 4: vertex 1 has 3 edges, must"),
    (GRAPH + ", degree=2)", "4 3\n1 2\n1 3\n1 4", "line 4: vertex 1 has 3 edges, must"),
    (GRAPH + ", directed=True, reaches=[n])", "2 1\n2 1", "line 2: graph has no path from 1 to 2"),
    (GRAPH + ", directed=True, reaches=range(1, n + 1))", "3 1\n1 3", "line 2: graph has no path"),
    (
        SIZE + "io.ints(2 * n, 1, n, counts=dict.fromkeys(range(1, n + 1), 2))",
        "2\n1 1 1 2",
        "line 2: array has 3 of '1', must have 2",
    ),
    (
        SIZE + "io.matrix(n, n, 1, 9, symmetric=True, diagonal=0)",
        "2\n0 1\n2 0",
        "line 3: row has '2' in row 2, column 1",
    ),
    (
        SIZE + "io.grid(n, n, 'ox', diagonal='-')",
        "2\n--\no-",
        "line 3: row has '-' in row 1, column 2",
    ),
    (
        SIZE + "io.points(n, -9, 9)",
        "3\n0 0\n2 2\n1 1",
        "line 4: point 3 repeats an earlier one, or",
    ),
    ("io.polygon(io.int(3, 9), -9, 9)", "3\n0 0\n0 1\n1 0", "line 4: polygon is not a convex"),
    (
        "io.polygon(5, -9, 9, clockwise=True)",
        "0 5\n3 -4\n-5 2\n5 2\n-3 -4",
        "line 5: polygon is not a convex",
    ),
    ("io.int(1, 10**5000)", "0", "line 1: value = 0, must be 1..(5,001 digits)"),
    ("io.require(io.int(1, 9) % 2, 'n must be odd')", "4", "line 1: n must be odd"),
]
BODIES = sorted({body for body, _, _ in FAULTS})


def validate(description, case):
    return DescriptionSource(description, None).open().fault(read_input(case))


@cache
def generator(body):
    return Generator(described(body))


@pytest.mark.parametrize(("body", "text", "message"), FAULTS)
def test_a_fault_names_its_line_and_bound(body, text, message):
    assert described(body).fault(text).startswith(message)


@pytest.mark.parametrize("body", BODIES)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), size=st.integers(1, 8))
@pytest.mark.slow
def test_generated_inputs_are_valid_and_stay_so_while_shrinking(body, seed, size):
    description, sample = generator(body).description, generator(body).random(seed, Scale(size))
    assert description.fault(sample.text) is None
    assert description.replay(description.read(sample.text).draws).text == sample.text
    half = len(sample.text) // 2
    assert len(shrunk(description, sample.text, lambda text: len(text) >= half, leaps=3)) >= half


@given(st.sampled_from(BODIES), st.text("0123 \n\n-.ab#", max_size=20))
def test_any_text_is_accepted_or_faulted_by_line(body, text):
    assert re.match(r"line \d+: |None", str(generator(body).description.fault(text)))


def test_largest_inputs_reach_the_bounds_in_each_shape():
    body = """
    for _ in io.cases(1, 10):
        n = io.int(2, 50, total=50)
        io.newline()
        io.ints(n, 1, 999)
        io.tree(n)
    """
    shapes = {each.shape: each.text for each in generator(body).largest(1)}
    assert not any(map(described(body).fault, shapes.values()))
    values = list(map(int, shapes["sorted"].splitlines()[2].split()))
    assert len(values) == 50 and values == sorted(values)
    assert shapes["all equal, largest"].splitlines()[2].split() == ["999"] * 50
    assert shapes["path"].splitlines()[3:] == [f"{v} {v + 1}" for v in range(1, 50)]
    assert shapes["star"].splitlines()[3:] == [f"1 {v}" for v in range(2, 51)]
    assert shapes["many sub-cases"].startswith("10\n5\n")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def describe(io)\n", "input.py, line 1: SyntaxError"),
        ("def describe(io):\n\n  io.itn(1, 2)\n", "line 3: io has no 'itn'; did you mean 'int'?"),
        ("def describe(io):\n  io.int(1)\n", "line 2: TypeError: io.int() missing"),
        ("def describe(io):\n  io.int(1, 2.5)\n", "line 2: TypeError: expected a whole number"),
        ("def describe(io):\n  while True: len('')\n", "line 2: TimeoutError: still running"),
        ("def describe(io):\n  io.require(False, 'no')\n", "line 2: no valid input in 300"),
        ("import sys\nsys.exit(3)\n", "input.py, line 2: SystemExit"),
        ("", "input.py: it must define a function describe(io)"),
    ],
)
def test_a_broken_description_gives_one_message(code, message):
    with pytest.raises(JudgeError, match=re.escape(message)):
        Generator(Description(code, "input.py", cpu_seconds=0.2)).random(1, Scale(1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_read_alike_however_saved(desk, encoding):
    description = desk.write("input.py", SKETCH.replace("\n", "\r\n").encode(encoding))
    assert not validate(description, desk.write("a", "1\r\n\r\n2 1 \r\n3\t4".encode(encoding)))


@pytest.mark.parametrize("path", sorted(REPOSITORY.glob("problems/*/input.py")), ids=str)
def test_shipped_cases_fit_their_descriptions(path):
    cases = list((REPOSITORY / "testdata" / path.parent.name).rglob("*.in"))
    assert cases and not any(validate(path, case) for case in cases)
