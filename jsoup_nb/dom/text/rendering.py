"""How a browser shows an element, given only its default style sheet (#rendering) and `style` attributes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from jsoup_nb.dom.text.inline_styles import declared
from jsoup_nb.names import CELLS, HTML, MATHML, SVG, names
from jsoup_nb.strings import ascii_lower

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

Style = Mapping[str, str]

_REPLACED = names("audio embed iframe img input meter progress textarea video")
_DISPLAYS = {
    "none": """area base basefont col colgroup datalist head link meta noembed noframes param rp script style
        template title""",
    "block": """address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
        figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing main
        menu nav ol optgroup option p plaintext pre search section summary ul xmp""",
    "inline-block": "button marquee select",
    "contents": "slot",
    "ruby": "ruby",
    "table": "table",
    "table-row-group": "thead tbody tfoot",
    "table-row": "tr",
    "table-cell": "td th",
}
BLOCKS_BY_DEFAULT = names(" ".join(tags for kind, tags in _DISPLAYS.items() if kind.startswith(("block", "table"))))
_INLINE: Style = {"display": "inline"}
_BLOCK: Style = {"display": "block"}
_NONE: Style = {"display": "none"}
_DEFAULTS: dict[str, Style] = {
    **{name: {"display": display} for display, tags in _DISPLAYS.items() for name in names(tags)},
    **{name: {**_BLOCK, "white-space": "preserve"} for name in names("listing plaintext pre xmp")},
    **{name: {"display": "inline-block", "text-transform": "none"} for name in names("button select")},
    "nobr": {**_INLINE, "white-space": "collapse"},
}
_FLOATED_BY_ALIGN = names("embed iframe img object table")
_TABLE_PARTS = names("table thead tbody tfoot tr")
_CANNOT_SKIP = names("inline contents ruby table inline-table table-row table-row-group")
_SVG_SPANS = names("tspan textPath a")
_MATH_TOKENS = names("mi mn mo ms mtext")
_MATH_DEFAULTS: dict[str, Style] = {
    "mtable": {"display": "table"},
    "mtr": {"display": "table-row"},
    "mtd": {"display": "table-cell"},
    "mi": {**_BLOCK, "text-transform": "math-auto"},
    "mphantom": {**_BLOCK, "visibility": "hidden"},
}


def is_hidden(element: Element) -> bool:
    """Is it hidden in its own right: by default, by `hidden` or by its style? No ancestor is looked at."""
    style = style_of(element)
    return style["display"] == "none" or style.get("visibility") == "hidden"


def is_replaced(element: Element) -> bool:
    """Is something else, such as a picture, drawn in place of its children?"""
    name = element._name
    return element._namespace == HTML and (
        name in _REPLACED or (name == "object" and "data" in element._attributes)
    )


def is_out_of_flow(style: Style) -> bool:
    return style.get("float", "none") != "none" or style.get("position") in ("absolute", "fixed")


def is_option(element: Element) -> bool:
    """An option shows as one line of plain text, whatever it holds."""
    return element._name == "option" and element._namespace == HTML


def is_rendered(element: Element) -> bool:
    """Does it take up room on the page? This climbs to the root (#being-rendered)."""
    while style_of(element)["display"] != "none":
        parent = element._parent
        if parent is None or is_option(element):
            return True
        if not _shows_every_child(parent, style := style_of(parent)) and element not in shown_children(
            parent, style
        ):
            break
        element = parent
    return False


def style_of(element: Element) -> Style:
    """What is set on the element itself, in the words of `inline_styles`. There is always a `display`."""
    attributes = element._attributes
    if element._namespace == HTML:
        style = _html_default(element)
        if element._name == "input" and ascii_lower(attributes.get("type", "")) == "hidden":
            return _NONE
    else:
        style = _foreign_default(element)
    return {**style, **declared(attributes["style"])} if "style" in attributes else style


def content_style_of(element: Element) -> Style:
    """As `style_of`, but a page that hides its whole body does so only until its script has run."""
    return {"display": "block"} if element._name in ("html", "body") else style_of(element)


def shown_children(element: Element, style: Style) -> Iterator[Node]:
    """The children that it makes room for. Each may still hide itself."""
    children: list[Any] = element.child_nodes
    if _shows_every_child(element, style):
        return iter(children)
    name = element._name
    if is_replaced(element) or _skips_contents(style):
        return iter(())
    if element._shadow is not None:
        slots = {slot.attr("name") for slot in element._shadow._elements() if slot._name == "slot"}
        return (child for child in children if (child.attr("slot") if child._is_element else "") in slots)
    elements = [child for child in children if child._is_element]
    if _lists_options(element):
        return _options_in(element)
    if name == "details":
        return iter([child for child in elements if child._name == "summary"][:1])
    return iter(elements[:1] if name in ("semantics", "maction", "switch") else elements)


def _lists_options(element: Element) -> bool:
    owner = element._parent if element._name == "optgroup" else element
    return owner is not None and owner._name == "select" and owner._namespace == HTML


def _options_in(element: Element) -> Iterator[Node]:
    pending = element.children._items[::-1]
    while pending:
        child = pending.pop()
        if child._name in ("option", "optgroup"):
            yield child
        else:
            pending += child.children._items[::-1]


def _shows_every_child(element: Element, style: Style) -> bool:
    name, namespace = element._name, element._namespace
    if element._shadow is not None or _skips_contents(style):
        return False
    if namespace == HTML:
        if name == "details":
            return "open" in element._attributes
        return not _lists_options(element) and not is_replaced(element)
    if namespace == SVG:
        return name in ("text", "foreignObject") or _is_svg_span(element)
    return namespace != MATHML or name in _MATH_TOKENS or name == "mtd"


def _skips_contents(style: Style) -> bool:
    return style.get("content-visibility") == "hidden" and style["display"] not in _CANNOT_SKIP


def _html_default(element: Element) -> Style:
    name, attributes, parent = element._name, element._attributes, element._parent
    style = _DEFAULTS.get(name, _INLINE)
    if name == "dialog":
        style = {**style, "position": "absolute"} if "open" in attributes else _NONE
    elif (
        "popover" in attributes
        or (name == "audio" and "controls" not in attributes)
        or (name == "noscript" and element._job is not None and element._job.scripting)
        or (name == "form" and parent is not None and parent._name in _TABLE_PARTS)
    ):
        style = _NONE
    if not attributes:
        return style
    if "hidden" in attributes and name != "embed":
        until_found = ascii_lower(attributes["hidden"]) == "until-found"
        style = {**style, "content-visibility": "hidden"} if until_found else {**style, **_NONE}
    if name in _FLOATED_BY_ALIGN and (side := ascii_lower(attributes.get("align", ""))) in ("left", "right"):
        style = {**style, "float": side}
    if "nowrap" in attributes and name in CELLS:
        style = {**style, "white-space": "collapse"}
    return style


def _foreign_default(element: Element) -> Style:
    name, attributes, parent = element._name, element._attributes, element._parent
    if element._namespace == MATHML:
        if name == "math" and ascii_lower(attributes.get("display", "")) != "block":
            return {"display": "inline-block"}
        is_upright = name == "mi" and ascii_lower(attributes.get("mathvariant", "")) == "normal"
        return _BLOCK if is_upright else _MATH_DEFAULTS.get(name, _BLOCK)
    if element._namespace != SVG:
        return _INLINE
    if attributes.get("display") == "none":
        return _NONE
    if name in ("text", "foreignObject"):
        style = {**_BLOCK, "white-space": "collapse"} if name == "text" else _BLOCK
    elif name == "svg" and (parent is None or parent._namespace != SVG):
        style = {"display": "inline-block"}
    else:
        style = _NONE if name in ("title", "desc", "metadata", "style", "script") else _INLINE
    return {**style, **declared(f"visibility:{attributes['visibility']}")} if "visibility" in attributes else style


def _is_svg_span(element: Element) -> bool:
    parent = element._parent
    return element._name in _SVG_SPANS and parent is not None and parent._name in ("text", "tspan", "textPath")
