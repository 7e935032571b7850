"""Well-formed tags that prove, from the tags around them, to be meant as something else."""

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.slips import SlipKind
from jsoup_nb.checking.written.vocabulary import BOOLEAN_ATTRIBUTES, ENDS_PARAGRAPH, IMPLIES_END_OF, MAY_OMIT_END
from jsoup_nb.dom.element_names import INLINE, KNOWN, SKELETON
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.parser.tree.categories import CELLS

_NEAR = 12  # nodes to look through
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
                    reading.note(SlipKind.PARAGRAPH_AROUND_A_TAG, paragraph.start, paragraph.end, "", nodes[start])


def _paragraph_around(nodes: list[WrittenNode], first: int, after: int) -> list[WrittenNode]:
    tags = [*nodes[max(first - 1, 0) : first], *nodes[after : after + 1]]
    return tags if [(tag.kind, tag.name) for tag in tags] == [("start", "p"), ("end", "p")] else []


def reread_odd_tags(reading: Reading) -> None:
    nodes = reading.nodes
    ended = {tag.name for tag in nodes if tag.kind == "end"}
    unclosed: dict[str, WrittenNode] = {}  # the last start tag of each name, if it has no partner
    for at, tag in enumerate(nodes):
        if tag.kind != "start":
            continue
        earlier = unclosed.pop(tag.name, None)
        if tag.name in SKELETON:
            unclosed[tag.name] = tag
            if (
                earlier
                and tag.name not in ended
                and _stands_for_end_tag(nodes, at)
                and earlier.branch is tag.branch
            ):
                reading.take_for_end_tag(tag)
        elif tag.partner:
            if (
                tag.name != tag.partner.name
                and tag.name not in KNOWN
                and tag.partner.name in KNOWN
                and "-" not in tag.name
            ):
                reading.note(
                    SlipKind.MISSPELT_START_TAG, tag.start + 1, tag.start + 1 + len(tag.name), tag.partner.name, tag
                )
                tag.name = tag.partner.name
        elif tag.name in VOID_ELEMENTS or (tag.foreign and tag.self_closed):
            continue
        elif earlier and _is_meant_to_end(reading, earlier, at, tag.name in ended):
            earlier.pair_with(tag)
            reading.take_for_end_tag(tag)
        elif tag.self_closed:
            end = next((each for each in nodes[at + 1 : at + 3] if each.name), None)
            if end and end.kind == "end" and end.name == tag.name and not end.partner:
                tag.pair_with(end)
        elif tag.name in MAY_OMIT_END:
            unclosed[tag.name] = tag
        elif tag.wants_partner and _is_text(reading, at):
            tag.kind, tag.name = "text", ""
            reading.note(SlipKind.BARE_LESS_THAN, tag.start, tag.start + 1, "&lt;")
    reading.slips = [
        slip for slip in reading.slips if slip.node.kind != "text" or slip.kind is SlipKind.BARE_LESS_THAN
    ]


def _stands_for_end_tag(nodes: list[WrittenNode], at: int) -> bool:
    """A second `<head>`, `<body>` or `<html>` that is just where the missing end tag belongs."""
    following = nodes[at + 1].name if at + 1 < len(nodes) else None
    return not nodes[at].attribute_text and following in _AFTER_END_TAG[nodes[at].name]


def _is_meant_to_end(reading: Reading, start: WrittenNode, at: int, is_habit: bool) -> bool:
    """As the second tag is in `<li>one<li>` or `<p>one<p/>`. Either would only add an empty element."""
    layout, (before, tag, *following) = reading.layout, reading.nodes[at - 1 : at + 2]
    if tag.attribute_text or before is start or tag.branch is not start.branch:
        return False
    if any(
        end.partner and end.partner.start < start.start
        for end in reading.nodes[max(at - _NEAR, 0) : at]
        if end.start > start.start and end.kind == "end"
    ):
        return False  # the first has ended with an element around it
    if tag.self_closed:
        return True
    if following and not _ends(following[0], tag):
        return False
    if layout.begins_line(tag.start):
        is_aligned = layout.indent(tag.start) == layout.indent(start.start) and layout.ends_line(start.end)
        return is_habit and is_aligned
    # A minifier leaves out every end tag, those of empty elements too.
    is_rare = layout.ends_line(tag.end) or reading.index.unclosed[tag.name] <= 4
    return is_habit or (is_rare and tag.name not in CELLS)


def _ends(node: WrittenNode, element: WrittenNode) -> bool:
    return node.kind == "end" or element.name in IMPLIES_END_OF.get(node.name, ())


def _is_text(reading: Reading, at: int) -> bool:
    """Is an unclosed "tag" something like `List<String>` or `a<b and c>d`?"""
    tag = reading.nodes[at]
    words = tag.attribute_text.lower().split()
    if "=" in tag.attribute_text or tag.foreign or "-" in tag.name or BOOLEAN_ATTRIBUTES.intersection(words):
        return False
    is_laid_out = (
        tag.name in KNOWN and bool(words) and ("-" in tag.attribute_text or reading.layout.begins_line(tag.start))
    )
    if is_laid_out or reading.template.codes_in(tag.start, tag.end):
        return False
    around = next((each for each in reversed(reading.nodes[max(at - _NEAR, 0) : at]) if each.name), None)
    in_code = (
        around and around.kind == "start" and around.name in ("code", "kbd", "samp") and tag.name not in INLINE
    )
    return bool(words or in_code) or (tag.name not in KNOWN and not reading.layout.begins_line(tag.start))
