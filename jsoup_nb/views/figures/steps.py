"""`draw_steps`."""

from collections.abc import Iterable, Sequence
from math import ceil

from jsoup_nb.exceptions import InputError, InputTypeError, LimitError
from jsoup_nb.strings import counted
from jsoup_nb.tracing.step import Step
from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.drawings.drawing import Drawing
from jsoup_nb.views.drawings.palette import PALE
from jsoup_nb.views.figures.panels import MARGIN, Panels
from jsoup_nb.views.figures.shapes import Frame, Polyline, as_drawing, shifted

Steps = int | Step | slice | Iterable[int | Step]

_MOST_PANELS = 24
_MOST_IN_A_ROW = 4


def draw_steps(
    trace: Trace, steps: Steps, *, captions: str | Sequence[str | None] | None = None, columns: int | None = None
) -> Drawing:
    """Draw steps of a parse side by side, each with the source, the two stacks, the tree and a caption.

    `trace` is what `trace(markup)` returns. `steps` are step numbers or `Step`s, a slice, or one step, which is
    drawn wide, for a slide. A node has the same place in every figure of one trace until the parser moves it.
    `captions` has your own words for each step, or None to keep what the step says. `columns` is how many steps
    stand in a row.

    >>> figure = draw_steps(trace("<b><p>Tea</b>"), [9, -1], captions=["Before", "After"])
    >>> print(figure.as_text)  # a notebook shows it as a picture
    Step 9: Before
    Step 28: After
    """
    if not isinstance(trace, Trace):
        raise InputTypeError(f"draw_steps takes a Trace, such as trace(markup), not {type(trace).__name__}.")
    chosen = chosen_steps(trace, steps, _MOST_PANELS)
    words = (
        [None] * len(chosen) if captions is None else [captions] if isinstance(captions, str) else list(captions)
    )
    if len(words) != len(chosen) or not all(isinstance(each, str | None) for each in words):
        raise InputError(f"captions must have a str or None for each step, so {len(chosen)} in all.")
    if columns is not None and not (isinstance(columns, int) and columns > 0):
        raise InputError(f"columns must be a whole number, 1 or more, not {columns!r}.")
    columns = min(columns or ceil(len(chosen) / ceil(len(chosen) / _MOST_IN_A_ROW)), len(chosen))
    panels = Panels(trace, is_wide=columns == 1)
    told = list(map(panels.caption, chosen, words))
    width, height = panels.width, panels.height(told)
    frame: Frame = {}
    for number, (step, caption) in enumerate(zip(chosen, told, strict=True)):
        row, column = divmod(number, columns)
        panel = panels.frame(step, caption)
        if column:
            panel["left rule"] = Polyline(((0, MARGIN), (0, height - MARGIN)), PALE)
        if row:
            panel["top rule"] = Polyline(((MARGIN, 0), (width - MARGIN, 0)), PALE)
        frame |= {(number, key): shifted(shape, column * width, row * height) for key, shape in panel.items()}
    lines = (
        f"Step {step.index}: {step.explanation if own is None else own}"
        for step, own in zip(chosen, words, strict=True)
    )
    size = columns * width, ceil(len(chosen) / columns) * height
    return as_drawing(frame, *size, f"A drawing of {counted(len(chosen), 'step')} of a parse", "\n".join(lines))


def chosen_steps(trace: Trace, steps: Steps, most: int) -> list[Step]:
    if isinstance(steps, slice):
        steps = range(len(trace))[steps]
    given = list(steps) if isinstance(steps, Iterable) else [steps]
    if not given:
        raise InputError("steps is empty, so there is nothing to draw.")
    if len(given) > most:
        raise LimitError(f"That is {len(given):,} steps, and up to {most} can be drawn. Choose some with steps=.")
    for step in given:
        if not isinstance(step, Step) and not hasattr(step, "__index__"):
            raise InputTypeError(f"steps takes step numbers or Steps, not {type(step).__name__}.")
    try:
        return [trace[step.index if isinstance(step, Step) else step] for step in given]
    except IndexError as error:
        raise InputError(str(error)) from None
