"""A folder of NAME.in and NAME.out, with the additions that HUSTOJ's data folders have."""

import re
from pathlib import Path

from judge import settings
from judge.files import read_text
from judge.model import Group, Problem
from judge.problems.config import RULES, programs_in, with_settings
from judge.problems.fixtures import read_case_folder
from judge.problems.layouts.data_folders import stated_in
from judge.problems.layouts.layout import with_layout
from judge.problems.overlooked import unpaired_files

DEFAULT_POINTS = 10
_CHECKERS = {"tpj": "testlib", "spj": "hustoj"}
_UNKNOWN_PROTOCOL = ("checker", "check", "chk", "upj", "interactor")
_OTHER_FORMATS = ("config.yaml", "data.yml", "init.yml", "info.toml", "problem.conf")


def read_pairs(folder: Path, name: str) -> Problem:
    if layout := stated_in(folder, name):
        problem = with_layout(Problem(name, (), folder), layout)
        return problem._replace(warnings=(), unsupported=problem.warnings)
    programs = {path.stem: path for path in programs_in(folder) if path.is_file()}
    notes = [
        f"{programs[role].name} is not run; give it with --checker or --interactor"
        for role in _UNKNOWN_PROTOCOL
        if role in programs
    ]
    unread = [
        f"{file} is not read, so its limits and rules do not apply"
        for file in (*_OTHER_FORMATS, "problem.toml", "problem.yaml")
        if (folder / file).is_file()
    ]
    found = read_case_folder(folder)
    unused = (*unread, *unpaired_files(found.unused))
    problem = Problem(name, found.cases, folder, unsupported=(*notes, *unused), left_out=unused)
    problem = with_settings(problem, {"several_answers": bool(notes)})  # only that program knows
    if role := next((role for role in _CHECKERS if role in programs), None):
        problem = problem._replace(checker=programs[role], checker_protocol=_CHECKERS[role])
    for stream in ("input", "output"):
        if (path := folder / f"{stream}.name").is_file():
            values = {f"{stream}_file": read_text(path).strip()}
            problem = with_settings(problem, settings.checked(values, RULES, path))
    return _with_points(problem)


def _with_points(problem: Problem) -> Problem:
    """NAME[20] is worth 20 points."""
    marks = [re.search(r"\[([0-9]{1,6})\]$", case.name) for case in problem.cases]
    if not any(marks):
        return problem
    worths = [
        float(mark[1]) if mark else 0 if case.name.startswith("sample/") else DEFAULT_POINTS
        for case, mark in zip(problem.cases, marks, strict=True)
    ]
    cases = tuple(
        case._replace(group="tests", points=worth)
        for case, worth in zip(problem.cases, worths, strict=True)
    )
    return problem._replace(cases=cases, groups=(Group("tests", sum(worths), "sum"),))
