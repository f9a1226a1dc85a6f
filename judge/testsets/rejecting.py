"""Finding a case against a wrong solution that passes all the others."""

from pathlib import Path

from judge.engine.building import build_solution
from judge.engine.run import Plan, at_first_failure, judge_run
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.files import shown
from judge.model import Target, Verdict
from judge.search.brief import Brief
from judge.search.hunt import Hunt
from judge.search.judging import OVER_LIMIT, JudgedInput
from judge.search.shrinking.reducing import Reducer
from judge.search.trying import Trier

_SHRINKING_SECONDS = 10.0


def is_rejected(session: Session, target: Target) -> bool:
    """Raises if the solution cannot be built here, or the problem cannot judge it."""
    build_solution(session, target)
    cases = tuple(case for case in target.problem.cases if not case.fault)
    if not cases:
        return False
    run = judge_run(session, target, Plan(cases, at_first_failure, scored=False))
    if run.verdict is Verdict.JE:
        faults = (result.message for result in run.cases if result.verdict is Verdict.JE)
        raise JudgeError(f"{shown(target.solution)}: {next(faults, run.message)}")
    return run.verdict.failed


def failing_input(
    session: Session, target: Target, reference: Path | None, seed: int, seconds: float
) -> JudgedInput | None:
    """Shrunk, unless it exceeds a limit: that would bring it to the very edge of the limit."""
    trier = Trier(session, Brief(target, reference, seed=seed))
    hunt = Hunt(trier, None, seconds)
    if not (find := hunt.search()) or find.verdict in OVER_LIMIT:
        return find and find.judged
    reducer = Reducer(trier, find.judged.text, _SHRINKING_SECONDS)
    reducer.begin_with(find)
    reducer.shrink(hunt.progress.runs)
    return reducer.progress.best
