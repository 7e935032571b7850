"""Start URLs, user agents and proxies: given in Python, or in the files that Gecco reads."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from jsoup_nb.crawling.request import Request
from jsoup_nb.exceptions import InputError, InputTypeError, JsoupError, require_str
from jsoup_nb.net.proxies import proxy_address
from jsoup_nb.parser.reading import read_text
from jsoup_nb.strings import excerpt

Start = str | Request | Mapping[str, Any]
Starts = Start | os.PathLike[str] | Iterable[Start]
Lines = Iterable[str] | os.PathLike[str]

_OPTIONS = ("method", "data", "json", "headers", "cookies", "charset", "meta", "user_agent", "proxy")
_GECCO_NAMES = {"posts": "data", "fields": "data", "parameters": "meta"}
_OTHER_KEYS = ("url", "priority", "forceUseCharset")


def start_requests(starts: Starts) -> list[Request]:
    if isinstance(starts, os.PathLike):
        name = Path(starts).name
        try:
            entries = json.loads(_text_of(starts))
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f'{name} is not JSON such as [{{"url": "https://..."}}]: {error}.') from None
        listed = entries if isinstance(entries, list) else [entries]
        return [_at(f"{name}, entry {number}", _request, each) for number, each in enumerate(listed, 1)]
    if isinstance(starts, str) and starts.lower().endswith(".json") and "://" not in starts:
        raise InputError(f"A str is a URL. To read the file, pass Path({starts!r}).")
    is_one = isinstance(starts, str | bytes | Request | Mapping) or not isinstance(starts, Iterable)
    return [_request(each) for each in ([starts] if is_one else starts)]  # type: ignore[union-attr]


def user_agents(source: Lines) -> list[str]:
    return _entries(source, "user_agents", _user_agent)


def proxies(source: Lines) -> list[str]:
    return _entries(source, "proxies", _proxy)


def _request(start: object) -> Request:
    if isinstance(start, str | Request):
        return start if isinstance(start, Request) else Request(start)
    if not isinstance(start, Mapping) or "url" not in start:
        raise InputTypeError(f'A start is a URL, a Request or a dict with a "url", not {excerpt(repr(start), 80)}.')
    options: dict[str, Any] = {}
    for key, value in start.items():
        name = str(key)
        if _GECCO_NAMES.get(name, name) in _OPTIONS:
            if value not in (None, "") and (value or name not in _GECCO_NAMES):  # no posts means GET
                options[_GECCO_NAMES.get(name, name)] = value
        elif name not in _OTHER_KEYS:
            raise InputError(f"A start has a url and may have {', '.join(_OPTIONS)} or posts, but not {name!r}.")
    is_forced = "charset" not in options or str(start.get("forceUseCharset")).lower() == "true"
    return Request(start["url"], **options, force_charset=is_forced)


def _user_agent(line: str) -> str:
    if not (line.isascii() and line.isprintable() and line):
        raise InputError(f'A user agent is a line of printable ASCII, and "{excerpt(line, 60)}" is not.')
    return line


def _proxy(line: str) -> str:
    """SOCKS is for Chromium, which checks it itself."""
    if not line.lower().startswith("socks"):
        proxy_address(line, from_list=True)
    return line if "://" in line else f"http://{line}"


def _entries(source: Lines, option: str, checked: Callable[[str], str]) -> list[str]:
    if isinstance(source, str | bytes) or not isinstance(source, Iterable | os.PathLike):
        kind = type(source).__name__
        raise InputTypeError(f"{option} is a list, or the Path of a file with one on each line; not {kind}.")
    if not isinstance(source, os.PathLike):
        lines = (require_str(line, f"Each of {option}").strip() for line in source)
        return [_at(f"{option}[{at}]", checked, line) for at, line in enumerate(lines)]
    name = Path(source).name
    numbered = enumerate(map(str.strip, _text_of(source).splitlines()), 1)
    entries = [_at(f"{name}, line {at}", checked, line) for at, line in numbered if line and line[0] != "#"]
    if not entries and option == "proxies":  # going out directly would give away what proxies are meant to hide
        raise InputError(f"{name} names no proxy. To crawl without any, leave proxies= out.")
    return entries


def _at(place: str, reading: Callable[[Any], Any], entry: object) -> Any:
    try:
        return reading(entry)
    except JsoupError as error:
        raise InputError(f"{place}: {error}") from None


def _text_of(path: os.PathLike[str]) -> str:
    text = read_text(path)
    for number, line in enumerate(text.splitlines(), 1):
        if "\ufffd" in line and not line.lstrip().startswith("#"):
            raise InputError(f"{Path(path).name}, line {number}: this is not UTF-8. Save the file as UTF-8.")
    return text
