"""The data in a page's scripts, read without running them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

LINKED_DATA, UNNAMED, ANY_KEY, OF_TYPE = "ld+json", "json", "*", "@type="

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`"""
# A slash begins a regular expression where a value is due.
_SKIPPED = (
    rf"{_STRING}|//[^\n]*+|/\*.*?(?:\*/|\Z)|(?<=[(,=:!&|?])\s?/(?:[^/\\\n\[]|\\.|\[[^\]\n]{{0,200}}\]){{1,200}}/"
)
_ASSIGNMENT = re.compile(
    rf"""(?<![\w$.])(?P<name>[A-Za-z_$][\w$.]*+)(?:\[["'](?P<key>[\w$-]++)["']\])?\s*+=\s*+"""
    rf"(?:(?=[{{\[])|JSON\.parse\(\s*+(?P<text>{_STRING}))|{_SKIPPED}",
    re.DOTALL,
)
_BRACKET = re.compile(rf"(?P<opens>[{{\[])|(?P<closes>[}}\]])|{_SKIPPED}", re.DOTALL)
_CONSTANT = re.compile(rf"{_STRING}|(?<![\w$])(undefined|void 0|![01])(?![\w$:])", re.DOTALL)
_ESCAPE = re.compile(r'\\(?:x([0-9a-fA-F]{2})|(["\\/bfnrtu])|(.))', re.DOTALL)
_WRAPPER = re.compile(r"\s*+(?:<!--|(?://|/\*)?\s*+<!\[CDATA\[(?:\s*\*/)?)?\s*+")
_JSON = json.JSONDecoder(strict=False)  # sites leave line breaks in their strings
_UNREADABLE = ValueError, RecursionError


def script_data_of(root: Element) -> dict[str, Any]:
    found: dict[str, Any] = {}
    blocks: dict[str, Any] = {}
    for script in root.get_elements_by_tag("script"):
        kind, text = script.attr("type").partition(";")[0].strip().lower(), script.data or script.whole_text
        if kind.endswith("json") or kind in ("importmap", "speculationrules"):
            with suppress(*_UNREADABLE):
                value = _json_block(text)
                if kind.endswith(LINKED_DATA):
                    blocks.setdefault(LINKED_DATA, []).extend(value if isinstance(value, list) else [value])
                elif script.id and script.id not in (LINKED_DATA, UNNAMED):
                    blocks[script.id] = value
                else:
                    blocks.setdefault(UNNAMED, []).append(value)
        elif kind in ("", "module") or kind.endswith("script"):
            # An empty literal, as in `data = {}` before it is filled, does not replace one that holds something.
            for name, value in _assigned(text):
                found[name] = value or found.get(name, value)
    return found | blocks


def _json_block(text: str) -> Any:
    start = wrapper.end() if (wrapper := _WRAPPER.match(text)) else 0
    try:
        return _JSON.raw_decode(text, start)[0]
    except ValueError:
        return _literal(text[start:])


def _assigned(code: str) -> Iterator[tuple[str, Any]]:
    at = 0
    while found := _ASSIGNMENT.search(code, at):
        at = start = found.end()
        if found["name"]:
            name = ".".join(filter(None, found.group("name", "key")))
            at = at if found["text"] else _end_of_literal(code, start)
            with suppress(*_UNREADABLE):
                value = (
                    _JSON.decode(_literal(f"[{found['text']}]")[0]) if found["text"] else _literal(code[start:at])
                )
                yield re.sub(r"^(window|self|globalThis)\.", "", name), value


def _end_of_literal(code: str, start: int) -> int:
    depth = 0
    for token in _BRACKET.finditer(code, start):
        depth += bool(token["opens"]) - bool(token["closes"])
        if not depth:
            return token.end()
    return len(code)


def _literal(text: str) -> Any:
    with suppress(ValueError):
        return _JSON.decode(text)
    import chompjs  # compiled, and so not there in a browser, where JSON is still read

    plain = _CONSTANT.sub(lambda each: {None: each[0], "!0": "true", "!1": "false"}.get(each[1], "null"), text)
    return chompjs.parse_js_object(plain, loader=lambda written: _JSON.decode(_ESCAPE.sub(_in_json, written)))


def _in_json(escape: re.Match[str]) -> str:
    return rf"\u00{escape[1]}" if escape[1] else escape[0] if escape[2] else escape[3]


def value_at(data: Any, keys: Sequence[str]) -> str:
    """The first text or number that the keys lead to. Lists on the way are searched in order."""
    values = [data]
    for key in keys:
        objects = [each for each in _listed(values) if isinstance(each, dict)]
        if key.startswith(OF_TYPE):
            objects += [
                inner for each in objects for inner in _listed([each.get("@graph")]) if isinstance(inner, dict)
            ]
            values = [each for each in objects if key.removeprefix(OF_TYPE) in _listed([each.get("@type")])]
        else:
            values = [value for each in objects for value in (each.values() if key == ANY_KEY else [each.get(key)])]
    return next(
        filter(None, (str(each).strip() for each in _listed(values) if type(each) in (str, int, float))), ""
    )


def _listed(values: list[Any]) -> Iterator[Any]:
    """With every list among them replaced by its members."""
    pending = values[::-1]
    while pending:
        if isinstance(value := pending.pop(), list):
            pending += value[::-1]
        else:
            yield value
