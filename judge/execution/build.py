"""From a source file, or a folder of them, to a Program."""

import os
import shutil
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError, suggestion
from judge.events import BuildFinished, BuildStarted, Listener
from judge.execution import cache
from judge.execution.compilation import Compilation, CompileError
from judge.execution.dependencies import Dependencies, digest
from judge.execution.languages.hooks import Hooks, hooks_for
from judge.execution.languages.table import SCRIPTED, Language, load_languages
from judge.execution.native import UTF_8_LOCALE, with_program_ending
from judge.execution.program import Program, fill
from judge.execution.runner import WAKE_SECONDS
from judge.execution.sources import SourceFiles, find_sources
from judge.execution.toolchain import Toolchain
from judge.files import content_hash, copy_folder, read_prose
from judge.model import BuildOptions

_FOLDER_FOR_ENDING = {".py": "python3", ".cpp": "cpp", ".cs": "csharp"}  # in a problem's include/


class BuildRequest(NamedTuple):
    path: Path
    workspace: Path | None  # whose settings apply; the compiler runs there
    options: BuildOptions = BuildOptions()
    include: Path | None = None  # holds LANGUAGE/ folders that are laid over the program
    graders: tuple[Path, ...] = ()
    grader_optional: bool = False


_Built = tuple[Program, BuildFinished]
Builds = dict[BuildRequest, _Built]


class _BuildTask:
    """One build, which any thread may wait for."""

    def __init__(self) -> None:
        self.thread: threading.Thread | None = None
        self.announced = False
        self.outcome: _Built | BaseException | None = None
        self.under_way = threading.Event()  # the compiler has started, or there is no more to do
        self._done = threading.Event()

    def finish(self, outcome: _Built | BaseException) -> None:
        self.outcome = outcome
        self._done.set()
        self.under_way.set()

    def result(self) -> _Built:
        while not self._done.wait(WAKE_SECONDS):
            pass
        if isinstance(self.outcome, BaseException):
            raise self.outcome
        assert self.outcome
        return self.outcome


class Builder:
    """It builds each program once, so one command sees one version of it. Thread-safe."""

    def __init__(self, toolchain: Toolchain, emit: Listener) -> None:
        self._toolchain = toolchain
        self._emit = emit
        self._tables: dict[Path | None, dict[str, Language]] = {}
        self._builds: dict[BuildRequest, _BuildTask] = {}

    def languages(self, workspace: Path | None) -> dict[str, Language]:
        if workspace not in self._tables:
            self._tables[workspace] = load_languages(self._toolchain.settings_root(workspace))
        return self._tables[workspace]

    def preferred_language(self, workspace: Path | None, name: str) -> Language | None:
        table = self.languages(workspace)
        if name and name not in table:
            raise JudgeError(f"unknown language '{name}'{suggestion(name, table)}")
        return table.get(name)

    def start(self, request: BuildRequest) -> None:
        """Begin a build in the background, for `build` to collect.

        It returns once the compiler is at work. Until then, Python's threads would only take turns.
        """
        task = _BuildTask()
        if self._builds.setdefault(request, task) is task:
            task.thread = threading.Thread(target=self._run, args=(request, task), daemon=True)
            task.thread.start()
            task.under_way.wait()

    def build(self, request: BuildRequest) -> Program:
        """Raises CompileError, or UnknownLanguage if it cannot be built on this machine."""
        fresh = _BuildTask()
        task = self._builds.setdefault(request, fresh)
        announce, task.announced = not task.announced, True
        if announce:
            self._emit(BuildStarted(request.path))
        if task is fresh:
            self._run(request, task)
        program, finished = task.result()
        if announce:
            self._emit(finished)
        return program

    def finished(self) -> Builds:
        """For the builder of another process to adopt."""
        outcomes = {request: task.outcome for request, task in self._builds.items()}
        return {request: built for request, built in outcomes.items() if isinstance(built, tuple)}

    def adopt(self, builds: Builds) -> None:
        for request, built in builds.items():
            self._builds.setdefault(request, _BuildTask()).finish(built)

    def close(self) -> None:
        """Cancel the runner first, or this waits for compilers."""
        for task in list(self._builds.values()):
            if task.thread:
                task.thread.join()

    def _run(self, request: BuildRequest, task: _BuildTask) -> None:
        try:
            task.finish(self._program(request, task.under_way.set))
        except BaseException as error:
            task.finish(error)

    def _program(self, request: BuildRequest, on_compile: Callable[[], None]) -> _Built:
        sources = self._sources(request)
        warnings: tuple[str, ...] = ()
        if request.graders:
            from judge.execution.graders import unused_grader, with_grader

            sources = with_grader(sources, request.graders, optional=request.grader_optional)
            warnings = unused_grader(sources, request.graders)
        hooks = hooks_for(sources.language)
        language = self._configured(sources, hooks, request.options)
        language = hooks.fitted(
            language, self._toolchain, request.workspace or sources.entry.parent
        )
        sources = sources._replace(language=language)
        debug = request.options.debug and bool(language.debug)
        build, cached = self._build(sources, hooks, request, debug, on_compile)
        launch = hooks.launch(sources, build.folder, self._toolchain.scratch)
        read = [sources.entry.parent / file for file in build.dependencies.own_files()]
        values = {
            "source": str(launch.entry),
            "build": str(build.folder),
            "binary": str(build.folder / "program"),
            **dict(launch.values),
        }
        argv = fill(with_program_ending(language.run), values)
        warnings += launch.warnings
        program = Program(sources.entry, language, argv, debug, launch.entry, warnings)
        access = self._toolchain.access_for_running(sources, launch.entry, build.folder)
        finished = BuildFinished(request.path, cached, (*read, *sources.grader, *launch.loads))
        return program._replace(access=access), finished

    def _sources(self, request: BuildRequest) -> SourceFiles:
        path, table = request.path.absolute(), self.languages(request.workspace)
        preferred = self.preferred_language(request.workspace, request.options.language)
        sources = find_sources(path, table, preferred)
        overlay = request.include and _overlay(request.include, sources.language)
        if not overlay:
            return sources
        merged = self._toolchain.scratch.folder()
        if path.is_dir():
            copy_folder(path, merged)
        else:
            shutil.copyfile(path, merged / path.name)
        copy_folder(overlay, merged)
        if not path.is_dir():
            _wrap(merged / path.name, overlay, sources.language)
        return find_sources(merged, table, preferred, sources.entry.name)

    def _configured(self, sources: SourceFiles, hooks: Hooks, options: BuildOptions) -> Language:
        """The language with the user's options, and with its programs found on this machine."""
        if sources.language is SCRIPTED:
            return SCRIPTED
        language = sources.language
        if remote := options.remote:
            language = language._replace(flags=(), include=(), environment=remote.environment)
            language = language._replace(compile=remote.compile or language.compile)
        language = hooks.configured(language, sources.entry, options)
        if remote:  # only so that the sandbox shows them
            language = language._replace(include=remote.libraries)
        locale = (f"{name}={value}" for name, value in UTF_8_LOCALE)
        return language._replace(
            environment=(*locale, *language.environment),
            compile=self._toolchain.resolve(language.compile, language, sources.entry),
            run=self._toolchain.resolve(language.run, language, sources.entry),
        )

    def _build(
        self,
        sources: SourceFiles,
        hooks: Hooks,
        request: BuildRequest,
        debug: bool,
        on_compile: Callable[[], None],
    ) -> tuple[cache.Build, bool]:
        """The build, and whether it came from the cache."""
        language, folder = sources.language, sources.entry.parent
        if not language.compile and language is not SCRIPTED:
            return cache.Build(self._toolchain.scratch.folder(), Dependencies()), False
        alone = request.options.remote is not None
        base = folder if alone else request.workspace or folder
        toolchain = self._toolchain.for_building(sources)
        key = _key(toolchain, sources, hooks, base, debug)
        if build := cache.lookup(key, folder, self._toolchain.scratch):
            return build, True
        started = time.time_ns()

        def compiled(sources: SourceFiles) -> cache.Build:
            job = Compilation(toolchain, sources, base, hooks.name_for_compiler, on_compile)
            job.hidden_variables = hooks.variables if alone else ()
            return cache.Build(job.build, hooks.compile(job))

        try:
            build = compiled(sources)
        except CompileError as error:
            newer = hooks.in_newer_standard(language.compile, error.output)
            remote = request.options.remote
            if newer == language.compile or language.has_own_command or (remote and remote.compile):
                raise
            try:
                build = compiled(sources._replace(language=language._replace(compile=newer)))
            except CompileError as second:  # an old compiler complains of the flag instead
                raise (second if sources.entry.name in second.output else error) from None
        saved_meanwhile = build.dependencies.changed_since(started) or key != _key(
            toolchain, sources, hooks, base, debug
        )
        if build.dependencies.complete and not saved_meanwhile:
            cache.store(key, folder, build)
        return build, False


def _key(toolchain: Toolchain, sources: SourceFiles, hooks: Hooks, base: Path, debug: bool) -> str:
    language = sources.language
    variables = [os.environ.get(variable) for variable in hooks.variables]
    # Debug builds record their paths, and the user's own flags may hold relative ones.
    tied_to_place = debug or language.customised or any(variables)
    facts = (
        language.compile,
        language.compile and toolchain.identity(language.compile[0], language, base),
        variables,
        toolchain.access is not None,  # a build from outside the sandbox may have read anything
        (str(base), str(sources.entry)) if tied_to_place else sources.entry.name,
        [(file.name, content_hash(file)) for file in sources.everything],
        [(str(file), content_hash(file)) for file in sources.grader],
    )
    return digest(facts)


def _overlay(include: Path, language: Language) -> Path | None:
    usual = _FOLDER_FOR_ENDING.get(language.extensions[0], "") if language.extensions else ""
    names = filter(None, (language.name, usual, "default"))
    return next((include / name for name in names if (include / name).is_dir()), None)


def _wrap(source: Path, overlay: Path, language: Language) -> None:
    """Put the problem's code around a solution, as HUSTOJ does. A stored one has it already."""
    files = (overlay / "prepend.txt", overlay / "append.txt")
    before, after = (read_prose(file) if file.is_file() else "" for file in files)
    if not (before or after):
        return
    code = read_prose(source)
    if code.lstrip().startswith(before.strip()) and code.rstrip().endswith(after.strip()):
        return
    numbering = "#line 1" if {".c", ".cpp"} & set(language.extensions) else ""
    source.write_bytes("\n".join(filter(None, (before, numbering, code, after))).encode())
