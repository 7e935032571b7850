"""The `TraversalStepper` widget."""

from typing import Any

import traitlets

from jsoup_nb.dom.node import Node
from jsoup_nb.dom.traversal import Filter, Visit
from jsoup_nb.exceptions import LimitError
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.drawings.boxes import short_label
from jsoup_nb.views.drawings.traversal import draw_layout
from jsoup_nb.views.drawings.traversal_layout import TraversalLayout, lay_out_traversal
from jsoup_nb.views.outline import Item
from jsoup_nb.views.widgets.playing import PlayingWidget
from jsoup_nb.views.widgets.traversal_picture import picture_of

_MOST_NODES = 100_000


class TraversalStepper(PlayingWidget):
    """Plays the picture of `draw_traversal`, whose arguments it takes, one callback at a time.

    `index` is the visit on show, from 0, and follows the controls; a negative one counts from the end.
    """

    _esm = script("traversal/traversal.js")
    _css = styles("kit/palette.css", "kit/widget.css", "kit/rows.css", "traversal/traversal.css")

    _scene = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        node: Node,
        head: Filter | None = None,
        tail: Filter | None = None,
        *,
        index: int = 0,
        max_depth: int | None = None,
        max_nodes: int = 25,
        **widget_options: Any,
    ) -> None:
        if isinstance(node, Node) and any(count == _MOST_NODES for count, _ in enumerate(node._nodes())):
            raise LimitError(
                f"A TraversalStepper takes up to {_MOST_NODES:,} nodes. "
                "Start it further down the tree, or use draw_traversal()."
            )
        layout = lay_out_traversal(node, head, tail, max_depth, max_nodes)
        self._visits: tuple[Visit, ...] = tuple((call.event, call.node, call.depth) for call in layout.calls)
        self._fallback = draw_layout(layout)
        super().__init__(index=index, _scene=_scene(layout), **widget_options)

    @property
    def visits(self) -> tuple[Visit, ...]:
        """Each `("head" or "tail", node, depth)`, so that `stepper.visits[stepper.index]` is the one on show."""
        return self._visits

    def __repr__(self) -> str:
        return f"<TraversalStepper at visit {self.index:,} of {len(self._visits) - 1:,}>"

    def _step_count(self) -> int:
        return len(self._visits)

    def _still(self) -> dict[str, str]:
        drawn = self._fallback._repr_mimebundle_()
        return {kind: drawn[kind] for kind in ("text/html", "text/plain") if kind in drawn}

    def _without_kernel(self) -> dict[str, Any]:
        return {"index": self.index, "_scene": self._scene}


def _scene(layout: TraversalLayout) -> dict[str, Any]:
    """What `web/traversal/picture.js` describes as a Scene."""
    boxes: dict[Item | None, int] = {item: number for number, item in enumerate(layout.boxes)}
    visits = [
        (event, short_label(node), depth, result.name, boxes.get(layout.item_of.get(node), -1))
        for event, node, depth, result in layout.calls
    ]
    kinds = {visit: number for number, visit in enumerate(dict.fromkeys(visits))}
    return {
        "picture": picture_of(layout),
        "folds": [boxes[item] for item in layout.boxes if item.folded],
        "kinds": list(kinds),
        "visits": [kinds[visit] for visit in visits],
    }
