"""Builds the author's tree from the paired tags, and chooses where each element with no end tag stops."""

import re
from bisect import bisect_right
from functools import cached_property

from jsoup_nb.checking.templates.paths import Paths
from jsoup_nb.checking.written.conventions import Conventions, look_of
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.vocabulary import ENDS_PARAGRAPH, HOLDS_HTML, IMPLIES_END_OF, MAY_OMIT_END, UNSEEN
from jsoup_nb.dom.element_names import INLINE, SKELETON, SVG_SHAPES
from jsoup_nb.names import names
from jsoup_nb.parser.tree.categories import HEADINGS, TABLE_PARTS
from jsoup_nb.parser.tree.fragments import Context

_ONLY_HOLDS = {
    "table": TABLE_PARTS | UNSEEN,
    "select": names("option optgroup hr"),
    "ul": UNSEEN | names("li ul ol"),
    "ol": UNSEEN | names("li ul ol"),
    "dl": UNSEEN | names("dt dd div"),
    **dict.fromkeys(SVG_SHAPES, names("title desc animate animatetransform animatemotion set")),
}
_PHRASES = INLINE - {"a"} | HEADINGS | names("button legend pre summary")
_LISTS = names("ul ol dl")
_SECTIONING = ENDS_PARAGRAPH - names("p div ul ol")
_FOREIGN_TEXT = names("title desc mi mo mn ms")
_HAS_FALLBACK = names("audio canvas picture video")
_FIELDS = names("label input select textarea")
_MARKDOWN_BREAK = re.compile(
    r" \||[\t ]*\n(?:[\t ]*\n|[\t ]*(?:[-+*#]|\d+\.) )"
)  # after a cell, a paragraph or an item
_NEVER_NESTED = HEADINGS | names("a button form label nobr")


class Nesting:
    def __init__(self, reading: Reading, conventions: Conventions, context: Context | None) -> None:
        self._reading, self._layout, self._conventions = reading, reading.layout, conventions
        root = reading.node("start", 0, 0, context.name.lower() if context else "")
        root.foreign = bool(context and " " in context.key)
        self._stack = [root]
        self._open: set[WrittenNode] = set()
        self._usual_ends: dict[WrittenNode, int] = {}
        self._open_on: dict[WrittenNode, Paths] = {}  # of elements that have tags in several branches

    def build(self) -> WrittenNode:
        stack, is_template = self._stack, self._reading.template.is_template
        self._cut_texts_at_usual_ends()
        content_end = 0
        for node in self._reading.nodes:
            if node.kind == "end" and node.partner:
                if node.partner in self._open:
                    while stack[-1] is not node.partner:
                        self._close_without_end_tag(content_end)
                    self._open.remove(node.partner)
                    stack.pop().stop = node.end
            else:
                while len(stack) > 1 and not stack[-1].partner and self._ends_before(stack, node):
                    self._close_without_end_tag(content_end)
                node.parent, node.stop = stack[-1], node.end
                stack[-1].children.append(node)
                if is_template:
                    self._judge_place(node, stack[-1])
                if node.kind == "start" and (node.partner or node.wants_partner):
                    stack.append(node)
                    self._open.add(node)
            content_end = node.end
        while len(stack) > 1:
            self._close_without_end_tag(content_end)
        return stack[0]

    def _judge_place(self, node: WrittenNode, parent: WrittenNode) -> None:
        is_hidden = node.start < parent.hides_tags_until or parent.is_computed or node.is_computed
        is_component = self._reading.template.is_component
        is_hidden |= any(tag.name and tag.end and is_component(tag.start) for tag in (node, parent))
        is_in_parent = node.branch.paths & self._open_on.get(parent, parent.branch.paths)
        node.is_placed = not is_hidden and node.branch.wrapper is parent.branch.wrapper and bool(is_in_parent)
        if node.kind == "code":
            parent.hides_tags_until = max(parent.hides_tags_until, node.hides_tags_until)
        if (main := node.twin_of) and (element := main if main.kind == "start" else main.partner):
            paths = self._open_on.get(element, element.branch.paths)
            self._open_on[element] = paths | node.paths if main is element else paths - node.paths

    def _close_without_end_tag(self, content_end: int) -> None:
        element = self._stack.pop()
        self._open.remove(element)
        children = element.children
        if element.name in INLINE and len(children) > 1 and children[-1].name == "br":
            line_break, content_end = children.pop(), children[-1].stop  # it comes after the line, not in it
            line_break.parent = self._stack[-1]
            self._stack[-1].children.append(line_break)
        template = self._reading.template
        if element.last_twin and (block := element.last_twin.branch.block):
            content_end = max(content_end, block.end)
        element.stop = template.past_blocks(content_end, begun_after=element.start)

    def _cut_texts_at_usual_ends(self) -> None:
        """An unclosed `<code>` ends after one word on a page where each of the others holds one."""
        nodes, rests = self._reading.nodes, []
        for at, tag in enumerate(nodes[:-1]):
            if tag.partner is None and tag.name in INLINE and tag.kind == "start" and tag.wants_partner:
                end = self._usual_end(tag, nodes[at + 1])
                text = nodes[bisect_right(nodes, end - 1, key=lambda node: node.start) - 1] if end else tag
                if end:
                    self._usual_ends[tag] = end
                if end and text.kind == "text" and (rest := self._reading.text[end : text.end].lstrip()):
                    rests.append(self._reading.node("text", text.end - len(rest), text.end))
                    text.end = end
        if rests:
            nodes += rests
            nodes.sort(key=lambda node: node.start)

    def _usual_end(self, tag: WrittenNode, first: WrittenNode) -> int | None:
        usual = self._conventions.usual_end(tag, first) if first.kind == "text" else None
        is_markdown = self._reading.template.language.is_prose and not self._layout.ends_line(tag.end)
        block_end = _MARKDOWN_BREAK.search(self._reading.source, tag.end, tag.end + 2000) if is_markdown else None
        return min(filter(None, [usual, block_end and block_end.start()]), default=None)

    def _ends_before(self, stack: list[WrittenNode], node: WrittenNode) -> bool:
        element, name = stack[-1], node.name
        if name in SKELETON:
            return True
        if element.name in MAY_OMIT_END and node.kind != "end":
            return self._is_end_implied(stack, node)
        if element.name not in MAY_OMIT_END and node.start >= element.branch.end and not element.last_twin:
            return True
        if node.start >= self._usual_ends.get(element, node.start + 1):
            return True
        if node.kind == "end":
            return name in ("tbody", "colgroup") and element.name in IMPLIES_END_OF[name] - {name}
        if node.kind == "start" and self._is_no_content_of(element, node):
            return True
        around = stack[-2]
        if element.name not in _ONLY_HOLDS and around.name in IMPLIES_END_OF.get(name, ()) and not around.partner:
            return True
        return element.name != "pre" and not element.last_twin and self._is_past_indentation(element, node)

    def _is_end_implied(self, stack: list[WrittenNode], node: WrittenNode) -> bool:
        element, around, layout = stack[-1], stack[-2], self._layout
        if element.name == "colgroup":
            return node.name not in ("col", "template", "")
        if element.name in IMPLIES_END_OF.get(node.name, ()):
            return True
        if len(stack) <= 2 or around.partner or around.name in MAY_OMIT_END:
            return False
        # What an item may hold is no sign that its list has ended, unless the layout says so too.
        is_apart = layout.is_outdented(node, around) if layout.begins_line(node.start) else node.name in _SECTIONING
        return (is_apart or around.name not in _LISTS) and self._ends_before([stack[0], around], node)

    def _is_no_content_of(self, element: WrittenNode, tag: WrittenNode) -> bool:
        if _cannot_hold(element, tag) or self._conventions.peer_of(element) is tag:
            return True
        if tag.name == element.name and element.children and look_of(tag)[1] and look_of(tag) == look_of(element):
            return True  # one card is far more often beside another than in it
        return element.name in _NEVER_NESTED and self._holds(tag, element.name)

    def _is_past_indentation(self, element: WrittenNode, node: WrittenNode) -> bool:
        layout = self._layout
        if not layout.is_outdented(node, element):
            return False
        if element.children:  # without indentation of the content, an outdented line says nothing
            return not layout.is_outdented(element.children[0], element)
        return layout.indent(element.start) > 0 and element.name not in _ONLY_HOLDS

    def _holds(self, element: WrittenNode, name: str) -> bool:
        """Is there a start tag of that name between the element's own two tags?"""
        starts = self._starts_by_name.get(name, [])
        at = bisect_right(starts, element.start)
        return element.partner is not None and at < len(starts) and starts[at] < element.partner.start

    @cached_property
    def _starts_by_name(self) -> dict[str, list[int]]:
        starts: dict[str, list[int]] = {}
        for node in self._reading.nodes:
            if node.kind == "start" and node.name in _NEVER_NESTED:
                starts.setdefault(node.name, []).append(node.start)
        return starts


def _has_field(label: WrittenNode) -> bool:
    return any(child.name in _FIELDS for child in label.children[-3:])


def _cannot_hold(element: WrittenNode, child: WrittenNode) -> bool:
    if element.name in _ONLY_HOLDS:
        return child.name not in _ONLY_HOLDS[element.name]
    if element.foreign:
        return element.name in _FOREIGN_TEXT if child.foreign else element.name not in HOLDS_HTML
    if element.name in _HAS_FALLBACK and child.name in ENDS_PARAGRAPH:  # what it took in would be hidden
        return child.name != "p"
    if element.name == "legend" and child.name in _FIELDS:
        return bool(element.children)
    if element.name == "label" and child.name in _FIELDS and _has_field(element):
        return True
    if element.name in _NEVER_NESTED and (child.name == element.name or {child.name, element.name} <= HEADINGS):
        return True
    return child.name in TABLE_PARTS or (element.name in _PHRASES and child.name in ENDS_PARAGRAPH)
