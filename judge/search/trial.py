"""One input on its way through the oracles, and the four ways in which that can end."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from judge.engine.reference import Reference
from judge.search.judging import OVER_LIMIT, InputJudge, JudgedInput

Certainty = Literal["proved", "likely", "disputed"]


class Question(NamedTuple):
    text: str
    patience: Mapping[Path, float] = {}  # the seconds for each witness; the others are not asked
    answer: bytes | None = None  # if it is known already
    is_described: bool = True  # the description wrote it, and so need not validate it
    seconds: float | None = None  # for the solution, in place of the time limit
    may_be_slow: bool = False  # so screening would only add to the wait


class Trial:
    """It makes each run when an oracle first needs it, and only once."""

    def __init__(self, judge: InputJudge, question: Question) -> None:
        self.judge, self.question, self.text = judge, question, question.text
        self.solved: dict[Path, JudgedInput] = {}  # by the witnesses that were asked
        self.ran: JudgedInput | None = None  # the solution
        self.is_vouched_for = False  # an oracle has found the output right
        self.spent: dict[str, float] = {}  # seconds, by each oracle that has looked

    def ask(self, witness: Reference | None) -> JudgedInput | None:
        if not witness or witness.source not in self.question.patience:
            return None
        if witness.source not in self.solved:
            seconds = self.question.patience[witness.source]
            self.solved[witness.source] = self.judge.solve(self.text, seconds, witness)
        return self.solved[witness.source]

    @property
    def answer(self) -> bytes | None:
        """Only one that can be trusted."""
        if self.question.answer is not None:
            return self.question.answer
        solved = self.ask(self.judge.reference)
        return solved.output if solved and solved.passed else None

    @property
    def is_cut_short(self) -> bool:
        """The solution has exceeded a limit, where the question gave it less than the real time."""
        return bool(self.question.seconds and self.ran and self.ran.result.verdict in OVER_LIMIT)

    @property
    def judged(self) -> JudgedInput:
        """The solution's run, checked as far as the answer or a checker allows."""
        if not self.ran:
            solved = self.ask(self.judge.reference)
            needed = solved.result.execution if solved and solved.passed else None
            limits = needed and self.judge.fair_limits(needed)
            if seconds := self.question.seconds:
                limits = (limits or self.judge.built.limits)._replace(cpu_seconds=seconds)
            self.ran = self.judge.judge(self.text, self.answer, limits)
            if not seconds and "time_limit" not in self.judge.problem.limits.stated:
                self.ran = self.judge.however_slow(self.ran)  # the real limit may well be higher
        return self.ran


class Passed(NamedTuple):
    """The output was checked, and it is right."""

    trial: Trial


class Undecided(NamedTuple):
    """Nothing went wrong, but nothing could tell whether the output is right."""

    trial: Trial


class Invalid(NamedTuple):
    """The input says nothing about the solution."""

    trial: Trial
    said_by: Literal["validator", "reference", "checker"]
    reason: str


class Opinion(NamedTuple):
    """What some peers print instead."""

    peers: tuple[Path, ...]
    output: bytes


class Failed(NamedTuple):
    trial: Trial
    oracle: str
    judged: JudgedInput
    certainty: Certainty = "proved"
    opinion: Opinion | None = None


Outcome = Passed | Undecided | Invalid | Failed


class Oracle(NamedTuple):
    """One way to tell that a solution is wrong. It gives None if it has nothing to say."""

    name: str
    examine: Callable[[Trial], Outcome | None]
    is_fallback: bool = False  # it is not needed once the output is known to be right
    is_costly: bool = False  # it needs runs of its own, so a search cannot afford it every time
