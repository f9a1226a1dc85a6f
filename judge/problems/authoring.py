"""Adding to a workspace. Nothing here replaces a file that exists."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from judge import settings
from judge.errors import JudgeError
from judge.files import chunks, clean_hash, read_prose, shown, write_file
from judge.model import Case
from judge.problems.config import RULES
from judge.problems.fixtures import find_cases
from judge.problems.names import is_dropping
from judge.problems.templates import find_template
from judge.problems.workspace import FOLDERS, Workspace

Content = bytes | Path

LONGEST_ID = 60
_ID_PATTERN = """
# How received problems are named. {name} is the judge's own, such as 2999b or abc999_c.
id_pattern = "{name}"
"""


def create_workspace(root: Path) -> Workspace:
    """One that has problems already goes on naming them by their titles."""
    for name in FOLDERS:
        (root / name).mkdir(parents=True, exist_ok=True)
    workspace = Workspace(root.absolute())
    content = "# Marks this folder as a prejudge workspace. `judge config` changes this file.\n"
    content += f"format = {settings.FORMAT}\n" + ("" if workspace.problem_ids() else _ID_PATTERN)
    with suppress(FileExistsError):
        write_file(root / settings.WORKSPACE_SETTINGS, content)
    return workspace


def safe_id(title: str) -> str:
    """Letters and digits of any script, joined by underscores."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    return "_".join(words)[:LONGEST_ID].rstrip("_") or "problem"


def unused_id(stem: str, taken: Container[str]) -> str:
    """The first of STEM, STEM_2, STEM_3, ... that is not among the case-folded `taken`."""
    names = (f"{stem[: LONGEST_ID - 5]}_{n}" if n > 1 else stem for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def check_id(problem_id: str) -> None:
    usable = re.fullmatch(r"[^\W_][\w.+-]*", problem_id) and not is_dropping(problem_id)
    if not usable or len(problem_id) > LONGEST_ID:
        raise JudgeError(f"'{problem_id}' cannot be a problem id; try '{safe_id(problem_id)}'")


def create_problem(
    workspace: Workspace, problem_id: str, values: settings.Table, statement: str = ""
) -> Path:
    """Write problem.toml, holding `values`, and statement.md. Returns the problem's folder."""
    import tomlkit

    check_id(problem_id)
    folder = workspace.problem_folder(problem_id)
    path = folder / "problem.toml"
    settings.checked(values, RULES, path)
    try:
        write_file(path, tomlkit.dumps({"format": settings.FORMAT, **values}))
    except FileExistsError:
        raise JudgeError(f"{shown(path)}: the problem exists already") from None
    with suppress(FileExistsError):
        write_file(folder / "statement.md", statement or f"# {values.get('title', problem_id)}\n")
    workspace.cases_folder(problem_id).mkdir(parents=True, exist_ok=True)
    return folder


def create_solution(workspace: Workspace, problem_id: str, extension: str = "") -> Path:
    """From the user's template, unless such a solution exists."""
    template = find_template(workspace, extension)
    path = workspace.root / "solutions" / f"{problem_id}{template.extension}"
    with suppress(FileExistsError):
        write_file(path, template.filled(workspace, problem_id))
    return path


def add_settings(path: Path, values: Mapping[str, object]) -> settings.Table:
    """Add the keys that this problem.toml lacks, leaving the rest as it is. Returns those."""
    import tomlkit

    present = settings.read_toml(path) if path.exists() else {}
    missing = {key: value for key, value in values.items() if key not in present}
    if missing or not path.exists():
        settings.checked(present, RULES, path)  # or it is another tool's file
        document = tomlkit.parse(read_prose(path) if path.exists() else "")
        document.update({"format": settings.FORMAT} | missing)
        write_file(path, tomlkit.dumps(document), replace=True)
    return missing


def add_samples(
    folder: Path, samples: Iterable[tuple[bytes, bytes]], others: Iterable[Case] = ()
) -> int:
    """Each is an input and its answer. Returns how many were in neither `folder` nor `others`."""
    cases = (*find_cases(folder), *(case for case in others if case.answer))
    known = {clean_hash(case.input) for case in cases if not case.fault}
    taken, before = taken_names(folder), len(known)
    for given, answer in samples:
        if (digest := clean_hash(given)) not in known:
            known.add(digest)
            save_numbered_case(folder, "sample/", given, answer, taken)
    return len(known) - before


def find_duplicate(cases: Iterable[Case], input_file: Path) -> Case | None:
    digest = clean_hash(input_file)
    return next((c for c in cases if not c.fault and clean_hash(c.input) == digest), None)


def save_numbered_case(
    folder: Path,
    prefix: str,
    input_text: Content,
    answer_text: Content | None,
    taken: set[str] | None = None,
) -> Case:
    """Under the first of PREFIX1, PREFIX2, ... that is free, even with another judge adding.

    To save many, pass one set of the `taken` names each time. It is kept up to date.
    """
    taken = taken_names(folder) if taken is None else taken
    numbers = count(1)
    while True:
        if (name := f"{prefix}{next(numbers)}").casefold() not in taken:
            taken.add(name.casefold())
            try:
                return _write_case(folder, name, input_text, answer_text)
            except FileExistsError:
                if not (folder / name).parent.is_dir():  # a file is in the way of every name
                    raise


def check_case_name(folder: Path, name: str) -> None:
    parts = name.split("/")
    if not name.isprintable() or any(not part or is_dropping(part) for part in parts):
        raise JudgeError(f"'{name}' cannot name a case; use a name such as edge/empty")
    if unicodedata.normalize("NFC", name).casefold() in taken_names(folder):
        raise JudgeError(f"{shown(folder / name)}: a case of that name exists already")


def save_case(folder: Path, name: str, input_text: Content, answer_text: Content | None) -> Case:
    check_case_name(folder, name)
    return _write_case(folder, name, input_text, answer_text)


def _write_case(folder: Path, name: str, input_text: Content, answer_text: Content | None) -> Case:
    """Both files or neither."""
    given, answer = folder / f"{name}.in", folder / f"{name}.out"
    ours: list[Path] = []
    try:
        for path, content in ((given, input_text), (answer, answer_text)):
            if content is not None:
                ours.append(path)  # beforehand, as Ctrl-C can land just after the write
                write_file(path, chunks(content) if isinstance(content, Path) else content)
    except BaseException as error:
        for path in ours[:-1] if isinstance(error, FileExistsError) else ours:
            path.unlink(missing_ok=True)
        raise
    return Case(name, given, None if answer_text is None else answer)


def taken_names(folder: Path) -> set[str]:
    return {case.name.casefold() for case in find_cases(folder)}
