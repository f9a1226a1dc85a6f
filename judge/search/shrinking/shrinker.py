"""The state that the shrinking passes share, and the only way in which they can change it.

A pass proposes edited records to `improve`. Whatever it proposes, these invariants hold:

1. `best` is valid, because every edit is replayed through the description.
2. `best` fails in the wanted way, because only the tester can accept an edit.
3. `best` only gets simpler: it has fewer values, or as many that are nearer to zero. So
   shrinking always ends.
4. No input is run twice.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Protocol

from judge.inputs.fields import Draw, RecordedInput, Values
from judge.inputs.generation import Generator
from judge.search.shrinking.cutting import Dimension
from judge.search.shrinking.slots import Slot, magnitude, slots_of, value_count

HANDFUL = 40  # values; up to this, each gets attention of its own
LONG_RECORD = 5000  # draws; replaying these costs more than a run, so none is made in advance

Edit = list[Draw]


class Tester(Protocol):
    @property
    def batch(self) -> int:
        """How many inputs it can try at once."""

    def first_failing(self, texts: Sequence[str]) -> int | None:
        """The first of these inputs that fails in the wanted way. It becomes the best so far."""

    def can_try(self, size: int) -> bool:
        """Whether an input of this many characters can be decided in good time."""


class Shrinker:
    def __init__(
        self, generator: Generator, tester: Tester, start: RecordedInput, leaps: int
    ) -> None:
        """`leaps` is how many inputs may be invented at a dead end. A guessed shape allows none."""
        self.best = start
        self.generator = generator
        self.leaps = leaps
        self.tries = 0
        self._tester = tester
        self._tried = {hash(start.text)}

    @property
    def size(self) -> int:
        return value_count(self.best.draws)

    def improve(self, edits: Iterable[Edit]) -> bool:
        """Adopt the first edit that is simpler and still fails."""
        candidates = self._candidates(edits)
        at_once = self._tester.batch if len(self.best.draws) < LONG_RECORD else 1
        while batch := list(islice(candidates, at_once)):
            self.tries += len(batch)
            found = self._tester.first_failing([candidate.text for candidate in batch])
            if found is not None:
                self._tried.difference_update(hash(later.text) for later in batch[found + 1 :])
                self.best = batch[found]
                return True
        return False

    def counts(self) -> list[int]:
        """Where the record holds a size that could be smaller."""
        return [
            at
            for at, (site, field, values) in enumerate(self.best.draws)
            if isinstance(field, Values)
            and self.generator.structure.may_be_size(site, field)
            and values[0] > field.low
        ]

    def dimension(self, at: int) -> Dimension:
        return Dimension(self.best, self.generator.structure, at)

    def slots(self, draws: list[Draw] | None = None) -> list[Slot]:
        return slots_of(draws or self.best.draws, self.generator.structure)

    def can_try(self, share: float) -> bool:
        """Whether the tester can decide an input that is this share of the best."""
        return self._tester.can_try(int(len(self.best.text) * share))

    def _candidates(self, edits: Iterable[Edit]) -> Iterator[RecordedInput]:
        size = self.size
        for edit in edits:
            candidate = self.generator.description.replay(edit)
            if (
                candidate
                and hash(candidate.text) not in self._tried
                and self._simpler(candidate, size)
            ):
                self._tried.add(hash(candidate.text))
                yield candidate

    def _simpler(self, candidate: RecordedInput, best_size: int) -> bool:
        size = value_count(candidate.draws)
        if size != best_size:
            return size < best_size
        return magnitude(candidate.draws) < magnitude(self.best.draws)
