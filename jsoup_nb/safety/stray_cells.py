"""Finds where a parser dropped the tags of cells and rows for want of a table, which joins their words."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import pairwise

from jsoup_nb.dom.document import Document, Root
from jsoup_nb.dom.leaves import Comment, TextNode
from jsoup_nb.dom.parsing import parse, parse_fragment
from jsoup_nb.parser.tree.codes import Error

CELL_EDGE = "edge of a cell"
_COMMENT = f"<!--{CELL_EDGE}-->"
_TABLE_TAG = re.compile(r"</?(?:caption|t(?:able|body|d|foot|h|head|r))[\t\n\f\r />]", re.IGNORECASE | re.ASCII)
_DROPPED = (Error.TABLE_PART_OUTSIDE_TABLE.code, Error.UNEXPECTED_END_TAG.code)


def with_cell_edges(root: Root) -> Root | None:
    """The same tree with a `CELL_EDGE` comment where each such tag was. None if none was."""
    job = root._job
    if job is None or job.xml or not _TABLE_TAG.search(text := job.source.text):
        return None

    def parsed(markup: str, max_errors: int) -> Root:
        return (parse if isinstance(root, Document) else parse_fragment)(
            f"\ufeff{markup}",  # this byte order mark is dropped, and so one of the markup's own is not
            base_uri=root._location(),
            scripting=job.scripting,
            shadow_roots=job.shadow_roots,
            max_errors=max_errors,
            limits=replace(job.limits, size=len(markup) + 1),
        )

    source = parsed(text, job.limits.nodes) if root.errors.omitted else root
    cuts = [each.offset for each in source.errors if each.code in _DROPPED and _TABLE_TAG.match(text, each.offset)]
    if not cuts:
        return None
    marked = parsed(_COMMENT.join(text[start:end] for start, end in pairwise([0, *cuts, len(text)])), 0)
    if isinstance(root, Document) and _unmarked(marked) != _unmarked(root):
        return _marked_after_edits(root, _edges_by_text(parsed(text, 0), marked))
    return marked


def _edges_by_text(plain: Root, marked: Root) -> dict[int, tuple[str, list[int]]]:
    """For each text, by its place in the source: its data, and the offsets of the edges in it or at its ends."""
    if plain.whole_text != marked.whole_text:  # a comment in a table can change which white space is moved out
        return {}
    edges, length = [], 0
    for node, _ in marked._everything():
        if isinstance(node, TextNode):
            length += len(node.data)
        elif isinstance(node, Comment) and node.data == CELL_EDGE:
            edges.append(length)
    found, start = {}, 0
    for text in _texts(plain):
        end = start + len(text.data)
        inside = edges[bisect_left(edges, start) : bisect_right(edges, end)]
        found[text._start], start = (text.data, [edge - start for edge in inside]), end
    return found


def _marked_after_edits(document: Document, edges: dict[int, tuple[str, list[int]]]) -> Document:
    """A text that was rewritten keeps only the edges at its ends."""
    copy = document.clone()
    for text in _texts(copy):
        if text._job is document._job and text._start in edges:
            data, offsets = edges[text._start]
            if text.data != data:
                offsets = [0] * (0 in offsets) + [len(text.data)] * (len(data) in offsets)
            if offsets:
                first, *others = (text.data[start:end] for start, end in pairwise([0, *offsets, None]))
                text.after([node for each in others for node in (Comment(CELL_EDGE), TextNode(each))])
                text.data = first
    return copy


def _texts(root: Root) -> list[TextNode]:
    return [node for node, _ in root._everything() if isinstance(node, TextNode)]


def _unmarked(root: Root) -> str:
    return root.html.replace(_COMMENT, "")
