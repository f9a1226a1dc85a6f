"""Which of a student's files is meant for which problem."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from judge.execution.sandbox.needs import HEADERS
from judge.grading.roster import HandedIn
from judge.model import Problem

# What browsers and file managers add to the name of a second copy.
_COPY_MARK = re.compile(r"(?:\s*\((\d{1,4})\)|[\s_-]+(?:copy|副本)(?: \d+)?)+$")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W_A-Za-z0-9]+")


class Matching(NamedTuple):
    """Each list of files has the likeliest first."""

    named: dict[str, list[HandedIn]]  # by the problem's id
    possible: dict[str, list[HandedIn]]  # their names leave it open
    unusable: dict[HandedIn, str]  # with the reason
    unnamed: list[HandedIn]  # sources whose names fit no one problem


def match_files(
    files: Sequence[HandedIn], problems: Sequence[Problem], endings: Container[str]
) -> Matching:
    """`endings` are those of the known languages, in lower case."""
    found = Matching({each.id: [] for each in problems}, {each.id: [] for each in problems}, {}, [])
    for file in files:
        name = source_name(file)
        ending = name.suffix.lower()
        if file.fault or ending not in endings:
            if file.fault or ending not in HEADERS:
                found.unusable[file] = file.fault or "not in a known language"
            continue
        if named := problem_for(name, problems):
            found.named[named.id].append(file)
        else:
            found.unnamed.append(file)
        for problem in problems:
            if problem is not named and (not named or _is_name_of(problem, name.stem)):
                found.possible[problem.id].append(file)
    for problem in problems:
        for rivals in (found.named[problem.id], found.possible[problem.id]):
            rivals.sort(key=partial(_likelihood, problem), reverse=True)
    return found


def without_copy_mark(stem: str) -> str:
    return _COPY_MARK.sub("", _folded(stem))


def source_name(file: HandedIn) -> PurePosixPath:
    """Without the `.txt` that Notepad adds."""
    is_disguised = file.name.suffix.lower() == ".txt" and len(file.name.suffixes) > 1
    return file.name.with_suffix("") if is_disguised else file.name


def problem_for(name: PurePosixPath, problems: Sequence[Problem]) -> Problem | None:
    """A whole name outranks a word in a name. A folder outranks its file, as in `b/a.cpp`."""
    labels = [*(part.removesuffix(".zip") for part in reversed(name.parts[:-1])), name.stem]
    for label in labels:
        if named := [problem for problem in problems if _is_name_of(problem, label)]:
            return max(named, key=lambda problem: problem.id == label)
    for label in (labels[-1], *labels[:-1]):
        if mentioned := list(_mentioned(problems, label)):
            return mentioned[0] if len(mentioned) == 1 else None
    return None


def _likelihood(problem: Problem, file: HandedIn) -> tuple[bool, bool, int, int]:
    """A browser numbers the newer download, and a file manager's "Copy" is the older version."""
    stem = source_name(file).stem
    copy = _COPY_MARK.search(_folded(stem))
    number = int(copy[1] or -1) if copy else 0
    is_main = without_copy_mark(stem) in ("main", "solution")
    return _is_name_of(problem, stem), is_main, number, -len(file.name.parts)


def _is_name_of(problem: Problem, label: str) -> bool:
    squeezed = "".join(_words(without_copy_mark(label)))
    names = ("".join(_words(name)) for name in (problem.id, problem.title))
    return bool(squeezed) and squeezed in names


def _mentioned(problems: Sequence[Problem], label: str) -> Iterator[Problem]:
    """As in `ProblemA` or `li_best_sum`. That names `best_sum`, and not also `sum`."""
    label = re.sub(r"\(\d+\)", " ", unicodedata.normalize("NFKC", label))
    spelled = {problem.id: f" {' '.join(_words(problem.id))} " for problem in problems}
    text = f" {' '.join(_words(label))} "
    found = [words for words in spelled.values() if words in text]
    for problem in problems:
        if (
            sum(spelled[problem.id] in words for words in found) == 1
            and spelled[problem.id] in found
        ):
            yield problem


def _words(label: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(unicodedata.normalize("NFKC", label))]


def _folded(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold()
