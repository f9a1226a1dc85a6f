"""Java: file names that javac accepts, neighbouring classes, and the class to start."""

import codecs
import os
import re
from pathlib import Path

from judge.execution.compilation import Compilation, CompileError, is_not_utf_8
from judge.execution.dependencies import Dependencies
from judge.execution.languages.hooks import Hooks, Launch, neighbours
from judge.execution.languages.java_names import find_main_class, is_compact, public_class
from judge.execution.languages.table import Language
from judge.execution.scratch import Scratch
from judge.execution.sources import SourceFiles, UnknownLanguage
from judge.files import read_prose, shown

_PATH_FLAGS = {"-cp", "-classpath", "--class-path", "-sourcepath", "--source-path"}
_MISSING_CLASS = ("cannot find symbol", "does not exist")
_CLASSIC_MAIN = b"([Ljava/lang/String;)V"
_BARE_MAIN = b"\x00\x03()V"
_FIRST_WITH_BARE_MAIN = 25


class Java(Hooks):
    def is_whole_program(self, source: Path) -> bool:
        return is_compact(source) or find_main_class(read_prose(source)) is not None

    def grader_files(self, grader: Path, solution: Path) -> tuple[Path, ...]:
        return (grader,)

    def name_for_compiler(self, file: Path, language: Language) -> str:
        return "Main.java" if is_compact(file) else f"{public_class(file) or file.stem}.java"

    def compile(self, job: Compilation) -> Dependencies:
        """Alone first, as on a real judge: a neighbour called Stack.java must not hide java.util's.

        The class path is the empty build folder, so that no leftover .class file is used.
        """
        job.recode(lambda code: code.startswith(codecs.BOM_UTF8) or is_not_utf_8(code))
        compiler, *flags = job.language.compile
        library = Dependencies(tuple(map(str, neighbours(job.sources))), complete=False)
        if os.path.basename(compiler) != "javac" or not _PATH_FLAGS.isdisjoint(flags):
            job.run()
            return library
        try:
            job.run("-cp", str(job.build))
        except CompileError as error:
            if is_compact(job.sources.entry):
                _require_bare_main(job)
            in_english = error.output.isascii()  # in any other language we cannot tell
            if in_english and not any(words in error.output for words in _MISSING_CLASS):
                raise
        else:
            return Dependencies(tuple(job.files_in_command()))
        if job.sources.grader:
            _require_own_class(job)
        folders = (str(job.sources.entry.parent), str(job.base), *job.language.include)
        job.run("-cp", str(job.build), "-sourcepath", os.pathsep.join(folders))
        return library._replace(files=(*library.files, *_package_sources(job.build, folders)))

    def launch(self, sources: SourceFiles, build: Path, scratch: Scratch) -> Launch:
        if "{main}" not in sources.language.run:
            return Launch(sources.entry)
        classes = _classes_with_main(build, _CLASSIC_MAIN)
        if is_compact(sources.entry) or not classes:
            classes = _classes_with_main(build, _BARE_MAIN, _FIRST_WITH_BARE_MAIN)
        if not classes:
            raise CompileError(sources.entry, "no class has a method main(String[])")
        first = (*sources.grader, sources.entry)[0]
        named = Path(self.name_for_compiler(first, sources.language)).stem
        likely = (named, first.stem, "Main")
        preferred = (name for wanted in likely for name in classes if name.split(".")[-1] == wanted)
        main = next(preferred, min(classes, key=len))
        warnings = []
        if len(classes) > 1 and not sources.grader:
            warnings.append(f"the classes {' and '.join(classes)} each have a main; {main} is run")
        return Launch(sources.entry, (("main", main),), tuple(warnings))


def _require_own_class(job: Compilation) -> None:
    """Or javac would take the class that the grader calls from a template beside it."""
    entry, grader = job.sources.entry, job.sources.grader[0]
    wanted = set(re.findall(r"\w+", read_prose(grader)))
    defined = set(re.findall(r"\bclass\s+(\w+)", read_prose(entry)))
    if wanted.isdisjoint(defined):
        raise CompileError(entry, f"{grader.name} uses no class of {entry.name}; check its name")


def _require_bare_main(job: Compilation) -> None:
    """With an older JDK, the fault is not the program's."""
    execution, output = job.toolchain.run((job.language.compile[0], "-version"), job.base)
    found = re.search(r"javac (?:1\.)?(\d+)", output + execution.stderr)
    if found and int(found[1]) < _FIRST_WITH_BARE_MAIN:
        raise UnknownLanguage(
            f"{shown(job.sources.entry)}: a main outside any class needs Java "
            f"{_FIRST_WITH_BARE_MAIN}, and this JDK is {found[1]}; "
            "install a newer one, or put main inside a class"
        ) from None


def _classes_with_main(build: Path, signature: bytes, oldest_java: int = 0) -> list[str]:
    names = []
    for path in sorted(build.rglob("*.class")):
        code = path.read_bytes()
        java = int.from_bytes(code[6:8]) - 44  # from the version of the class file
        if b"\x00\x04main" in code and signature in code and java >= oldest_java:
            names.append(".".join(path.relative_to(build).with_suffix("").parts))
    return names


def _package_sources(build: Path, folders: tuple[str, ...]) -> list[str]:
    """The source of each class that was compiled, where its name leads to one."""
    names = [path.relative_to(build).with_suffix(".java") for path in build.rglob("*.class")]
    paths = (os.path.join(folder, name) for folder in folders for name in names)
    return list(filter(os.path.isfile, paths))


HOOKS = Java()
