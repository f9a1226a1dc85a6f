"""What a search tells its listeners."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.model import Case, CaseResult, Limits, Target
from judge.search.finding import Find
from judge.search.judging import JudgedInput

if TYPE_CHECKING:
    from judge.search.summary import Summary


class SearchStarted(NamedTuple):
    command: str
    target: Target
    reference: Path | None
    seed: int | None = None
    peers: tuple[Path, ...] = ()


class StressProgress(NamedTuple):
    runs: int = 0
    compared: int = 0
    seconds: float = 0


class FailureSeen(NamedTuple):
    """The search looks on for a while, in the hope of a surer one."""

    find: Find


class StressEnded(NamedTuple):
    progress: StressProgress
    summary: "Summary"
    find: Find | None
    is_sure: bool  # the find cannot yet turn out to be a dispute
    interrupted: bool


class Checked(NamedTuple):
    """All that a search can check, when it cannot tell whether an answer is right."""

    checks: tuple[str, ...]


class Unverified(NamedTuple):
    """The rules that the inputs were not held to, in a search that found nothing."""

    unread: tuple[str, ...]


class GrowthStarted(NamedTuple):
    """A `Growth` follows, if the input has a size that can be varied."""


class LargestStarted(NamedTuple):
    limits: Limits


class LargestJudged(NamedTuple):
    shape: str
    judged: JudgedInput
    is_compared: bool = False


class LargestEnded(NamedTuple):
    measured: tuple[LargestJudged, ...]
    limits: Limits


class ShrinkProgress(NamedTuple):
    original: str
    best: JudgedInput | None  # None: nothing is known to fail yet
    tries: int = 0
    seconds: float = 0
    inferred: str = ""  # the shape that was assumed
    validated: bool = False
    out_of_time: bool = False


class ShrinkEnded(NamedTuple):
    progress: ShrinkProgress
    interrupted: bool


class FailureChosen(NamedTuple):
    result: CaseResult
    title: str
    find: Find


class Settled(NamedTuple):
    """The user has said whose output is right."""

    is_solution_right: bool


class Saved(NamedTuple):
    case: Case
    is_case: bool  # later runs judge it
    known: bool = False  # the problem had this input already


class Replayable(NamedTuple):
    """The flags that repeat a search."""

    flags: dict[str, object]
