"""Whether two trees are equal. It stops at the first difference, so it is far quicker than aligning them."""

from itertools import zip_longest
from typing import Any

from jsoup_nb.dom.leaves import DataNode, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.serialising.markup import serialise
from jsoup_nb.dom.shadow_root import ShadowRoot

_TEXTS = (TextNode, DataNode)
_END: tuple[Any, int] = None, -1


def same_tree(a: Node, b: Node, *, namespaces: bool = True, joins_texts: bool = False) -> bool:
    """With `joins_texts`, texts that are side by side in `b` count as one, as they would once written."""
    in_b: Any = b._everything()
    one: Any
    for (one, depth), (other, other_depth) in zip_longest(a._everything(), in_b, fillvalue=_END):
        if depth != other_depth:
            return False
        if type(one) in _TEXTS and type(other) in _TEXTS:
            pieces, following = [other._data], other._next
            while joins_texts and type(following) in _TEXTS:
                pieces.append(following._data)
                following = next(in_b)[0]._next
            is_same = one._data == "".join(pieces)
        elif one._is_element and other._is_element and not (one._is_root or other._is_root):
            is_same = one._name == other._name and one._attributes == other._attributes
            is_same &= one._namespace == other._namespace or not namespaces
        else:
            is_same = _value(one) == _value(other)
        if not is_same:
            return False
    return True


def _value(node: Node) -> tuple[str, str]:
    """Documents, fragments and templates' contents are all alike."""
    if node._is_root:
        return "#root", node._label() if isinstance(node, ShadowRoot) else ""
    if node._is_element or node.node_name in ("#comment", "#cdata"):
        return node.node_name, node.node_value
    return node.node_name, serialise([node], xml=True)
