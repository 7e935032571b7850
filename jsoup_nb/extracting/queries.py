"""Searches for the cheapest set of conditions that matches the wanted elements and no others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.extracting.conditions import Condition, Conditions, Cost, bits
from jsoup_nb.extracting.page import HEADINGS, PageIndex, tag_of
from jsoup_nb.names import names

_BEAM, _MOST_CONDITIONS, _MOST_CHECKED, _MOST_JOINED = 24, 6, 6, 4
_READABLE = 80  # characters
_OUTSIDE = re.compile(r"^([\w.#-]+)( .*):not\((\.[\w-]+) \*\)$")
_TELLING_TAGS = names("article main nav aside header footer table figure form dl blockquote")


class _Draft(NamedTuple):
    conditions: tuple[Condition, ...]
    height: int  # of its chain
    false_matches: int
    cost: int
    is_named: bool = False

    @property
    def price(self) -> int:
        return self.cost if self.is_named else self.cost + Cost.NO_NAME


class Query(NamedTuple):
    matches: int
    price: int
    text: str


def query_for(page: PageIndex, wanted: Sequence[Element], banned: Sequence[Element] = ()) -> str | None:
    return query.text if (query := best_query(page, wanted, banned)) else None


def best_query(page: PageIndex, wanted: Sequence[Element], banned: Sequence[Element] = ()) -> Query | None:
    """A query that has been run, and found all the wanted and none of the banned.

    If no readable query finds only the wanted, it is the one that finds fewest besides.
    """
    members, refused = set(wanted), set(banned)
    unwanted = page.in_order({each for tag in set(map(tag_of, wanted)) for each in page.bearers_of(tag)} - members)
    conditions = Conditions(page, wanted, unwanted)
    telling = _TELLING_TAGS | HEADINGS if len(page.roots) > 1 else _TELLING_TAGS  # an item has one title
    must_go = bits(each in refused for each in unwanted)
    drafts = [draft for draft in _drafts(conditions, must_go, telling) if not draft.false_matches & must_go]
    drafts.sort(key=lambda draft: (draft.false_matches.bit_count(), draft.price))
    drafts.sort(key=lambda draft: len(_written(draft, conditions.tags, is_brief=True)) > _READABLE)
    # Ancestors may come in another order above some of the wanted. A plain chain cannot lose any.
    chains = [draft for draft in drafts if not any(each.is_ancestor for each in draft.conditions)]
    passed: list[Query] = []
    for draft in drafts[:_MOST_CHECKED] + chains[:1]:
        for text in _spellings(draft, conditions.tags):
            found = set(page.select(text))
            if found >= members and refused.isdisjoint(found):
                passed.append(Query(len(found), draft.price, text))
                if len(found - members) <= draft.false_matches.bit_count():
                    return passed[-1]
    return min(passed, default=None)


def exact_query(page: PageIndex, wanted: Sequence[Element]) -> str:
    """A query for just these, however long: one less what it finds besides, or several joined by commas."""
    query = query_for(page, wanted) or "*"
    members = set(wanted)
    if not (extra := [each for each in page.select(query) if each not in members]):
        return query
    if unless := query_for(page, extra, wanted):
        return f"{query}:not({unless})"
    paths: dict[object, list[Element]] = {}
    for each in wanted:
        paths.setdefault(tuple(above._name for above in page.lineage(each, 9)), []).append(each)
    if 1 < len(paths) <= _MOST_JOINED:
        return ", ".join(dict.fromkeys(query_for(page, each, extra) or query for each in paths.values()))
    return query


def query_for_one(page: PageIndex, element: Element) -> str:
    query = exact_query(page, [element])
    return query if page.select(query) == [element] else element.css_selector


def _drafts(conditions: Conditions, must_go: int, telling: frozenset[str]) -> Iterator[_Draft]:
    """A beam search: each round adds one condition to the most promising drafts of the round before."""
    tags, by_tags = conditions.tags, conditions.false_by_tags
    chain_costs = [sum(len(tag) + Cost.STEP for tag in tags[1 : height + 1]) for height in range(len(tags))]
    beam = [_Draft((), height, by_tags[height], chain_costs[height]) for height in range(len(tags))]
    yield from beam
    best = min((draft.price for draft in beam if not draft.false_matches), default=1000)
    choices = [(each, _is_name(each, telling)) for each in conditions.all]
    for _ in range(_MOST_CONDITIONS):
        grown: dict[tuple[int, int], _Draft] = {}
        for draft in beam:
            for each, is_name in choices:
                height = draft.height if each.is_ancestor else max(draft.height, each.height)
                false = draft.false_matches & each.false_matches & by_tags[height]
                cost = draft.cost + each.cost + chain_costs[height] - chain_costs[draft.height]
                if not each.is_ancestor and each.text[0] in ".#" and tags[each.height] in ("div", "span"):
                    cost -= 3  # it stands in for the tag
                is_idle = false == draft.false_matches and (draft.is_named or not is_name)
                if cost < best and not is_idle and not _is_tangled(draft, each, height):
                    new = _Draft((*draft.conditions, each), height, false, cost, draft.is_named or is_name)
                    if (false, height) not in grown or new.price < grown[false, height].price:
                        grown[false, height] = new
        best = min([best, *(draft.price for draft in grown.values() if not draft.false_matches)])
        by_promise = sorted(grown.values(), key=lambda d: d.price + 6 * d.false_matches.bit_count().bit_length())
        by_reach = sorted(
            grown.values(),
            key=lambda d: ((d.false_matches & must_go).bit_count(), d.false_matches.bit_count(), d.price),
        )
        beam = by_promise[:_BEAM] + by_reach[: _BEAM // 3]
        yield from beam


def _is_name(condition: Condition, telling: frozenset[str]) -> bool:
    is_bare_tag = condition.text.isalnum() and condition.text not in telling
    return condition.kind <= Cost.VALUE and not is_bare_tag and condition.text[0] != ":"


def _is_tangled(draft: _Draft, added: Condition, height: int) -> bool:
    """Ancestors are written before the chain, so each must be above it, and be another element."""
    above = [each.height for each in (*draft.conditions, added) if each.is_ancestor]
    return bool(above) and (min(above) <= height or len(set(above)) < len(above))


def _spellings(draft: _Draft, tags: list[str]) -> list[str]:
    """The most readable first. Only the last is sure to mean what the draft does."""
    brief = _written(draft, tags, is_brief=True)
    moved = _OUTSIDE.sub(r"\1:not(\3)\2", brief)  # `.tea a:not(.ad *)` is mostly `.tea:not(.ad) a`
    loose = re.sub(r"(?: > [a-z]\w*){2,} > ", " ", moved)  # `.a > table > tbody > tr > td` is mostly `.a td`
    looser = moved.replace(" > tbody > tr > ", " ")
    return list(dict.fromkeys([loose, looser, moved, brief, _written(draft, tags, is_brief=False)]))


def _written(draft: _Draft, tags: list[str], is_brief: bool) -> str:
    """If `is_brief`, a name stands without the tag that says nothing, such as `div`."""
    steps = []
    for height in range(draft.height, -1, -1):
        marks = [each.text for each in draft.conditions if not each.is_ancestor and each.height == height]
        marks.sort(key=lambda mark: "#.[:".index(mark[0]))
        is_needless = tags[height] in ("div", "span", "p") or tags[height][0] == ":" or height > 0
        is_named = bool(marks) and marks[0][0] in ".#"
        steps.append(("" if is_brief and is_named and is_needless else tags[height]) + "".join(marks))
    above = sorted((each for each in draft.conditions if each.is_ancestor), key=lambda each: -each.height)
    return " ".join([*(each.text for each in above), " > ".join(steps)])
