"""Expressions and constants as Python. A statement's text enters only through `repr`."""

import re
import string
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import log10

from judge.statements.math.expressions import Expression, Name, Number, Operation, Text, Unread

# How tightly each operator binds, and how it is spelled.
_INFIX = {
    "or": (1, "or"),
    "and": (2, "and"),
    "<": (4, "<"),
    "<=": (4, "<="),
    "=": (4, "=="),
    "!=": (4, "!="),
    "∈": (4, "in"),
    "not in": (4, "not in"),
    "+": (5, "+"),
    "-": (5, "-"),
    "*": (6, "*"),
    "/": (6, "/"),
    "//": (6, "//"),
    "%": (6, "%"),
    "^": (8, "**"),
}
_ATOM = 9
_ALPHABETS = ("ascii_lowercase", "ascii_uppercase", "digits")
FROM_MATH = ("comb", "gcd", "lcm")
_CALLS = {
    **{name: f"{name}({{}})" for name in (*FROM_MATH, "Counter", "abs", "max", "min")},
    "prime": "io.is_prime({})",
    "tuple": "({})",
    "bits": "({}).bit_count()",
    "reversed": "{}[::-1]",
}
_CLOCK = '[f"{h:02}:{m:02}" for h in range(24) for m in range(60)]'
TIMES_OF_DAY = [f"{h:02}:{m:02}" for h in range(24) for m in range(60)]
_STRING = r'"(?:[^"\\]|\\.)*"|' + r"'(?:[^'\\]|\\.)*'"


@dataclass(frozen=True)
class Code(Expression):
    """A part that is Python already."""

    text: str


def spell(
    expression: Expression, leaf: Callable[[Expression], str | None], tightness: int = 0
) -> str:
    """`leaf` spells what only the caller knows. Brackets are added below `tightness`."""
    text, binding = _spelled(expression, leaf)
    return f"({text})" if binding < tightness else text


def as_text(expression: Expression) -> str:
    """For people: with the statement's own names, and whether or not it is Python."""

    def leaf(part: Expression) -> str | None:
        match part:
            case Name(family, indices):
                inner = ",".join(map(as_text, indices))
                return family + (f"_{inner}" if len(inner) == 1 else f"_{{{inner}}}" * bool(inner))
            case Operation("series", (first, last)):
                return f"{as_text(first)}, …, {as_text(last)}"
            case Operation(name, operands) if name not in (*_INFIX, "tuple", "not"):
                return f"{name}({', '.join(map(as_text, operands))})"
        return None

    try:
        return spell(expression, leaf)
    except (Unread, OverflowError):
        return "a huge number"


def without_strings(code: str) -> str:
    return re.sub(_STRING, "", code)


def imports_for(code: str) -> str:
    words = set(re.findall(r"\w+(?=[.(])", without_strings(code).replace("io.string", "")))
    from_math = ", ".join(name for name in FROM_MATH if name in words)
    lines = (
        "import string\n" if "string" in words else "",
        "from collections import Counter\n" if "Counter" in words else "",
        f"from math import {from_math}\n" if from_math else "",
    )
    return "".join(lines)


def options(words: list[str]) -> str:
    """As a string, if each is one letter."""
    firsts, seconds = ("".join(dict.fromkeys(word[at : at + 1] for word in words)) for at in (0, 1))
    if words == TIMES_OF_DAY:
        return _CLOCK
    if len(words) > 8 and seconds and words == [a + b for a in firsts for b in seconds]:
        return f"[a + b for a in {quoted(firsts)} for b in {quoted(seconds)}]"
    if any(len(word) != 1 for word in words):
        return f"[{', '.join(map(quoted, words))}]"
    parts, rest = [], firsts
    for name in _ALPHABETS:
        if set(known := getattr(string, name)) <= set(rest):
            parts.append(f"string.{name}")
            rest = "".join(letter for letter in rest if letter not in known)
    return " + ".join([*parts, quoted(rest)] if rest or not parts else parts)


def quoted(text: str) -> str:
    spelled = repr(text)
    return f'"{spelled[1:-1]}"' if spelled[0] == "'" and '"' not in text else spelled


def _spelled(expression: Expression, leaf: Callable[[Expression], str | None]) -> tuple[str, int]:
    if (known := leaf(expression)) is not None:
        return known, _ATOM
    match expression:
        case Number(value):
            return _number(value)
        case Text(text):
            return quoted(text), _ATOM
        case Code(text):
            return text, _ATOM
        case Operation("*", (Number(-1), other)):
            return "-" + spell(other, leaf, _ATOM), 7
        case Operation(operator, (first, *others)) if operator in _INFIX:
            binding, sign = _INFIX[operator]
            parts = [
                spell(first, leaf, binding + (operator == "^")),
                *(spell(each, leaf, binding + 1) for each in others),
            ]
            return f" {sign} ".join(parts), binding
        case Operation("not", (inner,)):
            return f"not {spell(inner, leaf, 3)}", 3
        case Operation("if", (when, then, otherwise)):
            parts = [spell(then, leaf, 1), spell(when, leaf, 1), spell(otherwise, leaf)]
            return "{} if {} else {}".format(*parts), 0
        case Operation(name, operands) if name in _CALLS:
            return _CALLS[name].format(", ".join(spell(each, leaf) for each in operands)), _ATOM
    raise Unread


def _number(value: Fraction) -> tuple[str, int]:
    """As a statement would write it: 2 * 10**5, or 2**30 - 1."""
    if value.denominator != 1:
        return repr(float(value)), 7
    size, sign = abs(value.numerator), "-" if value < 0 else ""
    for offset in (0, 1, -1) if size >= 99_999 else ():
        whole, tail = size + offset, {0: "", 1: " - 1", -1: " + 1"}[-offset if sign else offset]
        zeros = int(log10(whole) + 1e-9)
        if whole % 10**zeros == 0:
            factor = "" if whole == 10**zeros else f"{whole // 10**zeros} * "
            return f"{sign}{factor}10**{zeros}{tail}", 5 if tail else 6
        if whole & (whole - 1) == 0:
            return f"{sign}2**{whole.bit_length() - 1}{tail}", 5 if tail else 7
    if size > 10**100:
        raise Unread
    return (f"{sign}{size:_}" if size > 99_999 else f"{sign}{size}"), 7 if sign else _ATOM
