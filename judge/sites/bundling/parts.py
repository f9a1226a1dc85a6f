"""What every language's bundler is given, and what it gives back."""

from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from judge.execution.languages.table import Language
from judge.execution.toolchain import Toolchain
from judge.files import shown
from judge.sites.profile import Profile


class Trim(IntEnum):
    """How much is dropped from the library. The solution's own text always stays whole."""

    NOTHING = 0
    COMMENTS = 1  # and blank lines
    INDENTATION = 2


class Solution(NamedTuple):
    """A solution as the user builds it, and the judge that it is meant for."""

    path: Path
    text: str
    language: Language  # with the user's own flags and folders
    base: Path  # where the user's compiler runs
    toolchain: Toolchain
    profile: Profile
    trim: Trim = Trim.NOTHING

    def place(self, file: Path, line: int) -> str:
        return place(self.path, file, line)


class Bundle(NamedTuple):
    text: str
    library: tuple[Path, ...] = ()  # the files that went in
    objections: tuple[str, ...] = ()  # each names something that could not go in
    provided: tuple[Path, ...] = ()  # this machine's copies of the judge's libraries that it uses
    sees_installed: bool = False  # it may use Python packages that are installed here and there


Bundler = Callable[[Solution], Bundle]


def place(solution: Path, file: Path, line: int) -> str:
    """For a message that already names the solution."""
    return f"line {line}" if file == solution else f"line {line} of {shown(file)}"


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
