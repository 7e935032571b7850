"""The list of active formatting elements (#the-list-of-active-formatting-elements).

It remembers each `<b>`, `<a>` and the like until its own end tag, so that one closed early can be reopened.
A marker, set by a cell or a template, hides the entries before it.
"""

from jsoup_nb.parser.tree.open_elements import OpenElement
from jsoup_nb.parser.tree.ranked import Ranked, RankedList


class FormattingEntry(Ranked):
    __slots__ = ("alike", "element", "is_linked")

    alike: "FormattingEntry | None"  # the last before it with the same name and attributes, once `is_linked`

    def __init__(self, element: OpenElement | None) -> None:
        self.element = element  # None in a marker, and once dropped
        self.is_linked = False


class ActiveFormatting(RankedList[FormattingEntry]):
    __slots__ = ("_entry_of", "_indexes", "_last_alike", "_markers")

    def __init__(self) -> None:
        super().__init__()
        floor = FormattingEntry(None)  # a marker that is never cleared, so that there always is a last one
        floor.rank = 0
        self.entries.append(floor)
        self._markers = [floor]
        self._indexes: dict[
            str, tuple[list[FormattingEntry], list[FormattingEntry]]
        ] = {}  # all entries, and those of that name
        self._last_alike: dict[str, FormattingEntry] = {}
        self._entry_of: dict[OpenElement, FormattingEntry] = {}

    def __contains__(self, element: OpenElement) -> bool:
        return element in self._entry_of

    def push(self, element: OpenElement) -> None:
        """Of elements alike in name and attributes, only the last three stay (the "Noah's Ark clause")."""
        indexes = self._indexes.get(element.key) or self._indexes.setdefault(element.key, (self.entries, []))
        self._entry_of[element] = entry = self._append(element, indexes)
        if len(named := indexes[1]) > 3:  # with fewer, as nearly always, there is nothing to compare
            for each in (*named[:3], entry):
                self._link_to_alike(each)
            fourth = _earlier_alike(_earlier_alike(_earlier_alike(entry)))
            if fourth and fourth.element and fourth.rank > self._markers[-1].rank:
                self.remove(fourth.element)

    def push_marker(self) -> None:
        self._append(None, (self.entries, self._markers))

    def clear_to_marker(self) -> None:
        while len(self.entries) > 1:
            element = self.entries[-1].element
            self._drop(self.entries[-1])
            if element is None:
                return
            del self._entry_of[element]

    def remove(self, element: OpenElement) -> None:
        self._drop(self._entry_of.pop(element))

    def replace(self, old: OpenElement, new: OpenElement) -> None:
        self._entry_of[new] = entry = self._entry_of.pop(old)
        entry.element = new

    def move_after(self, element: OpenElement, anchor: OpenElement) -> None:
        """Only the last of its name ever moves, so the links between alike entries stay in order."""
        self._move_after(self._entry_of[element], self._entry_of[anchor])

    def last_named(self, name: str) -> OpenElement | None:
        """The last element of that name since the last marker."""
        named = self._indexes[name][1] if name in self._indexes else None
        return named[-1].element if named and named[-1].rank > self._markers[-1].rank else None

    def closed_early(self) -> list[OpenElement]:
        """The entries at the end of the list that are no longer open, outermost first."""
        closed = []
        for entry in reversed(self.entries):
            if entry.element is None or entry.element.is_open:
                break
            closed.append(entry.element)
        return closed[::-1]

    def _link_to_alike(self, entry: FormattingEntry) -> None:
        if entry.element and not entry.is_linked:
            likeness = repr((entry.element.key, sorted(entry.element.tag.attributes.items())))
            entry.alike, entry.is_linked = self._last_alike.get(likeness), True
            self._last_alike[likeness] = entry

    def _drop(self, entry: FormattingEntry) -> None:
        self._delete(entry)
        entry.element = None

    def _append(self, element: OpenElement | None, indexes: tuple[list[FormattingEntry], ...]) -> FormattingEntry:
        entry = FormattingEntry(element)
        entry.rank = self.entries[-1].rank + 1
        entry.indexes = indexes
        for index in indexes:
            index.append(entry)
        return entry


def _earlier_alike(entry: FormattingEntry | None) -> FormattingEntry | None:
    """Those that were dropped are unlinked on the way."""
    while entry and entry.alike and entry.alike.element is None:
        entry.alike = entry.alike.alike
    return entry and entry.alike
