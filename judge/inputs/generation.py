"""Inputs from a description: random ones, variations of a given one, and the largest."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from random import Random

from judge.errors import JudgeError
from judge.inputs.chance import Chance, Scale, Variation
from judge.inputs.description import Description
from judge.inputs.extremes import LargestInput, largest_inputs
from judge.inputs.fields import InvalidInput, RecordedInput
from judge.inputs.shapes import shapes_for
from judge.inputs.structure import learn
from judge.inputs.styles import Favourites

_ATTEMPTS, _CAPPED_ATTEMPTS = 300, 100
_MOST_WASTED_VALUES = 300_000


class NoValidInput(JudgeError):
    """The description's rules were not met, though another size or seed may meet them."""


class Generator:
    def __init__(self, description: Description, favourites: Sequence[int | str] = ()) -> None:
        self.description = description
        self.structure = learn(description)
        self._favourites = Favourites.among([*favourites, *self.structure.favoured])

    def random(self, seed: int, scale: Scale) -> RecordedInput:
        random, wasted = Random(f"input {seed}"), 0
        for attempt in range(_ATTEMPTS):
            if attempt >= 10 or wasted > _MOST_WASTED_VALUES:
                # The rules may be out of reach at this scale, in either direction.
                size = random.randint(1, min(scale.size, 30) + attempt // 20)
                scale = Scale(size, caps=scale.caps if attempt < _CAPPED_ATTEMPTS else {})
            writer = Chance(self.structure, random, scale, self._favourites)
            try:
                self.description.run(writer)
            except InvalidInput as error:
                refusal, wasted = error, wasted + writer.spent
            else:
                return writer.sample()
        where = self.description.where(refusal)
        raise NoValidInput(f"{where}: no valid input in {_ATTEMPTS} attempts: {refusal}")

    def variation(self, seed: int, original: RecordedInput, scale: Scale) -> RecordedInput | None:
        """The same input with a few values changed, if that is valid."""
        random = Random(f"variation {seed}")
        writer = Variation(self.structure, random, scale, self._favourites)
        places = range(len(original.draws))
        writer.follow(
            original.draws,
            random.choices(places, k=random.choice((1, 1, 2, 2, 3, 5))) if places else (),
        )
        with suppress(InvalidInput):
            self.description.run(writer)
            return writer.sample()
        return None

    def largest(
        self, seed: int, last: Container[str] = (), code: str = ""
    ) -> Iterator[LargestInput]:
        """With the `code` of a solution, the hacks that could hurt it are among the shapes."""
        shapes = shapes_for(self.description, self.structure, code)
        shapes.sort(key=lambda shape: shape.name in last)
        return largest_inputs(self.description, self.structure, seed, shapes)
