"""Which judge a URL belongs to: by the user's config, then `.kattisrc`, then the known hosts."""

import re
from contextlib import suppress

from judge import settings
from judge.errors import JudgeError, suggestion
from judge.files import shown
from judge.sites.accounts.dotfiles import read_kattisrc
from judge.sites.http.addresses import Address, parse_address
from judge.sites.judges.atcoder import AtCoder
from judge.sites.judges.browser_only import Hdu, Luogu, Poj, Spoj
from judge.sites.judges.codeforces import Codeforces
from judge.sites.judges.cses import Cses
from judge.sites.judges.dmoj import Dmoj
from judge.sites.judges.domjudge import Domjudge
from judge.sites.judges.hustoj import Hustoj
from judge.sites.judges.hydro import Hydro
from judge.sites.judges.kattis import Kattis
from judge.sites.judges.openjudge import OpenJudge
from judge.sites.judges.usaco import Usaco, UsacoTraining
from judge.sites.profile import STANDARDS, standard_spelled
from judge.sites.protocol import Site, SiteSettings

SITES: tuple[type[Site], ...] = (
    AtCoder,
    Codeforces,
    Cses,
    Dmoj,
    Domjudge,
    Hdu,
    Hustoj,
    Hydro,
    Kattis,
    Luogu,
    OpenJudge,
    Poj,
    Spoj,
    UsacoTraining,  # before Usaco, whose domain includes one of its own
    Usaco,
    Site,
)


def site_for(url: str) -> Site:
    address = parse_address(url)
    configured = _configured()
    own = configured.get(address.host) or configured.get(address.name)
    public = next((site for site in SITES if any(map(address.within, site.domains))), None)
    if public and not own:  # "codeforces.com" also sets up its mirrors, but not where they are
        hosts = (host for host in configured if address.within(host) or host == public.domains[0])
        own = configured.get(next(hosts, ""), SiteSettings())._replace(url="")
    own = own or SiteSettings()
    kind = _kinds().get(own.kind) or public or (Kattis if _in_kattisrc(address) else Site)
    return kind(address, own)


def site_named(name: str) -> Site:
    """`name` is a kind of judge, a host or a URL."""
    if (kind := _kinds().get(name.lower())) is None:
        if not re.search(r"[.:]|^localhost$", name) and name.lower() not in _configured():
            names = [site.kind for site in SITES if site.user_label]
            raise JudgeError(f"unknown site '{name}'{suggestion(name, names)}")
        return site_for(name)
    hosts = [host for host, own in _configured().items() if own.kind == kind.kind]
    if kind is Kattis and not hosts and (rc := read_kattisrc()):
        hosts = [rc.host]
    if len(hosts) > 1:
        raise JudgeError(f"which {kind.kind}? Name its host: {', '.join(hosts)}")
    if not hosts and not kind.domains:
        raise JudgeError(how_to_configure("HOST", kind.kind))
    return site_for(hosts[0] if hosts else kind.home or kind.domains[0])


def how_to_configure(host: str, kind: str = "domjudge") -> str:
    return (
        f"to use a self-hosted judge, add it to {shown(settings.user_settings_path())}:\n"
        f'  [sites."{host}"]\n'
        f'  kind = "{kind}"   # one of dmoj, domjudge, hustoj, hydro, kattis'
    )


def _kinds() -> dict[str, type[Site]]:
    return {site.kind: site for site in SITES}


def _in_kattisrc(address: Address) -> bool:
    rc = read_kattisrc()
    return rc is not None and rc.serves(address)


def _configured() -> dict[str, SiteSettings]:
    path = settings.user_settings_path()
    configured = {}
    for name, table in settings.load_settings(path).get("sites", {}).items():
        if any(isinstance(value, dict) for key, value in table.items() if key not in _TABLES):
            raise JudgeError(
                f'{shown(path)}: put the host in quotes, as in [sites."oj.example.org"]'
            )
        try:
            address = parse_address(name)
        except JudgeError as error:
            raise JudgeError(f"{shown(path)}: [sites]: {error}") from None
        section = f'sites."{address.host}"'
        if table.keys() & {"user", "username", "password", "token"}:
            raise JudgeError(f"{shown(path)}: [{section}] holds no login; use `judge login`")
        own = SiteSettings(**settings.checked(table, _RULES, path, section))
        if "://" in name and not own.url:
            own = own._replace(url=address.origin + address.path)
        configured[address.host] = own
    return configured


def _url(value: object) -> str:
    try:
        return str(parse_address(settings.text(value))._replace(query="", fragment=""))
    except JudgeError:
        raise ValueError("an http or https address") from None


def _name(value: object) -> str:
    return str(value) if type(value) is int else settings.text(value).strip()


def _languages(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise ValueError('a table, as in { cpp = "cc.cc17" }')
    return {ours.lower().replace("c++", "cpp"): _name(theirs) for ours, theirs in value.items()}


def _standards(value: object) -> dict[str, str]:
    with suppress(ValueError):
        named = _languages(value).items()
        standards = {language: standard_spelled(language, name) for language, name in named}
        if all(standards.values()):
            return standards
    raise ValueError(f'a table for {", ".join(STANDARDS)}, as in {{ cpp = "c++17", java = 11 }}')


def _java_class(value: object) -> str:
    if not re.fullmatch(r"([A-Za-z_]\w*)?", name := settings.text(value).strip()):
        raise ValueError('the name of a class, or "" for any')
    return name


def _python(value: object) -> tuple[int, int]:
    found = re.fullmatch(r"3\.([0-9]{1,2})(\.[0-9]+)?", str(value).strip())
    if not found or int(found[1]) < 4:  # without quotes, 3.10 is the number 3.1
        raise ValueError('a version in quotes, as in "3.10"')
    return 3, int(found[1])


_TABLES = ("languages", "standards")
_RULES: dict[str, settings.KeyRule] = {
    "kind": lambda value: settings.one_of(tuple(sorted(_kinds())))(value),
    "url": _url,
    "contest": _name,
    "languages": _languages,
    "python": _python,
    "size_limit": lambda value: int(settings.number(1, 1 << 30, "bytes")(value)),
    "timeout": settings.number(0.1, 600, "seconds"),
    "standards": _standards,
    "flags": settings.words,
    "provides": settings.words,
    "lacks": settings.words,
    "java_class": _java_class,
    "extension": settings.one_of(("cph-submit", "submitter", "none")),
}
