"""What all nodes have: a place in a tree, a place in the source, and ways to be written out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from jsoup_nb.display import Displayable
from jsoup_nb.dom import pickling
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.sink import Origin
from jsoup_nb.positions import SourceRange

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

Visit = tuple[Literal["head", "tail"], "Node", int]


class Node(Displayable):
    """The base of all nodes. They compare by identity, are always true, and are not iterable."""

    # Siblings are linked, so that moving a node or finding its neighbour never costs a search.
    __slots__ = ("_end", "_job", "_next", "_number", "_origin", "_parent", "_previous", "_start")

    _parent: Element | None
    _previous: Node | None
    _next: Node | None
    _job: Job | None  # the parse that made it
    _number: int  # which node of that parse it was
    _origin: Origin
    _start: int  # -1 if it is not in the source
    _end: int

    # Elements replace these with slots.
    _first: Node | None = None
    _last: Node | None = None
    _content: Element | None = None

    _NAME: ClassVar[str]
    _VALUES: ClassVar[tuple[str, ...]]  # the slots that say what the node is, apart from where it is
    _KIND: ClassVar[str]  # the name of our class that a pickle restores it as

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.__module__.startswith(f"{__package__}."):
            cls._KIND = cls.__name__
            pickling.KINDS[cls._KIND] = cls

    def __init__(self) -> None:
        self._parent = self._previous = self._next = self._job = None
        self._number = self._start = self._end = -1
        self._origin = "edited"

    @property
    def node_name(self) -> str:
        """An element's tag name, or a name such as `#text` or `#comment`."""
        return self._NAME

    @property
    def parent(self) -> Element | None:
        return self._parent

    @property
    def next_sibling(self) -> Node | None:
        return self._next

    @property
    def previous_sibling(self) -> Node | None:
        return self._previous

    @property
    def child_nodes(self) -> list[Node]:
        """A new list of the children, text and comments included."""
        children = []
        child = self._first
        while child is not None:
            children.append(child)
            child = child._next
        return children

    @property
    def source_range(self) -> SourceRange | None:
        """Where the node was written; for an element, its start tag. None if it was implied or added."""
        if self._job is None or self._start < 0:
            return None
        return self._job.source.range(self._start, self._end)

    def walk(self) -> Iterator[Visit]:
        """Go depth first from this node: `("head", node, depth)` on reaching a node, `"tail"` on leaving it."""
        node: Node = self
        depth = 0
        while True:
            yield "head", node, depth
            if node._first is not None:
                node, depth = node._first, depth + 1
                continue
            while True:
                following, parent = node._next, node._parent
                yield "tail", node, depth
                if depth == 0 or parent is None:
                    return
                if following is not None:
                    node = following
                    break
                node, depth = parent, depth - 1

    @property
    def outer_html(self) -> str:
        """The node as markup, written as a browser's `outerHTML` is."""
        return serialise([self])

    def dump(self) -> str:
        """The tree in the format of html5lib-tests, a line for each node and attribute."""
        tops = self.child_nodes if self._is_root_kind() else [self]
        return "\n".join(
            f"| {'  ' * depth}{line}"
            for top in tops
            for node, depth in top._everything()
            for line in node._dump_lines()
        )

    def __str__(self) -> str:
        return self.outer_html

    def __reduce__(self) -> tuple[Any, ...]:
        return pickling.reduce(self)

    def __copy__(self) -> Self:
        return self._deep_copy()

    # For the rest of the package

    @property
    def _above(self) -> Element | None:
        """The parent, or the template whose content this is."""
        return self._parent

    def _everything(self) -> Iterator[tuple[Node, int]]:
        """This node and all below it, with depths; a template's content comes as its first child."""
        pending: list[tuple[Node, int]] = [(self, 0)]
        while pending:
            node, depth = entry = pending.pop()
            yield entry
            if depth and node._next is not None:
                pending.append((node._next, depth))
            if node._first is not None:
                pending.append((node._first, depth + 1))
            if node._content is not None:
                pending.append((node._content, depth + 1))

    def _detach(self) -> None:
        parent, previous, following = self._parent, self._previous, self._next
        if parent is None:
            return
        if previous is None:
            parent._first = following
        else:
            previous._next = following
        if following is None:
            parent._last = previous
        else:
            following._previous = previous
        self._parent = self._previous = self._next = None

    def _attach(self, parent: Element, before: Node | None = None) -> None:
        """Link in a node that has no parent."""
        self._parent, self._next = parent, before
        if before is None:
            self._previous = previous = parent._last
            parent._last = self
        else:
            self._previous = previous = before._previous
            before._previous = self
        if previous is None:
            parent._first = self
        else:
            previous._next = self

    @classmethod
    def _blank(cls) -> Self:
        """A node with no relatives, whose `_VALUES` are still to be set."""
        node = cls.__new__(cls)
        Node.__init__(node)
        return node

    def _copy(self) -> Self:
        """The node alone: the same values and provenance, and no relatives."""
        copy = self._blank()
        copy._job, copy._number, copy._origin = self._job, self._number, self._origin
        copy._start, copy._end = self._start, self._end
        for slot in self._VALUES:
            value = getattr(self, slot)
            setattr(copy, slot, dict(value) if isinstance(value, dict) else value)
        return copy

    def _deep_copy(self) -> Self:
        copy = self._copy()
        nodes = self._everything()
        next(nodes)
        pickling.assemble(copy, ((node._copy(), depth) for node, depth in nodes))
        return copy

    def _is_root_kind(self) -> bool:
        """Is this a document or a fragment, which has no markup of its own and is nobody's child?"""
        return False

    def _opening(self) -> str:
        """The markup that comes before the node's children."""
        raise NotImplementedError

    def _closing(self) -> str | None:
        """The markup that follows them, or None if the node can have none."""
        return None

    def _dump_lines(self) -> list[str]:
        raise NotImplementedError


def serialise(nodes: list[Node]) -> str:
    """Write the nodes as the standard does (#serialising-html-fragments)."""
    written: list[str] = []
    for top in nodes:
        unfinished: list[tuple[str, Node | None]] = []  # an end tag, and the node that follows it
        node: Node | None = top
        while node is not None:
            written.append(node._opening())
            following = node._next if unfinished else None
            closing = node._closing()
            if closing is not None:
                unfinished.append((closing, following))
                following = (node._content or node)._first
            while following is None and unfinished:
                closing, following = unfinished.pop()
                written.append(closing)
            node = following
    return "".join(written)
