"""A `>` in text that ends a tag with no `<`, or is all that is left of one."""

import re
from collections.abc import Iterator

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.dom.element_names import KNOWN
from jsoup_nb.names import VOID_ELEMENTS

_VALUED = r"""\s+[-\w:@.]{1,60}+=(?:"[^"<>]{0,2000}+"|'[^'<>]{0,2000}+')"""
_HALF_TAG = re.compile(
    rf"""(?:(/)|(?<![-\w;/&<.#]))([a-zA-Z][-\w]{{0,40}}+)((?:{_VALUED}){{0,20}}+)(?(1)|(?:\s?/)?)>"""
)
_SPILT_ATTRIBUTES = re.compile(rf"""(?:{_VALUED.replace("+", "*", 1)}){{1,20}}+\s*/?>""")
_TAIL = re.compile(r"""["']\s?/?>|\s?/>|>(?![>=\d])""")
_FRACTION = re.compile(r"\w/(?:\w>|\w+>\s*\d)")  # as in m/s>5
_NEXT_LINK = re.compile(r"[\t ]*<a[\s>]", re.IGNORECASE)


def read_half_tags(reading: Reading, text_start: int, start: int, end: int) -> Iterator[WrittenNode]:
    """The tags from `start` to `end`, in a text that begins at `text_start`."""
    if start > text_start:
        return  # a < that is text comes before, and the > may be its partner
    if (tag := reading.tag_before(start)) and (remains := _after_a_tag(reading, tag, end)):
        start = remains.end
        yield remains
    for found in _HALF_TAG.finditer(reading.text, start, end):
        name, start = found[2].lower(), found.start()
        if name not in KNOWN and not reading.open_names[name] and not found[3]:
            continue
        unclosed = reading.index.unclosed
        if found[3] and not found[1]:  # the word before it may have run into its name
            name = (
                next((name[at:] for at in range(len(name)) if unclosed[name[at:]] < 0), name)
                if name not in KNOWN
                else name
            )
            start = found.end(2) - len(name)
        if (name not in KNOWN and not reading.open_names[name]) or reading.is_in_escaped_tag(found.start()):
            continue
        if found[1]:
            is_tag = not found[3] and reading.open_names[name] > 0 and unclosed[name] > 0
        elif name in VOID_ELEMENTS:
            is_tag = not reading.shows_code and bool(found[3] or name in ("br", "hr"))
        else:
            is_tag = unclosed[name] < 0 and reading.index.spare_end_tag(name, found.start(), 40) is not None
        if is_tag:
            half = reading.node("end" if found[1] else "start", start, found.end(), name)
            half.attributes = []
            reading.note(TypoKind.NO_OPENING_BRACKET, half.start, half.start, "<", half)
            yield half
        elif found[1] and not reading.shows_code and not _FRACTION.match(reading.text, found.start() - 1):
            yield _remains(reading, *found.span())


def _after_a_tag(reading: Reading, tag: WrittenNode, end: int) -> WrittenNode | None:
    text = reading.text
    if reading.shows_code or reading.is_in_escaped_tag(tag.start):
        return None
    if tag.kind == "start" and (spilt := _SPILT_ATTRIBUTES.match(text, tag.end, end)):
        bracket = tag.end - 1 - tag.self_closed
        reading.note(TypoKind.CLOSED_TOO_SOON, bracket, tag.end, " " if not text[tag.end].isspace() else "", tag)
        return reading.node("remains", *spilt.span())
    tail = _TAIL.match(text, tag.end, end)
    if not tail or (tail[0] != ">" and tag.kind == "end" and tail[0][0] not in "/ "):
        return None
    if tail[0] == ">":
        is_quoting = tag.kind == "start" and reading.source[tail.end() : tail.end() + 1] in (" ", "\xa0", "&")
        is_separator = tag.name == "a" and tag.kind == "end" and _NEXT_LINK.match(text, tail.end())
        is_bracket = any(each.kind == "text" and text[each.end - 1] == "<" for each in reading.nodes[-6:])
        is_operator = tag.kind == "end" and text[tail.end() : tail.end() + 1].isalpha() and tag.name != "a"
        if is_quoting or is_separator or is_bracket or is_operator or reading.is_all_of_an_element(*tail.span()):
            return None
    return _remains(reading, *tail.span())


def _remains(reading: Reading, start: int, end: int) -> WrittenNode:
    remains = reading.node("remains", start, end)
    reading.note(TypoKind.REMAINS_OF_A_TAG, start, end, "", remains)
    return remains
