"""How a checker or an interactor is called, and how its answer is read."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from judge.checking import crash
from judge.checking.other_protocols import instead_of_acceptance
from judge.files import read_range
from judge.model import Check, Execution, Verdict

MESSAGE_BYTES = 2000
TESTLIB_POINTS = 7


class CheckerProtocol(NamedTuple):
    checker: tuple[str, ...]  # its arguments; without {output}, that comes on standard input
    interactor: tuple[str, ...]
    verdicts: Mapping[int, Verdict]
    otherwise: Verdict = Verdict.JE


_ICPC_ARGUMENTS = ("{input}", "{answer}", "{feedback}/")
_TESTLIB_ARGUMENTS = ("{input}", "{output}", "{answer}")
_PRESENTATION = {2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE}
PROTOCOLS = {
    "icpc": CheckerProtocol(_ICPC_ARGUMENTS, _ICPC_ARGUMENTS, {42: Verdict.AC, 43: Verdict.WA}),
    "testlib": CheckerProtocol(
        _TESTLIB_ARGUMENTS, _TESTLIB_ARGUMENTS, {0: Verdict.AC, 1: Verdict.WA, **_PRESENTATION}
    ),
    "hustoj": CheckerProtocol(
        ("{input}", "{answer}", "{output}"),
        _TESTLIB_ARGUMENTS,
        {0: Verdict.AC, 2: Verdict.PE, 3: Verdict.RE},
        otherwise=Verdict.WA,
    ),
}


def read_judgement(protocol: str, source: Path, execution: Execution, feedback: Path) -> Check:
    """`feedback` is the program's working folder, which holds its standard output too."""
    if fault := _fault(execution, source):
        return Check(Verdict.JE, f"{source.name} {fault}")
    code = execution.exit_code
    said = [_read(feedback / name) for name in ("judgemessage.txt", "teammessage.txt")]
    said += [execution.stderr.strip()[:MESSAGE_BYTES], _read(feedback / "stdout")]
    message = "\n".join(filter(None, said))
    if protocol != "icpc" and (partial := _partial_score(code, message)):
        return partial
    if protocol != "icpc" and code == 0:
        other = instead_of_acceptance(source, message, said[-1], feedback)
        return other or Check(Verdict.AC, message)
    verdict = PROTOCOLS[protocol].verdicts.get(code, PROTOCOLS[protocol].otherwise)
    if verdict is Verdict.JE:
        failed = protocol == "testlib" and code == 3
        meaning = "a fault in the problem" if failed else f"no verdict in the {protocol} protocol"
        return Check(verdict, f"{source.name} exited with {code}, {meaning}\n{message}".strip())
    if verdict.failed and not message:
        message = f"rejected by {source.name}"
    check = Check(verdict, message)
    return _with_score_files(check, source, feedback) if protocol == "icpc" else check


def _fault(execution: Execution, source: Path) -> str:
    if execution.stopped:
        kind = "time" if execution.stopped in ("cpu", "wall") else execution.stopped
        return f"was stopped at its {kind} limit"
    # An uncaught exception exits with 1 or 2, which would otherwise read as a rejection.
    deliberate = execution.exit_code in PROTOCOLS["icpc"].verdicts
    if execution.crash or (not deliberate and crash.uncaught_exception(execution)):
        return f"crashed: {crash.describe_crash(execution, source.name)}"
    return ""


def _partial_score(code: int, message: str) -> Check | None:
    if match := re.match(r"partially correct \((\d{1,9})\)", message):
        fraction = min(int(match[1]), 100) / 100
    elif code == TESTLIB_POINTS and (
        match := re.match(r"points (\d{1,15}(?:\.\d*)?)(?!\d)", message)
    ):
        fraction = float(match[1])
        if fraction > 1:
            return Check(Verdict.WA, message, points=fraction)
    else:
        return None
    return Check(Verdict.AC if fraction == 1 else Verdict.WA, message, fraction=fraction)


def _with_score_files(check: Check, source: Path, feedback: Path) -> Check:
    files = [feedback / "score.txt", feedback / "score_multiplier.txt"]
    written = [file for file in files if file.is_file()]
    if not written or check.verdict.failed:
        return check
    if len(written) > 1:
        return Check(Verdict.JE, f"{source.name} wrote both score.txt and score_multiplier.txt")
    is_fraction = written[0] is files[1]
    try:
        score = float(_read(written[0]))
    except ValueError:
        score = math.nan
    if not math.isfinite(score) or (is_fraction and not 0 <= score <= 1):
        return Check(Verdict.JE, f"{source.name} wrote no valid score to {written[0].name}")
    return check._replace(fraction=score) if is_fraction else check._replace(points=score)


def _read(path: Path) -> str:
    if not path.is_file():
        return ""
    return read_range(path, 0, MESSAGE_BYTES).decode(errors="surrogateescape").strip()
