"""Finished builds. An entry appears whole or not at all, and never changes.

A build is found in two steps. The `key` stands for what is known beforehand: the sources, the
command and the compiler. Under it is a list of what the last such build read. The present state
of those files then names the entry.

Nothing runs from the cache itself. A run takes a copy, and checks it against the checksum that was
stored with it. So a damaged entry is built again, and emptying the cache disturbs no run.
"""

import marshal
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.execution.dependencies import Dependencies, digest
from judge.execution.scratch import Scratch, remove
from judge.files import content_hash, write_file
from judge.model import MIB
from judge.settings import cache_folder, load_settings, user_settings_path

UNUSED_SECONDS = 30 * 24 * 3600
DEFAULT_LIMIT = 2048 * MIB
PRUNE_AFTER = 16 * MIB  # of new builds; measuring the whole cache each time would slow an edit
_CHECKSUM = ".checksum"


class Build(NamedTuple):
    folder: Path
    dependencies: Dependencies


class Entry(NamedTuple):
    path: Path
    size: int
    last_used: float


def lookup(key: str, source_folder: Path, scratch: Scratch) -> Build | None:
    try:
        dependencies = Dependencies(*marshal.loads(_listing(key).read_bytes()))
        entry = _entry(key, dependencies, source_folder)
    except (OSError, ValueError, EOFError, TypeError, MemoryError):
        return None
    copy = scratch.path()
    with suppress(OSError):
        os.utime(entry)
        os.utime(_listing(key))
    if _copy_if_intact(entry, copy):
        return Build(copy, dependencies)
    with suppress(OSError):
        discard(entry)
    return None


def store(key: str, source_folder: Path, build: Build) -> None:
    """A full or read-only cache, or another judge getting there first, only costs time."""
    dependencies = build.dependencies.relative_to(str(source_folder))
    draft = builds_folder() / f"draft-{os.urandom(6).hex()}"
    try:
        listing = marshal.dumps(tuple(dependencies))
        write_file(_listing(key), listing, replace=True)
        shutil.copytree(build.folder, draft, symlinks=True, copy_function=shutil.copy)
        (draft / _CHECKSUM).write_bytes(_checksum(draft))
        size = len(listing) + _size(draft)
        draft.rename(_entry(key, dependencies, source_folder))
        _count_growth(size)
    except OSError:
        remove(draft)


def store_header(draft: Path) -> None:
    final = draft.with_suffix("")
    if final.exists():
        discard(final)
    draft.rename(final)
    prune(size_limit())


def builds_folder() -> Path:
    return cache_folder().absolute() / "builds"


def headers_folder() -> Path:
    return cache_folder().absolute() / "headers"


def size_limit() -> int:
    mebibytes = load_settings(user_settings_path()).get("cache_limit")
    return DEFAULT_LIMIT if mebibytes is None else int(mebibytes * MIB)


def entries(folder: Path) -> Iterator[Entry]:
    """Another judge may remove any of them meanwhile."""
    for path in folder.glob("*"):
        with suppress(OSError):
            yield Entry(path, _size(path), path.stat().st_mtime)


def prune(limit: int) -> None:
    """Keep the entries that were used last, as many as fit in `limit` bytes."""
    found = [*entries(builds_folder()), *entries(headers_folder())]
    total = 0
    for entry in sorted(found, key=lambda entry: entry.last_used, reverse=True):
        total += entry.size
        if total >= limit or entry.last_used < time.time() - UNUSED_SECONDS:
            with suppress(OSError):
                discard(entry.path)


def discard(entry: Path) -> None:
    """It is renamed first, so that no one sees half of it."""
    if entry.is_dir():
        remove(entry.rename(entry.with_name(f"old-{os.urandom(6).hex()}")))
    else:
        entry.unlink()


def _copy_if_intact(entry: Path, copy: Path) -> bool:
    try:
        shutil.copytree(entry, copy, symlinks=True, copy_function=_link_or_copy)
        stored = (copy / _CHECKSUM).read_bytes()
        (copy / _CHECKSUM).unlink()
        return stored == _checksum(copy)
    except OSError:
        return False


def _link_or_copy(original: str, copy: str) -> None:
    """A link is quicker, and a virus scanner has seen that file already."""
    try:
        os.link(original, copy)
    except OSError:
        shutil.copy(original, copy)


def _checksum(build: Path) -> bytes:
    files = sorted(path for path in build.rglob("*") if path.is_file())
    facts = [
        (str(file.relative_to(build)), file.stat().st_mode & 0o100, content_hash(file))
        for file in files
    ]
    return digest(facts).encode()


def _count_growth(size: int) -> None:
    """A file holds the bytes added since the last pruning. A count lost in a race does no harm."""
    counter = cache_folder() / "growth"
    try:
        growth = size + int(counter.read_bytes())
    except (OSError, ValueError):
        growth = PRUNE_AFTER
    if growth >= PRUNE_AFTER:
        prune(size_limit() - PRUNE_AFTER)
        growth = 0
    write_file(counter, str(growth), replace=True)


def _size(path: Path) -> int:
    files = path.rglob("*") if path.is_dir() else [path]
    return sum(file.lstat().st_size for file in files)


def _listing(key: str) -> Path:
    return builds_folder() / f"{key}.read"


def _entry(key: str, dependencies: Dependencies, source_folder: Path) -> Path:
    return builds_folder() / f"{key}-{dependencies.fingerprint(str(source_folder))}"
