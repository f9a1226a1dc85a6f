"""The numbers and words in a program's text. A bug often sits right beside one of them."""

import re
from collections.abc import Iterable
from pathlib import Path

from judge.files import read_range

_MOST_BYTES = 200_000
_MOST_OF_EACH = 60
_NUMBER = re.compile(
    r"(?<![\w.])(?:(?P<base>\d{1,2}) *\*\* *(?P<power>\d{1,2})"
    r"|1[lL]* *<< *(?P<shift>\d{1,2})"
    r"|(?P<digit>\d)[eE](?P<zeros>\d{1,2})"
    r"|(?P<plain>\d[\d_]{0,24}))"
)
_WORD = re.compile(r"""(["'])([^\s"'\\]{2,30})\1""")


def source_text(sources: Iterable[Path]) -> str:
    files = (source for source in sources if source.is_file())
    return "\n".join(read_range(file, 0, _MOST_BYTES).decode(errors="replace") for file in files)


def constants_in(sources: Iterable[Path]) -> list[int | str]:
    text = source_text(sources)
    numbers = dict.fromkeys(number for number in map(_value, _NUMBER.finditer(text)) if number > 2)
    words = dict.fromkeys(match[2] for match in _WORD.finditer(text))
    return [*list(numbers)[-_MOST_OF_EACH:], *list(words)[-_MOST_OF_EACH:]]


def _value(match: re.Match[str]) -> int:
    if match["base"]:
        return int(int(match["base"]) ** int(match["power"]))
    if match["shift"]:
        return 1 << int(match["shift"])
    if match["digit"]:
        return int(match["digit"] + "0" * int(match["zeros"]))
    return int(match["plain"].replace("_", ""))
