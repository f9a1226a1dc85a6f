"""`judge export`: a verified problem as an ICPC package, and its cases as a zip of pairs."""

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
from judge.testsets.exporting.icpc import IcpcPackage, require_exportable

FOLDER = Path("export")


class ExportOptions(NamedTuple):
    selection: Selection  # its one name is a problem of the workspace
    icpc: Path | None = None
    pairs: Path | None = None
    force: bool = False


def export(session: Session, options: ExportOptions) -> bool:
    """False if nothing was written, because the problem does not verify."""
    [name] = options.selection.names
    workspace = options.selection.workspace or require_workspace()
    problem = workspace.load(problem_name(workspace, name))
    package, pairs = options.icpc, options.pairs
    if not (package or pairs):
        short_name = re.sub("[^a-z0-9]", "", entries.portable(problem.id).lower()) or "problem"
        package, pairs = FOLDER / short_name, FOLDER / f"{problem.id}-pairs.zip"
    if package and pairs and pairs.resolve().is_relative_to(package.resolve()):
        raise JudgeError(f"{shown(pairs)}: the pairs need a place apart from the package")
    for destination in filter(None, (package, pairs)):
        entries.require_free(destination, force=options.force)
    _require_whole_cases(problem)
    if package and not _export_package(session, options.selection, problem, package):
        return False
    if pairs:
        entries.write_entries(pairs, entries.pairs(problem), as_zip=True)
        session.emit(Notice(f"wrote {shown(pairs)}: {counted(len(problem.cases), 'pair')}"))
    return True


def _require_whole_cases(problem: Problem) -> None:
    if not problem.cases:
        raise JudgeError(no_cases_message(problem))
    for case in problem.cases:
        if case.fault:
            raise JudgeError(case.fault)
        if not (case.answer or problem.checker or problem.interactor):
            raise JudgeError(f"{shown(case.input)} has no answer; `judge gen --answers` writes it")


def _export_package(session: Session, selection: Selection, problem: Problem, path: Path) -> bool:
    require_exportable(problem)
    [verification] = verify(session, selection._replace(names=(problem.id,)))
    if not verification.ok:
        session.emit(Notice(f"{problem.id} does not verify, so nothing was written", "error"))
        return False
    runs = [each.run for each in verification.judged if each.submission.label != BRUTE]
    package = IcpcPackage(problem, runs, session.builder.languages(selection.root))
    as_zip = path.suffix.lower() in entries.ZIP_ENDINGS
    entries.write_entries(path, package.entries(), as_zip=as_zip)
    skipped = (
        f"left out {shown(each.submission.source)}: {each.reason}" for each in verification.skipped
    )
    for caution in (*skipped, *package.cautions()):
        session.emit(Notice(caution, "caution"))
    session.emit(Notice(f"wrote {shown(path)}: an ICPC package"))
    return True
