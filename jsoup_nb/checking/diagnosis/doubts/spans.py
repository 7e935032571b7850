"""The part of the source on which the choice of a repair depends."""

from enum import Enum, auto
from typing import NamedTuple

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage


class Around(Enum):
    """What a span is there for, which decides what code may stand in it."""

    CHARACTERS = auto()  # those of one tag or word; any code may write more of them
    LONE_TAG = auto()  # whatever code prints may be its partner
    PAIR = auto()  # code would have to end the one element and begin another, which a plain value does not


class Extent(NamedTuple):
    start: int
    end: int
    around: Around
    is_open: bool = False  # it goes on into whatever file comes before or after this one


def between(first: WrittenNode, last: WrittenNode) -> Extent:
    return Extent(first.start, last.end, Around.PAIR)


def reach_of(page: WrittenPage, tag: WrittenNode) -> Extent:
    """Where the tag's partner could be: in the nearest whole element of another name, or else in the page."""
    for outer in page.ancestors(tag if tag.parent else tag.partner or tag):
        if outer.partner and outer.partner.name == outer.name != tag.name:
            return Extent(outer.start, outer.partner.end, Around.LONE_TAG)
    # A header has a page's beginning but not its end, and a footer the reverse.
    if tag.kind == "start":
        is_whole = any(edge.kind == "end" and edge.name != "head" for edge in page.skeleton[-1:])
    else:
        is_whole = any(edge.kind != "end" for edge in page.skeleton[:1])
    return Extent(0, len(page.text), Around.LONE_TAG, is_open=not is_whole)
