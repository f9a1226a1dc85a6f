"""From the arguments of `io`'s methods to fields and restrictions."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Any

from judge.inputs import restrictions
from judge.inputs.fields import Options, Restriction, Values

Length = int | tuple[int, int]
Amount = int | tuple[int | None, int | None]  # exactly, or the least and the most; None is no limit
Test = Callable[[int], object]
OneWeight = tuple[int, int] | str  # its bounds, or the letters that it can be
Weight = OneWeight | Sequence[OneWeight]

UNBOUNDED = 10**30


def whole(number: object) -> int:
    """Statements say 2e5, so descriptions may too."""
    if isinstance(number, int) or (isinstance(number, float) and number.is_integer()):
        return int(Decimal(repr(number)) if isinstance(number, float) else number)
    raise TypeError(f"expected a whole number, not {number!r}")


def as_count(number: object) -> int:
    if (count := whole(number)) < 0:
        raise ValueError(f"a count cannot be negative: {count}")
    return count


def as_range(amount: Amount, floor: int = 0) -> tuple[int, int]:
    low, high = amount if isinstance(amount, tuple) else (amount, amount)
    return floor if low is None else whole(low), UNBOUNDED if high is None else whole(high)


def as_weights(weight: Weight | None, distinct: bool = False) -> tuple[Values, ...]:
    if not weight:
        return ()
    is_one = isinstance(weight, str) or not isinstance(weight[0], Sequence)
    columns: Sequence[Any] = [weight] if is_one else weight
    return tuple(_weight_field(column)._replace(distinct=distinct) for column in columns)


def _weight_field(column: OneWeight) -> Values:
    if isinstance(column, str):
        return Values("label", 0, len(column) - 1, options=Options(column))
    low, high = column
    return Values("weight", whole(low), whole(high))


def real_field(name: str, low: float, high: float, digits: int) -> Values:
    # A bound that was worked out in floats, such as 2.01 - 0.01, is off by a little.
    least, most = (round(Fraction(str(end)) * 10 ** as_count(digits), 4) for end in (low, high))
    return Values(name, ceil(least), floor(most), digits=digits)


def tested(where: Test | None) -> tuple[Restriction, ...]:
    return () if where is None else (restrictions.Where(where),)


def with_places(
    field: Values, special: Mapping[int, Sequence[str]], usual: Sequence[str]
) -> Values:
    def values(letters: Sequence[str]) -> frozenset[int]:
        assert field.options
        return frozenset(field.options.places[letter] for letter in letters)

    allowed = {place: values(letters) for place, letters in special.items()}
    return _with(field, restrictions.Places(allowed, values(usual)))


def with_counts(field: Values, counts: Mapping[Any, Amount] | None) -> Values:
    if not counts:
        return field
    places = {item: field.parse(str(item)) for item in counts}
    ranges = {place: as_range(counts[item]) for item, place in places.items() if place is not None}
    if len(ranges) < len(counts):
        raise ValueError("counts names something that cannot occur here")
    return _with(field, restrictions.Counts(ranges))


def with_different_neighbours(field: Values, wanted: bool) -> Values:
    return _with(field, restrictions.NeighboursDiffer()) if wanted else field


def with_border(field: Values, width: int, letter: str | None) -> Values:
    if letter is None:
        return field
    if (value := field.parse(letter)) is None:
        raise ValueError("the border is no letter of the alphabet")
    return _with(field, restrictions.Border(width, value))


def as_square(field: Values, elsewhere: range, symmetric: bool, diagonal: int | None) -> Values:
    """The diagonal's value may lie outside the range that holds `elsewhere`."""
    if diagonal is not None:
        field = field._replace(low=min(field.low, diagonal), high=max(field.high, diagonal))
    elif not symmetric:
        return field
    return _with(field, restrictions.Square(elsewhere, symmetric, diagonal))


def _with(field: Values, restriction: Restriction) -> Values:
    return field._replace(restrictions=(*field.restrictions, restriction))
