"""Well-formed tags that their neighbours show to be meant as something else. None of this needs the pairs."""

from bisect import bisect_left
from math import inf

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.checking.written.vocabulary import BOOLEAN_ATTRIBUTES, ENDS_PARAGRAPH, IMPLIES_END_OF, MAY_OMIT_END
from jsoup_nb.dom.element_names import INLINE, KNOWN, SKELETON
from jsoup_nb.names import CELLS

_NEAR = 12  # nodes to look through
_NEED_NO_END = MAY_OMIT_END | SKELETON
_AFTER_END_TAG = {"head": ("body",), "body": ("html", None), "html": (None,)}


def remove_paragraphs_around_tags(reading: Reading) -> None:
    """A program that makes a paragraph of each line turns a block's end tag into `<p></details></p>`."""
    nodes = reading.nodes
    starts: dict[str, list[int]] = {}
    for at, tag in enumerate(nodes):
        if tag.name not in ENDS_PARAGRAPH or tag.name == "p" or not tag.wants_partner:
            continue
        if tag.kind == "start":
            starts.setdefault(tag.name, []).append(at)
        elif starts.get(tag.name):
            start = starts[tag.name].pop()
            if around_end := _paragraph_around(nodes, at, at + 1):
                following = range(start + 1, min(start + _NEAR, at - 1))
                last = next((each for each in following if nodes[each].name == "p"), start)
                for paragraph in _paragraph_around(nodes, start, last) + around_end:
                    paragraph.kind, paragraph.name = "remains", ""
                    reading.note(TypoKind.PARAGRAPH_AROUND_A_TAG, paragraph.start, paragraph.end, "", nodes[start])


def _paragraph_around(nodes: list[WrittenNode], first: int, after: int) -> list[WrittenNode]:
    tags = [*nodes[max(first - 1, 0) : first], *nodes[after : after + 1]]
    return tags if [(tag.kind, tag.name) for tag in tags] == [("start", "p"), ("end", "p")] else []


def reread_repeated_tags(reading: Reading) -> None:
    """Where an end tag may be left out, one that lacks its slash is valid, and so leaves no tag unpaired."""
    nodes, depth = reading.nodes, 0
    ended = {tag.name for tag in nodes if tag.kind == "end"}
    unclosed: dict[float, dict[str, WrittenNode]] = {}  # by depth, each name's last tag if it is a start tag
    for at, tag in enumerate(nodes):
        if tag.name not in _NEED_NO_END:
            if tag.name and tag.wants_partner:
                depth += 1 if tag.kind == "start" else -1
                unclosed.pop(depth + 1, None)
            continue
        siblings = unclosed.setdefault(inf if tag.name in SKELETON else depth, {})
        earlier = siblings.pop(tag.name, None)
        if tag.kind == "end":
            continue
        if not earlier or tag.attribute_text or earlier.branch is not tag.branch:
            is_end_tag = False
        elif tag.name in SKELETON:
            is_end_tag = tag.name not in ended and _stands_for_end_tag(nodes, at)
        else:
            is_end_tag = _is_meant_to_end(reading, earlier, at, tag.name in ended)
        if is_end_tag:
            reading.take_for_end_tag(tag)
        elif not tag.self_closed:
            siblings[tag.name] = tag


def _stands_for_end_tag(nodes: list[WrittenNode], at: int) -> bool:
    """A second `<head>`, `<body>` or `<html>` that is just where the missing end tag belongs."""
    following = nodes[at + 1].name if at + 1 < len(nodes) else None
    return following in _AFTER_END_TAG[nodes[at].name]


def _is_meant_to_end(reading: Reading, start: WrittenNode, at: int, is_usual: bool) -> bool:
    """As the second tag is in `<li>one<li>` or `<p>one<p/>`. Either would only add an empty element."""
    layout, (before, tag, *following) = reading.layout, reading.nodes[at - 1 : at + 2]
    if before is start or (following and following[0].kind == "end" and following[0].name == tag.name):
        return False
    if tag.self_closed:
        return True
    if following and not _ends(following[0], tag):
        return False
    if layout.begins_line(tag.start):
        is_aligned = layout.indent(tag.start) == layout.indent(start.start) and layout.ends_line(start.end)
        return is_usual and is_aligned
    # A minifier leaves out every end tag, those of empty elements too.
    is_rare = layout.ends_line(tag.end) or reading.index.unclosed[tag.name] <= 4
    return is_usual or (is_rare and tag.name not in CELLS)


def _ends(node: WrittenNode, element: WrittenNode) -> bool:
    return node.kind == "end" or element.name in IMPLIES_END_OF.get(node.name, ())


def may_be_text(reading: Reading, tag: WrittenNode) -> bool:
    """Is a "tag" something like `List<String>` or `a<b and c>d`?"""
    words = tag.attribute_text.lower().split()
    if tag.self_closed or tag.name in MAY_OMIT_END or "=" in tag.attribute_text:
        return False
    if tag.foreign or "-" in tag.name or BOOLEAN_ATTRIBUTES.intersection(words):
        return False
    is_laid_out = (
        tag.name in KNOWN and bool(words) and ("-" in tag.attribute_text or reading.layout.begins_line(tag.start))
    )
    if is_laid_out or reading.template.codes_in(tag.start, tag.end):
        return False
    at = bisect_left(reading.nodes, tag.start, key=lambda node: node.start)
    around = next((each for each in reversed(reading.nodes[max(at - _NEAR, 0) : at]) if each.name), None)
    in_code = (
        around and around.kind == "start" and around.name in ("code", "kbd", "samp") and tag.name not in INLINE
    )
    return bool(words or in_code) or (tag.name not in KNOWN and not reading.layout.begins_line(tag.start))
