"""One of two trees that are being compared, flattened into document order."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from jsoup_nb.css import escape_identifier, escape_tag_name
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import DocumentType
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.serialising.markup import serialise
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.names import HTML
from jsoup_nb.pickles import stored
from jsoup_nb.strings import WHITESPACE, excerpt

UNPAIRED = -1
_SPACES = re.compile(f"[{WHITESPACE}]+")
_MOST_STEPS = 7


@stored
class Value(NamedTuple):
    """What a node is, apart from its relatives. Only elements have a namespace."""

    name: str
    data: str = ""
    namespace: str | None = None
    attributes: tuple[tuple[str, str], ...] = ()


def value_of(node: Node, namespaces: bool) -> Value:
    if node.node_name in ("#text", "#data"):
        return Value("#text", node.node_value)
    if node._is_root:
        return Value(node.node_name, node._label()) if isinstance(node, ShadowRoot) else Value("#content")
    if isinstance(node, Element):
        return Value(
            node._name, "", node._namespace if namespaces else HTML, tuple(sorted(node._attributes.items()))
        )
    if isinstance(node, DocumentType):
        return Value("#doctype", serialise([node], xml=True))
    return Value(node.node_name, node.node_value if node.node_name in ("#comment", "#cdata") else node.outer_html)


@stored
class Side:
    """Place 0 stands for whatever holds the tree, so that a document and a lone element are alike."""

    def __init__(self, top: Node, namespaces: bool, by_source: bool = False) -> None:
        """`by_source`: both trees come from one source, so an element is known by where its tag is written."""
        self.top, self._by_source = top, by_source
        self.nodes, self.depths, self.parents, self.values = [top], [-1], [0], [Value("#top")]
        ancestors = [0]
        for node, depth in top._everything():
            depth -= top._is_root
            if depth >= 0:
                self.parents.append(ancestors[depth])
                ancestors[depth + 1 :] = [len(self.nodes)]
                self.nodes.append(node)
                self.depths.append(depth)
                self.values.append(value_of(node, namespaces))
        self.blank = [value.name == "#text" and not value.data.strip(WHITESPACE) for value in self.values]
        self.partners = [0] + [UNPAIRED] * (len(self) - 1)  # places on the other side
        self.labels: list[int] = []
        self.subtrees: list[int] = []
        self._steps: dict[int, tuple[str, bool]] = {}

    def __len__(self) -> int:
        return len(self.nodes)

    def number(self, numbers: dict[Hashable, int]) -> None:
        """Give equal numbers to the nodes, and to the subtrees, that are equal but for white space."""
        for node, value in zip(self.nodes, self.values, strict=True):
            key: Hashable = _SPACES.sub(" ", value.data).strip(" ") if value.name == "#text" else value
            if self._by_source and value.namespace and node._origin in ("written", "moved"):
                key = value, node._start
            self.labels.append(numbers.setdefault(key, len(numbers)))
        self.subtrees = self.labels.copy()
        for place in range(len(self) - 1, 0, -1):
            if not self.blank[place]:
                parent = self.parents[place]
                self.subtrees[parent] = numbers.setdefault(
                    (self.subtrees[parent], self.subtrees[place]), len(numbers)
                )

    @cached_property
    def sizes(self) -> list[int]:
        sizes = [1] * len(self)
        for place in range(len(self) - 1, 0, -1):
            sizes[self.parents[place]] += sizes[place]
        return sizes

    def unpaired(self, places: range, *, blank: bool = False) -> list[int]:
        return [place for place in places if self.partners[place] == UNPAIRED and self.blank[place] == blank]

    def paired_ancestors(self) -> list[int]:
        """For each node, its nearest ancestor that the other tree has too."""
        paired_ancestors = [0] * len(self)
        for place, parent in enumerate(self.parents):
            paired_ancestors[place] = parent if self.partners[parent] != UNPAIRED else paired_ancestors[parent]
        return paired_ancestors

    def path(self, place: int) -> str:
        """The way down to an element, as in a selector. A long one starts at an id, or with an ellipsis."""
        steps: list[str] = []
        while place and len(steps) < _MOST_STEPS:
            if place not in self._steps:
                self._steps[place] = self._step(place)
            step, has_id = self._steps[place]
            steps.append(step)
            place = 0 if has_id else self.parents[place]
        return " > ".join((["…"] if place else []) + steps[::-1])

    def _step(self, place: int) -> tuple[str, bool]:
        value = self.values[place]
        step = excerpt(escape_tag_name(value.name)) if value.namespace is not None else value.name
        if identity := dict(value.attributes).get("id"):
            return f"{step}#{excerpt(escape_identifier(identity))}", True
        ordinals, totals = self._counts_by_name
        is_alone = totals[self.parents[place], value.name] == 1
        return step if is_alone else f"{step}:nth-of-type({ordinals[place]})", False

    def first_shared_within(self, place: int) -> int | None:
        """The first descendant, white space aside, that the other tree has too."""
        index = bisect_right(self._shared, place)
        found = self._shared[index] if index < len(self._shared) else len(self)
        return found if found < place + self.sizes[place] else None

    @cached_property
    def _shared(self) -> list[int]:
        return [
            place for place, partner in enumerate(self.partners) if partner != UNPAIRED and not self.blank[place]
        ]

    @cached_property
    def sibling_numbers(self) -> list[int]:
        """Each node's number among its siblings, from 1. White space is not counted."""
        sibling_numbers, counts = [0] * len(self), [0] * len(self)
        for place in range(1, len(self)):
            sibling_numbers[place] = counts[self.parents[place]] + 1
            counts[self.parents[place]] += not self.blank[place]
        return sibling_numbers

    @cached_property
    def _counts_by_name(self) -> tuple[list[int], Counter[tuple[int, str]]]:
        ordinals = []
        totals: Counter[tuple[int, str]] = Counter()
        for parent, value in zip(self.parents, self.values, strict=True):
            totals[parent, value.name] += 1
            ordinals.append(totals[parent, value.name])
        return ordinals, totals
