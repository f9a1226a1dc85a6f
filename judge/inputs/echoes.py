"""Rows that resemble earlier rows.

Many problems ask whether one string, array or grid can be made from another. Two that are
invented apart almost never can, so the search would see only the answer "No".
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from judge.inputs.fields import CallSite, Values

_MOST_ROWS = 300  # that are remembered for each place in the description
_COPY_SHARE, _SHIFT_SHARE = 0.2, 0.2
_EDIT_COUNTS = (0, 0, 0, 1, 1, 2)


class _Plan(NamedTuple):
    """How all rows of one place follow another place. So a grid follows a grid as a whole."""

    source: CallSite
    seed: int | None  # of the rearrangement, which is the same for each row; None for a copy
    rows: list[int]  # the order in which the source's rows are followed


class Echoes:
    """For one input or sub-case. `share` is the chance that a place follows an earlier one."""

    def __init__(self, random: Random, share: float) -> None:
        self._random, self._share = random, share
        self._rows: defaultdict[CallSite, list[list[int]]] = defaultdict(list)
        self._fields: dict[CallSite, Values] = {}
        self._plans: dict[CallSite, _Plan | None] = {}

    def remember(self, site: CallSite, field: Values, values: list[int]) -> None:
        if len(values) > 1 and len(self._rows[site]) < _MOST_ROWS:
            self._rows[site].append(values)
            self._fields[site] = field

    def row(self, site: CallSite, field: Values) -> list[int] | None:
        """None if this row is to be invented."""
        if field.amount < 2 or not self._fields:
            return None
        if site not in self._plans:
            self._plans[site] = self._plan(field)
        if not (plan := self._plans[site]):
            return None
        if plan.source != site:
            place = plan.rows[len(self._rows[site]) % len(plan.rows)]
            model = self._rows[plan.source][place]
            if plan.seed is not None:
                model = _transformed(model, field, Random(plan.seed))
        elif self._random.random() < 0.6:  # lines of one list, which repeat or extend each other
            model = self._random.choice(self._rows[site])
        else:
            return None
        values = self._with_length(model, field.amount)
        if not self._rows[site] or self._random.random() < 0.2:  # a block too gets few edits
            for _ in range(self._random.choice(_EDIT_COUNTS)):
                place = self._random.randrange(len(values))
                values[place] = self._random.randint(field.low, field.high)
        return field.fit(values)

    def _plan(self, field: Values) -> _Plan | None:
        random = self._random
        sources = [site for site, other in self._fields.items() if _are_alike(field, other)]
        if not sources or random.random() >= self._share:
            return None
        source = random.choice(sources)
        rows = list(range(len(self._rows[source])))
        if random.random() < _COPY_SHARE:
            return _Plan(source, None, rows)
        return _Plan(source, random.getrandbits(32), _rearranged(rows, random))

    def _with_length(self, model: list[int], length: int) -> list[int]:
        """A subsequence, a prefix or a stretch of the model, which is repeated if it is short."""
        roll, repeated = self._random.random(), model * (length // len(model) + 1)
        if roll < 0.5:
            places = self._random.sample(range(max(length, len(model))), length)
            return [repeated[place] for place in sorted(places)]
        start = 0 if roll < 0.75 else self._random.randint(0, max(len(model) - length, 0))
        return repeated[start : start + length]


def _are_alike(field: Values, other: Values) -> bool:
    if field.options and other.options:
        return field.options.words[:2] == other.options.words[:2]
    return not (field.options or other.options) and field.digits == other.digits


def _transformed(values: list[int], field: Values, random: Random) -> list[int]:
    if random.random() >= _SHIFT_SHARE:
        return _rearranged(values, random)
    width, shift = field.high - field.low + 1, random.choice((1, -1, random.randint(-30, 30)))
    return [field.low + (value - field.low + shift) % width for value in values]


def _rearranged(values: list[int], random: Random) -> list[int]:
    cut, other = random.randrange(len(values)), random.randrange(len(values))
    swapped = values.copy()
    swapped[cut], swapped[other] = values[other], values[cut]
    shuffled = random.sample(values, len(values))
    rotated = values[cut:] + values[:cut]
    return random.choice((values, values, shuffled, shuffled, swapped, rotated, values[::-1]))
