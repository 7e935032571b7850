"""The drawings' colours. Each is written as it is on white, and has a counterpart for a dark page."""

from typing import NamedTuple

_DARK_COLOURS: dict[str, str] = {}


def _colour(light: str, dark: str) -> str:
    assert _DARK_COLOURS.setdefault(light, dark) == dark
    return light


class Paint(NamedTuple):
    fill: str
    border: str


PAPER = _colour("#ffffff", "#16181c")
INK = _colour("#1f2933", "#e8ebef")
FAINT = _colour("#616d7b", "#a3adba")
LINE = _colour("#9aa5b1", "#6b7684")
PALE = _colour("#cbd2d9", "#434b55")
WASH = _colour("#f5f7fa", "#22262c")
BLUE = _colour("#3b78cf", "#6ea8fa")
GREEN = _colour("#12805c", "#45c99a")
ORANGE = _colour("#c2570c", "#f9a05c")
RED = _colour("#cf2e44", "#ff8291")
HALO = _colour("#ffe680", "#6b5600")  # round what a step changed

_COPY = Paint(_colour("#f1e6ff", "#33254b"), _colour("#8444d6", "#bb92f7"))
PAINTS = {
    "document": Paint(_colour("#e4e7eb", "#333941"), FAINT),
    "element": Paint(_colour("#e3efff", "#1b2e4a"), BLUE),
    "SVG or MathML": Paint(_colour("#d9f5f7", "#133539"), _colour("#16899a", "#4cc6d6")),
    "text": Paint(PAPER, LINE),
    "other": Paint(WASH, PALE),
    "implied": Paint(WASH, FAINT),
    "moved": Paint(_colour("#ffe9d6", "#432a14"), ORANGE),
    "reopened": _COPY,
    "cloned": _COPY,
    "open": Paint(_colour("#ddf6e8", "#14382b"), GREEN),
    "highlighted": Paint(_colour("#ffe95c", "#5f5000"), _colour("#7a6400", "#ffe14d")),
    "not visited": Paint(PAPER, PALE),
    "removed": Paint(_colour("#ffe8eb", "#451c23"), RED),
}


def dark_style() -> str:
    """Recolours Graphviz's SVG where the page that shows it is dark."""
    rules = (
        f'[{part}="{light}"]{{{part}:{dark}}}'
        for light, dark in _DARK_COLOURS.items()
        for part in ("fill", "stroke")
    )
    return f"<style>@media (prefers-color-scheme:dark){{{''.join(rules)}}}</style>"
