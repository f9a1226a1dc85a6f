"""A build with sanitizers reports an overflow, an index out of bounds, or the like."""

import re

from judge.model import Verdict
from judge.search.judging import JudgedInput
from judge.search.trial import Failed, Oracle, Trial

NAME = "sanitizers"
# A sanitizer may also fail to start, or use up the stack with its own larger frames.
_DIAGNOSIS = re.compile(
    r"runtime error: |ERROR: AddressSanitizer: (?!stack-overflow)|Assertion|panicked"
)


def has_objected(judged: JudgedInput) -> bool:
    execution, crashed = judged.result.execution, judged.result.verdict is Verdict.RE
    return bool(crashed and execution and _DIAGNOSIS.search(execution.stderr))


def _examine(trial: Trial) -> Failed | None:
    judged = trial.judge.run_sanitized(trial.text)._replace(answer=trial.answer)
    return Failed(trial, NAME, judged) if has_objected(judged) else None


ORACLE = Oracle(NAME, _examine, is_costly=True)
