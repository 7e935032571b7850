"""The part of an Element that finds other nodes. As in jsoup, a search can match the element it starts from."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from jsoup_nb import css
from jsoup_nb.css.regexes import compile_regex
from jsoup_nb.css.texts import by_bisection
from jsoup_nb.dom.attributes import Attributed
from jsoup_nb.dom.caches.element_lists import ELEMENTS
from jsoup_nb.dom.elements import Elements, Nodes, no_match
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.searching import xpath
from jsoup_nb.dom.text.finding_text import ShownText
from jsoup_nb.exceptions import require_str

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

Regex = str | re.Pattern[str]


class Searchable(Attributed):
    __slots__ = ()

    def select(self, query: str) -> Elements:
        """The elements that match a CSS selector, in document order."""
        return Elements._of(css.select(cast("Element", self), query, ELEMENTS.of(self) if self._is_root else None))

    def select_first(self, query: str) -> Element | None:
        """The first element that matches a CSS selector, or None."""
        return next(css.select(cast("Element", self), query), None)

    def expect_first(self, query: str) -> Element:
        """Like `select_first`, but finding nothing raises `NoMatchError`."""
        found = self.select_first(query)
        if found is None:
            raise no_match(query, self)
        return found

    def select_nodes(self, query: str) -> list[Node]:
        """Nodes of any kind, for queries such as `p > ::comment`."""
        return Nodes(css.select_nodes(cast("Element", self), query))

    def select_first_node(self, query: str) -> Node | None:
        """The first node of any kind that matches a query such as `p > ::comment`, or None."""
        return next(css.select_nodes(cast("Element", self), query), None)

    def expect_first_node(self, query: str) -> Node:
        """Like `select_first_node`, but finding nothing raises `NoMatchError`."""
        found = self.select_first_node(query)
        if found is None:
            raise no_match(query, self)
        return found

    def select_xpath(self, expression: str) -> Any:
        """What an XPath 1.0 expression gives: Elements, a list of other nodes or attribute values, or a value.

        On a document, a relative path starts at the root element. In a fragment, write `p` or `//p`, not `/p`.
        """
        found = xpath.evaluate(cast("Element", self), expression)
        if not isinstance(found, list) or any(isinstance(each, str) for each in found):
            return found
        return Elements._of(found) if all(each._is_element for each in found) else Nodes(found)

    def find_text(self, text: str) -> Elements:
        """The smallest elements that show `text`, which may run across tags. Hidden text is passed over.

        Case, the amount of white space, and the style of quotes and dashes do not matter.
        """
        return Elements._of(ShownText(cast("Element", self)).find(text))

    def is_(self, query: str) -> bool:
        """Whether this element matches a CSS selector."""
        return css.matcher(query)(cast("Element", self))

    def closest(self, query: str) -> Element | None:
        """This element if it matches, or else its nearest ancestor that does."""
        matches = css.matcher(query)
        element = cast("Element | None", self)
        while element is not None and not element._is_root:
            if matches(element):
                return element
            element = element._parent
        return None

    # jsoup's finders take plain values, so nothing needs escaping. Tags, classes and values ignore case.

    def get_element_by_id(self, id: str) -> Element | None:
        """The first element, here or below, with exactly this `id`; None if there is none."""
        return next((element for element in self._elements() if element._attributes.get("id") == id), None)

    def get_all_elements(self) -> Elements:
        """Every element here or below, in document order. A Document or Fragment does not list itself."""
        return Elements._of(self._elements())

    def get_elements_by_tag(self, name: str) -> Elements:
        """The elements, here or below, with this tag name, ignoring case."""
        name = require_str(name, "A tag name").strip().lower()
        return self._where(lambda element: element._name.lower() == name)

    def get_elements_by_class(self, name: str) -> Elements:
        """The elements, here or below, that have `name` among their classes, ignoring case."""
        return self._where(lambda element: element.has_class(name))

    def get_elements_by_attribute(self, name: str) -> Elements:
        """The elements, here or below, that have this attribute, whatever its value."""
        return self._where(lambda element: element.has_attr(name))

    def get_elements_by_attribute_starting(self, prefix: str) -> Elements:
        """The elements, here or below, with an attribute whose name begins with `prefix`, such as "data-"."""
        prefix = prefix.lower()
        return self._where(lambda element: any(name.lower().startswith(prefix) for name in element._attributes))

    def get_elements_by_attribute_value(self, name: str, value: str) -> Elements:
        """The elements, here or below, whose attribute `name` equals `value`, ignoring case."""
        return self._by_value(name, lambda found: found.lower() == value.lower())

    def get_elements_by_attribute_value_not(self, name: str, value: str) -> Elements:
        """The elements, here or below, whose attribute `name` is not `value`, ignoring case.

        An attribute that is missing counts as "".
        """
        return self._where(lambda element: element.attr(name).lower() != value.lower())

    def get_elements_by_attribute_value_starting(self, name: str, prefix: str) -> Elements:
        """The elements, here or below, whose attribute `name` begins with `prefix`, ignoring case."""
        return self._by_value(name, lambda found: found.lower().startswith(prefix.lower()))

    def get_elements_by_attribute_value_ending(self, name: str, suffix: str) -> Elements:
        """The elements, here or below, whose attribute `name` ends with `suffix`, ignoring case."""
        return self._by_value(name, lambda found: found.lower().endswith(suffix.lower()))

    def get_elements_by_attribute_value_containing(self, name: str, part: str) -> Elements:
        """The elements, here or below, whose attribute `name` contains `part`, ignoring case."""
        return self._by_value(name, lambda found: part.lower() in found.lower())

    def get_elements_by_attribute_value_matching(self, name: str, regex: Regex) -> Elements:
        """The elements, here or below, whose attribute `name` has a match for `regex` anywhere in it."""
        return self._by_value(name, _compiled(regex).search)

    def get_elements_by_index_less_than(self, index: int) -> Elements:
        """The elements whose `element_sibling_index` is below `index`, as the selector `:lt()` finds them."""
        return self.select(f":lt({index:d})")

    def get_elements_by_index_greater_than(self, index: int) -> Elements:
        """The elements whose `element_sibling_index` is above `index`, as the selector `:gt()` finds them."""
        return self.select(f":gt({index:d})")

    def get_elements_by_index_equals(self, index: int) -> Elements:
        """The elements whose `element_sibling_index` is `index`, as the selector `:eq()` finds them."""
        return self.select(f":eq({index:d})")

    def get_elements_containing_text(self, text: str) -> Elements:
        """The elements, here or below, whose `text`, their children's included, contains this, ignoring case."""
        contains: Callable[[Any], bool] = by_bisection(lambda element: text.lower() in element.text.lower())
        return self._where(contains)

    def get_elements_containing_own_text(self, text: str) -> Elements:
        """The elements, here or below, whose `own_text` contains `text`, ignoring case."""
        return self._where(lambda element: text.lower() in element.own_text.lower())

    def get_elements_matching_text(self, regex: Regex) -> Elements:
        """The elements, here or below, whose `text` has a match for `regex` anywhere in it."""
        pattern = _compiled(regex)
        return self._where(lambda element: pattern.search(element.text))

    def get_elements_matching_own_text(self, regex: Regex) -> Elements:
        """The elements, here or below, whose `own_text` has a match for `regex` anywhere in it."""
        pattern = _compiled(regex)
        return self._where(lambda element: pattern.search(element.own_text))

    def _where(self, test: Callable[[Element], object]) -> Elements:
        return Elements._of(filter(test, self._elements()))

    def _by_value(self, name: str, test: Callable[[str], object]) -> Elements:
        return self._where(lambda element: (value := element._read(name)) is not None and test(value))


def _compiled(regex: Regex) -> re.Pattern[str]:
    if isinstance(regex, re.Pattern):
        return regex
    return compile_regex(require_str(regex, "A regular expression"), regex, 0)
