"""The parts that a query can be made of. Each is true of every wanted element, and rules out some of the others."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.extracting.page import PageIndex, tag_of
from jsoup_nb.names import CELLS

_LONGEST_CHAIN, _MOST_ANCESTORS = 9, 40
_MOST_MARKS, _MOST_NEGATIONS, _MOST_CONTENTS = 12, 6, 8
_GENERATED = re.compile(r"\d{3}|[a-zA-Z]\d+[a-zA-Z]|\\|^._|[a-z][A-Z]{2}[a-z]|[A-Z][a-z][A-Z][a-z]?[A-Z]")

Level = list[Element | None]


class Cost(IntEnum):
    """What a part of a query costs beyond its characters: how hard it is to read, and how likely to break."""

    NAME = 0  # a class, an id, a tag that says something, or a table's column
    VALUE = 2  # `[rel=next]`
    LATER_CLASS = 3  # for each class written before it: in `card in-stock`, the first says what the thing is
    STEP = 4  # each ` > ` of a chain
    NEGATION = 9
    PLAIN_TAG = 10  # `div` or `span`
    PRESENCE = 12  # `[title]`
    ELSEWHERE = 16  # `:has()`, or `:not(.ad *)`
    POSITION = 18
    NO_NAME = 22  # once for a query: `li > a` may be exact here, but `.story > a` is likelier to hold elsewhere
    GENERATED = 30  # spelt like a hash or a serial number, so the site's next build may change it
    STRIPE = 32  # `:nth-child(odd)`, or a class that every other row has
    DOUBLING = 100  # of the matches, for each example after the first


class Condition(NamedTuple):
    text: str
    height: int  # levels above the element
    false_matches: int  # a bit for each unwanted element that it does not rule out
    kind: Cost
    cost: int
    is_ancestor: bool = False  # it stands anywhere above, not as a step of `a > b > c`


@lru_cache(4096)
def _kind(mark: str) -> Cost:
    if mark[0] == "[":
        return Cost.VALUE if "=" in mark else Cost.PRESENCE
    if mark[0] == ":":
        return Cost.STRIPE if mark.endswith(("odd)", "even)")) else Cost.POSITION
    return Cost.PLAIN_TAG if mark in ("div", "span") else Cost.NAME


def is_generated(mark: str) -> bool:
    return mark[0] in ".#" and bool(_GENERATED.search(mark))


@lru_cache(4096)
def cost_of(mark: str) -> int:
    return len(mark) + _kind(mark) + Cost.GENERATED * is_generated(mark)


def _cost_on(element: Element, mark: str) -> int:
    earlier = element.class_names.index(mark[1:]) if mark[1:] in element.class_names else 0
    return cost_of(mark) + Cost.LATER_CLASS * min(earlier, 3)


def _cheapest(marks: Iterable[str], most: int) -> list[str]:
    return sorted(marks, key=lambda mark: (cost_of(mark), mark))[:most]


def _commonest(marks: Iterable[str]) -> list[str]:
    counts = Counter(marks)
    return sorted(counts, key=lambda mark: (-counts[mark], cost_of(mark), mark))[:_MOST_NEGATIONS]


def bits(flags: Iterable[object]) -> int:
    return int("".join(["1" if flag else "0" for flag in flags])[::-1] or "0", 2)


def flagged(mask: int) -> list[int]:
    return [at for at, bit in enumerate(f"{mask:b}"[::-1]) if bit == "1"]


class Conditions:
    """The wanted elements' paths, generalised. `tags` is the chain of tags that they share, and `false_by_tags`
    what each length of it lets through. `focus` has a bit for each of the unwanted that matter most.
    """

    def __init__(
        self, page: PageIndex, wanted: Sequence[Element], unwanted: Sequence[Element], focus: int = 0
    ) -> None:
        self._page, self._wanted, self._unwanted = page, wanted, unwanted
        self._numbers = [page.order[each] for each in unwanted]
        self._own_numbers = sorted(page.order[each] for each in wanted)
        self.tags: list[str] = []
        self.false_by_tags: list[int] = []
        # Inside a list's items, what every item has says nothing.
        roots = list(page.roots) if len(page.roots) > 1 else []
        self._idle = frozenset.intersection(*map(page.look, roots)) if roots else frozenset[str]()
        levels = list(self._levels())
        self.all = [each for height, level in enumerate(levels) for each in self._shared(height, *level)]
        self.all += self._ancestors()
        # Only those that no name rules out call for `:not` and `:has`.
        stubborn = self.false_by_tags[min(3, len(levels) - 1)]
        for each in self.all:
            stubborn &= each.false_matches if each.cost < len(each.text) + Cost.POSITION else -1
        if left := flagged(focus or stubborn):
            for height, (ours, theirs) in enumerate(levels):
                self.all += self._negations(height, ours, theirs, left)
                self.all += self._contents(height, ours, theirs, left) if height < 3 else []
            self.all += self._outside(left)

    def _levels(self) -> Iterator[tuple[list[Element], Level]]:
        ours: Level = list(self._wanted)
        theirs: Level = list(self._unwanted)
        false = -1
        while None not in ours and len(self.tags) < _LONGEST_CHAIN:
            level = list(dict.fromkeys(filter(None, ours)))
            tags = {each._name: each for each in level}
            written = sorted(map(tag_of, tags.values()))
            self.tags.append(written[0] if len(tags) == 1 else f":is({', '.join(written)})")
            false &= bits(each and each._name in tags for each in theirs)
            self.false_by_tags.append(false)
            yield level, theirs
            ours, theirs = list(map(self._page.parent, level)), list(map(self._page.parent, theirs))

    def _shared(self, height: int, ours: list[Element], theirs: Level) -> Iterator[Condition]:
        if ours[0]._name in ("html", "body"):  # their classes describe one page
            return
        for read in (self._page.marks, self._page.positions):
            shared = set(read(ours[0])).intersection(*map(read, ours))
            shared -= self._idle if height and ours[0] in self._page.roots else set()
            found = {each: shared.intersection(read(each)) for each in set(theirs) if each and shared}
            for mark in _cheapest(shared, _MOST_MARKS):
                false = bits(each and mark in found[each] for each in theirs)
                if ours[0]._name in CELLS and re.match(r":first-child|:(?:nth-child|column)\(\d", mark):
                    yield Condition(mark, height, false, Cost.NAME, len(mark))
                else:
                    kind = Cost.STRIPE if mark in self._page.stripes(ours[0]) else _kind(mark)
                    yield Condition(mark, height, false, kind, _cost_on(ours[0], mark))

    def _negations(self, height: int, ours: list[Element], theirs: Level, left: list[int]) -> Iterator[Condition]:
        for read in (self._page.marks, self._page.positions):
            taken = {mark for each in ours for mark in read(each)}
            for mark in _commonest(m for at in left if (each := theirs[at]) for m in read(each) if m not in taken):
                false = bits(each and mark not in read(each) for each in theirs)
                is_name = _kind(mark) <= Cost.VALUE and mark not in self._page.stripes(ours[0])
                kind = Cost.NEGATION if is_name and mark[0] != "#" and not is_generated(mark) else Cost.POSITION
                yield Condition(f":not({mark})", height, false, kind, cost_of(mark) + Cost.NEGATION)

    def _contents(self, height: int, ours: list[Element], theirs: Level, left: list[int]) -> Iterator[Condition]:
        page = self._page

        def inside(outer: Element | None) -> set[str]:
            return {mark for each in page.first_in(outer, 30) for mark in self._names(each)} if outer else set()

        own = inside(ours[0])
        foreign = _commonest(mark for at in left[:20] for mark in inside(theirs[at]) - own)
        for mark in [*_cheapest(own, _MOST_CONTENTS), *foreign]:
            numbers = [page.order[each] for each in page.bearers_of(mark)]

            def holds(outer: Element | None, numbers: list[int] = numbers, wanted: bool = mark in own) -> bool:
                if outer is None:
                    return False
                start = page.order[outer]
                return (bisect_right(numbers, start) < bisect_left(numbers, page.ends[start])) == wanted

            if all(map(holds, ours)):
                text, cost = f":has({mark})", cost_of(mark) + Cost.ELSEWHERE - 2 * (mark in CELLS)
                kind = Cost.NEGATION if mark not in own and mark[0] == "." else Cost.ELSEWHERE
                if mark not in own:
                    text, cost = f":not({text})", cost + Cost.NEGATION
                yield Condition(text, height, bits(map(holds, theirs)), kind, cost)

    def _ancestors(self) -> Iterator[Condition]:
        seen = set(self._idle)
        for height, above in enumerate(self._page.lineage(self._wanted[0], _MOST_ANCESTORS)[1:], 1):
            for mark in filter(None, [*self._names(above), self._page.heading_mark(above)]):
                if mark not in seen and all(self._page.inside(mark, self._own_numbers)):
                    false, cost = (
                        bits(self._page.inside(mark, self._numbers)),
                        _cost_on(above, mark) + 1 + min(height // 2, 5),
                    )
                    yield Condition(mark, height, false, _kind(mark), cost, is_ancestor=True)
                seen.add(mark)

    def _outside(self, left: list[int]) -> Iterator[Condition]:
        page = self._page
        ours = {above for each in self._wanted for above in page.lineage(page.parent(each), _MOST_ANCESTORS)}
        taken = {mark for above in ours for mark in (tag_of(above), *page.marks(above))}
        lines = (page.lineage(self._unwanted[at], _MOST_ANCESTORS)[1:] for at in left[:: len(left) // 50 + 1])
        for mark in _commonest(m for line in lines for above in line for m in self._names(above) if m not in taken):
            if not any(self._page.inside(mark, self._own_numbers)):
                false = bits(not flag for flag in self._page.inside(mark, self._numbers))
                yield Condition(f":not({mark} *)", 0, false, Cost.NEGATION, cost_of(mark) + Cost.ELSEWHERE)

    def _names(self, element: Element) -> list[str]:
        if element._name in ("html", "body"):
            return []
        return [tag_of(element), *_cheapest((m for m in self._page.marks(element) if _kind(m) <= Cost.VALUE), 4)]
