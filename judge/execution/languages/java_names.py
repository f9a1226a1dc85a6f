"""The names of Java classes, which the compiler, the JVM and online judges all insist on."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.files import read_prose

_NOT_CODE = r'//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\''
_MAIN = r"\bvoid\s+main\s*\("
_LANDMARK = rf"\b(?:class|interface|enum|record)\s+([\w$]+)|({_MAIN})|[{{}}]"
_PUBLIC_TYPE = r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)"


class MainClass(NamedTuple):
    name: str
    body: int  # the offset just past its opening brace


def find_main_class(text: str) -> MainClass | None:
    depth, name, body = 0, "", 0
    for found in re.finditer(_LANDMARK, _code_only(text)):
        if found[0] in "{}":
            body = found.end() if depth == 0 else body
            depth += 1 if found[0] == "{" else -1
        elif found[1] and depth == 0:
            name = found[1]
        elif found[2] and depth == 1 and name:
            return MainClass(name, body)
    return None


def rename_main_class(text: str, name: str) -> str:
    if main := find_main_class(text):
        uses = re.finditer(rf"(?<![\w$.]){re.escape(main.name)}(?![\w$])", _code_only(text))
        for use in reversed(list(uses)):
            text = text[: use.start()] + name + text[use.end() :]
    return text


def is_compact(source: Path) -> bool:
    """Since Java 25, `main` may stand outside any class. The file's name then names the class."""
    return _at_top_level(_MAIN, source) is not None


def public_class(source: Path) -> str | None:
    """javac wants the file to be named after it."""
    found = _at_top_level(_PUBLIC_TYPE, source)
    return found[1] if found else None


def _at_top_level(pattern: str, source: Path) -> re.Match[str] | None:
    code = _code_only(read_prose(source))
    for match in re.finditer(pattern, code):
        if code.count("{", 0, match.start()) == code.count("}", 0, match.start()):
            return match
    return None


def _code_only(text: str) -> str:
    """Comments and literals blanked out, with every offset kept."""
    return re.sub(_NOT_CODE, lambda found: " " * len(found[0]), text)
