"""`judge verify`: whether a problem's inputs, labelled solutions and time limit can be trusted."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from judge.commands.selection import Selection, guarded_reading, with_overrides
from judge.commands.setting.verification import (
    BRUTE,
    InputCheck,
    LabelCheck,
    Skipped,
    ValidationStarted,
    Verification,
)
from judge.engine import expectations
from judge.engine.building import build_solution, settings_for
from judge.engine.run import Plan, judge_run, no_cases_message
from judge.engine.session import Session
from judge.engine.timing import with_time_limit
from judge.engine.validation import InputValidator
from judge.errors import JudgeError, describe_error
from judge.execution.languages.sanitizers import NoSanitizers
from judge.execution.sources import UnknownLanguage
from judge.files import shown
from judge.model import (
    BuildOptions,
    Case,
    CaseResult,
    Expectation,
    LabelledSolution,
    Problem,
    RunResult,
    Target,
    Verdict,
)
from judge.problems.links import require_contained
from judge.problems.subjects import Subject, find_subjects
from judge.problems.submissions import matches
from judge.testsets.strictness import whitespace_faults

BRUTE_PATIENCE = 3  # time-outs in a row, on ever larger inputs, after which it skips the rest
_NO_WRONG_ANSWER = Expectation(frozenset({Verdict.AC, Verdict.TLE, Verdict.MLE, Verdict.RE}))


def verify(session: Session, selection: Selection, *, strict: bool = False) -> list[Verification]:
    """Each Verification is also emitted, as soon as it is known."""
    session.builder.preferred_language(selection.root, selection.build.language)  # or raise
    with guarded_reading(session, selection):
        subjects = find_subjects(selection.workspace, selection.names)
    verifications = []
    for subject in subjects:
        try:
            with guarded_reading(session, selection):
                problem = with_overrides(subject.load(), selection)
            if session.sandbox:
                require_contained(problem)
        except (JudgeError, OSError) as error:
            if len(subjects) == 1:
                raise
            found = Verification(
                Problem(subject.name), subject.name, faults=(describe_error(error),)
            )
        else:
            found = _verify_problem(session, selection, subject, problem, strict)
        session.emit(found)
        verifications.append(found)
    return verifications


def _verify_problem(
    session: Session, selection: Selection, subject: Subject, problem: Problem, strict: bool
) -> Verification:
    faults = [case.fault for case in problem.cases if case.fault]
    cases = tuple(case for case in problem.cases if not case.fault)
    if not cases:
        return Verification(
            problem, subject.name, faults=tuple(faults or [no_cases_message(problem)])
        )
    problem = with_time_limit(session, problem, selection.root, afresh=True)
    session.emit(ValidationStarted(problem))
    inputs = InputCheck()
    try:
        inputs = _check_inputs(InputValidator(session, problem, selection.root), cases, strict)
    except JudgeError as error:
        faults.append(str(error))
    found = Verification(problem, subject.name, inputs, faults=tuple(faults))
    waiting = list(_labelled_solutions(problem, subject.solutions))
    try:
        while waiting:
            found = _with_solution(session, selection, found, waiting[0], cases)
            del waiting[0]
    except KeyboardInterrupt:
        session.emit(found._replace(unfinished=tuple(waiting)))
        raise
    if not (found.judged or inputs.validators or faults):
        fault = "nothing was verified: it has no solution or validator that runs here"
        return found._replace(faults=(fault,))
    return found


def _check_inputs(validator: InputValidator, cases: tuple[Case, ...], strict: bool) -> InputCheck:
    faults = validator.all_faults(cases)
    if strict:
        invalid = {fault.case for fault in faults}
        valid = [case for case in cases if case.name not in invalid]
        faults += whitespace_faults(valid, validator.description)
    return InputCheck(tuple(validator.sources), tuple(faults), tuple(validator.skipped))


def _with_solution(
    session: Session,
    selection: Selection,
    found: Verification,
    labelled: LabelledSolution,
    cases: tuple[Case, ...],
) -> Verification:
    workspace = settings_for(labelled.source, selection.root)
    target = Target(found.problem, labelled.source, workspace, selection.build)
    if reason := _cannot_run(session, target):
        return found._replace(skipped=(*found.skipped, Skipped(labelled, reason)))
    first = _check_label(session, target, labelled, cases)
    check = _under_pypy(session, target, first, cases) or first
    return found._replace(judged=(*found.judged, check))


def _labelled_solutions(problem: Problem, own: Sequence[Path]) -> Iterator[LabelledSolution]:
    yield from map(LabelledSolution, own)
    if problem.brute:
        yield LabelledSolution(problem.brute, BRUTE, (_NO_WRONG_ANSWER,))
    yield from problem.submissions


def _cannot_run(session: Session, target: Target) -> str:
    try:
        build_solution(session, target)
    except NoSanitizers:
        pass  # the language is there, so this is no reason to skip it
    except UnknownLanguage as error:
        return str(error).removeprefix(f"{shown(target.solution)}: ")
    except JudgeError:
        pass  # judging it gives the verdict for this
    return ""


def _under_pypy(
    session: Session, target: Target, first: LabelCheck, cases: tuple[Case, ...]
) -> LabelCheck | None:
    """ICPC judges run Python under PyPy, so a time-out in CPython gets a second opinion."""
    problem, labelled = target.problem, first.submission
    culprit = first.disagreement and first.disagreement.culprit
    if not (culprit and culprit.verdict is Verdict.TLE and labelled in problem.submissions):
        return None
    user_chose = target.options.language or target.options.interpreter
    if (
        user_chose
        or problem.checker_protocol != "icpc"
        or labelled.source.suffix not in (".py", ".py3")
    ):
        return None
    target = target._replace(options=BuildOptions(language="pypy"))
    if _cannot_run(session, target):
        return None
    second = _check_label(session, target, labelled, cases)
    warning = f"fits its label under PyPy only; CPython times out on {culprit.case.name}"
    return second._replace(warning=warning) if second.ok else None


def _check_label(
    session: Session, target: Target, labelled: LabelledSolution, cases: tuple[Case, ...]
) -> LabelCheck:
    """It is judged until more cases could not change the outcome."""
    spared: dict[str, CaseResult] = {}
    if labelled.label == BRUTE:
        by_size = sorted(cases, key=lambda case: case.input.stat().st_size)
        plan = Plan(tuple(by_size), _keeps_timing_out, scored=False)
    else:
        plan = Plan(cases, partial(_after_case, target.problem, labelled, spared), known=spared)
    run = judge_run(session, target, plan)
    if run.unsound:
        return LabelCheck(labelled, run)
    if found := expectations.disagreement(labelled, run):
        return LabelCheck(labelled, run, found)
    if labelled.label == BRUTE:
        return LabelCheck(labelled, run, warning=_doubt_about_brute(run))
    untried = sum(each.verdict is Verdict.SKIP and each.case.name in spared for each in run.cases)
    warning = expectations.thin_margin(labelled, run)
    return LabelCheck(labelled, run, warning=warning, untried=0 if labelled.stop_early else untried)


def _keeps_timing_out(results: Sequence[CaseResult]) -> bool:
    latest = [result.verdict for result in results[-BRUTE_PATIENCE:]]
    return latest.count(Verdict.TLE) == BRUTE_PATIENCE


def _after_case(
    problem: Problem,
    labelled: LabelledSolution,
    spared: dict[str, CaseResult],
    results: Sequence[CaseResult],
) -> bool:
    """Whether to stop. After a time-out that the label allows, the like cases are `spared`.

    They would only be more long waits. Smaller ones still run, and can show a wrong answer.
    """
    last = results[-1]
    if expectations.is_clearly_slow(last, problem.limits.cpu_seconds, problem.margins):
        size = last.case.input.stat().st_size
        for case in problem.cases:
            alike = not case.fault and 2 * case.input.stat().st_size >= size
            if alike and _needs_no_result(problem, labelled, case, results):
                spared[case.name] = CaseResult(case, Verdict.SKIP)
    return _label_is_settled(problem, labelled, results)


def _needs_no_result(
    problem: Problem, labelled: LabelledSolution, case: Case, results: Sequence[CaseResult]
) -> bool:
    """Whether neither the score nor the label asks for it, now that the last case has timed out."""
    lost = (group.name for group in problem.groups if group.scoring != "sum")
    if problem.groups and not (case.group == results[-1].case.group and case.group in lost):
        return False
    if not expectations.may_time_out(labelled, case.name):
        return False
    for rule in labelled.expectations:
        verdicts = {each.verdict for each in results if matches(rule.cases, each.case.name)}
        still_wanted = rule.message or (rule.required and rule.required.isdisjoint(verdicts))
        if still_wanted and matches(rule.cases, case.name):
            return False
    return True


def _label_is_settled(
    problem: Problem, labelled: LabelledSolution, results: Sequence[CaseResult]
) -> bool:
    last = results[-1]
    if last.verdict is Verdict.TLE and not expectations.may_time_out(labelled, last.case.name):
        return True  # it has gone against its label, and each further time-out is a long wait
    if problem.groups or not expectations.is_decisive(labelled, last):
        return False
    clear = expectations.is_clearly_slow(last, problem.limits.cpu_seconds, problem.margins)
    return clear or last.verdict is not Verdict.TLE


def _doubt_about_brute(run: RunResult) -> str:
    for result in run.cases:
        if result.verdict is Verdict.RE:
            return f"crashes on {result.case.name}: {result.message}"
    confirmed = any(result.verdict is Verdict.AC for result in run.cases)
    return "" if confirmed else "finishes no case in time"
