"""An element's text as a browser's `innerText` gives it (#rendered-text-collection-steps)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from jsoup_nb.dom.text.lines import Lines
from jsoup_nb.dom.text.rendering import (
    Style,
    is_option,
    is_out_of_flow,
    is_rendered,
    is_replaced,
    shown_children,
    style_of,
)
from jsoup_nb.dom.text.text_transform import transformed
from jsoup_nb.names import HTML, names

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

_BLOCKS = names("block flex table")
_IN_LINE = names("inline-block inline-flex inline-table")
_UNBOXED = names("inline contents ruby")
_INNER_PARTS = names("table-row-group table-row table-cell")
_TABLE_PARTS = names("table inline-table table-row-group table-row")
_SEPARATORS = {"table-cell": "\t", "table-row": "\n"}
_AS_BLOCK = {"inline-flex": "flex", "flex": "flex", "inline-table": "table", "table": "table"}


class Inherited(NamedTuple):
    white_space: str = "collapse"
    visibility: str = "visible"
    transform: str = "none"

    def under(self, style: Style) -> Inherited:
        if len(style) == 1:
            return self
        own = (style.get(name, "inherit") for name in ("white-space", "visibility", "text-transform"))
        return Inherited(*(old if new == "inherit" else new for old, new in zip(self, own, strict=True)))


@dataclass(slots=True)
class RenderedElement:
    """An element that is being read."""

    children: Iterator[Node]
    inherited: Inherited
    display: str
    is_quoted: bool = False  # a <q>'s marks are not text, but they keep the spaces beside them
    breaks: int = 0  # how many line breaks set it apart
    outer_line: tuple[bool, int | None] | None = None  # the line that goes on after it
    group: RenderedElement | None = None  # the row of a cell, or the table of a row
    separator: str = ""  # what comes before its next cell or row


def inner_text_of(element: Element) -> str:
    if not is_rendered(element):  # the standard then gives the textContent
        return _text_content(element)
    inherited = Inherited()
    for ancestor in reversed(element.parents._items):
        inherited = inherited.under(style_of(ancestor))
    return TextReader(element, inherited).read()


def shown_text_of(element: Element, leave_out: Callable[[Element], bool] | None = None) -> str:
    """The `inner_text` that it would have on its own, whatever its ancestors are. This does not climb."""
    return TextReader(element, Inherited(), leave_out).read()


def _is_text(node: Node) -> bool:
    return node._is_text or node.node_name == "#data"


def _text_content(element: Element) -> str:
    return "".join(node.node_value for node in element._nodes() if _is_text(node))


def _option_text(option: Element) -> str:
    texts = (node for node in option._nodes() if _is_text(node))
    return "".join(node.node_value for node in texts if node._parent and node._parent._name != "script")


class TextReader:
    def __init__(
        self, top: Element, inherited: Inherited, leave_out: Callable[[Element], bool] | None = None
    ) -> None:
        style = style_of(top)
        self._lines = Lines()
        self._leave_out = leave_out
        self._open = [RenderedElement(shown_children(top, style), inherited.under(style), style["display"])]

    def read(self) -> str:
        while self._open:
            box = self._open[-1]
            node: Any = next(box.children, None)
            if node is None:
                self._leave(self._open.pop())
            elif node._is_element:
                self._enter(node, box)
            elif _is_text(node):
                self._add_text(node._data, box)
        return self._lines.joined()

    def _add_text(self, text: str, box: RenderedElement) -> None:
        white_space, visibility, transform = box.inherited
        if (box.display in _TABLE_PARTS or box.display.endswith("flex")) and not text.strip(" \t\n\r\f"):
            return
        if transform != "none":
            text = transformed(text, transform, self._lines.last_character)
        self._lines.add_text(text, white_space, visibility == "visible")

    def _enter(self, element: Element, parent: RenderedElement) -> None:
        style, lines = style_of(element), self._lines
        display = parent.display if style["display"] == "inherit" else style["display"]
        if display == "none" or (self._leave_out and self._leave_out(element)):
            return
        name = element._name if element._namespace == HTML else ""
        inherited = parent.inherited.under(style)
        is_visible = inherited.visibility == "visible"
        if is_option(element):
            self._add_option(element, is_visible)
            return
        if name == "br":
            if inherited.white_space == "preserve":
                lines.add_box()
            lines.break_line(is_visible)
            return
        floats = is_out_of_flow(style)
        if display != "contents" and (floats or parent.display.endswith("flex")):
            display = _AS_BLOCK.get(display, "block")
        elif parent.display == "ruby" and display in _BLOCKS:
            display = "inline-block"  # a ruby holds no blocks
        elif display == "inline" and is_replaced(element):
            display = "inline-block"
        box = RenderedElement(shown_children(element, style), inherited, display, is_quoted=name == "q")
        if display in _IN_LINE:
            lines.add_box()
        if display in _IN_LINE or (floats and display != "contents"):
            box.outer_line = lines.suspend()
        elif display not in _UNBOXED:
            lines.end_line()
        if parent.display in _TABLE_PARTS or display in _INNER_PARTS:
            self._join_table(box, parent, is_visible, name)
        if is_visible and display != "contents":
            box.breaks = 2 if name == "p" else int(display in _BLOCKS)
        if box.breaks:
            lines.add_separator(box.breaks)
        if box.is_quoted:
            lines.add_box()
        self._open.append(box)

    def _add_option(self, option: Element, is_visible: bool) -> None:
        self._lines.end_line()
        if not is_visible:
            return
        self._lines.add_separator(1)
        self._lines.add_text(_option_text(option), "collapse", is_visible=True)
        self._lines.end_line()
        self._lines.add_separator(1)

    def _join_table(self, box: RenderedElement, parent: RenderedElement, is_visible: bool, name: str) -> None:
        """A tab follows each cell but a row's last, and a line break each row but a table's last."""
        group = parent.group or parent
        if box.display == "table-row-group":
            box.group = group
        elif name != "caption":  # anything else in a table is given a cell or a row, which nothing follows
            self._lines.add_separator(group.separator)
            group.separator = _SEPARATORS.get(box.display, "") * is_visible

    def _leave(self, box: RenderedElement) -> None:
        if box.is_quoted:
            self._lines.add_box()
        if box.outer_line is not None:
            self._lines.resume(box.outer_line)
        elif box.display not in _UNBOXED:
            self._lines.end_line()
        if box.breaks:
            self._lines.add_separator(box.breaks)
