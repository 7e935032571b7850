"""The parts that a query can be made of. Each is true of every wanted element, and rules out some of the others."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.extracting.names import is_generated, is_meaningful
from jsoup_nb.extracting.page import HEADING, PageIndex, tag_of
from jsoup_nb.names import names

_LONGEST_CHAIN = 9
_MOST_ANCESTORS = 40
_BRITTLE = 18  # what a position costs, over its length
_MOST_MARKS, _MOST_NEGATIONS, _MOST_CONTENTS = 12, 6, 8
_PLAIN_TAGS = names("div span")
_TELLING_TAGS = names("article main nav aside header footer table figure form dl blockquote")

Column = list[Element | None]


class Where(Enum):
    CHAIN = "a step of `a > b > c`; the height says which"
    ABOVE = "any ancestor"


class Condition(NamedTuple):
    text: str
    where: Where
    height: int  # levels above the element
    spared: int  # a bit for each unwanted element that it does not rule out
    cost: int  # its length, and more if it is hard to read or unlikely to hold on the next page

    @property
    def is_name(self) -> bool:
        return self.cost <= len(self.text) + 6 and (
            self.text.startswith((".", "#", HEADING)) or self.text in _TELLING_TAGS
        )

    @property
    def is_brittle(self) -> bool:
        return self.cost >= len(self.text) + _BRITTLE

    @property
    def is_reason(self) -> bool:
        """Could it be why a user leaves something out? A position, or having a title, is likelier to be chance."""
        return not self.is_brittle and not self.text.startswith(("[", ":not([", ":has("))


def _cost(mark: str) -> int:
    if mark[0] in ".#":
        name = mark[1:]
        return len(mark) + (0 if is_meaningful(name) else 30 if is_generated(name) or "\\" in name else 10)
    if mark[0] == "[":
        return len(mark) + (2 if "=" in mark else 12)
    if mark[0] == ":":
        return len(mark) + _BRITTLE + 2 * ("of-type" in mark) + 12 * mark.endswith(("odd)", "even)"))
    return len(mark) + 10 * (mark in _PLAIN_TAGS)


def _bits(flags: Iterable[object]) -> int:
    return int("".join(["1" if flag else "0" for flag in flags])[::-1] or "0", 2)


class Conditions:
    """`tags` is the chain of tags that the wanted share, and `spared_by_tags` what each length of it lets through.

    `focus` has a bit for each of the unwanted that matter most.
    """

    def __init__(
        self, page: PageIndex, wanted: Sequence[Element], unwanted: Sequence[Element], focus: int = 0
    ) -> None:
        self._page, self._wanted, self._unwanted = page, wanted, unwanted
        self._numbers = [page.order[each] for each in unwanted]
        self.tags: list[str] = []
        self.spared_by_tags: list[int] = []
        self.all: list[Condition] = []
        levels = list(self._levels())
        for height, (ours, theirs) in enumerate(levels):
            self.all += self._shared(height, ours, theirs)
        self.all += self._ancestors()
        # Only those that no name rules out call for `:not` and `:has`.
        stubborn = self.spared_by_tags[min(3, len(levels) - 1)]
        for condition in self.all:
            stubborn &= -1 if condition.is_brittle else condition.spared
        left = [at for at, bit in enumerate(f"{focus or stubborn:b}"[::-1]) if bit == "1"]
        if left:
            for height, (ours, theirs) in enumerate(levels):
                self.all += self._negations(height, ours, theirs, left)
                self.all += self._contents(height, ours, theirs) if height < 3 else []
            self.all += self._outside(left)

    def _levels(self) -> Iterator[tuple[list[Element], Column]]:
        ours: Column = list(self._wanted)
        theirs: Column = list(self._unwanted)
        spared = -1
        while None not in ours and len(self.tags) < _LONGEST_CHAIN:
            level = list(dict.fromkeys(filter(None, ours)))
            tags = {each._name: each for each in level}
            written = sorted(map(tag_of, tags.values()))
            self.tags.append(written[0] if len(tags) == 1 else f":is({', '.join(written)})")
            spared &= _bits(each and each._name in tags for each in theirs)
            self.spared_by_tags.append(spared)
            yield level, theirs
            ours, theirs = list(map(self._page.parent, level)), list(map(self._page.parent, theirs))

    def _readers(self) -> tuple[Callable[[Element], Iterable[str]], ...]:
        return self._page.marks, self._page.positions

    def _shared(self, height: int, ours: list[Element], theirs: Column) -> Iterator[Condition]:
        if ours[0]._name in ("html", "body"):  # their classes describe one page
            return
        for read in self._readers():
            shared = set(read(ours[0])).intersection(*map(read, ours))
            found = {each: shared.intersection(read(each)) for each in set(theirs) if each and shared}
            for mark in sorted(shared, key=lambda mark: (_cost(mark), mark))[:_MOST_MARKS]:
                spared = _bits(each and mark in found[each] for each in theirs)
                yield Condition(mark, Where.CHAIN, height, spared, _cost(mark))

    def _negations(self, height: int, ours: list[Element], theirs: Column, left: list[int]) -> Iterator[Condition]:
        for read in self._readers():
            taken = {mark for each in ours for mark in read(each)}
            counts = Counter(
                mark for at in left if (each := theirs[at]) for mark in read(each) if mark not in taken
            )
            for mark in sorted(counts, key=lambda mark: (-counts[mark], _cost(mark), mark))[:_MOST_NEGATIONS]:
                spared = _bits(each and mark not in read(each) for each in theirs)
                yield Condition(f":not({mark})", Where.CHAIN, height, spared, _cost(mark) + 9)

    def _contents(self, height: int, ours: list[Element], theirs: Column) -> Iterator[Condition]:
        page = self._page
        inside = {mark for each in page.first_in(ours[0], 30)[1:] for mark in self._names(each)}
        for mark in sorted(inside, key=lambda mark: (_cost(mark), mark))[:_MOST_CONTENTS]:
            numbers = [page.order[each] for each in page.bearers_of(mark)]

            def has(outer: Element | None, numbers: list[int] = numbers) -> bool:
                start = page.order[outer] if outer else -1
                return start >= 0 and bisect_right(numbers, start) < bisect_left(numbers, page.ends[start])

            if all(map(has, ours)):
                yield Condition(f":has({mark})", Where.CHAIN, height, _bits(map(has, theirs)), _cost(mark) + 16)

    def _ancestors(self) -> Iterator[Condition]:
        seen: set[str] = set()
        line = self._page.lineage(self._wanted[0], _MOST_ANCESTORS)
        numbers = sorted(self._page.order[each] for each in self._wanted)
        for height, above in enumerate(line[1:], 1):
            for mark in filter(None, [*self._names(above), self._page.heading_mark(above)]):
                if mark not in seen and all(self._inside(mark, numbers)):
                    spared = _bits(self._inside(mark, self._numbers))
                    yield Condition(mark, Where.ABOVE, height, spared, _cost(mark) + 1 + min(height // 2, 5))
                seen.add(mark)

    def _outside(self, left: list[int]) -> Iterator[Condition]:
        page = self._page
        ours = {above for each in self._wanted for above in page.lineage(page.parent(each), _MOST_ANCESTORS)}
        taken = {mark for above in ours for mark in (tag_of(above), *page.marks(above))}
        counts = Counter(
            mark
            for at in left[:: len(left) // 50 + 1]
            for above in page.lineage(page.parent(self._unwanted[at]), _MOST_ANCESTORS)
            for mark in self._names(above)
            if mark not in taken
        )
        for mark in sorted(counts, key=lambda mark: (-counts[mark], _cost(mark), mark))[:_MOST_NEGATIONS]:
            spared = _bits(not flag for flag in self._inside(mark, self._numbers))
            yield Condition(f":not({mark} *)", Where.CHAIN, 0, spared, _cost(mark) + 16)

    def _names(self, element: Element) -> list[str]:
        if element._name in ("html", "body"):
            return []
        marks = (mark for mark in self._page.marks(element) if mark[0] in ".#" or "=" in mark)
        return [tag_of(element), *sorted(marks, key=lambda mark: (_cost(mark), mark))[:4]]

    def _inside(self, mark: str, numbers: list[int]) -> bytearray:
        """For each of these elements, in document order: has it an ancestor with that mark?"""
        flags, reached = bytearray(len(numbers)), 0
        for bearer in self._page.bearers_of(mark):
            if (start := self._page.order[bearer]) >= reached:
                reached = self._page.ends[start]
                low, high = bisect_right(numbers, start), bisect_left(numbers, reached)
                flags[low:high] = b"\1" * (high - low)
        return flags
