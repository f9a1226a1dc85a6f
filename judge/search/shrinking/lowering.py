"""The passes that bring values nearer to zero. None of them changes a size."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from judge.search.shrinking.shrinker import HANDFUL, Edit, Shrinker
from judge.search.shrinking.slots import Address, Slot, changed

_SMALL_VALUES = 20  # each is tried, since a failure at 5 need not show at 6
_FEW = 8


def lower_everything(shrinker: Shrinker) -> None:
    """Every value at its simplest, or else replaced by its rank."""
    draws, slots = shrinker.best.draws, shrinker.slots()
    ranks = {size: rank for rank, size in enumerate(sorted({0, *(slot.excess for slot in slots)}))}
    simplest = {slot.address: slot.field.simplest for slot in slots}
    ranked = {slot.address: slot.nearer(slot.excess - ranks[slot.excess]) for slot in slots}
    shrinker.improve([changed(draws, simplest), changed(draws, ranked)])


def flatten_stretches(shrinker: Shrinker) -> None:
    """Halves of the values at their simplest, then quarters, and so on."""

    def edits(width: int) -> Iterator[Edit]:
        draws, slots = shrinker.best.draws, shrinker.slots()
        for start in range(0, len(slots), width):
            if stretch := [slot for slot in slots[start : start + width] if slot.excess]:
                yield changed(draws, {slot.address: slot.field.simplest for slot in stretch})

    width = len(shrinker.slots()) // 2
    while width:
        if not shrinker.improve(edits(width)):
            width //= 2


def lower_values(shrinker: Shrinker) -> None:
    """Equal values together, then all numbers, then each alone, then pairs."""
    done: set[tuple[Address, ...]] = set()
    while group := next((each for each in _groups(shrinker) if _addresses(each) not in done), None):
        done.add(_addresses(group))
        _lower(shrinker, group)


def _addresses(group: list[Slot]) -> tuple[Address, ...]:
    return tuple(slot.address for slot in group)


def _groups(shrinker: Shrinker) -> Iterator[list[Slot]]:
    slots = [slot for slot in shrinker.slots() if slot.excess]
    equal = defaultdict(list)
    for slot in slots:
        equal[abs(slot.value)].append(slot)
    yield from (group for group in equal.values() if len(group) > 1)
    if len(slots) > HANDFUL:
        return
    numbers = [slot for slot in slots if not slot.field.options and slot.excess > 3]
    if len(numbers) > 1:
        yield numbers
    yield from ([slot] for slot in slots)
    if len(numbers) <= 4:
        yield from map(list, combinations(numbers, 2))


def _lower(shrinker: Shrinker, group: list[Slot]) -> None:
    """Move these values the same distance, as far as the failure allows."""
    draws, excess = shrinker.best.draws, min(slot.excess for slot in group)

    def leaving(rest: int) -> Edit:
        return changed(draws, {slot.address: slot.nearer(excess - rest) for slot in group})

    small = _SMALL_VALUES if shrinker.size <= _FEW else 2
    if shrinker.improve(map(leaving, range(min(excess, small)))):
        return
    shrinker.improve([changed(draws, {slot.address: abs(slot.value) for slot in group})])
    if shrinker.size <= _FEW:
        shrinker.improve(map(leaving, _with_fewer_digits(excess)))
    rungs = _round_numbers(excess)
    while rungs:  # a binary search, which supposes that larger values fail too
        middle = len(rungs) // 2
        fails = shrinker.improve([leaving(rungs[middle])])
        rungs = rungs[:middle] if fails else rungs[middle + 1 :]


def _with_fewer_digits(number: int) -> list[int]:
    """Its last digits and its first, for failures that depend on digits or remainders."""
    powers = [10**count for count in range(1, 19) if 10**count <= number]
    return sorted({part for power in powers for part in divmod(number, power)})


def _round_numbers(below: int) -> list[int]:
    """2 to 20, then 30, 40 ... 100, 200 ...: few to search, and easy to read."""
    numbers, power = set(range(2, 20)), 10
    while power < below:
        numbers.update(digit * power for digit in range(1, 10))
        power *= 10 if power < 10**100 else power
    return sorted(number for number in numbers if number < below)
