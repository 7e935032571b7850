"""The stack of open elements (#the-stack-of-open-elements). "Inner" is towards the current node."""

from collections.abc import Callable, Container, Iterable

from jsoup_nb.limits import exceeded
from jsoup_nb.names import HTML
from jsoup_nb.parser.sink import Handle
from jsoup_nb.parser.tokens import StartTag
from jsoup_nb.parser.tree.categories import MAY_STAY_OPEN, SCOPES_BOUNDED_BY, Scope
from jsoup_nb.parser.tree.ranked import Ranked, RankedList, position


class OpenElement(Ranked):
    """What the parser remembers of an element that it has opened."""

    __slots__ = ("container", "is_open", "key", "namespace", "node", "tag")

    def __init__(self, node: Handle, tag: StartTag, key: str, namespace: str = HTML) -> None:
        self.node = node
        self.container = node  # where its children go; for a template, that is its content
        self.tag = tag
        self.key = key
        self.namespace = namespace
        self.is_open = False

    def __str__(self) -> str:
        return str(self.tag)


class OpenElements(RankedList[OpenElement]):
    """Differs: the standard walks the stack to see which of two elements comes first; we compare ranks."""

    __slots__ = ("_boundaries", "_foreign", "_indexes", "_max_depth", "_must_close", "current", "on_close")

    def __init__(self, document: Handle, max_depth: int) -> None:
        super().__init__()
        self._max_depth = max_depth
        # The document sits under everything and bounds every scope, so no list here is ever empty.
        self.current = floor = OpenElement(document, StartTag("html", {}, False, 0, 0), "#document")
        floor.rank = 0
        self.entries.append(floor)
        self._boundaries = {scope: [floor] for scope in Scope}
        self._foreign: list[OpenElement] = []
        self._must_close: list[OpenElement] = []
        self._indexes: dict[str, tuple[list[OpenElement], ...]] = {}
        self.on_close: dict[str, Callable[[OpenElement], None]] = {}

    def __len__(self) -> int:
        return len(self.entries) - 1

    # Changes

    def push(self, element: OpenElement) -> None:
        element.rank = self.current.rank + 1
        element.indexes = indexes = self._indexes.get(element.key) or self._new_indexes(element)
        for index in indexes:
            index.append(element)
        element.is_open = True
        self.current = element
        if element.rank > self._max_depth and len(self) > self._max_depth:
            raise exceeded("depth", self._max_depth)

    def pop(self) -> OpenElement:
        element = self.current
        for index in element.indexes:
            index.pop()
        element.is_open = False
        self.current = self.entries[-1]
        if element.key in self.on_close:
            self.on_close[element.key](element)
        return element

    def pop_through(self, element: OpenElement) -> None:
        while self.pop() is not element:
            pass

    def pop_while(self, keys: Container[str], but_not: str = "") -> None:
        while self.current.key in keys and self.current.key != but_not:
            self.pop()

    def pop_until(self, keys: Container[str]) -> None:
        while self.current.key not in keys:
            self.pop()

    def remove(self, element: OpenElement) -> None:
        self._delete(element)
        element.is_open = False
        self.current = self.entries[-1]
        if element.key in self.on_close:
            self.on_close[element.key](element)

    def replace(self, old: OpenElement, new: OpenElement) -> None:
        """Put an element in the place of another with the same key."""
        self._delete(old)
        new.rank, new.indexes = old.rank, old.indexes
        self._insert(new)
        old.is_open, new.is_open = False, True
        self.current = self.entries[-1]
        if old.key in self.on_close:
            self.on_close[old.key](old)

    def move_inside(self, element: OpenElement, anchor: OpenElement) -> None:
        self._move_after(element, anchor)
        self.current = self.entries[-1]

    def _new_indexes(self, element: OpenElement) -> tuple[list[OpenElement], ...]:
        key = element.key
        indexes = [self.entries, [], *map(self._boundaries.__getitem__, SCOPES_BOUNDED_BY.get(key, ()))]
        if element.namespace != HTML:
            indexes.append(self._foreign)
        if key not in MAY_STAY_OPEN:
            indexes.append(self._must_close)
        self._indexes[key] = tuple(indexes)
        return self._indexes[key]

    # Questions

    def innermost(self, key: str) -> OpenElement | None:
        indexes = self._indexes.get(key)
        return indexes[1][-1] if indexes and indexes[1] else None

    def innermost_of(self, keys: Iterable[str]) -> OpenElement | None:
        found = [element for key in keys if (element := self.innermost(key))]
        return max(found, key=lambda element: element.rank, default=None)

    def boundary(self, scope: Scope) -> OpenElement:
        return self._boundaries[scope][-1]

    def in_scope(self, key: str, scope: Scope = Scope.DEFAULT) -> OpenElement | None:
        """The innermost `key`, if no boundary was opened inside it (#has-an-element-in-the-specific-scope)."""
        indexes = self._indexes.get(key)
        if indexes and indexes[1] and indexes[1][-1].rank >= self._boundaries[scope][-1].rank:
            return indexes[1][-1]
        return None

    def reaches(self, element: OpenElement, scope: Scope = Scope.DEFAULT) -> bool:
        """Is this very element open and in scope?"""
        return element.is_open and element.rank >= self.boundary(scope).rank

    def outside(self, element: OpenElement) -> OpenElement:
        return self.entries[position(self.entries, element) - 1]

    def first_special_inside(self, element: OpenElement) -> OpenElement | None:
        specials = self._boundaries[Scope.SPECIAL]
        at = position(specials, element)
        return specials[at] if at < len(specials) else None

    def only_foreign_inside(self, element: OpenElement) -> bool:
        inside = len(self.entries) - position(self.entries, element)
        return inside == len(self._foreign) - position(self._foreign, element)

    def innermost_needing_end_tag(self) -> OpenElement | None:
        return self._must_close[-1] if self._must_close else None

    @property
    def html(self) -> OpenElement:
        return self.entries[1]

    @property
    def body(self) -> OpenElement | None:
        return self.entries[2] if len(self) > 1 and self.entries[2].key == "body" else None
