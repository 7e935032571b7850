"""The roots of trees: documents and fragments."""

from __future__ import annotations

import re
from typing import Self

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.names import HTML
from jsoup_nb.parser.errors import ParseErrors
from jsoup_nb.parser.sink import QuirksMode
from jsoup_nb.strings import counted, excerpt


class Root(Element):
    """What a parse returns: an element with no tags of its own."""

    __slots__ = ("_encoding", "_errors", "_host", "_quirks_mode")
    _VALUES = (*Element._VALUES, "_encoding", "_errors", "_quirks_mode")

    _encoding: str | None
    _errors: ParseErrors
    _quirks_mode: QuirksMode
    _host: Element | None  # the template whose content this is

    @classmethod
    def _blank(cls) -> Self:
        root = super()._blank()
        root._name, root._namespace, root._attributes = cls._NAME, HTML, {}
        root._encoding, root._errors, root._quirks_mode, root._host = None, ParseErrors(), "no-quirks", None
        return root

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
    def _above(self) -> Element | None:
        return self._host

    def _copy(self) -> Self:
        copy = super()._copy()
        copy._errors = ParseErrors(self._errors, self._errors.omitted, self.source)
        return copy

    def _is_root_kind(self) -> bool:
        return True

    def _opening(self) -> str:
        return ""

    def _closing(self) -> str:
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
    __slots__ = ()
    _NAME = "#document"

    @property
    def quirks_mode(self) -> QuirksMode:
        """What the doctype chose: "no-quirks", "limited-quirks" or "quirks"."""
        return self._quirks_mode

    @property
    def head(self) -> Element | None:
        return self._child_of_html("head")

    @property
    def body(self) -> Element | None:
        """The `<body>`, or the `<frameset>` that stands in its place."""
        return self._child_of_html("body", "frameset")

    @property
    def title(self) -> str:
        """The text of the first `<title>`, with whitespace tidied as a browser's tab shows it."""
        for _, node, _ in self.walk():
            if isinstance(node, Element) and node._name == "title" and node._namespace == HTML:
                text = "".join(child.data for child in node.child_nodes if isinstance(child, TextNode))
                return re.sub("[\t\n\f\r ]+", " ", text).strip(" ")
        return ""

    def __repr__(self) -> str:
        title = f' "{excerpt(title)}"' if (title := self.title) else ""
        return f"<Document{title}, {self._error_count()}>"

    def _child_of_html(self, *names: str) -> Element | None:
        for html in self.children:
            if html._name == "html":
                return next((child for child in html.children if child._name in names), None)
        return None
