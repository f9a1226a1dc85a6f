"""`judge grade`: every student's submission to every problem, several at a time."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from judge.commands.selection import Selection, problem_name, with_overrides
from judge.engine.building import build_judges
from judge.engine.run import no_cases_message, problem_warnings
from judge.engine.session import Session
from judge.engine.timing import with_time_limit
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import shown
from judge.grading.disk import DiskWatch
from judge.grading.examining import Examined, Examiner
from judge.grading.marks import Gradebook, StudentMarks
from judge.grading.roster import Student, read_roster
from judge.model import Problem, Verdict
from judge.problems.links import reading_within, require_contained
from judge.problems.targets import find_problem
from judge.problems.workspace import FOLDERS, Workspace, find_workspace, require_workspace

_AHEAD = 16  # students for each job, so that the others go on while one keeps timing out


class GradeOptions(NamedTuple):
    selection: Selection  # its names are the problems; none means all that have cases
    folder: Path


class GradingStarted(NamedTuple):
    students: int


def teachers_workspace(folder: Path) -> Workspace | None:
    """The current workspace, unless that is something which a student handed in."""
    here, students = find_workspace(), folder.resolve()
    return find_workspace(students) if here and students in here.root.parents else here


def grade(session: Session, options: GradeOptions) -> Gradebook:
    selection, workspace = options.selection, options.selection.workspace
    teachers_own = tuple(workspace.root / name for name in FOLDERS) if workspace else ()
    roster = read_roster(options.folder, teachers_own)
    if session.sandbox:
        session.sandbox.hide(options.folder, roster.folder)
    problems = tuple(_problems(session, selection))
    graded = {problem.id for problem in problems}
    others = [name for name in workspace.problem_ids() if name not in graded] if workspace else []
    examiner = Examiner(session, problems, others, selection.root, selection.build)
    session.emit(GradingStarted(len(roster.students)))
    marks: dict[str, StudentMarks] = {}
    for examined in _examined(session, examiner, roster.students):
        marks[examined.student.name] = examined.student
        session.emit(examined)
    return Gradebook(problems, tuple(marks[each.name] for each in roster.students), roster.strays)


def _examined(
    session: Session, examiner: Examiner, students: tuple[Student, ...]
) -> Iterator[Examined]:
    """Whoever may have lost marks to a neighbour who filled the disk is examined again, alone."""
    with closing(DiskWatch(session.scratch.root)) as disk:

        def among_others(student: Student) -> Examined | None:
            shortages = disk.shortages
            try:
                examined = examiner.examine(student)
            except OSError:
                return None
            spoilt = any(run.verdict is Verdict.JE or run.unsound for run in examined.runs)
            return None if spoilt or disk.shortages != shortages else examined

        results = session.map(among_others, students, _AHEAD * session.jobs)
        again = []
        for student, examined in zip(students, results, strict=True):
            if examined:
                yield examined
            else:
                again.append(student)
    for student in again:
        yield examiner.examine(student, afresh=True)


def _problems(session: Session, selection: Selection) -> Iterator[Problem]:
    session.builder.preferred_language(selection.root, selection.build.language)  # or raise
    names = [problem_name(selection.workspace, name) for name in selection.names]
    with reading_within(*map(Path, names if session.sandbox else ())):  # packages
        problems = [_with_answers(find_problem(selection.workspace, name)) for name in names]
    if not problems:
        workspace = selection.workspace or require_workspace()
        every = [_with_answers(workspace.load(name)) for name in workspace.problem_ids()]
        if not (problems := [problem for problem in every if problem.cases]):
            raise JudgeError(f"{shown(workspace.root / 'testdata')}: no problem has cases")
        for problem in every:
            if not problem.cases:
                session.emit(Notice(f"{problem.id} has no cases, so it is not graded", "warning"))
    by_id: dict[str, Problem] = {}
    for problem in problems:
        if by_id.setdefault(problem.id, problem) != problem:
            raise JudgeError(f"two problems are called {problem.id}; rename one of them")
    for problem in by_id.values():
        if session.sandbox:
            session.sandbox.hide(problem.cases_folder, problem.own_folder, problem.package)
            if problem.package:  # the workspace's own problems are the teacher's
                require_contained(problem)
        problem = with_time_limit(session, with_overrides(problem, selection), selection.root)
        _require_sound(session, problem, selection.root)
        for warning in (*problem_warnings(problem), *problem.unsupported):
            session.emit(Notice(f"{problem.id}: {warning}", "warning"))
        yield problem


def _with_answers(problem: Problem) -> Problem:
    """A crash that a search found has no answer, so it can earn no marks."""
    cases = (case for case in problem.cases if case.answer or not case.answer_optional)
    return problem._replace(cases=tuple(cases))


def _require_sound(session: Session, problem: Problem, workspace: Path | None) -> None:
    """A fault in a problem is said once, and before the long wait."""
    judges = [source for source in (problem.checker, problem.interactor) if source]
    if not problem.cases:
        raise JudgeError(no_cases_message(problem))
    if problem.objective:  # any valid output would have full marks
        raise JudgeError(f"{problem.id}: an objective gives no marks; name the others by --problem")
    if problem.left_out:
        raise JudgeError(problem.left_out[0])
    if problem.comparison.several_answers and not judges:
        raise JudgeError(f"{problem.id}: several answers are right, so grading needs a checker")
    for case in problem.cases:
        if case.fault or not (case.answer or judges):
            raise JudgeError(case.fault or f"{shown(case.input)} has no answer")
    build_judges(session, problem, workspace)
