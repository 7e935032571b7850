"""Nodes as a page that a frame can show, in which nothing runs and nothing is fetched."""

import re
from collections.abc import Mapping, Sequence

from jsoup_nb.dom.building import copy_of
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Leaf, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.serialising.markup import serialise
from jsoup_nb.names import names

# The policy comes before all of the page, which can then only make it stricter.
_PROLOGUE = (
    '<!DOCTYPE html><meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'\">"
    '<meta http-equiv="x-dns-prefetch-control" content="off">'
)
# Ancestors are there for the styles that name them and the colours that they hand down. They take no room.
_AROUND = (
    "<style>[data-jnb-around]{display:revert!important;position:static!important;float:none!important;"
    "margin:revert!important;padding:0!important;width:auto!important;height:auto!important;min-width:0!important;"
    "min-height:0!important;max-height:none!important;overflow:visible!important;transform:none!important;"
    "visibility:visible!important;opacity:1!important}</style>"
)
# Browsers may open a connection for these whatever the policy says. They are disarmed in the final text,
# because a tree does not always parse back to itself.
_CONNECTING_TAG = re.compile(r"<(?=(?:link|i?frame|object|embed|meta)[\s/>])", re.IGNORECASE)
_UNSEEN = names("script link meta base iframe frame")
_ADDRESSES = ("src", "srcset", "poster", "background", "href", "xlink:href")
_ADDRESS_IN_CSS = re.compile(r"""url\((?![\s"']*+(?:data:|#))[^()]*+\)|(?<=@)import""", re.IGNORECASE)
_HIDE_THEIR_CONTENT = names("head noscript object video audio canvas datalist")
_FOREIGN = {"svg": "svg", "MathML": "math"}
_TABLE_PARTS = names("caption colgroup thead tbody tfoot tr td th")


def inert_page(nodes: Sequence[Node], numbers: Mapping[Node, int] | None = None) -> str:
    """Each node comes inside its ancestors, with its page's `<style>` sheets.

    An element that is in `numbers` has its number in `data-jnb`, and so has a wrapper around text that was moved.
    """
    holder = Element("div")
    around: dict[Node, Element] = {}
    for node in nodes:
        copy = _numbered_copy(node, numbers or {})
        _copy_of_parent(node, around, holder).append(copy.child_nodes if copy._is_root else copy)
    for root in dict.fromkeys(node.root for node in nodes):
        if isinstance(root, Element) and root not in nodes:
            holder.prepend([sheet.clone() for sheet in root.get_elements_by_tag("style")])
    for element in [each for each, _ in holder._everything() if isinstance(each, Element)]:
        _disarm(element)
    markup = _CONNECTING_TAG.sub("<off-", serialise(holder.child_nodes, xml=False))
    return _PROLOGUE + (_AROUND if around else "") + markup.encode(errors="replace").decode()


def _numbered_copy(node: Node, numbers: Mapping[Node, int]) -> Node:
    copy = node.clone()
    pairs = list(zip(node._everything(), copy._everything(), strict=True)) if numbers else []
    for (original, _), (each, _) in pairs:
        if isinstance(each, TextNode) and original._origin == "moved" and original in numbers and each._parent:
            each.before(wrapper := Element("jnb-text"))
            each = wrapper.append(each)
        if isinstance(each, Element) and not each._is_root:
            each._attributes["data-jnb"] = str(numbers.get(original, ""))
    return copy


def _copy_of_parent(node: Node, around: dict[Node, Element], holder: Element) -> Element:
    """Empty copies of the ancestors, which nodes with the same ones share."""
    missing, top = [], node
    while (parent := top._parent) is not None and not parent._is_root and parent not in around:
        missing.append(top := parent)
    if top._parent in around:
        holder = around[top._parent]
    elif isinstance(top, Element):  # taken out of its tree, it may not parse without a parent of its kind
        name = "table" if top._name in _TABLE_PARTS else _FOREIGN.get(top._namespace.rpartition("/")[2])
        holder = holder.append_element(name) if name and name != top._name else holder
    for ancestor in reversed(missing):
        if ancestor._name not in _HIDE_THEIR_CONTENT:
            holder.append(copy := copy_of(ancestor))
            copy._attributes = ancestor._attributes | {"data-jnb-around": "", "open": ""}
            holder = copy.remove_attr("hidden")
        around[ancestor] = holder
    return holder


def _disarm(element: Element) -> None:
    if element._name in _UNSEEN:
        element.remove()
    elif element._name in ("a", "area"):
        element.remove_attr("target")
        for name in filter(element.has_attr, ("href", "xlink:href")):
            element[name] = "about:srcdoc#"  # it still looks like a link
    # The policy would refuse the rest. This way an image shows its alt text, and the console stays quiet.
    elif element._name == "style" and isinstance(element._first, Leaf):
        element._first.data = _ADDRESS_IN_CSS.sub("none", element._first.data)
    if element.has_attr("style"):
        element["style"] = _ADDRESS_IN_CSS.sub("none", element["style"])
    for name in _ADDRESSES:
        if not element._attributes.get(name, "#").startswith(("data:", "#", "about:")):
            element.remove_attr(name)
