"""Tells the rows that name a table's columns from its data, and from the rows that name a group of it."""

from itertools import takewhile

from jsoup_nb.dom.tables.grid import Row


def header_size(grid: list[Row]) -> int:
    """How many of the first rows are the header."""
    size = sum(row.section == "thead" for row in grid)
    is_declared = 0 < size < len(grid) or size == 1  # a <thead> that holds every row was probably left open
    if not is_declared:
        size = _leading_headings(grid)
    titles = len(list(takewhile(is_group_row, grid[:size])))
    has_groups = any(map(is_group_row, grid[size:]))
    if titles == size:  # nothing names the columns, so the last title may be the first of several groups
        heads_data = size > 0 and has_groups and not is_banner(grid[size])
        return size - 1 if heads_data and not (is_declared and size == 1) else size
    if has_groups or not is_declared:
        last_names = max(number for number in range(size) if not is_group_row(grid[number]))
        return last_names + 1
    return size


def is_banner(row: Row) -> bool:
    """Is it one cell across several columns, such as a title or a note?"""
    return len(row.slots) > 1 and row.slots[0] is not None and row.slots[0] is row.slots[-1]


def is_group_row(row: Row) -> bool:
    """Is it one `<th>` that speaks of the whole width, and not of a column or of its own row?"""
    first = row.slots[0]
    if first is None or first not in row.cells[:1] or not (first.is_heading and first.text) or len(row.slots) < 2:
        return False
    others = [cell for cell in row.slots if cell is not None and cell is not first]
    is_wide = first.width > 1 or first.scope in ("rowgroup", "colgroup")
    return not others or (is_wide and not any(cell.text for cell in others))


def _leading_headings(grid: list[Row]) -> int:
    if len(grid) > 1 and _has_labelled_corner(grid[0], grid[1]):
        return 1
    size = len(list(takewhile(_holds_headings, grid)))
    if size < len(grid):
        return size
    # Every row is of <th>. The header ends with the first row that has no span for the next to divide.
    for number, row in enumerate(grid[:-1], 1):
        reaches_down = not set(row.cells).isdisjoint(grid[number].slots)
        if not reaches_down and all(cell.width == 1 for cell in row.cells):
            return number
    return size


def _holds_headings(row: Row) -> bool:
    """Only `<th>`, and empty `<td>` such as a corner. One `<th>` before empty cells is a row with no values."""
    headings = [cell for cell in row.cells if cell.is_heading]
    if not headings or any(cell.scope == "row" if cell.is_heading else cell.text for cell in row.cells):
        return False
    return row.cells[-1].is_heading or is_group_row(row) or len(headings) > 1


def _has_labelled_corner(first: Row, second: Row) -> bool:
    """As in `<td>Country<th>2020<th>2021`, over a row that ends in data."""
    corner, *others = first.cells
    is_headed = bool(others) and all(cell.is_heading and cell.scope != "row" for cell in others)
    ends_in_data = bool(second.cells) and not second.cells[-1].is_heading
    return is_headed and ends_in_data and not corner.is_heading and (len(others) > 1 or others[0].scope == "col")
