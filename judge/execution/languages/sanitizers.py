"""Whether a program with AddressSanitizer can start here at all.

On macOS 26.4 it hangs before `main`, and some systems lack its library. Neither is the solution's
fault, so an empty program is tried first.
"""

import os
import platform
import re
import time
from contextlib import suppress

from judge.execution import cache
from judge.execution.compilation import Compilation
from judge.execution.dependencies import digest
from judge.execution.sources import UnknownLanguage
from judge.files import shown, write_file

STARTING_SECONDS = 5
FAILURE_KEPT_SECONDS = 3600  # the user may install the library, or the machine was only busy
_COMPILER = r"gcc|g\+\+|clang|\bcc|c\+\+"
_DECIDING_FLAGS = ("-fsanitize", "-static", "-stdlib")
_STARTS = "it starts"


class NoSanitizers(UnknownLanguage):
    pass


def require_sanitizers(job: Compilation) -> None:
    """If the job's command asks for them."""
    compiler, *words = job.language.compile
    flags = [word for word in words if word.startswith(_DECIDING_FLAGS)]
    if "address" not in "".join(flags) or not re.search(_COMPILER, os.path.basename(compiler)):
        return
    if (outcome := _remembered_outcome(job, [compiler, *flags])) != _STARTS:
        source = shown(job.sources.entry)
        raise NoSanitizers(f"{source}: it cannot be built with sanitizers here: {outcome}")


def _remembered_outcome(job: Compilation, command: list[str]) -> str:
    identity = job.toolchain.identity(command[0], job.language, job.base)
    facts = (command, identity, platform.version(), job.toolchain.access is not None)
    note = cache.builds_folder() / f"{digest(facts)}.sanitizers"
    with suppress(OSError, ValueError):
        outcome, age = note.read_bytes().decode(), time.time() - note.stat().st_mtime
        if outcome == _STARTS or (outcome.startswith("even") and age < FAILURE_KEPT_SECONDS):
            return outcome
    outcome = _try_empty_program(job, command)
    with suppress(OSError):
        write_file(note, outcome, replace=True)
    return outcome


def _try_empty_program(job: Compilation, command: list[str]) -> str:
    folder = job.toolchain.scratch.folder()
    source, program = folder / "empty.c", folder / "empty.exe"
    source.write_bytes(b"int main(void) { return 0; }\n")
    built, _ = job.toolchain.run((*command, "-o", str(program), str(source)), job.base)
    if built.exit_code:
        job.toolchain.scratch.require_room(built.stderr)
        return f"even an empty program does not build\n{built.stderr}".strip()
    options = (("ASAN_OPTIONS", "detect_leaks=0"),)
    ran, _ = job.toolchain.run((str(program),), folder, options, seconds=STARTING_SECONDS)
    if ran.stopped:
        return "even an empty program hangs when it starts"
    if ran.exit_code:
        return f"even an empty program fails when it starts\n{ran.stderr[:500]}".strip()
    return _STARTS
