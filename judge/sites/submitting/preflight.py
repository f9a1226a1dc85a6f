"""From a solution file to the one file that a judge gets, with the reasons not to send it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.engine.session import Session
from judge.errors import JudgeError
from judge.execution.graders import with_grader
from judge.execution.languages.hooks import hooks_for
from judge.execution.languages.java_names import find_main_class, public_class, rename_main_class
from judge.execution.languages.table import Language
from judge.execution.sources import SourceFiles, UnknownLanguage, find_sources
from judge.files import read_prose, shown
from judge.model import Problem, Target
from judge.sites.bundling.choosing import bundler_for
from judge.sites.bundling.parts import Bundle, Solution, Trim
from judge.sites.bundling.python import python_text
from judge.sites.compilers import built_in
from judge.sites.messages import Account, Source
from judge.sites.profile import Profile
from judge.sites.protocol import Site


class Outgoing(NamedTuple):
    source: Source
    problem: Problem  # under the rules that the judge applies
    solution: Solution  # what it was made from
    bundle: Bundle
    objections: tuple[str, ...]


def prepare_outgoing(
    session: Session, target: Target, site: Site | None, account: Account | None
) -> Outgoing:
    """With no site, it is for any judge. The library is trimmed only as far as it must be."""
    path = target.solution
    if path.is_dir():
        raise JudgeError(f"{shown(path)}: a submission is one file, not a folder")
    language = _own_language(session, target)
    plain = (built_in(language) or language).name
    common = "csharp" if plain == "mono" else plain
    name = language.name if site and language.name in site.settings.languages else common
    profile = site.profile(plain) if site else Profile()
    base = target.workspace or path.absolute().parent
    text = python_text(path) if language.is_python else read_prose(path)
    session.admit(target)
    file = path.absolute()  # in the sandbox, bundling sees only what a build may see
    sources = SourceFiles(language, file, (file,), (file,))
    if graders := target.problem.graders:
        sources = with_grader(sources, graders, optional=target.problem.grader_optional)
        profile = profile._replace(provides=profile.provides | _names_of(sources))
    toolchain = session.toolchain.for_building(sources)
    unbundled: tuple[str, ...] = ()
    for trim in Trim:
        solution = Solution(path, text, language, base, toolchain, profile, trim)
        bundle = _bundled(solution, plain)
        toolchain.require_visible((*bundle.library, *bundle.provided))
        unbundled = unbundled if trim else bundle.objections  # trimming renumbers the lines
        source, problem = Source(target.problem.id, "", bundle.text, name), target.problem
        if site:
            source = source if sources.grader else _with_class_name(source, site)
            source, problem = site.adapt(source, problem, account)
        # A browser sends two bytes for the end of each line.
        size = len(source.content) + source.text.count("\n")
        if not bundle.library or size <= (profile.size_limit or size):
            break
    outgoing = Outgoing(_named(source, path), problem, solution, bundle, ())
    return outgoing._replace(objections=(*_objections(outgoing, site), *unbundled))


def _names_of(sources: SourceFiles) -> set[str]:
    """The judge has the grader and the task's other files, so none of them is sent."""
    tops = (file.relative_to(sources.grader[0].parent).parts[0] for file in sources.grader)
    return {top.removesuffix(".py") for top in tops}


def _bundled(solution: Solution, language: str) -> Bundle:
    try:
        return bundler_for(language)(solution)
    except UnknownLanguage as error:  # --force may still send it as it is
        cause = str(error).removeprefix(f"{shown(solution.path)}: ")
        return Bundle(solution.text, objections=(f"its library cannot be looked for: {cause}",))


def _own_language(session: Session, target: Target) -> Language:
    """As `judge run` builds it, but with neither --debug nor --local."""
    table, options = session.builder.languages(target.workspace), target.options
    name = options.language or ("pypy" if "pypy" in options.interpreter else "")
    language = find_sources(target.solution, table, table.get(name)).language
    options = options._replace(debug=False, local=False)
    return hooks_for(language).configured(language, target.solution.absolute(), options)


def _with_class_name(source: Source, site: Site) -> Source:
    name = site.java_class if site.settings.java_class is None else site.settings.java_class
    if source.language != "java" or not name:
        return source
    return source._replace(text=rename_main_class(source.text, name))


def _named(source: Source, path: Path) -> Source:
    """Judges refuse odd file names, and those for the JVM have a meaning."""
    stem = path.stem if re.fullmatch(r"[A-Za-z]\w*", path.stem, re.ASCII) else "main"
    entry = ""
    if source.language == "kotlin":
        entry = f"{stem[0].upper()}{stem[1:]}Kt"
    elif source.language == "java" and (main := find_main_class(source.text)):
        entry = main.name
        public, written = public_class(path), find_main_class(read_prose(path))
        stem = public if public and written and public != written.name else main.name
    elif source.language == "java":  # a class for a grader to call
        entry = stem = public_class(path) or stem
    return source._replace(name=stem + path.suffix, main_class=entry)


def _objections(outgoing: Outgoing, site: Site | None) -> Iterator[str]:
    source, solution = outgoing.source, outgoing.solution
    if not source.text.strip():
        yield "it is empty"
    if site and not site.names_for(source.language):
        offered = ", ".join(sorted({*(site.languages or ()), *site.settings.languages}))
        yield f"{site.address.host} does not offer {source.language}; it has {offered}"
    limit = solution.profile.size_limit
    if limit and len(source.content) > limit:
        even = ", even without the library's comments" if solution.trim else ""
        yield f"it is {len(source.content):,} bytes{even}, and the judge takes {limit:,}"
