"""The commonest hacks: rows and graphs that are built to make one algorithm take quadratic time."""

from collections.abc import Callable, Iterator
from itertools import chain, count, cycle, islice, pairwise
from random import Random

from judge.inputs import graphs
from judge.inputs.fields import Edges, InvalidInput, Values
from judge.inputs.styles import Palette, Style, clamp

# The numbers of buckets that GCC's unordered containers go through as they grow.
_BUCKETS = (2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061)
_PERTURB_SHIFT, _LINEAR_PROBES = 5, 9  # of CPython's dict and set
# Sizes of their tables, each with a number of keys at which a table has that size.
_TABLES = {1 << 17: 45_000, 1 << 15: 12_000}


def against_buckets(field: Values, palette: Palette) -> list[int]:
    """An integer is its own hash, so the multiples of the number of buckets share one bucket."""

    def plan(earlier: int, buckets: int) -> tuple[int, range, int]:
        first = -(-max(field.low, 1) // buckets) * buckets
        multiples = range(first, min(field.high + 1, first + buckets * buckets), buckets)
        multiples = multiples[: field.amount if field.distinct else field.amount // 2]
        fillers = max(earlier + 1 - len(multiples), 0)  # they make the table grow to this size
        lookups = len(multiples) if field.distinct else field.amount - fillers
        fits = fillers + len(multiples) <= field.amount
        return len(multiples) * lookups if fits else 0, multiples, fillers

    _, multiples, fillers = max((plan(*pair) for pair in pairwise(_BUCKETS)), key=lambda p: p[0])
    others = (value for value in count(max(field.low, 1)) if value not in multiples)
    rest = chain(multiples, others) if field.distinct or not multiples else cycle(multiples)
    row = chain(islice(others, fillers), rest)
    return [clamp(value, field) for value in islice(row, field.amount)]


def _against_probing(probes: Callable[[int, int], Iterator[int]]) -> Style:
    """Fill the slots where one key will be looked for, and then repeat that key."""

    def style(field: Values, palette: Palette) -> list[int]:
        fitting = (size for size, keys in _TABLES.items() if 2 * keys <= field.amount)
        size = next((size for size in fitting if field.low + size < field.high), min(_TABLES))
        victim = max(field.low, 1) + size
        slots: dict[int, None] = {}
        for slot in probes(victim, size - 1):
            slots[slot] = None
            if len(slots) == _TABLES[size]:
                break
        least = max(field.low, 1)
        keys = (least + (slot - least) % size for slot in slots)
        return [clamp(key, field) for key in islice(chain(keys, cycle([victim])), field.amount)]

    return style


def _dict_probes(key: int, mask: int) -> Iterator[int]:
    slot, perturb = key & mask, key
    while True:
        yield slot
        perturb >>= _PERTURB_SHIFT
        slot = (5 * slot + perturb + 1) & mask


def _set_probes(key: int, mask: int) -> Iterator[int]:
    for slot in _dict_probes(key, mask):
        yield from range(slot, slot + 1 + (_LINEAR_PROBES if slot + _LINEAR_PROBES <= mask else 0))


against_dict = _against_probing(_dict_probes)
against_set = _against_probing(_set_probes)


def against_middle_pivot(field: Values, palette: Palette) -> list[int]:
    """Whatever is left to sort has its largest value in the middle."""
    ranks = list(range(field.amount))
    for end in range(2, field.amount):
        ranks[end], ranks[end // 2] = ranks[end // 2], ranks[end]
    return _spread(ranks, field)


def against_median_of_three(field: Values, palette: Palette) -> list[int]:
    """Musser's sequence: two of the first, the middle and the last value are always the least."""
    half = field.amount // 4 * 2
    first = [place if place % 2 == 0 else half + place - 1 for place in range(half)]
    ranks = [*first, *range(1, 2 * half, 2), *range(2 * half, field.amount)]
    return _spread(ranks, field)


def rising_then_falling(field: Values, palette: Palette) -> list[int]:
    """For the quicksorts that keep the order within each part."""
    ranks = range(field.amount)
    return _spread([*ranks[::2], *reversed(ranks[1::2])], field)


def _spread(ranks: list[int], field: Values) -> list[int]:
    room = min(field.high - field.low + 1, len(ranks))
    return [field.low + rank * room // len(ranks) for rank in ranks]


def against_spfa(field: Edges, random: Random) -> list[int]:
    """A path of light edges, and a slightly worse shortcut from the source to each of its vertices.

    A queue takes the shortcuts first. Then each improvement travels down the whole path.
    """
    spare = field.length - field.vertices + 3 if field.connected else (field.length + 3) // 2
    on_path, weight = min(field.vertices, spare), field.weights[0]
    light = clamp(1, weight)
    weights = {(vertex, vertex + 1): light for vertex in range(1, on_path - 1)}
    weights |= {(0, vertex): 2 * light * vertex for vertex in range(1, on_path)}
    pairs = [*weights, *((0, other) for other in range(on_path, field.vertices) if field.connected)]
    graphs.add_pairs(field, pairs, random)
    random.shuffle(pairs)
    values: list[int] = []
    for u, v in pairs:
        values += (u + field.first, v + field.first)
        values += (clamp(weights.get((u, v), column.high), column) for column in field.weights)
    if fault := graphs.fault(field, values):
        raise InvalidInput(fault[1])
    return values
