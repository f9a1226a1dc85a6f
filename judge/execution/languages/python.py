"""Python: what a script needs of its surroundings, and so where and how it is run."""

import ast
import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.execution.compilation import Compilation, CompileError
from judge.execution.dependencies import Dependencies
from judge.execution.languages.hooks import Hooks, Launch
from judge.execution.languages.table import Language
from judge.execution.scratch import Scratch
from judge.execution.sources import SourceFiles
from judge.files import read_prose
from judge.model import BuildOptions

_SITE_NAMES = {"exit", "quit", "help", "copyright", "credits", "license"}
_DYNAMIC_NAMES = {"__import__", "__builtins__", "exec", "eval"}
_SELF_CONTAINED_MODULES = sys.stdlib_module_names - {
    *("site", "builtins", "importlib", "pkgutil", "runpy", "distutils")
}
# What a script may import without bringing it along.
LIBRARIES = sys.stdlib_module_names | {
    *("numpy", "scipy", "networkx", "sympy", "sortedcontainers", "more_itertools", "atcoder")
}


class Needs(NamedTuple):
    """What a script's text shows of its needs."""

    modules: frozenset[str] = frozenset()  # as imported, such as "os.path"
    site: bool = True  # if not, it runs under -S, and is not billed for the installed packages
    location: bool = True  # it may look for files beside itself


class Python(Hooks):
    def is_whole_program(self, source: Path) -> bool:
        """Functions get their input from the grader."""
        code = re.sub(r"(?m)#.*", "", read_prose(source))
        return re.search(r"(?<![.\w])input\b|\bstdin\b|(?:open|read)\(0", code) is not None

    def grader_files(self, grader: Path, solution: Path) -> tuple[Path, ...]:
        if not (module := _module_of_solution(grader, solution)):
            return ()
        return (grader, *local_modules(grader, needs_of(grader), but=module))

    def configured(self, language: Language, entry: Path, options: BuildOptions) -> Language:
        """Its flags are for the interpreter, since `compile` only checks the syntax."""
        flags = (*language.flags, *(language.local_flags if options.local else ()))
        language = super().configured(language._replace(flags=(), local_flags=()), entry, options)
        interpreter, *arguments = language.run
        if options.interpreter and language.is_python:
            interpreter = options.interpreter
            check = language.compile and (interpreter, *language.compile[1:])
            language = language._replace(compile=check, install="")
        if language.include:
            folders = filter(None, (*language.include, os.environ.get("PYTHONPATH")))
            search_path = f"PYTHONPATH={os.pathsep.join(folders)}"
            language = language._replace(environment=(*language.environment, search_path))
        return language._replace(run=(interpreter, *flags, *arguments))

    def compile(self, job: Compilation) -> Dependencies:
        if job.language.name != "python2":
            _require_utf_8(job.sources.entry)
        return super().compile(job)

    def launch(self, sources: SourceFiles, build: Path, scratch: Scratch) -> Launch:
        """A copy is run where that changes nothing. Then a script cannot damage its own source,
        and saving it during a run does not mix two versions.
        """
        script, needs = sources.entry, needs_of(sources.entry)
        library = tuple(local_modules(script, needs))
        if sources.grader:
            return _under_grader(script, library, sources.grader, scratch.folder())
        values = (("no_site", "" if needs.site else "S"),)
        alone = len(sources.everything) == 1
        if alone and (_hides_standard_module(script) or not (needs.location or library)):
            script = _copy_apart(script, library, scratch.folder())
        return Launch(script, values, loads=library)


def needs_of(script: Path) -> Needs:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(script.read_bytes())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Needs()
    names: set[str] = set()
    modules: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name):
                names.add(name)
            case ast.Attribute(value=ast.Name(id="sys"), attr="path"):
                names.add("__file__")
            case ast.Import(names=aliases):
                modules.update(alias.name for alias in aliases)
            case ast.ImportFrom(module=module):
                modules.add(module or "")
    packages = {module.partition(".")[0] for module in modules}
    open_ended = bool(names & _DYNAMIC_NAMES or packages - _SELF_CONTAINED_MODULES)
    site = open_ended or bool(names & _SITE_NAMES)
    return Needs(frozenset(modules), site, location=open_ended or "__file__" in names)


def _under_grader(
    script: Path, library: tuple[Path, ...], grader_files: tuple[Path, ...], folder: Path
) -> Launch:
    """The grader is run, beside a copy of the solution under the name that it imports."""
    grader = grader_files[0]
    _copy_files(library, script.parent, folder)
    _copy_files(grader_files, grader.parent, folder)
    copy = shutil.copyfile(script, folder / f"{_module_of_solution(grader, script)}.py")
    return Launch(Path(copy), (("no_site", ""), ("source", str(folder / grader.name))), (), library)


def _module_of_solution(grader: Path, script: Path) -> str:
    """Of those that the grader imports, the one from which it takes the solution's functions."""
    code = read_prose(grader)
    defined = set(re.findall(r"(?m)^(?:def|class) +(\w+)", read_prose(script)))

    def likelihood(module: str) -> tuple[bool, bool, bool]:
        uses = re.findall(rf"\b{module}\.(\w+)|from +{module} +import +(.*)", code)
        taken = re.findall(r"\w+", " ".join(map(" ".join, uses)))
        is_missing = not grader.with_name(f"{module}.py").exists()
        return not defined.isdisjoint(taken), module == script.stem, is_missing

    imported = {name.partition(".")[0] for name in needs_of(grader).modules}
    return max(sorted(imported - LIBRARIES), key=likelihood, default="")


def _require_utf_8(script: Path) -> None:
    """`compile` overlooks such bytes in a comment, but the interpreter refuses to start."""
    code = script.read_bytes()
    try:
        code.decode()
    except UnicodeDecodeError as error:
        if not re.match(rb"(?:.*\n)?[ \t]*#.*coding[:=]", code):
            line = code.count(b"\n", 0, error.start) + 1
            raise CompileError(
                script, f"line {line} is not UTF-8; save the file as UTF-8"
            ) from None


def local_modules(script: Path, needs: Needs, but: str = "") -> Iterator[Path]:
    """The files beside the script that it imports, directly or through each other."""
    waiting, seen = list(needs.modules), {script.stem, but}
    for module in waiting:
        name = module.partition(".")[0]
        if name and name not in seen and name not in sys.stdlib_module_names:
            seen.add(name)
            for file in (script.with_name(f"{name}.py"), *script.with_name(name).rglob("*.py")):
                if file.is_file():
                    yield file
                    waiting += needs_of(file).modules


def _hides_standard_module(script: Path) -> bool:
    """A problem called `numbers` would otherwise break `import fractions` in its neighbours."""
    return _holds_standard_name(script.parent, script.parent.stat().st_mtime_ns)


@lru_cache(maxsize=8)  # or a large workspace would list its solutions once for each of them
def _holds_standard_name(folder: Path, _changed: int) -> bool:
    modules = (name[:-3] for name in os.listdir(folder) if name.endswith(".py"))
    return not sys.stdlib_module_names.isdisjoint(modules)


def _copy_files(files: tuple[Path, ...], home: Path, folder: Path) -> None:
    for file in files:
        copy = folder / file.relative_to(home)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _copy_apart(script: Path, library: tuple[Path, ...], folder: Path) -> Path:
    _copy_files(library, script.parent, folder)
    name = "solution.py" if script.stem in sys.stdlib_module_names else script.name
    return Path(shutil.copyfile(script, folder / name))


HOOKS = Python()
