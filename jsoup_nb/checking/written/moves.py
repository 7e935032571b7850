"""The ways in which one tag can be read, given the elements that are open.

Each open element has the paths through the template on which it is still open, so all paths are followed at once.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import lru_cache, reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from jsoup_nb.checking.templates.masking import COMPUTED_NAME
from jsoup_nb.checking.templates.paths import NO_PATHS, Paths
from jsoup_nb.checking.written import costs
from jsoup_nb.checking.written.conventions import Conventions
from jsoup_nb.checking.written.costs import COSTS, Repair
from jsoup_nb.checking.written.edges import Edges
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.rereading import may_be_text
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_END, MAY_OMIT_START, ends_implicitly, lets_ends_be_omitted
from jsoup_nb.dom.element_names import KNOWN

_MOST_NAMES = 200
_DEEPEST_GUESS = 4  # open elements to look past for a repair


class Fault(NamedTuple):
    repair: Repair
    tag: WrittenNode
    paths: Paths
    is_outermost: bool = False  # it is in no element of its own macro, block or file


@dataclass(eq=False, slots=True)
class Move:
    """How one tag is read. The last move, which has none, is the end of the file."""

    tag: WrittenNode | None
    cost: float = 0
    closes: list[WrittenNode] = field(default_factory=list)
    cuts_off: list[WrittenNode] = field(default_factory=list)
    leaves_open: list[WrittenNode] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def needs(
        self, repair: Repair, tag: WrittenNode, paths: Paths, extra: float = 0, is_outermost: bool = False
    ) -> Move:
        self.faults.append(Fault(repair, tag, paths, is_outermost))
        self.cost += COSTS[repair] + extra - costs.ON_SOME_PATHS * (paths is not tag.paths)
        return self


class Standing(Enum):
    OPEN = auto()
    PERHAPS_CLOSED = auto()  # by an unjudged end tag, on paths that we cannot know
    AWAITED = auto()  # an end tag has been read as swapped with its own, so it must have one


@dataclass(eq=False, slots=True)
class Open:
    """A stack that shares its tail, so that trying a reading costs no copy."""

    tag: WrittenNode
    paths: Paths
    standing: Standing
    below: Open | None
    height: int
    names: frozenset[str]  # of all the open elements


Option = tuple[Move, Open | None]  # with the stack after it


@lru_cache(maxsize=1000)
def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:40], other[:40]).ratio()


@dataclass
class Moves:
    reading: Reading
    edges: Edges
    conventions: Conventions
    deepest: int  # open elements to look through for a partner
    unjudged: set[WrittenNode] = field(default_factory=set)  # these may have a partner or none
    doubted: set[str] = field(default_factory=set)  # for these names, the layout counts
    _cells: dict[tuple[WrittenNode, Paths, Standing, Open | None], Open] = field(default_factory=dict)
    _misfits: dict[WrittenNode, float] = field(default_factory=dict)

    def next_tag(self) -> None:
        self._cells.clear()
        self._misfits.clear()

    def plain(self, stack: Open | None, tag: WrittenNode | None) -> Option:
        """The tag as it stands. On each path, an end tag closes the nearest element of its name."""
        if tag and tag.is_unseen:
            return Move(tag), stack
        if tag is None or tag.kind == "start":
            return next(self.every(stack, tag))
        reaches = list(self._reaches(stack, tag, tag.name))
        return (
            self._closing(stack, tag, reaches)
            if reaches
            else (self._alone(Move(tag), tag, tag.paths, stack), stack)
        )

    def every(self, stack: Open | None, tag: WrittenNode | None) -> Iterator[Option]:
        if tag is None:
            move = Move(None)
            self._cut_off(move, [(cell, cell.paths) for cell in _cells(stack)])
            yield move, None
        elif tag.kind == "end":
            yield from self._as_end_tag(stack, tag)
        else:
            yield from self._as_start_tag(stack, tag)

    def _as_start_tag(self, stack: Open | None, tag: WrittenNode) -> Iterator[Option]:
        paths, below, omitted = tag.paths, stack, 0
        while below and ends_implicitly(tag.name, below.tag.name):
            if below.paths - paths or below.standing is Standing.AWAITED:
                break
            below, omitted = below.below, omitted + costs.OMITTED_END
        opened = self._push(below, tag, paths, Standing.OPEN)
        if tag.self_closed:
            yield Move(tag), stack
            yield Move(tag, omitted).needs(Repair.UNSLASH, tag, paths), opened
        else:
            yield Move(tag, omitted), opened
        if tag.name not in self.doubted or tag in self.unjudged:
            return
        if may_be_text(self.reading, tag):
            yield Move(tag).needs(Repair.TEXT, tag, paths), stack
        if not tag.attribute_text and tag.name not in MAY_OMIT_END:
            for move, after in islice(self._closings(stack, tag, tag.name), 1):
                if move.closes[0].paths is not paths or not self.unjudged.isdisjoint(move.closes):
                    break
                extra = costs.MISFIT * self.conventions.misfit_as_end_tag(tag)
                yield move.needs(Repair.SLASH, tag, paths, extra - costs.SLASH_MISPLACED * tag.self_closed), after

    def _as_end_tag(self, stack: Open | None, tag: WrittenNode) -> Iterator[Option]:
        paths = tag.paths
        for move, after in self._closings(stack, tag, tag.name):
            yield move, after
            is_plain = not move.cost and not move.cuts_off and tag.name not in self.doubted
            if is_plain and self.unjudged.isdisjoint((tag, *move.closes)):
                return
        shown = (cell for cell in islice(_cells(stack), self.deepest) if cell.paths & paths)
        around = list(islice(shown, _DEEPEST_GUESS + 1))
        yield self._alone(Move(tag), tag, paths, around[0] if around else None), stack
        for depth, cell in enumerate(() if tag in self.unjudged else around):
            name = cell.tag.name
            if name == tag.name:
                if depth and cell.paths is paths is cell.tag.paths:
                    yield self._swapped(stack, cell, tag, [each.tag for each in around[:depth]])
                break
            if cell.tag not in self.unjudged:
                is_other_kind = name in MAY_OMIT_END and tag.name in KNOWN and tag.name not in MAY_OMIT_END
                extra = costs.UNLIKE_NAMES * (1 if is_other_kind else 1 - likeness(name, tag.name))
                for move, after in islice(self._closings(stack, tag, name), 1):
                    yield move.needs(Repair.RENAME, tag, paths, extra), after

    def _closings(self, stack: Open | None, tag: WrittenNode, name: str) -> Iterator[Option]:
        """For each of the nearest open elements of that name, the ways in which the tag closes it first."""
        firsts = (cell for cell in self._fitting(stack, tag, name) if cell.paths & tag.paths)
        for first in islice(firsts, _DEEPEST_GUESS if name in self.doubted or self.unjudged else 1):
            # On the paths where that one is not open, it closes one further out, or nothing.
            reaches = list(self._reaches(first, tag, name))
            for count in sorted({len(reaches), *range(1, len(reaches))[-_DEEPEST_GUESS:]}, reverse=True):
                yield self._closing(stack, tag, reaches[:count])

    def _reaches(self, stack: Open | None, tag: WrittenNode, name: str) -> Iterator[tuple[Open, Paths]]:
        left = tag.paths
        for cell in self._fitting(stack, tag, name):
            if common := cell.paths & left:
                yield cell, common
                if not (left := left - common):
                    break

    def _fitting(self, stack: Open | None, end: WrittenNode, name: str) -> Iterator[Open]:
        """A name that code gives fits any."""
        fits_any = end.is_computed
        for cell in islice(_cells(stack), self.deepest):
            has_computed = COMPUTED_NAME in cell.names
            if fits_any or cell.tag.name == name or (has_computed and cell.tag.is_computed):
                yield cell
            elif not has_computed and name not in cell.names and len(cell.names) <= _MOST_NAMES:
                break

    def _closing(self, stack: Open | None, tag: WrittenNode, reaches: list[tuple[Open, Paths]]) -> Option:
        move, kept, cut = Move(tag), list[tuple[WrittenNode, Paths, Standing]](), list[tuple[Open, Paths]]()
        closed = dict(reaches)
        searching = reduce(or_, closed.values())
        left, outermost = tag.paths - searching, reaches[-1][0]
        while searching:
            assert stack is not None
            standing = stack.standing
            if stack in closed:
                ended, standing = closed[stack], Standing.PERHAPS_CLOSED if tag in self.unjudged else standing
                searching -= ended
                move.closes.append(stack.tag)
            elif ended := stack.paths & searching:
                cut.append((stack, ended))
            if rest := stack.paths - ended:
                kept.append((stack.tag, rest, standing))
            stack = stack.below
        move.cost += self._misfit(move.closes[0], tag)
        self._cut_off(move, cut)
        move.cost += _paragraph_in_paragraph([cell.tag for cell, _ in cut], stack)
        if left and self.unjudged.isdisjoint(move.closes):
            self._alone(move, tag, left, outermost)
        for each in reversed(kept):
            stack = self._push(stack, *each)
        return move, stack

    def _swapped(self, stack: Open | None, start: Open, tag: WrittenNode, inner: list[WrittenNode]) -> Option:
        misfit = min(self._misfit(each, tag) for each in (start.tag, inner[0]))
        move = Move(tag, misfit + _paragraph_in_paragraph(inner, start.below), [start.tag], leaves_open=inner[::-1])
        above = []
        while stack and stack is not start:
            above.append(stack)
            stack = stack.below
        stack = start.below
        for cell in reversed(above):
            stack = self._push(
                stack, cell.tag, cell.paths, Standing.AWAITED if cell.tag in inner else cell.standing
            )
        return move.needs(Repair.SWAP, tag, tag.paths), stack

    def _cut_off(self, move: Move, cells: list[tuple[Open, Paths]]) -> None:
        """The same tag in two branches is one mistake."""
        closer, paid = move.tag, dict[str, Paths]()
        for cell, paths in cells:
            tag = cell.tag
            move.cuts_off.append(tag)
            may_omit = tag.name in MAY_OMIT_END and (not closer or lets_ends_be_omitted(closer.name) or paid)
            if cell.standing is Standing.PERHAPS_CLOSED or tag in self.unjudged or self._is_given_up(tag, paths):
                move.cost += costs.UNJUDGED
                continue
            if may_omit and cell.standing is Standing.OPEN:
                move.cost += costs.OMITTED_END
                continue
            is_twin = tag.name in paid and not paid[tag.name] & paths
            paid[tag.name] = paid[tag.name] | paths if is_twin else paths
            cost = move.cost
            self._without_partner(move, tag, paths, closer)
            move.cost = cost if is_twin else move.cost

    def _alone(self, move: Move, tag: WrittenNode, paths: Paths, around: Open | None) -> Move:
        if tag in self.unjudged or tag.name in MAY_OMIT_START or self._is_given_up(tag, paths):
            move.cost += costs.OMITTED_END if tag.name in MAY_OMIT_START else costs.UNJUDGED
            return move
        return self._without_partner(move, tag, paths, around.tag if around else None)

    def _without_partner(self, move: Move, tag: WrittenNode, paths: Paths, around: WrittenNode | None) -> Move:
        is_outermost = not around or around.branch.wrapper is not tag.branch.wrapper
        repair = Repair.UNCLOSED if tag.kind == "start" else Repair.SURPLUS
        repair = Repair.ELSEWHERE if is_outermost and self.edges.may_supply(tag) else repair
        return move.needs(repair, tag, paths, is_outermost=is_outermost)

    def _is_given_up(self, tag: WrittenNode, paths: Paths) -> bool:
        """What a template has written when it raises or returns early is not meant to be whole."""
        given_up = (tag.branch.wrapper or self.reading.template.whole).given_up
        return given_up is not NO_PATHS and not paths - given_up and bool(tag.paths - given_up)

    def _misfit(self, start: WrittenNode, end: WrittenNode) -> float:
        if start not in self._misfits:
            is_across = start.paths is not end.paths or start.branch.wrapper is not end.branch.wrapper
            is_across &= self.unjudged.isdisjoint((start, end))
            counts = start.name in self.doubted or start.name != end.name
            self._misfits[start] = counts and (
                costs.ACROSS_BRANCHES * is_across + costs.MISFIT * self.conventions.misfit(start, end)
            )
        return self._misfits[start]

    def _push(self, below: Open | None, tag: WrittenNode, paths: Paths, standing: Standing) -> Open:
        """Equal stacks are one object, so that readings which lead to the same one meet."""
        if (key := (tag, paths, standing, below)) not in self._cells:
            height, names = (below.height, below.names) if below else (0, frozenset[str]())
            name = COMPUTED_NAME if tag.is_computed else tag.name
            names = names if name in names or len(names) > _MOST_NAMES else names | {name}
            self._cells[key] = Open(*key, height + (tag.name not in MAY_OMIT_END), names)
        return self._cells[key]


def _paragraph_in_paragraph(inner: list[WrittenNode], around: Open | None) -> int:
    is_nested = around and around.tag.name == "p" and any(tag.name == "p" for tag in inner)
    return costs.PARAGRAPH_IN_PARAGRAPH if is_nested else 0


def _cells(stack: Open | None) -> Iterator[Open]:
    while stack:
        yield stack
        stack = stack.below
