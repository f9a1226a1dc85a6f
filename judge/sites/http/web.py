"""The one place that makes HTTP requests: bounded, never repeated, never led to another host."""

import base64
import html
import json
import re
import time
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote, quote_plus
from urllib.request import getproxies, proxy_bypass

import httpx

from judge.errors import JudgeError
from judge.model import MIB
from judge.offline import OFFLINE_VARIABLE, is_offline
from judge.sites.http.addresses import Address, parse_address
from judge.sites.http.errors import Captcha, RateLimited, Unclear, Unreachable
from judge.sites.http.replies import Json, Page

REPLY_LIMIT = 64 * MIB
_REDIRECT_LIMIT = 5


class Reply(NamedTuple):
    url: str
    status: int
    content: bytes
    location: str = ""  # a redirect that was not followed

    @property
    def text(self) -> str:
        return self.content.decode("utf-8-sig", errors="replace")

    @property
    def is_html(self) -> bool:
        return bool(re.match(rb"(?i)\s*<(!doctype|html)", self.content))

    @property
    def json(self) -> Json:
        return Json.parse(self.text)

    @property
    def page(self) -> Page:
        return Page(self.text)


class Web:
    """A session with one judge. It holds the cookies, and knows which words are secret."""

    def __init__(self, base: str, timeout: float) -> None:
        self.headers = {"User-Agent": "prejudge"}
        self._address = parse_address(base)
        self._timeout = timeout
        self._secrets: set[str] = set()

    def get(self, url: str, **options: Any) -> Reply:
        reply = self._request("GET", url, options)
        for _ in range(_REDIRECT_LIMIT):
            if not _stays_on_host(reply):
                break
            reply = self._request("GET", reply.location, {})
        return reply

    def post(self, url: str, **options: Any) -> Reply:
        """Redirects are not followed: that could send the body twice."""
        return self._request("POST", url, options)

    def use_basic_auth(self, user: str, password: str) -> None:
        token = base64.b64encode(f"{user}:{password}".encode()).decode()
        self.keep_secret(token)
        self.headers["Authorization"] = f"Basic {token}"

    def keep_secret(self, secret: str) -> None:
        """Hide it, however it is escaped, should the server echo it."""
        escaped = (quote(secret), quote_plus(secret), html.escape(secret), json.dumps(secret)[1:-1])
        self._secrets.update(filter(None, (secret, *escaped)))

    def redacted(self, text: str) -> str:
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = text.replace(secret, "***")
        return text

    def excerpt(self, text: str) -> str:
        """A server's words, fit for one line of a message."""
        words = " ".join(self.redacted(text).split())
        line = "".join(letter if letter.isprintable() else "?" for letter in words[:240])
        return line + "..." * (len(words) > len(line))

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()

    @cached_property
    def _client(self) -> httpx.Client:
        try:
            transport = httpx.HTTPTransport(proxy=_proxy_for(self._address))
            return httpx.Client(timeout=self._timeout, transport=transport)
        except (ImportError, ValueError, OSError, httpx.InvalidURL):
            raise Unreachable("cannot use the proxy or certificates in the environment") from None

    def _request(self, method: str, url: str, options: dict[str, Any]) -> Reply:
        host = self._address.host
        if is_offline() and not parse_address(url).loopback:
            raise Unreachable(f"{host} was not asked, because {OFFLINE_VARIABLE} is set")
        try:
            with self._client.stream(method, url, headers=self.headers, **options) as response:
                content = self._read(response)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            cause = self.excerpt(str(error))
            if "WRONG_VERSION_NUMBER" in cause or "RECORD_LAYER_FAILURE" in cause:
                cause = f"it does not speak HTTPS; if that is as it should be, use http://{host}"
            raise Unreachable(f"cannot reach {host}: {cause}") from None
        except httpx.TimeoutException:
            raise Unclear(f"{host} did not answer within {self._timeout:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise Unclear(f"{host} gave no usable reply: {self.excerpt(str(error))}") from None
        except Exception as error:
            if type(error).__module__.startswith("socksio"):  # httpx lets these through
                raise Unreachable(f"cannot reach {host}: the proxy does not speak SOCKS5") from None
            raise
        for cookie in self._client.cookies.jar:
            if cookie.value and len(cookie.value) >= 16:  # shorter ones are preferences
                self.keep_secret(cookie.value)
        location = str(response.next_request.url) if response.next_request else ""
        reply = Reply(url, response.status_code, content, location)
        self._check_gates(reply, response.headers)
        return reply

    def _read(self, response: httpx.Response) -> bytes:
        deadline = time.monotonic() + 4 * self._timeout  # the client's own is for each read
        content = bytearray()
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > REPLY_LIMIT:
                raise Unclear(f"{self._address.host} sent over {REPLY_LIMIT // MIB} MiB")
            if time.monotonic() > deadline:
                raise Unclear(f"{self._address.host} is too slow in sending its reply")
        return bytes(content)

    def _check_gates(self, reply: Reply, headers: httpx.Headers) -> None:
        host = self._address.host
        if headers.get("cf-mitigated") or (reply.status in (403, 503) and reply.page.has_captcha):
            raise Captcha(f"{host} asks for a CAPTCHA")
        if reply.status == 429:
            wait = headers.get("retry-after", "")
            seconds = int(wait) if re.fullmatch(r"[0-9]{1,6}", wait) else 0
            advice = f"wait {seconds} s" if seconds else "wait a little"
            raise RateLimited(host, self.excerpt(reply.json["message"].text) or advice, seconds)


def _proxy_for(address: Address) -> str | None:
    """httpx would fail on any variable that it cannot read, even one for another scheme."""
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or address.loopback or proxy_bypass(address.host):
        return None
    # Desktops write `socks://` for SOCKS5.
    return re.sub(r"^socks5?h?://", "socks5://", proxy) if "://" in proxy else f"http://{proxy}"


def _stays_on_host(reply: Reply) -> bool:
    """Whether it redirects within its origin, or from HTTP up to HTTPS on the same host."""
    try:
        here, there = parse_address(reply.url), parse_address(reply.location)
    except JudgeError:
        return False
    return here.host == there.host and there.scheme in (here.scheme, "https")
