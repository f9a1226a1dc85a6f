"""An attempt beside the others: the best of each seed, and whether a change is more than noise."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.heuristic.attempts import Attempt

NOISE_LEVEL = 0.05
FEWEST_SEEDS = 6  # with fewer, even a win on every one has a chance above NOISE_LEVEL
_EXACT = 12  # changes whose every choice of signs is tried


class Bests:
    """The best score that each input has had."""

    def __init__(self, attempts: Iterable[Attempt], objective: str) -> None:
        self._objective = objective
        self.by_input: dict[str, float] = {}
        better = max if objective == "max" else min
        for attempt in attempts:
            for seed in attempt.seeds:
                if seed.score is not None:
                    known = self.by_input.get(seed.input_hash, seed.score)
                    self.by_input[seed.input_hash] = better(known, seed.score)

    def relative(self, input_hash: str, score: float | None) -> float | None:
        """As AtCoder's relative score: 1 is the best, and more beats it. None if there is none."""
        best = self.by_input.get(input_hash)
        if best is None or score is None:
            return None
        if min(best, score) <= 0:
            return 1.0 if best == score else None
        return score / best if self._objective == "max" else best / score

    def mean_relative(self, attempt: Attempt) -> float | None:
        return mean(self.relative(seed.input_hash, seed.score) for seed in attempt.seeds)


class Duel(NamedTuple):
    """An attempt against an earlier one, on the seeds that both have run."""

    against: int
    wins: int
    losses: int
    ties: int
    change: float  # the mean gain, as a share of the larger score
    p_value: float

    @property
    def seeds(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def outcome(self) -> str:
        if self.p_value > NOISE_LEVEL:
            return "unclear" if self.wins or self.losses else "same"
        return "better" if self.change > 0 else "worse"


def mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return math.fsum(known) / len(known) if known else None


def last_rival(attempt: Attempt, earlier: Sequence[Attempt]) -> Attempt | None:
    """The newest of those that share the most seeds, so a look at one seed displaces nothing."""
    inputs = {seed.input_hash for seed in attempt.seeds}

    def shared(other: Attempt) -> int:
        return len(inputs.intersection(seed.input_hash for seed in other.seeds))

    return max(reversed(earlier), key=shared, default=None)


def duel(attempt: Attempt, rival: Attempt) -> Duel | None:
    """None if they share no seed."""
    old = {seed.input_hash: seed.score for seed in rival.seeds}
    new = {seed.input_hash: seed.score for seed in attempt.seeds}
    gains = [_gain(new[key], old[key], attempt.objective) for key in new if key in old]
    if (change := mean(gains)) is None:
        return None
    wins, losses = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    return Duel(rival.number, wins, losses, gains.count(0), change, chance_of(gains))


def chance_of(gains: Sequence[float]) -> float:
    """The two-sided p-value of a paired permutation test.

    If two programs are equally good, each gain could as well have had the other sign. This is
    the share of all choices of signs whose sum is as far from 0 as the real one. The largest
    gains are tried both ways. The sum of the many small ones is taken to be normal.
    """
    sizes = sorted(map(abs, gains), reverse=True)
    sums = [0.0]
    for size in sizes[:_EXACT]:
        sums = [total + sign * size for total in sums for sign in (1, -1)]
    spread = math.sqrt(2 * math.fsum(size**2 for size in sizes[_EXACT:]))
    seen = abs(math.fsum(gains)) * (1 - 1e-9)  # so that rounding hides no equal sum
    tails = (math.erfc((seen - total) / spread) / 2 if spread else total >= seen for total in sums)
    return min(1.0, 2 * math.fsum(tails) / len(sums))


def _gain(new: float | None, old: float | None, objective: str) -> float:
    """A share, so that seeds with large scores do not drown the rest. A failure loses all."""
    if new is None or old is None:
        return (old is None) - (new is None)
    if new == old:
        return 0
    rise = (new - old) / max(abs(new), abs(old))
    return rise if objective == "max" else -rise
