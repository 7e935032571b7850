"""An element's text, by jsoup's rules."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.tag import BLOCKS
from jsoup_nb.names import HTML, names
from jsoup_nb.strings import WHITESPACE, normalised

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

_PRESERVING = names("pre textarea title plaintext")
_PRESERVING_REACH = 6  # levels
_CONTROLS = names(
    "audio button canvas embed iframe img input meter object option output picture progress select textarea video"
)
_TRIMMED = "".join(map(chr, range(0x21)))
# Most of a page's text nodes, and most of its characters, are one of these.
_INDENTS = frozenset(start + blank * width for start in ("\n", "\n\n") for blank in " \t" for width in range(100))

# What an element does to the text in and around it. An inline one has no role.
_BLOCK, _BREAK, _CONTROL, _PRESERVES, _CODE = 1, 2, 4, 8, 16
_ROLES = {namespace: dict.fromkeys(blocks, _BLOCK) for namespace, blocks in BLOCKS.items()}
_HTML_ROLES = _ROLES[HTML] | {"br": _BREAK} | dict.fromkeys(_CONTROLS, _CONTROL)
_HTML_ROLES |= {name: _HTML_ROLES[name] | _PRESERVES for name in _PRESERVING}
_HTML_ROLES |= dict.fromkeys(("script", "style"), _BLOCK | _CODE)


def text_of(top: Element) -> str:
    pieces: list[str] = []
    is_spaced = False  # the last piece is a space, so another would only have to be taken out again
    verbatim: list[int] = []  # which of the pieces are
    controls: list[int] = []  # the pieces that become a space if their control turns out to hold text
    preserved_to = [_preserved_depth(top)]  # how deep each open <pre> reaches
    is_plain = not preserved_to[0]  # there is no <pre> or control to think of
    has_block = False  # among the children of the innermost open element
    above: list[tuple[Any, int, bool]] = []  # for each open element: what follows it, its role, and `has_block`
    node: Any = top._first
    while True:
        while type(node) is TextNode and is_plain:
            if (data := node._data) not in _INDENTS:
                pieces.append(data)
                is_spaced = False
            elif not is_spaced:
                pieces.append(" ")
                is_spaced = True
            node = node._next
        if node is None:  # the end of an element
            if not above:
                return _joined(pieces, verbatim)
            holds_block = has_block
            node, role, has_block = above.pop()
            if role > _BREAK:
                if role & _PRESERVES:
                    preserved_to.pop()
                if role & _CONTROL and controls:
                    controls.pop()
                is_plain = not (controls or preserved_to[-1])
            is_set_apart = (holds_block or (role and role != _BREAK)) and not is_spaced
            if is_set_apart and node is not None and (type(node) is TextNode or node._is_element or node._is_text):
                pieces.append(" ")
                is_spaced = True
        elif node._is_element:
            if node._namespace == HTML:
                role = _HTML_ROLES.get(node._name, 0)
            else:
                role = _ROLES.get(node._namespace, {}).get(node._name, 0)
            child = node._first
            if not role:
                if type(child) is TextNode and child._next is None and is_plain:  # a link, typically
                    pieces.append(child._data)
                    node, is_spaced = node._next, False
                    continue
            elif role == _BLOCK:
                has_block = True
                if not is_spaced:
                    pieces.append(" ")
                    is_spaced = True
            else:
                if role & _CONTROL:
                    controls.append(len(pieces))
                if role & _PRESERVES:
                    preserved_to.append(len(above) + 1 + _PRESERVING_REACH)
                if role & _CODE:  # in XHTML it is parsed as text
                    child = None
                pieces.append("" if role & _CONTROL else " ")
                has_block, is_plain = has_block or bool(role & _BLOCK), is_plain and role == _BREAK
            above.append((node._next, role, has_block))
            node, has_block = child, False
        else:
            if node._is_text:
                if len(above) < preserved_to[-1] or node._NAME == "#cdata":
                    verbatim.append(len(pieces))
                pieces.append(node._data)
                is_spaced = False
                if controls and node._data.strip(WHITESPACE):
                    while controls:
                        pieces[controls.pop()] = " "
            node = node._next


def own_text_of(element: Element) -> str:
    pieces: list[str] = []
    verbatim: list[int] = []
    is_preserved = _preserved_depth(element) >= 1
    for child in element.child_nodes:
        if child._is_text and (is_preserved or child.node_name == "#cdata"):
            verbatim.append(len(pieces))
        pieces.append(child.node_value if child._is_text else (" " if child.node_name == "br" else ""))
    return _joined(pieces, verbatim)


def whole_text_of(nodes: Iterable[Node]) -> str:
    return "".join(
        [node.node_value if node._is_text else ("\n" if node.node_name == "br" else "") for node in nodes]
    )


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


def _joined(pieces: list[str], verbatim: list[int]) -> str:
    """All between two verbatim pieces is normalised at once, which is much quicker than piece by piece."""
    written = [""]
    start = 0
    for stop in [*verbatim, len(pieces)]:
        if start < stop and (run := normalised("".join(pieces[start:stop]))):
            is_doubled = run[0] == " " and written[-1].endswith(" ")
            if run := run[1:] if is_doubled else run:
                written.append(run)
        if stop < len(pieces) and pieces[stop]:
            written.append(pieces[stop])
        start = stop + 1
    return "".join(written).strip(_TRIMMED)
