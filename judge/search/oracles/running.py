"""The solution crashes, or exceeds a limit."""

from judge.model import Verdict
from judge.search.judging import OVER_LIMIT
from judge.search.trial import Failed, Oracle, Trial, Undecided


def _crash(trial: Trial) -> Failed | None:
    is_crash = trial.judged.result.verdict is Verdict.RE
    return Failed(trial, CRASHES.name, trial.judged) if is_crash else None


def _limit(trial: Trial) -> Failed | None:
    is_over = trial.judged.result.verdict in OVER_LIMIT
    return Failed(trial, LIMITS.name, trial.judged) if is_over else None


def _excused(trial: Trial) -> Undecided | None:
    return Undecided(trial) if trial.judged.result.verdict in OVER_LIMIT else None


CRASHES = Oracle("crashes", _crash)
LIMITS = Oracle("limits", _limit)
EXCUSED = Oracle("limits", _excused)  # for a solution that is known to exceed them
