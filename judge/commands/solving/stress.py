"""`judge stress`: find an input that breaks a solution, shrink it, and keep it."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from judge.commands.solving.search_setup import Drafted, reference_for, with_draft
from judge.commands.solving.shrink import SearchOptions, search_target, show_shrunk, shrunk
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.model import MIB, Target, Verdict
from judge.search import peers, vetting
from judge.search.brief import Brief
from judge.search.events import FailureChosen, Replayable, SearchStarted, Settled, Unverified
from judge.search.examples.offering import Corrector, Examples
from judge.search.finding import Find
from judge.search.hunt import Hunt, prepared
from judge.search.judging import OVER_LIMIT, WRONG_OUTPUT
from judge.search.largest import judge_largest
from judge.search.saving import save
from judge.search.shrinking import reducing
from judge.search.trying import Trier
from judge.statements.describing import Described

SECONDS = 60.0
_ASSUMED_MEMORY = 1024 * MIB  # where no limit is given; many judges allow this much
_PYPY = "this ran under CPython; if you submit to PyPy, search again with --language pypy"
_CLOCK_SEEDED = (
    "the generator prints another input for the same seed, so this search cannot be replayed; "
    "it should take its randomness from the seed that it is given"
)
_LEAST_SHRINKING = 3.0  # seconds
_LONG = 100_000  # characters; each try would take a time limit, and the result would be long too
_SLOW = 1000  # the same, for the time limit itself
_SHORT = 300  # characters; such a sample is shown as it is, since it is surely valid

Ruling = Literal["solution", "peers"]


class StressOptions(NamedTuple):
    search: SearchOptions
    generator: Path | None = None
    seed: int | None = None
    runs: int | None = None
    largest: bool = False
    statement: str | None = None  # a file, a URL or `-`
    generator_args: tuple[str, ...] = ()
    peers: tuple[Path, ...] = ()
    arbiter: Callable[[], Ruling | None] | None = None  # asks the user whose output is right
    corrector: Corrector | None = None  # asks the user which example is wrong


def stress(session: Session, options: StressOptions) -> Find | None:
    """The failure, if one was found. A dispute that nobody settles is shown, but is not one."""
    target, drafted = _with_inputs(session, search_target(session, options.search), options)
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if options.seed is None else options.seed
    reference = reference_for(target)
    session.emit(SearchStarted("stress", target, reference, seed, options.peers))
    if reference and reference.resolve() == target.solution.resolve():
        session.emit(
            Notice("the solution is its own reference, so no answer can differ", "caution")
        )
    if drafted:
        session.emit(Drafted(drafted))
    voices = peers.as_voices(peers.admitted(session, target, options.peers))
    for voice in voices:
        if len(voice) > 1:
            names = " and ".join(peer.name for peer in voice)
            session.emit(Notice(f"{names} are near copies, so they count as one voice"))
    brief = Brief(target, reference, voices, seed, options.generator_args, drafted is not None)
    trier = prepared(session, brief)
    seconds = options.search.seconds or (None if options.runs else SECONDS)
    examples = None if options.largest or target.problem.interactor else Examples(trier, seconds)
    if seconds and examples and not trier.judge.can_check:
        seconds -= examples.seconds
    hunt = Hunt(trier, options.runs, seconds)
    find = _among_largest(trier) if options.largest else hunt.search()
    if not find:
        session.emit(Unverified(trier.unread, found=False))
        return (
            _by_hand(trier, examples, options) if examples and not hunt.progress.compared else None
        )
    replay = _replay_flags(options, hunt, find, session, seed)
    seconds_left = max((seconds or reducing.SECONDS) - hunt.progress.seconds, _LEAST_SHRINKING)
    try:
        return _keep(trier, find, options, seconds_left, hunt.progress.runs)
    finally:
        session.emit(Replayable(replay) if replay else Notice(_CLOCK_SEEDED, "caution"))


def _with_inputs(
    session: Session, target: Target, options: StressOptions
) -> tuple[Target, Described | None]:
    """A flag outranks the problem's files."""
    problem, drafted = target.problem, None
    by_flag = options.search.description or options.statement
    generator = options.generator or (None if by_flag else problem.generator)
    generator = None if options.largest else generator
    if options.generator_args and not (generator or options.largest):
        raise JudgeError("--generator-args needs a generator; give --generator FILE")
    wanted = not options.search.description and bool(options.statement or not problem.description)
    if options.statement or (wanted and (problem.statement or not generator)):
        selection = options.search.selection
        target, described = with_draft(session, target, options.statement, selection, wanted=wanted)
        drafted = described if described.code else None
        if generator and described.source == "samples":  # the generator knows better than a guess
            target, drafted = (
                target._replace(problem=target.problem._replace(description=None)),
                None,
            )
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
    limits = target.problem.limits
    if "memory_limit" not in limits.stated:
        limits = limits._replace(memory_bytes=max(limits.memory_bytes, _ASSUMED_MEMORY))
    problem = target.problem._replace(generator=generator, limits=limits)
    return target._replace(problem=problem), drafted


def _among_largest(trier: Trier) -> Find | None:
    vetting.require_right_on_samples(trier)
    find = judge_largest(trier)
    return find and vetting.with_doubts(trier, find)


def _by_hand(trier: Trier, examples: Examples, options: StressOptions) -> Find | None:
    session = trier.judge.session
    if find := examples.offer(options.corrector):
        session.emit(FailureChosen(vetting.with_line_named(trier, find), "a tiny input", find))
        session.emit(Unverified(find.unread, found=True, doubts=find.doubts))
        save(session, trier.judge.target, find, options.search.output)
    return find


def _keep(
    trier: Trier, find: Find, options: StressOptions, seconds: float, effort: int
) -> Find | None:
    """Whatever cuts this short, the best so far is shown and saved first."""
    session, stopped_by = trier.judge.session, None
    if title := _reason_to_leave_whole(trier, find, options):
        session.emit(FailureChosen(vetting.with_line_named(trier, find), title, find))
    else:
        reducer = reducing.Reducer(
            trier, find.judged.text, min(seconds, reducing.SECONDS), _LEAST_SHRINKING
        )
        reducer.begin_with(find)
        stopped_by = shrunk(reducer, effort)
        find = vetting.with_reference_checked(trier, reducer.find or find)
        show_shrunk(trier, reducer, find, is_cut_short=stopped_by is not None)
    ruling = None
    try:
        session.emit(Unverified(find.unread, found=True, doubts=find.doubts))
        if find.opinion and options.arbiter and not stopped_by and (ruling := options.arbiter()):
            answer = find.judged.output if ruling == "solution" else find.opinion.output
            judged = find.judged._replace(answer=answer)
            find = find._replace(judged=judged, certainty="proved", unread=(), doubts=())
            session.emit(Settled(is_solution_right=ruling == "solution"))
    finally:
        save(session, trier.judge.target, find, options.search.output)
    if stopped_by:
        raise stopped_by
    is_cpython = trier.judge.built.program.language.name == "python"
    if find.verdict is Verdict.TLE and is_cpython and not find.doubts:
        session.emit(Notice(_PYPY))
    return None if find.certainty == "disputed" or ruling == "solution" else find


def _reason_to_leave_whole(trier: Trier, find: Find, options: StressOptions) -> str:
    length = len(find.judged.text)
    long = _SLOW if find.verdict is Verdict.TLE else _LONG
    if find.verdict in OVER_LIMIT and (options.largest or length > long):
        return "a large input"
    can_shrink = trier.judge.can_check or find.verdict not in WRONG_OUTPUT
    return "a sample" if find.is_sample and (length <= _SHORT or not can_shrink) else ""


def _replay_flags(
    options: StressOptions, hunt: Hunt, find: Find, session: Session, seed: int
) -> dict[str, object] | None:
    """None if the same flags would give other inputs."""
    if find.generator_seed is not None and not hunt.repeats_its_inputs(find.generator_seed):
        return None
    is_late = hunt.has_used_workers and find.generator_seed is None
    return {
        "brute": options.search.brute,
        "peer": list(options.peers),
        "description": options.search.description,
        "statement": options.statement,
        "generator": options.generator,
        "generator_args": options.generator_args or None,
        "max": options.largest,
        "seed": seed if find.generator_seed is None else find.generator_seed,
        "jobs": session.jobs if is_late else None,
        "seconds": round(3 * hunt.progress.seconds)
        if hunt.progress.seconds > SECONDS / 3
        else None,
    }
