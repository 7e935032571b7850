"""Header fields, and what some of them say."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from jsoup_nb.exceptions import InputTypeError
from jsoup_nb.pickles import stored

TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
# Any other header that the caller adds may be a credential, so it stays with its origin and out of reprs.
HARMLESS = frozenset(
    {"accept", "accept-encoding", "accept-language", "cache-control", "pragma", "range", "user-agent"}
    | {"content-encoding", "content-language", "content-length", "content-type"}
)

_QUOTED = r'"((?:[^"\\]|\\.)*+)"?'  # one that is not closed runs to the end
_LIST_MEMBER = re.compile(rf'(?:[^",]|{_QUOTED})++')
# Fetch refuses other text after a blank, as in "text/html utf-8". Chromium ignores that text.
_MEDIA_TYPE = re.compile(rf"\s*({TOKEN.pattern}/{TOKEN.pattern})(?=[\s;]|$)", re.ASCII)
_PARAMETER = re.compile(rf";\s*+([^;=]*+)=\s*+(?:{_QUOTED}|([^;]+))")
_SCRIPTS = ("application/javascript", "application/x-javascript", "application/ecmascript")


@stored
class Headers(Mapping[str, str]):
    """Names are matched in any case. A header that came several times has its values joined by commas."""

    def __init__(self, fields: Mapping[str, str] | Iterable[tuple[str, str]] = ()) -> None:
        if isinstance(fields, Headers):
            fields = fields._fields
        self._fields: list[tuple[str, str]] = list(fields.items() if isinstance(fields, Mapping) else fields)
        self._by_name: dict[str, tuple[str, list[str]]] = {}
        for field in self._fields:
            if isinstance(field, str) or len(field) != 2 or not all(isinstance(part, str) for part in field):
                raise InputTypeError("headers must be a dict whose names and values are str.")
            self._by_name.setdefault(field[0].lower(), (field[0], []))[1].append(field[1])

    def get_all(self, name: str) -> list[str]:
        return list(self._by_name[name.lower()][1]) if name in self else []

    def __getitem__(self, name: str) -> str:
        if not isinstance(name, str) or name.lower() not in self._by_name:
            raise KeyError(name)
        return ", ".join(self._by_name[name.lower()][1])

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    def __repr__(self) -> str:
        return repr(dict(self))


def text_of(value: bytes) -> str:
    """A header has no declared encoding. Servers send UTF-8 or Latin-1."""
    try:
        return value.decode()
    except UnicodeDecodeError:
        return value.decode("latin-1")


def media_type(headers: Headers) -> str:
    return _content_type(headers)[0]


def charset(headers: Headers) -> str:
    return _content_type(headers)[1]


def _content_type(headers: Headers) -> tuple[str, str]:
    """The last valid type, which inherits a charset from the same type before it (Fetch, #content-type-header)."""
    kind = label = ""
    for member in _LIST_MEMBER.finditer(headers.get("content-type", "")):
        if (found := _MEDIA_TYPE.match(member[0])) and found[1] != "*/*":
            parameters = _PARAMETER.findall(member[0])
            values = (quoted or bare.strip() for name, quoted, bare in parameters if name.lower() == "charset")
            inherited = label if found[1].lower() == kind else ""
            kind, label = found[1].lower(), re.sub(r"\\(.)", r"\1", next(values, inherited))
    return kind, label


def is_xml(kind: str) -> bool:
    return kind.endswith(("/xml", "+xml"))


def is_text(kind: str) -> bool:
    """Content of no stated type is assumed to be text."""
    is_json = kind.endswith(("/json", "+json", "/x-ndjson", "/jsonl"))
    return not kind or kind.startswith("text/") or is_xml(kind) or is_json or kind in _SCRIPTS


def retry_after(headers: Headers) -> float | None:
    """In seconds. A date is compared with the server's own clock, since ours may differ."""
    value = headers.get("retry-after", "")
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    then = _moment(value)
    return None if then is None else max(0.0, then - (_moment(headers.get("date", "")) or time.time()))


def _moment(date: str) -> float | None:
    from email.utils import mktime_tz, parsedate_tz

    with suppress(ValueError, OverflowError):
        if parts := parsedate_tz(date):
            return mktime_tz(parts)
    return None
