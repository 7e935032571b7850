"""The one layout of a parse, which the stepper, `draw_steps` and `animate` all show. Sizes are in points.

Two places may share their room if they never hold at the same step. A small tree grows downward, and a larger one
in indented rows.
"""

from dataclasses import dataclass
from typing import NamedTuple

from jsoup_nb.tracing.log import Log
from jsoup_nb.views.drawings.boxes import Box
from jsoup_nb.views.drawings.placed import Point
from jsoup_nb.views.figures.places import NodePlace, places_of

_WIDEST_TOP_DOWN, _MOST_TOP_DOWN, _DEEPEST_TOP_DOWN = 560, 120, 11
_BETWEEN_SIBLINGS, _BETWEEN_LEVELS = 10, 16
_BESIDE_DETACHED = 36
_INDENT, _BETWEEN_ROWS = 18, 5
_MARGIN = 6  # for the halo round what a step changed


class Spot(NamedTuple):
    """A node as it is drawn at one step. `x` and `y` are its box's centre, and `branch` comes from its parent."""

    node: int
    box: Box
    x: float
    y: float
    branch: tuple[Point, ...]


@dataclass
class ParseLayout:
    places: list[NodePlace]  # in document order
    forks: dict[int, float]  # in a tree that grows downward, the height at which the branches to each level part
    width: float
    height: float

    def at(self, step: int) -> list[Spot]:
        return [self.spot(place, step) for place in self.places if place.first <= step < place.stop]

    def spot(self, place: NodePlace, step: int) -> Spot:
        box, parent = place.look_at(step), place.parent
        if self.forks:
            fork = self.forks[place.depth]
            corners = (
                ((parent.x, parent.y), (parent.x, fork), (place.x, fork), (place.x, place.y)) if parent else ()
            )
            return Spot(place.node, box, place.x, place.y, corners)
        trunk = place.x - _INDENT / 2 + 1
        branch = ((trunk, parent.y), (trunk, place.y), (place.x + 2, place.y)) if parent else ()
        return Spot(place.node, box, place.x + box.width / 2, place.y, branch)


def lay_out_parse(log: Log) -> ParseLayout:
    tops = places_of(log)
    places = [place for top in tops for place in top.everything()]
    if len(places) <= _MOST_TOP_DOWN and max(place.depth for place in places) <= _DEEPEST_TOP_DOWN:
        layout = _top_down(tops, places)
        if layout.width <= _WIDEST_TOP_DOWN:
            return layout
    return _in_rows(tops, places)


def _height(place: NodePlace) -> float:
    return max(box.height for box in place.looks.values())


def _top_down(tops: list[NodePlace], places: list[NodePlace]) -> ParseLayout:
    for place in reversed(places):
        if place.children:
            _set_side_by_side(place.children, _BETWEEN_SIBLINGS)
            place.x = (min(child.x for child in place.children) + max(child.x for child in place.children)) / 2
    _set_side_by_side(tops, _BESIDE_DETACHED)
    left = min(place.x - place.width / 2 for place in places) - _MARGIN
    bottom: float = _MARGIN - _BETWEEN_LEVELS
    forks = {}
    for depth in sorted({place.depth for place in places}):
        level = [place for place in places if place.depth == depth]
        height = max(map(_height, level))
        forks[depth] = bottom + _BETWEEN_LEVELS / 2
        bottom += _BETWEEN_LEVELS + height
        for place in level:
            place.x, place.y = place.x - left, bottom - height / 2
    return ParseLayout(
        places, forks, max(place.x + place.width / 2 for place in places) + _MARGIN, bottom + _MARGIN
    )


def _set_side_by_side(siblings: list[NodePlace], gap: float) -> None:
    """Each subtree goes as far left as those before it allow, level by level."""
    earlier: list[NodePlace] = []
    for sibling in siblings:
        subtree = sibling.everything()
        shifts = (
            other.x + (other.width + place.width) / 2 + gap - place.x
            for place in subtree
            for other in earlier
            if other.depth == place.depth and other.overlaps(place)
        )
        shift = max(shifts, default=earlier[0].x - sibling.x if earlier else 0)
        for place in subtree:
            place.x += shift
        earlier += subtree


def _in_rows(tops: list[NodePlace], places: list[NodePlace]) -> ParseLayout:
    """Here `x` is a box's left edge. Detached subtrees go to the right of the tree, level with where they were."""
    times = sorted({time for place in places for time in (place.first, place.stop)})
    period = {time: number for number, time in enumerate(times)}
    document = tops[0].everything()
    beside = max(_MARGIN + _INDENT * place.depth + place.width for place in document) + _BESIDE_DETACHED
    for top in tops:
        subtree = top.everything()
        left: float = _MARGIN if top is tops[0] else beside
        was = (place for place in document if place.stop == top.first)
        bottoms = [min((place.y - _height(place) / 2 for place in was), default=_MARGIN)] * len(times)
        for place in subtree:
            first, stop, height = period[place.first], period[place.stop], _height(place)
            place.x, place.y = left + _INDENT * (place.depth - top.depth), max(bottoms[first:stop]) + height / 2
            bottoms[first:stop] = [place.y + height / 2 + _BETWEEN_ROWS] * (stop - first)
    width = max(place.x + place.width for place in places)
    return ParseLayout(places, {}, width + _MARGIN, max(place.y + _height(place) / 2 for place in places) + _MARGIN)
