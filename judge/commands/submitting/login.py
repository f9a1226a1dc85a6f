"""`judge login`: try a login, and keep it for `submit`."""

from contextlib import suppress
from typing import NamedTuple, Protocol

from judge.errors import JudgeError
from judge.events import Listener, Notice
from judge.sites.accounts.credentials import dotfile_account, forget_account, save_account
from judge.sites.http.addresses import parse_address
from judge.sites.http.errors import Captcha, LoginNeeded
from judge.sites.messages import Account
from judge.sites.protocol import DirectSite, Site
from judge.sites.registry import how_to_configure, site_named
from judge.sites.submitting.desktop import open_in_browser
from judge.sites.submitting.following import pauses
from judge.sites.submitting.sending import log_in, plain_http_warnings

APPROVAL_SECONDS = 300


class Ask(Protocol):
    def __call__(self, question: str, otherwise: str, *, secret: bool = False) -> str: ...


class LoginOptions(NamedTuple):
    site: str
    user: str | None
    ask: Ask


def forget(name: str, emit: Listener) -> None:
    with site_named(name) as site:
        found = forget_account(site.realm)
    emit(Notice(f"{'Forgot the' if found else 'There was no'} saved login for {site.realm}."))


def login(options: LoginOptions, emit: Listener) -> None:
    with site_named(options.site) as site:
        if not site.user_label:
            if site.domains or site.settings.kind:
                raise JudgeError(f"{site.realm} needs no login: submit opens your browser")
            raise JudgeError(f"{site.realm} is not a known judge; {how_to_configure(site.realm)}")
        for warning in plain_http_warnings(site):
            emit(warning)
        try:
            account = _working_account(site, options, emit)
        except Captcha as error:
            raise JudgeError(f"{error}; use `judge submit --browser` there") from None
    if account.origin:
        forget_account(site.realm)  # an older one would take precedence
        emit(Notice(f"Logged in to {site.realm} as {account.user}, with {account.origin}."))
    else:
        place = save_account(site.realm, account)
        emit(Notice(f"Saved the login for {site.realm} in {place}."))


def _working_account(site: Site, options: LoginOptions, emit: Listener) -> Account:
    user, ask = options.user, options.ask
    if isinstance(site, DirectSite) and site.approves_in_browser:
        return _approved_account(site, emit)
    if not user and (account := dotfile_account(site)):
        try:
            log_in(site, account)
            return account
        except LoginNeeded:
            emit(Notice(f"{site.realm} refused the login in {account.origin}", "warning"))
    user = (user or ask(f"{site.user_label}: ", "pass --user")).strip()
    if not user or not user.isprintable():
        raise JudgeError(f"{site.user_label} must be one line of text")
    secret = site.secret_label and ask(f"{site.secret_label}: ", "pipe it in", secret=True)
    if site.secret_label and not secret:
        raise JudgeError("the password is empty")
    log_in(site, account := Account(user, secret))
    return account


def _approved_account(site: DirectSite, emit: Listener) -> Account:
    page, account = site.request_approval()
    page = str(parse_address(page))
    emit(Notice(f"Approve the login at {page}"))
    open_in_browser(page)
    for _ in pauses(site.poll_seconds, APPROVAL_SECONDS):
        with suppress(LoginNeeded):
            log_in(site, account)
            return account
    raise JudgeError(f"the login was not approved within {APPROVAL_SECONDS} s")
