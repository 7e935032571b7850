"""Finds the repeating item around the examples: one element each, or a run of siblings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.searching.sibling_runs import sibling_runs
from jsoup_nb.exceptions import InputError, NoMatchError
from jsoup_nb.extracting.conditions import cost_of
from jsoup_nb.extracting.page import HEADINGS, LEADERS, PageIndex, tag_of
from jsoup_nb.extracting.queries import exact_query
from jsoup_nb.extracting.resolving import described, places_of
from jsoup_nb.extracting.selecting import checked_query, narrowed
from jsoup_nb.extracting.slots import Slot, aligned, slot_of
from jsoup_nb.strings import listed

_USUAL = 2 / 3  # the share of the items that must have a part, for it to belong to them


class Items(NamedTuple):
    selector: str  # of the element that each begins with
    siblings: str  # what may follow in the same item
    runs: list[list[Element]]


def items_around(page: PageIndex, examples: Sequence[Element]) -> Items:
    """The examples may be one field of several items, several fields of one item, or both."""
    lists: list[Slot] = []
    for example in examples:
        if not any(page.holds(each, example) for slot in lists for each in slot.elements):
            lists += [
                _with_leaders(page, slot) for slot in _repeating(page, slot_of(page, _unwrapped(page, example)))
            ]
    # The chips in a card repeat, but an example outside them shows that the card is meant.
    tops = [slot for slot in lists if not any(_is_within(page, slot, other) for other in lists)]
    if len({slot.first._name for slot in tops}) == 1:
        selector = _item_query(page, page.in_order({each for slot in tops for each in slot.elements}))
        starts = page.select(selector)
        siblings = _siblings(page, starts)
        items = Items(selector, siblings, list(sibling_runs(starts, siblings)))
        if all(_starts_at(page, items, example) for example in examples):
            return items
    raise NoMatchError(
        f"No repeating item holds {listed(described(examples[:4]), len(examples))}. Give texts from one list, "
        "such as the titles of two of its items. For values that a page has once, use fields()."
    )


def _unwrapped(page: PageIndex, element: Element) -> Element:
    """Formatting that is never closed is reopened in each later item, so each has one wrapper more."""
    while (parent := page.parent(element)) and parent._origin == "reopened":
        element = parent
    return element


def _item_query(page: PageIndex, starts: list[Element]) -> str:
    """Empty placeholders are left out, unless that takes positions, which would cost rows on the next page."""
    filled = [each for each in starts if _has_content(page, each) or each.select_first("[href]")]
    if 1 < len(filled) < len(starts) and not re.search("-child|-of-type", query := exact_query(page, filled)):
        return query
    return exact_query(page, starts)


def _is_within(page: PageIndex, slot: Slot, other: Slot) -> bool:
    is_deeper = len(page.lineage(slot.first)) > len(page.lineage(other.first))
    return is_deeper and any(page.holds(each, slot.first) for each in other.elements)


def _repeating(page: PageIndex, field: Slot) -> list[Slot]:
    """The lowest slot in which the field repeats, if any. Bare words, such as tags, are a list inside an item."""
    levels, holders = [], set(field.elements)
    for slot in field.line():
        parents = {each._parent for each in holders}
        is_split = len(parents) < len(holders) or not parents <= set(
            slot.parent.elements if slot.parent else parents
        )
        if is_split or (slot.repeats and len(field.elements) == 1 and slot.first._name not in ("div", "p")):
            levels.append(slot)
        holders = {each for each in parents if each is not None and slot.parent and each in page.order}
    levels = levels or [slot for slot in field.line() if slot.repeats and page.look(slot.first)]
    if len(levels) > 1 and len(levels[0].homes) > 1 and _is_bare(levels[0]):
        del levels[0]
    return levels[:1]


def _is_bare(slot: Slot) -> bool:
    """Are they words with no parts, and no list of their own by HTML's tags?"""
    is_wordy = 2 * sum(bool(each.own_text) for each in slot.elements) > len(slot.elements)
    return is_wordy and slot.first._name not in LEADERS | {"li", "dd", "tr", "option"}


def _with_leaders(page: PageIndex, slot: Slot) -> Slot:
    """The slot that the items begin with. If the example was in a second part, such as a `<dd>`, it is another."""
    if slot.first._name in LEADERS:
        return slot
    siblings = [each for home in slot.homes if home for each in home.children._items]
    ours = set(slot.elements)
    best = slot
    for other in aligned(page, siblings, slot.parent):
        theirs = set(other.elements)
        if not other.repeats or theirs & ours or not _has_content(page, other.first):
            continue
        both = page.in_order(ours | theirs)
        turns = sum(one in theirs and two in ours for one, two in pairwise(both))
        if other.first._name in LEADERS:
            if turns > 1 and (turns >= _USUAL * len(ours) or slot.first._name == "dd" or _is_bare(slot)):
                return other
        elif turns >= _USUAL * max(len(ours), len(theirs)) and page.order[other.first] < page.order[best.first]:
            best = other
    return best


def _has_content(page: PageIndex, element: Element) -> bool:
    return bool(page.text.length_of(element)) or any(
        each._name == "img" for each in (element, *page.first_in(element, 30))
    )


def _siblings(page: PageIndex, starts: list[Element]) -> str:
    """A query for what follows most starts before the next one. The last start is followed by anything."""
    leads = starts[0]._name in LEADERS
    ends = {name for name in HEADINGS if name <= starts[0]._name} if starts[0]._name in HEADINGS else set()
    last = {start._parent: start for start in starts}
    gaps, others = [], []
    for start, *rest in sibling_runs(starts, "*"):
        if last[start._parent] is start and not leads:
            others += rest  # so that the last item does not run on into what ends the list, such as a link to more
            continue
        gap = list(takewhile(lambda each: each._name not in ends, rest))
        while gap and not _has_content(page, gap[-1]):
            others.append(gap.pop())
        if last[start._parent] is not start or start._name == "dt":
            gaps.append(gap)
    if not leads and sum(map(bool, gaps)) < _USUAL * len(gaps):
        return ""
    parts = [each for gap in gaps for each in gap]
    steps = []
    for tag in sorted(set(map(tag_of, parts))):
        looks = [page.look(each) for each in parts if tag_of(each) == tag]
        if shared := frozenset.intersection(*looks):
            tag += min(shared, key=lambda mark: (cost_of(mark), mark))
        elif not any(looks) and any(page.look(each) for each in others if tag_of(each) == tag):
            tag += ":not([class])"
        steps.append(tag)
    return ", ".join(steps)


def _starts_at(page: PageIndex, items: Items, place: Element) -> list[Element]:
    """Of the items that it lies in or around."""
    return [run[0] for run in items.runs if any(page.overlap(part, place) for part in run)]


def without(page: PageIndex, items: Items, examples: Sequence[Element], unwanted: Sequence[object]) -> Items:
    """Less the items that hold what is unwanted, and those that differ from the examples' in the same way."""
    chosen = {start for example in examples for start in _starts_at(page, items, example)} if unwanted else set()
    banned: list[Element] = []
    for example in unwanted:
        places = {each: starts for each in places_of(page, example) if (starts := _starts_at(page, items, each))}
        refused = [start for starts in places.values() if chosen.isdisjoint(starts) for start in starts]
        if places and not refused:
            raise InputError(f"{described(list(places))[0]} is excluded, but so would be an example's own item.")
        banned += refused
    if not banned:
        return items
    starts, siblings = [run[0] for run in items.runs], items.siblings
    selector = checked_query(page, narrowed(page, starts, page.in_order(chosen), banned), banned)
    if siblings and any(start.is_(siblings) for start in starts):
        siblings = f":is({siblings}):not({items.selector})"  # or an item would run on into one that is left out
    return Items(selector, siblings, list(sibling_runs(page.select(selector), siblings)))


def left_out(page: PageIndex, runs: Sequence[Sequence[Element]]) -> list[Element]:
    """What looks like an item and is in none: it has their tag, and stands beside them or has their class."""
    starts = [run[0] for run in runs]
    homes, counts = {each._parent for each in starts}, Counter(mark for each in starts for mark in page.look(each))
    usual = {mark for mark, count in counts.items() if count >= _USUAL * len(starts)}
    taken = PageIndex([part for run in runs for part in run]).order
    above = set(homes)
    for home in homes:
        while home is not None and (home := home._parent) not in above:
            above.add(home)
    return [
        each
        for each in (page.bearers_of(tag_of(starts[0])) if starts else [])
        if (each._parent in homes or (usual and usual <= page.look(each)))
        and each not in taken
        and each not in above
        if page.text.length_of(each) and not (each._name == "tr" and not each.select_first("td"))
    ]
