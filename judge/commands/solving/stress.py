"""`judge stress`: find an input that breaks a solution, shrink it, and keep it."""

from judge.asking.weighing import Outvoted, Scales
from judge.commands.solving.shrink import show_shrunk, shrunk
from judge.commands.solving.stress_setup import StressOptions, briefed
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
    brief, scales = briefed(session, options)
    while True:
        try:
            return _Search(prepared(session, brief), options, scales).run()
        except Outvoted as outvoted:
            brief = outvoted.brief


class _Search:
    def __init__(self, trier: Trier, options: StressOptions, scales: Scales | None) -> None:
        self._trier, self._options, self._scales = trier, options, scales
        self._session = trier.judge.session

    def run(self) -> Find | None:
        trier, options = self._trier, self._options
        seconds = options.search.seconds or (None if options.runs else SECONDS)
        has_examples = not (options.largest or trier.judge.problem.interactor)
        examples = Examples(trier, seconds) if has_examples else None
        if seconds and examples and not trier.judge.can_check:
            seconds -= examples.seconds
        hunt = Hunt(trier, options.runs, seconds)
        find = judge_largest(trier) if options.largest else hunt.search()
        failure = self._follow_up(find, hunt, seconds) if find else None
        if not find:
            self._session.emit(Unverified(trier.unread))
        is_telling = find and (find.is_verified or len(find.judged.text) <= _SLOW)
        if examples and not (is_telling or hunt.progress.compared):
            return self._by_hand(examples) or failure
        return failure

    def _follow_up(self, find: Find, hunt: Hunt, seconds: float | None) -> Find | None:
        """Shrink, show and keep it. What cuts the shrinking short is raised only after that."""
        replay, stopped_by = self._replay_flags(hunt, find), None
        if title := self._reason_to_leave_whole(find):
            find = self._weighed(find)
            self._show_whole(find, title)
        else:
            left = (seconds or reducing.SECONDS) - hunt.progress.seconds
            left = min(max(left, _LEAST_SHRINKING), reducing.SECONDS)
            reducer = reducing.Reducer(self._trier, find.judged.text, left, _LEAST_SHRINKING)
            reducer.begin_with(find)
            stopped_by = shrunk(reducer, hunt.progress.runs)
            find = vetting.with_reference_checked(self._trier, reducer.find or find)
            find = self._weighed(find, may_ask=not stopped_by)
            show_shrunk(self._trier, reducer, find, is_cut_short=stopped_by is not None)
        try:
            return self._keep(find, stopped_by)
        finally:
            self._session.emit(Replayable(replay) if replay else Notice(_CLOCK_SEEDED, "caution"))

    def _by_hand(self, examples: Examples) -> Find | None:
        if not (find := examples.offer(self._options.corrector)):
            return None
        if find.verdict not in WRONG_OUTPUT:  # or the user has seen the input, and has ruled
            find = self._weighed(find)
        self._show_whole(find, "a tiny input")
        return self._keep(find, None)

    def _weighed(self, find: Find, *, may_ask: bool = True) -> Find:
        if self._scales:
            find = self._scales.weighed(self._trier.brief, find, may_ask)
        return vetting.with_peers_doubted(self._trier, find)

    def _show_whole(self, find: Find, title: str) -> None:
        self._session.emit(FailureChosen(vetting.with_line_named(self._trier, find), title, find))

    def _keep(self, find: Find, stopped_by: BaseException | None) -> Find | None:
        arbiter, ruling = self._options.arbiter, None
        try:
            if find.opinion and arbiter and not stopped_by and (ruling := arbiter()):
                answer = find.judged.output if ruling == "solution" else find.opinion.output
                judged = find.judged._replace(answer=answer)
                find = find._replace(judged=judged, certainty="proved", unread=(), doubts=())
                self._session.emit(Settled(is_solution_right=ruling == "solution"))
        finally:
            save(self._session, self._trier.judge.target, find, self._options.search.output)
        if stopped_by:
            raise stopped_by
        if vetting.is_slow_under_cpython(self._trier, find) and not find.doubts:
            self._session.emit(Notice(_PYPY))
        return None if find.certainty == "disputed" or ruling == "solution" else find

    def _reason_to_leave_whole(self, find: Find) -> str:
        length = len(find.judged.text)
        long = _SLOW if find.verdict is Verdict.TLE else _LONG
        if find.verdict in OVER_LIMIT and (self._options.largest or length > long):
            return "a large input"
        can_shrink = self._trier.judge.can_check or find.verdict not in WRONG_OUTPUT
        return "a sample" if find.is_sample and (length <= _SHORT or not can_shrink) else ""

    def _replay_flags(self, hunt: Hunt, find: Find) -> dict[str, object] | None:
        """None if the same flags would give other inputs."""
        options, seed, seconds = self._options, find.generator_seed, hunt.progress.seconds
        if seed is not None and not hunt.repeats_its_inputs(seed):
            return None
        return {
            "brute": options.search.brute,
            "peer": list(options.peers),
            "ask": options.ask,
            "description": options.search.description,
            "statement": options.statement,
            "generator": options.generator,
            "generator_args": options.generator_args or None,
            "max": options.largest,
            "seed": self._trier.brief.seed if seed is None else seed,
            "jobs": self._session.jobs if hunt.has_used_workers and seed is None else None,
            "seconds": round(3 * seconds) if seconds > SECONDS / 3 else None,
        }
