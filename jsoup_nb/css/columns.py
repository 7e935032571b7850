"""The column in which each cell of a table begins, for `:column()` (#algorithm-for-processing-rows)."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from typing import Any

from jsoup_nb.css.protocol import ElementLike
from jsoup_nb.css.walks import children
from jsoup_nb.exceptions import LimitError
from jsoup_nb.names import CELLS, TABLE_SECTIONS

_SPAN = re.compile(r"[\t\n\f\r ]*\+?0*([0-9]{1,9})")
_MOST_STEPS = 2_000_000  # each row steps past every cell that reaches down into it


def spans_of(cell: Any, rows: int) -> tuple[int, int]:
    """Its width and height, in a section of so many rows."""
    width, height = (
        int(found[1]) if (found := _SPAN.match(cell._attributes.get(name, ""))) else 1
        for name in ("colspan", "rowspan")
    )
    return min(width or 1, 1000), min(height, 65534) or rows


class CellColumns:
    """Numbers a whole table the first time that one of its cells is asked about.

    As in a browser, a hidden cell takes no column, and a column in which no cell begins is not counted.
    """

    def __init__(self) -> None:
        self._known: dict[ElementLike, range] = {}

    def of(self, cell: Any) -> int:
        """Its first column, from 1. What has none gets 0."""
        return self.under(cell).start

    def under(self, cell: Any) -> range:
        if cell._name not in CELLS or (row := cell._parent) is None or not cell._has_box:
            return range(0)
        if cell not in self._known:
            places = [place for rows in _sections_around(row) for place in _places(rows)]
            starts = sorted({start for _, start, _ in places})
            for each, start, end in places:
                self._known[each] = range(bisect_left(starts, start) + 1, bisect_left(starts, end) + 1)
        return self._known[cell]


def _sections_around(row: ElementLike) -> list[list[ElementLike]]:
    """The rows of each section of its table."""
    if row._name != "tr" or (section := row._parent) is None:
        return [[row]]
    table = section._parent if section._name in TABLE_SECTIONS else None
    sections = [each for each in children(table) if each._name in TABLE_SECTIONS] if table else [section]
    return [[each for each in children(section) if each._name == "tr"] for section in sections]


def _places(rows: list[ElementLike]) -> Iterator[tuple[ElementLike, int, int]]:
    """Each cell of a section, with its first column and the one after its last."""
    tall: list[tuple[int, int, int]] = []  # each cell's first column, and the column and the row after its last
    steps = number = 0
    for row in rows:
        tall = sorted(each for each in tall if each[2] > number)
        if (steps := steps + len(tall)) > _MOST_STEPS:
            raise LimitError("This table has too many cells that span too many rows to find their columns.")
        ahead, column, shows = deque(tall), 0, row._has_box
        for cell in children(row):
            if cell._name in CELLS and cell._has_box:
                while ahead and ahead[0][0] <= column:
                    column = max(column, ahead.popleft()[1])
                width, height = spans_of(cell, len(rows))
                yield cell, column, column + width
                tall.append((column, column + width, number + height * shows))
                column += width
        number += shows
