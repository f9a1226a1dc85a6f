"""`judge describe`: draft an input.py from a statement or samples, and keep what was learnt."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.commands.solving.evidence import evidence_of
from judge.commands.solving.statement_source import load_statement
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Listener, Notice
from judge.files import read_prose, shown, write_file
from judge.inputs.files import encoded
from judge.model import Problem
from judge.problems import authoring
from judge.problems.finds import has_workspace_cases
from judge.problems.layouts.sharing import Neighbourhood
from judge.problems.targets import problem_of
from judge.problems.workspace import Workspace, require_workspace
from judge.search.samples import samples_of
from judge.settings import Table
from judge.statements.describing import Described, describe
from judge.statements.document import Statement


class DescribeOptions(NamedTuple):
    workspace: Workspace | None
    target: str | None = None  # a problem id, or a solution file
    statement: str | None = None
    force: bool = False


class Place(NamedTuple):
    """A problem, and the folder for its input.py and problem.toml."""

    problem: Problem
    folder: Path
    in_workspace: bool = True

    @property
    def description(self) -> Path:
        return self.problem.description or self.folder / "input.py"

    @property
    def samples(self) -> Path:
        """The folder that holds `sample/`."""
        assert self.problem.cases_folder
        return self.problem.cases_folder if self.in_workspace else self.folder


class Kept(NamedTuple):
    """What was written for a problem."""

    described: Described
    description: Path | None
    new_samples: int
    new_settings: Table


def describe_problem(
    options: DescribeOptions, emit: Listener, session: Session | None = None
) -> Described:
    """With a session, the problem's validators check the draft."""
    if not (options.target or options.statement):
        raise JudgeError("name a problem or a solution file, or give --statement FILE")
    place = _place(options.workspace, options.target) if options.target else None
    statement = load_statement(options.statement) if options.statement else None
    if not place:
        described = describe(statement, ())
        emit(described)
        return described
    statement = statement or own_statement(place.problem, emit)
    samples = [sample.input for sample in samples_of(place.problem)]
    if not (statement or samples):
        raise JudgeError(
            f"{place.problem.id} has no statement and no samples; give --statement FILE"
        )
    described = describe(
        statement, samples, evidence_of(session, place.problem) if statement else None
    )
    if statement and options.statement and not options.force:
        _require_same_problem(place, statement, described)
    emit(described)
    kept = keep(place, described, statement, force=options.force)
    emit(kept)
    if described.description and not kept.description:
        existing = shown(place.description)
        emit(Notice(f"{existing} exists and was kept; --force replaces it", "caution"))
    return described


def shares_no_sample(problem: Problem, statement: Statement) -> bool:
    """Whether both have samples, and none in common: then they may be different problems."""
    stored = {tuple(sample.input.split()) for sample in samples_of(problem)}
    stated = {tuple(example.input.split()) for example in statement.examples}
    return bool(stored and stated) and stored.isdisjoint(stated)


def _require_same_problem(place: Place, statement: Statement, described: Described) -> None:
    if not shares_no_sample(place.problem, statement):
        return
    is_taken = place.problem.description and not place.in_workspace
    if is_taken or (described.failure and describe(statement, ()).description):
        folder = shown(place.problem.cases[0].input.parent)
        advice = "Give each problem its own folder"
        if place.folder in place.problem.cases[0].input.parents:
            advice = f"If they are from an earlier problem, delete {shown(place.folder)}"
        raise JudgeError(
            f"{folder}: these cases do not seem to belong to this statement, "
            f"so nothing was written. {advice}, or use --force"
        )


def own_statement(problem: Problem, emit: Listener) -> Statement | None:
    try:
        if problem.statement and not is_stub(problem.statement):
            return load_statement(str(problem.statement))
    except JudgeError as error:
        emit(Notice(str(error), "caution"))
    return None


def is_stub(statement: Path) -> bool:
    """Whether it holds no more than the title and the address that a new problem starts with."""
    if statement.stat().st_size > 2000:
        return False
    lines = list(filter(str.strip, read_prose(statement).splitlines()))
    starts = ("# ", "<http")
    return len(lines) <= len(starts) and all(map(str.startswith, lines, starts))


def keep(
    place: Place, described: Described, statement: Statement | None, *, force: bool = False
) -> Kept:
    """Only what is missing is written."""
    problem, description = place.problem, None
    if described.description:
        with suppress(FileExistsError):
            write_file(place.description, described.description, replace=force)
            description = place.description
    page = place.folder / "statement.md"
    if statement and (not page.exists() or is_stub(page)):
        stub = read_prose(page).strip() if page.exists() else ""
        text = "\n\n".join(filter(None, (stub, statement.markdown.strip())))
        write_file(page, text + "\n", replace=True)
    pairs = [(encoded(each.input), encoded(each.answer)) for each in described.examples]
    new_samples = authoring.add_samples(place.samples, pairs, problem.cases)
    new_settings = authoring.add_settings(place.folder / "problem.toml", described.settings)
    return Kept(described, description, new_samples, new_settings)


def _place(workspace: Workspace | None, name: str) -> Place:
    path = Path(name)
    if (workspace and workspace.has(name)) or not (path.suffix or os.path.isfile(path)):
        workspace = workspace or require_workspace()
        return Place(workspace.load(name), workspace.problem_folder(name))
    if not os.path.isfile(path):
        raise JudgeError(f"{name}: no such file")
    problem = problem_of(workspace, path)
    own = problem.own_folder
    assert own
    if has_workspace_cases(problem):
        return Place(problem, Workspace(own.parents[2]).problem_folder(problem.id))
    if problem.description == path.parent / "input.py" and Neighbourhood(path).other_problems:
        problem = problem._replace(description=None)  # it may be another problem's
    return Place(problem, own, in_workspace=False)
