"""The frames of a traversal, on the layout of `draw_traversal`."""

from dataclasses import replace

from jsoup_nb.dom.traversal import FilterResult
from jsoup_nb.strings import excerpt
from jsoup_nb.views.drawings.boxes import box_for, short_label
from jsoup_nb.views.drawings.contour import BADGE_HEIGHT
from jsoup_nb.views.drawings.palette import FAINT, HALO, PAPER
from jsoup_nb.views.drawings.traversal import EVENT_COLOURS
from jsoup_nb.views.drawings.traversal_layout import TraversalLayout, answers_at
from jsoup_nb.views.figures.panels import MARGIN
from jsoup_nb.views.figures.shapes import Frame, Lettering, Plate, Polyline, box_shapes, shifted

_NARROWEST, _TITLE = 320, 46


def size_of_walk(layout: TraversalLayout) -> tuple[float, float]:
    return max(layout.contour.width, _NARROWEST) + 2 * MARGIN, layout.contour.height + _TITLE + 2 * MARGIN


def drawn_visits(layout: TraversalLayout) -> list[int]:
    """Those inside a fold would all look the same."""
    return sorted(badge.number for badges in layout.contour.badges.values() for badge in badges)


def frame_of_walk(layout: TraversalLayout, visit: int) -> Frame:
    contour, (event, node, depth, result) = layout.contour, layout.calls[visit]
    frame: Frame = {(item, "branch"): Polyline(tuple(corners)) for item, corners in contour.branches.items()}
    for segment in contour.segments:
        if segment.end.number <= visit:
            frame[segment.end.number] = Polyline(
                (*segment.corners, segment.tip), EVENT_COLOURS[segment.end.event], 1.4
            )
    for item, box in layout.boxes.items():
        badges = [badge for badge in contour.badges[item] if badge.number <= visit]
        if item is layout.item_of.get(node) and not item.folded:
            frame[item, "halo"] = Plate(box.x, box.y, box.width + 9, box.height + 9, HALO, is_round=True)
        answers = {} if item.folded else answers_at(layout.calls, [badge.number for badge in badges])
        is_decided = contour.passed_at.get(item, visit + 1) <= visit or (
            box.note and ", ".join(answers.values()) == box.note
        )
        look = box if is_decided else replace(box, kind=box_for(item).kind, note=", ".join(answers.values()))
        frame.update(box_shapes(item, look, box.x, box.y))
        for badge in badges:
            colour, is_head = EVENT_COLOURS[badge.event], badge.event == "head"
            fill, ink = (colour, PAPER) if is_head else (PAPER, colour)
            frame[badge.number, "badge"] = Plate(
                badge.x, badge.y, badge.width, BADGE_HEIGHT, fill, colour, 1, is_head
            )
            frame[badge.number, "number"] = Lettering(badge.x, badge.y, str(badge.number), 9, ink)
    room = size_of_walk(layout)[0] - 2 * MARGIN
    frame = {
        key: shifted(shape, MARGIN + (room - contour.width) / 2, MARGIN + _TITLE) for key, shape in frame.items()
    }
    answer = "" if result is FilterResult.CONTINUE else f" → {result.name}"
    call = excerpt(f"{event}({short_label(node, 18)}, {depth}){answer}", 44)
    frame["call"] = Lettering(MARGIN, MARGIN + 8, call, 12, EVENT_COLOURS[event], is_code=True, room=room)
    frame["visit"] = Lettering(
        MARGIN, MARGIN + 26, f"Visit {visit:,} of {len(layout.calls) - 1:,}", 10, FAINT, room=room
    )
    return frame
