"""`draw_traversal`."""

from jsoup_nb.dom.node import Node
from jsoup_nb.dom.traversal import Filter
from jsoup_nb.views.drawings.boxes import key, keys_for, legend
from jsoup_nb.views.drawings.contour import BADGE_HEIGHT, Badge
from jsoup_nb.views.drawings.drawing import FONT, Drawing
from jsoup_nb.views.drawings.palette import GREEN, LINE, ORANGE, PALE, PAPER
from jsoup_nb.views.drawings.placed import canvas, place, position, spline
from jsoup_nb.views.drawings.traversal_layout import TraversalLayout, lay_out_traversal

PATH_RADIUS = 9
EVENT_COLOURS = {"head": GREEN, "tail": ORANGE}


def draw_traversal(
    node: Node,
    head: Filter | None = None,
    tail: Filter | None = None,
    *,
    max_depth: int | None = None,
    max_nodes: int = 25,
) -> Drawing:
    """Draw the depth-first path round the tree of `node`, with each head and tail visit numbered.

    `head` is called with a node and its depth on reaching it, and `tail` on leaving it. Either may return a
    `FilterResult`, and what they skip is greyed out. Whatever they remove or edit in the tree is put back.
    What lies past `max_depth` levels or `max_nodes` nodes is folded into "+ 212 more".

    >>> drawing = draw_traversal(parse("<p>Green <b>tea</b>").select_first("p"))  # a notebook shows it as a picture
    >>> print(drawing.as_text)
     0 head p
     1   head "Green "
     2   tail "Green "
     3   head b
     4     head "tea"
     5     tail "tea"
     6   tail b
     7 tail p
    """
    return draw_layout(lay_out_traversal(node, head, tail, max_depth, max_nodes))


def draw_layout(layout: TraversalLayout) -> Drawing:
    keys = [
        key("head: on the way in", GREEN, GREEN, PAPER, "rounded"),
        key("tail: on the way out", PAPER, ORANGE, ORANGE),
    ]
    keys += keys_for(box for box in layout.boxes.values() if box.kind in ("not visited", "removed"))
    drawing = canvas(
        "A drawing of the depth-first path round the tree", layout.as_text(), legend(keys, *layout.captions())
    )
    contour = layout.contour
    names = {item: f"n{number}" for number, item in enumerate(layout.boxes)}
    for item, box in layout.boxes.items():
        place(drawing, names[item], box)
        for badge in contour.badges[item]:
            drawing.node(f"visit{badge.number}", str(badge.number), **_look_of(badge))
    branches = [(item, child) for item in layout.boxes for child in item.children]
    for item, child in sorted(branches, key=lambda pair: pair[1] not in contour.passed_at):
        colour = PALE if child in contour.passed_at else LINE
        drawing.edge(names[item], names[child], pos=spline(contour.branches[child]), color=colour)
    for segment in contour.segments:
        drawing.edge(
            f"visit{segment.start.number}",
            f"visit{segment.end.number}",
            pos=f"e,{position(segment.tip)} {spline(segment.corners, PATH_RADIUS)}",
            color=EVENT_COLOURS[segment.end.event],
            penwidth="1.3",
            arrowhead="normal",
            arrowsize="0.45",
        )
    return drawing


def _look_of(badge: Badge) -> dict[str, str]:
    colour, is_head = EVENT_COLOURS[badge.event], badge.event == "head"
    return {
        "pos": position((badge.x, badge.y)),
        "width": f"{badge.width / 72:.3f}",
        "height": f"{BADGE_HEIGHT / 72:.3f}",
        "shape": "ellipse" if is_head and badge.number < 100 else "box",
        "style": "filled,rounded" if is_head else "filled",
        "margin": "0",
        "color": colour,
        "fillcolor": colour if is_head else PAPER,
        "fontcolor": PAPER if is_head else colour,
        "fontname": FONT,
        "fontsize": "9",
    }
