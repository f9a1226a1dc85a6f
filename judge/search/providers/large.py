"""Large inputs: up a ladder of sizes, then the largest in each shape, then any size at random.

The ladder shows how far the reference can follow, before it is given an input that it cannot
finish. It also names a slow solution early.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from time import monotonic

from judge.errors import JudgeError
from judge.inputs.chance import Scale, peaks_of
from judge.inputs.extremes import Shape, shaped_input
from judge.inputs.fields import RecordedInput
from judge.inputs.generation import Generator, NoValidInput
from judge.search.providers import DEALT_OUT, Candidate, Seen, Share

SELDOM_TELLING = ("sorted", "reversed", "all equal, least")  # the shapes that come last
_RUNGS = (400, 1600, 6400, 25_600)
_TOP, _TOP_WEIGHT = 200_000, 3  # the top gets the time of so many rungs
_EXTREME_SHARE, _ONE_CASE_SHARE = 0.6, 0.7
_SMALL = 1000  # characters; if the largest inputs are no longer, the small ones cover them
_MAKING_SECONDS = 20.0
_DIVISIONS = 6


class LargeInputs:
    def __init__(
        self, generator: Generator, shapes: Sequence[Shape], seed: int, share: Share, seen: Seen
    ) -> None:
        self.failure = ""  # why some could not be made
        self.longest = float("inf")  # characters; the solution is known to be too slow for more
        self._generator, self._seen, self._seed = generator, seen, seed
        self._shapes = _share_of(shapes, share)
        self._seeds = count(-seed - 1 - share.number, -share.workers)
        self._lengths: dict[int, int] = {}  # of the latest input of each size
        self._spent = dict.fromkeys((*_RUNGS, _TOP), 0.0)
        self._under_way: tuple[int, float] | None = None
        self._candidates = self._in_order()

    def next(self) -> Candidate | None:
        """None when there is no more. Call `finished` once it has been tried."""
        return next(self._candidates, None)

    def finished(self) -> None:
        if self._under_way:
            size, started = self._under_way
            self._spent[size] += monotonic() - started
            self._under_way = None

    def _in_order(self) -> Iterator[Candidate]:
        for size in _RUNGS:
            lower = max(self._lengths.values(), default=0)
            if 4 * lower < self.longest and (candidate := self._at_random(size, is_first=True)):
                yield candidate
            if self._lengths.get(size, 0) < 1.5 * lower:  # the sizes have reached their bounds
                break
        for shape in self._shapes:
            if self.longest == float("inf") and (candidate := self._shaped(shape)):
                yield candidate
        while sizes := self._worthwhile_sizes():
            size = min(sizes, key=lambda each: self._spent[each] / self._weight(each))
            if candidate := self._at_random(size, is_first=False):
                yield candidate

    def _worthwhile_sizes(self) -> list[int]:
        if max(self._lengths.values(), default=0) < _SMALL:
            return []
        lengths = {_TOP: 8 * max(self._lengths.values())} | self._lengths
        return [size for size, length in lengths.items() if 0 < length < self.longest]

    def _weight(self, size: int) -> int:
        return _TOP_WEIGHT if size == _TOP else 1

    def _at_random(self, size: int, *, is_first: bool) -> Candidate | None:
        seed = next(self._seeds)
        random = Random(f"large {seed}")
        subcases = 1 if is_first or random.random() < _ONE_CASE_SHARE else 0
        scale = Scale(size, None, subcases, random.random() < _EXTREME_SHARE, is_first)
        self._under_way = size, monotonic()
        try:
            with self._generator.description.within(_MAKING_SECONDS):
                record = self._generator.random(seed, scale)
        except JudgeError as error:
            if not isinstance(error, NoValidInput):
                self.failure = f"some large inputs could not be made: {error}"
            self._lengths[size] = 0
            return None
        self._lengths[size] = max(len(record.text), self._lengths.get(size, 0))
        if len(record.text) <= DEALT_OUT or self._seen.add(record.text) is None:
            self.finished()
            return None
        return _candidate(record, seed)

    def _shaped(self, shape: Shape) -> Candidate | None:
        description, structure = self._generator.description, self._generator.structure
        try:
            with description.within(_MAKING_SECONDS):
                record, _ = shaped_input(description, structure, self._seed, shape, _DIVISIONS)
        except JudgeError as error:
            self.failure = f"the largest input of the shape '{shape.name}' was not made: {error}"
            return None
        return _candidate(record, self._seed)._replace(shape=shape.name)


def _share_of(shapes: Sequence[Shape], share: Share) -> Sequence[Shape]:
    """The first of several workers begins late, so it gets fewer, and those that tell least."""
    if share.workers == 1:
        return shapes
    cut = len(shapes) - len(shapes) * 2 // (3 * share.workers)
    return shapes[share.number - 1 : cut : share.workers - 1] if share.number else shapes[cut:]


def _candidate(record: RecordedInput, seed: int) -> Candidate:
    return Candidate(record.text, seed, peaks_of(record.draws), record, is_large=True)
