"""Pairs start tags with end tags by name. Where they do not fit, the likeliest slip is the one after which the
tags that follow fit best."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from jsoup_nb.checking.written.layout import Layout
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.vocabulary import IMPLIES_END_OF, MAY_OMIT_END, MAY_OMIT_START
from jsoup_nb.dom.element_names import KNOWN, SPECIAL
from jsoup_nb.names import names
from jsoup_nb.parser.tree.categories import HEADINGS

_DEEPEST_OVERLAP = 4
_DEEPEST_SEARCH = 16
_LISTS = names("ul ol dl")


@dataclass
class Pairing:
    """What did not pair as it should. A start tag with no partner is unclosed, and an end tag surplus."""

    overlaps: dict[WrittenNode, list[WrittenNode]] = field(
        default_factory=dict
    )  # an end tag, and what was open inside
    cut_off_by: dict[WrittenNode, WrittenNode] = field(default_factory=dict)


class _Open(NamedTuple):
    """A stack that shares its tail, so that trying a reading costs no copy."""

    tag: WrittenNode
    below: _Open | None
    debts: int  # the mistakes that leaving all of it unclosed would mean


class _Choice(NamedTuple):
    cost: float
    kind: Literal["closes", "overlaps", "surplus"]
    start: _Open | None
    stack: _Open | None


def are_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one[:40], other[:40]).ratio() >= 0.5


def _is_slip_for(written: str, name: str) -> bool:
    if written in KNOWN:
        return {written, name} <= _LISTS or {written, name} <= HEADINGS
    return len(set(written) ^ set(name)) <= 1


def pair_tags(nodes: list[WrittenNode], layout: Layout) -> Pairing:
    rest: list[WrittenNode] = []
    for tag in nodes:
        if not tag.name or not tag.wants_partner:
            continue
        last = rest[-1] if rest and rest[-1].kind == "start" and rest[-1].name == tag.name else None
        if last and tag.kind == "end":
            rest.pop().pair_with(tag)
            continue
        if last and tag.name == "p" and layout.is_outdented(tag, last):
            rest.pop()  # its end tag is left out, as it may be
        rest.append(tag)
    return _Matcher(layout, rest).run()


class _Matcher:
    """Works on the tags that are left when all well-nested pairs have been taken out."""

    def __init__(self, layout: Layout, tags: list[WrittenNode]) -> None:
        self._layout, self._tags = layout, tags
        self._horizon = max(4, min(80, 100_000 // (len(tags) + 1)))
        self._pairing = Pairing()
        self._open: dict[str, list[WrittenNode]] = {}
        self._cells: dict[WrittenNode, _Open] = {}

    def run(self) -> Pairing:
        stack: _Open | None = None
        for at, tag in enumerate(self._tags):
            if tag.kind == "start":
                pushed = _push(stack, tag)
                self._forget(stack, pushed.below)
                self._open.setdefault(tag.name, []).append(tag)
                stack = self._cells[tag] = pushed
            else:
                stack = self._close(stack, tag, self._best_choice(stack, at))
        return self._pairing

    def _forget(self, stack: _Open | None, kept: _Open | None, closer: WrittenNode | None = None) -> None:
        while stack is not kept and stack:
            self._open[stack.tag.name].pop()
            if closer:
                self._pairing.cut_off_by[stack.tag] = closer
            stack = stack.below

    def _close(self, stack: _Open | None, end: WrittenNode, choice: _Choice) -> _Open | None:
        if choice.start:
            choice.start.tag.pair_with(end)
        if choice.kind == "closes":
            self._forget(stack, choice.stack, end)
        elif choice.kind == "overlaps" and choice.start:
            self._open[end.name].pop()
            inner = self._pairing.overlaps[end] = [cell.tag for cell in _above(stack, choice.start)][::-1]
            cell = choice.stack
            for tag in reversed(inner):
                assert cell is not None
                self._cells[tag], cell = cell, cell.below
        return choice.stack

    def _best_choice(self, stack: _Open | None, at: int) -> _Choice:
        end = self._tags[at]
        if stack and stack.tag.name == end.name:
            return _Choice(0, "closes", stack, stack.below)
        best, lowest = None, float("inf")
        for choice in self._choices(stack, end):
            if choice.cost < lowest:
                cost = choice.cost + self._trouble_ahead(choice.stack, at + 1, lowest - choice.cost)
                if cost < lowest:
                    best, lowest = choice, cost
        assert best is not None
        return best

    def _choices(self, stack: _Open | None, end: WrittenNode) -> Iterator[_Choice]:
        """Each costs 1 for a mistake; the fractions only settle ties."""
        if same := self._open.get(end.name):
            start = self._cells[same[-1]]
            layout = self._layout.misfit(start.tag, end) / 10
            debts = _debts_between(stack, start, end)
            yield _Choice(debts and debts + layout, "closes", start, start.below)
            inner = [cell.tag for cell, _ in zip(_above(stack, start), range(_DEEPEST_OVERLAP + 1), strict=False)]
            if len(inner) <= _DEEPEST_OVERLAP:
                rest = start.below
                for tag in reversed(inner):
                    rest = _Open(tag, rest, _debts(rest) + (tag.name not in MAY_OMIT_END))
                yield _Choice(0.98 + layout + (debts and 0.04), "overlaps", start, rest)
        # Taking </li> for surplus while its <li> is open would make that one's end tag left out, too.
        is_awaited = bool(same) and end.name in MAY_OMIT_END
        yield _Choice(0.15 if end.name in MAY_OMIT_START else 1.05 + 0.1 * is_awaited, "surplus", None, stack)
        for cell, _ in zip(_above(stack, None), range(_DEEPEST_OVERLAP), strict=False):
            if end.name not in KNOWN and cell.tag.name != end.name and _is_slip_for(end.name, cell.tag.name):
                cost = 0.94 + _debts(stack) - cell.debts + self._layout.misfit(cell.tag, end) / 10
                yield _Choice(cost, "closes", cell, cell.below)
        for cell, _ in zip(_above(stack, None), range(3), strict=False):
            name = cell.tag.name
            if name == end.name:
                break
            is_odd = end.name not in KNOWN or (name not in KNOWN and end.name not in MAY_OMIT_END)
            likely = is_odd or are_alike(name, end.name)
            cost = (0.96 if likely else 1.2) + self._layout.misfit(cell.tag, end) / 10
            yield _Choice(cost, "closes", cell, cell.below)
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


def _push(stack: _Open | None, tag: WrittenNode) -> _Open:
    ended = IMPLIES_END_OF.get(tag.name, ())
    # A block ends a paragraph, but its author may not know that and write a </p> after it.
    while stack and stack.tag.name in ended and (stack.tag.name != "p" or tag.name == "p" or len(ended) > 1):
        stack = stack.below
    lacks_slash = stack is not None and stack.tag.name == tag.name and not tag.attribute_text
    return _Open(tag, stack, _debts(stack) + (tag.name not in MAY_OMIT_END and not lacks_slash))


def _debts(stack: _Open | None) -> int:
    return stack.debts if stack else 0


def _debts_between(stack: _Open | None, start: _Open, end: WrittenNode) -> int:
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
