"""The attempts that are kept: for each a numbered folder, with its scores and its source."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from judge import settings
from judge.cargo import cargo_program
from judge.errors import JudgeError
from judge.files import read_text, shown, write_file
from judge.model import MIB, OBJECTIVES, Verdict

_RECORD = "attempt.json"
_LARGEST_RECORD = 64 * MIB


class Seed(NamedTuple):
    name: str
    input_hash: str  # seeds are paired by this, since a name may be given to another input
    verdict: Verdict
    score: float | None  # None if it failed


class Attempt(NamedTuple):
    number: int
    time: str
    solution: str
    note: str
    objective: str
    seeds: tuple[Seed, ...]

    @property
    def scores(self) -> list[float]:
        return [seed.score for seed in self.seeds if seed.score is not None]


def attempt_folder(home: Path, number: int) -> Path:
    return home / "attempts" / str(number)


def load_attempts(home: Path) -> list[Attempt]:
    """The oldest first."""
    records = (path for path in home.glob(f"attempts/*/{_RECORD}") if path.parent.name.isdecimal())
    return sorted(map(_read, records))


def keep_attempt(home: Path, attempt: Attempt, sources: Mapping[Path, bytes]) -> Attempt:
    """It gets the next number that is free, even if another command is keeping one too."""
    while True:
        folder = attempt_folder(home, attempt.number)
        try:
            folder.mkdir(parents=True)
            break
        except FileExistsError:
            attempt = attempt._replace(number=attempt.number + 1)
    for name, content in sources.items():
        write_file(folder / "source" / name, content)
    record = {"format": settings.FORMAT, **attempt._asdict()}
    record["seeds"] = [seed._asdict() for seed in attempt.seeds]
    del record["number"]  # the folder's name says it
    write_file(folder / _RECORD, json.dumps(record) + "\n")
    return attempt


def read_sources(solution: Path, others: Iterable[Path]) -> dict[Path, bytes]:
    """The files of a program, by their names under the folder that holds them all."""
    paths = [solution, *others, *(solution.rglob("*") if solution.is_dir() else ())]
    if solution.suffix == ".rs" and (program := cargo_program(solution)):
        paths += [program.manifest, *program.manifest.parent.glob("src/**/*.rs")]
    files: Sequence[Path] = [Path(os.path.abspath(path)) for path in paths if path.is_file()]
    files = [file for file in files if file.anchor == files[0].anchor]  # on the same drive
    top = os.path.commonpath([file.parent for file in files])
    return {file.relative_to(top): file.read_bytes() for file in files}


def _read(path: Path) -> Attempt:
    try:
        record = json.loads(read_text(path, _LARGEST_RECORD))
        settings.checked({"format": record["format"]}, {"format": settings.format_version}, path)
        texts = (settings.text(record[key]) for key in ("time", "solution", "note"))
        time, solution, note = texts
        objective = settings.one_of(OBJECTIVES)(record["objective"])
        seeds = tuple(map(_seed, record["seeds"]))
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        raise JudgeError(f"{shown(path)}: damaged; delete its folder to go on without it") from None
    return Attempt(int(path.parent.name), time, solution, note, objective, seeds)


def _seed(record: Any) -> Seed:
    score = record["score"]
    if score is not None and not math.isfinite(score):
        raise ValueError(score)
    return Seed(str(record["name"]), str(record["input_hash"]), Verdict(record["verdict"]), score)
