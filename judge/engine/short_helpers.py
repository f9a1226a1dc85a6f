"""Making an ordinary checker or interactor of a file that only defines `check` or `interact`."""

import ast
import os
import sys
import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execution.program import Program
from judge.execution.runner import Access
from judge.execution.scratch import Scratch
from judge.files import read_prose, shown
from judge.model import BuildOptions

FUNCTIONS = {"checker": "check", "interactor": "interact"}
OWN_PYTHON = BuildOptions("python", sys.executable)  # the user's may be too old for a description
_READERS = {"checker": {"inp", "out", "ans"}, "interactor": {"inp", "sol", "ans"}}
_SCRIPT = "prejudge-short-helper.py"
_LIBRARY = Path(__file__).parents[2]


class ShortHelper(NamedTuple):
    source: Path
    role: str
    parameters: tuple[str, ...]

    def script(self, path: str, description: Path | None) -> str:
        """A program that calls the function. It finds the source at `path`, from its own folder."""
        names = [name for name in self.parameters if name not in _READERS[self.role]]
        if names and not description:
            readers = ", ".join(sorted(_READERS[self.role]))
            raise JudgeError(
                f"{shown(self.source)}: it asks for {', '.join(names)}, but the problem has no "
                f"input.py that names them. Draft one with `judge describe`, or use only {readers}"
            )
        code = read_prose(description) if names and description else None
        preloaded = "import judge.inputs.short.naming\n" if code else ""  # by a fork server
        return (
            f"import os\n{preloaded}"
            "from judge.inputs.short.running import main\n\n"
            f"source = os.path.join(os.path.dirname(__file__), {path!a})\n"
            f"main({FUNCTIONS[self.role]!r}, source, {code!a})\n"
        )

    def program(self, built: Program, description: Path | None, scratch: Scratch) -> Program:
        """`built` would only define the function."""
        script = _written(self.script(str(built.runs_from), description), scratch)
        argv = tuple(str(script) if word == str(built.runs_from) else word for word in built.argv)
        language = built.language
        folders = filter(None, (str(_LIBRARY), *language.include, os.environ.get("PYTHONPATH")))
        environment = (*language.environment, f"PYTHONPATH={os.pathsep.join(folders)}")
        return built._replace(
            argv=argv,
            language=language._replace(environment=environment),
            access=built.access and Access((*built.access.reads, script.parent)),
        )


def short_helper(source: Path, role: str) -> ShortHelper | None:
    """None for a whole program, which may well have a function of that name too."""
    if source.suffix != ".py" or not source.is_file():
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.read_bytes())
    except (SyntaxError, ValueError, RecursionError):  # the build will say so
        return None
    name = FUNCTIONS[role]
    functions = {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}
    words = _words_at_start(tree, functions)
    if words & {name, "argv", "parse_args", "exit", "stdin"}:
        return None
    if name in functions:
        return ShortHelper(source, role, _parameters(functions[name]))
    unused = (each for each in functions.values() if each.name not in words)
    if any(_READERS[role] & {*_parameters(each)} for each in unused):
        # It would end with status 0, and so accept everything.
        raise JudgeError(f"{shown(source)}: it reads no arguments, and has no function `{name}`")
    return None


def _words_at_start(tree: ast.Module, functions: dict[str, ast.FunctionDef]) -> set[str]:
    """The names in the code that runs when the file does, and in the functions that it reaches."""
    plain = [each for each in functions.values() if not each.decorator_list]
    waiting = [each for each in tree.body if each not in plain]
    words = {name for name, each in functions.items() if each not in plain}
    for statement in waiting:
        for node in ast.walk(statement):
            word = getattr(node, "id", None) or getattr(node, "attr", "")
            if word in functions and word not in words:
                waiting.append(functions[word])
            words.add(word)
    return words


def _parameters(function: ast.FunctionDef) -> tuple[str, ...]:
    return tuple(each.arg for each in (*function.args.args, *function.args.kwonlyargs))


@lru_cache(maxsize=16)  # one program keeps one fork server, and one sandbox
def _written(script: str, scratch: Scratch) -> Path:
    path = scratch.folder() / _SCRIPT
    path.write_text(script, "ascii")
    return path
