"""Reading an input against its description: validation, the record, and sub-case boundaries."""

import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from judge.inputs import graphs
from judge.inputs.fields import (
    CallSite,
    Draw,
    Edges,
    Field,
    InvalidInput,
    Options,
    Values,
    counted,
    span,
)
from judge.inputs.tokens import clipped, disorder, letters_of, plain_integers, quoted
from judge.inputs.writing import ValueSource

Position = tuple[int, int]  # a line and a token on it, both from 0

_ODD_BLANK = re.compile(r"[^\S \t\n]")


class Turn(NamedTuple):
    """One pass through a loop, from its first token up to what follows it."""

    start: Position
    stop: Position
    loops: "list[Loop]"


class Loop(NamedTuple):
    header: Position | None  # of its count; None: it runs to the end of the input
    cases: bool
    turns: list[Turn]


class Reader(ValueSource):
    def __init__(self, text: str, *, record: bool = False) -> None:
        super().__init__()
        self.loops: list[Loop] = []
        self.recording = record
        self._lines = text.split("\n")
        self._line = self._column = 0
        self._tokens = self._lines[0].split()
        self._started = False  # something was read since the last line break
        self._last = (0, "")  # the line and name of the latest value
        if odd := _ODD_BLANK.search(text):
            line = text.count("\n", 0, odd.start())
            self._fail(f"U+{ord(odd[0]):04X} looks like a blank, but is not one", line)

    def take(self, site: CallSite, field: Field) -> list[int]:
        if isinstance(field, Edges):
            values = self._edges(field)
        elif field.length is None:
            values = [self._one(field, field.name)]
            if field.total is not None:
                self._add_to_total(site, field, values[0])
        else:
            values = self._row(field)
        if (
            isinstance(field, Values)
            and field.restrictions
            and (fault := field.broken_restriction(values))
        ):
            self.reject(fault)
        if self.recording:
            self.draws.append(Draw(site, field, values))
        return values

    def integer(self, site: CallSite, name: str, low: int, high: int) -> int:
        try:
            word = self._tokens[self._column]
            value = int(word)
        except (IndexError, ValueError):
            return super().integer(site, name, low, high)
        if not (low <= value <= high and str(value) == word):
            return super().integer(site, name, low, high)
        self._column += 1
        self._started, self._last = True, (self._line, name)
        if self.recording:
            self.draws.append(Draw(site, Values(name, low, high), [value]))
        return value

    def take_block(self, site: CallSite, whole: Values, rows: int) -> list[list[int]]:
        field = whole._replace(length=whole.amount // max(rows, 1), restrictions=(), distinct=False)
        block = []
        for _ in range(rows):
            block.append(self.take(site, field))
            self.newline()
        values = [value for line in block for value in line]
        if found := disorder(whole, values):
            self.reject(found[1])
        if fault := whole.broken_restriction(values):
            self.reject(fault)
        return block

    def length(self, site: CallSite, field: Values, letters: Options | None) -> int:
        if field.low > 0 or self.free_layout:
            self._seek()
        if letters:
            length = len(letters_of(self._string(letters, advance=False), letters))
        else:
            later = self._lines[self._line + 1 :] if self.free_layout else []
            length = len(self._tokens) - self._column + sum(len(line.split()) for line in later)
        if not field.low <= length <= field.high:
            self._fail(f"{field.name} has length {length}, must be {span(field.low, field.high)}")
        if field.total is not None:
            self._add_to_total(site, field._replace(name=f"the length of {field.name}"), length)
        if self.recording:
            self.draws.append(Draw(site, field, [length]))
        return length

    def repeat(self, site: CallSite, count: Values, marker: str) -> Iterator[int]:
        self._seek()
        loop = Loop(None if count.hidden else (self._line, self._column), count.cases, [])
        values = [0] if count.hidden else self.take(site, count)
        if count.hidden and self.recording:
            self.draws.append(Draw(site, count, values))
        self.newline()
        siblings, turn = self.loops, 0
        siblings.append(loop)
        while self._goes_on(count, turn, marker) if count.hidden else turn < values[0]:
            self._seek()
            start, self.loops = (self._line, self._column), []
            yield turn
            self.newline()
            self._seek()
            if self.recording:
                loop.turns.append(Turn(start, (self._line, self._column), self.loops))
            self.loops, turn = siblings, turn + 1
        values[0] = turn

    def newline(self) -> None:
        if self._started and not self.free_layout:
            if 0 < self._column < len(self._tokens):
                extra = quoted(self._tokens[self._column])
                self._fail(f"{extra} follows {self._last[1]}, where the line must end")
            if self._column == len(self._tokens):
                self._next_line()
        self._started = False

    def blank_line(self) -> None:
        self.newline()
        if not self._tokens:
            self._next_line()

    def reject(self, message: str) -> None:
        self._fail(message, self._last[0])

    def finish(self) -> None:
        self.newline()
        if self._seek():
            self._fail(f"{quoted(self._tokens[self._column])} is extra, the input must end")

    def _fail(self, message: str, line: int | None = None) -> NoReturn:
        raise InvalidInput(f"line {(self._line if line is None else line) + 1}: {message}")

    def _next_line(self) -> bool:
        if self._line + 1 == len(self._lines):
            return False
        self._line += 1
        self._tokens, self._column = self._lines[self._line].split(), 0
        return True

    def _seek(self) -> bool:
        """Move to the next token, unless a line break or the end is in the way."""
        while self._column == len(self._tokens):
            if (self._started and not self.free_layout) or not self._next_line():
                return False
        return True

    def _expect(self, name: str) -> None:
        if not self._seek():
            if self._started and not self.free_layout:
                self._fail(f"the line ends before {name}")
            self._fail(f"the input ends before {name}")
        self._started, self._last = True, (self._line, name)

    def _goes_on(self, count: Values, turn: int, marker: str) -> bool:
        more, words = self._seek(), marker.split()
        if words:
            if not more:
                self._fail(f"the input ends before the closing '{marker}'")
            if self._tokens[self._column : self._column + len(words)] == words:
                self._expect(f"the closing '{marker}'")
                self._column += len(words)
                self.newline()
                more = False
        if turn >= count.high if more else turn < count.low:
            number = f"more than {turn}" if more else turn
            self._fail(f"{count.name}: {number}, must be {span(count.low, count.high)}")
        return more

    def _add_to_total(self, site: CallSite, field: Values, value: int) -> None:
        self.totals[site] += field.cost(value) if field.cost else value
        if field.total is not None and (total := self.totals[site]) > field.total:
            self._fail(f"{field.name} adds up to {total}, must be at most {field.total} in all")

    def _one(self, field: Values, name: str) -> int:
        self._expect(name)
        word, width = self._tokens[self._column], 1
        if field.options:
            for width in field.options.widths:
                word = " ".join(self._tokens[self._column : self._column + width])
                if word in field.options.places:
                    break
        self._column = min(self._column + width, len(self._tokens))
        return self._checked(field, name, word)

    def _checked(self, field: Values, name: str, word: str) -> int:
        value = field.parse(word)
        if value is None or not field.low <= value <= field.high:
            shown = quoted(word) if value is None else clipped(word)
            self._fail(f"{name} = {shown}, must be {field.rule(word)}")
        return value

    def _row(self, field: Values) -> list[int]:
        if not field.length:
            self._started = True
            return []
        self._expect(field.name)
        values = self._joined(field) if field.joined else self._plain_integers(field)
        lines: list[int] = []
        for index in range(len(values), field.length):
            if not self._seek():
                self._fail(
                    f"{field.name} has {counted(index, 'value')}, must have {field.length:,}",
                    lines[-1] if lines else None,
                )
            values.append(self._one(field, f"{field.name}[{index + 1}]"))
            lines.append(self._line)
        if found := disorder(field, values):
            self._fail(found[1], lines[found[0]] if lines else None)
        return values

    def _plain_integers(self, field: Values) -> list[int]:
        """The whole row at C speed, or nothing if it needs a closer look."""
        words = self._tokens[self._column : self._column + field.amount]
        if field.options or field.digits or len(words) < field.amount:
            return []
        values = plain_integers(words)
        if not values or min(values) < field.low or max(values) > field.high:
            return []
        self._column += len(words)
        return values

    def _string(self, letters: Options, *, advance: bool) -> str:
        rest = self._lines[self._line].split(maxsplit=self._column) if " " in letters.places else []
        words = rest[self._column :] or self._tokens[self._column : self._column + 1]
        if advance:
            self._column = len(self._tokens) if rest else self._column + 1
        return "".join(words).strip()

    def _joined(self, field: Values) -> list[int]:
        assert field.options
        letters = letters_of(self._string(field.options, advance=True), field.options)
        if len(letters) != field.length:
            self._fail(f"{field.name} has length {len(letters)}, must be {field.length}")
        try:
            return list(map(field.options.places.__getitem__, letters))
        except KeyError as error:
            name = f"{field.name}[{letters.index(error.args[0]) + 1}]"
            return [self._checked(field, name, error.args[0])]

    def _plain_edge(self, columns: list[Values]) -> list[int]:
        """A whole line that is plainly right, or nothing if it needs a closer look."""
        values = plain_integers(self._tokens) if len(self._tokens) == len(columns) else []
        for value, column in zip(values, columns, strict=False):
            if self._column or column.options or not column.low <= value <= column.high:
                return []
        self._column += len(values)
        self._started, self._last = bool(values), (self._line, "the edge")
        return values

    def _edges(self, field: Edges) -> list[int]:
        values, lines, columns = [], [], field.columns
        for index in range(field.length):
            if not self._seek():
                self._fail(f"{field.name} has {counted(index, 'edge')}, must have {field.length:,}")
            values += self._plain_edge(columns) or [self._one(each, each.name) for each in columns]
            lines.append(self._line)
            self.newline()
        if found := graphs.fault(field, values):
            self._fail(found[1], lines[found[0]] if lines else self._last[0])
        return values
