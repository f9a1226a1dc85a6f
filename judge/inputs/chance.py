"""Writers that invent values: at random, near a recorded input, or as large as they may be."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from judge.inputs import graphs, styles
from judge.inputs.echoes import Echoes
from judge.inputs.fields import CallSite, Draw, Edges, Field, InvalidInput, Values
from judge.inputs.structure import Structure, is_integer
from judge.inputs.styles import Favourites, Palette, Style
from judge.inputs.writing import Writer, affordable, carried_over

VALUE_LIMIT = 2_000_000  # in one input; sizes stop growing there
_ROW_ATTEMPTS = 200
_BATCH = 300
_ECHO_SHARE = 0.3
_MOST_ADDED = 30  # to a size, by one variation
_NO_BATCH: tuple[Values, list[int]] = Values("", 1, 0), []
_HUGE = 10**20  # beyond this the digits of a number count as its size
_TREES = ("random", "random", "deep", "path", "star", "binary")


class Scale(NamedTuple):
    """How large an input should be."""

    size: int  # how far each size may exceed its least
    magnitude: int | None = None  # how far any other number may be from its simplest
    subcases: int = 0  # how many to pack, if the description has any; 0: as for any size
    extreme: bool = False  # values at their bounds
    full: bool = False  # all sizes as large as `size` allows, and all numbers high
    caps: Mapping[CallSite, int] = {}  # on the peaks, where the bounds allow it


def peaks_of(draws: Iterable[Draw]) -> dict[CallSite, int]:
    """The largest number at each place of the description, whatever its sign."""
    peaks: dict[CallSite, int] = {}
    for site, field, values in draws:
        if isinstance(field, Edges):
            weights = enumerate(field.by_column(values)[2:])
            rows = [((*site, at), own) for at, (column, own) in weights if not column.options]
        else:
            rows = [] if field.options else [(site, values)]
        for place, row in rows:
            if row and (peak := max(max(row), -min(row))) > peaks.get(place, -1):
                peaks[place] = peak
    return peaks


class Chance(Writer):
    def __init__(
        self, structure: Structure, random: Random, scale: Scale, favourites: Favourites
    ) -> None:
        super().__init__()
        self.cut = False  # some size was held back
        self._structure, self._random, self._scale = structure, random, scale
        self._favourites = favourites
        self._budget = min((40 * scale.size + 100) * max(scale.subcases, 1), VALUE_LIMIT)
        if scale.size <= 300:  # room for a square grid
            self._budget += scale.size**2
        self.batching = scale.size > _BATCH
        self._batches: dict[CallSite, tuple[Values, list[int]]] = {}
        self.spent = 0  # values
        self._struggling = 0  # failed attempts at the present row
        self._mix_palette()

    def integer(self, site: CallSite, name: str, low: int, high: int) -> int:
        """In a long loop, values are invented a batch at a time, which is three times as fast."""
        field, batch = self._batches.get(site, _NO_BATCH)
        if (field.low, field.high) != (low, high) or low > high or self._struggling:
            field = Values(name, low, high)
            if self.batching and self.spent > _BATCH and site in self._structure.plain:
                self._batches[site] = field, []
            return self.take(site, field)[0]
        if not batch:
            batch += self.choose(site, field._replace(length=_BATCH))
            self.spent -= _BATCH
        self.spent += 1
        self._words.append(str(value := batch.pop()))
        self.draws.append(Draw(site, field, [value]))
        return value

    def choose(self, site: CallSite, field: Field) -> list[int]:
        self.spent += field.length * field.stride if isinstance(field, Edges) else field.amount
        if self.spent > 5 * VALUE_LIMIT:
            raise InvalidInput(f"it needs more than the limit of {5 * VALUE_LIMIT:,} values")
        if isinstance(field, Edges):
            return self._edges(site, field)
        field.check_room()
        field = self._capped(site, field)
        if not self._structure.may_be_size(site, field):
            echo = None if self._struggling else self._echoes.row(site, field)
            values = echo or self._values(site, field)
            self._echoes.remember(site, field, values)
        elif self.spent < self._budget:
            values = [self._count(site, field)]
        else:
            self.cut, values = True, [field.simplest]
        if len(self._palette.earlier) < 30 and not field.options:
            self._palette.earlier += values[:10]
        return values

    def repeat(self, site: CallSite, count: Values, marker: str) -> Iterator[int]:
        for turn in super().repeat(site, count, marker):
            if count.cases and 0 < turn < 1000:
                self._mix_palette()
            yield turn

    def attempt(self, row: Callable[[], None], rows_left: int) -> None:
        rewind = self.bookmark()
        for failures in range(_ROW_ATTEMPTS):
            self._struggling = failures
            try:
                super().attempt(row, rows_left)
            except InvalidInput:
                if failures == _ROW_ATTEMPTS - 1:
                    raise
                rewind()
            else:
                break
        self._struggling = 0

    def _capped(self, site: CallSite, field: Values) -> Values:
        if site not in self._scale.caps or self._struggling > 20:
            return field
        cap, room = self._scale.caps[site], field.amount - 1 if field.distinct else 0
        high = min(field.high, max(cap, field.simplest + room))
        return field._replace(low=max(field.low, min(-cap, high - room)), high=high)

    def _mix_palette(self) -> None:
        random = self._random
        self._palette = Palette(random, self._scale.size + 3, self._favourites)
        self._echoes = Echoes(random, 0 if self.batching else _ECHO_SHARE)
        self._styles: dict[CallSite, Style] = {}
        shared = 0.35 if self._scale.extreme else 0.6  # the chance of one style for all fields
        self._shared_style = random.random() if random.random() < shared else None

    def _count(self, site: CallSite, field: Values) -> int:
        if field.cases and self._scale.subcases:
            return styles.clamp(self._scale.subcases, field)
        most = min(field.high, max(field.simplest, 1) - 1 + self._scale.size)
        least, roll = max(field.low, field.simplest - self._scale.size), self._random.random()
        if field.total is not None and self.turns_left:  # leave the later turns their share
            most = max(least, min(most, affordable(field, 3 * field.total // self.turns_left)))
        if self._scale.full or roll < (0.75 if self._scale.extreme else 0.35):
            return most
        return (
            least
            if roll > (0.84 if self._scale.extreme else 0.92)
            else self._random.randint(least, most)
        )

    def _style(self, site: CallSite, field: Values) -> Style:
        if self._struggling > 3:  # the style has too few values for the rules
            return styles.small if self._struggling < 8 else styles.anything
        if site not in self._styles:
            choices = self._style_choices(field)
            share = self._shared_style or self._random.random()
            self._styles[site] = choices[int(share * len(choices))]
        return self._styles[site]

    def _style_choices(self, field: Values) -> tuple[Style, ...]:
        if not field.options:
            if self._scale.full:
                return (styles.high,)
            return styles.FOR_EXTREMES if self._scale.extreme else styles.FOR_NUMBERS
        if not field.joined or field.distinct:
            return styles.FOR_WORDS
        return styles.FOR_EXTREME_LETTERS if self._scale.extreme else styles.FOR_LETTERS

    def _arranged(self, values: list[int]) -> list[int]:
        roll = self._random.random()
        if roll < 0.16:
            return sorted(values, reverse=roll < 0.07)
        if roll < 0.2:  # a palindrome
            return values[: (len(values) + 1) // 2] + values[: len(values) // 2][::-1]
        if roll < 0.24:
            period = self._random.randint(1, max(1, min(len(values) // 2, 4)))
            return (values[:period] * len(values))[: len(values)]
        return values

    def _tree(self) -> tuple[str, bool]:
        return self._random.choice(_TREES), self._random.random() < 0.7

    def _values(self, site: CallSite, field: Values) -> list[int]:
        field = self._within_scale(field)
        values = self._style(site, field)(field, self._palette)
        if field.amount > 1 and not field.distinct:
            values = self._arranged(values)
        if field.distinct:
            values = self._made_distinct(field, values)
        return sorted(values) if field.sorted else values

    def _made_distinct(self, field: Values, values: list[int]) -> list[int]:
        if field.high - field.low > 4 * field.amount:
            return field.fit(values)  # equal values become neighbours, which keeps the style
        values = self._random.sample(range(field.low, field.high + 1), field.amount)
        return self._in_order(values)

    def _in_order(self, values: list[int]) -> list[int]:
        roll = self._random.random()
        return sorted(values, reverse=roll < 0.07) if roll < 0.16 else values

    def _within_scale(self, field: Values) -> Values:
        reach = self._scale.magnitude
        if field.high > _HUGE and self._scale.size < 1_000_000:
            reach = min(reach or field.high, _HUGE * 10**self._scale.size)
        if reach is None or field.options or self._struggling > 20:
            return field
        reach = max(reach * 10**field.digits, field.amount)
        low, high = field.simplest - reach, field.simplest + reach
        return field._replace(low=max(field.low, low), high=min(field.high, high))

    def _edges(self, site: CallSite, field: Edges) -> list[int]:
        shape, shuffle = self._tree()
        pairs = graphs.random_pairs(field, self._random, shape, shuffle=shuffle)
        weights = [column._replace(length=field.length) for column in field.columns[2:]]
        for column in weights:
            column.check_room()
        places = [(*site, at) for at in range(len(weights))]
        columns = list(map(self._values, places, map(self._capped, places, weights)))
        edges = zip(pairs, *columns, strict=True)
        return [value for pair, *rest in edges for value in (*pair, *rest)]


class Variation(Chance):
    """Gives the recorded values, except in the `changed` draws, and invents missing ones."""

    def follow(self, draws: Iterable[Draw], changed: Collection[int]) -> None:
        self._recorded: defaultdict[CallSite, deque[tuple[Draw, bool]]] = defaultdict(deque)
        for index, draw in enumerate(draws):
            self._recorded[draw.site].append((draw, index in changed))
            if len(self._palette.earlier) < 30 and is_integer(draw.field):
                self._palette.earlier += draw.values

    def choose(self, site: CallSite, field: Field) -> list[int]:
        if not self._recorded[site] or self._struggling:
            return super().choose(site, field)
        draw, change = self._recorded[site].popleft()
        values = carried_over(draw, field).copy()
        if isinstance(field, Edges):
            return self._varied_edges(site, field, values, change)
        if values and field.amount >= 2 * len(values):  # the size was doubled
            values = list(islice(cycle(values), field.amount))
        if len(values) < field.amount:
            invented = super().choose(site, field._replace(length=field.amount - len(values)))
            values += self._random.choices(values + invented, k=len(invented))
        while len(values) > field.amount:
            values.pop(self._random.randrange(len(values)))
        if change and values:
            self._change(site, field, values)
        return self._capped(site, field).fit(values)

    def _change(self, site: CallSite, field: Values, values: list[int]) -> None:
        random = self._random
        here, there = random.randrange(len(values)), random.randrange(len(values))
        roll = random.random()
        if self._structure.may_be_size(site, field):
            values[0] += random.choice((-2, -1, -1, 1, 1, 2, min(values[0], _MOST_ADDED)))
        elif len(values) > 1 and roll < 0.4:
            start, stop = min(here, there), max(here, there) + 1
            stretch = values[start:stop]
            rewritten = (stretch[::-1], stretch[1:] + stretch[:1], stretch[:1] * len(stretch))
            values[start:stop] = random.choice(rewritten)
        elif roll < 0.7 and not field.options:
            value = values[here]
            values[here] = random.choice(
                (value - 1, value + 1, value - 1, value + 1, value * 2, -value)
            )
        else:
            one = self._within_scale(field._replace(length=None))
            style = random.choice(
                (styles.edges, styles.constant, styles.related, styles.small, styles.special)
            )
            values[here] = (styles.anything if field.options else style)(one, self._palette)[0]

    def _varied_edges(
        self, site: CallSite, field: Edges, values: list[int], change: bool
    ) -> list[int]:
        if change and values:
            place = self._random.randrange(len(values))
            column = field.columns[place % field.stride]
            values[place] = styles.mixed(column, self._palette)[0]
        try:
            return graphs.fit(field, values)
        except InvalidInput:
            return super().choose(site, field)
