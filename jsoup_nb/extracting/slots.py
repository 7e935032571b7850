"""Lays repeated siblings over one another, so that the elements with the same role in each fall into one slot.

This is the partial tree alignment of MDR and DEPTA. Done from the top of a page down to an example, it gives the
example's look-alikes and the item that repeats around it. Done below the items, it gives their fields. What a class
is called plays no part: only how it is spread among the siblings does.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.text.value_text import is_struck
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.names import CELLS, names

_LIST_ITEMS = names("li tr dt dd option article section")
_MOST_LEVELS, _MOST_WIDENED, _MOST_COMPARED, _MOST_POSITIONS, _SHAPE_SIZE = 40, 12, 24, 8, 30
_SHORTEST_CHAIN = 5  # fewer elements inside one another are a layout


class Evidence:
    """What speaks for two kinds of sibling having one role. They share a slot if it adds up to `ENOUGH`."""

    ENOUGH = 2.0
    SHARED_CLASS = 2.0  # `card in-stock` and `card sold-out`
    LIST_ITEMS = 3.0  # HTML says that they are of one list
    SAME_SHAPE = 1.5  # for each descendant that is compared, if all agree; half as much against, if none does
    LARGEST_SHAPE = 4  # descendants; a larger shape says no more
    REPEATS = 1.0  # one kind is a list already
    NEVER_TOGETHER = 1.0  # one may stand in for the other
    STANDS_IN = 1.0  # and the commoner has no class that recurs
    OTHER_TAG = -3.0  # a card that is a link, and a sold-out one that is not
    ONE_OF_EACH = -5.0  # each of several parents has one `name`, so the `price` beside it is something else
    TAKE_TURNS = -6.0  # they alternate and differ inside: two lines of one item


@dataclass(eq=False)
class Slot:
    elements: list[Element]  # in document order
    parent: Slot | None = None

    @property
    def first(self) -> Element:
        return self.elements[0]

    @cached_property
    def homes(self) -> Counter[Element | None]:
        return Counter(each._parent for each in self.elements)

    @property
    def repeats(self) -> bool:
        return len(self.homes) < len(self.elements)

    def line(self) -> Iterator[Slot]:
        slot: Slot | None = self
        while slot is not None:
            yield slot
            slot = slot.parent


def slot_of(page: PageIndex, example: Element, by_position: bool = True) -> Slot:
    """The example with its look-alikes. The slots above it hold its ancestors with theirs."""
    line = page.lineage(example, _MOST_LEVELS)
    slot = Slot([line.pop()])
    while line:
        element = line.pop()
        children = [child for each in slot.elements for child in each.children._items]
        slot = next(each for each in aligned(page, children, slot, by_position) if element in each.elements)
        if len(line) < _MOST_WIDENED:
            slot = Slot(
                page.in_order({*slot.elements, *_elsewhere(page, slot, element), *_unclosed(page, element)}),
                slot.parent,
            )
    return slot


def _elsewhere(page: PageIndex, slot: Slot, element: Element) -> Iterator[Element]:
    """The same component in another place: a second shelf of cards, or the replies to a comment."""
    shared = frozenset.intersection(*map(page.look, slot.elements))
    shapes = [_shape(page, each) for each in (element, slot.first, slot.elements[-1])]
    if shared and max(map(len, shapes)) > 1:
        for other in min(map(page.bearers_of, shared), key=len):
            if shared <= page.look(other) and _sort(other) == _sort(element) and other._name == element._name:
                shape = _shape(page, other)
                if any(_likeness(shape, each) > 0.6 for each in shapes):
                    yield other


def _unclosed(page: PageIndex, element: Element) -> list[Element]:
    """Items that lack their end tags lie each inside the one before, and are still a list."""

    def is_same(other: Element) -> bool:
        return other._name == element._name and page.look(other) == page.look(element)

    while (parent := page.parent(element)) and is_same(parent) and parent.last_element_child is element:
        element = parent
    chain = [element]
    while (child := chain[-1].last_element_child) and is_same(child):
        chain.append(child)
    has_text_each = len(set(map(page.text.length_of, chain))) == len(chain)
    return chain if len(chain) >= _SHORTEST_CHAIN and has_text_each else []


def aligned(
    page: PageIndex, siblings: Sequence[Element], parent: Slot | None, by_position: bool = True
) -> list[Slot]:
    """The children of one slot's elements, sorted into slots. Rarer kinds join the commoner ones if they can."""
    kinds = defaultdict(list)
    for each in siblings:
        look = page.look(each)
        is_plain = each._name == "div" and not look  # only its children say what it is
        inside = frozenset(child._name for child in each.children._items) if is_plain else None
        kinds[_sort(each), "td" if each._name in CELLS else each._name, look, inside].append(each)
    groups: defaultdict[object, list[list[_Kind]]] = defaultdict(list)
    for (sort, *_), elements in sorted(kinds.items(), key=lambda pair: -len(pair[1])):
        kind = _Kind(page, elements)
        rivals = [group for group in groups[sort] if group[0].tag == kind.tag or group[0].look & kind.look]
        weighed = [(_evidence(group[0], kind), -at) for at, group in enumerate(rivals[:_MOST_COMPARED])]
        evidence, at = max(weighed, default=(0, 0))
        if rivals and (evidence >= Evidence.ENOUGH or sort == "cell" or len(rivals) > _MOST_COMPARED):
            rivals[-at].append(kind)
        else:
            groups[sort].append([kind])
    joined = (
        Slot(page.in_order({each for kind in group for each in kind.slot.elements}), parent)
        for of_sort in groups.values()
        for group in of_sort
    )
    return [part for slot in joined for part in (_by_position(page, slot) if by_position else [slot])]


class _Kind:
    """Siblings with the same tag and classes."""

    def __init__(self, page: PageIndex, elements: list[Element]) -> None:
        self.page, self.slot, self.look = page, Slot(elements), page.look(elements[0])
        self.tag = "td" if elements[0]._name in CELLS else elements[0]._name

    @cached_property
    def shapes(self) -> set[frozenset[object]]:
        elements = self.slot.elements
        return {_shape(self.page, elements[at]) for at in (0, len(elements) // 2, -1)}

    @cached_property
    def is_nameless(self) -> bool:
        return all(len(self.page.bearers_of(mark)) == 1 for mark in self.look)


def _evidence(usual: _Kind, other: _Kind) -> float:
    likeness, size = max(
        (_likeness(one, two), max(len(one), len(two))) for one in usual.shapes for two in other.shapes
    )
    total = Evidence.SAME_SHAPE * min(size, Evidence.LARGEST_SHAPE) * (1.5 * likeness - 0.5)
    total += Evidence.SHARED_CLASS * bool(usual.look & other.look) + Evidence.REPEATS * usual.slot.repeats
    total += Evidence.OTHER_TAG if usual.tag != other.tag else Evidence.LIST_ITEMS * (usual.tag in _LIST_ITEMS)
    if not any(home in usual.slot.homes for home in other.slot.homes):
        return total + Evidence.NEVER_TOGETHER + Evidence.STANDS_IN * usual.is_nameless
    if len(usual.slot.homes) > 1 and not usual.slot.repeats:
        return total + Evidence.ONE_OF_EACH
    return total + Evidence.TAKE_TURNS * (likeness < 0.7 and _take_turns(usual, other))


def _take_turns(usual: _Kind, other: _Kind) -> bool:
    ours, theirs = set(usual.slot.elements), other.slot.elements
    if len(theirs) < 2 or 2 * len(theirs) <= len(ours):
        return False
    both = usual.page.in_order(ours.union(theirs))
    return all(one in ours or two in ours for one, two in pairwise(both))


def _shape(page: PageIndex, element: Element) -> frozenset[object]:
    """What is in it, up to the first of its own kind, less the classes that the page has once."""
    own = page.look(element)
    inside = takewhile(lambda each: not own or page.look(each) != own, page.first_in(element, _SHAPE_SIZE))
    return frozenset(
        (each._name, each._parent is element, frozenset(m for m in page.look(each) if len(page.bearers_of(m)) > 1))
        for each in inside
    )


def _likeness(one: frozenset[object], other: frozenset[object]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 1.0


def _sort(element: Element) -> object:
    """What HTML itself tells apart: rows of headings, rows that span the table, tables by their headings."""
    if element._name == "tr":
        cells = element.children._items
        is_banner = len(cells) == 1 and "colspan" in cells[0]._attributes
        return "banner" if is_banner else all(cell._name != "td" for cell in cells)
    if element._name == "table" and len(headings := heading_cells(element)) > 1:
        return tuple(cell.text for cell in headings)
    return "cell" if element._name in CELLS else "struck" if is_struck(element) else None


def heading_cells(table: Element) -> list[Element]:
    row = table.first_element_child
    while row is not None and row._name != "tr":
        row = row.first_element_child if row._name in ("thead", "tbody") else row.next_element_sibling
    return list(row.children) if row is not None and _sort(row) is True else []


def _by_position(page: PageIndex, slot: Slot) -> list[Slot]:
    """Cells, and plain parts that most parents have as many of, are a slot each, unless they are alike inside."""
    if not slot.repeats:
        return [slot]
    rows = defaultdict(list)
    for each in slot.elements:
        rows[each._parent].append(each)
    size, count = Counter(slot.homes.values()).most_common(1)[0]
    usual = next(row for row in rows.values() if len(row) == size)
    is_cell = slot.first._name in CELLS
    shapes = [_shape(page, each) for each in usual[:_MOST_POSITIONS]]
    if (len(shapes[0]) > 2 or (page.look(slot.first) and not is_cell)) and all(
        _likeness(shapes[0], each) > 0.7 for each in shapes
    ):
        return [slot]
    if not is_cell and any(len(page.first_in(each, _SHAPE_SIZE)) == _SHAPE_SIZE for each in usual):
        return [slot]  # large parts are told apart by what is in them
    differ = len({_content(page, each) for each in usual}) > 1
    is_regular = count > 1 and (count == len(rows) or (differ and 3 * count >= 2 * len(rows)))
    if not is_cell and (not is_regular or size > _MOST_POSITIONS or slot.first._name in _LIST_ITEMS):
        return [slot]
    places = defaultdict(list)
    for row in rows.values():
        numbers = map(page.column, row) if is_cell else _lined_up(page, row, usual)
        for number, each in zip(numbers, row, strict=True):
            places[number].append(each)
    return [Slot(page.in_order(set(each)), slot.parent) for each in places.values()]


def _lined_up(page: PageIndex, row: list[Element], usual: list[Element]) -> Sequence[int]:
    """The place in `usual` of each part, where one stretch is added or missing. What is added gets -1."""
    size, more = len(usual), len(row) - len(usual)
    if not more:
        return range(size)
    ways = [
        [*range(cut), *[-1] * more, *range(cut + max(-more, 0), size)] for cut in range(min(size, len(row)), -1, -1)
    ]
    ours, theirs = ([_content(page, each) for each in parts] for parts in (row, usual))
    return max(
        ways, key=lambda way: sum(at >= 0 and each == theirs[at] for at, each in zip(way, ours, strict=True))
    )


def _content(page: PageIndex, element: Element) -> tuple[bool, bool]:
    """Has its text digits, and has it letters?"""
    text = page.text.of(element)[:20]
    return any(map(str.isdigit, text)), any(map(str.isalpha, text))
