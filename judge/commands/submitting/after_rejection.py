"""After a judge has rejected a solution: keep the test that it shows, or choose a search."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from judge.commands.solving.run import PlannedRun, judge_all
from judge.engine.reference import Reference, reference_target
from judge.engine.run import Plan
from judge.engine.session import Session
from judge.errors import JudgeError, describe_error
from judge.events import Notice
from judge.files import shown, write_file
from judge.model import Case, Problem, Target, Verdict
from judge.problems import authoring
from judge.problems.workspace import Workspace
from judge.sites.messages import RevealedTest, Status

GROUP = "remote/"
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
    if not (case := _keep(session, target, test)):
        return False
    problem = target.problem._replace(cases=(case,))
    planned = PlannedRun(target._replace(problem=problem), Plan((case,), scored=False))
    return judge_all(session, [planned])[0].verdict.failed


def _keep(session: Session, target: Target, test: RevealedTest) -> Case | None:
    """A case with nothing to check it against would spoil every later `judge run`."""
    problem, given = target.problem, session.scratch.path()
    given.write_bytes(test.input)
    if twin := authoring.find_duplicate(problem.cases, given):
        session.emit(Notice(f"The test on which it failed is your case {twin.name}."))
        return twin
    answer = (
        test.answer if test.answer is not None else _brute_forces_answer(session, target, given)
    )
    folder = _own_cases_folder(target)
    if folder and (answer is not None or problem.checker or problem.interactor):
        case = authoring.save_numbered_case(folder, GROUP, given, answer)
        session.emit(Notice(f"Saved the test on which it failed as {shown(case.input)}."))
        return case
    file = _save_loose(target, RevealedTest(test.input, answer))
    lacking = " The judge gave no answer, so it is not a case yet; `judge add` makes it one."
    session.emit(Notice(f"Saved the failing input as {shown(file)}.{lacking * (answer is None)}"))
    return None


def _brute_forces_answer(session: Session, target: Target, given: Path) -> bytes | None:
    problem: Problem = target.problem
    if not problem.brute or problem.interactor:
        return None
    brute, output = (
        reference_target(problem, problem.brute, target.workspace),
        session.scratch.path(),
    )
    result = Reference(session, brute).answer(Case("remote", given), output)
    return None if result.verdict.failed else output.read_bytes()


def _own_cases_folder(target: Target) -> Path | None:
    """A package's tests are not ours to add to."""
    folder, problem = target.problem.cases_folder, target.problem
    if not folder:
        return None
    own = target.workspace and Workspace(target.workspace).cases_folder(problem.id)
    tests = folder.parent if folder.name == target.solution.stem else folder  # as in test/B/
    beside = tests.absolute().parent == target.solution.absolute().parent
    return folder if beside or folder.absolute() == own else None


def _save_loose(target: Target, test: RevealedTest) -> Path:
    names = (f"{target.solution.stem}-failing-{number}" for number in count(1))
    name = next(each for each in names if not any(map(Path.exists, _pair(each))))
    for path, content in zip(_pair(name), test, strict=True):
        if content is not None:
            write_file(path, content)
    return _pair(name)[0]


def _pair(name: str) -> tuple[Path, Path]:
    return Path(f"{name}.in"), Path(f"{name}.out")
