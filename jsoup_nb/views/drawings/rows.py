"""Lays out a large tree within the width of a page.

Children stand to the right of their parent where there is room, and otherwise below it, indented.
"""

from itertools import accumulate

from jsoup_nb.views.drawings.boxes import Box
from jsoup_nb.views.drawings.drawing import ROOM
from jsoup_nb.views.drawings.placed import Point
from jsoup_nb.views.outline import Item

_GAP, _INDENT, _BETWEEN_ROWS = 20, 20, 5


def lay_out_in_rows(boxes: dict[Item, Box], room: float = ROOM) -> dict[Item, list[Point]]:
    """Moves the boxes, which come in document order, and gives the line from each item's parent to it."""
    reach: dict[Item, float] = {}
    for item, box in reversed(boxes.items()):
        reach[item] = box.width + max((_GAP + reach[child] for child in item.children), default=0)

    left = {item: 0.0 for item in boxes if not item.depth}
    beside: set[Item] = set()  # what is to the right of its parent, not below it
    row_of: dict[Item, int] = {}
    heights: list[float] = []
    for item, box in boxes.items():
        if item not in row_of:
            row_of[item] = len(heights)
            heights.append(0)
        heights[row_of[item]] = max(heights[row_of[item]], box.height + _BETWEEN_ROWS)
        box.x = left[item] + box.width / 2
        folds = [child for child in item.children if child.folded]
        if left[item] + reach[item] <= room:
            to_the_right = item.children
        else:  # a lone fold at the end needs no row of its own
            to_the_right = folds if folds == item.children[-1:] else []
        beside.update(to_the_right)
        row_of |= dict.fromkeys(to_the_right[:1], row_of[item])
        left |= {child: left[item] + (box.width + _GAP if child in beside else _INDENT) for child in item.children}

    bottoms = list(accumulate(heights))
    for item, box in boxes.items():
        box.y = bottoms[row_of[item]] - heights[row_of[item]] / 2

    lines = {}
    for item, box in boxes.items():
        drawn_to = box.y  # each stretch of a trunk is drawn once, as overlaps would darken it
        for child in item.children:
            y, trunk = boxes[child].y, left[child] - _GAP / 2
            if drawn_to != box.y and y != box.y:
                start = [(trunk, drawn_to - 6)]
            elif child in beside:
                start = [(left[item] + box.width, box.y), (trunk, box.y)]
            else:
                start = [(trunk, box.y + box.height / 2)]
            lines[child] = [*start, (trunk, y), (left[child], y)]
            drawn_to = y
    return lines
