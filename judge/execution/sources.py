"""What a program is made of: its language, its files and its entry point."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execution.languages.table import (
    SCRIPTED,
    Language,
    claimants,
    language_of,
    program_files,
)
from judge.files import shown

ENTRY_NAMES = ("main", "__main__")


class UnknownLanguage(JudgeError):
    """There is no way to run this file here."""


class SourceFiles(NamedTuple):
    language: Language
    entry: Path
    compiled: tuple[Path, ...]
    everything: tuple[Path, ...]
    grader: tuple[Path, ...] = ()  # the source that calls its functions, then the files of that


def find_sources(
    path: Path, table: Mapping[str, Language], preferred: Language | None, likely_entry: str = ""
) -> SourceFiles:
    """A program is one file, or a folder of them."""
    files = tuple(program_files(path)) if path.is_dir() else (path,)
    if path / "build" in files or path / "run" in files:
        return SourceFiles(SCRIPTED, path, files, files)
    spoken = Counter(found[0] for file in files if (found := claimants(file, table)))
    language = spoken.most_common(1)[0][0] if spoken else None
    own = tuple(file for file in files if language in claimants(file, table)) or files
    if not own:
        raise JudgeError(f"{shown(path)}: the folder holds no program")
    entry = min(
        own, key=lambda file: (file.stem.lower() not in ENTRY_NAMES, file.name != likely_entry)
    )
    if preferred and (entry.suffix in ("", ".txt") or preferred in claimants(entry, table)):
        return SourceFiles(preferred, entry, own, files)
    if language := language_of(entry, table):
        return SourceFiles(language, entry, own, files)
    raise UnknownLanguage(
        f"{shown(path)}: no language is set up for '{entry.suffix or entry.name}' files; "
        "add one under [languages] in prejudge.toml"
    )
