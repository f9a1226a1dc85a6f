"""Contests forbid generative models while they run. Whether this one does, if that can be known."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from judge.errors import JudgeError
from judge.files import read_prose
from judge.statements.document import LARGEST

RULE = "AtCoder, Codeforces and most other contests forbid generative models while they run"
_LONGEST_CONTEST = timedelta(days=60)  # AtCoder's collections for practice never end


def is_running(sources: Sequence[str]) -> bool | None:
    """`sources` are the problem's addresses and saved pages. None if none of them tells."""
    for source in filter(None, sources):
        with suppress(JudgeError, OSError):
            if re.match(r"(?i)https?://", source):
                running = _by_judge(source)
            else:
                running = _by_times(
                    read_prose(Path(source), LARGEST) if os.path.isfile(source) else ""
                )
            if running is not None:
                return running
    return None


def _by_judge(url: str) -> bool | None:
    from judge.sites.judges.atcoder import AtCoder  # they would slow the start of every search
    from judge.sites.judges.codeforces import Codeforces
    from judge.sites.registry import site_for

    with site_for(url) as site:
        path = site.address.path
        if isinstance(site, AtCoder) and (contest := re.match(r"/contests/[\w-]+", path)):
            return _by_times(site.web.get(site.base + contest[0]).text)  # a task may need a login
        found = re.search(r"/(contest|problem|gym|gymProblem)/(\d+)", path)
        if not (isinstance(site, Codeforces) and found):
            return None
        query = {"gym": str(found[1].startswith("gym")).lower()}
        listed = site.web.get(f"{site.base}/api/contest.list", params=query).json["result"]
        phases = (each["phase"].text for each in listed if each["id"].integer == int(found[2]))
        return next((phase == "CODING" for phase in phases), None)


def _by_times(page: str) -> bool | None:
    """Every page of an AtCoder contest holds them in a script."""
    times = dict(re.findall(r"\b(start|end)Time *= *moment\([\"']([^\"']+)", page))
    try:
        start, end = (datetime.fromisoformat(times[key]).astimezone() for key in ("start", "end"))
    except (KeyError, ValueError, OverflowError):
        return None
    return start <= datetime.now(UTC) < end and end - start < _LONGEST_CONTEST
