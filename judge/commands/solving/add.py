"""`judge add`: a new case, validated, given an answer, and judged at once."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from judge.commands.selection import Selection, load_problem
from judge.commands.solving.run import PlannedRun, judge_all
from judge.engine.reference import Reference, reference_target
from judge.engine.run import Plan
from judge.engine.session import Session
from judge.engine.validation import InputValidator
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import clean_hash, shown
from judge.model import Case, Problem, RunResult, Target
from judge.problems import authoring, finds


class AddOptions(NamedTuple):
    selection: Selection  # its one name is a problem or a solution
    read_input: Callable[[], Path]  # called once the problem is known to exist
    name: str | None = None
    answer_from: Literal["", "brute", "solution"] = ""
    read_answer: Callable[[Problem], Path | None] | None = None
    answer_is_asked_for: bool = False  # at a prompt, so not before it is needed


def add(session: Session, options: AddOptions) -> list[RunResult]:
    problem, targets = load_problem(session, options.selection)
    if options.name is not None:
        authoring.check_case_name(_cases_folder(problem), options.name)
    new = Case("new", options.read_input())
    if fault := InputValidator(session, problem, options.selection.root).first_fault(new):
        raise JudgeError(f"the input breaks {shown(fault.validator)}: {fault.message}")
    twin = authoring.find_duplicate((*problem.cases, *problem.unverified), new.input)
    is_unfinished_find = (
        twin and twin.answer_optional and (twin in problem.unverified or not twin.answer)
    )
    pointless = options.answer_is_asked_for and ((twin and twin.answer) or problem.interactor)
    answer = options.read_answer(problem) if options.read_answer and not pointless else None
    if not answer and (not twin or (is_unfinished_find and options.answer_from)):
        answer = _computed_answer(session, problem, targets, new, options)
    if is_unfinished_find or (options.selection.problem and not twin):
        target = targets[0] if targets else Target(problem, Path())
        case = _keep_as_find(session, target, new.input, answer)
    elif twin:
        case = _acknowledge(session, twin, answer)
    else:
        case = _save(session, _cases_folder(problem), options.name, new.input, answer)
    planned = [
        PlannedRun(target, Plan(_with_input(target.problem, case.input), scored=False))
        for target in load_problem(session, options.selection)[1]
    ]
    return judge_all(session, planned) if planned else []


def _cases_folder(problem: Problem) -> Path:
    if not problem.cases_folder:
        raise JudgeError(f"{problem.id} has no folder of cases to put a named case in")
    return problem.cases_folder


def _keep_as_find(session: Session, target: Target, given: Path, answer: Path | None) -> Case:
    expected = answer.read_bytes() if answer else None
    case = finds.keep_find(target, given.read_bytes(), expected, verified=True)
    session.emit(Notice(f"{shown(case.input)} is the case {case.name}"))
    return case


def _with_input(problem: Problem, given: Path) -> tuple[Case, ...]:
    """The case as the problem has it, with its group and its full name."""
    return tuple(filter(None, [authoring.find_duplicate(problem.cases, given)]))


def _acknowledge(session: Session, twin: Case, answer: Path | None) -> Case:
    duplicate = f"duplicate: {shown(twin.input)} has the same input already"
    if answer and not (twin.answer and clean_hash(twin.answer) == clean_hash(answer)):
        raise JudgeError(f"{duplicate}, but not this answer; nothing was added")
    session.emit(Notice(f"{duplicate}; nothing was added", "caution"))
    return twin


def _computed_answer(
    session: Session, problem: Problem, targets: list[Target], new: Case, options: AddOptions
) -> Path | None:
    """None if the problem's own programs can judge an output without one."""
    if problem.interactor:
        return None
    if options.answer_from == "solution":
        if not targets:
            raise JudgeError(f"{problem.id} has no solution to take the answer from")
        answer = _output_of(session, targets[0], new)
        source = shown(targets[0].solution)
        session.emit(Notice(f"the answer is that of {source}: check it yourself", "caution"))
        return answer
    if problem.brute:
        brute = reference_target(problem, problem.brute, options.selection.root)
        answer = _output_of(session, brute, new)
        session.emit(Notice(f"the answer is that of {shown(problem.brute)}"))
        return answer
    if problem.checker and not options.answer_from:
        return None
    raise JudgeError(
        "no answer: give --output FILE or --from-solution, or write "
        f"problems/{problem.id}/brute.py; nothing was added"
    )


def _output_of(session: Session, target: Target, case: Case) -> Path:
    output = session.scratch.path()
    result = Reference(session, target).answer(case, output)
    if result.verdict.failed:
        raise JudgeError(
            f"{shown(target.solution)} gave no answer: {result.verdict}, {result.message}; "
            "nothing was added"
        )
    return output


def _save(
    session: Session, folder: Path, name: str | None, given: Path, answer: Path | None
) -> Case:
    if name:
        case = authoring.save_case(folder, name, given, answer)
    else:
        case = authoring.save_numbered_case(folder, "", given, answer)
    files = " and ".join(shown(file) for file in (case.input, case.answer) if file)
    session.emit(Notice(f"added {files}"))
    return case
