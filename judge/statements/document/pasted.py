"""Repairing text that was copied from a browser, which loses its exponents and subscripts."""

import re
import unicodedata
from collections.abc import Callable

from judge.statements.document import katex
from judge.statements.document.pasted_samples import with_remarks_apart, with_tables_apart

_SAMPLE_HEADING = r"(?:sample|example)s?(?: input)?|输入输出样例|样例输入|输入样例"
_SAMPLE_START = rf"(?im)^[ \t]*+(?:{_SAMPLE_HEADING})[ #\d:：]*+(?:copy|复制)?$"
_SAMPLE_END = r"(?im)^[ \t【]*+(?:说明/提示|提示|数据(?:范围|规模).{0,5}|constraints)[ 】:：]*+$"
_FILE_NAMES = r"(?im)^(input|output)\s?(?:standard \1|std(?:in|out)|\w+\.\w+)$"
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ", "0123456789ijknm")
_SIGN = "≤≥<>≠=⩽⩾"
_WORDS = {"an", "am", "in", "on", "ok", "no", "is", "if", "it", "of", "or", "to", "at", "as", "us"}
_LONGEST_REPEAT = 60  # lines
_TWICE = r"(?<![^\s(])(\S{1,120}?)\1(?![^\s),.;:-])"
_NUMBER_START = r"(?<![\d.{^])(?<!\d,)"
_POWER_OF_TEN = rf"{_NUMBER_START}10([2-9]|1[0-8])(?!\d|\.\d|,\d{{3}})"
_POWERS_OF_TWO = (
    r"(?:(?<=<)|(?<=< ))2(1[0-9]|[234]\d|6[0-4])(?!\d)",
    r"(?:(?<=[≤−])|(?<=≤ ))2(3[012]|6[0-4])(?!\d)",
    rf"{_NUMBER_START}2([1-6]\d)(?=[−-]1\b)",
)
_SUBSCRIPT = r"(?<![A-Za-z])[A-Za-z]_[{\w]"
_INDEX = r"(?:\d{1,2}|\d?[ijkmnqMNQHWKT](?:[−+]\d)?)"
_INDEXED = rf"(?<![A-Za-z\d'])([A-Za-z])({_INDEX}(?:,(?:\d|[ijmnNMW])\b)?|ij)(?![A-Za-z\d'])"


def has_lost_formulas(text: str) -> bool:
    """MathJax 3 draws a formula with no text, which leaves a gap in its sentence."""
    gaps = re.findall(r"[a-z]{2} \n(?: [a-z]{2}|[.,]\s)|\(\n\)", text)
    return len(gaps) > 1 and not re.search(f"[{_SIGN}]", text.partition("Sample Input")[0])


def repaired(text: str) -> str:
    """The samples stay as they are."""
    text = with_tables_apart(katex.with_signs(re.sub(_FILE_NAMES, "", text, count=2)))
    repair = _repair_for(text)
    text = text.rstrip() + "\n \n"  # a copy loses the space that closes its last exponent
    start = re.search(_SAMPLE_START, text)
    if not start:
        return repair(text)
    end = re.compile(_SAMPLE_END).search(text, start.start())
    stop = end.start() if end else len(text)
    before, samples, after = text[: start.start()], text[start.start() : stop], text[stop:]
    return f"{repair(before)}\n{with_remarks_apart(samples)}{repair(after)}"


def _repair_for(text: str) -> Callable[[str], str]:
    """KaTeX's formulas lose nothing, so nothing has to be guessed."""
    if katex.has_doubled_formulas(text):
        return katex.with_single_formulas
    return _with_katex_scripts if katex.has_scripts(text) else _with_guessed_scripts


def _with_katex_scripts(text: str) -> str:
    """A formula may also have a line break before it."""
    return re.sub(r"(?<=[^}][ (])\n(?=\S)", "", katex.with_scripts(text))


def _with_guessed_scripts(text: str) -> str:
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda raised: f"^{{{raised[0].translate(_RAISED)}}}", text)
    text = re.sub("[₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ]+", lambda low: f"_{{{low[0].translate(_LOWERED)}}}", text)
    text = unicodedata.normalize("NFKC", text.replace("…", "\0")).replace("\0", "…")
    text = re.sub(r"=\u0338|\ue020\s*=|\u0338\s*=", "≠", text)
    text = _without_doubles(_without_stacked_repeats(text))
    text = re.sub(r"\n(?=[ ),.;]|-th)", "", text)  # a line break after each formula
    if not re.search(r"10 ?(?:\^|\*\*)", text):  # another ^ may be typed, or mean XOR
        text = _with_exponents(text)
    return with_subscripts(text)


def _without_stacked_repeats(text: str) -> str:
    """Some pages give each formula again, with a line for each of its parts."""
    lines = text.split("\n")
    kept = [[""]]
    at = 0
    while at < len(lines):
        length = _repeat_length(kept[-1][-1], lines[at : at + _LONGEST_REPEAT])
        following = lines[at + length] if at + length < len(lines) else ""
        if length and re.match(r"[ ),.;:]|-th", following):
            kept[-1].append(following)
            at += length
        else:
            kept.append([lines[at]])
        at += 1
    return "\n".join(map("".join, kept[1:]))


def _repeat_length(before: str, lines: list[str]) -> int:
    """How many of the lines spell the end of the text before them."""
    ending, repeat, length = before[-200:].replace(" ", ""), "", 0
    for count, piece in enumerate(lines, 1):
        repeat += piece
        if not piece or repeat not in ending:
            break
        if ending.endswith(repeat):
            length = count
    return length


def _without_doubles(text: str) -> str:
    """Others give it twice at once. A doubled relation shows that `nn` is doubled too."""
    is_doubled = any(re.search(f".[{_SIGN}…].", once) for once in re.findall(_TWICE, text))
    return re.sub(_TWICE, r"\1", text) if is_doubled else text


def _with_exponents(text: str) -> str:
    """105 is surely a power here. 230 is one only where a power of two is usual."""

    def power(found: re.Match[str]) -> str:
        around = text[max(0, found.start() - 3) : found.end() + 3]
        is_power = re.search(f"[{_SIGN}⋅×·*+]", around) or found[1] not in ("2", "3", "10")
        return f"10^{{{found[1]}}}" if is_power else found[0]

    text = re.sub(_POWER_OF_TEN, power, text)
    text = re.sub(rf"{_NUMBER_START}10[−-](\d{{1,2}})(?!\d)", r"10^{-\1}", text)
    for power_of_two in _POWERS_OF_TWO:
        text = re.sub(power_of_two, r"2^{\1}", text)
    return text


def with_subscripts(text: str) -> str:
    """`a1` and `ai` become indexed. `an` does only after the dots of a list."""

    def indexed(found: re.Match[str]) -> str:
        if found[0].startswith("`") or found[0] in ("HH", "MM"):
            return found[0]
        before = text[max(0, found.start() - 8) : found.start()]
        is_word = found[0].lower() in _WORDS and not re.search(r"(?:[…⋯⋮]|\.\.)[\s,<≤+]*$", before)
        return found[0] if is_word else f"{found[1]}_{{{found[2]}}}"

    return text if re.search(_SUBSCRIPT, text) else re.sub(f"`[^`\n]*`|{_INDEXED}", indexed, text)
