import argparse
from pathlib import Path

from judge import settings
from judge.commands.selection import problem_name
from judge.commands.solving.configure import change_setting, check_problem, check_settings
from judge.errors import JudgeError
from judge.files import read_prose, shown
from judge.problems.workspace import find_workspace, require_workspace
from judge.report.console import say


def configure(parser: argparse.ArgumentParser) -> None:
    place = parser.add_mutually_exclusive_group().add_argument
    place("--user", action="store_true", help="your settings for every workspace")
    place("--problem", metavar="ID", help="that problem's problem.toml")
    add = parser.add_argument
    add("--unset", action="store_true", help="remove the key")
    add(
        "key", nargs="?", metavar="KEY", help="such as languages.cpp.flags (default: show the file)"
    )
    add("words", nargs=argparse.REMAINDER, metavar="VALUE", help="several words make a list")


def main(args: argparse.Namespace) -> int:
    path = _settings_file(args)
    if not args.key:
        say(shown(path), "bold")
        say(read_prose(path).rstrip() if path.exists() else "(there is no such file yet)")
        return 0
    if args.unset == bool(args.words):
        raise JudgeError(f"give {args.key} a value, or remove it: judge config --unset {args.key}")
    check = check_problem if args.problem else check_settings
    value = change_setting(path, args.key, args.words, check)
    say(f"{shown(path)}: {args.key} " + ("is removed" if args.unset else f"= {value}"))
    return 0


def _settings_file(args: argparse.Namespace) -> Path:
    if args.problem:
        workspace = require_workspace()
        problem_id = problem_name(workspace, args.problem)
        workspace.require(problem_id)
        return workspace.problem_folder(problem_id) / "problem.toml"
    is_personal = args.user or (args.key or "").partition(".")[0] == "model"
    home = None if is_personal else find_workspace()
    return settings.settings_paths(home.root if home else None)[-1]
