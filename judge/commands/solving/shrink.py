"""`judge shrink`: from a failing input to a tiny one, saved as a case."""

from pathlib import Path
from typing import NamedTuple

from judge.commands.selection import Selection, load_target
from judge.commands.solving.search_setup import reference_for, with_draft
from judge.engine.session import Session
from judge.errors import JudgeError, suggestion
from judge.files import clean_chunks, shown
from judge.inputs.files import read_input
from judge.model import Case, Problem, Target
from judge.problems.config import with_inputs_beside
from judge.search.events import FailureChosen, SearchStarted, ShrinkEnded
from judge.search.judging import InputJudge
from judge.search.saving import require_replaceable, save
from judge.search.shrinking.oracle import SECONDS, FailureOracle
from judge.search.subcases.locating import in_full


class SearchOptions(NamedTuple):
    """What `stress` and `shrink` have in common."""

    selection: Selection
    brute: Path | None = None
    description: Path | None = None
    output: Path | None = None
    seconds: float | None = None


def shrink(session: Session, options: SearchOptions, failing: str | Path) -> None:
    """`failing` is the name of a case, or an input file."""
    target = search_target(session, options)
    case = _named(target.problem, failing) if isinstance(failing, str) else Case("input", failing)
    if options.output and options.output.resolve() == case.input.resolve():
        raise JudgeError(f"{shown(options.output)}: --output would replace the original input")
    if not target.problem.description:
        target = _with_stated_rules(session, target, options.selection)
    text = read_input(case.input)
    answer = b"".join(clean_chunks(case.answer)) if case.answer else None
    reference = reference_for(target)
    judge = InputJudge(session, target, reference, case)
    session.emit(SearchStarted("shrink", target, reference))
    oracle = FailureOracle(judge, text, options.seconds or SECONDS)
    session.emit(oracle.progress)
    if fault := judge.validator.first_fault(case):
        raise JudgeError(f"{shown(case.input)} is not a valid input: {fault}")
    if judge.reference:
        judge.reference.require_right()
    if not oracle.confirm(answer):
        raise JudgeError(f"{shown(case.input)}: nothing to shrink, the solution passes it")
    shrink_and_keep(judge, oracle, options.output)


def search_target(session: Session, options: SearchOptions) -> Target:
    target = load_target(session, options.selection)
    problem = target.problem._replace(
        brute=options.brute or target.problem.brute,
        description=options.description or target.problem.description,
    )
    target = target._replace(problem=problem)
    if options.output:
        require_replaceable(session, options.output, target)
    return target


def shrink_and_keep(
    judge: InputJudge, oracle: FailureOracle, output: Path | None, effort: int = 0
) -> None:
    """Whatever cuts the shrinking short, the best so far is shown and saved first."""
    emit = judge.session.emit
    stopped_by: BaseException | None = None
    try:
        oracle.shrink(effort)
    except (KeyboardInterrupt, JudgeError, OSError, MemoryError) as error:
        stopped_by = error.with_traceback(None)  # which frees what its frames held
    progress = oracle.progress
    if progress.best:
        try:
            emit(ShrinkEnded(progress, interrupted=stopped_by is not None))
            leaks = not (stopped_by or progress.out_of_time)
            emit(
                FailureChosen(
                    in_full(judge, progress.best, leaks=leaks), "the smallest failure found"
                )
            )
        finally:
            save(judge, progress.best, output)
    if stopped_by:
        raise stopped_by
    if not progress.best:
        assert judge.reference
        raise JudgeError(
            f"{shown(judge.reference.source)} is too slow for this input, and the solution passed "
            f"the {progress.tries} smaller ones tried; a faster --brute would help"
        )


def _with_stated_rules(session: Session, target: Target, selection: Selection) -> Target:
    """Outputs are compared as `judge stress` compares them, with the statement's tolerance."""
    problem = target.problem
    statement = problem.statement or with_inputs_beside(problem, target.solution.parent).statement
    if not statement or problem.interactor:
        return target
    stated = target._replace(problem=problem._replace(statement=statement))
    stated, _ = with_draft(session, stated, None, selection, wanted=False)
    return target._replace(problem=problem._replace(comparison=stated.problem.comparison))


def _named(problem: Problem, name: str) -> Case:
    cases = {case.name: case for case in problem.cases}
    by_path = (case for case in problem.cases if case.input.resolve() == Path(name).resolve())
    if not (case := cases.get(name) or next(by_path, None)):
        raise JudgeError(f"{problem.id} has no case '{name}'{suggestion(name, cases)}")
    if case.fault:
        raise JudgeError(case.fault)
    return case
