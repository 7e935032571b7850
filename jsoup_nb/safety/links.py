"""Finds the URLs in attributes and checks their protocols."""

import re
from collections.abc import Mapping, Set
from typing import NamedTuple

from jsoup_nb.names import names
from jsoup_nb.safety.removals import Reason
from jsoup_nb.strings import WHITESPACE, ascii_lower, excerpt
from jsoup_nb.urls import hostname_of, resolve

# For a URL attribute that is allowed with no protocols named. Relative URLs pass too, and nothing is rewritten.
DEFAULT_PROTOCOLS = names("ftp http https mailto tel")

# Group 1 of each pattern is a URL.
_WHOLE = re.compile(r"\A(.*)", re.DOTALL)
_SPACED = re.compile(f"([^{WHITESPACE}]+)")
_SEMICOLONS = re.compile("([^;]+)")
_CANDIDATES = re.compile(  # #parsing-a-srcset-attribute
    rf"([^{WHITESPACE},](?:[^{WHITESPACE}]*[^{WHITESPACE},])?)(?:,+|(?:[^,(]+|\([^)]*\)?)*+)"
)
_REFRESH = re.compile(  # #shared-declarative-refresh-steps
    r"""\A[\s\d.]*+[;,]?+\s*+(?:url\s*+=\s*+)?+['"]?+((?<=')[^']+|(?<=")[^"]+|.+)""", re.DOTALL | re.IGNORECASE
)

# By name alone, so that the answer does not hang on which namespace a browser gives the element.
_ON_ANY_TAG = {
    **dict.fromkeys(names("action background cite classid codebase dynsrc formaction href icon longdesc"), _WHOLE),
    **dict.fromkeys(names("lowsrc manifest poster profile src usemap xlink:href xml:base"), _WHOLE),
    **dict.fromkeys(names("archive attributionsrc ping"), _SPACED),
    **dict.fromkeys(names("imagesrcset srcset"), _CANDIDATES),
}
_ON_ONE_TAG = {("object", "data"): _WHOLE, ("applet", "code"): _WHOLE, ("embed", "code"): _WHOLE}
_ANIMATIONS = names("animate animatecolor animatemotion animatetransform set")
_ANIMATED_VALUES = {"from": _WHOLE, "to": _WHOLE, "by": _WHOLE, "values": _SEMICOLONS}
_URL_PARAMETERS = names("code data movie src url")

_SCHEME = re.compile(r"[\0-\x20]*+([a-zA-Z][a-zA-Z0-9+.\t\n\r-]*+):")
_ANCHOR = re.compile(r"#\S*")
_UNKNOWN_PAGE = "https://page.invalid/"


class Refusal(NamedTuple):
    reason: Reason
    message: str


def url_pattern(tag: str, name: str, attributes: Mapping[str, str]) -> re.Pattern[str] | None:
    """What finds the URLs in this attribute, or None if it holds none. All names are in lower case."""

    def keyword(attribute: str) -> str:
        return ascii_lower(attributes.get(attribute, "").strip())

    if tag in _ANIMATIONS and name in _ANIMATED_VALUES:
        return _ANIMATED_VALUES[name] if keyword("attributename").rpartition(":")[2] in _ON_ANY_TAG else None
    if tag == "meta" and name == "content":
        return _REFRESH if keyword("http-equiv") == "refresh" else None
    if tag == "param" and name == "value":
        return _WHOLE if keyword("name") in _URL_PARAMETERS else None
    return _ON_ANY_TAG.get(name) or _ON_ONE_TAG.get((tag, name))


def scheme_of(url: str) -> str:
    """The protocol as a browser reads it, skipping leading controls and any tab or newline; "" if relative."""
    match = _SCHEME.match(url)
    return "".join(match[1].split()).lower() if match else ""


class Links:
    """`page` is the address that the caller gave, and `base` what a `<base href>` makes of it."""

    def __init__(self, page: str, base: str, preserve: bool) -> None:
        self._preserve = preserve
        self._page = page or (_UNKNOWN_PAGE if preserve else "")
        self._base = self._page if preserve else base  # a link that stays relative leaves its <base> behind
        self._host = hostname_of(self._page) if self._page else ""

    def is_internal(self, url: str) -> bool:
        return bool(self._host) and hostname_of(resolve(self._page, url)) == self._host

    def checked(self, value: str, pattern: re.Pattern[str] | None, protocols: Set[str]) -> str | Refusal:
        """The attribute's value as it is to be written, or why it must go."""
        pattern = pattern or _WHOLE
        pieces, urls, done = [], [], 0
        for match in pattern.finditer(value):
            url = self._by_name(match[1], protocols) if protocols else _by_default(match[1])
            if isinstance(url, Refusal):
                return url
            pieces += [value[done : match.start(1)], url]
            urls.append(url)
            done = match.end(1)
        written = "".join(pieces) + value[done:]
        if written != value and pattern.findall(written) != urls:
            return Refusal("url", "Made absolute, its URLs would be split in other places.")
        return written

    def _by_name(self, url: str, protocols: Set[str]) -> str | Refusal:
        absolute = resolve(self._base, url)
        scheme = scheme_of(absolute)
        might_be_http = self._base == _UNKNOWN_PAGE and absolute and not scheme_of(url)
        if scheme in protocols or (might_be_http and "http" in protocols):
            return url if self._preserve else absolute
        if "#" in protocols and _ANCHOR.fullmatch(url):
            return url
        scheme = scheme or scheme_of(url)
        if scheme and scheme not in protocols:
            return _wrong_protocol(scheme, protocols)
        if scheme or self._base:
            return Refusal("url", "The URL cannot be resolved.")
        return Refusal("url", "The URL is relative; give a base_uri, or use preserve_relative_links().")


def _by_default(url: str) -> str | Refusal:
    scheme = scheme_of(url)
    return url if not scheme or scheme in DEFAULT_PROTOCOLS else _wrong_protocol(scheme, DEFAULT_PROTOCOLS)


def _wrong_protocol(scheme: str, protocols: Set[str]) -> Refusal:
    allowed = excerpt(", ".join(sorted(protocols)), 80)
    return Refusal("protocol", f"The protocol {excerpt(scheme)}: is not among those allowed ({allowed}).")
