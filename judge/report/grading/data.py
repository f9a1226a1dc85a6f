"""A gradebook for other programs. JSON keys may be added; none is ever renamed or removed."""

import csv
import io
import re

from judge.grading.marks import Gradebook, StudentMarks, full_marks
from judge.report.json_report import document
from judge.report.text import visible

_CSV_START = "\N{ZERO WIDTH NO-BREAK SPACE}student,"  # with no such mark, Excel assumes a code page
# A spreadsheet would run these as formulas, or turn them into other numbers or dates.
_NOT_LEFT_AS_TEXT = re.compile(r"\s*[=+@-].*|0\d+|\d{12,}|\d+(?:[eE./:-]\d+)+")


def csv_report(book: Gradebook) -> str:
    ids = [_as_text(problem.id) for problem in book.problems]
    text = io.StringIO()
    text.write(_CSV_START)
    writer = csv.writer(text)
    verdict_titles = (f"{each} verdict" for each in ids)
    writer.writerow([*ids, "total", *verdict_titles, "missing", "not used", "notes"])
    for student in book.students:
        marks = [student.marks.get(problem.id) for problem in book.problems]
        writer.writerow(
            [
                _as_text(student.name),
                *(f"{mark.score:.10g}" if mark else "" for mark in marks),
                f"{student.total:.10g}",
                *(mark.verdict if mark else "missing" for mark in marks),
                _as_text(" ".join(book.missing(student))),
                _as_text(" | ".join(f"{file}: {reason}" for file, reason in student.unused)),
                _as_text(" | ".join(f"{name}: {note}" for name, note in student.notes.items())),
            ]
        )
    return text.getvalue()


def json_report(book: Gradebook) -> str:
    return document(
        not book.unjudged,
        problems=[
            {"problem": problem.id, "points": full_marks(problem), "cases": len(problem.cases)}
            for problem in book.problems
        ],
        students=[_student_record(book, student) for student in book.students],
        unused=list(book.strays),
    )


def _student_record(book: Gradebook, student: StudentMarks) -> dict[str, object]:
    return {
        "student": student.name,
        "total": student.total,
        "results": {problem_id: mark._asdict() for problem_id, mark in student.marks.items()},
        "missing": book.missing(student),
        "unused": [remark._asdict() for remark in student.unused],
        "notes": student.notes,
    }


def _as_text(text: str) -> str:
    """A spreadsheet in a locale that splits at semicolons must find no formula after one either."""
    text = re.sub(r";(?=[\s\"]*[=+@-])", ";'", visible(text))
    return f"'{text}" if _NOT_LEFT_AS_TEXT.fullmatch(text) else text
