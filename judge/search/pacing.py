"""Keeping a search from waiting: which inputs to make, whom to ask, and for how long."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

from judge.model import Verdict
from judge.search.providers import Candidate
from judge.search.reach import Caps, Gear, Peaks, Reach
from judge.search.schedule import Work
from judge.search.trial import Trial

_LONGEST_WITNESS = 3.0  # seconds for a large input, unless the time limit or the search is longer
_LEAST_FOR_SOLUTION = 0.1  # seconds
_PATIENT_SHARE = 0.4  # of the time, for slow answers to the generator program's inputs


class Pace:
    """The reach of the solution, and that of each witness."""

    def __init__(self, witnesses: Iterable[Path], time_limit: float, seed: int) -> None:
        self.solution = Reach()
        self.witnesses = {source: Reach() for source in witnesses}
        self._time_limit, self._random = time_limit, Random(seed)
        self._waited = 0.0  # seconds, for slow answers to the generator program's inputs

    @property
    def is_limited(self) -> bool:
        return self.solution.is_limited or any(r.is_limited for r in self.witnesses.values())

    @property
    def has_no_answer_yet(self) -> bool:
        reaches = self.witnesses.values() or [self.solution]
        return all(reach.quickest is None for reach in reaches)

    def is_answerable(self, peaks: Peaks) -> bool:
        return any(reach.has_come_as_far(peaks) for reach in self.witnesses.values())

    def caps(self, work: Work) -> Caps:
        gear = Gear.QUICK if work is Work.QUICK else Gear.PATIENT
        lowest: Caps = {}
        for reach in (self.solution, *(() if work is Work.BEYOND else self.witnesses.values())):
            for site, cap in reach.caps(gear, self._random).items():
                lowest[site] = min(cap, lowest.get(site, cap))
        return lowest

    def for_solution(self, work: Work, elapsed: float) -> float | None:
        """The seconds after which it is put aside as slow. None gives it the whole time limit."""
        if work in (Work.LARGE, Work.GENERATED) or self.solution.quickest is None:
            return None
        gear = Gear.QUICK if work is Work.QUICK else Gear.PATIENT
        seconds = max(self.solution.patience(gear, elapsed), _LEAST_FOR_SOLUTION)
        return seconds if seconds < self._time_limit / 2 else None

    def for_witnesses(self, candidate: Candidate, work: Work, elapsed: float) -> dict[Path, float]:
        """The seconds for each that is worth asking."""
        offers = {
            source: self._patience(reach, candidate, work, elapsed)
            for source, reach in self.witnesses.items()
        }
        return {source: seconds for source, seconds in offers.items() if seconds}

    def learn(self, candidate: Candidate, trial: Trial, elapsed: float) -> None:
        for source, solved in trial.solved.items():
            reach, seconds = self.witnesses[source], solved.seconds
            if solved.result.verdict is Verdict.TLE:  # one that sleeps has used no CPU time
                seconds = max(seconds, trial.question.patience[source])
            if candidate.is_large:
                reach.learn_large(len(trial.text), seconds, solved.passed)
                continue
            reach.learn(candidate.peaks, seconds, solved.passed, elapsed)
            if candidate.is_generated and seconds > reach.quick_seconds:
                self._waited += seconds
        if trial.ran and not candidate.is_large:
            has_ended = trial.ran.result.verdict is not Verdict.TLE
            self.solution.learn(candidate.peaks, trial.ran.seconds, has_ended, elapsed)

    def _patience(
        self, reach: Reach, candidate: Candidate, work: Work, elapsed: float
    ) -> float | None:
        if candidate.is_large:
            longest = max(_LONGEST_WITNESS, self._time_limit, elapsed / 5)
            return reach.patience_for_large(len(candidate.text), candidate.peaks, longest)
        if not reach.is_worth_asking(elapsed) or (work is Work.BEYOND and reach.quickest is None):
            return None
        is_patient = work in (Work.PATIENT, Work.SECOND_LOOK, Work.LARGE) or (
            work is Work.GENERATED and self._waited < _PATIENT_SHARE * elapsed
        )
        gear = Gear.PATIENT if is_patient else Gear.QUICK
        is_made_for_it = candidate.is_capped and work in (Work.QUICK, Work.PATIENT)
        if (
            is_made_for_it
            or work is Work.SECOND_LOOK
            or reach.allows(gear, candidate.peaks, self._random)
        ):
            return reach.patience(gear, elapsed)
        return None
