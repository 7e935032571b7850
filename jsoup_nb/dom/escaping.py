"""What is escaped when a tree is written as HTML (#escapingString)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jsoup_nb.names import HTML, names

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

_RAW_TEXT = names("style script xmp iframe noembed noframes plaintext")


def escape_text(text: str) -> str:
    return text.replace("&", "&amp;").replace("\xa0", "&nbsp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_attribute(value: str) -> str:
    return escape_text(value).replace('"', "&quot;")


def holds_raw_text(element: Element | None, also: str = "") -> bool:
    return (
        element is not None and (element._name in _RAW_TEXT or element._name == also) and element._namespace == HTML
    )
