"""Tells what became of some source in the real tree."""

import re

from jsoup_nb.dom.leaves import Leaf
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.diagnosis.mistakes import Label
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.parser.tokens import EndOfFile, StartTag
from jsoup_nb.strings import WHITESPACE, counted, excerpt

_START_TAG = re.compile(r"<([a-zA-Z][-\w:]*)")
_TAG = re.compile(r"<[^<>]*>?")
_NO_CONTENT = re.compile(r"(?:\s|</[^<>]*>){0,500}+")
_DEEPEST_GAIN = 6


def node_name(node: Node) -> str:
    if node._is_root:
        return "the fragment" if node.node_name == "#fragment" else "the document"
    if isinstance(node, Leaf) and node.node_name != "#comment":
        return f'the text "{excerpt(node.data.strip(), 24)}"'
    return f"<{excerpt(node.node_name)}>" if node._is_element else "a comment"


def placed(page: Page, node: Node) -> str:
    if node._start < 0:
        return node_name(node) if node._is_root else f"an implied {node_name(node)}"
    return f"{node_name(node)} at {page.where(node._start)}"


def closer(page: Page, start: int) -> str:
    """What closed the element whose start tag is there."""
    token = page.observed.closers.get(start)
    if token is None or isinstance(token, EndOfFile):
        return "the end of the input"
    piece = page.piece_at(token._start)
    is_same = piece and str(piece).lower() == str(token)
    return f"{piece if is_same else token} at {page.where(token._start)}"


def closer_label(page: Page, start: int, text: str) -> Label | None:
    token = page.observed.closers.get(start)
    return None if token is None or isinstance(token, EndOfFile) else Label(token._start, token._end, text)


def stays_open(page: Page, element: Piece, meant_end: int) -> tuple[str, list[Label | None]]:
    """The effect of an element that does not end where it should, and the places that show it."""
    if element.start not in page.observed.nodes:
        return f"The parser drops this {element}.", []
    node, *copies = page.observed.nodes[element.start]
    labels = [closer_label(page, element.start, f"this closes the {element} instead")]
    effect = f"It stays open until {closer(page, element.start)}"
    gained = _gained(node, meant_end)
    if gained:
        effect += f", so {several(page, gained)} {'end' if len(gained) > 1 else 'ends'} up inside it"
        labels.append(Label(gained[0]._start, gained[0]._end, f"this ends up inside the {element}"))
    if copies:
        inside = [child for copy in copies for child in _children_from(copy, meant_end)]
        effect += f". The parser then carries it on in {f'{len(copies):,} copies' if copies[1:] else 'a copy'}"
        if inside:
            effect += f", around {several(page, inside)}"
            labels.append(Label(inside[0]._start, inside[0]._end, f"this gets a copy of the {element}"))
    real = page.observed.closers.get(element.start)
    robbed = page.piece_at(real._start) if real and real._start >= meant_end else None
    if robbed and robbed.kind == "end" and robbed.partner and robbed.name == element.name:
        effect += f". That end tag was meant for {page.placed(robbed.partner)}"
    elif not gained and not copies and real and _NO_CONTENT.fullmatch(page.text, meant_end, real._start):
        effect += "; nothing else ends up inside it"
    return effect + ".", labels


def _gained(node: Node, offset: int) -> list[Node]:
    """What came too late to belong in the node, which may be in a descendant that was left open with it."""
    gained: list[Node] = []
    for _ in range(_DEEPEST_GAIN):
        node = node._content or node
        gained = _children_from(node, offset) + gained
        earlier = [child for child in node.child_nodes if child._is_element and child._start < offset]
        if not earlier:
            break
        node = earlier[-1]
    return gained


def _children_from(parent: Node, offset: int) -> list[Node]:
    return [
        child
        for child in parent.child_nodes
        if child._start >= offset and (child._is_element or (child._is_text and child.node_value.strip(WHITESPACE)))
    ]


def several(page: Page, nodes: list[Node]) -> str:
    return placed(page, nodes[0]) + (f" and {counted(len(nodes) - 1, 'more node')}" if len(nodes) > 1 else "")


def swallowed(page: Page, start: int, end: int | None, as_what: str) -> str:
    """The effect of reading that source as part of something else."""
    if end is None or end <= start:
        return "Nothing after it is affected."
    extent = "The rest of the input" if end >= len(page.text) else f"All up to {page.where(end)}"
    source = page.text[start:end]
    tags = _START_TAG.findall(source)
    if tags:
        names = [f"<{excerpt(name.lower())}>" for name in tags[:3]]
        names[0] += f" at {page.where(start + next(_START_TAG.finditer(source)).start())}"
        names += [f"{len(tags) - 3:,} more"] * (len(tags) > 3)
        loss = f", so {listed(names)} {'are' if len(tags) > 1 else 'is'} not in the tree"
    elif words := _TAG.sub("", source).strip():
        loss = f', so the text "{excerpt(words, 24)}" is not shown'
    else:
        loss = f", so {excerpt(source.strip())} has no effect" if source.strip() else ""
    return f"{extent} is read as {as_what}{loss}."


def end_label(page: Page, end: int | None, text: str) -> Label | None:
    return Label(end - 1, end, text) if end and end < len(page.text) else None


def attributes_read(page: Page, tag_start: int, first: str) -> str:
    """How the parser read a tag's attributes, from the one of that name on."""
    token = page.observed.tokens.get(tag_start)
    if not isinstance(token, StartTag):
        return "The parser loses the whole tag." if token is None else "The parser ignores that part of the tag."
    pairs = list(token.attributes.items())
    pairs = pairs[next((at for at, (name, _) in enumerate(pairs) if name == first), 0) :]
    shown = [excerpt(name, 24) + (f'="{excerpt(value, 32)}"' if value else "") for name, value in pairs[:4]]
    shown += [f"{len(pairs) - 4:,} more"] * (len(pairs) > 4)
    if not pairs:
        return f"The parser reads the tag as {token}, with no attributes."
    return f"The parser gives {token} the attribute{'s' * (len(pairs) > 1)} {listed(shown)}."


def landing(page: Page, piece: Piece) -> str:
    """Where a start tag or a text really is, as in "ends up in <body> at 7:1"."""
    node = page.observed.node(piece.start)
    if piece.kind == "text" and node is None:
        return "is joined to the text before it"
    if node is None or node._parent is None:
        return "is dropped"
    return f"ends up in {placed(page, node._parent)}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
