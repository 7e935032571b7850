"""What the search for a query asks about a page again and again, worked out once."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from jsoup_nb import css
from jsoup_nb.css import escape_identifier, escape_tag_name
from jsoup_nb.css.columns import CellColumns
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.text.finding_text import ShownText
from jsoup_nb.names import names

HEADINGS = names("h1 h2 h3 h4 h5 h6")
LEADERS = HEADINGS | {"dt"}  # they introduce what follows them
BESIDE_HEADING = "th:contains"

_NAMING_ATTRIBUTES = ("itemprop", "data-testid", "data-test")
_SORTING_ATTRIBUTES = (*_NAMING_ATTRIBUTES, "role", "rel", "type", "property", "scope")
_TELLING_ATTRIBUTES = ("class", "id", "href", "title", "name", "colspan", "style")
_WORD = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_PLAIN_WORDS = re.compile(r"\w{1,20}(?:[ /-]\w{1,20}){0,2}")


def tag_of(element: Element) -> str:
    return escape_tag_name(element._name.lower())


class PageIndex:
    """The elements in some roots, each of which a query would be run on: a page, or the items of a list."""

    def __init__(self, roots: Sequence[Element], *, by_column: bool = False) -> None:
        """`by_column`: a cell's position is its column, which a span before it does not change."""
        self.by_column, self.columns = by_column, CellColumns()
        self.column = self.columns.of
        self.root, self.roots = roots[0], dict.fromkeys(roots)
        self.order: dict[Element, int] = {}
        for root in roots:
            for element in root.get_all_elements() if root not in self.order else ():
                self.order.setdefault(element, len(self.order))
        self.elements = list(self.order)
        self.ends = list(range(1, len(self.elements) + 1))  # each one's descendants are numbered below this
        for number in reversed(range(len(self.elements))):
            if (above := self.order.get(cast(Element, self.elements[number]._parent))) is not None:
                self.ends[above] = max(self.ends[above], self.ends[number])
        self._marks: dict[Element, frozenset[str]] = {}
        self._found: dict[str, list[Element]] = {}
        self._stripes: dict[Element | None, frozenset[str]] = {}
        self._places: dict[Element, tuple[int, int, bool]] = {}

    @cached_property
    def text(self) -> ShownText:
        return ShownText(self.root)

    @cached_property
    def _bearers(self) -> dict[str, list[Element]]:
        by_name, found = defaultdict(list), defaultdict(list)
        for element in self.elements:
            by_name[element._name.lower()].append(element)
            for mark in self.marks(element) if element._attributes else ():
                found[mark].append(element)
        return found | {escape_tag_name(name): each for name, each in by_name.items()}

    def bearers_of(self, mark: str) -> list[Element]:
        """The elements that a tag or a mark matches."""
        return (
            self.select(mark)
            if mark.startswith(BESIDE_HEADING) or mark.endswith('"]')
            else self._bearers.get(mark, [])
        )

    def select(self, query: str) -> list[Element]:
        """A root inside another is searched as a part of that one."""
        if query not in self._found:
            found = self._found[query] = []
            reached = 0
            for root in self.roots:
                if (start := self.order.get(root, 0)) >= reached:  # a document has no number
                    reached = self.ends[start]
                    found += css.select(root, query)
        return self._found[query]

    def in_order(self, elements: set[Element]) -> list[Element]:
        return sorted(elements, key=self.order.__getitem__)

    def parent(self, element: Element | None) -> Element | None:
        """None above a root, where a query does not look."""
        return (
            None
            if element is None or element in self.roots or element._parent not in self.order
            else element._parent
        )

    def lineage(self, element: Element | None, most: int = -1) -> list[Element]:
        """The element and its ancestors, nearest first."""
        line: list[Element] = []
        while element is not None and len(line) != most:
            line.append(element)
            element = self.parent(element)
        return line

    def first_in(self, element: Element, most: int) -> list[Element]:
        """Its first descendants."""
        start = self.order[element]
        return self.elements[start + 1 : min(start + 1 + most, self.ends[start])]

    def holds(self, outer: Element, inner: Element) -> bool:
        return self.order[outer] <= self.order[inner] < self.ends[self.order[outer]]

    def overlap(self, one: Element, other: Element) -> bool:
        return self.holds(one, other) or self.holds(other, one)

    def inside(self, mark: str, numbers: list[int]) -> bytearray:
        """For each of these elements, in document order: has it an ancestor with that mark?"""
        flags, reached = bytearray(len(numbers)), 0
        for bearer in self.bearers_of(mark):
            if (start := self.order[bearer]) >= reached:
                reached = self.ends[start]
                low, high = bisect_right(numbers, start), bisect_left(numbers, reached)
                flags[low:high] = b"\1" * (high - low)
        return flags

    def marks(self, element: Element) -> frozenset[str]:
        """The simple selectors that match it, other than its tag and its position."""
        if element not in self._marks:
            marks = [f".{escape_identifier(name)}" for name in element.class_names]
            for name, value in element._attributes.items():
                if name in _TELLING_ATTRIBUTES:
                    marks.append(f"[{name}]")
                if name == "id" and value:
                    marks.append(f"#{escape_identifier(value)}")
                elif name in _SORTING_ATTRIBUTES and _WORD.fullmatch(value):
                    marks.append(f"[{name}={value}]")
            self._marks[element] = frozenset(marks + ([":root"] if element in self.roots else []))
        return self._marks[element]

    def look(self, element: Element) -> frozenset[str]:
        """The marks that say what kind of thing it is: its classes, and attributes such as `itemprop`."""
        marks = self.marks(element) if element._attributes else ()
        return frozenset(each for each in marks if each[0] == "." or each[1:].startswith(_NAMING_ATTRIBUTES))

    def stripes(self, element: Element) -> frozenset[str]:
        """The classes that every other one of its siblings has, such as `odd`."""
        if (parent := element._parent) not in self._stripes:
            # The first may be a heading, and fewer than four others say too little.
            looks = [self.look(each) for each in parent.children[1:]] if parent else []
            halves = [(looks[::2], looks[1::2]), (looks[1::2], looks[::2])] if len(looks) > 3 else []
            found = (frozenset.intersection(*one).difference(*other) for one, other in halves)
            self._stripes[parent] = frozenset[str]().union(*found)
        return self._stripes[parent]

    def heading_mark(self, cell: Element) -> str:
        """A selector for the cells that stand beside the same row heading as this one, if it has such a heading."""
        heading = cell.previous_element_sibling if cell._name == "td" else None
        words = _PLAIN_WORDS.search(heading.text) if heading is not None and heading._name == "th" else None
        return f"{BESIDE_HEADING}({words[0]}) + td" if words else ""

    def place(self, element: Element) -> tuple[int, int, bool]:
        """Its number among its siblings and among those with its tag, from 1, and whether it is the last."""
        if element not in self._places:
            siblings = element._parent.children._items if element._parent else [element]
            counts: Counter[str] = Counter()
            for number, sibling in enumerate(siblings, 1):
                counts[sibling._name] += 1
                self._places[sibling] = number, counts[sibling._name], number == len(siblings)
        return self._places[element]

    def positions(self, element: Element) -> tuple[str, ...]:
        if element._parent not in self.order and len(self.roots) == 1:
            return ()
        if self.by_column and (column := self.column(element)):
            return (f":column({column})",)
        number, of_type, is_last = self.place(element)
        return (
            ":first-child" if number == 1 else f":nth-child({number})",
            ":first-of-type" if of_type == 1 else f":nth-of-type({of_type})",
            ":nth-child(odd)" if number % 2 else ":nth-child(even)",
            *([":last-child"] if is_last else []),
        )
