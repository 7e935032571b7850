"""What all nodes have: a place in a tree, a place in the source, and ways to be written out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from jsoup_nb.dom import editing, pickling, traversal
from jsoup_nb.dom.caches.base_urls import base_uri_of
from jsoup_nb.dom.caches.element_lists import ELEMENTS
from jsoup_nb.dom.jsoup_names import NodeSynonyms
from jsoup_nb.dom.serialising.markup import pretty, serialise
from jsoup_nb.dom.traversal import Filter, Visit, Visitor
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.sink import Origin
from jsoup_nb.pickles import stored
from jsoup_nb.positions import SourceRange

if TYPE_CHECKING:
    from jsoup_nb.dom.document import Document
    from jsoup_nb.dom.editing import Content
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.shadow_root import ShadowRoot
    from jsoup_nb.origins import TemplatePlace

AS_WRITTEN = -2  # in place of a node's number: it stands for a tag as the author nested it, and no parse made it


@stored
class Node(NodeSynonyms):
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
    _shadow: ShadowRoot | None = None

    _is_element: ClassVar[bool] = False
    _is_root: ClassVar[bool] = False  # a document or a fragment: it has no tags, and no parent
    _is_shadow_root: ClassVar[bool] = False
    _is_text: ClassVar[bool] = False
    _NAME: ClassVar[str]
    _VALUES: ClassVar[tuple[str, ...]]  # the slots that say what the node is, apart from where it is
    _KIND: ClassVar[str]  # the name of our class that a pickle restores it as

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.__module__.startswith(f"{__package__}."):
            cls._KIND = cls.__name__
            pickling.KINDS[cls._KIND] = cls

    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self._parent = self._previous = self._next = self._job = None
        self._number = self._start = self._end = -1
        self._origin = "edited"

    @property
    def node_name(self) -> str:
        """An element's tag name, or a name such as `#text` or `#comment`."""
        return self._NAME

    @property
    def node_value(self) -> str:
        """The raw text of a text node or a comment; for an element, that of its own text nodes."""
        return ""

    # Relatives

    @property
    def parent(self) -> Element | None:
        """The Element, Document or Fragment that it is a child of, or None."""
        return self._parent

    @property
    def root(self) -> Node:
        """The topmost ancestor, or the node itself if it has no parent."""
        node = self
        while node._parent is not None:
            node = node._parent
        return node

    @property
    def owner_document(self) -> Document | None:
        """The Document that it is in, even through a shadow root. None if it is in none."""
        root = self.root
        while root._is_shadow_root and root._above is not None:
            root = root._above.root
        return cast("Document", root) if root.node_name == "#document" else None

    @property
    def next_sibling(self) -> Node | None:
        """The node straight after this one in its parent, which may be text or a comment; or None."""
        return self._next

    @property
    def previous_sibling(self) -> Node | None:
        """The node straight before this one in its parent, which may be text or a comment; or None."""
        return self._previous

    @property
    def next_element_sibling(self) -> Element | None:
        """The nearest element after this node that has the same parent, or None."""
        node = self._next
        while node is not None and not node._is_element:
            node = node._next
        return cast("Element | None", node)

    @property
    def previous_element_sibling(self) -> Element | None:
        """The nearest element before this node that has the same parent, or None."""
        node = self._previous
        while node is not None and not node._is_element:
            node = node._previous
        return cast("Element | None", node)

    @property
    def sibling_nodes(self) -> list[Node]:
        """The other children of its parent, text and comments included, in document order."""
        return [node for node in self._parent.child_nodes if node is not self] if self._parent else []

    @property
    def sibling_index(self) -> int:
        """Its place among all its parent's children, text and comments included, counting from 0."""
        index, node = 0, self._previous
        while node is not None:
            index, node = index + 1, node._previous
        return index

    @property
    def first_child(self) -> Node | None:
        """The first child, which may be text or a comment; None if there are no children."""
        return self._first

    @property
    def last_child(self) -> Node | None:
        """The last child, which may be text or a comment; None if there are no children."""
        return self._last

    @property
    def child_nodes(self) -> list[Node]:
        """A new list of the children, text and comments included."""
        children = []
        child = self._first
        while child is not None:
            children.append(child)
            child = child._next
        return children

    # Where it came from

    @property
    def source_range(self) -> SourceRange | None:
        """Where the node was written; for an element, its start tag. None if it was implied or added."""
        if self._job is None or self._start < 0:
            return None
        return self._job.source.range(self._start, self._end)

    @property
    def written_at(self) -> TemplatePlace | None:
        """The place in a template that wrote the node, for a page from `Recording.parse`. None if not known."""
        if self._job is None or self._start < 0 or self._job.source.origins is None:
            return None
        source = self._job.source
        written = source.stream[self._start : self._end]
        # The line break before some words is often another template's.
        return source.written_at(self._start + len(written) - len(written.lstrip() or written))

    @property
    def base_uri(self) -> str:
        """What relative links are resolved against: the page's `<base href>`, or else its own URL."""
        return base_uri_of(self, lambda markup: editing.FragmentParser.parse(markup, None))

    # Traversing

    def walk(self) -> Iterator[Visit]:
        """Go depth first from this node: `("head", node, depth)` on reaching a node, `"tail"` on leaving it.

        A node that is removed at its head has no tail. One that is replaced gives way to its replacement.
        """
        return traversal.walk(self)

    def traverse(self, head: Visitor | None, tail: Visitor | None = None) -> Self:
        """Call `head(node, depth)` on reaching each node, and `tail(node, depth)` on leaving it."""
        traversal.traverse(self, head, tail)
        return self

    def filter(self, head: Filter | None, tail: Filter | None = None) -> Self:
        """Like `traverse`, but a callback may return a `FilterResult`, to skip, remove or stop.

        At a node's head, `REMOVE` and `SKIP_ENTIRELY` skip its children and its tail, and `SKIP_CHILDREN` goes on
        with its tail. A node that is unwrapped there has no tail, and its children are visited.
        """
        traversal.run_filter(self, head, tail)
        return self

    # Editing. A `str` is markup, parsed in the place where it goes; a node is moved from where it was.

    def remove(self) -> Self:
        """Take the node and its descendants out of the tree, and return it."""
        editing.remove(self)
        return self

    def before(self, content: Content) -> Self:
        """Insert markup, a node or nodes before this node, which must have a parent. Returns this node."""
        parent = editing.parent_for(self, "before")
        editing.insert(parent, editing.nodes_from(content, parent), self)
        return self

    def after(self, content: Content) -> Self:
        """Insert markup, a node or nodes after this node, which must have a parent. Returns this node."""
        parent = editing.parent_for(self, "after")
        editing.insert(parent, editing.nodes_from(content, parent), self._next)
        return self

    def replace_with(self, content: Content) -> Self:
        """Put markup, a node or nodes in this node's place, and return this node."""
        editing.replace(self, content)
        return self

    def wrap(self, content: Content) -> Self:
        """Put the node inside new markup, at the end of its innermost first element."""
        editing.wrap(self, content)
        return self

    def unwrap(self) -> Node | None:
        """Put the node's children in its place, and give the first of them."""
        return editing.unwrap(self)

    def clone(self) -> Self:
        """A copy with all its descendants and their shadow roots, and no parent."""
        return self._deep_copy()

    def shallow_clone(self) -> Self:
        """A copy with the same name and attributes, or the same data, but no children and no parent."""
        copy = self._copy()
        if self._content is not None:
            cast("Element", copy)._set_content(self._content._copy())
        if self._shadow is not None:
            cast("Element", copy)._set_shadow(self._shadow._copy())
        return copy

    # Writing

    @property
    def outer_html(self) -> str:
        """The node as markup, written as a browser's `outerHTML` is; in an XML document, as XML.

        A shadow root, which `outerHTML` leaves out, is written as the `<template>` that declares it.

        That of a Document or a Fragment is for saving, so it also keeps what a browser's loses: a doctype's
        identifiers, a blank line at the start of a `<pre>` or a `<textarea>`, and carriage returns.
        """
        return serialise([self], self._xml, to_save=self._is_root)

    def pretty(self, indent: int = 2) -> str:
        """The markup with a line for each block, indented up to depth 30. `<pre>` and scripts stay as they are."""
        return pretty(self, indent)

    def has_same_value(self, other: object) -> bool:
        """Is it the same kind of node, with the same markup?"""
        return isinstance(other, Node) and type(other) is type(self) and other.outer_html == self.outer_html

    def dump(self) -> str:
        """The tree in the format of html5lib-tests, a line for each node and attribute."""
        tops = self.child_nodes if self._is_root else [self]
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

    # For dom/, and in part for other packages: see "The inner interface" in docs/architecture.md

    @property
    def _above(self) -> Element | None:
        """The parent, or the template whose content this is, or the host of this shadow root."""
        return self._parent

    @property
    def _xml(self) -> bool:
        """Was it parsed as XML? A node that no parse made goes by the tree that it is in."""
        node = self
        while node._job is None and node._parent is not None:
            node = node._parent
        return node._job is not None and node._job.xml

    def _nodes(self) -> Iterator[Node]:
        """This node and its descendants in document order, in a tree that does not change meanwhile."""
        node: Any = self
        while True:
            yield node
            if node._first is not None:
                node = node._first
                continue
            while node._next is None and node is not self:
                node = node._parent
            if node is self:
                return
            node = node._next

    def _elements(self) -> Iterator[Element]:
        return cast("Iterator[Element]", (node for node in self._nodes() if node._is_element and not node._is_root))

    def _everything(self) -> Iterator[tuple[Node, int]]:
        """This node and all below it, with depths; a content or a shadow root comes as a first child."""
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
            elif node._shadow is not None:
                pending.append((node._shadow, depth + 1))

    def _detach(self) -> None:
        parent, previous, following = self._parent, self._previous, self._next
        if parent is None:
            return
        ELEMENTS.forget()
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
        ELEMENTS.forget()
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
        node = object.__new__(cls)
        node._clear()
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

    def _opening(self, xml: bool) -> str:
        """The markup that comes before the node's children."""
        raise NotImplementedError

    def _closing(self, xml: bool) -> str | None:
        """The markup that follows them, or None if the node can have none."""
        return None

    def _dump_lines(self) -> list[str]:
        raise NotImplementedError
