"""`judge stress`: find an input that breaks a solution, shrink it, and keep it."""

from judge.asking.weighing import Outvoted
from judge.commands.solving.shrink import show_shrunk, shrunk
from judge.commands.solving.stress_setup import StressOptions, Weigh, briefed
from judge.engine.session import Session
from judge.events import Notice
from judge.model import Verdict
from judge.search import vetting
from judge.search.events import FailureChosen, Replayable, Settled, Unverified
from judge.search.examples.offering import Examples
from judge.search.finding import Find
from judge.search.hunt import Hunt, prepared
from judge.search.judging import OVER_LIMIT, WRONG_OUTPUT
from judge.search.largest import judge_largest
from judge.search.saving import save
from judge.search.shrinking import reducing
from judge.search.trying import Trier

SECONDS = 60.0
_PYPY = "this ran under CPython; if you submit to PyPy, search again with --language pypy"
_CLOCK_SEEDED = (
    "the generator prints another input for the same seed, so this search cannot be replayed; "
    "it should take its randomness from the seed that it is given"
)
_LEAST_SHRINKING = 3.0  # seconds
_LONG = 100_000  # characters; each try would take a time limit, and the result would be long too
_SLOW = 1000  # the same, for the time limit itself
_SHORT = 300  # characters; such a sample is shown as it is, since it is surely valid


def stress(session: Session, options: StressOptions) -> Find | None:
    """The failure, if one was found. A dispute that nobody settles is shown, but is not one."""
    brief, weigh = briefed(session, options)
    seconds = options.search.seconds or (None if options.runs else SECONDS)
    while True:
        try:
            return _search(prepared(session, brief), options, seconds, weigh)
        except Outvoted as outvoted:
            brief = outvoted.brief


def _search(
    trier: Trier, options: StressOptions, seconds: float | None, weigh: Weigh
) -> Find | None:
    session, is_interactive = trier.judge.session, trier.judge.problem.interactor
    examples = None if options.largest or is_interactive else Examples(trier, seconds)
    if seconds and examples and not trier.judge.can_check:
        seconds -= examples.seconds
    hunt = Hunt(trier, options.runs, seconds)
    find = _among_largest(trier) if options.largest else hunt.search()
    if not find:
        session.emit(Unverified(trier.unread, found=False))
        if examples and not hunt.progress.compared:
            return _by_hand(trier, examples, options, weigh)
        return None
    replay = _replay_flags(options, hunt, find, session, trier.brief.seed)
    seconds_left = max((seconds or reducing.SECONDS) - hunt.progress.seconds, _LEAST_SHRINKING)
    find, stopped_by = _shown(trier, find, options, weigh, seconds_left, hunt.progress.runs)
    try:
        kept = _keep(trier, find, options, stopped_by)
    finally:
        session.emit(Replayable(replay) if replay else Notice(_CLOCK_SEEDED, "caution"))
    is_beside_the_point = not find.is_verified and len(find.judged.text) > _SLOW
    if examples and is_beside_the_point and not hunt.progress.compared:
        return _by_hand(trier, examples, options, weigh) or kept
    return kept


def _among_largest(trier: Trier) -> Find | None:
    vetting.require_right_on_samples(trier)
    find = judge_largest(trier)
    return find and vetting.with_doubts(trier, find)


def _by_hand(trier: Trier, examples: Examples, options: StressOptions, weigh: Weigh) -> Find | None:
    session = trier.judge.session
    if find := examples.offer(options.corrector):
        if find.verdict not in WRONG_OUTPUT:  # or the user has seen the input, and has ruled
            find = weigh(trier.brief, find, True)
        session.emit(FailureChosen(vetting.with_line_named(trier, find), "a tiny input", find))
        session.emit(Unverified(find.unread, found=True, doubts=find.doubts))
        save(session, trier.judge.target, find, options.search.output)
    return None if find and find.certainty == "disputed" else find


def _shown(
    trier: Trier, find: Find, options: StressOptions, weigh: Weigh, seconds: float, effort: int
) -> tuple[Find, BaseException | None]:
    """The find at its smallest, and whatever cut the shrinking short."""
    if title := _reason_to_leave_whole(trier, find, options):
        find = weigh(trier.brief, find, True)
        trier.judge.session.emit(FailureChosen(vetting.with_line_named(trier, find), title, find))
        return find, None
    reducer = reducing.Reducer(
        trier, find.judged.text, min(seconds, reducing.SECONDS), _LEAST_SHRINKING
    )
    reducer.begin_with(find)
    stopped_by = shrunk(reducer, effort)
    find = vetting.with_reference_checked(trier, reducer.find or find)
    find = weigh(trier.brief, find, not stopped_by)
    show_shrunk(trier, reducer, find, is_cut_short=stopped_by is not None)
    return find, stopped_by


def _keep(
    trier: Trier, find: Find, options: StressOptions, stopped_by: BaseException | None
) -> Find | None:
    """The best so far is saved before `stopped_by` is raised."""
    session, ruling = trier.judge.session, None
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
        "ask": options.ask,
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
