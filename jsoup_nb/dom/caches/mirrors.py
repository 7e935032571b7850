"""Keeps a copy of a tree, such as XPath's, for as long as no node of that tree is edited."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from jsoup_nb.dom.caches.memo import ANY_FACTS

if TYPE_CHECKING:
    from jsoup_nb.dom.document import Root
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

Mirror = TypeVar("Mirror")

_MOST_ASKED = 8  # with more mirrors than this, an edit drops them all, which is quicker than asking each
_LIVE: set[weakref.ref[_Kept]] = set()  # weak, since each belongs to its tree's root
_ROOTLESS: dict[object, Any] = {}  # an element with no parent has no room for one, so the latest is kept here


class _Kept:
    def __init__(self, top: Element, mirror: object, home: dict[object, Any]) -> None:
        self.top, self.mirror, self.home = top, mirror, home
        self.nodes = set(top._nodes())


def mirror_of(top: Element, make: Callable[[Element], Mirror]) -> Mirror:
    home = cast("Root", top)._memos if top._is_root else _ROOTLESS
    kept = home.get(_Kept)
    if kept is None or kept.top is not top:
        kept = home[_Kept] = _Kept(top, make(top), home)
        _LIVE.add(weakref.ref(kept, _LIVE.discard))
    return cast(Mirror, kept.mirror)


def drop_mirrors(changed: Node | None = None) -> None:
    """Those of the tree that a node has left, has joined or has changed in. With no node, all."""
    ANY_FACTS.forget()
    if not _LIVE:
        return
    live = _LIVE.copy()
    for reference in live:
        kept = reference()
        if kept and (
            changed is None or len(live) > _MOST_ASKED or changed in kept.nodes or changed._parent in kept.nodes
        ):
            kept.home.pop(_Kept, None)
            _LIVE.discard(reference)
