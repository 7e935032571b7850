"""What a node's box says, how big it is and how it is painted; and the legend that explains it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Comment, DataNode, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.names import MATHML, SVG
from jsoup_nb.strings import WHITESPACE, visible
from jsoup_nb.views.drawings.drawing import FONT, label_text, plain_label
from jsoup_nb.views.drawings.palette import FAINT, INK, LINE, PAINTS
from jsoup_nb.views.labels import element_label, node_pieces
from jsoup_nb.views.outline import Item

CHARACTER = 6.62  # in points: the advance of an 11-point monospaced face
DASHED = ("implied", "not visited", "removed")
_INDENTATION = re.compile(r"\n[\t\n ]{4,}")


@dataclass
class Box:
    """`kind` is a key of PAINTS, or "fold". `ring` names a second paint, which draws a heavy border."""

    label: str
    kind: str
    note: str = ""
    is_round: bool = False
    ring: str = ""
    x: float = 0  # of its centre, from the left and from the top
    y: float = 0

    @property
    def width(self) -> float:
        note = sum(5.7 if char.isupper() else 4.3 for char in self.note)
        return round(max(columns(self.label) * CHARACTER + 14, note + 14, 26))

    @property
    def height(self) -> float:
        return 32 if self.note else 22

    def attributes(self) -> dict[str, str]:
        size = {"width": f"{self.width / 72:.3f}", "height": f"{self.height / 72:.3f}", "margin": "0"}
        label = unmarked = label_text(self.label)
        if self.kind == "fold":
            return {"label": self.label, "shape": "plaintext", "fontcolor": FAINT, "fontsize": "10", **size}
        fill, border = PAINTS[self.kind]
        if self.kind == "removed":
            label = f"<s>{label}</s>"
        if "highlighted" in (self.kind, self.ring):
            label = f"<b>{label}</b>"
        if self.note:
            label += f'<br/><font face="{FONT}" point-size="8" color="{border}">{label_text(self.note)}</font>'
        style = [
            "filled",
            *(["rounded"] if self.is_round else []),
            *(["dashed"] if self.kind in DASHED and not self.ring else []),
        ]
        return size | {
            "label": plain_label(self.label) if label == unmarked else f"<{label}>",
            "fillcolor": fill,
            "color": PAINTS[self.ring].border if self.ring else border,
            "fontcolor": {"not visited": LINE, "other": FAINT}.get(self.kind, INK),
            "penwidth": "2.2" if self.ring else "1",
            "style": ",".join(style),
        }


def columns(text: str) -> float:
    """How many letters wide the text is in a monospaced face."""
    if text.isascii():
        return len(text)
    widths = (2.1 if ord(char) >= 0x1F000 else 1.7 if _is_wide(char) else 1 for char in text)
    return sum(widths)


def wrapped(words: Iterable[str], width: float) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and columns(lines[-1] + word) < width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF"


def box_for(item: Item, length: int = 24) -> Box:
    if item.folded:
        return Box(f"+ {item.folded:,} more", "fold")
    node = item.nodes[0]
    label = short_label(node, length)
    if len(item.nodes) > 1:
        between = [each.node_name[:12] for each in item.nodes[1:-1]]
        between = [f"{len(between):,} more"] if between[1:] else between
        label = " › ".join([short_label(node, 20), *between, short_label(item.nodes[-1], 20)])
    return Box(label, _kind_of(node), is_round=isinstance(node, Element))


def short_label(node: Node, length: int = 24) -> str:
    if isinstance(node, Element) and not isinstance(node, Root):
        return element_label(node, length)
    if isinstance(node, TextNode | DataNode) and node.node_name != "#cdata":
        return f'"{_cut(node.data, length if node.data.strip(WHITESPACE) else 8)}"'
    if isinstance(node, Comment):
        return f"<!--{_cut(node.data, length - 5)}-->"
    return _cut("".join(text for _, text in node_pieces(node, length)), length + 12)


def _cut(text: str, length: int) -> str:
    """Cut to a width, not a count: escapes and ideographs take more room. Indentation goes first."""
    if (words := text.lstrip(WHITESPACE)) and len(text) - len(words) > (1 if len(text) > length else 5):
        text = f"…{words}"
    text = _INDENTATION.sub("\n…", text[: length * 20]) if words else text
    pieces = [visible(char) for char in text[: length + 1]]
    if columns("".join(pieces)) <= length:
        return "".join(pieces)
    while columns("".join(pieces)) >= length:
        pieces.pop()
    return "".join(pieces) + "…"


def _kind_of(node: Node) -> str:
    if isinstance(node, Root):
        return "document"
    if isinstance(node, Element):
        return "SVG or MathML" if node._namespace in (SVG, MATHML) else "element"
    return "text" if isinstance(node, TextNode) else "other"


def key(name: str, fill: str, border: str, ink: str = INK, style: str = "", width: int = 1) -> str:
    """One entry of a legend."""
    style = style and f' style="{style}"'
    return (
        f'<td bgcolor="{fill}" color="{border}" border="{width}"{style}>'
        f'<font point-size="9" color="{ink}">{label_text(name)}</font></td>'
    )


def keys_for(boxes: Iterable[Box]) -> list[str]:
    used = {name for box in boxes for name in (box.kind, box.ring)} - {"document"}
    return [
        key(name, *paint, style="dashed" if name in DASHED else "", width=1 + (name in ("open", "highlighted")))
        for name, paint in PAINTS.items()
        if name in used
    ]


def legend(keys: list[str], *captions: str) -> str:
    """The label of a whole graph: a row of keys, then lines of text."""
    padded = "".join(["<td></td>", *keys, "<td></td>"])  # the empty cells take up a long caption's width
    rows = [f'<table border="0" cellspacing="5" cellpadding="3"><tr>{padded}</tr></table>'] if keys else []
    rows += map(label_text, filter(None, captions))
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    spacer = '<tr><td height="8"></td></tr>'
    return cells and f'<<table border="0" cellspacing="0" cellpadding="1">{spacer}{cells}</table>>'
