"""`records`: the repeating items around some examples, as rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, overload

from jsoup_nb.display import Displayable
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.searching.sibling_runs import sibling_runs
from jsoup_nb.dom.tables.dataframes import values_to_dataframe
from jsoup_nb.exceptions import InputTypeError, NoMatchError
from jsoup_nb.extracting import writing
from jsoup_nb.extracting.columns import Column, Columns
from jsoup_nb.extracting.items import Items, items_around, left_out, without
from jsoup_nb.extracting.labelling import names_for
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.extracting.reading import RecordField, Value, value_in
from jsoup_nb.extracting.resolving import Example, exclusions, index_of, resolved
from jsoup_nb.names import CELLS
from jsoup_nb.strings import counted

if TYPE_CHECKING:
    import pandas

Row = dict[str, Value]


class Records(Displayable, Sequence[Row]):
    """What `records` and `fields` give: a sequence of rows, each a dict. A missing value is `""` or `[]`.

    `selector` finds the items, and `fields` maps each column's name to its `RecordField`. Where an item is
    several siblings, `selector` finds the first and `siblings` matches the rest; otherwise that is `""`.
    From `fields`, each page is one item and `selector` is `""`. `left_out` counts the elements that look like
    items and have no row.
    """

    left_out = 0  # for those that were pickled without it

    def __init__(
        self, selector: str, siblings: str, fields: dict[str, RecordField], rows: list[Row], left_out: int = 0
    ) -> None:
        self.left_out = left_out
        self.selector, self.siblings, self.fields, self._rows = selector, siblings, fields, rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> Records: ...

    def __getitem__(self, index: int | slice) -> Row | Records:
        if isinstance(index, slice):
            return Records(self.selector, self.siblings, self.fields, self._rows[index])
        return self._rows[index]

    def __repr__(self) -> str:
        items = f" {self.selector!r}" if self.selector else ""
        return f"<Records{items}: {counted(len(self), 'row')} of {', '.join(self.fields)}>"

    def read(self, pages: Element | Iterable[Element]) -> Records:
        """The same fields from another page that is laid out alike, or from several."""
        rows, missed = [], 0
        for root in pages_of(pages):
            runs = list(sibling_runs(root.select(self.selector), self.siblings)) if self.selector else [[root]]
            rows += [{name: value_in(run, field) for name, field in self.fields.items()} for run in runs]
            missed += len(left_out(index_of(root), runs)) if self.selector and runs else 0
        return Records(self.selector, self.siblings, self.fields, rows, missed)

    @property
    def code(self) -> str:
        """The source of a function `extract(doc)`, which gives such rows for any page that is laid out alike."""
        return writing.function_code(self.selector, self.siblings, self.fields)

    @property
    def page_code(self) -> str:
        """The source of a crawler's `Page` class, `Listing`, whose `rows` are such rows."""
        return writing.page_code(self.selector, self.siblings, self.fields)

    def to_dataframe(
        self, *, footnotes: bool = True, numbers: bool = False, decimal: str = "."
    ) -> pandas.DataFrame:
        """A row for each item and a column for each field. The options are those of a table's `to_dataframe`."""
        return values_to_dataframe(
            {name: [row[name] for row in self] for name in self.fields}, footnotes, numbers, decimal
        )


def pages_of(pages: Element | Iterable[Element]) -> list[Element]:
    docs = list(pages) if isinstance(pages, Iterable) and not isinstance(pages, Element | str | bytes) else [pages]
    for each in docs:
        if not isinstance(each, Element):
            raise InputTypeError(f"A page is a Document or an Element, not {type(each).__name__}. Parse it first.")
    return docs


def records(root: Element, *examples: Example, exclude: Example | Iterable[Example] = ()) -> Records:
    """The repeating items around the examples, as rows of their texts, links and images.

    `root` is the Document or Element to look in. Each of the `examples` is an Element inside it, or a text that it
    shows. Give one part of one item; if that is not enough, add the same part of another item, or another part of
    the same one. `exclude` leaves out the items that hold its examples, and those that differ in the same way.

    >>> doc = parse("<ul><li><h3>Sencha</h3><p class=price>4.50</li><li><h3>Assam</h3></li></ul>")
    >>> list(records(doc, "Sencha"))
    [{'title': 'Sencha', 'price': '4.50'}, {'title': 'Assam', 'price': ''}]
    """
    page = index_of(root)
    given = resolved(page, examples)
    items = without(page, items_around(page, given), given, exclusions(exclude))
    return table_of(page, items, read_columns(page, items, given))


class ReadColumn(NamedTuple):
    column: Column
    field: RecordField
    values: list[Value]


def read_columns(page: PageIndex, items: Items, examples: Sequence[Element]) -> list[ReadColumn]:
    columns = Columns(page, items.runs, examples)
    kept: list[ReadColumn] = []
    # Of two that say the same, such as a title and its picture's `alt`, the text stays.
    for column in sorted(columns.all, key=lambda each: each.sort != "text"):
        field = columns.field(column)
        values = [value_in(run, field) for run in items.runs]
        if _says_something(column, values) and not any(_repeats(column, values, each) for each in kept):
            kept.append(ReadColumn(column, field, values))
    if not kept:
        raise NoMatchError(f"The items that {items.selector!r} finds hold no text, link or image.")
    return sorted(kept, key=lambda each: columns.all.index(each.column))


def table_of(page: PageIndex, items: Items, columns: Sequence[ReadColumn]) -> Records:
    chosen, fields, values_by_field = zip(*columns, strict=True)
    names, missed = names_for(page, chosen), len(left_out(page, items.runs))
    rows = [dict(zip(names, values, strict=True)) for values in zip(*values_by_field, strict=True)]
    return Records(items.selector, items.siblings, dict(zip(names, fields, strict=True)), rows, missed)


def _repeats(column: Column, values: list[Value], other: ReadColumn) -> bool:
    """Has the other every value that it has? Two texts side by side may be equal by chance, as two prices may."""
    if column.sort == "text" and set(other.column.slot.elements).isdisjoint(
        each.first for each in column.slot.line()
    ):
        return False
    return all(not ours or ours == theirs for ours, theirs in zip(values, other.values, strict=True))


def _says_something(column: Column, values: list[Value]) -> bool:
    """Not if it is only the "by" or the "¶" that every item has."""
    filled = [each for each in values if each]
    if column.sort != "text" or column.is_example or len(set(map(repr, filled))) != 1:
        return bool(filled)
    text = "".join(filled[0])
    if not any(map(str.isalnum, text)):
        return column.slot.first._name in CELLS or len(filled) < len(values)  # a column of ticks
    return column.reads != "own_text" or len(filled) == 1 or any(map(str.isdigit, text))
