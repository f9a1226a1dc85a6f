"""A short checker or interactor, with all that it needs to run where there is no prejudge."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from judge.engine.short_helpers import ShortHelper
from judge.execution.languages.python import local_modules, needs_of
from judge.testsets.exporting.entries import Entry, copied, text_entry

_INPUTS = Path(__file__).parents[2] / "inputs"
_READER = "arguments fields geometry graphs io reading restrictions tokens writing"
_RUNNER = "short/__init__ short/assertions short/naming short/running short/words"
_LIBRARY = "prejudge.zip"  # some judges allow no folders in a validator


def reader_entries(folder: str, modules: str = _READER) -> Iterator[Entry]:
    """The part of prejudge that reads inputs, which needs only the standard library."""
    for package in ("judge", "judge/inputs"):
        yield text_entry(f"{folder}{package}/__init__.py", "")
    for module in modules.split():
        yield copied(f"{folder}judge/inputs/{module}.py", _INPUTS / f"{module}.py")


def script_name(helper: ShortHelper) -> str:
    return f"run_{helper.role}.py"


def short_entries(folder: str, helper: ShortHelper, description: Path | None) -> Iterator[Entry]:
    source, name = helper.source, f"{helper.role}.py"
    yield copied(f"{folder}/{name}", source)
    for module in local_modules(source, needs_of(source)):
        yield copied(f"{folder}/{module.relative_to(source.parent).as_posix()}", module)
    opening = f"import sys\nsys.path.insert(0, __file__.rpartition('/')[0] + '/{_LIBRARY}')\n"
    yield text_entry(f"{folder}/{script_name(helper)}", opening + helper.script(name, description))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for entry in reader_entries("", f"{_READER} {_RUNNER}"):
            archive.writestr(zipfile.ZipInfo(entry.name), b"".join(entry.content))  # with no date
    yield Entry(f"{folder}/{_LIBRARY}", [packed.getvalue()])
