"""Small inputs from the description: tiny ones in turn, random ones, and variations.

Small inputs are where bugs are quickest to find and to read.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, count
from random import Random

from judge.inputs.chance import Scale, peaks_of
from judge.inputs.enumeration import tiny_inputs
from judge.inputs.fields import InvalidInput, RecordedInput
from judge.inputs.generation import Generator, NoValidInput
from judge.search.providers import DEALT_OUT, Candidate, Seen, Share
from judge.search.providers.corpus import Corpus, Parent
from judge.search.reach import Caps

_MOST_REFUSALS = 10  # before the first valid input, each after hundreds of attempts
_TINY_SHARE, _VARIED_SHARE, _PACKED_SHARE, _EXTREME_SHARE = 0.12, 0.3, 0.7, 0.2
_SIZES = {(3, 6): 25, (2, 12): 32, (8, 40): 22, (30, 250): 21}  # ranges, with their weights
_MAGNITUDES = {None: 52, 4: 11, 10: 14, 100: 13, 10**4: 4, 10**6: 6}
_SIZE_CHOICES, _SIZE_WEIGHTS = list(_SIZES), list(accumulate(_SIZES.values()))
_MAGNITUDE_CHOICES, _MAGNITUDE_WEIGHTS = list(_MAGNITUDES), list(accumulate(_MAGNITUDES.values()))
_TINY = Scale(3, 10)
_LONGEST_PARENT = 3000  # characters
_SEEDS_FOR_EACH = 10**16


class SmallInputs:
    def __init__(
        self, generator: Generator, seed: int, share: Share, seen: Seen, samples: Sequence[str]
    ) -> None:
        self._generator, self._share, self._seen = generator, share, seen
        self._seeds = count(seed + share.number * _SEEDS_FOR_EACH)
        self._random = Random(f"search {seed} {share.number}")
        self._corpus = Corpus(list(self._parents(samples)))
        self._tiny = tiny_inputs(generator.description)
        self._refusals, self._has_given = 0, False

    def next(self, caps: Caps, *, tiny: bool = False) -> Candidate | None:
        """None if this attempt gave nothing new."""
        while candidate := self._invent(caps, tiny):
            if (mark := self._seen.add(candidate.text)) is None:
                return None
            is_common = len(candidate.text) <= DEALT_OUT or not candidate.is_capped
            if not is_common or self._share.has(mark):
                return candidate
        return None

    def observe(self, candidate: Candidate, output: bytes) -> None:
        if candidate.record and candidate.scale and len(candidate.text) <= _LONGEST_PARENT:
            self._corpus.add(Parent(candidate.record, candidate.scale), output)

    def _parents(self, samples: Sequence[str]) -> Iterator[Parent]:
        for text in samples:
            with suppress(InvalidInput):
                if len(text) <= _LONGEST_PARENT:
                    record = RecordedInput(text, self._generator.description.read(text).draws)
                    yield Parent(record, Scale(6))

    def _invent(self, caps: Caps, tiny: bool) -> Candidate | None:
        seed, roll = next(self._seeds), self._random.random()
        if self._has_given and roll < _TINY_SHARE and (listed := next(self._tiny, None)):
            return Candidate(listed.text, seed, peaks_of(listed.draws), listed, _TINY)
        if not tiny and roll > 1 - _VARIED_SHARE and (parent := self._corpus.pick(self._random)):
            scale = parent.scale._replace(caps=caps)
            record = self._generator.variation(seed, parent.record, scale)
        else:
            scale = (_TINY if tiny else self._scale())._replace(caps=caps)
            record = self._at_random(seed, scale)
        if not record:
            return None
        self._has_given = True
        return Candidate(record.text, seed, peaks_of(record.draws), record, scale, is_capped=True)

    def _scale(self) -> Scale:
        random = self._random
        [(least, most)] = random.choices(_SIZE_CHOICES, cum_weights=_SIZE_WEIGHTS)
        [magnitude] = random.choices(_MAGNITUDE_CHOICES, cum_weights=_MAGNITUDE_WEIGHTS)
        size, subcases = random.randint(least, most), 0
        if self._generator.structure.has_subcases and random.random() < _PACKED_SHARE:
            subcases = random.choice((10, 20, 100)) if size <= 12 else 5
        if random.random() < _EXTREME_SHARE:  # with few values, all can be at a bound at once
            return Scale(random.choice((1, 2, size, size)), None, subcases, extreme=True)
        return Scale(size, magnitude, subcases)

    def _at_random(self, seed: int, scale: Scale) -> RecordedInput | None:
        """Rules that are met only now and then are no reason to stop."""
        try:
            return self._generator.random(seed, scale)
        except NoValidInput:
            self._refusals += 1
            if self._refusals >= _MOST_REFUSALS and not self._has_given:
                raise
            return None
