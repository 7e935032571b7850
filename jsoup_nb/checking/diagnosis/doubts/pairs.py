"""Has a mistake in the pairing of tags only one good repair? If so, each function gives the span that shows it."""

import re

from jsoup_nb.checking.diagnosis.doubts.spans import Around, Extent, between, reach_of
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.written.moves import likeness
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_END, ONLY_END_TAGS
from jsoup_nb.dom.element_names import HTML_ELEMENTS, INLINE, KNOWN, SKELETON
from jsoup_nb.names import CELLS, TABLE_SECTIONS, names
from jsoup_nb.parser.tree.categories import HEADINGS

# The parser puts none of these straight inside another of its name.
_CANNOT_NEST = HEADINGS | MAY_OMIT_END | names("a button form select")
# Nor does any author nest these. For the rest, only indentation tells which tags belong together.
_NEVER_NESTED = _CANNOT_NEST | INLINE - {"span", "font"} | names("canvas legend pre")
_OFTEN_EMPTY = names("a canvas div i iframe script span textarea")
_OF_A_KIND = HEADINGS, CELLS, names("dt dd"), TABLE_SECTIONS
_LISTS = names("ul ol dl")
_MOST_NODES = 5000  # to look through for one mistake


def swapped(page: WrittenPage, mistake: Mistake, end: WrittenNode) -> Extent | None:
    """With nothing between the end tags, only their order can be wrong."""
    last = page.node_at(mistake.labels[-1].start)
    if (
        end.kind != "end"
        or not end.partner
        or not last
        or not ONLY_END_TAGS.fullmatch(page.text, end.end, last.start)
    ):
        return None
    return between(end.partner, last)


def unopened(page: WrittenPage, mistake: Mistake, first: WrittenNode) -> Extent | None:
    """Cells that a `</tr>` follows lack just their `<tr>`."""
    is_one_tag = len(mistake.edits) == len(mistake.accounts_for) == 1
    return reach_of(page, mistake.accounts_for[0]) if is_one_tag else None


def unclosed(page: WrittenPage, mistake: Mistake, start: WrittenNode) -> Extent | None:
    is_last = start.parent is not None and start.parent.children[-1] is start
    if len(mistake.edits) > 1 or not is_last or not has_one_place(page, start):
        return None
    span = reach_of(page, start)
    return span if start.name in _NEVER_NESTED or _is_indented(page, span, start.name) else None


def has_one_place(page: WrittenPage, start: WrittenNode) -> bool:
    """For the end tag of an unclosed element: it is all that is left of its parent, or the indentation shows it."""
    parent, children, layout = start.parent, start.children, page.layout
    if not parent or not children or (children[-1].wants_partner and not children[-1].partner):
        return False
    if layout.begins_line(start.start) and layout.begins_line(children[0].start):
        following = page.node_after(start.stop)
        return _holds_indented(page, start) and (not following or layout.is_outdented(following, start))
    if len(children) > 1 or parent.children[-1] is not start or parent.name == start.name:
        return False
    if start.name == "a":
        return len(parent.children) == 1 or _is_one_word(page, children[0])
    # An inline element may end after any word; with attributes it may be an icon, which is empty.
    return start.name not in INLINE or (_is_one_word(page, children[0]) and not start.attribute_text)


def surplus(page: WrittenPage, mistake: Mistake, end: WrittenNode) -> Extent | None:
    """Any other lone end tag may have lost its start tag, or follow one that came too early."""
    if any(edit.text for edit in mistake.edits) or end.name in SKELETON:
        return None
    for start in page.near(end, -1):
        if start.kind == "start" and start.name == end.name and not start.wants_partner:
            return Extent(start.end, end.end, Around.PAIR)  # a void element, or one of SVG that has closed itself
    twin = twin_of(page, end)
    if twin is None:
        return None
    if end.name in _CANNOT_NEST:
        return between(*sorted([twin, end], key=lambda tag: tag.start))
    span, layout = reach_of(page, end), page.layout
    if end.name in _NEVER_NESTED:
        return span
    is_level = layout.begins_line(end.start) and all(
        layout.indent(sibling.start) <= layout.indent(end.start) for sibling in page.siblings_before(end, 1)
    )
    return span if is_level and _is_indented(page, span, end.name) else None


def twin_of(page: WrittenPage, end: WrittenNode) -> WrittenNode | None:
    """The same end tag next to it. Then it makes no difference which of the two goes."""
    beside = (*page.near(end, -1), *page.near(end, 1))
    return next((each for each in beside if each.kind == "end" and each.name == end.name and each.partner), None)


def mistyped(page: WrittenPage, mistake: Mistake, tag: WrittenNode) -> Extent | None:
    """The start tag's name is the one that readers have seen at work, so the end tag is taken for the wrong one."""
    if tag.partner is None:
        return None
    start, end = (tag, tag.partner) if tag.kind == "start" else (tag.partner, tag)
    if not _are_laid_out_as_pair(page, start, end):
        return None
    if not page.text.startswith("</", end.start):
        return _without_slash(page, start, end)
    written = re.split(r"[\s/>]", page.text[start.start + 1 : start.end].lower())[0]
    if written not in KNOWN or end.name not in KNOWN:  # if it is nothing like its partner, it may be text
        return between(start, end) if likeness(written, end.name) >= 0.5 or _is_aligned(page, start, end) else None
    # Or the start tag is unclosed, and the end tag is that of an element further out.
    if {start.name, end.name} <= _LISTS:  # lists are often changed from one kind to another, at either end
        return None
    is_kin = any({start.name, end.name} <= kind for kind in _OF_A_KIND)
    if start.name in MAY_OMIT_END and not is_kin:
        return None
    outer = next((each for each in page.ancestors(start) if each.name == end.name), None)
    if outer and not (outer.partner and _holds_indented(page, outer) and _is_aligned(page, outer, outer.partner)):
        return None
    return between(start, end)._replace(is_open=not is_kin and reach_of(page, end).is_open)


def _without_slash(page: WrittenPage, start: WrittenNode, end: WrittenNode) -> Extent | None:
    """As written they are two start tags, whose end tags could be anywhere after them."""
    text, span = page.text, reach_of(page, start)
    leads_text = text[end.end : end.end + 1].isalnum() and text[end.start - 1].isspace()
    may_be_empty = start.name in CELLS or (start.name in MAY_OMIT_END and not page.layout.ends_line(end.end))
    if leads_text or may_be_empty:
        return None
    if start.name in MAY_OMIT_END:  # either way they need no end tags
        return between(start, page.node_after(end.end) or end)
    if start.name not in _NEVER_NESTED:
        return span if _is_indented(page, span, start.name) else None
    # With one inside another, it is some other tag that lacks its slash.
    namesakes = (*page.ancestors(start, 1), *page.nodes_between(start.end, end.start, _MOST_NODES))
    return None if any(each.name == start.name for each in namesakes) else span


def self_closed(page: WrittenPage, mistake: Mistake, tag: WrittenNode) -> Extent | None:
    """An icon or an anchor is meant to be empty. A link or a button may as well be meant to hold what follows."""
    if tag.name not in HTML_ELEMENTS or tag.name in MAY_OMIT_END:  # a component may close itself
        return None
    if tag.partner and tag.name in _CANNOT_NEST:
        return between(tag, tag.partner)
    if tag.partner:
        span = reach_of(page, tag)
        return span if tag.name in _NEVER_NESTED or _is_indented(page, span, tag.name) else None
    following, layout = page.node_after(tag.end), page.layout
    if following and following.parent is tag.parent:
        wants_content = tag.name not in _OFTEN_EMPTY or (tag.name == "a" and tag.attribute("href") is not None)
        if wants_content or layout.indent(following.start) > layout.indent(tag.start):
            return None
    return reach_of(page, tag) if tag.attribute_text else None


def _is_one_word(page: WrittenPage, node: WrittenNode) -> bool:
    return node.kind != "text" or len(page.text[node.start : node.end].split()) == 1


def _is_aligned(page: WrittenPage, start: WrittenNode, end: WrittenNode) -> bool:
    layout = page.layout
    return layout.begins_line(end.start) and layout.indent(end.start) == layout.indent(start.start)


def _are_laid_out_as_pair(page: WrittenPage, start: WrittenNode, end: WrittenNode) -> bool:
    """They line up, or the content runs on from the one to the other."""
    layout = page.layout
    runs_on = not layout.ends_line(start.end) and not layout.begins_line(end.start)
    return _is_aligned(page, start, end) or (runs_on and layout.indent(end.start) >= layout.indent(start.start))


def _holds_indented(page: WrittenPage, element: WrittenNode) -> bool:
    """Its content begins on a new line, and all of it is indented further."""
    layout, children = page.layout, element.children[:_MOST_NODES]
    begins_line = not children or layout.begins_line(children[0].start)
    return begins_line and not any(layout.is_outdented(child, element) for child in children)


def _is_indented(page: WrittenPage, span: Extent, name: str) -> bool:
    """Does the layout confirm each pair of that name in the span? Then no other of their tags is the odd one."""
    nodes, layout = page.nodes_between(span.start, span.end, _MOST_NODES), page.layout
    starts = [tag for tag in nodes if tag.name == name and tag.kind == "start"]
    return len(nodes) < _MOST_NODES and all(
        (layout.line(tag.start) == layout.line(tag.partner.start) and not _nests(page, tag))
        or (_is_aligned(page, tag, tag.partner) and _holds_indented(page, tag))
        for tag in starts
        if tag.partner
    )


def _nests(page: WrittenPage, tag: WrittenNode) -> bool:
    return any(child.name == tag.name for child in tag.children)
