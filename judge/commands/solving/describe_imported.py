"""Describing a problem unasked, once it is saved. A failure here costs only the description."""

import time
from contextlib import suppress
from typing import NamedTuple

from judge.commands.solving.describe import Kept, Place, keep, own_statement
from judge.commands.solving.statement_source import load_statement
from judge.errors import JudgeError, describe_error
from judge.events import Listener, Notice
from judge.inputs.files import read_input
from judge.model import MIB
from judge.problems.workspace import Workspace
from judge.search.samples import samples_of
from judge.statements.describing import describe
from judge.statements.document import Statement

_PAUSE_SECONDS = 0.5  # between two requests for pages
_LARGEST_PACKAGE = 2 * MIB  # of inputs, all of which a package's description must accept


class Learnt(NamedTuple):
    problem_id: str
    kept: Kept


class Learner:
    """It writes no description that is only a guess, since input.py also validates new cases."""

    def __init__(self, workspace: Workspace, emit: Listener) -> None:
        self._workspace, self._emit = workspace, emit
        self._next_request = 0.0
        self._refusing: set[str] = set()  # judges, by their origin

    def of_remote(self, problem_id: str) -> None:
        try:
            self._of_remote(self._place(problem_id))
        except (JudgeError, OSError) as error:
            reason = describe_error(error).partition("\n")[0]
            advice = f"`judge describe {problem_id} --statement FILE` reads a saved page"
            self._emit(Notice(f"{problem_id}: no description: {reason}; {advice}"))

    def of_package(self, problem_id: str) -> None:
        with suppress(JudgeError, OSError):
            self._of_package(self._place(problem_id))

    def _of_package(self, place: Place) -> None:
        """A package has its own samples and rules, so it gets only the description."""
        inputs = [case.input for case in place.problem.cases if not case.fault]
        if place.problem.description or sum(p.stat().st_size for p in inputs) > _LARGEST_PACKAGE:
            return
        if statement := own_statement(place.problem, self._emit):
            described = describe(statement, list(map(read_input, inputs)))
            if described.description:
                kept = keep(place, described._replace(settings={}, examples=()), None)
                self._emit(Learnt(place.problem.id, kept))

    def _place(self, problem_id: str) -> Place:
        return Place(self._workspace.load(problem_id), self._workspace.problem_folder(problem_id))

    def _fetched(self, url: str) -> Statement | None:
        """A judge that has refused once is not asked again, so the user hears of it once."""
        from judge.sites.http.addresses import parse_address
        from judge.sites.http.errors import Refused
        from judge.sites.importing.pages import is_known_judge

        if not is_known_judge(url) or parse_address(url).origin in self._refusing:
            return None
        time.sleep(max(0, self._next_request - time.monotonic()))
        try:
            return load_statement(url)
        except Refused:
            self._refusing.add(parse_address(url).origin)
            raise
        finally:
            self._next_request = time.monotonic() + _PAUSE_SECONDS

    def _of_remote(self, place: Place) -> None:
        problem = place.problem
        if problem.description:
            return
        statement = own_statement(problem, self._emit)
        if not (statement and statement.has_sections):
            statement = self._fetched(problem.url)
        if not statement:
            return
        described = describe(statement, [sample.input for sample in samples_of(problem)])
        if problem.cases:  # the judge's own copies are exact
            described = described._replace(examples=())
        self._emit(Learnt(problem.id, keep(place, described, statement)))
