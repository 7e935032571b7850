"""Header fields, and what some of them say."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from jsoup_nb.exceptions import InputTypeError
from jsoup_nb.parser.content_types import is_xml, type_and_charset
from jsoup_nb.pickles import stored

# Any other header that the caller adds may be a credential, so it stays with its origin and out of reprs.
HARMLESS = frozenset(
    {"accept", "accept-encoding", "accept-language", "cache-control", "pragma", "range", "user-agent"}
    | {"content-encoding", "content-language", "content-length", "content-type"}
)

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
    return type_and_charset(headers.get("content-type", ""))[0]


def charset(headers: Headers) -> str:
    return type_and_charset(headers.get("content-type", ""))[1]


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
