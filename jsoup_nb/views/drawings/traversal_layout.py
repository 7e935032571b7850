"""A traversal as a scene: the tree, a numbered badge for each visit, and the path from badge to badge.

`draw_traversal` paints it with Graphviz, and `TraversalStepper` in the browser.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from math import inf

from jsoup_nb.dom.node import Node
from jsoup_nb.dom.traversal import Filter, FilterResult
from jsoup_nb.exceptions import InputTypeError
from jsoup_nb.strings import counted
from jsoup_nb.views.drawings.boxes import Box, box_for, short_label
from jsoup_nb.views.drawings.choosing import Chooser, check_budget
from jsoup_nb.views.drawings.contour import Badge, Contour
from jsoup_nb.views.drawings.drawing import ROOM
from jsoup_nb.views.drawings.dry_run import Call, dry_run
from jsoup_nb.views.outline import Item, is_indentation

_LINES_OF_TEXT = 60


@dataclass
class TraversalLayout:
    calls: list[Call]
    boxes: dict[Item, Box]
    item_of: dict[Node, Item]  # the node's own box, or the fold that it is in
    contour: Contour
    hides_indentation: bool

    def captions(self) -> list[str]:
        heads = sum(call.event == "head" for call in self.calls)
        summary = f"{counted(len(self.calls), 'visit')} to {counted(heads, 'node')}"
        if self.calls[-1].result is FilterResult.STOP:
            summary += ", then stopped"
        return [summary, "Indentation is visited, but not drawn" if self.hides_indentation else ""]

    def as_text(self) -> str:
        lines = []
        for number, (event, node, depth, result) in enumerate(self.calls[:_LINES_OF_TEXT]):
            answer = "" if result is FilterResult.CONTINUE else f" → {result.name}"
            lines.append(f"{number:>2} {'  ' * depth}{event} {short_label(node)}{answer}")
        more = len(self.calls) - _LINES_OF_TEXT
        return "\n".join(lines + ([f"+ {more:,} more"] if more > 0 else []))


def lay_out_traversal(
    root: Node, head: Filter | None, tail: Filter | None, max_depth: int | None, max_nodes: int
) -> TraversalLayout:
    if not isinstance(root, Node):
        raise InputTypeError(f"A traversal starts at a node, such as parse(markup), not {type(root).__name__}.")
    check_budget(max_depth, max_nodes)
    calls = dry_run(root, head, tail)
    visited = {call.node for call in calls}
    decided = [call.node for call in calls if call.result is not FilterResult.CONTINUE]
    # A traversal does visit indentation, so it is drawn wherever the whole tree can be.
    is_too_large = sum(1 for _ in root._nodes()) > max_nodes
    chooser = Chooser(root, is_indentation if is_too_large else lambda node: False, enter_templates=False)
    widest = ROOM * 1.3 * max(1, max_nodes / 25) if is_too_large and max_depth is None else inf
    choose = partial(
        chooser.choose,
        max_nodes,
        favoured=decided[:2] + decided[-1:],
        is_low_priority=lambda node: node not in visited,
    )
    top = choose(max_depth)
    while True:
        layout = _arrange(top, calls, 16 if is_too_large else 24)
        deepest = max(item.depth for item in layout.boxes if not item.folded)
        if deepest <= 3 or layout.contour.width <= widest:
            return layout
        # A tree that is folded anyway is folded until it can be read, and the freed room is not given to scripts.
        top = choose(min(deepest - 1, int(widest / 68)), least_interest=0.15)


def _arrange(top: Item, calls: list[Call], length: int) -> TraversalLayout:
    boxes = {item: box_for(item, length) for item in top.everything()}
    item_of = {
        node: item
        for item in boxes
        for first in item.nodes
        for node in (first._nodes() if item.folded else [first])
    }
    numbers: dict[Item, list[int]] = defaultdict(list)
    for number, call in enumerate(calls):
        if call.node in item_of:
            numbers[item_of[call.node]].append(number)

    badges: dict[Item, list[Badge]] = {}
    for item, box in boxes.items():
        ends = sorted({*numbers[item][:1], *numbers[item][-1:]})
        badges[item] = [Badge(number, calls[number].event) for number in ends]
        if item.folded:
            continue
        box.note = ", ".join(answers_at(calls, ends).values())
        if not ends:
            box.kind = "not visited"
        elif any(calls[number].result is FilterResult.REMOVE for number in ends):
            box.kind = "removed"
    hidden = any(call.node not in item_of and is_indentation(call.node) for call in calls)
    return TraversalLayout(calls, boxes, item_of, Contour(boxes, badges), hidden)


def answers_at(calls: list[Call], numbers: list[int]) -> dict[int, str]:
    """What the filter answered at each of these visits, where that was not to go on."""
    decided = {number: calls[number] for number in numbers if calls[number].result is not FilterResult.CONTINUE}
    return {at: f"{'tail: ' if call.event == 'tail' else ''}{call.result.name}" for at, call in decided.items()}
