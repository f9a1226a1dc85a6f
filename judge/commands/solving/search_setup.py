"""Giving a search what the user did not: a description, samples, rules and a reference."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.commands.selection import Selection, with_overrides
from judge.commands.solving.describe import own_statement, shares_no_sample
from judge.commands.solving.evidence import evidence_of
from judge.commands.solving.hidden_input import described_by_hacks, without_dialogues
from judge.commands.solving.statement_source import load_statement
from judge.engine.session import Session
from judge.events import Notice
from judge.inputs.files import encoded
from judge.model import Case, Comparison, Problem, Target
from judge.problems.config import with_settings
from judge.problems.finds import has_workspace_cases
from judge.problems.workspace import Workspace
from judge.search.samples import samples_of
from judge.sites.submitting import history
from judge.statements.describing import Described, describe, without_draft
from judge.statements.document import Statement

_NO_HACKS = "it is interactive, and no section on hacks tells what its interactor reads"
_SET_ASIDE = "the cases and rules in this folder are not used: the statement has other samples"


class Drafted(NamedTuple):
    """A description was drafted for this search alone."""

    described: Described


def with_draft(
    session: Session, target: Target, source: str | None, selection: Selection, *, wanted: bool
) -> tuple[Target, Described]:
    given = load_statement(source) if source else None
    return with_statement(session, target, given, selection, wanted=wanted)


def with_statement(
    session: Session, target: Target, given: Statement | None, selection: Selection, *, wanted: bool
) -> tuple[Target, Described]:
    """Nothing of the user's is written. Unless a description is `wanted`, theirs stays."""
    problem = target.problem
    statement = given or own_statement(problem, session.emit)
    if given and _is_loose(target, selection) and shares_no_sample(problem, given):
        session.emit(Notice(_SET_ASIDE, "caution"))
        own = Problem(problem.id, brute=problem.brute, description=problem.description)
        own = own._replace(graders=problem.graders, grader_optional=problem.grader_optional)
        problem = with_overrides(own._replace(description=None) if wanted else own, selection)
    samples = [sample.input for sample in samples_of(problem)]
    if wanted:
        described = describe(statement, samples, evidence_of(session, problem))
    else:
        described = without_draft(statement)
    unset = _unset_keys(problem) - selection.settings.keys()
    problem = with_settings(problem, {k: v for k, v in described.settings.items() if k in unset})
    problem = problem._replace(cases=(*_new_samples(session, samples, described), *problem.cases))
    if statement and described.interactive and wanted:
        described = _with_hidden_input(described, statement)
        problem = without_dialogues(problem, described.code)
    if described.code:
        problem = problem._replace(description=session.scratch.folder() / "input.py")
        assert problem.description
        problem.description.write_bytes(encoded(described.code))
    return target._replace(problem=problem), described


def _with_hidden_input(described: Described, statement: Statement) -> Described:
    if hacks := described_by_hacks(statement):
        return hacks._replace(settings=described.settings, interactive=True)
    return described._replace(failure=_NO_HACKS)


def reference_for(target: Target) -> Path | None:
    """The brute force, or else any other solution that is known to be right."""
    others = (path for path in _accepted(target) if path.resolve() != target.solution.resolve())
    return target.problem.brute or next(others, None)


def _is_loose(target: Target, selection: Selection) -> bool:
    """Whether its cases are only those that happen to lie beside it."""
    return not (selection.problem or selection.tests or has_workspace_cases(target.problem))


def _accepted(target: Target) -> Iterator[Path]:
    yield from (each.source for each in target.problem.submissions if each.right)
    if not target.workspace:
        return
    own = Workspace(target.workspace).solutions().get(target.problem.id, [])
    records = history.records(target.workspace, target.problem.id)
    accepted = {record.sha256 for record in records if record.result.startswith("AC")}
    # Of two solutions side by side, either may be the wrong one, until a judge has accepted one.
    rivals = target.solution.resolve() in map(Path.resolve, own)
    labelled = any(each.source.samefile(target.solution) for each in target.problem.submissions)
    for path in own:
        if (labelled and not rivals) or hashlib.sha256(path.read_bytes()).hexdigest() in accepted:
            yield path


def _unset_keys(problem: Problem) -> set[str]:
    """A statement may fill in only what is still at its default."""
    limits, comparison = problem.limits, problem.comparison
    at_default = {
        "time_limit": "time_limit" not in limits.stated,
        "memory_limit": "memory_limit" not in limits.stated,
        "compare": comparison.mode == Comparison().mode and not problem.checker,
        "float_tolerance": comparison.absolute_tolerance is comparison.relative_tolerance is None,
        "ignore_case": comparison.mode != "exact",
        "several_answers": True,
    }
    return {key for key, unset in at_default.items() if unset}


def _new_samples(session: Session, samples: list[str], described: Described) -> Iterator[Case]:
    known = {tuple(sample.split()) for sample in samples}
    folder = session.scratch.folder()
    for number, example in enumerate(described.examples, 1):
        if tuple(example.input.split()) not in known:
            given, answer = folder / f"{number}.in", folder / f"{number}.out"
            given.write_bytes(encoded(example.input))
            answer.write_bytes(encoded(example.answer))
            yield Case(f"sample {number} of the statement", given, answer)
