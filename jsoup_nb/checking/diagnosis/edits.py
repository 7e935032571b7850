"""The edits that fixes are made of."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import Typo


class Replacement(NamedTuple):
    """Put `text` in place of the source from `start` to `end`."""

    start: int
    end: int
    text: str
    rank: float = -inf  # orders insertions at one place: the end of a tag, then end tags, then start tags
    moved_from: int | None = None


def insert(at: int, text: str, rank: float = -inf) -> Replacement:
    return Replacement(at, at, text, rank)


def replace(node: WrittenNode, text: str) -> Replacement:
    return Replacement(node.start, node.end, text)


def as_meant(typos: Iterable[Typo]) -> list[Replacement]:
    return [Replacement(typo.start, typo.end, typo.meant) for typo in typos]


def rename(element: WrittenNode, name: str) -> list[Replacement]:
    tags = [tag for tag in (element, element.partner) if tag and tag.end > tag.start]
    return [Replacement(at := tag.start + 1 + (tag.kind == "end"), at + len(tag.name), name) for tag in tags]


def cut(page: WrittenPage, start: int, end: int) -> Replacement:
    """Remove that source, and its line if nothing else is on it."""
    if page.layout.begins_line(start) and page.source.startswith("\n", end):
        return Replacement(start - len(page.layout.margin(start)), end + 1, "")
    return Replacement(start, end, "")


def remove(page: WrittenPage, node: WrittenNode) -> Replacement:
    return cut(page, node.start, node.end)


def move(page: WrittenPage, start: int, end: int, after: int) -> list[Replacement]:
    """Move that source to just after an offset; a whole line stays a line."""
    removal = cut(page, start, end)
    lead = "\n" + page.layout.margin(start) if removal.end > end else ""
    return [removal, Replacement(after, after, lead + page.source[start:end], start, start - len(lead))]


def end_tag_for(page: WrittenPage, element: WrittenNode) -> Replacement:
    """It gets a line of its own if the start tag has one."""
    layout, end_tag = page.layout, f"</{page.written_name(element)}>"
    if element.children and layout.begins_line(element.start) and layout.begins_line(element.children[0].start):
        end_tag = f"\n{layout.margin(element.start)}{end_tag}"
    return insert(element.stop, end_tag, rank=-element.start)


def end_before(page: WrittenPage, outer: WrittenNode, inner: WrittenNode) -> list[Replacement]:
    """Move the end tag of `outer` to before its child `inner`."""
    end = outer.partner
    if inner.parent is not outer or not end or end.start == end.end or inner.branch is not outer.branch:
        return []
    at = outer.children.index(inner)
    stop = page.template.past_blocks(outer.children[at - 1].stop if at else outer.end, outer.start)
    if page.layout.line(stop) == page.layout.line(outer.end):
        return [remove(page, end), insert(stop, page.source[end.start : end.end], -outer.start)]
    return move(page, end.start, end.end, stop)


def wrap(page: WrittenPage, start: int, stop: int, names: list[str]) -> tuple[list[Replacement], list[WrittenNode]]:
    """Put elements around that source. Also gives the end tags that were there already, and are put to use."""
    edits, used = [insert(start, "".join(f"<{name}>" for name in names), start)], []
    for name in reversed(names):
        spare = page.node_after(stop)
        if spare and spare.kind == "end" and spare.name == name and not spare.partner:
            used.append(spare)
            stop = spare.end
        else:
            edits.append(insert(stop, f"</{name}>", 0.5 - start))
    return edits, used
