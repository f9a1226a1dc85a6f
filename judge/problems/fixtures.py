"""Finding the cases in a folder, under the names that judges and other tools give them.

One rule pairs them all. A word in the path, such as `in` or `answer`, tells a file's role, and
two files belong together if their paths are the same without those words. NAME.in and NAME.out
are the usual form.
"""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.files import clean_hash, shown
from judge.model import Case, Problem
from judge.problems.names import SOURCE_ENDINGS, case_order, is_dropping, is_executable, is_find

# Notepad adds the .txt unasked.
_USUAL = re.compile(r"(.+)\.(in|out|ans)(?:\.txt)?", re.IGNORECASE | re.DOTALL)
INPUT_WORDS = "in|inp|input|inputs|stdin"
ANSWER_WORDS = "ou|out|outp|output|outputs|stdout|ans|answer|answers|expected|sol|ok|res|result"
_ROLE = (
    rf"(?i)(?<![a-z])(?:(?P<input>{INPUT_WORDS})|{ANSWER_WORDS})(?![a-z])"
    r"|\.(?:a|o|(?P<ending>i))(?=\d*$)"  # 01.a, x.i1
    r"|(?:^|(?<=/))(?:o|(?P<start>i))(?=[._-]?\d+$)"  # I.1 and O.1
)
SURE_ANSWER = r"(?i)(?<![a-z])(?:ans|answers?|expected|sol|ok)(?![a-z])|\.a$"
_CAMEL_CASE = r"(?<=[a-z])(?=(?:In|Out|Ans)(?:put|wer)?(?![a-z]))|(?i:(?<=[a-z])(?=(?:in|out)put))"
_TEXT_ENDING = r"(?i)\.(?:txt|dat)$"
_OTHER_ENDING = r"\.[A-Za-z][\w+]*$"
_NEVER_DATA = (
    *SOURCE_ENDINGS,
    *(".exe", ".class", ".jar", ".pyc", ".md", ".tex", ".pdf", ".html", ".png", ".jpg", ".svg"),
    *(".yaml", ".yml", ".toml", ".json", ".xml", ".log", ".desc", ".hint", ".interaction"),
    *(".name", ".zip", ".rar", ".7z", ".tar"),
)


class CaseFolder(NamedTuple):
    cases: tuple[Case, ...] = ()
    halves: tuple[Case, ...] = ()  # numbered inputs and answers with no partner, each as a fault
    doubtful: tuple[Path, ...] = ()  # other files that may be a part of a case

    @property
    def unused(self) -> tuple[Path, ...]:
        return (*(half.input for half in self.halves), *self.doubtful)


class _Pairing(NamedTuple):
    inputs: list[tuple[str, Path]]  # each with its path within the folder
    answers: list[tuple[str, Path]]


def find_cases(folder: Path, prefix: str = "") -> tuple[Case, ...]:
    return read_case_folder(folder, prefix).cases


def read_case_folder(folder: Path, prefix: str = "") -> CaseFolder:
    if os.path.isdir(folder):
        files = list(_walk(folder, prefix, ()))
        found, paths = cases_among(files), [path for _, path in files]
        zips = [path for name, path in files if name.endswith(".zip") and _has_others(path, paths)]
        return found._replace(doubtful=(*found.doubtful, *zips))
    is_broken_link = os.path.lexists(folder) and not os.path.exists(folder)
    return CaseFolder(doubtful=(folder,) if is_broken_link else ())


def with_more_cases(problem: Problem, cases: Iterable[Case]) -> Problem:
    """They come after the problem's own. One whose name is taken gets `./` before it."""
    named = {case.name: case for case in problem.cases}
    for case in cases:
        name = case.name
        while name in named:
            name = f"./{name}"
        named[name] = case._replace(name=name)
    return problem._replace(cases=tuple(named.values()))


def cases_among(files: Iterable[tuple[str, Path]], *, among_sources: bool = False) -> CaseFolder:
    """Each file comes with its path from the top. Samples come first, the rest in natural order.

    Where `2.ans` and `2.out` differ, the second is taken for the user's own output, if the files
    lie `among_sources` or if other cases show that `.ans` is how answers are named here.
    """
    usual: defaultdict[str, _Pairing] = defaultdict(lambda: _Pairing([], []))
    others, extras = [], {}
    for name, path in files:
        if name.endswith(".files"):
            extras[name.removesuffix(".files")] = path
        elif match := _USUAL.fullmatch(name):
            pairing = usual[match[1]]
            (pairing.inputs if match[2].lower() == "in" else pairing.answers).append((name, path))
        else:
            others.append((name, path))
    unmatched = [pairing for pairing in usual.values() if not all(pairing)]
    others += [file for inputs, answers in unmatched for file in inputs + answers]
    whole = (
        {_key(name): pairing for name, pairing in usual.items() if all(pairing)} if others else {}
    )
    general, halves, doubtful = _pair_by_role(others, whole)
    paired = {path for pairing in general for _, path in pairing.inputs + pairing.answers}
    pairings = {
        name: pairing
        for name, pairing in usual.items()
        if paired.isdisjoint(path for _, path in pairing.inputs + pairing.answers)
    }
    for pairing in general:
        pairings[_case_name(pairing.inputs[0][0], pairings)] = pairing
    if any(len(pairing.answers) > 1 for pairing in pairings.values()) and (
        among_sources or any(map(_has_only_sure_answers, pairings.values()))
    ):
        pairings = {name: _without_outputs(pairing) for name, pairing in pairings.items()}
    cases = (
        _case(name, pairings[name])._replace(files=extras.get(name))
        for name in sorted(pairings, key=case_order)
    )
    return CaseFolder(tuple(cases), tuple(halves), tuple(doubtful))


def _has_others(archive: Path, unpacked: Iterable[Path]) -> bool:
    """Whether a zip holds an input that has not been unpacked."""
    import zipfile  # seldom needed, and slow to load

    try:
        with zipfile.ZipFile(archive) as opened:
            names = {name.rpartition("/")[2] for name in opened.namelist() if name.endswith(".in")}
    except (OSError, zipfile.BadZipFile):
        return False
    shown_names = {name for name in names if not name.startswith(".")}
    return bool(shown_names - {path.name for path in unpacked})


def _sure_answers(pairing: _Pairing) -> list[tuple[str, Path]]:
    return [(name, path) for name, path in pairing.answers if re.search(SURE_ANSWER, name)]


def _has_only_sure_answers(pairing: _Pairing) -> bool:
    return bool(pairing.answers) and _sure_answers(pairing) == pairing.answers


def _without_outputs(pairing: _Pairing) -> _Pairing:
    return pairing._replace(answers=_sure_answers(pairing) or pairing.answers)


def _walk(folder: Path, prefix: str, above: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    """The files, and the folders called NAME.files, each with its path from the top."""
    if (real := os.path.realpath(folder)) in above:  # a link back up the tree
        return
    for entry in list(os.scandir(folder)):
        name = prefix + unicodedata.normalize("NFC", entry.name)
        if is_dropping(entry.name):
            continue
        # Unlike `entry.is_dir`, this does not raise for a link that points to itself.
        is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()
        if is_folder and not name.endswith(".files"):
            yield from _walk(folder / entry.name, name + "/", (*above, real))
        elif is_folder or not name.endswith(".files"):
            yield name, folder / entry.name


def _pair_by_role(
    files: list[tuple[str, Path]], whole: dict[str, _Pairing]
) -> tuple[list[_Pairing], list[Case], list[Path]]:
    """The pairs, the halves of pairs, and the other files that may be a part of one.

    An answer with no input may be one more for a pair that is `whole` already.
    """
    found: defaultdict[str, _Pairing] = defaultdict(lambda: _Pairing([], []))
    halves, doubtful = {}, set()
    for name, path in sorted(files):
        bare = _bare(name)
        roles = list(re.finditer(_ROLE, bare))
        is_numbered = bool(re.search(r"[0-9]", bare.rpartition("/")[2]))
        may_be_data = not (_USUAL.fullmatch(name) or bare.lower().endswith(_NEVER_DATA))
        if may_be_data and (roles or is_numbered or not os.path.exists(path)):
            doubtful.add(path)
        ends_in_role = roles and re.fullmatch(r"[0-9]*", bare[roles[-1].end() :])
        if re.search(_OTHER_ENDING, bare) and not ends_in_role:
            continue  # a program, a picture or a note
        is_input = not roles or any(roles[-1].groups())  # with no word, as `01` is for `01.a`
        pairing = found[_key(name)]
        (pairing.inputs if is_input else pairing.answers).append((name, path))
        if roles and is_numbered and path in doubtful:
            lacking = "answer" if is_input else "input"
            halves[path] = Case(name, path, fault=f"{shown(path)} has no {lacking} to pair with")
    for key, pairing in found.items():
        if key in whole and not pairing.inputs:  # 1.expected is a rival of 1.out; 1.res is not
            whole[key].answers.extend(
                file for file in _sure_answers(pairing) if file[1] in doubtful
            )
            doubtful -= {path for _, path in pairing.answers}
    pairs = [pairing for pairing in found.values() if all(pairing)]
    doubtful -= {path for pairing in pairs for _, path in pairing.inputs + pairing.answers}
    lone = [half for path, half in halves.items() if path in doubtful]
    return pairs, lone, sorted(path for path in doubtful - halves.keys() if not is_executable(path))


def _bare(name: str) -> str:
    return re.sub(_CAMEL_CASE, " ", re.sub(_TEXT_ENDING, "", name))


def _key(name: str) -> str:
    """What the files of one case have in common."""
    return "/".join(re.findall(r"[^\W_]+", re.sub(_ROLE, "/", _bare(name)).casefold()))


def _case_name(input_name: str, taken: Container[str]) -> str:
    """`input/input00.txt` is the case `input00`."""
    name = re.sub(_TEXT_ENDING, "", input_name)
    name = re.sub(rf"(?i)(?:^|(?<=/))(?:{INPUT_WORDS})/|\.(?:{INPUT_WORDS})$", "", name)
    return input_name if name in taken else name


def _case(name: str, pairing: _Pairing) -> Case:
    inputs, answers = (sorted(path for _, path in files) for files in pairing)
    if not inputs:
        missing = answers[0].with_name(f"{name.rpartition('/')[2]}.in")
        return Case(name, missing, fault=f"{shown(answers[0])} has no input: add {missing.name}")
    answer, fault = answers[0] if answers else None, _fault(inputs) or _fault(answers)
    saved_by_us = name[-1].isdigit() and is_find(name)
    return Case(name, inputs[0], answer, fault, answer_optional=saved_by_us)


def _fault(rivals: list[Path]) -> str:
    for path in rivals:
        if not os.path.isfile(path):
            return f"{shown(path)} is a broken link, or not a regular file"
    try:
        if len(rivals) > 1 and len(set(map(clean_hash, rivals))) > 1:
            return f"{' and '.join(map(shown, rivals))} differ: keep one"
    except JudgeError as error:
        return str(error)
    return ""
