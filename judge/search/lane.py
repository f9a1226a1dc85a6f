"""One stream of inputs: choose what kind to try next, invent one, try it, and learn from that.

A search has a lane in each worker.
"""

from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from judge.model import Verdict
from judge.search.backlog import Backlog
from judge.search.complaints import Complaint, complaint_about, is_tiny
from judge.search.finding import Find
from judge.search.oracles import running, sanitizer
from judge.search.pacing import Pace
from judge.search.providers import DEALT_OUT, Candidate, Seen, Share
from judge.search.providers.generated import GeneratorInputs
from judge.search.providers.large import LargeInputs
from judge.search.providers.small import SmallInputs
from judge.search.schedule import Schedule, Work
from judge.search.tally import Tally
from judge.search.trial import Failed, Invalid, Oracle, Outcome, Passed, Question
from judge.search.trying import Trier

_MOST_REFUSALS = 30  # with no answer at all, the reference is taken to be broken
_LAST_PATIENCE = 5.0  # seconds for a witness, when there is nothing else to do
_SEEDS_OF_AN_OPENING = 10**6

News = Find | Complaint | None


class Experience(NamedTuple):
    """What a lane has learnt, for the lanes that follow it."""

    pace: Pace
    seen: Seen
    backlog: Backlog
    seed: int  # the first that is still unused
    best: Find | None = None
    elapsed: float = 0

    @classmethod
    def none(cls, trier: Trier) -> "Experience":
        judge, seed = trier.judge, trier.brief.seed
        witnesses = (witness.source for witness in judge.witnesses)
        return cls(Pace(witnesses, judge.built.allowed.cpu_seconds, seed), Seen(), Backlog(), seed)


class Lane:
    def __init__(
        self, trier: Trier, share: Share, earlier: Experience, *, is_opening: bool
    ) -> None:
        """An opening tries only what is quick, since other lanes will follow it."""
        self.tally = Tally()
        self._trier, self._is_opening = trier, is_opening
        self._pace, self._seen, self._backlog, self._seed, self._best, elapsed = earlier
        self._backlog.keep_share(share)
        self.schedule = Schedule(share, elapsed, can_check=trier.judge.can_check)
        self._oracles = list(trier.oracles)
        self._checks_alone = False  # the checker has passed an output with no answer to go by
        self._small = self._large = self._generated = None
        if generator := trier.generator:
            samples = [sample.input for sample in trier.samples]
            self._small = SmallInputs(generator, self._seed, share, self._seen, samples)
            if not is_opening:
                self._large = LargeInputs(generator, trier.shapes, self._seed, share, self._seen)
        if program := trier.generator_program:
            self._generated = GeneratorInputs(program, self._seed, share, self._seen)
        self.is_finished = False

    def experience(self) -> Experience:
        generated = self._generated
        seed = generated.last_seed + 1 if generated else self._seed + _SEEDS_OF_AN_OPENING
        elapsed = self.schedule.elapsed
        return Experience(self._pace, self._seen, self._backlog, seed, self._best, elapsed)

    def step(self) -> News:
        """Try at most one input. A find is given only if it beats the earlier ones."""
        pace, started = self._pace, monotonic()
        heavy = self._checks_alone or pace.has_no_answer_yet
        quick_runs = 0 if pace.is_limited else self.tally.runs
        if not (work := self.schedule.next(self._offered(), quick_runs, heavy=heavy)):
            return self._catch_up()
        candidate = self._candidate(work)
        news = candidate and self._try(candidate, work)
        # The opening goes by turns, so that the same seed always gives the same inputs.
        cost = 1 if self._is_opening else monotonic() - started
        self.schedule.charge(work, cost, gave_input=candidate is not None)
        return news

    def _offered(self) -> list[Work]:
        offered = [Work.GENERATED] if self._generated else []
        if self._small:
            offered.append(Work.QUICK)
        if self._small and self._pace.is_limited and not self._is_opening:
            offered += (Work.PATIENT, Work.BEYOND)
        waiting = self._backlog.smallest_unanswered
        if waiting and self._pace.is_answerable(waiting.peaks):
            offered.append(Work.SECOND_LOOK)
        if self._large or (self._backlog.slow and not self._is_opening):
            offered.append(Work.LARGE)
        return offered

    def _candidate(self, work: Work) -> Candidate | None:
        if work is Work.SECOND_LOOK:
            return self._backlog.next_unanswered()
        if work is Work.GENERATED:
            assert self._generated
            printed = self._generated.next()
            self.tally.repeated += printed is None
            return printed
        if work is Work.LARGE:
            return self._backlog.next_slow(in_any_case=not self._large) or self._next_large()
        assert self._small
        tiny = self._pace.has_no_answer_yet and work is not Work.BEYOND
        return self._small.next(self._pace.caps(work), tiny=tiny)

    def _next_large(self) -> Candidate | None:
        if not (large := self._large):
            return None
        if not (candidate := large.next()):
            self._large = None
        if large.failure:
            self.tally.remarks.add(large.failure)
        return candidate

    def _try(
        self, candidate: Candidate, work: Work, patience: dict[Path, float] | None = None
    ) -> News:
        pace, elapsed, tally = self._pace, self.schedule.elapsed, self.tally
        question = Question(
            candidate.text,
            patience or pace.for_witnesses(candidate, work, elapsed),
            is_described=not candidate.is_generated,
            seconds=None if patience else pace.for_solution(work, elapsed),
            may_be_slow=work is Work.LARGE and pace.solution.is_limited,
        )
        chosen = self.schedule.affordable(self._oracles, is_checked=2 * tally.compared > tally.runs)
        if candidate.is_large and sanitizer.ORACLE in self._oracles:
            chosen = [each for each in self._oracles if each in chosen or each is sanitizer.ORACLE]
        outcome = self._outcome(candidate, question, chosen)
        if outcome.trial.is_cut_short and running.LIMITS in self._oracles:
            if pace.solution.has_been_quick_on(candidate.peaks):  # so this looks like a hang
                outcome = self._outcome(candidate, question._replace(seconds=None), chosen)
            else:
                self._backlog.add_slow(candidate)
        self._learn(candidate, outcome, chosen)
        if isinstance(outcome, Failed):
            return self._found(self._find_of(outcome, candidate))
        if isinstance(outcome, Invalid):
            tally.tiny_refused += outcome.said_by == "reference" and is_tiny(candidate.text)
            never = tally.refused >= _MOST_REFUSALS and pace.has_no_answer_yet
            return complaint_about(self._trier, outcome, candidate, never_answers=never)
        return None

    def _outcome(self, candidate: Candidate, question: Question, chosen: list[Oracle]) -> Outcome:
        if question.seconds:
            chosen = _excusing_limits(chosen)

        def is_wanted(failed: Failed) -> bool:
            return not self._best or self._find_of(failed, candidate).beats(self._best)

        return self._trier.try_input(question, chosen, is_wanted)

    def _learn(self, candidate: Candidate, outcome: Outcome, chosen: list[Oracle]) -> None:
        trial = outcome.trial
        self._pace.learn(candidate, trial, self.schedule.elapsed)
        if candidate.shape:
            self.tally.shapes.append(candidate.shape)
        if not (candidate.shape and len(candidate.text) <= DEALT_OUT):  # it is among the small too
            self.tally.count(outcome, candidate)
        if candidate.is_large:
            if self._large:
                self._large.finished()
            return
        self.schedule.charge_oracles(trial)
        self._checks_alone |= isinstance(outcome, Passed) and not trial.solved
        if not (trial.ran and trial.ran.passed) or candidate.is_repeated:
            return
        if self._small:
            self._small.observe(candidate, trial.ran.output)
        if sanitizer.ORACLE in self._oracles and sanitizer.ORACLE not in chosen:
            self._backlog.add_unsanitized(candidate)
        is_answered = trial.is_vouched_for or any(each.passed for each in trial.solved.values())
        if self._pace.witnesses and not is_answered:
            self._backlog.add_unanswered(candidate)

    def _catch_up(self) -> News:
        """There are no more inputs, so there is time for the checks that some have missed."""
        if self._is_opening:
            self.is_finished = True
        elif self._backlog.smallest_unanswered:
            compared = self.tally.compared
            patience = dict.fromkeys(self._pace.witnesses, _LAST_PATIENCE)
            news = self._try(self._backlog.next_unanswered(), Work.SECOND_LOOK, patience)
            if self.tally.compared == compared:  # the others are larger still
                self._backlog.drop_unanswered()
            return news
        elif candidate := self._backlog.next_unsanitized():
            self.tally.looks[sanitizer.NAME] += 1
            question = Question(candidate.text, is_described=not candidate.is_generated)
            outcome = self._outcome(candidate, question, [sanitizer.ORACLE])
            if isinstance(outcome, Failed):
                return self._found(self._find_of(outcome, candidate))
        else:
            self.is_finished = True
        return None

    def _find_of(self, failed: Failed, candidate: Candidate) -> Find:
        if candidate.is_generated:
            origin = f"generator seed {candidate.seed}"
            return Find.of(failed)._replace(origin=origin, generator_seed=candidate.seed)
        return self._trier.find_of(failed)._replace(
            origin=candidate.shape and f"the largest input of the shape '{candidate.shape}'",
            is_full_size=bool(candidate.shape) or not candidate.is_large,
        )

    def _found(self, find: Find) -> Find | None:
        if find.judged.was_stopped:
            # Each further one would be as long a wait, so the search turns to other faults.
            self._oracles = _excusing_limits(self._oracles)
            self._backlog.slow = None
            if self._large:
                self._large.longest = len(find.judged.text) / 2
        if not find.beats(self._best):
            return None
        if find.verdict is not Verdict.TLE or find.doubts:  # others may yet turn out doubtful
            self._best = find
        return find


def _excusing_limits(oracles: Sequence[Oracle]) -> list[Oracle]:
    return [running.EXCUSED if oracle is running.LIMITS else oracle for oracle in oracles]
