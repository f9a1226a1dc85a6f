"""The same input gives another result the second time.

The second run is always an ordinary one. So this also shows what screening hides, such as an
uninitialised variable that happens to be zero in every forked copy.
"""

from judge.search.judging import OVER_LIMIT, InputJudge
from judge.search.oracles.convicting import contradicted
from judge.search.trial import Failed, Oracle, Trial

NAME = "the same output twice"
_FAULT = "the output changes when the same input is run again"
_LONGEST = 20_000  # characters


def oracle(judge: InputJudge) -> Oracle | None:
    problem = judge.problem
    if problem.interactor:
        return None
    has_one_answer = not (problem.checker or problem.comparison.several_answers)

    def examine(trial: Trial) -> Failed | None:
        if len(trial.text) > _LONGEST:
            return None
        again = judge.judge(trial.text, trial.answer)
        if again.result.verdict in OVER_LIMIT:
            return None
        if not again.passed:
            return Failed(trial, NAME, again)
        if has_one_answer and not trial.is_vouched_for:
            return contradicted(trial, NAME, _FAULT, again.output)
        return None

    return Oracle(NAME, examine, is_costly=True)
