"""The one rule: the text to be sent is built alone, as the judge builds it.

If that fails, other builds show why, so that the user hears it in the judge's terms.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.engine.building import build_solution
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.execution.compilation import CompileError
from judge.files import read_prose, write_file
from judge.model import Target
from judge.sites import notes
from judge.sites.bundling.branches import defined_by
from judge.sites.compilers import built_in, own_compiler, own_standard, remote_build
from judge.sites.profile import USUAL_FLAGS, Profile, newer_standards, standard_title
from judge.sites.protocol import Site
from judge.sites.submitting.preflight import Outgoing

# What g++, clang, javac and rustc say of a standard that is too new, or too old, for them.
_UNKNOWN_STANDARD = (
    r"error: (unrecognized command.line option|invalid value).*-std="
    r"|release version \d+ not supported|argument for `--edition`|edition \d+ is unstable"
)


class AloneBuild(NamedTuple):
    target: Target  # a file with exactly the outgoing text, with the judge's way to build it
    name: str  # the judge's name for the language
    profile: Profile
    error: str = ""  # the compiler's words
    reason: str = ""  # ours, if it builds at home


class AloneBuilder:
    def __init__(self, session: Session, written: Target, outgoing: Outgoing, site: Site) -> None:
        self._session, self._written, self._outgoing, self._site = session, written, outgoing, site
        language = outgoing.solution.language
        self._language = (built_in(language) or language).name
        notes.prune()
        try:
            self._place_in(notes.outgoing_folder())
        except OSError:  # the cache only saves time
            self._place_in(session.scratch.folder())

    def _place_in(self, cache: Path) -> None:
        source = self._outgoing.source
        self._cache, self.file = cache, cache / source.sha256[:16] / source.name
        write_file(self.file, source.content, replace=True)

    @property
    def intact(self) -> bool:
        return self.file.is_file() and self.file.read_bytes() == self._outgoing.source.content

    def build(self, names: Sequence[str]) -> AloneBuild:
        """Under the first of the judge's `names` for the language with which it compiles."""
        choices: dict[Profile, str] = {}
        for name in names:
            choices.setdefault(self._site.profile(self._language, name), name)
        # A failed build is not cached, so we note which ones need not be tried again.
        standards = [profile.standard for profile in choices]
        note = notes.Note("standard", self._outgoing.source.sha256, standards)
        known = note.read()
        failures = []
        for profile, name in sorted(choices.items(), key=lambda choice: choice[1] != known):
            build = self._attempt(name, profile)
            if not build.error:
                note.write(name)
                return build
            failures.append(build)
        return self._explained(failures)

    def _attempt(self, name: str, profile: Profile) -> AloneBuild:
        """If the compiler here lacks the judge's standard, the user's own is the nearest."""
        if profile.standard:
            lacked = notes.Note("unknown standard", self._compiler_identity(), profile.standard)
            if not lacked.read():
                build = self._compile(name, profile)
                if not re.search(_UNKNOWN_STANDARD, build.error):
                    return build
                lacked.write(True)
        return self._compile(name, profile._replace(standard=""))

    def _compiler_identity(self) -> str:
        toolchain, language = self._session.toolchain, self._outgoing.solution.language
        try:
            [compiler] = toolchain.resolve([own_compiler(language)], language, self.file)
            return toolchain.identity(compiler, language, self.file.parent)
        except JudgeError:
            return ""

    def _compile(self, name: str, profile: Profile) -> AloneBuild:
        outgoing = self._outgoing
        remote = remote_build(outgoing.solution.language, profile, outgoing.bundle, self._cache)
        options = self._written.options._replace(local=False, remote=remote)
        target = self._written._replace(
            problem=outgoing.problem, solution=self.file, options=options
        )
        return AloneBuild(target, name, profile, self._error_of(target))

    def _error_of(self, target: Target) -> str:
        try:
            build_solution(self._session, target)
        except CompileError as error:
            return error.output
        except JudgeError:  # such as a missing compiler, which the run itself reports
            pass
        return ""

    def _explained(self, failures: list[AloneBuild]) -> AloneBuild:
        best = failures[0]
        if self._error_of(self._written):
            return best  # an ordinary mistake, for which the compiler's words are enough
        host, standard = best.profile.host, best.profile.standard
        tried = [each.profile.standard for each in failures]
        own = own_standard(self._outgoing.solution.language)
        # The user's own comes last, in case it is older: a new standard may reserve a word.
        others = (*newer_standards(self._language, standard), own) if standard else ()
        for other in dict.fromkeys(each for each in others if each and each not in tried):
            if self._compile("", best.profile._replace(standard=other)).error:
                continue
            has, needs = (standard_title(self._language, each) for each in (standard, other))
            correction = best.profile.how_to_correct(f'standards.{self._language} = "{other}"')
            if has == needs:  # only the GNU extensions differ
                has, needs = f"-std={standard}", f"-std={other}"
            where = self._first_error(best.error) or "it"
            return best._replace(reason=f"{host} has {has}; {where} needs {needs}; {correction}")
        where = self._first_error(best.error)
        return best._replace(
            reason=f"{where}{': ' * bool(where)}it compiles here, but not alone as on {host},"
            f" which has none of your {self._missing_there(best.profile)}"
        )

    def _missing_there(self, profile: Profile) -> str:
        own = defined_by(self._outgoing.solution.language.compile)
        theirs = defined_by(USUAL_FLAGS if profile.flags is None else profile.flags)
        lost = [f"-D{name}" for name in own if name not in theirs]
        return f"other files and flags{f' (such as {lost[0]})' if lost else ''}"

    def _first_error(self, output: str) -> str:
        """Its place in the user's own files. Empty if that cannot be told."""
        spot = rf"{re.escape(self.file.name)}:([0-9]+)"
        patterns = (rf"{spot}.*error", rf"error.*\n *--> .*{spot}", spot)
        found = next(filter(None, (re.search(pattern, output) for pattern in patterns)), None)
        sent, solution = self._outgoing.source.text.split("\n"), self._outgoing.solution
        if not found or not 0 < int(found[1]) <= len(sent):
            return ""
        files = (solution.path, *self._outgoing.bundle.library)
        origin = _origin(sent, int(found[1]) - 1, files)
        return solution.place(*origin) if origin else ""


def _origin(sent: list[str], index: int, files: Sequence[Path]) -> tuple[Path, int] | None:
    """The line that a line of the bundle came from: of its twins, the one in the same company."""
    nearby = {line.strip() for line in sent[max(0, index - 3) : index + 4]}
    best, origin = (0, 0), None
    for file in files:
        lines = [line.strip() for line in read_prose(file).split("\n")]
        for number, line in enumerate(lines):
            if sent[index].strip() in line:
                company = len(nearby.intersection(lines[max(0, number - 3) : number + 4]))
                if (fit := (company + 1, number == index)) > best:
                    best, origin = fit, (file, number + 1)
    return origin
