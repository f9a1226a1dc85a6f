"""After a judge has rejected a solution: keep the test that it shows, or choose a search."""

from pathlib import Path
from typing import NamedTuple

from judge.commands.solving.run import PlannedRun, judge_all
from judge.engine.reference import Reference, reference_target
from judge.engine.run import Plan
from judge.engine.session import Session
from judge.errors import JudgeError, describe_error
from judge.events import Notice
from judge.files import shown
from judge.model import Case, Target, Verdict
from judge.problems.finds import keep_find, kept_twin
from judge.problems.names import REMOTE
from judge.sites.messages import RevealedTest, Status

_HAS_CHECKED_BUILD = (".c", ".cpp", ".cc", ".cxx", ".rs")


class Search(NamedTuple):
    solution: Path
    purpose: str  # it completes "Search for ..."
    largest: bool = False
    debug: bool = False


def after_rejection(session: Session, target: Target, status: Status) -> Search | None:
    """The search that fits the verdict, unless the failure can already be seen here."""
    try:
        if status.revealed and _fails_here(session, target, status.revealed):
            return None
    except (JudgeError, OSError) as error:  # the verdict stands
        session.emit(Notice(f"could not keep the judge's test: {describe_error(error)}", "warning"))
    path = target.solution
    match status.verdict:
        case Verdict.WA | Verdict.PE | Verdict.OLE:
            return Search(path, "an input that it gets wrong")
        case Verdict.RE:
            return Search(path, "an input that crashes it", debug=path.suffix in _HAS_CHECKED_BUILD)
        case Verdict.TLE | Verdict.MLE:
            return Search(path, "a large input that takes it over a limit", largest=True)
    return None


def _fails_here(session: Session, target: Target, test: RevealedTest) -> bool:
    case = _keep(session, target, test)
    problem = target.problem._replace(cases=(case,))
    planned = PlannedRun(target._replace(problem=problem), Plan((case,), scored=False))
    return judge_all(session, [planned])[0].verdict.failed


def _keep(session: Session, target: Target, test: RevealedTest) -> Case:
    twin = kept_twin(target, test.input)
    answer = test.answer
    if answer is None and not (twin and twin.answer):
        answer = _brute_forces_answer(session, target, test.input)
    case = keep_find(target, test.input, answer, verified=True, group=REMOTE)
    if twin and twin.input == case.input:
        session.emit(Notice(f"The test on which it failed is your case {case.name}."))
    else:
        session.emit(Notice(f"Saved the test on which it failed as {shown(case.input)}."))
    return case


def _brute_forces_answer(session: Session, target: Target, given: bytes) -> bytes | None:
    problem = target.problem
    if not problem.brute or problem.interactor:
        return None
    brute = reference_target(problem, problem.brute, target.workspace)
    case, output = Case(REMOTE, session.scratch.path()), session.scratch.path()
    case.input.write_bytes(given)
    result = Reference(session, brute).answer(case, output)
    return None if result.verdict.failed else output.read_bytes()
