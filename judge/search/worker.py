"""A worker process. It runs one lane, and tells the search what comes of it."""

from time import monotonic
from typing import NamedTuple

from judge.engine.session import Session, SessionRecipe
from judge.errors import JudgeError, describe_error
from judge.execution.build import Builds
from judge.execution.crew import Link
from judge.search.brief import Brief
from judge.search.lane import Experience, Lane
from judge.search.providers import Share
from judge.search.trying import Trier

_REPORT_SECONDS = 0.05


class Assignment(NamedTuple):
    brief: Brief
    builds: Builds  # so that every worker runs the very same programs
    session: SessionRecipe
    share: Share
    experience: Experience
    runs: float


class Finished(NamedTuple):
    is_exhausted: bool = False  # the lane has no more inputs; or else it has done its runs
    error: str = ""


def serve(link: Link) -> None:
    assignment: Assignment = link.receive()
    try:
        session = assignment.session.open()
        link.end_with_the_judge(session.runner.close)
        session.builder.adopt(assignment.builds)
        link.send(_run_lane(session, assignment, link))
    except (JudgeError, OSError, MemoryError) as error:
        link.send(Finished(error=describe_error(error)))


def _run_lane(session: Session, assignment: Assignment, link: Link) -> Finished:
    trier = Trier(session, assignment.brief)
    lane = Lane(trier, assignment.share, assignment.experience, is_opening=False)
    reported = 0.0
    while lane.tally.runs < assignment.runs and not lane.is_finished:
        news = lane.step()
        if news or monotonic() > reported + _REPORT_SECONDS:
            link.send(lane.tally)
            reported = monotonic()
        if news:
            link.send(news)
    link.send(lane.tally)
    return Finished(lane.is_finished)
