"""Leaves items out of `records`, by narrowing the queries that find them."""

from __future__ import annotations

from collections.abc import Sequence

from jsoup_nb.css import escape_identifier
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.searching.sibling_runs import sibling_runs
from jsoup_nb.exceptions import InputError
from jsoup_nb.extracting.items import Items
from jsoup_nb.extracting.names import is_meaningful
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.extracting.resolving import described, places_of
from jsoup_nb.extracting.selecting import checked_query, narrowed


def without(page: PageIndex, items: Items, examples: Sequence[Element], unwanted: Sequence[object]) -> Items:
    """Less the items that hold what is unwanted, and those that differ from the examples' in the same way."""
    chosen = [start for example in examples for start in _starts_at(page, items, example)]
    banned: list[Element] = []
    badges: list[str] = []
    for example in unwanted:
        for start, place in _refused(page, items, example, chosen):
            if badge := _badge(page, start, place, chosen):
                badges.append(badge)
            else:
                banned.append(start)
    if not banned and not badges:
        return items
    starts, selector, siblings = [run[0] for run in items.runs], items.selector, items.siblings
    if banned:
        selector = checked_query(page, narrowed(page, starts, chosen, banned), banned)
    selector += "".join(f":not(:has({badge}))" for badge in dict.fromkeys(badges))
    kept = list(page.root.select(selector))
    if siblings and any(start.is_(siblings) for start in starts):
        siblings = f":is({siblings}):not({items.selector})"  # or an item would run on into one that is left out
    return Items(selector, siblings, list(sibling_runs(kept, siblings)))


def _starts_at(page: PageIndex, items: Items, place: Element) -> list[Element]:
    """Of the items that it lies in or around."""
    return [run[0] for run in items.runs if any(page.holds(part, place) or page.holds(place, part) for part in run)]


def _refused(
    page: PageIndex, items: Items, example: object, chosen: list[Element]
) -> list[tuple[Element, Element]]:
    """The start of each item that shows it, with the place where it does. The examples' own items stay."""
    places = {place: starts for place in places_of(page, example) if (starts := _starts_at(page, items, place))}
    refused = [
        (start, place) for place, starts in places.items() if set(starts).isdisjoint(chosen) for start in starts
    ]
    if places and not refused:
        raise InputError(f"{described(list(places)[:1])[0]} is excluded, but so would be an example's own item.")
    return refused


def _badge(page: PageIndex, start: Element, place: Element, chosen: list[Element]) -> str:
    """For an item with no class of its own, one that its excluded part has and the examples' items lack."""
    if not page.holds(start, place) or page.kind(start).difference(*map(page.kind, chosen)):
        return ""
    line = page.lineage(place)
    names = (name for each in line[: line.index(start)] for name in each.class_names if is_meaningful(name))
    marks = (f".{escape_identifier(name)}" for name in names)
    return next((mark for mark in marks if not any(each.select_first(mark) for each in chosen)), "")
