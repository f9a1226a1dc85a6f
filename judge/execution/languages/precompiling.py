"""The background process that makes one precompiled header. `precompiled.py` starts it."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from judge.execution import cache
from judge.execution.background import leave_the_judge
from judge.execution.dependencies import Dependencies, header_names, names_asked_for, prerequisites
from judge.execution.languages.openings import REPEATABLE
from judge.execution.languages.precompiled import HEADER, LISTING, REFUSAL, stamp_of
from judge.execution.native import tool_text
from judge.execution.toolchain import BUILD_SECONDS

_UNIMPORTANT = rf"{REPEATABLE}|#pragma GCC (?:diagnostic|system_header)\b.*"


def precompile(draft: Path, command: list[str], include_folders: list[str]) -> None:
    """A draft that fails stays behind, which holds off the next attempt for a few minutes."""
    header, makefile, started = draft / HEADER, draft / "read.d", time.time_ns()
    text = header.read_text(encoding="ascii")
    if _preprocessed(command, text) != _preprocessed(command, text + text):
        return
    flags = ["-x", "c++-header", "-MD", "-MF", str(makefile), "-MT", "header"]
    compile = [*command, *flags, "-o", f"{header}.gch", str(header)]
    subprocess.run(compile, check=True, timeout=BUILD_SECONDS)
    listed = map(os.path.abspath, prerequisites(tool_text(makefile.read_bytes())))
    files = tuple(file for file in listed if file != str(header))
    names = header_names(files) | names_asked_for(text.encode())
    read = Dependencies(files, True, tuple(include_folders), tuple(names))
    if all(map(os.path.isfile, files)) and not read.changed_since(started):
        (draft / LISTING).write_text(
            json.dumps([read, read.fingerprint(os.getcwd()), stamp_of(draft)])
        )
        cache.store_header(draft)


def _preprocessed(command: list[str], text: str) -> tuple[list[str], set[str]]:
    """The lines of code that come of the text, and the macros that it leaves defined."""

    def lines(flag: str) -> list[str]:
        argv = [*command, "-E", flag, "-x", "c++", "-"]
        output = subprocess.check_output(argv, input=text.encode(), timeout=BUILD_SECONDS)
        return [line.strip() for line in tool_text(output).splitlines()]

    code = [line for line in lines("-P") if line and not re.fullmatch(_UNIMPORTANT, line)]
    # With these macros, one system header asks another for a part of itself.
    return code, {line for line in lines("-dM") if not line.startswith("#define __need_")}


if __name__ == "__main__":
    leave_the_judge()
    folder, compiler, folders = json.loads(sys.argv[1])
    try:
        precompile(Path(folder), compiler, folders)
    finally:
        if os.path.isdir(folder):
            Path(folder, REFUSAL).touch()
