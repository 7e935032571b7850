"""Lays a table's cells out in rows and columns, as a browser does (#forming-a-table)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from jsoup_nb.css.columns import spans_of
from jsoup_nb.dom.tables.cell_values import CellText, read_cell
from jsoup_nb.dom.text.rendering import is_hidden
from jsoup_nb.exceptions import LimitError
from jsoup_nb.limits import Limits
from jsoup_nb.names import CELLS, TABLE_SECTIONS

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

_SECTION_ORDER = {"thead": 0, "tfoot": 2}


@dataclass(eq=False, slots=True)
class TableCell:
    reading: CellText
    is_heading: bool
    scope: str
    width: int
    last_row: int  # within its section

    @property
    def text(self) -> str:
        return self.reading.text


@dataclass(eq=False, slots=True)
class Row:
    section: str
    cells: list[TableCell]  # those that begin in it
    slots: list[TableCell | None]  # what covers each column

    @property
    def texts(self) -> list[str | None]:
        return [cell.text if cell else None for cell in self.slots]


def grid_of(table: Element, footnotes: bool) -> list[Row]:
    """The rows that show, all of one width."""
    most_cells = (table._job.limits if table._job else Limits()).nodes
    grid: list[Row] = []
    width = 0
    for section, rows in sorted(_sections(table), key=lambda section: _SECTION_ORDER.get(section[0], 1)):
        for cells, slots in _lay_out(rows, footnotes, most_cells):
            if slots:
                grid.append(Row(section, cells, slots))
                width = max(width, len(slots))
                _check_size(width * len(grid), most_cells)
    for row in grid:
        row.slots += [None] * (width - len(row.slots))
    return grid


def _sections(table: Element) -> Iterator[tuple[str, list[Element]]]:
    has_head = False
    for are_rows, children in groupby(table._child_elements(), lambda child: child._name == "tr"):
        if are_rows:  # only edits and XML put rows straight into a table
            yield "tbody", list(children)
            continue
        for section in children:
            if section._name in TABLE_SECTIONS and not is_hidden(section):
                name = "tbody" if has_head and section._name == "thead" else section._name  # it stays in place
                has_head = has_head or name == "thead"
                yield name, [row for row in section._child_elements() if row._name == "tr"]


def _lay_out(
    rows: list[Element], footnotes: bool, most_cells: int
) -> Iterator[tuple[list[TableCell], list[TableCell | None]]]:
    """The rows that show of one section, past whose end no cell reaches (#algorithm-for-processing-rows).

    A row that `visibility` hides still counts in spans, and its cells take room. With `display: none` it does not.
    """
    rows = [row for row in rows if row._has_box]
    covering: dict[int, TableCell] = {}  # by column
    size = 0
    for number, row in enumerate(rows):
        covering = {column: cell for column, cell in covering.items() if cell.last_row >= number}
        cells = []
        column = 0
        shows = not is_hidden(row)
        for element in row._child_elements():
            if element._name not in CELLS or not element._has_box:
                continue
            while column in covering:
                column += 1
            width, height = spans_of(element, len(rows))
            scope = element._attributes.get("scope", "").lower()
            reading = read_cell(element, footnotes) if shows else CellText("", is_flat=True)
            cells.append(TableCell(reading, element._name == "th", scope, width, number + height - 1))
            for covered in range(column, column + width):
                covering.setdefault(covered, cells[-1])
            column += width
            _check_size(column, most_cells)
        size += len(covering)  # hidden rows are work too
        _check_size(size, most_cells)
        if shows:
            yield cells, [covering.get(each) for each in range(max(covering, default=-1) + 1)]


def _check_size(cells: int, most: int) -> None:
    if cells > most:
        raise LimitError(
            f"With its spans this table has more than {most:,} cells (Limits.nodes). "
            f"To allow more, parse with limits=Limits(nodes={most * 10:_})."
        )
