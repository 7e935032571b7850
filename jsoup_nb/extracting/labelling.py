"""Names for fields: from a column's heading, a class or a tag. Each is a name that Python and pydantic take."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Iterator, Sequence

from jsoup_nb.dom.text.value_text import is_struck
from jsoup_nb.extracting.columns import Column
from jsoup_nb.extracting.conditions import is_generated
from jsoup_nb.extracting.page import HEADINGS, PageIndex
from jsoup_nb.extracting.slots import Slot, heading_cells
from jsoup_nb.names import CELLS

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
_TAKEN = frozenset(("copy", "dict", "json", "schema", "construct", "validate", "str", "list", "fields"))


def names_for(page: PageIndex, columns: Sequence[Column]) -> list[str]:
    names: list[str] = []
    for each in columns:
        heading = _identifier(_heading_over(page, each.slot))
        stem = next(filter(None, map(_identifier, _stems(page, each.slot))), "")
        if heading and (heading not in names or each.sort != "text"):
            stem = heading
        if each.sort == "text":
            name = "old_" * any(is_struck(slot.first) for slot in each.slot.line()) + (stem or "text")
        elif each.sort == "value":
            name = "image_alt" if each.reads == "alt" else each.reads
        else:
            plain = each.sort
            is_column = any(slot.first._name in CELLS for slot in each.slot.line())
            is_first = plain not in names and not is_column
            name = plain if is_first or not stem or stem == plain else f"{stem.removesuffix('_link')}_{plain}"
        numbered = (name if number == 1 else f"{name}_{number}" for number in range(1, len(names) + 2))
        names.append(next(candidate for candidate in numbered if candidate not in names))
    return names


def _heading_over(page: PageIndex, slot: Slot) -> str:
    cell = next((each.first for each in slot.line() if each.first._name in CELLS), None)
    if cell is None or cell._parent is None or not (table := cell.closest("table")):
        return ""
    headings = (each for each in heading_cells(table) if page.column(each) == page.column(cell))
    return next((each.text for each in headings if len(page.columns.under(each)) == 1), "")


def _stems(page: PageIndex, slot: Slot) -> Iterator[str]:
    """From the slot upwards, the likeliest first. A class that the page has far more of is a style, not a name."""
    for each in slot.line():
        element = each.first
        yield element.attr("itemprop")
        if each.parent is not None or each is slot:
            shared = frozenset.intersection(*map(page.look, each.elements[:50]))
            spread = {
                mark: len(page.bearers_of(mark)) for mark in shared if mark[0] == "." and not is_generated(mark)
            }
            for mark in sorted(spread, key=lambda mark: (spread[mark], mark)):
                if len(part := mark[1:].rpartition("__")[2]) > 2 and len(shared) < 4:
                    yield part if spread[mark] <= 4 * len(each.elements) else ""
        yield _BY_TAG.get(element._name, "")
        if element._name in CELLS:
            yield f"column_{page.column(element)}"


def _identifier(text: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", re.sub(r"\[\w+\]", "", text)).lower())
    name = "_".join(words[:4])[:40]
    if name and (name[0].isdigit() or name.startswith("model_")):
        name = f"column_{name}"
    name += "_" if keyword.iskeyword(name) or name in _TAKEN else ""
    return name if name.isidentifier() else ""
