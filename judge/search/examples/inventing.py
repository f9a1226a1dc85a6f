"""Tiny inputs with one sub-case: the least ones, random ones, and variations of telling ones."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random

from judge.inputs.chance import Scale
from judge.inputs.description import Description
from judge.inputs.enumeration import tiny_inputs
from judge.inputs.fields import InvalidInput, RecordedInput, Values
from judge.inputs.generation import Generator, NoValidInput
from judge.search.providers.generated import GeneratorProgram

_SIZES = (1, 2, 2, 3, 3, 3, 4, 4, 5, 8)
_MAGNITUDES = (2, 3, 4, 6, 6, 10, 10, 10, 20, 30, 100, None)
_LISTED_SHARE, _VARIED_SHARE = 0.1, 0.35
_EXTREME_SHARE = 0.25  # of the variations


def described_inputs(
    generator: Generator, seed: int, parents: list[RecordedInput]
) -> Iterator[RecordedInput | None]:
    """Without end; None is a failed attempt. The caller adds to `parents` as it goes."""
    random, listed = Random(f"examples {seed}"), tiny_inputs(generator.description)
    for turn in count():
        scale = Scale(random.choice(_SIZES), random.choice(_MAGNITUDES), subcases=1)
        roll, own_seed, record = random.random(), random.getrandbits(60), None
        if turn == 0 or roll < _LISTED_SHARE:
            record = next(listed, None)
        elif parents and roll > 1 - _VARIED_SHARE:
            if random.random() < _EXTREME_SHARE:
                scale = scale._replace(magnitude=None, extreme=True)
            record = generator.variation(own_seed, random.choice(parents), scale)
        else:
            with suppress(NoValidInput):
                record = generator.random(own_seed, scale)
        yield record if record and not _has_several_subcases(record) else None


def generated_inputs(program: GeneratorProgram, seed: int) -> Iterator[RecordedInput]:
    for own_seed in count(seed):
        yield RecordedInput(program.quickly(own_seed), [])


def recorded(description: Description | None, text: str) -> RecordedInput:
    """With no draws, if there is no description that reads it."""
    with suppress(InvalidInput):
        if description:
            return RecordedInput(text, description.read(text).draws)
    return RecordedInput(text, [])


def _has_several_subcases(record: RecordedInput) -> bool:
    return any(
        isinstance(field, Values) and field.cases and values[0] > max(field.low, 1)
        for _, field, values in record.draws
    )
