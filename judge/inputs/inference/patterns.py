"""What the tokens of an undescribed input have in common."""

from judge.inputs import graphs
from judge.inputs.fields import Edges, Values
from judge.inputs.inference.layouts import Lines, number
from judge.inputs.tokens import plain_integers

_THOUSANDS = 2000


def integers(tokens: list[str]) -> list[int] | None:
    return plain_integers(tokens) or None


def real_arguments(tokens: list[str]) -> str:
    """The arguments of io.real, if these are all plain decimals."""
    digits = max((len(token.partition(".")[2]) for token in tokens), default=0)
    field = Values("", 0, 0, digits=digits)
    if not digits or any(len(token) > 16 or field.parse(token) is None for token in tokens):
        return ""
    numbers = list(map(float, tokens))
    return f"{min(*numbers, 1)}, {max(numbers)}, digits={digits}"


def all_differ(array: list[int]) -> bool:
    start = array[:10_000]  # a repeat usually comes early, and a large set is slow to make
    return len(set(start)) == len(start) and len(set(array)) == len(array)


def bounds_of(numbers: list[int]) -> tuple[int, int]:
    """Positive values stay positive, and negative ones negative."""
    return min(*numbers, 1), max(*numbers, -1)


def _within(tokens: list[str], low: int, high: int) -> bool:
    distinct = map(number, set(tokens))
    return all(found is not None and low <= found <= high for found in distinct)


def are_positions(tokens: list[str], count: int) -> bool:
    """Thousands of positions would not all keep to the start."""
    return _within(tokens, 0, count) and not (
        len(tokens) > _THOUSANDS and _within(tokens, 0, count // 10)
    )


def are_permutations(arrays: list[list[int]], first: int) -> bool:
    return all(
        (min(array), max(array)) == (first, first + len(array) - 1) and all_differ(array)
        for array in arrays
        if array
    )


def is_graph(field: Edges, lines: Lines, vertices: int) -> bool:
    ends = [token for line in lines for token in line[:2]]
    if vertices < 1 or not _within(ends, field.first, field.first + vertices - 1):
        return False
    values = [int(token) for line in lines for token in line]
    return not graphs.fault(field._replace(vertices=vertices, length=len(lines)), values)
