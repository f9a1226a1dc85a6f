"""Why a model's description, checker or interactor cannot be right.

The reason goes back to the model, so the solution has no part in these trials.
"""

from pathlib import Path

from judge.engine.session import Session
from judge.engine.short_helpers import short_helper
from judge.inputs.chance import Scale
from judge.inputs.files import encoded
from judge.inputs.generation import Generator
from judge.model import Target, Verdict
from judge.search.judging import WRONG_OUTPUT, InputJudge, quoted_input
from judge.search.samples import samples_of

_NONSENSE = "#nonsense# #nonsense#\n"
_INPUTS = 5


def of_description(session: Session, target: Target, path: Path, *, has_samples: bool) -> str:
    description = session.description_source(path).open(cpu_seconds=5)
    for sample in samples_of(target.problem) if has_samples else ():
        if fault := description.fault(sample.input):
            return f"it refuses {sample.name}: {fault}"
    inputs = _generated(Generator(description))
    return "" if all(map(str.strip, inputs)) else "it describes an empty input"


def of_checker(session: Session, target: Target, path: Path) -> str:
    judge = judged_by(session, target, "checker", path)
    for sample in samples_of(target.problem):
        if sample.answer is None:
            continue
        answer = encoded(sample.answer)
        check = judge.check(sample.input, answer, answer)
        if check.verdict is not Verdict.AC:
            return f"it does not accept the right output of {sample.name}: {check.message}"
        check = judge.check(sample.input, encoded(_NONSENSE), answer)
        if check.verdict is Verdict.AC:  # a crash would only be reported, and convicts nobody
            return f"it accepts nonsense as the output of {sample.name}"
    return ""


def of_interactor(session: Session, target: Target, path: Path) -> str:
    """No sample can be replayed, so it can only show that it rejects a babbler."""
    babbler = session.scratch.folder() / "babbler.py"
    babbler.write_text(f"import sys\nprint({_NONSENSE * 9!r}, flush=True)\nsys.stdin.read()\n")
    problem = target.problem._replace(graders=(), include=None)
    judge = judged_by(session, Target(problem, babbler, target.workspace), "interactor", path)
    description = judge.validator.description
    for text in _generated(Generator(description)) if description else ():
        result = judge.judge(text, None).result
        if result.verdict not in WRONG_OUTPUT:
            outcome = f"{result.verdict} {result.message}".strip()
            return f"it must reject nonsense, but gives {outcome}\n{quoted_input(text)}"
    return ""


def needs_answers(session: Session, target: Target) -> bool:
    """Whether a brute force would add anything."""
    checker = target.problem.checker
    if not checker:
        return not target.problem.interactor
    if short := short_helper(checker, "checker"):
        return "ans" in short.parameters
    judge = InputJudge(session, target, None)
    known = [(each.input, each.answer) for each in samples_of(target.problem) if each.answer]
    checks = (judge.check(given, encoded(answer), None) for given, answer in known)
    return not known or any(check.verdict is not Verdict.AC for check in checks)


def with_judge(target: Target, role: str, path: Path) -> Target:
    problem = target.problem._replace(checker_protocol="testlib")
    is_checker = role == "checker"
    problem = problem._replace(checker=path) if is_checker else problem._replace(interactor=path)
    return target._replace(problem=problem)


def judged_by(session: Session, target: Target, role: str, path: Path) -> InputJudge:
    return InputJudge(session, with_judge(target, role, path), None)


def _generated(generator: Generator) -> list[str]:
    return [generator.random(seed, Scale(4)).text for seed in range(_INPUTS)]
