"""One run of a compiler."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.languages.table import Language
from judge.execution.native import for_tools, with_program_ending
from judge.execution.program import fill
from judge.execution.sources import SourceFiles, UnknownLanguage
from judge.execution.toolchain import Environment, Toolchain
from judge.files import read_prose, shown

NOT_RUNNABLE = (126, 127)  # what a wrapper script exits with when the real compiler is missing


class CompileError(JudgeError):
    def __init__(self, source: Path, output: str) -> None:
        super().__init__(f"{shown(source)}: does not compile:\n{output}")
        self.source, self.output = source, output


def is_not_utf_8(code: bytes) -> bool:
    return code.decode(errors="replace").encode() != code


class Compilation:
    """It runs in `base`, and writes into `build`. `name_for` says what each file must be called."""

    def __init__(
        self,
        toolchain: Toolchain,
        sources: SourceFiles,
        base: Path,
        name_for: Callable[[Path, Language], str],
        on_start: Callable[[], None],
    ) -> None:
        self._on_start = on_start
        self.toolchain = toolchain
        self.sources = sources
        self.language = sources.language
        self.base = base
        self.hidden_variables: Sequence[str] = ()  # of the environment, from the compiler
        self.build = toolchain.scratch.folder()
        files = (*sources.compiled, *sources.grader[:1])
        self.given = {file: self._under_name(file, name_for(file, self.language)) for file in files}
        self.spelled = {file: for_tools(given, base) for file, given in self.given.items()}
        self.values = {  # for the {names} in the command; a hook may add more
            "source": self.spelled.get(sources.entry, str(sources.entry)),
            "build": str(self.build),
            "binary": str(self.build / "program"),
        }

    def substitute(self, file: Path, code: bytes) -> None:
        """Give the compiler this code instead of the file's. It must keep the line numbers."""
        copy = self.toolchain.scratch.folder() / self.given[file].name
        copy.write_bytes(code)
        self.given[file], self.spelled[file] = copy, for_tools(copy, self.base)
        if file == self.sources.entry:
            self.values["source"] = self.spelled[file]

    def recode(self, refused: Callable[[bytes], bool]) -> None:
        """Give a source in plain UTF-8, if the compiler would refuse the way it was saved."""
        for file in self.given:
            if refused(file.read_bytes()):
                self.substitute(file, read_prose(file).encode())

    def run(self, *flags: str, environment: Environment = ()) -> str:
        """Run the language's command, with these flags right after the compiler's name."""
        argv: list[str] = []
        is_linked = self.sources.grader and self.language.has_products
        for word in with_program_ending(self.language.compile):
            if word == "{sources}" or (word == "{source}" and is_linked):
                argv += self.spelled.values()
            else:
                argv += fill([word], self.values)
        return self.run_tool([argv[0], *flags, *argv[1:]], self.base, environment)

    def run_tool(self, argv: Sequence[str], folder: Path, environment: Environment = ()) -> str:
        """Returns what it printed, such as warnings."""
        self._on_start()
        hidden = tuple((name, "") for name in self.hidden_variables if name in os.environ)
        execution, output = self.toolchain.run(argv, folder, environment + hidden)
        source, message = self.sources.entry, (output + execution.stderr).strip()
        for original, spelling in self.spelled.items():
            message = message.replace(spelling, shown(original))
        if not (execution.exit_code or execution.stopped):
            return message
        self.toolchain.scratch.require_room(message)
        if execution.exit_code in NOT_RUNNABLE:
            raise UnknownLanguage(f"{shown(source)}: {argv[0]} does not work: {message}")
        if execution.stopped:
            message = f"the compiler hit its {execution.stopped} limit\n{message}".strip()
        raise CompileError(source, message or f"the compiler exited with {execution.exit_code}")

    def files_in_command(self) -> list[str]:
        """Such as `lib.o`, `-includedebug.h` or `--extern name=lib.rlib`."""
        words = self.language.compile[1:]
        names = (word.rpartition("=")[2].removeprefix("-include") for word in words)
        paths = (os.path.join(self.base, name) for name in names if "{" not in name)
        return [path for path in paths if os.path.isfile(path)]

    def without_sources(self, paths: Sequence[str]) -> tuple[str, ...]:
        """Paths that the compiler reported, made absolute. The sources are in the key already."""
        absolute = dict.fromkeys(os.path.join(self.base, path) for path in paths)
        sources = {os.path.join(self.base, spelling) for spelling in self.spelled.values()}
        return tuple(path for path in absolute if path not in sources)

    def _under_name(self, file: Path, name: str) -> Path:
        if name == file.name:
            return file
        return Path(shutil.copyfile(file, self.toolchain.scratch.folder() / name))
