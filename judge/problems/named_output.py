"""A find in the file that `--output` names. The user has not named the file for its answer."""

from pathlib import Path

from judge.errors import JudgeError
from judge.files import shown
from judge.model import Case, Target
from judge.problems.replacing import is_ours, replace_file, what_would_be_lost


def require_free_output(target: Target, output: Path) -> None:
    cases = (*target.problem.cases, *target.problem.unverified)
    files = (file.resolve() for case in cases for file in (case.input, case.answer) if file)
    loss = what_would_be_lost(output, for_data=True)
    if output.is_file() and output.samefile(target.solution):
        loss = "a program"
    elif output.resolve() in files and not is_ours(output):
        loss = "a case"
    if loss:
        raise JudgeError(f"{shown(output)}: --output would replace {loss}; pick a new name")


def write_output(target: Target, output: Path, given: bytes, answer: bytes | None) -> Case:
    """NAME.in gets its answer in NAME.out or NAME.ans, if either is free."""
    replace_file(output, given, for_data=True)
    if output.suffix != ".in":
        return Case(output.stem, output)
    places = [output.with_suffix(".out"), output.with_suffix(".ans")]
    for earlier_answer in filter(is_ours, places):
        earlier_answer.unlink()
    if output.stem.lower() == target.solution.stem.lower():  # a.out is no answer for a.py
        places.reverse()
    free = next((path for path in places if not (path.exists() or path.is_symlink())), None)
    if answer is None or not free:
        return Case(output.stem, output)
    replace_file(free, answer)
    return Case(output.stem, output, free)
