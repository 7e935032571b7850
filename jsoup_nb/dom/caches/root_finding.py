"""Finds the top of a node's tree without climbing the same long way for each node in turn."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from jsoup_nb.dom.caches.memo import Memo

if TYPE_CHECKING:
    from jsoup_nb.dom.node import Node

_NEAR = 64  # so short a climb is not worth remembering


class _KnownDescendants:
    """Nodes known to be under `top`."""

    latest: weakref.ref[_KnownDescendants] | None = None  # weak, so that it keeps no tree alive

    def __init__(self, top: Node) -> None:
        self.top = top
        self.nodes: set[Node] = set()


KNOWN_DESCENDANTS = Memo(_KnownDescendants)  # to be forgotten when a node leaves its place


def top_of(node: Node) -> Node:
    """The root; from a template's content, that of the template."""
    for _ in range(_NEAR):
        if (above := node._above) is None:
            return node
        node = above
    latest = _KnownDescendants.latest() if _KnownDescendants.latest else None
    known = KNOWN_DESCENDANTS.of(latest.top).nodes if latest else set()
    passed = []
    while node not in known and (above := node._above) is not None:
        passed.append(node)
        node = above
    top = latest.top if latest and node in known else node
    if top._is_root and top._above is None:
        latest = KNOWN_DESCENDANTS.of(top)
        latest.nodes.update(passed)
        _KnownDescendants.latest = weakref.ref(latest)
    return top
