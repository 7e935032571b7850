"""The cookies that servers have set (RFC 6265, sections 5.3 and 5.4).

`http.cookiejar` follows the older Netscape rules, by which it loses cookies that browsers keep.
"""

import threading
import time
from typing import NamedTuple

from jsoup_nb.net.address import Address
from jsoup_nb.net.headers import text_of
from jsoup_nb.net.set_cookie import Cookie, cookie_of

# Browsers' limits. Without them, a long crawl of a site that keeps making up names would use ever more memory.
_MOST_FOR_A_DOMAIN, _MOST_IN_ALL = 180, 3000


class _Key(NamedTuple):
    """A cookie replaces the one with the same key. Another port is another origin; 80 and 443 are both None."""

    port: int | None
    domain: str
    host_only: bool
    path: str
    name: str


class Cookies:
    def __init__(self) -> None:
        self._cookies: dict[_Key, Cookie] = {}  # the oldest comes first
        self._lock = threading.Lock()

    def store(self, address: Address, lines: list[bytes]) -> dict[str, str | None]:
        """Obey Set-Cookie lines. Gives the value of each name that they set, or None if they deleted it."""
        if not lines:
            return {}
        now = time.time()
        cookies = filter(None, (cookie_of(line.decode("latin-1"), address, now) for line in lines))
        new = [(_Key(address.port, each.domain, each.host_only, each.path, each.name), each) for each in cookies]
        with self._lock:
            if address.scheme != "https":  # anyone on the way could have written these lines
                live = (
                    each for key, each in self._cookies.items() if key.port == address.port and each.expires > now
                )
                secure = [each for each in live if each.secure]
                new = [
                    (key, cookie) for key, cookie in new if not any(old.is_shadowed_by(cookie) for old in secure)
                ]
            for key, cookie in new:
                if cookie.expires > now:
                    self._cookies[key] = cookie
                else:
                    self._cookies.pop(key, None)
            self._evict(now)
            kept = [self._cookies[key] for key, _ in new if key in self._cookies]
        outcome: dict[str, str | None] = {_shown(cookie.name, cookie.value)[0]: None for _, cookie in new}
        return outcome | dict(_shown(cookie.name, cookie.value) for cookie in kept)

    def for_request(self, address: Address) -> list[bytes]:
        """Each as `name=value`, in the bytes that the server sent. Longer paths come first, then older cookies."""
        chosen = [cookie for key, cookie in self._live() if key.port == address.port and cookie.goes_to(address)]
        chosen.sort(key=lambda cookie: -len(cookie.path))
        return [(f"{each.name}={each.value}" if each.name else each.value).encode("latin-1") for each in chosen]

    def as_dict(self) -> dict[str, str]:
        return dict(_shown(cookie.name, cookie.value) for _, cookie in self._live())

    def _live(self) -> list[tuple[_Key, Cookie]]:
        now = time.time()
        with self._lock:
            return [(key, cookie) for key, cookie in self._cookies.items() if cookie.expires > now]

    def _evict(self, now: float) -> None:
        """Drop those that have expired, and the oldest of those that are too many.

        `Secure` ones go last, or plain http could push one out and then set its own.
        """
        for_domain: dict[tuple[int | None, str], int] = {}
        in_all = 0
        for key, cookie in sorted(self._cookies.items(), key=lambda pair: pair[1].secure)[::-1]:
            count = for_domain.get((key.port, key.domain), 0)
            if cookie.expires > now and count < _MOST_FOR_A_DOMAIN and in_all < _MOST_IN_ALL:
                for_domain[key.port, key.domain] = count + 1
                in_all += 1
            else:
                del self._cookies[key]


def _shown(name: str, value: str) -> tuple[str, str]:
    """A cookie with no name is listed under its value."""
    name, value = text_of(name.encode("latin-1")), text_of(value.encode("latin-1"))
    return (name, value) if name else (value, "")
