"""Supervising a solution and an interactor that talk to each other, on any system.

The back end holds each to its limits on CPU time and memory. Wall time belongs to neither, so
only silence is counted: the time in which neither computes. Silence is the solution's while the
interactor waits to read, and the interactor's otherwise.

An interactor may reach a limit with much of the solution's speech unread. Then either it hangs, or
the solution floods it. To tell which, the solution is left to run on: only a flood never ends.
"""

import time
from collections.abc import Callable, Iterable
from typing import Protocol

from judge.execution.runner import Command, Dialogue, Meeting, TooManyTurns
from judge.execution.transcript import Transcript
from judge.model import Execution

BACKSTOP_FACTOR = 10  # times both wall limits, for a program that neither computes nor rests
LAST_CHANCE_SECONDS = 1.0
# The two are looked at one after the other, so one look can miss both in a lively exchange.
_SURELY_SILENT_TICKS = 3


class RunningProgram(Protocol):
    def is_busy(self) -> bool:
        """Whether it is computing, or has been since the last call."""

    def is_reading(self) -> bool:
        """Whether it surely waits for a pipe, and not for a clock."""

    def stop(self) -> None: ...

    def wait(self) -> Execution: ...


class Channel(Protocol):
    """One direction. The judge keeps a copy of each end, so that it knows who ended first."""

    bytes_seen: int

    def is_backed_up(self) -> bool:
        """Whether much of what was said still waits for the listener."""

    def release(self) -> None:
        """From now on the listener can see the end of its input."""

    def drain(self) -> None:
        """The listener has ended. Take whatever is still said, so that the speaker goes on."""


class Side:
    def __init__(
        self, program: RunningProgram, speech: Channel, hearing: Channel, patience: float
    ) -> None:
        self.program = program
        self.speech = speech
        self.hearing = hearing
        self.patience = patience  # seconds of silence that it has left
        self.ended: Execution | None = None

    def is_busy(self) -> bool:
        return not self.ended and self.program.is_busy()

    def stop(self) -> None:
        if not self.ended:
            self.program.stop()

    def finish(self) -> Execution:
        self.ended = self.program.wait()
        self.speech.release()
        self.hearing.drain()
        return self.ended


def unhurried(command: Command, meeting: Meeting) -> Command:
    """The moderator counts silence instead of wall time."""
    both = meeting.solution.wall_seconds + meeting.interactor.wall_seconds
    return command._replace(wall_seconds=BACKSTOP_FACTOR * both)


class Moderator:
    def __init__(
        self, meeting: Meeting, solution: Side, interactor: Side, tick_seconds: float
    ) -> None:
        self._meeting, self._solution, self._interactor = meeting, solution, interactor
        self._sides = (solution, interactor)
        self._interactor_first = self._stalled = self._swamped = False
        self._tick_seconds = tick_seconds
        self._last_tick = time.monotonic()
        self._silent_ticks = self._heard = 0

    def run(self, wait: Callable[[float], Iterable[Side]], too_long: Callable[[], bool]) -> None:
        """Until both have ended. `wait` takes at most so many seconds, and says who just did."""
        while not (self._solution.ended and self._interactor.ended):
            for side in wait(self._tick_seconds):
                self._finish(side)
            if self._flooded:
                for side in self._sides:
                    side.stop()
            if too_long():
                self._abandon()
                raise TooManyTurns
            if time.monotonic() - self._last_tick >= self._tick_seconds:
                self._tick()

    def dialogue(self, transcript: Transcript) -> Dialogue:
        """Call it once the channels have passed on the last words."""
        solution, interactor = self._solution.ended, self._interactor.ended
        assert solution and interactor
        if self._flooded:
            solution = solution._replace(stopped="output")
        flooded = (
            self._swamped and bool(interactor.stopped) and solution.stopped in ("output", "cpu")
        )
        flooded |= self._flooded and not self._interactor_first
        first, messages = self._interactor_first, transcript.messages()
        return Dialogue(solution, interactor, first, self._stalled, messages, flooded)

    @property
    def _flooded(self) -> bool:
        return self._solution.speech.bytes_seen > self._meeting.solution.output_bytes

    def _is_backed_up(self) -> bool:
        running = not (self._solution.ended or self._interactor.ended)
        return running and self._solution.speech.is_backed_up()

    def _finish(self, side: Side) -> None:
        # After a stall or a flood the solution was stopped first, whichever end we hear of sooner.
        over = self._solution.ended or self._stalled or self._flooded
        backed_up = self._is_backed_up()
        ended = side.finish()
        if side is self._solution and backed_up:
            self._swamped = True
        if side is self._interactor and not over:
            self._interactor_first = True
            self._swamped = backed_up and bool(ended.stopped)
            if not (self._swamped or self._meeting.accepts(ended)):
                self._solution.stop()

    def _tick(self) -> None:
        solution, interactor = self._sides
        longest = 2 * self._tick_seconds  # we may be the slow one
        elapsed = min(time.monotonic() - self._last_tick, longest)
        self._last_tick = time.monotonic()
        heard_before, self._heard = self._heard, solution.speech.bytes_seen
        still_floods = self._swamped and self._heard > heard_before  # it may mostly wait for us
        if solution.is_busy() or interactor.is_busy() or still_floods:
            self._silent_ticks = 0
            return
        self._silent_ticks += 1
        if self._silent_ticks >= _SURELY_SILENT_TICKS:
            for side in self._sides:
                side.speech.release()  # it may have closed its output, and the other waits for that
        waiting = interactor.ended or (not solution.ended and interactor.program.is_reading())
        silent = solution if waiting else interactor
        silent.patience -= elapsed
        if silent.patience > 0:
            return
        if solution.ended or self._is_backed_up():
            interactor.stop()
            return
        # An interactor that was only waiting, in some way that we cannot see, ends as soon as its
        # input does. One that hangs is stopped a moment later, and gets the blame.
        self._stalled = not interactor.ended
        solution.stop()
        interactor.patience = max(interactor.patience, LAST_CHANCE_SECONDS)

    def _abandon(self) -> None:
        running = [side for side in self._sides if not side.ended]
        for side in running:
            side.stop()
        for side in running:
            side.finish()
