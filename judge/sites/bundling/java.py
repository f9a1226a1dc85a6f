"""Java: the classes that javac reads for the solution follow it, all in the unnamed package."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.execution.dependencies import Dependencies
from judge.execution.languages.java_names import public_class
from judge.files import read_prose, read_text, shown
from judge.sites.bundling.parts import Bundle, Solution, line_at
from judge.sites.bundling.trimming import JAVA, code_only, trimmed
from judge.sites.compilers import own_compiler
from judge.sites.notes import Note

_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)(?:\s*;)?")
_IMPORT = re.compile(r"\bimport\s+(static\s+)?([\w.*]+)\s*;\n?")
_TYPE = (
    r"(?P<public>\bpublic\s+)?(?:\w+\s+)*?\b(?:class|@?interface|enum|record)\s+(?P<name>[\w$]+)"
)
_JAVAC_FLAGS = ("-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8")
_PATH_FLAG = r"\0(?:-cp|-classpath|--class-path|-sourcepath|--source-path)[\0=]([^\0]+)"


def bundle(solution: Solution) -> Bundle:
    provided = solution.profile.provides
    library = tuple(file for file in _library(solution) if file.name not in provided)
    if not library:
        return without_package(solution)
    texts = {solution.path: solution.text}
    texts |= {file: trimmed(read_prose(file), JAVA, solution.trim) for file in library}
    packages = {_package_of(text) for text in texts.values()} - {""}
    imports: dict[str, None] = {}
    bodies = []
    objections = list(_name_clashes(texts))
    for file, text in texts.items():
        for found in _IMPORT.finditer(code_only(text, JAVA)):
            static, name = found.groups("")
            if not any(name.startswith(f"{package}.") for package in packages):
                imports[f"import {'static ' * bool(static)}{name};\n"] = None
            elif static or name.rpartition(".")[0] not in packages:
                objections.append(
                    f"{solution.place(file, line_at(text, found.start(2)))}: the import of {name}"
                    " cannot be bundled; import its top-level class, and use the member through it"
                )
        bodies.append(_body(text, packages, public=file == solution.path))
    return Bundle("\n".join(["".join(imports), *bodies]).lstrip("\n"), library, tuple(objections))


def without_package(solution: Solution) -> Bundle:
    """A judge looks for the main class in the unnamed package. This serves Kotlin too."""
    text = solution.text
    found = _PACKAGE.search(code_only(text, JAVA))
    return Bundle(text[: found.start()] + text[found.end() :] if found else text)


def _package_of(text: str) -> str:
    found = _PACKAGE.search(code_only(text, JAVA))
    return found[1] if found else ""


def _body(text: str, packages: set[str], *, public: bool) -> str:
    """Without its package, its imports, and the packages before the names of bundled classes."""
    code = code_only(text, JAVA)
    cuts = [found.span() for pattern in (_PACKAGE, _IMPORT) for found in pattern.finditer(code)]
    if not public:  # a file may have only one public class
        cuts += [found.span("public") for found in _top_types(code) if found["public"]]
    after_imports = max((found.end() for found in _IMPORT.finditer(code)), default=0)
    for package in packages:
        qualifier = re.compile(rf"(?<![\w$.]){re.escape(package)}\.(?=[A-Z])")
        cuts += [found.span() for found in qualifier.finditer(code, after_imports)]
    for start, end in sorted(cuts, reverse=True):
        text = text[:start] + text[end:]
    return text.strip("\n") + "\n"


def _top_types(code: str) -> Iterator[re.Match[str]]:
    depth = 0
    for found in re.finditer(rf"[{{}}]|{_TYPE}", code):
        if found["name"] and not depth:
            yield found
        depth += {"{": 1, "}": -1}.get(found[0], 0)


def _name_clashes(texts: dict[Path, str]) -> Iterator[str]:
    homes: dict[str, Path] = {}
    for file, text in texts.items():
        for found in _top_types(code_only(text, JAVA)):
            if (first := homes.setdefault(found["name"], file)) != file:
                yield f"{shown(first)} and {shown(file)} each have a class {found['name']}"


def _library(solution: Solution) -> tuple[Path, ...]:
    """Only javac can tell the class `A` of a neighbour from a variable `A`, and it is slow to
    start. So it is asked only if the text may need another file, and its answer is kept.
    """
    folders = _source_folders(solution)
    names = set(re.findall(r"[\w$]+", code_only(solution.text, JAVA))) - {solution.path.stem}
    entries = (entry for folder in folders if folder.is_dir() for entry in os.listdir(folder))
    candidates = sorted(entry for entry in entries if entry.removesuffix(".java") in names)
    if not candidates:
        return ()
    note = Note("java", solution.text, list(map(str, folders)), candidates)
    match note.read():
        case [list(files), fingerprint] if (
            Dependencies(tuple(files)).fingerprint("") == fingerprint
        ):
            return tuple(map(Path, files))
    library, sure = _ask_javac(solution, folders)
    if sure:
        files = list(map(str, library))
        note.write([files, Dependencies(tuple(files)).fingerprint("")])
    return library


def _package_root(solution: Solution) -> list[Path]:
    """The folder from which its package leads to it, if there is one."""
    folder = solution.path.absolute().parent
    package = _package_of(solution.text).split(".")
    in_its_package = list(folder.parts[-len(package) :]) == package
    return [folder.parents[len(package) - 1]] if in_its_package else []


def _source_folders(solution: Solution) -> list[Path]:
    folder, root = solution.path.absolute().parent, _package_root(solution)
    lists = re.findall(_PATH_FLAG, "\0".join(solution.language.compile))
    named = [solution.base / each for paths in lists for each in paths.split(os.pathsep)]
    named += map(Path, solution.language.include)
    return list(dict.fromkeys([folder, *root, solution.base.absolute(), *named]))


def _ask_javac(solution: Solution, folders: list[Path]) -> tuple[tuple[Path, ...], bool]:
    """The other sources that it reads, and whether it got to the end.

    As in `judge run`, a solution that compiles alone needs none, whatever lies beside it.
    """
    toolchain, scratch = solution.toolchain, solution.toolchain.scratch
    copy = scratch.folder() / f"{public_class(solution.path) or solution.path.stem}.java"
    # Outside its package's folder, javac would not look among its neighbours.
    text = solution.text if _package_root(solution) else without_package(solution).text
    copy.write_text(text, encoding="utf-8")
    javac = toolchain.resolve([own_compiler(solution.language)], solution.language, solution.path)
    empty, log = str(scratch.folder()), scratch.path()
    command = [*javac, *_JAVAC_FLAGS, "-cp", empty, "-d", str(scratch.folder()), str(copy)]
    if not toolchain.run(command, copy.parent)[0].exit_code:
        return (), True
    command += ["-sourcepath", os.pathsep.join(map(str, folders)), "-verbose", "-Xstdout", str(log)]
    execution, _ = toolchain.run(command, copy.parent)
    said = read_text(log) if log.exists() else ""
    # It names a file as `DirectoryFileObject[FOLDER:NAME]`, or as `SimpleFileObject[PATH]`.
    names = re.findall(r"FileObject\[(.*\.java)\]", said)
    paths = (Path(re.sub(r"(?<=..):(?=[^:]*$)", "/", name)) for name in names)
    others = [path for path in paths if path.is_file() and not path.samefile(copy)]
    library = (path for path in others if not path.samefile(solution.path))
    return tuple(dict.fromkeys(library)), not execution.exit_code
