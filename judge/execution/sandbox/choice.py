"""What the settings say about the sandbox, and whose settings count. It loads none of it."""

import os
from pathlib import Path

from judge.settings import WORKSPACE_SETTINGS, load_settings, settings_paths, user_settings_path

_POWERS = ("languages", "sandbox_paths")  # the keys that choose commands, or show more files


def is_default(workspace: Path | None) -> bool:
    """Settings can turn it on, but none can turn off what others have turned on."""
    return any(map(_asks, [*settings_paths(workspace), *_enclosing_settings(workspace)]))


def is_trusted(workspace: Path, *, by_flag: bool) -> bool:
    """Whether its settings may choose commands in the sandbox.

    If it is on only because they ask for it, they could as well have run anything unconfined.
    """
    mine = user_settings_path()
    if not (by_flag or any(map(_asks, [mine, *_enclosing_settings(workspace)]))):
        return True
    return workspace.resolve() in (path.resolve() for path in _paths(mine, "trusted_workspaces"))


def powers_claimed(workspace: Path) -> list[str]:
    return [key for key in _POWERS if load_settings(workspace / WORKSPACE_SETTINGS).get(key)]


def shown_paths(workspace: Path | None) -> list[Path]:
    return [path for file in settings_paths(workspace) for path in _paths(file, "sandbox_paths")]


def _asks(file: Path) -> bool:
    return bool(load_settings(file).get("sandbox"))


def _enclosing_settings(workspace: Path | None) -> list[Path]:
    return [folder / WORKSPACE_SETTINGS for folder in workspace.parents] if workspace else []


def _paths(file: Path, key: str) -> list[Path]:
    return [file.parent / os.path.expanduser(name) for name in load_settings(file).get(key, ())]
