"""A tree as the rows that the explorer shows; `web/explorer/tree.js` reads them."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Hashable

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.element_names import SKELETON
from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.text.rendering import style_of
from jsoup_nb.names import HTML
from jsoup_nb.parser.engine import Job
from jsoup_nb.strings import WHITESPACE
from jsoup_nb.views.content import highlights_of
from jsoup_nb.views.labels import REPAIRS, Piece, repair_of, unmarked_pieces
from jsoup_nb.views.outline import is_indentation
from jsoup_nb.views.payload import astral_offsets

_MARKS = REPAIRS | {"added": "not in the source; an edit put it here"}


def packed_tree(root: Element, job: Job | None, rows: dict[Node, int], version: int) -> bytes:
    source = job.source.stream if job else None
    astral = astral_offsets(source or "")
    labels = _Labels()
    nodes = [(depth, labels.number_of(node), *_row(node, job, astral)) for node, depth in root._everything()]
    # Nearly every page has an implied html, head or body, and an outline round those would say nothing.
    repaired = [row for node, row in rows.items() if nodes[row][-1] and node.node_name not in SKELETON]
    tree: dict[str, object] = {
        "version": version,
        "source": source,
        "marks": _MARKS,
        "nodes": nodes,
        "repaired": repaired,
    }
    tree |= {"labels": labels.all, "isXml": root._xml, "opening": _opening(root, rows)}
    return zlib.compress(json.dumps(tree, separators=(",", ":"), check_circular=False).encode(), 1)


def _opening(root: Element, rows: dict[Node, int]) -> int:
    """The row that the panes open at: the headline, or the first of the text. -1 for the top."""
    if root._xml or not (passages := highlights_of(root)):
        return -1
    return rows[passages[0].block if passages[0].is_whole else passages[0].texts[0]]


class _Labels:
    """Pages repeat their texts and their tags, so each label is made and sent once."""

    def __init__(self) -> None:
        self.all: list[tuple[Piece, ...]] = []
        self._numbers: dict[Hashable, int] = {}

    def number_of(self, node: Node) -> int:
        key: Hashable = node
        if type(node) is TextNode:
            key = node.data
        elif type(node) is Element and node._namespace == HTML:
            key = node._name, *node._attributes, *node._attributes.values()
        if (number := self._numbers.setdefault(key, len(self.all))) == len(self.all):
            self.all.append(tuple(unmarked_pieces(node)))
        return number


def _row(node: Node, job: Job | None, astral: list[int]) -> tuple[str, int, int, str]:
    mark = repair_of(node) or ""
    # A node taken from another document has a place too, but in another source.
    is_ours = job is not None and node._job is job and node._origin != "edited"
    if job and not is_ours and not node._is_root:
        mark = "added"
    start = end = -1
    if is_ours and node._start >= 0:
        start, end = node._start + bisect_left(astral, node._start), node._end + bisect_left(astral, node._end)
    kind = "element" if node._is_element else "indentation" if _is_spacing(node) else "leaf"
    return kind, start, end, mark


def _is_spacing(node: Node) -> bool:
    """Indentation, also where a page has lost its line breaks. A space between two words is not."""
    if type(node) is not TextNode or node.data.strip(WHITESPACE):
        return False
    return is_indentation(node) or not (_is_inline(node.previous_sibling) and _is_inline(node.next_sibling))


def _is_inline(node: Node | None) -> bool:
    return (
        style_of(node)["display"].startswith("inline") if isinstance(node, Element) else isinstance(node, TextNode)
    )
