"""Formulas that KaTeX drew, as they come out when a page's text is copied.

A formula comes twice: first with a line for each symbol, then as it is drawn. In the second, an
index or an exponent has a line of its own. Some sites hide the first.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from judge.statements.document.sections import heading_kind

_SEEN = r"[^\s\u200b\u2061-\u2064]"
_SYMBOL = r"(?:[^ \n]{1,24}| )\n"
_SYMBOLS = re.compile(rf"(?:{_SYMBOL}){{1,120}}")
_MOST_TRIES = 5000
_CLOSING = re.compile(r"(?:\n\u200b\n |\n )*")
_PART = r"([^\n]{0,59}[^\n \u200b])"
_SCRIPTS = (
    (rf"(?<=[\w∑∏]) \n{_PART}\n{_PART}\n\u200b\n ", r"_{\1}^{\2}"),
    (rf" \n{_PART}\n{_PART}\n\u200b\n ", r"\\frac{\2}{\1}"),
    (rf" \n{_PART}\n\u200b?\n ", r"_{\1}"),
    (rf"(?<=[\w)}}]) \n{_PART}\n ", r"^{\1}"),
)
_DEEPEST_SCRIPT = 3
_UNFINISHED = r"[ \t(\[\"\-\u2010-\u201c\u3000-\u9fff\uff00-\uffef]"  # the end of such a line


class Formula(NamedTuple):
    start: int  # of its first copy
    drawn: int  # the start of its second copy
    end: int


def with_signs(text: str) -> str:
    """The stroke of ≠ is a glyph of KaTeX's own font."""
    return text.replace("\n\ue020\n=", "≠")


def has_doubled_formulas(text: str) -> bool:
    """A line can repeat by chance, but hardly with a relation in it, or in mid-sentence."""
    telling = [
        each
        for each in doubled_formulas(text)
        if re.search(r"\n[≤<≦]\n", text[each.start : each.drawn])
        or re.fullmatch(r"[a-z\u4e00-\u9fff] \n", text[each.start - 3 : each.start])
    ]
    return len(telling) > 1


def has_scripts(text: str) -> bool:
    return bool(re.search(r"\n\u200b\n|\w \n\w\n\n |10 \n[−\d]+\n ", text))


def with_single_formulas(text: str) -> str:
    """Each is between dollar signs, and back on the line of its sentence."""
    parts, at = [""], 0
    for formula in doubled_formulas(text):
        before = text[at : formula.start]
        line = before[:-1].rpartition("\n")[2]
        continues = re.fullmatch(_UNFINISHED, line[-1:]) and not heading_kind(line)
        drawn = " ".join(with_scripts(text[formula.drawn : formula.end]).split())
        parts += [before[:-1] if continues else before, f"${drawn}$"]
        at = formula.end
    return "".join(parts) + text[at:]


def with_scripts(text: str) -> str:
    for _ in range(_DEEPEST_SCRIPT):
        for drawn, written in _SCRIPTS:
            text = re.sub(drawn, written, text)
    return text.replace("\u200b", "")


def doubled_formulas(text: str) -> Iterator[Formula]:
    """Each is the most lines whose symbols come again. A fraction has them in another order."""
    places = [found.start() for found in re.finditer(_SEEN, text)]
    sums = [0, *accumulate(ord(text[place]) ** 2 for place in places)]
    end = 0
    for line in islice(re.finditer(f"(?m)^{_SYMBOL}", text), _MOST_TRIES):
        start, symbols = line.start(), _SYMBOLS.match(text, line.start())
        if start < end or not symbols or line[0].isspace() or heading_kind(line[0].strip()):
            continue
        first = bisect_left(places, start)
        for length in reversed(list(accumulate(map(len, symbols[0].splitlines(keepends=True))))):
            middle = bisect_left(places, start + length)
            last = 2 * middle - first
            if first < middle < last < len(sums) and sums[first] + sums[last] == 2 * sums[middle]:
                closing = _CLOSING.match(text, places[last - 1] + 1)
                assert closing
                end = closing.end()
                yield Formula(start, start + length, end)
                break
