"""Pairs start tags with end tags by name. Where they do not fit, the likeliest slip is the one after which the
tags that follow fit best."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.structure.layout import misfit
from jsoup_nb.explain.diagnosis.vocabulary import (
    IMPLIES_END_OF,
    KNOWN,
    MAY_OMIT_END,
    MAY_OMIT_START,
    SKELETON,
    SPECIAL,
)
from jsoup_nb.names import VOID_ELEMENTS, names
from jsoup_nb.parser.tree.categories import HEADINGS

_DEEPEST_OVERLAP = 4
_DEEPEST_SEARCH = 16
_LISTS = names("ul ol dl")


@dataclass
class Pairing:
    """What did not pair as it should. A start tag with no partner is unclosed, and an end tag surplus."""

    overlaps: dict[Piece, list[Piece]] = field(default_factory=dict)  # an end tag, and what was open inside
    cut_off_by: dict[Piece, Piece] = field(default_factory=dict)


class _Open(NamedTuple):
    """A stack that shares its tail, so that trying a reading costs no copy."""

    tag: Piece
    below: _Open | None
    debts: int  # the mistakes that leaving all of it unclosed would mean


class _Reading(NamedTuple):
    cost: float
    kind: Literal["closes", "overlaps", "surplus"]
    start: _Open | None
    stack: _Open | None


def is_bracket(piece: Piece) -> bool:
    if not piece.name or piece.name in SKELETON:
        return False
    return not piece.self_closed and (piece.foreign or piece.name not in VOID_ELEMENTS)


def join(start: Piece, end: Piece) -> None:
    start.partner, end.partner = end, start


def are_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one[:40], other[:40]).ratio() >= 0.5


def _is_slip_for(written: str, name: str) -> bool:
    if written in KNOWN:
        return {written, name} <= _LISTS or {written, name} <= HEADINGS
    return len(set(written) ^ set(name)) <= 1


def pair_tags(page: Page) -> Pairing:
    rest: list[Piece] = []
    for tag in filter(is_bracket, page.pieces):
        if tag.kind == "end" and rest and rest[-1].kind == "start" and rest[-1].name == tag.name:
            join(rest.pop(), tag)
        else:
            rest.append(tag)
    return _Matcher(page, rest).run()


class _Matcher:
    """Works on the tags that are left when all well-nested pairs have been taken out."""

    def __init__(self, page: Page, tags: list[Piece]) -> None:
        self._page, self._tags = page, tags
        self._horizon = max(4, min(80, 100_000 // (len(tags) + 1)))
        self._pairing = Pairing()
        self._open: dict[str, list[Piece]] = {}
        self._cells: dict[Piece, _Open] = {}
        self._misspelt: list[Piece] = []

    def run(self) -> Pairing:
        stack: _Open | None = None
        for at, tag in enumerate(self._tags):
            if tag.kind == "start":
                pushed = _push(stack, tag)
                self._forget(stack, pushed.below)
                self._open.setdefault(tag.name, []).append(tag)
                stack = self._cells[tag] = pushed
            else:
                stack = self._close(stack, tag, self._best_reading(stack, at))
        for start in self._misspelt:
            assert start.partner is not None
            start.misspelt, start.name = start.name, start.partner.name
        return self._pairing

    def _forget(self, stack: _Open | None, kept: _Open | None, closer: Piece | None = None) -> None:
        while stack is not kept and stack:
            self._open[stack.tag.name].pop()
            if closer:
                self._pairing.cut_off_by[stack.tag] = closer
            stack = stack.below

    def _close(self, stack: _Open | None, end: Piece, reading: _Reading) -> _Open | None:
        if reading.start:
            start = reading.start.tag
            join(start, end)
            if start.name not in KNOWN and end.name in KNOWN and "-" not in start.name:
                self._misspelt.append(start)
        if reading.kind == "closes":
            self._forget(stack, reading.stack, end)
        elif reading.kind == "overlaps" and reading.start:
            self._open[end.name].pop()
            inner = self._pairing.overlaps[end] = [cell.tag for cell in _above(stack, reading.start)][::-1]
            cell = reading.stack
            for tag in reversed(inner):
                assert cell is not None
                self._cells[tag], cell = cell, cell.below
        return reading.stack

    def _best_reading(self, stack: _Open | None, at: int) -> _Reading:
        end = self._tags[at]
        if stack and stack.tag.name == end.name:
            return _Reading(0, "closes", stack, stack.below)
        best, lowest = None, float("inf")
        for reading in self._readings(stack, end):
            if reading.cost < lowest:
                cost = reading.cost + self._trouble_ahead(reading.stack, at + 1, lowest - reading.cost)
                if cost < lowest:
                    best, lowest = reading, cost
        assert best is not None
        return best

    def _readings(self, stack: _Open | None, end: Piece) -> Iterator[_Reading]:
        """Each costs 1 for a mistake; the fractions only settle ties."""
        if same := self._open.get(end.name):
            start = self._cells[same[-1]]
            layout = misfit(self._page, start.tag, end) / 10
            debts = _debts_between(stack, start, end)
            yield _Reading(debts and debts + layout, "closes", start, start.below)
            inner = [cell.tag for cell, _ in zip(_above(stack, start), range(_DEEPEST_OVERLAP + 1), strict=False)]
            if len(inner) <= _DEEPEST_OVERLAP:
                rest = start.below
                for tag in reversed(inner):
                    rest = _Open(tag, rest, _debts(rest) + (tag.name not in MAY_OMIT_END))
                yield _Reading(0.98 + layout + (debts and 0.04), "overlaps", start, rest)
        yield _Reading(0.15 if end.name in MAY_OMIT_START else 1.05, "surplus", None, stack)
        for cell, _ in zip(_above(stack, None), range(_DEEPEST_OVERLAP), strict=False):
            if end.name not in KNOWN and cell.tag.name != end.name and _is_slip_for(end.name, cell.tag.name):
                cost = 0.94 + _debts(stack) - cell.debts + misfit(self._page, cell.tag, end) / 10
                yield _Reading(cost, "closes", cell, cell.below)
        for cell, _ in zip(_above(stack, None), range(3), strict=False):
            name = cell.tag.name
            if name == end.name:
                break
            is_odd = end.name not in KNOWN or (name not in KNOWN and end.name not in MAY_OMIT_END)
            likely = is_odd or are_alike(name, end.name)
            cost = (0.96 if likely else 1.2) + misfit(self._page, cell.tag, end) / 10
            yield _Reading(cost, "closes", cell, cell.below)
            if name not in MAY_OMIT_END:
                break

    def _trouble_ahead(self, stack: _Open | None, first: int, enough: float) -> int:
        trouble = 0
        for tag in self._tags[first : first + self._horizon]:
            if tag.kind == "start":
                stack = _push(stack, tag)
                continue
            start, depth = stack, 0
            while start and start.tag.name != tag.name and depth < _DEEPEST_SEARCH:
                start, depth = start.below, depth + 1
            if start and start.tag.name == tag.name and (debts := _debts_between(stack, start, tag)) <= 2:
                trouble, stack = trouble + debts, start.below
            else:
                trouble += tag.name not in MAY_OMIT_START
                # A later slip of its own must not count twice against the right reading of this one.
                if stack and _is_slip_for(tag.name, stack.tag.name):
                    stack = stack.below
            if trouble >= enough:
                return trouble
        return trouble + (_debts(stack) if first + self._horizon >= len(self._tags) else 0)


def _push(stack: _Open | None, tag: Piece) -> _Open:
    ended = IMPLIES_END_OF.get(tag.name, ())
    # A block ends a paragraph, but its author may not know that and write a </p> after it.
    while stack and stack.tag.name in ended and (stack.tag.name != "p" or tag.name == "p" or len(ended) > 1):
        stack = stack.below
    lacks_slash = stack is not None and stack.tag.name == tag.name and not tag.attributes
    return _Open(tag, stack, _debts(stack) + (tag.name not in MAY_OMIT_END and not lacks_slash))


def _debts(stack: _Open | None) -> int:
    return stack.debts if stack else 0


def _debts_between(stack: _Open | None, start: _Open, end: Piece) -> int:
    if stack is start:
        return 0
    may_omit = end.name in SPECIAL or end.name in ("ruby", "datalist", "optgroup", "rtc")
    return max(
        _debts(stack) - start.debts, int(not may_omit or (stack is not None and stack.tag.name not in MAY_OMIT_END))
    )


def _above(stack: _Open | None, floor: _Open | None) -> Iterator[_Open]:
    while stack and stack is not floor:
        yield stack
        stack = stack.below
