"""The first stage: any form of a statement becomes its sections, its samples and its limits."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from judge.errors import JudgeError
from judge.model import MIB
from judge.problems import markup
from judge.statements.document import pasted, templates
from judge.statements.document.sections import Example, split_sections
from judge.statements.document.subtasks import without_subtasks

__all__ = ["LARGEST", "Example", "Statement", "read_statement"]

LARGEST = 8 * MIB  # a saved page, with its scripts
LONGEST_TEXT = 300_000  # characters, once the markup is gone
MOST_TAGS = 100_000
MOST_BLOCKS = 8_000  # the HTML parser is quadratic in their depth
MOST_HUGE_POWERS = 24  # each may take a good part of a second to compute

_HUGE_POWER = r"\^ ?[{(]? ?(?:\d{4}|\d{1,3} ?(?:\^|\*|\\cdot|\\times)[ \d{]{2})|[)}]\^\{?\d{2}"
# A limit is a label with a value, or is said to be this problem's. A story has limits of its own.
_LABEL_START = r"(?:^|[/|,.;:，：；]|\d[$ ]?[a-z秒]+ |\bcpu |总|[\u4e00-\u9fff] )[^\w\n]{0,9}"
_AMOUNT = r"(\d{1,9}(?:\.\d{1,3})?)[$ ]{0,3}"
_LIMIT = (
    rf"(?im)(?:{_LABEL_START}NAME(?: per test(?: case)?)?"
    rf"|NAME (?:for|in|of) this (?:problem|task) is)\W{{0,20}}?{_AMOUNT}"
)
_TIME = _LIMIT.replace("NAME", "(?:time limit|时间限制)") + "(ms|milli|毫秒|s|秒)"
_MEMORY = _LIMIT.replace("NAME", "(?:memory limit|内存限制|空间限制)") + "(k|m|g)"
_SECONDS = {"ms": 0.001, "milli": 0.001, "毫秒": 0.001, "s": 1, "秒": 1}
_MEBIBYTES = {"k": 1 / 1024, "m": 1, "g": 1024}
_TOUCHING_FORMULAS = r"(?<=[A-Za-z\d}])\$\$(?=(_)|[\\A-Za-z][^$\n]{0,30}\$)"  # as in $a$$b$
_MARKDOWN = r"(?im)^(?:```|~~~|#{1,4} \W{0,3}(?:input|output|constraint|desc|problem|输入|题目))"
_FORMULA = r"\$[^$\n]{0,99}(?:\\le|[≤^_])|\$[A-Za-z]\$"
_BLOCK_TAG = r"(?i)<(?:div|section|[oud]l|blockquote|center|table)\b"
_TEX = r"\\(?:(?:sub)?section|begin\{(?:Input|problem)|problemname|InputFile)"
_JUDGES = {  # the ICPC format and Kattis; Polygon
    "icpc": r"\\problemname\b|\\begin\{Input\}|CPU Time limit|<table class=.sample\b",
    "tokens": r"\\begin\{problem\}|\\InputFile",
}


class Statement(NamedTuple):
    """Each section is Markdown. Outside `markdown`, a paragraph is one line."""

    markdown: str
    story: str = ""
    input: str = ""
    constraints: str = ""
    hints: str = ""  # where Chinese judges keep the constraints, among other remarks
    notes: str = ""
    output: str = ""
    interaction: str = ""
    examples: tuple[Example, ...] = ()
    seconds: float | None = None
    memory_mib: float | None = None
    compare: str = ""  # how its judge compares outputs, if the form of the statement shows that

    @property
    def has_sections(self) -> bool:
        """A title, a story or a login page has none."""
        return bool(self.input or self.interaction or self.examples)


def read_statement(
    text: str, name: str, parameters: Mapping[str, object] | None = None
) -> Statement:
    """`name` is for messages. `parameters` fill in a Library Checker template."""
    if len(text) > LARGEST:
        raise JudgeError(f"{name}: too large for a statement; the limit is {LARGEST // MIB} MiB")
    if text.count("<") > MOST_TAGS or len(re.findall(_BLOCK_TAG, text)) > MOST_BLOCKS:
        raise JudgeError(f"{name}: too many tags for a statement; paste its text into a file")
    if "\0" in text or text.startswith("%PDF"):
        raise JudgeError(f"{name}: not text; paste the statement's text into a file")
    text = text.encode(errors="replace").decode().removeprefix("\ufeff").replace("\r\n", "\n")
    markdown = _as_markdown(text, name, parameters or {})
    if len(re.findall(_HUGE_POWER, markdown)) > MOST_HUGE_POWERS:
        raise JudgeError(f"{name}: too many huge powers for a statement")
    sections, examples = split_sections(markdown)
    if "$" not in markdown:
        for kind, section in sections.items():
            sections[kind] = _with_typed_formulas(section)
    for kind in ("input", "constraints", "hints"):
        sections[kind] = without_subtasks(sections[kind])
    return Statement(
        markdown,
        story=sections["story"],
        input=sections["input"],
        constraints=sections["constraints"],
        hints=sections["hints"],
        notes=sections["notes"],
        output=sections["output"],
        interaction=sections["interaction"],
        examples=examples,
        seconds=_limit(_TIME, _SECONDS, markdown),
        memory_mib=_limit(_MEMORY, _MEBIBYTES, markdown),
        compare=next((mode for mode, mark in _JUDGES.items() if re.search(mark, text)), ""),
    )


def _as_markdown(text: str, name: str, parameters: Mapping[str, object]) -> str:
    if luogu := templates.from_luogu_page(text):
        return _require_short(luogu, name).replace("\r\n", "\n")
    text = re.sub(_TOUCHING_FORMULAS, lambda found: "" if found[1] else " ", text)
    is_markdown = re.search(_MARKDOWN, text)
    is_page = re.search(r"(?i)<(?:html|body)[ >]", text)
    if is_page or (not is_markdown and re.search(r"</(?:p|div|dd)>", text)):
        return _require_short(markup.from_html(text), name)
    _require_short(text, name)
    if "@{keyword." in text:
        return templates.from_library_checker(text, parameters)
    if re.search(_TEX, text):
        return _unwrapped(markup.from_tex(text))
    if re.search(_FORMULA, text):
        return markup.without_inline_html(text)
    if is_markdown:
        return _with_quoted_formulas(markup.without_inline_html(text))
    if pasted.has_lost_formulas(text):
        raise JudgeError(
            f"{name}: its formulas were lost when it was copied; "
            "save the page from your browser, and give that file"
        )
    return pasted.repaired(text)


def _unwrapped(markdown: str) -> str:
    """In LaTeX, a line break within a paragraph is only a space."""
    parts = re.split(r"(?ms)(^```.*?^```$)", markdown)
    parts[::2] = (
        re.sub(r"(?m)^((?!#).*[^\\\n])\n(?=[^-#\n])", r"\1 ", each) for each in parts[::2]
    )
    return "".join(parts)


def _with_typed_formulas(section: str) -> str:
    """A setter who has no formulas types `a[i]` or `ai`, and `10**5`."""
    section = re.sub(r"(?<=\d)\*\*(?=\d)", "^", pasted.with_subscripts(section))
    return re.sub(r"(?<![A-Za-z])([A-Za-z])\[([a-zN1-9])\](?!\[)", r"\1_{\2}", section)


def _with_quoted_formulas(markdown: str) -> str:
    """Markdown that has no formulas puts its names and bounds in code quotes."""
    bounds = " ".join(re.findall(r"`([^`]{1,99}(?:<=|≤)[^`]{1,99})`", markdown))
    names = re.findall(r"(?:integer|number|count|position)s? `([A-Za-z])`", markdown)
    names += re.findall(r"\b[A-Za-z]\b", bounds) + re.findall(r"letter `([a-z])`,", markdown)

    def formula(quote: re.Match[str]) -> str:
        is_formula = quote[1] in names or re.search(r"\w ?(?:<=|≤) ?\w|^[A-Za-z]_", quote[1])
        return f"${quote[1]}$" if is_formula else quote[0]

    return re.sub(r"(?<!`)`([^`]{1,200})`(?!`)", formula, markdown)


def _require_short(text: str, name: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise JudgeError(f"{name}: too long for a statement; the limit is {LONGEST_TEXT:,} letters")
    return text


def _limit(wording: str, units: Mapping[str, float], markdown: str) -> float | None:
    found = re.search(wording, re.sub(r"[^\S\n]+", " ", markdown))
    amount = float(found[1]) * units.get(found[2].lower(), 0) if found else 0
    return amount or None
