"""Keeping a failing input: as a regression case where it can be one, else in a file."""

import tempfile
from pathlib import Path

from judge.engine.session import Session
from judge.errors import JudgeError, describe_error
from judge.events import Notice
from judge.files import shown, write_file
from judge.inputs.files import encoded
from judge.model import Case, Target
from judge.problems import authoring, finds
from judge.problems.protection import what_would_be_lost
from judge.search.events import Saved
from judge.search.judging import InputJudge, JudgedInput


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
        case = authoring.save_case(folder, "found", encoded(failure.text), failure.answer)
        places = [Saved(case, in_workspace=False)]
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
    places = [Saved(_save_as(output, judge, failure), in_workspace=False)] if output else []
    if not output or finds.has_workspace_cases(judge.problem):
        given = encoded(failure.text)
        known = finds.kept_twin(judge.target, given) is not None
        case = finds.keep_find(judge.target, given, failure.answer, verified=True)
        places.append(Saved(case, in_workspace=True, known=known))
    return places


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
