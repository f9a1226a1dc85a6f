"""A problem's samples: the first inputs to try, and the ones that others are varied from."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from judge.errors import JudgeError
from judge.inputs.files import encoded, read_input
from judge.model import Problem, Verdict
from judge.problems.names import is_find, is_sample
from judge.search.judging import InputJudge, JudgedInput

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


def first_failing(
    judge: InputJudge, samples: Sequence[SampleText]
) -> tuple[int, JudgedInput] | None:
    """Its place among the samples, and how it failed."""

    def attempt(sample: SampleText) -> JudgedInput:
        return judge.judge(sample.input, None if sample.answer is None else encoded(sample.answer))

    with closing(judge.session.map(attempt, samples)) as results:
        for index, judged in enumerate(results):
            if judged.result.verdict is Verdict.JE:
                raise JudgeError(f"{samples[index].name}: {judged.result.message}")
            if not judged.passed:
                return index, judged
    return None
