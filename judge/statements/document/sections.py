"""A statement's Markdown, cut at its headings into sections and samples."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, starmap
from typing import NamedTuple

from judge.statements.document.sample_text import unpacked, without_remark

_HEADINGS = {
    "sample input": r"(?:sample|example) input|input (?:sample|example)|样例输入|输入样例|输入 ?#",
    "sample output": r"(?:sample|example) output|output (?:sample|example)"
    r"|样例输出|输出样例|输出 ?#",
    "samples": r"(?:sample|example)s?(?: tests?)?|输入输出样例|样例",
    "input": r"inputs?(?: format| specification| data)?|输入(?:格式|描述|说明)?",
    "output": r"outputs?(?: format| specification| data)?|输出(?:格式|描述|说明)?",
    "interaction": r"interaction(?: protocol)?|input and output|input/output|交互(?:方式|格式)?",
    "constraints": (
        r"constraint?s?(?: and scoring)?|limits|(?:数据(?:范围|规模)|评测用例规模)"
        r"(?:[与和及].{2})?"
    ),
    "hints": r"说明/提示|说明|提示|(?:输入输出)?样例 ?\d* ?(?:解释|说明)",
    "story": r"problem(?: statement| description)?|statement|description|task"
    r"|(?:题目|问题)?描述|题目背景",
    "notes": r"notes?|hints?|scoring|subtasks?",
    "other": r"partial scores?|explanation|source|(?:题目)?来源"
    r"|hacks?(?: format)?|hacking(?: format)?",
    "translation": r"题[目意面]翻译",
}
_CONTINUED = ("story", "input", "output", "constraints", "hints", "notes", "interaction")
_NUMBERING = r" ?#?\d*(?: ?\(.*\))?[:：]?"
_HEADING_WITH_TEXT = r"(?m)^\**(【[^\n】]{2,10}】|(?:输入|输出)格式[:：]|数据范围[:：])\**(?=.)"
_COPY_BUTTON = r"(?i) ?(?:copy|复制)$"
_INDENTED_BLOCK = r"(?:(?:\t| {4}).*\n|\n)++"
_LONGEST_HEADING = 60
_MOST_LINES = 5000  # under one heading


class Example(NamedTuple):
    input: str
    answer: str


class _Block(NamedTuple):
    role: str  # what follows the opening fence
    lines: list[str]


class _Part(NamedTuple):
    kind: str
    content: list[str | _Block]
    number: str = ""  # in its heading, as in "Sample Input 2"


def split_sections(markdown: str) -> tuple[defaultdict[str, str], tuple[Example, ...]]:
    """In a section, a paragraph is one line, and the lines of a block begin with `>`."""
    parts = _parts(re.sub(_HEADING_WITH_TEXT, "\\1\n", markdown))
    sections: defaultdict[str, str] = defaultdict(str)
    for kind in _CONTINUED:
        sections[kind] = "".join(_paragraphs(part) for part in parts if part.kind == kind)
    return sections, tuple(_examples(parts))


def heading_kind(line: str) -> str:
    """Pasted text has no marks, so a heading is known by its words."""
    if len(line) <= _LONGEST_HEADING and re.search(r"[^\W\d]{2}", line):
        words = re.sub(_COPY_BUTTON, "", line.strip("#*:：【】[] \t")).strip().lower()
        for kind, wording in _HEADINGS.items():
            if re.fullmatch(f"(?:{wording}){_NUMBERING}", words):
                return kind
    return "unknown" if re.match(r"#{1,6} +\w", line) else ""


def _lines_and_blocks(markdown: str) -> Iterator[str | _Block]:
    lines = iter(markdown.split("\n"))
    for line in lines:
        opening = re.fullmatch(r" {0,3}(```+|~~~+)([^`~]*)", line)
        if not opening:
            yield line
            continue
        block = _Block(opening[2].strip(), [])
        for inner in lines:
            if inner.strip() == opening[1]:
                break
            block.lines.append(inner)
        yield block


def _parts(markdown: str) -> list[_Part]:
    parts = [_Part("story", [])]
    among_samples = is_translated = False
    for each in _lines_and_blocks(markdown):
        if isinstance(each, _Block) and (side := re.match("input|output", each.role)):
            parts += [_Part(f"sample {side[0]}", [each], _number(each.role)), _Part("other", [])]
        elif isinstance(each, str) and (kind := heading_kind(each)):
            among_samples |= kind.startswith("sample")
            is_translated |= among_samples and kind == "translation"
            if is_translated and kind in ("story", "input", "output"):
                kind = "other"
            # A story may work through an example before the input is described.
            is_described = any(part.kind in ("input", "interaction") for part in parts)
            among_samples &= is_described or kind != "input"
            if among_samples and kind in ("input", "output"):
                kind = f"sample {kind}"
            if kind == "unknown":  # a title, or a part of the section above
                kind = parts[-1].kind if parts[-1].kind in _CONTINUED else "other"
            parts.append(_Part(kind, [], _number(each)))
        else:
            parts[-1].content.append(each)
    return parts


def _paragraphs(part: _Part) -> str:
    paragraphs: list[list[str]] = []
    before, in_formula = "", False
    for each in part.content[:_MOST_LINES]:
        if isinstance(each, _Block):
            paragraphs += [[f"> {line}"] for line in each.lines]
        elif in_formula or _is_wrapped(before, each):
            paragraphs[-1].append(each.strip())
        else:
            paragraphs.append([each.strip()])
        before = each.strip() if isinstance(each, str) else ""
        opens = len(re.findall(r"\$", re.sub(r"`[^`]*`|\\\$", "", before))) % 2 == 1
        in_formula = bool(before) and in_formula != opens
    return "".join(f"{line}\n" for line in map(" ".join, paragraphs) if line.strip("> "))


def _is_wrapped(before: str, line: str) -> bool:
    if re.search(r" (?:the|and|of|an?|is|are|to)$", before) and re.match(r" *\w", line):
        return True
    if re.fullmatch(r"\$[^$]*\$", before) and line.lstrip().startswith("$"):
        return False  # a copied list has no bullets
    is_open = " " in before and re.search(r"[a-z]{2}[^.:]*$", before[-80:])
    return bool(is_open and not before.startswith(">") and re.match(r" *[a-z$`(\d]", line))


def _number(label: str) -> str:
    found = re.search(r"\d+", label)
    return found[0] if found else ""


def _examples(parts: list[_Part]) -> Iterator[Example]:
    """Inputs and outputs may alternate, or several inputs may come before their outputs."""
    sides = [part for part in parts if part.kind.startswith("sample ")]
    runs = [list(run) for _, run in groupby(sides, key=lambda part: part.kind)]
    for inputs, outputs in pairwise(runs):
        if inputs[0].kind == "sample input":
            for pair in _paired(_filled(inputs), _filled(outputs) or outputs):
                given, answer = map(_sample, pair)
                if given is not None and answer is not None:
                    yield from starmap(Example, unpacked(given, answer))


def _filled(parts: list[_Part]) -> list[_Part]:
    return [part for part in parts if _sample(part) is not None]


def _paired(inputs: list[_Part], outputs: list[_Part]) -> list[tuple[_Part, _Part]]:
    """A wrong pair blames a right program, so inputs that cannot be matched are left out."""
    answers = {part.number: part for part in outputs if part.number}
    numbers = {part.number for part in inputs if part.number}
    if len(numbers) == len(inputs) > 1 and len(answers) == len(outputs):
        return [(part, answers[part.number]) for part in inputs if part.number in answers]
    if len(inputs) in (1, len(outputs)):
        return list(zip(inputs, outputs, strict=False))
    return []


def _sample(part: _Part) -> str | None:
    """A fenced block or, in pasted text, plain lines. A remark may follow an output."""
    blocks = [each.lines for each in part.content if isinstance(each, _Block)]
    plain = [each for each in part.content if isinstance(each, str)]
    lines = blocks[0] if blocks else [each for each in plain if not re.match(_COPY_BUTTON, each)]
    text = "\n".join(line.replace("\N{NO-BREAK SPACE}", " ").rstrip() for line in lines).strip("\n")
    if not blocks and re.fullmatch(_INDENTED_BLOCK, f"{text}\n"):
        text = re.sub(r"(?m)^(?:\t| {4})", "", text)
    if not blocks and part.kind == "sample output":
        text = without_remark(text)
    return f"{text}\n" if text else "" if blocks else None
