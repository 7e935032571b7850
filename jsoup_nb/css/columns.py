"""The column in which each cell of a table begins, for `:column()` (#algorithm-for-processing-rows)."""

import re
from collections import deque
from typing import Any

from jsoup_nb.css.protocol import ElementLike
from jsoup_nb.css.walks import children
from jsoup_nb.exceptions import LimitError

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
    """Numbers a whole section the first time that one of its cells is asked about. What is no cell gets 0."""

    def __init__(self) -> None:
        self._known: dict[ElementLike, int] = {}

    def of(self, cell: Any) -> int:
        if cell._name not in ("td", "th") or (row := cell._parent) is None:
            return 0
        if cell not in self._known:
            section = row._parent if row._name == "tr" else None
            self._number([each for each in children(section) if each._name == "tr"] if section else [row])
        return self._known[cell]

    def _number(self, rows: list[ElementLike]) -> None:
        tall: list[tuple[int, int, int]] = []  # each cell's first column, and the column and the row after its last
        steps = 0
        for number, row in enumerate(rows):
            tall = sorted(each for each in tall if each[2] > number)
            if (steps := steps + len(tall)) > _MOST_STEPS:
                raise LimitError("This table has too many cells that span too many rows to find their columns.")
            ahead, column = deque(tall), 1
            for cell in children(row):
                if cell._name in ("td", "th"):
                    while ahead and ahead[0][0] <= column:
                        column = max(column, ahead.popleft()[1])
                    width, height = spans_of(cell, len(rows))
                    self._known[cell] = column
                    tall.append((column, column + width, number + height))
                    column += width
