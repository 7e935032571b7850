"""Elements."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar, Self, cast

from jsoup_nb.dom import editing, form_controls, pickling
from jsoup_nb.dom.attributes import Value
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.leaves import DataNode, Leaf, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.searchable import Searchable
from jsoup_nb.dom.searching.unique_selectors import selector_for
from jsoup_nb.dom.serialising.escaping import escape_attribute
from jsoup_nb.dom.serialising.markup import serialise
from jsoup_nb.dom.tables import dataframes
from jsoup_nb.dom.tag import Tag
from jsoup_nb.dom.text.inner_text import inner_text_of
from jsoup_nb.dom.text.jsoup_rules import own_text_of, text_of, whole_text_of
from jsoup_nb.dom.text.rendering import style_of
from jsoup_nb.dom.text.value_text import value_text_of
from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.names import HTML, KEY_PREFIXES, NAMESPACED_ATTRIBUTES, VOID_ELEMENTS, names
from jsoup_nb.parser.tree.shadow_hosts import can_be_host
from jsoup_nb.strings import WHITESPACE, ascii_lower, excerpt

if TYPE_CHECKING:
    import pandas

    from jsoup_nb.dom.editing import Content
    from jsoup_nb.dom.shadow_root import ShadowRoot

DATA_ELEMENTS = names("script style iframe xmp noembed noframes")
_TAG_NAME = re.compile(f"(?:[a-zA-Z_:]|[^\0-\x7f])[^{WHITESPACE}\0/<>]*")


class Element(Searchable):
    """A node with a tag name, attributes and children. `Element("a", {"href": "/"})` makes a new one.

    `element["href"]` reads, sets or deletes an attribute, and `"href" in element` tests for it.
    """

    __slots__ = ("_content", "_first", "_last", "_self_closed", "_shadow")
    _VALUES: ClassVar[tuple[str, ...]] = ("_name", "_namespace", "_attributes", "_self_closed")
    _is_element = True

    _self_closed: bool  # written `<a/>` in XML

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        name = args[0] if args else kwargs.get("name")
        is_form = cls is Element and str(name).lower() == "form" and kwargs.get("namespace", HTML) == HTML
        return cast(Self, object.__new__(pickling.KINDS["FormElement"] if is_form else cls))

    def __init__(self, name: str, attributes: Mapping[str, Value] | None = None, *, namespace: str = HTML) -> None:
        if isinstance(attributes, str):  # jsoup's second argument is a base URI or a namespace
            raise InputTypeError(f"An Element's attributes are a mapping, not the str {excerpt(attributes)!r}.")
        self._clear()
        self._namespace = require_str(namespace, "A namespace")
        self.tag_name = name
        self.attributes.update(cast("Mapping[str, str]", attributes or {}))

    def _clear(self) -> None:
        super()._clear()
        self._first = self._last = self._content = self._shadow = None
        self._name, self._namespace, self._attributes, self._self_closed = "", HTML, {}, False

    @property
    def node_name(self) -> str:
        """The tag name, or a name such as `#document` for the top of a tree."""
        return self._name

    @property
    def tag_name(self) -> str:
        """The name, such as "div"; for HTML elements, in lower case. Assigning renames the element."""
        return self._name

    @tag_name.setter
    def tag_name(self, name: str) -> None:
        if self._is_root or not _TAG_NAME.fullmatch(require_str(name, "A tag name")):
            raise InputError(f"{name!r} cannot be the tag name of this {type(self).__name__}.")
        is_html = self._namespace == HTML and not self._xml
        if self._shadow is not None and not can_be_host(ascii_lower(name), self._namespace):
            raise InputError(f"A <{excerpt(name)}> cannot have a shadow root; call shadow_root.remove() first.")
        children = self._holder.child_nodes
        editing.note_change(self)
        self._name = ascii_lower(name) if is_html else name
        editing.note_change(self)
        if is_html and self._name == "template":
            self._set_content(self._content or cast(Element, pickling.KINDS["Fragment"]._blank()))
        else:
            self._content = None
        editing.replace_children(self._holder, children)
        for child in children:
            if type(child) in (TextNode, DataNode):
                child.__class__ = self._kind_of_text

    @property
    def tag(self) -> Tag:
        """Its name and namespace as a `Tag`, which tells whether it is a block or void."""
        return Tag(self._name, self._namespace)

    @property
    def is_block(self) -> bool:
        """Whether its tag is a block, like `<p>` or `<div>`. This goes by the name, and not by any CSS."""
        return self.tag.is_block

    @property
    def css_selector(self) -> str:
        """A selector with which the root of this tree finds this element alone."""
        return selector_for(self)

    # Relatives

    @property
    def children(self) -> Elements:
        """The child elements, without text and comments; `child_nodes` has those too."""
        return Elements._of(self._child_elements())

    @property
    def children_size(self) -> int:
        """The number of child elements, not counting text and comments."""
        return len(self.children)

    def child(self, index: int) -> Element:
        """The child element at `index`, counting from 0 and passing over text and comments."""
        return self.children[index]

    @property
    def first_element_child(self) -> Element | None:
        """The first child that is an element, or None."""
        return next(self._child_elements(), None)

    @property
    def last_element_child(self) -> Element | None:
        """The last child that is an element, or None."""
        last = self._last
        return last if last is None or isinstance(last, Element) else last.previous_element_sibling

    @property
    def text_nodes(self) -> list[TextNode]:
        """The children that are text, leaving out the text inside child elements."""
        return [child for child in self.child_nodes if isinstance(child, TextNode)]

    @property
    def data_nodes(self) -> list[DataNode]:
        """The children that hold the content of a script, style sheet or the like."""
        return [child for child in self.child_nodes if isinstance(child, DataNode)]

    @property
    def content(self) -> Element | None:
        """What is written inside a `<template>`, as a Fragment. None for any other element."""
        return self._content

    @property
    def shadow_root(self) -> ShadowRoot | None:
        """The root, open or closed, that a parse with `shadow_roots=True` attached to this element."""
        return self._shadow

    @property
    def parents(self) -> Elements:
        """The ancestors, nearest first, without the document."""
        return Elements._of([self]).parents

    @property
    def sibling_elements(self) -> Elements:
        """The other child elements of its parent, in document order."""
        return Elements._of(node for node in self.sibling_nodes if isinstance(node, Element))

    @property
    def next_element_siblings(self) -> Elements:
        """All the elements after it that have the same parent, nearest first."""
        return Elements._of([self]).next_all()

    @property
    def previous_element_siblings(self) -> Elements:
        """All the elements before it that have the same parent, nearest first."""
        return Elements._of([self]).prev_all()

    @property
    def first_element_sibling(self) -> Element:
        """The first child element of its parent, which may be this one. With no parent, this one."""
        return (self._parent and self._parent.first_element_child) or self

    @property
    def last_element_sibling(self) -> Element:
        """The last child element of its parent, which may be this one. With no parent, this one."""
        return (self._parent and self._parent.last_element_child) or self

    @property
    def element_sibling_index(self) -> int:
        """Its place among its parent's child elements, counting from 0."""
        index, node = 0, self._previous
        while node is not None:
            index, node = index + node._is_element, node._previous
        return index

    # Text

    @property
    def text(self) -> str:
        """All the text, with white space tidied and a space between blocks. Assigning sets plain text."""
        return text_of(self)

    @text.setter
    def text(self, text: str) -> None:
        editing.replace_children(self._holder, self._text_nodes_for(text))

    @property
    def own_text(self) -> str:
        """The text with white space tidied, leaving out what is inside child elements."""
        return own_text_of(self)

    @property
    def inner_text(self) -> str:
        """What a reader sees, as a browser's `innerText` gives it with no style sheet but the default one.

        Blocks are on lines of their own, tabs separate the cells of a row, and what is hidden is left out.
        As in a browser, an element that is not displayed itself gives all its text as written.
        """
        return inner_text_of(self)

    @property
    def value_text(self) -> str:
        """The `inner_text` as a value for a table: trimmed, and without what is struck out inside the element.

        Raised digits stay apart from the number before them: `$4<sup>50</sup>` is "$4.50", `10<sup>3</sup>` "10³".
        """
        return value_text_of(self)

    @property
    def _has_box(self) -> bool:
        """Without one, a cell or a row takes no place in its table."""
        return style_of(self)["display"] != "none"

    @property
    def whole_text(self) -> str:
        """All the text with its white space as written, and a line break for each `<br>`."""
        return whole_text_of(self._nodes())

    @property
    def whole_own_text(self) -> str:
        """The text outside child elements, with white space as written and a line break for each `<br>`."""
        return whole_text_of(self.child_nodes)

    @property
    def node_value(self) -> str:
        """Its own text with white space as written, the same as `whole_own_text`."""
        return self.whole_own_text

    @property
    def has_text(self) -> bool:
        """Whether there is any text other than white space in it, at any depth."""
        return any(isinstance(node, TextNode) and not node.is_blank for node in self._nodes())

    @property
    def data(self) -> str:
        """What is not text for a reader: the content of scripts, styles, comments and CDATA sections."""
        return "".join(
            node.node_value for node in self._nodes() if node.node_name in ("#data", "#comment", "#cdata")
        )

    @property
    def html(self) -> str:
        """The children as markup, as a browser's `innerHTML` is. Assigning parses markup in their place."""
        xml = self._xml
        return "" if self._closing(xml) is None else serialise(self._holder.child_nodes, xml)

    @html.setter
    def html(self, markup: str) -> None:
        nodes = editing.parsed(require_str(markup, "Markup"), self, replaces_all=True)
        editing.replace_children(self._holder, nodes)

    @property
    def val(self) -> str:
        """A form control's value: a textarea's text, a select's chosen option, or else the `value` attribute."""
        return form_controls.value_of(self)

    @val.setter
    def val(self, value: str) -> None:
        form_controls.set_value(self, require_str(value, "A value"))

    def to_dataframe(
        self, *, footnotes: bool = True, numbers: bool = False, decimal: str = ".", group_column: str | None = None
    ) -> pandas.DataFrame:
        """A `<table>` as the text that a reader sees; a cell that spans rows or columns is repeated in each.

        `footnotes=False` leaves out marks such as [1] and †. `numbers=True` converts each column that holds only
        numbers, whose `decimal` mark is "." or ",". `group_column` names a new first column, which takes the
        place of the rows that head a group, such as `<th colspan=3>Europe`.

        The header is the `<thead>`, or else the leading rows of `<th>`, which may have empty `<td>` corners. With
        `numbers`, an empty cell, a dash and "n/a" are missing values, and "12%" is 12.
        """
        return dataframes.table_to_dataframe(self, footnotes, numbers, decimal, group_column)

    # Editing. In a `<template>` these change its content.

    def append(self, content: Content) -> Self:
        """Add markup, a node or nodes after the last child."""
        editing.insert(self._holder, editing.nodes_from(content, self), None)
        return self

    def prepend(self, content: Content) -> Self:
        """Add markup, a node or nodes before the first child, and return this element."""
        editing.insert(self._holder, editing.nodes_from(content, self), self._holder._first)
        return self

    append_child = append_children = append
    prepend_child = prepend_children = prepend

    def insert_children(self, index: int, content: Content) -> Self:
        """Insert before the child node at `index`; as in jsoup, -1 means at the end."""
        places = [*self._holder.child_nodes, None]
        if not -len(places) <= index < len(places):
            raise InputError(f"{self!r} has {len(places) - 1} child nodes, so nothing can be inserted at {index}.")
        editing.insert(self._holder, editing.nodes_from(content, self), places[index])
        return self

    def append_to(self, parent: Element) -> Self:
        """Move this element to the end of `parent`, and return this element."""
        parent.append(self)
        return self

    def append_text(self, text: str) -> Self:
        """Add plain text, which is not parsed as markup, after the last child. Returns this element."""
        return self.append(self._text_nodes_for(text))

    def prepend_text(self, text: str) -> Self:
        """Add plain text, which is not parsed as markup, before the first child. Returns this element."""
        return self.prepend(self._text_nodes_for(text))

    def append_element(self, name: str) -> Element:
        """Add an empty element after the last child, and give that element."""
        return self._new_child(name).append_to(self)

    def prepend_element(self, name: str) -> Element:
        """Add an empty element before the first child, and give that element."""
        child = self._new_child(name)
        self.prepend(child)
        return child

    def empty(self) -> Self:
        """Remove all the children, keep the attributes, and return this element."""
        editing.replace_children(self._holder, [])
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._label()}>"

    # For the rest of the package

    def _label(self) -> str:
        """A short form such as `div#main.wide`."""
        identity = self._attributes.get("id")
        classes = self._attributes.get("class", "")[:200].split()
        return excerpt(".".join([f"{self._name}#{identity}" if identity else self._name, *classes]), 60)

    def _child_elements(self) -> Iterator[Element]:
        child = self._first
        while child is not None:
            if isinstance(child, Element):
                yield child
            child = child._next

    @property
    def _holder(self) -> Element:
        return self._content or self

    @property
    def _kind_of_text(self) -> type[Leaf]:
        is_data = self._name in DATA_ELEMENTS and (self._namespace == HTML or self._name == "script")
        return DataNode if is_data and not self._xml else TextNode

    def _text_nodes_for(self, text: str) -> list[Node]:
        return [self._kind_of_text(text)] if require_str(text, "Text") else []

    def _new_child(self, name: str) -> Element:
        """Its namespace and its case are those that the parser would give it here."""
        Element(name, namespace="")  # refuses what is not a name
        parsed = (
            editing.nodes_from(f"<{name}/>", self)
            if self._xml or self._namespace != HTML or name in ("svg", "math")
            else []
        )
        child = parsed[0] if parsed and isinstance(parsed[0], Element) else Element(name)
        child._job, child._self_closed = self._job, False
        return child

    def _set_content(self, content: Element) -> None:
        self._content = content
        content._host = self  # type: ignore[attr-defined]

    def _set_shadow(self, root: ShadowRoot) -> None:
        self._shadow = root
        root._host = self

    def _opening(self, xml: bool) -> str:
        end = " />" if xml and self._closing(xml) is None else ">"
        if not self._attributes:
            return f"<{self._name}{end}"
        written = [f' {name}="{escape_attribute(value, xml)}"' for name, value in self._attributes.items()]
        return f"<{self._name}{''.join(written)}{end}"

    def _closing(self, xml: bool) -> str | None:
        if xml:
            return None if self._self_closed and self._first is None else f"</{self._name}>"
        return None if self._name in VOID_ELEMENTS and self._namespace == HTML else f"</{self._name}>"

    def _dump_lines(self) -> list[str]:
        foreign = self._namespace != HTML and not self._xml
        attributes = {
            _with_namespace(name) if foreign and name in NAMESPACED_ATTRIBUTES else name: value
            for name, value in self._attributes.items()
        }
        in_order = sorted(attributes, key=lambda name: name.encode("utf-16-be", "surrogatepass"))
        return [
            f"<{KEY_PREFIXES.get(self._namespace, '') if foreign else ''}{self._name}>",
            *(f'  {name}="{attributes[name]}"' for name in in_order),
        ]


def _with_namespace(name: str) -> str:
    return "xmlns xmlns" if name == "xmlns" else name.replace(":", " ")
