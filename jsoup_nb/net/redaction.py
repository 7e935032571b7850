"""Keeps credentials out of reprs and messages, which end up in shared notebooks and in logs."""

import re
from dataclasses import fields
from typing import Any

from jsoup_nb.net.headers import HARMLESS

HIDDEN = "(hidden)"

_SECRET = re.compile(
    r"token|secret|passw|pwd|credential|signature|sess|csrf|xsrf|jwt|authoriz|api.?key"
    r"|(?<![a-z])(?:auth|key|sig|sid|pass|code)(?![a-z])",
    re.IGNORECASE,
)
_LOGIN = re.compile(r"(?<=//)[^/?#@]*@")
_PARAMETER = re.compile(r"(?<=[?&#;])([^?&#;=/]*)=[^&#;>\s]*")
_LONGEST = 5_000  # more than is ever shown


def redacted_url(url: str) -> str:
    """Parameters are judged by their names, such as `api_key` and `password`."""
    url = _LOGIN.sub("", url[:_LONGEST])
    return _PARAMETER.sub(lambda found: f"{found[1]}={HIDDEN}" if _SECRET.search(found[1]) else found[0], url)


def redacted_repr(record: Any, *urls: str) -> str:
    """The repr of a dataclass, in which `urls` name the fields that hold one."""
    values = {each.name: getattr(record, each.name) for each in fields(record) if each.repr}
    values |= {name: redacted_url(values[name]) for name in urls if values[name]}
    return f"{type(record).__name__}({', '.join(f'{name}={value!r}' for name, value in values.items())})"


def redacted(name: str, value: str) -> str:
    """The value of a header, fit to show."""
    match name.lower():
        case "cookie":
            return "; ".join(map(_cookie, value.split(";")))
        case "set-cookie" | "set-cookie2":
            cookie, semicolon, attributes = value.partition(";")
            return _cookie(cookie) + semicolon + attributes
        case "location" | "content-location" | "referer" | "refresh" | "link":
            return redacted_url(value)
    return HIDDEN if _SECRET.search(name) else value


def redacted_request(name: str, value: str) -> str:
    """Any header that the caller made up may be a credential."""
    is_known = name.lower() in HARMLESS or name.lower() in ("cookie", "host", "origin", "referer")
    return redacted(name, value) if is_known else HIDDEN


def _cookie(pair: str) -> str:
    return f"{pair.partition('=')[0].strip()}={HIDDEN}" if "=" in pair.rstrip("= ") else HIDDEN
