"""problem.toml, and the folder that it sits in, as a Problem."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from judge import settings
from judge.errors import JudgeError, suggestion
from judge.files import shown
from judge.model import (
    COMPARE_MODES,
    MIB,
    OBJECTIVES,
    PROTOCOLS,
    SCORINGS,
    Case,
    Comparison,
    Group,
    Limits,
    Margins,
    Problem,
    Validator,
)
from judge.problems import overlooked
from judge.problems.fixtures import read_case_folder
from judge.problems.graders import graders_in
from judge.problems.groups import with_groups_settled
from judge.problems.names import is_dropping, select_cases
from judge.problems.submissions import read_submissions
from judge.settings import KeyRule, Table, number, one_of, text, words

_HEADERS_AND_BUILDS = (".h", ".hh", ".hpp", ".class", ".o", ".pyc", ".exe", ".dsym")
_NOT_PROGRAMS = (
    *_HEADERS_AND_BUILDS,
    ".md",
    ".txt",
    ".in",
    ".out",
    ".ans",
    ".toml",
    ".json",
    ".template",
)
_ROLES = ("checker", "interactor", "brute", "generator", "validator")


def _file_name(value: object) -> str:
    name = text(value)
    if "/" in name or name in (".", "..") or len(name.encode()) > 255:
        raise ValueError("a file name with no folder")
    return name


def _margins(value: object) -> Margins:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError("two factors, as in [2, 1.5]")
    return Margins(*map(number(1, 1000), value))


_POINTS = number(0, 1e9)
RULES: Mapping[str, KeyRule] = {
    "format": settings.format_version,
    "title": text,
    "url": text,
    "time_limit": number(0.001, 600, "seconds"),
    "memory_limit": number(1, 1 << 16, "MiB"),
    "output_limit": number(0.0001, 1 << 16, "MiB"),
    "compare": one_of(COMPARE_MODES),
    "float_tolerance": number(0, 1e9),
    "ignore_case": settings.flag,
    "several_answers": settings.flag,
    "checker_protocol": one_of(PROTOCOLS),
    "checker_args": words,
    "checker_time_limit": number(0.001, 3600, "seconds"),
    "objective": one_of(OBJECTIVES),
    "passes": number(1, 100),
    "input_file": _file_name,
    "output_file": _file_name,
    "case_order": one_of(("natural", "lexicographic")),
    "time_margins": _margins,
    "unsupported": words,
    "groups": settings.tables,
    "cases": settings.tables,
    "submissions": settings.tables,
}
DEFAULT_RULES = {
    key: RULES[key]
    for key in (
        *("time_limit", "memory_limit", "output_limit", "checker_time_limit"),
        *("compare", "float_tolerance", "ignore_case"),
    )
}
_GROUP_RULES: Mapping[str, KeyRule] = {
    "points": _POINTS,
    "scoring": one_of(SCORINGS),
    "requires": words,
}
_CASE_RULES: Mapping[str, KeyRule] = {
    "group": text,
    "points": _POINTS,
    "args": words,
    "checker_args": words,
    "validator_args": words,
    "time_limit": RULES["time_limit"],
    "memory_limit": RULES["memory_limit"],
}


def default_rules(workspace_root: Path | None) -> Table:
    """The `[defaults]` of the user's settings and of the workspace's."""
    values: Table = {}
    for path in settings.settings_paths(workspace_root):
        table = settings.load_settings(path).get("defaults", {})
        values |= settings.checked(table, DEFAULT_RULES, path, "defaults")
    return values


def load_problem(
    problem_id: str, folder: Path, cases_folder: Path, defaults: Table | None = None
) -> Problem:
    path = folder / "problem.toml"
    values = settings.checked(settings.read_toml(path), RULES, path) if path.exists() else {}
    programs = programs_in(folder)
    helpers = {role: _helper(role, programs) for role in _ROLES}
    groups = _groups(values.get("groups", {}), path)
    valid_exit_code = 42 if values.get("checker_protocol") == "icpc" else 0
    validators = [helpers["validator"], *programs_in(folder / "validators")]
    found = with_settings(problem_of_cases(problem_id, cases_folder), (defaults or {}) | values)
    problem = found._replace(
        cases=_cases(found, values, groups, path),
        groups=groups,
        checker=helpers["checker"],
        interactor=helpers["interactor"],
        brute=helpers["brute"],
        generator=helpers["generator"],
        statement=_if_present(folder / "statement.md"),
        description=_if_present(folder / "input.py"),
        include=_if_present(folder / "include"),
        graders=graders_in(folder),
        validators=tuple(
            Validator(source, 42 if source.suffix == ".ctd" else valid_exit_code)
            for source in filter(None, validators)
        ),
        submissions=read_submissions(
            programs_in(folder / "right"),
            programs_in(folder / "wrong"),
            values.get("submissions", {}),
            path,
        ),
        margins=values.get("time_margins", Margins()),
        unsupported=values.get("unsupported", ()),
        warnings=(*overlooked.in_problem_folder(folder, helpers), *found.warnings),
        left_out=(*overlooked.misplaced_cases(folder, cases_folder), *found.left_out),
    )
    unread = (*overlooked.unread_settings(folder, path), *overlooked.unread_settings(cases_folder))
    return with_groups_settled(
        with_unread_settings(problem, unread, harmless="time_limit" in values)
    )


def with_unread_settings(problem: Problem, remarks: Iterable[str], *, harmless: bool) -> Problem:
    """Unless the problem states its limits elsewhere, it may be judged by the wrong ones."""
    if harmless:
        return problem._replace(warnings=(*problem.warnings, *remarks))
    return problem._replace(left_out=(*problem.left_out, *remarks))


def problem_of_cases(problem_id: str, folder: Path) -> Problem:
    """A bare folder of cases, under the default rules."""
    found = read_case_folder(folder)
    return Problem(
        problem_id,
        (*found.cases, *found.halves),
        folder,
        warnings=tuple(overlooked.loose_checkers(folder)),
        left_out=tuple(overlooked.unpaired_files(found.doubtful)),
    )


def with_settings(problem: Problem, values: Table) -> Problem:
    """Apply checked settings, from problem.toml or from flags of the same names."""
    limits, comparison = problem.limits, problem.comparison
    tolerance = values.get("float_tolerance")
    plain = ("title", "url", "checker_protocol", "objective", "input_file", "output_file")
    return problem._replace(
        limits=Limits(
            values.get("time_limit", limits.cpu_seconds),
            int(values.get("memory_limit", 0) * MIB) or limits.memory_bytes,
            int(values.get("output_limit", 0) * MIB) or limits.output_bytes,
            values.get("checker_time_limit", limits.checker_seconds),
            limits.stated | (values.keys() & {"time_limit", "memory_limit"}),
        ),
        timing=None if "time_limit" in values else problem.timing,
        comparison=Comparison(
            values.get("compare", comparison.mode),
            comparison.absolute_tolerance if tolerance is None else tolerance,
            comparison.relative_tolerance if tolerance is None else tolerance,
            values.get("ignore_case", comparison.ignore_case),
            values.get("several_answers", comparison.several_answers),
        ),
        passes=int(values.get("passes", problem.passes)),
        checker_args=values.get("checker_args", problem.checker_args),
        **{key: values[key] for key in plain if key in values},
    )


def programs_in(folder: Path) -> list[Path]:
    """The files and folders that could be programs. A leading underscore sets one aside."""
    return sorted(
        path
        for path in (folder.iterdir() if folder.is_dir() else ())
        if not is_dropping(path.name)
        and not path.name.startswith("_")
        and path.suffix.lower() not in _NOT_PROGRAMS
    )


def lexicographic(case: Case) -> tuple[bool, list[str]]:
    """The order of ICPC packages, where 10 comes before 2."""
    return not case.name.startswith("sample/"), case.name.split("/")


def _if_present(path: Path) -> Path | None:
    return path if path.exists() else None


def _helper(role: str, programs: list[Path]) -> Path | None:
    found = [path for path in programs if path.stem.lower() == role]
    found = [path for path in found if path.suffix] or found  # not a binary built by hand
    if len(found) > 1:
        raise JudgeError(f"{' and '.join(map(shown, found))}: a problem has one {role}; keep one")
    return found[0] if found else None


def _groups(tables: dict[str, Table], path: Path) -> tuple[Group, ...]:
    groups: dict[str, Group] = {}
    for name, table in tables.items():
        group = Group(name, **settings.checked(table, _GROUP_RULES, path, f"groups.{name}"))
        for required in group.requires:
            if required not in groups:
                raise JudgeError(
                    f"{shown(path)}: [groups.{name}] requires '{required}', "
                    f"which is not a group above it{suggestion(required, groups)}"
                )
        groups[name] = group
    return tuple(groups.values())


def _cases(
    problem: Problem, values: Table, groups: tuple[Group, ...], path: Path
) -> tuple[Case, ...]:
    cases, limits = problem.cases, problem.limits
    changes: dict[str, Table] = {}
    overrides: list[tuple[str, Table]] = [
        (f"{group.name}/", {"group": group.name})
        for group in sorted(groups, key=lambda group: len(group.name))
    ]
    for pattern, table in values.get("cases", {}).items():
        overrides.append((pattern, settings.checked(table, _CASE_RULES, path, f"cases.{pattern}")))
    by_name = {case.name: case for case in cases}
    for pattern, override in overrides:
        for case in [by_name[pattern]] if pattern in by_name else select_cases(cases, [pattern]):
            changes.setdefault(case.name, {}).update(override)
    seconds, mebibytes = limits.cpu_seconds, limits.memory_bytes / MIB
    for change in changes.values():
        time, memory = change.pop("time_limit", seconds), change.pop("memory_limit", mebibytes)
        change["limit_shares"] = (time / seconds, memory / mebibytes)
    if values.get("case_order") == "lexicographic":
        cases = tuple(sorted(cases, key=lexicographic))
    cases = tuple(case._replace(**changes.get(case.name, {})) for case in cases)
    for name in {case.group for case in cases} - {"", *(group.name for group in groups)}:
        raise JudgeError(f"{shown(path)}: the group '{name}' has no [groups] table")
    return cases
