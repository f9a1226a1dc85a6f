"""Solutions that are functions: which grader calls them, and which files come with it."""

from collections.abc import Sequence
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.languages.hooks import hooks_for
from judge.execution.sources import SourceFiles
from judge.files import shown


def with_grader(sources: SourceFiles, graders: Sequence[Path], *, optional: bool) -> SourceFiles:
    """A whole program is left alone if the grader is `optional`, or is for another language."""
    hooks, entry = hooks_for(sources.language), sources.entry
    grader = _in_its_language(sources, graders)
    if (optional or not grader) and hooks.is_whole_program(entry):
        return sources
    if grader and (files := hooks.grader_files(grader, entry)):
        own = (file for file in sources.compiled if file.name != grader.name or file == entry)
        return sources._replace(compiled=tuple(own), grader=files)
    if optional:
        return sources
    if not grader:
        known = ", ".join(map(shown, graders))
        raise JudgeError(f"{shown(entry)}: no grader is in its language, only {known}")
    raise JudgeError(
        f"{shown(grader)}: a grader is C, C++ or Java, or Python that imports the solution; "
        f"if this is no grader, call it _{grader.name}"
    )


def unused_grader(sources: SourceFiles, graders: Sequence[Path]) -> tuple[str, ...]:
    """A warning for a whole program, since a judge that has this grader would refuse it."""
    grader = _in_its_language(sources, graders)
    if sources.grader or not grader or grader == sources.entry:
        return ()
    return (f"{sources.entry.name} is run as a whole program, without {shown(grader)}",)


def _in_its_language(sources: SourceFiles, graders: Sequence[Path]) -> Path | None:
    """A grader in C serves C++ too, as on DMOJ."""
    own = sources.language.extensions
    for endings in (own, (".c",) if ".cpp" in own else ()):
        for grader in graders:
            if grader.suffix.lower() in endings:
                return grader.absolute()
    return None
