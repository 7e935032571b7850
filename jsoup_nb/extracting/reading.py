"""A field, and how its value is read. The code that `writing` makes does the same."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jsoup_nb import css
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.element import Element
from jsoup_nb.pickles import stored

Value = str | list[str]


@stored
class RecordField(NamedTuple):
    """One column of `Records`.

    `selector` finds it in an item. `reads` is `"value_text"`, `"own_text"`, `"html"` or an attribute's name, after
    `abs:` if it is a URL that is made absolute. If `is_list`, the value is a list with an entry for each match.
    A `regex` keeps its first group, in the first element where it matches. With `keys`, the value is the
    document's `script_value` for them. Where it finds nothing, the field that is `otherwise` is read.
    """

    selector: str
    reads: str
    is_list: bool = False
    regex: str = ""
    keys: tuple[str, ...] = ()
    otherwise: RecordField | None = None


def value_in(run: Sequence[Element], field: RecordField) -> Value:
    if field.is_list:
        return list(values_in(run, field))
    return next(values_in(run, field), "") or (value_in(run, field.otherwise) if field.otherwise else "")


def values_in(run: Sequence[Element], field: RecordField) -> Iterator[str]:
    if field.keys:
        return (part.script_value(*field.keys) for part in run if isinstance(part, Document))
    texts = (read(each, field.reads) for part in run for each in css.select(part, field.selector))
    return (found[1] for text in texts if (found := re.search(field.regex, text))) if field.regex else texts


def read(element: Element, reads: str) -> str:
    if reads == "inner_text":
        return element.inner_text.strip()
    return str(getattr(element, reads)) if reads in ("value_text", "own_text", "html") else element.attr(reads)
