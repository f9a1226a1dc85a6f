"""A LemonLime contest: NAME.cdf, with the cases under data/ and the solutions under source/."""

from pathlib import Path

from judge.model import Case, Group
from judge.problems.layouts.layout import (
    Layout,
    listed_case,
    read_json,
    with_distinct_names,
    with_limits,
    written_by,
)
from judge.settings import Table

_DEPENDENCY = "_lemon_SUbtaskDEPENDENCE_fLAg"  # stands among the inputs, after a group's number
_LINES, _IGNORE_SPACES, _REAL_NUMBERS = 0, 1, 3


def read_lemon(path: Path, solution_stem: str) -> Layout | None:
    """None if no task's source has this name."""
    with written_by("LemonLime", path):
        for task in read_json(path)["tasks"]:
            if task["sourceFileName"].lower() == solution_stem.lower():
                return _task(task, path.parent / "data")
    return None


def _task(task: Table, data: Path) -> Layout:
    tests, mode = task["testCases"], task["comparisonMode"]
    cases: list[Case] = []
    groups: list[Group] = []
    limits: list[tuple[float, float]] = []
    for number, test in enumerate(tests, 1):
        inputs = [name for name in test["inputFiles"] if not name.endswith(_DEPENDENCY)]
        marks = [
            name.removesuffix(_DEPENDENCY) for name in test["inputFiles"] if name not in inputs
        ]
        requires = tuple(mark for mark in marks if 0 < int(mark) < number)
        groups.append(Group(str(number), float(test["fullScore"]), "min", requires))
        for given, answer in zip(inputs, test["outputFiles"], strict=True):
            cases.append(listed_case(data, given, answer, str(number)))
            limits.append((test["timeLimit"] / 1000, float(test["memoryLimit"])))
    warnings: list[str] = []
    settings = {
        "title": task["problemTitle"],
        "input_file": not task["standardInputCheck"] and task["inputFileName"],
        "output_file": not task["standardOutputCheck"] and task["outputFileName"],
        "compare": "lines" if mode == _LINES else "tokens",
        "float_tolerance": mode == _REAL_NUMBERS and 10.0 ** -task["realPrecision"],
        "several_answers": mode not in (_LINES, _IGNORE_SPACES, _REAL_NUMBERS),
    }
    if settings["several_answers"]:
        warnings.append("LemonLime's checker is not run, so an output that differs is unchecked")
    layout = Layout(with_distinct_names(cases), settings, tuple(groups), warnings=tuple(warnings))
    if all(not group.requires for group in groups) and len(cases) == len(groups):
        layout = layout._replace(cases=_one_by_one(cases, groups), groups=_as_one(groups))
    return with_limits(layout, limits)


def _one_by_one(cases: list[Case], groups: list[Group]) -> tuple[Case, ...]:
    """The usual contest has no subtasks. A table of twenty groups of one would only be noise."""
    return with_distinct_names(
        [
            case._replace(name=case.input.stem, group="cases", points=group.points)
            for case, group in zip(cases, groups, strict=True)
        ]
    )


def _as_one(groups: list[Group]) -> tuple[Group, ...]:
    return (Group("cases", sum(group.points for group in groups), "sum"),)
