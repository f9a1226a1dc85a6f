"""Large inputs, on a ladder of sizes that the search climbs as far as the reference can follow.

The cost of a rung is the longest that it took to make one of its inputs and to solve it with the
reference. The cost of the next rung is predicted from the two below it. So a quadratic reference
is seldom given an input that it cannot finish, and a linear one gets the largest within seconds.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from judge.errors import JudgeError
from judge.inputs.chance import VALUE_LIMIT, Scale
from judge.inputs.generation import Generator, NoValidInput
from judge.search.budget import Budget
from judge.search.providers import LARGE, Candidate, Observation

_STEP = 4  # each rung is so many times as large as the one below
_TOP_SIZE, _TOP_WEIGHT = 200_000, 3  # the top rung gets the time of so many others
_LEAST_GROWTH, _MOST_GROWTH = 2, _STEP**2
_NOISE_SECONDS = 0.005
_EXTREME_SHARE, _SHAPED_SHARE, _ONE_CASE_SHARE = 0.6, 0.4, 0.7
_SELDOM_TELLING = ("sorted", "reversed")  # the largest values, which overflow, come before them
_TIMEOUT_FACTOR = 2  # a run that was stopped is taken to need so many times as long


@dataclass
class _Rung:
    size: int
    weight: int = 1
    cost: float | None = None  # None: not tried yet
    spent: float = 0


class LargeInputs:
    """One is under way at a time. With `hurried`, it climbs at once, and tries the shapes first."""

    def __init__(self, generator: Generator, seed: int, budget: Budget, *, hurried: bool) -> None:
        self._generator, self._budget, self._hurried = generator, budget, hurried
        self._rungs = [_Rung(LARGE * _STEP**step) for step in range(4)]
        self._rungs.append(_Rung(_TOP_SIZE, _TOP_WEIGHT))
        self._seeds = count(-seed - 1, -1)
        self._shaped = generator.largest(seed, last=_SELDOM_TELLING)
        self._has_shapes = True
        self._under_way: tuple[_Rung, float] | None = None  # and the seconds of its making
        self._seen: set[int] = set()
        self._failure = ""

    def next(self) -> Candidate | None:
        """None if this is not the moment for one."""
        spent = sum(rung.spent for rung in self._rungs)
        if self._under_way or not self._budget.has_time_for_large(spent):
            return None
        if not (chosen := self._choose()):
            return None
        rung, expected = chosen
        started = self._budget.elapsed
        candidate = self._make(rung)
        making = self._budget.elapsed - started
        rung.spent += making
        if not candidate:
            rung.cost = max(rung.cost or 0, making)
            return None
        self._under_way = rung, making
        return candidate._replace(expected_seconds=expected)

    def next_shaped(self) -> Candidate | None:
        """The next of the inputs that `--max` tries."""
        try:
            with self._generator.description.within(self._budget.making_seconds):
                texts = (largest.text for largest in self._shaped)
                text = next(filter(self._is_new, texts), None)
        except JudgeError as error:
            self._failure = f"the largest inputs were not tried, but --max tries them: {error}"
            text = None
        self._has_shapes = text is not None
        return None if text is None else Candidate(text, 0, Scale(VALUE_LIMIT))

    def observe(self, observation: Observation) -> None:
        if self._under_way:
            (rung, making), timing = self._under_way, observation.timing
            solving = timing.reference * (_TIMEOUT_FACTOR if timing.too_slow else 1)
            rung.cost = max(rung.cost or 0, making + solving - self._budget.start_up)
            rung.spent += timing.whole
            self._under_way = None

    def remarks(self) -> Iterator[str]:
        reached = [rung for rung in self._rungs if rung.cost is not None]
        if self._failure:
            yield self._failure
        elif reached and len(reached) < len(self._rungs):
            yield f"sizes above {reached[-1].size:,} were not tried, but --max tries the largest"

    def _choose(self) -> tuple[_Rung, float] | None:
        """A new rung if one is due, or else the one that has had least time. With its cost."""
        limit = self._budget.large_seconds
        affordable = [(rung, cost) for rung, cost in self._costs() if cost <= limit]
        for rung, cost in affordable:
            if rung.cost is None and (self._hurried or 2 * cost < self._budget.elapsed):
                return rung, cost
        if self._hurried and self._has_shapes and len(affordable) == len(self._rungs):
            return affordable[-1]
        return min(
            affordable, key=lambda each: (each[0].spent + each[1]) / each[0].weight, default=None
        )

    def _costs(self) -> Iterator[tuple[_Rung, float]]:
        """The rungs that were tried, and the next one with a prediction."""
        costs: list[float] = []
        for rung in self._rungs:
            if rung.cost is None:
                yield rung, _predicted(costs) * (2 if rung.size == _TOP_SIZE else 1)
                return
            costs.append(max(rung.cost, _NOISE_SECONDS))
            yield rung, rung.cost

    def _make(self, rung: _Rung) -> Candidate | None:
        seed, is_first = next(self._seeds), rung.cost is None
        random = Random(f"large {seed}")
        wants_shaped = is_first or self._hurried or random.random() < _SHAPED_SHARE
        if rung.size == _TOP_SIZE and wants_shaped and (shaped := self.next_shaped()):
            return shaped
        subcases = 1 if is_first or random.random() < _ONE_CASE_SHARE else 0
        scale = Scale(rung.size, None, subcases, random.random() < _EXTREME_SHARE, is_first)
        try:
            with self._generator.description.within(self._budget.making_seconds):
                text = self._generator.random(seed, scale).text
        except NoValidInput:
            return None
        except JudgeError as error:
            self._failure = f"some large inputs were not tried: {error}"
            rung.cost = float("inf")
            return None
        return Candidate(text, seed, scale) if self._is_new(text) else None

    def _is_new(self, text: str) -> bool:
        known = len(self._seen)
        self._seen.add(hash(text))
        return len(self._seen) > known


def _predicted(costs: list[float]) -> float:
    if len(costs) < 2:
        return _STEP * sum(costs)
    return costs[-1] * min(max(costs[-1] / costs[-2], _LEAST_GROWTH), _MOST_GROWTH)
