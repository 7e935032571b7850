"""Tests of an element's position among its siblings."""

from collections import Counter
from collections.abc import Callable, Hashable

from jsoup_nb.css import syntax
from jsoup_nb.css.columns import CellColumns
from jsoup_nb.css.protocol import ElementLike, Test
from jsoup_nb.css.walks import BACK, FORWARD, Move, children

Position = Callable[[ElementLike], int]


class Siblings:
    """Numbers all the children of a parent at once, the first time that one is asked about."""

    def __init__(self) -> None:
        self._positions: dict[tuple[bool, bool], Position] = {}
        self._columns = CellColumns()

    def edge_test(self, name: str) -> Test:
        """`:first-child`, `:only-of-type` and the four like them."""
        if name.startswith("only"):
            first, last = (self.edge_test(name.replace("only", end)) for end in ("first", "last"))
            return lambda node: first(node) and last(node)
        if name.endswith("child"):
            move = BACK if name == "first-child" else FORWARD
            return lambda node: _is_outermost(node, move) and _has_position(node)
        position = self._position(by_type=True, from_end=name == "last-of-type")
        return lambda node: position(node) == 1 and _has_position(node)

    def nth_test(self, selector: syntax.NthPseudo, of: Test | None) -> Test:
        from_end, step, first = "last" in selector.name, selector.step, selector.first
        position = _numbering(of, from_end) if of else self._position(selector.name.endswith("type"), from_end)
        is_column = selector.name == "column"
        position = self._columns.of if is_column else position

        def is_nth(node: ElementLike) -> bool:
            distance = position(node) - first
            reached = distance % step == 0 and distance // step >= 0 if step else distance == 0
            return reached and _has_position(node) and (not (of or is_column) or position(node) > 0)

        return is_nth

    def index_test(self, selector: syntax.IndexPseudo, root: ElementLike | None) -> Test:
        position, wanted = self._position(by_type=False, from_end=False), selector.index + 1
        if selector.name == "lt":
            return lambda node: node is not root and position(node) < wanted
        if selector.name == "gt":
            return lambda node: position(node) > wanted
        return lambda node: position(node) == wanted

    def _position(self, by_type: bool, from_end: bool) -> Position:
        if (by_type, from_end) not in self._positions:
            group = (lambda node: node._name.lower()) if by_type else (lambda node: True)
            self._positions[by_type, from_end] = _numbering(group, from_end)
        return self._positions[by_type, from_end]


def _numbering(group_of: Callable[[ElementLike], Hashable], from_end: bool) -> Position:
    """Positions from 1, counted within each group. An element whose group is False is not counted, and gets 0."""
    known: dict[ElementLike, int] = {}

    def position(node: ElementLike) -> int:
        if node not in known:
            siblings = [node] if node._parent is None else list(children(node._parent))
            counts: Counter[Hashable] = Counter()
            for sibling in reversed(siblings) if from_end else siblings:
                group = group_of(sibling)
                known[sibling] = counts[group] = 0 if group is False else counts.get(group, 0) + 1
        return known[node]

    return position


def _is_outermost(node: ElementLike, move: Move) -> bool:
    sibling = move(node)
    while sibling is not None and not sibling._is_element:
        sibling = move(sibling)
    return sibling is None


def _has_position(node: ElementLike) -> bool:
    """To jsoup, a document's root element is not a first child."""
    return node._parent is not None and node._parent.node_name != "#document"
