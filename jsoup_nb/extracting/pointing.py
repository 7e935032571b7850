"""The table for elements that were clicked: a column for each field among them, and no others."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from jsoup_nb.dom.element import Element
from jsoup_nb.exceptions import NoMatchError
from jsoup_nb.extracting.columns import Column
from jsoup_nb.extracting.items import Items, items_around, without
from jsoup_nb.extracting.labelling import names_for
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.extracting.queries import exact_query, query_for_one
from jsoup_nb.extracting.reading import RecordField
from jsoup_nb.extracting.records import ReadColumn, Records, read_columns, table_of
from jsoup_nb.extracting.slots import Slot


def pointed_table(root: Element, clicked: Sequence[Element], left_out: Sequence[Element]) -> tuple[Records, str]:
    """The table, and a query for the elements that it is read from. What is in no one list makes a single row."""
    page = PageIndex([root])
    with suppress(NoMatchError):
        items = without(page, items_around(page, clicked), clicked, left_out)
        columns = read_columns(page, items, clicked)
        if all(found := [_columns_at(page, columns, each) for each in clicked]):
            chosen = list({id(column): column for each in found for column in each}.values())
            table = table_of(page, items, chosen)
            filled = [run[0] for run, row in zip(items.runs, table, strict=True) if any(row.values())]
            narrower = f"{items.selector}:has({', '.join(dict.fromkeys(each.field.selector for each in chosen))})"
            if len(filled) < len(table) and not items.siblings and page.select(narrower) == filled:
                table = Records(narrower, "", table.fields, []).read(root)  # a row in which nothing is lit is none
            return table, _query(page, items, chosen)
    is_picture = [each._name == "img" for each in clicked]
    fields = [
        RecordField(query_for_one(page, each), ("abs:src" if root.base_uri else "src") if flag else "value_text")
        for each, flag in zip(clicked, is_picture, strict=True)
    ]
    single = [
        Column(Slot([each]), "image" if flag else "text", "")
        for each, flag in zip(clicked, is_picture, strict=True)
    ]
    table = Records("", "", dict(zip(names_for(page, single), fields, strict=True)), []).read(root)
    return table, ", ".join(field.selector for field in fields)


def _columns_at(page: PageIndex, columns: list[ReadColumn], element: Element) -> list[ReadColumn]:
    """The one that shows the element. A wrapper stands for all the fields in it."""
    shown = [each for each in columns if each.column.sort in ("text", "image")]
    for above in page.lineage(element):
        if own := [each for each in shown if above in each.column.slot.elements]:
            return own[:1]
        if inner := [each for each in shown if any(page.holds(above, one) for one in each.column.slot.elements)]:
            links = [each for each in columns if element in each.column.slot.elements]
            return inner if above is element else links[:1]
    return []


def _query(page: PageIndex, items: Items, columns: list[ReadColumn]) -> str:
    queries = []
    for column in columns:
        cells = {each for run in items.runs for part in run for each in part.select(column.field.selector)}
        joined = f"{items.selector} {column.field.selector}"
        queries.append(joined if set(page.select(joined)) == cells else exact_query(page, page.in_order(cells)))
    return ", ".join(dict.fromkeys(queries))
