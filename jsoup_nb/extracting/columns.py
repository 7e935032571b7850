"""Chooses the items' fields: aligns their trees, and says of each slot what is read from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.text.value_text import is_struck
from jsoup_nb.extracting.page import PageIndex, tag_of
from jsoup_nb.extracting.queries import exact_query
from jsoup_nb.extracting.reading import RecordField
from jsoup_nb.extracting.slots import Slot, aligned
from jsoup_nb.names import CELLS, names

_DEEPEST, MOST_FIELDS = 16, 200
_PHRASES = names("em i code sup sub abbr ins")
_PROSE = 80  # characters of its own, on average, from which a text is taken whole


@dataclass(eq=False)
class Column:
    slot: Slot
    sort: str  # "text", "link", "image" or "value"
    reads: str
    is_example: bool = False


class Columns:
    """`inside` indexes the items alone, as a field's query is run on each of them."""

    def __init__(self, page: PageIndex, runs: Sequence[Sequence[Element]], examples: Sequence[Element]) -> None:
        self._page, self._examples = page, set(examples)
        self.inside = PageIndex([part for run in runs for part in run], by_column=True)
        self._row = {part: row for row, run in enumerate(runs) for part in run}
        self._nested = [part for part in self._row if part._parent in self.inside.order]
        self._around_nested = {each for part in self._nested for each in page.lineage(part._parent, _DEEPEST)}
        self.all: list[Column] = []
        tops = [Slot([run[0] for run in runs]), *self._sorted([part for run in runs for part in run[1:]], None)]
        for slot in tops:
            self._visit(slot, is_read=False, depth=0)

    def _sorted(self, elements: list[Element], parent: Slot | None) -> list[Slot]:
        slots = aligned(self._page, [each for each in elements if self._page.text.is_shown(each)], parent)
        return sorted(
            slots,
            key=lambda slot: (
                sum(self._page.column(e) or self._page.place(e)[0] for e in slot.elements) / len(slot.elements)
            ),
        )

    def _visit(self, slot: Slot, is_read: bool, depth: int) -> None:
        """`is_read`: its text is part of a field already."""
        children = [child for each in slot.elements for child in each.children if child not in self._row]
        for child in children:
            self._row[child] = self._row[child._parent]  # type: ignore[index]
        inner = self._sorted(children, slot) if depth < _DEEPEST and len(self.all) < MOST_FIELDS else []
        is_example = not self._examples.isdisjoint(slot.elements)
        is_named = bool(self._page.look(slot.first)) or slot.first._name == "time"
        is_named = is_named and any(map(str.isalnum, self._page.text.of(slot.first)[:80]))
        is_part = is_example or is_struck(slot.first) or (is_named and not self._is_many(slot))
        reads = self._text_to_read(slot, inner) if is_part or not is_read else None
        for sort, name in [*([("text", reads)] if reads else []), *self._attributes(slot)]:
            self._add(Column(slot, sort, name, is_example))
        is_read |= reads == "value_text"
        for each in inner:
            # The links in running text are no fields.
            if not is_read or not self._is_in_passing(each, slot):
                self._visit(each, is_read, depth + 1)

    def _add(self, column: Column) -> None:
        """A price is the same column in an item that has one wrapper more, or another one."""
        rows = self.rows(column.slot)
        for other in self.all:
            is_same = other.reads == column.reads and self._are_same(other.slot, column.slot)
            if is_same and rows.isdisjoint(self.rows(other.slot)):
                both = self._page.in_order({*other.slot.elements, *column.slot.elements})
                other.slot = Slot(both, max(other.slot, column.slot, key=lambda s: len(s.elements)).parent)
                other.is_example |= column.is_example
                return
        self.all.append(column)

    def _are_same(self, one: Slot, other: Slot) -> bool:
        def context(slot: Slot) -> object:
            cells = [self._page.column(each.first) for each in slot.line() if each.first._name in CELLS]
            return cells, any(is_struck(each.first) for each in slot.line())

        ours, theirs = self._page.look(one.first), self._page.look(other.first)
        is_same_tag = one.first._name == other.first._name and one.first._name not in ("div", "span")
        return ours == theirs and (bool(ours) or is_same_tag) and context(one) == context(other)

    def rows(self, slot: Slot) -> set[int]:
        return {self._row[each] for each in slot.elements}

    def _is_many(self, slot: Slot) -> bool:
        return len(self.rows(slot)) < len(slot.elements)

    def _is_in_passing(self, slot: Slot, parent: Slot) -> bool:
        if is_struck(slot.first) or any(self._page.holds(e, x) for x in self._examples for e in slot.elements):
            return False
        is_rare = 2 * len(slot.elements) < len(parent.elements) and not self._page.look(slot.first)
        is_prose = any(map(_own_words, parent.elements)) and (slot.repeats or is_rare or parent.repeats)
        return slot.first._name != "img" and (
            is_prose or any(each._name == "sup" for each in parent.first.children)
        )

    def _text_to_read(self, slot: Slot, inner: list[Slot]) -> str | None:
        """Is its text one field, is only its own text one, or is all of it in the slots inside it?"""
        length = self._page.text.length_of
        filled = [each for each in slot.elements if length(each)]
        texts = [each for each in inner if any(map(length, each.elements))]
        if not self._around_nested.isdisjoint(slot.elements):
            return "own_text" if any(map(_own_words, filled)) else None
        if not filled or not texts:
            return "value_text" if filled else None
        own = [_own_words(each) for each in filled]
        is_article = slot.parent is not None and all(not self._page.look(each.first) for each in texts)
        is_article = is_article and any(each.first._name == "p" and each.repeats for each in texts)
        has_cents = any(each.first._name == "sup" for each in texts)
        if not any(own):
            return "value_text" if is_article or has_cents or (slot.repeats and self._is_many(slot)) else None
        are_parts = all(
            not each.repeats and each.first._name not in _PHRASES and not is_struck(each.first)
            and (self._page.look(each.first) or 2 * len(each.elements) >= len(filled))
            and any(map(str.isalnum, self._page.text.of(each.first)))
            for each in texts
        )  # fmt: skip
        is_apart = all(own) and sum(own) < _PROSE * len(own) and 2 * sum(map(_is_sentence, filled)) <= len(own)
        return "own_text" if are_parts and is_apart and slot.first._name not in CELLS else "value_text"

    def _attributes(self, slot: Slot) -> Iterator[tuple[str, str]]:
        def has(name: str) -> bool:
            return any(each._attributes.get(name) for each in slot.elements)

        absolute, tag = "abs:" if self._page.root.base_uri else "", slot.first._name
        if any(
            each._name == "a" and each.attr("href").partition(":")[0] not in ("", "javascript")
            for each in slot.elements
        ):
            yield "link", f"{absolute}href"
        if tag == "img":  # where it loads late, `src` is a placeholder
            yield from [("image", absolute + name) for name in ("data-src", "src") if has(name)][:1]
        for name in {"img": ["alt"], "time": ["datetime"], "data": ["value"]}.get(tag, []):
            if has(name):
                yield "value", name

    def field(self, column: Column) -> RecordField:
        """If no query finds only the column, it is a list, so that no value is lost or misplaced."""
        query = exact_query(self.inside, column.slot.elements)
        found = self.inside.select(query)
        if self._nested:  # a comment must not take a field from a reply
            item = tag_of(self._nested[0]) + min(
                frozenset.intersection(*map(self._page.look, self._nested)), default=""
            )
            query = _with(query, f":not(:root {item}, :root {item} *)")
        attribute = "" if column.sort == "text" else column.reads.removeprefix("abs:")
        if attribute and any(attribute not in each._attributes for each in found):
            query = _with(query, f"[{attribute}]")
        rows = [self._row[each] for each in found if each in self._row]
        return RecordField(query, column.reads, len(set(rows)) < len(found))


def _with(query: str, condition: str) -> str:
    return (f":is({query})" if "," in query else query) + condition


def _own_words(element: Element) -> int:
    return sum(len(text) for node in element.text_nodes if any(map(str.isalnum, text := node.data.strip())))


def _is_sentence(element: Element) -> bool:
    """Has it words of its own on both sides of a child, so that they would make no sense alone?"""
    return sum(any(map(str.isalnum, node.data)) for node in element.text_nodes) > 1
