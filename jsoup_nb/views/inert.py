"""Nodes as a page that a frame can show, in which nothing runs, nothing is fetched and no link leads away."""

import re
from collections.abc import Mapping, Sequence

from jsoup_nb.dom.building import copy_of
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import DataNode, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.serialising.escaping import holds_raw_text
from jsoup_nb.dom.serialising.markup import serialise
from jsoup_nb.names import SVG, names
from jsoup_nb.views.embedding import Embedding, is_sheet
from jsoup_nb.views.revealing import REVEALING, mark_wrappers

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
# The policy does not cover these: they open a connection, or give a link an address that it was not written with.
# They are renamed in the final text, because a tree does not always parse back to itself.
_ACTIVE_TAG = re.compile(r"</?(?=(?:link|i?frame|object|embed|meta|set|animate)[\s/>])", re.IGNORECASE)
_UNSEEN = names("script link meta base iframe frame noembed noframes set animate")
_LINKS = ("href", "xlink:href")
_ADDRESSES = names("src srcset poster background action formaction ping attributionsrc href xlink:href")
_TAG_IN_CSS = re.compile(r"<(?=[A-Za-z/!?]|\Z)")  # at the end, the next text may complete it
_ADDRESS_IN_CSS = re.compile(r"""url\((?![\s"']*+(?:data:|#))[^()]*+\)|(?<=@)import""", re.IGNORECASE)
_HIDE_THEIR_CONTENT = names("head noscript object video audio canvas datalist")
_FOREIGN = {"svg": "svg", "MathML": "math"}
_TABLE_PARTS = names("caption colgroup thead tbody tfoot tr td th")


def inert_page(
    nodes: Sequence[Node], numbers: Mapping[Node, int] | None = None, embedding: Embedding | None = None
) -> str:
    """Each node comes inside its ancestors, with its page's style sheets and what `embedding` can add.

    An element that is in `numbers` has its number in `data-jnb`, and so has a wrapper around text that was moved.
    """
    holder = Element("div")
    around: dict[Node, Element] = {}
    for node in nodes:
        copy = _numbered_copy(node, numbers or {})
        _copy_of_parent(node, around, holder).append(copy.child_nodes if copy._is_root else copy)
    for root in dict.fromkeys(node.root for node in nodes):
        if isinstance(root, Element) and root not in nodes:
            holder.prepend([sheet.clone() for sheet in root.select("style, link") if is_sheet(sheet)])
    if embedding:
        embedding.apply(holder)
    if not around:
        mark_wrappers(holder)
    for each, _ in list(holder._everything()):
        if isinstance(each, Element):
            _disarm(each)
        else:
            _keep_as_text(each)
    markup = _ACTIVE_TAG.sub(r"\g<0>off-", serialise(holder.child_nodes, xml=False))
    return _PROLOGUE + REVEALING + (_AROUND if around else "") + markup.encode(errors="replace").decode()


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
    """Names are compared in lower case, as the browser will read those of an XML tree."""
    tag = element._name.lower()
    if tag in _UNSEEN:
        element.remove()
    elif tag in ("xmp", "plaintext"):  # they look the same, and their text is then escaped
        element.tag_name = "pre"
    for written, value in list(element._attributes.items()):
        name = written.lower()
        if name in _LINKS and tag in ("a", "area"):
            element._attributes[written] = "about:srcdoc#"  # it still looks like a link
        elif name == "style":
            element._attributes[written] = _ADDRESS_IN_CSS.sub("none", value)
        elif name in ("target", "download") or (name in _ADDRESSES and not _is_within_page(element, name, value)):
            del element._attributes[written]


def _is_within_page(element: Element, name: str, address: str) -> bool:
    """The policy would refuse other images. Without an address they show their alt text, and log nothing."""
    may_be_link = name in _LINKS and element._namespace != SVG  # as any element of MathML may
    return address.startswith(("data:", "#")) and not may_be_link


def _keep_as_text(leaf: Node) -> None:
    """What is written out unescaped could be read back as tags, which nothing would have disarmed."""
    parent = leaf._parent
    if not isinstance(leaf, TextNode | DataNode):
        leaf.remove()
    elif parent is not None and parent._name.lower() == "style":
        leaf.data = _TAG_IN_CSS.sub(r"\\3c ", _ADDRESS_IN_CSS.sub("none", leaf.data))
    elif isinstance(leaf, DataNode) and holds_raw_text(parent, "noscript"):
        leaf.remove()
