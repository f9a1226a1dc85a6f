"""The one stream through which commands tell front ends what happens.

An event is a named tuple, and a listener picks those that it cares for by their class. `Event`
lists them all, so the type checker refuses anything else. Each is defined beside the code that
emits it, and is imported here only for the type checker, so that a plain run does not load them.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from judge.model import CaseResult, RunResult, Target


class BuildStarted(NamedTuple):
    source: Path


class BuildFinished(NamedTuple):
    source: Path
    cached: bool
    files: tuple[Path, ...]  # the user's other files that the program depends on


class RunStarted(NamedTuple):
    target: Target
    case_count: int


class Notice(NamedTuple):
    """A sentence for the user that needs no layout of its own."""

    text: str
    kind: Literal["fact", "caution", "warning", "error"] = "fact"


if TYPE_CHECKING:
    from judge.commands.setting.gen import CaseWritten, StepStarted
    from judge.commands.setting.grade import GradingStarted
    from judge.commands.setting.importing import ImportFinished, PackageCopied
    from judge.commands.setting.verification import ValidationStarted, Verification
    from judge.commands.solving.board import BoardChanged
    from judge.commands.solving.describe import Kept
    from judge.commands.solving.describe_imported import Learnt
    from judge.commands.solving.run import RunsFinished, RunsPlanned
    from judge.commands.solving.score import Listed, Scored, ScoringStarted, SeedScored
    from judge.commands.solving.search_setup import Drafted
    from judge.commands.submitting.preflight import JudgingCopy
    from judge.commands.submitting.receiving import Listening
    from judge.commands.submitting.submit import SubmissionReady
    from judge.engine.timing import TimingStarted
    from judge.grading.examining import Examined
    from judge.search.events import (
        Checked,
        FailureChosen,
        FailureSeen,
        GrowthStarted,
        LargestEnded,
        LargestJudged,
        LargestStarted,
        Replayable,
        Saved,
        SearchStarted,
        Settled,
        ShrinkEnded,
        ShrinkProgress,
        StressEnded,
        StressProgress,
        Unverified,
    )
    from judge.search.examples import ExamplesChosen
    from judge.search.growth import Growth
    from judge.sites.importing.saving import Imported
    from judge.sites.messages import Status
    from judge.statements.describing import Described

    _Running: TypeAlias = BuildStarted | BuildFinished | RunStarted | CaseResult | RunResult
    _Solving: TypeAlias = (
        RunsPlanned
        | RunsFinished
        | BoardChanged
        | TimingStarted
        | Described
        | Kept
        | Learnt
        | ScoringStarted
        | SeedScored
        | Scored
        | Listed
    )
    _Searching: TypeAlias = (
        SearchStarted
        | Drafted
        | Checked
        | StressProgress
        | FailureSeen
        | StressEnded
        | GrowthStarted
        | Growth
        | LargestStarted
        | LargestJudged
        | LargestEnded
        | ShrinkProgress
        | ShrinkEnded
        | FailureChosen
        | Unverified
        | Settled
        | ExamplesChosen
        | Saved
        | Replayable
    )
    _Submitting: TypeAlias = Listening | Imported | JudgingCopy | SubmissionReady | Status
    _Setting: TypeAlias = (
        StepStarted
        | CaseWritten
        | ValidationStarted
        | Verification
        | PackageCopied
        | ImportFinished
        | GradingStarted
        | Examined
    )
    Event: TypeAlias = Notice | _Running | _Solving | _Searching | _Submitting | _Setting
else:
    Event = tuple

Listener: TypeAlias = Callable[[Event], None]
