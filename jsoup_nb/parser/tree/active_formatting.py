"""The list of active formatting elements (#the-list-of-active-formatting-elements).

It remembers each `<b>`, `<a>` and the like until its own end tag, so that one closed early can be reopened.
A marker, set by a cell or a template, hides the entries before it.
"""

from collections import defaultdict
from collections.abc import Hashable
from itertools import chain

from jsoup_nb.parser.tree.open_elements import OpenElement
from jsoup_nb.parser.tree.ranked import Ranked, RankedList, position


class Entry(Ranked):
    __slots__ = ("element",)

    def __init__(self, element: OpenElement | None) -> None:
        self.element = element  # None in a marker


class ActiveFormatting(RankedList[Entry]):
    __slots__ = ("_alike", "_entry_of", "_markers", "_named")

    def __init__(self) -> None:
        super().__init__()
        floor = Entry(None)  # a marker that is never cleared, so that there always is a last one
        floor.rank = 0
        self.entries.append(floor)
        self._markers = [floor]
        self._named: defaultdict[str, list[Entry]] = defaultdict(list)
        self._alike: defaultdict[Hashable, list[Entry]] = defaultdict(list)
        self._entry_of: dict[OpenElement, Entry] = {}

    def __contains__(self, element: OpenElement) -> bool:
        return element in self._entry_of

    def push(self, element: OpenElement) -> None:
        """Of elements alike in name and attributes, only the last three stay (the "Noah's Ark clause")."""
        named = self._named[element.key]
        if len(named) < 3:  # too few to be worth comparing, as nearly always
            self._entry_of[element] = self._append(element, (self.entries, named))
            return
        for entry in named[:3]:
            if entry.element and len(entry.indexes) == 2:
                others = self._alike_to(entry.element)
                others.insert(position(others, entry), entry)
                entry.indexes += (others,)
        alike = self._alike_to(element)
        if len(alike) >= 3 and alike[-3].rank > self._markers[-1].rank and (earliest := alike[-3].element):
            self.remove(earliest)
        self._entry_of[element] = self._append(element, (self.entries, named, alike))

    def push_marker(self) -> None:
        self._append(None, (self.entries, self._markers))

    def clear_to_marker(self) -> None:
        while len(self.entries) > 1:
            entry = self.entries[-1]
            self._delete(entry)
            if entry.element is None:
                return
            del self._entry_of[entry.element]

    def remove(self, element: OpenElement) -> None:
        self._delete(self._entry_of.pop(element))

    def replace(self, old: OpenElement, new: OpenElement) -> None:
        self._entry_of[new] = entry = self._entry_of.pop(old)
        entry.element = new

    def move_after(self, element: OpenElement, anchor: OpenElement) -> None:
        self._move_after(self._entry_of[element], self._entry_of[anchor])

    def last_named(self, name: str) -> OpenElement | None:
        """The last element of that name since the last marker."""
        named = self._named.get(name)
        return named[-1].element if named and named[-1].rank > self._markers[-1].rank else None

    def closed_early(self) -> list[OpenElement]:
        """The entries at the end of the list that are no longer open, outermost first."""
        closed = []
        for entry in reversed(self.entries):
            if entry.element is None or entry.element.is_open:
                break
            closed.append(entry.element)
        return closed[::-1]

    def _alike_to(self, element: OpenElement) -> list[Entry]:
        return self._alike[element.key, *chain(*sorted(element.tag.attributes.items()))]

    def _append(self, element: OpenElement | None, indexes: tuple[list[Entry], ...]) -> Entry:
        entry = Entry(element)
        entry.rank = self.entries[-1].rank + 1
        entry.indexes = indexes
        for index in indexes:
            index.append(entry)
        return entry
