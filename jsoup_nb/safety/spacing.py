"""Keeps words apart when cleaning drops the element, or the style, that set them apart."""

from collections.abc import Callable

from jsoup_nb.dom.building import new_text
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.text.rendering import BLOCKS_BY_DEFAULT, is_out_of_flow, is_replaced, style_of
from jsoup_nb.names import MATHML, SVG, names
from jsoup_nb.strings import WHITESPACE

# What to do at an element's start and at its end. It takes the parent that the output has reached.
Edge = Callable[[Element], None]

# How firmly an element separates the words around it: not at all, as a picture does, or as a line or a cell does.
_NONE, _BOX, _BREAK = range(3)
_BOXES = names("button canvas embed iframe img marquee math meter progress select svg textarea video")
_BY_NAME = dict.fromkeys(_BOXES, _BOX) | dict.fromkeys(BLOCKS_BY_DEFAULT | {"br"}, _BREAK)
_BY_ATTRIBUTES = names("audio input object")
_IN_LINE = names("contents inherit inline inline-block inline-flex inline-table ruby")
_UNSEEN = names("datalist head noscript template title")
# A parser moves text that is directly in these to before the table, and leaves white space behind.
_TABLE_FRAME = names("table tbody tfoot thead tr")
_ENDED_BY = {tag: kind for kind in map(names, ("li", "dd dt", "h1 h2 h3 h4 h5 h6")) for tag in kind}


class Spacing:
    """Follows the output. A space goes at a lost edge once it is known to have a word on each side."""

    def __init__(self) -> None:
        self._has_text = self._is_after_word = self._next_word_moves = self._has_bad_nesting = False
        self._gap: tuple[Element, Node | None] | None = None  # a parent, and the child that the space would follow

    def edge_for(self, element: Element, tag: str, copy: Element | None, parent: Element) -> Edge | None:
        """`copy` is what is kept of the element, in `parent`."""
        if copy is None:
            is_lost = _separation(element, tag, element._parent) or _was_unseen(element, tag)
            return self.lost_edge if is_lost else None
        if tag in _TABLE_FRAME:
            return None
        kept = _separation(copy, tag, parent)
        if kept == _BREAK:
            self._has_bad_nesting |= tag in _ENDED_BY and parent._name in _ENDED_BY[tag]
            return self._item_edge if tag in _ENDED_BY else self._kept_edge
        return self.lost_edge if _separation(element, tag, element._parent) > kept else None

    def spaced(self, text: str) -> str:
        """Note text that is about to be kept, and give what to keep."""
        if self._next_word_moves and text.strip(WHITESPACE):
            text, self._next_word_moves = text if text[0] in WHITESPACE else f" {text}", False
        if self._gap and text[0] not in WHITESPACE:
            parent, previous = self._gap
            new_text(" ")._attach(parent, previous._next if previous else parent._first)
        self._gap, self._has_text, self._is_after_word = None, True, text[-1] not in WHITESPACE
        return text

    def _kept_edge(self, parent: Element) -> None:
        self._gap, self._is_after_word, self._next_word_moves = None, False, False

    def _item_edge(self, parent: Element) -> None:
        """If cleaning leaves one item directly in another, a parser will skip the outer end tag."""
        (self.lost_edge if self._has_bad_nesting else self._kept_edge)(parent)

    def lost_edge(self, parent: Element) -> None:
        if parent._name in _TABLE_FRAME:
            self._next_word_moves = self._has_text
        elif self._is_after_word:
            self._gap, self._is_after_word = (parent, parent.last_child), False


def _separation(element: Element, tag: str, parent: Element | None) -> int:
    attributes = element._attributes
    is_item = parent is not None and "style" in parent._attributes and style_of(parent)["display"].endswith("flex")
    is_styled = is_item or "style" in attributes or "hidden" in attributes or tag in _BY_ATTRIBUTES
    if not is_styled and element._namespace not in (SVG, MATHML):
        return _BY_NAME.get(tag, _NONE)
    style = style_of(element)
    if style["display"] == "none":
        return _NONE
    if is_item or tag == "br" or is_out_of_flow(style) or style["display"] not in _IN_LINE:
        return _BREAK
    return _BOX if tag in _BOXES or is_replaced(element) else _NONE


def _was_unseen(element: Element, tag: str) -> bool:
    """The text of a title or a hidden block comes to light, and must not run into the words beside it."""
    is_unseen = tag in _UNSEEN or (tag in _BY_NAME and style_of(element)["display"] == "none")
    return is_unseen and (element.content or element)._first is not None
