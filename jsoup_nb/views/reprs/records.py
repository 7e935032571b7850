"""Records: the first rows as a table, with the queries that found them and the code folded below."""

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.extracting.reading import Value
from jsoup_nb.extracting.records import Records
from jsoup_nb.strings import counted, excerpt, width
from jsoup_nb.views.markup import card, code_block, fitting, folder, note, row, span, table

_MOST_ROWS, _MOST_COLUMNS, _COLUMNS_IN_TEXT = 20, 16, 5


def cell_text(value: Value, length: int) -> str:
    text = " ".join((value if isinstance(value, str) else " · ".join(value[:length]))[: 4 * length].split())
    if len(text) > length and text.startswith(("http://", "https://")):  # addresses differ at their ends
        return f"…{excerpt(text[1 - length :], length)}"
    return excerpt(text, length)


def sizes_of(result: Records) -> list[str]:
    missed = [f"{counted(result.left_out, 'look-alike')} left out"] if result.left_out else []
    return [counted(len(result), "row"), counted(len(result.fields), "field"), *missed]


def _facts(result: Records) -> list[str]:
    rest = f" with {excerpt(result.siblings, 60)} after it" if result.siblings else ""
    return [*sizes_of(result), excerpt(result.selector, 120) + rest or "one row for each page"]


def _left_out(result: Records, rows: int, columns: int) -> str:
    counts = (len(result) - rows, "more row"), (len(result.fields) - columns, "more field")
    parts = [counted(count, noun) for count, noun in counts if count > 0]
    return f"Not shown: {' and '.join(parts)}; .to_dataframe() has them all." if parts else ""


@html_view.register
def _as_html(result: Records) -> str:
    names = list(result.fields)[:_MOST_COLUMNS]

    def line(number: int) -> Markup:
        return row(span("faint", number), *(cell_text(result[number][name], 60) for name in names))

    rows = fitting(map(line, range(len(result))), 60_000, _MOST_ROWS)
    code = folder("The code for the next page (.code)", code_block(result.code[:12_000]), is_open=False)
    return card(
        "Records", _facts(result), table(["", *names], rows), note(_left_out(result, len(rows), len(names))), code
    )


@text_view.register
def _as_text(result: Records) -> str:
    names = list(result.fields)[:_COLUMNS_IN_TEXT]
    grid = [names, *([cell_text(each[name], 28) for name in names] for each in result[:_MOST_ROWS])]
    widths = [max(map(width, column)) for column in zip(*grid, strict=True)]
    lines = [
        "  ".join(cell + " " * (size - width(cell)) for cell, size in zip(cells, widths, strict=True)).rstrip()
        for cells in grid
    ]
    return "\n".join(
        [f"Records: {', '.join(_facts(result))}", *lines, _left_out(result, len(grid) - 1, len(names))]
    ).rstrip()
