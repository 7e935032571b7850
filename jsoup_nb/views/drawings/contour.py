"""Lays out a tree with room round it, and traces the path that a depth-first walk takes there.

The tree grows downward if that fits the page, and otherwise to the right. So places are worked out as
(across, along): across the siblings, and along the way from the root to the leaves.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

from jsoup_nb.views.drawings.boxes import Box
from jsoup_nb.views.drawings.drawing import ROOM
from jsoup_nb.views.drawings.placed import Point, toward
from jsoup_nb.views.outline import Item

BADGE_HEIGHT = 15
_CLEARANCE = 7  # between the path and a box or a branch
_BETWEEN_LEVELS = 42
_BETWEEN_SIBLINGS = 7
_ARROW = 5


@dataclass
class Badge:
    number: int
    event: str
    x: float = 0
    y: float = 0

    @property
    def width(self) -> float:
        return max(BADGE_HEIGHT, len(str(self.number)) * 5 + 6)


@dataclass
class Segment:
    """The path from one badge to the next. Its corners stop short of `tip`, to leave room for an arrowhead."""

    start: Badge
    end: Badge
    corners: list[Point]
    tip: Point


class Contour:
    """Moves the boxes, which come in document order, and the badges: at most two for each item."""

    def __init__(self, boxes: dict[Item, Box], badges: dict[Item, list[Badge]]) -> None:
        self._boxes, self.badges = boxes, badges
        self.branches: dict[Item, list[Point]] = {}  # from each item's parent to it
        self.segments: list[Segment] = []
        self.passed_at: dict[Item, int] = {}  # for what was not visited, the number of the visit before
        downward = self._measure(is_downward=True)
        if downward > ROOM * 1.1 and self._measure(is_downward=False) > downward:
            self._measure(is_downward=True)
        for item, box in boxes.items():
            box.x, box.y = self._point(self._across[item], self._along[item])
            for child in item.children:
                self.branches[child] = self._branch(item, child)
        self._trace()

    def _point(self, across: float, along: float) -> Point:
        return (across, along) if self._is_downward else (along, across)

    def _length(self, item: Item) -> float:
        box = self._boxes[item]
        return box.height if self._is_downward else box.width

    def _badge_breadth(self, item: Item) -> float:
        return max((badge.width for badge in self.badges[item]), default=0) if self._is_downward else BADGE_HEIGHT

    def _offset(self, item: Item) -> float:
        """How far from an item's middle the path passes."""
        box = self._boxes[item]
        return (box.width if self._is_downward else box.height) / 2 + self._badge_breadth(item) / 2 + 2

    def _measure(self, *, is_downward: bool) -> float:
        self._is_downward = is_downward
        breadth, length = self._spread_siblings(), self._space_levels()
        self.width, self.height = self._point(breadth, length)
        return self.width

    def _spread_siblings(self) -> float:
        """Each subtree has a band of its own, and a parent is midway between its first and last child."""
        before: dict[Item, float] = {}  # how far the band reaches on either side of the item's middle
        after: dict[Item, float] = {}
        shift: dict[Item, float] = {}  # from the parent's middle
        for item in reversed(self._boxes):
            before[item] = after[item] = self._offset(item) + self._badge_breadth(item) / 2
            if not self.badges[item] and not self._is_downward:
                before[item] = after[item] = self._boxes[item].height / 2
            if item.children:
                first, last = item.children[0], item.children[-1]
                edge = -before[first]
                for child in item.children:
                    shift[child] = edge + before[child]
                    edge = shift[child] + after[child] + _BETWEEN_SIBLINGS
                middle = shift[last] / 2
                shift |= {child: shift[child] - middle for child in item.children}
                before[item] = max(before[item], middle + before[first])
                after[item] = max(after[item], middle + after[last])
        top = next(iter(self._boxes))
        self._across = {top: before[top]}
        for item in self._boxes:
            self._across |= {child: self._across[item] + shift[child] for child in item.children}
        return before[top] + after[top]

    def _space_levels(self) -> float:
        """A leaf may overhang the next level, since nothing else is in its band."""
        lengths: dict[int, float] = defaultdict(float)
        for item in self._boxes:
            lengths[item.depth] = max(
                lengths[item.depth], self._length(item) if item.children or self._is_downward else 0
            )
        self._starts = [0, *accumulate(lengths[depth] + _BETWEEN_LEVELS for depth in range(len(lengths)))]
        self._along = {
            item: self._starts[item.depth] + (lengths[item.depth] if self._is_downward else self._length(item)) / 2
            for item in self._boxes
        }
        return max(self._far_end(item) for item in self._boxes) + _CLEARANCE

    def _far_end(self, item: Item) -> float:
        return self._along[item] + self._length(item) / 2

    def _fork(self, child: Item) -> float:
        """Where the branches to a level part."""
        return self._starts[child.depth] - _BETWEEN_LEVELS / 2 + 2

    def _branch(self, parent: Item, child: Item) -> list[Point]:
        start, end, fork = self._across[parent], self._across[child], self._fork(child)
        corners = [
            (start, self._far_end(parent)),
            (start, fork),
            (end, fork),
            (end, self._far_end(child) - self._length(child)),
        ]
        return [self._point(*corner) for corner in corners]

    def _trace(self) -> None:
        """Go round every item that has a badge: down its one side, round its children, and up the other."""
        corners: list[Point] = []  # since the last badge
        latest: Badge | None = None
        previous: tuple[Item, int] | None = None
        pending = [(next(iter(self._boxes)), -1)]
        while pending:
            item, side = pending.pop()
            if not self.badges[item]:
                self.passed_at |= dict.fromkeys(item.everything(), latest.number if latest else 0)
                continue
            if side < 0:
                pending += [(item, 1), *((child, -1) for child in reversed(item.children))]
            across = self._across[item] + side * self._offset(item)
            if previous:
                turn = self._turn(previous[0], item)
                from_across = self._across[previous[0]] + previous[1] * self._offset(previous[0])
                corners += [self._point(from_across, turn), self._point(across, turn)]
            previous = item, side
            for badge in self.badges[item][side > 0 :][:1]:
                badge.x, badge.y = self._point(across, self._along[item])
                if latest:
                    self.segments.append(self._segment(latest, corners, badge))
                corners, latest = [], badge

    def _turn(self, source: Item, target: Item) -> float:
        if source is target:
            return self._far_end(source) + _CLEARANCE
        if source.depth == target.depth:
            return self._fork(target) + _CLEARANCE - 2
        return self._fork(max(source, target, key=lambda item: item.depth)) - _CLEARANCE

    def _segment(self, start: Badge, corners: list[Point], end: Badge) -> Segment:
        centre = end.x, end.y
        rim = (BADGE_HEIGHT if self._is_downward else end.width) / 2
        stop = toward(centre, corners[-1], rim + _ARROW)
        return Segment(start, end, [(start.x, start.y), *corners, stop], toward(centre, corners[-1], rim))
