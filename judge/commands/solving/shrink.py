"""`judge shrink`: from a failing input to a tiny one, saved as a case."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.commands.selection import Selection, load_target
from judge.commands.solving.search_setup import reference_for, with_draft
from judge.engine.session import Session
from judge.errors import JudgeError, suggestion
from judge.files import clean_chunks, shown
from judge.inputs.files import read_input
from judge.model import Case, Problem, Target
from judge.problems.named_output import require_free_output
from judge.search import vetting
from judge.search.brief import Brief
from judge.search.events import FailureChosen, SearchStarted, ShrinkEnded
from judge.search.finding import Find
from judge.search.saving import save
from judge.search.shrinking.reducing import SECONDS, Reducer
from judge.search.subcases.locating import in_full
from judge.search.trying import Trier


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
    trier = Trier(session, Brief(target, reference, like=case))
    session.emit(SearchStarted("shrink", target, reference))
    reducer = Reducer(trier, text, options.seconds or SECONDS)
    session.emit(reducer.progress)
    if fault := trier.judge.validator.first_fault(case):
        raise JudgeError(f"{shown(case.input)} is not a valid input: {fault}")
    vetting.require_right_on_samples(trier)
    if not reducer.confirm(answer):
        raise JudgeError(f"{shown(case.input)}: nothing to shrink, the solution passes it")
    stopped_by = shrunk(reducer)
    if find := reducer.find:
        if find.judged.text != text:
            find = find._replace(unread=trier.unread)
        try:
            show_shrunk(trier, reducer, find, is_cut_short=stopped_by is not None)
        finally:
            save(session, target, find, options.output)
    if stopped_by:
        raise stopped_by
    if not find:
        assert reference
        raise JudgeError(
            f"{shown(reference)} is too slow for this input, and the solution passed "
            f"the {reducer.progress.tries} smaller ones tried; a faster --brute would help"
        )


def search_target(session: Session, options: SearchOptions) -> Target:
    target = load_target(session, options.selection)
    problem = target.problem._replace(
        brute=options.brute or target.problem.brute,
        description=options.description or target.problem.description,
    )
    target = target._replace(problem=problem)
    if options.output:
        require_free_output(target, options.output)
    return target


def shrunk(reducer: Reducer, effort: int = 0) -> BaseException | None:
    """What cut the shrinking short, for the caller to raise once it has saved the best so far."""
    try:
        reducer.shrink(effort)
    except (KeyboardInterrupt, JudgeError, OSError, MemoryError) as error:
        stopped_by = error.with_traceback(None)  # which frees what its frames held
        with suppress(KeyboardInterrupt, JudgeError, OSError):
            reducer.settle()
        return stopped_by
    return None


def show_shrunk(trier: Trier, reducer: Reducer, find: Find, *, is_cut_short: bool) -> None:
    emit, progress = trier.judge.session.emit, reducer.progress
    emit(ShrinkEnded(progress, interrupted=is_cut_short))
    judged = find.judged
    if not is_cut_short:
        judged = judged._replace(result=vetting.with_line_named(trier, find))
    result = in_full(trier.judge, judged, leaks=not (is_cut_short or progress.out_of_time))
    title = "the smallest dispute" if find.certainty == "disputed" else "the smallest failure found"
    emit(FailureChosen(result, title, find))


def _with_stated_rules(session: Session, target: Target, selection: Selection) -> Target:
    """Outputs are compared as `judge stress` compares them, with the statement's tolerance."""
    problem = target.problem
    if not problem.statement or problem.interactor:
        return target
    stated, _ = with_draft(session, target, None, selection, wanted=False)
    return target._replace(problem=problem._replace(comparison=stated.problem.comparison))


def _named(problem: Problem, name: str) -> Case:
    cases = {case.name: case for case in problem.cases}
    by_path = (case for case in problem.cases if case.input.resolve() == Path(name).resolve())
    if not (case := cases.get(name) or next(by_path, None)):
        raise JudgeError(f"{problem.id} has no case '{name}'{suggestion(name, cases)}")
    if case.fault:
        raise JudgeError(case.fault)
    return case
