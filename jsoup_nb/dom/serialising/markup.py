"""Writes nodes as markup: exactly, or indented for reading."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, cast

from jsoup_nb.dom.serialising.escaping import holds_raw_text
from jsoup_nb.dom.serialising.template_contents import TemplateContents
from jsoup_nb.dom.tag import BLOCKS
from jsoup_nb.names import HTML, names
from jsoup_nb.strings import WHITESPACE

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.leaves import DocumentType
    from jsoup_nb.dom.node import Node

_DEEPEST_INDENT = 30
_DROPS_FIRST_NEWLINE = names("pre listing textarea")
_PRE_END_TAGS = {f"</{name}>" for name in _DROPS_FIRST_NEWLINE}
_SPACES = re.compile(f"[{WHITESPACE}]+")


def serialise(nodes: list[Node], xml: bool, *, to_save: bool = False) -> str:
    """As the standard does (#serialising-html-fragments), or `to_save` with what that loses in the next parse."""
    restores = to_save and not xml
    written: list[str] = []
    contents = TemplateContents()
    for top in nodes:
        unfinished: list[tuple[str, Node | None]] = []  # an end tag, and the node that follows it
        node: Node | None = top
        while node is not None:
            is_plain = node._is_element or node._is_text
            opening = node._opening(xml) if is_plain else contents.opening(node, xml)
            closing = node._closing(xml)
            if restores and (not is_plain or "\r" in opening or closing in _PRE_END_TAGS):
                opening = _restored(node, opening)
            written.append(opening)
            following = node._next if unfinished else None
            if closing is not None:
                unfinished.append((closing, following))
                following = (node._content or node)._first
                if (shadow := node._shadow) is not None:
                    written.append(shadow._opening(xml))
                    unfinished.append((shadow._closing(xml), following))
                    following = shadow._first
            while following is None and unfinished:
                closing, following = unfinished.pop()
                written.append(closing)
            node = following
    return "".join(written)


def _restored(node: Node, opening: str) -> str:
    """With a doctype's identifiers, which choose the quirks mode, and the line ends that a parser changes."""
    if node.node_name == "#doctype":
        return cast("DocumentType", node)._with_identifiers()
    if node._is_element or (node._is_text and not holds_raw_text(node._parent)):
        opening = opening.replace("\r", "&#13;")
    first = node._first
    if first and first._is_text and first.node_value.startswith("\n") and _drops_first_newline(node):
        return f"{opening}\n"
    return opening


def _drops_first_newline(node: Node) -> bool:
    return node.node_name in _DROPS_FIRST_NEWLINE and cast("Element", node)._namespace == HTML


def pretty(top: Node, indent: int) -> str:
    """Lines break only where white space means nothing: around blocks, and in XML between elements."""
    xml, contents = top._xml, TemplateContents()
    lines = []
    pending: list[tuple[Node | str, int]] = [(top, 0)]
    while pending:
        item, depth = pending.pop()
        if not isinstance(item, str) and (parts := _parts(item, xml, contents)):
            if item._is_root and not item._is_shadow_root:
                pending += ((part, depth) for part in reversed(parts))
                continue
            pending.append((item._closing(xml) or "", depth))
            pending += ((part, depth + 1) for part in reversed(parts))
            item = item._opening(xml) if xml else _restored(item, item._opening(xml))
        line = item if isinstance(item, str) else _on_one_line([item], xml, contents)
        lines.append(" " * (indent * min(depth, _DEEPEST_INDENT)) + line)
    return "\n".join(lines)


def _parts(node: Node, xml: bool, contents: TemplateContents) -> list[Node | str]:
    """The children as lines, each a node or a run of inline markup; none if the node stays on one line."""
    children = _written_inside(node)
    if node._closing(xml) is None or _is_verbatim(node, xml):
        return []
    if _is_mere_container(node, xml) and all(_is_blank(child) or not child._is_text for child in children):
        return [child for child in children if not child._is_text]
    if xml or not any(map(_is_block, children)):
        return []
    parts: list[Node | str] = []
    for is_block, run in groupby(children, _is_block):
        nodes = list(run)
        parts += nodes if is_block else filter(None, [_on_one_line(nodes, xml, contents)])
    return parts


def _written_inside(node: Node) -> list[Node]:
    children = (node._content or node).child_nodes
    return children if node._shadow is None else [node._shadow, *children]


def _on_one_line(nodes: list[Node], xml: bool, contents: TemplateContents) -> str:
    return serialise(nodes, xml) if xml else "".join(_squeezed(nodes, contents)).strip(" ")


def _squeezed(nodes: list[Node], contents: TemplateContents) -> Iterator[str]:
    pending: list[Node | str] = [*reversed(nodes)]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
        elif node._is_text:
            yield _SPACES.sub(" ", node._opening(False))
        elif _is_verbatim(node, False):
            yield serialise([node], False, to_save=True)
        else:
            yield _restored(node, contents.opening(node, False))
            if closing := node._closing(False):
                pending.append(closing)
            if closing is not None:
                pending += reversed(_written_inside(node))


def _is_blank(node: Node) -> bool:
    return node.node_name == "#text" and not node.node_value.strip(WHITESPACE)


def _is_verbatim(node: Node, xml: bool) -> bool:
    if not node._is_element:
        return False
    element = cast("Element", node)
    if xml:
        return element._attributes.get("xml:space") == "preserve"
    return element._name in _DROPS_FIRST_NEWLINE or holds_raw_text(element)


def _is_mere_container(node: Node, xml: bool) -> bool:
    """Would white space between its child elements never be shown?"""
    if not node._is_element:
        return False
    element = cast("Element", node)
    if xml or element.node_name == "#document":
        return True
    if element._namespace == HTML:
        return element._name in ("head", "html")
    return element._name not in ("text", "foreignObject")


def _is_block(node: Node) -> bool:
    """An inline element that wraps only blocks, such as a link round a card, counts as one."""
    if _is_named_block(node):
        return True
    children = [child for child in node.child_nodes if not _is_blank(child)]
    return bool(children) and _is_named_block(children[0]) and _is_named_block(children[-1])


def _is_named_block(node: Node) -> bool:
    return node._is_element and node.node_name in BLOCKS.get(cast("Element", node)._namespace, ())
