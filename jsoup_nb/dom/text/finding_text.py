"""Finds the elements that show a text, in one walk however deep the tree is."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, Any, cast

from jsoup_nb.dom.text.rendering import content_style_of, is_rendered, shown_children, style_of
from jsoup_nb.exceptions import InputError, require_str

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

_TYPED = str.maketrans("‘’“”–—", "''\"\"--", "\u200b\xad")


def folded(text: str) -> str:
    """Without the differences that one cannot see or would not type: case, spacing, curly quotes, dashes."""
    return " ".join(_folded_letters(text).split())


def _folded_letters(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_TYPED).casefold()


class ShownText:
    """All that an element shows, folded into one string, and the stretch of it that each element holds."""

    def __init__(self, top: Element) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._is_gap_due = False
        self._starts: list[int] = []  # of each text node
        self._owners: list[Element] = []
        self._spans: dict[Element, tuple[int, int]] = {}
        if is_rendered(top):
            self._read(top)
        self._text = "".join(self._pieces)

    def of(self, element: Element) -> str:
        start, end = self._spans.get(element, (0, 0))
        return self._text[start:end].strip()

    def around(self, element: Element, size: int) -> tuple[str, str, str, str]:
        """So many characters from before it, from its start, from its end and from after it."""
        if element not in self._spans:
            return "", "", "", ""
        text, (start, end) = self._text, self._spans[element]
        first, last = text[start : min(start + size, end)], text[max(end - size, start) : end]
        return text[max(start - size, 0) : start], first.strip(), last.strip(), text[end : end + size]

    def length_of(self, element: Element) -> int:
        start, end = self._spans.get(element, (0, 0))
        return end - start - (start < end and self._text[start] == " ")

    def is_shown(self, element: Element) -> bool:
        return element in self._spans

    def holders(self) -> list[Element]:
        """The elements with text of their own."""
        return list(dict.fromkeys(self._owners))

    def find(self, text: str) -> list[Element]:
        wanted = folded(require_str(text, "The text to find"))
        if not wanted:
            raise InputError("The text to find is blank.")
        found: dict[Element, None] = {}
        at = self._text.find(wanted)
        while at >= 0:
            element, end = self._owners[bisect_right(self._starts, at) - 1], at + len(wanted)
            while self._spans[element][1] < end:
                element = cast("Element", element._parent)
            found[element] = None
            at = self._text.find(wanted, end)
        larger: set[Element] = set()
        for element in found:
            while (parent := element._parent) and parent in self._spans and parent not in larger:
                larger.add(element := parent)
        return [element for element in found if element not in larger]

    def _read(self, top: Element) -> None:
        stack = [(top, shown_children(top, style_of(top)), 0, False, True)]
        while stack:
            element, children, start, is_apart, is_visible = stack[-1]
            node: Any = next(children, None)
            if node is None:
                stack.pop()
                self._spans[element] = start, self._length
                self._is_gap_due |= is_apart
            elif node._is_text:
                if is_visible:
                    self._add(node.data, element)
            elif node._is_element and (style := content_style_of(node))["display"] != "none":
                is_apart = node._name == "br" or not style["display"].startswith(("inline", "contents"))
                self._is_gap_due |= is_apart
                if (visibility := style.get("visibility", "inherit")) != "inherit":
                    is_visible = visibility == "visible"
                stack.append((node, shown_children(node, style), self._length, is_apart, is_visible))

    def _add(self, data: str, owner: Element) -> None:
        data = _folded_letters(data)
        self._is_gap_due |= data[:1].isspace()
        if words := data.split():
            self._starts.append(self._length)
            self._owners.append(owner)
            self._pieces.append((" " if self._is_gap_due else "") + " ".join(words))
            self._length += len(self._pieces[-1])
            self._is_gap_due = data[-1].isspace()
