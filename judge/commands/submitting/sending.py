"""The second half of `judge submit`: send or hand off, then follow the verdict."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.errors import JudgeError
from judge.events import Listener, Notice
from judge.sites.extensions.cph_submit import CphSubmit
from judge.sites.extensions.submitter import SubmitterJob
from judge.sites.http.errors import Captcha
from judge.sites.messages import Account, Source, Status
from judge.sites.protocol import DirectSite, Site
from judge.sites.submitting import desktop, sending
from judge.sites.submitting.following import follow

Chooser = Callable[[Sequence[str]], str]
"""Of the judge's names for the language, one under which the source has passed the checks."""

_TAKEN = "The {} extension has taken it. If the page asks you for anything, finish it there."
_SUBMITTER = "The submitter extension does this for you, if the page may reach this device."


class Sender(NamedTuple):
    """Each Status is emitted as it comes. The result is the final one, if it can be followed."""

    site: Site
    source: Source
    language: str  # the judge's name for it
    ledger: sending.Ledger
    wait_seconds: float
    emit: Listener

    def send(
        self, site: DirectSite, account: Account, choose: Chooser, *, force: bool
    ) -> Status | None:
        try:
            sending.log_in(site, account)
            language = choose(sending.names_on_offer(site, self.source, force=force))
        except Captcha as error:
            return self._hand_off_after(error)
        except JudgeError as error:
            raise JudgeError(f"{error}\nNothing was sent.") from None
        try:
            receipt = sending.send_once(site, self.source, language, self.ledger)
        except Captcha as error:
            return self._hand_off_after(error)
        except KeyboardInterrupt:
            self.emit(Notice(sending.may_have_arrived(site), "warning"))
            raise
        self.emit(Notice(f"Submitted: {receipt.url}"))
        whereabouts = f"The submission did arrive: see {receipt.url}"
        return self._follow(lambda: site.status(receipt), whereabouts)

    def hand_off(self, account: Account | None, cph: CphSubmit | None = None) -> Status | None:
        """To an extension, or else to the user. Only one of them ever gets it."""
        poll = self._watch(account) if self.wait_seconds > 0 else None
        self.ledger.note("handed off")
        job = self.site.cph_submit_job(self.source, self.language)
        if cph and job and cph.offer(job):
            self.emit(Notice(_TAKEN.format("cph-submit")))
            self.emit(Notice(f"The same text is in {self.ledger.file.absolute()}"))
        elif self.site.submitter_site() and self.site.settings.extension in ("", "submitter"):
            self._offer_to_submitter()
        else:
            self._open(self.site.submit_page())
        return self._follow(poll, f"Look for it at {self.site.address}") if poll else None

    def _offer_to_submitter(self) -> None:
        """It acts on the page of the plain hand-off, so a user without it loses no time."""
        site, language = self.site, self.site.submitter_language(self.language)
        job = SubmitterJob(site.submitter_site(), site.submit_page(), language, self.source.text)
        with job:
            self._open(job.page)
            self.emit(Notice(_SUBMITTER))
            if job.collected():
                self.emit(Notice(_TAKEN.format("submitter")))
            else:
                self.emit(Notice("No extension came for it, so it is yours to submit."))

    def _open(self, page: str) -> None:
        path, upload = str(self.ledger.file.absolute()), self.site.takes_upload
        copied = desktop.copy_to_clipboard(path if upload else self.source.text)
        opened = desktop.open_in_browser(page)
        self.emit(Notice(f"Submit this file: {path}"))
        if opened:
            self.emit(Notice(f"in the page just opened: {self.site.submit_page()}"))
        else:
            self.emit(Notice(f"on this page: {page}"))
        if copied:
            self.emit(Notice(f"Its {'path' if upload else 'text'} is on the clipboard."))

    def _hand_off_after(self, error: Captcha) -> Status | None:
        message = f"{error}, so nothing was submitted; handing off to the browser"
        self.emit(Notice(message, "warning"))
        return self.hand_off(None)

    def _watch(self, account: Account | None) -> Callable[[], Status] | None:
        try:
            return self.site.watch(account)
        except JudgeError as error:
            self.emit(Notice(f"cannot follow the verdict: {error}", "warning"))
            return None

    def _follow(self, poll: Callable[[], Status], whereabouts: str) -> Status:
        def redacted_poll() -> Status:
            status, hide = poll(), self.site.web.redacted
            return status._replace(text=hide(status.text), message=hide(status.message))

        self.emit(status := Status("Waiting"))
        try:
            for status in follow(redacted_poll, self.site.poll_seconds, self.wait_seconds):
                if not status.verdict:
                    self.emit(status)
        except JudgeError as error:
            raise JudgeError(f"{error}\n{whereabouts}") from None
        try:
            self.ledger.note_verdict(status)
        finally:
            self.emit(status)
        return status
