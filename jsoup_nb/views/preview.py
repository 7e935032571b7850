"""A page as a browser renders it, in a frame where nothing runs and nothing is fetched."""

import re
from typing import cast

from markupsafe import Markup

from jsoup_nb.display import Displayable, html_view
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.writing import serialise
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.names import names
from jsoup_nb.views.markup import card

# The policy comes before all of the page, which can then only make it stricter.
_PROLOGUE = (
    '<!DOCTYPE html><meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'\">"
    '<meta http-equiv="x-dns-prefetch-control" content="off">'
)
# An untrusted notebook takes the frame out and leaves its content.
_FRAME = Markup(
    '<iframe sandbox="" title="Preview" referrerpolicy="no-referrer" srcdoc="{page}" '
    'style="display:block;width:100%;height:{height}px;border:0;background:#fff;color-scheme:light">'
    "Trust the notebook, or run this cell again, to see the preview.</iframe>"
)
# Browsers may open a connection for these whatever the policy says. They are disarmed in the final text,
# because a tree does not always parse back to itself.
_CONNECTING_TAG = re.compile(r"<(?=(?:link|i?frame|object|embed|meta)[\s/>])", re.IGNORECASE)
_UNSEEN = names("script link meta base iframe frame")
_AROUND = {"svg": "svg", "MathML": "math"}
_TABLE_PARTS = names("caption colgroup thead tbody tfoot tr td th")


class Preview(Displayable):
    def __init__(self, page: str, height: int, label: str) -> None:
        self._page, self._height, self._label = page, height, label

    def __repr__(self) -> str:
        return f"<Preview of {self._label}; it shows in a notebook>"


def preview(node: Node | Elements, *, height: int = 320) -> Preview:
    """Render a node with its page's `<style>` sheets. Scripts, links, and all that needs the network are off."""
    if not isinstance(node, Node | Elements):
        raise InputTypeError(f"preview() takes a node or Elements, not {type(node).__name__}; parse markup first.")
    if not isinstance(height, int) or height <= 0:
        raise InputError(f"height is a number of pixels, not {height!r}.")
    nodes: list[Node] = list(node) if isinstance(node, Elements) else [node]
    pages = [cast(Element, root) for root in dict.fromkeys(each.root for each in nodes) if root not in nodes]
    sheets = [sheet for page in pages for sheet in page.get_elements_by_tag("style")]
    markup = _CONNECTING_TAG.sub("<off-", "".join(map(_inert, [*sheets, *nodes])))
    return Preview(_PROLOGUE + markup.encode(errors="replace").decode(), height, repr(node)[1:-1])


def _inert(node: Node) -> str:
    holder = Element("div").append(node.clone().child_nodes if node._is_root else node.clone())
    for element in [each for each, _ in holder._everything() if isinstance(each, Element)]:
        if element._name in _UNSEEN:
            element.remove()
        elif element._name in ("a", "area"):
            element.remove_attr("target")
            for name in filter(element.has_attr, ("href", "xlink:href")):
                element[name] = "about:srcdoc#"  # it still looks like a link
    markup = serialise(holder.child_nodes, xml=False)
    if not isinstance(node, Element):
        return markup
    around = "table" if node._name in _TABLE_PARTS else _AROUND.get(node._namespace.rpartition("/")[2])
    return f"<{around}>{markup}</{around}>" if around and around != node._name else markup


@html_view.register
def _preview_as_html(shown: Preview) -> str:
    frame = _FRAME.format(page=shown._page, height=shown._height)
    return card("Preview", [shown._label, "scripts and network are off"], frame)
