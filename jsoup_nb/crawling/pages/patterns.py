"""URL patterns such as `https://shop.example/item/{id}`."""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

from jsoup_nb import urls
from jsoup_nb.crawling.request import host_of, origin_of
from jsoup_nb.exceptions import InputError, require_str

_PARTS = re.compile(
    r"(?:(?P<scheme>https?|\*)://(?P<host>[^/?#]+))?(?P<path>[/*][^?#]*)?(?:\?(?P<query>[^#]*))?(?:#(?P<route>.*))?",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"(\{[^{}]*\}|\*)")
_NAMED = re.compile(r"\{(\w+)(:path)?\}")
_SLASH_OR_PERCENT = re.compile("%(2F|25)", re.IGNORECASE)


class Placeholders:
    """Text with `{name}`, `{name:path}` and `*` in it. `{name}` is what `part` matches."""

    def __init__(self, text: str, part: str, flags: int = 0) -> None:
        self.names: list[str] = []
        self.literal_length = 0
        regex = ""
        for is_placeholder, piece in ((at % 2, piece) for at, piece in enumerate(_PLACEHOLDER.split(text))):
            if piece == "*":
                regex += ".*"
            elif is_placeholder and (named := _NAMED.fullmatch(piece)):
                self.names.append(named[1])
                regex += "(.+)" if named[2] else f"({part})"
            elif "{" in piece or "}" in piece:
                raise InputError(f"In a URL pattern, braces hold a name, as {{id}} or {{id:path}} do: {piece!r}.")
            else:
                regex += re.escape(piece)
                self.literal_length += len(piece)
        self._regex = re.compile(regex, flags | re.DOTALL)

    def match(self, text: str) -> dict[str, str] | None:
        found = self._regex.fullmatch(text)
        return found and dict(zip(self.names, found.groups(), strict=True))


def host_template(host: str, scheme: str = "") -> Placeholders:
    if not _PLACEHOLDER.search(host):  # a browser's spelling: Punycode, and no default port
        host = host_of(urls.resolve("", f"{scheme if scheme == 'https' else 'http'}://{host}")) or host
    return Placeholders(host, "[^:]+", re.IGNORECASE)


class UrlPattern:
    def __init__(self, text: str) -> None:
        parts = _PARTS.fullmatch(require_str(text, "match_url").strip())
        if not parts or not (parts["host"] or parts["path"]):
            raise InputError(
                f'A URL pattern begins with "https://", "http://" or "/", or is "*"; {text!r} does not.'
            )
        self.text = text
        self._scheme = (parts["scheme"] or "*").lower()
        self.host = host_template(parts["host"], self._scheme) if parts["host"] else None
        is_spelled_out = self.host and self._scheme != "*" and not _PLACEHOLDER.search(parts["host"])
        self.origin = origin_of(urls.resolve("", f"{self._scheme}://{parts['host']}")) if is_spelled_out else ""
        self._path = Placeholders(_readable(parts["path"] or "/", "utf-8"), "[^/]+")
        wanted = parse_qsl(parts["query"] or "", keep_blank_values=True)
        self._query = [(name, Placeholders(value, ".*")) for name, value in wanted if name != "*"]
        self._route = Placeholders(_readable(parts["route"] or "*", "utf-8"), "[^/]+")
        templates = [self._path, self._route, *(template for _, template in self._query)]
        self.names = [name for template in filter(None, [self.host, *templates]) for name in template.names]
        # Of two patterns that match, the one that spells more out is meant.
        spelled = sum(each.literal_length for each in templates) + sum(len(name) for name, _ in self._query)
        self.precision = spelled, self.host.literal_length if self.host else 0, -text.count("*")

    def match(self, url: str, codec: str = "utf-8") -> dict[str, str] | None:
        """The query's parameters and the named parts, decoded; or None if the URL is another kind."""
        address = urlsplit(url)
        path = self._path.match(_readable(address.path, codec))
        host = self.host.match(host_of(url)) if self.host else {}
        route = self._route.match(_readable(address.fragment, codec))
        if path is None or host is None or route is None or self._scheme not in ("*", address.scheme):
            return None
        query = dict(reversed(parameters_of(url, codec)))
        found = query | host | {name: unquote(value) for name, value in (path | route).items()}
        for name, template in self._query:
            if name not in query or (values := template.match(query[name])) is None:
                return None
            found |= values
        return found


def parameters_of(url: str, codec: str) -> list[tuple[str, str]]:
    return parse_qsl(_readable_query(urlsplit(url).query, codec), keep_blank_values=True)


def _readable(path: str, codec: str) -> str:
    """Decoded, except for the two escapes that would change how it is split."""
    return _unquoted(_SLASH_OR_PERCENT.sub(lambda escape: f"%25{escape[1].upper()}", path), codec)


def _readable_query(query: str, codec: str) -> str:
    return _unquoted(re.sub("%(2[56Bb]|3[Dd])", r"%25\1", query), codec)


def _unquoted(text: str, codec: str) -> str:
    """Links are escaped as UTF-8, but an old site writes its own in its charset."""
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:
        return unquote(text, codec)
