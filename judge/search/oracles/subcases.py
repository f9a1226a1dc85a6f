"""The output changes when the two halves of the sub-cases are run apart."""

from judge.inputs.fields import InvalidInput
from judge.search.judging import InputJudge
from judge.search.oracles.convicting import contradicted
from judge.search.subcases.splitting import Split
from judge.search.trial import Failed, Oracle, Trial

NAME = "sub-cases apart"
_FAULT = "the output changes when the sub-cases are run apart, so state leaks between them"
_LONGEST = 20_000  # characters


def oracle(judge: InputJudge) -> Oracle | None:
    problem, description = judge.problem, judge.validator.description
    if problem.checker or problem.interactor or problem.comparison.several_answers:
        return None
    assert description

    def examine(trial: Trial) -> Failed | None:
        if len(trial.text) > _LONGEST:
            return None
        try:
            split = Split(trial.text, description.read(trial.text).loops)
        except InvalidInput:
            return None
        half = split.total // 2
        parts = (split.only(0, half), split.only(half, split.total)) if half else ()
        if not parts or any(map(description.fault, parts)):
            return None
        runs = [trial.judge.run(part) for part in parts]
        if not all(run.passed for run in runs):
            return None
        apart = b"".join(run.output.rstrip() + b"\n" for run in runs)
        return contradicted(trial, NAME, _FAULT, apart)

    return Oracle(NAME, examine, is_fallback=True, is_costly=True)
