"""Names for fields: from a column's heading, a class or a tag. Each is a name that Python and pydantic take."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Iterator, Sequence

from jsoup_nb.extracting.families import CELLS, HEADINGS, column_headings
from jsoup_nb.extracting.fields import Found
from jsoup_nb.extracting.names import is_meaningful
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.extracting.slots import Slot

_BY_TAG = {
    **dict.fromkeys(HEADINGS, "title"),
    "dt": "term",
    "dd": "description",
    "time": "date",
    "figcaption": "caption",
    "blockquote": "quote",
    "code": "code",
    "pre": "code",
    "b": "label",
    "strong": "label",
    "cite": "source",
    "address": "address",
    "label": "label",
}
_VAGUE = frozenset(("internal", "external", "reference", "link", "item", "inner", "content", "wrap", "pre"))
_TAKEN = frozenset(("copy", "dict", "json", "schema", "construct", "validate", "str", "list", "fields"))


def names_for(page: PageIndex, found: Sequence[Found]) -> list[str]:
    names: list[str] = []
    for each in found:
        heading = _identifier(_heading_over(page, each.slot))
        stem = next(filter(None, map(_identifier, _stems(page, each.slot))), "")
        if heading and (heading not in names or each.sort != "text"):
            stem = heading
        if each.sort == "text":
            name = stem or "text"
        elif each.sort == "value":
            name = "image_alt" if each.field.reads == "alt" else each.field.reads
        else:
            plain = each.sort
            is_column = any(slot.first._name in CELLS and slot.position for slot in each.slot.line())
            is_first = plain not in names and not is_column
            name = plain if is_first or not stem or stem == plain else f"{stem.removesuffix('_link')}_{plain}"
        numbered = (name if number == 1 else f"{name}_{number}" for number in range(1, len(names) + 2))
        names.append(next(candidate for candidate in numbered if candidate not in names))
    return names


def _heading_over(page: PageIndex, slot: Slot) -> str:
    cell = next((each.first for each in slot.line() if each.first._name in CELLS), None)
    if cell is None or cell._parent is None or not (table := cell.closest("table")):
        return ""
    headings = column_headings(table)
    return headings[page.place(cell)[0] - 1] if len(headings) == cell._parent.children_size else ""


def _stems(page: PageIndex, slot: Slot) -> Iterator[str]:
    """From the slot upwards, the likeliest first."""
    for each in slot.line():
        element = each.first
        yield element.attr("itemprop")
        if each.parent is not None or each is slot:
            shared = frozenset.intersection(*(page.kind(one) for _, one in each.placed[:50]))
            for name in [each.name] if each.name else sorted(shared):
                if is_meaningful(name) and len(part := name.rpartition("__")[2]) > 2 and part not in _VAGUE:
                    yield part
        yield _BY_TAG.get(element._name, "")
        if element._name in CELLS and each.position:
            yield f"column_{page.place(element)[0]}"


def _identifier(text: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", re.sub(r"\[\w+\]", "", text)).lower())
    name = "_".join(words[:4])[:40]
    if name and (name[0].isdigit() or name.startswith("model_")):
        name = f"column_{name}"
    name += "_" if keyword.iskeyword(name) or name in _TAKEN else ""
    return name if name.isidentifier() else ""
