"""A quick look at a composed template, to see whether its parts can affect one another. Mostly they cannot."""

import re
from bisect import bisect_left, bisect_right
from functools import cache
from typing import NamedTuple

from jsoup_nb.css.searching import matcher
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import LimitError
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.names import HTML
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.parser.tokens import EndTag, StartTag
from jsoup_nb.positions import Source

_ABOUT_ONE_PLACE = ("missing-doctype", "obsolete-doctype")
# Several branches in a row give these, as in `<a {% if x %}href="a"{% else %}href="b"{% endif %}>`.
_ABOUT_SPELLING = (
    "duplicate-attribute",
    "missing-whitespace-between-attributes",
    "unexpected-character-in-attribute-name",
    "unexpected-equals-sign-before-attribute-name",
)
# The rules find these tags out of place in these elements, though the parser does not.
_UNWELCOME = {
    re.compile("<h[1-6]", re.IGNORECASE): "h1, h2, h3, h4, h5, h6, :is(h1, h2, h3, h4, h5, h6) *",
    re.compile("<(?:input|keygen|select|textarea)", re.IGNORECASE): "select, select *",
    re.compile("<table", re.IGNORECASE): "p, p *",  # in quirks mode
    re.compile("<form", re.IGNORECASE): "form, form *",  # in a <template>
}


class ComposedText(NamedTuple):
    """Each pair is a start and an end in `masked`, the composed text with none of its code."""

    masked: str
    parts: list[tuple[int, int]]  # what each include, block and macro put in
    branches: list[tuple[int, int]]
    captures: list[tuple[int, int]]  # the branches whose content goes somewhere unknown


def fit_together(stretches: ComposedText) -> bool:
    """Is it certain that diagnosing the whole would show nothing that its files do not?

    So it is if the parser, given every branch, has no complaint, and each part and branch leaves open just what
    it found open. Then no tag pairs with one in another file, and leaving branches out can bring no new error.
    """
    _, parts, branches, _ = stretches
    masked = _without_captured_words(stretches)
    try:
        record = ParseRecord(Parser.html()._job(Source(masked), None))
    except LimitError:
        return False
    # These close nothing, so what is open does not tell of them.
    page_ends = [
        at for at, tag in record.tokens.items() if isinstance(tag, EndTag) and tag.name in ("body", "html")
    ]
    edges = sorted(at for part in parts for at in part)
    if len(page_ends) > 2 or not all(_is_about_one_file(error, record, edges) for error in record.errors):
        return False
    test_for = cache(matcher)

    def around(offset: int) -> Node:
        node = record.host(offset)
        while node._origin == "implied" and node._above is not None:
            node = node._above
        return node

    def suits_its_place(start: int, end: int) -> bool:
        if (first := masked.find("<", start, end)) < 0:
            return True
        host = record.host(start)
        if first not in record.tokens:  # the part is in a value, a comment, a <textarea> or the like
            return host.node_name == "script"
        return not (
            any((found := record.swallowing(at)) and found.token for at in (start, end))  # it cuts a tag in two
            or (isinstance(host, Element) and host._namespace != HTML)
            or any(start <= at < end for at in page_ends)
            or any(tags.search(masked, start, end) and test_for(query)(host) for tags, query in _UNWELCOME.items())
        )

    is_balanced = all(around(start) is around(end) for start, end in (*parts, *branches))
    return is_balanced and all(suits_its_place(start, end) for start, end in parts)


def _without_captured_words(stretches: ComposedText) -> str:
    """Words that go elsewhere are not out of place here."""
    masked, pieces, at = stretches.masked, list[str](), 0
    for start, end in stretches.captures:
        if (
            start >= at
            and masked.find("<", start, end) < 0
            and masked.rfind("<", 0, start) < masked.rfind(">", 0, start)
        ):
            pieces += masked[at:start], " " * (end - start)
            at = end
    return "".join([*pieces, masked[at:]])


def _is_about_one_file(error: ParseError, record: ParseRecord, edges: list[int]) -> bool:
    """So is an error in how a tag is spelt, if no part begins or ends inside that tag."""
    tag = record.swallowing(error.offset) if error.code in _ABOUT_SPELLING else None
    if tag and isinstance(tag.token, StartTag):
        return bisect_right(edges, tag.start) == bisect_left(edges, tag.end)
    return error.code in _ABOUT_ONE_PLACE
