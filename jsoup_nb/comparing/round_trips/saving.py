"""A tree as markup, with the place of each node in it, and the parse that reads it back."""

from collections.abc import Iterator
from typing import NamedTuple

from jsoup_nb.dom.building import new_element
from jsoup_nb.dom.document import Document, Fragment, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser, _build
from jsoup_nb.dom.serialising.escaping import holds_raw_text
from jsoup_nb.dom.serialising.markup import _written_inside
from jsoup_nb.dom.serialising.template_contents import TemplateContents
from jsoup_nb.names import HTML, MATHML, SVG
from jsoup_nb.parser.tree.fragments import Context
from jsoup_nb.positions import Source

_IN_HTML_ELEMENT = ("head", "body", "frameset")
_ROOT_ELEMENTS = {SVG: "svg", MATHML: "math"}


class SavedPiece(NamedTuple):
    """A leaf, a start tag or an end tag. Its offsets are those of the second parse, where CR LF is one."""

    node: Node
    markup: str
    start: int
    end: int
    is_end_tag: bool


def markup_of(top: Node) -> str:
    """`outer_html`; of a root, `html`, with raw text left unescaped if its context is raw."""
    if _has_raw_context(top._parent or top):
        return "".join(piece.markup for piece in pieces_of(top))
    return top.html if isinstance(top, Element) and top._is_root else top.outer_html


def pieces_of(top: Node) -> Iterator[SavedPiece]:
    """Together they are its `markup_of`."""
    holder = top._parent or top
    xml, offset, is_raw = top._xml, 0, _has_raw_context(holder)
    contents = TemplateContents()
    pending = [(top, False)]
    while pending:
        node, is_end_tag = pending.pop()
        closing = node._closing(xml)
        if is_raw and node._parent is holder and node.node_name in ("#text", "#data"):
            markup = node.node_value
        else:
            markup = (closing or "") if is_end_tag else contents.opening(node, xml)
        if node is not top or not node._is_root:
            start, offset = offset, offset + len(markup) - markup.count("\r\n")
            yield SavedPiece(node, markup, start, offset, is_end_tag)
        if closing is not None and not is_end_tag:
            pending.append((node, True))
            pending += ((child, False) for child in reversed(_written_inside(node)))


def _has_raw_context(top: Node) -> bool:
    job = top._job
    if not isinstance(top, Fragment) or top._above or job is None or job.context is None or job.xml:
        return False
    around = new_element(job.context.name, {}, job.context.namespace)
    return holds_raw_text(around, "noscript" if job.scripting else "")


def context_for(node: Node, parser: Parser) -> Context | None:
    """Where the node's markup belongs; None if it is a whole document."""
    name = node.node_name if isinstance(node, Element) and node._namespace == HTML and not node._xml else ""
    holder = node if isinstance(node, Root) else node._parent
    if isinstance(holder, Document) or (holder is None and name == "html"):
        return None if node._is_element or node._xml else parser._context("body")
    if isinstance(holder, Fragment) and not holder._above and holder._job and holder._job.context:
        return holder._job.context
    if holder is not None:
        return parser._context(holder)
    if isinstance(node, Element) and not node._xml and node._namespace in _ROOT_ELEMENTS:
        return parser._context(_ROOT_ELEMENTS[node._namespace])
    return parser._context("html" if name in _IN_HTML_ELEMENT else "template")  # a template takes even a <tr>


def parse_again(top: Node, markup: str, parser: Parser, context: Context | None) -> Root:
    second = parser._run(Source(markup), context, _build)[0]
    if context and context.key == "html" and top.node_name in _IN_HTML_ELEMENT:
        # In <html> the parser always makes both a head and a body, and only one was asked about.
        for other in second.child_nodes:
            if other._origin == "implied" and other._first is None:
                other.remove()
    return second
