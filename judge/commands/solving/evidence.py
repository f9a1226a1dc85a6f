"""What a problem has beside its statement that can show a draft to be wrong."""

from judge.engine.session import Session
from judge.engine.validation import InputValidator
from judge.errors import JudgeError
from judge.events import Notice
from judge.execution.compilation import CompileError
from judge.inputs.files import encoded, read_input
from judge.model import MIB, Case, Problem
from judge.problems.names import is_find
from judge.statements.refuting import Evidence, Validate

_MOST_BYTES = 4 * MIB  # of all the real cases that are read


def evidence_of(session: Session | None, problem: Problem) -> Evidence:
    """Validators are programs, so they run only in a session."""
    real = [case for case in problem.cases if not (case.fault or is_find(case.name))]
    cases, size = {}, 0
    for case in sorted(real, key=lambda each: each.input.stat().st_size):
        size += case.input.stat().st_size
        if size <= _MOST_BYTES:
            cases[case.name] = read_input(case.input)
    return Evidence(cases, validation_by(session, problem) if session else None)


def validation_by(session: Session, problem: Problem) -> Validate | None:
    """None if the problem has no validator that works here."""
    if not problem.validators:
        return None
    try:
        validator = InputValidator(session, problem._replace(description=None), None)
    except (JudgeError, CompileError) as error:
        session.emit(Notice(f"the draft is not checked by a validator: {error}", "caution"))
        return None
    path = session.scratch.folder() / "generated.in"

    def validate(text: str) -> str:
        path.write_bytes(encoded(text))
        fault = validator.first_fault(Case("a generated input", path))
        return fault.message if fault else ""

    return validate if validator.sources else None
