"""`draw_tree`."""

from collections.abc import Iterable
from typing import Any

from jsoup_nb import css
from jsoup_nb.comparing.differences.changes import Difference
from jsoup_nb.comparing.round_trips.result import RoundTrip
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.strings import counted, excerpt
from jsoup_nb.tracing.replay import ParserState
from jsoup_nb.views.drawings.boxes import Box, box_for, keys_for, legend
from jsoup_nb.views.drawings.changes import draw_changes
from jsoup_nb.views.drawings.choosing import Chooser, check_budget
from jsoup_nb.views.drawings.drawing import ROOM, Drawing
from jsoup_nb.views.drawings.placed import canvas, place, spline
from jsoup_nb.views.drawings.rows import lay_out_in_rows
from jsoup_nb.views.expressions import variable_for
from jsoup_nb.views.labels import node_pieces, plain, repair_of
from jsoup_nb.views.outline import Item, is_indentation
from jsoup_nb.views.reprs.tree import tree_text

_DESCRIPTION = "A drawing of the tree"
_DEEPEST_TOP_DOWN = 11
_OPEN_ELEMENTS_NAMED = 12


def draw_tree(
    node: Node | ParserState | Difference | RoundTrip,
    *,
    highlight: str | Node | Iterable[Node] | None = None,
    max_depth: int | None = None,
    max_nodes: int = 50,
) -> Drawing:
    """Draw a node and what is below it, with the parser's repairs marked. Indentation between tags is left out.

    `node` may also be `trace.at(i)`, to mark the open elements too, or a `diff` or a `round_trip`, to draw its
    trees side by side with what changed. What lies past `max_depth` levels or `max_nodes` nodes is folded into
    "+ 212 more", but never what `highlight` names: a selector, a node or several nodes.

    >>> drawing = draw_tree(parse("<p>Green <b>tea</b>").body, highlight="b")  # a notebook shows it as a picture
    >>> print(drawing.as_text)
    <body> (implied)
    └─ <p>
       ├─ "Green "
       └─ <b>
          └─ "tea"
    “b” matches 1 node
    """
    if isinstance(node, Difference | RoundTrip):
        check_budget(max_depth, max_nodes)
        return _side_by_side(node, highlight, max_depth, max_nodes)
    state, root = (node, node.document) if isinstance(node, ParserState) else (None, node)
    if not isinstance(root, Node):
        raise InputTypeError(
            f"draw_tree takes a node, such as parse(markup), a diff, a round trip or trace.at(i), "
            f"not {type(node).__name__}."
        )
    check_budget(max_depth, max_nodes)
    marked = _highlighted(root, highlight)
    stack: list[Node] = list(state.open_elements) if state else []
    chooser = Chooser(root, lambda each: is_indentation(each) and each not in marked)
    if max_depth is None and not stack:
        # A node that is marked in any way keeps a box of its own.
        top = chooser.choose_content(max_nodes, marked, lambda each: each not in marked and not repair_of(each))
    else:
        top = chooser.choose(max_nodes, max_depth, required=marked, favoured=[*stack, *marked])
    for item in top.everything():
        if not any(child.nodes[0] in marked for child in item.children):  # for these, the place matters
            item.merge_folds()
    boxes = {item: box_for(item) for item in top.everything()}
    if state and state.detached:
        boxes |= {
            item: box_for(item) for item in Chooser(state.detached, is_indentation).choose(12, None).everything()
        }
    if not (is_small := _fits_top_down(boxes)):
        boxes = {item: box_for(item, 28 if item.nodes[0]._is_element else 44) for item in boxes}
    open_elements = set(stack)
    for item, box in boxes.items():
        if not item.folded:
            each = item.nodes[0]
            _mark(box, repair_of(each), each in open_elements, [each] == stack[-1:], each in marked)
            box.note = "detached" if state and each is state.detached else box.note

    captions = _state_captions(state) if state else []
    if isinstance(highlight, str):
        captions.append(
            f"“{excerpt(highlight, 60)}” matches {counted(len(marked), 'node') if marked else 'nothing'}"
        )
    as_text = "\n".join([plain(node_pieces(root)), *tree_text(root), *captions])
    if root._is_element and not state and any(item.folded for item in boxes):
        captions.append(f"explore({variable_for(root)}) shows what is folded")
    label = legend(keys_for(boxes.values()), *captions)
    return (_top_down if is_small else _in_rows)(boxes, as_text, label)


def _side_by_side(
    trees: Difference | RoundTrip, highlight: object, max_depth: int | None, max_nodes: int
) -> Drawing:
    differences, caption = [trees if isinstance(trees, Difference) else trees.difference], ""
    sides = [differences[0].right]
    if isinstance(trees, RoundTrip) and trees.again:
        if trees.again.is_stable:
            caption = f"The output of {trees._through} stays as it is when it is serialised and parsed again"
        else:
            differences.append(trees.again.difference)
    if isinstance(highlight, str):
        sides = [differences[0].left, *(each.right for each in differences)]
    marked = {node for side in sides for node in _highlighted(side, highlight)}
    return draw_changes(differences, marked, max_depth, max_nodes, caption)


def _highlighted(root: Node, highlight: object) -> set[Node]:
    if highlight is None:
        return set()
    if isinstance(highlight, str):
        return set(css.select_nodes(root, highlight))
    nodes: list[Any] = list(highlight) if isinstance(highlight, Iterable) else [highlight]
    for node in nodes:
        if not isinstance(node, Node):
            raise InputTypeError(f"highlight takes a selector, a node or nodes, not {type(node).__name__}.")
    inside = {node for node, _ in root._everything()}
    for node in nodes:
        if node not in inside:
            raise InputError(
                f"{node!r} cannot be highlighted, as it is not in the tree that is drawn. "
                "Each parse and each trace.at(i) has nodes of its own; a selector works on any."
            )
    return set(nodes)


def _mark(box: Box, repair: str | None, is_open: bool, is_current: bool, is_highlighted: bool) -> None:
    box.note = ", ".join(filter(None, [repair, "current node" if is_current else ""]))
    box.kind = "highlighted" if is_highlighted else repair or ("open" if is_open else box.kind)
    box.ring = "open" if is_open else ("highlighted" if is_highlighted else "")


def _state_captions(state: ParserState) -> list[str]:
    mode = f", insertion mode “{state.insertion_mode}”" if state.insertion_mode else ""
    names = [excerpt(element._name, 16) for element in state.open_elements[-_OPEN_ELEMENTS_NAMED:]]
    names[:0] = ["…"] if len(state.open_elements) > _OPEN_ELEMENTS_NAMED else []
    return [f"After step {state.index:,}{mode}", f"Open elements: {' › '.join(names) or 'none'}"]


def _fits_top_down(boxes: dict[Item, Box]) -> bool:
    spread: dict[Item, float] = {}
    for item, box in reversed(boxes.items()):
        spread[item] = max(box.width + 14, sum(spread[child] for child in item.children))
    return max(spread.values()) <= ROOM * 1.1 and max(item.depth for item in boxes) <= _DEEPEST_TOP_DOWN


def _top_down(boxes: dict[Item, Box], as_text: str, label: str) -> Drawing:
    drawing = Drawing.blank(_DESCRIPTION, as_text, ordering="out", nodesep="0.2", ranksep="0.3", label=label)
    drawing.edge_attr.update(arrowhead="none")
    names = {item: f"n{number}" for number, item in enumerate(boxes)}
    for item, box in boxes.items():
        drawing.node(names[item], **box.attributes())
        for child in item.children:
            drawing.edge(names[item], names[child], style="dotted" if child.folded else None)
    return drawing


def _in_rows(boxes: dict[Item, Box], as_text: str, label: str) -> Drawing:
    drawing = canvas(_DESCRIPTION, as_text, label)
    lines = lay_out_in_rows(boxes)
    names = {item: f"n{number}" for number, item in enumerate(boxes)}
    for item, box in boxes.items():
        place(drawing, names[item], box)
        for child in item.children:
            drawing.edge(names[item], names[child], pos=spline(lines[child]))
    return drawing
