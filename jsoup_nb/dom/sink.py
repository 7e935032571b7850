"""Builds our nodes as the parser asks."""

from collections.abc import Mapping
from typing import TypeVar

from jsoup_nb.dom.document import Document, Fragment, Root
from jsoup_nb.dom.element import DATA_ELEMENTS, Element
from jsoup_nb.dom.forms import FormElement
from jsoup_nb.dom.leaves import (
    CDataNode,
    Comment,
    DataNode,
    DocumentType,
    Leaf,
    ProcessingInstruction,
    TextNode,
    XmlDeclaration,
)
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.limits import CHARACTERS_PER_COPY, copies_allowed, exceeded, multiplied
from jsoup_nb.names import HTML
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.sink import LeafToken, Origin, QuirksMode
from jsoup_nb.parser.tokens import CDataToken, Characters, CommentToken, ProcessingInstructionToken, StartTag

AnyNode = TypeVar("AnyNode", bound=Node)

_new = object.__new__  # constructors check what users give them, which the parser does not need


class DomSink:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._count = 0
        self._max_nodes = job.limits.nodes
        self._copies_left = copies_allowed(job.limits, len(job.source.text))
        self._xml = job.xml
        self._data_elements = DATA_ELEMENTS | {"noscript"} if job.scripting else DATA_ELEMENTS
        if job.xml:  # where no name is special
            self._data_elements = frozenset()
        self._growing: dict[Leaf, list[str]] = {}  # joined later, as adding to a str each time is quadratic
        self.root: Root = (Fragment if job.context else Document)._blank()
        self.root._job, self.root._number, self.root._origin = job, 0, "implied"

    def finish(self) -> Root:
        for node, pieces in self._growing.items():
            node._data = "".join(pieces)
        self._growing.clear()
        return self.root

    # Making nodes

    def _register(self, node: AnyNode, origin: Origin, start: int, end: int) -> AnyNode:
        self._count = node._number = self._count + 1
        if self._count > self._max_nodes:
            raise exceeded("nodes", self._max_nodes)
        node._job = self._job
        node._origin = origin
        node._start = start
        node._end = end
        node._parent = node._previous = node._next = None
        return node

    def _count_copy(self, length: int) -> None:
        self._copies_left -= 1 + length // CHARACTERS_PER_COPY
        if self._copies_left < 0:
            raise multiplied(self._job.limits, len(self._job.source.text))

    def create_element(self, tag: StartTag, namespace: str, origin: Origin) -> Element:
        element: Element
        if tag.name == "form" and namespace == HTML and not self._xml:
            element = FormElement._blank()
        else:
            element = _new(Element)
        element._name = tag.name
        element._namespace = namespace
        if origin == "written":
            element._attributes = tag.attributes
        else:
            self._count_copy(tag._end - tag._start)
            element._attributes = dict(tag.attributes)
        element._self_closed = self._xml and tag.self_closing
        element._first = element._last = element._content = element._shadow = None
        return self._register(element, origin, tag._start, tag._end)

    def create_leaf(self, token: LeafToken) -> Node:
        node: Node
        if isinstance(token, CommentToken):
            node = Comment(token.data)
        elif isinstance(token, ProcessingInstructionToken):
            is_declaration = token.target == "xml"  # HTML makes a comment of that
            node = XmlDeclaration(token.data) if is_declaration else ProcessingInstruction(token.target, token.data)
        elif isinstance(token, CDataToken):
            node = CDataNode(token.data)
        else:
            node = DocumentType(
                token.name or "", token.public_id or "", token.system_id or "", token.internal_subset or ""
            )
        return self._register(node, "written", token._start, token._end)

    def create_content(self, template: Element) -> Element:
        content = self._register(Fragment._blank(), "implied", -1, -1)
        template._set_content(content)
        return content

    def create_shadow_root(self, host: Element, template: StartTag) -> ShadowRoot:
        root = ShadowRoot._declared_by(template.attributes)
        self.attach_shadow_root(host, self._register(root, "written", template._start, template._end))
        return root

    # Placing them

    def has_shadow_root(self, element: Element) -> bool:
        return element._shadow is not None

    def attach_shadow_root(self, host: Element, root: ShadowRoot) -> None:
        host._set_shadow(root)

    def parent_of(self, node: Node) -> Element | None:
        return node._parent

    def insert(self, parent: Element, node: Node, before: Node | None) -> None:
        if before is not None:  # only foster parenting inserts anywhere but at the end
            node._attach(parent, before)
            _mark_moved(node)
        elif (last := parent._last) is None:
            node._parent = parent
            parent._first = parent._last = node
        else:
            node._parent, node._previous = parent, last
            last._next = parent._last = node

    def insert_text(self, parent: Element, text: Characters, before: Node | None) -> None:
        previous = parent._last if before is None else before._previous
        if type(previous) is TextNode or type(previous) is DataNode:
            if before is not None:
                self.foster_text(previous, before, text._start)
            self.extend_text(previous, text)
            return
        is_data = parent._name in self._data_elements and (parent._namespace == HTML or parent._name == "script")
        node: Leaf = _new(DataNode if is_data else TextNode)
        node._data = text.data
        if before is not None:
            self.insert(parent, self._register(node, "written", text._start, text._end), before)
            return
        # Most nodes are text at the end of an element, so for them `_register` and `insert` are written out.
        self._count = node._number = self._count + 1
        if self._count > self._max_nodes:
            raise exceeded("nodes", self._max_nodes)
        node._job, node._origin, node._start = self._job, "written", text._start
        node._end, node._previous, node._next = text._end, previous, None
        node._parent, parent._last = parent, node
        if previous is None:
            parent._first = node
        else:
            previous._next = node

    def foster_text(self, node: Leaf, table: Node, start: int) -> None:
        """The text at `start` is kept out of the table, and is about to join the node in front of it."""
        _mark_moved(node)

    def extend_text(self, node: Leaf, text: Characters) -> None:
        if node in self._growing:
            self._growing[node].append(text.data)
        else:
            self._growing[node] = [node._data, text.data]
        node._end = text._end

    def move(self, parent: Element, node: Node, before: Node | None) -> None:
        node._detach()
        node._attach(parent, before)
        _mark_moved(node)

    def move_children(self, old_parent: Element, new_parent: Element) -> None:
        for child in old_parent.child_nodes:
            child._detach()
            child._attach(new_parent)

    def copy_children(self, original: Element | None, target: Element) -> None:
        self._count_copy(0)  # even an empty option is work, for each display
        self.finish()
        below = list(original._everything())[1:] if original else []
        for child in target.child_nodes:
            self.detach(child)
        parents: list[Element] = [target]
        for node, depth in below:
            self._count_copy(node._end - node._start)
            if depth > len(parents):  # it is in a shadow root that was left behind
                continue
            del parents[depth:]
            copy: Node
            if isinstance(node, ShadowRoot):
                if not node.clonable:
                    continue
                copy = self._register(node._copy(), "cloned", node._start, node._end)
                self.attach_shadow_root(parents[-1], copy)
            elif node._is_root:
                copy = self.create_content(parents[-1])
            else:
                copy = self._register(node._copy(), "cloned", node._start, node._end)
                self.insert(parents[-1], copy, None)
            if isinstance(copy, Element):
                parents.append(copy)

    def detach(self, node: Node) -> None:
        node._detach()

    def add_attributes(self, element: Element, attributes: Mapping[str, str]) -> None:
        for name, value in attributes.items():
            element._attributes.setdefault(name, value)

    def extend_form(self, form: FormElement) -> None:
        form._reach = self._count

    def set_quirks_mode(self, mode: QuirksMode) -> None:
        self.root._quirks_mode = mode


def _mark_moved(node: Node) -> None:
    if node._origin == "written":
        node._origin = "moved"
