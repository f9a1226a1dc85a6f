"""Sharing a search's time between inputs of different scales.

A slow reference may be slow in the sizes, in the values or in the number of sub-cases. The scale of
a small input falls in a tier, with a level for each of the three. A tier that has wasted more than
its share of the time rests until the clock catches up, and so does every tier that is larger in all
three. Large inputs have a share of their own, which `providers.large` divides.
"""

import time
from bisect import bisect_left
from collections import defaultdict
from operator import le

from judge.inputs.chance import Scale
from judge.search.providers import Candidate, Timing

_SIZES = (3, 6, 12, 40)
_MAGNITUDES = (10, 100, 10**4, 10**6, 10**9)
_SUBCASES = (1, 20)
_FREE_SECONDS, _SHARE = 0.3, 0.04  # that a tier may waste
_SHARE_OF_ALL = 0.3  # that all tiers together may waste, of the time of each job
_USUAL_SPREAD, _NOISE_SECONDS = 3, 0.05  # a run this near to the quickest wastes nothing
_EARLY_RUNS, _LEAST_CHARGE = 50, 0.3
_FIRST_PATIENCE = 10.0  # seconds; a reference may build tables before it reads anything
_LEAST_PATIENCE = 0.7
_LARGE_SHARE = 0.55  # of the time of each job
_LEAST_LARGE_SECONDS = 3.0

Tier = tuple[int, int, int]


class Budget:
    """Workers use it directly, so that inputs which are already waiting are held back too."""

    def __init__(self, time_limit: float, seconds: float | None = None, jobs: int = 1) -> None:
        self.held_back = False
        self._started, self._time_limit = time.monotonic(), time_limit
        self._seconds, self._jobs = seconds or float("inf"), jobs
        self._judged = 0
        self._quickest: float | None = None
        self._wasted: defaultdict[Tier, float] = defaultdict(float)

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def is_spent(self) -> bool:
        return self.elapsed > self._seconds

    @property
    def start_up(self) -> float:
        """About how long one program takes on no input at all."""
        return (self._quickest or 0) / 2

    @property
    def large_seconds(self) -> float:
        """The most that one large input may be expected to cost now."""
        return min(self._longest_run, (self._seconds - self.elapsed) / 1.5)

    @property
    def making_seconds(self) -> float:
        """How long making one large input may take."""
        return max(_LEAST_LARGE_SECONDS, self._seconds / 5)

    def patience(self, candidate: Candidate) -> float:
        """The seconds that the reference gets."""
        if candidate.scale is None or self._quickest is None:
            return _FIRST_PATIENCE
        seconds = _LEAST_PATIENCE
        if candidate.is_large:
            expected = candidate.expected_seconds
            wanted = self._longest_run if expected is None else seconds + _USUAL_SPREAD * expected
            seconds = min(wanted, self._longest_run)
        return seconds + _USUAL_SPREAD * self._quickest

    def allows(self, scale: Scale) -> bool:
        """Whether a small input of this scale may run now."""
        tier, share = _tier(scale), _FREE_SECONDS + _SHARE * self.elapsed
        wastes = dict(self._wasted)
        if sum(wastes.values()) > _FREE_SECONDS + _SHARE_OF_ALL * self._jobs * self.elapsed:
            share = _NOISE_SECONDS
        for other, wasted in wastes.items():
            if wasted > share and any(other) and all(map(le, other, tier)):
                self.held_back = True
                return False
        return True

    def has_time_for_large(self, spent: float) -> bool:
        return spent < _LARGE_SHARE * self._jobs * self.elapsed

    def charge(self, scale: Scale, timing: Timing) -> None:
        """For a small input."""
        if not timing.too_slow:
            self._quickest = min(timing.whole, self._quickest or timing.whole)
        waste = timing.whole - _USUAL_SPREAD * (self._quickest or 0) - _NOISE_SECONDS
        if not timing.too_slow:  # it was judged, which counts for more as the quick ones run dry
            self._judged += 1
            waste *= max(_LEAST_CHARGE, min(1, _EARLY_RUNS / self._judged))
        if waste > 0:
            self._wasted[_tier(scale)] += waste

    @property
    def _longest_run(self) -> float:
        return max(_LEAST_LARGE_SECONDS, self._time_limit, self.elapsed / 5)


def _tier(scale: Scale) -> Tier:
    magnitude = bisect_left(_MAGNITUDES, scale.magnitude) if scale.magnitude else len(_MAGNITUDES)
    return bisect_left(_SIZES, scale.size), magnitude, bisect_left(_SUBCASES, scale.subcases)
