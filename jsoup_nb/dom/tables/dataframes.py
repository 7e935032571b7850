"""Tables and lists of elements as pandas DataFrames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from jsoup_nb.dom.tables.cell_values import CellText, as_numbers, without_marks
from jsoup_nb.dom.tables.grid import Row, grid_of
from jsoup_nb.dom.tables.header import header_size, is_banner, is_group_row
from jsoup_nb.exceptions import InputError, optional_library, require_str

if TYPE_CHECKING:
    import pandas

    from jsoup_nb.dom.element import Element

Column = Sequence[str | float | None]


def elements_to_dataframe(elements: Iterable[Element]) -> pandas.DataFrame:
    library = optional_library("pandas", "to_dataframe()", "lab")
    rows = [
        {"tag": element._name, "text": element.text}
        | {f"@{name}" if name in ("tag", "text") else name: value for name, value in element._attributes.items()}
        for element in elements
    ]
    frame: pandas.DataFrame = library.DataFrame(rows, columns=None if rows else ["tag", "text"])
    return frame


def values_to_dataframe(
    columns: Mapping[str, Sequence[str | list[str]]], footnotes: bool, numbers: bool, decimal: str
) -> pandas.DataFrame:
    """Columns of texts, or of lists of texts, converted as a table's cells are."""
    _require_decimal(decimal)
    library = optional_library("pandas", "to_dataframe()", "lab")

    def converted(column: Sequence[str | list[str]]) -> list[object]:
        texts = [text for value in column for text in ([value] if isinstance(value, str) else value)]
        texts = texts if footnotes else list(map(without_marks, texts))
        values = as_numbers([CellText(text, "\n" not in text) for text in texts], decimal) if numbers else None
        flat = iter(values or texts)
        return [next(flat) if isinstance(value, str) else list(islice(flat, len(value))) for value in column]

    frame: pandas.DataFrame = library.DataFrame({name: converted(column) for name, column in columns.items()})
    return frame


def _require_decimal(decimal: str) -> None:
    if decimal not in (".", ","):
        raise InputError(f'decimal is "." or ",", not {decimal!r}.')


def table_to_dataframe(
    table: Element, footnotes: bool, numbers: bool, decimal: str, group_column: str | None
) -> pandas.DataFrame:
    if table._name != "table":
        raise InputError(f"to_dataframe() is for a <table> or for Elements, not for {table!r}.")
    _require_decimal(decimal)
    library = optional_library("pandas", "to_dataframe()", "lab")
    grid = grid_of(table, footnotes)
    size = header_size(grid)
    header, body = [[text or "" for text in row.texts] for row in grid[:size]], grid[size:]
    groups: list[str | None] = []
    if group_column is not None:
        body, groups = _without_group_rows(body)
    width = len(grid[0].slots) if grid else 0
    columns: list[Column] = list(zip(*(row.texts for row in body), strict=True)) or [()] * width
    if numbers:
        columns = _with_numbers(columns, body, header, decimal)
    frame: pandas.DataFrame = library.DataFrame(dict(enumerate(map(list, columns))), dtype=None if body else object)
    if header:
        frame.columns = library.MultiIndex.from_arrays(header) if len(header) > 1 else header[0]
    if group_column is not None:
        frame.insert(0, require_str(group_column, "group_column"), groups, allow_duplicates=True)
    return frame


def _without_group_rows(body: list[Row]) -> tuple[list[Row], list[str | None]]:
    """The other rows, and the group that each stands under. The footer is in none."""
    rows, groups = [], []
    group = None
    for row in body:
        if is_group_row(row):
            group = row.cells[0].text
        else:
            rows.append(row)
            groups.append(None if row.section == "tfoot" else group)
    return rows, groups


def _with_numbers(columns: list[Column], body: list[Row], header: list[list[str]], decimal: str) -> list[Column]:
    """A group's name, a note across the table or a repeated header is no value, so it keeps no column as text."""
    names = set(map(tuple, header))
    labels = {row for row in body if is_banner(row) or is_group_row(row) or tuple(row.texts) in names}
    converted: list[Column] = []
    for number, column in enumerate(columns):
        cells = (None if row in labels else row.slots[number] for row in body)
        values = as_numbers([cell.reading if cell else None for cell in cells], decimal)
        if values is not None and number == 0:  # where such a row keeps its words
            rows = zip(body, column, values, strict=True)
            converted.append([text if row in labels else value for row, text, value in rows])
        else:
            converted.append(values or column)
    return converted
