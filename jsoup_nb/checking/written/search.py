"""Finds the least costly reading of tags that do not pair as they stand: a beam search over the open elements."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from jsoup_nb.checking.templates.paths import Paths
from jsoup_nb.checking.written import costs
from jsoup_nb.checking.written.moves import Fault, Move, Moves, Open
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.dom.element_names import FORMATTING

_EFFORT = 15_000  # states to keep in all, but at least a few for each tag
_WIDEST = 6  # states of one height
_MOST_HEIGHTS = 5
_FARTHEST_BEHIND = 450
_MOST_FAULTS_COMPARED = 8
_LEAVE_ALONE = costs.Repair.UNCLOSED, costs.Repair.SURPLUS, costs.Repair.ELSEWHERE


@dataclass(eq=False, slots=True)
class _State:
    cost: float
    move: Move
    earlier: _State | None
    last_faulty: _State | None  # of the earlier ones
    rival: _State | None = None  # it came to the same stack another way, at nearly the same cost

    def faulty(self) -> Iterator[_State]:
        state: _State | None = self
        while state:
            yield state
            state = state.last_faulty


class Solution(NamedTuple):
    moves: list[Move]
    rivals: dict[WrittenNode, Fault]  # for the tag of a fault, another that explains the page as well


def as_they_stand(moves: Moves, tags: list[WrittenNode]) -> list[Move]:
    stack, made = None, []
    for tag in [*tags, None]:
        moves.next_tag()
        move, stack = moves.plain(stack, tag)
        made.append(move)
    return made


def least_costly(moves: Moves, tags: list[WrittenNode], faults: list[Fault], broken: Paths) -> Solution:
    """`faults` are those of the tags as they stand, on the paths that are `broken`."""
    lacking = {(fault.tag.kind, fault.tag.name) for fault in faults}

    def is_needless(fault: Fault) -> bool:
        """It touches a path that is right, or blames bad indentation on two mistakes that cancel out."""
        is_new = (fault.tag.kind, fault.tag.name) not in lacking and fault.tag.name not in FORMATTING
        is_invented = is_new and fault.repair in _LEAVE_ALONE
        return is_invented or bool(broken.test and fault.paths - broken)

    room = _EFFORT // (len(tags) + 1)
    states: dict[Open | None, _State] = {None: _State(0, Move(None), None, None)}
    for tag in [*tags, None]:
        moves.next_tag()
        following: dict[Open | None, _State] = {}
        for stack, state in states.items():
            last_faulty = state if state.move.faults else state.last_faulty
            for move, after in moves.every(stack, tag):
                needless = sum(map(is_needless, move.faults))
                new = _State(state.cost + move.cost + costs.NEEDLESS * needless, move, state, last_faulty)
                following[after] = _better(following[after], new) if after in following else new
        states = _pruned(following, room) if len(following) > 1 else following
    if any(fault.paths - broken for state in states[None].faulty() for fault in state.move.faults):
        return Solution(as_they_stand(moves, tags), {})  # the beam has lost all readings that leave the rest alone
    return _solution(states[None])


def _better(one: _State, other: _State) -> _State:
    best, worse = (other, one) if other.cost < one.cost - 0.001 else (one, other)
    if worse.cost - best.cost <= costs.CLOSE_CALL and (not best.rival or worse.cost < best.rival.cost):
        best.rival = worse
    return best


def _pruned(states: dict[Open | None, _State], room: int) -> dict[Open | None, _State]:
    """A reading that has paid for a mistake early trails until the others pay, so each height keeps its best.

    What is still open may be closed or not, so they are ranked both ways.
    """
    kept, heights = {}, max(2, min(room // 2, _MOST_HEIGHTS))
    for per_element in 0, costs.COSTS[costs.Repair.UNCLOSED]:
        ranked = [(state.cost + per_element * _height(stack), stack) for stack, state in states.items()]
        ranked.sort(key=lambda each: each[0])
        counts = Counter[int]()
        for cost, stack in ranked:
            count = counts[height := _height(stack)]
            has_room = count < min(room // heights // 2, _WIDEST) if count else len(counts) < heights
            if has_room and cost <= ranked[0][0] + _FARTHEST_BEHIND:
                counts[height], kept[stack] = count + 1, states[stack]
    return kept


def _height(stack: Open | None) -> int:
    return stack.height if stack else 0


def _solution(last: _State) -> Solution:
    chain = [last]
    while chain[-1].earlier:
        chain.append(chain[-1].earlier)
    rivals = {}
    for state in chain:
        if state.rival:
            one, other = (set(islice(each.faulty(), _MOST_FAULTS_COMPARED)) for each in (state, state.rival))
            since_parting = takewhile((one - other).__contains__, state.faulty())
            ours = {fault for each in since_parting for fault in each.move.faults}
            since_parting = takewhile((other - one).__contains__, state.rival.faulty())
            theirs = {fault for each in since_parting for fault in each.move.faults}
            for fault in ours - theirs if theirs - ours else ():
                rivals[fault.tag] = min(theirs - ours, key=lambda each: abs(each.tag.start - fault.tag.start))
    return Solution([state.move for state in reversed(chain)], rivals)
