"""Keeping a failing input: as a regression case where it can be one, else in a file."""

import os
import tempfile
from itertools import count
from pathlib import Path

from judge.engine.session import Session
from judge.errors import JudgeError, describe_error
from judge.events import Notice
from judge.files import shown, write_file
from judge.inputs.files import encoded
from judge.model import Case, Problem, Target
from judge.problems import authoring
from judge.problems.protection import what_would_be_lost
from judge.problems.workspace import find_workspace
from judge.search.events import Saved
from judge.search.judging import InputJudge, JudgedInput

GROUP = "regression/"


def require_replaceable(session: Session, output: Path, target: Target) -> None:
    """The last search's result may be replaced, but nothing else of the user's that we know."""
    if output.exists() and not output.is_file():
        raise JudgeError(f"{shown(output)}: --output must name a plain file")
    if loss := _loss(session, output, target):
        raise JudgeError(f"{shown(output)}: --output would replace {loss}; pick a new name")


def save(judge: InputJudge, failure: JudgedInput, output: Path | None) -> None:
    """Where the right place cannot be written to, a temporary folder takes it."""
    try:
        places = _save(judge, failure, output)
    except OSError as error:
        judge.session.emit(Notice(f"could not save it: {describe_error(error)}", "caution"))
        folder = Path(tempfile.mkdtemp(prefix="prejudge-found-"))
        places = [Saved(_save_loose(folder, judge.target, failure), in_workspace=False)]
    for saved in places:
        judge.session.emit(saved)


def _loss(session: Session, path: Path, target: Target) -> str:
    if not path.is_file():
        return ""
    files = (file for case in target.problem.cases for file in (case.input, case.answer) if file)
    if path.resolve() in map(Path.resolve, files):
        return "a case"
    languages = session.builder.languages(target.workspace).values()
    endings = {ending for language in languages for ending in language.extensions}
    return "a program" if path.samefile(target.solution) else what_would_be_lost(path, endings)


def _save(judge: InputJudge, failure: JudgedInput, output: Path | None) -> list[Saved]:
    """A case with nothing to check it against would spoil every later `judge run`."""
    problem, places = judge.problem, []
    if output:
        places.append(Saved(_save_as(output, judge, failure), in_workspace=False))
    if folder := _workspace_cases_folder(problem):
        scratch = judge.session.scratch.root  # where the samples of a statement are
        stored = [case for case in problem.cases if not case.input.is_relative_to(scratch)]
        with judge.case(failure.text) as case:
            if twin := authoring.find_duplicate(stored, case.input):
                return [*places, Saved(twin, in_workspace=True, known=True)]
        if failure.answer is not None or problem.interactor or problem.checker:
            given = encoded(failure.text)
            case = authoring.save_numbered_case(folder, GROUP, given, failure.answer)
            places.append(Saved(case, in_workspace=True))
    return places or [Saved(_save_loose(Path(), judge.target, failure), in_workspace=False)]


def _workspace_cases_folder(problem: Problem) -> Path | None:
    folder = problem.cases_folder and problem.cases_folder.absolute()
    workspace = folder and find_workspace(folder)
    return folder if workspace and folder == workspace.cases_folder(problem.id) else None


def _save_as(output: Path, judge: InputJudge, failure: JudgedInput) -> Case:
    write_file(output.resolve(), encoded(failure.text), replace=True)
    if failure.answer is not None and output.suffix == ".in":
        for answer in (
            output.with_suffix(".out"),
            output.with_suffix(".ans"),
        ):  # a.out is a program
            if not (answer.is_dir() or _loss(judge.session, answer, judge.target)):
                write_file(answer, failure.answer, replace=True)
                return Case(output.stem, output, answer)
    return Case(output.stem, output)


def _save_loose(folder: Path, target: Target, failure: JudgedInput) -> Case:
    for number in count(1):
        name = f"{target.solution.stem}-failing-{number}"
        given, answer = folder / f"{name}.in", folder / f"{name}.out"
        if not (os.path.lexists(given) or os.path.lexists(answer)):
            break
    write_file(given, encoded(failure.text))
    if failure.answer is None:
        return Case(name, given)
    write_file(answer, failure.answer)
    return Case(name, given, answer)
