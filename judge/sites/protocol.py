"""The protocol behind which every judge sits. docs/architecture.md has an example."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import ClassVar, NamedTuple, Protocol, Self, runtime_checkable

from judge.errors import JudgeError
from judge.model import Problem
from judge.sites.http.addresses import Address, parse_address
from judge.sites.http.errors import Captcha, LoginNeeded, RateLimited, Refused, Unclear
from judge.sites.http.web import Reply, Web
from judge.sites.messages import Account, Receipt, RemoteProblem, Source, Status
from judge.sites.profile import Profile, standard_named

_CAPTCHA_WORDS = re.compile(r"captcha|verif(y|ication) code|验证码|驗證碼", re.IGNORECASE)
_RATE_WORDS = re.compile(r"too (frequent|many|fast)|submission tokens|频繁", re.IGNORECASE)


class SiteSettings(NamedTuple):
    """A `[sites."HOST"]` table."""

    kind: str = ""
    url: str = ""
    contest: str = ""
    languages: Mapping[str, str] = {}
    python: tuple[int, int] | None = None
    size_limit: int | None = None
    timeout: float = 30
    standards: Mapping[str, str] = {}
    flags: tuple[str, ...] | None = None
    provides: tuple[str, ...] = ()
    lacks: tuple[str, ...] | None = None
    java_class: str | None = None
    extension: str = ""  # the only browser extension to serve, or "none"


@runtime_checkable
class Downloads(Protocol):
    """A site that `judge import URL` works with."""

    def fetch(self) -> list[RemoteProblem]: ...


def offers(**names: str | tuple[str, ...]) -> Mapping[str, tuple[str, ...]]:
    """For each of our languages, the judge's name for it, or several with the best first."""
    return {ours: (name,) if isinstance(name, str) else name for ours, name in names.items()}


def by_language(**standards: str) -> Mapping[str, str]:
    return standards


class Site:
    """A judge, seen from one problem's URL. This base hands off to the browser."""

    kind: ClassVar[str] = "browser"
    domains: ClassVar[tuple[str, ...]] = ()  # public hosts, with their subdomains
    home: ClassVar[str] = ""  # what `judge login KIND` means
    user_label: ClassVar[str] = ""  # what `judge login` asks for; empty: nothing
    secret_label: ClassVar[str] = ""
    languages: ClassVar[Mapping[str, tuple[str, ...]] | None] = None  # None: not known
    has_more_languages: ClassVar[bool] = False  # than those in `languages`
    standards: ClassVar[Mapping[str, str]] = {}  # unless the language's name says
    flags: ClassVar[tuple[str, ...] | None] = None  # for C and C++; None: not known
    provides: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # for each language, its libraries
    lacks: ClassVar[tuple[str, ...]] = ()  # headers that a Linux g++ has
    python: ClassVar[tuple[int, int] | None] = None
    pypy: ClassVar[tuple[int, int] | None] = None  # None: the same as `python`
    size_limit: ClassVar[int | None] = None  # bytes
    java_class: ClassVar[str] = ""  # the name that the main class must have
    takes_upload: ClassVar[bool] = False  # its form wants a file, not pasted text
    poll_seconds: ClassVar[float] = 0.5  # the shortest pause between two polls

    def __init__(self, address: Address, settings: SiteSettings) -> None:
        self.address = address
        self.settings = settings
        self.base = (settings.url or self.default_base()).rstrip("/")
        self.web = Web(self.base, settings.timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.web.close()

    def default_base(self) -> str:
        """The URL to which the judge's paths are added."""
        public = any(map(self.address.within, self.domains))
        secure = public and self.home.startswith("https")
        return f"https://{self.address.host}" if secure else self.address.origin

    @property
    def realm(self) -> str:
        """The host under which the login is kept."""
        return self.address.host

    def own_account(self) -> Account | None:
        """A login from the file that the judge's official client reads."""
        return None

    def endpoints(self) -> Collection[str]:
        """Every URL, or prefix of URLs, that gets the secret or the session's cookies."""
        return (self.base,) if self.secret_label else ()

    def plain_http_hosts(self) -> set[str]:
        addresses = map(parse_address, self.endpoints())
        return {each.host for each in addresses if each.scheme == "http" and not each.loopback}

    def submit_page(self) -> str:
        return str(self.address)

    def log_in(self, account: Account) -> None:
        """Prove the account, and leave `self.web` able to act for it."""

    def adapt(
        self, source: Source, problem: Problem, account: Account | None
    ) -> tuple[Source, Problem]:
        """The source as this judge wants it, and the rules under which it will be run."""
        return source, problem

    def watch(self, account: Account | None) -> Callable[[], Status] | None:
        """Called before a hand-off: a way to poll for the submission about to be made."""
        return None

    def names_for(self, language: str) -> tuple[str, ...]:
        """The judge's names for one of our languages, best first."""
        if language in self.settings.languages:
            return (self.settings.languages[language],)
        unlisted = (language,) if self.languages is None or self.has_more_languages else ()
        return (self.languages or {}).get(language, unlisted)

    def profile(self, language: str, name: str = "") -> Profile:
        """What we know of the judge, as corrected by the user. `name` is the judge's own."""
        own = self.settings
        standard = standard_named(language, name, self.standards.get(language, ""))
        return Profile(
            self.address.host,
            own.standards.get(language, standard),
            self.flags if own.flags is None else own.flags,
            frozenset(self.provides.get(language, ()) + own.provides),
            frozenset(self.lacks if own.lacks is None else own.lacks),
            own.python or (self.pypy if language == "pypy" else None) or self.python,
            own.size_limit or self.size_limit,
        )

    def cph_submit_job(self, source: Source, language: str) -> dict[str, object] | None:
        """What the cph-submit extension needs, if it can submit to this page."""
        return None

    def submitter_site(self) -> str:
        """The submitter extension's name for the judge, if it can submit to this page."""
        return ""

    def submitter_language(self, name: str) -> str:
        """What makes that extension choose the judge's language of this name."""
        return name

    def locate(self, pattern: str, example: str) -> re.Match[str]:
        """The parts of the problem's URL."""
        if found := re.search(pattern, self.address.path):
            return found
        raise self.no_problem(example)

    def no_problem(self, example: str) -> JudgeError:
        return JudgeError(f"{self.address} names no problem; expected a URL like {example}")

    def refusal(self, words: str) -> Refused:
        """The error for a "no" in the judge's own words."""
        host, said = self.address.host, self.web.excerpt(words) or "it gave no reason"
        if _CAPTCHA_WORDS.search(words):
            return Captcha(f"{host} asks for a CAPTCHA")
        if _RATE_WORDS.search(words):
            return RateLimited(host, said)
        return Refused(f"{host} refused: {said}")

    def login_needed(self, words: str = "") -> Refused:
        """The error for a login that the judge refused, with `words`, or no longer honours."""
        if type(refusal := self.refusal(words)) is not Refused:
            return refusal
        cause = f"was refused ({self.web.excerpt(words)})" if words else "is missing or has expired"
        return LoginNeeded(f"the login to {self.realm} {cause}; run {self.login_command}")

    @property
    def login_command(self) -> str:
        known = self.settings.url or any(map(self.address.within, self.domains))
        return f"`judge login {self.realm if known else self.base}`"

    def unexpected(self, reply: Reply) -> JudgeError:
        """The error for a reply that is none of the documented ones."""
        page = reply.page
        if page.has_captcha:
            return self.refusal("CAPTCHA")
        if reply.status == 401 or "login" in reply.location:
            return self.login_needed()
        if reply.location:
            said = f"a redirect to {reply.location.partition('?')[0]}, which was not followed"
        else:
            said = page.text("title") or page.text() or "it is empty"
        kind = Refused if 400 <= reply.status < 500 else Unclear
        where = self.web.excerpt(reply.url.partition("?")[0])
        return kind(
            f"unexpected reply from {where} (HTTP {reply.status}): {self.web.excerpt(said)}"
        )


class DirectSite(Site, ABC):
    """A judge that takes submissions from programs."""

    user_label = "User name"
    secret_label = "Password"
    approves_in_browser: ClassVar[bool] = False

    @abstractmethod
    def log_in(self, account: Account) -> None: ...

    @abstractmethod
    def open_form(self, source: Source) -> Collection[str]:
        """Get all that `submit` needs. Returns the languages on offer, if the judge says.

        Where their names say nothing to a person, it is a mapping from each to its label.
        """

    @abstractmethod
    def submit(self, source: Source, language: str) -> Receipt:
        """Make exactly one request. Raise `Refused` only if it surely had no effect."""

    @abstractmethod
    def status(self, receipt: Receipt) -> Status: ...

    @abstractmethod
    def submissions_page(self) -> str:
        """Where a person can see whether a submission arrived."""

    def request_approval(self) -> tuple[str, Account]:
        """With `approves_in_browser`: the page to visit, and the login that it will unlock."""
        raise NotImplementedError
