"""One stream of inputs: choose what kind to try next, invent one, try it, and learn from that.

A search has a lane in each worker. The time of a lane is shared among kinds of work by weight:
the next turn goes to the kind that has had the least for its weight. So a slow program can hold
up only the work that needs it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from random import Random
from time import monotonic
from typing import NamedTuple

from judge.errors import JudgeError
from judge.files import shown
from judge.inputs.fields import Values
from judge.model import Verdict
from judge.search.backlog import Backlog
from judge.search.finding import Find
from judge.search.judging import quoted_input
from judge.search.oracles import running
from judge.search.providers import DEALT_OUT, Candidate, Seen, Share
from judge.search.providers.generated import GeneratorInputs
from judge.search.providers.large import LargeInputs
from judge.search.providers.small import SmallInputs
from judge.search.reach import Caps, Gear, Reach
from judge.search.sources import Sources
from judge.search.tally import Tally
from judge.search.trial import Failed, Invalid, Oracle, Outcome, Passed, Question, Trial
from judge.search.trying import Trier

_EARLY_SECONDS = 2.0  # until then, small inputs have most of the time
_LONGEST_WITNESS = 3.0  # seconds for a large input, unless the time limit or the search is longer
_DRY = 1500  # attempts in a row that gave nothing new
_DRY_GENERATOR = 3000  # one that seeds itself from the clock repeats itself for a second
_MOST_REFUSALS = 30  # with no answer at all, the reference is taken to be broken
_LAST_PATIENCE = 5.0  # seconds for a witness, when there is nothing else to do
_LONG_NUMBER = re.compile(r"\d{3}")
# The seconds that a costly oracle gets at once, and its share of the time after that. The share
# is larger while nothing can check the answers.
_ALLOWANCES = {"sanitizers": (0.2, 0.08, 0.35)}
_USUAL_ALLOWANCE = (0.03, 0.02, 0.15)


class Work(Enum):
    QUICK = "small inputs that every program answers at once"
    PATIENT = "the same, a little larger"
    BEYOND = "small inputs, whether or not a witness can answer them"
    LARGE = "large inputs"
    GENERATED = "inputs from the generator program"
    SECOND_LOOK = "earlier inputs that missed a check"


class Complaint(NamedTuple):
    """A helper program is at fault. It ends the search, unless a find comes soon."""

    message: str


class Experience(NamedTuple):
    """What a lane has learnt, for the lanes that follow it."""

    reaches: dict[Path | None, Reach]  # of each witness, and of the solution under None
    seen: Seen
    seed: int  # the first that is still unused
    backlog: Backlog
    best: Find | None = None
    elapsed: float = 0


class Lane:
    def __init__(
        self,
        trier: Trier,
        sources: Sources,
        share: Share,
        earlier: Experience | None = None,
        *,
        is_opening: bool = False,
    ) -> None:
        """An opening tries only what is quick, since other lanes will follow it."""
        self.tally = Tally()
        self._trier, self._judge, self._sources = trier, trier.judge, sources
        programs = (None, *(witness.source for witness in self._judge.witnesses))
        self._reaches, self._seen, self._seed, self._backlog, self._best, elapsed = (
            earlier
            or Experience(
                {program: Reach() for program in programs}, Seen(), trier.brief.seed, Backlog()
            )
        )
        self._backlog.keep_share(share)
        self._started = monotonic() - elapsed
        self._random = Random(f"lane {self._seed} {share.number}")
        self._oracles = list(trier.oracles)
        self._spent: defaultdict[Work | Gear | str, float] = defaultdict(float)  # or by an oracle
        self._misses: Counter[Work] = Counter()
        self._checks_alone = False  # the checker has passed an output with no answer to go by
        self._small = self._large = self._generated = None
        if generator := sources.generator:
            samples = [sample.input for sample in trier.samples]
            self._small = SmallInputs(generator, self._seed, share, self._seen, samples)
            if not is_opening:
                self._large = LargeInputs(generator, sources.shapes, self._seed, share, self._seen)
        if sources.program:
            self._generated = GeneratorInputs(sources.program, self._seed, share, self._seen)
        self._is_opening = is_opening
        self._is_stuck = False  # the latest second look got no answer either

    @property
    def elapsed(self) -> float:
        return monotonic() - self._started

    @property
    def is_finished(self) -> bool:
        return not (self._weights() or self._backlog)

    def experience(self) -> Experience:
        seed = self._generated.last_seed + 1 if self._generated else self._seed + 10**6
        return Experience(self._reaches, self._seen, seed, self._backlog, self._best, self.elapsed)

    def step(self) -> Find | Complaint | None:
        """Try at most one input. A find is given only if it beats the earlier ones."""
        if not (weights := self._weights()):
            return self._catch_up()
        work = min(weights, key=lambda each: self._spent[each] / weights[each])
        started = monotonic()
        try:
            if work is Work.SECOND_LOOK:
                return self._try(self._backlog.next_unanswered(), work)
            candidate = self._candidate(work)
            self._misses[work] = 0 if candidate else self._misses[work] + 1
            return self._try(candidate, work) if candidate else None
        finally:
            # The opening goes by turns, so that the same seed always gives the same inputs.
            self._spent[work] += 1 if self._is_opening else monotonic() - started

    def _weights(self) -> dict[Work, float]:
        weights: dict[Work, float] = {}
        if self._generated and self._misses[Work.GENERATED] < _DRY_GENERATOR:
            weights[Work.GENERATED] = 2
        if self._small:
            weights[Work.QUICK] = 1
        if self._small and not self._is_opening:
            limited = [reach for reach in self._reaches.values() if reach.is_limited]
            if limited:
                is_silent = any(reach.quickest is None for reach in limited)
                weights[Work.PATIENT] = 0.4
                weights[Work.BEYOND] = 2 if self._checks_alone or is_silent else 0.15
        for work in (Work.QUICK, Work.PATIENT, Work.BEYOND):
            if self._misses[work] >= _DRY:
                weights.pop(work, None)
        if weights and (waiting := self._backlog.smallest_unanswered):
            reaches = self._witness_reaches()
            if any(r.quickest is not None and r.has_managed(waiting.peaks) for r in reaches):
                weights[Work.SECOND_LOOK] = 0.2
        if self._large:
            weights[Work.LARGE] = 0.25 if self.elapsed < _EARLY_SECONDS else 1
            weights[Work.LARGE] *= 1 if self._judge.can_check else 3
        return weights

    def _candidate(self, work: Work) -> Candidate | None:
        if work is Work.GENERATED:
            assert self._generated
            printed = self._generated.next()
            self.tally.repeated += printed is None
            return printed
        if work is Work.LARGE:
            assert self._large
            large, candidate = self._large, self._large.next()
            self._large = large if candidate else None
            if large.failure:
                self.tally.remark(large.failure)
            return candidate
        assert self._small
        is_first = all(reach.quickest is None for reach in self._witness_reaches())
        return self._small.next(self._caps(work), tiny=is_first and work is not Work.BEYOND)

    def _witness_reaches(self) -> list[Reach]:
        """With no witness, that of the solution."""
        reaches = list(self._reaches.values())
        return reaches[1:] or reaches

    def _caps(self, work: Work) -> Caps:
        gear = Gear.QUICK if work is Work.QUICK else Gear.PATIENT
        lowest: Caps = {}
        for program, reach in self._reaches.items():
            if work is not Work.BEYOND or program is None:
                for site, cap in reach.caps(gear, self._random).items():
                    lowest[site] = min(cap, lowest.get(site, cap))
        return lowest

    def _patience(self, candidate: Candidate, work: Work) -> dict[Path, float]:
        """For each witness that is worth asking."""
        elapsed, patience = self.elapsed, {}
        gear = Gear.PATIENT if work in (Work.PATIENT, Work.SECOND_LOOK) else Gear.QUICK
        if work is Work.GENERATED and 2 * self._spent[Gear.PATIENT] < self._spent[work]:
            gear = Gear.PATIENT
        is_within = work is Work.SECOND_LOOK or (candidate.is_capped and work is not Work.BEYOND)
        for witness, reach in self._reaches.items():
            if witness is None:
                continue
            if candidate.is_large:
                longest = max(_LONGEST_WITNESS, self._judge.built.limits.cpu_seconds, elapsed / 5)
                if seconds := reach.patience_for_large(len(candidate.text), longest):
                    patience[witness] = seconds
            elif not reach.is_worth_asking(elapsed) or (
                work is Work.BEYOND and reach.quickest is None
            ):
                continue
            elif is_within or reach.allows(gear, candidate.peaks, self._random):
                patience[witness] = reach.patience(gear, elapsed)
        return patience

    def _try(
        self, candidate: Candidate, work: Work, patience: dict[Path, float] | None = None
    ) -> Find | Complaint | None:
        patience = patience or self._patience(candidate, work)
        question = Question(candidate.text, patience, is_described=not candidate.is_generated)
        chosen, put_off = self._affordable(candidate)

        def as_find(failed: Failed) -> Find:
            return self._sources.find(failed, candidate)

        outcome = self._trier.try_input(question, chosen, self._is_wanted(as_find))
        self._learn(candidate, outcome, work)
        if isinstance(outcome, Failed):
            return self._found(as_find(outcome))
        if isinstance(outcome, Invalid):
            return self._complaint(outcome, candidate)
        is_answered = isinstance(outcome, Passed) or any(
            s.passed for s in outcome.trial.solved.values()
        )
        if work is Work.SECOND_LOOK:
            self._is_stuck = not is_answered
        elif not candidate.is_large:
            self._backlog.add(
                candidate, put_off, is_answered=is_answered or not self._judge.witnesses
            )
        return None

    def _affordable(self, candidate: Candidate) -> tuple[list[Oracle], list[str]]:
        """The oracles that look at this input, and the names of those that are put off."""
        chosen, put_off, elapsed = [], [], self.elapsed
        is_checked = 2 * self.tally.compared > self.tally.runs
        for oracle in self._oracles:
            if oracle.is_costly and not candidate.is_large:
                free, share, larger_share = _ALLOWANCES.get(oracle.name, _USUAL_ALLOWANCE)
                allowance = free + (share if is_checked else larger_share) * elapsed
                if self._spent[oracle.name] > allowance:
                    put_off += [oracle.name] if oracle.name in _ALLOWANCES else []
                    continue
            chosen.append(oracle)
        return chosen, put_off

    def _catch_up(self) -> Find | Complaint | None:
        """There are no more inputs, so there is time for the checks that some have missed."""
        if self._backlog.smallest_unanswered:
            patience = {witness.source: _LAST_PATIENCE for witness in self._judge.witnesses}
            news = self._try(self._backlog.next_unanswered(), Work.SECOND_LOOK, patience)
            if self._is_stuck:
                self._backlog.drop_unanswered()
            return news
        text, names = self._backlog.next_put_off()
        if not (oracles := [oracle for oracle in self._oracles if oracle.name in names]):
            return None
        outcome = self._trier.try_input(Question(text), oracles)
        self.tally.looks.update(oracle.name for oracle in oracles)
        if not isinstance(outcome, Failed):
            return None
        return self._found(Find.of(outcome)._replace(unread=self._trier.unread))

    def _is_wanted(self, as_find: Callable[[Failed], Find]) -> Callable[[Failed], bool] | None:
        best = self._best
        return best and (lambda failed: as_find(failed).beats(best))

    def _found(self, find: Find) -> Find | None:
        execution = find.judged.result.execution
        if find.verdict is Verdict.TLE and execution and execution.stopped:
            # Each further one would be as long a wait, so the search turns to other faults.
            self._oracles = [running.EXCUSED if o is running.LIMITS else o for o in self._oracles]
            if self._large:
                self._large.longest = len(find.judged.text) / 2
        if not find.beats(self._best):
            return None
        if find.verdict is not Verdict.TLE or find.doubts:  # others may yet turn out doubtful
            self._best = find
        return find

    def _learn(self, candidate: Candidate, outcome: Outcome, work: Work) -> None:
        trial, tally = outcome.trial, self.tally
        if not (candidate.shape and len(candidate.text) <= DEALT_OUT):  # it is among the small too
            tally.count(outcome, candidate.peaks, is_new=work is not Work.SECOND_LOOK)
        if candidate.record and not tally.names.keys() >= candidate.peaks.keys():
            named = (draw for draw in candidate.record.draws if isinstance(draw.field, Values))
            tally.names |= dict.fromkeys(candidate.peaks, "") | {
                d.site: d.field.name for d in named
            }
        if candidate.is_large:
            self._learn_large(candidate, trial)
            return
        for oracle, seconds in trial.spent.items():
            self._spent[oracle] += seconds
        elapsed = self.elapsed
        for witness, solved in trial.solved.items():
            # One that sleeps until it is stopped has used no CPU time.
            seconds = (
                solved.seconds
                if solved.result.verdict is not Verdict.TLE
                else max(solved.seconds, trial.question.patience[witness])
            )
            self._reaches[witness].learn(candidate.peaks, seconds, solved.passed, elapsed)
            if work is Work.GENERATED and solved.seconds > self._reaches[witness].quick_seconds:
                self._spent[Gear.PATIENT] += solved.seconds
        if ran := trial.ran:
            has_ended = ran.result.verdict is not Verdict.TLE
            self._reaches[None].learn(candidate.peaks, ran.seconds, has_ended, elapsed)
            self._checks_alone |= isinstance(outcome, Passed) and not trial.solved
            if self._small and ran.passed:
                self._small.observe(candidate, ran.output)

    def _learn_large(self, candidate: Candidate, trial: Trial) -> None:
        for witness, solved in trial.solved.items():
            self._reaches[witness].learn_large(len(trial.text), solved.seconds, solved.passed)
        if candidate.shape:
            self.tally.shapes.append(candidate.shape)
        if self._large:
            self._large.finished()

    def _complaint(self, invalid: Invalid, candidate: Candidate) -> Complaint | None:
        """Only the user's own description or generator is trusted to give valid inputs."""
        problem, reference, seed = self._judge.problem, self._judge.reference, candidate.seed
        is_generated = candidate.is_generated
        is_trusted = is_generated or not (self._trier.brief.drafted or self._trier.unread)
        where = quoted_input(candidate.text)
        if invalid.said_by == "checker":
            return Complaint(f"{invalid.reason}\nwith seed {seed}, {where}")
        fault = invalid.reason
        if invalid.said_by == "reference":
            fault = str(self._judge.fault(candidate.text, generated=not is_generated) or "")
        if fault and is_trusted:
            author = problem.generator if is_generated else problem.description
            assert author
            raise JudgeError(
                f"{shown(author)}: the generator's input for seed {seed} is invalid: {fault}"
            )
        if fault or not reference:
            return None
        is_tiny = not _LONG_NUMBER.search(candidate.text)  # or it may have outgrown an array
        self.tally.tiny_refused += is_tiny
        has_answered = self._reaches[reference.source].quickest is not None
        if (is_trusted and is_tiny) or (self.tally.refused >= _MOST_REFUSALS and not has_answered):
            return Complaint(
                f"{shown(reference.source)}: the {reference.role} failed with seed {seed}: "
                f"RE, {invalid.reason}\n{where}"
            )
        return None
