"""Judging one seed. The score of a result that passed is `check.points`."""

import re
import shutil
import sys
from pathlib import Path

from judge.checking.excerpts import head
from judge.checking.scores import from_contest_tool
from judge.checking.verdict import decide
from judge.engine.building import BuiltTarget
from judge.engine.case import crash_line, judge_case
from judge.engine.checkers import copy_input, helper_limits
from judge.engine.session import Session
from judge.execution.program import Program
from judge.execution.runner import NOTHING, Access
from judge.files import read_range
from judge.heuristic import go_between
from judge.heuristic.go_between import BEGIN, END, STATUS
from judge.model import Case, CaseResult, Check, Evidence, Execution, Verdict

_SAID_BYTES = 1 << 16
_GAP = re.escape("\n[...]\n")  # stands for the middle of a long standard error, and may cut a piece
_WORDS = f"[^{BEGIN}{END}]*"
_PIECE = f"{BEGIN}({_WORDS}?)(?:{END}|(?={_GAP}))|{_GAP}(?:{_WORDS}{END})?"


def score_of(result: CaseResult) -> float | None:
    return result.check.points if result.check and result.verdict is Verdict.AC else None


def with_checker(session: Session, built: BuiltTarget, case: Case, output: Path) -> CaseResult:
    result = judge_case(session, built, case, keep_output=output)
    if result.verdict is not Verdict.AC or score_of(result) is not None:
        return result
    helper = built.checker or built.interactor
    assert helper
    reason = f"{helper.source.name} accepted the output, but gave no score, such as `Score = 5`"
    return _with_check(result, Check(Verdict.JE, reason))


def with_visualiser(
    vis: Program, session: Session, built: BuiltTarget, case: Case, output: Path
) -> CaseResult:
    result = judge_case(session, built, case, check=False, keep_output=output)
    if result.verdict.failed:
        return result
    with session.scratch.temporary_folder() as work:  # it writes vis.html where it runs
        copy_input(built.problem, case.input, work / "in.txt")
        shutil.copyfile(output, work / "out.txt")
        command = vis.command(helper_limits(built.limits), work, ("in.txt", "out.txt"))
        execution = session.runner.run(command, NOTHING, work / "said")
        said = read_range(work / "said", 0, _SAID_BYTES).decode(errors="replace")
    if execution.stopped:
        return _with_check(result, Check(Verdict.JE, f"vis hit its {execution.stopped} limit"))
    return _with_check(result, from_contest_tool("vis", f"{execution.stderr}\n{said}"))


def with_tester(
    tester: Program, session: Session, built: BuiltTarget, case: Case, output: Path
) -> CaseResult:
    """The tester starts the solution itself, so the limits hold for the two together."""
    together = built._replace(program=_under(tester, built.program))
    result = judge_case(session, together, case, check=False, explain=False, keep_output=output)
    if not result.execution:
        return result
    execution, said = _told_apart(result.execution)
    check = decide(
        execution,
        built.allowed,
        built.program.source.name,
        lambda: from_contest_tool("tester", said),
    )
    result = _with_check(result, check)._replace(execution=execution)
    if not result.verdict.failed:
        return result
    line = crash_line(built.program.source, result)
    return result._replace(evidence=Evidence(head(case.input), source_line=line))


def _under(tester: Program, solution: Program) -> Program:
    script = Path(go_between.__file__)
    argv = (*tester.argv, sys.executable, "-I", "-S", str(script), *solution.argv)
    access = solution.access
    if access and tester.access:
        access = Access((*access.reads, *tester.access.reads, script))
    return solution._replace(argv=argv, access=access)


def _told_apart(both: Execution) -> tuple[Execution, str]:
    """The solution's own run, and the tester's words. One that was cut off has no status."""
    own, _, status = "".join(re.findall(_PIECE, both.stderr)).partition(STATUS)
    execution = both._replace(stderr=own, exit_code=int(status or 0), crash="")
    if sys.platform != "win32" and not execution.stopped:
        from judge.execution.posix.signals import with_signal_named

        execution = with_signal_named(execution)
    return execution, re.sub(_PIECE, "", both.stderr)


def _with_check(result: CaseResult, check: Check) -> CaseResult:
    message = check.message if check.verdict.failed else result.message  # such as a close call
    return result._replace(verdict=check.verdict, message=message, check=check)
