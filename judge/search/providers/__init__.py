"""Where the inputs of a stress test come from."""

from typing import NamedTuple
from zlib import crc32

from judge.inputs.chance import Scale
from judge.inputs.fields import RecordedInput
from judge.inputs.files import encoded
from judge.search.reach import Peaks

DEALT_OUT = 24  # characters; several workers would invent so short an input, so one is chosen
_MOST_REMEMBERED = 100_000  # inputs; memory must not grow with a long search


class Candidate(NamedTuple):
    """An input to try."""

    text: str
    seed: int
    peaks: Peaks
    record: RecordedInput | None = None
    scale: Scale | None = None  # if variations may be made of it
    is_capped: bool = False  # it was made to keep under the caps
    is_large: bool = False  # it gets every check, and the witnesses get longer
    shape: str = ""  # of one of the largest inputs
    is_generated: bool = False  # the generator program printed it
    is_repeated: bool = False  # it has been tried before, with fewer checks


class Share(NamedTuple):
    """Which of the workers this is. What is dealt out among them goes by this."""

    number: int = 0
    workers: int = 1

    def has(self, item: int) -> bool:
        return item % self.workers == self.number


class Seen:
    """The inputs that have been tried lately. Unlike `hash`, its marks are the same everywhere."""

    def __init__(self) -> None:
        self._marks: set[int] = set()

    def add(self, text: str) -> int | None:
        """The input's mark, or None if it is not new."""
        mark = crc32(encoded(text))
        if mark in self._marks:
            return None
        if len(self._marks) >= _MOST_REMEMBERED:
            self._marks.clear()
        self._marks.add(mark)
        return mark
