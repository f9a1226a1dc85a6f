import json
import math

import pytest

from judge.inputs.description import Description
from judge.inputs.generation import Generator
from judge.inputs.scaling import Scaling
from judge.search.growth import fit

SIZES = [1 << power for power in range(15)]


@pytest.mark.parametrize(
    ("cost", "name"),
    [
        (math.sqrt, "slower than linear"),
        (lambda n: n, "about linear"),
        (lambda n: n * math.log2(n + 1), "about linear"),
        (lambda n: n**1.5, "between linear and quadratic"),
        (lambda n: n * n + 500 * n, "quadratic"),
    ],
)
def test_a_trend_is_named_whatever_the_start_costs(cost, name):
    trend = fit([(n, 0.04 + cost(n) / cost(SIZES[-1])) for n in SIZES], 0.01, 4 * SIZES[-1])
    assert trend.name == name
    assert trend.at_bound == pytest.approx(cost(4 * SIZES[-1]) / cost(SIZES[-1]), rel=0.3)


def test_noise_is_no_trend():
    assert fit([(n, 0.02 + 0.004 * (n % 3)) for n in SIZES], 0.01, SIZES[-1]) is None


@pytest.mark.parametrize(
    ("body", "size", "start"),
    [
        (
            "n = io.int(1, 900); q = io.int(1, 90); io.newline(); io.ints(n + q, 1, 9)",
            100,
            "100 10",
        ),
        (
            "n = io.int(1, 900); k = io.int(1, n); io.newline(); io.ints(n + k, 1, 9)",
            100,
            "100 100",
        ),
        ("io.int(1, 10**12)", 1000, "1000"),
        ("for _ in io.cases(1, 7): io.int(1, 10**9)", 1000, "7"),
    ],
)
def test_all_sizes_shrink_together(body, size, start):
    generator = Generator(Description(f"def describe(io):\n    {body}", "input.py"))
    scaling = Scaling(generator, next(generator.largest(1)), 1)
    assert scaling.at(size).split("\n")[0] == start


def test_a_window_is_also_tried_at_half_of_the_size():
    body = "n = io.int(1, 900); io.int(1, n, name='k'); io.newline(); io.ints(n, 1, 9)"
    generator = Generator(Description(f"def describe(io):\n    {body}", "input.py"))
    [halfway] = (each for each in generator.largest(1) if each.shape == "k halfway")
    assert halfway.text.startswith("900 450\n")
    assert Scaling(generator, halfway, 1).at(100).startswith("100 50\n")


def test_a_forbidden_shape_is_not_made_at_full_size():
    code = (
        "def describe(io):\n a = io.ints((2, 900), 1, 9)\n SEEN.append(a)\n io.require(max(a) > 1)"
    )
    seen = []
    generator = Generator(Description(code, "input.py", {"SEEN": seen}))
    assert "all equal, least" not in [each.shape for each in generator.largest(1)]
    assert [9] * 900 in seen and [1] * 900 not in seen


def test_growth_is_drawn_and_reported(desk):
    """By memory, which the load on the machine does not disturb."""
    desk.write("input.py", "def describe(io):\n    io.string(io.int(1, 8000, name='n'), 'a')")
    desk.write("a.py", "table = b'xxx' * int(input().split()[0]) ** 2")
    done = desk.judge("stress", "a.py", "--max", "-t", 20, "--json", "-")
    [growth] = json.loads(done.stdout)["growth"]
    assert (growth["variable"], growth["bound"]) == ("n", 8000)
    assert growth["memory"]["name"] == "quadratic"
    assert "1024 MiB │" in done.stderr and "memory is quadratic (n²" in done.stderr
