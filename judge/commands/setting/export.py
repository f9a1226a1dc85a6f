"""`judge export`: a verified problem as ICPC packages, and its cases as a zip of pairs."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.commands.selection import Selection, problem_name
from judge.commands.setting.verification import BRUTE
from judge.commands.setting.verify import verify
from judge.engine.run import no_cases_message
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import shown
from judge.inputs.fields import counted
from judge.model import Problem
from judge.problems.workspace import require_workspace
from judge.testsets.exporting import entries
from judge.testsets.exporting.dialects import DIALECTS, DOMJUDGE, DRAFT, STANDARD, Dialect
from judge.testsets.exporting.icpc import IcpcPackage, require_exportable

FOLDER = Path("export")


class ExportOptions(NamedTuple):
    selection: Selection  # its one name is a problem of the workspace
    icpc: Path | None = None
    pairs: Path | None = None
    force: bool = False
    format: str | None = None  # the name of a dialect


def export(session: Session, options: ExportOptions) -> bool:
    """False if nothing was written, because the problem does not verify."""
    [name] = options.selection.names
    workspace = options.selection.workspace or require_workspace()
    problem = workspace.load(problem_name(workspace, name))
    packages, pairs = _destinations(problem, options)
    for package in packages.values():
        if pairs and pairs.resolve().is_relative_to(package.resolve()):
            raise JudgeError(f"{shown(pairs)}: the pairs need a place apart from the package")
    for destination in filter(None, (*packages.values(), pairs)):
        entries.require_free(destination, force=options.force)
    _require_whole_cases(problem)
    if packages and not _export_packages(session, options.selection, problem, packages):
        return False
    if pairs:
        entries.write_entries(pairs, entries.pairs(problem), as_zip=True)
        session.emit(Notice(f"wrote {shown(pairs)}: {counted(len(problem.cases), 'pair')}"))
    return True


def _require_whole_cases(problem: Problem) -> None:
    if not problem.cases:
        raise JudgeError(no_cases_message(problem))
    if problem.left_out:
        raise JudgeError(problem.left_out[0])
    for case in problem.cases:
        if case.fault:
            raise JudgeError(case.fault)
        if not (case.answer or problem.checker or problem.interactor):
            raise JudgeError(f"{shown(case.input)} has no answer; `judge gen --answers` writes it")


def _destinations(
    problem: Problem, options: ExportOptions
) -> tuple[dict[Dialect, Path], Path | None]:
    """Those of the packages, and that of the pairs."""
    chosen = DIALECTS.get(options.format or "")
    if options.icpc:  # of the programs that read packages, only DOMjudge asks for a .zip
        usual = DOMJUDGE if options.icpc.suffix.lower() == ".zip" else DRAFT
        return {chosen or usual: options.icpc}, options.pairs
    name = re.sub("[^a-z0-9]", "", entries.portable(problem.id).lower()) or "problem"
    packages = {
        DRAFT: FOLDER / name,
        STANDARD: FOLDER / STANDARD.name / name,
        DOMJUDGE: FOLDER / "for-domjudge" / f"{name}.zip",
    }
    if chosen:
        return {chosen: packages[chosen]}, options.pairs
    return ({}, options.pairs) if options.pairs else (packages, FOLDER / f"{problem.id}-pairs.zip")


def _export_packages(
    session: Session, selection: Selection, problem: Problem, packages: dict[Dialect, Path]
) -> bool:
    """The first must be possible. Of the others, one that cannot hold the problem is left out."""
    first, *others = packages
    if problem.include and (wrappers := list(problem.include.glob("*/*pend.txt"))):
        raise JudgeError(f"{shown(wrappers[0])}: a package cannot join code to a solution")
    require_exportable(problem, first)
    [verification] = verify(session, selection._replace(names=(problem.id,)))
    if not verification.ok:
        session.emit(Notice(f"{problem.id} does not verify, so nothing was written", "error"))
        return False
    cautions = [
        f"left out {shown(each.submission.source)}: {each.reason}" for each in verification.skipped
    ]
    if any(case.limit_shares != (1, 1) for case in problem.cases):
        cautions.append("a package has no limits for single cases, so all have the problem's")
    runs = [each.run for each in verification.judged if each.submission.label != BRUTE]
    for dialect, path in packages.items():
        try:
            require_exportable(problem, dialect)
            package = IcpcPackage(problem, runs, session.builder.languages(selection.root), dialect)
            files = list(package.entries())
        except JudgeError as error:
            if dialect not in others or path.exists():  # an outdated one must not pass for new
                raise
            cautions.append(f"no package for {dialect.readers}: {error}")
            continue
        entries.write_entries(path, files, as_zip=path.suffix.lower() in entries.ZIP_ENDINGS)
        session.emit(Notice(f"wrote {shown(path)}: an ICPC package for {dialect.readers}"))
        cautions += package.cautions()
    for caution in dict.fromkeys(cautions):
        session.emit(Notice(caution, "caution"))
    return True
