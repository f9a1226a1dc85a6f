"""The table of students by problems, and the files that were not used."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from judge.commands.setting.grade import GradingStarted
from judge.events import Event
from judge.grading.examining import Examined
from judge.grading.marks import Gradebook, StudentMarks, full_marks
from judge.model import Verdict
from judge.report.console import Report
from judge.report.text import GAP, badge, plural, row, visible

_WIDEST_NAME, _WIDEST_TITLE = 28, 16
_CELL = len("*66.67 TLE")
_MOST_UNUSED = 5  # of one student


class GradeReport(Report):
    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr)
        self._done = 0

    def __call__(self, event: Event) -> None:
        match event:
            case GradingStarted(total):
                self.show_status(lambda: Text(f"graded {self._done:,} of {total:,}", "dim"))
            case Examined():
                self._done += 1
            case _:
                super().__call__(event)

    def show(self, book: Gradebook) -> None:
        self.hide_status()
        for line in (*_table(book, self.console.width), *_remarks(book), _summary(book)):
            self.console.print(line, soft_wrap=True)


def _table(book: Gradebook, width: int) -> Iterator[Text]:
    """In as many blocks of columns as the width needs. Each repeats the names and totals."""
    names = [visible(student.name) for student in book.students]
    first = min(_WIDEST_NAME, max(map(cell_len, ["student", *names])))
    titles = (cell_len(visible(problem.id)) for problem in book.problems)
    column = max(_CELL, min(_WIDEST_TITLE, max(titles)))
    fitting = max(1, (width - first - _CELL) // (column + len(GAP)))
    most = sum(map(full_marks, book.problems))
    for start in range(0, len(book.problems), fitting):
        block = book.problems[start : start + fitting]
        widths = [first, *[-column] * len(block), -7]
        heads = ("student", *(visible(problem.id) for problem in block), "total")
        yield row([Text(head, "bold") for head in heads], widths)
        worths = ("out of", *(f"{full_marks(problem):g}    " for problem in block), f"{most:g}")
        yield row([Text(worth, "dim") for worth in worths], widths)
        for name, student in zip(names, book.students, strict=True):
            cells = (_cell(student, problem.id) for problem in block)
            yield row([name, *cells, Text(f"{student.total:g}", "bold")], widths)
        yield Text()


def _cell(student: StudentMarks, problem_id: str) -> Text:
    star = Text("*" if problem_id in student.notes else "", "bold yellow")
    if not (mark := student.marks.get(problem_id)):
        return Text.assemble(star, ("missing", "dim"))
    verdict = badge(mark.verdict)
    return Text.assemble(star, f"{mark.score:g} ", verdict, " " * (3 - verdict.cell_len))


def _remarks(book: Gradebook) -> Iterator[Text]:
    for student in book.students:
        for problem_id, note in student.notes.items():
            yield Text.assemble(("* ", "yellow"), visible(f"{student.name}, {problem_id}: {note}"))
    for student in book.students:
        name = visible(student.name)
        for file, reason in student.unused[:_MOST_UNUSED]:
            yield Text.assemble(("not used: ", "yellow"), f"{name}/{visible(f'{file}: {reason}')}")
        if more := len(student.unused[_MOST_UNUSED:]):
            yield Text.assemble(("not used: ", "yellow"), f"{plural(more, 'more file')} of {name}")
    for stray in book.strays:
        yield Text.assemble(("not used: ", "yellow"), f"{visible(stray)}: in no student's folder")
    for name, mark in book.unjudged:
        yield Text.assemble(badge(Verdict.JE), visible(f" {name}/{mark.file}: {mark.message}"))


def _summary(book: Gradebook) -> Text:
    marks = [mark for student in book.students for mark in student.marks.values()]
    parts = [
        f"{plural(len(book.students), 'student')}, {plural(len(marks), 'submission')}",
        f"{sum(mark.verdict is Verdict.AC for mark in marks):,} accepted",
        f"{len(book.students) * len(book.problems) - len(marks):,} missing",
    ]
    if book.unjudged:
        parts.append(f"{len(book.unjudged):,} could not be judged")
    return Text(", ".join(parts), "bold")
