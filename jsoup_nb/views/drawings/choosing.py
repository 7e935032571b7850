"""Chooses the nodes that a picture has room for, and folds the rest."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count, groupby

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import InputError, InputTypeError

# What readers do not come for. Landmarks are worth a box, though not what is in them.
_LANDMARKS = frozenset(["head", "header", "nav", "aside", "footer", "form", "svg"])
_LANDMARK_NAMES = re.compile(r"(?:^|[ _-])(?:nav|navigation|menu|sidebar|footer|share|ads?|references|toc)(?: |$)")
_FRAME = frozenset(["#doctype", "html", "head", "title", "body"])
_MACHINERY = frozenset(["script", "style", "link", "meta", "noscript", "iframe", "br"])
_LONGEST_TEXT = 500  # so that one huge text does not outweigh a page


@dataclass(eq=False)
class Item:
    """A box in a picture: one node, or a fold that stands for a run of siblings and all below them."""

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


def check_budget(max_depth: int | None, max_nodes: int) -> None:
    if not isinstance(max_nodes, int) or not isinstance(max_depth, int | None):
        raise InputTypeError("max_nodes and max_depth must be whole numbers.")
    if max_nodes < 1 or (max_depth or 0) < 0:
        raise InputError("max_nodes must be 1 or more, and max_depth 0 or more.")


def with_ancestors(nodes: Iterable[Node]) -> set[Node]:
    found: set[Node] = set()
    node: Node | None
    for node in nodes:
        while node is not None and node not in found:
            found.add(node)
            node = node._above
    return found


class Chooser:
    """`skip` names the nodes that get no box and that a fold does not count."""

    def __init__(self, root: Node, skip: Callable[[Node], bool], *, enter_templates: bool = True) -> None:
        self._root, self._skip, self._enter_templates = root, skip, enter_templates
        self._size: Counter[Node] = Counter()
        self._prose: dict[Node, float] = {}
        order = [root]
        for node in order:
            order += self._children(node)
        for node in reversed(order):
            children = list(self._children(node))
            self._size[node] = 1 + sum(self._size[child] for child in children)
            self._prose[node] = (_own_prose(node) + sum(self._prose[child] for child in children)) * _worth(node)
        self._headline = next((node for node in order if node.node_name == "h1" and self._prose[node] > 3), None)

    def choose(
        self,
        max_nodes: int,
        max_depth: int | None,
        *,
        required: Collection[Node] = (),
        favoured: Iterable[Node] = (),
        is_dull: Callable[[Node], bool] = lambda node: False,
        least_interest: float = 0,
    ) -> Item:
        """The required nodes and the way to them, whatever that takes, then the most telling ones that fit."""
        shown = (with_ancestors(required) & self._size.keys()) | {self._root}
        favourites = with_ancestors([*favoured, *filter(None, [self._headline])])
        waiting: list[tuple[float, int, Node, int]] = [(-1.0, 0, self._root, 0)]
        order = count(1)
        while waiting and len(shown) < max_nodes and -waiting[0][0] >= least_interest:
            interest, _, node, depth = heappop(waiting)
            shown.add(node)
            if max_depth is None or depth < max_depth:
                for child, share in self._shares(node, favourites):
                    share *= 0.3 if is_dull(child) else 1
                    heappush(waiting, (interest * share, next(order), child, depth + 1))
        return self._fold_all_but(shown)

    def _children(self, node: Node) -> Iterator[Node]:
        child = node._first_shown if self._enter_templates else node._first
        while child is not None:
            if not self._skip(child):
                yield child
            child = child._next_shown

    def _shares(self, parent: Node, favourites: set[Node]) -> Iterator[tuple[Node, float]]:
        """How much of the interest in a node each child gets: most to the bulk of its prose, then to the first."""
        children = list(self._children(parent))
        prose = sum(self._prose[child] for child in children)
        opening = 0.3 if parent is not self._root and _is_landmark(parent) else 1.0
        early = 0.8
        for child in children:
            if child in favourites or child.node_name in _FRAME:
                yield child, 0.99
            elif _is_filler(child):
                yield child, opening * 0.1
            else:
                part = self._prose[child] / prose if prose else 1
                if part > 0.4 or (child is children[0] and child._is_text):
                    share = 0.97
                else:
                    heft = min(1, part * len(children)) ** 0.3  # against the average child's
                    share = max(early * heft, part**0.5, 0.5 * (child.node_name in _LANDMARKS))
                    early *= 1 - 0.13 * heft
                yield child, opening * share

    def _fold_all_but(self, shown: set[Node]) -> Item:
        top = Item([self._root], 0)
        pending = [top]
        while pending:
            item = pending.pop()
            for is_shown, run in groupby(self._children(item.nodes[0]), shown.__contains__):
                nodes = list(run)
                if is_shown:
                    items = [Item([node], item.depth + 1) for node in nodes]
                    item.children += items
                    pending += items
                else:
                    item.children.append(Item(nodes, item.depth + 1, sum(self._size[node] for node in nodes)))
        return top


def _own_prose(node: Node) -> float:
    return min(len(node.data.strip()), _LONGEST_TEXT) if isinstance(node, TextNode) else 1


def _is_landmark(node: Node) -> bool:
    if not isinstance(node, Element) or node._name in ("html", "body"):
        return False
    names = " ".join(node._attributes.get(attribute, "")[:200] for attribute in ("id", "class", "role"))
    return node._name in _LANDMARKS or _LANDMARK_NAMES.search(names.lower()) is not None


def _worth(node: Node) -> float:
    if _is_landmark(node) or node.node_name in _MACHINERY:
        return 0.05
    return 0.2 if node.node_name == "a" else 1


def _is_filler(node: Node) -> bool:
    if isinstance(node, TextNode):
        return not node.data.strip()
    if isinstance(node, Element):
        is_empty = node._first_shown is None and node._name in ("div", "span", "p", "a")
        return is_empty or node._name in _MACHINERY or "hidden" in node._attributes
    return True
