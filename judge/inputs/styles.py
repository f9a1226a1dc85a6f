"""Ways to fill a field with values. Each style is aimed at a kind of bug."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from math import isqrt, prod
from random import Random
from typing import NamedTuple

from judge.inputs.fields import Values
from judge.inputs.restrictions import is_prime

_PRIMES = (2, 2, 2, 3, 3, 5, 7, 11, 13)
_LARGEST_PRIME = 10**18
_MOST_INVENTED = 200  # a longer row repeats these, since inventing each value is slow


class Favourites(NamedTuple):
    """Numbers and words that the programs or the statement mention."""

    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()

    @classmethod
    def among(cls, items: Sequence[int | str]) -> "Favourites":
        numbers = (item for item in items if isinstance(item, int))
        words = (item for item in items if isinstance(item, str) and item)
        return cls(tuple(numbers), tuple(words))


class Palette:
    """What the styles of one input, or of one sub-case, share."""

    def __init__(self, random: Random, reach: int, favourites: Favourites) -> None:
        self.random = random
        self.reach = reach  # how far from zero, or from a bound, a value is still near it
        self.favourites = favourites
        self.earlier: list[int] = []  # some of the values so far
        self.shares = [random.random() for _ in range(random.randint(1, 3))]
        self.scale = random.random()
        self.planted: set[tuple[str, int]] = set()


Style = Callable[[Values, Palette], list[int]]


def between(low: int, high: int, field: Values, palette: Palette) -> list[int]:
    low, high = clamp(low, field), clamp(high, field)
    if high - low < 1 << 40:
        return palette.random.choices(range(low, high + 1), k=field.amount)
    return [palette.random.randint(low, high) for _ in range(field.amount)]


def clamp(value: int, field: Values) -> int:
    return min(max(value, field.low), field.high)


def _around_zero(reach: int, field: Values, palette: Palette) -> list[int]:
    return between(field.simplest - reach, field.simplest + reach, field, palette)


def _from_pool(pool: Sequence[int], field: Values, palette: Palette) -> list[int]:
    return palette.random.choices([clamp(value, field) for value in pool], k=field.amount)


def _each(invent: Callable[[Values, Palette], int]) -> Style:
    def style(field: Values, palette: Palette) -> list[int]:
        pool = [
            clamp(invent(field, palette), field) for _ in range(min(field.amount, _MOST_INVENTED))
        ]
        return pool if len(pool) == field.amount else palette.random.choices(pool, k=field.amount)

    return style


def _signed(size: int, field: Values, palette: Palette) -> int:
    return -size if field.low < 0 and palette.random.random() < 0.5 else size


def _largest(field: Values) -> int:
    return max(abs(field.low), abs(field.high), 1)


def anything(field: Values, palette: Palette) -> list[int]:
    return between(field.low, field.high, field, palette)


def pair(field: Values, palette: Palette) -> list[int]:
    return _around_zero(1, field, palette)


def tiny(field: Values, palette: Palette) -> list[int]:
    return _around_zero(2, field, palette)


def small(field: Values, palette: Palette) -> list[int]:
    return _around_zero(palette.reach, field, palette)


def medium(field: Values, palette: Palette) -> list[int]:
    return _around_zero(int(10 * 100**palette.scale), field, palette)


def scaled(field: Values, palette: Palette) -> list[int]:
    """All of one order of magnitude, which may be any."""
    return _around_zero(2 << int(_largest(field).bit_length() * palette.scale), field, palette)


def high(field: Values, palette: Palette) -> list[int]:
    return between(field.high - palette.reach, field.high, field, palette)


def low(field: Values, palette: Palette) -> list[int]:
    return between(field.low, field.low + palette.reach, field, palette)


def highest(field: Values, palette: Palette) -> list[int]:
    return [field.high] * field.amount


def lowest(field: Values, palette: Palette) -> list[int]:
    return [field.low] * field.amount


def edges(field: Values, palette: Palette) -> list[int]:
    least, most = field.low, field.high
    return _from_pool(
        [least, least, least + 1, most - 1, most, most, field.simplest], field, palette
    )


def few(field: Values, palette: Palette) -> list[int]:
    size = field.high - field.low + 1
    pool = [field.low + (size * int(share * 2**32) >> 32) for share in palette.shares]
    return _from_pool(pool, field, palette)


def growing(field: Values, palette: Palette) -> list[int]:
    """Each about twice the one before, or the sum of two: the worst for subset sums and gcds."""
    if field.amount < 2:
        return any_magnitude(field, palette)
    values, jitter = [1, 2], palette.random.choice((0, 0, 1, 2))
    while len(values) < min(field.amount, _MOST_INVENTED):
        following = values[-1] + values[-2 if palette.scale < 0.25 else -1]
        values.append(following + palette.random.randint(0, jitter))
    return [clamp(value, field) for value in islice(cycle(values), field.amount)]


def nearly_equal(field: Values, palette: Palette) -> list[int]:
    """One value everywhere, but in a few places. Counts are then at their largest."""
    random, one = palette.random, field._replace(length=None)
    usual = random.choice((field.low, field.high, few(one, palette)[0]))
    values = [usual] * field.amount
    for _ in range(random.randint(0, 3) if values else 0):
        place = random.choice((0, -1, random.randrange(len(values)), random.randrange(len(values))))
        values[place] = random.choice((anything, tiny))(one, palette)[0]
    return values


def in_runs(field: Values, palette: Palette) -> list[int]:
    """Stretches of equal values."""
    values: list[int] = []
    longest = 2 + int(field.amount * palette.scale**2)
    while len(values) < field.amount:
        values += tiny(field._replace(length=None), palette) * palette.random.randint(1, longest)
    return values[: field.amount]


def consecutive(field: Values, palette: Palette) -> list[int]:
    """A permutation, as far as the bounds allow."""
    first = max(field.low, 1) if field.high > 0 else field.low
    values = [clamp(first + step, field) for step in range(field.amount)]
    return palette.random.sample(values, len(values))


def lookalike(field: Values, palette: Palette) -> list[int]:
    """`1 11` and `11 1` are the same to a program that joins numbers as text."""
    return _from_pool(
        (1, 1, 11, 11, 111) if palette.scale < 0.6 else (1, 2, 12, 21), field, palette
    )


def alternating(field: Values, palette: Palette) -> list[int]:
    return list(islice(cycle((field.low, field.high)), field.amount))


@_each
def any_magnitude(field: Values, palette: Palette) -> int:
    bits = palette.random.randint(1, _largest(field).bit_length())
    return _signed(palette.random.getrandbits(bits), field, palette)


@_each
def special(field: Values, palette: Palette) -> int:
    """At or beside a power of 2 or 10, a square or a number of few different digits."""
    random = palette.random
    size = random.getrandbits(random.randint(1, min(_largest(field).bit_length(), 200))) + 1
    digits = random.choice(("09", "01", "19", "12", "0123456789"[random.randrange(10)] + "0"))
    value = random.choice(
        (
            1 << size.bit_length(),
            10 ** len(str(size)),
            isqrt(size) ** 2,
            int("".join(random.choices(digits, k=len(str(size))))),
        )
    )
    return _signed(value + random.choice((-1, 0, 0, 1)), field, palette)


@_each
def rounded(field: Values, palette: Palette) -> int:
    """It ends in zeros, or in a 5 and zeros: the halves at which rounding goes wrong."""
    random = palette.random
    value = random.choice((any_magnitude, anything))(field._replace(length=None), palette)[0]
    unit: int = 10 ** (field.digits or random.randint(1, len(str(abs(value)))))
    return value // unit * unit + random.choice((0, unit // 2))


@_each
def smooth(field: Values, palette: Palette) -> int:
    """A product of small primes, so that values share factors."""
    factors = palette.random.choices(
        _PRIMES, k=palette.random.randint(1, 2 + int(20 * palette.scale**3))
    )
    while factors and prod(factors) > _largest(field):
        factors.pop()
    return _signed(prod(factors), field, palette)


@_each
def with_large_prime(field: Values, palette: Palette) -> int:
    """A prime, its square, or a product of two: the worst for trial division and for sieves."""
    random, largest = palette.random, min(_largest(field), _LARGEST_PRIME)
    root = _prime_up_to(random.randint(isqrt(largest) // 2, isqrt(largest)))
    other = random.choice((1, 2, root, root, root - 1))
    return _prime_up_to(other) * root if random.random() < 0.7 else _prime_up_to(largest)


def _prime_up_to(limit: int) -> int:
    return next(filter(is_prime, range(limit, 1, -1)), 1)


@_each
def constant(field: Values, palette: Palette) -> int:
    fitting = [
        each for each in palette.favourites.numbers if field.low - 1 <= each <= field.high + 1
    ]
    value = palette.random.choice(fitting or (field.low, field.high))
    return value * palette.random.choice((1, 1, 1, 1, 1, 2)) + palette.random.choice((-1, 0, 0, 1))


@_each
def related(field: Values, palette: Palette) -> int:
    """Equal or close to an earlier value, or to the sum, difference or product of two."""
    random = palette.random
    if not palette.earlier:
        return medium(field._replace(length=None), palette)[0]
    a, b = random.choices(palette.earlier, k=2)
    value = random.choice((a, a, a, a + b, a - b, a * b, 2 * a, a // 2, sum(palette.earlier)))
    return value + random.choice((-1, 0, 0, 0, 1))


@_each
def mixed(field: Values, palette: Palette) -> int:
    style = palette.random.choice((tiny, small, anything, edges, constant))
    return style(field._replace(length=None), palette)[0]


def even(field: Values, palette: Palette) -> list[int]:
    """Each letter about as often as the others."""
    letters = range(field.low, field.high + 1)
    chosen = palette.random.sample(letters, min(len(letters), field.amount))
    return palette.random.sample(list(islice(cycle(chosen), field.amount)), field.amount)


def in_turn(field: Values, palette: Palette) -> list[int]:
    return list(islice(cycle(range(field.low, field.high + 1)), field.amount))


def mostly_one(field: Values, palette: Palette) -> list[int]:
    """As a grid with few walls."""
    usual, random = few(field._replace(length=None), palette)[0], palette.random
    if len(palette.shares) > 1:
        usual = field.low + int(palette.shares[0] * min(2, field.high - field.low + 1))
    rate = 0.05 + 0.3 * palette.scale
    return [value if random.random() < rate else usual for value in anything(field, palette)]


def marked_once(field: Values, palette: Palette) -> list[int]:
    """The first two letters, and each of the others once, as a start and a goal are."""
    values = pair(field, palette)
    waiting = [
        each
        for each in range(field.low + 2, field.high + 1)
        if (field.name, each) not in palette.planted
    ]
    places = palette.random.sample(range(len(values)), min(len(values), len(waiting)))
    for place, letter in zip(places, waiting, strict=False):
        if len(values) > 20 or palette.random.random() < 0.6:
            values[place] = letter
            palette.planted.add((field.name, letter))
    return values


def phrases(field: Values, palette: Palette) -> list[int]:
    """Favourite words and pieces of them, with other letters between."""
    assert field.options
    places, random = field.options.places, palette.random
    words = [word for word in palette.favourites.words if all(letter in places for letter in word)]
    if not words:
        return few(field, palette)
    values: list[int] = []
    stretch = random.choice((1, 1, 1, 2, 4))  # how often a letter may be repeated
    while len(values) < field.amount:
        word = random.choice(words)
        if random.random() < 0.3:
            word = word[random.randrange(len(word)) :][: random.randint(1, len(word))]
        for letter in word:
            values += [places[letter]] * random.randint(1, stretch)
        if random.random() < palette.scale / 3:
            values.append(random.randint(field.low, field.high))
    return values[: field.amount]


def _weighted(weights: dict[Style, int]) -> tuple[Style, ...]:
    """Each style as often as its weight, so that one place in the list can serve all fields."""
    return tuple(style for style, weight in weights.items() for _ in range(weight))


FOR_NUMBERS = _weighted(
    {
        pair: 2,
        tiny: 4,
        small: 8,
        medium: 6,
        scaled: 2,
        anything: 4,
        high: 2,
        edges: 2,
        few: 2,
        any_magnitude: 2,
        special: 2,
        smooth: 2,
        constant: 2,
        related: 2,
        mixed: 2,
        rounded: 2,
        growing: 2,
        nearly_equal: 1,
        lookalike: 1,
        consecutive: 2,
        with_large_prime: 1,
    }
)
FOR_LETTERS = _weighted(
    {
        pair: 2,
        tiny: 2,
        small: 1,
        anything: 3,
        even: 1,
        few: 1,
        edges: 1,
        mostly_one: 2,
        nearly_equal: 2,
        in_runs: 1,
        phrases: 3,
        marked_once: 1,
    }
)
FOR_WORDS = _weighted({edges: 2, mixed: 2, anything: 3, small: 1, few: 1})
FOR_EXTREMES = _weighted(
    {
        highest: 5,
        high: 3,
        lowest: 2,
        low: 1,
        pair: 1,
        edges: 2,
        anything: 2,
        alternating: 2,
        growing: 1,
    }
)
FOR_EXTREME_LETTERS = _weighted(
    {lowest: 2, highest: 1, nearly_equal: 2, alternating: 1, pair: 1, anything: 1}
)
