"""`A string of length n`, where the input does not hold n: then n is only a name for |s|."""

import re

_STRING = r"(?P<noun>string|pattern|word)(?: \$?(?P<name>[A-Za-z])\$?(?=[ ,]))?,? "
_OF_LENGTH = r"(?:of length|(?:containing|consisting of|of)(?= \S+ (?:character|letter|bit)s))"
_PHRASE = rf"{_STRING}{_OF_LENGTH} \$?(?P<length>[b-zB-Z])\b\$?(?![-+−_^])"
_SPELLED_OUT = (
    r"(?:sequence of characters|string)(?: without spaces)? \$(?P<name>[a-z])_\{?1\}?[, ]*"
    r"(?P=name)_[^$]{3,20}(?P=name)_\{?(?P<length>[a-z])\}?\$"
)
_SEARCHED = 3000  # characters
_SPARE_NAMES = "stuvw"


def with_implied_lengths(given: str, constraints: str) -> tuple[str, str]:
    """The input section and the constraints, with `|s|` in the place of such a name."""
    given = re.sub(_SPELLED_OUT, _as_named_string, given[:_SEARCHED]) + given[_SEARCHED:]
    for spare in _SPARE_NAMES:
        found = next(filter(_is_implied, re.finditer(_PHRASE, given[:_SEARCHED])), None)
        if found is None:
            break
        if not found["name"] and re.search(_alone(spare), given + constraints):
            continue
        name = found["name"] or spare
        joint = "" if "length" in found[0] else " consisting of"
        given = f"{given[: found.start()]}string ${name}${joint}{given[found.end() :]}"
        given, constraints = (
            re.sub(_alone(found["length"]), f"|{name}|", text) for text in (given, constraints)
        )
    return given, constraints


def _as_named_string(found: re.Match[str]) -> str:
    """`s_1 s_2 … s_n` is a string s of length n."""
    return f"string ${found['name']}$ of length ${found['length']}$"


def _is_implied(phrase: re.Match[str]) -> bool:
    name = _alone(phrase["length"])
    is_read_later = re.search(rf"(?:integer|number)s? \$?{name}", phrase.string[phrase.end() :])
    return not (re.search(f"(?i){name}", phrase.string[: phrase.start()]) or is_read_later)


def _alone(letter: str) -> str:
    return rf"(?<![A-Za-z\\'’|]){letter}(?![A-Za-z_'’|])"
