"""The output differs from a trusted answer: the reference's, or that of a case."""

import re

from judge.inputs.files import decoded
from judge.model import Verdict
from judge.search.judging import WRONG_OUTPUT, InputJudge, JudgedInput
from judge.search.oracles.form import OutputForm
from judge.search.trial import Failed, Invalid, Oracle, Outcome, Passed, Trial

NAME = "answers"
_SHORT = 200  # characters; a naive program may well crash on a longer input
_OVERSTRAINED = re.compile(r"RecursionError|StackOverflow|OverflowError|length_error|its stack")


def oracle(judge: InputJudge, form: OutputForm, *, doubtful: bool) -> Oracle:
    has_checker = bool(judge.problem.checker or judge.problem.interactor)

    def examine(trial: Trial) -> Outcome | None:
        solved, answer = trial.ask(judge.reference), trial.answer
        if solved and refuses(solved) and (doubtful or len(trial.text) <= _SHORT):
            return Invalid(trial, "reference", solved.result.message)
        if doubtful and not judge.reference and (crash := _crash_of_peers(trial)):
            return Invalid(trial, "reference", crash)
        if answer is None:
            return None
        judged = trial.judged
        if solved and doubtful and not judged.passed and (fault := form.fault(decoded(answer))):
            return Invalid(trial, "reference", fault)
        if has_checker:
            return None
        if judged.result.verdict in WRONG_OUTPUT:
            return Failed(trial, NAME, judged)
        # Two programs that both print nothing may only be writing to files.
        return Passed(trial) if judged.result.verdict is Verdict.AC and answer.strip() else None

    return Oracle(NAME, examine)


def _crash_of_peers(trial: Trial) -> str:
    """Where a rule is unread, an input that half of them cannot take has probably broken it."""
    runs = list(filter(None, map(trial.ask, trial.judge.peers)))
    crashes = [run.result.message for run in runs if refuses(run)]
    return crashes[0] if crashes and 2 * len(crashes) >= len(runs) else ""


def refuses(solved: JudgedInput) -> bool:
    """Whether a witness crashed, and not just because the input was too much for it."""
    return solved.result.verdict is Verdict.RE and not _OVERSTRAINED.search(solved.result.message)
