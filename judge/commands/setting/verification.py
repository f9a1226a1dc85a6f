"""What `judge verify` finds, and its events."""

from pathlib import Path
from typing import NamedTuple

from judge.engine.expectations import Disagreement
from judge.engine.run import problem_warnings
from judge.engine.validation import InputFault
from judge.model import LabelledSolution, Problem, RunResult, Verdict

BRUTE = "brute force"


class InputCheck(NamedTuple):
    validators: tuple[Path, ...] = ()  # those that ran
    faults: tuple[InputFault, ...] = ()
    skipped: tuple[str, ...] = ()  # why a validator could not run here


class ValidationStarted(NamedTuple):
    problem: Problem


class LabelCheck(NamedTuple):
    submission: LabelledSolution
    run: RunResult
    disagreement: Disagreement | None = None
    warning: str = ""
    untried: int = 0  # cases that it was spared after a time-out; they might belie the label

    @property
    def ok(self) -> bool:
        return not (self.disagreement or self.run.unsound)


class Skipped(NamedTuple):
    submission: LabelledSolution
    reason: str


class Verification(NamedTuple):
    problem: Problem
    name: str  # as --problem takes it
    inputs: InputCheck = InputCheck()
    judged: tuple[LabelCheck, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    faults: tuple[str, ...] = ()  # in the problem's own files
    unfinished: tuple[LabelledSolution, ...] = ()  # not judged, because of an interruption

    @property
    def unsound(self) -> bool:
        return bool(self.faults or self.inputs.faults) or any(j.run.unsound for j in self.judged)

    @property
    def ok(self) -> bool:
        return not self.unsound and all(each.ok for each in self.judged)

    @property
    def all_faults(self) -> list[str]:
        """With those that the solutions met, each once."""
        faults = list(self.faults)
        for run in (each.run for each in self.judged):
            if run.verdict is Verdict.JE and run.message:
                faults.append(run.message)
            unjudged = (result for result in run.cases if not result.execution)
            faults += [result.message for result in unjudged if result.verdict is Verdict.JE]
        return list(dict.fromkeys(faults))

    @property
    def warnings(self) -> list[str]:
        found = [f"{name_of(j.submission)} {j.warning}" for j in self.judged if j.warning]
        if self.unfinished:
            found.append(f"interrupted; not judged: {', '.join(map(name_of, self.unfinished))}")
        elif not self.faults and not any(each.submission.right for each in self.judged):
            found.append("no right solution ran, so the answers and the time limit are untested")
        return [*found, *self.inputs.skipped, *problem_warnings(self.problem)]


def name_of(submission: LabelledSolution) -> str:
    source = submission.source
    return source.name if submission.label == BRUTE else f"{source.parent.name}/{source.name}"
