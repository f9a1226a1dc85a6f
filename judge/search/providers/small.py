"""Small inputs from the description: tiny ones in turn, random ones, and variations.

Small inputs are where bugs are quickest to find and to read.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from judge.inputs.chance import Scale, peaks_of
from judge.inputs.enumeration import tiny_inputs
from judge.inputs.fields import InvalidInput, RecordedInput
from judge.inputs.generation import Generator, NoValidInput
from judge.search.providers import DEALT_OUT, Candidate, Seen, Share
from judge.search.providers.corpus import Corpus, Parent
from judge.search.reach import Caps

_MOST_REFUSALS = 10  # before the first valid input, each after hundreds of attempts
_KINDS = {"listed": 0.14, "varied": 0.33, "extreme": 0.13, "random": 0.4}  # with their shares
_LEARNING_RATE, _LEAST_NOVELTY = 0.02, 0.1
_PACKED_SHARE = 0.7
_BATCH, _BATCH_FROM = 24, 100
_SIZES = {(3, 6): 25, (2, 12): 32, (8, 40): 22, (30, 250): 21}  # ranges, with their weights
_MAGNITUDES = {None: 52, 4: 11, 10: 14, 100: 13, 10**4: 4, 10**6: 6}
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
        self._novelty: defaultdict[str, float] = defaultdict(lambda: 1.0)  # how often it is new
        self._ready: deque[Candidate | None] = deque()
        self._uncapped = 0  # inputs in a row
        self._refusals, self._has_given = 0, False

    def next(self, caps: Caps, *, tiny: bool = False) -> Candidate | None:
        """None if this attempt gave nothing new.

        After many inputs with no caps, several are made at once. That takes half as long as
        making each after a run, which has emptied the processor's caches.
        """
        if not self._ready:
            size = _BATCH if self._uncapped > _BATCH_FROM and not caps else 1
            self._ready += (self._attempt(caps, tiny) for _ in range(size))
        candidate = self._ready.popleft()
        self._uncapped = 0 if caps else self._uncapped + bool(candidate)
        return candidate

    def _attempt(self, caps: Caps, tiny: bool) -> Candidate | None:
        while True:
            kind = self._next_kind(tiny)
            candidate = self._invent(kind, caps)
            mark = candidate and self._seen.add(candidate.text)
            self._novelty[kind] += _LEARNING_RATE * ((mark is not None) - self._novelty[kind])
            if candidate is None or mark is None:
                return None
            is_common = len(candidate.text) <= DEALT_OUT or kind == "listed"
            if not is_common or self._share.has(mark):
                return candidate

    def observe(self, candidate: Candidate, output: bytes) -> None:
        if candidate.record and candidate.scale and len(candidate.text) <= _LONGEST_PARENT:
            self._corpus.add(Parent(candidate.record, candidate.scale), output)

    def _parents(self, samples: Sequence[str]) -> Iterator[Parent]:
        for text in samples:
            with suppress(InvalidInput):
                if len(text) <= _LONGEST_PARENT:
                    record = RecordedInput(text, self._generator.description.read(text).draws)
                    yield Parent(record, Scale(6))

    def _next_kind(self, tiny: bool) -> str:
        """A kind that mostly repeats itself is chosen less often."""
        if tiny:
            return (
                "listed" if self._has_given and self._random.random() < _KINDS["listed"] else "tiny"
            )
        weights = [
            share * max(self._novelty[kind], _LEAST_NOVELTY) for kind, share in _KINDS.items()
        ]
        return self._random.choices(list(_KINDS), weights)[0]

    def _invent(self, kind: str, caps: Caps) -> Candidate | None:
        seed = next(self._seeds)
        if kind == "listed" and (listed := next(self._tiny, None)):
            return Candidate(listed.text, seed, peaks_of(listed.draws), listed, _TINY)
        if kind == "varied" and (parent := self._corpus.pick(self._random)):
            scale = parent.scale._replace(caps=caps)
            record = self._generator.variation(seed, parent.record, scale)
        else:
            scale = _TINY if kind == "tiny" else self._scale(extreme=kind == "extreme")
            record = self._at_random(seed, scale._replace(caps=caps))
        if not record:
            return None
        self._has_given = True
        return Candidate(record.text, seed, peaks_of(record.draws), record, scale, is_capped=True)

    def _scale(self, *, extreme: bool) -> Scale:
        random = self._random
        [(least, most)] = random.choices(list(_SIZES), list(_SIZES.values()))
        [magnitude] = random.choices(list(_MAGNITUDES), list(_MAGNITUDES.values()))
        size, subcases = random.randint(least, most), 0
        if self._generator.structure.has_subcases and random.random() < _PACKED_SHARE:
            subcases = random.choice((10, 20, 100)) if size <= 12 else 5
        if extreme:  # with few values, all can be at a bound at once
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
