"""`draw_tree`."""

from collections.abc import Iterable

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.names import HTML
from jsoup_nb.strings import excerpt
from jsoup_nb.views.drawings.drawing import FAINT, Drawing, label_text
from jsoup_nb.views.labels import node_pieces, plain, repair_of
from jsoup_nb.views.outline import Branch, outline
from jsoup_nb.views.reprs.tree import tree_text

# The fill and the border of each kind of node, then of each repair.
_COLOURS = {
    "document": ("#e4e7eb", "#7b8794"),
    "element": ("#e3efff", "#4a86d8"),
    "SVG or MathML": ("#dcf7f3", "#2a9d8f"),
    "text": ("#ffffff", "#9aa5b1"),
    "other": ("#f5f7fa", "#cbd2d9"),
    "implied": ("#f5f7fa", "#7b8794"),
    "moved": ("#fff0d4", "#c97a00"),
    "reopened": ("#f1e6ff", "#8f4fe0"),
    "cloned": ("#f1e6ff", "#8f4fe0"),
}
_WIDEST_TOP_DOWN = 9  # leaves; with more, a tree reads better growing to the right


def draw_tree(node: Node, *, max_depth: int | None = None, max_nodes: int = 50) -> Drawing:
    """Draw a node and what is below it, with the parser's repairs marked.

    What lies past `max_depth` or `max_nodes` is folded into "+ 212 more". Indentation between tags is left out.
    """
    if not isinstance(node, Node):
        raise InputTypeError(f"draw_tree takes a node, such as parse(markup), not {type(node).__name__}.")
    if max_nodes < 1 or (max_depth or 0) < 0:
        raise InputError("max_nodes must be 1 or more, and max_depth 0 or more.")
    top = outline(node, max_nodes, max_depth=max_nodes if max_depth is None else max_depth)
    names = {branch: f"n{number}" for number, branch in enumerate(top.everything())}
    is_wide = sum(not branch.children or bool(branch.folded) for branch in names) > _WIDEST_TOP_DOWN
    drawing = Drawing.blank(
        "A drawing of the tree",
        "\n".join([plain(node_pieces(node)), *tree_text(node)]),
        rankdir="LR" if is_wide else "TB",
        ordering="out",
        nodesep="0.08" if is_wide else "0.2",
        ranksep="0.3",
        label=_legend(each for branch in names for each in (_kind_of(branch.node), repair_of(branch.node))),
    )
    drawing.edge_attr.update(arrowhead="none", **({"tailport": "e", "headport": "w"} if is_wide else {}))
    for branch, name in names.items():
        drawing.node(name, **_look_of(branch.node))
        _draw_edges(drawing, branch, names)
    return drawing


def _draw_edges(drawing: Drawing, branch: Branch, names: dict[Branch, str]) -> None:
    name = names[branch]
    for child in branch.children:
        drawing.edge(name, names[child])
    if branch.folded:
        drawing.node(f"{name}_more", f"+ {branch.folded:,} more", shape="plaintext", fontcolor=FAINT)
        drawing.edge(name, f"{name}_more", style="dotted")


def _kind_of(node: Node) -> str:
    if isinstance(node, Element):
        return "document" if isinstance(node, Root) else "element" if node._namespace == HTML else "SVG or MathML"
    return "text" if isinstance(node, TextNode) else "other"


def _look_of(node: Node) -> dict[str, str]:
    kind, repair = _kind_of(node), repair_of(node)
    fill, border = _COLOURS[repair or kind]
    if isinstance(node, Element) and not isinstance(node, Root):
        label = label_text(excerpt(node._label(), 28))
    else:
        label = label_text(next(node_pieces(node, 24))[1])
    if repair:
        label += f'<br/><font point-size="8" color="{border}">{repair}</font>'
    style = ["filled", *["rounded"] * isinstance(node, Element), *["dashed"] * (repair == "implied")]
    return {"label": f"<{label}>", "fillcolor": fill, "color": border, "style": ",".join(style)}


def _legend(used: Iterable[str | None]) -> str:
    shown = set(used) - {"document"}
    cells = "".join(
        f'<td bgcolor="{fill}" color="{border}" border="1"><font point-size="8">{name}</font></td>'
        for name, (fill, border) in _COLOURS.items()
        if name in shown
    )
    return cells and f'<<table border="0" cellspacing="6" cellpadding="3"><tr>{cells}</tr></table>>'
