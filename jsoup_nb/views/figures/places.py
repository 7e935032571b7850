"""Every place that a node has in the course of a parse, as one tree.

A node gets a new place only when the parser moves it or one of its ancestors. The places that hold at any one step
are the tree after that step.
"""

from dataclasses import dataclass, field

from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import LimitError
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.replay import Replay
from jsoup_nb.views.drawings.boxes import Box, box_for
from jsoup_nb.views.labels import repair_of
from jsoup_nb.views.outline import Item, is_indentation, next_shown, shown_children

MOST_NODES, _MOST_PLACES = 500, 2000
_LABEL_LENGTH = 16
_RELABELLING = (ChangeKind.FOSTER_TEXT, ChangeKind.EXTEND_TEXT, ChangeKind.ADD_ATTRIBUTE)


@dataclass(eq=False)
class NodePlace:
    """It holds from step `first` up to, and not including, `stop`."""

    node: int
    parent: "NodePlace | None"
    first: int
    stop: int
    looks: dict[int, Box] = field(default_factory=dict)  # by the step from which each holds
    children: list["NodePlace"] = field(default_factory=list)
    depth: int = 0
    x: float = 0
    y: float = 0

    @property
    def width(self) -> float:
        return max(box.width for box in self.looks.values())

    def look_at(self, step: int) -> Box:
        return self.looks[max(since for since in self.looks if since <= step)]

    def overlaps(self, other: "NodePlace") -> bool:
        return self.first < other.stop and other.first < self.stop

    def everything(self) -> list["NodePlace"]:
        places, pending = [], [self]
        while pending:
            places.append(place := pending.pop())
            pending += reversed(place.children)
        return places


def places_of(log: Log) -> list[NodePlace]:
    """The document's place, and then that of each subtree that is detached for a while."""
    if len(log.nodes) > MOST_NODES:
        raise _too_large(f"makes {len(log.nodes):,} nodes, and up to {MOST_NODES} can be drawn")
    follower = _PlaceFinder(log)
    for step in range(len(log)):
        follower.follow(step)
    return follower.tops


def _too_large(why: str) -> LimitError:
    return LimitError(f"This parse {why}. Cut the markup down first, as reduce() does.")


class _PlaceFinder:
    def __init__(self, log: Log) -> None:
        self.log, self.replay = log, Replay(log)
        self.nodes = [self.replay.nodes[number] for number in range(len(log.nodes))]
        self.numbers = {node: number for number, node in enumerate(self.nodes)}
        self.current: dict[Node | None, NodePlace] = {}
        self.tops: list[NodePlace] = []
        self.count = 0
        self.long_texts: set[int] = set()  # no more of them fits in a label
        self._begin(self.nodes[0], 0)

    def follow(self, step: int) -> None:
        changes = [each for each in self.log.changes_in(step, step) if each[0] <= ChangeKind.ADD_ATTRIBUTE]
        if all(change == ChangeKind.EXTEND_TEXT and a in self.long_texts for change, a, _, _ in changes):
            return
        self.replay.go_to(step)
        self.replay.document()
        moved = [node for change, a, b, _ in changes for node in self._moved_by(change, a, b)]
        depth = max((self.current[node].depth for node in moved if node in self.current), default=1)
        for node in moved:
            self._end(node, step)
        for node in moved:
            if node not in self.current and node._above in self.current:
                self._begin(node, step)
        if self.replay.detached != NONE and self.nodes[self.replay.detached] not in self.current:
            self._begin(self.nodes[self.replay.detached], step, depth)
        for change, a, _, _ in changes:
            place = self.current.get(self.nodes[a])
            if change == ChangeKind.EXTEND_TEXT and len(self.nodes[a].node_value.strip()) > 25 * _LABEL_LENGTH:
                self.long_texts.add(a)
            if change in _RELABELLING and place and (box := _box(self.nodes[a])) != place.look_at(step):
                place.looks[step] = box

    def _moved_by(self, change: int, a: int, b: int) -> list[Node]:
        match change:
            case ChangeKind.INSERT | ChangeKind.MOVE | ChangeKind.DETACH:
                return [self.nodes[a]]
            case ChangeKind.SET_CONTENT | ChangeKind.ATTACH_SHADOW_ROOT:
                return [self.nodes[b]]
            case ChangeKind.MOVE_CHILDREN:
                return list(self.nodes[b].child_nodes)
        return []

    def _end(self, node: Node, step: int) -> None:
        if node not in self.current:
            return
        for place in self.current[node].everything():
            if place.stop > step:
                place.stop = step
                del self.current[self.nodes[place.node]]

    def _begin(self, top: Node, step: int, was_at_depth: int = 0) -> None:
        """A detached subtree stays at about the depth that it came from, so that it only moves aside."""
        pending = [top]
        while pending:
            node = pending.pop()
            parent = self.current.get(node._above)
            place = self.current[node] = NodePlace(
                self.numbers[node], parent, step, len(self.log), {step: _box(node)}
            )
            place.depth = parent.depth + 1 if parent else max(was_at_depth - 1, 0)
            siblings = parent.children if parent else self.tops
            following = next_shown(node)
            while node is top and following and following not in self.current:
                following = next_shown(following)
            siblings.insert(
                siblings.index(self.current[following]) if following in self.current else len(siblings), place
            )
            pending += reversed(list(shown_children(node)))
            self.count += 1
        if self.count > _MOST_PLACES:
            raise _too_large("moves too many nodes to be drawn")


def _box(node: Node) -> Box:
    box = box_for(Item([node], 0), _LABEL_LENGTH)
    if is_indentation(node):
        box.label = "\\n"
    if repair := repair_of(node):
        box.kind = box.note = repair
    if node._above is None and not node._is_root:
        box.note = "detached"
    return box
