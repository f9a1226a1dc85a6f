"""The `io` that input.py's `describe` receives. Public: see docs/input.md."""

import builtins
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from string import ascii_lowercase
from types import FrameType
from typing import Any, TypeVar, cast

from judge.inputs import geometry, restrictions
from judge.inputs.arguments import (
    UNBOUNDED,
    Amount,
    Length,
    Test,
    Weight,
    as_count,
    as_range,
    as_square,
    as_weights,
    real_field,
    tested,
    whole,
    with_border,
    with_counts,
    with_different_neighbours,
    with_places,
)
from judge.inputs.fields import CallSite, Edges, Options, Restriction, Values
from judge.inputs.writing import ValueSource

T = TypeVar("T")
Int = builtins.int  # inside the class, `int` is a method
Edge = tuple[Any, ...]  # its ends, then its weights and letters

DESCRIPTION_MODULE = "input"


class IO:
    """Each method stands for the next part of the input, and returns its value.

    Single values share a line until `newline`. Everything plural ends its line.
    """

    def __init__(self, source: ValueSource, caller: FrameType) -> None:
        self._source = source
        self._caller = caller
        self._positions: dict[tuple[Int, Int], CallSite] = {}
        self._known_options: dict[Int, Options] = {}

    is_prime = staticmethod(restrictions.is_prime)

    def int(
        self,
        low: Int,
        high: Int,
        *,
        total: Int | None = None,
        of: Callable[[Int], Int] | None = None,
        where: Test | None = None,
        name: str = "value",
    ) -> Int:
        """An integer. `total` bounds its sum over the whole input, or the sum of `of(value)`."""
        if type(low) is not Int or type(high) is not Int:
            low, high = whole(low), whole(high)
        source = self._source
        if total is None and where is None:
            return source.integer(self._site() if source.recording else (), name, low, high)
        limit = None if total is None else whole(total)
        field = Values(name, low, high, total=limit, cost=of, restrictions=tested(where))
        return source.take(self._site(), field)[0]

    def real(self, low: float, high: float, *, digits: Int = 6, name: str = "value") -> float:
        """A number with at most `digits` decimals."""
        [value] = self._source.take(self._site(), real_field(name, low, high, digits))
        return cast(float, value / 10**digits)

    def choice(self, options: Sequence[T], *, name: str = "value") -> T:
        """One of the options, simplest first."""
        known = self._options(options)
        field = Values(name, 0, len(known.words) - 1, options=known)
        return cast(T, known.items[self._source.take(self._site(), field)[0]])

    def string(
        self,
        length: Length,
        alphabet: Sequence[str] = ascii_lowercase,
        *,
        distinct: bool = False,
        total: Int | None = None,
        counts: Mapping[str, Amount] | None = None,
        neighbours_differ: bool = False,
        first: Sequence[str] | None = None,
        last: Sequence[str] | None = None,
        at: Mapping[Int, Sequence[str]] | None = None,
        name: str = "string",
    ) -> str:
        """Letters with nothing between them. `total` bounds the sum of a ranged length."""
        if total is not None and not isinstance(length, tuple):
            raise ValueError("total needs a length of (low, high); put it on the io.int instead")
        placed = {0: first, -1: last, **(at or {})}
        if special := {place: letters for place, letters in placed.items() if letters}:
            every_letter = list(dict.fromkeys(chain(alphabet, *special.values())))
            field = with_places(self._letters(name, every_letter), special, alphabet)
        else:
            field = self._letters(name, alphabet)
        field = with_counts(with_different_neighbours(field, neighbours_differ), counts)
        values = self._row(self._site(), field._replace(distinct=distinct), length, total)
        return "".join(field.spell(values))

    def brackets(self, length: Length, pair: str = "()", *, name: str = "brackets") -> str:
        """A balanced string of one kind of brackets."""
        if len(pair) != 2:
            raise ValueError("a pair is an opening and a closing letter")
        field = self._letters(name, pair)._replace(restrictions=(restrictions.Balanced(),))
        even = tested(lambda count: count % 2 == 0)
        return "".join(field.spell(self._row(self._site(), field, length, None, even)))

    def ints(
        self,
        length: Length,
        low: Int,
        high: Int,
        *,
        distinct: bool = False,
        sorted: bool = False,
        where: Test | None = None,
        sum: Amount | None = None,
        total: Int | None = None,
        counts: Mapping[Int, Amount] | None = None,
        neighbours_differ: bool = False,
        name: str = "array",
    ) -> list[Int]:
        """`sum` is for this row, and `total` bounds the sum of its rows over the whole input."""
        field = Values(name, whole(low), whole(high), distinct=distinct, sorted=sorted)
        summed = [] if sum is None else [restrictions.Sum(*as_range(sum, -UNBOUNDED))]
        site, source = self._site(), self._source
        if total is not None:
            left = whole(total) - source.totals[site] - max(field.low, 0) * source.turns_left
            summed.append(restrictions.Sum(-UNBOUNDED, left))
        field = field._replace(restrictions=(*tested(where), *summed))
        field = with_counts(with_different_neighbours(field, neighbours_differ), counts)
        values = self._line(site, field, length).copy()
        if total is not None:
            source.totals[site] += builtins.sum(values)
        return values

    def reals(
        self, length: Length, low: float, high: float, *, digits: Int = 6, name: str = "array"
    ) -> list[float]:
        values = self._line(self._site(), real_field(name, low, high, digits), length)
        return [value / 10**digits for value in values]

    def choices(
        self, length: Length, options: Sequence[T], *, distinct: bool = False, name: str = "array"
    ) -> list[T]:
        known = self._options(options)
        field = Values(name, 0, len(known.words) - 1, distinct=distinct, options=known)
        return [cast(T, known.items[value]) for value in self._line(self._site(), field, length)]

    def permutation(self, n: Int, *, first: Int = 1, name: str = "permutation") -> list[Int]:
        field = Values(name, first, first + as_count(n) - 1, distinct=True)
        return self._line(self._site(), field, n).copy()

    def parents(self, n: Int, *, name: str = "parents") -> list[Int]:
        """The parents of the vertices 2 to n, in a tree whose root is 1."""
        field = Values(name, 1, as_count(n), restrictions=(restrictions.Parents(),))
        return self._line(self._site(), field, max(n - 1, 0)).copy()

    def grid(
        self,
        rows: Int,
        columns: Length,
        alphabet: Sequence[str],
        *,
        counts: Mapping[str, Amount] | None = None,
        symmetric: bool = False,
        diagonal: str | None = None,
        border: str | None = None,
        name: str = "row",
    ) -> list[str]:
        """A string of `columns` letters on each of `rows` lines."""
        _require_square(rows, columns, symmetric, diagonal)
        letters = alphabet if diagonal is None or diagonal in alphabet else [*alphabet, diagonal]
        field = self._letters(name, letters)
        place = None if diagonal is None else letters.index(diagonal)
        field = with_counts(as_square(field, range(len(alphabet)), symmetric, place), counts)
        if isinstance(columns, tuple):  # each line has a length of its own
            if border is not None:
                raise ValueError("a border needs lines of one length")
            self.newline()
            site = self._site()
            block = [self._line(site, field, columns) for _ in range(as_count(rows))]
        else:
            block = self._block(self._site(), with_border(field, columns, border), rows, columns)
        return ["".join(field.spell(line)) for line in block]

    def matrix(
        self,
        rows: Int,
        columns: Int,
        low: Int,
        high: Int,
        *,
        distinct: bool = False,
        counts: Mapping[Int, Amount] | None = None,
        symmetric: bool = False,
        diagonal: Int | None = None,
        name: str = "row",
    ) -> list[list[Int]]:
        """`columns` integers on each of `rows` lines."""
        _require_square(rows, columns, symmetric, diagonal)
        field = Values(name, whole(low), whole(high), distinct=distinct)
        field = as_square(field, range(field.low, field.high + 1), symmetric, diagonal)
        block = self._block(self._site(), with_counts(field, counts), rows, columns)
        return [line.copy() for line in block]

    def points(self, n: Int, low: Int, high: Int, *, name: str = "point") -> list[tuple[Int, ...]]:
        """A line `x y` for each of n different points, no three of which lie on a line."""
        field = Values(name, whole(low), whole(high), restrictions=(geometry.InGeneralPosition(),))
        return list(map(tuple, self._block(self._site(), field, n, 2)))

    def polygon(
        self, n: Int, low: Int, high: Int, *, clockwise: bool = False, name: str = "polygon"
    ) -> list[tuple[Int, ...]]:
        """A line `x y` for each corner of a strictly convex polygon."""
        field = Values(name, whole(low), whole(high), restrictions=(geometry.Convex(clockwise),))
        return list(map(tuple, self._block(self._site(), field, n, 2)))

    def rows(
        self, count: Int, row: Callable[[Int], T], *, distinct: bool = False, first: Int = 1
    ) -> list[T]:
        """`row(i)` describes each of `count` rows. A row that breaks a rule is generated again."""
        results: list[T] = []
        seen: set[object] = set()

        def one_row() -> None:
            result = row(first + len(results))
            if distinct:
                key = tuple(result) if isinstance(result, list) else result
                self.require(key not in seen, "this row repeats an earlier one")
                seen.add(key)
            self.newline()
            results.append(result)

        self.newline()
        for left in reversed(range(as_count(count))):
            self._source.attempt(one_row, left)
        return results

    def tree(
        self,
        n: Int,
        *,
        weight: Weight | None = None,
        distinct_weights: bool = False,
        first: Int = 1,
        ordered: bool = False,
        degree: Int | None = None,
        name: str = "tree",
    ) -> list[Edge]:
        """The n - 1 edges, one to a line."""
        field = Edges(name, as_count(n), max(as_count(n) - 1, 0), first, connected=True, tree=True)
        field = field._replace(ordered=ordered, degree=degree)
        return self._edges(self._site(), field, as_weights(weight, distinct_weights))

    def graph(
        self,
        n: Int,
        m: Int,
        *,
        weight: Weight | None = None,
        distinct_weights: bool = False,
        connected: bool = False,
        directed: bool = False,
        acyclic: bool = False,
        simple: bool = True,
        loops: bool = True,
        ordered: bool = False,
        degree: Int | None = None,
        reaches: Iterable[Int] = (),
        first: Int = 1,
        name: str = "graph",
    ) -> list[Edge]:
        """The m edges, one to a line."""
        field = Edges(
            name, as_count(n), as_count(m), first, (), connected, directed, acyclic, simple
        )
        field = field._replace(loops=loops, ordered=ordered, degree=degree, reaches=tuple(reaches))
        return self._edges(self._site(), field, as_weights(weight, distinct_weights))

    def cases(self, low: Int, high: Int, *, name: str = "cases") -> Iterator[Int]:
        """A line with the number of sub-cases, then a turn of the loop for each."""
        count = Values(name, as_count(low), as_count(high), cases=True)
        return self._source.repeat(self._site(), count, "")

    def until_end(
        self, low: Int, high: Int, *, cases: bool = False, marker: str = "", name: str = "items"
    ) -> Iterator[Int]:
        """Turns of a loop with no count, up to the end of the input or the line `marker`."""
        count = Values(name, as_count(low), as_count(high), hidden=True, cases=cases)
        return self._source.repeat(self._site(), count, str(marker))

    def newline(self) -> None:
        """End the line, if anything is on it."""
        self._source.newline()

    def blank_line(self) -> None:
        self._source.blank_line()

    def free_layout(self) -> None:
        """Accept any whitespace between values. Generated inputs keep the described lines."""
        self._source.free_layout = True

    def favour(self, *items: Int | str) -> None:
        """Numbers and words that generated inputs should often hold. It changes no rule."""
        self._source.favoured = items

    def require(self, condition: object, message: str = "a requirement is not met") -> None:
        """A rule that bounds cannot state. Generated inputs that break it are thrown away."""
        if not condition:
            self._source.reject(message)

    def _site(self) -> CallSite:
        """Where the public method was called from, and through which functions."""
        frame: FrameType | None = sys._getframe(2)
        assert frame
        site: CallSite = (frame.f_lasti, frame.f_code.co_firstlineno)
        while (frame := frame.f_back) is not self._caller and frame:
            if frame.f_globals.get("__name__") == DESCRIPTION_MODULE:  # ours differ by source
                site += self._position(frame)
        return site

    def _position(self, frame: FrameType) -> CallSite:
        """The line and columns of a call. Its instruction will not do: Python moves that."""
        key = (id(frame.f_code), frame.f_lasti)
        if key not in self._positions:
            position = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
            self._positions[key] = tuple(part or 0 for part in position)
        return self._positions[key]

    def _options(self, items: Sequence[object]) -> Options:
        fixed = items if isinstance(items, str | tuple | range) else tuple(items)
        key = len(fixed)  # cheap, and the same for a list that each call builds anew
        known = self._known_options.get(key)
        if known is None or not (known.items is fixed or known.items == fixed):
            known = self._known_options[key] = Options(fixed)
        return known

    def _letters(self, name: str, alphabet: Sequence[str]) -> Values:
        known = self._options(alphabet)
        if len(set(map(len, known.words))) != 1:
            raise ValueError("an alphabet needs letters, all of one width")
        return Values(name, 0, len(known.words) - 1, options=known, joined=True)

    def _row(
        self,
        site: CallSite,
        field: Values,
        length: Length,
        total: Int | None,
        on_length: tuple[Restriction, ...] = (),
    ) -> list[Int]:
        if isinstance(length, tuple):
            low, high = map(as_count, length)
            count = Values(field.name, low, high, hidden=True, total=total, restrictions=on_length)
            length = self._source.length(
                (*site, -1), count, field.options if field.joined else None
            )
        return self._source.take(site, field._replace(length=as_count(length)))

    def _line(self, site: CallSite, field: Values, length: Length) -> list[Int]:
        values = self._row(site, field, length, None)
        self.newline()
        return values

    def _block(self, site: CallSite, field: Values, rows: Int, columns: Int) -> list[list[Int]]:
        self.newline()
        block = field._replace(length=as_count(rows) * as_count(columns))
        return self._source.take_block(site, block, as_count(rows))

    def _edges(self, site: CallSite, field: Edges, weights: tuple[Values, ...]) -> list[Edge]:
        field = field._replace(weights=weights)
        self.newline()
        values = self._source.take(site, field)
        columns = [
            column.spell(own) if column.options else own for column, own in field.by_column(values)
        ]
        return list(zip(*columns, strict=True))


def _require_square(rows: Int, columns: Length, symmetric: bool, diagonal: object) -> None:
    if (symmetric or diagonal is not None) and rows != columns:
        raise ValueError("symmetric and diagonal need as many rows as columns")
