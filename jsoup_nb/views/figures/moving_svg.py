"""Frames as one SVG picture that plays by itself, with SMIL and no script."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise

from markupsafe import Markup

from jsoup_nb.strings import visible
from jsoup_nb.views.drawings.drawing import FONT, MONO
from jsoup_nb.views.drawings.palette import PAPER
from jsoup_nb.views.figures.shapes import (
    Frame,
    Lettering,
    Plate,
    Polyline,
    Shape,
    layer_of,
    shifted,
    starting_places,
)

MOVING = 0.45  # the part of a frame's time that a move takes
LAST_FRAME = 3  # how many frames' time the last one stays

_SVG = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}pt" height="{1:.0f}pt" viewBox="0 0 {0:.0f} {1:.0f}" '
    'role="img" aria-label="{2}" xml:space="preserve"><rect width="100%" height="100%" fill="{3}"/>{4}</svg>'
)
_TIMED = Markup('<{} attributeName="{}"{} values="{}" keyTimes="{}" dur="{:g}s" repeatCount="indefinite"/>')


def moving_svg(frames: Sequence[Frame], size: tuple[float, float], seconds: float, description: str) -> str:
    """A viewer that cannot play it shows the last frame."""
    tracks: dict[tuple[Hashable, Shape], dict[int, Shape]] = defaultdict(dict)
    for number, frame in enumerate(frames):
        for key, shape in frame.items():
            tracks[key, _look(shape)][number] = shape
    player = _Player(frames, seconds)
    ordered = sorted(tracks, key=lambda track: layer_of(track[1]))
    shapes = Markup("\n").join(player.element(key, look, tracks[key, look]) for key, look in ordered)
    return str(_SVG.format(*size, description, PAPER, shapes))


def _look(shape: Shape) -> Shape:
    """All but its place."""
    if isinstance(shape, Polyline):
        return shape._replace(corners=((0, 0),) * len(shape.corners))
    return shifted(shape, -shape.x, -shape.y)


def _place(shape: Shape) -> str:
    if isinstance(shape, Polyline):
        return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in shape.corners)
    return f"{shape.x:.1f} {shape.y:.1f}"


class _Player:
    def __init__(self, frames: Sequence[Frame], seconds: float) -> None:
        self._frames, self._length = frames, len(frames) - 1 + LAST_FRAME
        self._starts = list(map(starting_places, [{}, *frames], frames))
        self._seconds = seconds * self._length

    def element(self, key: Hashable, look: Shape, shown: dict[int, Shape]) -> Markup:
        last = len(self._frames) - 1
        inside = self._visibility(shown) + self._motion(key, look, shown)
        place, state = _place(shown[max(shown)]), Markup("" if last in shown else ' visibility="hidden"')
        if isinstance(look, Polyline):
            path = '<path d="{}" fill="none" stroke="{}" stroke-width="{:g}" stroke-linejoin="round"{}>{}</path>'
            return Markup(path).format(place, look.colour, look.pen, state, inside)
        body = _rectangle(look) if isinstance(look, Plate) else _text(look)
        return Markup('<g transform="translate({})"{}>{}{}</g>').format(place, state, body, inside)

    def _visibility(self, shown: dict[int, Shape]) -> Markup:
        turns = [0, *(at for at in range(1, len(self._frames)) if (at in shown) != (at - 1 in shown))]
        values = [(float(at), "visible" if at in shown else "hidden") for at in turns]
        return self._timed("animate", "visibility", ' calcMode="discrete"', values) if turns[1:] else Markup()

    def _motion(self, key: Hashable, look: Shape, shown: dict[int, Shape]) -> Markup:
        values: list[tuple[float, str]] = []
        for at, shape in shown.items():
            before = self._starts[at][key]
            values += (at, _place(before)), (at + MOVING, _place(shape)), (at + 1, _place(shape))
        if len({place for _, place in values}) == 1:
            return Markup()
        values = [(0, values[0][1]), *values, (self._length, values[-1][1])]
        turns = {
            at + side for at, (one, other) in enumerate(pairwise(values)) if one[1] != other[1] for side in (0, 1)
        }
        values = [values[at] for at in sorted({0, *turns, len(values) - 1})]
        if isinstance(look, Polyline):
            return self._timed("animate", "d", "", values)
        return self._timed("animateTransform", "transform", ' type="translate"', values)

    def _timed(self, element: str, attribute: str, more: str, values: list[tuple[float, str]]) -> Markup:
        times = ";".join(f"{time / self._length:.5f}".rstrip("0").rstrip(".") or "0" for time, _ in values)
        return _TIMED.format(
            element, attribute, Markup(more), ";".join(value for _, value in values), times, self._seconds
        )


def _rectangle(plate: Plate) -> Markup:
    rectangle = (
        '<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" rx="{:.1f}" fill="{}" '
        'stroke="{}" stroke-width="{:g}"{}/>'
    )
    return Markup(rectangle).format(
        *(-plate.width / 2, -plate.height / 2, plate.width, plate.height),
        min(plate.width, plate.height, 36) / 3 if plate.is_round else 0,
        *(plate.fill, plate.border or plate.fill, plate.pen),
        Markup(' stroke-dasharray="5 2"' * plate.is_dashed),
    )


def _text(text: Lettering) -> Markup:
    return Markup('<text y="{:.1f}" font-family="{}" font-size="{:g}" fill="{}"{}>{}</text>').format(
        *(text.size * 0.32, MONO if text.is_code else FONT, text.size, text.colour),
        Markup("" if text.room else ' text-anchor="middle"'),
        visible(text.text),
    )
