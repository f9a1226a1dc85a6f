"""Running the solution on a tiny input, and seeing which places of it are reached."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from judge.engine.building import build_solution, start_building
from judge.errors import JudgeError
from judge.execution.executors import Executor, tracing
from judge.execution.executors.choosing import open_executor
from judge.inputs.files import decoded, encoded
from judge.model import Target
from judge.search.examples import Example
from judge.search.trying import Trier

_SECONDS = 0.5  # for one run


class Behaviour(NamedTuple):
    output: str
    places: dict[str, int]  # how often each was reached; empty where that cannot be seen


class Watcher:
    """Make it early: C and C++ are built once more, in the background, if a job is free."""

    def __init__(self, trier: Trier) -> None:
        self._judge = judge = trier.quick or trier.judge
        self._counting: Target | None = None
        session, target, program = judge.session, judge.target, judge.built.program
        if trier.quick and not judge.can_check and tracing.can_be_instrumented(program):
            with suppress(JudgeError):  # the outputs alone will do
                options = tracing.instrumented(program, target.options, session.builder)
                self._counting = target._replace(options=options)
                start_building(session, self._counting)

    def watch(self, text: str) -> Behaviour | None:
        """None if the solution fails on it."""
        if self._traced:
            execution, printed = self._traced.run(encoded(text), _SECONDS)
            if not (execution.exit_code or execution.stopped):
                return Behaviour(decoded(printed), tracing.places_reached(execution))
        return self._untraced(text)

    def confirmed(self, example: Example) -> Example | None:
        """With undefined behaviour, the build that counts may print something else."""
        if not self._counting:
            return example
        behaviour = self._untraced(example.input)
        return behaviour and example._replace(output=behaviour.output)

    def _untraced(self, text: str) -> Behaviour | None:
        judged = self._judge.run(text)
        return Behaviour(decoded(judged.output), {}) if judged.passed else None

    @cached_property
    def _traced(self) -> Executor | None:
        session, built, server = self._judge.session, self._judge.built, None
        with suppress(JudgeError):
            built_so_far = [request.options for request in session.builder.finished()]
            if self._counting and self._counting.options in built_so_far:  # it is not waited for
                counting = build_solution(session, self._counting)
                server = tracing.native_server(counting, session.builder)
            elif not self._judge.is_ordinary:
                server = tracing.python_server(built.program, session.builder)
        if not server:
            return None
        return open_executor(session.runner, session.scratch, built.program, server, built.limits)
