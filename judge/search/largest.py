"""Measuring a solution on the largest inputs that the description allows."""

from itertools import chain

from judge.events import Notice
from judge.inputs.chance import VALUE_LIMIT
from judge.inputs.extremes import LargestInput
from judge.inputs.generation import Generator
from judge.inputs.scaling import Scaling
from judge.model import Verdict
from judge.search import vetting
from judge.search.events import GrowthStarted, LargestEnded, LargestJudged, LargestStarted
from judge.search.finding import Find
from judge.search.growth import measure_growth
from judge.search.judging import InputJudge
from judge.search.providers.constants import source_text
from judge.search.trial import Failed, Invalid, Passed, Question
from judge.search.trying import Trier

_PATIENCE = 2  # time limits that a witness gets
_MUCH_SLOWER = 3  # than random inputs; such a shape gets a growth curve of its own


def judge_largest(trier: Trier) -> Find | None:
    """The first failure. They run one at a time, so that the timings are undisturbed."""
    assert trier.generator
    vetting.require_right_on_samples(trier)
    judge, generator, seed = trier.judge, trier.generator, trier.brief.seed
    emit, limits = judge.session.emit, judge.built.allowed
    shapes = generator.largest(seed, code=source_text([judge.target.solution]))
    first = next(shapes)
    _show_growth(judge, generator, first, seed)  # first, since it names a slow solution soonest
    emit(LargestStarted(limits))
    seconds = _PATIENCE * judge.problem.limits.cpu_seconds
    patience = {witness.source: seconds for witness in judge.witnesses}
    slowest, most_seconds, cut = first, 0.0, False
    measured, best = list[LargestJudged](), None
    for largest in chain([first], shapes):
        outcome = trier.try_ordinarily(Question(largest.text, patience))
        trial, cut = outcome.trial, cut or largest.cut
        patience = {source: seconds for source, solved in trial.solved.items() if solved.passed}
        if isinstance(outcome, Invalid):
            emit(Notice(f"the shape '{largest.shape}' is left out: {outcome.reason}", "caution"))
            continue
        judged = trial.judged
        if isinstance(outcome, Failed):
            find = trier.find_of(outcome)._replace(origin=largest.shape)
            best = find if find.beats(best) else best
            plain_run = judged.result.execution  # and not one that sanitizers slowed down
            judged = judged._replace(result=find.judged.result._replace(execution=plain_run))
        measured.append(LargestJudged(largest.shape, judged, isinstance(outcome, Passed)))
        emit(measured[-1])
        if judged.seconds > most_seconds:
            slowest, most_seconds = largest, judged.seconds
        if judged.result.verdict is Verdict.TLE:
            break  # each further one could be as long a wait
    if not measured:
        return None
    emit(LargestEnded(tuple(measured), limits))
    if most_seconds > max(_MUCH_SLOWER * measured[0].judged.seconds, limits.cpu_seconds / 4):
        _show_growth(judge, generator, slowest, seed)
    if cut:
        reason = f"to meet io.require or to stay within {VALUE_LIMIT:,} values"
        emit(Notice(f"some sizes were held below their bounds, {reason}", "caution"))
    if not (best or all(each.is_compared for each in measured)):
        reason = "cannot manage this size" if judge.reference else "is missing"
        emit(Notice(f"AC here means only within the limits: the reference {reason}", "caution"))
    return best and vetting.with_doubts(trier, best)


def _show_growth(judge: InputJudge, generator: Generator, largest: LargestInput, seed: int) -> None:
    judge.session.emit(GrowthStarted())
    if growth := measure_growth(judge, Scaling(generator, largest, seed), largest.shape):
        judge.session.emit(growth)
