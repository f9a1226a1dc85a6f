"""Python: the library's modules go in as readable strings, behind a small importer.

So each module keeps its own names, and the solution's own lines stay as they are.
"""

import ast
import re
import tokenize
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path

from judge.files import read_prose
from judge.sites.bundling import python_versions
from judge.sites.bundling.parts import Bundle, Solution, Trim
from judge.sites.bundling.python_imports import Import, Module, find_modules, imports_in
from judge.sites.bundling.python_versions import parsed, too_new
from judge.sites.bundling.trimming import PYTHON, trimmed

_CODING = r"\A((?:[ \t]*(?:#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*)(?!(?i:utf-?8))[-\w.]+"
_IMPORTER = """\
class _Library:
    from importlib.machinery import ModuleSpec as Spec
    def find_spec(self, name, *_):
        if name in _MODULES:
            return self.Spec(name, self, is_package=_MODULES[name][0].endswith("/__init__.py"))
    def create_module(self, spec):
        return None
    def exec_module(self, module):
        module.__file__, text = _MODULES[module.__name__]
        exec(compile(text, module.__file__, "exec", dont_inherit=True), vars(module))
__import__("sys").meta_path.insert(0, _Library())
"""


def bundle(solution: Solution) -> Bundle:
    tree = parsed(solution.text)
    if tree is None:  # the local run reports it, with the interpreter that the user chose
        return Bundle(solution.text, objections=_too_new_for_our_parser(solution))
    library = _Library(solution, tree)
    modules, objections = library.modules, library.objections
    texts = {module.file: python_text(module.file) for module in modules.values() if module.file}
    for file, text in {solution.path: solution.text, **texts}.items():
        faults = too_new(text, solution.profile.python)
        objections += (f"{solution.place(file, line)}: {fault}" for line, fault in faults)
    text = atop(solution.text, _table(modules, texts, solution.trim)) if modules else solution.text
    sees_installed = not solution.profile.provides.isdisjoint(re.findall(r"\w+", text))
    return Bundle(text, tuple(texts), tuple(objections), tuple(library.provided), sees_installed)


def python_text(file: Path) -> str:
    """It is sent in UTF-8, so a comment that names another encoding must not stay as it is."""
    text = read_prose(file)
    if re.match(_CODING, text):
        with suppress(SyntaxError, ValueError), tokenize.open(file) as declared:
            text = declared.read()
    return re.sub(_CODING, r"\1utf-8", text)


def _too_new_for_our_parser(solution: Solution) -> tuple[str, ...]:
    """The user's interpreter may be newer than ours, so it runs the check."""
    if not solution.profile.python:
        return ()
    toolchain, script = solution.toolchain, solution.toolchain.scratch.path()
    script.write_bytes(solution.text.encode())
    interpreter = toolchain.resolve(solution.language.run[:1], solution.language, solution.path)
    check = (python_versions.__file__, str(script), str(solution.profile.python[1]))
    _, output = toolchain.run((*interpreter, "-I", *check), script.parent)
    return tuple(output.splitlines())


def _table(modules: dict[str, Module], texts: dict[Path, str], trim: Trim) -> str:
    entries = []
    for name, module in modules.items():
        text = _trimmed(texts[module.file], trim) if module.file else ""
        file_name = name.replace(".", "/") + ("/__init__.py" if module.is_package else ".py")
        entries.append(f"{name!r}: ({file_name!r}, {_literal(text)}),\n")
    return f"_MODULES = {{\n{''.join(entries)}}}\n{_IMPORTER}"


def atop(text: str, lines: str) -> str:
    """`text` with these lines first, but for `from __future__`, which nothing may come before."""
    tree = parsed(text)
    imports = (each for each in tree.body if isinstance(each, ast.ImportFrom)) if tree else ()
    futures = [each.end_lineno or 0 for each in imports if each.module == "__future__"]
    parts = text.split("\n")
    parts.insert(max(futures, default=0), lines.rstrip("\n"))
    return "\n".join(parts)


class _Library:
    """The modules to send. Each round asks the interpreter about all that the last one imports."""

    def __init__(self, solution: Solution, tree: ast.Module) -> None:
        self.modules: dict[str, Module] = {}
        self.objections: list[str] = []
        self.provided: list[Path] = []
        self._profile = solution.profile
        places: dict[str, str] = {}  # where each name is first imported
        waiting = [(solution.path, each) for each in imports_in(tree, "", optional_too=False)]
        while names := sorted({each.name for _, each in waiting if self._is_new(each, places)}):
            for file, each in waiting:
                places.setdefault(each.name, solution.place(file, each.line))
            waiting = []
            for name, module in find_modules(solution, tree, names).items():
                if self._admits(name, module, places[name]):
                    self.modules[name] = module
                    waiting += _imports_of(name, module)

    def _is_new(self, wanted: Import, asked: Container[str]) -> bool:
        top, dot, _ = wanted.name.partition(".")
        return wanted.name not in asked and not (dot and top in self._profile.provides)

    def _admits(self, name: str, module: Module, place: str) -> bool:
        profile = self._profile
        if "." in name and name.rpartition(".")[0] not in self.modules:
            return False
        if name in profile.provides:
            if module.file and not _is_installed(module.file):
                self.provided.append(module.file.parent if module.is_package else module.file)
            return False
        if _is_compiled(module):
            correction = profile.how_to_correct(f'provides = ["{name}"]')
            self.objections.append(
                f"{place}: {name} has compiled parts, so it cannot be bundled,"
                f" and {profile.host} lacks it; {correction}"
            )
            return False
        return True


def _is_installed(file: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(file.parts)


def _is_compiled(module: Module) -> bool:
    if not module.file:
        return False
    installed = module.is_package and _is_installed(module.file)
    parts = module.file.parent.rglob("*") if installed else ()
    return module.file.suffix != ".py" or any(part.suffix in (".so", ".pyd") for part in parts)


def _imports_of(name: str, module: Module) -> Iterator[tuple[Path, Import]]:
    """An optional import goes in only if it is of the library's own package."""
    if not module.file or not (tree := parsed(python_text(module.file))):
        return
    package = name if module.is_package else name.rpartition(".")[0]
    needed = set(imports_in(tree, package, optional_too=False))
    for each in imports_in(tree, package, optional_too=True):
        if each in needed or each.name.partition(".")[0] == name.partition(".")[0]:
            yield module.file, each


def _trimmed(text: str, trim: Trim) -> str:
    """Docstrings count as comments. Indentation always stays."""
    if not trim or not (tree := parsed(text)):
        return text
    lines = text.split("\n")
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Constant(value=str()), lineno=first, end_lineno=int(last)):
                before = lines[first - 1][: node.col_offset]
                after = lines[last - 1].encode()[node.end_col_offset :]
                if not (before.strip() or after.strip()):
                    lines[first - 1 : last] = [f"{before}''"] + [""] * (last - first)
    return trimmed("\n".join(lines), PYTHON, Trim.COMMENTS)


def _literal(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace("'''", r"\'\'\'").replace("\r", r"\r")
    return f"'''{escaped}\n'''" if escaped.endswith("'") else f"'''{escaped}'''"
