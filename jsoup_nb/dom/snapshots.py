"""Remembers a tree as it stands, and undoes any edits that are then made to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from jsoup_nb.dom.caches.base_urls import FIRST_BASE
from jsoup_nb.dom.caches.mirrors import drop_mirrors
from jsoup_nb.dom.caches.root_finding import TRAILS
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.searching.unique_selectors import SELECTOR_STEPS


class _Snapshot(NamedTuple):
    """One node. Its `first` and `next` tell when a relative has come or gone."""

    node: Any
    kind: type
    parent: Node | None
    first: Node | None
    next: Node | None
    content: Node | None
    shadow: Node | None
    values: dict[str, object]
    attributes: list[tuple[str, str]] | None


@contextmanager
def edits_undone(node: Node) -> Iterator[None]:
    """Covers the whole tree that the node is in. A tree that nobody edits is only read."""
    while (above := node._above) is not None:
        node = above
    snapshots = [_snapshot(each) for each, _ in node._everything()]
    try:
        yield
    finally:
        if any(each != _snapshot(each.node) for each in snapshots):
            _restore(snapshots)


def _snapshot(node: Any) -> _Snapshot:
    values = {slot: getattr(node, slot) for slot in (*node._VALUES, "_origin")}
    attributes = list(node._attributes.items()) if node._is_element else None
    links = node._parent, node._first, node._next, node._content, node._shadow
    return _Snapshot(node, type(node), *links, values, attributes)


def _restore(snapshots: list[_Snapshot]) -> None:
    # Links are undone one by one, so any other tree that an edit involved stays sound.
    for each in snapshots:
        each.node._detach()
        while each.node._first is not None:
            each.node._first._detach()
    for each in snapshots:
        _put_back(each)
    SELECTOR_STEPS.forget()
    FIRST_BASE.forget()
    TRAILS.forget()
    drop_mirrors()


def _put_back(snapshot: _Snapshot) -> None:
    node = snapshot.node
    node.__class__ = snapshot.kind
    for slot, value in snapshot.values.items():
        setattr(node, slot, value)
    if snapshot.attributes is not None:
        node._attributes.clear()
        node._attributes.update(snapshot.attributes)
        node._content = snapshot.content
    if snapshot.shadow is not None:
        node._set_shadow(snapshot.shadow)
    if snapshot.parent is not None:
        node._attach(snapshot.parent)
