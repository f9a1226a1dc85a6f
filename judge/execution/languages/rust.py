"""Rust: rustc lists the files and variables that it read. Cargo builds its own projects."""

import json
import os
import re
import shutil
from pathlib import Path

from judge.cargo import cargo_program
from judge.errors import JudgeError
from judge.execution.compilation import Compilation, CompileError, is_not_utf_8
from judge.execution.dependencies import Dependencies, prerequisites
from judge.execution.languages.hooks import CompiledHooks
from judge.execution.languages.table import Language
from judge.execution.native import stack_option
from judge.execution.toolchain import Toolchain
from judge.files import shown
from judge.model import MIB, BuildOptions
from judge.offline import is_offline

_CARGO_ARGUMENTS = ["rustc", "--quiet", "--release"]


class Rust(CompiledHooks):
    def configured(self, language: Language, entry: Path, options: BuildOptions) -> Language:
        """A program of a Cargo project is built by Cargo, unless the user has set a command."""
        if not language.customised and (program := cargo_program(entry)):
            command = ["cargo", *_CARGO_ARGUMENTS]
            command += ["--offline"] if is_offline() else []
            command += ["--manifest-path", str(program.manifest), "--bin", program.name, "--"]
            language = language._replace(compile=tuple(command), customised=True)
        return super().configured(language, entry, options)

    def fitted(self, language: Language, toolchain: Toolchain, folder: Path) -> Language:
        command = language.compile
        if not command or Path(command[0]).stem not in ("rustc", "cargo"):
            return language
        stack = stack_option(toolchain.identity(command[0], language, folder))
        if not stack or any("link-arg" in word for word in command):
            return language
        return language._replace(compile=(*command, f"-Clink-arg={stack}"))

    def in_newer_standard(self, command: tuple[str, ...], errors: str) -> tuple[str, ...]:
        """Let chains are named as such. The edition also ends some borrows sooner."""
        if not re.search(r"2024|E0499|E0502|E0505|E0506|E0597|E0700|E0716", errors):
            return command
        return tuple("2024" if word == "2021" else word for word in command)

    def compile(self, job: Compilation) -> Dependencies:
        compiler, *flags = job.language.compile
        if flags[: len(_CARGO_ARGUMENTS)] == _CARGO_ARGUMENTS:
            return _build_with_cargo(job)
        job.recode(is_not_utf_8)
        if Path(compiler).stem != "rustc" or any("--emit" in flag for flag in flags):
            return super().compile(job)
        listing = job.toolchain.scratch.path()
        job.run(f"--emit=link,dep-info={listing}")
        makefile = os.fsdecode(listing.read_bytes())
        files = job.without_sources([*prerequisites(makefile), *job.files_in_command()])
        searches_for_crates = any(flag.startswith(("-L", "-l", "@")) for flag in flags)
        return Dependencies(
            files,
            complete=not searches_for_crates and all(map(os.path.isfile, files)),
            variables=tuple(re.findall(r"(?m)^# env-dep:([^=\n]+)", makefile)),
        )


def _build_with_cargo(job: Compilation) -> Dependencies:
    """Cargo knows best what has changed, so it is asked every time. It keeps its own cache."""
    command = job.language.compile
    project = Path(command[command.index("--manifest-path") + 1]).parent
    if job.toolchain.access:
        command, project = _in_a_copy(command, project, job.toolchain.scratch.folder())
    try:
        job.run_tool(command, project)
    except CompileError as error:
        if "could not compile" in error.output:
            raise
        raise JudgeError(f"{shown(project)}: Cargo cannot build it:\n{error.output}") from None
    # Nothing is left to build now. This only asks where the program is.
    question = (*command[:2], "--message-format=json", *command[2:])
    _, messages = job.toolchain.run(question, project, most=16 * MIB)
    for line in messages.split("\n"):
        if line.startswith("{") and (program := json.loads(line).get("executable")):
            job.toolchain.require_visible([Path(program)])  # a build script can forge this line
            shutil.copy(program, job.build / f"program{Path(program).suffix}")
    return Dependencies(tuple(map(str, project.glob("src/*.rs"))), complete=False)


def _in_a_copy(command: tuple[str, ...], project: Path, copy: Path) -> tuple[tuple[str, ...], Path]:
    """In the sandbox, Cargo can neither download nor write to the project, which may hold cases."""
    for name in ("Cargo.toml", "Cargo.lock", "build.rs"):
        if os.path.lexists(project / name):
            shutil.copy(project / name, copy, follow_symlinks=False)
    if (project / "src").is_dir() and not (project / "src").is_symlink():
        shutil.copytree(project / "src", copy / "src", symlinks=True)
    words = [word for word in command if word != "--offline"]
    at = words.index("--manifest-path")
    words[at : at + 2] = ("--offline", "--manifest-path", str(copy / "Cargo.toml"))
    return tuple(words), copy


HOOKS = Rust()
