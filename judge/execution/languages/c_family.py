"""C and C++. The compiler is asked for its headers through the environment, not through flags,
so the question also reaches a compiler behind a wrapper script.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from judge.execution.compilation import Compilation, CompileError
from judge.execution.dependencies import (
    Dependencies,
    header_names,
    is_system_file,
    names_asked_for,
    prerequisites,
)
from judge.execution.languages.c_compilers import (
    OUR_HEADERS,
    fitted_command,
    is_clang,
    numbered_compilers,
)
from judge.execution.languages.hooks import CompiledHooks, Launch
from judge.execution.languages.table import Language
from judge.execution.native import for_tools, name_for_tools, tool_text
from judge.execution.scratch import Scratch
from judge.execution.sources import SourceFiles
from judge.execution.toolchain import Environment, Toolchain
from judge.files import read_prose
from judge.model import BuildOptions

if TYPE_CHECKING:
    from judge.execution.languages.precompiled import PrecompiledHeader

_PATH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")
_FOLDER_FLAG = r"\0-(?:I|iquote|isystem|idirafter)\0?([^\0]+)"
# The linker and the assembler do not say what they read.
_UNTRACKED_FLAG = r"@|-L|-l(?!(?:m|pthread|stdc\+\+(?:exp)?)$)"
# Such a message is asked for again without the header, so that it names only the user's files.
_ABOUT_PRECOMPILING = r"opening\.h|PCH|precompiled|internal compiler error"
# A second build takes seconds, which a plain typo should not cost.
_SIGNS_OF_CPP_23 = (
    r"(?i)c\+\+2[3b]",  # the compiler says so
    r"error:.*(?:std::.* has no member|(?:member of|in|in namespace) ['\u2018]std\b)",
    r"error:.*['\u2018](?:[\w:]*::)?(?:print|println|flat_\w+|expected|generator|mdspan|unreachable"
    r"|byteswap|to_underlying|move_only_function|from_range|this|consteval|operator\[\])['\u2019]",
)
_WARNINGS_FILE = "warnings"


class CFamily(CompiledHooks):
    variables = _PATH_VARIABLES

    def configured(self, language: Language, entry: Path, options: BuildOptions) -> Language:
        folders = (f"-I{for_tools(Path(folder))}" for folder in language.include)
        language = language._replace(flags=(*language.flags, *folders))
        return super().configured(language, entry, options)

    def fitted(self, language: Language, toolchain: Toolchain, folder: Path) -> Language:
        if not language.compile:
            return language
        compiler, *flags = language.compile
        name = os.path.basename(compiler)
        if name in ("gcc", "g++") and is_clang(toolchain.identity(compiler, language, folder)):
            # On macOS they are other names for Apple's clang. Judges use the real GCC.
            compiler = next(iter(numbered_compilers(name)), compiler)
        version = toolchain.identity(compiler, language, folder)
        seen = (*language.include, str(OUR_HEADERS))  # in the sandbox
        return language._replace(compile=fitted_command([compiler, *flags], version), include=seen)

    def name_for_compiler(self, file: Path, language: Language) -> str:
        name = super().name_for_compiler(file, language)
        return name_for_tools(name)

    def is_whole_program(self, source: Path) -> bool:
        """People try their functions with a `main` under `#ifdef LOCAL`."""
        code = re.sub(r"//.*|/\*(?s:.*?)\*/", "", read_prose(source))
        code = re.sub(r"(?ms)^\s*#\s*if.*?^\s*#\s*endif", "", code)
        return re.search(r"\bmain\s*\(", code) is not None

    def grader_files(self, grader: Path, solution: Path) -> tuple[Path, ...]:
        files = [grader, *filter(os.path.isfile, [grader.with_suffix(".h")])]
        for file in files:
            for name in re.findall(r'#\s*include\s*["<]([\w-][\w.-]*)[">]', read_prose(file)):
                if (header := grader.with_name(name)).is_file() and header not in files:
                    files.append(header)
        return tuple(files)

    def compile(self, job: Compilation) -> Dependencies:
        from judge.execution.languages.c_sources import mend_sources
        from judge.execution.languages.precompiled import headers_for
        from judge.execution.languages.sanitizers import require_sanitizers

        require_sanitizers(job)
        mend_sources(job)
        missing = []
        try:
            for header in headers_for(job, self.variables):
                if precompiled := header.ready():
                    return self._compile_after(job, header, precompiled)
                missing.append(header)
            return self._compile_whole(job)
        finally:  # even after an error, since the next build is then only seconds away
            for header in missing:
                if header.prepare(list(_include_folders(job))):
                    break

    def in_newer_standard(self, command: tuple[str, ...], errors: str) -> tuple[str, ...]:
        if not any(re.search(sign, errors) for sign in _SIGNS_OF_CPP_23):
            return command
        return tuple("-std=gnu++2b" if word == "-std=gnu++20" else word for word in command)

    def launch(self, sources: SourceFiles, build: Path, scratch: Scratch) -> Launch:
        kept = build / _WARNINGS_FILE
        warnings = os.fsdecode(kept.read_bytes()).splitlines() if kept.exists() else []
        return Launch(sources.entry, warnings=tuple(warnings))

    def _compile_whole(self, job: Compilation) -> Dependencies:
        read = self._headers_read(job)
        return Dependencies(complete=False) if read is None else _dependencies(job, read)

    def _compile_after(
        self, job: Compilation, header: "PrecompiledHeader", its: Dependencies
    ) -> Dependencies:
        """With a precompiled header, and what that read."""
        try:
            read = self._headers_read(job, "-include", for_tools(header.path))
        except CompileError as error:
            # MinGW can die of a large header without a word.
            sure = "error" in error.output and not re.search(_ABOUT_PRECOMPILING, error.output)
            if sure and not (header.has_pragma and "In file included from" in error.output):
                raise
            read = None
        if read is None:
            return self._compile_whole(job)
        own = [file for file in read if not file.startswith(for_tools(header.path))]
        later = set(job.without_sources(own)).difference(its.files)
        if not header.suits(filter(os.path.isfile, later)):
            return self._compile_whole(job)
        return _dependencies(job, [*own, *its.files])

    def _headers_read(self, job: Compilation, *flags: str) -> list[str] | None:
        """Compile. None if the compiler does not say what it read."""
        from_gcc, from_clang = job.toolchain.scratch.path(), job.toolchain.scratch.path()
        environment = {
            # gcc takes what follows a space for another word, so it gets a relative path.
            "SUNPRO_DEPENDENCIES": _without_spaces(from_gcc, job.base),
            "CC_PRINT_HEADERS": "1",
            "CC_PRINT_HEADERS_FILE": str(from_clang),
        }
        # The task's header is beside the grader. A copy needs the headers beside its original.
        copied = (file for file, given in job.given.items() if given != file)
        homes = [for_tools(file.parent, job.base) for file in (*job.sources.grader[:1], *copied)]
        if homes:
            environment["CPATH"] = os.pathsep.join(filter(None, (*homes, os.environ.get("CPATH"))))
        variables = tuple(item for item in environment.items() if item[1])
        _run_keeping_warnings(job, flags, variables)
        if from_gcc.exists():
            return prerequisites(tool_text(from_gcc.read_bytes()))
        if from_clang.exists():
            return tool_text(from_clang.read_bytes()).splitlines()
        return None


def _run_keeping_warnings(job: Compilation, flags: Sequence[str], variables: Environment) -> None:
    """They are kept with the build, so that a cached build shows them too."""
    from judge.execution.languages.c_warnings import warning_flags, worth_showing

    command = job.language.compile
    output = job.run(*warning_flags(command), *flags, environment=variables)
    if warnings := worth_showing(output, command, [file.name for file in job.given]):
        (job.build / _WARNINGS_FILE).write_bytes(os.fsencode("\n".join(warnings)))


def _without_spaces(path: Path, base: Path) -> str:
    """Empty if it cannot be spelled without one."""
    spellings = [str(path)]
    with suppress(ValueError):  # it is on another drive
        spellings.append(os.path.relpath(path.resolve(), base.resolve()))
    return next((spelling for spelling in spellings if " " not in spelling), "")


def _dependencies(job: Compilation, headers: list[str]) -> Dependencies:
    files = job.without_sources([*headers, *job.files_in_command()])
    if not all(map(os.path.isfile, files)):  # a name that we did not read correctly
        return Dependencies(files, complete=False)
    own = [*map(str, job.given), *(file for file in files if not is_system_file(file))]
    code = b"\n".join(Path(file).read_bytes() for file in own)
    names = header_names(files) | names_asked_for(code)
    untracked = any(re.match(_UNTRACKED_FLAG, word) for word in job.language.compile)
    return Dependencies(
        files,
        complete=not untracked and b".incbin" not in code,
        searched_folders=tuple({*map(os.path.dirname, own), *_include_folders(job)}),
        searched_names=tuple(names),
    )


def _include_folders(job: Compilation) -> Iterator[str]:
    named = re.findall(_FOLDER_FLAG, "\0".join(job.language.compile))
    for variable in _PATH_VARIABLES:
        if value := os.environ.get(variable):
            named += value.split(os.pathsep)
    yield from (os.path.join(job.base, folder) for folder in named)
    yield "/usr/local/include"


HOOKS = CFamily()
