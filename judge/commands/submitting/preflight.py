"""The first half of `judge submit`: the text to be sent is built as on the judge, and judged."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.commands.solving.run import PlannedRun, exit_status, judge_all
from judge.engine.run import Plan
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import shown
from judge.model import Target
from judge.sites.bundling.branches import defined_by
from judge.sites.protocol import Site
from judge.sites.submitting.alone import AloneBuild, AloneBuilder
from judge.sites.submitting.preflight import Outgoing


class JudgingCopy(NamedTuple):
    """The runs that follow are of `copy`, which stands for the user's `solution`."""

    copy: Path
    solution: Path


class Preflight:
    def __init__(
        self, session: Session, written: Target, outgoing: Outgoing, site: Site, *, force: bool
    ) -> None:
        self._session, self._outgoing, self._site, self._force = session, outgoing, site, force
        self._solution = written.solution
        self._builder = AloneBuilder(session, written, outgoing, site)
        session.emit(JudgingCopy(self._builder.file, written.solution))

    def check(self, names: Sequence[str]) -> int:
        """0 to go on, else the exit status. `names` are the judge's for the language."""
        emit = self._session.emit
        self.build = self._builder.build(names)
        status = self._judge(self.build)
        if not self._builder.intact:
            raise JudgeError(
                f"{shown(self._solution)} changed while it was being checked; not sent"
            )
        reasons = [*self._outgoing.objections, *self._reasons(self.build, failed=bool(status))]
        for reason in reasons:
            emit(Notice(f"{shown(self._solution)}: {reason}", "error"))
        if not (status or reasons):
            return 0
        if self._force:
            emit(Notice("a check failed; going on because of --force", "warning"))
            return 0
        emit(Notice("Not sent, because a check failed; --force sends it anyway.", "error"))
        return status or 1

    def choose(self, offered: Sequence[str]) -> str:
        """Only now has the judge said which standards this problem allows."""
        checked, language = self.build.name, self._outgoing.source.language
        profile = self._site.profile(language, checked)
        alike = [name for name in offered if self._site.profile(language, name) == profile]
        if alike:
            return checked if checked in alike else alike[0]
        self._session.emit(Notice(f"The problem does not allow {checked}, so it is checked again."))
        if self.check(offered):
            raise JudgeError(f"it fails as {self.build.name}")
        return self.build.name

    def _judge(self, build: AloneBuild) -> int:
        planned = PlannedRun(build.target, Plan(build.target.problem.cases))
        try:
            return exit_status(judge_all(self._session, [planned]))
        except JudgeError as error:  # a full disk, say
            if not self._force:
                raise JudgeError(f"{error}\nNot sent; --force sends it unchecked.") from None
            self._session.emit(Notice(str(error), "warning"))
            return 2

    def _reasons(self, build: AloneBuild, *, failed: bool) -> list[str]:
        if build.reason:
            return [build.reason]
        flags, solution = build.profile.flags, self._outgoing.solution
        unset = flags is not None and "ONLINE_JUDGE" not in defined_by(flags)
        asks = "ONLINE_JUDGE" in defined_by(solution.language.compile)
        if failed and unset and asks and "ONLINE_JUDGE" in self._outgoing.source.text:
            correction = build.profile.how_to_correct('flags = "-O2 -DONLINE_JUDGE"')
            return [f"{build.profile.host} does not define ONLINE_JUDGE; {correction}"]
        return []
