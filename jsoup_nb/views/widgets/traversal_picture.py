"""A traversal as the parts of an SVG picture, which `web/traversal/picture.js` plays. Sizes are in points."""

import json
from typing import Any

from jsoup_nb.views.drawings.boxes import box_for
from jsoup_nb.views.drawings.contour import BADGE_HEIGHT, Badge, Segment
from jsoup_nb.views.drawings.palette import PAINTS
from jsoup_nb.views.drawings.placed import Point, rounded, toward
from jsoup_nb.views.drawings.traversal import PATH_RADIUS
from jsoup_nb.views.drawings.traversal_layout import TraversalLayout, answers_at
from jsoup_nb.views.outline import Item

_MARGIN = 8
_SMALLEST_SCALE, _LARGEST_SCALE = 0.85, 1.7


def picture_of(layout: TraversalLayout) -> list[Any]:
    contour = layout.contour
    width, height = contour.width + 2 * _MARGIN, contour.height + 2 * _MARGIN
    scale = min(_LARGEST_SCALE, max(1.1, 540 / height))
    parts = [
        *(_shape("path", "branch", d=_path(corners)) for corners in contour.branches.values()),
        *map(_segment, contour.segments),
        *(_box(layout, item) for item in layout.boxes),
        *(_badge(badge) for item in layout.boxes for badge in contour.badges[item]),
    ]
    style = f"min-width: {width * _SMALLEST_SCALE}px; max-width: {width * scale}px"
    view = f"{-_MARGIN} {-_MARGIN} {width} {height}"
    return _shape("svg", "", *parts, viewBox=view, style=style, role="img", aria_label="The path round the tree")


def _shape(name: str, classes: str, *children: object, **attributes: object) -> list[Any]:
    """`data_during` gives each state of the shape as the first and the last visit at which it holds."""
    attributes["class"] = " ".join(f"jnb-walk-{each}" for each in classes.split())
    return [name, {key.replace("_", "-"): str(value) for key, value in attributes.items()}, children]


def _reached_at(number: int) -> str:
    return json.dumps({"ahead": (0, number - 1), "now": (number, number)})


def _path(corners: list[Point], radius: float = 6) -> str:
    start, *rest = (f"{x:.1f},{y:.1f}" for x, y in rounded(corners, radius))
    return f"M{start}C{' '.join(rest)}"


def _rectangle(x: float, y: float, width: float, height: float, radius: float) -> list[Any]:
    return _shape("rect", "", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=radius)


def _segment(segment: Segment) -> list[Any]:
    (tip_x, tip_y), (x, y) = segment.tip, toward(segment.tip, segment.corners[-1], 6)
    aside, across = (tip_y - y) / 2, (x - tip_x) / 2
    arrow = f"M{tip_x:.1f},{tip_y:.1f} {x + aside:.1f},{y + across:.1f} {x - aside:.1f},{y - across:.1f}z"
    lines = _shape("path", "", d=_path(segment.corners, PATH_RADIUS)), _shape("path", "arrow", d=arrow)
    return _shape("g", f"leg {segment.end.event}", *lines, data_during=_reached_at(segment.end.number))


def _badge(badge: Badge) -> list[Any]:
    number, radius = badge.number, BADGE_HEIGHT / 2 if badge.event == "head" else 1.5
    rectangle = _rectangle(badge.x, badge.y, badge.width, BADGE_HEIGHT, radius)
    text = _shape("text", "", str(number), x=badge.x, y=badge.y)
    return _shape("g", f"badge {badge.event}", rectangle, text, data_visit=number, data_during=_reached_at(number))


def _box(layout: TraversalLayout, item: Item) -> list[Any]:
    box, end = layout.boxes[item], len(layout.calls)
    kind = box_for(item).kind  # as it is until the filter decides
    visits = [badge.number for badge in layout.contour.badges[item]]
    answers = {} if item.folded else answers_at(layout.calls, visits)
    during = {"removed": (max(answers), end)} if box.kind == "removed" else {}
    if len(visits) == 2 or (visits and not answers and not item.folded):
        during["open"] = visits[0], [*visits, end][1]
    if item in layout.contour.passed_at:
        during["passed"] = layout.contour.passed_at[item], end
    notes = [
        _shape("tspan", "", f", {answer}" if at else answer, data_during=_reached_at(number))
        for at, (number, answer) in enumerate(answers.items())
    ]
    return _shape(
        "g",
        f"box {kind}" if kind in ("text", "fold") else "box",
        _rectangle(box.x, box.y, box.width, box.height, 8 if box.is_round else 1.5),
        _shape("text", "label", box.label, x=box.x, y=box.y - 5 if box.note else box.y),
        _shape("text", "note", *notes, x=box.x, y=box.y + 8),
        style="" if item.folded else f"--paint: {PAINTS[kind].border}",
        data_visit=visits[0] if visits else "",
        data_during=json.dumps(during),
    )
