"""A request, the headers that it carries, and what a redirect makes of it (Fetch, #http-redirect-fetch)."""

from __future__ import annotations

import string
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from jsoup_nb.exceptions import InputError, require_str
from jsoup_nb.net.address import Address
from jsoup_nb.net.bodies import RequestBody, sending_codec, urlencoded
from jsoup_nb.net.headers import HARMLESS
from jsoup_nb.net.options import USER_AGENT, Settings
from jsoup_nb.parser.content_types import TOKEN
from jsoup_nb.urls import resolve

REDIRECTS = (301, 302, 303, 307, 308)

_WITHOUT_BODY = ("GET", "HEAD", "OPTIONS", "TRACE")
_DEFAULTS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}

_Fields = dict[str, tuple[str, str | None]]


@dataclass(frozen=True, repr=False)
class HttpRequest:
    """`home` is the origin that the caller's cookies are meant for.

    Of those, `cookies` overrule the ones that servers have set, and `starting_cookies` give way to them.
    `withheld` has secrets that were given for another origin. If a redirect leads there, it takes over.
    """

    method: str
    address: Address
    headers: _Fields
    body: RequestBody | None
    home: Address
    cookies: dict[str, str] = field(default_factory=dict)
    starting_cookies: dict[str, str] = field(default_factory=dict)
    withheld: HttpRequest | None = None

    @classmethod
    def first(
        cls,
        method: str,
        address: Address,
        body: RequestBody | None,
        settings: Settings,
        starting_cookies: dict[str, str],
    ) -> HttpRequest:
        if not TOKEN.fullmatch(require_str(method, "method")) or (method := method.upper()) == "CONNECT":
            raise InputError(f"{method!r} is not a method that can be sent, such as 'GET' or 'PUT'.")
        if body and method in _WITHOUT_BODY:
            raise InputError(f"{method} takes no body. For a query use params=, or else another method.")
        if settings.params:
            address = address.with_query(urlencoded(settings.params, sending_codec(settings.encoding)))
        defaults = _DEFAULTS | ({"Content-Type": body.content_type} if body else {})
        headers: _Fields = {name.lower(): (name, value) for name, value in defaults.items()}
        if login := address.login or settings.auth:
            headers["authorization"] = "Authorization", f"Basic {b64encode(b':'.join(login)).decode()}"
        headers |= settings.headers
        if body and body.content_type.startswith("multipart/"):  # no other type would name its boundary
            headers["content-type"] = "Content-Type", body.content_type
        return cls(method, address, headers, body, address, settings.cookies, starting_cookies)

    def wire_headers(self, stored: list[bytes], renewed: set[str]) -> list[tuple[bytes, bytes]]:
        """`stored` are the jar's cookies for this URL, and `renewed` the names set at home during this fetch."""
        fields: _Fields = {"host": ("Host", self.address.authority)} | self.headers
        if self.body or self.method in ("POST", "PUT", "PATCH"):
            fields["content-length"] = "Content-Length", str(len(self.body.content) if self.body else 0)
        written = (fields.pop("cookie", ("", ""))[1] or "").split(";")
        lines = [(name.encode(), value.encode()) for name, value in fields.values() if value is not None]
        cookies = self._cookies(stored, [pair.strip() for pair in written if pair.strip()], renewed)
        return [*lines, (b"Cookie", b"; ".join(cookies))] if cookies else lines

    def _cookies(self, stored: list[bytes], written: list[str], renewed: set[str]) -> list[bytes]:
        if not self.home.trusts(self.address):
            return stored

        def unless_renewed(pairs: list[str]) -> list[bytes]:
            return [pair.encode() for pair in pairs if pair.partition("=")[0] not in renewed]

        given = unless_renewed([*written, *map("=".join, self.cookies.items())])
        starting = unless_renewed(list(map("=".join, self.starting_cookies.items())))
        chosen: list[bytes] = []
        for group in (given, stored, starting):
            taken = {pair.partition(b"=")[0] for pair in chosen}
            chosen += [pair for pair in group if pair.partition(b"=")[0] not in taken]
        return chosen

    def redirected(self, status: int, location: bytes) -> HttpRequest:
        """Raises InputError if the location is no http or https URL."""
        written = quote(location, safe=string.punctuation + " \t")  # its bytes are kept, whatever their encoding
        url = resolve(self.address.url, written) or written
        if "#" not in url:
            url += "".join(self.address.url.partition("#")[1:])
        address = Address.of(url)
        method, body, headers = self.method, self.body, self.headers
        if (status in (301, 302) and method == "POST") or (status == 303 and method not in ("GET", "HEAD")):
            method, body = "GET", None
            headers = {
                key: each for key, each in headers.items() if not key.startswith("content-") and key != "origin"
            }
        if not self.address.trusts(address):
            headers = _for_other_origin(headers, address)
        if (withheld := self.withheld) and method == "GET" and withheld.home.trusts(address):
            cookies = withheld.cookies | (self.cookies if self.home.trusts(address) else {})
            return replace(withheld, address=address, headers=withheld.headers | headers, cookies=cookies)
        return replace(self, method=method, address=address, headers=headers, body=body)


def secrets_in(settings: Settings) -> list[str]:
    """The names of the options that may hold a credential."""
    headers = [key for key, (_, value) in settings.headers.items() if value and key not in {*HARMLESS, "referer"}]
    given = {"auth": settings.auth, "headers": headers, "cookies": settings.cookies, "params": settings.params}
    return [name for name, value in given.items() if value]


def without_secrets(settings: Settings, address: Address) -> Settings:
    """For an origin that the caller did not name."""
    return replace(settings, auth=None, headers=_for_other_origin(settings.headers, address), cookies={}, params=[])


def _for_other_origin(headers: _Fields, address: Address) -> _Fields:
    kept = {key: each for key, each in headers.items() if key in HARMLESS}
    if "origin" in headers:
        kept["origin"] = "Origin", "null"
    if referrer := headers.get("referer", ("", None))[1]:
        with suppress(InputError):
            kept["referer"] = "Referer", Address.of(referrer).as_referrer_to(address)
    return kept
