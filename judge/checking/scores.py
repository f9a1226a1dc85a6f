"""The score of one output, where a problem has better and worse answers."""

import re

from judge.model import Check, Verdict

_NUMBER = r"-?\d{1,30}(?:\.\d+)?(?:e[-+]?\d{1,2})?"
_SCORE_LINE = rf"(?im)^[ \t]*score[ \t]*[=:][ \t]*({_NUMBER})[ \t\r]*$"


def from_checker(check: Check) -> Check:
    """Its `points` are the score. Any number of them is a pass, but testlib's none is not."""
    score = check.fraction if check.points is None else check.points
    if score is None and check.verdict is Verdict.AC:
        score = _printed(check.message)
    if score is None or (check.verdict.failed and not score):
        return Check(check.verdict, check.message)
    return Check(Verdict.AC, points=score)


def from_contest_tool(name: str, said: str) -> Check:
    """AtCoder's tools answer a wrong output with a score of 0, with no score, or with a panic."""
    if score := _printed(said):
        return Check(Verdict.AC, points=score)
    reason = re.sub(_SCORE_LINE, "", said).strip()
    if score is None:
        return Check(Verdict.WA, f"{name} gave no score{': ' * bool(reason)}{reason}")
    return Check(Verdict.WA, reason or f"{name} gave the score 0, which stands for a wrong answer")


def _printed(said: str) -> float | None:
    """The last `Score = N`, or a number that is all there is. A whole number stays exact."""
    found = re.findall(_SCORE_LINE, said) or re.findall(rf"\A\s*({_NUMBER})\s*\Z", said)
    if not found:
        return None
    return int(found[-1]) if found[-1].lstrip("-").isdigit() else float(found[-1])
