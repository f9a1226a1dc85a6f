"""DMOJ's test data: init.yml, beside the cases or a zip of them. It states no limits."""

from pathlib import Path

from judge.model import Case, Group
from judge.problems.fixtures import find_cases
from judge.problems.layouts.layout import (
    Layout,
    file_in,
    listed_case,
    with_distinct_names,
    written_by,
)
from judge.problems.packages.archives import unpack
from judge.problems.packages.documents import read_yaml
from judge.settings import Table

_SINGLE_CASES = "cases"
_COMPARE = {"standard": "tokens", "rstripped": "lines", "identical": "exact"}
_OWN_PROGRAMS = ("custom_judge", "interactive", "generator")


def read_dmoj(path: Path) -> Layout | None:
    """None if the file is some other program's init.yml."""
    config = read_yaml(path)
    if "archive" not in config and "test_cases" not in config:
        return None
    with written_by("DMOJ", path):
        archive = config.get("archive")
        folder = unpack(file_in(path.parent, archive)) if archive else path.parent
        entries = config.get("test_cases")
        listed = isinstance(entries, list) and "generator" not in config
        layout = _listed(config["test_cases"], folder) if listed else Layout(find_cases(folder))
        if grader := config.get("signature_grader"):
            layout = layout._replace(graders=(_grader(grader["entry"], path.parent, folder),))
        return _with_judging(layout, config)


def _grader(name: str, *folders: Path) -> Path:
    for folder in folders:
        if (grader := file_in(folder, name)).is_file():
            return grader
    raise ValueError(f"the grader '{name}' is missing")


def _listed(entries: list[Table], folder: Path) -> Layout:
    cases: list[Case] = []
    batches: list[Group] = []
    for entry in entries:
        points = float(entry.get("points", 0))
        if "batched" not in entry:
            case = listed_case(folder, entry["in"], entry.get("out"), "")
            cases.append(case._replace(group=_SINGLE_CASES, points=points))
            continue
        requires = [batches[int(number) - 1].name for number in entry.get("dependencies", ())]
        batch = Group(f"batch{len(batches) + 1}", points, "all", tuple(requires))
        batches.append(batch)
        for each in entry["batched"]:
            cases.append(listed_case(folder, each["in"], each.get("out"), batch.name))
    singles = [case.points or 0 for case in cases if case.group == _SINGLE_CASES]
    groups = [Group(_SINGLE_CASES, sum(singles), "sum")] if singles else []
    return Layout(with_distinct_names(cases), groups=(*groups, *batches))


def _with_judging(layout: Layout, config: Table) -> Layout:
    checker, files = config.get("checker", "standard"), config.get("file_io", {})
    name = checker["name"] if isinstance(checker, dict) else checker
    arguments = checker.get("args", {}) if isinstance(checker, dict) else {}
    settings = {
        "input_file": files.get("input"),
        "output_file": files.get("output"),
        "compare": _COMPARE.get(name, "tokens"),
    }
    unknown = [key for key in _OWN_PROGRAMS if key in config]
    if name in ("floats", "floatsabs", "floatsrel"):
        settings["float_tolerance"] = 10.0 ** -int(arguments.get("precision", 6))
    elif name not in _COMPARE:
        unknown.append(f"checker '{name}'")
    settings["several_answers"] = bool(unknown)
    warnings = (
        f"DMOJ's {what} is not run, so an output that differs is unchecked" for what in unknown
    )
    return layout._replace(settings=settings, warnings=tuple(warnings))
