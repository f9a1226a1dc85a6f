"""Putting first the runs that differ most from each other and from the samples.

Each trait has a worth, which is high if few runs have it, and falls each time that it is shown.
The next example is always the run whose traits are worth most together.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.search.examples import Example
from judge.search.examples.effort import needs_calculator
from judge.search.examples.traits import Family, Trait

# These were tuned on real wrong submissions; docs/search.md has the measurement.
_WEIGHTS: dict[Family, float] = {"place": 2, "count": 1, "output": 1, "input": 0.4, "both": 0.3}
_SPECIAL_ANSWER = 2
_RARITY = 0.75
_ONCE_SHOWN = 0.2
_FOR_EACH_ODDITY = _FOR_A_CALCULATOR = 0.3


class Run(NamedTuple):
    example: Example
    traits: frozenset[Trait]
    oddities: int = 0  # ways in which it is unlike the samples, where a rule is unread


def _worth(trait: Trait, runs: int) -> float:
    """An answer such as 0, -1 or No is where bugs hide, so it is shown however common it is."""
    return _SPECIAL_ANSWER if trait.family == "answer" else _WEIGHTS[trait.family] / runs**_RARITY


def most_different_first(runs: Sequence[Run], samples: Sequence[Run]) -> Iterator[Example]:
    counts = Counter(trait for run in runs for trait in run.traits)
    worths = {trait: _worth(trait, count) for trait, count in counts.items()}

    def show(run: Run) -> None:
        for trait in run.traits & worths.keys():
            worths[trait] *= _ONCE_SHOWN

    def rank(at: int) -> tuple[float, int]:
        run = runs[at]
        worth = sum(worths[trait] for trait in run.traits) * _FOR_EACH_ODDITY**run.oddities
        return -worth * (_FOR_A_CALCULATOR if needs_calculator(run.example.output) else 1), at

    for sample in samples:
        show(sample)
    waiting = sorted(map(rank, range(len(runs))))
    while waiting:
        # Worths only fall. So a run that still leads when it is ranked again is the best.
        _, at = heapq.heappop(waiting)
        again = rank(at)
        if waiting and again > waiting[0]:
            heapq.heappush(waiting, again)
        else:
            show(runs[at])
            yield runs[at].example
