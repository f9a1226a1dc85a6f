"""Where a description's values come from: a file, chance, or an edited record."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from random import Random

from judge.inputs import graphs
from judge.inputs.fields import (
    CallSite,
    Draw,
    Edges,
    Field,
    InvalidInput,
    Options,
    RecordedInput,
    Values,
)


class ValueSource(ABC):
    def __init__(self) -> None:
        self.draws: list[Draw] = []
        self.recording = True
        self.free_layout = False
        self.favoured: tuple[int | str, ...] = ()
        self.totals: Counter[CallSite] = Counter()
        self.turns_left = 0  # after this one; each needs its share of a total

    @abstractmethod
    def take(self, site: CallSite, field: Field) -> list[int]:
        """The next values of the input."""

    def integer(self, site: CallSite, name: str, low: int, high: int) -> int:
        """`take` for the commonest field. Sources may have a quicker way."""
        return self.take(site, Values(name, low, high))[0]

    @abstractmethod
    def take_block(self, site: CallSite, whole: Values, rows: int) -> list[list[int]]:
        """Lines of equal length. The field's length and restrictions are for all of them."""

    def attempt(self, row: Callable[[], None], rows_left: int) -> None:
        """Run the part of a description that is one row. A source that invents may try again."""
        row()

    @abstractmethod
    def length(self, site: CallSite, field: Values, letters: Options | None) -> int:
        """The length of the row that comes next, or of the string of these letters."""

    @abstractmethod
    def repeat(self, site: CallSite, count: Values, marker: str) -> Iterator[int]:
        """The turns of a loop. A hidden count ends with the input, or at the marker."""

    @abstractmethod
    def newline(self) -> None: ...

    @abstractmethod
    def blank_line(self) -> None: ...

    def reject(self, message: str) -> None:
        raise InvalidInput(message)

    def finish(self) -> None:
        self.newline()


class Writer(ValueSource):
    """Writes an input from the values that `choose` gives."""

    def __init__(self) -> None:
        super().__init__()
        self._depth = 0
        self._lines: list[str] = []
        self._words: list[str] = []

    @cached_property
    def _random(self) -> Random:
        """For repairs. Seeding it takes as long as writing a tiny input, so that is put off."""
        return Random(0)

    @abstractmethod
    def choose(self, site: CallSite, field: Field) -> list[int]:
        """Values that the field allows."""

    def sample(self) -> RecordedInput:
        return RecordedInput("\n".join([*self._lines, ""]), self.draws)

    def take(self, site: CallSite, field: Field) -> list[int]:
        if isinstance(field, Edges):
            values = self.choose(site, field)
            self._write_edges(field, values)
        else:
            values = self._choose_within_total(site, field)
            self._write(field, values)
        self.draws.append(Draw(site, field, values))
        return values

    def take_block(self, site: CallSite, whole: Values, rows: int) -> list[list[int]]:
        width = whole.amount // max(rows, 1)
        field = whole._replace(length=width, restrictions=(), distinct=False)
        values = [value for _ in range(rows) for value in self._choose_allowed(site, field)]
        values = whole.repaired(whole.fit(values), self._random)
        block = [values[row * width : (row + 1) * width] for row in range(rows)]
        for line in block:
            self._write(field, line)
            self.draws.append(Draw(site, field, line))
            self.newline()
        return block

    def attempt(self, row: Callable[[], None], rows_left: int) -> None:
        self.turns_left += rows_left
        try:
            row()
        finally:
            self.turns_left -= rows_left

    def bookmark(self) -> Callable[[], None]:
        """A way to take back whatever is written after this."""
        draws, lines = len(self.draws), len(self._lines)
        words, totals = self._words.copy(), dict(self.totals)

        def rewind() -> None:
            del self.draws[draws:], self._lines[lines:]
            self._words, self.totals = words.copy(), Counter(totals)

        return rewind

    def length(self, site: CallSite, field: Values, letters: Options | None) -> int:
        return self.take(site, field)[0]

    def repeat(self, site: CallSite, count: Values, marker: str) -> Iterator[int]:
        [turns] = self.take(site, count)
        self.newline()
        self._depth += 1
        for turn in range(turns):
            if self._depth == 1:
                self.turns_left = turns - turn - 1
            yield turn
            self.newline()
        self._depth -= 1
        if marker:
            self._lines.append(marker)

    def newline(self) -> None:
        if self._words:
            self._lines.append(" ".join(filter(None, self._words)))
            self._words = []

    def blank_line(self) -> None:
        self.newline()
        self._lines.append("")

    def _write(self, field: Values, values: list[int]) -> None:
        if not field.hidden:
            self._words.append(("" if field.joined else " ").join(field.spell(values)))

    def _choose_within_total(self, site: CallSite, field: Values) -> list[int]:
        if field.total is None:
            return self._choose_allowed(site, field)
        cost = field.cost or int
        left = field.total - self.totals[site]
        spare = left - max(cost(field.low), 0) * self.turns_left
        high = affordable(field, spare)
        values = self._choose_allowed(site, field._replace(high=high, total=left))
        self.totals[site] += cost(values[0])
        return values

    def _choose_allowed(self, site: CallSite, field: Values) -> list[int]:
        values = self.choose(site, field)
        if field.restrictions:
            values = field.repaired(values, self._random)
        if field.joined and field.options and values and " " in field.options.places:
            blank = field.options.places[" "]
            for end in (0, -1):  # a blank at either end could not be read back
                values[end] = (
                    (blank + 1) % (field.high + 1) if values[end] == blank else values[end]
                )
        return values

    def _write_edges(self, field: Edges, values: list[int]) -> None:
        columns = [column.spell(own) for column, own in field.by_column(values)]
        self._lines += map(" ".join, zip(*columns, strict=True))


class Replay(Writer):
    """Gives each place in the description the values recorded there, moved into range."""

    def __init__(self, draws: Iterable[Draw]) -> None:
        super().__init__()
        self._recorded: defaultdict[CallSite, deque[Draw]] = defaultdict(deque)
        for draw in draws:
            self._recorded[draw.site].append(draw)

    def integer(self, site: CallSite, name: str, low: int, high: int) -> int:
        queue = self._recorded[site]
        if not (queue and low <= queue[0].values[0] <= high):
            return super().integer(site, name, low, high)
        _, field, values = draw = queue.popleft()
        same = isinstance(field, Values) and field.low == low and field.high == high
        self.draws.append(draw if same else Draw(site, Values(name, low, high), values))
        self._words.append(str(values[0]))
        return values[0]

    def choose(self, site: CallSite, field: Field) -> list[int]:
        queue = self._recorded[site]
        values = carried_over(queue.popleft(), field) if queue else []
        return graphs.fit(field, values) if isinstance(field, Edges) else field.fit(values)


def affordable(field: Values, budget: int) -> int:
    """The largest value whose cost fits, or one below the least. Costs must rise with values."""
    if not field.cost:
        return min(field.high, budget)
    fits, too_much = field.low - 1, field.high + 1
    while too_much - fits > 1:
        middle = (fits + too_much) // 2
        if field.cost(middle) <= budget:
            fits = middle
        else:
            too_much = middle
    return fits


def carried_over(draw: Draw, field: Field) -> list[int]:
    """A word stays the same word, though the options around it have changed."""
    if isinstance(draw.field, Edges) or isinstance(field, Edges):
        return draw.values
    old, new = draw.field.options, field.options
    if not old or not new or old.items is new.items:
        return draw.values
    known = range(len(old.words))
    return [new.places.get(old.words[v], v) if v in known else v for v in draw.values]
