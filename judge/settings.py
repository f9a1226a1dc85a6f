"""TOML files, checked key by key, and where the user's own files are kept."""

import math
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from judge.errors import JudgeError, suggestion
from judge.files import read_prose, shown

FORMAT = 1
WORKSPACE_SETTINGS = "prejudge.toml"
ID_VARIABLES = ("name", "judge", "contest", "letter", "title")

Table = dict[str, Any]
KeyRule = Callable[[Any], Any]
"""Returns the value to use, or raises ValueError with the end of "KEY must be ..."."""


def config_folder() -> Path:
    return _user_folder("XDG_CONFIG_HOME", "APPDATA", ".config")


def cache_folder() -> Path:
    return _user_folder("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache")


def user_settings_path() -> Path:
    return config_folder() / "config.toml"


def load_settings(path: Path) -> Table:
    """The user's or a workspace's settings; each section is checked by the code that uses it."""
    return checked_settings(read_toml(path), path) if path.is_file() else {}


def settings_paths(workspace_root: Path | None) -> list[Path]:
    """Where both set a key, the later file's value is used."""
    return [
        user_settings_path(),
        *([workspace_root / WORKSPACE_SETTINGS] if workspace_root else []),
    ]


def checked_settings(table: Table, path: Path) -> Table:
    rules: dict[str, KeyRule] = {
        "format": format_version,
        "cache_limit": number(32, 1 << 20, "MiB"),
        "id_pattern": _id_pattern,
        "sandbox": flag,
        "sandbox_paths": paths,
        "trusted_workspaces": paths,  # it counts only in the user's own file
        "model": _table,  # so does this
        "defaults": _table,
        "languages": tables,
        "sites": tables,
    }
    values = checked(table, rules, path)
    if "model" in values:
        model_rules: dict[str, KeyRule] = {
            "command": words,
            "seconds": number(0.1, 86_400, "seconds"),
        }
        values["model"] = checked(values["model"], model_rules, path, "model")
    return values


def read_toml(path: Path) -> Table:
    import tomllib

    source = read_prose(path).replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = ": " + source.split("\n")[int(place[1]) - 1].strip()[:80] if place else ""
        raise JudgeError(f"{shown(path)}: not valid TOML: {error}{line}") from None


def checked(table: Table, rules: Mapping[str, KeyRule], path: Path, section: str = "") -> Table:
    where = f"{shown(path)}: [{section}]" if section else f"{shown(path)}:"
    values = {}
    # The format comes first: it explains any key that a newer release added.
    for key in sorted(table, key=lambda key: key != "format"):
        if key not in rules:
            raise JudgeError(f"{where} unknown key '{key}'{suggestion(key, rules)}")
        try:
            values[key] = rules[key](table[key])
        except ValueError as error:
            raise JudgeError(f"{where} {key} must be {error}, not {table[key]!r:.60}") from None
    return values


def text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise ValueError("text in quotes")
    return value


def words(value: object) -> tuple[str, ...]:
    """A list of strings, or one string to split as a shell would."""
    import shlex

    try:
        if isinstance(value, list):
            return tuple(map(text, value))
        lexer = shlex.shlex(text(value), posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        lexer.escape = lexer.escape.replace(os.sep, "")  # where paths have backslashes, they stay
        return tuple(lexer)
    except ValueError:
        raise ValueError("a list of quoted words") from None


def paths(value: object) -> tuple[str, ...]:
    """One text is one path, even with a space in it."""
    return (text(value),) if isinstance(value, str) else words(value)


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def tables(value: object) -> dict[str, Table]:
    if not isinstance(value, dict) or not all(isinstance(item, dict) for item in value.values()):
        raise ValueError("a set of named tables, as in [section.name]")
    return value


def number(low: float, high: float, unit: str = "") -> Callable[[object], float]:
    def rule(value: object) -> float:
        amount = value if isinstance(value, int | float) and type(value) is not bool else math.nan
        if not low <= amount <= high:
            raise ValueError(f"a number{unit and ' of ' + unit} from {low:.10g} to {high:.10g}")
        return float(amount)

    return rule


def one_of(choices: tuple[str, ...]) -> Callable[[object], str]:
    def rule(value: object) -> str:
        choice = str(value).strip().lower()
        if choice not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return choice

    return rule


def format_version(value: object) -> int:
    if type(value) is not int or value != FORMAT:
        raise ValueError(f"the number {FORMAT} (a higher one needs a newer prejudge)")
    return FORMAT


def _table(value: object) -> Table:
    if not isinstance(value, dict):
        raise ValueError("a table, as in [section]")
    return value


def _id_pattern(value: object) -> str:
    if not re.fullmatch(rf"(?:[\w.+-]|{{(?:{'|'.join(ID_VARIABLES)})}})+", text(value)):
        raise ValueError(f"made of letters, digits, _ and {{{'}, {'.join(ID_VARIABLES)}}}")
    return text(value)


def _user_folder(variable: str, on_windows: str, default: str) -> Path:
    usual = os.environ.get(on_windows) if os.name == "nt" else None
    return Path(os.environ.get(variable) or usual or Path.home() / default) / "prejudge"
