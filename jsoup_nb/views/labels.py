"""The one line by which a node or a token is shown, as pieces that each view styles in its own way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import CDataNode, Comment, DataNode, Leaf
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.names import MATHML, SVG
from jsoup_nb.parser.tokens import Characters, CommentToken, EndTag, StartTag, Token
from jsoup_nb.strings import excerpt

Style = Literal["tag", "name", "value", "text", "faint", "mark"]
Piece = tuple[Style, str]

# What the parser did to a node that is not simply where it was written.
REPAIRS = {
    "implied": "not in the source; the parser added it",
    "moved": "written elsewhere; the parser moved it here",
    "reopened": "formatting that was closed early and carries on here",
    "cloned": "a copy that the parser made",
}
_NAMESPACES = {SVG: "SVG", MATHML: "MathML"}
_MOST_ATTRIBUTES = 5
_MOST_KINDS = 4


def repair_of(node: Node) -> str | None:
    return node._origin if node._origin in REPAIRS and not node._is_root else None


def node_pieces(node: Node, length: int = 80) -> Iterator[Piece]:
    yield from unmarked_pieces(node, length)
    if repair := repair_of(node):
        yield from (("text", " "), ("mark", repair))


def unmarked_pieces(node: Node, length: int = 80) -> Iterator[Piece]:
    match node:
        case ShadowRoot():
            yield "name", excerpt(node._label(), length)
        case Root():
            yield "faint", "#content" if node._above else node.node_name
        case Element():
            yield from start_tag_pieces(node._name, node._attributes)
            if node._namespace in _NAMESPACES and (not node._parent or node._parent._namespace != node._namespace):
                yield "faint", f" {_NAMESPACES[node._namespace]}"
        case Comment():
            yield "faint", f"<!--{excerpt(node.data, length)}-->"
        case CDataNode():
            yield from (("faint", "<![CDATA["), ("text", excerpt(node.data, length)), ("faint", "]]>"))
        case Leaf() if node.node_name in ("#text", "#data"):
            yield "faint" if isinstance(node, DataNode) else "text", quoted(node.data, length)
        case _:
            yield "faint", excerpt(node.outer_html, length)


def element_label(element: Element, length: int) -> str:
    """Such as `div#main.wide`. Whole classes go before the name or the id is cut."""
    label = element._label()
    while len(label) > length and label.count(".") > ("#" not in label):
        label = label.rpartition(".")[0]
    return excerpt(label, length)


def chain_pieces(nodes: Sequence[Node]) -> Iterator[Piece]:
    """Elements by their short labels, each the parent of the next. The middle of a long chain is counted."""
    left_out = len(nodes) - 3 if len(nodes) > 4 else 0
    for at, node in enumerate([nodes[0], *nodes[1 + left_out :]]):
        if at:
            yield "faint", f" › {left_out:,} more › " if at == 1 and left_out else " › "
        if not isinstance(node, Element) or node._is_root:
            yield from node_pieces(node)
            continue
        label = element_label(node, 36 if len(nodes) == 1 else 26)
        yield "tag", label[: len(node._name)]
        if names := label[len(node._name) :]:
            yield "name", names
        if repair := repair_of(node):
            yield from (("text", " "), ("mark", repair))


def kinds_of(nodes: Sequence[Node]) -> str:
    """What a run of siblings is made of, with those of one name counted."""
    kinds: dict[str, list[Node]] = {}
    for node in nodes:
        kinds.setdefault(node.node_name, []).append(node)
    said = []
    for name, alike in islice(kinds.items(), _MOST_KINDS):
        labels = {element_label(each, 24) for each in alike[:200] if isinstance(each, Element)}
        label = labels.pop() if len(labels) == 1 else excerpt(name.lstrip("#"), 24)
        said.append(f"{len(alike):,} × {label}" if len(alike) > 1 else label)
    return ", ".join(said + (["…"] if len(kinds) > _MOST_KINDS else []))


def token_pieces(token: Token) -> Iterator[Piece]:
    match token:
        case StartTag():
            yield from start_tag_pieces(token.name, token.attributes, "/>" if token.self_closing else ">")
        case EndTag():
            yield "tag", str(token)
        case Characters():
            yield "text", quoted(token.data)
        case CommentToken():
            yield "faint", f"<!--{excerpt(token.data, 80)}-->"
        case _:
            yield "faint", str(token)


def start_tag_pieces(name: str, attributes: Mapping[str, str], end: str = ">") -> Iterator[Piece]:
    if not attributes:
        yield "tag", f"<{excerpt(name)}{end}"
        return
    yield "tag", f"<{excerpt(name)}"
    for attribute, value in islice(attributes.items(), _MOST_ATTRIBUTES):
        yield "name", f" {excerpt(attribute, 30)}"
        if value:
            yield "value", f'="{excerpt(value, 48)}"'
    if len(attributes) > _MOST_ATTRIBUTES:
        yield "faint", f" +{len(attributes) - _MOST_ATTRIBUTES:,}"
    yield "tag", end


def quoted(text: str, length: int = 80) -> str:
    """Where text must be cut, indentation goes first, so that the words show."""
    if len(text) > length and (words := text.lstrip()) and len(text) - len(words) > 3:
        return f'"…{excerpt(words, length)}"'
    return f'"{excerpt(text, length)}"'


def plain(pieces: Iterable[Piece]) -> str:
    return "".join(f"({text})" if style == "mark" else text for style, text in pieces)
