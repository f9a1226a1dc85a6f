"""The rules beyond bounds that `io` can meet by construction. Each checks, and repairs."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate, chain, pairwise
from math import isqrt
from random import Random
from typing import NamedTuple

from judge.inputs.fields import InvalidInput, Values, span

_NEAR = 4  # neighbours tried on each side, before any other value
_PROBES = 30
_LONGEST_SCAN = 1_000_000


class Where(NamedTuple):
    """Each value passes a test."""

    test: Callable[[int], object]

    def fault(self, field: Values, values: list[int]) -> str | None:
        for value in values:
            if not self.test(value):
                return f"{field.name} = {span(value, value)} is not allowed"
        return None

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        used: set[int] = set()
        for index, value in enumerate(values):
            others = _alternatives(field, value, random)
            found = next((each for each in others if each not in used and self.test(each)), None)
            if found is None:
                raise InvalidInput(f"{field.name} has no allowed value")
            values[index] = found
            if field.distinct:
                used.add(found)
        return values


class Sum(NamedTuple):
    low: int
    high: int

    def fault(self, field: Values, values: list[int]) -> str | None:
        if self.low <= (total := sum(values)) <= self.high:
            return None
        is_open = self.low < field.low * len(values) and self.low < 0
        wanted = f"at most {self.high}" if is_open else span(self.low, self.high)
        return f"{field.name} adds up to {total}, must add up to {wanted}"

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        """All values move towards a bound in proportion, and a few then take up the rest."""
        too_large = sum(values) > self.high
        wanted, bound = (self.high, field.low) if too_large else (self.low, field.high)
        now, then = (total - bound * len(values) for total in (sum(values), wanted))
        if now * then >= 0 and abs(then) < abs(now):
            values = [bound + (value - bound) * then // now for value in values]
        missing = wanted - sum(values)
        for index in random.sample(range(len(values)), len(values)):
            step = min(max(missing, field.low - values[index]), field.high - values[index])
            values[index] += step
            missing -= step
        return values


class Counts(NamedTuple):
    """How often some letters or values occur: the least and the most for each."""

    ranges: Mapping[int, tuple[int, int]]

    def fault(self, field: Values, values: list[int]) -> str | None:
        counts = Counter(values)
        for value, (least, most) in self.ranges.items():
            if not least <= counts[value] <= most:
                [word] = field.spell([value])
                wanted = span(least, most) if most < len(values) else f"at least {least}"
                return f"{field.name} has {counts[value]} of {word!r}, must have {wanted}"
        return None

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        """First what occurs too often gives way, and then anything that can be spared."""
        needed = Counter({value: least for value, (least, _) in self.ranges.items()})
        if needed.total() > len(values):
            return values
        counts, places = Counter(values), random.sample(range(len(values)), len(values))
        missing = list((needed - counts).elements())
        fillers = self._fillers(field, counts)

        def change(place: int, value: int) -> None:
            counts[values[place]] -= 1
            counts[value] += 1
            values[place] = value

        for place in places:
            if counts[values[place]] > self._most(values[place]):
                change(place, missing.pop() if missing else next(fillers, values[place]))
        for place in places:
            if missing and counts[values[place]] > needed[values[place]]:
                change(place, missing.pop())
        return values

    def _most(self, value: int) -> int:
        return self.ranges[value][1] if value in self.ranges else sys.maxsize

    def _fillers(self, field: Values, counts: Counter[int]) -> Iterator[int]:
        """Each value for as long as it may occur more often. Those with no limit come first."""
        usable = range(field.low, min(field.high, field.low + len(self.ranges)) + 1)
        for value in sorted(usable, key=lambda value: (value in self.ranges, -counts[value])):
            while counts[value] < self._most(value):
                yield value


class Square(NamedTuple):
    """The lines of a square matrix, one after another."""

    elsewhere: range  # what may stand off the diagonal
    symmetric: bool
    diagonal: int | None

    def fault(self, field: Values, values: list[int]) -> str | None:
        wanted = self._nearest(values)
        if wanted == values:
            return None
        place = next(place for place, value in enumerate(values) if value != wanted[place])
        row, column = divmod(place, isqrt(len(values)))
        [word] = field.spell([values[place]])
        return f"{field.name} has {word!r} in row {row + 1}, column {column + 1}, where it may not"

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        return self._nearest(values)

    def _nearest(self, values: list[int]) -> list[int]:
        size, low, high = isqrt(len(values)), self.elsewhere.start, self.elsewhere.stop - 1
        nearest = [value if low <= value <= high else low for value in values]
        for row in range(size if self.symmetric else 0):
            nearest[row * size : row * size + row] = nearest[row : row * size : size]
        if self.diagonal is not None:
            nearest[:: size + 1] = [self.diagonal] * size
        return nearest


class Border(NamedTuple):
    """The lines of a grid, one after another. Its outer cells all hold one value."""

    width: int
    value: int

    def fault(self, field: Values, values: list[int]) -> str | None:
        if all(values[place] == self.value for place in self._places(len(values))):
            return None
        [letter] = field.spell([self.value])
        return f"{field.name} must have only {letter!r} on its border"

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        for place in self._places(len(values)):
            values[place] = self.value
        return values

    def _places(self, size: int) -> Iterator[int]:
        if size:
            yield from chain(range(self.width), range(size - self.width, size))
            yield from chain(range(0, size, self.width), range(self.width - 1, size, self.width))


class Parents:
    """The parents of the vertices from 2 on. From each, they lead to vertex 1."""

    def fault(self, field: Values, values: list[int]) -> str | None:
        for vertex in self._on_cycles(values):
            return f"vertex {vertex} is its own ancestor, {field.name} must form a tree"
        return None

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        """Each cycle is cut open, and hung below the one before it. So the tree can be deep."""
        parent = 1
        for vertex in list(self._on_cycles(values)):
            values[vertex - 2], parent = parent, vertex
        return values

    def _on_cycles(self, parents: list[int]) -> Iterator[int]:
        """One vertex of each cycle."""
        first_walk = {1: 1}  # by which each vertex was reached
        for start in range(2, len(parents) + 2):
            vertex = start
            while vertex not in first_walk:
                first_walk[vertex], vertex = start, parents[vertex - 2]
            if first_walk[vertex] == start:
                yield vertex


class NeighboursDiffer:
    def fault(self, field: Values, values: list[int]) -> str | None:
        for index, (before, after) in enumerate(pairwise(values), 1):
            if before == after:
                return f"{field.name}[{index + 1}] repeats {field.name}[{index}], must differ"
        return None

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        for index in range(1, len(values)):
            if values[index] == values[index - 1]:
                values[index] += 1 if values[index] < field.high else -1
        return values


class Places(NamedTuple):
    """The letters that may stand at some places of a string, and those for all other places."""

    special: Mapping[int, frozenset[int]]  # by Python's index, which may count from the end
    usual: frozenset[int]

    def fault(self, field: Values, values: list[int]) -> str | None:
        for index, value in enumerate(values):
            if value not in self._allowed(index, len(values)):
                [letter] = field.spell([value])
                return f"{field.name}[{index + 1}] = {letter!r} is not allowed there"
        return None

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        for index, value in enumerate(values):
            allowed = self._allowed(index, len(values))
            if allowed and value not in allowed:
                values[index] = sorted(allowed)[value % len(allowed)]
        return values

    def _allowed(self, index: int, length: int) -> frozenset[int]:
        from_start, from_end = self.special.get(index), self.special.get(index - length)
        if from_start and from_end:
            return from_start & from_end
        return from_start or from_end or self.usual


class Balanced:
    """Brackets: 0 opens and 1 closes."""

    def fault(self, field: Values, values: list[int]) -> str | None:
        depths = [0, *accumulate(-1 if value else 1 for value in values)]
        return f"{field.name} is not balanced" if min(depths) < 0 or depths[-1] else None

    def repair(self, field: Values, values: list[int], random: Random) -> list[int]:
        depth = 0
        for index in range(len(values)):
            if depth == 0 or depth >= len(values) - index:
                values[index] = 1 if depth else 0
            depth += -1 if values[index] else 1
        return values


def _alternatives(field: Values, value: int, random: Random) -> Iterator[int]:
    """The value, its neighbours, values at random, and then all from some point on."""
    low, high = field.low, field.high
    near = chain.from_iterable((value - step, value + step) for step in range(_NEAR + 1))
    yield from (each for each in near if low <= each <= high)
    yield from (random.randint(low, high) for _ in range(_PROBES))
    start, size = random.randint(low, high) - low, high - low + 1
    yield from (low + (start + step) % size for step in range(min(size, _LONGEST_SCAN)))


def is_prime(number: int) -> bool:
    """Miller and Rabin's test. These witnesses make it exact up to 3 * 10**23."""
    witnesses = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if number < 2 or any(number % witness == 0 for witness in witnesses):
        return number in witnesses
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in witnesses:
        powers = [pow(witness, (number - 1) >> shift, number) for shift in range(1, twos + 1)]
        if powers[-1] != 1 and number - 1 not in powers:
            return False
    return True
