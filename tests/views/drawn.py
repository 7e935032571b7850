"""Reads a drawing back from the SVG that Graphviz makes of it."""

import re
import shutil
from xml.etree import ElementTree

import pytest

from tests import suites


@pytest.fixture(params=["dot", "pygraphviz"])
def engine(request, monkeypatch):
    if request.param == "pygraphviz":
        monkeypatch.setenv("PATH", "")
    elif not shutil.which("dot"):
        suites.unavailable("Graphviz's dot is not on the PATH")


def svg_of(drawing):
    return ElementTree.fromstring(drawing.pipe("svg"))


def groups(drawing, kind):
    """Each node or edge, by its name."""
    found = svg_of(drawing).iterfind(".//{*}g")
    return {group.find("{*}title").text: group for group in found if group.get("class") == kind}


def words(group):
    return " ".join(filter(None, (text.text.strip() for text in group.iterfind(".//{*}text") if text.text)))


def labels(drawing):
    return sorted(map(words, groups(drawing, "node").values()))


def filled(drawing, colour):
    nodes = groups(drawing, "node").values()
    return sorted(words(node) for node in nodes if any(part.get("fill") == colour for part in node))


def size(drawing):
    svg = svg_of(drawing)
    return [float(svg.get(side).removesuffix("pt")) for side in ("width", "height")]


def bounds(group):
    for part in group:
        if part.tag.endswith("ellipse"):
            x, y, across, down = (float(part.get(name)) for name in ("cx", "cy", "rx", "ry"))
            return x - across, y - down, x + across, y + down
        if outline := part.get("points") or part.get("d"):
            numbers = [float(number) for number in re.findall(r"-?[\d.]+", outline)]
            return min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2])


def overlapping(drawing):
    boxes = [(name, box) for name, group in groups(drawing, "node").items() if (box := bounds(group))]
    return [
        (name, other)
        for at, (name, a) in enumerate(boxes)
        for other, b in boxes[:at]
        if min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) - max(a[1], b[1]) > 0.5
    ]
