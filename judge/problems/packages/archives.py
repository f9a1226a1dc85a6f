"""Unpacking a zip within limits, into a folder that lasts until the command ends."""

import atexit
import os
import posixpath
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from judge.errors import JudgeError
from judge.files import decode_text, shown
from judge.model import MIB

MOST_BYTES = 2048 * MIB
MOST_MEMBERS = 50_000
DEEPEST = 32
LONGEST_LINK = 4096
_PREFIX = "prejudge-package-"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


def temporary_folder(name: str) -> Path:
    """It bears the package's name, so that a message about a file in it makes sense."""
    folder = Path(tempfile.mkdtemp(prefix="", dir=_root())) / name
    folder.mkdir()
    return folder


def is_temporary(path: Path) -> bool:
    return any(part.startswith(_PREFIX) for part in path.parts)


def unpack(path: Path) -> Path:
    status = path.stat()
    return _unpacked(path, status.st_size, status.st_mtime_ns)


@cache
def _root() -> Path:
    root = Path(tempfile.mkdtemp(prefix=_PREFIX)).absolute()
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    return root


@cache
def _unpacked(path: Path, *version: int) -> Path:
    folder = temporary_folder(path.name)
    unpack_into(path, folder)
    return folder


def unpack_into(
    path: Path, folder: Path, wanted: Callable[[PurePosixPath], bool] = lambda name: True
) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [each for each in archive.infolist() if wanted(PurePosixPath(_name(each)))]
            _extract(archive, _checked(members), folder)
    except _DAMAGE as error:
        raise JudgeError(f"{shown(path)}: a damaged zip, or not a zip: {error}") from None
    except JudgeError as error:
        raise JudgeError(f"{shown(path)}: {error}") from None
    except OSError as error:
        raise JudgeError(f"{shown(path)}: cannot be unpacked: {error.strerror}") from None


def _checked(members: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """The files by name. zipfile holds each to its declared size, so the sum can be trusted."""
    if len(members) > MOST_MEMBERS:
        raise JudgeError(f"holds more than the limit of {MOST_MEMBERS:,} files")
    if sum(member.file_size for member in members) > MOST_BYTES:
        raise JudgeError(f"unpacks to more than the limit of {MOST_BYTES // MIB} MiB")
    files = {}
    for member in members:
        spelled = _name(member)
        name = PurePosixPath(spelled)
        if name.is_absolute() or ".." in name.parts or any(Path(part).drive for part in name.parts):
            raise JudgeError(f"'{spelled}' would be written outside the package")
        if len(name.parts) > DEEPEST:
            raise JudgeError(f"nests folders deeper than the limit of {DEEPEST}")
        if spelled.endswith("/"):
            continue
        if member.flag_bits & _ENCRYPTED:
            raise JudgeError("is encrypted; unpack it yourself, and give the folder")
        # zipfile would inflate the other methods in memory, with no bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise JudgeError("is not compressed by deflate; unpack it, and give the folder")
        if name in files:
            raise JudgeError(f"holds '{name}' twice")
        files[name] = member
    return files


def _name(member: zipfile.ZipInfo) -> str:
    """Most archivers do not mark their names as UTF-8, and Chinese Windows writes GBK."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeEncodeError):  # an extra field gave the name in Unicode
            name = decode_text(name.encode("cp437"))
    return name.replace("\\", "/")


def _extract(
    archive: zipfile.ZipFile, members: dict[PurePosixPath, zipfile.ZipInfo], folder: Path
) -> None:
    links = {}
    for name, member in members.items():
        mode = member.external_attr >> 16
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as content:
            if stat.S_ISLNK(mode):
                links[name] = os.fsdecode(content.read(LONGEST_LINK))
                continue
            with open(folder / name, "xb") as file:
                shutil.copyfileobj(content, file)
        if mode & stat.S_IXUSR:
            (folder / name).chmod(0o755)
    # Links come last and lead only to files, so nothing is ever written through one.
    for name in links:
        target = name
        for _ in range(DEEPEST):
            if target in links:
                target = PurePosixPath(posixpath.normpath(target.parent / links[target]))
        if target not in members or target in links:
            raise JudgeError(f"'{name}' is a link to something other than a file in the archive")
        with suppress(OSError):
            (folder / name).symlink_to(folder / target)
        if not (folder / name).is_symlink():  # Windows lets only an administrator make one
            os.link(folder / target, folder / name)
