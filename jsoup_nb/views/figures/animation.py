"""`animate` and what it returns."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from jsoup_nb.dom.node import Node
from jsoup_nb.dom.traversal import Filter
from jsoup_nb.exceptions import InputError, InputTypeError, optional_library
from jsoup_nb.files import write_whole
from jsoup_nb.strings import counted, visible
from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.drawings.drawing import themed_image
from jsoup_nb.views.drawings.palette import PAPER
from jsoup_nb.views.drawings.traversal_layout import lay_out_traversal
from jsoup_nb.views.figures.moving_svg import LAST_FRAME, MOVING, moving_svg
from jsoup_nb.views.figures.panels import Panels, tree_steps
from jsoup_nb.views.figures.shapes import Frame, Plate, Polyline, Shape, as_drawing, starting_places
from jsoup_nb.views.figures.steps import Steps, chosen_steps
from jsoup_nb.views.figures.walk import drawn_visits, frame_of_walk, size_of_walk

_MOST_FRAMES = 300
_FRAMES_IN_A_MOVE = 8
_GIF_DPI, _SHADES = 144, 8


class Animation:
    """Frames on one canvas, which play in a loop. Get one from `animate()`; `len()` counts its frames."""

    def __init__(self, frames: list[Frame], size: tuple[float, float], seconds: float, subject: str) -> None:
        self._frames, self._size, self._seconds = frames, size, seconds
        self._description = f"An animation of {subject}, in {counted(len(frames), 'frame')}"

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a .svg file, which plays in a browser with no script, or a .gif file, which needs Pillow."""
        path = Path(path)
        if path.suffix.lower() not in (".gif", ".svg"):
            raise InputError(
                f"An animation cannot be saved as “{visible(path.name)}”. End the name with .gif or .svg."
            )
        picture = self._gif() if path.suffix.lower() == ".gif" else self._svg().encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, picture)
        return path

    def __len__(self) -> int:
        return len(self._frames)

    def __repr__(self) -> str:
        return f"<Animation of {counted(len(self), 'frame')}>"

    def _repr_html_(self) -> str:
        return themed_image(self._svg(), self._description)

    def _svg(self) -> str:
        return moving_svg(self._frames, self._size, self._seconds, self._description)

    def _gif(self) -> bytes:
        images = optional_library("PIL.Image", "Saving a GIF", "lab")
        frames, seconds = zip(*self._with_moves(), strict=True)
        palette = images.new("P", (1, 1))  # with one for all frames, each stores only what changed
        palette.putpalette(_colours_of(self._frames))

        def painted(frame: Frame) -> Any:
            drawing = as_drawing(frame, *self._size, "", "")
            drawing.graph_attr["dpi"] = str(_GIF_DPI)
            picture = images.open(io.BytesIO(drawing.pipe("png", quiet=True))).convert("RGB")
            return picture.quantize(palette=palette, dither=images.Dither.NONE)

        file = io.BytesIO()
        durations = [max(round(1000 * each), 20) for each in seconds]  # browsers slow down a shorter frame
        painted(frames[0]).save(
            file, "GIF", save_all=True, append_images=map(painted, frames[1:]), duration=durations, loop=0
        )
        return file.getvalue()

    def _with_moves(self) -> Iterator[tuple[Frame, float]]:
        """Each frame with its seconds, after those in which its shapes glide to their new places."""
        for number, frame in enumerate(self._frames):
            starts = starting_places(self._frames[max(number - 1, 0)], frame)
            seconds = self._seconds * (LAST_FRAME if number == len(self) - 1 else 1)
            if starts != frame:
                for part in range(1, _FRAMES_IN_A_MOVE + 1):
                    done = part / (_FRAMES_IN_A_MOVE + 1)
                    moved = {key: _between(starts[key], shape, done) for key, shape in frame.items()}
                    yield moved, self._seconds * MOVING / _FRAMES_IN_A_MOVE
                seconds -= self._seconds * MOVING
            yield frame, seconds


def _colours_of(frames: list[Frame]) -> bytes:
    """Those of the shapes, and for the edges of letters and lines, their blends with white."""
    shapes = {shape for frame in frames for shape in frame.values()}
    fills = {shape.fill for shape in shapes if isinstance(shape, Plate)}
    inks = {shape.border if isinstance(shape, Plate) else shape.colour for shape in shapes} - {""}
    blends = (
        bytes(value + (255 - value) * part // _SHADES for value in bytes.fromhex(ink[1:]))
        for part in range(_SHADES)
        for ink in sorted(inks)
    )
    return b"".join([*(bytes.fromhex(fill[1:]) for fill in (PAPER, *sorted(fills))), *blends])


def _between(start: Shape, end: Shape, done: float) -> Shape:
    def part_way(one: float, other: float) -> float:
        return one + (other - one) * done * done * (3 - 2 * done)  # slow at both ends

    if not (isinstance(start, Polyline) or isinstance(end, Polyline)):
        return end._replace(x=part_way(start.x, end.x), y=part_way(start.y, end.y))
    pairs = zip(cast(Polyline, start).corners, cast(Polyline, end).corners, strict=True)
    return cast(Polyline, end)._replace(
        corners=tuple((part_way(a[0], b[0]), part_way(a[1], b[1])) for a, b in pairs)
    )


def animate(
    trace: Trace | Node,
    head: Filter | None = None,
    tail: Filter | None = None,
    *,
    steps: Steps | None = None,
    seconds: float = 1.5,
) -> Animation:
    """Play a parse, or a traversal, on a fixed canvas. It shows in a notebook, and saves as a GIF or an SVG.

    `trace` is what `trace(markup)` returns. Its frames are those of `draw_steps`, for the `steps` that you choose
    or else for each step of the tree builder. Given a node instead, it plays the picture of `draw_traversal`, with
    the same `head` and `tail`. `seconds` is how long each frame lasts.

    >>> animate(trace("<b><p>Tea</b>"))  # a notebook plays it
    <Animation of 17 frames>
    """
    if not (isinstance(seconds, int | float) and 0 < seconds < 3600):
        raise InputError(f"seconds must be a number above 0, such as 1.5, not {seconds!r}.")
    if isinstance(trace, Node):
        if steps is not None:
            raise InputError("steps is for a Trace. To play the parse of a document, use animate(trace(document)).")
        layout = lay_out_traversal(trace, head, tail, None, 25)
        frames = [frame_of_walk(layout, visit) for visit in drawn_visits(layout)]
        return Animation(frames, size_of_walk(layout), seconds, "a traversal")
    if not isinstance(trace, Trace):
        raise InputTypeError(
            f"animate takes a Trace, such as trace(markup), or a node, not {type(trace).__name__}."
        )
    if head is not None or tail is not None:
        raise InputError("head and tail are for a traversal of a node. To choose steps of a Trace, use steps=.")
    panels = Panels(trace, is_wide=True)
    chosen = chosen_steps(trace, tree_steps(trace) if steps is None else steps, _MOST_FRAMES)
    captions = list(map(panels.caption, chosen))
    frames = list(map(panels.frame, chosen, captions))
    return Animation(frames, (panels.width, panels.height(captions)), seconds, "a parse")
