"""Tests of a node's text, and of its kind."""

import re
from bisect import bisect_left
from collections.abc import Callable
from operator import attrgetter

from jsoup_nb.css import syntax
from jsoup_nb.css.protocol import ElementLike, Test
from jsoup_nb.css.walks import children, inherited_value, remembered, search
from jsoup_nb.strings import WHITESPACE

_PROPERTIES = {
    "": "text",
    "Own": "own_text",
    "WholeText": "whole_text",
    "WholeOwnText": "whole_own_text",
    "Data": "data",
}
_NODE_NAMES = {"text": ("#text", "#cdata"), "comment": ("#comment",), "data": ("#data",), "cdata": ("#cdata",)}
_SAY_NOTHING = ("#comment", "#processing-instruction", "#declaration", "#doctype")
_SPACES = re.compile("[\t\n\f\r \xa0]+")
_INVISIBLE = re.compile("[\u200b\xad]")
_SHALLOW = 24  # down to this depth an element's text is simply read, so no text is read more often than this


def kind_test(selector: syntax.NodeSelector) -> Test:
    if selector.name == "node":
        return lambda node: True
    if selector.name == "leafnode":
        return lambda node: not node._is_element
    wanted = _NODE_NAMES[selector.name]
    return lambda node: node.node_name in wanted


def is_blank(node: ElementLike) -> bool:
    return not node.node_value.strip(WHITESPACE)


def is_empty(node: ElementLike) -> bool:
    child = node._first
    while child is not None:
        if child._is_element or not (child.node_name in _SAY_NOTHING or is_blank(child)):
            return False
        child = child._next
    return True


def regex_test(selector: syntax.RegexPseudo, raw: bool) -> Test:
    """With `raw`, the node's value is read, whatever kind of node it is."""
    read, pattern = _reading(selector.name.removeprefix("matches"), raw), selector.pattern
    return lambda node: pattern.search(read(node)) is not None


def substring_test(selector: syntax.TextPseudo, raw: bool) -> Test:
    variant = selector.name.removeprefix("contains")
    read = _reading(variant, raw)
    fold: Callable[[str], str] = str if "Whole" in variant else _fold
    wanted = fold(_SPACES.sub(" ", _INVISIBLE.sub("", selector.text)) if variant in ("", "Own") else selector.text)

    def contains(node: ElementLike) -> bool:
        return wanted in fold(read(node))

    return contains if raw or "Own" in variant else by_bisection(contains)


def _reading(variant: str, raw: bool) -> Callable[[ElementLike], str]:
    return attrgetter("node_value" if raw else _PROPERTIES[variant])


def _fold(text: str) -> str:
    # `lower` spells a sigma by its place in the word, and a part must fold as it does within the whole.
    return text.lower().replace("ς", "σ")


def by_bisection(contains: Test) -> Test:
    """`contains`, without reading the whole text of every level of a deep tree."""

    def descend(node: ElementLike, above: int | ElementLike) -> int | ElementLike:
        if isinstance(above, int):
            return above + 1 if above < _SHALLOW else node
        return above

    depth_or_deep_ancestor: Callable[[ElementLike | None], int | ElementLike] = inherited_value(descend, 0)
    containers_under = remembered(lambda top: _containers(top, contains))
    lacking: set[ElementLike | None] = set()

    def test(node: ElementLike) -> bool:
        if node._parent not in lacking:
            top = depth_or_deep_ancestor(node._parent)
            if contains(node) if isinstance(top, int) else node in containers_under(top):
                return True
        lacking.add(node)
        return False

    return test


def _containers(top: ElementLike, contains: Test) -> set[ElementLike]:
    """The elements from `top` down that pass.

    An element's text includes its children's, so on any path down those that pass come first, and the last of
    them is found by bisection. Paths follow the largest child, so a node lies below only log n of them.
    """
    sizes: dict[ElementLike, int] = {}
    for element in reversed(list(search(top))):
        sizes[element] = 1 + sum(sizes[child] for child in children(element))
    found: set[ElementLike] = set()
    starts = [top]
    while starts:
        path = [starts.pop()]
        if not contains(path[0]):
            continue
        while largest := max(children(path[-1]), key=sizes.__getitem__, default=None):
            path.append(largest)
        passing = bisect_left(path, True, lo=1, key=lambda element: not contains(element))
        found.update(path[:passing])
        on_path = set(path)
        starts += [child for element in path[:passing] for child in children(element) if child not in on_path]
    return found
