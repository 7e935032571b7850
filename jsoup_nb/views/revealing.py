"""Shows a page that hides itself until a script has run, as none runs in our frames."""

from __future__ import annotations

import re
from contextlib import suppress

from jsoup_nb.css.errors import SelectorError
from jsoup_nb.dom.element import Element

# What is important in the first layer wins over all that the page says.
REVEALING = (
    "<style>@layer jnb{html,body,[data-jnb-whole]{visibility:visible!important;opacity:1!important}"
    "[data-jnb-whole=undisplayed]{display:block!important}}</style>"
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_MOST_WRAPPERS = 3


def mark_wrappers(page: Element) -> None:
    """Marks `<html>`, `<body>` and the wrappers that hold all but a little of the page's text."""
    if (body := page.select_first("body")) is None:
        return
    wrappers = [*page.select("html")[:1], body]
    least = max(0.95 * len(body.text), 1)
    while len(wrappers) < 2 + _MOST_WRAPPERS:
        inner = [each for each in wrappers[-1].children if each.children_size and len(each.text) >= least]
        if not inner or inner[0]._name == "dialog":
            break
        wrappers.append(inner[0])
    rules = (rule.split("{")[-2:] for sheet in page.select("style") for rule in sheet.data.split("}"))
    hiding = [rule[0].rpartition(";")[2] for rule in rules if len(rule) == 2 and _NOT_DISPLAYED.search(rule[1])]
    for each in wrappers:
        is_hidden = each.has_attr("hidden") or _NOT_DISPLAYED.search(each.attr("style"))
        is_hidden = is_hidden or any(_matches(each, selector) for selector in hiding)
        each._attributes["data-jnb-whole"] = "undisplayed" if is_hidden else ""


def _matches(element: Element, selector: str) -> bool:
    with suppress(SelectorError):
        return element.is_(selector)
    return False
