"""Smaller inputs in the shapes of the largest: for growth curves, and for edge cases."""

from collections.abc import Iterator
from contextlib import suppress

from judge.errors import JudgeError
from judge.inputs.extremes import LargestInput, Shape, shaped_input
from judge.inputs.fields import CallSite, Values
from judge.inputs.generation import Generator
from judge.inputs.shapes import SHAPES
from judge.inputs.structure import is_integer

_EDGE_SIZES = (0, 2, 1, 5)  # each is raised to the least that the description allows


class Scaling:
    """Copies of one largest input in which all sizes are cut by the same factor.

    The number of sub-cases stays. If the input has no other size, its integers are cut instead.
    """

    def __init__(self, generator: Generator, largest: LargestInput, seed: int) -> None:
        self._generator, self._largest, self._seed = generator, largest, seed
        peaks: dict[CallSite, tuple[int, str]] = {}
        for site, field, values in largest.draws:
            if isinstance(field, Values) and is_integer(field) and not field.cases:
                peaks[site] = max(peaks.get(site, (0, "")), (values[0], field.name))
        sizes = {site: peak for site, peak in peaks.items() if site in generator.structure.sizes}
        self._peaks = sizes or peaks
        self.bound, self.name = max(self._peaks.values(), default=(0, ""))  # of the leading size

    def at(self, size: int) -> str | None:
        """With the leading size at most `size`. None if the rules cannot be met there."""
        if size == self.bound:
            return self._largest.text
        recipe = self._largest.recipe
        peaks = {site: peak for site, (peak, _) in self._peaks.items()} | dict(recipe.most)
        most = {site: max(1, peak * size // self.bound) for site, peak in peaks.items()}
        return _shaped(self._generator, recipe._replace(most=most), self._seed)


def edge_inputs(generator: Generator, seed: int) -> Iterator[str]:
    """The least sizes, with every value at its lower bound and then at its upper bound."""
    uniform = [shape for shape in reversed(SHAPES) if shape.name.startswith("all equal")]
    for size in _EDGE_SIZES:
        most = dict.fromkeys(generator.structure.sizes, size)
        for shape in uniform:
            if text := _shaped(generator, shape._replace(most=most), seed):
                yield text


def _shaped(generator: Generator, shape: Shape, seed: int) -> str | None:
    with suppress(JudgeError):
        record, _ = shaped_input(generator.description, generator.structure, seed, shape, 1)
        return record.text
    return None
