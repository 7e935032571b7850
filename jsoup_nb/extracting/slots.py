"""Lays the items over one another, so that the elements with the same role in each fall into one slot."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jsoup_nb.css import escape_identifier
from jsoup_nb.dom.element import Element
from jsoup_nb.extracting.families import CELLS
from jsoup_nb.extracting.names import is_meaningful
from jsoup_nb.extracting.page import PageIndex, tag_of

# Elements, each with the number of its item.
Placed = list[tuple[int, Element]]


@dataclass(eq=False)
class Slot:
    placed: Placed
    parent: Slot | None
    name: str = ""  # the class that tells it from its siblings
    position: str = ""  # or the pseudo-class that does
    rivals: set[str] = field(default_factory=set)  # the classes of siblings with the same tag

    @property
    def first(self) -> Element:
        return self.placed[0][1]

    @property
    def rows(self) -> set[int]:
        return {row for row, _ in self.placed}

    @property
    def is_many(self) -> bool:
        return len(self.rows) < len(self.placed)

    def line(self) -> Iterator[Slot]:
        slot: Slot | None = self
        while slot is not None:
            yield slot
            slot = slot.parent

    def steps(self) -> list[str]:
        """Ways to write it as one step of a query, the plainest first."""
        tags = sorted({tag_of(element) for _, element in self.placed})
        tag = tags[0] if len(tags) == 1 else f":is({', '.join(tags)})"
        if self.name:
            name = f".{escape_identifier(self.name)}{self.position}"
            return [name, tag + name] if is_meaningful(self.name) else [tag + self.position, tag + name]
        others = ", ".join(f".{escape_identifier(name)}" for name in sorted(self.rivals))
        return [tag + self.position, *([f"{tag}:not({others}){self.position}"] if others else [])]


def top_slots(page: PageIndex, runs: Sequence[Sequence[Element]]) -> list[Slot]:
    head = Slot([(row, run[0]) for row, run in enumerate(runs)], None)
    tails = _grouped(page, [(row, run[1:]) for row, run in enumerate(runs)], None)
    if tails and (shared := frozenset.intersection(*(page.kind(run[0]) for run in runs))):
        head.name = min(shared, key=lambda name: (not is_meaningful(name), name))
    for tail in tails:
        tail.rivals |= {head.name} - {""}
    # Two plain rows differ only in where they stand.
    for slot in [head, *tails] if any(tail.first._name == head.first._name for tail in tails) else []:
        parities = {page.place(element)[0] % 2 for _, element in slot.placed}
        if len(parities) == 1 and not slot.name and not slot.rivals:
            slot.position = ":nth-child(odd)" if 1 in parities else ":nth-child(even)"
    return [head, *tails]


def inner_slots(page: PageIndex, slot: Slot) -> list[Slot]:
    return _grouped(page, [(row, list(element.children)) for row, element in slot.placed], slot)


def _grouped(page: PageIndex, broods: list[tuple[int, Sequence[Element]]], parent: Slot | None) -> list[Slot]:
    broods = [(row, [each for each in brood if page.text.is_shown(each)]) for row, brood in broods]
    counts: Counter[tuple[str, str]] = Counter()
    repeated: set[tuple[str, str]] = set()
    for _, brood in broods:
        own = Counter((each._name, name) for each in brood for name in page.kind(each))
        counts.update(own.keys())
        repeated.update(key for key, count in own.items() if count > 1)
    is_grid = len({len(brood) for _, brood in broods}) == 1

    def name_of(element: Element) -> str:
        """Of `field price sale`: not the one that siblings share, nor the one that few items have."""
        if element._name in CELLS and is_grid:
            return ""
        keys = [(element._name, name) for name in page.kind(element)]
        ranked = sorted(keys, key=lambda key: (key in repeated, -counts[key], not is_meaningful(key[1]), key))
        return ranked[0][1] if ranked else ""

    groups: dict[tuple[str, str], Placed] = defaultdict(list)
    for row, brood in broods:
        for element in brood:
            key = "td" if element._name in CELLS else element._name, name_of(element)
            groups[key].append((row, element))
    _join_variants(groups)
    slots = []
    for (tag, name), placed in groups.items():
        rivals = {other for each, other in groups if each == tag and other and not name}
        slots += _by_position(page, Slot(placed, parent, name, rivals=rivals))
    return sorted(slots, key=lambda slot: sum(page.place(each)[0] for _, each in slot.placed) / len(slot.placed))


def _join_variants(groups: dict[tuple[str, str], Placed]) -> None:
    """A link that has a class in some items and none in the others is one field."""
    by_tag = defaultdict(list)
    for key in groups:
        by_tag[key[0]].append(key)
    for tag, keys in by_tag.items():
        placed = [each for key in keys for each in groups[key]]
        is_one_each = len({(row, element._parent) for row, element in placed}) == len(placed)
        is_varying = tag == "dd" or ((tag, "") in groups and tag not in ("div", "span"))
        if len(keys) > 1 and is_one_each and is_varying:
            for key in keys:
                del groups[key]
            groups[tag, ""] = sorted(placed, key=lambda each: each[0])


def _by_position(page: PageIndex, slot: Slot) -> list[Slot]:
    """Cells, and parts that every item has as many of, are a slot each. Others stay together, as a list."""
    counts = Counter(element._parent for _, element in slot.placed)
    is_cell = slot.first._name in CELLS
    if slot.parent is None or (max(counts.values()) == 1 and (slot.name or not is_cell)):
        return [slot]
    by_place: dict[int, Placed] = defaultdict(list)
    for row, element in slot.placed:
        by_place[page.place(element)[0 if is_cell else 1]].append((row, element))
    is_fixed = len(by_place) <= 8 and all(len(placed) == len(counts) for placed in by_place.values())
    if not is_cell and (not is_fixed or slot.name or slot.first._name == "li" or len(counts) < 2):
        return [slot]
    pseudo = "nth-child" if is_cell else "nth-of-type"
    return [Slot(placed, slot.parent, "", f":{pseudo}({place})") for place, placed in by_place.items()]
