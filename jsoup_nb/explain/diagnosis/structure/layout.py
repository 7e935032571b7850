"""What the layout of the source says about which tags belong together."""

import re
from collections import Counter
from functools import cached_property

from jsoup_nb.explain.diagnosis.page import Page, Piece

_CLASS = re.compile(r"""\bclass=["']?([-\w]+)""")


def misfit(page: Page, start: Piece, end: Piece) -> float:
    """From 0, if the two are laid out as a pair, to 1."""
    if page.line(end.start) <= page.line(start.end):
        return 0
    outer, inner = page.indent(start.start), page.indent(end.start)
    if page.begins_line(end.start):
        return 1 if inner != outer else 0.05 if page.begins_line(start.start) else 0.25
    return 1 if inner < outer else 0.4 if inner == outer else 0.5


def is_outdented(page: Page, piece: Piece, element: Piece) -> bool:
    """Does the piece begin a line that is indented no further than the element's?"""
    return page.begins_line(piece.start) and page.indent(piece.start) <= page.indent(element.start)


class Habits:
    """How this page's author lays elements out, as finer evidence of which tags are a pair."""

    def __init__(self, page: Page) -> None:
        self._page = page

    def misfit(self, start: Piece, end: Piece) -> float:
        cost = misfit(self._page, start, end)
        outdented = self._first_outdented.get(start)
        if outdented and outdented.start < end.start:
            is_next = self._places[outdented][0] == self._places[start][0] + 1
            if (
                is_next
                and outdented.kind != "end"
                and self._page.indent(outdented.start) < self._page.indent(start.start)
            ):
                cost = min(cost, 0.3)  # deeper than its own content, so its indentation says nothing
            elif self._page.indent(start.start):
                cost += 0.15
        usual = self._usual_sizes.get(start)
        return cost + 0.6 * (usual is not None and self._size(start, end) > usual)

    @cached_property
    def _places(self) -> dict[Piece, tuple[int, int]]:
        """Each piece's number among all, and among those of its name."""
        seen: Counter[str] = Counter()
        places = {}
        for number, piece in enumerate(self._page.pieces):
            seen[piece.name] += 1
            places[piece] = number, seen[piece.name]
        return places

    def _size(self, start: Piece, end: Piece) -> int:
        return self._places[end][1] - self._places[start][1]

    @cached_property
    def _first_outdented(self) -> dict[Piece, Piece]:
        """For a start tag, the next piece that begins a line and is indented no further."""
        page, found = self._page, {}
        waiting: list[Piece] = []
        for piece in page.pieces:
            if page.begins_line(piece.start):
                while waiting and is_outdented(page, piece, waiting[-1]):
                    found[waiting.pop()] = piece
            if piece.kind == "start":
                waiting.append(piece)
        return found

    @cached_property
    def _usual_sizes(self) -> dict[Piece, int]:
        """For a start tag whose look-alikes all hold equally many tags of their name, that number."""
        groups: dict[tuple[str, str], list[Piece]] = {}
        for tag in self._page.pieces:
            if tag.kind == "start" and (look := _CLASS.search(tag.attributes)):
                groups.setdefault((tag.name, look[1]), []).append(tag)
        usual = {}
        for group in groups.values():
            sizes = {tag: self._size(tag, tag.partner) for tag in group if tag.partner}
            if len(group) > 1 and sizes:
                counts = Counter(sizes.values())
                smallest = min(counts)
                if counts[smallest] >= len(group) - 1:
                    usual.update(dict.fromkeys(group, smallest))
        return usual
