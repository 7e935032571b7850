"""Writes the Python that takes the same rows from another page."""

from __future__ import annotations

from collections.abc import Mapping

from jsoup_nb.extracting.reading import RecordField

_RUNS = """\
    starts = dict.fromkeys(doc.select({selector}))
    for start in starts:
        parts = [start]  # an item goes on through the siblings that follow
        while (after := parts[-1].next_element_sibling) and after not in starts and after.is_({siblings}):
            parts.append(after)
        item = Elements(parts)"""


def literal(text: str) -> str:
    """As `repr`, but in double quotes where that needs no more escapes."""
    written = repr(text)
    return written if '"' in text or "'" in text else f'"{written[1:-1]}"'


def function_code(selector: str, siblings: str, fields: Mapping[str, RecordField]) -> str:
    loop = _RUNS if siblings else "    for item in doc.select({selector}):"
    lines = [
        *(["from jsoup_nb import Elements", "", ""] if siblings else []),
        "def extract(doc):",
        "    rows = []",
        loop.format(selector=literal(selector), siblings=literal(siblings)),
        "        rows.append({",
        *(f"            {literal(name)}: {_expression(field)}," for name, field in fields.items()),
        "        })",
        "    return rows",
    ]
    return "\n".join(lines) + "\n"


def _expression(field: RecordField) -> str:
    readers = {"inner_text": "el.inner_text.strip()", "own_text": "el.own_text", "value_text": "el.value_text"}
    value, query = readers.get(field.reads, f"el.attr({literal(field.reads)})"), literal(field.selector)
    if field.is_list:
        return f"[{value} for el in item.select({query})]"
    return f'{value} if (el := item.select_first({query})) else ""'


def page_code(selector: str, siblings: str, fields: Mapping[str, RecordField]) -> str:
    locators = {name: _locator(field) for name, field in fields.items()}
    imported = sorted({"Nested", "Page", *(locator.partition("(")[0] for locator in locators.values())})
    nested = literal(selector) + (f", siblings={literal(siblings)}" if siblings else "")
    lines = ["from typing import Annotated", "", "from pydantic import BaseModel", ""]
    lines += [f"from jsoup_nb.crawl import {', '.join(imported)}", "", "", "class Row(BaseModel):"]
    for name, field in fields.items():
        kind, empty = ("list[str]", "[]") if field.is_list else ("str", '""')
        lines.append(f"    {name}: Annotated[{kind}, {locators[name]}] = {empty}")
    lines += ["", "", "class Listing(Page):", f"    rows: Annotated[list[Row], Nested({nested})]"]
    return "\n".join(lines) + "\n"


def _locator(field: RecordField) -> str:
    query, reads = literal(field.selector), field.reads
    if reads in ("inner_text", "own_text", "value_text"):
        return f"Text({query}, {reads.removesuffix('_text')}=True)"
    if reads.startswith("abs:"):
        return f"Href({query})" if reads == "abs:href" else f"Href({query}, attr={literal(reads[4:])})"
    return f"Attr({query}, {literal(reads)})"
