"""Makes two trees that can be compared: the guess, and the real one less all that does not count."""

from collections.abc import Iterable, Iterator
from functools import partial

from jsoup_nb.comparing.differences.changes import Difference
from jsoup_nb.dom.building import new_element
from jsoup_nb.dom.document import Document, Fragment, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Comment, DocumentType, ProcessingInstruction, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import WHITESPACE, ascii_lower, squeezed
from jsoup_nb.teaching.exercises.lines import AnswerLine, Kind, loosely, spelled_out, with_texts_joined

_SKELETON = ("html", "head", "body", "frameset")
_KINDS: dict[str, Kind] = {"#text": "text", "#data": "text", "#comment": "comment"}


class Trees:
    """The nodes of `real` are copies; `originals` leads back to those of the parse."""

    def __init__(self, guess: list[AnswerLine], document: Root) -> None:
        guess = with_texts_joined(guess)
        tops = [line.data for line in guess if line.kind == "element" and not line.depth]
        is_whole = isinstance(document, Document) and any(name in _SKELETON for name in tops)
        shown = _nodes_to_compare(document, tops if is_whole else None)
        if is_whole and "html" not in tops and shown[0].node_name != "body":
            shown = next(node for node in shown if isinstance(node, Element)).child_nodes
        self.needs_skeleton = not is_whole and any(node.node_name == "html" for node in shown)
        if not any(line.kind == "doctype" for line in guess):
            shown = [node for node in shown if not isinstance(node, DocumentType)]
        elif isinstance(document, Document) and document.document_type not in (None, *shown):
            shown = [node for node in document.child_nodes if isinstance(node, DocumentType)] + shown
        pairs = list(_lines_of(shown))
        if is_whole:
            named = {line.data for line in guess if line.kind == "element"}
            pairs = [(line, node) for line, node in pairs if line.data in named or not _is_empty_part(node)]
        real = [line for line, _ in pairs]
        self.real, copies = _built(_respelled(real, real, document.source))
        self.originals = {copy: node for copy, (_, node) in zip(copies, pairs, strict=True)}
        for copy, node in self.originals.items():
            copy._origin = node._origin
            if isinstance(copy, Element) and isinstance(node, Element):
                copy._namespace = node._namespace
        self.guess, _ = _built(_respelled(guess, real, document.source))

    def difference(self, needs_attributes: bool = False) -> Difference:
        """Otherwise attributes count only where the guess has some, so the nodes are first paired without any."""
        if needs_attributes:
            return self._compared()
        guessed, real = (
            {
                node: node._attributes
                for node, _ in top._everything()
                if isinstance(node, Element) and node._attributes
            }
            for top in (self.guess, self.real)
        )
        for element in (*guessed, *real):
            element._attributes = {}
        difference = self._compared()
        if guessed:
            left, right = difference._a, difference._b
            counted = {
                right.nodes[j]
                for node, j in zip(left.nodes, left.partners, strict=True)
                if j > 0 and node in guessed
            }
            written = {(node._name, *sorted(attributes.items())) for node, attributes in guessed.items()}
            for element, attributes in guessed.items():
                element._attributes = attributes
            for element, attributes in real.items():
                if element in counted or (difference and (element._name, *sorted(attributes.items())) in written):
                    element._attributes = attributes
            difference = self._compared()
        for element, attributes in real.items():  # they are still shown
            element._attributes = attributes
        return difference

    def _compared(self) -> Difference:
        return Difference(self.guess, self.real, ignore_whitespace=True, namespaces=False)


def _nodes_to_compare(document: Root, tops: list[str] | None) -> list[Node]:
    """While the head is empty, a guess may be of the body alone, or of what is in it."""
    if isinstance(document, Document) and document.head and document.body and document.body.node_name == "body":
        is_empty = not any(_lines_of(document.head.child_nodes))
        if is_empty and tops in (None, ["body"]):
            return [document.body] if tops else document.body.child_nodes
    return document.child_nodes


def _is_empty_part(node: Node) -> bool:
    """A head or a body with nothing in it, which a guess may leave out."""
    is_part = node.node_name in ("head", "body") and node._parent is not None and node._parent._name == "html"
    return is_part and not any(_lines_of(node.child_nodes))


def _lines_of(tops: Iterable[Node]) -> Iterator[tuple[AnswerLine, Node]]:
    """A template's content is taken for its children. Blank text is left out."""
    for top in tops:
        depths = [0]
        previous = None
        for node, level in top._everything():
            depth = depths[level]
            depths[level + 1 :] = [depth + (not node._is_root)]
            line = _line_of(node, depth)
            if line is None:
                continue
            if previous and previous.kind == line.kind == "text" and previous.depth == depth:
                previous.data += line.data
            else:
                previous = line
                yield line, node


def _line_of(node: Node, depth: int) -> AnswerLine | None:
    if isinstance(node, Element):
        return None if node._is_root else AnswerLine(depth, "element", node._name, dict(node._attributes))
    if isinstance(node, DocumentType):
        return AnswerLine(depth, "doctype", node.name)
    if isinstance(node, ProcessingInstruction):
        return AnswerLine(depth, "instruction", f"{node.target} {node.data}")
    kind = _KINDS[node.node_name]
    return None if kind == "text" and not squeezed(node.node_value) else AnswerLine(depth, kind, node.node_value)


def _respelled(lines: list[AnswerLine], like: list[AnswerLine], source: str) -> Iterator[AnswerLine]:
    """Names and texts that differ from the real ones only in how they were typed get the real spelling."""
    names = {
        ascii_lower(name): name for line in like if line.kind == "element" for name in (line.data, *line.attributes)
    }
    texts = [line.data.strip(WHITESPACE) for line in reversed(like) if line.kind != "element"]
    exact, loose = ({key(text): text for text in texts} for key in (squeezed, loosely))
    values = {value for line in like for value in line.attributes.values()}
    doctype = next((line.data for line in like if line.kind == "doctype"), "html")
    for line in lines:
        meant = str if line.is_literal else partial(spelled_out, source=source)
        if line.kind == "doctype":
            yield AnswerLine(line.depth, "doctype", line.data or doctype)
        elif line.kind == "element":
            attributes = {
                names.get(ascii_lower(name), name): value if value in values else meant(value)
                for name, value in line.attributes.items()
            }
            yield AnswerLine(line.depth, "element", names.get(ascii_lower(line.data), line.data), attributes)
        else:
            text = exact.get(squeezed(line.data)) or loose.get(loosely(line.data) or line.data)
            spelled = meant(line.data)
            text = text or loose.get(loosely(spelled) or spelled)
            yield AnswerLine(line.depth, line.kind, text or spelled.strip(WHITESPACE))


def _built(lines: Iterable[AnswerLine]) -> tuple[Root, list[Node]]:
    top = Fragment._blank()
    nodes: list[Node] = []
    parents: list[Element] = [top]
    for line in lines:
        nodes.append(node := _node(line))
        node._attach(parents[line.depth])
        if isinstance(node, Element):
            parents[line.depth + 1 :] = [node]
    return top, nodes


def _node(line: AnswerLine) -> Node:
    if line.kind == "element":
        return new_element(line.data, line.attributes)
    if line.kind == "instruction":
        return ProcessingInstruction(*line.data.split(maxsplit=1) or [""])
    leaves = {"text": TextNode, "comment": Comment, "doctype": DocumentType}
    node: Node = leaves[line.kind](line.data)
    return node
