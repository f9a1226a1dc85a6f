"""A failure that a search has found, and how much it is worth."""

from enum import IntEnum
from typing import NamedTuple

from judge.model import Verdict
from judge.search.judging import OVER_LIMIT, JudgedInput
from judge.search.likeness import Trait
from judge.search.oracles import reference, sanitizer
from judge.search.trial import Certainty, Failed, Opinion

REFUSED = "The reference crashed on other inputs, so the description may allow invalid ones."
_REFUSED_TOO = "The reference crashes on this input too, so it may be invalid."
_NEAR_MISS = "It exceeds the time limit by less than a factor of 2, and the judge may be faster."
_NO_LIMIT = "No {} limit was given, so it only exceeds one that prejudge assumed."
_SHORT = 1000  # characters; a program that runs on and on with so few is stuck, and not slow


class Weakness(IntEnum):
    """Why a search should look on for a while, in the hope of a better find."""

    NONE = 0
    UNLIKE_SAMPLES = 1
    HARMLESS = 2  # a sanitizer objects, but the output is right
    DISPUTED = 3
    DOUBTFUL = 4


class Find(NamedTuple):
    judged: JudgedInput
    oracle: str
    certainty: Certainty = "proved"
    opinion: Opinion | None = None
    unread: tuple[str, ...] = ()  # rules that the input may break
    doubts: tuple[str, ...] = ()  # other reasons why a real judge might not object
    oddities: frozenset[Trait] = frozenset()
    is_harmless: bool = False
    origin: str = ""  # such as "generator seed 7"
    is_sample: bool = False
    is_full_size: bool = True  # no larger input is waiting to be tried
    generator_seed: int | None = None
    witness_seconds: float | None = None  # the longest that one needed for its answer

    @classmethod
    def of(cls, failed: Failed) -> "Find":
        answered = (each.seconds for each in failed.trial.solved.values() if each.passed)
        return cls(
            failed.judged,
            failed.oracle,
            failed.certainty,
            failed.opinion,
            doubts=_doubts(failed),
            is_harmless=failed.trial.is_vouched_for and failed.oracle == sanitizer.NAME,
            witness_seconds=max(answered, default=None),
        )

    @property
    def verdict(self) -> Verdict:
        return self.judged.result.verdict

    @property
    def expected(self) -> bytes | None:
        """The trusted answer, or what the peers print."""
        return self.opinion.output if self.opinion else self.judged.answer

    @property
    def is_verified(self) -> bool:
        return not (self.unread or self.doubts)

    @property
    def weakness(self) -> Weakness:
        if self.doubts or (self.unread and self.verdict in OVER_LIMIT):
            return Weakness.DOUBTFUL
        if self.certainty == "disputed":
            return Weakness.DISPUTED
        if self.is_harmless:
            return Weakness.HARMLESS
        return Weakness.UNLIKE_SAMPLES if self.oddities else Weakness.NONE

    def beats(self, other: "Find | None") -> bool:
        return not other or self._rank < other._rank

    @property
    def _rank(self) -> tuple[int, int, int]:
        return self.weakness, len(self.doubts), len(self.oddities)


def _doubts(failed: Failed) -> tuple[str, ...]:
    trial, result = failed.trial, failed.judged.result
    trusted, stated = trial.judge.reference, trial.judge.problem.limits.stated
    if trial.question.answer is not None:  # it is one of the problem's cases
        return ()
    if trusted and (solved := trial.solved.get(trusted.source)) and reference.refuses(solved):
        return (_REFUSED_TOO,)
    if result.verdict is Verdict.TLE and not failed.judged.was_stopped:
        return (_NEAR_MISS,)
    limit = {Verdict.TLE: "time", Verdict.MLE: "memory"}.get(result.verdict)
    if limit and f"{limit}_limit" not in stated and len(trial.text) > _SHORT:
        return (_NO_LIMIT.format(limit),)
    return ()
