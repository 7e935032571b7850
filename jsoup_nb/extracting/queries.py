"""Searches for the most readable set of conditions that matches the wanted elements and no others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.extracting.conditions import Condition, Conditions, Where
from jsoup_nb.extracting.page import PageIndex

_BEAM, _MOST_CONDITIONS, _MOST_CHECKED = 24, 6, 6
_READABLE = 80  # characters
_LONG_CHAIN = 3  # child combinators
_BARE_STEP = re.compile(r" > [a-z]\w*(?= > )")
_OUTSIDE = re.compile(r"^([\w.#-]+)( .*):not\((\.[\w-]+) \*\)$")
_NAMELESS = 22  # `li > a` may be exact here, but `.story > a` is likelier to be on the next page


class _Draft(NamedTuple):
    conditions: tuple[Condition, ...]
    height: int  # of its chain
    spared: int
    cost: int

    @property
    def price(self) -> int:
        return self.cost if any(each.is_name for each in self.conditions) else self.cost + _NAMELESS


def query_for(page: PageIndex, wanted: Sequence[Element], banned: Sequence[Element] = ()) -> str | None:
    """A query that has been run, and found all the wanted and none of the banned.

    If no readable query finds only the wanted, it is the one that finds fewest besides.
    """
    members, refused = set(wanted), set(banned)
    tags = {each._name.lower() for each in wanted}
    unwanted = [each for each in page.elements if each._name.lower() in tags and each not in members]
    conditions = Conditions(page, wanted, unwanted)
    must_go = sum(1 << at for at, each in enumerate(unwanted) if each in refused)

    def nearest(drafts: list[_Draft]) -> str | None:
        # Ancestors may come in another order above some of the wanted. A plain chain cannot lose any.
        chains = [draft for draft in drafts if all(each.where is Where.CHAIN for each in draft.conditions)]
        wider: list[tuple[int, str]] = []
        for draft in drafts[:_MOST_CHECKED] + chains[:1]:
            for query in _spellings(draft, conditions.tags):
                found = set(page.root.select(query))
                if found >= members and refused.isdisjoint(found):
                    if len(found - members) <= draft.spared.bit_count():
                        return _shortened(page.root, query, found)
                    wider.append((len(found), query))
        return min(wider)[1] if wider else None

    drafts = [draft for draft in _drafts(conditions, must_go) if not draft.spared & must_go]
    drafts.sort(key=lambda draft: (draft.spared.bit_count(), draft.price))
    query = nearest(drafts)
    if query and len(query) > _READABLE:
        return (
            nearest([each for each in drafts if len(_written(each, conditions.tags, True)) <= _READABLE]) or query
        )
    return query


def _shortened(root: Element, query: str, found: set[Element]) -> str:
    """A long chain less the bare tags that it can do without: `.a > table > tbody > tr > td` may be `.a td`."""
    if query.count(" > ") >= _LONG_CHAIN:
        for tag in reversed(list(_BARE_STEP.finditer(query))):
            shorter = f"{query[: tag.start()]} {query[tag.end() :].removeprefix(' > ').lstrip()}"
            if set(root.select(shorter)) == found:
                query = shorter
    return query


def _drafts(conditions: Conditions, must_go: int) -> Iterator[_Draft]:
    """A beam search: each round adds one condition to the most promising drafts of the round before."""
    tags, by_tags = conditions.tags, conditions.spared_by_tags
    chain_costs = [sum(len(tag) + 4 for tag in tags[1 : height + 1]) for height in range(len(tags))]
    beam = [_Draft((), height, by_tags[height], chain_costs[height]) for height in range(len(tags))]
    yield from beam
    best = min((draft.price for draft in beam if not draft.spared), default=1000)
    for _ in range(_MOST_CONDITIONS):
        grown: dict[tuple[int, int], _Draft] = {}
        for draft in beam:
            for each in conditions.all:
                height = max(draft.height, each.height) if each.where is Where.CHAIN else draft.height
                spared = draft.spared & each.spared & by_tags[height]
                cost = draft.cost + each.cost + chain_costs[height] - chain_costs[draft.height]
                if each.where is Where.CHAIN and each.text[0] in ".#" and tags[each.height] in ("div", "span"):
                    cost -= 3  # it stands in for the tag
                is_idle = spared == draft.spared and not (each.is_name and draft.price > draft.cost)
                if cost < best and not is_idle and not _is_tangled(draft, each, height):
                    new = _Draft((*draft.conditions, each), height, spared, cost)
                    if (spared, height) not in grown or new.price < grown[spared, height].price:
                        grown[spared, height] = new
        best = min([best, *(draft.price for draft in grown.values() if not draft.spared)])
        by_promise = sorted(
            grown.values(), key=lambda draft: draft.price + 6 * draft.spared.bit_count().bit_length()
        )
        by_reach = sorted(
            grown.values(), key=lambda d: ((d.spared & must_go).bit_count(), d.spared.bit_count(), d.price)
        )
        beam = by_promise[:_BEAM] + by_reach[: _BEAM // 3]
        yield from beam


def _is_tangled(draft: _Draft, added: Condition, height: int) -> bool:
    """Ancestors are written before the chain, so each must be above it, and be another element."""
    above = [each.height for each in (*draft.conditions, added) if each.where is Where.ABOVE]
    return bool(above) and (min(above) <= height or len(set(above)) < len(above))


def _spellings(draft: _Draft, tags: list[str]) -> list[str]:
    """The most readable first. Only the last is sure to mean what the draft does."""
    brief = _written(draft, tags, is_brief=True)
    moved = _OUTSIDE.sub(r"\1:not(\3)\2", brief)  # `.tea a:not(.ad *)` is mostly `.tea:not(.ad) a`
    return list(dict.fromkeys([moved, brief, _written(draft, tags, is_brief=False)]))


def _written(draft: _Draft, tags: list[str], is_brief: bool) -> str:
    """If `is_brief`, a name stands without the tag that says nothing, such as `div`."""
    steps = []
    for height in range(draft.height, -1, -1):
        marks = [each.text for each in draft.conditions if each.where is Where.CHAIN and each.height == height]
        marks.sort(key=lambda mark: "#.[:".index(mark[0]))
        is_needless = tags[height] in ("div", "span") or tags[height][0] == ":" or height > 0
        is_named = bool(marks) and marks[0][0] in ".#"
        steps.append(("" if is_brief and is_named and is_needless else tags[height]) + "".join(marks))
    above = sorted((each for each in draft.conditions if each.where is Where.ABOVE), key=lambda each: -each.height)
    return " ".join([*(each.text for each in above), " > ".join(steps)])
