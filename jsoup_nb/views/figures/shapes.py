"""What figures and animations are made of, and their painting by Graphviz. Sizes are in points; y runs down."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from jsoup_nb.views.drawings.boxes import DASHED, Box
from jsoup_nb.views.drawings.drawing import FONT, MONO, Drawing, plain_label
from jsoup_nb.views.drawings.palette import FAINT, INK, LINE, PAINTS, PAPER
from jsoup_nb.views.drawings.placed import Point, canvas, position, spline


class Plate(NamedTuple):
    """A rectangle, by its centre."""

    x: float
    y: float
    width: float
    height: float
    fill: str
    border: str = ""
    pen: float = 1
    is_round: bool = False
    is_dashed: bool = False


class Lettering(NamedTuple):
    """One line, by its middle. With `room`, it begins at `x` and is no wider than that."""

    x: float
    y: float
    text: str
    size: float = 11
    colour: str = INK
    is_code: bool = False
    room: float = 0


class Polyline(NamedTuple):
    corners: tuple[Point, ...]
    colour: str = LINE
    pen: float = 1


Shape = Plate | Lettering | Polyline
# Shapes of two frames that have the same key are one thing, which an animation moves.
Frame = dict[Hashable, Shape]


def shifted(shape: Shape, right: float, down: float) -> Shape:
    if isinstance(shape, Polyline):
        return shape._replace(corners=tuple((x + right, y + down) for x, y in shape.corners))
    return shape._replace(x=shape.x + right, y=shape.y + down)


def starting_places(before: Frame, frame: Frame) -> Frame:
    """Where each shape sets out from. A box's new note or halo sets out with the box."""
    starts: Frame = {}
    for key, shape in frame.items():
        box = (key[0], "box") if isinstance(key, tuple) else None
        was, now = before.get(box), frame.get(box)
        if isinstance(shape, Polyline):
            earlier = before.get(key)
            starts[key] = shape._replace(corners=earlier.corners) if isinstance(earlier, Polyline) else shape
        elif isinstance(was, Plate) and isinstance(now, Plate):
            starts[key] = shifted(shape, was.x - now.x, was.y - now.y)
        else:
            starts[key] = shape
    return starts


def layer_of(shape: Shape) -> tuple[int, float]:
    """Lines go under plates, large plates under small ones, and text on top."""
    return (Polyline, Plate, Lettering).index(type(shape)), -shape.width * shape.height if isinstance(
        shape, Plate
    ) else 0


def box_shapes(key: Hashable, box: Box, x: float, y: float) -> Iterator[tuple[Hashable, Shape]]:
    if box.kind == "fold":
        yield (key, "label"), Lettering(x, y, box.label, 10, FAINT, is_code=True)
        return
    fill, border = PAINTS[box.kind]
    edge, pen = (PAINTS[box.ring].border, 2.2) if box.ring else (border, 1)
    is_dashed = box.kind in DASHED and not box.ring
    yield (key, "box"), Plate(x, y, box.width, box.height, fill, edge, pen, box.is_round, is_dashed)
    ink = {"not visited": LINE, "other": FAINT}.get(box.kind, INK)
    yield (key, "label"), Lettering(x, y - 5 if box.note else y, box.label, 11, ink, is_code=True)
    if box.note:
        yield (key, "note"), Lettering(x, y + 8, box.note, 8, border)


def as_drawing(frame: Frame, width: float, height: float, description: str, as_text: str) -> Drawing:
    drawing = canvas(description, as_text, "")
    drawing.graph_attr["pad"] = "0"
    drawing.node_attr.update(margin="0", label="")
    # Two corners give the picture its size. A sheet would hide the lines, which Graphviz paints first.
    for name, corner in ("top", (1, 1)), ("bottom", (width - 1, height - 1)):
        drawing.node(name, pos=position(corner), width="0.028", height="0.028", color=PAPER)
    for number, shape in enumerate(sorted(frame.values(), key=layer_of)):
        if isinstance(shape, Polyline):
            path = spline(list(shape.corners), radius=0)
            drawing.edge("top", "bottom", pos=path, color=shape.colour, penwidth=f"{shape.pen:g}")
        else:
            drawing.node(f"s{number}", **(_plate(shape) if isinstance(shape, Plate) else _text(shape)))
    return drawing


def _plate(plate: Plate) -> dict[str, str]:
    return {
        "pos": position((plate.x, plate.y)),
        "width": f"{plate.width / 72:.3f}",
        "height": f"{plate.height / 72:.3f}",
        "style": "filled" + ",rounded" * plate.is_round + ",dashed" * plate.is_dashed,
        "fillcolor": plate.fill,
        "color": plate.border or plate.fill,
        "penwidth": f"{plate.pen:g}",
    }


def _text(text: Lettering) -> dict[str, str]:
    label = plain_label(text.text)
    return {
        "label": type(label)(label + r"\l") if text.room else label,  # its class says that it is not markup
        "pos": position((text.x + text.room / 2, text.y)),
        "shape": "plaintext",
        "width": f"{text.room / 72:.3f}",
        "height": "0.1",
        "fontname": MONO if text.is_code else FONT,
        "fontsize": f"{text.size:g}",
        "fontcolor": text.colour,
    }
