"""`judge gen`: preview inputs, or add a whole set of cases with their answers."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.commands.selection import Selection, load_problem
from judge.commands.solving.describe import DescribeOptions, describe_problem
from judge.commands.solving.search_setup import Drafted, reference_for, with_draft
from judge.engine.building import settings_for
from judge.engine.reference import Reference, reference_target
from judge.engine.session import Session
from judge.engine.validation import InputValidator
from judge.errors import JudgeError
from judge.events import Notice
from judge.execution.compilation import CompileError
from judge.execution.sources import UnknownLanguage
from judge.files import shown
from judge.inputs.chance import VALUE_LIMIT
from judge.inputs.fields import counted
from judge.inputs.files import encoded
from judge.model import Case, Problem, Target, Verdict
from judge.problems.authoring import safe_id
from judge.testsets.answering import answer_all
from judge.testsets.inventing import Inventor, NewInput
from judge.testsets.rejecting import failing_input, is_rejected
from judge.testsets.saving import SetWriter, save_answer

SET_SIZE = 20
LARGEST_COUNT = 5
SEARCH_SECONDS = 20.0
GROUP = "generated"
_PATIENCE, _LEAST_PATIENCE = 2, 5.0  # time limits, and seconds, that the reference gets


class GenOptions(NamedTuple):
    selection: Selection  # its one name is a problem or a solution
    wanted: int | None = None
    largest: bool = False
    seed: int = 1
    statement: str | None = None
    description: Path | None = None
    generator: Path | None = None
    brute: Path | None = None
    from_solution: bool = False
    group: str = GROUP
    seconds: float = SEARCH_SECONDS
    force: bool = False


class StepStarted(NamedTuple):
    step: str


class CaseWritten(NamedTuple):
    case: Case
    only_answer: bool = False
    against: Path | None = None  # the wrong solution that it rejects
    verdict: Verdict | None = None  # which that one gets


def preview(session: Session, options: GenOptions) -> Iterator[NewInput]:
    """Nothing of the user's is written."""
    problem, _ = _load(session, options)
    if options.statement or not (problem.description or problem.generator):
        target = Target(problem._replace(description=None), Path())
        target, described = with_draft(
            session, target, options.statement, options.selection, wanted=True
        )
        session.emit(Drafted(described))
        problem = target.problem._replace(generator=options.generator)
    inventor, wanted = _inventor(session, problem, options), options.wanted or 1
    given = 0
    for new in inventor.largest(wanted) if options.largest else inventor.small(wanted):
        given += 1
        yield new
    _remark_on_inputs(session, inventor, given, wanted)


def answer_missing(session: Session, options: GenOptions) -> bool:
    """Whether every input has an answer now."""
    problem, solutions = _load(session, options)
    if not _unanswered(problem):
        session.emit(Notice("no input lacks an answer"))
        return True
    return _answer_missing(
        session, problem, _reference(session, problem, solutions, options), options
    )


def save_set(session: Session, options: GenOptions) -> bool:
    """Whether the set is complete: every input is answered, and every wrong solution rejected."""
    problem, solutions = _load(session, options)
    if options.statement or not (problem.description or problem.generator):
        [name], workspace = options.selection.names, options.selection.workspace
        describe_problem(DescribeOptions(workspace, name, options.statement), session.emit, session)
        problem, solutions = _load(session, options)
    writer = SetWriter(problem, options.group)
    inventor = _inventor(session, problem, options)
    if not options.force:
        _require_all_rules(problem, inventor.validator)
    reference = _reference(session, problem, solutions, options)
    complete = _answer_missing(session, problem, reference, options)
    session.emit(StepStarted("making the inputs"))
    wanted = options.wanted or (LARGEST_COUNT if options.largest else SET_SIZE)
    inputs = list(inventor.largest(wanted)) if options.largest else inventor.whole_set(wanted)
    _remark_on_inputs(session, inventor, len(inputs), wanted)
    if problem.groups and options.group not in (group.name for group in problem.groups):
        advice = "--group NAME puts cases in a group"
        session.emit(Notice(f"cases in {options.group}/ earn no points; {advice}", "caution"))
    complete &= _add_inputs(session, writer, reference, inputs)
    return _reject_wrong_solutions(session, writer, reference, options) and complete


def _load(session: Session, options: GenOptions) -> tuple[Problem, list[Target]]:
    """A flag outranks the problem's files."""
    problem, solutions = load_problem(session, options.selection)
    own_generator = None if options.description else problem.generator
    return problem._replace(
        description=options.description or problem.description,
        generator=options.generator or own_generator,
    ), solutions


def _inventor(session: Session, problem: Problem, options: GenOptions) -> Inventor:
    if options.largest and not problem.description:
        raise JudgeError(f"{problem.id}: --max needs the bounds; write an input.py")
    if not (problem.description or problem.generator):
        raise JudgeError(
            f"{problem.id}: nothing says what an input looks like; "
            "give --statement FILE, --description FILE or --generator FILE"
        )
    return Inventor(session, problem, options.selection.root, options.seed)


def _require_all_rules(problem: Problem, validator: InputValidator) -> None:
    """An invalid case would fail right solutions, long after anyone remembers why."""
    unread = validator.description.notes.unread if validator.description else ()
    if unread and not (problem.generator or (problem.validators and not validator.skipped)):
        assert problem.description
        raise JudgeError(
            f"{shown(problem.description)}: inputs could break the rules in UNREAD, so no case was "
            "added. Enforce or delete them, or pass --force:\n  " + "\n  ".join(unread)
        )


def _reference(
    session: Session, problem: Problem, solutions: Sequence[Target], options: GenOptions
) -> Reference | None:
    """None if the problem's own programs judge without answers."""
    if problem.interactor or problem.passes > 1:
        return None
    root = options.selection.root
    if options.from_solution:
        if len(solutions) != 1:
            advice = "has several solutions; name one" if solutions else "has no solution"
            raise JudgeError(f"--from-solution: {problem.id} {advice}")
        target = solutions[0]._replace(problem=problem)
    else:
        # A brute force comes last, since it may not manage the largest inputs.
        right = [each.source for each in problem.submissions if each.right]
        source = options.brute or next(iter(right), None)
        if not (source := source or reference_for(Target(problem, Path(), root))):
            raise JudgeError(
                f"{problem.id}: no reference to take answers from; give --from-solution if your "
                f"solution is right, or --brute FILE, or put one in problems/{problem.id}/right/"
            )
        target = reference_target(problem, source, root)
    reference = Reference(session, target)
    reference.require_right()
    session.emit(Notice(f"the answers are those of {shown(reference.source)}"))
    return reference


def _remark_on_inputs(session: Session, inventor: Inventor, given: int, wanted: int) -> None:
    if refused := inventor.refused:
        if not given:
            raise JudgeError(f"every input from the description is invalid: {refused[0]}")
        left_out = f"left out {counted(len(refused), 'invalid input')}, such as: {refused[0]}"
        session.emit(Notice(left_out, "caution"))
    if given < wanted:
        session.emit(Notice(f"only {counted(given, 'different input')} could be made", "caution"))
    if inventor.cut:
        reason = f"to meet io.require or to stay within {VALUE_LIMIT:,} values"
        session.emit(Notice(f"some sizes were held below their bounds, {reason}", "caution"))


def _unanswered(problem: Problem) -> list[Case]:
    if problem.interactor or problem.passes > 1:
        return []
    return [case for case in problem.cases if not (case.answer or case.fault)]


def _answer_missing(
    session: Session, problem: Problem, reference: Reference | None, options: GenOptions
) -> bool:
    cases = _unanswered(problem)
    if not (cases and reference):
        return True
    session.emit(StepStarted("answering the inputs that have no answer"))
    if faults := InputValidator(session, problem, options.selection.root).all_faults(tuple(cases)):
        raise JudgeError(f"the case {faults[0].case} is invalid, so nothing was added: {faults[0]}")
    complete = True
    for case, answer in answer_all(session, reference, cases):
        if answer:
            session.emit(CaseWritten(save_answer(case, answer), only_answer=True))
        else:
            complete = False
            reason = f"{shown(reference.source)} exceeds its limits on it"
            session.emit(Notice(f"{case.name} still has no answer: {reason}", "caution"))
    return complete


def _add_inputs(
    session: Session, writer: SetWriter, reference: Reference | None, inputs: Sequence[NewInput]
) -> bool:
    """All are answered before any is saved, so a reference that crashes leaves no half set."""
    cases = [Case(new.kind, new.file) for new in inputs if not writer.has(new.file)]
    if known := len(inputs) - len(cases):
        session.emit(Notice(f"{known:,} of the {len(inputs):,} inputs are cases already"))
    if reference:
        session.emit(StepStarted("answering"))
        seconds = max(_LEAST_PATIENCE, _PATIENCE * reference.built.limits.cpu_seconds)
        answered = answer_all(session, reference, cases, seconds)
        cases = [case._replace(answer=answer) for case, answer in answered]
    ready = [case for case in cases if case.answer or not reference]
    for case in ready:
        session.emit(CaseWritten(writer.save(case.name, case.input, case.answer)))
    if reference and (missed := len(cases) - len(ready)):
        reason = f"{shown(reference.source)} exceeds its limits; a faster reference would help"
        session.emit(Notice(f"left out {counted(missed, 'input')} on which {reason}", "caution"))
    return len(ready) == len(cases)


def _reject_wrong_solutions(
    session: Session, writer: SetWriter, reference: Reference | None, options: GenOptions
) -> bool:
    complete = True
    for labelled in _load(session, options)[0].submissions:
        if not labelled.expectations[0].required:
            continue
        source = labelled.source
        problem, _ = _load(session, options)  # with the cases that were added meanwhile
        target = Target(problem, source, settings_for(source, options.selection.root))
        session.emit(StepStarted(f"looking for a case against {source.name}"))
        try:
            if not is_rejected(session, target):
                complete &= _add_case_against(session, writer, target, reference, options)
        except (CompileError, UnknownLanguage) as error:
            session.emit(Notice("skipped " + str(error).partition(":\n")[0], "caution"))
    return complete


def _add_case_against(
    session: Session,
    writer: SetWriter,
    target: Target,
    reference: Reference | None,
    options: GenOptions,
) -> bool:
    source = target.solution
    right = reference.source if reference else None
    failure = failing_input(session, target, right, options.seed, options.seconds)
    if failure:
        given = session.scratch.path()
        given.write_bytes(encoded(failure.text))
        case = Case(f"against-{safe_id(source.stem)}", given)
        answer = next(answer_all(session, reference, [case])).answer if reference else None
        if (answer or not reference) and not writer.has(given):
            saved = writer.save(case.name, given, answer)
            session.emit(CaseWritten(saved, against=source, verdict=failure.result.verdict))
            return True
    outcome = f"no new case was found in {options.seconds:g} s (see --seconds)"
    session.emit(Notice(f"{shown(source)} still passes every case: {outcome}", "caution"))
    return False
