"""`records`: the repeating items around some examples, as rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast, overload

from jsoup_nb.display import Displayable
from jsoup_nb.dom.element import Element
from jsoup_nb.exceptions import NoMatchError, optional_library
from jsoup_nb.extracting import writing
from jsoup_nb.extracting.excluding import without
from jsoup_nb.extracting.families import CELLS
from jsoup_nb.extracting.fields import Found, RecordField, Value, fields_of, value_in
from jsoup_nb.extracting.items import items_around
from jsoup_nb.extracting.labelling import names_for
from jsoup_nb.extracting.resolving import Example, exclusions, index_of, resolved
from jsoup_nb.strings import counted

if TYPE_CHECKING:
    import pandas

Row = dict[str, Value]


class Records(Displayable, Sequence[Row]):
    """What `records` gives: a sequence of rows, each a dict. A field that an item lacks is `""` or `[]`.

    `selector` finds the items, and `fields` maps each column's name to its `RecordField`. Where an item is
    several siblings, `selector` finds the first and `siblings` matches the rest; otherwise that is `""`.
    """

    def __init__(self, selector: str, siblings: str, fields: dict[str, RecordField], rows: list[Row]) -> None:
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
        return f"<Records {self.selector!r}: {counted(len(self), 'row')} of {', '.join(self.fields)}>"

    @property
    def code(self) -> str:
        """The source of a function `extract(doc)`, which gives such rows for any page that is laid out alike."""
        return writing.function_code(self.selector, self.siblings, self.fields)

    @property
    def page_code(self) -> str:
        """The source of a crawler's `Page` class, `Listing`, whose `rows` are such rows."""
        return writing.page_code(self.selector, self.siblings, self.fields)

    def to_dataframe(self) -> pandas.DataFrame:
        """A row for each item and a column for each field."""
        library = optional_library("pandas", "to_dataframe()", "lab")
        return cast("pandas.DataFrame", library.DataFrame(self._rows, columns=list(self.fields)))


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
    selector, siblings, runs = without(page, items_around(page, given), given, exclusions(exclude))
    columns: dict[tuple[str, ...], tuple[Found, list[Value]]] = {}
    for each in fields_of(page, runs):
        values = [value_in(run, each.field) for run in runs]
        if _says_something(each, values):  # of two with the same values, such as a title's link and an image's, one
            columns.setdefault(tuple(map(repr, values)), (each, values))
    if not columns:
        raise NoMatchError(f"The items that {selector!r} finds hold no text, link or image.")
    found, values_by_field = zip(*columns.values(), strict=True)
    names = names_for(page, found)
    rows = [dict(zip(names, values, strict=True)) for values in zip(*values_by_field, strict=True)]
    return Records(selector, siblings, {name: each.field for name, each in zip(names, found, strict=True)}, rows)


def _says_something(found: Found, values: list[Value]) -> bool:
    """Not if it is only the "by" or the "¶" that every item has."""
    filled = [each for each in values if each]
    if found.sort != "text" or len(set(map(repr, filled))) != 1:
        return bool(filled)
    if not any(map(str.isalnum, "".join(filled[0]))):
        return found.slot.first._name in CELLS  # a column of ticks
    return found.field.reads != "own_text" or len(filled) == 1
