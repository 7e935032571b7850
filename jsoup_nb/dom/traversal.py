"""Depth-first traversal that survives edits made on the way."""

from __future__ import annotations

from collections.abc import Callable, Generator
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal

from jsoup_nb.exceptions import InputTypeError

if TYPE_CHECKING:
    from jsoup_nb.dom.node import Node


class FilterResult(Enum):
    """What a filter's callback answers. Returning nothing means CONTINUE."""

    CONTINUE = auto()
    SKIP_CHILDREN = auto()  # the tail is still called
    SKIP_ENTIRELY = auto()  # neither the children nor the tail
    REMOVE = auto()
    STOP = auto()


Visit = tuple[Literal["head", "tail"], "Node", int]
Visitor = Callable[["Node", int], object]
Filter = Callable[["Node", int], FilterResult | None]
# Where a node stood: its parent, and the siblings before and after it.
_Place = tuple["Node | None", "Node | None", "Node | None"]


def walk(root: Node) -> Generator[Visit, FilterResult | None, None]:
    """After a head, a result that is sent in skips what it names."""
    entered: list[tuple[Node, Node, _Place]] = []  # whose tail is due, after whom to go on, and from where
    node: Node | None = root
    while True:
        if node is None:
            node, anchor, place = entered.pop()
            if anchor._parent is place[0]:
                place = place[0], anchor._previous, anchor._next
            yield "tail", node, len(entered)
            node = _after(anchor, place)
        else:
            place, first = (node._parent, node._previous, node._next), node._first
            result = yield "head", node, len(entered)
            current = node if node._parent is place[0] else _node_to_visit(node, place)
            if current is None or result is FilterResult.SKIP_ENTIRELY:
                node = _after(node, place)
            elif current is first:  # unwrapped: its children are still to be visited
                node = current
            elif current is not node and first is None:
                # What replaces a childless node is not entered, so text can become markup that holds that text.
                entered.append((current, node, place))
                node = None
            else:
                entered.append((current, current, place))
                node = None if result is FilterResult.SKIP_CHILDREN else current._first
        if not entered:
            return


def _node_to_visit(node: Node, place: _Place) -> Node | None:
    """What is to be visited for a node that has left its place: its replacement, or itself if it was wrapped."""
    parent, previous, following = place
    if parent is None:
        return node
    if any(sibling is not None and sibling._parent is not parent for sibling in (previous, following)):
        return None
    found = parent._first if previous is None else previous._next
    if found is None or found is following:
        return None
    above = node._parent
    while above is not None and above is not found:
        above = above._parent
    return found if above is None else node


def _after(node: Node, place: _Place) -> Node | None:
    parent, previous, following = place
    if parent is None or node._parent is parent:
        return node._next
    if following is None or following._parent is parent:
        return following
    if previous is None:
        return parent._first
    return previous._next if previous._parent is parent else None


def _require_callbacks(*callbacks: object) -> None:
    for callback in callbacks:
        if callback is not None and not callable(callback):
            hint = "; for a selector, use select(), is_() or not_()" if isinstance(callback, str) else ""
            raise InputTypeError(
                f"head and tail are functions of (node, depth), not {type(callback).__name__}{hint}."
            )


def traverse(root: Node, head: Visitor | None, tail: Visitor | None) -> None:
    _require_callbacks(head, tail)
    for event, node, depth in walk(root):
        if callback := head if event == "head" else tail:
            callback(node, depth)


def run_filter(root: Node, head: Filter | None, tail: Filter | None) -> bool:
    """False if a callback said STOP."""
    _require_callbacks(head, tail)
    visits = walk(root)
    result = None
    while True:
        try:
            event, node, depth = visits.send(result)
        except StopIteration:
            return True
        callback = head if event == "head" else tail
        result = callback(node, depth) if callback else None
        if result is not None and not isinstance(result, FilterResult):
            raise InputTypeError(f"A filter's {event} must return a FilterResult or None, not {result!r}.")
        if result is FilterResult.STOP:
            return False
        if result is FilterResult.REMOVE:
            node.remove()
            result = FilterResult.SKIP_ENTIRELY
