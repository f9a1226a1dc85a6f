"""The problem of a solution that belongs to no workspace: whatever lies around it.

Its cases are those of all the places together, but for another problem's (see `sharing.py`).
What prejudge saves for it is in its own folder under `.prejudge/`, and applies to no other source.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge import settings
from judge.files import clean_chunks, shown
from judge.model import Problem
from judge.problems import overlooked
from judge.problems.config import RULES, with_settings
from judge.problems.finds import cases_of_group, verified_in
from judge.problems.fixtures import find_cases, with_more_cases
from judge.problems.graders import graders_in
from judge.problems.layouts.beside import cases_beside
from judge.problems.layouts.data_folders import lemon_task, read_folder, stated_in
from judge.problems.layouts.editors import header_comment, saved_for
from judge.problems.layouts.layout import Layout, with_layout
from judge.problems.layouts.sharing import Neighbourhood, folder_for_new_cases
from judge.problems.names import SOURCE_ENDINGS, TEST_FOLDERS, is_dropping, own_folder
from judge.settings import Table

_SAMPLE_FOLDERS = ("sample", "samples", "examples", "cases")
_FOLDER_OF_CASES = r"(?i)(?<![a-z])(?:test|sample|example|case|data|tc)s?(?:cases?|data)?(?![a-z])"


def loose_problem(solution: Path, defaults: Table) -> Problem:
    folder, around = solution.parent, Neighbourhood(solution)
    own = own_folder(folder, solution.stem)
    tests = folder_for_new_cases(_test_folder(folder), solution, around)
    problem = with_settings(Problem(solution.stem, (), tests, own), defaults)
    problem = problem._replace(graders=graders_in(folder, "stub"), grader_optional=True)
    return _with_surroundings(problem, solution, around)


def with_namesake(namesake: Problem, solution: Path) -> Problem:
    """A workspace's problem, with all that lies around a source of its name elsewhere."""
    finds = verified_in(own_folder(solution.parent, solution.stem))
    problem = _with_surroundings(
        with_more_cases(namesake, finds), solution, Neighbourhood(solution)
    )
    remark = (
        f"{shown(solution)} also has the cases of this workspace's problem {namesake.id}; "
        "if it is for another problem, run it from its own folder"
    )
    return problem._replace(warnings=(*problem.warnings, remark))


def _with_surroundings(problem: Problem, solution: Path, around: Neighbourhood) -> Problem:
    """Each source of rules outranks those before it."""
    folder, graders = solution.parent, problem.graders
    own = own_folder(folder, solution.stem)
    for layout in (*_layouts(solution, around), *(_attached_cases(folder) if graders else ())):
        problem = with_layout(problem, layout)
    homes = [own]
    if (shared := own_folder(folder, around.problem)) != own:
        homes.append(shared)
        problem = with_more_cases(problem, verified_in(shared))
    for home in homes:
        problem = with_more_cases(problem, cases_of_group(home, "sample"))
    problem = _with_rules(problem, folder, homes, among_problems=bool(around.other_problems))
    unused = () if problem.checker else overlooked.loose_checkers(folder, solution.name)
    hint = _unclaimed(problem, folder, around)
    return problem._replace(
        warnings=(*problem.warnings, *unused, *hint),
        left_out=(*problem.left_out, *_unused_folders(problem, folder, around)),
    )


def _layouts(solution: Path, around: Neighbourhood) -> list[Layout]:
    folders = [read_folder(solution.parent / name) for name in TEST_FOLDERS]
    folders += [_whole_cases_in(solution.parent, name) for name in _SAMPLE_FOLDERS]
    if solution.suffix != ".rs":  # cargo-compete keeps every problem's cases there
        folders.append(_whole_cases_in(solution.parent, "testcases"))
    layouts = [
        tests._replace(cases=tuple(around.own_cases(tests.cases, in_test_folder=True)))
        for tests in folders
    ]
    beside = cases_beside(solution, around)
    opened = [case for case in beside.cases if case.input.name == beside.settings.get("input_file")]
    others = [case for case in beside.cases if case not in opened]
    if own := (*opened, *around.own_cases(others, in_test_folder=False)):
        layouts.append(header_comment(solution))
    doubts = around.doubts(others, [case for tests in folders for case in tests.cases])
    layouts.append(beside._replace(cases=own, left_out=(*beside.left_out, *doubts)))
    layouts += saved_for(solution)
    stated = _judges_data(solution)
    if not stated:
        return layouts
    # A judge's settings pair files in their own way, so only whole cases are added to theirs.
    listed = {os.path.abspath(case.input) for case in stated.cases}
    whole = (case for layout in layouts for case in layout.cases if case.answer and not case.fault)
    unlisted = (case for case in whole if os.path.abspath(case.input) not in listed)
    return [stated, Layout(tuple(unlisted))]


def _attached_cases(folder: Path) -> list[Layout]:
    """An IOI attachment has a folder for each language, and the samples beside those."""
    folder = Path(os.path.abspath(folder))
    names = _SAMPLE_FOLDERS if folder.name in ("c", "cpp", "java", "py", "python") else ()
    return [_whole_cases_in(folder.parent, name) for name in names]


def _whole_cases_in(parent: Path, name: str) -> Layout:
    """A folder of this name may also hold other things."""
    cases = find_cases(parent / name)
    return Layout(tuple(case for case in cases if case.answer and not case.fault))


def _test_folder(folder: Path) -> Path:
    existing = [folder / name for name in TEST_FOLDERS if os.path.isdir(folder / name)]
    in_use = [each for each in existing if os.listdir(each)]
    return (in_use or existing or [folder / TEST_FOLDERS[0]])[0]


def _judges_data(solution: Path) -> Layout | None:
    for folder in (solution.parent, *(solution.parent / name for name in TEST_FOLDERS)):
        if (layout := stated_in(folder, solution.stem)) and layout.cases:
            return layout
    # LemonLime has source/STUDENT/TASK.cpp, or source/STUDENT/TASK/TASK.cpp.
    for folder in Path(os.path.abspath(solution)).parents[1:3]:
        if folder.name == "source":
            return lemon_task(folder.parent, solution.stem)
    return None


def _with_rules(
    problem: Problem, folder: Path, homes: list[Path], *, among_problems: bool
) -> Problem:
    """The user's files in `folder` outrank ours, unless they may be for another problem there."""
    described = [home for home in homes if (home / "problem.toml").is_file()]
    places = homes if among_problems and described else [folder, *homes]
    warnings, unread = [], []
    for path in (place / "problem.toml" for place in reversed(places)):
        if _holds(path, rb"(?m)^[^\w#\n]*format[^\w\n]+\d"):
            problem = with_settings(
                problem, settings.checked(settings.read_toml(path), RULES, path)
            )
            if among_problems and path.parent == folder:
                warnings.append(
                    f"{shown(path)} applies to every problem here; "
                    f"if it is for this one alone, move it to {shown(homes[0])}"
                )
        elif _holds(
            path, rb"(?m)^[^\w#\n]*(?:%b)[^\w\n]*=" % "|".join(RULES).encode()
        ):  # another tool's?
            unread.append(
                f"{shown(path)} is not read; if it is meant for prejudge, add `format = 1`"
            )
    descriptions = (place / "input.py" for place in places)
    statements = (place / "statement.md" for place in places)
    return problem._replace(
        description=next(
            (path for path in descriptions if _holds(path, rb"def describe\(")), problem.description
        ),
        statement=next(filter(Path.is_file, statements), problem.statement),
        warnings=(*problem.warnings, *warnings),
        left_out=(*problem.left_out, *unread),
    )


def _unclaimed(problem: Problem, folder: Path, around: Neighbourhood) -> list[str]:
    """Beside cases that are named after their problems, one that is not may be misplaced."""
    theirs = [case for case in problem.cases if around.is_named_here(case.name)]
    folders = [folder, *(folder / name for name in TEST_FOLDERS)]
    shared = [case for case in problem.cases if case not in theirs and case.input.parent in folders]
    if not (theirs and shared and around.other_problems):
        return []
    return [
        f"{shown(shared[0].input)} is a case of every source here; "
        "if it is for one, begin its name with that source's name"
    ]


def _unused_folders(problem: Problem, folder: Path, around: Neighbourhood) -> Iterator[str]:
    """Such as `data/` or `Samples/` with inputs in it, unless it has sources of its own."""
    used = {os.path.abspath(case.input).lower() for case in problem.cases}
    for name in sorted(os.listdir(folder)):
        place = folder / name
        is_for_cases = re.search(_FOLDER_OF_CASES, name) and name not in TEST_FOLDERS
        if not (is_for_cases and os.path.isdir(place) and os.access(place, os.R_OK)):
            continue
        files = sorted(os.listdir(place))
        inputs = (file for file in files if file.endswith(".in") and not is_dropping(file))
        unused = [
            file
            for file in inputs
            if os.path.abspath(place / file).lower() not in used
            and not around.owner(file, in_test_folder=True)
        ]
        has_sources = any(file.endswith(tuple(SOURCE_ENDINGS)) for file in files)
        if unused and not (has_sources or around.owner(name, in_test_folder=True)):
            yield (
                f"{shown(place / unused[0])} is not used; "
                "if it is a case, put it in test/ with its answer"
            )


def _holds(path: Path, pattern: bytes) -> bool:
    return path.is_file() and re.search(pattern, next(clean_chunks(path), b"")) is not None
