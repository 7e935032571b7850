"""Sets of paths through a template. A path is one way for all of its tests to come out.

A set is a reduced binary decision diagram, so it is exact, and two equal sets are the same object.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import and_, gt, or_

from jsoup_nb.exceptions import LimitError

_MOST_STEPS = 200_000  # for one template. Each condition takes a few, unless it is entwined with many others

_Operator = Callable[[bool, bool], bool]
_Table = dict[tuple[object, "Paths", "Paths"], "Paths"]


@dataclass(eq=False)
class Test:
    """A part of a condition that has no `and`, `or` or `not` left in it."""

    text: str
    number: int  # a later test is decided first, so that one more `elif` adds one node
    table: _Table = field(repr=False)  # the nodes and the results that all tests of a template share
    variables: frozenset[str] = frozenset()
    is_loop: bool = False  # it holds where the loop runs at all
    subject: str = ""  # what it compares with a constant; of such tests, only the first that holds counts
    is_per_turn: bool = False  # it is about a loop's item
    is_unknown: bool = False  # it is about a loop's progress, or a variable that the template sets

    def choose(self, if_false: Paths, if_true: Paths) -> Paths:
        if if_false is if_true:
            return if_true
        return self.table.setdefault((self, if_false, if_true), Paths(self, if_false, if_true))


class Paths:
    __slots__ = ("if_false", "if_true", "test")

    def __init__(
        self, test: Test | None = None, if_false: Paths | None = None, if_true: Paths | None = None
    ) -> None:
        self.test = test
        self.if_false: Paths = self if if_false is None else if_false
        self.if_true: Paths = self if if_true is None else if_true

    def __bool__(self) -> bool:
        return self is not NO_PATHS

    def __and__(self, other: Paths) -> Paths:
        return other if self is ALL_PATHS else self if self is other else _combine(and_, self, other)

    def __or__(self, other: Paths) -> Paths:
        return other if self is NO_PATHS else self if other in (self, NO_PATHS) else _combine(or_, self, other)

    def __sub__(self, other: Paths) -> Paths:
        return NO_PATHS if self is other else _combine(gt, self, other)

    def tests(self, most: int = 200) -> list[Test]:
        """Those that decide whether a path is in it, the latest first."""
        nodes, seen = [self], {self}
        for node in nodes:
            for child in {node.if_false, node.if_true} - seen if len(nodes) < most else ():
                nodes.append(child)
                seen.add(child)
        return sorted({node.test for node in nodes if node.test}, key=lambda test: -test.number)

    def example(self) -> dict[Test, bool]:
        """Outcomes that lead into it, whatever the other tests give."""
        node, outcomes = self, {}
        while node.test:
            outcomes[node.test] = holds = bool(node.if_true)
            node = node.if_true if holds else node.if_false
        return outcomes

    def is_within(self, other: Paths) -> bool:
        """The other may be of a second reading of the same code, which numbers its tests alike."""
        pairs, seen = [(self, other)], set()
        for pair in pairs:
            if pair == (ALL_PATHS, NO_PATHS) or len(pairs) > _MOST_STEPS:
                return False
            if pair not in seen and pair[0] and pair[1] is not ALL_PATHS:
                seen.add(pair)
                pairs += _halves(pair)[1]
        return True

    def follow(self, outcomes: Mapping[Test, bool]) -> Iterator[Paths]:
        """The nodes along the path with those outcomes, on which every other test holds."""
        yield (node := self)
        while node.test:
            yield (node := node.if_true if outcomes.get(node.test, True) else node.if_false)

    def has(self, outcomes: Mapping[Test, bool]) -> bool:
        return ALL_PATHS in self.follow(outcomes)


ALL_PATHS, NO_PATHS = Paths(), Paths()


def _known(operator: _Operator, one: Paths, other: Paths) -> Paths | None:
    if one.test and other.test:
        return one.test.table.get((operator, one, other))
    left, right = (one if one.test else other), one is ALL_PATHS or other is ALL_PATHS
    if not left.test:
        return ALL_PATHS if operator(bool(one), bool(other)) else NO_PATHS
    outcomes = [operator(*((value, right) if left is one else (right, value))) for value in (False, True)]
    if outcomes[0] == outcomes[1]:
        return ALL_PATHS if outcomes[0] else NO_PATHS
    return left if outcomes[1] else left.test.table.get((operator, one, other))


def _halves(pair: tuple[Paths, Paths]) -> tuple[Test, list[tuple[Paths, Paths]]]:
    """The first test of either, and what is left of the two if it fails and if it holds."""
    test = max((each.test for each in pair if each.test), key=lambda test: test.number)
    first, second = (
        (each.if_false, each.if_true) if each.test and each.test.number == test.number else (each, each)
        for each in pair
    )
    return test, [(first[0], second[0]), (first[1], second[1])]


def _combine(operator: _Operator, one: Paths, other: Paths) -> Paths:
    """Without recursion, since a diagram is as deep as a chain of `elif` is long."""
    waiting = [(one, other)]
    while (result := _known(operator, one, other)) is None:
        test, halves = _halves(waiting[-1])
        if_false, if_true = (_known(operator, *half) for half in halves)
        if if_false is None or if_true is None:
            waiting.append(halves[if_false is not None])
        else:
            test.table[operator, *waiting.pop()] = test.choose(if_false, if_true)
        if len(test.table) > _MOST_STEPS:
            raise LimitError("The template's conditions are too many, and too entwined, to follow every path.")
    return result
