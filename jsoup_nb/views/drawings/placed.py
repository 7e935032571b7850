"""Drawings whose every position is ours, so that Graphviz only paints them. y runs down the page."""

from itertools import pairwise
from math import dist

from jsoup_nb.views.drawings.boxes import Box
from jsoup_nb.views.drawings.drawing import Drawing

Point = tuple[float, float]


def canvas(description: str, as_text: str, label: str) -> Drawing:
    drawing = Drawing.blank(description, as_text, layout="nop2", outputorder="edgesfirst", label=label)
    drawing.node_attr["fixedsize"] = "shape"  # "true" would warn wherever a font lacks a character
    drawing.edge_attr["arrowhead"] = "none"
    return drawing


def position(point: Point) -> str:
    return f"{point[0]:.1f},{-point[1]:.1f}"


def place(drawing: Drawing, name: str, box: Box) -> None:
    drawing.node(name, pos=position((box.x, box.y)), **box.attributes())


def spline(corners: list[Point], radius: float = 6) -> str:
    return " ".join(map(position, rounded(corners, radius)))


def toward(start: Point, end: Point, distance: float) -> Point:
    part = distance / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def rounded(corners: list[Point], radius: float = 6) -> list[Point]:
    """A line through the corners as cubic Béziers: the start, then three points for each piece."""
    corners = [corners[0], *(point for before, point in pairwise(corners) if dist(before, point) > 0.01)]
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        enter = toward(corner, before, min(radius, dist(before, corner) / 2))
        leave = toward(corner, after, min(radius, dist(corner, after) / 2))
        pulls = [toward(end, corner, 0.56 * dist(end, corner)) for end in (enter, leave)]
        points += [points[-1], enter, enter, *pulls, leave]
    return [*points, points[-1], corners[-1], corners[-1]]
