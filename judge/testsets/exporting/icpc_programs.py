"""The validators of an exported package, made to speak the ICPC protocol."""

import json
import posixpath
import shlex
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from judge.checking.other_protocols import REJECTION
from judge.checking.protocols import PROTOCOLS
from judge.engine.short_helpers import short_helper
from judge.errors import JudgeError
from judge.execution.languages.hooks import hooks_for
from judge.execution.languages.table import SCRIPTED, Language, program_files
from judge.execution.program import fill
from judge.execution.sources import find_sources
from judge.files import read_prose, shown
from judge.model import BuildOptions, Problem
from judge.problems.packages.headers import local_headers
from judge.testsets.exporting.dialects import DRAFT, Dialect
from judge.testsets.exporting.entries import Entry, copied, numbers, portable, text_entry
from judge.testsets.exporting.short import reader_entries, script_name, short_entries

_SHIPPED = Path(__file__).with_name("shipped")
_HERE = "{here}"  # the validator's own folder, which is known only when it runs
_VALID = 42


class _Wrapped(NamedTuple):
    """A program in a folder of its own, with the commands for it."""

    entries: list[Entry]
    build: str  # a line for the shell
    run: tuple[str, ...]


def program_entries(folder: str, source: Path) -> Iterator[Entry]:
    """The program's files, with the headers that it takes from beside it."""
    base = source if source.is_dir() else source.parent
    files = program_files(source) if source.is_dir() else [source, *local_headers(source)]
    for file in files:
        if ".." in (name := file.relative_to(base)).parts:
            raise JudgeError(f"{shown(source)}: to export it, put {shown(file)} beside it")
        entry = copied(f"{folder}/{name.as_posix()}", file)
        yield entry._replace(executable=True) if str(name) in ("build", "run") else entry


def output_validator(
    problem: Problem, languages: Mapping[str, Language], dialect: Dialect
) -> Iterable[Entry]:
    entries = _output_validator(problem, languages, dialect)
    return entries if dialect is DRAFT else _without_folders(problem, entries, dialect)


def _without_folders(problem: Problem, entries: Iterable[Entry], dialect: Dialect) -> list[Entry]:
    """DOMjudge flattens them, and BAPCtools refuses them. Two programs may share testlib.h."""
    found: dict[str, Entry] = {}
    for entry in entries:
        entry = entry._replace(content=[b"".join(entry.content)])
        name = entry.name.removeprefix(f"{dialect.validator_folder}/")
        if "/" in name or found.setdefault(name, entry) != entry:
            raise JudgeError(
                f"{problem.id}: all the files of its checker must fit in one folder, "
                f"so {name} needs another name or place"
            )
    return list(found.values())


def _output_validator(
    problem: Problem, languages: Mapping[str, Language], dialect: Dialect
) -> Iterator[Entry]:
    folder = dialect.validator_folder
    roles = {"interactor": problem.interactor, "checker": problem.checker}
    sources = {role: source for role, source in roles.items() if source}
    if not sources:
        if problem.comparison.mode == "lines":  # the default validator would ignore the lines
            yield copied(f"{folder}/compare_lines.py", _SHIPPED / "compare_lines.py")
        return
    short = {role: short_helper(source, role) for role, source in sources.items()}
    protocol_name = "testlib" if any(short.values()) else problem.checker_protocol
    if protocol_name == "icpc":
        if len(sources) > 1:
            raise JudgeError(f"{problem.id}: the ICPC format has no checker beside an interactor")
        yield from program_entries(folder, *sources.values())
        return
    protocol = PROTOCOLS[protocol_name]
    verdicts = {code: protocol.verdicts.get(code, protocol.otherwise) for code in range(1, 256)}
    plan: dict[str, object] = {"rejections": [code for code in verdicts if verdicts[code] != "JE"]}
    plan["rejection_in_words"] = REJECTION
    builds = []
    for role, source in sources.items():
        place = role if dialect is DRAFT else "."
        if helper := short[role]:
            entries = short_entries(
                posixpath.normpath(f"{folder}/{place}"), helper, problem.description
            )
            wrapped = _Wrapped(
                list(entries), "", ("python3", "-B", f"{_HERE}/{place}/{script_name(helper)}")
            )
        else:
            wrapped = _wrapped(folder, place, source, languages)
        yield from wrapped.entries
        builds.append(wrapped.build)
        plan[role] = [*wrapped.run, *getattr(protocol, role)]
    yield text_entry(f"{folder}/adapt.json", json.dumps(plan) + "\n")
    yield copied(f"{folder}/adapt.py", _SHIPPED / "adapt.py")
    yield from _scripts(folder, builds, 'exec python3 "$here/adapt.py" "$@"')


def input_validators(problem: Problem, languages: Mapping[str, Language]) -> Iterator[Entry]:
    if problem.description:
        yield from _description_validator("input_validators/description", problem.description)
    for number, validator in zip(numbers(problem.validators), problem.validators, strict=True):
        folder = f"input_validators/{number}-{portable(validator.source.stem)}"
        if validator.source.suffix == ".ctd":  # it is known only as a single file
            yield copied(f"{folder}.ctd", validator.source)
            continue
        if validator.valid_exit_code == _VALID:
            yield from program_entries(folder, validator.source)
            continue
        wrapped = _wrapped(folder, "validator", validator.source, languages)
        yield from wrapped.entries
        command = shlex.join(wrapped.run).replace(_HERE, "'\"$here\"'")
        yield from _scripts(folder, [wrapped.build], f'{command} "$@" && exit 42\nexit 43')


def _description_validator(folder: str, description: Path) -> Iterator[Entry]:
    yield text_entry(f"{folder}/input.py", read_prose(description))
    yield copied(f"{folder}/validate.py", _SHIPPED / "validate.py")
    yield from reader_entries(f"{folder}/")
    yield from _scripts(folder, [], 'exec python3 -B "$here/validate.py"')


def _wrapped(folder: str, place: str, source: Path, languages: Mapping[str, Language]) -> _Wrapped:
    """`place` is the folder within `folder` that gets its files."""
    sources = find_sources(source, languages, None)
    language, base = sources.language, source if source.is_dir() else source.parent
    entries = list(program_entries(posixpath.normpath(f"{folder}/{place}"), source))
    if language is SCRIPTED:
        build = f"(cd {place} && ./build)" if (source / "build").exists() else ""
        return _Wrapped(entries, build, (f"{_HERE}/{place}/run",))
    language = hooks_for(language).configured(language, sources.entry, BuildOptions())

    def filled(template: tuple[str, ...], home: str) -> tuple[str, ...]:
        values = {
            "source": f"{home}/{sources.entry.relative_to(base).as_posix()}",
            "binary": f"{home}/{portable(source.stem)}-program",
            "build": home,
            "main": sources.entry.stem,
            "no_site": "",
            "memory": "1024",
            "stack": "8000",
        }
        files = [f"{home}/{file.relative_to(base).as_posix()}" for file in sources.compiled]
        parts = (files if word == "{sources}" else fill([word], values) for word in template)
        return tuple(word for part in parts for word in part)

    compile = filled(language.compile, place) if language.has_products else ()
    return _Wrapped(entries, shlex.join(compile), filled(language.run, f"{_HERE}/{place}"))


def _scripts(folder: str, builds: list[str], run: str) -> Iterator[Entry]:
    build = "\n".join(["#!/bin/sh", "set -e", *filter(None, builds), ""])
    yield text_entry(f"{folder}/build", build, executable=True)
    yield text_entry(f"{folder}/run", f'#!/bin/sh\nhere=$(dirname "$0")\n{run}\n', executable=True)
