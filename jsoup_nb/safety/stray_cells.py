"""Finds where a parser dropped the tags of cells and rows for want of a table, which joins their words."""

import re
from dataclasses import replace
from itertools import pairwise

from jsoup_nb.dom.document import Document, Root
from jsoup_nb.dom.parsing import parse, parse_fragment
from jsoup_nb.parser.tree.codes import Error

CELL_EDGE = "edge of a cell"
_COMMENT = f"<!--{CELL_EDGE}-->"
_TABLE_TAG = re.compile(r"</?(?:caption|t(?:able|body|d|foot|h|head|r))[\t\n\f\r />]", re.IGNORECASE | re.ASCII)
_DROPPED = (Error.TABLE_PART_OUTSIDE_TABLE.code, Error.UNEXPECTED_END_TAG.code)


def with_cell_edges(root: Root) -> Root | None:
    """The same tree with a `CELL_EDGE` comment where each such tag was. None if none was, or after an edit."""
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
    is_edited = isinstance(root, Document) and _unmarked(marked) != _unmarked(root)
    return None if is_edited else marked


def _unmarked(root: Root) -> str:
    return root.html.replace(_COMMENT, "")
