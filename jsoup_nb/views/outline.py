"""Chooses which part of a tree to show when all of it would be too much."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import WHITESPACE

# Going one level down costs 1. With this, a long list of siblings does not crowd out the levels below it.
_COST_OF_NEXT_SIBLING = 0.6


@dataclass(eq=False)
class Branch:
    """A node that is shown. `folded` counts the nodes below it that no shown child stands for."""

    node: Node
    depth: int
    children: list["Branch"] = field(default_factory=list)
    folded: int = 0

    def everything(self) -> Iterator["Branch"]:
        pending = [self]
        while pending:
            yield (branch := pending.pop())
            pending += reversed(branch.children)


def is_indentation(node: Node) -> bool:
    """Is it only the line break and the spaces that an author puts between tags?"""
    return type(node) is TextNode and "\n" in node.data and not node.data.strip(WHITESPACE)


def outline(
    root: Node,
    budget: int,
    *,
    weigh: Callable[[Node], int] = lambda node: 1,
    max_depth: int = 30,
    skip: Callable[[Node], bool] = is_indentation,
) -> Branch:
    """The nodes nearest the root, for as long as their weights fit the budget."""
    top = Branch(root, 0)
    waiting: list[tuple[float, int, Node, Branch]] = []
    order = count()

    def offer(node: Node | None, parent: Branch, cost: float) -> None:
        while node is not None and skip(node):
            node = node._next
        if node is not None:
            heappush(waiting, (cost, next(order), node, parent))

    offer(root._first_shown, top, 0)
    budget -= weigh(root)
    while waiting:
        cost, _, node, parent = heappop(waiting)
        if parent.depth >= max_depth or (budget := budget - weigh(node)) < 0:
            parent.folded = _count_from(node, skip)
            continue
        branch = Branch(node, parent.depth + 1)
        parent.children.append(branch)
        offer(node._first_shown, branch, cost + _cost_of_entering(node))
        offer(node._next_shown, parent, cost + _COST_OF_NEXT_SIBLING)
    return top


def _cost_of_entering(node: Node) -> float:
    return 4 if node.node_name == "head" else 1  # readers come for the body


def _count_from(first: Node, skip: Callable[[Node], bool]) -> int:
    """The node, the siblings after it, and all below them."""
    total = 0
    node: Node | None = first
    while node is not None:
        total += sum(not skip(each) for each, _ in node._everything())
        node = node._next_shown
    return total
