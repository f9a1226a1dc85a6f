r"""Sentences in which each piece of mathematics has become one character.

`The line contains $n$ and $m$ ($1 \le n, m \le 9$)` becomes `the line contains V ( F )`,
where V and F are characters that stand for a list of names and for some relations. So the later
stages can match wording with short patterns, whatever the formulas hold.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from judge.statements.math.chains import DOTS
from judge.statements.math.expressions import Expression, Name, Operation, Text, Unread
from judge.statements.math.formulas import Parser
from judge.statements.math.tokens import Token, tokenise

LONGEST = 1500  # characters of a sentence that is read
CUT_SHORT = "etcetera"  # the word that stands for the rest of a longer one

# Names; other expressions; relations; literals. Each has a block of private-use characters.
_BLOCKS = {"V": 0xE000, "E": 0xE400, "F": 0xE800, "L": 0xEC00}
_BLOCK_SIZE = 0x400
_CLASSES = {kind: f"{chr(start)}-{chr(start + _BLOCK_SIZE - 1)}" for kind, start in _BLOCKS.items()}
_NO_ABBREVIATION = r"(?<!\bi\.e)(?<!\be\.g)(?<!i\. e)(?<!e\. g)(?<!\.)(?<!\bresp)(?<!\b[MD]r)"
_INNER_LIST = r"-   - "  # it may begin on the line of the item that holds it
_NEXT_SENTENCE = r"(?![eg]\.)(?=[^a-z\s]|[a-z][\s_]|the|each|next|guar)"
# `A_{i,1}A_{i,2}…A_{i,W}` is the string A_i.
_SPELLED_OUT = (
    r"(?P<name>[A-Za-z])_(?:1|\{(?:(?P<row>\w), ?)?1\})(?P=name)_(?:2|\{[\w, ]{0,3}2\})"
    r" ?(?:\\[lc]?dots|\.{3}) ?(?P=name)_(?P<last>\w|\{[\w, ]{1,6}\})"
)
_BARE_RANGE = r"\$[^$]*\$|`[^`]*`|(?<=[ (])(?P<range>a[-–]z|A[-–]Z|0[-–]9|HH:MM|hh:mm)\b"
_VERBS = ("is", "are", "consists", "contains", "has", "does", "divisible", "divides", "—", "–")
_END = rf"{_NO_ABBREVIATION}[.!](?!\.)\s+{_NEXT_SENTENCE}"


class Sentence(NamedTuple):
    text: str  # as it is quoted to the user
    words: str  # with one space between them
    pieces: tuple[tuple[Expression, ...], ...]
    shown: tuple[str, ...]  # each of the words as a person would read it

    def piece(self, character: str) -> tuple[Expression, ...]:
        return self.pieces[_place(character)]

    def items(self, words: str, kinds: str = "<VEFL>") -> list[Expression]:
        """What the pieces among these words hold."""
        return [item for each in pattern(kinds).findall(words) for item in self.piece(each)]


@cache
def pattern(source: str) -> re.Pattern[str]:
    """In `source`, a run such as <VE> stands for one piece of those kinds."""

    def characters(run: re.Match[str]) -> str:
        return f"[{''.join(_CLASSES[kind] for kind in run[1])}]"

    return re.compile(re.sub(r"<([VEFL]+)>", characters, source))


def any_of(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def split_sentences(section: str) -> Iterator[str]:
    for line in re.sub(_INNER_LIST, "\n", section).splitlines():
        line = re.sub(r"^(?:(?:[-*•]|\d\.) +)+", "", line.strip())
        # A full stop inside a formula or a literal ends nothing.
        masked = re.sub(r"\$[^$]*\$|`[^`]*`|'.'|\".\"", lambda span: "X" * len(span[0]), line)
        start = 0
        for end in re.finditer(f"{_END}|[。；]", masked):
            yield line[start : end.end()].strip()
            start = end.end()
        if line[start:].strip():
            yield line[start:].strip()


def parse_sentence(text: str, english: str) -> Sentence:
    """`english` is the text, or its translation."""
    if len(english) > LONGEST:
        english = f"{english[:LONGEST]} {CUT_SHORT}"
    english = re.sub(
        rf"(?:(?<=string )|(?<=characters )|(?<=spaces ))\${_SPELLED_OUT}\$",
        r"$\g<name>$ of length $\g<last>$",
        english,
    )
    english = re.sub(_SPELLED_OUT, r"\g<name>_{\g<row>}", english).replace("_{}", "")
    tokens = tokenise(re.sub(_BARE_RANGE, _quoted_range, english))
    words: list[str] = []
    shown: list[str] = []
    pieces: list[tuple[Expression, ...]] = []

    def add(kind: str, items: list[Expression], source: str) -> None:
        is_count = kind != "L" and end < len(tokens) and tokens[end].kind == "literal"
        if not is_count and (joining := _joins_list(words, kind)):
            first = len(words) - joining - 1
            items = [*pieces[_place(words[first])], *items]
            kind, source = _kind(items), " ".join([*shown[first:], source])
            del words[first:], shown[first:]
        words.append(chr(_BLOCKS[kind] + len(pieces)))
        shown.append(source)
        pieces.append(tuple(items))

    at = 0
    while at < len(tokens) and len(pieces) < _BLOCK_SIZE - 2:
        listed, relations, end = _formula_at(tokens, at)
        if listed:
            add(_kind(listed), listed, "" if relations else _source(tokens[at:end]))
        if relations:
            add("F", relations, _source(tokens[at:end]))
        if end == at:
            words.append(pattern(r"<VEFL>|\s").sub("?", tokens[at].text.lower()) or "?")
            shown.append(tokens[at].text)
        at = max(end, at + 1)
    return Sentence(" ".join(text.split()), " ".join(words), tuple(pieces), tuple(shown))


def _quoted_range(found: re.Match[str]) -> str:
    return f"`{found[0].replace('–', '-')}`" if found["range"] else found[0]


def _source(tokens: list[Token]) -> str:
    texts = (f"`{each.text}`" if each.kind == "literal" else each.text for each in tokens)
    return "".join(
        " " * each.spaced + text for each, text in zip(tokens, texts, strict=True)
    ).strip()


def _place(character: str) -> int:
    return (ord(character) - _BLOCKS["V"]) % _BLOCK_SIZE


def _formula_at(tokens: list[Token], at: int) -> tuple[list[Expression], list[Expression], int]:
    """What it lists, its relations, and where it ends."""
    parser = Parser(tokens, at)
    try:
        listed, relations = parser.chain()
    except Unread:
        return [], [], at
    if relations and (comma := _comma_before_subject(tokens, at, parser.at)):
        return _formula_at(tokens[:comma], at)
    match relations:
        case [Operation("=", (Name(family, ()) as name, Operation("tuple") as elements))]:
            if {each.family for each in elements.find(Name)} == {family}:
                return [name], [], parser.at  # `A = (A_1, …, A_N)` only says what A stands for
    is_aside = tokens[at].text == "(" and tokens[parser.at - 1].text == ")"
    is_aside = is_aside and not relations and not _is_tuple(listed)
    return ([], [], at) if is_aside or listed == [DOTS] else (listed, relations, parser.at)


def _comma_before_subject(tokens: list[Token], start: int, stop: int) -> int | None:
    """In `1 ≤ n ≤ 9, n is even`, the last name begins a clause, and is no part of the formula."""
    if stop == len(tokens) or tokens[stop].text not in _VERBS:
        return None
    for place in reversed(range(start, stop - 1)):
        if tokens[place].text == "," and tokens[place + 1].kind == "name":
            parser = Parser(tokens[:stop], place + 1)
            with suppress(Unread):
                if parser.name() and parser.at == stop:
                    return place
    return None


def _is_tuple(items: list[Expression]) -> bool:
    return items[0].operator in ("tuple", "*", "+", "-", "/")


def _kind(items: list[Expression]) -> str:
    if any(isinstance(item, Text) for item in items):
        return "L"
    return "V" if all(map(_is_named, items)) else "E"


def _is_named(item: Expression) -> bool:
    if item.operator in ("series", "tuple"):
        return all(map(_is_named, item.operands))
    return isinstance(item, Name)


def _joins_list(words: list[str], kind: str) -> int:
    """How many words, as in `, and`, join a new piece to a list before it. 0 if none do."""
    earlier = {"V": "<V>", "E": "<EL>", "L": "<EL>"}.get(kind)
    range_begun = r"between (?:\S+ and )?|from \S+ to "  # its ends belong to no list
    ending = rf"({range_begun})?{earlier} ((?:, )?(?:and|or)|,)$"
    found = earlier and pattern(ending).search(" ".join(words[-6:]))
    return len(found[2].split()) if found and not found[1] else 0
