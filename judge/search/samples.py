"""A problem's samples: the first inputs to try, and the ones that others are varied from."""

from typing import NamedTuple

from judge.inputs.files import read_input
from judge.model import Problem
from judge.problems.names import is_find, is_sample

_MOST = 12
_LARGEST = 100_000  # bytes


class SampleText(NamedTuple):
    name: str
    input: str
    answer: str | None


def samples_of(problem: Problem) -> list[SampleText]:
    """Those that are called samples. If none is, any small cases but those that a search saved."""
    usable = [
        case
        for case in problem.cases
        if not (case.fault or case.args or case.files or is_find(case.name))
    ]
    named = [case for case in usable if is_sample(case.name)]
    small = [case for case in named or usable if case.input.stat().st_size <= _LARGEST]
    return [
        SampleText(
            case.name, read_input(case.input), read_input(case.answer) if case.answer else None
        )
        for case in small[:_MOST]
    ]
