"""Two trees side by side, with an arrow for each node that is in another place."""

from jsoup_nb.comparing.differences.changes import Change, Difference
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import capitalised, counted
from jsoup_nb.views.drawings.boxes import Box, box_for, key, legend
from jsoup_nb.views.drawings.choosing import Chooser
from jsoup_nb.views.drawings.drawing import FONT, Drawing, plain_label
from jsoup_nb.views.drawings.palette import ORANGE, PAINTS
from jsoup_nb.views.drawings.placed import canvas, place, position, spline
from jsoup_nb.views.drawings.rows import lay_out_in_rows
from jsoup_nb.views.labels import repair_of
from jsoup_nb.views.outline import Item, is_indentation
from jsoup_nb.views.reprs.differences import difference_text

_BETWEEN_TREES, _TITLE_HEIGHT, _ARROWHEAD = 90, 30, 8
_PAINT_OF = {"removed": "removed", "added": "open", "moved": "moved", "changed": "highlighted"}


def draw_pair(difference: Difference, marked: set[Node], max_depth: int | None, max_nodes: int) -> Drawing:
    """Half of `max_nodes` goes to each tree, and the changes come first."""
    changes = [change for change in difference if not change.whitespace_only]
    shown, labels = changes[: max(max_nodes // 6, 1)], difference._labels
    left = _boxes(difference.left, {each.left: each for each in shown}, marked, max_depth, max_nodes)
    right = _boxes(difference.right, {each.right: each for each in shown}, marked, max_depth, max_nodes)
    meanings = {"removed": f"only in {labels[0]}", "added": f"only in {labels[1]}", "moved": "in another place"}
    keys = [
        key(meanings.get(kind, kind), *PAINTS[paint])
        for kind, paint in _PAINT_OF.items()
        if any(each.kind == kind for each in shown)
    ]
    caption = (
        f"The first {len(shown):,} of {counted(len(changes), 'change')} are marked"
        if len(shown) < len(changes)
        else ""
    )
    as_text = "\n".join(difference_text(difference, labels))
    drawing = canvas("A drawing of two trees", as_text, legend(keys, caption if changes else "The trees are equal"))
    names: dict[Node | None, tuple[str, Box]] = {}
    edge = 0.0
    for side, (boxes, title) in enumerate(zip((left, right), labels, strict=True)):
        edge = _add_tree(drawing, boxes, f"t{side}", capitalised(title), edge) + _BETWEEN_TREES
        names |= {
            item.nodes[0]: (f"t{side}n{at}", box) for at, (item, box) in enumerate(boxes.items()) if not item.folded
        }
    turn = max(box.x + box.width / 2 for box in left.values()) + _BETWEEN_TREES / 2
    for change in shown:
        if change.kind == "moved" and change.left in names and change.right in names:
            _add_arrow(drawing, names[change.left], names[change.right], turn)
    return drawing


def _boxes(
    root: Node, changes: dict[Node | None, Change], marked: set[Node], max_depth: int | None, max_nodes: int
) -> dict[Item, Box]:
    required = [node for node in (*changes, *marked) if node]
    top = Chooser(root, is_indentation).choose(
        max(max_nodes // 2, 1), max_depth, required=required, favoured=required
    )
    boxes = {item: box_for(item, 26) for item in top.everything()}
    for item, box in boxes.items():
        node = item.nodes[0]
        if not item.folded and node in changes:
            box.kind, box.note = _PAINT_OF[changes[node].kind], repair_of(node) or ""
        box.ring = "highlighted" if not item.folded and node in marked else ""
    return boxes


def _add_tree(drawing: Drawing, boxes: dict[Item, Box], prefix: str, title: str, left: float) -> float:
    """Returns its right edge. Each node has a row to itself, so that an arrow can reach it from the side."""
    lines = lay_out_in_rows(boxes, room=0)
    names = {item: f"{prefix}n{at}" for at, item in enumerate(boxes)}
    for item, box in boxes.items():
        box.x += left
        place(drawing, names[item], box)
        for child in item.children:
            drawing.edge(names[item], names[child], pos=spline([(x + left, y) for x, y in lines[child]]))
    width = len(title) * 6.2
    look = {"shape": "plaintext", "fontname": FONT, "fontsize": "12", "width": f"{width / 72:.2f}"}
    drawing.node(prefix, plain_label(title), pos=position((left + width / 2, -_TITLE_HEIGHT / 2)), **look)
    return max(left + width, *(box.x + box.width / 2 for box in boxes.values()))


def _add_arrow(drawing: Drawing, tail: tuple[str, Box], head: tuple[str, Box], turn: float) -> None:
    """Level past the first tree, a curve between the two, and level again."""
    (x1, y1), (x2, y2) = (tail[1].x + tail[1].width / 2, tail[1].y), (head[1].x - head[1].width / 2, head[1].y)
    before, after, end = (turn - _BETWEEN_TREES / 2.5, y1), (turn + _BETWEEN_TREES / 2.5, y2), (x2 - _ARROWHEAD, y2)
    points = [(x1, y1), (x1, y1), before, before, (turn, y1), (turn, y2), after, after, end, end]
    path = " ".join([f"e,{position((x2, y2))}", *map(position, points)])
    drawing.edge(tail[0], head[0], pos=path, color=ORANGE, arrowhead="normal", arrowsize="0.8", penwidth="1.4")
