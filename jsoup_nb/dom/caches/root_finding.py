"""Finds the top of a node's tree without climbing the same long way for each node in turn."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from jsoup_nb.dom.caches.memo import Memo

if TYPE_CHECKING:
    from jsoup_nb.dom.node import Node

_NEAR = 64  # so short a climb is not worth remembering


class _Trail:
    """Nodes known to be under `top`."""

    latest: weakref.ref[_Trail] | None = None  # weak, so that it keeps no tree alive

    def __init__(self, top: Node) -> None:
        self.top = top
        self.nodes: set[Node] = set()


TRAILS = Memo(_Trail)  # to be forgotten when a node leaves its place


def top_of(node: Node) -> Node:
    """The root; from a template's content, that of the template."""
    for _ in range(_NEAR):
        if (above := node._above) is None:
            return node
        node = above
    trail = _Trail.latest() if _Trail.latest else None
    known = TRAILS.of(trail.top).nodes if trail else set()
    passed = []
    while node not in known and (above := node._above) is not None:
        passed.append(node)
        node = above
    top = trail.top if trail and node in known else node
    if top._is_root and top._above is None:
        trail = TRAILS.of(top)
        trail.nodes.update(passed)
        _Trail.latest = weakref.ref(trail)
    return top
