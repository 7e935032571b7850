"""Has a mistake in one tag or word only one good repair? If so, each function gives the span that shows it."""

import re

from jsoup_nb.checking.diagnosis.doubts.spans import Around, Extent
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import BOOLEAN_ATTRIBUTES
from jsoup_nb.dom.element_names import HTML_ELEMENTS

_PLAIN_NAME = re.compile(r"[a-z][-a-z0-9]*")
_COMPARES = re.compile(r"<(?:[\d=]| \w)")
_AROUND = 80  # characters on each side of a word, in which code would show


def punctuation(page: WrittenPage, mistake: Mistake, tag: WrittenNode) -> Extent | None:
    """The fix changes one quote, bracket or the like, and leaves a tag that has nothing odd about it."""
    edits = mistake.edits
    if tag.name not in HTML_ELEMENTS or len(edits) > 1 + (mistake.code == "curly-quotes"):
        return None
    for edit in edits:
        if not tag.start < edit.start <= tag.end or re.search(r"\w", page.text[edit.start : edit.end] + edit.text):
            return None
        for each in tag.attributes:
            # A missing quote could go after any word of the value.
            if edit.start == edit.end == each.end and edit.text in "\"'" and len((each.value or "").split()) != 1:
                return None
    for each in tag.attributes:
        is_plain = _PLAIN_NAME.fullmatch(each.name) and "=" not in (each.value or "").partition("?")[0]
        if not is_plain or (each.value is None and each.name not in BOOLEAN_ATTRIBUTES):
            return None
    if edits[-1].start < tag.end:
        return Extent(tag.start, tag.end, Around.CHARACTERS)
    # What follows a tag with no > could be its content, or more of it.
    following = page.node_after(tag.end)
    return Extent(tag.start, following.start, Around.CHARACTERS) if following and following.name else None


def repeated_attribute(page: WrittenPage, mistake: Mistake, tag: WrittenNode) -> Extent | None:
    name = next((each.name for each in tag.attributes if each.start == mistake.cause.start), None)
    values = {each.value or "" for each in tag.attributes if each.name == name}
    return Extent(tag.start, tag.end, Around.CHARACTERS) if len(values) == 1 else None


def less_than(page: WrittenPage, mistake: Mistake, text: WrittenNode) -> Extent | None:
    """Before a number it compares. Before a word and a `>` it may be a tag with a space too many."""
    at = mistake.cause.start
    is_text = _COMPARES.match(page.text, at) and ">" not in page.text[at : min(text.end, at + _AROUND)]
    return _around(page, at, text) if is_text else None


def reference(page: WrittenPage, mistake: Mistake, node: WrittenNode) -> Extent | None:
    """Where a word goes on after it, the `&` may be text."""
    cause = mistake.cause
    is_whole = not re.match(r"[\w=]", page.text[cause.end : cause.end + 1])
    return _around(page, cause.start, node) if is_whole and mistake.edits[0].text else None


def _around(page: WrittenPage, at: int, node: WrittenNode) -> Extent:
    return Extent(max(node.start, at - _AROUND), min(node.end, at + _AROUND), Around.CHARACTERS)
