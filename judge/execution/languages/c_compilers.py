"""Fitting the command for C and C++ to the compiler that is installed."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from judge.execution.native import for_tools, stack_option

OUR_HEADERS = Path(__file__).with_name("include")
# Windows' users often have an old MinGW. Up to each GCC: its newest C++, and its name for that.
_NEWEST_CPP = ((4, 14, "1y"), (7, 17, "1z"), (10, 20, "2a"))
# On ARM a `char` may never equal EOF, and a * b + c is rounded once. Judges run on x86.
_AS_ON_X86 = ("-fsigned-char", "-ffp-contract=off")
_SANITIZERS = "-fsanitize=address,undefined"
TRAP_ONLY = "-fsanitize-undefined-trap-on-error"
_CHECKS_WITHOUT_LIBRARIES = ("-fsanitize=undefined", TRAP_ONLY, "-D_GLIBCXX_DEBUG")


def is_clang(version: str) -> bool:
    return "clang version" in version


def numbered_compilers(name: str) -> list[str]:
    """Such as Homebrew's `g++-14` for `g++`. The newest comes first."""
    found = []
    for folder in filter(os.path.isabs, os.get_exec_path()):
        for path in Path(folder).glob(f"{name}-[0-9]*"):
            number = path.name.removeprefix(f"{name}-")
            if number.isdecimal() and os.access(path, os.X_OK):
                found.append((int(number), str(path)))
    return [path for _, path in sorted(found, key=lambda each: -each[0])]


def fitted_command(command: Sequence[str], version: str) -> tuple[str, ...]:
    """`version` is what the compiler says of itself. One that we do not know is left alone."""
    if is_clang(version):
        words = [*command, f"-idirafter{OUR_HEADERS}"]  # searched last
    elif "Free Software Foundation" in version:
        words = _for_gcc(command, version)
    else:
        return tuple(command)
    if sys.platform != "win32" and os.uname().machine.startswith(("arm", "aarch")):
        words[1:1] = _AS_ON_X86
    stack = stack_option(version)
    if stack and not any(re.match(r"(?i)-Wl,.*stack", word) for word in words):
        words.append(stack if stack.startswith("-Wl,") else f"-Wl,{stack}")
    return tuple(words)


def _for_gcc(command: Sequence[str], version: str) -> list[str]:
    number = re.search(r"\) (\d+)\.\d", version)
    major = int(number[1]) if number else sys.maxsize
    words: list[str] = []
    for word in command:
        if word.startswith("-std="):
            words.append(_known_standard(word, major))
        elif word == _SANITIZERS and sys.platform in ("win32", "darwin"):
            words += _CHECKS_WITHOUT_LIBRARIES  # GCC comes without the sanitizers' own there
        else:
            words.append(word)
    if number and major >= 14 and "++" not in os.path.basename(command[0]):
        words.insert(1, "-fpermissive")  # for `main()` with no type, which older judges take
    if number and major >= 16:
        words.append(f"-isystem{for_tools(OUR_HEADERS / 'with-assert')}")
    if sys.platform == "win32":
        words.append("-static")  # or another program's older DLLs may be found first
        if major == 8:  # its <filesystem>, which <bits/stdc++.h> includes, does not compile
            words.append("-D_GLIBCXX_FILESYSTEM")
        if number and major >= 14 and "++" in os.path.basename(command[0]):
            words.append("-lstdc++exp")  # for std::print; it counts only after the sources
    return words


def _known_standard(flag: str, major: int) -> str:
    if cpp := re.fullmatch(r"(-std=\w+\+\+)([12]\d)", flag):
        for last, year, name in _NEWEST_CPP:
            if major <= last:
                return cpp[1] + name if int(cpp[2]) >= year else flag
    return re.sub(r"^(-std=\w+)17$", r"\g<1>11", flag) if major < 8 else flag
