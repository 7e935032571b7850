"""A selector that finds one element and no other."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from jsoup_nb.css import escape_identifier, escape_tag_name
from jsoup_nb.dom.caches.memo import Memo

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node


class _ChildIndex:
    """The child elements of one parent, indexed so that a step for each of them takes no search of the rest."""

    def __init__(self, parent: Element) -> None:
        self._places = {child: place for place, child in enumerate(parent._child_elements(), 1)}
        self._bearers: defaultdict[tuple[str, str], list[Element]] = defaultdict(list)
        for child in self._places:
            for key in _keys(child):
                self._bearers[key].append(child)

    def step_to(self, child: Element) -> str:
        step, classes = tag_and_classes(child), child.class_names
        fewest = min((self._bearers[key] for key in _keys(child)), key=len)
        has_twin = any(other is not child and all(map(other.has_class, classes)) for other in fewest)
        return f"{step}:nth-child({self._places[child]})" if has_twin else step


def tag_and_classes(element: Element) -> str:
    return escape_tag_name(element._name) + "".join(f".{escape_identifier(each)}" for each in element.class_names)


def _keys(element: Element) -> list[tuple[str, str]]:
    return [(element._name.lower(), each.lower()) for each in ("", *element.class_names)]


class SelectorSteps:
    def __init__(self, top: Node) -> None:
        self._siblings: dict[Element, _ChildIndex] = {}  # by parent, as they are needed
        self._counts: Counter[str] = Counter()  # of each tag name, and each `#id`
        for element in top._elements():
            self._counts[element._name.lower()] += 1
            if identity := element._attributes.get("id"):
                self._counts[f"#{identity}"] += 1

    def last_step(self, element: Element) -> tuple[str, Element | None]:
        """The end of the element's selector, and the parent whose selector goes before it, if one must."""
        identity, parent = element._attributes.get("id"), element._parent
        if identity and self._counts[f"#{identity}"] == 1:
            return f"#{escape_identifier(identity)}", None
        if parent is None or parent._is_root:
            return _top_step(element, is_unique=self._counts[element._name.lower()] == 1), None
        if parent not in self._siblings:
            self._siblings[parent] = _ChildIndex(parent)
        return self._siblings[parent].step_to(element), parent


SELECTOR_STEPS = Memo(SelectorSteps)


def selector_for(element: Element) -> str:
    if element._is_root:
        return ""
    known, steps = SELECTOR_STEPS.of(element.root), []
    above: Element | None = element
    while above is not None:
        step, above = known.last_step(above)
        steps.append(step)
    return " > ".join(reversed(steps))


def _top_step(element: Element, is_unique: bool) -> str:
    name = escape_tag_name(element._name)
    if is_unique:
        return name
    if element._parent is None or (element._parent.node_name == "#document" and not element.sibling_elements):
        return f"{name}:root"
    return f"> {name}:eq({element.element_sibling_index})"
