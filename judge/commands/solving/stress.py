"""`judge stress`: find an input that breaks a solution, shrink it, and keep it."""

import os
from pathlib import Path
from typing import NamedTuple

from judge.commands.solving.search_setup import Drafted, reference_for, with_draft
from judge.commands.solving.shrink import SearchOptions, search_target, shrink_and_keep
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.model import Target, Verdict
from judge.problems.config import with_inputs_beside
from judge.search.events import FailureChosen, Replayable, SearchStarted, Unverified
from judge.search.hunt import Find, Hunt
from judge.search.judging import OVER_LIMIT, WRONG_OUTPUT
from judge.search.saving import save
from judge.search.shrinking import oracle
from judge.statements.describing import Described

SECONDS = 60.0
_PYPY = "this ran under CPython; if you submit to PyPy, search again with --language pypy"
_LEAST_SHRINKING = 10.0  # seconds
_LONG = 100_000  # characters; each try would take a time limit, and the result would be long too
_SHORT = 300  # characters; such a sample is shown as it is, since it is surely valid


class StressOptions(NamedTuple):
    search: SearchOptions
    generator: Path | None = None
    seed: int | None = None
    runs: int | None = None
    largest: bool = False
    statement: str | None = None  # a file, a URL or `-`


def stress(session: Session, options: StressOptions) -> bool:
    """Whether a failure was found."""
    target, drafted = _with_inputs(session, search_target(session, options.search), options)
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if options.seed is None else options.seed
    reference = reference_for(target)
    hunt = Hunt(session, target, reference, seed, drafted=drafted is not None)
    session.emit(SearchStarted("stress", target, reference, seed))
    if reference and reference.resolve() == target.solution.resolve():
        session.emit(
            Notice("the solution is its own reference, so no answer can differ", "caution")
        )
    if drafted:
        session.emit(Drafted(drafted))
    seconds = options.search.seconds or (None if options.runs else SECONDS)
    find = hunt.among_largest() if options.largest else hunt.anywhere(options.runs, seconds)
    if not find:
        session.emit(Unverified(hunt.doubts, found=False))
        return False
    try:
        _keep(find, options)
    finally:
        session.emit(Unverified(() if _is_short_sample(find) else hunt.doubts, found=True))
        if reference is None and _may_pass_under_pypy(find):
            session.emit(Notice(_PYPY))
        session.emit(Replayable(_replay_flags(options, seed, find)))
    return True


def _with_inputs(
    session: Session, target: Target, options: StressOptions
) -> tuple[Target, Described | None]:
    """A flag outranks the problem's files, and a generator outranks a description."""
    problem, drafted = target.problem, None
    if not (options.generator or problem.description or problem.statement):
        problem = with_inputs_beside(problem, target.solution.parent)
        target = target._replace(problem=problem)
    by_flag = options.search.description or options.statement
    generator = options.generator or (None if by_flag else problem.generator)
    generator = None if options.largest else generator
    wanted = not options.search.description and bool(options.statement or not problem.description)
    if options.statement or (wanted and not generator):
        selection = options.search.selection
        target, described = with_draft(session, target, options.statement, selection, wanted=wanted)
        drafted = described if described.code else None
        if options.largest and not (problem.description or described.source == "statement"):
            raise JudgeError(
                f"{problem.id}: --max needs the bounds; give --statement FILE, or write an input.py"
            )
        if not (generator or target.problem.description):
            why = described.failure and f"the statement could not be read: {described.failure}; "
            raise JudgeError(
                f"{problem.id}: no inputs to try; {why}"
                "give --statement FILE, --description FILE or --generator FILE"
            )
    return target._replace(problem=target.problem._replace(generator=generator)), drafted


def _keep(find: Find, options: StressOptions) -> None:
    judge, failure, output = find.judge, find.failure, options.search.output
    verdict = failure.result.verdict
    is_large = verdict in OVER_LIMIT and (options.largest or len(failure.text) > _LONG)
    can_shrink = judge.can_check or verdict not in WRONG_OUTPUT
    if is_large or _is_short_sample(find) or (find.is_sample and not can_shrink):
        title = "a large input" if is_large else "a sample"
        judge.session.emit(FailureChosen(failure.result, title))
        save(judge, failure, output)
        return
    seconds = max(options.search.seconds or oracle.SECONDS, _LEAST_SHRINKING)
    shrinker = oracle.FailureOracle(judge, failure.text, min(seconds, oracle.SECONDS))
    shrinker.begin_with(failure)
    shrink_and_keep(judge, shrinker, output, find.runs)


def _may_pass_under_pypy(find: Find) -> bool:
    language = find.judge.built.program.language
    return find.failure.result.verdict is Verdict.TLE and language.name == "python"


def _is_short_sample(find: Find) -> bool:
    return find.is_sample and len(find.failure.text) <= _SHORT


def _replay_flags(options: StressOptions, seed: int, find: Find) -> dict[str, object]:
    return {
        "brute": options.search.brute,
        "description": options.search.description,
        "statement": options.statement,
        "generator": options.generator,
        "max": options.largest,
        "seed": seed,
        "runs": 2 * find.runs if find.seconds > SECONDS / 4 else None,
    }
