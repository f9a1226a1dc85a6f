"""What the readers of this package return, and what they share."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import JudgeError
from judge.files import read_prose, shown
from judge.model import MIB, Case, Group, Problem
from judge.problems.config import RULES, with_settings
from judge.problems.fixtures import with_more_cases
from judge.problems.groups import with_groups_settled

LARGEST_DOCUMENT = 64 * MIB


class Layout(NamedTuple):
    cases: tuple[Case, ...] = ()
    settings: Mapping[str, object] = {}  # keys of problem.toml; an empty value is left out
    groups: tuple[Group, ...] = ()
    checker: Path | None = None
    interactor: Path | None = None
    warnings: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    files_optional: bool = False
    graders: tuple[Path, ...] = ()


def with_layout(problem: Problem, layout: Layout) -> Problem:
    """The layout's cases come after the problem's own, and its rules replace the problem's."""
    values: dict[str, object] = {}
    warnings = [*problem.warnings, *layout.warnings]
    for key, value in layout.settings.items():
        try:
            values |= {key: RULES[key](value)} if value else {}
        except ValueError as error:
            warnings.append(f"the saved {key} is not used: it must be {error}, not {value!r:.40}")
    problem = with_more_cases(problem, layout.cases)._replace(
        groups=layout.groups or problem.groups,
        checker=layout.checker or problem.checker,
        interactor=layout.interactor or problem.interactor,
        graders=layout.graders or problem.graders,
        warnings=tuple(warnings),
        left_out=(*problem.left_out, *layout.left_out),
        files_optional=layout.files_optional or problem.files_optional,
    )
    return with_groups_settled(with_settings(problem, values))


@contextmanager
def written_by(tool: str, path: Path) -> Iterator[None]:
    """Inside it, a reader may take the document's shape for granted."""
    try:
        yield
    except KeyError as error:
        raise JudgeError(
            f"{shown(path)}: {tool} writes the key {error}, which is missing"
        ) from None
    except (
        TypeError,
        ValueError,
        AttributeError,
        IndexError,
        OverflowError,
        RecursionError,
    ) as error:
        raise JudgeError(f"{shown(path)}: not as {tool} writes it: {error}") from None


def read_json(path: Path) -> Any:
    import json

    return json.loads(read_prose(path, LARGEST_DOCUMENT), strict=False)


def cases_of_texts(source: Path, texts: Sequence[tuple[str, str, str]]) -> Layout:
    """Each is a name, an input and an answer. Editors keep inputs that have no answer yet."""
    from judge.problems.packages.archives import temporary_folder

    folder, cases, unanswered = temporary_folder("cases"), [], []
    for number, (name, given, answer) in enumerate(texts, 1):
        if not answer.strip():
            unanswered += [name] if given.strip() else []
            continue
        case = Case(name, folder / f"{number}.in", folder / f"{number}.out")
        case.input.write_bytes(given.encode(errors="replace"))
        case.input.with_suffix(".out").write_bytes(answer.encode(errors="replace"))
        cases.append(case)
    remark = f"{shown(source)}: not used, for want of an answer: {', '.join(unanswered)}"
    return Layout(tuple(cases), left_out=(remark,) if unanswered else ())


def listed_case(folder: Path, given: str, answer: str | None, group: str) -> Case:
    """A case that a settings file names."""
    files = [file_in(folder, name) for name in (given, answer) if name]
    missing = [f"{shown(file)} is listed, but missing" for file in files if not file.is_file()]
    name = "/".join(filter(None, (group, files[0].stem)))
    return Case(name, files[0], files[1] if answer else None, "".join(missing[:1]), group)


def file_in(folder: Path, name: str) -> Path:
    path = folder / name.replace("\\", "/")
    if not Path(os.path.abspath(path)).is_relative_to(os.path.abspath(folder)):
        raise ValueError(f"'{name}' is outside the folder")
    return path


def with_limits(layout: Layout, limits: Sequence[tuple[float, float]]) -> Layout:
    """Seconds and MiB for each case. The problem has the largest, and each case its share."""
    seconds, mebibytes = (max(each) for each in zip(*limits or [(0, 0)], strict=True))
    settings = {**layout.settings, "time_limit": seconds, "memory_limit": mebibytes}
    if len(set(limits)) == 1 or not all(time > 0 and memory > 0 for time, memory in limits):
        return layout._replace(settings=settings)
    cases = (
        case._replace(limit_shares=(time / seconds, memory / mebibytes))
        for case, (time, memory) in zip(layout.cases, limits, strict=True)
    )
    return layout._replace(cases=tuple(cases), settings=settings)


def with_distinct_names(cases: Sequence[Case]) -> tuple[Case, ...]:
    named: dict[str, Case] = {}
    for number, case in enumerate(cases, 1):
        name = f"{case.name}-{number}" if case.name in named else case.name
        named[name] = case._replace(name=name)
    return tuple(named.values())
