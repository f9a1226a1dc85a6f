"""What is small enough to check in the head."""

import re

_MOST_VALUES = 12
_SMALL = 100
_VALUES_FOR_LARGER = 4  # what a number beyond that counts as
_LONGEST_OUTPUT, _MOST_OUTPUT_LINES = 120, 12
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d{1,2})?")
_LARGE = re.compile(r"-?[1-9]\d{4,}(\.\d+)?")
_ROUND = re.compile(r"-?[1-9]\d?0+")
_NEARLY_ROUND = re.compile(r"-?[1-9]?\d(0+|9+)\d\d(\.0*)?")
_BITS = re.compile("[01]+")


def is_easy_input(text: str) -> bool:
    """Of its numbers, one may have more than four digits, if that one is round."""
    tokens = text.split()
    large = _large_numbers(tokens)
    if len(large) > 1 or not all(map(_ROUND.fullmatch, large)):
        return False
    return sum(map(_values_in, tokens)) <= _MOST_VALUES


def is_easy_output(text: str, output: str) -> bool:
    """A large number is easy only where it passes through, or makes no difference."""
    if _large_numbers(text.split()) and needs_calculator(output):
        return False
    return len(output) <= _LONGEST_OUTPUT and len(output.splitlines()) <= _MOST_OUTPUT_LINES


def needs_calculator(output: str) -> bool:
    """Where answers are taken modulo a prime, even the least input may give such an output."""
    return not all(map(_NEARLY_ROUND.fullmatch, _large_numbers(output.split())))


def _large_numbers(tokens: list[str]) -> list[str]:
    large = filter(_LARGE.fullmatch, tokens)
    return [token for token in large if _ROUND.fullmatch(token) or not _BITS.fullmatch(token)]


def _values_in(token: str) -> int:
    """Two letters of a word count as one value."""
    if not _NUMBER.fullmatch(token) or (_BITS.fullmatch(token) and not _ROUND.fullmatch(token)):
        return (len(token) + 1) // 2
    return 1 if abs(float(token)) <= _SMALL else _VALUES_FOR_LARGER
