"""An element's text, by jsoup's rules."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from jsoup_nb.dom.tag import BLOCKS
from jsoup_nb.names import HTML, names
from jsoup_nb.strings import WHITESPACE

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

_PRESERVING = names("pre textarea title plaintext")
_PRESERVING_REACH = 6  # levels
_CONTROLS = names(
    "audio button canvas embed iframe img input meter object option output picture progress select textarea video"
)
_SPACES = re.compile(" [ \t\n\f\r\xa0]+|[\t\n\f\r\xa0][ \t\n\f\r\xa0]*")
_TRIMMED = "".join(map(chr, range(0x21)))


def normalised(text: str) -> str:
    """Each run of white space becomes one space; zero-width spaces and soft hyphens go."""
    return _SPACES.sub(" ", text.replace("\u200b", "").replace("\xad", ""))


def text_of(top: Element) -> str:
    pieces: list[str] = []
    verbatim: list[int] = []  # which of the pieces are
    controls: list[int] = []  # the pieces that become a space if their control turns out to hold text
    preserved_to = [_preserved_depth(top)]  # how deep each open <pre> reaches
    depth = 1
    node: Any = top._first
    while node is not None:
        if node._is_element:
            name, is_html = node._name, node._namespace == HTML
            if name in BLOCKS.get(node._namespace, ()) or (name == "br" and is_html):
                pieces.append(" ")
            elif name in _CONTROLS and is_html:
                controls.append(len(pieces))
                pieces.append("")
            if name in _PRESERVING and is_html:
                preserved_to.append(depth + _PRESERVING_REACH)
            if node._first is not None:
                node, depth = node._first, depth + 1
                continue
        elif node._is_text:
            if depth <= preserved_to[-1] or node._NAME == "#cdata":
                verbatim.append(len(pieces))
            pieces.append(node.data)
            if controls and node.data.strip(WHITESPACE):
                while controls:
                    pieces[controls.pop()] = " "
        while node is not top:
            following = node._next
            if node._is_element:
                if node._namespace == HTML:
                    if node._name in _PRESERVING:
                        preserved_to.pop()
                    if controls and node._name in _CONTROLS:
                        controls.pop()
                if following is not None and _needs_space_after(node, following):
                    pieces.append(" ")
            if following is not None:
                break
            node, depth = node._parent, depth - 1
        node = None if node is top else node._next
    return _joined(pieces, verbatim)


def own_text_of(element: Element) -> str:
    pieces: list[str] = []
    verbatim: list[int] = []
    is_preserved = _preserved_depth(element) >= 1
    for child in element.child_nodes:
        if child._is_text and (is_preserved or child.node_name == "#cdata"):
            verbatim.append(len(pieces))
        pieces.append(child.node_value if child._is_text else " " * (child.node_name == "br"))
    return _joined(pieces, verbatim)


def whole_text_of(nodes: Iterable[Node]) -> str:
    return "".join([node.node_value if node._is_text else "\n" * (node.node_name == "br") for node in nodes])


def _preserved_depth(element: Element) -> int:
    """How many levels below the element a `<pre>` at or above it reaches."""
    above: Element | None = element
    for reach in range(_PRESERVING_REACH, 0, -1):
        if above is None:
            break
        if above._name in _PRESERVING and above._namespace == HTML:
            return reach
        above = above._parent
    return 0


def _is_block(node: Any) -> bool:
    return bool(node._is_element and node._name in BLOCKS.get(node._namespace, ()))


def _needs_space_after(element: Element, following: Node) -> bool:
    if not (following._is_text or following._is_element):
        return False
    if _is_block(element) or (element._name in _CONTROLS and element._namespace == HTML):
        return True  # a block that follows would add the same space
    child = element._first
    while child is not None and not _is_block(child):
        child = child._next
    return child is not None


def _joined(pieces: list[str], verbatim: list[int]) -> str:
    """All between two verbatim pieces is normalised at once, which is much quicker than piece by piece."""
    written = [""]
    start = 0
    for stop in [*verbatim, len(pieces)]:
        run = normalised("".join(pieces[start:stop]))
        run = run.removeprefix(" ") if written[-1].endswith(" ") else run
        written += filter(None, [run, *pieces[stop : stop + 1]])
        start = stop + 1
    return "".join(written).strip(_TRIMMED)
