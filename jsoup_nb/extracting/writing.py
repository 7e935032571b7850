"""Writes the Python that takes the same rows from another page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from jsoup_nb.extracting.reading import RecordField

_RUNS = """\
    starts = dict.fromkeys(doc.select({selector}))
    for start in starts:
        parts = [start]  # an item goes on through the siblings that follow
        while (after := parts[-1].next_element_sibling) and after not in starts and after.is_({siblings}):
            parts.append(after)
        item = Elements(parts)"""
_FIND = """\
import re


def find(pattern, texts):
    return next((found[1] for text in texts if (found := re.search(pattern, text))), "")

"""
_READERS = {"inner_text": "el.inner_text.strip()"} | {
    each: f"el.{each}" for each in ("value_text", "own_text", "html")
}


def literal(text: str) -> str:
    """As `repr`, but in double quotes where that needs no more escapes."""
    written = repr(text)
    return written if '"' in text or "'" in text else f'"{written[1:-1]}"'


def function_code(selector: str, siblings: str, fields: Mapping[str, RecordField]) -> str:
    loop = _RUNS if siblings else "    for item in doc.select({selector}):"
    if selector:
        lines = ["    rows = []", loop.format(selector=literal(selector), siblings=literal(siblings))]
        lines += ["        rows.append({", *_entries(fields, "item", 12), "        })", "    return rows"]
    else:
        lines = ["    return [{", *_entries(fields, "doc", 8), "    }]"]
    has_regex = any(each.regex for field in fields.values() for each in _in_turn(field))
    head = ["from jsoup_nb import Elements", "", ""] if siblings else [_FIND] if has_regex else []
    return "\n".join([*head, "def extract(doc):", *lines]) + "\n"


def _entries(fields: Mapping[str, RecordField], root: str, indent: int) -> Iterator[str]:
    for name, field in fields.items():
        ways = [_expression(each, root) for each in _in_turn(field)]
        if len(ways) > 1:
            ways = [f"({way})" if way.endswith('else ""') else way for way in ways]
        yield " " * indent + f"{literal(name)}: " + f"\n{' ' * indent}    or ".join(ways) + ","


def _in_turn(field: RecordField | None) -> Iterator[RecordField]:
    while field:
        yield field
        field = field.otherwise


def _expression(field: RecordField, root: str) -> str:
    if field.keys:
        return f"{root}.script_value({', '.join(map(literal, field.keys))})"
    value, query = _READERS.get(field.reads, f"el.attr({literal(field.reads)})"), literal(field.selector)
    if field.is_list or field.regex:
        values = f"[{value} for el in {root}.select({query})]"
        return f"find({_raw(field.regex)}, {values})" if field.regex else values
    return f'{value} if (el := {root}.select_first({query})) else ""'


def _raw(regex: str) -> str:
    quote = next((each for each in ('"', "'", '"""') if each not in regex and not regex.endswith(each[0])), "")
    return f"r{quote}{regex}{quote}" if quote and regex.isprintable() else repr(regex)


def page_code(selector: str, siblings: str, fields: Mapping[str, RecordField]) -> str:
    ways = {name: list(map(_locator, _in_turn(field))) for name, field in fields.items()}
    locators = {name: f"FirstOf({', '.join(each)})" if len(each) > 1 else each[0] for name, each in ways.items()}
    used = [*locators.values(), *(way for each in ways.values() for way in each)]
    imported = sorted({"Nested", "Page", *(locator.partition("(")[0] for locator in used)})
    nested = literal(selector) + (f", siblings={literal(siblings)}" if siblings else "")
    lines = ["from typing import Annotated", "", "from pydantic import BaseModel", ""]
    lines += [f"from jsoup_nb.crawl import {', '.join(imported)}", "", "", "class Row(BaseModel):"]
    for name, field in fields.items():
        kind, empty = ("list[str]", "[]") if field.is_list else ("str", '""')
        lines.append(f"    {name}: Annotated[{kind}, {locators[name]}] = {empty}")
    lines += ["", "", "class Listing(Page):", f"    rows: Annotated[list[Row], Nested({nested})]"]
    return "\n".join(lines) + "\n"


def _locator(field: RecordField) -> str:
    query, reads, regex = literal(field.selector), field.reads, field.regex and f", regex={_raw(field.regex)}"
    if field.keys:
        return f"ScriptValue({', '.join(map(literal, field.keys))})"
    if reads in _READERS:
        return (
            f"Html({query}{regex})"
            if reads == "html"
            else f"Text({query}, {reads.removesuffix('_text')}=True{regex})"
        )
    if reads.startswith("abs:"):
        return f"Href({query})" if reads == "abs:href" else f"Href({query}, attr={literal(reads[4:])})"
    return f"Attr({query}, {literal(reads)}{regex})"
