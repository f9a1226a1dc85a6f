"""Where a language can depart from its entry in the table."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from judge.execution.compilation import Compilation
from judge.execution.dependencies import Dependencies
from judge.execution.languages.table import SCRIPTED, Language
from judge.execution.scratch import Scratch
from judge.execution.sources import SourceFiles
from judge.execution.toolchain import Toolchain
from judge.model import BuildOptions

# By a language's ending, so that the user's own `cpp17` is C++ too. Each module has a HOOKS.
_MODULES = {
    **dict.fromkeys((".c", ".cpp", ".cc", ".cxx"), "c_family"),
    **dict.fromkeys((".py", ".py3", ".py2"), "python"),
    ".java": "java",
    ".kt": "kotlin",
    ".rs": "rust",
    ".go": "go",
    ".cs": "csharp",
    ".ctd": "checktestdata",
}


class Launch(NamedTuple):
    """How a finished build is started."""

    entry: Path  # the file that fills {source}
    values: tuple[tuple[str, str], ...] = ()  # for the other {names} in `run`
    warnings: tuple[str, ...] = ()
    loads: tuple[Path, ...] = ()  # the user's files that it may load while it runs


class Hooks:
    """These defaults serve a language of which we know only the commands."""

    variables: tuple[str, ...] = ()  # of the environment, that change what the compiler does

    def configured(self, language: Language, entry: Path, options: BuildOptions) -> Language:
        """The language with the user's settings and options worked into its commands."""
        if options.local:
            language = language._replace(environment=(*language.environment, "LOCAL=1"))
        if not language.compile:
            return language
        local = language.local_flags if options.local else ()
        debug = language.debug if options.debug else ()
        return language._replace(compile=(*language.compile, *language.flags, *local, *debug))

    def fitted(self, language: Language, toolchain: Toolchain, folder: Path) -> Language:
        """The language with its commands fitted to the compiler that was found, and the system."""
        return language

    def name_for_compiler(self, file: Path, language: Language) -> str:
        """If it differs from the file's name, a copy is compiled."""
        return file.name

    def is_whole_program(self, source: Path) -> bool:
        """Whether it runs by itself. If not, it is functions for a grader to call."""
        return True

    def grader_files(self, grader: Path, solution: Path) -> tuple[Path, ...]:
        """The grader, then the task's files that it needs. Empty if it can call no solution."""
        return ()

    def compile(self, job: Compilation) -> Dependencies:
        """Raises CompileError."""
        job.run()
        return Dependencies(complete=not job.language.has_products)

    def in_newer_standard(self, command: tuple[str, ...], errors: str) -> tuple[str, ...]:
        """The command to try next, if the errors may come from our choice of a standard."""
        return command

    def launch(self, sources: SourceFiles, build: Path, scratch: Scratch) -> Launch:
        return Launch(sources.entry, loads=neighbours(sources))


def hooks_for(language: Language) -> Hooks:
    known = (_MODULES[ending] for ending in language.extensions if ending in _MODULES)
    name = "scripted" if language is SCRIPTED else next(known, None)
    hooks: Hooks = import_module(f"{__package__}.{name}").HOOKS if name else Hooks()
    return hooks


def neighbours(sources: SourceFiles) -> tuple[Path, ...]:
    """The other files in the same language beside the entry point."""
    endings = sources.language.extensions
    beside = sources.entry.parent.iterdir()
    return tuple(path for path in beside if path.suffix in endings and path not in sources.compiled)


class CompiledHooks(Hooks):
    """For languages whose programs load none of the user's files once they are built."""

    def name_for_compiler(self, file: Path, language: Language) -> str:
        """The compiler may not know an ending such as `.CPP` or `.txt`."""
        endings = language.extensions
        return file.name if file.suffix in endings else file.stem + endings[0]

    def launch(self, sources: SourceFiles, build: Path, scratch: Scratch) -> Launch:
        return Launch(sources.entry)
