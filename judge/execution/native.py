"""What differs between systems in finding, building and naming a native program."""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge.execution.runner import FIXED_STACK_BYTES

_WINDOWS_ENDINGS = (".exe", ".bat", ".cmd")
# Under LC_ALL=C, or a locale that is not installed, Java and Ruby take names and text for ASCII.
_NAMES_ARE_UTF_8 = sys.platform == "linux" and sys.getfilesystemencoding() == "utf-8"
UTF_8_LOCALE = (("LC_ALL", "C.UTF-8"),) if _NAMES_ARE_UTF_8 else ()


def find_program(name: str) -> str | None:
    """On Windows, `shutil.which` would take a `node.js` in the current folder for Node.js."""
    if sys.platform != "win32":
        return shutil.which(name)
    folders = [""] if os.path.dirname(name) else filter(None, os.get_exec_path())
    endings = ("",) if name.lower().endswith(_WINDOWS_ENDINGS) else _WINDOWS_ENDINGS
    paths = (os.path.join(folder.strip('"'), name + end) for folder in folders for end in endings)
    return next(filter(os.path.lexists, paths), None)


def with_program_ending(template: Sequence[str]) -> Sequence[str]:
    """Windows wants `.exe` after {binary}, unless the command gives an ending of its own."""
    if sys.platform != "win32":
        return template
    return [f"{word}.exe" if word.endswith("{binary}") else word for word in template]


def stack_option(compiler_version: str) -> str:
    """For the linker, where the program itself must say how much stack it gets."""
    if sys.platform == "darwin":
        return f"-Wl,-stack_size,{FIXED_STACK_BYTES:#x}"
    if sys.platform != "win32":
        return ""
    if "windows-msvc" in compiler_version:
        return f"/STACK:{FIXED_STACK_BYTES}"
    return f"-Wl,--stack,{FIXED_STACK_BYTES}"


def for_tools(path: Path, folder: Path | None = None) -> str:
    """The path, for a program that runs in `folder`.

    On Windows, MinGW and the programs that it builds see only the letters of one code page. So
    the path is given in ASCII if it can be: relative to the folder, or by its short name.
    """
    if sys.platform == "win32" and not str(path).isascii():
        from judge.execution.windows.api import short_path

        with suppress(ValueError):  # it is on another drive
            if folder and (relative := os.path.relpath(path, folder)).isascii():
                return os.path.join(os.curdir, relative)
        # A file keeps its own name, since compilers go by its ending.
        kept = path.name if path.name.isascii() else ""
        short = os.path.join(short_path(str(path.parent)), kept) if kept else short_path(str(path))
        if short.isascii():
            return short
    return str(path)


def name_for_tools(name: str) -> str:
    """A file's name, or the name that a copy must have if MinGW is to find it."""
    if sys.platform != "win32" or name.isascii():
        return name
    stem, ending = os.path.splitext(name)
    return f"x{stem.encode('punycode').decode()}{ending}"


def tool_text(data: bytes) -> str:
    """What a program wrote. On Windows, many write CRLF and in the system's code page."""
    if sys.platform == "win32":
        data = data.replace(b"\r\n", b"\n")
        for encoding in ("utf-8", "mbcs"):
            with suppress(UnicodeDecodeError):
                return data.decode(encoding)
        return data.decode(errors="replace")
    return os.fsdecode(data)
