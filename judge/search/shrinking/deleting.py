"""The passes that make an input shorter."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice
from random import Random

from judge.errors import JudgeError
from judge.inputs.chance import Scale
from judge.inputs.fields import CallSite
from judge.search.shrinking.cutting import Dimension
from judge.search.shrinking.shrinker import HANDFUL, LONG_RECORD, Edit, Shrinker
from judge.search.shrinking.slots import changed, value_count

_LARGE = 256  # elements; beyond this, small windows are tried before halves
_FINENESS = (2, 8, 64, 1 << 60)  # into how many pieces a dimension is cut, sweep by sweep


def delete_stretches(shrinker: Shrinker) -> None:
    """Delete elements, coarsely along every dimension before finely along any."""
    # Each sweep begins with halves. On a long record, it costs too much to try them twice.
    is_long = len(shrinker.best.draws) > LONG_RECORD
    for pieces in _FINENESS[1:] if is_long else _FINENESS:
        for loops in (True, False):  # loops first: they cost the most to replay
            at = -1
            while later := [count for count in _due(shrinker, pieces, loops) if count > at]:
                at = later[0]
                _shorten(shrinker, at, pieces)


def delete_pairs(shrinker: Shrinker) -> None:
    """Some elements can go only together, as brackets do."""

    def edits() -> Iterator[Edit]:
        for dimension in map(shrinker.dimension, shrinker.counts()):
            if dimension.spare >= 2 and dimension.length <= 12:
                for a, b in combinations(range(dimension.length), 2):
                    yield from dimension.without(range(a, a + 1), range(b, b + 1))

    if shrinker.size <= HANDFUL:
        shrinker.improve(edits())


def leap(shrinker: Shrinker) -> None:
    """No element can simply go. Try one fewer with the others changed, or a fresh input."""
    size = shrinker.size
    if size <= 10 * HANDFUL and shrinker.leaps and shrinker.counts():
        tries = min(shrinker.leaps, size**3 // 4)  # next to nothing is smaller than a tiny input
        inventions = islice(_inventions(shrinker), 20 * tries)
        shrinker.improve(islice((edit for edit in inventions if value_count(edit) < size), tries))


def _due(shrinker: Shrinker, pieces: int, loops: bool) -> list[int]:
    """The counts for this sweep. Those inside a long loop wait until that has been cut."""
    draws, counts, sizes = (
        shrinker.best.draws,
        shrinker.counts(),
        shrinker.generator.structure.sizes,
    )
    uses = Counter(draws[at].site for at in counts)

    def is_due(site: CallSite) -> bool:
        counts_a_loop = site in sizes and bool(sizes[site].loops)
        return counts_a_loop == loops and uses[site] <= max(4, pieces // 8)

    return [at for at in counts if is_due(draws[at].site)]


def _shorten(shrinker: Shrinker, at: int, pieces: int) -> None:
    """Keep a window if one will do. Then delete ever shorter stretches, down to one in `pieces`."""
    site = shrinker.best.draws[at].site

    def still_there() -> bool:
        return at < len(shrinker.best.draws) and shrinker.best.draws[at].site == site

    dimension = shrinker.dimension(at)
    while shrinker.improve(_windows(shrinker, dimension)):
        if not still_there():
            return
        dimension = shrinker.dimension(at)
    width = dimension.spare
    while width > 0 and shrinker.can_try(1 - width / dimension.length):
        stop = dimension.length
        while (start := _delete_one(shrinker, dimension, width, stop)) is not None:
            if not still_there():
                return
            dimension, stop = shrinker.dimension(at), start
        if width == 1 or width * pieces <= dimension.length + 1:
            return
        width = min((width + 1) // 2, dimension.spare)


def _windows(shrinker: Shrinker, dimension: Dimension) -> Iterator[Edit]:
    """Keep only a stretch, narrow ones first: a slow reference can judge nothing else."""
    length = dimension.length

    def keeping(start: int, width: int) -> Iterator[Edit]:
        return dimension.without(range(start), range(start + width, length))

    def can_try(width: int) -> bool:
        return shrinker.can_try(width / length)

    if length <= _LARGE:
        return
    for width in (16, 128, 1024):
        if width * 2 <= length:
            yield from keeping(0, width)
            yield from keeping(length - width, width)
    if can_try(length // 2) or not can_try(16):
        return
    width = min(length // 2, 2048)
    while not can_try(width):
        width //= 2
    while width < length and can_try(width):
        for start in (*range(0, length, width), *range(width // 2, length, width)):
            if can_try(width):  # the reference may have proved slower meanwhile
                yield from keeping(start, width)
        width *= 4


def _delete_one(shrinker: Shrinker, dimension: Dimension, width: int, stop: int) -> int | None:
    """Delete the last stretch before `stop` that can go, and say where it began."""
    starts: list[int] = []

    def edits() -> Iterator[Edit]:
        for end in range(min(stop, dimension.length), 0, -width):
            stretch = range(max(end - width, 0), end)
            is_scrap = len(stretch) * _LARGE < width  # a whole replay, to gain next to nothing
            if len(stretch) <= dimension.spare and not is_scrap:
                starts.append(stretch.start)
                yield from dimension.without(stretch)

    if not shrinker.improve(edits()):
        return None
    return starts[-1]  # at worst a few stretches are passed over until the next sweep


def _inventions(shrinker: Shrinker) -> Iterator[Edit]:
    random = Random(shrinker.tries)
    dimensions = list(map(shrinker.dimension, shrinker.counts()))
    for dimension in dimensions:  # the others at their largest may make up for the one that goes
        draws = next(dimension.without(range(1)))
        yield changed(draws, {slot.address: slot.field.high for slot in shrinker.slots(draws)})
    while True:
        dimension = random.choice(dimensions)
        gone = random.randrange(max(dimension.length, 1))
        draws = next(dimension.without(range(gone, gone + 1)))
        slots, way = shrinker.slots(draws), random.randrange(4)
        amount = min(len(slots), random.choice((1, 2, len(slots))))
        changes = {}
        for slot in random.sample(slots, amount):
            low, high = slot.field.low, slot.field.high
            changes[slot.address] = (high, low, slot.field.simplest, random.randint(low, high))[way]
        yield changed(draws, changes)
        with suppress(JudgeError):
            size = random.randint(1, max(dimension.length, 1))
            yield shrinker.generator.random(random.getrandbits(32), Scale(size)).draws
