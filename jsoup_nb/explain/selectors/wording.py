"""How selectors and nodes are named in a reason."""

from collections.abc import Iterable

from jsoup_nb.css import escape_identifier, escape_tag_name
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.provenance.wording import Place
from jsoup_nb.explain.selectors.tree import SearchedTree
from jsoup_nb.strings import excerpt
from jsoup_nb.tracing.naming import name_of

# It stands on both sides of a selector in a sentence. Users' text cannot hold one once it is made visible.
CODE = "\0"


def code(selector: str) -> str:
    return f"{CODE}{excerpt(selector, 100)}{CODE}"


def described(node: Node) -> str:
    """`the <p> at 3:1`, with no need of a trace."""
    name = name_of(node).noun
    if node._is_root:
        return f"the {name}"
    if node._origin in ("implied", "reopened", "cloned"):
        return f"the {node._origin} {name}"
    return f"the {name} at {node.source_range.start}" if node.source_range else f"the {name}"


def places_of(nodes: Iterable[Node], label: str, tree: SearchedTree) -> list[Place]:
    return [Place(node.source_range, label) for node in nodes if tree.parsed(node) and node.source_range]


def short_selector(element: Node) -> str:
    assert isinstance(element, Element)
    if identity := element._attributes.get("id"):
        return f"#{escape_identifier(identity)}"
    return escape_tag_name(element._name) + "".join(
        f".{escape_identifier(name)}" for name in element.class_names[:1]
    )
