"""Finds, on today's version of a page, the elements that a query found on an earlier one."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.extracting.slots import slot_of

_STRETCH, _MOST_CANDIDATES, _MOST_LEVELS, _MOST_FAMILIES = 30, 30, 8, 8
_CONTENT_ATTRIBUTES = ("href", "src", "alt", "name", "property", "content", "value", "for")
_NOT_WORDS = re.compile(r"[\W_]+")


class Likeness:
    """What speaks for two elements being the same thing. The best that reaches `ENOUGH` is taken."""

    ENOUGH = 6.0
    CONTENT = 6.0  # the same words, or with none the same address or name
    EDGE = 2.0  # for each of: its first words, its last, the words before it and those after it
    FORM = 1.5  # other words that look alike, as two prices do
    TAG = 2.0
    NAMES = 3.0  # if all its classes, its id and its address agree
    ANCESTORS = 3.0  # if all their tags and names agree
    PLACE = 2.5  # the same tags in the same order, all the way up
    COMPANY = 4.0  # if all the other matches have a candidate with its path


class _Print(NamedTuple):
    content: str
    edges: tuple[str, ...]
    form: str
    names: frozenset[str]
    place: tuple[object, ...]


class _Version:
    def __init__(self, page: PageIndex) -> None:
        self.page = page
        self.prints = {each: self._print(each) for each in page.elements}
        self.contents: dict[str, list[Element]] = {}
        for element, each in self.prints.items():
            self.contents.setdefault(each.content, []).append(element)
        self._ancestries: dict[Element, set[object]] = {}

    def _print(self, element: Element) -> _Print:
        page, attributes = self.page, element._attributes
        own = [f"{name}={attributes[name]}" for name in _CONTENT_ATTRIBUTES if name in attributes]
        before, first, last, after = page.text.around(element, 4 * _STRETCH)
        if not page.text.is_shown(element):
            first = last = element.own_text[: 4 * _STRETCH].lower()
        form = re.sub(r"[^\W\d]+( [^\W\d]+)*", "a", re.sub(r"\d+", "0", first))[:12]
        before, first, last, after = (_NOT_WORDS.sub("", each) for each in (before, first, last, after))
        size = page.text.length_of(element) // 50 if len(first) > 2 * _STRETCH else 0
        content = (
            f"{first}…{last if size else ''}{size}" if first else " ".join([element._name, *own]) if own else ""
        )
        edges = before[-_STRETCH:], first[:_STRETCH], last[-_STRETCH:], after[:_STRETCH]
        names = page.look(element).union(own, filter(None, [element.id]))
        place = tuple((each._name, page.place(each)[1]) for each in page.lineage(element, _MOST_LEVELS))
        return _Print(content, edges, form, names, place)

    def path(self, element: Element) -> object:
        return tuple((each._name, *each.class_names[:1]) for each in self.page.lineage(element, 4))

    def ancestry(self, element: Element) -> set[object]:
        if element not in self._ancestries:
            line = self.page.lineage(element, _MOST_LEVELS)[1:]
            names = (name for each in line for name in self.prints[each].names)
            self._ancestries[element] = {*enumerate(each._name for each in line[:3]), *names}
        return self._ancestries[element]


class Counterparts:
    def __init__(self, was: PageIndex, now: PageIndex) -> None:
        self._old, self._new = _Version(was), _Version(now)
        self._index: defaultdict[object, list[Element]] = defaultdict(list)
        for element, each in self._new.prints.items():
            for key in _keys(each):
                self._index[key].append(element)

    def pairs(self, old: Sequence[Element]) -> dict[Element, Element]:
        """Each of the old elements that is still there, with what it has become."""
        matched = set(old)
        candidates = {each: self._candidates(each, matched) for each in old}
        company = Counter(path for found in candidates.values() for path in set(map(self._new.path, found)))
        ranked = sorted(
            (-score - Likeness.COMPANY * company[self._new.path(new)] / len(old), at, self._new.page.order[new])
            for at, found in enumerate(candidates.values())
            for new, score in found.items()
        )
        pairs: dict[Element, Element] = {}
        taken: set[int] = set()
        for _, at, number in ranked:
            if old[at] not in pairs and number not in taken:
                pairs[old[at]] = self._new.page.elements[number]
                taken.add(number)
        return {each: pairs[each] for each in old if each in pairs}

    def _candidates(self, old: Element, matched: set[Element]) -> dict[Element, float]:
        ours = self._old.prints[old]
        pool = {each for key in _keys(ours) if len(found := self._index[key]) <= _MOST_CANDIDATES for each in found}
        pool.update(self._index.get(("content", ours.content), [])[:_MOST_CANDIDATES])
        # What the old page had elsewhere has only moved into the place of something that is gone.
        scores = {
            each: self.likeness(old, each)
            for each in pool
            if (content := self._new.prints[each].content) == ours.content or content not in self._old.contents
        }
        return {
            each: score
            for each, score in scores.items()
            if score >= max(Likeness.ENOUGH, self._claim(each, old, matched))
        }

    def _claim(self, new: Element, old: Element, matched: set[Element]) -> float:
        """How well it is explained by something else on the old page with the same words."""
        rivals = self._old.contents.get(self._new.prints[new].content, [])[:_MOST_CANDIDATES]
        others = (each for each in rivals if each not in matched and not self._old.page.overlap(each, old))
        return max((self.likeness(each, new) for each in others), default=0)

    def likeness(self, old: Element, new: Element) -> float:
        ours, theirs = self._old.prints[old], self._new.prints[new]
        return (
            (Likeness.CONTENT if ours.content and ours.content == theirs.content else 0)
            + Likeness.FORM * (ours.form == theirs.form)
            + Likeness.EDGE
            * sum(bool(one) and one == other for one, other in zip(ours.edges, theirs.edges, strict=True))
            + Likeness.TAG * (old._name == new._name)
            + Likeness.NAMES * _overlap(set(ours.names), set(theirs.names))
            + Likeness.ANCESTORS * _overlap(self._old.ancestry(old), self._new.ancestry(new))
            + Likeness.PLACE * (ours.place == theirs.place)
        )

    def family(self, found: Sequence[Element]) -> set[Element]:
        members: set[Element] = set()
        for _ in range(_MOST_FAMILIES):
            if example := next((each for each in found if each not in members), None):
                members.update(slot_of(self._new.page, example).elements)
        return members.union(found)

    def with_new_rows(
        self, pairs: dict[Element, Element], old: Sequence[Element], family: set[Element]
    ) -> set[Element]:
        """If the query found a whole family, it would find that family's new members too."""
        found = set(pairs.values())
        was_whole = len(old) > 1 and set(slot_of(self._old.page, old[0]).elements) <= set(old)
        paths = set(map(self._new.path, found))
        elsewhere = self._old.contents.keys() - {self._old.prints[each].content for each in old}
        is_new = (each for each in family if self._new.prints[each].content not in elsewhere)
        return found.union(each for each in is_new if self._new.path(each) in paths) if was_whole else found


def _keys(print_: _Print) -> list[object]:
    edges = [(at, edge) for at, edge in enumerate(print_.edges) if edge]
    return [*([("content", print_.content)] if print_.content else []), *edges, print_.place, *print_.names]


def _overlap(one: set[object], other: set[object]) -> float:
    return len(one & other) / len(one | other) if one or other else 0.5
