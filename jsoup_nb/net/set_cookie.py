"""Reading one Set-Cookie line (RFC 6265, sections 5.1 to 5.3), with the later rules for `Secure` and prefixes.

Where Chromium differs, a comment says so.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from math import inf
from typing import Any

from jsoup_nb.net.address import Address

_LONGEST_PAIR, _LONGEST_ATTRIBUTE = 4096, 1024  # browsers' limits
_BLANK = " \t"
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_INTEGER = re.compile(r"[+-]?[0-9]+")  # the plus is Chromium's
# What the beginning of a name promises the server about the cookie's attributes.
_PREFIXES: dict[str, Callable[[dict[str, str]], bool]] = {
    "__secure-": lambda given: "secure" in given,
    "__host-": lambda given: "secure" in given and given.get("path") == "/" and not given.get("domain"),
    "__http-": lambda given: "secure" in given and "httponly" in given,
    "__host-http-": lambda given: "httponly" in given,
}

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE_DELIMITERS = re.compile(r"[\t\x20-\x2f\x3b-\x40\x5b-\x60\x7b-\x7e]+")
_DATE_PARTS = {  # in the order in which a word is tried
    "time": re.compile(r"[0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2}(?![0-9])"),
    "day": re.compile(r"[0-9]{1,2}(?![0-9])"),
    "month": re.compile("|".join(_MONTHS)),
    "year": re.compile(r"[0-9]{2,4}(?![0-9])"),
}


@dataclass(frozen=True, repr=False)
class Cookie:
    """Its text is the server's bytes, read as Latin-1. `name` is "" for a line with no `=`, as in Chromium."""

    name: str
    value: str
    domain: str
    host_only: bool
    path: str
    secure: bool
    expires: float

    def goes_to(self, address: Address) -> bool:
        on_host = address.host == self.domain if self.host_only else _is_within(address.host, self.domain)
        return on_host and self._covers(_path_of(address)) and (address.scheme == "https" or not self.secure)

    def is_shadowed_by(self, other: "Cookie") -> bool:
        """Would `other` replace this one, or be sent in front of it?"""
        share_a_host = _is_within(self.domain, other.domain) or _is_within(other.domain, self.domain)
        return self.name == other.name and share_a_host and self._covers(other.path)

    def _covers(self, path: str) -> bool:
        return path == self.path or path.startswith(self.path.removesuffix("/") + "/")


def _pair_of(line: str) -> tuple[str, str]:
    name, equals, value = line.partition(";")[0].partition("=")
    return (name.strip(_BLANK), value.strip(_BLANK)) if equals else ("", name.strip(_BLANK))


def cookie_of(line: str, address: Address, now: float) -> Cookie | None:
    """None if a browser would ignore the line."""
    name, value = _pair_of(line)
    if not 0 < len(name) + len(value) <= _LONGEST_PAIR or _CONTROL.search(line):
        return None
    if not name and ("=" in value or _prefixes(value)):  # sent back, it would pass for a cookie with a name
        return None
    attributes = _attributes(line)
    if "secure" in attributes and address.scheme != "https":  # Chromium makes an exception for loopback
        return None
    if not all(_PREFIXES[prefix](attributes) for prefix in _prefixes(name)):
        return None
    domain = attributes.get("domain", "").lower().removeprefix(".")
    if domain and (address.is_ip or _is_public_suffix(domain)):
        if domain != address.host:
            return None
        domain = ""
    if domain and not _is_within(address.host, domain):
        return None
    path = attributes.get("path", "")
    if not path.startswith("/"):
        path = _path_of(address).rpartition("/")[0] or "/"
    if _INTEGER.fullmatch(max_age := attributes.get("max-age", "")):
        expires = now + float(max_age)
    else:
        expires = _expiry(attributes.get("expires", ""))
    return Cookie(name, value, domain or address.host, not domain, path, "secure" in attributes, expires)


def _prefixes(name: str) -> list[str]:
    return [prefix for prefix in _PREFIXES if name.lower().startswith(prefix)]


def _attributes(line: str) -> dict[str, str]:
    """Of two with one name the last counts. In Chromium it does so even if its value makes no sense."""
    parts = (attribute.partition("=") for attribute in line.split(";")[1:])
    pairs = ((name.strip(_BLANK).lower(), value.strip(_BLANK)) for name, _, value in parts)
    return {name: value for name, value in pairs if len(value) <= _LONGEST_ATTRIBUTE}


def _expiry(date: str) -> float:
    """Infinity if it is no date. The parts may come in any order, which covers all the older forms."""
    parts: dict[str, str] = {}
    for word in _DATE_DELIMITERS.split(date.lower()):
        for part, pattern in _DATE_PARTS.items():
            if part not in parts and (found := pattern.match(word)):
                parts[part] = found[0]
                break
    if len(parts) < len(_DATE_PARTS):
        return inf
    year, month, day = int(parts["year"]), _MONTHS.index(parts["month"]) + 1, int(parts["day"])
    year += 2000 if year < 70 else 1900 if year < 100 else 0
    hour, minute, second = map(int, parts["time"].split(":"))
    try:  # Chromium takes a year before 1601 too
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    except ValueError:
        return inf


def _path_of(address: Address) -> str:
    return address.target.partition("?")[0]


def _is_within(host: str, domain: str) -> bool:
    return f".{host}".endswith(f".{domain}")


def _is_public_suffix(domain: str) -> bool:
    return _public_suffixes().privatesuffix(domain) is None


@cache
def _public_suffixes() -> Any:
    """The list comes with the library, and is read only once some cookie names a domain."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
