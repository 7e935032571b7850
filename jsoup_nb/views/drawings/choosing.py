"""Chooses the nodes that a picture has room for, and folds the rest."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, islice

from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.views.content import LANDMARKS, Content, is_filler
from jsoup_nb.views.outline import Item, TreeOutline, with_ancestors

_FRAME = frozenset(["#doctype", "html", "head", "title", "body"])
_LETTERS_IN_A_BOX = 20


def check_budget(max_depth: int | None, max_nodes: int) -> None:
    if not isinstance(max_nodes, int) or not isinstance(max_depth, int | None):
        raise InputTypeError("max_nodes and max_depth must be whole numbers.")
    if max_nodes < 1 or (max_depth or 0) < 0:
        raise InputError("max_nodes must be 1 or more, and max_depth 0 or more.")


class Chooser:
    """`skip` names the nodes that get no box and that a fold does not count."""

    def __init__(self, root: Node, skip: Callable[[Node], bool], *, enter_templates: bool = True) -> None:
        self._root = root
        self._outline = TreeOutline(root, skip, enter_templates=enter_templates)
        self._content = Content(root)

    @cached_property
    def _prose(self) -> dict[Node, float]:
        return self._content.prose(self._outline)

    def choose(
        self,
        max_nodes: int,
        max_depth: int | None,
        *,
        required: Collection[Node] = (),
        favoured: Iterable[Node] = (),
        is_low_priority: Callable[[Node], bool] = lambda node: False,
        least_interest: float = 0,
    ) -> Item:
        """The required nodes and the way to them, whatever that takes, then the most informative ones that fit."""
        shown = (with_ancestors(required) & self._outline.size.keys()) | {self._root}
        favourites = with_ancestors([*favoured, *(each.block for each in self._content.highlights[:1])])
        waiting: list[tuple[float, int, Node, int]] = [(-1.0, 0, self._root, 0)]
        order = count(1)
        while waiting and len(shown) < max_nodes and -waiting[0][0] >= least_interest:
            interest, _, node, depth = heappop(waiting)
            shown.add(node)
            if max_depth is None or depth < max_depth:
                for child, share in self._shares(node, favourites):
                    share *= 0.3 if is_low_priority(child) else 1
                    heappush(waiting, (interest * share, next(order), child, depth + 1))
        return self._outline.showing(shown)

    def choose_content(self, max_nodes: int, required: Collection[Node], may_join: Callable[[Node], bool]) -> Item:
        """For a tree that does not fit: the start of each highlight that does, with chains of wrappers joined."""
        inside = self._outline.size.keys()
        if len(inside) <= max_nodes:
            return self._outline.showing(set(inside))
        shown = (with_ancestors(required) & inside) | {self._root}
        boxes = len(shown)
        for passage in self._content.highlights:
            way = (with_ancestors(passage.first_texts(_LETTERS_IN_A_BOX)) & inside) - shown
            more = sum(not self._is_joined(node, may_join) for node in way)
            if boxes + more <= max_nodes:
                shown |= way
                boxes += more
        top = self.choose(len(shown) + max_nodes - boxes, None, required=shown, favoured=required)
        pending = [top]
        while pending:
            (item := pending.pop()).join_wrappers(may_join)
            pending += item.children
        return top

    def _is_joined(self, node: Node, may_join: Callable[[Node], bool]) -> bool:
        parent = node._parent
        if parent is None or parent._is_root or not (node._is_element and may_join(node) and may_join(parent)):
            return False
        return len(list(islice(self._outline.children(parent), 2))) == 1

    def _shares(self, parent: Node, favourites: set[Node]) -> Iterator[tuple[Node, float]]:
        """How much of the interest in a node each child gets: most to the bulk of its prose, then to the first."""
        children = list(self._outline.children(parent))
        prose = sum(self._prose[child] for child in children)
        opening = 0.3 if self._content.is_landmark(parent) else 1.0
        early = 0.8
        for child in children:
            if child in favourites or child.node_name in _FRAME:
                yield child, 0.99
            elif is_filler(child):
                yield child, opening * 0.1
            else:
                part = self._prose[child] / prose if prose else 1
                if part > 0.4 or (child is children[0] and child._is_text):
                    share = 0.97
                else:
                    weight = min(1, part * len(children)) ** 0.3  # against the average child's
                    share = max(early * weight, part**0.5, 0.5 * (child.node_name in LANDMARKS))
                    early *= 1 - 0.13 * weight
                yield child, opening * share
