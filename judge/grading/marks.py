"""What submissions earn. A mark is small, so a class of any size fits in memory."""

from typing import NamedTuple

from judge.grading.roster import HandedIn
from judge.model import Problem, RunResult, Verdict

FULL_MARKS = 100.0  # of a problem with no groups


class Mark(NamedTuple):
    file: str
    verdict: Verdict
    score: float
    passed: int
    message: str  # the first line about the first failure


class Remark(NamedTuple):
    file: str
    reason: str


class StudentMarks(NamedTuple):
    name: str
    marks: dict[str, Mark]  # by the problem's id; none where no file was handed in
    unused: tuple[Remark, ...]
    notes: dict[str, str]  # by the problem's id: why the teacher should look at that cell

    @property
    def total(self) -> float:
        return round(sum(mark.score for mark in self.marks.values()), 2)


class Gradebook(NamedTuple):
    problems: tuple[Problem, ...]
    students: tuple[StudentMarks, ...]
    strays: tuple[str, ...]

    @property
    def unjudged(self) -> list[tuple[str, Mark]]:
        """By the student's name: the marks that a fault in the problem or the machine spoilt."""
        marks = ((each.name, mark) for each in self.students for mark in each.marks.values())
        return [(name, mark) for name, mark in marks if mark.verdict is Verdict.JE]

    def missing(self, student: StudentMarks) -> list[str]:
        return [problem.id for problem in self.problems if problem.id not in student.marks]


def full_marks(problem: Problem) -> float:
    return sum(group.points for group in problem.groups) if problem.groups else FULL_MARKS


def mark_for(file: HandedIn, run: RunResult) -> Mark:
    """With no groups, every case is worth the same."""
    passed = sum(result.verdict is Verdict.AC for result in run.cases)
    score = FULL_MARKS * passed / len(run.cases) if run.score is None else run.score
    verdict = Verdict.JE if run.unsound else run.verdict
    failures = (f"{r.case.name}: {r.message}" for r in run.cases if r.verdict is verdict)
    message = run.message or (next(failures, "") if verdict.failed else "")
    lines = message.split("\n")
    errors = (line for line in lines if verdict is Verdict.CE and "error" in line.lower())
    return Mark(str(file.name), verdict, round(score, 2), passed, next(errors, lines[0])[:300])
