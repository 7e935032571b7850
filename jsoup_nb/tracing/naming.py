"""What a node is called in a sentence."""

from typing import NamedTuple

from jsoup_nb.dom.document import Document, Fragment
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import CDataNode, Comment, DocumentType, Leaf, ProcessingInstruction
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.strings import excerpt


class NodeName(NamedTuple):
    article: str  # a tag needs none
    noun: str

    def __str__(self) -> str:
        return f"{self.article} {self.noun}" if self.article else self.noun


def name_of(node: Node, later_text: str = "") -> NodeName:
    """A log keeps a text as it was when made, so what was joined to it comes as `later_text`."""
    match node:
        case Document():
            return NodeName("the", "document")
        case ShadowRoot():
            return NodeName("the", "shadow root")
        case Fragment():
            return NodeName("the", "template's content" if node._number else "fragment")
        case Element():
            return NodeName("", f"<{excerpt(node._name)}>")
        case Comment():
            return NodeName("a", "comment")
        case ProcessingInstruction():
            return NodeName("", f"<?{excerpt(node.target)}?>")
        case DocumentType():
            return NodeName("", "<!DOCTYPE>")
        case CDataNode():
            return NodeName("a", "CDATA section")
    assert isinstance(node, Leaf)
    text = node.data + later_text
    return NodeName("the", f'text "{excerpt(text.strip() or text, 24)}"')
