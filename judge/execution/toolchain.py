"""Finding compilers and interpreters, telling one from another, and running them."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from judge.execution.languages.table import Language
from judge.execution.native import UTF_8_LOCALE, find_program, tool_text
from judge.execution.runner import Access, Command, Runner
from judge.execution.scratch import Scratch
from judge.execution.sources import SourceFiles, UnknownLanguage
from judge.files import read_range, shown
from judge.model import MIB, Execution

BUILD_SECONDS = 120
BUILD_MEMORY = 2048 * MIB
BUILD_OUTPUT = 1024 * MIB
_WINDOWS_NAMES = {"python3": ("python", "python3", "py"), "pypy3": ("pypy3", "pypy")}

Environment = tuple[tuple[str, str], ...]


class Toolchain:
    def __init__(self, runner: Runner, scratch: Scratch) -> None:
        self._runner = runner
        self.scratch = scratch
        self.access: Access | None = None  # what its tools are confined to
        self.environment: Environment = ()
        self._largest_file = BUILD_OUTPUT
        self._located: dict[str, str | None] = {}
        self._identities: dict[tuple[str, Path], str] = {}

    def settings_root(self, workspace: Path | None) -> Path | None:
        """Whose settings apply to a program in this workspace."""
        return workspace

    def for_building(self, sources: SourceFiles) -> "Toolchain":
        """The sandbox has one for each build."""
        return self

    def require_visible(self, files: Iterable[Path]) -> None:
        """Raises JudgeError for a file that its tools could not read."""

    def access_for_running(self, sources: SourceFiles, entry: Path, build: Path) -> Access | None:
        return None

    def run(
        self,
        argv: Sequence[str],
        folder: Path,
        environment: Environment = (),
        most: int = 1 << 14,
        seconds: float = BUILD_SECONDS,
    ) -> tuple[Execution, str]:
        """Run a build tool. Returns how it ended, and at `most` so many bytes of its output."""
        output = self.scratch.path()
        limits = (seconds, seconds, BUILD_MEMORY, self._largest_file)
        # A killed compiler does not clear up.
        litter = tuple((name, str(self.scratch.root)) for name in ("TMPDIR", "TMP"))
        variables = UTF_8_LOCALE + litter + self.environment + environment
        command = Command(tuple(argv), folder, *limits, variables, access=self.access)
        execution = self._runner.run(command, stdout=output)
        return execution, tool_text(read_range(output, 0, most))

    def resolve(self, template: Sequence[str], language: Language, source: Path) -> tuple[str, ...]:
        """The command, with its program as an absolute path."""
        if not template or "{" in template[0]:
            return tuple(template)
        name = template[0]
        if name not in self._located:
            self._located[name] = self._locate(name, language)
        if (path := self._located[name]) is None:
            advice = f"; install {language.install}" if language.install else ""
            raise UnknownLanguage(f"{shown(source)}: '{name}' was not found{advice}")
        return (path, *template[1:])

    def identity(self, compiler: str, language: Language, folder: Path) -> str:
        """Changes whenever the compiler does. With rustup that depends on the folder."""
        if (compiler, folder) not in self._identities:
            self._identities[compiler, folder] = self._identify(compiler, language, folder)
        return self._identities[compiler, folder]

    def _identify(self, compiler: str, language: Language, folder: Path) -> str:
        if "{" in compiler:
            return ""
        status = os.stat(compiler)
        version = ""
        if language.version:
            execution, version = self.run((compiler, *language.version), folder)
            if execution.exit_code:  # such as rustup with no toolchain: not the solution's fault
                raise UnknownLanguage(f"{compiler} does not work: {execution.stderr.strip()}")
        return f"{os.path.realpath(compiler)} {status.st_size} {status.st_mtime_ns} {version}"

    def _locate(self, name: str, language: Language) -> str | None:
        for alias in _WINDOWS_NAMES.get(name, (name,)) if sys.platform == "win32" else (name,):
            if found := find_program(os.path.expanduser(alias)):
                path = os.path.abspath(found)
                if not (language.is_python and _is_shim(path)):
                    return path
                if real := self._behind_shim(path):
                    return real
        return sys.executable if name == "python3" else None

    def _behind_shim(self, shim: str) -> str | None:
        """A shim would be billed to the solution on every case. None if it leads to no Python."""
        ask = (shim, "-c", "import sys; sys.stdout.write(sys.executable)")
        execution, real = self.run(ask, Path.cwd(), (("PYTHONUTF8", "1"),))
        if execution.exit_code:
            return None
        return real if os.path.isfile(real) else shim


def _is_shim(python: str) -> bool:
    """A version manager's script, the `py` launcher, or the advertisement of Microsoft's store."""
    path = Path(python)
    if path.name == "py.exe" or path.suffix in (".bat", ".cmd") or "WindowsApps" in path.parts:
        return True
    return read_range(path, 0, 2) == b"#!"
