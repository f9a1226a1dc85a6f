"""Statements that are kept as data or as a template, put together as Markdown."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

_LUOGU_DATA = r'<script id="lentille-context"[^<>]{0,99}>([^<]*(?:<(?!/script)[^<]*)*+)</script>'
_LUOGU_OLD_DATA = r'_feInjection = JSON\.parse\(decodeURIComponent\("([^"]*)"'
_LUOGU_FIELDS = {
    "Statement": ("description",),
    "Input": ("formatI", "inputFormat"),
    "Output": ("formatO", "outputFormat"),
    "提示": ("hint",),
}


def from_luogu_page(html: str) -> str | None:
    """Its scripts draw the page from JSON. None if the page has no such problem."""
    try:
        if found := re.search(_LUOGU_DATA, html[max(0, html.find('<script id="lentille')) :]):
            return "\n\n".join(_luogu_parts(json.loads(found[1])["data"]["problem"]))
        if found := re.search(_LUOGU_OLD_DATA, html):
            data = json.loads(unquote(found[1]))
            return "\n\n".join(_luogu_parts(data["currentData"]["problem"]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    return None


def _luogu_parts(problem: dict[str, Any]) -> Iterator[str]:
    if limits := problem.get("limits"):
        yield f"Time limit: {max(limits['time'])} ms. Memory limit: {max(limits['memory'])} KB."
    content = problem.get("contenu") or problem.get("content") or problem
    for heading, keys in _LUOGU_FIELDS.items():
        yield f"## {heading}"
        yield from (content[key] for key in keys if content.get(key))
    for given, answer in problem.get("samples") or ():
        yield f"```input\n{given}\n```\n```output\n{answer}\n```"


def from_library_checker(task: str, parameters: Mapping[str, object]) -> str:
    """`parameters` are the `params` of the info.toml beside a task.md."""
    kept, language = [], "end"
    for place, part in enumerate(re.split(r"@\{lang\.(\w+)\}", task)):
        if place % 2:
            language = part
        elif language in ("en", "end"):
            kept.append(part)
    text = re.sub(r"@\{keyword\.(\w+)\}", lambda word: word[1].title(), "".join(kept))
    text = re.sub(r"@\{param\.(\w+)\}", lambda name: str(parameters.get(name[1], "?")), text)
    return re.sub(r"@\{example\.\w+\}", "## Example", text)
