"""Commands that a user can paste, to repeat what a report shows."""

import shlex
import shutil
import sys
from pathlib import Path

from judge.commands.selection import Selection
from judge.execution.shell import typed_command
from judge.files import shown


def rerun_command(solution: Path, selection: Selection, case_name: str) -> str:
    return command_line("run", solution, selection, case=exact_case(case_name))


def exact_case(name: str) -> str:
    """For `--case`. A glob stands for a name that could not be shown."""
    from glob import escape

    if name.isprintable():
        return name
    return "".join(char if char.isprintable() else "?" for char in escape(name))


def command_line(command: str, solution: Path, selection: Selection, **extra: object) -> str:
    """The same solution under the same rules, with the `extra` flags."""
    program, *arguments = own_command()
    program = shown(program) if Path(program).is_absolute() else program
    words = command_words(command, solution, selection, **extra)
    return typed_command([program, *arguments, *words])


def command_words(command: str, solution: Path, selection: Selection, **extra: object) -> list[str]:
    path = shown(solution)
    words = [command, f"./{path}" if path.startswith("-") else path]
    flags = {
        "problem": selection.problem,
        "tests": selection.tests,
        **selection.settings,
        "checker": selection.checker,
        "interactor": selection.interactor,
        "grader": selection.grader,
        **{name: value or None for name, value in selection.build._asdict().items()},
        "sandbox": selection.sandbox,
        "no_sandbox": selection.sandbox is False,
        **extra,
    }
    for name, value in flags.items():
        words += _flag("--" + name.replace("_", "-"), value)
    return words


def _flag(flag: str, value: object) -> list[str]:
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, list):
        return [word for item in value for word in _flag(flag, item)]
    text = shlex.join(value) if isinstance(value, tuple) else str(value)
    if isinstance(value, float):
        text = text.removesuffix(".0")
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text]


def own_command() -> list[str]:
    """`make judge` runs a copy that is not on the PATH."""
    if shutil.which("judge"):
        return ["judge"]
    script = shutil.which("judge", path=Path(sys.executable).parent)
    return [script] if script else [sys.executable, "-m", "judge"]
