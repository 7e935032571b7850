"""A repr as data, for a widget to show; `built` in `web/kit/dom.js` builds it again."""

from typing import Any

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import parse_fragment

# Nothing that runs or fetches is sent, whatever the repr holds.
_TAGS = frozenset({"div", "b", "i", "mark", "details", "summary", "table", "thead", "tbody", "tr", "th", "td"})
_ATTRIBUTES = ("class", "title", "style", "colspan", "open")


def as_parts(html: str) -> list[Any]:
    return _parts_in(parse_fragment(str(html), "div"))


def _parts_in(parent: Node) -> list[Any]:
    """A card is only a few elements deep."""
    return [_part(node) for node in parent.child_nodes if node.node_name != "style"]


def _part(node: Node) -> Any:
    if not isinstance(node, Element):
        return node.node_value
    attributes = {name: node.attr(name) for name in _ATTRIBUTES if node.has_attr(name)}
    return [node.tag_name if node.tag_name in _TAGS else "span", attributes, _parts_in(node)]
