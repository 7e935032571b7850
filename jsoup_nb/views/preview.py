"""A page as a browser renders it, in a frame where nothing runs and nothing is fetched."""

from markupsafe import Markup

from jsoup_nb.display import Displayable, html_view
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.progress import progress_display
from jsoup_nb.strings import counted
from jsoup_nb.views.embedding import Embedding
from jsoup_nb.views.inert import inert_page
from jsoup_nb.views.linked_files import LinkedFiles
from jsoup_nb.views.markup import card

# An untrusted notebook takes the frame out and leaves its content.
_FRAME = Markup(
    '<iframe sandbox="" title="Preview" referrerpolicy="no-referrer" srcdoc="{page}" '
    'style="display:block;width:100%;height:{height}px;border:0;background:#fff;color-scheme:light">'
    "Trust the notebook, or run this cell again, to see the preview.</iframe>"
)


class Preview(Displayable):
    _note = ""  # for those that were pickled without it

    def __init__(self, page: str, height: int, label: str, note: str) -> None:
        self._page, self._height, self._label, self._note = page, height, label, note

    def __repr__(self) -> str:
        return f"<Preview of {self._label}; it shows in a notebook>"


def preview(node: Node | Elements, *, height: int = 320, assets: bool = False) -> Preview:
    """Render a `node`, or some Elements, in a frame that is `height` pixels tall.

    Its page's style sheets apply as they do inside its ancestors. Linked sheets, fonts and pictures are taken from
    a saved page's file or folder; `assets=True` fetches the others. In the frame, scripts and the network are off.

    >>> preview(parse("<h1>Tea</h1>").select_first("h1"), height=100)  # a notebook shows the frame
    <Preview of Element h1; it shows in a notebook>
    """
    if not isinstance(node, Node | Elements):
        raise InputTypeError(f"preview() takes a node or Elements, not {type(node).__name__}; parse markup first.")
    if not isinstance(height, int) or height <= 0:
        raise InputError(f"height is a number of pixels, not {height!r}.")
    nodes = list(node) if isinstance(node, Elements) else [node]
    files = LinkedFiles(nodes[0] if nodes else Element("div"))
    files.may_fetch = assets
    with progress_display("Styles and pictures", None if assets else False) as show:
        page = inert_page(nodes, embedding=Embedding(files, show))
    note = f"assets=True fetches {counted(files.fetchable, 'linked file')}" if files.fetchable else files.note
    return Preview(page, height, repr(node)[1:-1], note)


@html_view.register
def _preview_as_html(shown: Preview) -> str:
    frame = _FRAME.format(page=shown._page, height=shown._height)
    return card("Preview", [shown._label, "scripts and network are off", *filter(None, [shown._note])], frame)
