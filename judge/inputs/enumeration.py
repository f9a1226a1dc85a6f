"""Every tiny input in turn."""

from collections.abc import Iterator
from random import Random

from judge.inputs import graphs
from judge.inputs.description import Description
from judge.inputs.fields import CallSite, Edges, Field, InvalidInput, RecordedInput, Values
from judge.inputs.writing import Writer

# How many values each choice has, round by round. A round that proves too long is the last.
_WIDTHS = (1, 2, 3, 4, 6, 10, 16, 32, 100, 300, 1000, 10_000)
_LONGEST_ROUND = 1500
_MOST_CHOICES = 200
_GRAPHS = 3


class _Odometer(Writer):
    """Each choice takes the next of the `digits`, or 0 when they run out."""

    def __init__(self, digits: list[int], width: int) -> None:
        super().__init__()
        self.bases: list[int] = []
        self._digits, self._width = digits, width

    def choose(self, site: CallSite, field: Field) -> list[int]:
        if isinstance(field, Edges):
            pairs = graphs.random_pairs(field, Random(self._digit(_GRAPHS)), "random", shuffle=True)
            weights = field.columns[2:]
            edges = [(*pair, *map(self._value, weights)) for pair in pairs]
            return graphs.fit(field, [value for edge in edges for value in edge])
        field.check_room()
        if field.cases:
            return [max(field.low, min(1, field.high))]
        return field.fit([self._value(field) for _ in range(field.amount)])

    def following(self) -> list[int] | None:
        """The digits of the next input."""
        digits = (self._digits + [0] * len(self.bases))[: len(self.bases)]
        while digits and digits[-1] + 1 >= self.bases[len(digits) - 1]:
            digits.pop()
        return [*digits[:-1], digits[-1] + 1] if digits else None

    def _value(self, field: Values) -> int:
        low = max(field.low, min(field.simplest - self._width // 2, field.high - self._width + 1))
        return low + self._digit(min(self._width, field.high - low + 1))

    def _digit(self, base: int) -> int:
        place = len(self.bases)
        if place == _MOST_CHOICES:
            raise InvalidInput("it is not tiny")
        self.bases.append(base)
        return self._digits[place] if place < len(self._digits) else 0


def tiny_inputs(description: Description) -> Iterator[RecordedInput]:
    """A later round repeats the inputs of the earlier ones."""
    for width in _WIDTHS:
        digits: list[int] | None = []
        for _ in range(_LONGEST_ROUND):
            if digits is None:
                break
            writer = _Odometer(digits, width)
            try:
                description.run(writer)
            except InvalidInput:
                if len(writer.bases) == _MOST_CHOICES:
                    return
            else:
                yield writer.sample()
            digits = writer.following()
        else:
            return
