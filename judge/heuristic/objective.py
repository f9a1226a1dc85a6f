"""Whether more or less is better. It is never guessed."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge import settings
from judge.errors import JudgeError
from judge.files import read_prose, shown
from judge.heuristic.attempts import Attempt
from judge.model import OBJECTIVES, Problem

# A relative score or a rank is always to be raised, so only the absolute score counts.
_WORDINGS = {
    "min": r"(?:lower|smaller) the (?:absolute )?score,? the better|絶対スコアは(?:小さ|低)",
    "max": r"(?:higher|larger) the (?:absolute )?score,? the better|絶対スコアは(?:大き|高)",
}
_BEST_COUNTS = r"highest score obtained during the contest|得た最高得点で最終順位"
_SECOND_SCORE = r"(?:absolute|relative|rank) score|絶対スコア|相対評価|順位スコア"


class Objective(NamedTuple):
    name: str  # "max" or "min"
    origin: str  # who says so


def find_objective(
    flag: str | None, problem: Problem, home: Path, attempts: Sequence[Attempt]
) -> Objective:
    """`home` is the contest's folder. What was said once holds for the later attempts."""
    for name, origin in _claims(flag, problem, home, attempts):
        if name:
            return Objective(name, origin)
    raise JudgeError(
        "nothing here says whether a higher score is better: "
        "pass --objective max or --objective min, which is then remembered"
    )


def stated_in(statement: str) -> str:
    """Empty if it does not say, or says both."""
    text = " ".join(re.sub(r"</?\w+[^<>]*>|\*", "", statement).lower().split())
    said = [name for name, wording in _WORDINGS.items() if re.search(wording, text)]
    if not said and re.search(_BEST_COUNTS, text) and not re.search(_SECOND_SCORE, text):
        return "max"
    return said[0] if len(said) == 1 else ""


def _claims(
    flag: str | None, problem: Problem, home: Path, attempts: Sequence[Attempt]
) -> Iterator[tuple[str | None, str]]:
    yield flag, "--objective"
    yield problem.objective, "problem.toml"
    if attempts:
        yield attempts[-1].objective, f"as in attempt {attempts[-1].number}"
    if (path := home / "pahcer_config.toml").is_file():
        table = settings.read_toml(path).get("problem")
        name = str(table.get("objective")).lower() if isinstance(table, dict) else ""
        yield name if name in OBJECTIVES else "", shown(path)
    for statement in (problem.statement, home / "statement.md"):
        if statement and statement.is_file():
            yield stated_in(read_prose(statement)), shown(statement)
