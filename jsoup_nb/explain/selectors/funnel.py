"""Runs a selector from left to right, keeping what each part leaves. `select` runs it from the right."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from jsoup_nb.css import syntax
from jsoup_nb.css.matching import Matching, _names_a_kind
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node


class FunnelStage(NamedTuple):
    """The nodes that are left after one simple selector or combinator."""

    part: syntax.Part
    compound: int  # the one that the part is in, or that the combinator leads to
    nodes: list[Node]


@dataclass(frozen=True)
class Funnel:
    selector: syntax.Complex
    start: list[Node] | None  # what a leading combinator, or an argument of :has, sets out from
    stages: list[FunnelStage]

    @property
    def matches(self) -> list[Node]:
        return self.stages[-1].nodes

    @property
    def dead_end(self) -> int | None:
        """The first stage that leaves nothing."""
        return next((index for index, stage in enumerate(self.stages) if not stage.nodes), None)

    def after(self, compound: int) -> list[Node]:
        return next(stage.nodes for stage in reversed(self.stages) if stage.compound == compound)

    def before(self, compound: int) -> list[Node] | None:
        return self.after(compound - 1) if compound else self.start

    def symbol_before(self, compound: int) -> str:
        combinator = self.selector.combinators[compound - 1] if compound else self.selector.leading
        return combinator.symbol if combinator else " "


class Searcher:
    """Searches from one root, in a tree that does not change meanwhile."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.nodes = list(root._nodes())
        self.elements: list[Node] = [node for node in self.nodes if node._is_element]
        self._matching = Matching(root)  # type: ignore[arg-type]

    def passing(self, nodes: Iterable[Node], parts: Sequence[syntax.Simple], leaves: bool = False) -> list[Node]:
        compound = syntax.Compound(0, 0, tuple(parts), "", leaves)
        test: Any = self._matching.any_of(
            syntax.SelectorList(0, 0, (syntax.Complex(0, 0, None, (compound,), (), 0),)), leaves
        )
        return list(filter(test, nodes))

    def funnel(self, selector: syntax.Complex, start: list[Node] | None = None) -> Funnel:
        if start is None and selector.leading:
            start = [self.root]
        stages: list[FunnelStage] = []
        nodes, left_leaves = start, False
        for index, compound in enumerate(selector.compounds):
            leaves = compound.selects_leaves
            combinator = selector.combinators[index - 1] if index else selector.leading
            if nodes is None:
                nodes = self.nodes if leaves else self.elements
            else:
                reached = onward(nodes, combinator.symbol if combinator else " ", self.root, left_leaves)
                nodes = [node for node in reached if leaves or node._is_element]
                if combinator:
                    stages.append(FunnelStage(combinator, index, nodes))
            if index < len(selector.combinators) and not any(map(_names_the_root, compound.parts)):
                nodes = [node for node in nodes if not node._is_root]
            # What a part means for a text node depends on whether the compound names a kind of node.
            kinds = [part for part in compound.parts if leaves and _names_a_kind(part)]
            for part in compound.parts:
                nodes = self.passing(nodes, [*(kind for kind in kinds if kind is not part), part], leaves)
                stages.append(FunnelStage(part, index, nodes))
            left_leaves = leaves
        return Funnel(selector, start, stages)


def onward(nodes: Iterable[Node], symbol: str, root: Node | None, from_leaves: bool = False) -> Iterator[Node]:
    """The nodes of every kind that a combinator leads to, each once, in time linear in their number."""
    seen: set[Node] = set()
    for node in nodes:
        if symbol == ">":
            yield from node.child_nodes
        elif symbol == " ":
            pending = [] if node in seen else node.child_nodes[::-1]
            while pending:
                if (inner := pending.pop()) not in seen:
                    seen.add(inner)
                    yield inner
                    pending += inner.child_nodes[::-1]
        elif node is not root:
            sibling = node._next
            while sibling is not None and sibling not in seen:
                seen.add(sibling)
                yield sibling
                if symbol == "+" and (from_leaves or sibling._is_element):
                    break
                sibling = sibling._next


def backward(nodes: Iterable[Node], symbol: str) -> set[Node]:
    """The elements from which a combinator leads to any of the nodes."""
    found: set[Node] = set()
    for node in nodes:
        other: Element | None = node._parent if symbol in " >" else node.previous_element_sibling
        while other is not None and other not in found:
            found.add(other)
            if symbol in ">+":
                break
            other = other._parent if symbol == " " else other.previous_element_sibling
    return found


def _names_the_root(part: syntax.Simple) -> bool:
    return isinstance(part, syntax.Pseudo) and part.name in ("root", "scope")
