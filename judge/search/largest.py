"""Measuring a solution on the largest inputs that the description allows."""

from itertools import chain

from judge.events import Notice
from judge.inputs.chance import VALUE_LIMIT
from judge.inputs.extremes import LargestInput
from judge.inputs.generation import Generator
from judge.inputs.scaling import Scaling
from judge.model import Verdict
from judge.search.events import GrowthStarted, LargestEnded, LargestJudged, LargestStarted
from judge.search.growth import measure_growth, seconds_of
from judge.search.judging import InputJudge, JudgedInput

_PATIENCE = 2  # time limits that the reference gets
_MUCH_SLOWER = 3  # than random inputs; such a shape gets a growth curve of its own


def judge_largest(judge: InputJudge, generator: Generator, seed: int) -> JudgedInput | None:
    """The first failure. They run one at a time, so that the timings are undisturbed."""
    emit, limits = judge.session.emit, judge.built.allowed
    shapes = generator.largest(seed)
    first = next(shapes)
    _show_growth(judge, generator, first, seed)  # first, since it names a slow solution soonest
    emit(LargestStarted(limits))
    slowest, most_seconds = first, 0.0
    measured, cut, compares = [], False, judge.knows_answers
    for largest in chain([first], shapes):
        answer = None
        if compares:
            solved = judge.solve(largest.text, _PATIENCE * judge.problem.limits.cpu_seconds)
            compares = solved.passed
            answer = solved.output if compares else None
        measured.append(LargestJudged(largest.shape, judge.judge(largest.text, answer)))
        emit(measured[-1])
        cut = cut or largest.cut
        result = measured[-1].judged.result
        if seconds_of(result) > most_seconds:
            slowest, most_seconds = largest, seconds_of(result)
        if result.verdict is Verdict.TLE:
            break  # each further one could be as long a wait
    emit(LargestEnded(tuple(measured), limits))
    on_random = seconds_of(measured[0].judged.result)
    if most_seconds > max(_MUCH_SLOWER * on_random, limits.cpu_seconds / 4):
        _show_growth(judge, generator, slowest, seed)
    if cut:
        reason = f"to meet io.require or to stay within {VALUE_LIMIT:,} values"
        emit(Notice(f"some sizes were held below their bounds, {reason}", "caution"))
    if not (compares or judge.problem.checker or judge.problem.interactor):
        reason = "cannot manage this size" if judge.reference else "is missing"
        emit(Notice(f"AC here means only within the limits: the reference {reason}", "caution"))
        if judge.built.program.could_be_sanitized:
            emit(Notice("add --debug to look for overflows on these inputs", "caution"))
    return next((each.judged for each in measured if each.judged.result.verdict.failed), None)


def _show_growth(judge: InputJudge, generator: Generator, largest: LargestInput, seed: int) -> None:
    judge.session.emit(GrowthStarted())
    if growth := measure_growth(judge, Scaling(generator, largest, seed), largest.shape):
        judge.session.emit(growth)
