"""Which peers may vote, and which of them are so alike that they have only one voice."""

import keyword
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import shown
from judge.inputs.files import encoded
from judge.model import Target
from judge.search.judging import WRONG_OUTPUT, InputJudge
from judge.search.oracles.reference import refuses
from judge.search.providers.constants import source_text
from judge.search.samples import samples_of

_SAMPLE_SECONDS = 0.25  # a peer that needs longer is not waited for
_ALIKE = 0.9  # of the tokens
_MOST_TOKENS = 3000
_COMMENT = re.compile(r'(?s)""".*?"""|/\*.*?\*/|//[^\n]*|#(?!define)[^\n]*')
_PLUMBING = re.compile(r"\b(?:import|using|input|stdin|readline|scanf|cin|Scanner)\b")
_TOKEN = re.compile(r"[A-Za-z_]\w*\s*\(?|\d+|\S")
_KEYWORDS = {*keyword.kwlist, "do", "switch", "int", "long", "auto", "let"}
_DEFINED = re.compile(r"(?:def|fn|func|function|void|int|long|bool|auto)\s+(\w+)\s*\(")
_FLOATS = re.compile(r"\b(?:float|double|f64|sqrt|cbrt|hypot|log|log2|log10)\b|\*\* *\(?\d*\.\d")
_TRUE_DIVISION = re.compile(r"(?m)^[^#\n]*(?<!/)/(?!/)")


def admitted(session: Session, target: Target, peers: Sequence[Path]) -> list[Path]:
    """A peer that is wrong on a sample is dropped, with a note."""
    kept = []
    for peer in dict.fromkeys(peers):
        if objection := objection_to(session, target, peer):
            session.emit(Notice(f"the peer {shown(peer)} is dropped: {objection}", "caution"))
        else:
            kept.append(peer)
    return kept


def objection_to(session: Session, target: Target, peer: Path) -> str:
    """Why it cannot be right, or nothing. To be too slow for a sample is no fault."""
    if peer.resolve() == target.solution.resolve():
        return "it is the solution itself"
    try:
        judge = InputJudge(session, target, peer)
    except JudgeError as error:
        return str(error).removeprefix(f"{shown(peer)}: ")
    for sample in samples_of(target.problem):
        if sample.answer is None:
            continue
        solved = judge.solve(sample.input, _SAMPLE_SECONDS)
        if refuses(solved):
            return f"it crashes on {sample.name}: {solved.result.message}"
        if solved.passed:
            check = judge.check(sample.input, solved.output, encoded(sample.answer))
            is_layout = check.mismatch and check.mismatch.layout_only
            if check.verdict in WRONG_OUTPUT and not is_layout:
                return f"it is wrong on {sample.name}: {check.message}"
    return ""


def as_voices(peers: Sequence[Path]) -> tuple[tuple[Path, ...], ...]:
    """Near copies share their mistakes, so their agreement proves nothing."""
    outlines = {peer: _outline(source_text([peer])) for peer in peers}
    voices: list[tuple[Path, ...]] = []
    for peer in peers:
        alike = [v for v in voices if any(_are_alike(outlines[peer], outlines[p]) for p in v)]
        voices = [voice for voice in voices if voice not in alike]
        voices.append((*(member for voice in alike for member in voice), peer))
    return tuple(voices)


def uses_floats(peer: Path) -> bool:
    code = source_text([peer])
    divides = peer.suffix in (".py", ".js") and _TRUE_DIVISION.search(code)
    return bool(divides or _FLOATS.search(code))


def _outline(code: str) -> list[str]:
    """Its tokens, without comments, the reading of the input, and the names that it has chosen."""
    code = _COMMENT.sub("", code)
    statements = re.split(r"[\n;]", code)
    working = "\n".join(each for each in statements if not _PLUMBING.search(each)).strip() or code
    own_functions = set(_DEFINED.findall(code))
    outline = []
    for token in _TOKEN.findall(working)[:_MOST_TOKENS]:
        name, is_call = token.rstrip("( \t\n"), token.endswith("(")
        is_chosen = name.isidentifier() and name not in _KEYWORDS
        if is_chosen and (not is_call or name in own_functions):
            name = "name"
        outline += [name, "("] if name and is_call else [name or "("]
    return outline


def _are_alike(one: list[str], other: list[str]) -> bool:
    return bool(one) and SequenceMatcher(None, one, other, autojunk=False).ratio() >= _ALIKE
