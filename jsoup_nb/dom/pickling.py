"""Pickling and deep copying without recursion: a tree is stored as a flat list of rows.

Pickles name `restore` and `follow`, so those two keep their names and go on reading every format.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from jsoup_nb.exceptions import InputError

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

FORMAT = 1
_PROVENANCE = ("_job", "_number", "_origin", "_start", "_end")
_INTO_CONTENT = -1

Row = tuple[type["Node"], int, tuple[Any, ...]]  # class, depth, and the values of the slots


def reduce(node: Node) -> tuple[Any, ...]:
    """A node inside a tree is stored as its root and the way down, so nodes pickled together stay together."""
    path = []
    while (above := node._parent or getattr(node, "_host", None)) is not None:
        path.append(_INTO_CONTENT if node._parent is None else _index_of(node))
        node = above
    if path:
        return follow, (node, path[::-1])
    rows = [
        (type(each), depth, tuple(getattr(each, slot) for slot in _PROVENANCE + each._VALUES))
        for each, depth in node._everything()
    ]
    return restore, (FORMAT, rows)


def _index_of(node: Node) -> int:
    index = 0
    while node._previous is not None:
        node, index = node._previous, index + 1
    return index


def follow(node: Node, path: list[int]) -> Node:
    for index in path:
        node = cast("Node", node._content if index == _INTO_CONTENT else node._first)
        for _ in range(index):
            node = cast("Node", node._next)
    return node


def restore(version: int, rows: list[Row]) -> Node:
    if version > FORMAT:
        raise InputError(f"This tree was pickled by a later jsoup_nb (format {version}); upgrade to read it.")
    nodes = ((_from_row(kind, values), depth) for kind, depth, values in rows)
    root, _ = next(nodes)
    assemble(root, nodes)
    return root


def _from_row(kind: type[Node], values: tuple[Any, ...]) -> Node:
    node = kind._blank()
    for slot, value in zip(_PROVENANCE + kind._VALUES, values, strict=True):
        setattr(node, slot, value)
    return node


def assemble(root: Node, descendants: Iterable[tuple[Node, int]]) -> None:
    """Link up loose nodes that come in the order, and with the depths, that `Node._everything` gives."""
    ancestors = [root]
    for node, depth in descendants:
        del ancestors[depth:]
        parent = cast("Element", ancestors[-1])
        if node._is_root_kind():
            parent._set_content(cast("Element", node))
        else:
            node._attach(parent)
        ancestors.append(node)
