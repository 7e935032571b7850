"""Answers other libraries' names, such as BeautifulSoup's `find_all`, with an error that gives ours.

Each name is a descriptor. A `__getattr__` would be shorter, but Python then stops speeding up every other
attribute of the class, and a type checker accepts any name.
"""

from collections.abc import Mapping
from typing import Any

from jsoup_nb.exceptions import JsoupError

# Our spelling, and the names for it in BeautifulSoup, lxml, parsel, selectolax, jsoup and the browser's DOM.
NODE = {
    "node_name": "name nodeName",
    "parent": "getparent parentNode parentElement",
    "child_nodes": "contents childNodes",
    "next_sibling": "nextSibling",
    "previous_sibling": "previousSibling",
    "next_element_sibling": "find_next_sibling getnext nextElementSibling",
    "previous_element_sibling": "find_previous_sibling getprevious previousElementSibling",
    "node_value": "string get_text textContent",
    "outer_html": "outerHTML outerHtml",
    "pretty()": "prettify",
    "source_range": "sourceline sourcepos",
    "remove()": "extract decompose drop_tree",
    "before(content)": "insert_before",
    "after(content)": "insert_after",
}
_BOTH = {
    "select(query)": "find_all findAll css cssselect querySelectorAll",
    "select_first(query)": "find select_one css_first querySelector selectFirst",
    "text": "get_text getText string text_content textContent",
    "inner_text": "innerText",
    "html": "decode_contents inner_html innerHTML",
}
ELEMENT = _BOTH | {
    "select_xpath(expression)": "xpath findall",
    "get_element_by_id(id)": "getElementById",
    "get_elements_by_tag(name)": "getElementsByTag getElementsByTagName",
    "get_elements_by_class(name)": "getElementsByClass getElementsByClassName",
    "closest(query)": "find_parent",
    "is_(query)": "matches",
    "parents": "find_parents",
    "children": "findChildren getchildren",
    "next_element_siblings": "find_next_siblings",
    "previous_element_siblings": "find_previous_siblings",
    'select_nodes("::node")': "descendants",
    'select_nodes("::text")': "strings stripped_strings itertext",
    "tag_name": "name tagName",
    "attributes": "attrs attrib",
    "attr(name)": "get get_attribute getAttribute",
    "attr(name, value)": "setAttribute",
    "abs_url(name)": "absUrl",
    "class_names": "classes classList",
    "append(content)": "extend appendChild",
    "insert_children(index, content)": "insert",
    "empty()": "clear",
}
ELEMENTS = _BOTH | {
    "each_text or .each_attr(name)": "getall extract",
    "text or .attr(name)": "extract_first",
    "each_attr(name) or .first.attributes": "attrs attrib attributes",
    "first.select_xpath(expression), or a loop": "xpath select_xpath",
    "size": "length",
    "outer_html": "outerHTML outerHtml",
    "pretty()": "prettify",
    "remove()": "decompose",
}


class SpellingError(JsoupError, AttributeError):
    """The name is another library's."""


class OtherSpelling:
    """A subclass that has a `__dict__` may still use the name for an attribute of its own."""

    def __init__(self, name: str, ours: str) -> None:
        self._name = name
        self.__doc__ = f"In jsoup_nb, use .{ours}"

    def __get__(self, instance: object, owner: type) -> Any:
        own = getattr(instance, "__dict__", {})
        if self._name not in own:
            raise self._error(owner)
        return own[self._name]

    def __set__(self, instance: object, value: object) -> None:
        if not hasattr(instance, "__dict__"):
            raise self._error(type(instance))
        vars(instance)[self._name] = value

    def __delete__(self, instance: object) -> None:
        self.__get__(instance, type(instance))
        del vars(instance)[self._name]

    def _error(self, owner: type) -> SpellingError:
        # With no name, Python adds no guess of its own.
        return SpellingError(f"{owner.__name__} has no attribute {self._name!r}. {self.__doc__}", name=None)


def add_spellings(kind: type, spellings: Mapping[str, str]) -> None:
    for ours, theirs in spellings.items():
        for name in theirs.split():
            if not hasattr(kind, name):
                setattr(kind, name, OtherSpelling(name, ours))
    kind.__dir__ = _real_names  # type: ignore[method-assign, assignment]


def _real_names(self: object) -> list[str]:
    """So that completion does not offer the others."""
    own = getattr(self, "__dict__", {})
    found = {name: value for kind in reversed(type(self).__mro__) for name, value in vars(kind).items()}
    return [name for name, value in (found | own).items() if not isinstance(value, OtherSpelling)]
