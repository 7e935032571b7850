"""Trees side by side, with what changed from each to the next, and an arrow for each node that moved."""

from collections.abc import Sequence

from jsoup_nb.comparing.differences.changes import Change, Difference
from jsoup_nb.comparing.differences.wording import excerpts_at_difference
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.names import HTML, MATHML, SVG
from jsoup_nb.strings import capitalised, counted, excerpt
from jsoup_nb.views.drawings.boxes import Box, box_for, key, legend
from jsoup_nb.views.drawings.choosing import Chooser
from jsoup_nb.views.drawings.drawing import FONT, Drawing, plain_label
from jsoup_nb.views.drawings.palette import ORANGE, PAINTS
from jsoup_nb.views.drawings.placed import canvas, place, position, spline
from jsoup_nb.views.drawings.rows import lay_out_in_rows
from jsoup_nb.views.labels import repair_of
from jsoup_nb.views.outline import Item, is_indentation
from jsoup_nb.views.reprs.differences import difference_text

_BETWEEN_TREES, _TITLE_HEIGHT, _ARROWHEAD = 70, 30, 8
_PAINT_OF = {"removed": "removed", "added": "open", "moved": "moved", "changed": "highlighted"}
_NAMESPACES = {HTML: "HTML", SVG: "SVG", MATHML: "MathML", "": "no namespace"}
_MOST_ATTRIBUTES = 2


def draw_changes(
    differences: Sequence[Difference], marked: set[Node], max_depth: int | None, max_nodes: int, caption: str = ""
) -> Drawing:
    """Each difference begins with the tree that the one before ends with. The changes get their boxes first."""
    trees = [differences[0].left, *(each.right for each in differences)]
    titles = [differences[0]._labels[0], *(each._labels[1] for each in differences)]
    changes = [[change for change in each if not change.whitespace_only] for each in differences]
    shown = [change for each in changes for change in each[: max(max_nodes // 4, 1)]]
    total = sum(map(len, changes))
    cut = f"The first {len(shown):,} of {counted(total, 'change')} are marked" if len(shown) < total else ""
    as_text = "\n".join(line for each in differences for line in difference_text(each, each._labels))
    label = legend(_keys(shown, titles), cut if total else "The trees are equal", caption)
    drawing = canvas(f"A drawing of {len(trees)} trees", as_text, label)
    by_node: dict[Node, list[Change]] = {}
    for change in shown:
        for node in filter(None, (change.left, change.right)):
            by_node.setdefault(node, []).append(change)
    placed: dict[Node | None, tuple[str, Box, float]] = {}
    edge = 0.0
    for side, (tree, title) in enumerate(zip(trees, titles, strict=True)):
        boxes = _boxes(tree, by_node, marked, max_depth, max(max_nodes // 2, 1))
        edge = _add_tree(drawing, boxes, f"t{side}", capitalised(title), edge) + _BETWEEN_TREES
        for at, (item, box) in enumerate(boxes.items()):
            if not item.folded:
                placed[item.nodes[0]] = f"t{side}n{at}", box, edge - _BETWEEN_TREES / 2
    for change in shown:
        if change.kind == "moved" and change.left in placed and change.right in placed:
            _add_arrow(drawing, placed[change.left][:2], placed[change.right][:2], placed[change.left][2])
    return drawing


def _keys(changes: list[Change], titles: list[str]) -> list[str]:
    gone, new = [f"only in {title}" for title in titles] if len(titles) == 2 else ["not in the next tree", "new"]
    meanings = {"removed": gone, "added": new, "moved": "in another place"}
    kinds = {change.kind for change in changes}
    return [key(meanings.get(kind, kind), *PAINTS[paint]) for kind, paint in _PAINT_OF.items() if kind in kinds]


def _boxes(
    root: Node, changes: dict[Node, list[Change]], marked: set[Node], max_depth: int | None, max_nodes: int
) -> dict[Item, Box]:
    required = [*changes, *marked]
    top = Chooser(root, is_indentation).choose(max_nodes, max_depth, required=required, favoured=required)
    boxes = {item: box_for(item, 26) for item in top.everything()}
    for item, box in boxes.items():
        if item.folded:
            continue
        node = item.nodes[0]
        own = changes.get(node, [])
        if own:
            box.kind = _PAINT_OF[own[-1].kind]
        notes = [repair_of(node) if own else None]
        if isinstance(node, Element) and not node._is_root:
            others = [change.left if change.right is node else change.right for change in own]
            box.label = _with_changed_attributes(node, others) or box.label
            notes.insert(0, _namespace_note(node, others))
        box.note = ", ".join(filter(None, notes))
        box.ring = "highlighted" if node in marked else ""
    return boxes


def _namespace_note(element: Element, others: list[Node | None]) -> str:
    """Where it differs from that of the parent, or from that of the same element in another tree."""
    parent = element._parent
    around = parent._namespace if parent and not parent._is_root else "" if element._xml else HTML
    if {around, *(each._namespace for each in others if isinstance(each, Element))} == {element._namespace}:
        return ""
    return _NAMESPACES.get(element._namespace) or excerpt(element._namespace, 30)


def _with_changed_attributes(element: Element, others: list[Node | None]) -> str:
    """None among `others` is a tree that lacks the element, and so all its attributes."""
    changed: dict[str, str] = {}
    for other in others:
        theirs = other._attributes if isinstance(other, Element) else {}
        for name, value in element._attributes.items():
            if theirs.get(name) != value:
                changed[name] = (
                    excerpts_at_difference(value, theirs[name], 22)[0] if name in theirs else excerpt(value, 22)
                )
    said = [f'{excerpt(name, 16)}="{value}"' for name, value in list(changed.items())[:_MOST_ATTRIBUTES]]
    more = [f"+{len(changed) - len(said):,}"] if len(changed) > len(said) else []
    return " ".join([excerpt(element._name, 20), *said, *more]) if changed else ""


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
