"""Inputs from the description: tiny ones in turn, random ones, variations, and large ones.

Most are small, since that is where bugs are quickest to find and to read. For the same seed they
are always the same, except that the budget leaves out what has proved too slow.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from judge.inputs.chance import Scale
from judge.inputs.enumeration import tiny_inputs
from judge.inputs.fields import InvalidInput, RecordedInput
from judge.inputs.generation import Generator, NoValidInput
from judge.search.budget import Budget
from judge.search.providers import MOST_UNDER_WAY, Candidate, Observation
from judge.search.providers.corpus import Corpus, Parent
from judge.search.providers.large import LargeInputs

_REPEATS = 1500  # in a row; then the description is taken to have nothing new to give
_MOST_REFUSALS = 10  # before the first valid input, each after hundreds of attempts
_TINY_SHARE, _VARIED_SHARE, _PACKED_SHARE, _EXTREME_SHARE = 0.12, 0.3, 0.7, 0.2
_SIZES = {(3, 6): 25, (2, 12): 32, (8, 40): 22, (30, 250): 21}  # ranges, with their weights
_MAGNITUDES = {None: 52, 4: 11, 10: 14, 100: 13, 10**4: 4, 10**6: 6}
_FIRST_LARGE, _LARGE_EVERY = 24, 6  # small inputs before the first large one, and between two
_FIRST_LARGE_SECONDS = 3.0  # slow programs do not wait for so many
_TINY = Scale(3, 10)  # the first input too, which shows how quick the programs can be
_LONGEST_PARENT = 3000  # characters


class DescribedInputs:
    def __init__(
        self,
        generator: Generator,
        seed: int,
        budget: Budget,
        samples: Sequence[str] = (),
        *,
        largest_first: bool = False,
    ) -> None:
        self._generator, self._budget = generator, budget
        self._seeds = count(seed)
        self._corpus = Corpus(list(self._parents(samples)))
        self._tiny = tiny_inputs(generator.description)
        self._large = LargeInputs(generator, seed, budget, hurried=largest_first)
        self._given = 0  # small inputs
        self._large_due = _LARGE_EVERY if largest_first else _FIRST_LARGE
        self._unlearnt: deque[Observation] = deque()  # of small inputs
        self._learnt = 0
        self._seen: set[int] = set()
        self._refusals = 0
        self._is_exhausted = False

    def next(self) -> Candidate | None:
        is_overdue = self._budget.elapsed > _FIRST_LARGE_SECONDS
        if self._given >= self._large_due or (is_overdue and self._large_due == _FIRST_LARGE):
            self._large_due = self._given + _LARGE_EVERY
            if large := self._large.next():
                return large
        for _ in range(_REPEATS):
            if candidate := self._if_new(self._small(next(self._seeds))):
                self._given += 1
                return candidate
        self._is_exhausted = True
        shaped = iter(self._large.next_shaped, None)
        return next(filter(None, map(self._if_new, shaped)), None)

    def observe(self, observation: Observation) -> None:
        if observation.candidate.is_large:
            self._large.observe(observation)
        else:
            self._unlearnt.append(observation)

    def remarks(self) -> Iterator[str]:
        if self._is_exhausted:
            yield "the description gave no more new inputs"
        else:
            yield from self._large.remarks()
        if self._budget.held_back:
            yield "inputs with large sizes or values were held back: they took too long"

    def _parents(self, samples: Sequence[str]) -> Iterator[Parent]:
        for text in samples:
            with suppress(InvalidInput):
                if len(text) <= _LONGEST_PARENT:
                    record = RecordedInput(text, self._generator.description.read(text).draws)
                    yield Parent(record, Scale(6))

    def _if_new(self, candidate: Candidate | None) -> Candidate | None:
        if not candidate or hash(candidate.text) in self._seen:
            return None
        self._seen.add(hash(candidate.text))
        return candidate

    def _small(self, seed: int) -> Candidate | None:
        random, record = Random(f"search {seed}"), None
        roll, scale = random.random(), self._small_scale(random)
        if not self._given or (roll < _TINY_SHARE and (record := next(self._tiny, None))):
            scale = _TINY
        elif roll > 1 - _VARIED_SHARE and (parent := self._parent(random)):
            scale = parent.scale
            record = self._generator.variation(seed, parent.record, scale)
            if not record:
                return None
        if not self._budget.allows(scale):
            return None
        record = record or self._random(seed, scale)
        return record and Candidate(record.text, seed, scale, record)

    def _small_scale(self, random: Random) -> Scale:
        structure = self._generator.structure
        [(least, most)] = random.choices(list(_SIZES), list(_SIZES.values()))
        [magnitude] = random.choices(list(_MAGNITUDES), list(_MAGNITUDES.values()))
        size, subcases = random.randint(least, most), 0
        if structure.has_subcases and random.random() < _PACKED_SHARE:
            subcases = random.choice((10, 20, 100)) if size <= 12 else 5
        if random.random() < _EXTREME_SHARE:  # with few values, all can be at a bound at once
            return Scale(random.choice((1, 2, size, size)), None, subcases, extreme=True)
        return Scale(size, magnitude, subcases)

    def _parent(self, random: Random) -> Parent | None:
        while self._unlearnt and self._learnt < self._given - MOST_UNDER_WAY:
            candidate, text, output, _ = self._unlearnt.popleft()
            self._learnt += 1
            assert candidate.record and candidate.scale
            if output is not None and len(text) <= _LONGEST_PARENT:
                self._corpus.add(Parent(candidate.record, candidate.scale), output)
        return self._corpus.pick(random)

    def _random(self, seed: int, scale: Scale) -> RecordedInput | None:
        """Rules that are met only now and then are no reason to stop."""
        try:
            return self._generator.random(seed, scale)
        except NoValidInput:
            self._refusals += 1
            if self._refusals >= _MOST_REFUSALS and not self._given:
                raise
            return None
