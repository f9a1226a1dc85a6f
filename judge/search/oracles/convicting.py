"""A wrong answer that an oracle has seen for itself, with no comparison or checker to show it."""

import re

from judge.checking import excerpts
from judge.inputs.files import decoded
from judge.model import Evidence, Verdict
from judge.search.trial import Failed, Trial

_CASE_NUMBER = re.compile(rb"(?im)^([a-z][a-z ]{2,20}#? ?)\d+")  # "Case #7" starts again at 1


def convicted(trial: Trial, oracle: str, fault: str) -> Failed:
    judged = trial.judged
    with trial.judge.case(decoded(judged.output), judged.answer) as printed:
        expected = excerpts.head(printed.answer) if printed.answer else None
        evidence = Evidence(expected=expected, got=excerpts.head(printed.input))
    result = judged.result._replace(verdict=Verdict.WA, message=fault, evidence=evidence)
    return Failed(trial, oracle, judged._replace(result=result))


def contradicted(trial: Trial, oracle: str, fault: str, other: bytes) -> Failed | None:
    """If the solution has also printed this `other` output, and that is really different."""
    output, again = (_CASE_NUMBER.sub(rb"\1", each) for each in (trial.judged.output, other))
    if output.split() == again.split():
        return None
    mismatch = trial.judge.mismatch(again, output)
    if not mismatch or mismatch.layout_only:
        return None
    printed = " ".join(decoded(other[:200]).split())
    return convicted(trial, oracle, f"{fault}\nthe other time it printed: {printed}")
