"""`judge run`: solutions on their cases. `add`, `submit`, watch and pytest judge through it too."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from judge.checking.highlights import MOST_DETAILED_RUNS, highlights
from judge.commands.selection import Selection, load_targets
from judge.engine.building import start_building
from judge.engine.run import Plan, at_first_failure, judge_run, not_run
from judge.engine.session import Session
from judge.errors import JudgeError, suggestion
from judge.model import Case, CaseResult, RunResult, Target, Verdict
from judge.problems.names import select_cases

SubCases = Literal["all", "highlights"]
"""For which failures the failing sub-case is looked for. Each search takes several more runs."""


class RunOptions(NamedTuple):
    selection: Selection
    cases: tuple[str, ...] = ()  # names, folders or globs; none means all
    fail_fast: bool = False
    subcases: SubCases = "highlights"
    verbose: bool = False
    input: Path | None = None  # to run on instead of the cases; it has no answer


class PlannedRun(NamedTuple):
    target: Target
    plan: Plan


class RunsPlanned(NamedTuple):
    runs: Sequence[PlannedRun]


class RunsFinished(NamedTuple):
    """Unlike the results that came before, these have their failures explained."""

    runs: Sequence[RunResult]


def run(session: Session, options: RunOptions) -> list[RunResult]:
    return judge_all(session, plan_runs(session, options), options.subcases)


def plan_runs(session: Session, options: RunOptions) -> list[PlannedRun]:
    targets = load_targets(session, options.selection)
    if options.input:
        return [PlannedRun(target, _plan_for_input(target, options.input)) for target in targets]
    plan = Plan((), at_first_failure if options.fail_fast else None, verbose=options.verbose)
    if not options.cases:
        return [PlannedRun(each, plan._replace(cases=each.problem.cases)) for each in targets]
    planned = [
        PlannedRun(target, plan._replace(cases=cases, scored=False))
        for target in targets
        if (cases := select_cases(target.problem.cases, options.cases))
    ]
    if not planned:
        hint = suggestion(options.cases[0], (case.name for case in targets[0].problem.cases))
        raise JudgeError(f"no case matches '{' or '.join(options.cases)}'{hint}")
    return planned


def judge_all(
    session: Session, planned: Sequence[PlannedRun], subcases: SubCases = "highlights"
) -> list[RunResult]:
    """A plan that stops at a failure stops the runs after it too."""
    if planned and planned[0].plan.cases:  # a report can then load while the compiler works
        start_building(session, planned[0].target)
    session.emit(RunsPlanned(planned))
    runs: list[RunResult] = []
    failures = 0
    for target, plan in planned:
        if failures and plan.stop is at_first_failure:
            result = not_run(target, plan, Verdict.SKIP)
        else:
            result = judge_run(session, target, plan)
        failures += result.verdict.failed
        session.emit(result)  # before the explanations, which take more runs
        shown = (
            highlights(result, alone=len(planned) == 1) if failures <= MOST_DETAILED_RUNS else []
        )
        fresh = [each for each in shown if each.case.name not in plan.known]
        result = _explained(session, target, result, fresh, subcases)
        runs.append(result)
    session.emit(RunsFinished(runs))
    return runs


def exit_status(runs: Sequence[RunResult]) -> int:
    if any(run.unsound for run in runs):
        return 2
    return 0 if all(run.ok for run in runs) else 1


def _plan_for_input(target: Target, given: Path) -> Plan:
    """Only an interactor can tell whether an output is right without an answer."""
    interactive = bool(target.problem.interactor)
    return Plan((Case(given.name, given),), scored=False, checked=interactive, verbose=True)


def _explained(
    session: Session, target: Target, run: RunResult, shown: list[CaseResult], subcases: SubCases
) -> RunResult:
    """With the line of each crash that is `shown`, and with the failing sub-cases."""
    if not (shown or (subcases == "all" and run.verdict.failed)):
        return run
    from judge.engine.sanitizing import with_crash_explained
    from judge.search.subcases import with_subcase

    names = {result.case.name for result in shown}
    cases = []
    for result in run.cases:
        if result.case.name in names:
            result = with_crash_explained(session, target, result)
        if result.case.name in names or subcases == "all":
            result = with_subcase(session, target, result)
        cases.append(result)
    return run._replace(cases=tuple(cases))
