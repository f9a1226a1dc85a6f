"""`judge grade`: every student's submission to every problem, several at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.commands.selection import Selection, problem_name, with_overrides
from judge.engine.building import build_helper
from judge.engine.run import no_cases_message, problem_warnings
from judge.engine.session import Session
from judge.engine.timing import with_time_limit
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import shown
from judge.grading.helpers import helpers_of
from judge.grading.marks import Gradebook, StudentMarks, judge_submission, mark_for
from judge.grading.matching import match_files
from judge.grading.roster import HandedIn, read_roster
from judge.model import Problem, RunResult, Target
from judge.problems.targets import find_problem
from judge.problems.workspace import require_workspace

_AHEAD = 32  # submissions for each job, so that the others go on while one keeps timing out


class GradeOptions(NamedTuple):
    selection: Selection  # its names are the problems; none means all that have cases
    folder: Path


class GradingStarted(NamedTuple):
    submissions: int


class Graded(NamedTuple):
    """The whole result, for listeners that want more than the mark. It is not kept."""

    student: str
    file: str
    run: RunResult


class _Submission(NamedTuple):
    student: StudentMarks
    problem: Problem
    file: HandedIn
    helpers: list[Path]


def grade(session: Session, options: GradeOptions) -> Gradebook:
    selection = options.selection
    roster = read_roster(options.folder)
    problems = tuple(_problems(session, selection))
    languages = session.builder.languages(selection.root).values()
    endings = {ending.lower() for language in languages for ending in language.extensions}
    students, submissions = [], []
    for student in roster.students:
        files = student.files()
        chosen, unused = match_files(files, problems, endings)
        submitted = {file.path for file in chosen.values()}
        helpers = {key: helpers_of(file, submitted) for key, file in chosen.items()}
        helping = {path for paths in helpers.values() for path in paths}
        used = {str(file.name) for file in files if file.path in helping}
        unused = tuple(remark for remark in unused if remark.file not in used)
        students.append(StudentMarks(student.name, {}, unused))
        submissions += [
            _Submission(students[-1], problem, chosen[problem.id], helpers[problem.id])
            for problem in problems
            if problem.id in chosen
        ]
    session.emit(GradingStarted(len(submissions)))

    def judge(submission: _Submission) -> RunResult:
        # The settings are always the teacher's, whatever a student's folder holds.
        target = Target(submission.problem, submission.file.path, selection.root, selection.build)
        return judge_submission(session, target, submission.file, submission.helpers)

    runs = session.map(judge, submissions, _AHEAD * session.jobs)
    for (student_marks, problem, file, _), run in zip(submissions, runs, strict=True):
        student_marks.marks[problem.id] = mark_for(file, run)
        session.emit(Graded(student_marks.name, str(file.name), run))
    return Gradebook(problems, tuple(students), roster.strays)


def _problems(session: Session, selection: Selection) -> Iterator[Problem]:
    session.builder.preferred_language(selection.root, selection.build.language)  # or raise
    names = (problem_name(selection.workspace, name) for name in selection.names)
    problems = [find_problem(selection.workspace, name) for name in names]
    if not problems:
        workspace = selection.workspace or require_workspace()
        every = list(map(workspace.load, workspace.problem_ids()))
        if not (problems := [problem for problem in every if problem.cases]):
            raise JudgeError(f"{shown(workspace.root / 'testdata')}: no problem has cases")
        for problem in every:
            if not problem.cases:
                session.emit(Notice(f"{problem.id} has no cases, so it is not graded", "warning"))
    for problem in {problem.id: problem for problem in problems}.values():
        problem = with_time_limit(session, with_overrides(problem, selection), selection.root)
        _require_sound(session, problem, selection.root)
        for warning in (*problem_warnings(problem), *problem.unsupported):
            session.emit(Notice(f"{problem.id}: {warning}", "warning"))
        yield problem


def _require_sound(session: Session, problem: Problem, workspace: Path | None) -> None:
    """A fault in a problem is said once, and before the long wait."""
    judges = [source for source in (problem.checker, problem.interactor) if source]
    if not problem.cases:
        raise JudgeError(no_cases_message(problem))
    if problem.comparison.several_answers and not judges:
        raise JudgeError(f"{problem.id}: several answers are right, so grading needs a checker")
    for case in problem.cases:
        if case.fault or not (case.answer or judges):
            raise JudgeError(case.fault or f"{shown(case.input)} has no answer")
    for source in judges:
        build_helper(session, source, workspace)
