"""A tree with some nodes shown and the rest folded."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.strings import WHITESPACE


@dataclass(eq=False)
class Item:
    """A row or a box: one node, a chain of wrappers, or a fold that stands for siblings and all below them."""

    nodes: list[Node]
    depth: int
    folded: int = 0
    children: list["Item"] = field(default_factory=list)

    def everything(self) -> list["Item"]:
        items, pending = [], [self]
        while pending:
            items.append(item := pending.pop())
            pending += reversed(item.children)
        return items

    def merge_folds(self) -> None:
        """Leave one fold among the children, after the others."""
        if folds := [child for child in self.children if child.folded]:
            nodes = [node for fold in folds for node in fold.nodes]
            merged = Item(nodes, self.depth + 1, sum(fold.folded for fold in folds))
            self.children = [*(child for child in self.children if not child.folded), merged]

    def join_wrappers(self, may_join: Callable[[Node], bool] = lambda node: True) -> None:
        """Take in each element that is the only child of the one before."""
        while len(self.children) == 1 and not (only := self.children[0]).folded:
            if not all(
                node._is_element and not node._is_root and may_join(node) for node in (self.nodes[-1], *only.nodes)
            ):
                break
            self.nodes += only.nodes
            self.children = only.children


def is_indentation(node: Node) -> bool:
    """Is it only the line break and the spaces that an author puts between tags?"""
    return type(node) is TextNode and "\n" in node.data and not node.data.strip(WHITESPACE)


def with_ancestors(nodes: Iterable[Node]) -> set[Node]:
    found: set[Node] = set()
    node: Node | None
    for node in nodes:
        while node is not None and node not in found:
            found.add(node)
            node = node._above
    return found


class TreeOutline:
    """`nodes` has parents before children. `skip` names those that are never shown, and that no fold counts."""

    def __init__(
        self, root: Node, skip: Callable[[Node], bool] = is_indentation, *, enter_templates: bool = True
    ) -> None:
        self.root, self._skip, self._enter_templates = root, skip, enter_templates
        self.nodes = [root]
        for node in self.nodes:  # with `children` written out, as this is most of showing a large tree
            child = (enter_templates and (node._shadow or node._content)) or node._first
            while child is not None:
                if not skip(child):
                    self.nodes.append(child)
                child = next_shown(child) if child._is_root else child._next
        self.size = size = dict.fromkeys(self.nodes, 1)
        for node in reversed(self.nodes[1:]):
            size[node._parent or node._above] += size[node]  # type: ignore[index]

    def children(self, node: Node) -> Iterator[Node]:
        child = first_shown(node) if self._enter_templates else node._first
        while child is not None:
            if not self._skip(child):
                yield child
            child = next_shown(child)

    def fold(self, nodes: list[Node], depth: int) -> Item:
        return Item(nodes, depth, sum(self.size[node] for node in nodes))

    def showing(self, shown: set[Node]) -> Item:
        """Each run of siblings that are not in `shown` becomes a fold."""
        top = Item([self.root], 0)
        pending = [top]
        while pending:
            item = pending.pop()
            for is_shown, run in groupby(self.children(item.nodes[0]), shown.__contains__):
                if is_shown:
                    items = [Item([node], item.depth + 1) for node in run]
                    item.children += items
                    pending += items
                else:
                    item.children.append(self.fold(list(run), item.depth + 1))
        return top


def first_shown(node: Node) -> Node | None:
    """With `next_shown`, the children as a picture has them: a shadow root or a content comes first."""
    return node._shadow or node._content or node._first


def next_shown(node: Node) -> Node | None:
    return node._above._first if node._is_root and isinstance(node, ShadowRoot) and node._above else node._next


def shown_children(node: Node) -> Iterator[Node]:
    child = first_shown(node)
    while child is not None:
        yield child
        child = next_shown(child)
