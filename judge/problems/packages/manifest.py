"""A Problem as the problem.toml that reads back as the same Problem."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from judge import settings
from judge.model import MIB, Case, Expectation, LabelledSolution, Margins, Problem
from judge.problems.names import case_order
from judge.settings import Table


def manifest(problem: Problem, places: Mapping[Path, str]) -> str:
    """`places` says where each submission is, within the problem's folder."""
    import tomlkit

    names = [case.name for case in problem.cases]
    natural = names == sorted(names, key=case_order)
    limits = problem.limits
    values = {
        "format": settings.FORMAT,
        "title": _printable(problem.title),
        "url": _printable(problem.url),
        "time_limit": limits.cpu_seconds,
        "memory_limit": limits.memory_bytes / MIB,
        "output_limit": (limits.output_bytes or 0) / MIB,
        "time_margins": problem.margins != Margins() and problem.margins,
        "compare": problem.comparison.mode,
        "float_tolerance": problem.comparison.absolute_tolerance,
        "checker_protocol": problem.checker_protocol != "testlib" and problem.checker_protocol,
        "checker_args": problem.checker_args,
        "checker_time_limit": limits.checker_seconds,
        "passes": problem.passes > 1 and problem.passes,
        "input_file": problem.input_file,
        "output_file": problem.output_file,
        "case_order": not natural and "lexicographic",
        "unsupported": list(map(_printable, problem.unsupported)),
        "groups": {
            name: {"points": points, "scoring": scoring} | _set({"requires": requires})
            for name, points, scoring, requires in problem.groups
        },
        "cases": dict(_case_tables(problem)),
        "submissions": _set(
            {places[each.source]: _submission(each) for each in problem.submissions}
        ),
    }
    return tomlkit.dumps(_plain(_set(values)))


def _case_tables(problem: Problem) -> Iterator[tuple[str, Table]]:
    """One table for a folder whose cases agree, else one for each case."""
    folders: dict[str, dict[str, Table]] = {}
    for case in problem.cases:
        folder = case.name.rpartition("/")[0]
        folders.setdefault(folder, {})[case.name] = _case(case, problem)
    for folder, tables in folders.items():
        first = next(iter(tables.values()))
        innermost = folder and not any(other.startswith(f"{folder}/") for other in folders)
        if innermost and all(table == first for table in tables.values()):
            tables = {f"{folder}/": first}
        yield from _set(tables).items()


def _case(case: Case, problem: Problem) -> Table:
    table = _set({key: getattr(case, key) for key in ("args", "checker_args", "validator_args")})
    above = (group.name for group in problem.groups if case.name.startswith(f"{group.name}/"))
    if case.group != max(above, key=len, default=""):
        table["group"] = case.group
    if case.points is not None:
        table["points"] = case.points
    time, memory = case.limit_shares
    if time != 1:
        table["time_limit"] = round(time * problem.limits.cpu_seconds, 6)
    if memory != 1:
        table["memory_limit"] = round(memory * problem.limits.memory_bytes / MIB, 6)
    return table


def _submission(submission: LabelledSolution) -> Table:
    if submission.expectations == (Expectation(),):
        return {}  # being in right/ says it all
    first, *others = submission.expectations
    flags = {"stop_early": submission.stop_early, "partial": submission.partial}
    also = {"also": list(map(_expectation, others))}
    return {"label": submission.label, **_expectation(first), **_set(flags | also)}


def _expectation(expectation: Expectation) -> Table:
    cases = expectation.cases != "*" and expectation.cases
    optional = {"cases": cases, "score": expectation.score, "message": expectation.message}
    return {"permitted": expectation.permitted, "required": expectation.required, **_set(optional)}


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def _set(table: Mapping[str, Any]) -> Table:
    return {key: value for key, value in table.items() if value}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(str, value))
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
