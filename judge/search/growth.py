"""How a solution's time and memory grow with the size of the input."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import linear_regression
from typing import NamedTuple

from judge.inputs.scaling import Scaling
from judge.model import MIB, Limits, Verdict
from judge.search.judging import OVER_LIMIT, InputJudge

# A smaller rise is noise. Memory below the size of the launcher is only estimated.
_LEAST_SECONDS, _LEAST_BYTES = 0.01, 12 * MIB
_LEAST_SPREAD = 2.5  # between the readings that a trend rests on
_CLEAR = 4  # times the noise, which the last rise must reach
_WORTH_REPEATING = 0.3  # seconds; a shorter run is made twice, since a busy machine distorts it
_FITTED = 4  # readings; the last ones, since terms of lower order fade
_STEEPEST_STEP = 8  # a cubic one; a greater leap between two short runs may be noise
_MOST_REFINEMENTS = 6
# Each name holds up to this exponent. Timing cannot tell a logarithm from the effects of caches.
_CLASSES = (
    (0.3, "barely growing", "log {n}"),
    (0.7, "slower than linear", "√{n}"),
    (1.35, "about linear", "{n} or {n} log {n}"),
    (1.65, "between linear and quadratic", "{n}√{n}"),
    (2.5, "quadratic", "{n}²"),
    (3.5, "cubic", "{n}³"),
    (math.inf, "worse than cubic", "{n}⁴ or 2^{n}"),
)


class Reading(NamedTuple):
    size: int
    input_bytes: int
    seconds: float
    memory_bytes: int
    verdict: Verdict
    finished: bool


class Trend(NamedTuple):
    """Beyond its cost on a tiny input, the amount is proportional to size ** exponent."""

    exponent: float
    at_bound: float

    @property
    def name(self) -> str:
        return next(name for most, name, _ in _CLASSES if self.exponent < most)

    def formula(self, variable: str) -> str:
        return next(form for most, _, form in _CLASSES if self.exponent < most).format(n=variable)


class Growth(NamedTuple):
    shape: str
    variable: str
    bound: int
    limits: Limits
    readings: tuple[Reading, ...]
    time: Trend | None  # None: it rose too little to tell
    memory: Trend | None
    input: Trend | None


def measure_growth(judge: InputJudge, scaling: Scaling, shape: str) -> Growth | None:
    """Climb towards the bound, and stop before a run that would exceed the time limit."""
    limits, readings = judge.built.allowed, list[Reading]()

    def take(size: int) -> None:
        if (text := scaling.at(size)) is None:
            return
        runs = [judge.run(text)]
        if runs[0].seconds < _WORTH_REPEATING:
            runs.append(judge.run(text))
        result = min(runs, key=lambda each: each.seconds).result
        if run := result.execution:
            memory = max(
                each.result.execution.memory_bytes for each in runs if each.result.execution
            )
            finished = not (run.stopped or run.exit_code)
            readings.append(
                Reading(size, len(text), run.cpu_seconds, memory, result.verdict, finished)
            )
            readings.sort()

    halvings = scaling.bound.bit_length() - 1
    while halvings >= 0 and not _is_high_enough(readings, limits):
        take(scaling.bound >> halvings)
        halvings -= 1 if _rising_times(readings) or halvings < 4 else 2
    for _ in range(_MOST_REFINEMENTS):
        if size := _missing_size(readings):
            take(size)
    if len(readings) < 3:
        return None
    done = [reading for reading in readings if reading.finished]
    trends = (
        fit([(r.size, r.seconds) for r in done], _LEAST_SECONDS, scaling.bound),
        fit([(r.size, r.memory_bytes) for r in done], _LEAST_BYTES, scaling.bound),
        fit([(r.size, r.input_bytes) for r in done], 100, scaling.bound),
    )
    return Growth(shape, scaling.name, scaling.bound, limits, tuple(readings), *trends)


def fit(points: Sequence[tuple[int, float]], noise: float, bound: int) -> Trend | None:
    """A straight line through the logarithms of the sizes and of the rises."""
    rises = _rises(points, noise)[-_FITTED:]
    if len(rises) < 2 or rises[-1][1] < max(_LEAST_SPREAD * rises[0][1], _CLEAR * noise):
        return None
    sizes, amounts = ([math.log(value) for value in column] for column in zip(*rises, strict=True))
    exponent = linear_regression(sizes, amounts).slope
    size, rise = rises[-1]
    factor = math.exp(min(exponent * math.log(bound / size), 500))  # more would overflow
    return Trend(exponent, points[-1][1] + rise * (factor - 1))


def _rises(points: Sequence[tuple[int, float]], noise: float) -> list[tuple[int, float]]:
    """The last points, as long as they stand clearly above the least, by how much they do."""
    base = min((amount for _, amount in points), default=0)
    rises: list[tuple[int, float]] = []
    for size, amount in reversed(points):
        if amount - base < max(noise, base / 2):
            break
        rises.insert(0, (size, amount - base))
    return rises


def _rising_times(readings: Sequence[Reading]) -> list[tuple[int, float]]:
    return _rises([(r.size, r.seconds) for r in readings if r.finished], _LEAST_SECONDS)


def _is_high_enough(readings: Sequence[Reading], limits: Limits) -> bool:
    if readings and readings[-1].verdict in OVER_LIMIT:
        return True
    if len(rises := _rising_times(readings)) < 2:
        return False
    (_, before), (_, last) = rises[-2:]
    factor = min(last / before, _STEEPEST_STEP)
    return last * factor > limits.cpu_seconds


def _missing_size(readings: Sequence[Reading]) -> int | None:
    """A steep curve leaps from nothing to the limit. Then the middle of its widest gap helps."""
    rises = _rising_times(readings)
    is_steep = readings and (readings[-1].seconds > 20 * _LEAST_SECONDS)
    if len(rises) >= _FITTED or not is_steep:
        return None
    first = rises[0][0] if rises else readings[-1].size
    gaps = [(b.size / a.size, a.size, b.size) for a, b in pairwise(readings) if b.size >= first]
    gaps = [gap for gap in gaps if gap[2] - gap[1] > 1]
    if not gaps:
        return None
    _, low, high = max(gaps)
    return max(low + 1, math.isqrt(low * high))
