"""Copies of nodes as they are when made, which a trace's log keeps because the tree goes on changing."""

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node

_new = object.__new__


def copy_of(node: Node) -> Node:
    """What `node._copy()` gives. Nearly all nodes are texts or plain elements, so for them it is written out."""
    copy: Node
    if type(node) is TextNode:
        copy = _new(TextNode)
        copy._data = node._data
    elif type(node) is Element:
        copy = _new(Element)
        copy._name, copy._namespace, copy._self_closed = node._name, node._namespace, node._self_closed
        copy._attributes = node._attributes.copy()
        copy._first = copy._last = copy._content = copy._shadow = None
    else:
        return node._copy()
    copy._job, copy._number, copy._origin = node._job, node._number, node._origin
    copy._start, copy._end = node._start, node._end
    copy._parent = copy._previous = copy._next = None
    return copy
