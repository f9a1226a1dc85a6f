"""How a lane shares its time among kinds of work, and among the costly oracles.

The next turn goes to the kind that has had the least time for its weight. So a slow program can
hold up only the work that needs it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from enum import Enum
from time import monotonic

from judge.search.oracles import sanitizer
from judge.search.providers import Share
from judge.search.trial import Oracle, Trial


class Work(Enum):
    QUICK = "small inputs that every program answers at once"
    PATIENT = "the same, a little larger"
    BEYOND = "small inputs, whether or not a witness can answer them"
    SECOND_LOOK = "earlier inputs that got no answer"
    GENERATED = "inputs from the generator program"
    LARGE = "large inputs, and small ones on which the solution was slow"


_WEIGHTS = {Work.QUICK: 1, Work.PATIENT: 0.4, Work.BEYOND: 0.25, Work.SECOND_LOOK: 0.2}
_HEAVY = 2  # the weight of the user's generator, and of BEYOND when the witnesses add little
# Attempts in a row that gave nothing new. A generator that seeds itself from the clock repeats
# itself for a whole second.
_DRY = 1500
_DRY_GENERATOR = 3000
# One large input can take seconds, and most bugs show on small ones. So large inputs begin late,
# and latest in the first of several workers. If all programs are quick, so many runs do as well.
_LARGE_FROM, _LARGE_FROM_IN_FIRST, _LARGE_FROM_UNCHECKED = 1.2, 4.0, 0.3  # seconds
_RUNS_FOR_A_SECOND = 50
_EARLY_SECONDS, _EARLY_WEIGHT, _LATE_WEIGHT = 2.0, 0.3, 1.5
# The seconds that a costly oracle gets at once, and its share of the time after that. The share
# is larger while nothing checks the answers.
_FOR_SANITIZERS = (0.1, 0.06, 0.35)
_FOR_OTHERS = (0.02, 0.015, 0.15)


class Schedule:
    def __init__(self, share: Share, elapsed: float, *, can_check: bool) -> None:
        self._started = monotonic() - elapsed
        self._spent: defaultdict[Work | str, float] = defaultdict(float)  # a text names an oracle
        self._misses: Counter[Work] = Counter()
        self._can_check = can_check
        is_first_of_several = share.number == 0 and share.workers > 1
        self._large_from = _LARGE_FROM_IN_FIRST if is_first_of_several else _LARGE_FROM
        if not can_check:
            self._large_from = _LARGE_FROM_UNCHECKED

    @property
    def elapsed(self) -> float:
        return monotonic() - self._started

    def next(self, offered: Collection[Work], quick_runs: int, *, heavy: bool) -> Work | None:
        """`heavy` gives more time to the inputs that are beyond the witnesses."""
        weights = {work: self._weight(work, heavy) for work in offered if not self._is_dry(work)}
        if weights.keys() <= {Work.SECOND_LOOK, Work.LARGE}:
            return Work.LARGE if Work.LARGE in weights else None
        if max(self.elapsed, quick_runs / _RUNS_FOR_A_SECOND) < self._large_from:
            weights.pop(Work.LARGE, None)
        return min(weights, key=lambda work: self._spent[work] / weights[work])

    def charge(self, work: Work, cost: float, *, gave_input: bool) -> None:
        self._spent[work] += cost
        self._misses[work] = 0 if gave_input else self._misses[work] + 1

    def charge_oracles(self, trial: Trial) -> None:
        for oracle, seconds in trial.spent.items():
            self._spent[oracle] += seconds

    def affordable(self, oracles: Sequence[Oracle], *, is_checked: bool) -> list[Oracle]:
        """Those that may look at the next small input."""
        elapsed = self.elapsed

        def has_time(oracle: Oracle) -> bool:
            free, share, larger = _FOR_SANITIZERS if oracle is sanitizer.ORACLE else _FOR_OTHERS
            return self._spent[oracle.name] <= free + (share if is_checked else larger) * elapsed

        return [oracle for oracle in oracles if not oracle.is_costly or has_time(oracle)]

    def _weight(self, work: Work, heavy: bool) -> float:
        if work is Work.LARGE:
            is_early = self._can_check and self.elapsed < _EARLY_SECONDS
            return _EARLY_WEIGHT if is_early else _LATE_WEIGHT
        return (
            _HEAVY if work is Work.GENERATED or (heavy and work is Work.BEYOND) else _WEIGHTS[work]
        )

    def _is_dry(self, work: Work) -> bool:
        return self._misses[work] >= (_DRY_GENERATOR if work is Work.GENERATED else _DRY)
