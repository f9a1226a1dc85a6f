"""One search from start to find: the samples, an opening in this process, and then the workers.

Most bugs fall in the opening, while the workers are still starting. It also shows how quick the
programs are, so that the workers need not each find that out.
"""

from contextlib import closing
from time import monotonic

from judge.engine.building import build_solution, build_target, start_building
from judge.engine.reference import reference_target
from judge.engine.sanitizing import may_have_sanitizers, with_sanitizers
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.execution.compilation import CompileError
from judge.execution.crew import Crew
from judge.execution.runner import WAKE_SECONDS
from judge.execution.sources import UnknownLanguage
from judge.inputs.files import encoded
from judge.model import Target
from judge.search import vetting, worker
from judge.search.brief import Brief
from judge.search.complaints import Complaint
from judge.search.events import Checked, FailureSeen, StressEnded, StressProgress
from judge.search.finding import REFUSED, Find, Weakness
from judge.search.lane import Experience, Lane, News
from judge.search.oracles import sanitizer
from judge.search.providers import Share
from judge.search.samples import SampleText
from judge.search.summary import summary_of
from judge.search.tally import Tally
from judge.search.trial import Failed, Invalid, Outcome, Question
from judge.search.trying import Trier

_OPENING_RUNS, _OPENING_SECONDS = 50, 0.4
_FEW_RUNS, _FEW_RUNS_SECONDS = 10, 1.0  # slow programs get longer for these
# How long the search goes on after a find, in the hope of a better one.
_HOPE_SECONDS = {
    Weakness.NONE: 0.0,
    Weakness.UNLIKE_SAMPLES: 1.0,
    Weakness.HARMLESS: 3.0,
    Weakness.DISPUTED: 2.0,
    Weakness.DOUBTFUL: 10.0,
}
_SECONDS_AFTER_COMPLAINT = 1.5
_NO_LIMIT = float("inf")


def prepared(session: Session, brief: Brief) -> Trier:
    """Everything is built before the clock starts, with sanitizers too where there are any."""
    target = brief.target
    start_building(session, target)
    if may_have_sanitizers(session, target):
        start_building(session, with_sanitizers(target))
    if brief.reference:
        start_building(session, reference_target(target.problem, brief.reference, target.workspace))
    program = build_solution(session, target)
    sanitizes = program.could_be_sanitized and _builds(session, with_sanitizers(target))
    return Trier(session, brief._replace(sanitizes=sanitizes))


def _builds(session: Session, target: Target) -> bool:
    try:
        build_target(session, target)
    except UnknownLanguage as error:
        session.emit(Notice(str(error), "caution"))
    except CompileError:
        session.emit(Notice("it cannot be built with sanitizers here", "caution"))
    else:
        return True
    return False


class Hunt:
    def __init__(self, trier: Trier, runs: int | None, seconds: float | None) -> None:
        self._trier, self._generator = trier, trier.generator_program  # built before the clock runs
        self._session, self._runs = trier.judge.session, runs or _NO_LIMIT
        self._tallies: dict[int | None, Tally] = {}  # of each worker, and of the opening
        self._best: Find | None = None
        self._complaint: Complaint | None = None
        self._is_exhausted = self.has_used_workers = False
        self._started, self._ended = monotonic(), 0.0
        self._deadline = self._end = self._started + (seconds or _NO_LIMIT)

    @property
    def progress(self) -> StressProgress:
        tallies = self._tallies.values()
        runs, compared = sum(each.runs for each in tallies), sum(each.compared for each in tallies)
        return StressProgress(runs, compared, (self._ended or monotonic()) - self._started)

    def search(self) -> Find | None:
        """The best find. Ctrl-C raises KeyboardInterrupt, unless there is a find to keep."""
        judge = self._trier.judge
        if not judge.can_check:
            self._session.emit(Checked(tuple(oracle.name for oracle in self._trier.oracles[1:])))
        try:
            self._search()
        except KeyboardInterrupt:
            if not self._best:
                self._end_with(None, Tally.of_all(self._tallies.values()), interrupted=True)
                raise
        self._ended = self._ended or monotonic()
        tally = Tally.of_all(self._tallies.values())
        vetting.require_sound_reference(self._trier, self._best, tally)
        if self._complaint and self._complaint.is_fatal and not self._best:
            raise JudgeError(self._complaint.message)
        if self._complaint:
            self._session.emit(Notice(self._complaint.message, "caution"))
        find = self._best
        is_drafted = find and self._trier.brief.drafted and find.generator_seed is None
        if find and is_drafted and tally.tiny_refused and not (find.unread or find.is_sample):
            find = find._replace(unread=(REFUSED,))
        self._end_with(find, tally)
        return find

    def repeats_its_inputs(self, seed: int) -> bool:
        """Whether the generator program prints the same input for the same seed."""
        assert self._generator and self._best
        return self._generator.input_for(seed) == self._best.judged.text

    def _search(self) -> None:
        workers = int(min(self._session.jobs, max(self._runs - _OPENING_RUNS, 0)))
        self._try_samples()
        if self._is_over():
            return
        with closing(Crew(worker.__name__, workers)) as crew:
            earlier = Experience.none(self._trier)
            opening = Lane(self._trier, Share(), earlier, is_opening=workers > 0)
            self._open(opening, _OPENING_RUNS if workers else self._runs)
            if workers and not self._is_over():
                self._supervise(crew, opening)
            self._ended = monotonic()

    def _try_samples(self) -> None:
        trier = self._trier

        def attempt(sample: SampleText) -> Outcome:
            answer = None if sample.answer is None else encoded(sample.answer)
            chosen = trier.cheap_oracles_and(sanitizer.NAME)
            return trier.try_ordinarily(Question(sample.input, answer=answer), chosen)

        with closing(self._session.map(attempt, trier.samples)) as outcomes:
            for number, outcome in enumerate(outcomes, 1):
                name = trier.samples[number - 1].name
                is_unjudged = isinstance(outcome, Invalid) and outcome.said_by == "checker"
                if is_unjudged and not trier.brief.has_models_judge:
                    raise JudgeError(f"{name}: {outcome.trial.judged.result.message}")
                if isinstance(outcome, Failed):
                    self._tallies[-1] = Tally(runs=number)
                    self._consider(Find.of(outcome)._replace(origin=name, is_sample=True))
                    if self._is_over():
                        return

    def _open(self, lane: Lane, runs: float) -> None:
        self._tallies[None] = lane.tally
        is_alone = runs == self._runs
        while lane.tally.runs < runs and not lane.is_finished:
            self._take(lane.step())
            self._session.emit(self.progress)
            seconds = _FEW_RUNS_SECONDS if lane.tally.runs < _FEW_RUNS else _OPENING_SECONDS
            is_late = not is_alone and lane.schedule.elapsed > seconds
            if (lane.tally.runs or self._best) and (self._is_over() or is_late):
                return
        self._is_exhausted = is_alone and lane.is_finished

    def _supervise(self, crew: Crew, opening: Lane) -> None:
        session, left = self._session, self._runs - opening.tally.runs
        for number in range(crew.size):
            share = Share(number, crew.size)
            runs = left if left == _NO_LIMIT else len(range(number, int(left), crew.size))
            crew.assign(
                worker.Assignment(
                    self._trier.brief,
                    session.builder.finished(),
                    session.recipe(),
                    share,
                    opening.experience(),
                    runs,
                )
            )
        ended, self.has_used_workers = list[worker.Finished](), True
        while len(ended) < crew.size and not self._is_over():
            match crew.receive(max(0, min(WAKE_SECONDS, self._end - monotonic()))):
                case number, Tally() as tally:
                    self._tallies[number] = tally
                case _, worker.Finished() as end:
                    if end.error:
                        raise JudgeError(end.error)
                    ended.append(end)
                case _, news:
                    self._take(news)
            session.emit(self.progress)
        self._is_exhausted = sum(end.is_exhausted for end in ended) == crew.size

    def _take(self, news: News) -> None:
        if isinstance(news, Find):
            if news.beats(self._best):  # second thoughts can take as long as a time limit
                self._consider(vetting.with_doubts(self._trier, news))
        elif news and not (self._complaint and self._complaint.is_fatal):
            self._complaint = news
            if news.is_fatal:
                self._end = min(self._end, monotonic() + _SECONDS_AFTER_COMPLAINT)

    def _consider(self, find: Find) -> None:
        if not find.beats(self._best):
            return
        hope = _HOPE_SECONDS[find.weakness]
        if find.weakness is Weakness.DISPUTED and len(self._trier.brief.voices) < 2:
            hope = 0
        if not self._best or find.weakness != self._best.weakness:
            self._end = min(self._deadline, monotonic() + hope)
            if hope:
                self._session.emit(FailureSeen(find))
        self._best = find

    def _is_over(self) -> bool:
        return monotonic() >= self._end

    def _end_with(self, find: Find | None, tally: Tally, *, interrupted: bool = False) -> None:
        summary = summary_of(self._trier, tally, exhausted=self._is_exhausted)
        is_sure = bool(find and vetting.surely_stands(self._trier, find))
        self._session.emit(StressEnded(self.progress, summary, find, is_sure, interrupted))
