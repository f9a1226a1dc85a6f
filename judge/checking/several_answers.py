"""Where several answers are right and there is no checker, few differences prove anything."""

import re
from pathlib import Path

from judge.files import read_range
from judge.model import MIB, Check, Verdict

_LARGEST = 4 * MIB
_VERDICT_LINE = re.compile(rb"(?im)^[ \t]*(yes|no|possible|impossible)[ \t\r]*$")
_NO_ANSWER_LINE = re.compile(rb"(?m)^[ \t]*-1[ \t\r]*$")


def excused(check: Check, answer: Path, output: Path) -> Check:
    """All right outputs agree on whether an answer exists, and none is empty or badly spaced."""
    if check.mismatch and check.mismatch.layout_only:
        return check
    expected, got = (read_range(path, 0, _LARGEST) for path in (answer, output))
    whole = max(len(expected), len(got)) < _LARGEST
    if not got.strip() or (whole and _disagree_on_existence(expected, got)):
        return check
    return Check(Verdict.UNCHECKED, "it differs from the answer, but several answers are right")


def wrong_about_existence(answer: bytes, output: bytes, refusal: str, *, by_line: bool) -> str:
    """Where the statement names the `refusal`, the line that says that there is no answer."""

    def refusals(text: bytes) -> int:
        parts = text.splitlines() if by_line else [text]
        return sum(part.strip().lower() == refusal.encode().lower() for part in parts)

    surplus = refusals(output) - refusals(answer)
    if surplus > 0:
        return f"it prints '{refusal}', but there is an answer"
    return f"there is no answer, so it must print '{refusal}'" if surplus else ""


def _disagree_on_existence(expected: bytes, got: bytes) -> bool:
    """The same, going by the words that statements usually name."""
    wanted, given = (_VERDICT_LINE.findall(text.lower()) for text in (expected, got))
    if wanted and given and wanted != given:
        return True
    refusals = [len(_NO_ANSWER_LINE.findall(text)) for text in (expected, got)]
    # -1 could also be one of the right values, if an answer is one number or may be negative.
    only_refusals = sum(refusals) == expected.count(b"-") + got.count(b"-")
    is_one_word = any(re.fullmatch(rb"\s*[A-Za-z]+\s*", text) for text in (expected, got))
    same_form = len(expected.split()) == len(got.split()) and not is_one_word
    if refusals[0] != refusals[1] and only_refusals and not same_form:
        return True
    return bool(wanted) != bool(given) and not {b"no", b"impossible"}.isdisjoint(wanted + given)
