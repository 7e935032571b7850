"""The stepper's pictures as data: the tree for `web/stepper/drawing.js`, and the machines for `states.js`."""

from typing import Any
from xml.etree import ElementTree

from jsoup_nb.exceptions import LimitError, MissingExtraError
from jsoup_nb.tracing.log import Log
from jsoup_nb.views.drawings.boxes import DASHED
from jsoup_nb.views.drawings.palette import BLUE, FAINT, PAINTS, RED
from jsoup_nb.views.drawings.states import draw_graph
from jsoup_nb.views.drawings.transitions import state_graph_of
from jsoup_nb.views.figures.layout import Spot, lay_out_parse

_GEOMETRY = ("d", "points", "cx", "cy", "rx", "ry", "x", "y", "transform", "viewBox")
_TYPE = ("text-anchor", "font-family", "font-size", "font-weight", "stroke-dasharray")
_TEXT_CLASSES = {FAINT: "jnb-faint", RED: "jnb-error", BLUE: "jnb-tag"}


def tree_scene(log: Log) -> dict[str, Any]:
    try:
        layout = lay_out_parse(log)
    except LimitError as error:
        return {"problem": str(error)}
    spots = [
        [place.node, first, stop, *_look(layout.spot(place, first))]
        for place in layout.places
        for first, stop in zip(place.looks, [*list(place.looks)[1:], place.stop], strict=True)
    ]
    return {"width": round(layout.width), "height": round(layout.height), "spots": spots}


def _look(spot: Spot) -> list[Any]:
    box = spot.box
    style = "round " * box.is_round + "dashed " * (box.kind in DASHED) + "plain" * (box.kind in ("text", "other"))
    branch = "L".join(f"{x:.0f} {y:.0f}" for x, y in spot.branch)
    place = round(spot.x, 1), round(spot.y, 1), box.width, box.height
    return [*place, box.label, box.note, PAINTS[box.kind].border, style.strip(), branch and f"M{branch}"]


def state_scenes(log: Log) -> dict[str, Any]:
    """No family of states is folded, so that the very state can be lit."""
    try:
        return {machine: _diagram(log, machine) for machine in ("tokenizer", "tree")[: 1 if log.job.xml else 2]}
    except MissingExtraError as error:
        return {"problem": str(error)}


def _diagram(log: Log, machine: str) -> dict[str, Any]:
    graph = state_graph_of(log, machine)
    drawing = draw_graph(graph, "", "", "")
    drawing.graph_attr["pad"] = "0.1"
    svg = ElementTree.fromstring(drawing.pipe("svg", quiet=True))
    svg[0].remove(next(svg[0].iterfind("{*}polygon")))  # the background
    return {"picture": _part(svg), "states": list(graph.steps), "transitions": list(graph.causes)}


def _part(element: ElementTree.Element) -> list[Any]:
    """Without Graphviz's colours, which would not follow the notebook's theme."""
    name = element.tag.partition("}")[2]
    attributes = {key: value for key, value in element.items() if key in _GEOMETRY or key in _TYPE}
    if name == "text":
        return [name, attributes | {"class": _TEXT_CLASSES.get(element.get("fill", ""), "")}, [element.text or ""]]
    kind, _, number = element.get("id", "").partition("-")
    if number:
        attributes[f"data-{kind}"] = number
    return [name, attributes, [_part(child) for child in element if not child.tag.endswith("}title")]]
