import argparse

import shtab

from judge.cli.main import COMMANDS, build_parser
from judge.problems.workspace import find_workspace

_IDS = "judge completion --ids 2>/dev/null"
_PREAMBLE = {
    "bash": f"""
_judge_ids() {{ {_IDS} | while IFS= read -r id; do [[ $id == "$1"* ]] && echo "$id"; done; }}
_judge_targets() {{ _judge_ids "$1"; compgen -f -- "$1"; }}
""",
    "zsh": f"""
_judge_ids() {{ compadd -- ${{(f)"$({_IDS})"}} }}
_judge_targets() {{ _judge_ids; _files }}
""",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", nargs="?", choices=shtab.SUPPORTED_SHELLS, default="bash")
    parser.add_argument("--ids", action="store_true", help="print the problem ids instead")


def main(args: argparse.Namespace) -> int:
    if args.ids:
        workspace = find_workspace()
        print(*filter(str.isprintable, workspace.problem_ids() if workspace else []), sep="\n")
        return 0
    parser = build_parser(list(COMMANDS))
    _mark_completions(parser)
    print(shtab.complete(parser, args.shell, preamble=_PREAMBLE.get(args.shell, "")))
    return 0


def _mark_completions(parser: argparse.ArgumentParser) -> None:
    """An argument's metavar says what completes it."""
    for action in parser._actions:
        metavar = str(action.metavar)
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                _mark_completions(command)
        elif metavar.startswith(("ID", "TARGET")):
            function = "_judge_ids" if metavar == "ID" else "_judge_targets"
            vars(action)["complete"] = dict.fromkeys(_PREAMBLE, function)
        elif metavar.startswith(("FILE", "PATH", "DIR")):
            vars(action)["complete"] = shtab.DIRECTORY if metavar == "DIR" else shtab.FILE
