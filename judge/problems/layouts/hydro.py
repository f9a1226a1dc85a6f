"""Hydro's test data: config.yaml, beside the cases."""

import re
from pathlib import Path

from judge.model import Case, Group
from judge.problems.fixtures import find_cases
from judge.problems.layouts.amounts import mebibytes, seconds
from judge.problems.layouts.layout import (
    Layout,
    file_in,
    listed_case,
    with_distinct_names,
    with_limits,
    written_by,
)
from judge.problems.packages.documents import read_yaml
from judge.settings import Table

FULL_SCORE = 100
_KEYS = {"time", "memory", "subtasks", "cases", "checker_type", "filename", "interactor"}
_PROTOCOLS = {"testlib": "testlib", "hustoj": "hustoj", "kattis": "icpc"}


def read_hydro(path: Path) -> Layout | None:
    """None if the file is some other program's config.yaml."""
    config = read_yaml(path)
    if _KEYS.isdisjoint(config):
        return None
    with written_by("Hydro", path):
        return _with_judging(_cases_and_limits(config, path.parent), config, path.parent)


def _cases_and_limits(config: Table, folder: Path) -> Layout:
    subtasks = config.get("subtasks") or []
    if not subtasks and config.get("cases"):
        subtasks = [{"type": "sum", "cases": config["cases"]}]
    found, warnings = find_cases(folder), list[str]()
    unscored = sum(not float(subtask.get("score", 0)) for subtask in subtasks)
    spare = FULL_SCORE - sum(float(subtask.get("score", 0)) for subtask in subtasks)
    cases: list[Case] = []
    groups: list[Group] = []
    scopes: list[Table] = []  # for each case, the settings that apply to it
    for number, subtask in enumerate(subtasks, 1):
        name, scoring = str(subtask.get("id", number)), subtask.get("type", "min")
        if scoring not in ("min", "sum"):
            warnings.append(f"subtask {name} is scored by '{scoring}'; here every case must pass")
        points = float(subtask.get("score", 0)) or max(spare, 0) / unscored
        earlier = [group.name for group in groups]
        requires = tuple(each for each in subtask.get("if", ()) if each in earlier)
        groups.append(Group(name, points, "sum" if scoring == "sum" else "min", requires))
        own = _cases_of(subtask, name, folder) or _found_for(name, found)
        cases += own
        scopes += [config | subtask | entry for entry in subtask.get("cases") or [{}] * len(own)]
    limits = [
        (seconds(scope.get("time", "1s")), mebibytes(scope.get("memory", "256m")))
        for scope in scopes or [config]
    ]
    listed = with_distinct_names(cases) or found
    layout = Layout(listed, groups=tuple(groups) if cases else (), warnings=tuple(warnings))
    return with_limits(layout, limits)


def _cases_of(subtask: Table, group: str, folder: Path) -> list[Case]:
    cases = []
    for entry in subtask.get("cases", ()):
        answer = None if entry.get("output") == "/dev/null" else entry.get("output")
        points = (
            float(entry["score"]) if subtask.get("type") == "sum" and "score" in entry else None
        )
        cases.append(listed_case(folder, entry["input"], answer, group)._replace(points=points))
    return cases


def _found_for(group: str, found: tuple[Case, ...]) -> list[Case]:
    """A subtask that lists no cases has those called `2-1.in` and so on. The first has the rest."""
    cases = []
    for case in found:
        numbered = re.search(r"(\d+)[-_]\d+$", case.name)
        if (numbered[1] if numbered else "1") == group:
            cases.append(case._replace(group=group))
    return cases


def _with_judging(layout: Layout, config: Table, folder: Path) -> Layout:
    kind, settings = config.get("checker_type", "default"), dict(layout.settings)
    if name := config.get("filename"):
        settings |= {"input_file": f"{name}.in", "output_file": f"{name}.out"}
    if config.get("type") == "interactive":
        return layout._replace(settings=settings, interactor=_program(config["interactor"], folder))
    if kind == "strict":
        settings["compare"] = "exact"
    elif kind in _PROTOCOLS and (checker := _program(config["checker"], folder)).is_file():
        settings["checker_protocol"] = _PROTOCOLS[kind]
        layout = layout._replace(checker=checker)
    elif kind != "default":
        settings["several_answers"] = True
        warning = f"its {kind} checker cannot be run here, so an output that differs is unchecked"
        layout = layout._replace(warnings=(*layout.warnings, warning))
    return layout._replace(settings=settings)


def _program(entry: str | Table, folder: Path) -> Path:
    return file_in(folder, entry["file"] if isinstance(entry, dict) else entry)
