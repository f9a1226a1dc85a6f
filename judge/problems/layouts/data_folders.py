"""A judge's test data, in a folder or a zip, with the rules that came along."""

import os
from pathlib import Path

from judge.errors import JudgeError
from judge.files import shown
from judge.problems.config import problem_of_cases
from judge.problems.layouts.layout import Layout
from judge.problems.names import is_dropping
from judge.problems.overlooked import unread_settings


def read_tests(path: Path, solution_stem: str) -> Layout:
    """What `--tests` names."""
    if os.path.isfile(path) and path.suffix.lower() == ".zip":
        from judge.problems.packages.archives import unpack

        path = _innermost(unpack(path))
    elif os.path.isfile(path) and (layout := stated_in(path.parent, solution_stem)):
        return layout
    if not os.path.isdir(path):
        raise JudgeError(f"{shown(path)}: no such folder of cases, and no such zip")
    return stated_in(path, solution_stem) or read_folder(path)


def read_folder(folder: Path) -> Layout:
    """One that holds only cases."""
    bare = problem_of_cases(folder.name, folder)
    return Layout(
        bare.cases, warnings=(*bare.warnings, *unread_settings(folder)), left_out=bare.left_out
    )


def stated_in(folder: Path, solution_stem: str) -> Layout | None:
    """From the settings file of Hydro, DMOJ or LemonLime, if the folder has one."""
    layout = None
    for name in ("config.yaml", "config.yml", "testdata/config.yaml"):
        if not layout and os.path.isfile(folder / name):
            from judge.problems.layouts.hydro import read_hydro

            layout = read_hydro(folder / name)
    if not layout and os.path.isfile(folder / "init.yml"):
        from judge.problems.layouts.dmoj import read_dmoj

        layout = read_dmoj(folder / "init.yml")
    return layout or lemon_task(folder, solution_stem)


def lemon_task(contest: Path, solution_stem: str) -> Layout | None:
    for path in sorted(contest.glob("*.cdf")) if os.path.isdir(contest / "data") else ():
        from judge.problems.layouts.lemon import read_lemon

        if layout := read_lemon(path, solution_stem):
            return layout
    return None


def _innermost(folder: Path) -> Path:
    """An archive often holds one folder, which holds the rest."""
    entries = [path for path in folder.iterdir() if not is_dropping(path.name)]
    return _innermost(entries[0]) if len(entries) == 1 and entries[0].is_dir() else folder
