"""A field, and how its value is read. The code that `writing` makes does the same."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from jsoup_nb import css
from jsoup_nb.dom.element import Element
from jsoup_nb.pickles import stored

Value = str | list[str]


@stored
class RecordField(NamedTuple):
    """One column of `Records`.

    `selector` finds it in an item. `reads` is `"value_text"`, `"own_text"` or an attribute's name, after `abs:`
    if it is a URL that is made absolute. If `is_list`, the value is a list with an entry for each match.
    """

    selector: str
    reads: str
    is_list: bool = False


def value_in(run: Sequence[Element], field: RecordField) -> Value:
    values = (read(each, field.reads) for part in run for each in css.select(part, field.selector))
    return list(values) if field.is_list else next(values, "")


def read(element: Element, reads: str) -> str:
    if reads == "inner_text":
        return element.inner_text.strip()
    return str(getattr(element, reads)) if reads in ("value_text", "own_text") else element.attr(reads)
