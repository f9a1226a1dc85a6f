"""Of many runs, the few that differ most from each other and from the samples."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.search.examples import Example
from judge.search.examples.traits import Trait


class Run(NamedTuple):
    example: Example
    traits: frozenset[Trait]
    oddities: int = 0  # ways in which it is unlike the samples, where a rule is unread


def most_different_first(runs: Sequence[Run], samples: Sequence[Run]) -> Iterator[Example]:
    shown = Counter(trait for sample in samples for trait in sample.traits)
    left = list(runs)

    def worth(run: Run) -> float:
        return sum(0.3 ** shown[trait] for trait in run.traits) * 0.5**run.oddities

    while left:
        best = max(left, key=worth)
        left.remove(best)
        shown.update(best.traits)
        yield best.example
