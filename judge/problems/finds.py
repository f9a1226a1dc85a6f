"""Finds: the failing inputs that a search made, or that a judge showed.

A verified find is a case. An unverified one may be an invalid input, so it is only mentioned.
A workspace keeps verified finds with its other cases. All else goes in the problem's own folder,
under `.prejudge/`, so that nothing of ours lies among the user's files or in a package.
"""

from collections.abc import Iterator
from pathlib import Path

from judge.files import clean_hash, write_file
from judge.model import Case, Problem, Target
from judge.problems.fixtures import find_cases, with_more_cases
from judge.problems.names import REGRESSION, REMOTE, own_folder

UNVERIFIED = "unverified"


def folder_for_own_files(target: Target) -> Path:
    """It need not exist yet. No program in it is ever taken for a solution or a helper."""
    return target.problem.own_folder or own_folder(target.solution.parent, target.solution.stem)


def has_workspace_cases(problem: Problem) -> bool:
    """Whether its cases are those of a workspace's testdata/."""
    own = problem.own_folder
    return own is not None and problem.cases_folder == own.parents[2] / "testdata" / problem.id


def with_finds(problem: Problem) -> Problem:
    folder = problem.own_folder
    if not (folder and folder.is_dir()):
        return problem
    problem = with_more_cases(problem, verified_in(folder))
    return problem._replace(unverified=_unverified_in(folder))


def kept_twin(target: Target, given: bytes) -> Case | None:
    """The case, or else the unverified find, that has this input."""
    digest = clean_hash(given)
    whole = (case for case in _stored(target) if not case.fault)
    return next((case for case in whole if clean_hash(case.input) == digest), None)


def keep_find(
    target: Target, given: bytes, answer: bytes | None, *, verified: bool, group: str = REGRESSION
) -> Case:
    """An input is kept once. A twin gains the answer that it lacked, or becomes verified."""
    from judge.problems.authoring import save_numbered_case

    twin = kept_twin(target, given)
    if twin and not (verified and is_unverified(twin)):
        may_complete = twin.answer_optional and (verified or is_unverified(twin))
        if answer is None or twin.answer or not may_complete:
            return twin
        return _with_answer(twin, answer)
    folder = _folder_for_cases(target) if verified else folder_for_own_files(target)
    known_answer = twin.answer if twin and answer is None else answer
    case = save_numbered_case(folder, f"{group if verified else UNVERIFIED}/", given, known_answer)
    if twin:
        drop(twin)
    return case._replace(answer_optional=True)


def is_unverified(case: Case) -> bool:
    return case.input.parent.name == UNVERIFIED and case.answer_optional


def drop(unverified: Case) -> None:
    for path in filter(None, (unverified.input, unverified.answer)):
        path.unlink(missing_ok=True)


def cases_of_group(folder: Path, group: str) -> tuple[Case, ...]:
    return find_cases(folder / group, f"{group}/")


def _with_answer(case: Case, answer: bytes) -> Case:
    path = case.input.with_suffix(".out")
    if path.exists():  # what the solution wrote
        path = path.with_suffix(".ans")
    write_file(path, answer)
    return case._replace(answer=path)


def _folder_for_cases(target: Target) -> Path:
    folder = target.problem.cases_folder
    in_workspace = folder and has_workspace_cases(target.problem)
    return folder if folder and in_workspace else folder_for_own_files(target)


def _stored(target: Target) -> Iterator[Case]:
    """Not the cases that exist only while this command runs, such as a statement's samples."""
    folder, own = target.problem.cases_folder, folder_for_own_files(target)
    yield from verified_in(_folder_for_cases(target))  # afresh: this command may have added some
    for case in target.problem.cases:
        in_folder = not {folder, own}.isdisjoint(case.input.parents)
        if in_folder or case.input.parent == target.solution.parent:
            yield case
    yield from _unverified_in(own)


def verified_in(folder: Path) -> tuple[Case, ...]:
    return (*cases_of_group(folder, REGRESSION), *cases_of_group(folder, REMOTE))


def _unverified_in(folder: Path) -> tuple[Case, ...]:
    """To drop one, it is enough to delete its input."""
    cases = cases_of_group(folder, UNVERIFIED)
    return tuple(case._replace(answer_optional=True) for case in cases if not case.fault)
