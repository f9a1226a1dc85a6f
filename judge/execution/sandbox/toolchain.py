"""The toolchain that confines each build, and says what each program may see."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.cache import headers_folder
from judge.execution.runner import Access, Runner
from judge.execution.sandbox import needs
from judge.execution.sandbox.bubblewrap import Sandbox
from judge.execution.scratch import Scratch
from judge.execution.sources import SourceFiles, UnknownLanguage
from judge.execution.toolchain import BUILD_SECONDS, Environment, Toolchain
from judge.files import shown
from judge.model import MIB, Execution
from judge.settings import cache_folder

_LARGEST_FILE = 256 * MIB  # that a compiler may write; each build stays on the disk


class ConfinedToolchain(Toolchain):
    def __init__(
        self, runner: Runner, scratch: Scratch, sandbox: Sandbox, own_workspace: Path | None
    ) -> None:
        super().__init__(runner, scratch)
        self._sandbox, self._own_workspace = sandbox, own_workspace
        self._largest_file = _LARGEST_FILE

    def run(
        self,
        argv: Sequence[str],
        folder: Path,
        environment: Environment = (),
        most: int = 1 << 14,
        seconds: float = BUILD_SECONDS,
    ) -> tuple[Execution, str]:
        if not self.access:
            # Our own question, such as `rustc -vV`, is not confined. In a stranger's folder, a
            # file such as rust-toolchain.toml or .python-version would choose who answers it.
            folder = self._own_workspace or self.scratch.root
            environment += (("PYTHONPATH", ""),)
        execution, output = super().run(argv, folder, environment, most, seconds)
        if self.access and (execution.exit_code or execution.stopped):
            _free_space(self.scratch.root)
        return execution, output

    def require_visible(self, files: Iterable[Path]) -> None:
        for file in files:
            if not self._sandbox.shows(file, self.access or Access()):
                raise JudgeError(
                    f"{shown(file)}: the sandbox hides this file from the solution; "
                    "if it is your library, add its folder to the language's `include`"
                )

    def settings_root(self, workspace: Path | None) -> Path | None:
        """Settings that came with a stranger's program could ask to see any folder."""
        return self._own_workspace

    def for_building(self, sources: SourceFiles) -> Toolchain:
        """A twin with a scratch folder of its own, which is where its compiler may write."""
        language, twin = sources.language, copy(self)
        twin.scratch = Scratch(self.scratch.root)
        reads = [*needs.own_files(sources), *_grader_files(sources)]
        compiler = "".join(language.compile[:1])
        with suppress(UnknownLanguage):  # a bundler has not looked for it yet
            compiler = "".join(self.resolve(language.compile[:1], language, sources.entry))
        reads += needs.toolchain(language, compiler, self._sandbox.private)
        writes = [twin.scratch.root]
        if ".cpp" in language.extensions:
            reads.append(headers_folder())
        if ".go" in language.extensions:  # with an empty cache, Go builds its own library first
            writes.append(cache_folder() / "sandbox-go")
            writes[-1].mkdir(parents=True, exist_ok=True)
            twin.environment = (("GOCACHE", str(writes[-1])),)
        twin.access = Access(tuple(reads), tuple(writes))
        return twin

    def access_for_running(self, sources: SourceFiles, entry: Path, build: Path) -> Access:
        language = sources.language
        reads = [build, *needs.toolchain(language, language.run[0], self._sandbox.private)]
        if language.is_native and language.compile and os.path.isabs(language.compile[0]):
            reads += needs.installation(language.compile[0], self._sandbox.private)  # libstdc++.so
        if any("{source}" in word for word in language.run):
            own = needs.own_files(sources)
            reads += own if entry == sources.entry else [_own_copies(entry, sources, own)]
        return Access(tuple(reads))


def _free_space(folder: Path) -> None:
    """What a failed build has written would stay until the command ends."""
    for file in list(folder.rglob("*")):
        if file.is_file() and file.stat().st_size > MIB:
            os.truncate(file, 0)


def _grader_files(sources: SourceFiles) -> list[Path]:
    """Only these of its folder, which holds the right solutions too. A link could lead anywhere."""
    if not sources.grader:
        return []
    home = sources.grader[0].resolve().parent
    return [file for file in sources.grader if file.resolve().is_relative_to(home)]


def _own_copies(entry: Path, sources: SourceFiles, own: list[Path]) -> Path:
    """The folder that a script was copied to. A module that was a link could be any file."""
    graders = {file.relative_to(sources.grader[0].parent) for file in _grader_files(sources)}
    for file in list(entry.parent.rglob("*")):
        name = file.relative_to(entry.parent)
        is_known = file == entry or sources.entry.parent / name in own or name in graders
        if file.is_file() and not is_known:
            file.unlink()
    return entry.parent
