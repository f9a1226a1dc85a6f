import argparse
import os
import shutil
from pathlib import Path

from judge.files import shown
from judge.problems.authoring import create_workspace
from judge.problems.editor_setup import set_up_vim, set_up_vscode
from judge.report.command_line import own_command
from judge.report.console import say

EDITORS = {
    "vscode": (
        set_up_vscode,
        "in VS Code, Run Task offers `judge run`, `judge stress` and `judge submit`",
    ),
    "vim": (
        set_up_vim,
        "put `set exrc` in your vimrc, and start Vim or Neovim in the workspace's root;\n"
        "then use :make, :JudgeStress and :JudgeSubmit",
    ),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="default: this one")
    parser.add_argument("--editor", choices=EDITORS, help="run, stress and submit from it")


def main(args: argparse.Namespace) -> int:
    workspace = create_workspace(args.folder)
    say(f"{workspace.root} is a workspace")
    if args.editor:
        set_up, usage = EDITORS[args.editor]
        program, *arguments = own_command()
        program = os.path.abspath(shutil.which(program) or program)  # an editor has its own PATH
        changed = set_up(workspace.root, [program, *arguments])
        say(
            f"set up {', '.join(map(shown, changed))}"
            if changed
            else "the editor is set up already"
        )
        say(usage)
    say("next: `judge new ID` starts a problem; `judge listen` takes one from the browser", "dim")
    return 0
