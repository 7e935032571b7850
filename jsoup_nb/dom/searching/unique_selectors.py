"""A selector that finds one element and no other."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from jsoup_nb.css import escape_identifier, escape_tag_name
from jsoup_nb.dom.caches.memo import Memo

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node


def _count_names(top: Node) -> Counter[str]:
    """How often each tag name, and each `#id`, occurs."""
    counts: Counter[str] = Counter()
    for element in top._elements():
        counts[element._name.lower()] += 1
        if identity := element._attributes.get("id"):
            counts[f"#{identity}"] += 1
    return counts


NAME_COUNTS = Memo(_count_names)


def selector_for(element: Element) -> str:
    if element._is_root:
        return ""
    counts = NAME_COUNTS.of(element.root)
    steps = []
    while True:
        identity, parent = element._attributes.get("id"), element._parent
        if identity and counts[f"#{identity}"] == 1:
            steps.append(f"#{escape_identifier(identity)}")
            break
        if parent is None or parent._is_root:
            steps.append(_top_step(element, is_unique=counts[element._name.lower()] == 1))
            break
        steps.append(_step(element, parent))
        element = parent
    return " > ".join(reversed(steps))


def _top_step(element: Element, is_unique: bool) -> str:
    name = escape_tag_name(element._name)
    if is_unique:
        return name
    if element._parent is None or (element._parent.node_name == "#document" and not element.sibling_elements):
        return f"{name}:root"
    return f"> {name}:eq({element.element_sibling_index})"


def _step(element: Element, parent: Element) -> str:
    name, classes = element._name.lower(), element.class_names
    step = escape_tag_name(element._name) + "".join(f".{escape_identifier(each)}" for each in classes)
    for sibling in parent._child_elements():
        if sibling is not element and sibling._name.lower() == name and all(map(sibling.has_class, classes)):
            return f"{step}:nth-child({element.element_sibling_index + 1})"
    return step
