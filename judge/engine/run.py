"""Judging a solution on many cases. A plan says which, and the problem itself never changes."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from judge.checking.scoring import first_failure, score_groups, unmet_requirement
from judge.engine.building import BuiltTarget, build_target
from judge.engine.case import judge_case
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import RunStarted
from judge.execution.compilation import CompileError
from judge.files import shown
from judge.model import Case, CaseResult, Limits, Problem, RunResult, Target, Verdict

StopRule = Callable[[Sequence[CaseResult]], bool]
"""Given the results so far, in the order in which they ran: is that enough?"""

LARGEST_USUAL_TOLERANCE = 0.1


class Plan(NamedTuple):
    cases: tuple[Case, ...]  # in the order to run them; a part of the problem gets no score
    stop: StopRule | None = None
    scored: bool = True  # if not, no case waits for the groups that its own requires
    limits: Limits | None = None  # in place of the problem's
    known: Mapping[str, CaseResult] = {}  # by name: results that need no new run
    checked: bool = True  # if not, an output is UNCHECKED, and a case needs no answer
    verbose: bool = False
    within_job: bool = False  # its caller is one of the jobs: one case at a time, and no events


def at_first_failure(results: Sequence[CaseResult]) -> bool:
    return results[-1].verdict.failed


def judge_run(session: Session, target: Target, plan: Plan) -> RunResult:
    """Emits RunStarted, then each CaseResult in the plan's order. The caller emits the result."""
    problem = target.problem
    emit = (lambda event: None) if plan.within_job else session.emit
    emit(RunStarted(target, len(plan.cases)))
    try:
        if not plan.cases:
            raise JudgeError(no_cases_message(problem, target.solution))
        built = build_target(session, target)
    except CompileError as error:
        return not_run(target, plan, Verdict.CE, error.output)
    except JudgeError as error:
        return not_run(target, plan, Verdict.JE, str(error))
    built = built._replace(limits=plan.limits or built.limits, verbose=plan.verbose)
    results: list[CaseResult] = []
    with closing(_results(session, built, plan)) as coming:
        for result in coming:
            results.append(result)
            emit(result)
            if plan.stop and plan.stop(results):
                break
    run = _summed_up(target, plan, results)
    return run._replace(limits=built.allowed, warnings=(*run.warnings, *built.program.warnings))


def not_run(target: Target, plan: Plan, verdict: Verdict, message: str = "") -> RunResult:
    return _summed_up(target, plan, [])._replace(verdict=verdict, message=message)


def no_cases_message(problem: Problem, solution: Path | None = None) -> str:
    from judge.execution.shell import typed_command

    place = shown(problem.cases_folder) if problem.cases_folder else problem.id
    files = "a file NAME.in" if problem.interactor else "a pair of files, NAME.in and NAME.out"
    name = typed_command([shown(solution) if solution else problem.id])
    return (
        f"{place}: no cases; a case is {files}\n"
        f"To paste a case:           judge add {name}\n"
        f"To use a folder or a zip:  judge run {name} --tests PATH\n"
        f"To type an input:          judge exec {name}"
    )


def problem_warnings(problem: Problem) -> tuple[str, ...]:
    comparison = problem.comparison
    tolerance = max(comparison.absolute_tolerance or 0, comparison.relative_tolerance or 0)
    if tolerance <= LARGEST_USUAL_TOLERANCE:
        return (*problem.left_out, *problem.warnings)
    doubt = f"a float tolerance of {tolerance:g} lets very wrong numbers pass; 1e-6 is usual"
    return (*problem.left_out, *problem.warnings, doubt)


class _Gate:
    """Skips a case once a group that it requires has failed."""

    def __init__(self, problem: Problem, plan: Plan) -> None:
        self._problem = problem
        self._active = plan.scored and any(group.requires for group in problem.groups)
        self._failed_groups: set[str] = set()

    def skipped(self, case: Case) -> CaseResult | None:
        unmet = self._active and unmet_requirement(case, self._problem, self._failed_groups)
        return CaseResult(case, Verdict.SKIP, f"needs {unmet}") if unmet else None

    def admit(self, result: CaseResult) -> CaseResult:
        result = self.skipped(result.case) or result
        if result.verdict.failed or (result.verdict is Verdict.SKIP and result.message):
            self._failed_groups.add(result.case.group)
        return result


def _results(session: Session, built: BuiltTarget, plan: Plan) -> Generator[CaseResult, None, None]:
    gate = _Gate(built.problem, plan)

    def work(case: Case) -> CaseResult:
        if settled := plan.known.get(case.name) or gate.skipped(case):
            return settled
        result = judge_case(session, built, case, check=plan.checked)
        if result.verdict is Verdict.AC and not plan.checked:
            return result._replace(verdict=Verdict.UNCHECKED)
        return result

    in_turn = (work(case) for case in plan.cases)
    with closing(in_turn if plan.within_job else session.map(work, plan.cases)) as results:
        yield from map(gate.admit, results)  # again, since the jobs run ahead of the gate


def _summed_up(target: Target, plan: Plan, results: list[CaseResult]) -> RunResult:
    """In the problem's own order, so that the order of running changes no verdict or score."""
    problem, gate = target.problem, _Gate(target.problem, plan)
    by_name = {case.name: CaseResult(case, Verdict.SKIP) for case in plan.cases}
    by_name |= {result.case.name: result for result in results}
    names = dict.fromkeys(case.name for case in (*problem.cases, *plan.cases))
    cases = tuple(gate.admit(by_name[name]) for name in names if name in by_name)
    whole = plan.scored and len(cases) == len(problem.cases)
    groups = score_groups(problem, cases) if whole else ()
    verdict = _verdict(cases)
    if verdict is Verdict.AC and whole and problem.left_out:
        verdict = Verdict.UNCHECKED
    warnings = (*problem_warnings(problem), *_hidden_failures(problem, cases))
    return RunResult(problem, target.solution, verdict, problem.limits, cases, groups, "", warnings)


def _verdict(results: Sequence[CaseResult]) -> Verdict:
    """To survive a case that has no answer proves nothing, and takes nothing from the others."""
    telling = [
        result
        for result in results
        if result.case.answer
        or not result.case.answer_optional
        or result.verdict is not Verdict.UNCHECKED
    ]
    return first_failure(telling or results)


def _hidden_failures(problem: Problem, results: Sequence[CaseResult]) -> tuple[str, ...]:
    """A source's name may be used again, and its user may not know of the cases kept for it."""
    folder = problem.own_folder
    own = [case.input for case in problem.cases if folder not in case.input.parents]
    for result in results:
        if folder and result.verdict.failed and folder in result.case.input.parents:
            if own and not _is_any_newer(own, result.case.input):
                continue  # it was found for these very cases
            return (
                f"the case {result.case.name} is kept in {shown(folder)}; "
                "if that is from another problem, delete the folder",
            )
    return ()


def _is_any_newer(files: Sequence[Path], than: Path) -> bool:
    return any(file.exists() and file.stat().st_mtime > than.stat().st_mtime for file in files)
