"""The page that the explorer renders, as it is or with the diagnosis's fixes made."""

import zlib
from base64 import b64encode
from typing import Any

from jsoup_nb.checking.diagnosis.findings import diagnose
from jsoup_nb.comparing.differences.changes import Difference, tree_like
from jsoup_nb.comparing.differences.sides import UNPAIRED
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.in_browser import IN_BROWSER
from jsoup_nb.views.assets import styles
from jsoup_nb.views.embedding import Embedding
from jsoup_nb.views.inert import inert_page
from jsoup_nb.views.linked_files import LinkedFiles, ShowProgress


def rendered(
    root: Element, rows: dict[Node, int], files: LinkedFiles, show: ShowProgress, *, fixed: bool
) -> dict[str, Any]:
    shown, note = root, ""
    if fixed:
        shown, rows, note = _with_fixes(root, rows)
    page = inert_page([shown], rows, Embedding(files, show))
    return {
        "page": b64encode(zlib.compress(page.encode(), 1)).decode(),
        "styles": styles("explorer/page.css"),
        "note": " · ".join(filter(None, [note, files.note])),
        "fetchable": 0 if IN_BROWSER else files.fetchable,
        "hasFiles": bool(files.found),
    }


def _with_fixes(root: Element, rows: dict[Node, int]) -> tuple[Any, dict[Node, int], str]:
    """A node of the fixed page has the row of the node that it corresponds to, so the panes stay linked."""
    whole: Any = root.root
    if not whole._is_root or whole._job is None:
        return root, rows, "it was not parsed, so there is nothing to fix"
    source = diagnose(whole, dialect="html").fixed
    if source == whole.source:
        return root, rows, "there is nothing to fix"
    difference = Difference(whole, tree_like(source, whole))
    before, after = difference._a, difference._b
    twins = {
        node: after.nodes[at] for node, at in zip(before.nodes, before.partners, strict=True) if at != UNPAIRED
    }
    return twins.get(root, after.top), {twins[node]: row for node, row in rows.items() if node in twins}, "fixed"
