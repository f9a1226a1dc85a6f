"""The JSON report of `judge score`. Keys may be added; none is ever renamed or removed."""

from typing import Any

from judge.commands.solving.score import Listed, Scored, SeedScored
from judge.files import shown
from judge.heuristic.attempts import Attempt
from judge.heuristic.comparing import mean
from judge.model import RunResult
from judge.report import json_report


def report(outcome: Scored | Listed | RunResult) -> str:
    if isinstance(outcome, RunResult):
        return json_report.report([outcome])
    if isinstance(outcome, Listed):
        return json_report.document(True, attempts=[_summary(*each) for each in outcome.attempts])
    duel = outcome.duel
    return json_report.document(
        outcome.ok,
        **_summary(outcome.attempt, mean(seed.relative for seed in outcome.seeds)),
        folder=outcome.folder and shown(outcome.folder),
        comparison=duel and {**duel._asdict(), "outcome": duel.outcome},
        seeds=[_seed(seed) for seed in outcome.seeds],
    )


def _summary(attempt: Attempt, mean_relative: float | None) -> dict[str, Any]:
    return {
        "attempt": attempt.number,
        "time": attempt.time,
        "solution": attempt.solution,
        "note": attempt.note,
        "objective": attempt.objective,
        "scored": len(attempt.scores),
        "failed": [seed.name for seed in attempt.seeds if seed.score is None],
        "mean": mean(attempt.scores),
        "mean_relative": mean_relative,
    }


def _seed(seed: SeedScored) -> dict[str, Any]:
    scores = {"score": seed.score, "best": seed.best, "relative": seed.relative}
    return json_report.case_record(seed.result) | scores
