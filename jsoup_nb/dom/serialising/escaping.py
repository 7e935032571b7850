"""What is escaped when a tree is written as HTML (#escapingString) or as XML."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jsoup_nb.names import HTML, names

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

_RAW_TEXT = names("style script xmp iframe noembed noframes plaintext")


def escape_text(text: str, xml: bool) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("\xa0", "&#xa0;").replace("\r", "&#xd;") if xml else text.replace("\xa0", "&nbsp;")


def escape_attribute(value: str, xml: bool) -> str:
    return escape_text(value, xml).replace('"', "&quot;")


def holds_raw_text(element: Element | None, also: str = "") -> bool:
    return (
        element is not None and (element._name in _RAW_TEXT or element._name == also) and element._namespace == HTML
    )
