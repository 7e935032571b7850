"""Nodes for a tree that another package builds. Nothing is checked, and no cache is cleared."""

from typing import overload

from jsoup_nb.dom.document import Fragment
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.forms import FormElement
from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.names import HTML

_new = object.__new__


def new_element(name: str, attributes: dict[str, str], namespace: str = HTML) -> Element:
    """The constructor would refuse or change some of the names that parsers let through."""
    element = (FormElement if (name, namespace) == ("form", HTML) else Element)._blank()
    element._name, element._attributes, element._namespace = name, attributes, namespace
    return element


def new_text(text: str) -> TextNode:
    """Quicker than the constructor, which checks its argument."""
    node = _new(TextNode)
    node._clear()
    node._data = text
    return node


def add_text(parent: Element, text: str) -> None:
    """As a TextNode, or a DataNode in a script and the like."""
    parent._kind_of_text(text)._attach(parent)


def give_content(template: Element, content: Element | None = None) -> None:
    """An empty one, unless one is given."""
    template._set_content(content or Fragment._blank())


@overload
def copy_of(node: Element) -> Element: ...
@overload
def copy_of(node: Node) -> Node: ...
def copy_of(node: Node) -> Node:
    """The node alone, with no relatives. Nearly all are texts or plain elements, so for them it is written out."""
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
