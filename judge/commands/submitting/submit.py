"""`judge submit`: check a solution, show what will go where, ask, and act on the verdict."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, NamedTuple

from judge.commands.selection import Selection, load_target
from judge.commands.submitting.after_rejection import Search, after_rejection
from judge.commands.submitting.preflight import Preflight
from judge.commands.submitting.sending import Sender
from judge.engine.session import Session
from judge.errors import JudgeError
from judge.events import Notice
from judge.model import Target, Verdict
from judge.sites.accounts.credentials import find_account
from judge.sites.extensions.cph_submit import CphSubmit, awaiting_cph_submit
from judge.sites.messages import Account, Source
from judge.sites.protocol import DirectSite, Site
from judge.sites.registry import site_for
from judge.sites.submitting import history
from judge.sites.submitting.alone import AloneBuild
from judge.sites.submitting.preflight import Outgoing, prepare_outgoing
from judge.sites.submitting.sending import Ledger, plain_http_warnings

_FOUND = "Not sent, because a failing input was found; --force sends it anyway."
_EXIT_STATUS = {None: 0, Verdict.AC: 0, Verdict.JE: 2}

Reply = Literal["yes", "no", "search"]


class SubmitOptions(NamedTuple):
    selection: Selection
    confirm: Callable[[bool], Reply]  # it is told whether to offer a search
    finds_failure: Callable[[], bool]  # a short search
    offer_search: Callable[[Search], None]  # after the judge has rejected it
    url: str | None = None
    dry_run: bool = False
    force: bool = False
    browser: bool = False
    wait_seconds: float = 600
    search_first: bool = False


class SubmissionReady(NamedTuple):
    outgoing: Outgoing
    build: AloneBuild
    page: str
    login: str
    earlier: history.Record | None  # of the same source, to the same problem


def submit(session: Session, options: SubmitOptions) -> int:
    """The exit status."""
    target = load_target(session, options.selection)
    if not (url := options.url or target.problem.url):
        raise JudgeError(f"{target.problem.id} has no url: pass --url, or set it in problem.toml")
    with site_for(url) as site, ExitStack() as servers:
        site.submit_page()  # or raise, if the URL names no problem
        direct = isinstance(site, DirectSite) and not options.browser
        account = find_account(site) if direct or not site.secret_label else None
        if direct and not account and not options.dry_run:
            raise JudgeError(f"not logged in: run {site.login_command}, or pass --browser")
        outgoing = prepare_outgoing(session, target, site, account)
        source = outgoing.source
        names = site.names_for(source.language) or (source.language,)
        cph = None if options.dry_run else _await_cph_submit(servers, site, source, names[0])
        preflight = Preflight(session, target, outgoing, site, force=options.force)
        if failure := preflight.check(names):
            return failure
        if options.search_first and options.finds_failure() and not options.force:
            session.emit(Notice(_FOUND, "error"))
            return 1
        _announce(session, site, target, outgoing, preflight.build, account if direct else None)
        if options.dry_run:
            hint = f" To send it, first run {site.login_command}." if direct and not account else ""
            session.emit(Notice(f"Dry run: nothing was sent.{hint}"))
            return 0
        if not _confirmed(options):
            session.emit(Notice("Not sent."))
            return 1
        ledger, language = Ledger(_history_root(target), site, source), preflight.build.name
        sender = Sender(site, source, language, ledger, options.wait_seconds, session.emit)
        if isinstance(site, DirectSite) and direct and account:
            status = sender.send(site, account, preflight.choose, force=options.force)
        else:
            status = sender.hand_off(account, cph)
    if status and (search := after_rejection(session, target, status)):
        options.offer_search(search)
    return _EXIT_STATUS.get(status.verdict if status else None, 1)


def _await_cph_submit(
    servers: ExitStack, site: Site, source: Source, language: str
) -> CphSubmit | None:
    wanted = site.settings.extension in ("", "cph-submit") and site.cph_submit_job(source, language)
    return servers.enter_context(awaiting_cph_submit()) if wanted else None


def _confirmed(options: SubmitOptions) -> bool:
    reply = options.confirm(not options.search_first)
    if reply == "search":
        options.finds_failure()
        reply = options.confirm(False)
    return reply == "yes"


def _history_root(target: Target) -> Path:
    return target.workspace or target.solution.parent


def _announce(
    session: Session,
    site: Site,
    target: Target,
    outgoing: Outgoing,
    build: AloneBuild,
    account: Account | None,
) -> None:
    source, address = outgoing.source, str(site.address)
    login = f"{account.user or 'your token'} at {site.realm}" if account else ""
    records = history.records(_history_root(target), source.problem_id)
    same = (record for record in records if (record.sha256, record.url) == (source.sha256, address))
    session.emit(SubmissionReady(outgoing, build, site.submit_page(), login, next(same, None)))
    for warning in plain_http_warnings(site) if account else ():
        session.emit(warning)
