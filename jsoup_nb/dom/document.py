"""The roots of trees: documents and fragments."""

from __future__ import annotations

import re
from typing import Any, Self

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import no_match
from jsoup_nb.dom.forms import FormElement
from jsoup_nb.dom.leaves import DocumentType
from jsoup_nb.dom.script_data import script_data_of, value_at
from jsoup_nb.exceptions import InputError, require_str
from jsoup_nb.names import HTML
from jsoup_nb.parser.errors import ParseErrors
from jsoup_nb.parser.sink import QuirksMode
from jsoup_nb.strings import counted, excerpt


class Root(Element):
    """What a parse returns: an element with no tags of its own."""

    __slots__ = ("_came_from", "_encoding", "_errors", "_host", "_memos", "_quirks_mode", "_url")
    _VALUES = (*Element._VALUES, "_encoding", "_errors", "_quirks_mode", "_url")
    _is_root = True

    _encoding: str | None
    _errors: ParseErrors
    _quirks_mode: QuirksMode
    _url: str | None  # overrules the parse's base_uri
    _host: Element | None  # the template whose content this is, or the element whose shadow root it is
    _came_from: object  # its path, or how it was fetched. That may hold secrets, so it is never pickled
    _memos: dict[object, Any]

    def __init__(self, base_uri: str = "") -> None:
        """An empty one."""
        self._clear()
        self._url = require_str(base_uri, "base_uri")

    def _clear(self) -> None:
        super()._clear()
        self._name, self._errors, self._quirks_mode, self._memos = self._NAME, ParseErrors(), "no-quirks", {}
        self._came_from = self._encoding = self._url = self._host = None

    @property
    def errors(self) -> ParseErrors:
        """The parse errors in source order, at most `max_errors` of them."""
        return self._errors

    @property
    def source(self) -> str:
        """The text that was parsed, which offsets refer to."""
        return self._job.source.text if self._job else ""

    @property
    def encoding(self) -> str | None:
        """The encoding that the bytes were read in, such as "windows-1252". None if the markup was text."""
        return self._encoding

    @property
    def base_uri(self) -> str:
        """What relative links are resolved against. Assigning sets the page's own URL, under any `<base>`."""
        return super().base_uri

    @base_uri.setter
    def base_uri(self, url: str) -> None:
        self._url = require_str(url, "base_uri")

    def _location(self) -> str:
        return self._url if self._url is not None else self._job.base_uri if self._job else ""

    @property
    def _above(self) -> Element | None:
        return self._host

    def _copy(self) -> Self:
        copy = super()._copy()
        copy._came_from = self._came_from
        copy._errors = ParseErrors(self._errors, self._errors.omitted, self.source)
        return copy

    def _opening(self, xml: bool) -> str:
        return ""

    def _closing(self, xml: bool) -> str:
        return ""

    def _dump_lines(self) -> list[str]:
        return ["content"]

    def _error_count(self) -> str:
        return counted(len(self._errors) + self._errors.omitted, "error")


class Fragment(Root):
    """The nodes that markup makes inside some element, or the content of a template."""

    __slots__ = ()
    _NAME = "#fragment"

    def __repr__(self) -> str:
        return f"<Fragment of {counted(len(self.child_nodes), 'node')}, {self._error_count()}>"


class Document(Root):
    """A whole page, as `parse` returns it: the Element at the top of the tree, above `<html>`."""

    __slots__ = ()
    _NAME = "#document"

    @classmethod
    def create_shell(cls, base_uri: str = "") -> Self:
        """A document with an empty `<head>` and `<body>`."""
        document = cls(base_uri)
        document.append_element("html").append([Element("head"), Element("body")])
        return document

    def create_element(self, name: str) -> Element:
        """An element with no parent yet; in an XML document its name keeps its case."""
        return (self.first_element_child or self)._new_child(name)

    @property
    def location(self) -> str:
        """The page's own URL, whatever its `<base>` says."""
        return self._location()

    @property
    def quirks_mode(self) -> QuirksMode:
        """What the doctype chose: "no-quirks", "limited-quirks" or "quirks"."""
        return self._quirks_mode

    @property
    def document_type(self) -> DocumentType | None:
        """The node for `<!DOCTYPE ...>`, or None if the document has none."""
        return next((child for child in self.child_nodes if isinstance(child, DocumentType)), None)

    @property
    def head(self) -> Element | None:
        """The `<head>` inside `<html>`, or None if there is none, as in most XML."""
        return self._child_of_html("head")

    @property
    def body(self) -> Element | None:
        """The `<body>`, or the `<frameset>` that stands in its place."""
        return self._child_of_html("body", "frameset")

    @property
    def title(self) -> str:
        """The text of the first `<title>`, with whitespace tidied as a browser's tab shows it."""
        title = self._title()
        return re.sub("[\t\n\f\r ]+", " ", title.whole_own_text).strip(" ") if title else ""

    @title.setter
    def title(self, text: str) -> None:
        require_str(text, "A title")
        title = self._title() or (self.head and self.head.append_element("title"))
        if title is None:
            raise InputError("This document has neither a <title> nor a <head> to put one in.")
        title.text = text

    @property
    def text(self) -> str:
        """All the text, with white space tidied. Assigning replaces only the content of the body."""
        return super().text

    @text.setter
    def text(self, text: str) -> None:
        nodes = self._text_nodes_for(text)
        (self.body or self).empty().append(nodes)

    @property
    def forms(self) -> list[FormElement]:
        """Every `<form>`, in document order."""
        return self.get_elements_by_tag("form").forms

    def expect_form(self, query: str) -> FormElement:
        """The first `<form>` that matches a CSS selector. If none does, this raises `NoMatchError`."""
        forms = self.select(query).forms
        if not forms:
            raise no_match(query, self.get_elements_by_tag("form"))
        return forms[0]

    def script_data(self) -> dict[str, Any]:
        """The data in the page's scripts, none of which is run.

        A JSON block is under its id, and a literal such as `state = {...}` under its variable. JSON-LD is a list
        under "ld+json", and the JSON blocks that have no id are one under "json".

        >>> parse("<script>window.shop = {teas: ['Assam', 'Sencha']}</script>").script_data()
        {'shop': {'teas': ['Assam', 'Sencha']}}
        """
        return script_data_of(self)

    def script_value(self, *keys: str) -> str:
        """The first text or number that the keys lead to in `script_data()`, as text; "" if there is none.

        Lists on the way are searched in order. "*" stands for any key, and "@type=Product" picks JSON-LD of a type.

        >>> parse("<script>shop = {teas: [{name: 'Assam'}]}</script>").script_value("shop", "teas", "name")
        'Assam'
        """
        scripts = [(each.id, each.attr("type"), each.html) for each in self.get_elements_by_tag("script")]
        if self._memos.get("scripts", (None,))[0] != scripts:  # a page is asked for many values in turn
            self._memos["scripts"] = scripts, script_data_of(self)
        return value_at(self._memos["scripts"][1], [require_str(key, "A key") for key in keys])

    def __repr__(self) -> str:
        title = f' "{excerpt(title)}"' if (title := self.title) else ""
        return f"<Document{title}, {self._error_count()}>"

    def _title(self) -> Element | None:
        return next((each for each in self._elements() if each._name == "title" and each._namespace == HTML), None)

    def _child_of_html(self, *names: str) -> Element | None:
        for html in self._child_elements():
            if html._name == "html":
                return next((child for child in html._child_elements() if child._name in names), None)
        return None
