"""`judge score`: a scored problem over many seeds, beside the earlier attempts."""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.commands.selection import Selection, load_target
from judge.engine.building import BuiltTarget, build_target, start_building
from judge.engine.reference import patient_limits
from judge.engine.run import Plan, not_run, problem_warnings
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import BuildFinished, Event, Notice
from judge.execution.compilation import CompileError
from judge.files import chunks, clean_hash, shown, write_file
from judge.heuristic import seeds, tools
from judge.heuristic.attempts import (
    Attempt,
    Seed,
    attempt_folder,
    keep_attempt,
    load_attempts,
    read_sources,
)
from judge.heuristic.comparing import Bests, Duel, duel, last_rival
from judge.heuristic.objective import Objective, find_objective
from judge.heuristic.tools import Tools
from judge.model import Case, CaseResult, Limits, RunResult, Target, Verdict
from judge.problems.finds import folder_for_own_files
from judge.problems.names import own_folder, select_cases

_SeedJudge = Callable[[Session, BuiltTarget, Case, Path], CaseResult]


class ScoreOptions(NamedTuple):
    selection: Selection
    seeds: int | None = None
    patterns: tuple[str, ...] = ()
    tools: Path | None = None
    objective: str | None = None
    against: int | None = None
    note: str = ""


class ScoringStarted(NamedTuple):
    target: Target
    objective: Objective
    scorer: Path
    limits: Limits
    names: tuple[str, ...]  # of the seeds


class SeedScored(NamedTuple):
    result: CaseResult
    score: float | None
    best: float | None  # of the earlier attempts
    relative: float | None


class Scored(NamedTuple):
    attempt: Attempt
    seeds: tuple[SeedScored, ...]
    duel: Duel | None
    folder: Path | None  # where it is kept; an attempt that could not be judged is not
    outputs: Path

    @property
    def ok(self) -> bool:
        return all(seed.score is not None for seed in self.seeds)

    @property
    def unsound(self) -> bool:
        return any(seed.verdict is Verdict.JE for seed in self.attempt.seeds)


class Listed(NamedTuple):
    attempts: tuple[tuple[Attempt, float | None], ...]  # each with its mean relative score
    folder: Path
    ok: bool = True


class _Contest(NamedTuple):
    target: Target
    tools: Tools | None
    home: Path  # of our own files
    attempts: list[Attempt]


def score(session: Session, options: ScoreOptions) -> Scored | RunResult:
    """It emits what it returns: a RunResult if the solution does not compile."""
    contest = _contest(session, options)
    folder = contest.tools.folder.parent if contest.tools else contest.target.solution.parent
    objective = find_objective(options.objective, contest.target.problem, folder, contest.attempts)
    problem = contest.target.problem._replace(objective=objective.name)
    contest = contest._replace(target=contest.target._replace(problem=problem))
    outcome: Scored | RunResult
    try:
        outcome = _attempt(session, options, contest, objective)
    except CompileError as error:
        outcome = not_run(contest.target, Plan(()), Verdict.CE, error.output)
    session.emit(outcome)
    return outcome


def list_attempts(session: Session, options: ScoreOptions) -> Listed:
    target, _, home, attempts = _contest(session, options)
    if not attempts:
        raise JudgeError(f"{shown(target.solution)}: no attempt is kept yet")
    bests = Bests(attempts, options.objective or target.problem.objective or attempts[-1].objective)
    listed = Listed(
        tuple((each, bests.mean_relative(each)) for each in attempts), home / "attempts"
    )
    session.emit(listed)
    return listed


def _contest(session: Session, options: ScoreOptions) -> _Contest:
    """Every solution that uses the same tools shares one record of attempts."""
    target = load_target(session, options.selection)
    problem, found = target.problem, None
    if options.tools:
        if not (found := tools.tools_in(Path(os.path.abspath(options.tools)))):
            raise JudgeError(f"{shown(options.tools)}: it holds no vis and no tester")
    elif not (problem.checker or problem.interactor) and not (found := tools.tools_near(target)):
        raise JudgeError(
            f"{shown(target.solution)}: nothing gives it a score; unpack the contest's tools/ "
            "beside it, or pass --tools FOLDER or --checker FILE"
        )
    home = folder_for_own_files(target)
    if found:
        home = own_folder(found.folder.parent, found.folder.name)
        target = target._replace(problem=problem._replace(checker=None, interactor=None))
    return _Contest(target, found, home, load_attempts(home))


def _attempt(
    session: Session, options: ScoreOptions, contest: _Contest, objective: Objective
) -> Scored:
    target, _, home, earlier = contest
    chosen_rival = _numbered(earlier, options.against) if options.against else None
    start_building(session, target)
    scorer, judge = _scorer(session, contest)
    cases = _cases(session, options, contest)
    built, sources = _build(session, target)
    bests = Bests(earlier, objective.name)
    names = tuple(case.name for case in cases)
    session.emit(ScoringStarted(target, objective, scorer, built.limits, names))

    def work(case: Case) -> tuple[Seed, CaseResult]:
        output = session.scratch.path()
        result = judge(session, built, case, output)
        if output.exists():
            write_file(home / "out" / f"{case.name}.txt", chunks(output), replace=True)
            output.unlink()
        digest = "" if result.verdict is Verdict.JE else clean_hash(case.input).hex()[:16]
        return Seed(case.name, digest, result.verdict, seeds.score_of(result)), result

    kept, scored = [], []
    for seed, result in session.map(work, cases):
        best = bests.by_input.get(seed.input_hash)
        kept.append(seed)
        scored.append(
            SeedScored(result, seed.score, best, bests.relative(seed.input_hash, seed.score))
        )
        session.emit(scored[-1])
        if seed.verdict is Verdict.JE:
            break
    number, now = earlier[-1].number + 1 if earlier else 1, time.strftime("%Y-%m-%dT%H:%M:%S%z")
    attempt = Attempt(number, now, target.solution.name, options.note, objective.name, tuple(kept))
    outcome = Scored(attempt, tuple(scored), None, None, home / "out")
    if outcome.unsound:
        return outcome
    attempt = keep_attempt(home, attempt, sources)
    rival = chosen_rival or last_rival(attempt, earlier)
    return outcome._replace(
        attempt=attempt,
        duel=duel(attempt, rival) if rival else None,
        folder=attempt_folder(home, attempt.number),
    )


def _scorer(session: Session, contest: _Contest) -> tuple[Path, _SeedJudge]:
    if not contest.tools:
        helper = contest.target.problem.checker or contest.target.problem.interactor
        assert helper
        return helper, seeds.with_checker
    judge = seeds.with_tester if contest.tools.interactive else seeds.with_visualiser
    return contest.tools.scorer, partial(judge, tools.build_tool(session, contest.tools.scorer))


def _build(session: Session, target: Target) -> tuple[BuiltTarget, dict[Path, bytes]]:
    """The sources are read now, since the user goes on editing while the seeds run."""
    others: list[Path] = []

    def note_files(event: Event) -> None:
        if isinstance(event, BuildFinished) and event.source == target.solution:
            others.extend(event.files)

    session.listen(note_files)
    built = build_target(session, target)
    # These contests allow from 2 to 10 seconds and 1 GiB, so our usual limits would be a guess.
    limits, patient = built.limits, patient_limits(built.limits)
    if "time_limit" not in limits.stated:
        limits = limits._replace(cpu_seconds=patient.cpu_seconds)
    if "memory_limit" not in limits.stated:
        limits = limits._replace(memory_bytes=patient.memory_bytes)
    return built._replace(limits=limits), read_sources(target.solution, others)


def _cases(session: Session, options: ScoreOptions, contest: _Contest) -> tuple[Case, ...]:
    problem, home = contest.target.problem, contest.home / "in"
    if contest.tools and not options.selection.tests:
        patterns = [each.zfill(4) if each.isdecimal() else each for each in options.patterns]
        cases = _matching(tools.first_seeds(contest.tools, options.seeds, home), patterns)
        if missing := [case for case in cases if case.input.parent == home]:
            tools.generate(session, contest.tools, missing)
        return cases
    if len(problem.cases) < (options.seeds or 1):
        place, count = shown(problem.cases_folder or problem.id), len(problem.cases)
        raise JudgeError(f"{place}: too few inputs ({count}); add NAME.in files, or use judge gen")
    for warning in problem_warnings(problem):
        session.emit(Notice(warning, "warning"))
    return _matching(problem.cases[: options.seeds], options.patterns)


def _matching(cases: tuple[Case, ...], patterns: Sequence[str]) -> tuple[Case, ...]:
    for pattern in patterns:
        if not select_cases(cases, [pattern]):
            span = f"{cases[0].name} to {cases[-1].name}"
            raise JudgeError(f"no seed from {span} is called '{pattern}'; --seeds sets how many")
    return select_cases(cases, patterns) if patterns else cases


def _numbered(attempts: Sequence[Attempt], number: int) -> Attempt:
    for attempt in attempts:
        if attempt.number == number:
            return attempt
    raise JudgeError(f"there is no attempt {number}; --list shows those that are kept")
