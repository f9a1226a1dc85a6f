"""Several sources in one folder: which cases are whose.

A case belongs to every source, unless its name says that it is another problem's. No other case
has a say in that, so a new case never displaces an old one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from judge.files import shown
from judge.model import Case
from judge.problems.config import programs_in
from judge.problems.names import SOURCE_ENDINGS
from judge.problems.overlooked import is_helper

_PROBLEM_NAME = r"(?:[a-z]{0,3}\d{1,6}_?)?[a-z]\d?|[a-z]{0,2}\d{3,6}"  # B, 2999b, abc999_c, P1001
# Later letters begin the names of ordinary cases, as in t1.in.
_CONTEST_AND_LETTER = r"((?:[a-z]{0,3}\d{1,6}_?)?)([a-h])(?![a-z])"
# These say what kind of case it is, even if a scratch file or a generator has the same name.
_KINDS_OF_CASE = (
    r"t|tc|tests?|testcase|case|samples?|examples?|ex|data|in|input|out|output|ans|"
    r"big|large|small|max|min|edge|hack|rand|random|stress|te?mp"
)


class Neighbourhood:
    """A source, among the other sources in its folder. All names are in lower case."""

    def __init__(self, solution: Path) -> None:
        self._name = solution.stem.lower()
        endings = (*SOURCE_ENDINGS, solution.suffix)
        sources = (path for path in programs_in(solution.parent) if path.suffix in endings)
        names = {path.stem.lower() for path in sources if path.suffix and not is_helper(path)}
        self._others = {name for name in names if not re.fullmatch(_KINDS_OF_CASE, name)}
        self._others.discard(self._name)
        if not self._name.isdigit():  # 1.in is for 1.py only where all problems are numbered
            self._others -= {name for name in names if name.isdigit() and len(name) < 3}
        self.problem = self._name
        first_word = re.split(r"[-_. ]", self._name)[0]
        if (
            _is_problem_name(first_word)
            and first_word in self._others
            and not _is_problem_name(self._name)
        ):
            self.problem = first_word  # B_slow.py is for the problem of B.py

    @property
    def other_problems(self) -> set[str]:
        """For `A.py`, neighbours such as `B.py`. A file called `main.py` has none."""
        others = set(filter(_is_problem_name, self._others)) - {self.problem}
        return others if _is_problem_name(self.problem) else set()

    def is_named_here(self, name: str) -> bool:
        return any(_begins_with(name.lower(), own) for own in (self._name, self.problem))

    def owner(self, name: str, *, in_test_folder: bool) -> str:
        """The other problem that a case or a file is named after, if any.

        In a folder of tests, where cases have all kinds of names, only problems such as `B` count.
        """
        name = name.lower()
        rivals = self.other_problems if in_test_folder else self._others
        sources = (each for each in (self._name, *rivals) if _begins_with(name, each))
        owner = max(sources, key=len, default="") or self._sibling(name)
        return "" if _begins_with(self._name, owner) else owner

    def own_cases(self, cases: Iterable[Case], *, in_test_folder: bool) -> list[Case]:
        return [case for case in cases if not self.owner(case.name, in_test_folder=in_test_folder)]

    def doubts(self, beside: Sequence[Case], in_tests: Sequence[Case]) -> Iterator[str]:
        """The cases that are given to another problem, where that may be a mistake.

        `B_1` plainly belongs to `B.py`. But `star.py` may be the generator of `star1`, and
        where there is no `C.py`, `c1` may be short for "case 1".
        """
        own = self.own_cases(beside, in_test_folder=False)
        if any(self.is_named_here(case.name) for case in own):
            beside = ()  # the user names these cases after their sources
        has_unnamed_cases = bool(own or in_tests)
        for cases, in_test_folder in ((beside, False), (in_tests, True)):
            for case in cases:
                owner = self.owner(case.name, in_test_folder=in_test_folder)
                is_plain = owner in self._others and (
                    _is_problem_name(owner) or not has_unnamed_cases
                )
                if owner and not is_plain:
                    yield (
                        f"{shown(case.input)} is not used, since it is named after the problem "
                        f"{owner}; if it is a case of this source, rename it"
                    )
                    break

    def _sibling(self, name: str) -> str:
        """`B_1` is not for `A.py`, even before there is a `B.py`."""
        own = re.match(_CONTEST_AND_LETTER, self._name)
        other = re.match(rf"{_CONTEST_AND_LETTER}(?=.*\d)", name)
        return other[0] if own and other and own[1] == other[1] else ""


def folder_for_new_cases(tests: Path, solution: Path, around: Neighbourhood) -> Path:
    """`test/B/` for `B.py`, or the next problem would get its cases. `a.py` is anybody's name."""
    is_scratch_name = re.fullmatch("[a-z]", solution.stem) and not around.other_problems
    if is_scratch_name or not _is_problem_name(around.problem):
        return tests
    return tests / solution.stem[: len(around.problem)]


def _is_problem_name(name: str) -> bool:
    return re.fullmatch(_PROBLEM_NAME, name) is not None


def _begins_with(name: str, start: str) -> bool:
    """As `a/1`, `a_1` and `a1` begin with `a`, and `ans1` does not."""
    if not (start and name.startswith(start)):
        return False
    following = name[len(start) : len(start) + 1]
    return not (following.isdigit() if start[-1].isdigit() else following.isalpha())
