"""The cookies that servers have set. `http.cookiejar` knows the rules; this makes it as strict as we promise."""

import re
import threading
from collections import defaultdict
from email.message import Message
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from typing import Any, cast
from urllib.request import Request

from jsoup_nb.net.address import Address
from jsoup_nb.net.headers import text_of

# Browsers' limits. Without them, a long crawl of a site that keeps making up names would swell.
_MOST_FOR_A_DOMAIN, _MOST_IN_ALL, _LONGEST = 180, 3000, 4096
_MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)


class _Reply(Message):
    """As much of urllib's response as a jar looks at."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self._lines = lines

    def info(self) -> "_Reply":
        return self

    def get_all(self, name: str, failobj: Any = None) -> Any:
        return self._lines if name == "Set-Cookie" else failobj


class Cookies:
    """A jar for each port, as another port is another origin. Ports 80 and 443 share one."""

    def __init__(self) -> None:
        self._policy = DefaultCookiePolicy(
            strict_domain=True, strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain
        )
        self._jars: defaultdict[int | None, CookieJar] = defaultdict(lambda: CookieJar(self._policy))
        self._lock = threading.Lock()

    def store(self, address: Address, lines: list[bytes]) -> dict[str, str | None]:
        """Obey Set-Cookie lines. Gives the value of each name in them, or None if it was deleted or refused."""
        texts = [
            _mended(line.decode("latin-1"), address) for line in lines if len(line.partition(b";")[0]) <= _LONGEST
        ]
        if not texts:
            return {}
        outcome: dict[str, str | None] = {_shown(text.partition("=")[0].strip()): None for text in texts}
        request = _request(address)
        with self._lock:
            jar = self._jars[address.port]
            jar.extract_cookies(cast(Any, _Reply(texts)), request)
            kept = list(jar)
            made = CookieJar(self._policy).make_cookies(cast(Any, _Reply(texts)), request)
            places = {_place(cookie) for cookie in made}
            outcome |= {_shown(each.name): _shown(each.value) for each in kept if _place(each) in places}
            for domain in {cookie.domain for cookie in made}:
                for cookie in [each for each in kept if each.domain == domain][:-_MOST_FOR_A_DOMAIN]:
                    jar.clear(*_place(cookie))
            for cookie in list(jar)[:-_MOST_IN_ALL]:
                jar.clear(*_place(cookie))
        return outcome

    def for_request(self, address: Address) -> list[bytes]:
        """Each as `name=value`, in the bytes that the server sent."""
        with self._lock:
            if address.port not in self._jars:
                return []
            request = _request(address)
            self._jars[address.port].add_cookie_header(request)
        return [pair.encode("latin-1") for pair in request.get_header("Cookie", "").split("; ") if pair]

    def as_dict(self) -> dict[str, str]:
        with self._lock:
            live = [cookie for jar in self._jars.values() for cookie in jar if not cookie.is_expired()]
        return {_shown(cookie.name): _shown(cookie.value) for cookie in live}


def _mended(line: str, address: Address) -> str:
    """Without two attributes that make no difference to a browser, but for which the jar loses the cookie."""

    def is_trouble(attribute: str) -> bool:
        name, _, value = (part.strip() for part in attribute.lower().partition("="))
        is_own_bare_name = name == "domain" and "." not in address.host and value.lstrip(".") == address.host
        return is_own_bare_name or (name == "expires" and not _MONTH.search(value))

    cookie, *attributes = line.split(";")
    return ";".join([cookie, *(attribute for attribute in attributes if not is_trouble(attribute))])


def _request(address: Address) -> Request:
    # Only the path: urllib's reading of a URL is not the browsers', and a query may upset it.
    return Request(address.origin + address.target.partition("?")[0])


def _place(cookie: Cookie) -> tuple[str, str, str]:
    return cookie.domain, cookie.path, cookie.name


def _shown(text: str | None) -> str:
    return text_of((text or "").encode("latin-1"))
