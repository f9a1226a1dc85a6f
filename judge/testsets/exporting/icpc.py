"""A problem as an ICPC package."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import yaml

from judge.errors import JudgeError
from judge.execution.languages.table import Language
from judge.files import shown
from judge.model import Problem, RunResult, Verdict
from judge.problems.authoring import unused_id
from judge.problems.packages.headers import local_headers
from judge.problems.packages.statements import markdown
from judge.settings import Table
from judge.testsets.exporting import icpc_programs
from judge.testsets.exporting.dialects import DOMJUDGE, STANDARD, Dialect
from judge.testsets.exporting.entries import Entry, case_entries, copied, portable, text_entry
from judge.testsets.exporting.icpc_data import Folder, data_folders
from judge.testsets.exporting.icpc_manifest import manifest

_SUBMISSION_FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong_answer",
    Verdict.PE: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}


def require_exportable(problem: Problem, dialect: Dialect) -> None:
    """Refuse what would be judged differently there."""
    unchecked = problem.comparison.several_answers and not (problem.checker or problem.interactor)
    obstacles = {
        "input_file or output_file": problem.input_file or problem.output_file,
        "a grader, unless it is in include/": problem.graders,
        "an objective": problem.objective,
        "several right answers without a checker": unchecked,
        "arguments or files for a case": any(case.args or case.files for case in problem.cases),
    }
    for feature, present in obstacles.items():
        if present:
            raise JudgeError(f"{problem.id}: a package cannot have {feature}; --pairs still works")
    data_folders(problem, dialect)
    manifest(problem, (), dialect)


class IcpcPackage:
    """`runs` are those of the solutions to include. Their results decide their folders."""

    def __init__(
        self,
        problem: Problem,
        runs: Sequence[RunResult],
        languages: Mapping[str, Language],
        dialect: Dialect,
    ) -> None:
        self._problem, self._runs, self._languages = problem, runs, languages
        self._dialect, self._data = dialect, data_folders(problem, dialect)

    def entries(self) -> Iterator[Entry]:
        problem, dialect = self._problem, self._dialect
        yield _yaml("problem.yaml", manifest(problem, self._runs, dialect))
        if dialect is not STANDARD:
            yield text_entry(".timelimit", f"{problem.limits.cpu_seconds:g}\n")
        yield text_entry(f"{dialect.statement_folder}/problem.en.md", markdown(problem))
        if dialect is DOMJUDGE:
            yield text_entry("problem.txt", markdown(problem))
        for folder in self._data:
            if folder.rules:
                yield _yaml(f"{folder.name}/{dialect.group_file}", folder.rules)
            for stem, case in zip(folder.stems(), folder.cases, strict=True):
                yield from case_entries(problem, case, stem, ".ans")
        yield from icpc_programs.output_validator(problem, self._languages, dialect)
        yield from icpc_programs.input_validators(problem, self._languages)
        if problem.include:
            yield from icpc_programs.program_entries("include", problem.include)
        yield from self._submissions()

    def cautions(self) -> Iterator[str]:
        problem = self._problem
        if not (problem.description or problem.validators):
            yield "the package has no input validator, which the format asks for"
        if not any(run.verdict is Verdict.AC for run in self._runs):
            yield "the package has no accepted solution, which the format asks for"
        if problem.groups and problem.checker and problem.checker_protocol != "icpc":
            yield "in the package, a part of a case's points from the checker counts as none"
        if self._dialect is DOMJUDGE and problem.groups:
            yield "DOMjudge 9.0 and older give no points: a solution must pass every case"
        if self._dialect is DOMJUDGE and problem.passes > 1:
            yield "several passes need DOMjudge 9.0 or newer"
        for run in self._runs:
            if not self._label(run):
                yield f"left out {shown(run.solution)}: the format has no label for {run.verdict}"

    def _submissions(self) -> Iterator[Entry]:
        taken: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for run in self._runs:
            if label := self._label(run):
                source = run.solution
                # Java needs its file's own name, and headers need a folder.
                in_folder = source.is_dir() or source.suffix == ".java" or local_headers(source)
                ending = "" if in_folder else source.suffix
                stem = unused_id(portable(source.stem) or "solution", taken[label, ending])
                taken[label, ending].add(stem.casefold())
                name = f"submissions/{label}/{stem}{ending}"
                if in_folder:
                    yield from icpc_programs.program_entries(name, source)
                else:
                    yield copied(name, source)

    def _label(self, run: RunResult) -> str | None:
        """A scored solution is accepted there once any group is."""
        if run.verdict is Verdict.CE:
            return None
        if self._dialect is STANDARD:
            return _label_for_every_case(run)
        verdicts = {result.case.name: result.verdict for result in run.cases}

        def failures(folder: Folder) -> list[Verdict]:
            found = (verdicts[case.name] for case in folder.cases)
            return [verdict for verdict in found if verdict.failed]

        folders = [folder for folder in self._data if folder.cases]
        if self._problem.groups and run.verdict.failed:
            folders = [folder for folder in folders if folder.name != "data/sample"]
            own_groups = (folder for folder in folders if folder.name.count("/") == 2)
            if run.score or not all(map(failures, own_groups)):
                return "partially_accepted"
        first = next((verdict for folder in folders for verdict in failures(folder)), Verdict.AC)
        return _SUBMISSION_FOLDERS.get(first)


def _label_for_every_case(run: RunResult) -> str:
    """In 2025-09 a folder's name holds for every case, and not only for the first that fails."""
    labels = {_SUBMISSION_FOLDERS.get(each.verdict) for each in run.cases if each.verdict.failed}
    if not labels:
        return "accepted"
    label, *others = labels
    return label if label and not others else "rejected"


def _yaml(name: str, table: Table) -> Entry:
    return text_entry(name, yaml.safe_dump(table, allow_unicode=True, sort_keys=False))
