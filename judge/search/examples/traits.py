"""What is special about one run: in its input, in its output, and in the places that it reaches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, cycle, pairwise
from typing import Literal, NamedTuple

from judge.inputs.fields import Draw, Edges, RecordedInput, Values
from judge.search.examples.watching import Behaviour

Family = Literal["place", "count", "output", "answer", "input", "both"]
_MOST_COLUMNS = 6


class Trait(NamedTuple):
    family: Family
    detail: object


def traits_of(record: RecordedInput, behaviour: Behaviour) -> frozenset[Trait]:
    inputs = set(_input_kinds(record.draws) if record.draws else _text_kinds(record.text))
    tokens = behaviour.output.split()
    kind_of_output = frozenset(map(_token_kind, tokens))
    special = [token for token in tokens[:1] if _token_kind(token) == token]
    places = behaviour.places
    return frozenset(
        [
            *(Trait("place", place) for place in places),
            *(Trait("count", (place, _roughly(count))) for place, count in places.items()),
            Trait("output", behaviour.output),
            Trait("output", _roughly(len(tokens))),
            Trait("output", kind_of_output),
            *(Trait("answer", (each, each in record.text.split())) for each in special),
            *(Trait("input", kind) for kind in inputs),
            *(Trait("both", (kind, kind_of_output)) for kind in inputs),
        ]
    )


def _input_kinds(draws: Sequence[Draw]) -> Iterator[object]:
    """A column holds all the values that one place of the description has asked for."""
    columns: defaultdict[object, list[int]] = defaultdict(list)
    for site, field, values in draws:
        parts = field.by_column(values) if isinstance(field, Edges) else [(field, values)]
        for at, (column, own) in enumerate(parts):
            columns[site, at] += own
            yield from ((site, at, kind) for value in own for kind in _value_kinds(column, value))
    for name, column_values in columns.items():
        yield from ((name, kind) for kind in _row_kinds(column_values))
    for (first, ours), (second, theirs) in combinations(list(columns.items())[:_MOST_COLUMNS], 2):
        if len(ours) == len(theirs) or len(ours) == 1:
            yield from ((first, second, _sign(a - b)) for a, b in zip(cycle(ours), theirs))


def _text_kinds(text: str) -> Iterator[object]:
    """With no description, each line stands for a row."""
    for number, line in enumerate(text.splitlines()):
        values = [int(token) for token in line.split() if token.removeprefix("-").isdecimal()]
        yield from ((number, kind) for kind in _row_kinds(values))
        yield from ((number, _sign(value)) for value in values)


def _value_kinds(field: Values, value: int) -> Iterator[object]:
    if value == field.low:
        yield "least"
    if value == field.high:
        yield "most"
    if not field.options:
        yield _sign(value)
        yield "odd" if value % 2 else "even"


def _row_kinds(values: list[int]) -> Iterator[object]:
    yield "length", min(len(values), 5)
    if len(values) == 1:
        yield "about", values[0].bit_length()
    elif values:
        yield "steps", frozenset(_sign(after - before) for before, after in pairwise(values))
        yield "has ties", len(set(values)) < len(values)
        yield "ends", values[0] == max(values), values[-1] == max(values)


def _token_kind(token: str) -> object:
    if token in ("0", "1", "-1") or token.lower() in ("yes", "no"):
        return token
    digits = token.removeprefix("-").partition(".")[0]
    return (token[0] == "-", len(digits)) if digits.isdecimal() else "a word"


def _roughly(count: int) -> int:
    """Exact up to 4, and then rounded down to a power of two."""
    return count if count <= 4 else 1 << (count.bit_length() - 1)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
