"""Elements."""

from __future__ import annotations

from collections.abc import MutableMapping
from typing import ClassVar, Self

from jsoup_nb.dom.escaping import escape_attribute
from jsoup_nb.dom.node import Node, serialise
from jsoup_nb.dom.tag import Tag
from jsoup_nb.names import HTML, KEY_PREFIXES, NAMESPACED_ATTRIBUTES, VOID_ELEMENTS
from jsoup_nb.strings import excerpt


class Element(Node):
    """`element["href"]` reads an attribute, and `"href" in element` tests for it."""

    __slots__ = ("_attributes", "_content", "_first", "_last", "_name", "_namespace")
    _VALUES: ClassVar[tuple[str, ...]] = ("_name", "_namespace", "_attributes")
    __iter__ = None  # or Python would iterate by calling __getitem__ with numbers

    _name: str
    _namespace: str
    _attributes: dict[str, str]

    @classmethod
    def _blank(cls) -> Self:
        element = super()._blank()
        element._first = element._last = element._content = None
        return element

    @property
    def node_name(self) -> str:
        return self._name

    @property
    def tag_name(self) -> str:
        return self._name

    @property
    def tag(self) -> Tag:
        return Tag(self._name, self._namespace)

    @property
    def attributes(self) -> MutableMapping[str, str]:
        return self._attributes

    def attr(self, name: str) -> str:
        """The attribute's value, or "" if there is none."""
        return self._attributes.get(name, "")

    def __getitem__(self, name: str) -> str:
        return self._attributes[name]

    def __contains__(self, name: object) -> bool:
        return name in self._attributes

    @property
    def children(self) -> list[Element]:
        return [child for child in self.child_nodes if isinstance(child, Element)]

    @property
    def content(self) -> Element | None:
        """What is written inside a `<template>`, as a Fragment. None for any other element."""
        return self._content

    @property
    def html(self) -> str:
        """The children as markup, written as a browser's `innerHTML` is."""
        return "" if self._closing() is None else serialise((self._content or self).child_nodes)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._label()}>"

    def _label(self) -> str:
        """A short form such as `div#main.wide`."""
        identity = self._attributes.get("id")
        classes = self._attributes.get("class", "")[:200].split()
        return excerpt(".".join([f"{self._name}#{identity}" if identity else self._name, *classes]), 60)

    def _set_content(self, content: Element) -> None:
        self._content = content
        content._host = self  # type: ignore[attr-defined]

    def _opening(self) -> str:
        if not self._attributes:
            return f"<{self._name}>"
        written = "".join([f' {name}="{escape_attribute(value)}"' for name, value in self._attributes.items()])
        return f"<{self._name}{written}>"

    def _closing(self) -> str | None:
        return None if self._name in VOID_ELEMENTS and self._namespace == HTML else f"</{self._name}>"

    def _dump_lines(self) -> list[str]:
        foreign = self._namespace != HTML
        attributes = {
            _with_namespace(name) if foreign and name in NAMESPACED_ATTRIBUTES else name: value
            for name, value in self._attributes.items()
        }
        in_order = sorted(attributes, key=lambda name: name.encode("utf-16-be", "surrogatepass"))
        return [
            f"<{KEY_PREFIXES.get(self._namespace, '')}{self._name}>",
            *(f'  {name}="{attributes[name]}"' for name in in_order),
        ]


def _with_namespace(name: str) -> str:
    return "xmlns xmlns" if name == "xmlns" else name.replace(":", " ")
