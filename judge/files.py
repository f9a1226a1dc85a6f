"""Reading files however they were saved, and writing them so that nothing is lost."""

import codecs
import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path

from judge.errors import JudgeError
from judge.model import MIB

CHUNK = 1 << 16
TEXT_LIMIT = 4 * MIB
IN_USE_SECONDS = 2
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)  # or Windows would stop at a Ctrl-Z
_IN_USE = (5, 32)  # Windows' ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION
# Asked before a document is read, and may refuse it: see `problems/links.py`.
READING_GUARD: ContextVar[Callable[[Path], None]] = ContextVar("guard", default=lambda path: None)

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def chunks(path: Path, start: int = 0, end: int = sys.maxsize) -> Iterator[bytes]:
    file = os.open(path, _READ_BYTES)  # lighter than open(), and each case reads four files
    try:
        if start:
            os.lseek(file, start, os.SEEK_SET)
        while start < end and (chunk := os.read(file, min(CHUNK, end - start))):
            start += len(chunk)
            yield chunk
    except IsADirectoryError as error:
        raise IsADirectoryError(error.errno, error.strerror, str(path)) from None
    finally:
        os.close(file)


def read_range(path: Path, start: int, size: int) -> bytes:
    with open(path, "rb") as file:
        file.seek(start)
        return file.read(size)


def unix_newlines(stream: Iterable[bytes]) -> Iterator[bytes]:
    held = b""
    for chunk in stream:
        chunk = held + chunk
        chunk, held = (chunk[:-1], b"\r") if chunk.endswith(b"\r") else (chunk, b"")
        yield chunk.replace(b"\r\n", b"\n") if b"\r" in chunk else chunk
    yield held


def clean_chunks(source: Path | bytes, *, final_newline: bool = False) -> Iterator[bytes]:
    """The file as its author meant it: no BOM, UTF-8 for UTF-16, LF for CRLF or CR."""
    stream = unix_newlines(_recoded(source))
    first = next(stream)
    classic_mac = b"\n" not in first and b"\r" in first
    last = b"\n"
    for part in ([first], stream):
        for chunk in part:
            chunk = chunk.replace(b"\r", b"\n") if classic_mac else chunk
            last = chunk[-1:] or last
            yield chunk
    if final_newline and last != b"\n":
        yield b"\n"


def clean_file(path: Path, folder: Path, name: str) -> Path:
    """`path` itself if it is clean already, else a clean copy of it under that name in `folder`."""
    return path if _is_clean(path) else clean_copy(path, folder / name)


def comparable_file(path: Path, copy: Path) -> Path:
    """As `clean_file`, but it reads only the start: comparisons ignore CRLF by themselves."""
    head = next(chunks(path), b"")
    return clean_copy(path, copy) if b"\r" in head or _encoding(head) else path


def clean_copy(path: Path, copy: Path, *, final_newline: bool = False) -> Path:
    with open(copy, "wb", buffering=1024) as file:  # a size, so that Python asks the disk for none
        file.writelines(clean_chunks(path, final_newline=final_newline))
    return copy


def copy_folder(folder: Path, into: Path) -> None:
    """Copy what it holds. The copies can be written to, whatever the originals allow."""
    into.mkdir(exist_ok=True)
    for path in folder.iterdir():
        copy = into / path.name
        if path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
            copy_folder(path, copy)
        elif path.is_file():
            shutil.copyfile(path, copy)
            copy.chmod(path.stat().st_mode & 0o777 | 0o600)


def content_hash(path: Path | str) -> bytes:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def clean_hash(source: Path | bytes) -> bytes:
    """The same for files that differ only in how they were saved, or in their last newline."""
    digest = hashlib.sha256()
    for chunk in clean_chunks(source, final_newline=True):
        digest.update(chunk)
    return digest.digest()


def read_text(path: Path, limit: int = TEXT_LIMIT) -> str:
    """A small text file. Bytes that are not UTF-8 become U+FFFD."""
    return _clean_bytes(path, limit).decode(errors="replace")


def read_prose(path: Path, limit: int = TEXT_LIMIT) -> str:
    """As `read_text`, for settings and statements, which Windows may save in an older encoding."""
    return decode_text(_clean_bytes(path, limit))


def decode_text(data: bytes) -> str:
    """For any text or file name whose encoding is not stated."""
    encoding = legacy_encoding(data).replace("GBK", "gb18030")  # its superset
    return data.decode(encoding or "utf-8", errors="replace")


def legacy_encoding(data: bytes) -> str:
    """The name of its encoding, or nothing for UTF-8."""
    with suppress(UnicodeDecodeError):
        data.decode()
        return ""
    import chardet  # here, since it takes a quarter of a second

    # The ASCII of a source file would drown its few other words.
    words = b" ".join(re.findall(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]*", data))
    found = chardet.detect(words, include_encodings=("gb18030", "cp1252"))["encoding"] or ""
    return "GBK" if found.lower() == "gb18030" else "Windows-1252"


def write_file(
    path: Path,
    content: str | bytes | Iterable[bytes],
    *,
    replace: bool = False,
    mode: int | None = None,
) -> None:
    """Write all or nothing. Without `replace`, an existing file is a FileExistsError.

    A replaced file keeps its mode, unless one is given, and a link to it stays a link. Whether a
    user's file may be replaced is for `problems/replacing.py` to say.
    """
    if isinstance(content, str):
        content = content.encode(errors="backslashreplace")
    path = Path(os.path.realpath(path)) if replace and path.is_symlink() else path
    kept_mode = path.stat().st_mode & 0o777 if replace and not mode and path.is_file() else None
    mode = mode or kept_mode or 0o666
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        if kept_mode:
            with suppress(OSError):  # some file systems have no modes
                draft.chmod(kept_mode)  # with the bits that the umask took
        if replace:
            move(draft, path)
        else:
            _publish(draft, path)
    except OSError as error:
        if error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        with suppress(OSError):  # it is gone, or a virus scanner still has it open
            draft.unlink()


def move(source: Path, destination: Path) -> None:
    """`os.replace`, with patience: Windows refuses while any program has either file open,
    and a virus scanner opens each new file for a moment.
    """
    deadline = time.monotonic() + IN_USE_SECONDS
    while True:
        try:
            return os.replace(source, destination)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            if time.monotonic() > deadline:
                reason = "is open in another program, or is read-only"
                raise PermissionError(error.errno, reason, str(destination)) from None
        time.sleep(0.02)


def shown(path: Path | str) -> str:
    """The path as a user would type it here."""
    absolute = os.path.abspath(path)
    try:
        relative = os.path.relpath(absolute)
    except ValueError:  # it is on another drive
        return absolute
    return relative if len(relative) < len(absolute) else absolute


def _clean_bytes(path: Path, limit: int) -> bytes:
    READING_GUARD.get()(path)
    if path.stat().st_size > limit:
        raise JudgeError(f"{shown(path)}: larger than the limit of {limit / MIB:g} MiB")
    return b"".join(clean_chunks(path))


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # FAT and some network file systems have no hard links
        path.touch(exist_ok=False)
        move(draft, path)


def _encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if b"\0" in head:  # UTF-16 with no mark: text in one half of each pair, zero in the other
        even, odd = head[0:512:2], head[1:512:2]
        for text, zeros, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
            if zeros.count(0) > 0.7 * len(zeros) and text.count(0) < 0.1 * len(text):
                return encoding
    return None


def _recoded(source: Path | bytes) -> Iterator[bytes]:
    stream = iter([source]) if isinstance(source, bytes) else chunks(source)
    head = next(stream, b"")
    encoding = _encoding(head)
    if encoding in (None, "utf-8-sig"):
        yield head.removeprefix(codecs.BOM_UTF8)
        yield from stream
        return
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        yield decoder.decode(head).encode()
        yield from (decoder.decode(chunk).encode() for chunk in stream)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        name = "the text" if isinstance(source, bytes) else shown(source)
        raise JudgeError(f"{name}: damaged {encoding.upper()}: {error.reason}") from None


def _is_clean(path: Path) -> bool:
    for index, chunk in enumerate(chunks(path)):
        if b"\r" in chunk or (index == 0 and _encoding(chunk)):
            return False
    return True
