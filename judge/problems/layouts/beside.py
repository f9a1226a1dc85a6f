"""The cases that lie next to a source, among its programs, notes and own outputs."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.files import shown
from judge.model import Case
from judge.problems.file_io import input_file_named_in
from judge.problems.fixtures import ANSWER_WORDS, INPUT_WORDS, SURE_ANSWER, cases_among
from judge.problems.layouts.layout import Layout
from judge.problems.layouts.sharing import Neighbourhood
from judge.problems.names import is_dropping, is_executable, is_find
from judge.problems.overlooked import unpaired_files

_CASE_ENDING = rf"(?i)\.(?:txt|dat|a|\d+|(?:i|o|{INPUT_WORDS}|{ANSWER_WORDS})\d*)$"
_ROLE_FOLDER = rf"(?i){INPUT_WORDS}|{ANSWER_WORDS}"
_SCRATCH_NAME = r"(?i)[a-z]|in|input|data|test|te?mp|std|main|sol|file|task|prob(?:lem)?"
_AT_ONCE = 0.01  # seconds: less than it takes to save an input and then start a program
_INPUT_WORD = rf"(?i)(?<![a-z])(?:i|{INPUT_WORDS})(?![a-z])"


def cases_beside(solution: Path, around: Neighbourhood) -> Layout:
    """Those of the other problems there too."""
    found = cases_among(_files(solution.parent), among_sources=True)
    opened = input_file_named_in(solution) if solution.is_file() else ""
    cases, doubts, halves, settings = [], [], list(found.unused), {}
    for case in found.cases:
        is_opened = case.input.name == opened and opened.endswith(".in")  # as on USACO
        is_namesake = case.name.lower() in (
            solution.stem.lower(),
            around.problem,
        ) and not re.fullmatch(r"\d\d?", case.name)
        if not (case.answer or is_find(case.name)):
            halves += [case.input] if os.path.lexists(case.input) else []
        elif is_opened or is_namesake:
            cases.append(_unless_own_output(case, solution))
            if is_opened:
                settings = {"input_file": opened, "output_file": opened[:-2] + "out"}
        elif _has_answer(case):
            cases.append(case)
        elif not opened and _may_be_meant(case, around):
            doubts.append(
                f"{shown(case.input)} is not used, since {case.name}.out may be your own output; "
                f"if it is the answer, call it {case.name}.ans"
            )
    inputs = [path for path in halves if _is_numbered_input(path, around)]
    return Layout(
        tuple(cases),
        settings,
        left_out=(*doubts, *unpaired_files(inputs)),
        files_optional=bool(settings),
    )


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Those that may be cases, each with its path from the source's folder."""
    names = os.listdir(folder)
    for name in list(names):
        if re.fullmatch(_ROLE_FOLDER, name) and os.path.isdir(folder / name):
            names += [f"{name}/{inner}" for inner in os.listdir(folder / name)]
    for name in names:
        if re.search(_CASE_ENDING, name) or ("." not in name and name[-1].isdigit()):
            path = folder / name
            is_built = path.suffix in ("", ".out", ".o") and is_executable(path)
            if not (is_dropping(path.name) or os.path.isdir(path) or is_built):
                yield name, path


def _has_answer(case: Case) -> bool:
    """With no number, a name such as `output.txt` is where the user's own output goes."""
    is_named_as_a_case = re.search(r"(?i)\d|sample|example", case.name)
    return bool(is_named_as_a_case or (case.answer and re.search(SURE_ANSWER, case.answer.name)))


def _may_be_meant(case: Case, around: Neighbourhood) -> bool:
    """As `edge.in` may be. `input.txt` and `data.in` hold whatever the user tried last."""
    is_scratch = case.input.suffix != ".in" or re.fullmatch(_SCRATCH_NAME, case.name)
    return not (is_scratch or around.owner(case.name, in_test_folder=False))


def _unless_own_output(case: Case, solution: Path) -> Case:
    """`sum.out` may be the answer, or where `sum.py` writes. The files' times can tell which."""
    if case.fault or not (case.answer and case.answer.suffix.lower() == ".out"):
        return case
    given, written, edited = (path.stat().st_mtime for path in (case.input, case.answer, solution))
    is_edited_since = edited > written + _AT_ONCE
    if is_edited_since and abs(written - given) <= _AT_ONCE:
        return case  # the pair was unpacked or copied, and the solution came later
    return case._replace(
        answer=None,
        answer_optional=True,
        suspect_answer=case.answer,
        suspect_convicts=not is_edited_since and written >= given - _AT_ONCE,
    )


def _is_numbered_input(path: Path, around: Neighbourhood) -> bool:
    """A lone output, or a note with a number in its name, is no sign of a missing case."""
    name = f"{path.parent.name}/{path.name}" if path.parent.name in ("in", "input") else path.name
    if path.stem.lower() == around.problem or around.owner(path.name, in_test_folder=False):
        return False
    return bool(re.search(r"\d", path.name) and re.search(_INPUT_WORD, name))
