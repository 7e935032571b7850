"""The options of a fetch: their names, their defaults, and the checks made as soon as they are given."""

from __future__ import annotations

import os
import re
import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from typing import Any, Literal, TypedDict

from jsoup_nb.dom.parse_options import ParseOptions, ParseSettings
from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.limits import Limits
from jsoup_nb.net.address import Address
from jsoup_nb.net.bodies import Fields, pairs_of
from jsoup_nb.net.proxies import proxy_address
from jsoup_nb.net.retry import Retry
from jsoup_nb.parser.content_types import TOKEN
from jsoup_nb.parser.encoding import codec_for
from jsoup_nb.urls import well_formed
from jsoup_nb.version import __version__

USER_AGENT = f"Mozilla/5.0 (compatible; jsoup_nb/{__version__})"

Verify = bool | str | os.PathLike[str] | ssl.SSLContext

_PARSERS = ParseOptions.__annotations__.keys() - {"encoding"}
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_NOT_A_COOKIE_NAME = re.compile(r"^$|[\s=;]")
_RESERVED = {
    "content-length": "it is worked out from the body",
    "transfer-encoding": "a body is always sent whole",
    "proxy-authorization": "give the login in the proxy's URL, as in http://user:password@host:port",
}


class Options(TypedDict, total=False):
    """The keyword arguments of `connect`, `submit` and `Session`."""

    headers: Mapping[str, str | None] | None
    cookies: Mapping[str, str] | None
    params: Fields | None
    user_agent: str | None
    referrer: str | None
    auth: tuple[str, str] | None
    proxy: str | Literal[False] | None
    verify: Verify
    timeout: float | None
    max_body_size: int | None
    follow_redirects: bool
    ignore_http_errors: bool
    ignore_content_type: bool
    encoding: str | None
    retry: Retry | None
    on_redirect: Callable[[str], object] | None
    base_uri: str
    scripting: bool
    shadow_roots: bool
    max_errors: int
    limits: Limits


class FirstBytes(int):
    """A `max_body_size` at which the body is cut, and not refused."""


@dataclass(frozen=True, repr=False)
class Settings:
    """Options, checked. `headers` is keyed by lower-case name, and holds the user agent and the referrer too."""

    headers: dict[str, tuple[str, str | None]] = field(default_factory=dict)
    cookies: dict[str, str] = field(default_factory=dict)
    params: list[tuple[str, str | bytes]] = field(default_factory=list)
    auth: tuple[bytes, bytes] | None = None
    proxy: Address | Literal[False] | None = None
    verify: Verify = True
    timeout: float | None = 30
    max_body_size: int | None = 10_000_000
    follow_redirects: bool = True
    ignore_http_errors: bool = False
    ignore_content_type: bool = False
    encoding: str | None = None
    retry: Retry | None = field(default_factory=Retry)
    on_redirect: Callable[[str], object] | None = None
    parsing: dict[str, Any] = field(default_factory=dict)  # the options that are the parser's

    def updated(self, options: Options) -> Settings:
        """Headers, cookies and params merge by name; any other option replaces the earlier one."""
        given: dict[str, Any] = dict(options)
        for name in given.keys() - Options.__annotations__.keys():
            raise InputTypeError(_unknown(name))
        headers = _headers(given.pop("headers", None))
        for option, header in (("user_agent", "User-Agent"), ("referrer", "Referer")):
            if (value := given.pop(option, None)) is not None:
                headers |= _headers({header: require_str(value, option)})
        params = pairs_of(given.pop("params", None), "params")
        named = {name for name, _ in params}
        kept = [pair for pair in self.params if pair[0] not in named]
        cookies = self.cookies | _cookies(given.pop("cookies", None))
        checked = {each.name: _checked(each.name, given[each.name]) for each in fields(self) if each.name in given}
        checked["parsing"] = self.parsing | {name: given[name] for name in given.keys() & _PARSERS}
        ParseSettings(**checked["parsing"])  # a bad one is refused before anything is sent
        return replace(self, headers=self.headers | headers, cookies=cookies, params=kept + params, **checked)


def _unknown(name: str) -> str:
    if name in ("data", "json", "files", "body", "method"):
        return f"{name}= is not an option: pass it to execute(), or a body to post()."
    close = get_close_matches(name, Options.__annotations__, n=1)
    advice = f"Did you mean {close[0]}?" if close else f"They are {', '.join(Options.__annotations__)}."
    return f"There is no option {name!r}. {advice}"


def _checked(name: str, value: Any) -> Any:
    def require(is_right: bool, wanted: str) -> None:
        if not is_right:
            shown = repr(value) if isinstance(value, int | float | None) else f"this {type(value).__name__}"
            raise InputError(f"{name} must be {wanted}, not {shown}.")

    match name:
        case "follow_redirects" | "ignore_http_errors" | "ignore_content_type":
            require(isinstance(value, bool), "True or False")
        case "verify":
            require(isinstance(value, bool | str | os.PathLike | ssl.SSLContext), "a bool, a path or an SSLContext")
        case _ if value is None:
            pass
        case "auth":
            is_pair = isinstance(value, tuple | list) and len(value) == 2
            require(is_pair and all(isinstance(part, str) for part in value), "(user, password), both str")
            require(":" not in value[0], "(user, password) with no colon in the user's name")
            return tuple(well_formed(part).encode() for part in value)
        case "proxy":
            require(value is False or isinstance(value, str), "a URL, host:port, or False for none")
            return bool(value) and proxy_address(value)
        case "timeout":
            is_number = isinstance(value, int | float) and not isinstance(value, bool)
            require(is_number and value > 0, "a number of seconds above 0, or None for no limit")
        case "max_body_size":
            is_number = isinstance(value, int) and not isinstance(value, bool)
            require(is_number and value > 0, "a whole number of bytes above 0, or None for no limit")
        case "encoding":
            codec_for(value)
        case "retry":
            require(isinstance(value, Retry), "a Retry, such as Retry(attempts=3), or None")
        case "on_redirect":
            require(callable(value), "a function that takes a URL")
    return value


def _entries(given: object, option: str) -> Mapping[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise InputTypeError(f"{option} must be a dict, not {type(given).__name__}.")
    return given or {}


def _headers(given: object) -> dict[str, tuple[str, str | None]]:
    checked = {}
    for name, value in _entries(given, "headers").items():
        if not TOKEN.fullmatch(require_str(name, "A header's name")):
            raise InputError(f"{name!r} cannot be the name of a header.")
        if name.lower() in _RESERVED:
            raise InputError(f"The header {name} cannot be set: {_RESERVED[name.lower()]}.")
        checked[name.lower()] = name, None if value is None else _value(value, f"The header {name}")
    return checked


def _cookies(given: object) -> dict[str, str]:
    checked = {}
    for name, value in _entries(given, "cookies").items():
        if _NOT_A_COOKIE_NAME.search(require_str(name, "A cookie's name")) or not name.isprintable():
            raise InputError(f"{name!r} cannot be the name of a cookie.")
        checked[name] = _value(value, f"The cookie {name}")
        if ";" in value:
            raise InputError(f"The cookie {name} has a semicolon in it, which would end it. Write that as %3B.")
    return checked


def _value(value: str, what: str) -> str:
    """A message never quotes the value, which may be a secret."""
    if _CONTROL.search(require_str(value, what)):
        raise InputError(f"{what} has a line break or another control character in it.")
    return well_formed(value).strip(" \t")
