"""The `TraversalStepper` widget."""

from typing import Any

import traitlets

from jsoup_nb.dom.node import Node
from jsoup_nb.dom.traversal import Filter, FilterResult, Visit
from jsoup_nb.exceptions import LimitError
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.drawings.boxes import box_for, short_label
from jsoup_nb.views.drawings.placed import Point, rounded, toward
from jsoup_nb.views.drawings.tour import Tour, tour_of
from jsoup_nb.views.drawings.traversal import PATH_RADIUS, draw_tour
from jsoup_nb.views.widgets.playing import PlayingWidget

_MOST_NODES = 100_000


class TraversalStepper(PlayingWidget):
    """Plays the picture of `draw_traversal`, whose arguments it takes, one callback at a time.

    `index` is the visit on show, from 0, and follows the controls; a negative one counts from the end.
    """

    _esm = script("traversal/traversal.js")
    _css = styles("kit/palette.css", "kit/widget.css", "kit/rows.css", "traversal/traversal.css")

    _scene = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        node: Node,
        head: Filter | None = None,
        tail: Filter | None = None,
        *,
        index: int = 0,
        max_depth: int | None = None,
        max_nodes: int = 25,
        **widget_options: Any,
    ) -> None:
        if isinstance(node, Node) and any(count == _MOST_NODES for count, _ in enumerate(node._nodes())):
            raise LimitError(
                f"A TraversalStepper takes up to {_MOST_NODES:,} nodes. "
                "Start it further down the tree, or use draw_traversal()."
            )
        tour = tour_of(node, head, tail, max_depth, max_nodes)
        self._visits: tuple[Visit, ...] = tuple((call.event, call.node, call.depth) for call in tour.calls)
        self._fallback = draw_tour(tour)
        super().__init__(index=index, _scene=_scene(tour), **widget_options)

    @property
    def visits(self) -> tuple[Visit, ...]:
        """Each `("head" or "tail", node, depth)`, so that `stepper.visits[stepper.index]` is the one on show."""
        return self._visits

    def __repr__(self) -> str:
        return f"<TraversalStepper at visit {self.index:,} of {len(self._visits) - 1:,}>"

    def _step_count(self) -> int:
        return len(self._visits)

    def _still(self) -> dict[str, str]:
        drawn = self._fallback._repr_mimebundle_()
        return {kind: drawn[kind] for kind in ("text/html", "text/plain") if kind in drawn}

    def _without_kernel(self) -> dict[str, Any]:
        return {"index": self.index, "_scene": self._scene}


def _path(corners: list[Point], radius: float = 6) -> str:
    start, *rest = (f"{x:.1f},{y:.1f}" for x, y in rounded(corners, radius))
    return f"M{start}C{' '.join(rest)}"


def _scene(tour: Tour) -> dict[str, Any]:
    """What `web/traversal/picture.js` describes as a Scene."""
    contour = tour.contour
    numbers = {item: number for number, item in enumerate(tour.boxes)}
    labels: dict[str, int] = {}
    visits = [
        (
            int(call.event == "tail"),
            labels.setdefault(short_label(call.node), len(labels)),
            call.depth,
            list(FilterResult).index(call.result),
            numbers.get(tour.item_of.get(call.node), -1),  # type: ignore[arg-type]
        )
        for call in tour.calls
    ]
    boxes = [
        {
            "x": box.x,
            "y": box.y,
            "width": box.width,
            "height": box.height,
            "label": box.label,
            "kind": box_for(item).kind,  # as it is until the filter decides
            "isRound": box.is_round,
            "branch": _path(contour.branches[item]) if item in contour.branches else "",
            "passedAt": contour.passed_at.get(item),
            "badges": [{**vars(badge), "width": badge.width} for badge in contour.badges[item]],
        }
        for item, box in tour.boxes.items()
    ]
    legs = [
        {
            "number": leg.end.number,
            "event": leg.end.event,
            "path": _path(leg.corners, PATH_RADIUS),
            "arrow": _arrowhead(leg.corners[-1], leg.tip),
        }
        for leg in contour.legs
    ]
    return {
        "width": contour.width,
        "height": contour.height,
        "boxes": boxes,
        "legs": legs,
        "labels": list(labels),
        "results": [result.name for result in FilterResult],
        "visits": visits,
    }


def _arrowhead(base: Point, tip: Point) -> str:
    x, y = toward(tip, base, 6)
    aside, across = (tip[1] - y) / 2, (x - tip[0]) / 2
    return f"M{tip[0]:.1f},{tip[1]:.1f} {x + aside:.1f},{y + across:.1f} {x - aside:.1f},{y - across:.1f}z"
