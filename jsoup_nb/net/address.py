"""An http or https URL, taken apart."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes

from jsoup_nb.exceptions import InputError, MissingExtraError, require_str
from jsoup_nb.in_browser import IN_BROWSER
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.strings import excerpt
from jsoup_nb.urls import resolve

if IN_BROWSER:  # all fetching and crawling imports this module first
    raise MissingExtraError("Fetching needs sockets, which a browser lacks. Parse a file or a str instead.")

from ada_url import URL

_USER = re.compile(r"^([^/]*//)?.*@", re.DOTALL)


@dataclass(frozen=True)
class Address:
    """`url` has no user name or password, so it is safe to show. `port` is None for the scheme's own."""

    url: str
    scheme: str
    host: str
    port: int | None
    login: tuple[bytes, bytes] | None = field(repr=False)

    @classmethod
    def of(cls, text: str) -> Address:
        absolute = resolve("", require_str(text, "A URL"))
        if not absolute.startswith(("http://", "https://")):
            shown = excerpt(redacted_url(_USER.sub(r"\1", text[:2000])), 200)
            is_bare = re.match(r"[\w.-]+(:\d+)?(/|$)", text.strip())
            advice = " Begin it with https://." if is_bare else ""
            problem = "an http or https URL, and no other kind is fetched" if absolute or is_bare else "a valid URL"
            raise InputError(f"'{shown}' is not {problem}.{advice}")
        url = URL(absolute)
        login = None
        if url.username or url.password:
            login = unquote_to_bytes(url.username), unquote_to_bytes(url.password)
            url.username = url.password = ""
        return cls(url.href, url.protocol[:-1], url.hostname, int(url.port) if url.port else None, login)

    @property
    def authority(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"

    @property
    def is_ip(self) -> bool:
        """In a parsed URL, a host that ends in a number is always an IPv4 address."""
        return self.host.startswith("[") or self.host.rpartition(".")[2].isdecimal()

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.authority}"

    @property
    def target(self) -> str:
        """The path and the query."""
        return self.url.partition("#")[0][len(self.origin) :]

    def with_query(self, query: str, *, replace: bool = False) -> Address:
        rest, mark, fragment = self.url.partition("#")
        path, _, old = rest.partition("?")
        query = query if replace or not old else f"{old}&{query}"
        return Address(f"{path}?{query}{mark}{fragment}", self.scheme, self.host, self.port, self.login)

    def trusts(self, other: Address) -> bool:
        """May this origin's credentials go to `other`? Only if that is the same, or the same host over https."""
        is_upgrade = other.scheme == "https" and self.host == other.host and self.port is other.port is None
        return self.origin == other.origin or is_upgrade

    def as_referrer_to(self, other: Address) -> str | None:
        """Browsers' default policy, strict-origin-when-cross-origin."""
        if self.origin == other.origin:
            return self.origin + self.target
        return None if (self.scheme, other.scheme) == ("https", "http") else f"{self.origin}/"
