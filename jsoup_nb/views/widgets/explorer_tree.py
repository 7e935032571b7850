"""A tree as it stood at one moment, as the rows that the explorer shows; `web/explorer/tree.js` reads them."""

import json
import zlib
from bisect import bisect_left
from itertools import starmap, zip_longest
from operator import eq
from typing import Any, cast

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Comment, DataNode, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.serialising.markup import serialise
from jsoup_nb.dom.text.rendering import style_of
from jsoup_nb.strings import WHITESPACE
from jsoup_nb.views.content import Content
from jsoup_nb.views.labels import REPAIRS, repair_of, unmarked_pieces
from jsoup_nb.views.outline import Outline, is_indentation
from jsoup_nb.views.payload import astral_offsets

_MARKS = REPAIRS | {"added": "not in the source; an edit put it here"}
_ONLY_DATA = (TextNode, DataNode, Comment)


class Snapshot:
    def __init__(self, root: Element) -> None:
        self._states = [(node, depth, _state(node)) for node, depth in root._everything()]
        self.job = root.root._job or root._job

    def is_current(self) -> bool:
        """Was nothing edited since? This runs at each keystroke, so it keeps nothing that would need collecting."""
        root = cast(Element, self._states[0][0])
        now = ((node, depth, _state(node)) for node, depth in root._everything())
        return self.job is (root.root._job or root._job) and all(starmap(eq, zip_longest(now, self._states)))

    def nodes(self) -> list[Node]:
        return [node for node, _, _ in self._states]

    def packed(self, version: int) -> bytes:
        source = self.job.source.stream if self.job else None
        astral = astral_offsets(source or "")
        nodes = [self._row(node, depth, astral) for node, depth, _ in self._states]
        tree = {"version": version, "source": source, "marks": _MARKS, "nodes": nodes}
        tree["isXml"] = self._states[0][0]._xml
        tree["opening"] = self._opening()
        return zlib.compress(json.dumps(tree, separators=(",", ":")).encode(), 3)

    def _opening(self) -> int:
        """The row that the panes open at: the headline, or the first of the text. -1 for the top."""
        nodes = self.nodes()
        if nodes[0]._xml or not (passages := Content(Outline(nodes[0])).highlights):
            return -1
        return nodes.index(passages[0].block if passages[0].is_whole else passages[0].texts[0])

    def _row(self, node: Node, depth: int, astral: list[int]) -> dict[str, Any]:
        mark = repair_of(node) or ""
        # A node taken from another document has a place too, but in another source.
        is_ours = self.job is not None and node._job is self.job and node._origin != "edited"
        if self.job and not is_ours and not node._is_root:
            mark = "added"
        start = end = -1
        if is_ours and node._start >= 0:
            start, end = (offset + bisect_left(astral, offset) for offset in (node._start, node._end))
        kind = "element" if node._is_element else "indentation" if _is_spacing(node) else "leaf"
        label = list(unmarked_pieces(node))
        return {"depth": depth, "kind": kind, "start": start, "end": end, "origin": mark, "label": label}


def _is_spacing(node: Node) -> bool:
    """Indentation, also where a page has lost its line breaks. A space that parts two words is not."""
    if type(node) is not TextNode or node.data.strip(WHITESPACE):
        return False
    return is_indentation(node) or not (_is_inline(node.previous_sibling) and _is_inline(node.next_sibling))


def _is_inline(node: Node | None) -> bool:
    return (
        style_of(node)["display"].startswith("inline") if isinstance(node, Element) else isinstance(node, TextNode)
    )


def _state(node: Node) -> object:
    if isinstance(node, Element):
        return node._name, node._namespace, *node._attributes.items()
    return node.data if isinstance(node, _ONLY_DATA) else serialise([node], xml=True)
