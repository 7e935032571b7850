"""Which elements belong with the examples: those that look the same, in surroundings that look the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from jsoup_nb.dom.element import Element
from jsoup_nb.extracting.names import (
    is_active,
    is_generated,
    is_incidental,
    is_layout,
    is_meaningful,
    is_passing,
)
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.names import names

HEADINGS = names("h1 h2 h3 h4 h5 h6")
LEADERS = HEADINGS | {"dt"}  # they introduce what follows them
CELLS = names("td th")
_ITEMS = names("li tr dt dd option article section")  # siblings of one kind, whatever their classes and ids
_REGIONS = names("nav aside footer main")
_MOST_LEVELS = 30

# Each element that may still belong, with its ancestor on the level that is being compared.
Peers = dict[Element, Element]


def aligned(page: PageIndex, examples: Sequence[Element]) -> list[Element] | None:
    """The examples as elements of one sort, or None. A link, and the <b> in another, mean links."""
    ladders = [_wrappers(page, example) for example in examples]
    for step in ladders[0]:
        rungs = [next((each for each in ladder if each._name == step._name), None) for ladder in ladders]
        if None not in rungs:
            return [each for each in rungs if each is not None]
    share_class = frozenset.intersection(*map(page.kind, examples))
    tags = {each._name for each in examples}
    return list(examples) if share_class or tags <= HEADINGS or tags <= CELLS else None


def _wrappers(page: PageIndex, element: Element) -> list[Element]:
    """It, and the ancestors that hold the same text or that it is only a phrase in."""
    line = page.lineage(element, 5)
    for count, (inner, outer) in enumerate(pairwise(line), 1):
        is_phrase = inner._name in ("b", "i", "em", "strong", "code", "mark")
        if not is_phrase and page.text.length_of(inner) != page.text.length_of(outer):
            return line[:count]
    return line


def family_of(page: PageIndex, examples: Sequence[Element], *, by_position: bool = True) -> list[Element]:
    """In document order. A class that only one item of a list has, such as `nav-sport`, names no family."""
    family = _compared(page, examples, by_position)
    if len(examples) == 1 and (named := _individually_named(page, examples[0], family)):
        added = set(_compared(page, examples, by_position, named)).difference(family)
        if any(map(page.text.length_of, added)):  # an empty placeholder is no reason to give up a class
            return sorted(added.union(family), key=page.order.__getitem__)
    return family


def _individually_named(page: PageIndex, example: Element, family: list[Element]) -> list[Element]:
    """What wraps all the text of the example's list item or row, then the item, if their classes name only it."""
    line = page.lineage(example, 5)
    item = next((each for each in line if each._name in ("li", "tr")), None)
    if item is None or (home := page.parent(item)) is None or not all(page.holds(home, each) for each in family):
        return []
    named = [
        each for each in line[: line.index(item)] if page.text.length_of(each) == page.text.length_of(item)
    ] + [item]
    kinds = [page.kind(each) for each in home.children if each._name == item._name]
    counts = Counter(name for kind in kinds for name in kind)
    is_each_named = 2 * sum(any(counts[name] == 1 for name in kind) for kind in kinds) > len(kinds)
    return named if len(family) == 1 or (is_each_named and item._name == "li") else []


def _compared(
    page: PageIndex, examples: Sequence[Element], by_position: bool, classless: Sequence[Element] = ()
) -> list[Element]:
    """Levels are compared from the examples upwards, until enough names have agreed.

    The classes of the `classless` do not count, and the last of them is like its own siblings only.
    """
    tags = {each._name.lower() for each in examples}
    peers: Peers = {each: each for tag in tags for each in page.by_tag[tag]}
    level, named = list(dict.fromkeys(examples)), 0
    top = page.common_ancestor(examples)
    for height in range(_MOST_LEVELS):
        if level[0] in classless:
            alike = {each for each in peers.values() if _is_counterpart(page, each, level[0], classless[-1])}
        else:
            alike = _alike(page, level, set(peers.values()), is_leaf=not height, by_position=by_position)
        if len(examples) > 1 and (len(level) == 1 or level[0]._name not in _ITEMS):
            alike = _with_shared_classes(level, alike)
            if len(level) == 1:  # they were all taken from this one container, so others must be just like it
                alike = {each for each in alike if page.kind(each) == page.kind(level[0])}
        peers = {peer: above for peer, above in peers.items() if above in alike}
        is_named = any(map(is_meaningful, _shared_kind(page, level))) or bool(_shared_id(level))
        named += is_named
        has_met = len(level) == 1 and len(set(peers.values())) < len(peers)
        is_whole = level[0]._name == "article" and len(examples) == 1  # wherever it stands, as replies do
        if is_named and (has_met or is_whole) and named >= 2 + len(examples[:3]):
            break
        parents = [page.parent(each) for each in level]
        level = list(dict.fromkeys(filter(None, parents)))
        if None in parents:
            if (
                page.root in page.order and len(parents) == 1
            ):  # the root is an element, and one like it further in is not it
                peers = {peer: above for peer, above in peers.items() if above is page.root}
            break
        if len({each._name for each in level}) > 1 or (len(level) > 1 and top in level):
            peers = _under_the_like_of(page, top, peers)  # the examples lie at different depths
            break
        peers = {peer: parent for peer, above in peers.items() if (parent := page.parent(above))}
    regions = {_region(page, each) for each in examples}
    members = {peer for peer in peers if _region(page, peer) in regions}
    return sorted(members.union(examples), key=page.order.__getitem__)


def _is_counterpart(page: PageIndex, other: Element, element: Element, item: Element) -> bool:
    """Is it to another item of the same list what `element` is to `item`?"""
    if other._name != element._name:
        return False
    if element is not item:
        return page.place(other)[1] == page.place(element)[1]
    return other._parent is item._parent and (item._name != "tr" or _sort_of_row(other) == _sort_of_row(item))


def under_their_heading(page: PageIndex, family: list[Element], examples: Sequence[Element]) -> list[Element]:
    """Several examples from the cell beside one row heading mean what that heading names, not every row's."""
    above = page.lineage(page.common_ancestor(examples), _MOST_LEVELS) if len(set(examples)) > 1 else []
    cell = next((each for each in above if each._name == "td"), None)
    if cell is None or not (mark := page.heading_mark(cell)):
        return family
    cells = {each for each in page.by_tag["td"] if page.heading_mark(each) == mark}
    kin = [each for each in family if each in examples or not cells.isdisjoint(page.lineage(each, _MOST_LEVELS))]
    return kin if len(kin) > 2 else family  # a pair is no list


def closest_kin(page: PageIndex, family: Sequence[Element], examples: Sequence[Element]) -> list[Element]:
    """Those of the family that have the tags and classes that the examples agree in, on every level above too."""
    peers: Peers = {each: each for each in family}
    level = list(examples)
    for _ in range(_MOST_LEVELS):
        tags = {each._name for each in level}
        alike = _with_shared_classes(level, {each for each in peers.values() if each._name in tags})
        peers = {peer: above for peer, above in peers.items() if above in alike}
        parents = list(dict.fromkeys(filter(None, map(page.parent, level))))
        if len({each._name for each in parents}) != 1 or not set(parents).isdisjoint(level):
            break  # at the root, or the examples lie at different depths
        level = parents
        peers = {peer: parent for peer, above in peers.items() if (parent := page.parent(above))}
    return list(peers)


def _with_shared_classes(level: Sequence[Element], others: set[Element]) -> set[Element]:
    """That several examples are all in `.tab-2`, or are all `.level-1`, is seldom chance."""
    shared = set(level[0].class_names).intersection(*(each.class_names for each in level))
    telling = {name for name in shared if not is_incidental(name) and not is_generated(name)}
    if level[0]._name in _ITEMS:  # a list that is set in columns is one list
        telling = {name for name in telling if not is_layout(name)}
    if not telling:
        return others
    homes = {each._parent for each in level}
    states = set(filter(is_passing, telling))

    def needs(element: Element) -> set[str]:
        """A menu's active item is open where the rest are closed, and is still one of them."""
        is_its_turn = element._parent in homes and any(map(is_active, element.class_names))
        return telling - states if is_its_turn else telling

    return {each for each in others if needs(each).issubset(each.class_names)}


def _region(page: PageIndex, element: Element) -> str:
    return next((each._name for each in page.lineage(element, _MOST_LEVELS) if each._name in _REGIONS), "")


def _under_the_like_of(page: PageIndex, top: Element | None, peers: Peers) -> Peers:
    if top is None:
        return peers
    tops = _alike(page, [top], set(page.by_tag[top._name.lower()]), is_leaf=False, by_position=False)
    if not page.kind(top):
        tops = {each for each in tops if each._parent is top._parent}
    return {
        peer: above
        for peer, above in peers.items()
        if page.holds(top, above) or not tops.isdisjoint(page.lineage(above, _MOST_LEVELS))
    }


def _shared_kind(page: PageIndex, level: Sequence[Element]) -> frozenset[str]:
    return frozenset.intersection(*map(page.kind, level))


def _shared_id(level: Sequence[Element]) -> str:
    identity = level[0]._attributes.get("id", "")
    return identity if len(level) == 1 and level[0]._name not in _ITEMS and is_meaningful(identity) else ""


def _alike(
    page: PageIndex, level: Sequence[Element], others: set[Element], *, is_leaf: bool, by_position: bool
) -> set[Element]:
    """Those of `others` that look like the elements of `level`."""
    tags, first = {each._name for each in level}, level[0]
    others = {each for each in others if each._name in tags}
    if kind := _shared_kind(page, level):
        kind = _without_variants(page, level, kind, others)
        others = {each for each in others if kind <= page.kind(each)}
        if is_leaf and not tags & _ITEMS:
            others = _without_other_parts(page, level, kind, others)
    elif not any(map(page.kind, level)):
        homes = {each._parent for each in level}
        is_listed = tags <= _ITEMS and not _alternates(page, first)
        homes |= {each._parent for each in others if not page.kind(each)}
        others = {each for each in others if not page.kind(each) or (is_listed and each._parent in homes)}
        if _shared_id(level) and not is_leaf and not _has_twin(first, others):
            return {first}
    for mark in frozenset.intersection(*map(page.marks, level)):
        if mark.startswith(("[itemprop=", "[data-test")) and is_meaningful(mark.partition("=")[2][:-1]):
            others = {each for each in others if mark in page.marks(each)}
    is_named = any(map(is_meaningful, kind))
    if tags == {"tr"} and not is_named and len(sorts := set(map(_sort_of_row, level))) == 1:
        others = {each for each in others if _sort_of_row(each) in sorts}
    if tags == {"table"} and len(level) == 1 and len(column_headings(first)) > 1:
        others = {each for each in others if column_headings(each) == column_headings(first)}
    places = {page.place(each)[1] for each in level}
    is_placed = by_position and len(places) == 1 and (is_leaf or not is_named)
    if is_placed and _are_columns(page, first, others):
        others = {each for each in others if page.place(each)[1] in places}
    return others.union(level)


def _without_variants(
    page: PageIndex, level: Sequence[Element], kind: frozenset[str], others: set[Element]
) -> frozenset[str]:
    """Of `story featured` among plain stories, only `story`. But `field price`, once in each item, stays whole."""
    if len(kind) == 1 or len(level) > 2:
        return kind
    related = [each for each in others if kind & page.kind(each)]
    counts = Counter(name for each in related for name in kind & page.kind(each))
    if len(level) == 2:  # what two share is rarely chance, unless only their own siblings lack it
        homes = {each._parent for each in level}
        if level[0]._name not in _ITEMS or len(homes) > 1:
            return kind
    siblings = [each for each in related if each._parent is level[0]._parent]
    same = [each for each in related if kind <= page.kind(each)]
    if len(siblings) > 1 and len({each._parent for each in same}) == len(same) > 1:
        return kind
    shape = _shape(level[0])
    variants = [each for each in (siblings if len(siblings) > 1 else related) if shape & _shape(each)]
    most = max(counts.values(), default=0)
    base = frozenset(name for name in kind if counts[name] == most and is_meaningful(name))
    return (
        base if base and any(base <= page.kind(each) and not kind <= page.kind(each) for each in variants) else kind
    )


def _without_other_parts(
    page: PageIndex, level: Sequence[Element], kind: frozenset[str], others: set[Element]
) -> set[Element]:
    """Where each item has one `price`, a `price old` beside it is another thing. One in its place is a price."""
    plain = Counter(each._parent for each in others if page.kind(each) == kind)
    if len(plain) < 2 or max(plain.values()) > 1 or any(page.kind(each) != kind for each in level):
        return others
    return {each for each in others if page.kind(each) == kind or each._parent not in plain}


def _shape(element: Element) -> set[tuple[str, str]]:
    return {(each._name, each._attributes.get("class", "")) for each in element.children} or {("", "")}


def _alternates(page: PageIndex, element: Element) -> bool:
    """Is it one line of items that each take several, such as a plain row after each `tr.title`?"""
    siblings = element._parent.children if element._parent else []
    kinds = [bool(page.kind(each)) for each in siblings if each._name == element._name]
    return sum(kinds) > 1 and 3 * sum(kinds) >= len(kinds) - 2 and not any(map(all, pairwise(kinds)))


def _has_twin(element: Element, others: set[Element]) -> bool:
    """Ids that many siblings have each their own of, as chapters do, name no kind."""
    return sum(each._parent is element._parent and _shape(each) == _shape(element) for each in others) > 2


def _sort_of_row(row: Element) -> tuple[bool, bool]:
    """Is it a row of headings, and is it a note or a group's name that one cell holds across the table?"""
    cells = row.children
    return _is_heading_row(row), len(cells) == 1 and "colspan" in cells[0]._attributes


def _is_heading_row(row: Element) -> bool:
    return not any(cell._name == "td" for cell in row.children)


def column_headings(table: Element) -> list[str]:
    row = table.first_element_child
    while row is not None and row._name != "tr":
        row = row.first_element_child if row._name in ("thead", "tbody") else row.next_element_sibling
    return [cell.text for cell in row.children] if row is not None and _is_heading_row(row) else []


def _are_columns(page: PageIndex, element: Element, others: set[Element]) -> bool:
    """Does position tell them apart: table cells, or the same few unnamed parts in each of many items?"""
    counts = Counter(each._parent for each in others)
    if len(counts) < 2 or counts[element._parent] < 2:
        return False
    if element._name in CELLS:  # one that holds a table lays out the page
        return not any(each._name == "table" for each in element.children)
    places = Counter(page.place(each)[1] for each in others)
    is_fixed = set(places.values()) == {len(counts)}
    return element._name not in _ITEMS and is_fixed and len(counts) > max(2, len(places))
