"""What is small enough to check in the head."""

import re

_MOST_VALUES, _FEW_VALUES = 12, 3
_SMALL = 100
_VALUES_FOR_LARGER = 4  # what a larger number counts as, or one with several decimals
_LONGEST_OUTPUT, _MOST_OUTPUT_LINES = 120, 12
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_LARGE = re.compile(r"-?[1-9]\d{4,}(\.\d+)?")
_ROUND = re.compile(r"-?[1-9]\d?0+")
_NEARLY_ROUND = re.compile(r"-?[1-9]?\d(0+|9+)\d\d(\.0*)?")
_BITS = re.compile("[01]+")


def is_easy_input(text: str) -> bool:
    """Among more than three values, only one may be above 100, and it must be round."""
    tokens = text.split()
    large = _large_numbers(tokens) if len(tokens) <= _FEW_VALUES else _beyond_small(tokens)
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
    """Those of five digits or more."""
    return [token for token in tokens if _LARGE.fullmatch(token) and _is_number(token)]


def _beyond_small(tokens: list[str]) -> list[str]:
    return [token for token in tokens if _is_number(token) and abs(float(token)) > _SMALL]


def _is_number(token: str) -> bool:
    """A run of zeros and ones is taken for a word, unless it is round."""
    is_bits = _BITS.fullmatch(token) and not _ROUND.fullmatch(token)
    return bool(_NUMBER.fullmatch(token)) and not is_bits


def _values_in(token: str) -> int:
    """Two letters of a word count as one value."""
    if not _is_number(token):
        return (len(token) + 1) // 2
    is_small = abs(float(token)) <= _SMALL and len(token.partition(".")[2]) <= 1
    return 1 if is_small else _VALUES_FOR_LARGER
