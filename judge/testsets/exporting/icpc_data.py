"""The data/ folder of an exported package: where each case goes, and how it is scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.errors import JudgeError
from judge.model import Case, Group, Problem
from judge.problems.groups import prerequisites
from judge.problems.names import is_sample
from judge.settings import Table
from judge.testsets.exporting.dialects import DOMJUDGE, STANDARD, Dialect
from judge.testsets.exporting.entries import numbers, portable

# A group counts as accepted as soon as it earns anything, or else its points would be dropped.
_ADDED_UP = "sum first_error accept_if_any_accepted"


class Folder(NamedTuple):
    name: str
    rules: Table  # its testdata.yaml or test_group.yaml
    cases: Sequence[Case] = ()

    def stems(self) -> list[str]:
        names = zip(numbers(self.cases), self.cases, strict=True)
        return [f"{self.name}/{n}-{portable(case.name)}".rstrip("-") for n, case in names]


def data_folders(problem: Problem, dialect: Dialect) -> list[Folder]:
    """In the order in which they are judged."""
    samples = [case for case in problem.cases if is_sample(case.name)]
    if problem.groups:
        folders = list((_scored_in_2025 if dialect is STANDARD else _scored)(problem, samples))
    else:
        secret = [case for case in problem.cases if not is_sample(case.name)]
        folders = [Folder("data/sample", {}, samples), Folder("data/secret", {}, secret or samples)]
    used = (folder for folder in folders if folder.cases or folder.rules)
    return [_with_arguments(problem, folder, dialect) for folder in used]


def _scored(problem: Problem, samples: Sequence[Case]) -> Iterator[Folder]:
    total = sum(group.points for group in problem.groups)
    yield Folder("data", _rules("continue", "ignore_sample", total))
    if samples:
        yield Folder("data/sample", _whole(0), samples)
    yield Folder("data/secret", _rules("continue", _ADDED_UP, total))
    for name, group, cases in _secret_groups(problem, samples):
        if required := prerequisites(problem, group.name):
            # The format knows no dependencies, so the required cases are judged once more.
            yield Folder(name, _rules("break", "sum first_error", group.points))
            yield Folder(f"{name}/1-required", _whole(0), required)
            name += "/2-own"
        yield Folder(name, _group_rules(problem, group, cases), cases)


def _scored_in_2025(problem: Problem, samples: Sequence[Case]) -> Iterator[Folder]:
    yield Folder("data/sample", {}, samples)
    yield Folder("data/secret", {"max_score": round(sum(each.points for each in problem.groups))})
    groups = list(_secret_groups(problem, samples))
    secret = {group.name for _, group, _ in groups}
    # What a later group may require: the samples, and groups that are passed or failed as a whole.
    whole = {group.name: "sample" for group in problem.groups if group.name not in secret}
    for name, group, cases in groups:
        evenly = group.scoring == "all" or len({case.worth for case in cases}) == 1
        if group.points % 1 or not evenly or group.scoring == "until-failure":
            raise JudgeError(f"{problem.id}: version 2025-09 cannot score the group {group.name}")
        if not whole.keys() >= set(group.requires):
            raise JudgeError(
                f"{problem.id}: in version 2025-09, {group.name} can require only earlier groups "
                "that are passed as a whole"
            )
        by_checker = problem.checker_protocol == "icpc" and (problem.checker or problem.interactor)
        as_whole = group.scoring == "all" or (group.scoring == "min" and not by_checker)
        rules: Table = {
            "max_score": round(group.points),
            "score_aggregation": "pass-fail" if as_whole else group.scoring,
        }
        if group.requires:
            rules["require_pass"] = sorted({whole[each] for each in group.requires})
        if as_whole:
            whole[group.name] = name.removeprefix("data/")
        yield Folder(name, rules, cases)


def _secret_groups(
    problem: Problem, samples: Sequence[Case]
) -> Iterator[tuple[str, Group, list[Case]]]:
    """Each with its folder. The last is for the cases that are in no group."""
    groups = (*problem.groups, Group(""))
    for number, group in zip(numbers(groups), groups, strict=True):
        cases = [case for case in problem.cases if case.group == group.name]
        if cases and (group.points or not set(cases) <= set(samples)):
            yield f"data/secret/{number}-{portable(group.name) or 'other'}", group, cases


def _group_rules(problem: Problem, group: Group, cases: Sequence[Case]) -> Table:
    if group.scoring == "all":
        return _whole(group.points)
    worth, *others = {case.worth or 0 for case in cases}
    if others:
        raise JudgeError(
            f"{problem.id}: the cases of {group.name} must be worth the same to export"
        )
    if group.scoring == "min":
        return _whole(worth)
    on_reject = "continue" if group.scoring == "sum" else "break"
    return _rules(on_reject, _ADDED_UP, worth * len(cases)) | {"accept_score": worth}


def _whole(points: float) -> Table:
    return _rules("break", "min first_error", points) | {"accept_score": points}


def _rules(on_reject: str, grader_flags: str, most: float) -> Table:
    return {"on_reject": on_reject, "grader_flags": grader_flags, "range": f"0 {most:.12g}"}


def _with_arguments(problem: Problem, folder: Folder, dialect: Dialect) -> Folder:
    if not folder.cases:
        return folder
    (for_checker, for_validator), *others = {
        (case.checker_args, case.validator_args) for case in folder.cases
    }
    for_checker = comparison_flags(problem, for_checker)
    words = (*for_checker, *for_validator)
    if others or any(len(word.split()) != 1 for word in words):
        raise JudgeError(
            f"{problem.id}: to export, the cases of one group need the same checker_args and "
            "validator_args, with no spaces inside an argument"
        )
    if dialect is STANDARD:
        flags: Table = {
            "output_validator_args": list(for_checker),
            "input_validator_args": list(for_validator),
        }
    else:
        flags = {
            "output_validator_flags": "" if dialect is DOMJUDGE else " ".join(for_checker),
            "input_validator_flags": " ".join(for_validator),
        }
    return folder._replace(rules=folder.rules | {key: text for key, text in flags.items() if text})


def comparison_flags(problem: Problem, case_args: tuple[str, ...]) -> tuple[str, ...]:
    comparison, given = problem.comparison, (*problem.checker_args, *case_args)
    if problem.checker or problem.interactor:
        return given
    flags = list(given) if comparison.mode == "icpc" else []
    if comparison.mode != "icpc" and not comparison.ignore_case:
        flags.append("case_sensitive")
    if comparison.mode == "exact":
        flags.append("space_change_sensitive")
    if comparison.absolute_tolerance is not None:
        flags += ["float_tolerance", repr(comparison.absolute_tolerance)]
    return tuple(flags)
