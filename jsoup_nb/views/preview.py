"""A page as a browser renders it, in a frame where nothing runs and nothing is fetched."""

from markupsafe import Markup

from jsoup_nb.display import Displayable, html_view
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.views.inert import inert_page
from jsoup_nb.views.markup import card

# An untrusted notebook takes the frame out and leaves its content.
_FRAME = Markup(
    '<iframe sandbox="" title="Preview" referrerpolicy="no-referrer" srcdoc="{page}" '
    'style="display:block;width:100%;height:{height}px;border:0;background:#fff;color-scheme:light">'
    "Trust the notebook, or run this cell again, to see the preview.</iframe>"
)


class Preview(Displayable):
    def __init__(self, page: str, height: int, label: str) -> None:
        self._page, self._height, self._label = page, height, label

    def __repr__(self) -> str:
        return f"<Preview of {self._label}; it shows in a notebook>"


def preview(node: Node | Elements, *, height: int = 320) -> Preview:
    """Render a `node`, or some Elements, in a frame that is `height` pixels tall.

    Its page's `<style>` sheets apply as they do inside its ancestors. Scripts, links and the network are off.

    >>> preview(parse("<h1>Tea</h1>").select_first("h1"), height=100)  # a notebook shows the frame
    <Preview of Element h1; it shows in a notebook>
    """
    if not isinstance(node, Node | Elements):
        raise InputTypeError(f"preview() takes a node or Elements, not {type(node).__name__}; parse markup first.")
    if not isinstance(height, int) or height <= 0:
        raise InputError(f"height is a number of pixels, not {height!r}.")
    return Preview(inert_page(list(node) if isinstance(node, Elements) else [node]), height, repr(node)[1:-1])


@html_view.register
def _preview_as_html(shown: Preview) -> str:
    frame = _FRAME.format(page=shown._page, height=shown._height)
    return card("Preview", [shown._label, "scripts and network are off"], frame)
