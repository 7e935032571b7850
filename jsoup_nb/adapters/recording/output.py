"""What an engine writes, kept as a tree of pieces beside the real output, which is never touched.

Each tag's output is a piece, whose children are the pieces that were written while the tag ran. Mostly they add up
to its text. Where they do not, they are looked for in it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextvars import ContextVar
from enum import Enum, auto
from itertools import groupby, islice
from typing import NamedTuple

from jsoup_nb.adapters.recording.matching import OutputRun, Whole
from jsoup_nb.origins import Span
from jsoup_nb.parser.tag_parts import ANY_TAG

_MOST_CANDIDATES = 50


class Role(Enum):
    TEXT = auto()
    CALL = auto()  # a value, an include or a macro: what it renders comes through it
    TAG = auto()  # the same, but only for what is in another template
    LAYOUT = auto()  # `extends` and `block`, which include nothing


class Site(NamedTuple):
    span: Span
    role: Role


class Placed(NamedTuple):
    piece: Piece
    runs: list[OutputRun]


# The site, the text, and the children: in a row, or each at its place. With no site, it is a whole template, block
# or macro. It is a plain tuple, since one is made for every tag.
Piece = tuple[Site | None, str, "list[Piece] | tuple[Placed, ...]"]


class Output:
    """The pieces of one rendering that do not yet belong to a tag."""

    __slots__ = ("_around", "_swept", "pieces", "stores")

    def __init__(self, stores: tuple[Store, ...], around: Output | None = None) -> None:
        self.pieces: list[Piece] = []
        self.stores, self._around, self._swept = stores, around, 0

    def close(self, mark: int, site: Site | None, text: str) -> Piece:
        """Make one piece of all that came since `pieces` had the length `mark`."""
        children = self.pieces[mark:]
        del self.pieces[mark:]
        if mark < self._swept:
            self._swept = mark
        piece: Piece
        if "".join([child[1] for child in children]) == text or not (children or "<" in text):
            piece = (site, text, children)
        else:
            piece = self._matched(site, text, children)
        self.pieces.append(piece)
        return piece

    def set_aside(self, mark: int) -> None:
        """What came since the mark went into a variable, and may be printed later."""
        for piece in _wholes(self.pieces[mark:]):
            self.keep(piece)
        del self.pieces[mark:]
        self._swept = min(self._swept, mark)

    def keep(self, piece: Piece) -> None:
        for store in self.stores:
            store.keep(piece)

    def _matched(self, site: Site | None, text: str, children: list[Piece]) -> Piece:
        printed = [child for child in children if child[0]]
        if printed and "".join([child[1] for child in printed]) == text:
            for child in children:
                if not child[0]:
                    self.keep(child)
            return site, text, printed
        self._keep_unprinted()
        if not children and not self.stores[0].may_have_part_of(text):
            return site, text, children
        whole, placed = Whole(text), []
        # The longest first, since a short one may also be inside it.
        for rank, child in enumerate(sorted(_wholes(children), key=_longest_first)):
            if runs := whole.place(child[1]) or (not rank and whole.place_ends(child[1])):
                placed.append(Placed(child, runs))
            else:
                self.keep(child)
        if not placed or sum(run.length for each in placed for run in each.runs) < len(text):
            placed += self.stores[0].found_in(whole)
        return site, text, tuple(placed)

    def _keep_unprinted(self) -> None:
        """A body that no tag has printed yet may be in a variable, as after `{% set card = macro() %}`."""
        output: Output | None = self
        while output:
            for piece in output.pieces[output._swept :]:
                if not piece[0]:
                    self.keep(piece)
            output._swept, output = len(output.pieces), output._around


def _longest_first(piece: Piece) -> int:
    return -len(piece[1])


def _wholes(pieces: list[Piece]) -> Iterator[Piece]:
    """The tags in a row are one body."""
    for has_site, row in groupby(pieces, key=lambda piece: piece[0] is not None):
        if has_site:
            body = list(row)
            yield None, "".join([piece[1] for piece in body]), body
        else:
            yield from row


class Store:
    """What was rendered and is not part of anything else: pages, and markup that was put in a variable."""

    def __init__(self) -> None:
        self._by_text: dict[str, Piece] = {}
        self._by_first_tag: dict[str, dict[str, Piece]] = {}

    def keep(self, piece: Piece) -> None:
        text = piece[1].removeprefix("\ufeff")  # as a parse does
        if len(text) < len(piece[1]):
            piece = None, text, (Placed(piece, [OutputRun(0, 1, len(text))]),)
        self._by_text.pop(text, None)  # the latest comes last
        self._by_text[text] = piece
        is_known = isinstance(piece[2], tuple) or any(child[0] or child[2] for child in piece[2])
        if is_known and (tag := ANY_TAG.search(text)):
            alike = self._by_first_tag.setdefault(tag[0], {})
            alike.pop(text, None)
            alike[text] = piece

    def may_have_part_of(self, text: str) -> bool:
        return not self._by_first_tag.keys().isdisjoint(ANY_TAG.findall(text))

    def found_in(self, whole: Whole) -> list[Placed]:
        placed: list[Placed] = []
        tags = dict.fromkeys(tag for gap in whole.gaps() for tag in ANY_TAG.findall(gap))
        alike = (list(self._by_first_tag.get(tag, {}).values())[: -_MOST_CANDIDATES - 1 : -1] for tag in tags)
        for piece in sorted((piece for each in alike for piece in each), key=_longest_first):
            while runs := whole.place(piece[1]):
                placed.append(Placed(piece, runs))
        return placed

    def page(self, text: str) -> Piece:
        """A page may be several renderings, or one that a middleware has added to."""
        if piece := self._by_text.get(text):
            return piece
        whole = Whole(text)
        latest = list(self._by_text.values())[: -_MOST_CANDIDATES - 1 : -1]
        fits = (Placed(piece, whole.place_around_markup(piece[1])) for piece in sorted(latest, key=_longest_first))
        placed = [*islice((each for each in fits if each.runs), 1)]
        return None, text, (*placed, *self.found_in(whole))


open_output: ContextVar[Output | None] = ContextVar("open_output", default=None)
own_stores: ContextVar[tuple[Store, ...]] = ContextVar("own_stores", default=())
all_stores: list[Store] = []


def new_output() -> Output | None:
    """A thread that has no recording of its own, such as a test server's, renders for all of them."""
    stores = tuple(store for store in own_stores.get() if store in all_stores) or tuple(all_stores)
    return Output(stores) if stores else None
