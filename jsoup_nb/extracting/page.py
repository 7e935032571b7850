"""What the search for a query asks about a page again and again, worked out once."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from jsoup_nb.css import escape_identifier, escape_tag_name
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.text.finding_text import ShownText
from jsoup_nb.extracting.names import is_generated, is_meaningful, is_passing

HEADING = "th:contains"
_NAMING_ATTRIBUTES = ("itemprop", "data-testid", "data-test", "role", "rel", "type", "property", "scope")
_TELLING_ATTRIBUTES = ("class", "id", "href", "title", "name", "colspan", "style")
_WORD = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_PLAIN_WORDS = re.compile(r"\w{1,20}(?:[ /-]\w{1,20}){0,2}")


def tag_of(element: Element) -> str:
    return escape_tag_name(element._name.lower())


class PageIndex:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.elements = list(root.get_all_elements())
        self.order = {element: number for number, element in enumerate(self.elements)}
        self.ends = list(range(1, len(self.elements) + 1))  # each one's descendants are numbered below this
        self.by_tag: defaultdict[str, list[Element]] = defaultdict(list)
        for number, element in enumerate(self.elements):
            self.by_tag[element._name.lower()].append(element)
            back = len(self.elements) - 1 - number
            if (above := self.order.get(cast(Element, self.elements[back]._parent))) is not None:
                self.ends[above] = max(self.ends[above], self.ends[back])
        self._marks: dict[Element, frozenset[str]] = {}
        self._kinds: dict[str, frozenset[str]] = {}
        self._places: dict[Element, tuple[int, int, bool]] = {}

    @cached_property
    def text(self) -> ShownText:
        return ShownText(self.root)

    @cached_property
    def _bearers(self) -> dict[str, list[Element]]:
        found = defaultdict(list, {escape_tag_name(tag): each for tag, each in self.by_tag.items()})
        for element in self.elements:
            for mark in self.marks(element) if element._attributes else ():
                found[mark].append(element)
        return found

    def bearers_of(self, mark: str) -> list[Element]:
        """The elements that a tag or a mark matches. Those beside a heading are looked for when first asked for."""
        if mark.startswith(HEADING) and mark not in self._bearers:
            self._bearers[mark] = list(self.root.select(mark))
        return self._bearers.get(mark, [])

    def parent(self, element: Element | None) -> Element | None:
        """None above the root, where a query does not look."""
        return element._parent if element is not None and element._parent in self.order else None

    def lineage(self, element: Element | None, most: int = -1) -> list[Element]:
        """The element and its ancestors, nearest first."""
        line: list[Element] = []
        while element is not None and len(line) != most:
            line.append(element)
            element = self.parent(element)
        return line

    def first_in(self, element: Element, most: int) -> list[Element]:
        """The element and its first descendants."""
        start = self.order[element]
        return self.elements[start : min(start + most, self.ends[start])]

    def holds(self, outer: Element, inner: Element) -> bool:
        return self.order[outer] <= self.order[inner] < self.ends[self.order[outer]]

    def common_ancestor(self, elements: Sequence[Element]) -> Element | None:
        first, last = min(elements, key=self.order.__getitem__), max(elements, key=self.order.__getitem__)
        return next((above for above in self.lineage(first) if self.holds(above, last)), None)

    def kind(self, element: Element) -> frozenset[str]:
        """The classes that its look-alikes would have too."""
        written = element._attributes.get("class", "")
        if written not in self._kinds:
            lasting = [name for name in element.class_names if not is_passing(name)]
            if not any(map(is_meaningful, lasting)):  # then `css-1x9k2` or `col-4` is all there is to go by
                lasting += [name for name in element.class_names if self._is_shared_style(name)]
            else:
                lasting = [name for name in lasting if not is_generated(name)]
            self._kinds[written] = frozenset(name.lower() for name in lasting)
        return self._kinds[written]

    def _is_shared_style(self, name: str) -> bool:
        return (is_generated(name) or name.startswith("col-")) and self._class_counts[name] > 1

    @cached_property
    def _class_counts(self) -> Counter[str]:
        return Counter(name for each in self.elements for name in each._attributes.get("class", "").split())

    def marks(self, element: Element) -> frozenset[str]:
        """The simple selectors that match it, other than its tag and its position."""
        if element not in self._marks:
            attributes = element._attributes
            marks = [f".{escape_identifier(name)}" for name in element.class_names] if "class" in attributes else []
            for name, value in attributes.items():
                if name in _TELLING_ATTRIBUTES:
                    marks.append(f"[{name}]")
                if name == "id" and value:
                    marks.append(f"#{escape_identifier(value)}")
                elif name in _NAMING_ATTRIBUTES and _WORD.fullmatch(value):
                    marks.append(f"[{name}={value}]")
            self._marks[element] = frozenset(marks + ([":root"] if element is self.root else []))
        return self._marks[element]

    def heading_mark(self, cell: Element) -> str:
        """A selector for the cells that stand beside the same row heading as this one, if it has such a heading."""
        heading = cell.previous_element_sibling if cell._name == "td" else None
        words = _PLAIN_WORDS.search(heading.text) if heading is not None and heading._name == "th" else None
        return f"{HEADING}({words[0]}) + td" if words else ""

    def place(self, element: Element) -> tuple[int, int, bool]:
        """Its number among its siblings and among those with its tag, from 1, and whether it is the last."""
        if element not in self._places:
            siblings = element._parent.children if element._parent else [element]
            counts: Counter[str] = Counter()
            for number, sibling in enumerate(siblings, 1):
                counts[sibling._name] += 1
                self._places[sibling] = number, counts[sibling._name], number == len(siblings)
        return self._places[element]

    def positions(self, element: Element) -> tuple[str, ...]:
        if self.parent(element) is None:
            return ()
        number, of_type, is_last = self.place(element)
        return (
            ":first-child" if number == 1 else f":nth-child({number})",
            ":first-of-type" if of_type == 1 else f":nth-of-type({of_type})",
            ":nth-child(odd)" if number % 2 else ":nth-child(even)",
            *([":last-child"] if is_last else []),
        )
