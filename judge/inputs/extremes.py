"""The largest inputs that a description allows, in the shapes that make programs slow."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from judge.errors import JudgeError
from judge.inputs import hacks, styles
from judge.inputs.chance import VALUE_LIMIT, Chance, Scale
from judge.inputs.description import Description
from judge.inputs.fields import CallSite, Draw, Edges, Field, InvalidInput, RecordedInput, Values
from judge.inputs.structure import Structure
from judge.inputs.styles import Favourites, Style
from judge.inputs.writing import affordable

_MENDING_ROUNDS = 12


class Shape(NamedTuple):
    name: str
    style: Style = styles.anything
    order: str = ""
    tree: str = "random"
    many_cases: bool = False
    least: CallSite | None = None  # this size is as small as it may be, to leave the others room
    halved: CallSite | None = None  # this integer goes only to half of its bound
    is_hack: bool = False  # its style makes one long sequence, which must stay as it is
    most: Mapping[CallSite, int] = {}  # tighter upper bounds, for a smaller input of this shape


# For strings under an `io.require` that random letters do not meet, such as balanced brackets.
_LETTER_FALLBACKS = ((styles.even, "up"), (styles.in_turn, ""), (styles.marked_once, ""))


class LargestInput(NamedTuple):
    shape: str
    text: str
    cut: bool  # the description allows more than was generated
    recipe: Shape
    draws: list[Draw]


class _Extreme(Chance):
    """Every size as large as it may be, divided by `divisor` if that proved too much.

    A broken `io.require` does not end the run. It marks the latest line, and the next run keeps
    every other value, so a rule on each of 100,000 lines takes a few runs to meet.
    """

    def __init__(self, structure: Structure, random: Random, shape: Shape, divisor: int) -> None:
        super().__init__(structure, random, Scale(VALUE_LIMIT), Favourites())
        self.cut = divisor > 1
        self.letters: tuple[Style, str] | None = None
        self.broken: set[int] = set()  # places in `draws`
        self.refusal = ""
        self._shape, self._divisor = shape, divisor
        self._kept: defaultdict[CallSite, deque[list[int] | None]] = defaultdict(deque)
        self._line = range(0)
        self._longest = 1  # the largest size so far
        self._sequences: dict[CallSite, Iterator[int]] = {}
        self._in_row = self._in_letters = False

    def keep(self, earlier: "_Extreme") -> None:
        self.letters, self.batching = earlier.letters, False
        for index, draw in enumerate(earlier.draws):
            is_size = draw.site in self._structure.sizes
            self._kept[draw.site].append(
                None if index in earlier.broken and not is_size else draw.values
            )
            self._styles[draw.site] = self._shape.style

    def choose(self, site: CallSite, field: Field) -> list[int]:
        if site in self._shape.most and isinstance(field, Values):
            field = field._replace(high=styles.clamp(self._shape.most[site], field))
        if site == self._shape.halved and isinstance(field, Values):
            field = field._replace(high=styles.clamp(field.high // 2, field))
        kept = self._kept[site].popleft() if self._kept and self._kept[site] else None
        if kept is not None and isinstance(field, Values):
            self.spent += len(kept)
            return field.fit(kept)
        self._in_letters = isinstance(field, Values) and field.joined
        return super().choose(site, field)

    def newline(self) -> None:
        if len(self.draws) > self._line.stop:
            self._line = range(self._line.stop, len(self.draws))
        super().newline()

    def attempt(self, row: Callable[[], None], rows_left: int) -> None:
        outer, self._in_row = self._in_row, True
        super().attempt(row, rows_left)
        self._in_row = outer

    def reject(self, message: str) -> None:
        if self._in_row:  # it can be tried again at once
            raise InvalidInput(message)
        self.refusal = message
        self.broken.update(range(self._line.stop, len(self.draws)) or self._line or [0])

    def _count(self, site: CallSite, field: Values) -> int:
        if site == self._shape.least:
            return max(field.low, min(1, field.high))
        most = field.high // self._divisor
        to_fill = self._structure.cases_to_fill
        if field.cases and to_fill and not self._shape.many_cases:
            most = min(most, to_fill)
        elif field.total is not None and self._shape.many_cases:
            most = min(most, affordable(field, field.total // (self.turns_left + 1)))
        self._longest = max(self._longest, styles.clamp(most, field))
        return styles.clamp(most, field)

    def _mix_palette(self) -> None:
        if not hasattr(self, "_palette"):
            super()._mix_palette()

    def _style(self, site: CallSite, field: Values) -> Style:
        if self._struggling:
            return styles.anything
        if field.joined and self.letters:
            return self.letters[0]
        is_first = field.length is None and site not in self._styles
        if is_first and self._shape.style is not styles.lowest:
            self._styles[site] = self._shape.style
            return styles.highest  # it may be the only one
        return self._shape.style

    def _values(self, site: CallSite, field: Values) -> list[int]:
        if not self._shape.is_hack or self._struggling:
            return super()._values(site, field)
        if field.options or self._longest == 1:
            return field.fit(styles.anything(field, self._palette))
        if site not in self._sequences:  # it runs on through a loop that takes a value at a time
            whole = field._replace(length=max(field.amount, self._longest))
            self._sequences[site] = cycle(self._shape.style(whole, self._palette))
        return field.fit(list(islice(self._sequences[site], field.amount)))

    def _edges(self, site: CallSite, field: Edges) -> list[int]:
        if self._shape.tree == "shortcuts" and field.weights and not field.tree:
            return hacks.against_spfa(field, self._random)
        return super()._edges(site, field)

    def _arranged(self, values: list[int]) -> list[int]:
        order = self.letters[1] if self.letters and self._in_letters else self._shape.order
        return sorted(values, reverse=order == "down") if order else values

    def _made_distinct(self, field: Values, values: list[int]) -> list[int]:
        return self._arranged(super()._made_distinct(field, values))

    def _in_order(self, values: list[int]) -> list[int]:
        return values

    def _tree(self) -> tuple[str, bool]:
        return self._shape.tree, self._shape.tree == "random"


def largest_inputs(
    description: Description, structure: Structure, seed: int, shapes: Sequence[Shape]
) -> Iterator[LargestInput]:
    """One for each shape that can be had. The first must be."""
    first, cut = shaped_input(description, structure, seed, shapes[0], divisions=30)
    yield LargestInput(shapes[0].name, first.text, cut, shapes[0], first.draws)
    seen = {hash(first.text)}
    for shape in shapes[1:]:
        try:
            found, cut = shaped_input(description, structure, seed, shape, divisions=3)
        except JudgeError:
            continue  # a rule such as "not all equal" forbids this shape
        if hash(found.text) not in seen and (
            not shape.least or len(found.text) * 4 > len(first.text)
        ):
            seen.add(hash(found.text))
            yield LargestInput(shape.name, found.text, cut, shape, found.draws)


def shaped_input(
    description: Description, structure: Structure, seed: int, shape: Shape, divisions: int
) -> tuple[RecordedInput, bool]:
    """The input, and whether it was cut. Sizes are halved until the rules can be met."""
    random, refusal = Random(f"largest {seed}"), InvalidInput()
    for power in range(divisions):
        for letters in (None, *_LETTER_FALLBACKS):
            fresh = partial(_Extreme, structure, random, shape, 1 << power)
            writer = fresh()
            writer.letters = letters
            try:
                return _mended(description, writer, fresh)
            except InvalidInput as error:
                refusal = error
            if not any(
                isinstance(draw.field, Values) and draw.field.joined for draw in writer.draws
            ):
                break
    raise JudgeError(f"{description.where(refusal)}: no valid input of any size: {refusal}")


def _mended(
    description: Description, writer: _Extreme, fresh: Callable[[], _Extreme]
) -> tuple[RecordedInput, bool]:
    fewest = float("inf")
    for mending in range(_MENDING_ROUNDS):
        try:
            description.run(writer)
        except JudgeError:
            if not writer.broken:
                raise  # else it only tripped over the value that it had refused
        if not writer.broken:
            return writer.sample(), writer.cut
        if len(writer.broken) >= fewest and mending > 1 and writer.spent > 10_000:
            break
        fewest, earlier, writer = len(writer.broken), writer, fresh()
        writer.keep(earlier)
        writer.refusal = earlier.refusal
    raise InvalidInput(writer.refusal)
