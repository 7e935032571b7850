"""Tables and lists of elements as pandas DataFrames."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import TYPE_CHECKING

from jsoup_nb.exceptions import InputError, LimitError, optional_library
from jsoup_nb.limits import Limits

if TYPE_CHECKING:
    import pandas

    from jsoup_nb.dom.element import Element

Row = list[str | None]
_SPAN = re.compile(r"[\t\n\f\r ]*\+?0*([0-9]{1,9})")
_SECTION_ORDER = {"thead": 0, "tfoot": 2}


def elements_to_dataframe(elements: Iterable[Element]) -> pandas.DataFrame:
    library = optional_library("pandas", "to_dataframe()", "lab")
    rows = [
        {"tag": element._name, "text": element.text}
        | {f"@{name}" if name in ("tag", "text") else name: value for name, value in element._attributes.items()}
        for element in elements
    ]
    frame: pandas.DataFrame = library.DataFrame(rows, columns=None if rows else ["tag", "text"])
    return frame


def table_to_dataframe(table: Element) -> pandas.DataFrame:
    """The header is the `<thead>`, or else the leading rows that hold only `<th>`."""
    if table._name != "table":
        raise InputError(f"to_dataframe() is for a <table> or for Elements, not for {table!r}.")
    library = optional_library("pandas", "to_dataframe()", "lab")
    sections = sorted(_sections(table), key=lambda section: _SECTION_ORDER.get(section[0], 1))
    most_cells = (table._job.limits if table._job else Limits()).nodes
    grid: list[Row] = []
    width = 0
    for _, rows in sections:
        for row in _lay_out(rows, most_cells):
            grid.append(row)
            width = max(width, len(row))
            _check_size(width * len(grid), most_cells)
    grid = [row + [None] * (width - len(row)) for row in grid]
    header_count = _header_count(sections)
    header = [[cell or "" for cell in row] for row in grid[:header_count]]
    columns = library.MultiIndex.from_arrays(header) if len(header) > 1 else header[0] if header else None
    frame: pandas.DataFrame = library.DataFrame(grid[header_count:], columns=columns)
    return frame


def _sections(table: Element) -> Iterator[tuple[str, list[Element]]]:
    for are_rows, children in groupby(table._child_elements(), lambda child: child._name == "tr"):
        if are_rows:  # only edits and XML put rows straight into a table
            yield "tbody", list(children)
            continue
        for section in children:
            if section._name in ("thead", "tbody", "tfoot"):
                yield section._name, [row for row in section._child_elements() if row._name == "tr"]


def _cells(row: Element) -> list[Element]:
    return [cell for cell in row._child_elements() if cell._name in ("td", "th")]


def _header_count(sections: list[tuple[str, list[Element]]]) -> int:
    if sections and sections[0][0] == "thead" and sections[0][1]:
        return len(sections[0][1])
    rows = (row for _, rows in sections for row in rows)
    return len(list(takewhile(lambda row: {cell._name for cell in _cells(row)} == {"th"}, rows)))


def _lay_out(rows: list[Element], most_cells: int) -> Iterator[Row]:
    """The rows of one section, past whose end no cell reaches (#algorithm-for-processing-rows)."""
    hanging: dict[int, tuple[str, int]] = {}  # by column: the text of a cell above, and the row it ends before
    for number, row in enumerate(rows):
        hanging = {column: cell for column, cell in hanging.items() if cell[1] > number}
        column = 0
        for cell in _cells(row):
            while column in hanging:
                column += 1
            width = min(_span(cell, "colspan") or 1, 1000)
            placed = cell.text, number + (min(_span(cell, "rowspan"), 65534) or len(rows))
            for covered in range(column, column + width):
                hanging.setdefault(covered, placed)
            column += width
            _check_size(column, most_cells)
        yield [hanging[each][0] if each in hanging else None for each in range(max(hanging, default=-1) + 1)]


def _span(cell: Element, name: str) -> int:
    match = _SPAN.match(cell._attributes.get(name, ""))
    return int(match[1]) if match else 1


def _check_size(cells: int, most: int) -> None:
    if cells > most:
        raise LimitError(
            f"With its spans this table has more than {most:,} cells (Limits.nodes). "
            f"To allow more, parse with limits=Limits(nodes={most * 10:_})."
        )
