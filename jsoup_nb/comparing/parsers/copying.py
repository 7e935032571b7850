"""Makes our nodes from another parser's tree, so that it can be shown, searched and compared as ours are."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from jsoup_nb.dom.building import add_text, give_content, new_element
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import CDataNode, Comment, DocumentType, ProcessingInstruction
from jsoup_nb.names import HTML

# In document order: the depth, the kind, and then its arguments. Those of an "element" are its name, its
# attributes and its namespace, which is None from a parser that knows of none.
Row = tuple[Any, ...]

_LEAVES = {"comment": Comment, "cdata": CDataNode, "instruction": ProcessingInstruction, "doctype": DocumentType}


def document_from(rows: Iterable[Row], base_uri: str) -> Document:
    """Adjacent texts are joined, and what a template holds becomes its content."""
    document = Document(base_uri)
    parents: list[tuple[Element, bool]] = [(document, False)]  # and whether each is within <svg> or <math>
    for (depth, kind), run in groupby(rows, lambda row: row[:2]):
        parent, is_foreign = parents[depth]
        if kind == "text":
            if text := "".join(row[2] for row in run):
                add_text(parent, text)
        elif kind == "element":
            for _, _, name, attributes, namespace in run:
                element = new_element(name, dict(attributes), namespace or HTML)
                element._attach(parent)
                foreign = namespace != HTML if namespace else is_foreign or name in ("svg", "math")
                if name == "template" and not foreign:
                    give_content(element)
                parents[depth + 1 :] = [(element.content or element, foreign and name != "foreignobject")]
        else:
            for row in run:
                _LEAVES[kind](*row[2:])._attach(parent)
    return document
