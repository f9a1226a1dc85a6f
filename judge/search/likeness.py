"""How an input differs in kind from the samples.

A rule that the description does not enforce still holds for every sample. So an input that does
nothing which the samples never do is the likeliest to be valid.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from judge.inputs.description import Description
from judge.inputs.fields import CallSite, Draw, Edges, InvalidInput
from judge.inputs.files import encoded
from judge.search.samples import SampleText

Trait = tuple[CallSite, str]
_ANSWER: CallSite = ()
_LINES: CallSite = (-1,)
_TELLING = 3  # values at one place; that fewer lack a trait is mere chance
_LOOKED_AT = 2000  # draws, and tokens of an answer
_HUGE_DIGITS = 18


class Likeness:
    def __init__(self, description: Description, samples: Sequence[SampleText]) -> None:
        self._description = description
        self._usual: set[Trait] = set()
        self._evidence: Counter[CallSite] = Counter()
        for sample in samples:
            with suppress(InvalidInput):
                draws = description.read(sample.input).draws
                self._usual.update(_input_traits(draws), _line_traits(sample.input))
                self._evidence[_LINES] += len(_rows(sample.input))
                for site, _, values in draws:
                    self._evidence[site] += len(values)
            if sample.answer is not None:
                self._usual.update(_answer_traits(encoded(sample.answer)))
                self._evidence[_ANSWER] += _TELLING

    def oddities(self, text: str, answer: bytes | None) -> frozenset[Trait]:
        traits = set(_answer_traits(answer)) if answer is not None else set()
        traits.update(_line_traits(text))
        with suppress(InvalidInput):
            traits.update(_input_traits(self._description.read(text).draws))
        unusual = traits - self._usual
        return frozenset(trait for trait in unusual if self._evidence[trait[0]] >= _TELLING)


def _rows(text: str) -> list[str]:
    """The lines of several values. The first line is left out, since it holds the sizes."""
    return [line for line in text.splitlines()[1:_LOOKED_AT] if " " in line.strip()]


def _line_traits(text: str) -> Iterator[Trait]:
    rows = _rows(text)
    if len(set(rows)) < len(rows):
        yield _LINES, "a repeated line"
    if len({frozenset(row.split()) for row in rows}) < len(rows):
        yield _LINES, "the same values in two lines"


def _input_traits(draws: Sequence[Draw]) -> Iterator[Trait]:
    columns: defaultdict[CallSite, list[int]] = defaultdict(list)
    for site, field, values in draws[:_LOOKED_AT]:
        if isinstance(field, Edges):
            pairs = list(zip(values[:: field.stride], values[1 :: field.stride], strict=True))
            yield from ((site, f"an edge {_relation(*pair)}") for pair in pairs)
            if len(set(map(frozenset, pairs))) < len(pairs):
                yield site, "a repeated edge"
        elif field.length is None:
            columns[site] += values
        else:
            yield from _row_traits(site, values, is_words=bool(field.options))
    for site, column in columns.items():
        yield from _row_traits(site, column, is_words=False)
    for before, after in pairwise(draws[:_LOOKED_AT]):
        if len(before.values) == len(after.values) == 1 and before.site != after.site:
            yield after.site, f"{_relation(*before.values, *after.values)} from {before.site}"


def _row_traits(site: CallSite, values: list[int], *, is_words: bool) -> Iterator[Trait]:
    if len(set(values)) < len(values):
        yield site, "a repeated value"
    for pair in set(pairwise(values[:_LOOKED_AT])):
        yield site, _relation(*pair)
    for value in () if is_words else set(values[:_LOOKED_AT]):
        yield site, "odd" if value % 2 else "even"
        yield site, f"{_relation(0, value)} from zero"


def _answer_traits(answer: bytes) -> Iterator[Trait]:
    """A program that finds no answer, where one was promised, often prints -1 or its infinity."""
    tokens = answer.split(None, _LOOKED_AT)[:_LOOKED_AT]
    if not tokens:
        yield _ANSWER, "nothing"
    for token in tokens:
        digits = token.lstrip(b"-").partition(b".")[0]
        if not digits.isdigit():
            yield _ANSWER, "a word"
        elif token.startswith(b"-"):
            yield _ANSWER, "a negative number"
        elif len(digits) >= _HUGE_DIGITS:
            yield _ANSWER, "a huge number"


def _relation(first: int, second: int) -> str:
    if first == second:
        return "level"
    return "up" if first < second else "down"
