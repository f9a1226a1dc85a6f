"""`judge config`: changing one key of a settings file, and leaving the rest as it was."""

import os
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path

import tomlkit

from judge import settings
from judge.errors import JudgeError
from judge.execution.languages.table import load_languages, with_languages
from judge.files import read_prose, shown, write_file
from judge.problems.config import DEFAULT_RULES, RULES

Check = Callable[[settings.Table, Path], object]
"""Raises JudgeError if the file could not be read with this content."""


def check_problem(content: settings.Table, path: Path) -> None:
    settings.checked(content, RULES, path)


def check_settings(content: settings.Table, path: Path) -> None:
    values = settings.checked_settings(content, path)
    settings.checked(values.get("defaults", {}), DEFAULT_RULES, path, "defaults")
    with_languages(load_languages(None), values.get("languages", {}), path)


def change_setting(path: Path, key: str, words: Sequence[str], check: Check) -> object:
    """With no words, the key is removed. Returns the new value."""
    if path.exists():
        settings.read_toml(path)  # for its message, if the file is damaged
    document = tomlkit.parse(read_prose(path) if path.exists() else f"format = {settings.FORMAT}\n")
    *sections, name = key.split(".")
    table: settings.Table = document
    for section in sections:
        table = table.setdefault(section, tomlkit.table())
        if not isinstance(table, dict):
            raise JudgeError(f"{shown(path)}: '{section}' is a value, so it has no key '{name}'")
    value = _value(name, words, path.parent)
    if words:
        table[name] = value
    elif table.pop(name, None) is None:
        raise JudgeError(f"{shown(path)}: {key} is not set")
    text = tomlkit.dumps(document)
    check(tomllib.loads(text), path)
    write_file(path, text, replace=True)
    return value


def _value(name: str, words: Sequence[str], base: Path) -> object:
    if name == "include":
        return [_folder(word, base) for word in words]
    if len(words) != 1:
        return list(words)
    try:
        return words[0] if name == "title" else tomllib.loads(f"value = {words[0]}")["value"]
    except tomllib.TOMLDecodeError:
        return words[0]


def _folder(word: str, base: Path) -> str:
    """As the settings file in `base` has to spell it."""
    folder = Path(os.path.abspath(os.path.expanduser(word)))
    if not folder.is_dir():
        raise JudgeError(f"{word}: no such folder")
    return (folder.relative_to(base) if folder.is_relative_to(base) else folder).as_posix()
