"""HUSTOJ's FPS: any number of problems in one XML file. Each is laid out as a data folder."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element

from judge import settings
from judge.errors import JudgeError
from judge.files import shown, write_file
from judge.model import LabelledSolution, Problem
from judge.problems.authoring import safe_id
from judge.problems.config import RULES, with_settings
from judge.problems.packages.archives import temporary_folder
from judge.problems.packages.documents import numeric, read_xml, text_of
from judge.problems.packages.pairs import read_pairs

_ENDINGS = {"c++": "cpp", "clang": "c", "clang++": "cpp", "python": "py", "python3": "py"}
_ENDINGS |= {"javascript": "js", "bash": "sh", "pascal": "pas", "c#": "cs", "ruby": "rb"}
_ENDINGS |= {"rust": "rs", "kotlin": "kt"}
_LANGUAGES = {"c++": "cpp", "clang": "c", "clang++": "cpp", "python": "python3"}
_LANGUAGES |= {"bash": "shell", "c#": "csharp"}
_UNITS = {
    "time_limit": {"": 1, "s": 1, "ms": 1 / 1000},
    "memory_limit": {"": 1, "mb": 1, "kb": 1 / 1024},
}
_REMOTE = "the real cases are on a remote judge, so these prove little"
_SECTIONS = ("description", "input", "output", "hint")


def read_fps(path: Path) -> list[Callable[[], Problem]]:
    root = read_xml(path)
    items = root.findall("item") if root.tag == "fps" else []
    return [partial(_read_item, item, path) for item in items]


def _read_item(item: Element, path: Path) -> Problem:
    title = " ".join(text_of(item.find("title")).split())
    name = safe_id(title or path.stem)
    folder = temporary_folder(path.name)
    data = folder / "data"
    _write_cases(item, "sample", data / "sample")
    _write_cases(item, "test", data)
    for role in ("spj", "tpj"):
        list(_programs(item, role, data))
    problem = read_pairs(data, name)._replace(
        title=title,
        url=text_of(item.find("url")).strip().replace("\0", ""),
        statement=_statement(item, folder / "statement.html"),
        interactor=next(_programs(item, "interactor", folder), None),
        submissions=tuple(map(LabelledSolution, _programs(item, "solution", folder / "accepted"))),
        include=_wrappers(item, folder / "include"),
        unsupported=tuple(_notes(item)),
        left_out=(_REMOTE,) if text_of(item.find("remote_oj")).strip() else (),
    )
    try:
        return with_settings(problem, _limits(item, path))
    except JudgeError as error:
        raise JudgeError(f"{error} (in '{title}')") from None


def _limits(item: Element, path: Path) -> settings.Table:
    values = {}
    for key, units in _UNITS.items():
        if (element := item.find(key)) is None or not (amount := text_of(element).strip()):
            continue
        if (unit := element.get("unit", "").strip().lower()) not in units:
            raise JudgeError(f"{shown(path)}: {key} has the unknown unit '{unit}'")
        stated = settings.checked({key: amount}, {key: numeric(settings.number(0, 1e9))}, path)
        values[key] = stated[key] * units[unit]
    return settings.checked(values, RULES, path)


def _write_cases(item: Element, kind: str, folder: Path) -> None:
    """An output goes with the input of its name or, when they have none, of its position."""
    folder.mkdir(parents=True, exist_ok=True)
    inputs, outputs = item.findall(f"{kind}_input"), item.findall(f"{kind}_output")
    if kind == "sample" and not any(text_of(each).strip() for each in inputs + outputs):
        return  # the elements are there even when the problem has no sample
    for ending, elements in (("in", inputs), ("out", outputs)):
        taken: set[str] = set()
        for position, element in enumerate(elements):
            unnamed = f"test{position}" if kind == "test" else str(position + 1)
            name = re.sub(r"[^\w\[\]+-]+", "_", element.get("name", "")[:50]) or unnamed
            while name.casefold() in taken:
                name = f"{name[:50]}_{position}"
                position += len(elements)
            taken.add(name.casefold())
            (folder / f"{name}.{ending}").write_bytes(text_of(element).encode())


def _programs(item: Element, role: str, folder: Path) -> Iterator[Path]:
    """Write out the programs that have this tag."""
    sources = [element for element in item.findall(role) if text_of(element).strip()]
    for number, element in enumerate(sources, 1):
        language = element.get("language", "C++").strip().lower()
        suffix = str(number) if role == "solution" and len(sources) > 1 else ""
        path = folder / f"{role}{suffix}.{_ENDINGS.get(language) or safe_id(language)}"
        folder.mkdir(exist_ok=True)
        path.write_bytes(text_of(element).encode())
        yield path


def _wrappers(item: Element, include: Path) -> Path | None:
    """The code that the judge puts before and after a solution."""
    for tag in ("prepend", "append"):
        for element in item.findall(tag):
            if text_of(element).strip():
                language = element.get("language", "C++").strip().lower()
                folder = include / (_LANGUAGES.get(language) or safe_id(language))
                write_file(folder / f"{tag}.txt", text_of(element), replace=True)
    return include if include.exists() else None


def _statement(item: Element, path: Path) -> Path:
    sections = ((tag, text_of(item.find(tag)).strip()) for tag in _SECTIONS)
    html = "".join(f"<h2>{tag.title()}</h2>{body}\n" for tag, body in sections if body)
    path.write_bytes(html.encode())
    return path


def _notes(item: Element) -> Iterator[str]:
    if remote := text_of(item.find("remote_oj")).strip():
        yield f"the real cases are on another judge ({remote}), not in the package"
