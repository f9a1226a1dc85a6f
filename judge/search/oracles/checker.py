"""The problem's checker or interactor rejects the output. Many need no answer for that."""

from judge.model import Verdict
from judge.search.judging import WRONG_OUTPUT, InputJudge
from judge.search.trial import Failed, Oracle, Outcome, Passed, Trial

NAME = "the checker"


def oracle(judge: InputJudge) -> Oracle | None:
    return Oracle(NAME, _examine) if judge.problem.checker or judge.problem.interactor else None


def _examine(trial: Trial) -> Outcome | None:
    verdict = trial.judged.result.verdict
    if verdict in (*WRONG_OUTPUT, Verdict.JE):
        return Failed(trial, NAME, trial.judged)
    return Passed(trial) if verdict is Verdict.AC else None
