"""Runs a filter for the sake of watching it, and leaves the tree as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Literal, NamedTuple

from jsoup_nb.dom.caches.base_urls import FIRST_BASE
from jsoup_nb.dom.caches.mirrors import drop_mirrors
from jsoup_nb.dom.caches.root_finding import TRAILS
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.searching.unique_selectors import NAME_COUNTS
from jsoup_nb.dom.traversal import Filter, FilterResult, _require_callbacks, run_filter


class Call(NamedTuple):
    """One visit: the callback, its arguments and its answer."""

    event: Literal["head", "tail"]
    node: Node
    depth: int
    result: FilterResult


def rehearse(root: Node, head: Filter | None, tail: Filter | None) -> list[Call]:
    """Edits are made and then undone. On a copy, a callback could not tell nodes by identity."""
    _require_callbacks(head, tail)
    calls = []

    def watched(event: Literal["head", "tail"], callback: Filter | None) -> Filter:
        def call(node: Node, depth: int) -> FilterResult | None:
            result = callback(node, depth) if callback else None
            calls.append(Call(event, node, depth, FilterResult.CONTINUE if result is None else result))
            return result

        return call

    with _undone_afterwards(root) if head or tail else nullcontext():
        run_filter(root, watched("head", head), watched("tail", tail))
    return calls


@contextmanager
def _undone_afterwards(node: Node) -> Iterator[None]:
    while (above := node._above) is not None:
        node = above
    memories = [_Memory(each) for each, _ in node._everything()]
    try:
        yield
    finally:
        for memory in memories:
            memory.unlink()
        for memory in memories:
            memory.restore()
        NAME_COUNTS.forget()
        FIRST_BASE.forget()
        TRAILS.forget()
        drop_mirrors()


class _Memory:
    """A node as it stood. Links are undone one by one, so any other tree that an edit involved stays sound."""

    __slots__ = ("attributes", "content", "kind", "node", "parent", "shadow", "values")

    def __init__(self, node: Any) -> None:
        self.node, self.kind, self.parent, self.content = node, type(node), node._parent, node._content
        self.shadow = node._shadow
        self.values = {slot: getattr(node, slot) for slot in (*node._VALUES, "_origin")}
        self.attributes = dict(node._attributes) if node._is_element else None

    def unlink(self) -> None:
        self.node._detach()
        while self.node._first is not None:
            self.node._first._detach()

    def restore(self) -> None:
        node = self.node
        node.__class__ = self.kind
        for slot, value in self.values.items():
            setattr(node, slot, value)
        if self.attributes is not None:
            node._attributes.clear()
            node._attributes.update(self.attributes)
            node._content = self.content
        if self.shadow is not None:
            node._set_shadow(self.shadow)
        if self.parent is not None:
            node._attach(self.parent)
