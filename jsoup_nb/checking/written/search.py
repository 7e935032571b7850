"""Finds the least costly reading of tags that do not pair as they stand.

It is a beam search from the first tag to the last. A state is the stack of open elements, each with the paths
through the template on which it is still open, so that all paths are followed at once.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from jsoup_nb.checking.templates.paths import NO_PATHS, Paths
from jsoup_nb.checking.written import costs
from jsoup_nb.checking.written.costs import COSTS, Repair
from jsoup_nb.checking.written.edges import Edges
from jsoup_nb.checking.written.habits import Habits
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.rereading import may_be_text
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_END, MAY_OMIT_START, ends_implicitly, lets_ends_be_omitted

_EFFORT = 60_000  # states to keep in all, at the least one of each height for each tag
_WIDEST = 6  # states of one height
_MOST_HEIGHTS = 9
_FARTHEST_BEHIND = 450
_DEEPEST_GUESS = 4  # open elements to look past for a repair

Shown = tuple[WrittenNode, Paths]  # a tag, on some of its paths


class Fault(NamedTuple):
    repair: Repair
    tag: WrittenNode
    paths: Paths


@dataclass(eq=False, slots=True)
class Move:
    """How one tag is read. The last move, which has none, is the end of the file."""

    tag: WrittenNode | None
    cost: float = 0
    closes: list[WrittenNode] = field(default_factory=list)
    cuts_off: list[Shown] = field(default_factory=list)
    leaves_open: list[WrittenNode] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def needs(self, repair: Repair, tag: WrittenNode, paths: Paths, extra: float = 0) -> Move:
        self.faults.append(Fault(repair, tag, paths))
        self.cost += COSTS[repair] + extra - costs.ON_SOME_PATHS * (paths is not tag.paths)
        return self


@dataclass(eq=False, slots=True)
class _Open:
    """A stack that shares its tail, so that trying a reading costs no copy."""

    tag: WrittenNode
    paths: Paths
    is_settled: bool  # it costs nothing more if it stays open
    below: _Open | None
    height: int


@dataclass(eq=False, slots=True)
class _State:
    cost: float
    move: Move
    earlier: _State | None
    last_faulty: _State | None  # of the earlier ones
    rival: _State | None = None  # it came to the same stack another way, at nearly the same cost

    def faults_since(self, common: set[_State]) -> Iterator[Fault]:
        state: _State | None = self
        for _ in range(8):
            if state and state not in common:
                yield from state.move.faults
                state = state.last_faulty


class Solution(NamedTuple):
    moves: list[Move]
    rivals: dict[WrittenNode, Fault]  # for the tag of a fault, another that explains the page as well


@lru_cache(maxsize=1000)
def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:40], other[:40]).ratio()


class Search:
    """The layout counts for the names in `doubted`. A tag in `unjudged` may have a partner or none."""

    def __init__(
        self, reading: Reading, edges: Edges, unjudged: set[WrittenNode], doubted: set[str], habits: Habits
    ) -> None:
        self._reading, self._edges, self._unjudged = reading, edges, unjudged
        self._doubted, self._habits = doubted, habits
        self._cells: dict[tuple[WrittenNode, Paths, bool, _Open | None], _Open] = {}
        self._misfits: dict[WrittenNode, float] = {}

    def run(self, tags: list[WrittenNode]) -> Solution:
        room = max(3, _EFFORT // (len(tags) + 1))
        self._deepest = max(40, room * 10)
        states: dict[_Open | None, _State] = {None: _State(0, Move(None), None, None)}
        for tag in [*tags, None]:
            self._cells.clear()
            self._misfits.clear()
            following: dict[_Open | None, _State] = {}
            for stack, state in states.items():
                for move, after in self._moves(stack, tag):
                    last_faulty = state if state.move.faults else state.last_faulty
                    new = _State(state.cost + move.cost, move, state, last_faulty)
                    following[after] = _better(following[after], new) if after in following else new
            states = _pruned(following, room) if len(following) > 1 else following
        return _solution(states[None])

    def _moves(self, stack: _Open | None, tag: WrittenNode | None) -> Iterator[tuple[Move, _Open | None]]:
        if tag is None:
            move = Move(None)
            self._cut_off(move, [(cell, cell.paths) for cell in _cells(stack)])
            yield move, None
        elif tag.kind == "end":
            yield from self._as_end_tag(stack, tag)
        else:
            yield from self._as_start_tag(stack, tag)

    def _as_start_tag(self, stack: _Open | None, tag: WrittenNode) -> Iterator[tuple[Move, _Open | None]]:
        paths, below, omitted = tag.paths, stack, 0
        while below and ends_implicitly(tag.name, below.tag.name) and not below.paths - paths:
            below, omitted = below.below, omitted + costs.OMITTED_END
        opened = self._push(below, tag, paths, False)
        if tag.self_closed:
            yield Move(tag), stack
            yield Move(tag, omitted).needs(Repair.UNSLASH, tag, paths), opened
        else:
            yield Move(tag, omitted), opened
        if tag.name not in self._doubted or tag in self._unjudged:
            return
        if may_be_text(self._reading, tag):
            yield Move(tag).needs(Repair.TEXT, tag, paths), stack
        if not tag.attribute_text and tag.name not in MAY_OMIT_END:
            for move, after in islice(self._closings(stack, tag, tag.name), 1):
                extra = costs.MISFIT * self._habits.misfit_as_end_tag(tag)
                yield move.needs(Repair.SLASH, tag, paths, extra - COSTS[Repair.SURPLUS] * tag.self_closed), after

    def _as_end_tag(self, stack: _Open | None, tag: WrittenNode) -> Iterator[tuple[Move, _Open | None]]:
        paths = tag.paths
        for move, after in self._closings(stack, tag, tag.name):
            yield move, after
            is_plain = not move.cost and not move.cuts_off and tag.name not in self._doubted
            if is_plain and self._unjudged.isdisjoint((tag, *move.closes)):
                return
        around = [cell for cell in islice(_cells(stack), self._deepest) if cell.paths & paths][: _DEEPEST_GUESS + 1]
        yield self._alone(Move(tag), tag, paths, around[0].tag if around else None), stack
        for depth, cell in enumerate(() if tag in self._unjudged else around):
            name = cell.tag.name
            if name == tag.name:
                if depth:
                    yield self._swapped(stack, cell, tag, [each.tag for each in around[:depth]])
                break
            if cell.tag not in self._unjudged:
                extra = costs.UNLIKE_NAMES * (1 - likeness(name, tag.name))
                for move, after in islice(self._closings(stack, tag, name), 1):
                    yield move.needs(Repair.RENAME, tag, paths, extra), after

    def _closings(self, stack: _Open | None, tag: WrittenNode, name: str) -> Iterator[tuple[Move, _Open | None]]:
        """For each of the nearest open elements of that name, the ways in which the tag closes it first."""
        paths = tag.paths
        cells = islice(_cells(stack), self._deepest)
        firsts = (cell for cell in cells if _fits(cell.tag, tag, name) and cell.paths & paths)
        for first in islice(firsts, _DEEPEST_GUESS if name in self._doubted or self._unjudged else 1):
            # On the paths where that one is not open, it closes one further out, or nothing.
            closed, left = dict[_Open, Paths](), paths
            for cell in islice(_cells(first), self._deepest):
                if _fits(cell.tag, tag, name) and (common := cell.paths & left):
                    closed[cell], left = common, left - common
                    yield self._closing(stack, tag, closed, left)
                if not left:
                    break

    def _closing(
        self, stack: _Open | None, tag: WrittenNode, closed: dict[_Open, Paths], left: Paths
    ) -> tuple[Move, _Open | None]:
        move, kept, cut = Move(tag), list[tuple[WrittenNode, Paths, bool]](), list[tuple[_Open, Paths]]()
        searching = tag.paths - left
        while searching:
            assert stack is not None
            if stack in closed:
                ended, is_settled = closed[stack], tag in self._unjudged
                searching -= ended
                move.closes.append(stack.tag)
            elif is_settled := bool(ended := stack.paths & searching):
                cut.append((stack, ended))
            if rest := stack.paths - ended:
                kept.append((stack.tag, rest, stack.is_settled or is_settled))
            stack = stack.below
        move.cost += self._misfit(move.closes[0], tag)
        self._cut_off(move, cut)
        if left and self._unjudged.isdisjoint(move.closes):
            self._alone(move, tag, left, move.closes[0])
        for each in reversed(kept):
            stack = self._push(stack, *each)
        return move, stack

    def _swapped(
        self, stack: _Open | None, start: _Open, tag: WrittenNode, inner: list[WrittenNode]
    ) -> tuple[Move, _Open | None]:
        move = Move(tag, self._misfit(start.tag, tag), [start.tag], leaves_open=inner[::-1])
        above = []
        while stack and stack is not start:
            above.append(stack)
            stack = stack.below
        stack = start.below
        if rest := start.paths - tag.paths:
            stack = self._push(stack, start.tag, rest, start.is_settled)
        for cell in reversed(above):
            stack = self._push(stack, cell.tag, cell.paths, cell.is_settled)
        if left := tag.paths - start.paths:
            self._alone(move, tag, left, start.tag)
        return move.needs(Repair.SWAP, tag, tag.paths), stack

    def _cut_off(self, move: Move, cells: list[tuple[_Open, Paths]]) -> None:
        """The same tag in two branches is one mistake."""
        closer, paid = move.tag, dict[str, Paths]()
        for cell, paths in cells:
            tag = cell.tag
            move.cuts_off.append((tag, paths))
            may_omit = tag.name in MAY_OMIT_END and (not closer or lets_ends_be_omitted(closer.name) or paid)
            if cell.is_settled or self._is_given_up(tag, paths):
                continue
            if tag in self._unjudged or may_omit:
                move.cost += costs.UNJUDGED if tag in self._unjudged else costs.OMITTED_END
                continue
            repair = Repair.ELSEWHERE if self._edges.may_supply(tag, closer) else Repair.UNCLOSED
            is_twin = tag.name in paid and not paid[tag.name] & paths
            paid[tag.name] = paid[tag.name] | paths if is_twin else paths
            cost = move.cost
            move.needs(repair, tag, paths)
            move.cost = cost if is_twin else move.cost

    def _alone(self, move: Move, tag: WrittenNode, paths: Paths, around: WrittenNode | None) -> Move:
        if tag in self._unjudged or tag.name in MAY_OMIT_START or self._is_given_up(tag, paths):
            move.cost += costs.UNJUDGED
            return move
        return move.needs(Repair.ELSEWHERE if self._edges.may_supply(tag, around) else Repair.SURPLUS, tag, paths)

    def _is_given_up(self, tag: WrittenNode, paths: Paths) -> bool:
        """What a template has written when it raises or returns early is not meant to be whole."""
        given_up = (tag.branch.wrapper or self._reading.template.whole).given_up
        return given_up is not NO_PATHS and not paths - given_up and bool(tag.paths - given_up)

    def _misfit(self, start: WrittenNode, end: WrittenNode) -> float:
        if start not in self._misfits:
            is_across = start.paths is not end.paths or start.branch.wrapper is not end.branch.wrapper
            is_across &= self._unjudged.isdisjoint((start, end))
            counts = start.name in self._doubted or start.name != end.name
            self._misfits[start] = counts and (
                costs.ACROSS_BRANCHES * is_across + costs.MISFIT * self._habits.misfit(start, end)
            )
        return self._misfits[start]

    def _push(self, below: _Open | None, tag: WrittenNode, paths: Paths, is_settled: bool) -> _Open:
        """Equal stacks are one object, so that readings which lead to the same one meet."""
        if (key := (tag, paths, is_settled, below)) not in self._cells:
            self._cells[key] = _Open(*key, (below.height if below else 0) + (tag.name not in MAY_OMIT_END))
        return self._cells[key]


def _fits(start: WrittenNode, end: WrittenNode, name: str) -> bool:
    return start.name == name or start.is_computed or end.is_computed


def _cells(stack: _Open | None) -> Iterator[_Open]:
    while stack:
        yield stack
        stack = stack.below


def _better(one: _State, other: _State) -> _State:
    best, worse = (other, one) if other.cost < one.cost - 0.001 else (one, other)
    if worse.cost - best.cost <= costs.CLOSE_CALL and (not best.rival or worse.cost < best.rival.cost):
        best.rival = worse
    return best


def _pruned(states: dict[_Open | None, _State], room: int) -> dict[_Open | None, _State]:
    """A reading that has paid for a mistake early trails until the others pay, so each height keeps its best."""
    ranked = sorted(states.items(), key=lambda each: each[1].cost)
    heights = min(room, _MOST_HEIGHTS)
    counts, kept = dict[int, int](), {}
    for stack, state in ranked:
        height = stack.height if stack else 0
        has_room = counts[height] < min(room // heights, _WIDEST) if height in counts else len(counts) < heights
        if has_room and state.cost <= ranked[0][1].cost + _FARTHEST_BEHIND:
            counts[height], kept[stack] = counts.get(height, 0) + 1, state
    return kept


def _solution(last: _State) -> Solution:
    chain = [last]
    while chain[-1].earlier:
        chain.append(chain[-1].earlier)
    chosen, rivals = set(chain), dict[WrittenNode, Fault]()
    for state in chain:
        if rival := state.rival:
            theirs, shared = set(rival.faults_since(chosen)), set[_State]()
            earlier: _State | None = rival
            for _ in range(16):
                if earlier:
                    shared.add(earlier)
                    earlier = earlier.last_faulty
            ours = set(state.faults_since(shared))
            for fault in ours - theirs if theirs - ours else ():
                rivals[fault.tag] = min(theirs - ours, key=lambda each: abs(each.tag.start - fault.tag.start))
    return Solution([state.move for state in reversed(chain)], rivals)
