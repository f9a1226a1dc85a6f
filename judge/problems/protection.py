"""Its two callers are moving to `replacing.py`."""

from collections.abc import Container
from pathlib import Path

from judge.problems import replacing


def what_would_be_lost(path: Path, program_endings: Container[str]) -> str:
    if path.is_file() and path.suffix.lower() in program_endings:
        return "a program"
    return replacing.what_would_be_lost(path, for_data=True)
