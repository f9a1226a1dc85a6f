"""Precompiled headers for g++: most of a contest program's build is <bits/stdc++.h>.

A source's own opening is precompiled, with the same compiler and flags, and is given with
`-include`. The compiler then meets the opening twice. `precompiling.py` keeps a header only if the
preprocessor shows that the second time changes nothing.

`#pragma GCC target` and `optimize` need more care. An ordinary build reads the whole source before
it obeys them, so the source never sees the macros that they define, such as `__AVX2__`. A
precompiled header keeps those macros. So it serves only code that names none.
"""

import json
import os
import re
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from judge.execution import cache
from judge.execution.background import start_in_background
from judge.execution.compilation import Compilation
from judge.execution.dependencies import Dependencies, digest
from judge.execution.languages.openings import openings_of
from judge.execution.native import for_tools
from judge.execution.toolchain import BUILD_SECONDS

SWITCH = "PREJUDGE_PRECOMPILE"
HEADER, LISTING, REFUSAL = "opening.h", "read.json", "refused"
MOST_AT_ONCE = 2
_PLAIN_OPENING = r"#\s*include\s*<bits/stdc\+\+\.h>\n"
_HARMLESS_FLAG = r"-(?:[ODUWI]|std=|f|m|g|pipe$|pthread$|static$|pedantic|isystem(?:/|\w:))"
# Such as __AVX2__ and __FAST_MATH__, but not the names that no pragma changes.
_COMPILERS_MACRO = rb"\b__(?!VA_|FILE_|LINE_|FUNCTION_|PRETTY_|COUNTER_|GNUC_)[A-Z]"
_ROOT = str(Path(__file__).parents[3])


class PrecompiledHeader:
    """An opening, under one compiler and one set of flags."""

    def __init__(self, job: Compilation, text: str, command: list[str], key: str) -> None:
        self._job, self._text, self._command = job, text, command
        self._folder = cache.headers_folder() / key
        self.path = self._folder / HEADER
        self.has_pragma = "pragma" in text

    def ready(self) -> Dependencies | None:
        """What the precompiled header read, if there is one and all of that is unchanged."""
        with suppress(OSError, ValueError, TypeError):
            fields, fingerprint, stamp = json.loads((self._folder / LISTING).read_bytes())
            read = Dependencies(*fields)
            if (
                read.fingerprint(str(self._job.base)) == fingerprint
                and stamp_of(self._folder) == stamp
            ):
                os.utime(self._folder)
                return read
        return None

    def suits(self, files: Iterable[str | Path]) -> bool:
        """Whether these files mean the same after it as they do in an ordinary build."""
        if not self.has_pragma:
            return True
        return not any(re.search(_COMPILERS_MACRO, Path(file).read_bytes()) for file in files)

    def prepare(self, include_folders: Sequence[str]) -> bool:
        """Start a process that outlives the judge, so that this run does not wait for it.

        False if that has been tried lately, or if enough such processes are at work.
        """
        draft = self._folder.with_suffix(".draft")
        with suppress(OSError):
            if _count_at_work() >= MOST_AT_ONCE:
                return False
            draft.mkdir(parents=True)  # fails if another process is at work
            (draft / HEADER).write_bytes(self._text.encode())
            start = "import sys; sys.path.append(sys.argv.pop(1)); import runpy; "
            start += f"runpy.run_module('{__package__}.precompiling', run_name='__main__')"
            order = json.dumps([for_tools(draft), self._command, list(include_folders)])
            argv = [sys.executable, "-I", "-S", "-c", start, _ROOT, order]
            start_in_background(argv, self._job.base)
            return True
        return False


def stamp_of(folder: Path) -> list[int]:
    """It changes if anything writes to the precompiled file, which is too large to read."""
    status = (folder / f"{HEADER}.gch").stat()
    return [status.st_size, status.st_mtime_ns]


def headers_for(job: Compilation, variables: Sequence[str]) -> list[PrecompiledHeader]:
    """The best comes first. `variables` of the environment change where headers are found."""
    entry, *others = job.given.values()
    if os.environ.get(SWITCH) == "0" or others or entry.suffix == ".c":
        return []
    command = _compiler_and_flags(job.language.compile)
    if not command or "++" not in os.path.basename(command[0]):
        return []
    identity = job.toolchain.identity(command[0], job.language, job.base)
    if "Free Software Foundation" not in identity:
        return []
    values = [os.environ.get(variable) for variable in variables]
    if any(values) and job.hidden_variables:  # the process that precompiles would see them
        return []
    folders = (flag.removeprefix("-I") for flag in command if flag.startswith("-I"))
    tied_to_place = any(values) or not all(map(os.path.isabs, folders))
    setting = (command, identity, values, tied_to_place and str(job.base))
    openings = openings_of(entry)
    if job.toolchain.access:  # precompiling is not confined, so it gets no text of a stranger's
        openings = [text for text in openings if re.fullmatch(_PLAIN_OPENING, text)]
    headers = (PrecompiledHeader(job, text, command, digest((text, setting))) for text in openings)
    return [header for header in headers if header.suits([entry])]


def _count_at_work() -> int:
    """Old drafts are cleared away, so that they can be tried again."""
    count = 0
    for draft in cache.headers_folder().glob("*.draft"):
        if draft.stat().st_mtime < time.time() - 2 * BUILD_SECONDS:
            cache.discard(draft)
        elif not (draft / REFUSAL).exists():
            count += 1
    return count


def _compiler_and_flags(template: Sequence[str]) -> list[str] | None:
    """None if the command has a word whose effect on a header we do not know."""
    words = [
        word for word in template if not re.fullmatch(r"-o|\{\w+\}|-lm|-lstdc\+\+exp|-Wl,.*", word)
    ]
    known = all(re.match(_HARMLESS_FLAG, word) and "{" not in word for word in words[1:])
    return words if known else None
