"""What is small enough to check in the head."""

import re

MOST_VALUES = 16
_SMALL = 100
_FEW_VALUES = 3  # only among so few may there be a large number
_LONGEST_OUTPUT, _MOST_OUTPUT_LINES = 120, 12
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,18})(\.\d+)?")
_BITS = re.compile("[01]+")


def values_in(text: str) -> int:
    """Two characters of a word or of a long number count as one value."""
    return sum(1 if _is_small(token) else (len(token) + 1) // 2 for token in text.split())


def is_easy_input(text: str) -> bool:
    tokens = text.split()
    numbers = (token for token in tokens if _NUMBER.fullmatch(token) and not _BITS.fullmatch(token))
    large = sum(not _is_small(number) for number in numbers)
    return values_in(text) <= MOST_VALUES and large <= (len(tokens) <= _FEW_VALUES)


def is_easy_output(output: str) -> bool:
    return len(output) <= _LONGEST_OUTPUT and len(output.splitlines()) <= _MOST_OUTPUT_LINES


def _is_small(token: str) -> bool:
    return bool(_NUMBER.fullmatch(token)) and abs(float(token)) <= _SMALL
