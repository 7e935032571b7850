"""jsoup's everyday names for what Python says another way, such as `child_node_size` for `len(child_nodes)`."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from jsoup_nb.display import Displayable

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node


class NodeSynonyms(Displayable):
    __slots__ = ()

    @property
    def _node(self) -> Node:
        return cast("Node", self)

    @property
    def normal_name(self) -> str:
        """The `node_name` in lower case."""
        return self._node.node_name.lower()

    def name_is(self, name: str) -> bool:
        """Whether `name` is its `normal_name`: the node's name in lower case."""
        return self.normal_name == name

    @property
    def has_parent(self) -> bool:
        """False for the top of a tree, and for a node that is new or was removed."""
        return self._node._parent is not None

    @property
    def parent_node(self) -> Element | None:
        """Another name for `parent`, as in jsoup."""
        return self._node._parent

    parent_element = parent_node

    def child_node(self, index: int) -> Node:
        """The child at `index`, counting from 0, text and comments included."""
        return self._node.child_nodes[index]

    @property
    def child_node_size(self) -> int:
        """The number of children, text and comments included."""
        return len(self._node.child_nodes)

    @property
    def child_nodes_copy(self) -> list[Node]:
        """A clone of each child."""
        return [child.clone() for child in self._node.child_nodes]
