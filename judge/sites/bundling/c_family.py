"""C and C++: each `#include` of the user's library is replaced by the header's text."""

import re
from pathlib import Path

from judge.errors import JudgeError
from judge.files import TEXT_LIMIT, read_prose, shown
from judge.model import MIB
from judge.sites.bundling.branches import Branches, Truth
from judge.sites.bundling.header_search import HeaderSearch
from judge.sites.bundling.parts import Bundle, Solution, line_at
from judge.sites.bundling.trimming import C, code_only, trimmed

_NAME = r'"[^"\n]+"|<[^>\n]+>'
# Comments and literals are matched only so that directives inside them are not.
_TOKEN = re.compile(
    rf"{C.comment}|{C.literal}"
    rf"|^[ \t]*#[ \t]*(?:include[ \t]*(?P<header>{_NAME})|(?P<once>pragma[ \t]+once\b)"
    r"|(?P<directive>(?:el)?if(?:n?def)?|else|endif|define|undef)\b(?=(?P<rest>.*)))"
    rf"|__has_include\s*\(\s*(?P<asked>{_NAME})\s*\)",
    re.MULTILINE,
)
_GUARD = re.compile(r"\s*#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\b")
_DEPTH_LIMIT = 100


def bundle(solution: Solution) -> Bundle:
    inliner = _Inliner(solution)
    text = inliner.expand(solution.path, solution.text)
    return Bundle(text, tuple(inliner.library), tuple(inliner.objections), tuple(inliner.provided))


class _Inliner:
    def __init__(self, solution: Solution) -> None:
        self.library: dict[Path, int] = {}  # each header's number
        self.objections: list[str] = []
        self.provided: dict[Path, None] = {}
        self._solution = solution
        self._search = HeaderSearch(solution)
        self._branches = Branches(solution.language.compile, solution.profile)
        self._size = 0
        self._depth = 0

    def expand(self, path: Path, text: str, guarded: bool = False) -> str:
        floor = len(self._branches.open)

        def judge_has(spelled: str) -> Truth:
            header = self._search.find(spelled, path.parent)
            return False if header and header.kind in ("library", "unsendable") else None

        def replace(token: re.Match[str]) -> str:
            nonlocal guarded
            directive = token["directive"]
            if token["once"]:
                return ""
            if token["header"] and not self._branches.skipped:
                return self._included(token, path)
            if token["asked"] and judge_has(token["asked"]) is False:
                header = self._search.find(token["asked"], path.parent)
                # Or the build here would find it, and take a branch that the judge does not.
                return "0" if header and header.installed else token[0]
            if directive == "ifndef" and guarded:
                guarded = False  # the include guard is no condition
            elif directive and (directive[0] != "e" or len(self._branches.open) > floor):
                rest = re.sub(r"//.*|/\*.*?\*/", "", token["rest"]).strip()
                self._branches.follow(directive, rest, judge_has)
            return token[0]

        return _TOKEN.sub(replace, text)

    def _included(self, token: re.Match[str], path: Path) -> str:
        """What stands in place of an `#include`."""
        spelled, profile = token["header"], self._solution.profile
        header = self._search.find(spelled, path.parent)
        where = self._solution.place(path, line_at(token.string, token.start()))
        if spelled[1:-1] in profile.lacks and self._branches.certain:
            self.objections.append(f"{where}: {profile.host} has no {spelled}")
        if not header or not header.top:
            return token[0]
        if header.kind == "unsendable" and self._branches.certain:
            correction = profile.how_to_correct(f'provides = ["{header.top.name}"]')
            self.objections.append(
                f"{where}: {spelled} cannot be bundled, and {profile.host} lacks it; {correction}"
            )
        if header.kind == "provided" and not header.installed:
            self.provided[header.top] = None
        return self._text_of(header.path) if header.kind == "library" else token[0]

    def _text_of(self, path: Path) -> str:
        # One that went in under a condition must go in again after it, in case that was false.
        if any(path in branch.headers for branch in self._branches.open):
            return ""
        text = trimmed(read_prose(path), C, self._solution.trim)
        number = self.library.setdefault(path, len(self.library))
        self._size += len(text) + 100
        if self._size > TEXT_LIMIT or self._depth > _DEPTH_LIMIT:
            raise JudgeError(
                f"{shown(path)}: the headers include each other without end,"
                f" or come to over {TEXT_LIMIT // MIB} MiB"
            )
        guarded = bool(_GUARD.match(code_only(text, C)))
        once = any(token["once"] for token in _TOKEN.finditer(text))
        if guarded or once:
            self._branches.open[-1].headers.add(path)
        self._depth += 1
        text = self.expand(path, text, guarded).strip("\n")
        self._depth -= 1
        if self._solution.trim:  # again, for the lines that the includes left empty
            text = trimmed(text, C, self._solution.trim).rstrip("\n")
        if once and not guarded:
            macro = f"INLINED_HEADER_{number}"
            text = f"#ifndef {macro}\n#define {macro}\n{text}\n#endif"
        return text + "\n"
