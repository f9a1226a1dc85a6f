"""Reading a package's YAML and XML within limits, however they were saved."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from judge import settings
from judge.errors import JudgeError
from judge.files import READING_GUARD, clean_chunks, decode_text, legacy_encoding, read_prose, shown
from judge.model import MIB
from judge.settings import KeyRule, Table

YAML_BYTES = MIB
YAML_VALUES = 100_000
XML_BYTES = 256 * MIB
XML_ELEMENTS = 500_000

_NULLS = ("", "~", "null", "Null", "NULL")
_DECLARATION = re.compile(r"\A\s*<\?xml\b[^>]*>")
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w-]+)""")
# XML forbids control characters, yet exports have them in their data: they pass in disguise.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_DISGUISED = re.compile("[\U0010ff00-\U0010ff1f]")
_DISGUISE = 0x10FF00


def read_yaml(path: Path, constants: Mapping[str, str] | None = None) -> Table:
    """Every scalar stays text, so `010`, `1e-6` and `No` mean what was typed. Nulls are dropped."""
    if not path.is_file():
        return {}
    import yaml

    content = with_constants(read_prose(path, YAML_BYTES), constants or {})
    try:
        document = _pruned(
            yaml.load(content.expandtabs(4), yaml.BaseLoader) or {}, iter(range(YAML_VALUES))
        )
    except yaml.MarkedYAMLError as error:
        line = f" line {error.problem_mark.line + 1}:" if error.problem_mark else ""
        hint = "; indent with spaces, not tabs" if "\n\t" in content else ""
        raise JudgeError(f"{shown(path)}:{line} not valid YAML: {error.problem}{hint}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise JudgeError(f"{shown(path)}: not valid YAML: {str(error).splitlines()[0]}") from None
    except RecursionError:
        limit = f"nested too deeply, or over the limit of {YAML_VALUES:,} values"
        raise JudgeError(f"{shown(path)}: {limit}") from None
    if not isinstance(document, dict):
        raise JudgeError(f"{shown(path)}: must be made of lines such as `key: value`")
    return document


def with_constants(content: str, constants: Mapping[str, str]) -> str:
    return re.sub(r"\{\{([\w.]+)\}\}", lambda match: constants.get(match[1], match[0]), content)


def known(table: Table, rules: Mapping[str, KeyRule], path: Path, notes: list[str]) -> Table:
    """The checked values of the keys that have a rule. Each other key gets a note."""
    notes += [f"'{key}' in {path.name} is ignored" for key in table if key not in rules]
    return settings.checked({key: table[key] for key in table if key in rules}, rules, path)


def anything(value: object) -> object:
    return value


def mapping(value: object) -> Table:
    if not isinstance(value, dict):
        raise ValueError("a set of `key: value` lines")
    return value


def numeric(rule: KeyRule) -> KeyRule:
    """A rule for numbers, applied to their text."""

    def convert(value: Any) -> Any:
        with suppress(TypeError, ValueError):
            value = float(value)
        return rule(value)

    return convert


def read_xml(path: Path) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    READING_GUARD.get()(path)
    if path.stat().st_size > XML_BYTES:
        raise JudgeError(f"{shown(path)}: larger than the limit of {XML_BYTES // MIB} MiB")
    content = _decoded(path)
    content = _DECLARATION.sub(lambda match: "\n" * match[0].count("\n"), content, count=1)
    content = _CONTROLS.sub(lambda match: chr(_DISGUISE + ord(match[0])), content)
    parser = DefusedXMLParser(target=_BoundedBuilder(path))
    try:
        parser.feed(content)
        root: Element = parser.close()
    except ParseError as error:
        raise JudgeError(f"{shown(path)}: not valid XML: {error}") from None
    except DefusedXmlException:
        raise JudgeError(f"{shown(path)}: declares XML entities, which are refused") from None
    return root


def text_of(element: Element | None) -> str:
    content = "" if element is None else "".join(element.itertext())
    return _DISGUISED.sub(lambda match: chr(ord(match[0]) - _DISGUISE), content)


class _BoundedBuilder(TreeBuilder):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._elements = 0

    def start(self, tag: Any, attrs: dict[Any, Any]) -> Element:
        self._elements += 1
        if self._elements > XML_ELEMENTS:
            raise JudgeError(f"{shown(self._path)}: over the limit of {XML_ELEMENTS:,} elements")
        return super().start(tag, attrs)


def _decoded(path: Path) -> str:
    """A declaration is believed last: an editor that saves as UTF-8 leaves it as it was, and
    files labelled GB2312 use characters of its superset.
    """
    content = b"".join(clean_chunks(path))
    declared = match[1].decode() if (match := _ENCODING.match(content)) else "utf-8"
    if declared.lower().startswith("gb") or not legacy_encoding(content):
        return decode_text(content)
    try:
        return content.decode(declared)
    except (UnicodeError, LookupError):
        raise JudgeError(f"{shown(path)}: not {declared} text; save it as UTF-8") from None


def _pruned(value: object, budget: Iterator[int]) -> object:
    """A few lines of aliases can stand for billions of values, so they are counted."""
    if next(budget, None) is None:
        raise RecursionError
    if isinstance(value, dict):
        return {key: _pruned(item, budget) for key, item in value.items() if item not in _NULLS}
    if isinstance(value, list):
        return [_pruned(item, budget) for item in value]
    if isinstance(value, str):
        value.encode()  # refuses the lone surrogates that an escape can spell
    return value
