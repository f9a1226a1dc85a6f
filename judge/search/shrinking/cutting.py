"""Taking elements out of a record, together with the count that stands for them."""

from collections import defaultdict
from collections.abc import Iterator

from judge.inputs import graphs
from judge.inputs.fields import CallSite, Draw, Edges, RecordedInput, Values
from judge.inputs.structure import Size, Structure

_NO_COINCIDENCE = 1000  # smaller sizes are often equal by chance


class Dimension:
    """One size in a record, with the rows, loops and graphs that it measures."""

    def __init__(self, sample: RecordedInput, structure: Structure, at: int) -> None:
        draws = self._draws = sample.draws
        site, field, [self.length] = draws[at]
        assert isinstance(field, Values)
        self.spare = self.length - max(field.low, 0)  # how many elements may go
        self._at, self._structure = at, structure
        self._end = next(
            (i for i in range(at + 1, len(draws)) if draws[i].site == site), len(draws)
        )
        self._size = structure.sizes.get(site) or self._guess()
        self._loops = list(self._find_loops())
        # In `n q` with both at one bound, positions belong to n, and not to the loop over q.
        self._is_numbered = not (
            self._loops
            and self.length > _NO_COINCIDENCE
            and any(earlier.values == [self.length] for earlier in draws[:at])
        )
        self._affected_by_numbering = any(
            isinstance(other, Edges) or self._holds_positions(place, other)
            for place, other, _ in draws[at + 1 : self._end]
        )

    def without(self, *stretches: range) -> Iterator[list[Draw]]:
        """The record less these elements: with positions renumbered, and as it stands."""
        variants = []
        for renumber in (True, False) if self._affected_by_numbering else (False,):
            draws: list[Draw | None] = list(self._draws)
            for stretch in sorted(stretches, key=lambda stretch: -stretch.start):
                if stretch:
                    self._cut(draws, stretch, renumber)
            if draws not in variants:
                variants.append(draws)
                yield [draw for draw in draws if draw]

    def _guess(self) -> Size:
        """For a size that no experiment reached, go by which lengths equal it."""
        scope = self._draws[self._at + 1 : self._end]
        extents = {
            (site, axis)
            for site, field, _ in scope
            for axis, length in enumerate(field.extent)
            if length == self.length
        }
        return Size({draw.site for draw in scope}, extents)

    def _find_loops(self) -> Iterator[list[int]]:
        """For each loop that it counts, where each turn starts and where the last one ends."""
        places: defaultdict[CallSite, list[int]] = defaultdict(list)
        for at in range(self._at + 1, self._end):
            if self._draws[at].site in self._size.loops:
                places[self._draws[at].site].append(at)
        end = 0
        for starts in places.values():
            if starts[0] >= end and _ratio(len(starts), self.length):
                inner = [other for other in places.values() if starts[0] <= other[0] <= starts[-1]]
                end = max(other[-1] for other in inner) + 1
                if len(starts) == 1:  # one turn shows no pattern: take all that it can have
                    end = max(other[-1] for other in places.values()) + 1
                yield [*starts, end]

    def _cut(self, draws: list[Draw | None], stretch: range, renumber: bool) -> None:
        for bounds in self._loops:
            turns = self._scaled(stretch, len(bounds) - 1)
            first, last = bounds[turns.start], bounds[turns.stop]
            draws[first:last] = [None] * (last - first)
        _lower(draws, self._at, len(stretch))
        if not (self._size.extents or self._affected_by_numbering):
            return
        for at in range(self._at + 1, self._end):
            if not (draw := draws[at]):
                continue
            site, field, values = draw
            if isinstance(field, Edges):
                values = self._cut_edges(draws, at, field, values, stretch, renumber)
            else:
                if (site, 0) in self._size.extents:
                    gone = self._scaled(stretch, field.amount)
                    values = values[: gone.start] + values[gone.stop :]
                if renumber and self._holds_positions(site, field):
                    values = _renumbered(values, stretch, first=field.high - self.length + 1)
            if values is not draw.values:
                draws[at] = Draw(site, field, values)

    def _cut_edges(
        self,
        draws: list[Draw | None],
        at: int,
        field: Edges,
        values: list[int],
        stretch: range,
        merge: bool,
    ) -> list[int]:
        site = self._draws[at].site
        if (site, 0) in self._size.extents:
            gone = self._scaled(stretch, field.vertices)
            kept = graphs.without(field, values, gone.start, gone.stop, merge=merge)
            if (count := self._edge_count(at)) is not None:
                _lower(draws, count, (len(values) - len(kept)) // field.stride)
            return kept
        if (site, 1) in self._size.extents:
            gone = self._scaled(stretch, field.length)
            return values[: gone.start * field.stride] + values[gone.stop * field.stride :]
        return values

    def _edge_count(self, graph: int) -> int | None:
        for at in range(graph - 1, -1, -1):
            size = self._structure.sizes.get(self._draws[at].site)
            if size and at != self._at and (self._draws[graph].site, 1) in size.extents:
                return at
        return None

    def _holds_positions(self, site: CallSite, field: Values) -> bool:
        if not (self._is_numbered and self.length - 1 <= field.high <= self.length):
            return False
        return not (field.options or field.digits or site in self._structure.sizes)

    def _scaled(self, stretch: range, length: int) -> range:
        """The same stretch of something that is about as long, or a multiple as long."""
        ratio = _ratio(length, self.length) or 1
        amount = min(len(stretch) * ratio, length)
        lag = max(self.length * ratio - length, 0)  # as with the parents of vertices 2..n
        start = min(max(stretch.start * ratio - lag, 0), length - amount)
        return range(start, start + amount)


def _ratio(length: int, count: int) -> int:
    """k if the length is about k times the count, else 0."""
    if abs(length - count) <= 1:
        return 1
    return length // count if count > 0 and length % count == 0 else 0


def _lower(draws: list[Draw | None], at: int, amount: int) -> None:
    if draw := draws[at]:
        draws[at] = draw._replace(values=[draw.values[0] - amount])


def _renumbered(values: list[int], stretch: range, first: int) -> list[int]:
    start, stop = stretch.start + first, stretch.stop + first
    return [value - len(stretch) if value >= stop else min(value, start) for value in values]
