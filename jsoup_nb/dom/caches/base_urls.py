"""The URL against which a node's links are resolved (#document-base-url)."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, cast
from weakref import WeakKeyDictionary

from jsoup_nb import urls
from jsoup_nb.dom.caches.memo import Memo
from jsoup_nb.dom.caches.root_finding import top_of
from jsoup_nb.names import HTML
from jsoup_nb.parser.engine import Job

if TYPE_CHECKING:
    from jsoup_nb.dom.document import Root
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

BASE_TAG = re.compile(r"<base[\s/]", re.IGNORECASE)
_WRITTEN: WeakKeyDictionary[Job, str | None] = WeakKeyDictionary()


def _first_base(top: Node) -> Element | None:
    for element in top._elements():
        if element._name == "base" and element._namespace == HTML and "href" in element._attributes:
            return element
    return None


FIRST_BASE = Memo(_first_base)


def base_uri_of(node: Node, parse: Callable[[str], Node]) -> str:
    top = top_of(node)
    if top._is_root:
        base = FIRST_BASE.of(top)
        if base is not None and base.root is not top:
            FIRST_BASE.forget()
            base = FIRST_BASE.of(top)
        return _resolved(cast("Root", top)._location(), base["href"] if base else None)
    job = node._job or top._job
    if job is None:
        return ""
    if job not in _WRITTEN:  # a clone, or a node that was removed, goes by the page that it came from
        base = _first_base(parse(job.source.text)) if BASE_TAG.search(job.source.text) else None
        _WRITTEN[job] = base["href"] if base else None
    return _resolved(job.base_uri, _WRITTEN[job])


def _resolved(location: str, href: str | None) -> str:
    base = "" if href is None else urls.resolve(location, href)
    return location if not base or base.startswith(("data:", "javascript:")) else base
