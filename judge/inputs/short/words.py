"""The readers that `check` and `interact` receive. Public: see docs/checkers.md."""

import builtins
import math
import os
import re
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from reprlib import repr as quoted
from typing import NoReturn

Int = builtins.int  # inside the class, `int` is a method
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,1000000}")
_REAL = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_WORD = re.compile(r"[^ \t\r\n]+")


class Malformed(Exception):
    """A text is not what its reader was asked for. Whose fault that is depends on the text."""

    def __init__(self, message: str, reader: "Words") -> None:
        super().__init__(message)
        self.reader = reader


class Words:
    """A text, word by word. Only `line` minds where its lines end."""

    def __init__(self, lines: Iterable[str], name: str) -> None:
        self._lines, self._name = iter(lines), name
        self._words: deque[str] = deque()  # the rest of the present line
        self._line = 0

    def peek(self) -> str:
        """The next word, which stays unread. It is empty at the end."""
        while not self._words and (line := next(self._lines, None)) is not None:
            self._words.extend(_WORD.findall(line))
            self._line += 1
        return self._words[0] if self._words else ""

    def says(self, word: object) -> bool:
        """Whether this word comes next, in any letter case. If so, it is read."""
        if comes_next := self.peek().lower() == str(word).lower():
            self.word()
        return comes_next

    def word(self, *options: str) -> str:
        """With options, it is one of them in any letter case, and comes back as spelled here."""
        wanted = " or ".join(map(quoted, options)) or "a word"
        word = self._next(wanted)
        if not options or word in options:
            return word
        matching = (option for option in options if option.lower() == word.lower())
        return next(matching, "") or self._refuse(wanted, quoted(word))

    def int(self, low: float = -math.inf, high: float = math.inf) -> Int:
        word = self._next("an integer")
        if not _INTEGER.fullmatch(word):
            self._refuse("an integer", quoted(word))
        if not low <= (value := Int(word)) <= high:
            self._refuse(f"an integer {_bounds(low, high)}", quoted(word).strip("'"))
        return value

    def real(self, low: float = -math.inf, high: float = math.inf) -> float:
        word = self._next("a number")
        if not (_REAL.fullmatch(word) and math.isfinite(value := float(word))):
            self._refuse("a number", quoted(word))
        if not low <= value <= high:
            self._refuse(f"a number {_bounds(low, high)}", quoted(word).strip("'"))
        return value

    def words(self, count: Int, *options: str) -> list[str]:
        return [self.word(*options) for _ in self._turns(count)]

    def ints(self, count: Int, low: float = -math.inf, high: float = math.inf) -> list[Int]:
        return [self.int(low, high) for _ in self._turns(count)]

    def reals(self, count: Int, low: float = -math.inf, high: float = math.inf) -> list[float]:
        return [self.real(low, high) for _ in self._turns(count)]

    def line(self) -> list[str]:
        """The words that are left on this line, or else those of the next one that has any."""
        words = [self._next("a line"), *self._words]
        self._words.clear()
        return words

    def rest(self) -> list[str]:
        return [word for _ in iter(self.peek, "") for word in self.line()]

    def finish(self) -> None:
        if self.peek():
            self._refuse("no more", quoted(self.peek()))

    def _next(self, wanted: str) -> str:
        if not self.peek():
            raise Malformed(f"{self._name} ends where {wanted} must come", self)
        return self._words.popleft()

    def _turns(self, count: Int) -> range:
        if count < 0:  # the text itself has given it, most likely
            self._refuse("a count", str(count))
        return range(count)

    def _refuse(self, wanted: str, got: str) -> NoReturn:
        raise Malformed(f"line {self._line} of {self._name}: expected {wanted}, got {got}", self)


class Solution(Words):
    """The other side of a dialogue."""

    queries = 0  # in this sub-case

    def send(self, *values: object) -> None:
        """One line. A list stands for its items."""
        items = (each if isinstance(each, list | tuple) else [each] for each in values)
        data = memoryview((" ".join(str(one) for item in items for one in item) + "\n").encode())
        with suppress(OSError):  # it has ended, which the next read will show
            while data:
                data = data[os.write(1, data) :]

    def count(self, limit: Int) -> None:
        """It has made one more query."""
        self.queries += 1
        if self.queries > limit:
            raise Malformed(f"query {self.queries} is over the limit of {limit}", self)

    def asks(self, limit: Int, query: str = "?", answer: str = "!") -> bool:
        """Reads one of the two words, and counts a query."""
        if is_query := self.word(query, answer) == query:
            self.count(limit)
        return is_query

    def finish(self) -> None:
        """To wait for another line would be a deadlock, if the solution waits too."""
        if self._words:
            super().finish()


def _bounds(low: float, high: float) -> str:
    if high == math.inf:
        return f"of at least {low}"
    return f"of at most {high}" if low == -math.inf else f"from {low} to {high}"
