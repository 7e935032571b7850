"""The operations that all edits are made of. Each checks first, so an edit that is refused changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, cast

from jsoup_nb.dom.caches.base_urls import BASE_TAG, FIRST_BASE
from jsoup_nb.dom.caches.mirrors import drop_mirrors
from jsoup_nb.dom.caches.root_finding import KNOWN_DESCENDANTS
from jsoup_nb.dom.searching.unique_selectors import SELECTOR_STEPS
from jsoup_nb.exceptions import InputError, InputTypeError

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

    Content = str | Node | Iterable[Node]


class FragmentParser:
    """The package fills this in, as the parser's sink imports the nodes and so they cannot import it."""

    parse: Callable[[str, Element | None], Element]  # with no context, in a <body>


def note_change(node: Node) -> None:
    SELECTOR_STEPS.forget()
    drop_mirrors(node)
    if node.node_name in ("base", "head", "html"):
        FIRST_BASE.forget()


def nodes_from(content: Content, context: Element | None) -> list[Node]:
    """Markup is parsed in the context, and a Fragment stands for its children."""
    if isinstance(content, str):
        return parsed(content, context)
    nodes: list[Node] = []
    for node in content if isinstance(content, Iterable) else [content]:
        if not hasattr(node, "_attach"):
            raise InputTypeError(f"An edit takes markup as a str, a node, or nodes, not {type(content).__name__}.")
        if node.node_name == "#document":
            raise InputError("A Document cannot be put inside a tree; pass its body's child_nodes instead.")
        nodes += node.child_nodes if node._is_root else [node]
    return list(dict.fromkeys(nodes))


def parsed(markup: str, context: Element | None, replaces_all: bool = False) -> list[Node]:
    root = FragmentParser.parse(markup, context)
    if context is not None and context._name in ("#document", "html") and not replaces_all:
        _drop_implied_frame(root)
    nodes = root.child_nodes
    job = context._job if context else None
    for top in nodes:
        top._detach()
        for node, _ in top._everything():  # their places are in the edit's markup, not in the document's source
            node._job, node._origin = job, "edited"
            node._number = node._start = node._end = -1
    if BASE_TAG.search(markup):
        FIRST_BASE.forget()
    return nodes


def _drop_implied_frame(holder: Element) -> None:
    """Parsing implies an `<html>`, `<head>` and `<body>`, but an addition to a page must not bring second ones."""
    for child in holder.children:
        if child._origin == "implied":
            if child._name == "html":
                _drop_implied_frame(child)
            unwrap(child)


def refuse_cycle(parent: Element, nodes: list[Node]) -> None:
    arriving = (node for node in nodes if node._parent is not parent)
    suspects = {node for node in arriving if node._first or node._content or node._shadow or node is parent}
    above: Element | None = parent
    # An inserted node that contains the parent has a node for each level between them, which bounds the climb.
    for _ in (node for suspect in suspects for node in suspect._everything()):
        if above is None:
            return
        if above in suspects:
            raise InputError(f"{above!r} cannot be put inside itself or its own descendant; clone() it first.")
        above = above._above


def insert(parent: Element, nodes: list[Node], before: Node | None) -> None:
    refuse_cycle(parent, nodes)
    moving = set(nodes)
    while before in moving:
        before = before._next
    _move(parent, nodes, before)


def _move(parent: Element, nodes: list[Node], before: Node | None) -> None:
    for node in nodes:
        if node._parent is not None:
            KNOWN_DESCENDANTS.forget()
        node._detach()
        node._attach(parent, before)
        note_change(node)


def remove(node: Node) -> None:
    node._detach()
    drop_mirrors(node)
    SELECTOR_STEPS.forget()
    KNOWN_DESCENDANTS.forget()


def replace_children(parent: Element, nodes: list[Node]) -> None:
    refuse_cycle(parent, nodes)
    for child in parent.child_nodes:
        remove(child)
    _move(parent, nodes, None)


def parent_for(node: Node, edit: str) -> Element:
    if node._parent is None:
        raise InputError(f"{edit}() needs a node that has a parent, and {node!r} has none.")
    return node._parent


def replace(node: Node, content: Content) -> None:
    parent = parent_for(node, "replace_with")
    nodes = nodes_from(content, parent)
    insert(parent, nodes, node._next)
    if node not in nodes:
        remove(node)


def unwrap(node: Node) -> Node | None:
    parent = parent_for(node, "unwrap")
    children = (node._content or node).child_nodes
    _move(parent, children, node)
    remove(node)
    return children[0] if children else None


def wrap(node: Node, content: Content) -> None:
    """The node goes at the end of the wrapper's innermost first element."""
    if node._is_root:
        raise InputError(f"A {type(node).__name__} cannot be wrapped; wrap its children instead.")
    parent = node._parent
    nodes = nodes_from(content, parent or (cast("Element", node) if node._xml and node._is_element else None))
    innermost = cast("Element | None", next((each for each in nodes if each._is_element), None))
    if innermost is None:
        return
    while (child := innermost.first_element_child) is not None and not child.tag.is_void and child is not node:
        innermost = child
    innermost = innermost._content or innermost
    if node in nodes:
        raise InputError(f"{node!r} cannot be wrapped in itself; clone() it first.")
    if parent is not None:
        insert(parent, nodes, node)
    else:
        for each in nodes:
            remove(each)
    _move(innermost, [node], None)
