"""An element's text as a value for a table, where an old price or raised cents must not run into the number."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING

from jsoup_nb.dom.text.inner_text import Inherited, RenderedElement, TextReader
from jsoup_nb.dom.text.rendering import content_style_of

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

_MOST_ANCESTORS = 8  # enough to find a <pre>; climbing further for each value would be quadratic
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_CENTS = re.compile(r"(\.[0-9]{3})?([.,]?)(?<=[0-9.,])([⁰¹²³⁴-⁹]{2})(?![⁰¹²³⁴-⁹])")


def is_struck(element: Element) -> bool:
    return element._name in ("del", "s", "strike") or "line-through" in element._attributes.get("style", "")


def value_text_of(element: Element) -> str:
    line = [element]
    while len(line) <= _MOST_ANCESTORS and (parent := line[-1]._parent):
        line.append(parent)
    inherited = Inherited()
    for ancestor in line[:0:-1]:
        inherited = inherited.under(content_style_of(ancestor))
    reader = _ValueReader(element, inherited, is_struck)
    text = reader.read().strip()
    is_money = reader.has_raised and any(unicodedata.category(each) == "Sc" for each in text)
    return _CENTS.sub(_with_decimal_mark, text) if is_money else text


def _with_decimal_mark(found: re.Match[str]) -> str:
    thousands, mark, cents = found.groups("")
    return thousands + (mark or ("," if thousands else ".")) + unicodedata.normalize("NFKC", cents)


class _ValueReader(TextReader):
    has_raised = False

    def _enter(self, element: Element, parent: RenderedElement) -> None:
        if element._name == "sup" and self._lines.last_character.isdigit() and element.text.isdecimal():
            self.has_raised = True
            self._add_text(element.text.translate(_RAISED), parent)
        else:
            super()._enter(element, parent)
