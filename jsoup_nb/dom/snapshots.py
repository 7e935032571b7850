"""Remembers a tree as it stands, to notice or undo any edits that are then made to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from operator import attrgetter
from typing import Any

from jsoup_nb.dom.caches.base_urls import FIRST_BASE
from jsoup_nb.dom.caches.mirrors import drop_mirrors
from jsoup_nb.dom.caches.root_finding import KNOWN_DESCENDANTS
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.searching.unique_selectors import SELECTOR_STEPS

# A node's class, its links and values, and its attributes.
_State = tuple[type[Node], tuple[Any, ...], tuple[tuple[str, str], ...]]


class Snapshot:
    """A node and all that is below it."""

    def __init__(self, top: Node) -> None:
        self._states = {node: _state(node) for node, _ in top._everything()}

    def is_current(self) -> bool:
        return all(_state(node) == state for node, state in self._states.items())

    def restore(self) -> None:
        # Links are undone one by one, so any other tree that an edit involved stays sound.
        for node in self._states:
            node._detach()
            while node._first is not None:
                node._first._detach()
        for node, state in self._states.items():
            _put_back(node, state)
        SELECTOR_STEPS.forget()
        FIRST_BASE.forget()
        KNOWN_DESCENDANTS.forget()
        drop_mirrors()


@contextmanager
def edits_undone(node: Node) -> Iterator[None]:
    """Covers the whole tree that the node is in. If nothing is edited, nothing is written back."""
    while (above := node._above) is not None:
        node = above
    snapshot = Snapshot(node)
    try:
        yield
    finally:
        if not snapshot.is_current():
            snapshot.restore()


@cache
def _slots_reader(kind: type[Node]) -> "attrgetter[Any]":
    """`_first` and `_next` tell when a relative has come or gone."""
    return attrgetter("_first", "_next", "_parent", "_content", "_shadow", "_origin", *kind._VALUES)


def _state(node: Any) -> _State:
    kind = node.__class__
    return kind, _slots_reader(kind)(node), tuple(node._attributes.items()) if node._is_element else ()


def _put_back(node: Any, state: _State) -> None:
    kind, slots, attributes = state
    _, _, parent, content, shadow, origin, *values = slots
    node.__class__, node._origin = kind, origin
    for slot, value in zip(node._VALUES, values, strict=True):
        setattr(node, slot, value)
    if node._is_element:
        node._attributes.clear()
        node._attributes.update(attributes)
        node._content = content
    if shadow is not None:
        node._set_shadow(shadow)
    if parent is not None:
        node._attach(parent)
