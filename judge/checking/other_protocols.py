"""Checkers that always exit with 0, and give their verdict in words or as a score.

We know them by what they print or write. Their exit status alone would accept every output.
"""

import re
from pathlib import Path

from judge.files import read_range
from judge.model import Check, Verdict

# Many programs print counters, so a line such as "WA: 0" is no verdict.
REJECTION = (
    r"(?m)^[ \t]*(?:(?:WA|PE|(?i:wrong[ _-]?answer|wrong output format|presentation error))\b"
    r"(?![ :=]*0\s*$)|(?i:wrong|incorrect|rejected|fail(?:ed)?|false|no)[.!]*\s*$|答案错误)"
)
# LemonLime adds the full score and two files to the usual arguments, and CCR-Plus one file.
FURTHER_ARGUMENTS = ("100", "lemon-points", "lemon-message")
_SCORE_FILES = {"100": "CCR-Plus", "lemon-points": "LemonLime"}
_SINOL_SCORE = r"OK\r?\n.*\n(\d{1,3}(?:\.\d+)?)"
_NUMBER = rb"\s*\d+(?:\.\d*)?(?!\S)"


def instead_of_acceptance(source: Path, said: str, printed: str, folder: Path) -> Check | None:
    """For a program that exited with 0. `printed` is the part that went to standard output."""
    if (score := re.fullmatch(_SINOL_SCORE, printed)) and float(score[1]) < 100:
        return Check(Verdict.WA, said, fraction=float(score[1]) / 100)
    if re.search(REJECTION, said) and not said.startswith("ok "):
        return Check(Verdict.WA, said)
    if re.fullmatch(r"0+(?:\.\d*)?", printed):
        return _unknown(source, f"prints the score {printed}", "CMS and SYZOJ")
    for file in folder.iterdir():
        if re.search(r"(?i)score|result", file.name) and _holds_score(file):
            return _unknown(source, f"writes a score to {file.name}", "Cena and Arbiter")
    return None


def asks_for_score_file(source: Path, folder: Path) -> Check | None:
    """After a run in `folder` with FURTHER_ARGUMENTS."""
    for name, judge in _SCORE_FILES.items():
        if _holds_score(folder / name):
            return _unknown(source, "writes a score to a file that an argument names", judge)
    return None


def _holds_score(file: Path) -> bool:
    return file.is_file() and bool(re.match(_NUMBER, read_range(file, 0, 100)))


def _unknown(source: Path, habit: str, judges: str) -> Check:
    return Check(
        Verdict.JE,
        f"{source.name} exits with 0 and {habit}, as checkers for {judges} do; "
        "make it exit with 0 to accept and with 1 to reject, and give no score in that way",
    )
