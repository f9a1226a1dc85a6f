"""How a whole input repeats: until a closing line such as `0 0`, or as independent queries."""

import re
from collections.abc import Sequence

from judge.statements.shape import Item, Loop, Variable

_IS_ANNOUNCED = (
    r"(?i)terminat|\bends? (?:with|when|by|on)|(?:end of|until) (?:the |a )?(?:input|line)"
    r"|(?:last|final) (?:test )?(?:case|data ?set) is followed|not be processed|结束"
)
_MARKER = r"(?:0|-1)(?: (?:0|-1)){0,5}|[#*.]|END|end"


def closing_marker(input_section: str, samples: Sequence[str]) -> str:
    """The last line of every sample, if the statement says that a line closes the input."""
    last_lines = {" ".join(sample.strip().rpartition("\n")[2].split()) for sample in samples}
    if len(last_lines) != 1 or not re.search(_IS_ANNOUNCED, input_section):
        return ""
    [marker] = last_lines
    return marker if re.fullmatch(_MARKER, marker) else ""


def mark_independent_queries(items: list[Item], story: str) -> None:
    """Such queries are sub-cases under another name."""
    match items:
        case [Variable(count=None), Loop() as queries] if re.search("independent quer", story):
            queries.cases = True


def until_marker(items: list[Item], marker: str) -> list[Item]:
    match items:
        case [Loop(None) as loop]:
            loop.marker = marker
            return items
    return [Loop(None, items, cases=True, marker=marker)]
