"""From the flags of `judge stress` to the brief of a search: its inputs, judges and peers."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from judge.asking.author import Author
from judge.asking.completing import Completer
from judge.asking.consent import Confirm
from judge.asking.weighing import Scales
from judge.commands.solving.describe import own_statement
from judge.commands.solving.search_setup import Drafted, reference_for, with_statement
from judge.commands.solving.shrink import SearchOptions, search_target
from judge.commands.solving.statement_source import load_statement
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.model import MIB, Problem, Target
from judge.search import peers
from judge.search.brief import Brief
from judge.search.events import SearchStarted
from judge.search.examples.offering import Corrector
from judge.statements.describing import Described
from judge.statements.document import Statement

_ASSUMED_MEMORY = 1024 * MIB  # where no limit is given; many judges allow this much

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
    ask: bool = False
    confirm: Confirm | None = None


def briefed(session: Session, options: StressOptions) -> tuple[Brief, Scales | None]:
    """A flag outranks the problem's files. With --ask, a find must be weighed."""
    target = _with_generator(search_target(session, options.search), options)
    given = load_statement(options.statement) if options.statement else None
    problem = target.problem
    wanted = not options.search.description and bool(given or not problem.description)
    described, completer = Described(), None
    if given or options.ask or (wanted and (problem.statement or not problem.generator)):
        selection = options.search.selection
        target, described = with_statement(session, target, given, selection, wanted=wanted)
    if problem.generator and described.source == "samples":  # it knows better than a guess
        target, described = _changed(target, description=None), Described()
    if "memory_limit" not in (limits := target.problem.limits).stated:
        limits = limits._replace(memory_bytes=max(limits.memory_bytes, _ASSUMED_MEMORY))
    target = _changed(target, generator=problem.generator, limits=limits)
    reference = reference_for(target)
    if options.ask:
        completer = Completer(session, _author(session, target, given, options), described)
        may_describe = wanted and not problem.generator
        target = completer.completed(
            target, may_describe=may_describe, has_reference=bool(reference)
        )
        if "description" in completer.supplied:
            described = described._replace(code=None, source="statement")
    _require_enough(target.problem, described, options, has_bounds=bool(problem.description))

    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if options.seed is None else options.seed
    supplied = completer.supplied if completer else {}
    written = [supplied["brute"]] if "brute" in supplied else []
    session.emit(SearchStarted("stress", target, reference, seed, (*options.peers, *written)))
    if reference and reference.resolve() == target.solution.resolve():
        session.emit(
            Notice("the solution is its own reference, so no answer can differ", "caution")
        )
    if described.code:
        session.emit(Drafted(described))
    voices = peers.as_voices([*peers.admitted(session, target, options.peers), *written])
    for voice in voices:
        if len(voice) > 1:
            names = " and ".join(peer.name for peer in voice)
            session.emit(Notice(f"{names} are near copies, so they count as one voice"))
    by_model = tuple(role for role in supplied if role != "brute")
    is_drafted = bool(described.source)
    brief = Brief(target, reference, voices, seed, options.generator_args, is_drafted, by_model)
    return brief, Scales(completer) if completer else None


def _with_generator(target: Target, options: StressOptions) -> Target:
    by_flag = options.search.description or options.statement
    generator = options.generator or (None if by_flag else target.problem.generator)
    if options.generator_args and not (generator or options.largest):
        raise JudgeError("--generator-args needs a generator; give --generator FILE")
    return _changed(target, generator=None if options.largest else generator)


def _author(
    session: Session, target: Target, given: Statement | None, options: StressOptions
) -> Author:
    problem = target.problem
    statement = given or own_statement(problem, lambda said_already: None)
    if not statement:
        raise JudgeError(f"{problem.id}: --ask needs the statement; give --statement FILE")
    sources = (options.statement or "", problem.url, str(problem.statement or ""))
    return Author(session, target, statement.markdown, sources, options.confirm)


def _require_enough(
    problem: Problem, described: Described, options: StressOptions, *, has_bounds: bool
) -> None:
    if described.interactive and not problem.interactor:
        raise JudgeError(
            f"{problem.id} is interactive, so a search needs an --interactor FILE"
            + ("" if options.ask else ", or --ask")
        )
    if options.largest and not (has_bounds or described.source == "statement"):
        raise JudgeError(
            f"{problem.id}: --max needs the bounds; give --statement FILE, or write an input.py"
        )
    if not (problem.generator or problem.description):
        why = described.failure and f"the statement could not be read: {described.failure}; "
        raise JudgeError(
            f"{problem.id}: no inputs to try; {why}"
            "give --statement FILE, --description FILE or --generator FILE"
        )


def _changed(target: Target, **fields: Any) -> Target:
    return target._replace(problem=target.problem._replace(**fields))
