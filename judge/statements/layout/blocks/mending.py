"""Putting the dots of a format block where the later steps expect them."""

from itertools import pairwise

from judge.statements.layout.blocks.lines import Line, families_of, first_name
from judge.statements.math.expressions import Name, Number, number

_LEAST_WRITTEN_OUT = 4  # fewer lines often have rules of their own


def with_usual_dots(lines: list[Line]) -> list[Line]:
    """Each run of like lines gets exactly one line of dots."""
    lines = [line for at, line in enumerate(lines) if line or (at and lines[at - 1])]
    if [] in lines:
        return _without_middle_turns(lines)
    start = _before_the_last_turn(lines)
    start = _written_out(lines) if start is None else start
    return lines if start is None else [*lines[: start + 1], [], *lines[start + 1 :]]


def _without_middle_turns(lines: list[Line]) -> list[Line]:
    """As `X_i Y_i` between two lines of dots, or the inner layers of a block with three indices."""
    dots = [at for at, line in enumerate(lines) if not line]
    for first, second in pairwise(dots):
        around = [lines[first - 1], *lines[first + 1 : second], *lines[second + 1 : second + 2]]
        if all(families_of(line) == families_of(around[0]) for line in around):
            return _without_middle_turns([*lines[:first], *lines[second:]])
    return lines


def _before_the_last_turn(lines: list[Line]) -> int | None:
    """Where `X_N` follows `X_2` at once."""
    for at, pair in enumerate(pairwise(lines)):
        match [first_name(line) for line in pair]:
            case [Name(_, (Number(), *_)), Name(_, (last, *_))] if not isinstance(last, Number):
                if families_of(pair[0]) == families_of(pair[1]):
                    return at
    return None


def _written_out(lines: list[Line]) -> int | None:
    """Where lines such as `S_1` to `S_8` begin that are all shown."""
    numbered = [(number(at + 1),) for at in range(_LEAST_WRITTEN_OUT)]
    for start in range(len(lines)):
        run = lines[start : start + _LEAST_WRITTEN_OUT]
        are_alike = all(len(line) == 1 and families_of(line) == families_of(run[0]) for line in run)
        if are_alike and [first_name(line).indices[:1] for line in run] == numbered:
            return start
    return None
